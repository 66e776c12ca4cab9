package dev.orchestrator.contract.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeySyntaxTest {
    @ParameterizedTest
    @CsvSource({
        "Return, enter",
        "ESC, escape",
        "Page_Up, pageup",
        "ArrowLeft, left",
        "F24, f24",
        "Del, delete",
        "Control, ctrl",
        "' ', space",
        "plus, +",
        "+, +",
        "_, _",
        "A, A",
        "é, é",
        "😀, 😀"
    })
    void readsAKeyInItsOneSpelling(String text, String name) {
        assertThat(Key.parse(text).name()).isEqualTo(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "f25", "ab", "\0", "a_"})
    void refusesWhatIsNoKey(String text) {
        assertThatThrownBy(() -> Key.parse(text)).hasMessageStartingWith("invalid_argument: Unknown key");
    }

    @Test
    void suggestsTheNearestKey() {
        assertThatThrownBy(() -> Key.parse("entr")).hasMessageContaining("Did you mean \"enter\"?");
    }

    @Test
    void pointsToHotkeyForACombination() {
        assertThatThrownBy(() -> Key.parse("ctrl+s")).hasMessageContaining("Use hotkey");
    }

    @ParameterizedTest
    @CsvSource({
        "Ctrl+Shift+S, ctrl+shift+s",
        "shift + control + s, ctrl+shift+s",
        "CmdOrCtrl+A, cmdorctrl+a",
        "cmd+option+Esc, alt+meta+escape",
        "ctrl++, ctrl++",
        "ctrl+plus, ctrl++"
    })
    void readsAChordInItsOneSpelling(String text, String canonical) {
        assertThat(Chord.parse(text)).hasToString(canonical).isEqualTo(Chord.parse(canonical));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "s",
                "+",
                "+s",
                "ctrl",
                "ctrl+",
                "ctrl+shift",
                "ctrl+shift+",
                "ctrl+a+b",
                "ctrl++s",
                "hyper+s",
                "ctrl+nonsense"
            })
    void refusesAChordThatIsNotModifiersAndOneKey(String text) {
        assertThatThrownBy(() -> Chord.parse(text)).hasMessageStartingWith("invalid_argument");
    }
}
