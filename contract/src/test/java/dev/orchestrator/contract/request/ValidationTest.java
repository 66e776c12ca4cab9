package dev.orchestrator.contract.request;

import static dev.orchestrator.contract.request.Requests.json;
import static dev.orchestrator.contract.request.Requests.refusal;
import static dev.orchestrator.contract.request.Requests.request;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.contract.element.Ref;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            clik    |                                                                  | clik    | click
            click   | 'elementIndex': 1, 'timeout': 5                                  | timeout | timeoutMs
            click   | 'locator': {'role': 'buton'}                                     | buton   | button
            click   | 'locator': {'nmae': 'Pay'}                                       | nmae    | name
            click   | 'locator': {'within': {'has': {'rol': 'row'}}}                   | rol     | role
            click   | 'elementIndex': 1, 'deliveryMode': 'forground'                   | forground | foreground
            click   | 'elementIndex': 1, 'modifiers': ['shfit']                        | shfit   | shift
            click   | 'elementIndex': 1, 'expect': {'window': 'A', 'stat': 'gone'}     | stat    | state
            click   | 'elementIndex': 1, 'expect': {'locator': {'role': 'dialg'}}      | dialg   | dialog
            drag    | 'from': {'elementIndx': 1}, 'to': {'elementIndex': 2}            | elementIndx | elementIndex
            drag    | 'from': {'x': 1, 'y': 1}, 'to': {'locator': {'nme': 'Bin'}}      | nme     | name
            waitFor | 'condition': {'windw': 'Save'}                                   | windw   | window
            batch   | 'steps': [{'method': 'listAps'}]                                 | listAps | listApps
            batch   | 'steps': [{'method': 'typeText', 'params': {'txt': 'a'}}]        | txt     | text
            """)
    void answersAnUnknownNameWithTheNearestKnownOne(String method, String params, String typed, String meant) {
        assertThat(refusal(request(method, params == null ? "" : params)))
                .contains('"' + typed + '"', "Did you mean \"" + meant + "\"?");
    }

    @Test
    void saysWhichStepOfABatchIsAtFault() {
        assertThat(refusal(request("batch", "'steps': [{'method': 'listApps'}, {'method': 'click'}]")))
                .contains("steps[1]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            []                                    | object
            null                                  | object
            {}                                    | method
            {'method': 5}                         | method
            {'method': 'listApps', 'params': []}  | params must be an object
            {'method': 'listApps', 'parms': {}}   | Did you mean "params"
            """)
    void refusesAMalformedEnvelope(String text, String reason) {
        assertThat(refusal(json(text))).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            click    | 'x': 5                                                       | y is missing
            click    | 'y': 5                                                       | x is missing
            drag     | 'from': {'x': 1}, 'to': {'x': 1, 'y': 1}                     | y is missing
            click    | 'x': -1, 'y': 5                                              | at least 0
            click    | 'ref': 's1:e1', 'elementIndex': 1                            | only one of
            click    | 'locator': {'name': 'Pay'}, 'x': 1, 'y': 1                   | only one of
            click    | 'app': 'a'                                                   | needs a target
            click    | 'ref': 'e8'                                                  | snapshot id
            click    | 'ref': '@e8'                                                 | snapshot id
            click    | 'ref': ''                                                    | snapshot id
            click    | 'ref': 's1:e99999999999'                                     | snapshot id
            click    | 'elementIndex': -1                                           | at least 0
            click    | 'locator': {}                                                | at least one of
            click    | 'elementIndex': 1, 'app': 'a', 'windowId': 'w', 'windowIndex': 0 | not both
            click    | 'elementIndex': 1, 'app': 'pid:abc'                          | pid:123
            setValue | 'x': 1, 'y': 1, 'value': 'a'                                 | not a point
            """)
    void refusesATargetThatIsNotNamedInExactlyOneWay(String method, String params, String reason) {
        assertThat(refusal(request(method, params))).contains(reason);
    }

    @Test
    void acceptsARefWithALeadingAtSign() {
        assertThat(Request.parse(request("click", "'ref': '@s8f3k2p9:e8'")).params())
                .isInstanceOfSatisfying(
                        InputActions.Click.class,
                        click -> assertThat(click.element().ref()).isEqualTo(new Ref("s8f3k2p9", 8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            click      | 'elementIndex': '1'                          | elementIndex must be a whole number
            click      | 'elementIndex': ''                           | elementIndex must be a whole number
            click      | 'elementIndex': 1.5                          | elementIndex must be a whole number
            click      | 'elementIndex': 1, 'clickCount': true        | clickCount must be a whole number
            click      | 'elementIndex': 4294967297                   | elementIndex is out of range
            click      | 'elementIndex': 99999999999999999999999      | elementIndex is out of range
            click      | 'locator': {'nth': 4294967296}               | locator.nth is out of range
            click      | 'x': '1', 'y': 1                             | x must be a number
            click      | 'x': 1e999, 'y': 1                           | x and y
            click      | 'ref': 8                                     | ref must be a string
            click      | 'locator': 'Pay'                             | locator must be an object
            click      | 'locator': {'name': 5}                       | locator.name must be a string
            click      | 'elementIndex': 1, 'mouseButton': 1          | mouseButton
            click      | 'elementIndex': 1, 'mouseButton': '1'        | mouseButton
            click      | 'elementIndex': 1, 'modifiers': 'ctrl'       | modifiers must be a list
            click      | 'elementIndex': 1, 'modifiers': [5]          | modifiers[0]
            click      | 'elementIndex': 1, 'modifiers': [null]       | modifiers[0] must not be null
            invokeMenu | 'path': ['File', null]                       | path[1] must not be null
            invokeMenu | 'path': ['File', 2]                          | path[1] must be a string
            launchApp  | 'command': [null]                            | command[0] must not be null
            launchApp  | 'app': 'a', 'env': {'A': null}               | must not be null
            batch      | 'steps': [null]                              | steps[0]
            setChecked | 'elementIndex': 1, 'checked': 'true'         | checked must be true or false
            setChecked | 'elementIndex': 1, 'checked': 1              | checked must be true or false
            setValue   | 'elementIndex': 1, 'value': 5                | value must be a string
            pressKey   | 'key': 5                                     | key must be a string
            pressKey   | 'key': {'name': 'nonsense'}                  | key must be a string
            hotkey     | 'key': ['ctrl', 's']                         | key must be a string
            """)
    void convertsNoValueOfTheWrongType(String method, String params, String reason) {
        assertThat(refusal(request(method, params))).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            setWindow   | 'bounds': {'width': 300, 'height': 200}                          | bounds
            setWindow   | 'bounds': {'x': 1, 'y': null, 'width': 300, 'height': 200}       | bounds
            setWindow   | 'bounds': {'x': 1, 'y': 1, 'width': 300}                         | bounds
            getAppState | 'mode': 'vision', 'region': {'x': 1, 'width': 30, 'height': 20}  | region
            getAppState | 'mode': 'vision', 'region': {'x': 1, 'y': 1}                     | region
            """)
    void refusesARectangleThatLacksAMember(String method, String params, String name) {
        assertThat(refusal(request(method, "'app': 'a', " + params))).contains(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            typeText  | 'text': ''                                         | text must not be empty
            pasteText | 'text': ''                                         | text must not be empty
            typeText  | 'text': null                                       | text is required
            setValue  | 'elementIndex': 1                                  | value is required
            scroll    | 'direction': 'up', 'pages': 1, 'lines': 1          | not both
            launchApp | 'app': 'a', 'command': ['a']                       | either app or command
            waitFor   | 'condition': {}                                    | either locator or window
            batch     | 'steps': []                                        | number of steps
            """)
    void refusesMissingEmptyOrConflictingParameters(String method, String params, String reason) {
        assertThat(refusal(request(method, params))).contains(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\u0000", "\\ud83d", "\\ude00", "\\ude00\\ud83d"})
    void refusesTextThatNoApplicationCanReceive(String escape) {
        String text = "'hunter2" + escape + "'";
        assertThat(List.of(
                        request("typeText", "'text': " + text),
                        request("pasteText", "'text': " + text),
                        request("clipboardWrite", "'text': " + text),
                        request("setValue", "'elementIndex': 1, 'value': " + text),
                        request("launchApp", "'command': [" + text + "]")))
                .allSatisfy(each -> assertThat(refusal(each))
                        .contains("NUL or half a surrogate")
                        .doesNotContain("hunter2"));
    }

    @Test
    void countsTheLimitOfAPasteInBytes() {
        JsonNode paste = request("pasteText", "");
        String longest = "é".repeat(8 << 20);
        paste.withObjectProperty("params").put("text", longest);
        assertThat(Request.parse(paste).method()).isEqualTo(Method.PASTE_TEXT);

        paste.withObjectProperty("params").put("text", longest + "a");
        assertThat(refusal(paste)).contains("16 MiB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            typeText | 'text': 739146
            typeText | 'text': ['739146']
            typeText | 'text': {'739146': 1}
            typeText | 'txet': '739146'
            typeText | 'text': '739146', 'x': 1
            setValue | 'elementIndex': 1, 'value': 739146.5
            waitFor  | 'condition': {'window': 'A', 'value': '739146'}
            waitFor  | 'condition': {'locator': {'name': 'PIN'}, 'value': 739146}
            batch    | 'steps': [{'method': 'typeText', 'params': {'text': 739146}}]
            """)
    void neverQuotesTextOrAValue(String method, String params) {
        assertThat(refusal(request(method, params))).doesNotContain("739146");
    }

    @Test
    void leavesTextOutOfARequestsDescription() {
        assertThat(Request.parse(request("typeText", "'text': 'hunter2'")).toString())
                .doesNotContain("hunter2");
    }
}
