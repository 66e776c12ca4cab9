package dev.orchestrator.snapshot;

import static dev.orchestrator.snapshot.Sketch.button;
import static dev.orchestrator.snapshot.Sketch.field;
import static dev.orchestrator.snapshot.Sketch.label;
import static dev.orchestrator.snapshot.Sketch.node;
import static dev.orchestrator.snapshot.Sketch.window;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.element.Locator;
import dev.orchestrator.contract.helper.RawNode.Flag;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private final Tree tree = window(
            label("City:"),
            field("", "Oslo").handle("city").with("id", "city-entry"),
            button("Save As…").handle("save"),
            button("Café").handle("cafe"),
            node("panel", "Outbound", label("Bergen"), button("Remove").handle("first"))
                    .handle("outbound"),
            node("panel", "Return", label("Tromsø"), button("Remove").handle("second"))
                    .handle("return"),
            button("Far").handle("far").flags(Flag.OFFSCREEN));

    @ParameterizedTest
    @ValueSource(strings = {"Save As…", "save as", "  SAVE AS ", "Save As...", "Save As:"})
    void ignoresCaseOuterSpaceAndATrailingMarkInAName(String name) throws IOException {
        assertThat(find("{'name': '" + name + "'}")).containsExactly("save");
    }

    @Test
    void matchesANameWholeUnlessAskedForAPart() throws IOException {
        assertThat(find("{'name': 'Save'}")).isEmpty();
        assertThat(find("{'nameContains': 'AVE'}")).containsExactly("save");
    }

    @Test
    void matchesAnAccentHoweverItIsComposed() throws IOException {
        assertThat(find("{'name': 'Cafe\\u0301'}")).containsExactly("cafe");
    }

    @Test
    void findsAFieldAndNotTheLabelThatNamesIt() throws IOException {
        assertThat(find("{'name': 'City'}")).containsExactly("city");
    }

    @Test
    void needsEveryPartToHold() throws IOException {
        assertThat(find("{'id': 'city-entry', 'role': 'textbox'}")).containsExactly("city");
        assertThat(find("{'id': 'city-entry', 'role': 'button'}")).isEmpty();
    }

    @Test
    void countsMatchesFromZero() throws IOException {
        assertThat(find("{'name': 'Remove'}")).containsExactly("first", "second");
        assertThat(find("{'name': 'Remove', 'nth': 1}")).containsExactly("second");
        assertThat(find("{'name': 'Remove', 'nth': 2}")).isEmpty();
    }

    @Test
    void narrowsByAnAncestorThatNeedNotBeUnique() throws IOException {
        assertThat(find("{'role': 'button', 'within': {'name': 'Return'}}")).containsExactly("second");
        assertThat(find("{'role': 'button', 'within': {'role': 'group'}}")).containsExactly("first", "second");
        assertThat(find("{'role': 'button', 'within': {'role': 'group', 'nth': 0}}"))
                .containsExactly("first");
    }

    @Test
    void narrowsByADescendant() throws IOException {
        assertThat(find("{'role': 'group', 'has': {'name': 'Bergen'}}")).containsExactly("outbound");
        assertThat(find("{'role': 'button', 'within': {'role': 'group', 'has': {'name': 'Tromsø'}}}"))
                .containsExactly("second");
    }

    @Test
    void takesNoElementForItsOwnAncestorOrDescendant() throws IOException {
        assertThat(find("{'name': 'Return', 'within': {'name': 'Return'}}")).isEmpty();
        assertThat(find("{'name': 'Return', 'has': {'name': 'Return'}}")).isEmpty();
    }

    @Test
    void findsWhatIsScrolledOut() throws IOException {
        assertThat(find("{'name': 'Far'}")).containsExactly("far");
    }

    private List<String> find(String locator) throws IOException {
        return Search.matches(tree, Json.MAPPER.readValue(locator.replace('\'', '"'), Locator.class)).stream()
                .map(Node::handle)
                .toList();
    }
}
