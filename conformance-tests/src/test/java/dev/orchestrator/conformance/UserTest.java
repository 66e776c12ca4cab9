package dev.orchestrator.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.conformance.harness.Answer;
import dev.orchestrator.conformance.harness.Answer.Row;
import dev.orchestrator.conformance.harness.Client;
import dev.orchestrator.conformance.harness.Fixture;
import dev.orchestrator.conformance.harness.Processes;
import dev.orchestrator.conformance.harness.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user keeps working: whatever state their keyboard, pointer and windows are in, it stays theirs. */
class UserTest {
    private static final String TEXT = "Zyx aé 日本語のテキストを二十字より多く書いて借りた鍵を使い回します Привет!";

    private final Stage stage = new Stage();

    @AfterEach
    void endTheDesktop() throws Exception {
        stage.close();
    }

    /** The tab sends the text as keys, to the field after the one that is named. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "setxkbmap de",
                "setxkbmap ru",
                "setxkbmap us,ru -option grp:menu_toggle && xdotool key 135",
                "xdotool key Caps_Lock",
                "xdotool keydown Shift_L keydown Control_L"
            })
    void typesExactlyWhateverTheStateOfTheKeyboard(String usersDoing) throws IOException {
        Client desk = stage.start(Fixture.GTK3, Map.of());
        stage.run("sh", "-c", usersDoing);
        stage.cover();
        String keymap = stage.run("xmodmap", "-pke");
        String state = stage.keyboardState();

        desk.on("Street", "typeText", "text: %s", "\t" + TEXT).is(Row.UNPROVED).has("/route", "window_events");
        desk.log().awaitLast("Town", TEXT);
        assertThat(stage.keyboardState()).isEqualTo(state);

        desk.on("Notes", "typeText", "text: %s, deliveryMode: 'foreground'", TEXT)
                .is(Row.PROVED);
        desk.log().awaitLast("Notes", TEXT);
        assertThat(stage.run("xmodmap", "-pke")).isEqualTo(keymap);
        // A held modifier is not pressed again, since the user may have let go of it meanwhile.
        assertThat(stage.keyboardState()).isEqualTo(usersDoing.contains("keydown") ? "0" : state);
        assertThat(stage.keysDown()).isZero();
    }

    @Test
    void typesALongTextExactly() throws IOException {
        Client desk = stage.open(Fixture.QT5);
        String text = "The quick brown fox, ¿qué? 日本 ~{|}@ ".repeat(60);
        desk.on("Street", "typeText", "text: %s", "\t" + text).is(Row.UNPROVED);
        desk.log().awaitLast("Town", text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"background", "foreground"})
    void clicksThePrimaryButtonWhenTheUserHasSwappedThem(String mode) throws IOException {
        Client desk = stage.open(Fixture.GTK3);
        stage.run("xmodmap", "-e", "pointer = 3 2 1");
        desk.on("Canvas", "click", "deliveryMode: %s", mode).isSent();
        desk.log().awaitPointer("down", "left");
        assertThat(desk.log().of("Canvas down")).hasSize(1);
    }

    @Test
    void restoresTheFocusPointerAndStackingAfterTheForeground() throws IOException {
        Client below = stage.start(Fixture.GTK3, Map.of());
        stage.open(Fixture.QT5, "--title", "Between");
        String stacking = stage.run("xprop", "-root", "_NET_CLIENT_LIST_STACKING", "_NET_ACTIVE_WINDOW");
        Answer click = below.on("Window seat", "click", "deliveryMode: 'foreground'")
                .is(Row.PROVED)
                .has("/route", "foreground");
        assertThat(click.each("/disturbed", "")).containsExactly("focus", "pointer", "stacking");
        assertThat(stage.run("xprop", "-root", "_NET_CLIENT_LIST_STACKING", "_NET_ACTIVE_WINDOW"))
                .isEqualTo(stacking);
        assertThat(below.click("Window seat").is(Row.PROVED).each("/disturbed", ""))
                .isEmpty();
    }

    @Test
    void handsBackTheFocusThatALaunchedApplicationTakes() throws IOException {
        stage.cover();
        Client desk = stage.start(Fixture.QT5, Map.of());
        Stage.eventually(() -> assertThat(stage.run("xdotool", "getactivewindow", "getwindowname"))
                .isEqualTo("Sentinel"));
        stage.client().ask("focusApp", "app: 'Booking desk'").is(Row.ALREADY_SO);
        stage.client().on("Traveller", "setValue", "value: 'Ada'").is(Row.PROVED);
        desk.log().awaitLast("Traveller", "Ada");
        desk.ask("focusApp", "raise: true").is(Row.PROVED);
        assertThat(stage.run("xdotool", "getactivewindow", "getwindowname")).isEqualTo("Booking desk");
    }

    @Test
    void refusesEventsForAMinimisedWindow() throws IOException {
        Client desk = stage.open(Fixture.GTK3);
        String window = stage.run("xdotool", "search", "--onlyvisible", "--name", "Booking desk");
        desk.ask("setWindow", "state: 'minimized'").is(Row.PROVED);
        assertThat(stage.run("xprop", "-id", window, "WM_STATE")).contains("Iconic");
        desk.ask("pressKey", "key: 'a'").isRefused("not_actionable");
        desk.ask("getAppState", "mode: 'vision'").isRefused("not_actionable");
        desk.ask("setWindow", "state: 'maximized'").is(Row.PROVED);
        assertThat(stage.run("xprop", "-id", window, "_NET_WM_STATE")).contains("MAXIMIZED_VERT");
        desk.ask("setWindow", "state: 'closed'").is(Row.PROVED);
        Stage.eventually(() -> assertThat(Processes.isRunning(desk.pid())).isFalse());
    }

    @Test
    void neverDropsAnItemOnTheWindowThatCoversItsTarget() throws IOException {
        Client desk = stage.open(Fixture.GTK3);
        desk.ask("drag", "from: {locator: {name: 'Oslo'}}, to: {locator: {name: 'Notes'}}")
                .isRefused("background_unavailable");
        JsonNode oslo = desk.ask("find", "locator: {name: 'Oslo'}").body().at("/elements/0/bounds");
        Answer brokenOff = desk.ask(
                        "drag",
                        "from: {x: %s, y: %s}, to: {locator: {name: 'Notes'}}",
                        oslo.get("x").asInt() + 20,
                        oslo.get("y").asInt() + 8)
                .fails("background_unavailable", Row.PARTIAL);
        assertThat(desk.log().of("Notes")).isEmpty();
        desk.send(brokenOff.body().get("next")).is(Row.UNPROVED);
        desk.log().awaitLast("Notes", "dropped");
    }

    @Test
    void pointsToVisionForAWindowWithoutATree() throws IOException {
        Path typed = stage.file("typed");
        Client terminal = stage.launch("command: ['xterm', '-e', %s]", "head -n 1 > " + typed);
        stage.cover();
        assertThat(terminal.ask("getAppState", "").has("/complete", false).text("/note"))
                .contains("vision");
        assertThat(terminal.ask("getAppState", "mode: 'vision'").image().getWidth())
                .isPositive();
        terminal.send(terminal.ask("typeText", "text: %s", "hello\n")
                        .isRefused("background_unavailable")
                        .body()
                        .get("next"))
                .isSent();
        Stage.eventually(() -> assertThat(typed).hasContent("hello"));
    }

    @Test
    void leavesWrittenTextOnTheClipboardAfterTheSession() {
        stage.client().ask("clipboardWrite", "text: 'é 日本'").is(Row.PROVED).has("/disturbed/0", "clipboard");
        stage.client().ask("clipboardRead", "").has("/text", "é 日本");
        stage.desktop().close();
        assertThat(stage.run("xclip", "-o", "-selection", "clipboard")).isEqualTo("é 日本");
    }
}
