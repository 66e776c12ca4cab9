package dev.orchestrator.action.method;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orchestrator.action.Outcome;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.result.ActionResult.Effect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextVerdictTest {
    @Test
    void provesTextThatDiffersOnlyInItsKindOfLineBreak() {
        assertThat(judge("é\r\nb\rc", "é\nb\nc")).isInstanceOf(Outcome.Proved.class);
    }

    @Test
    void failsWithNoEffectWhereTheOldValueStays() {
        assertThat(judge("new", "old").label().effect()).isEqualTo(Effect.SUSPECTED_NOOP);
        assertThat(judge("new", "old").failure().code()).isEqualTo(ErrorCode.ACTION_FAILED);
    }

    @ParameterizedTest
    @CsvSource({"abcdef, abc", "a1b2, 12", "héllo, hllo", "abcdef, ABC", "abc, ''", "a😀, a"})
    void failsTextThatWasCutOrDropped(String expected, String actual) {
        Outcome outcome = judge(expected, actual);

        assertThat(outcome.label().effect()).isEqualTo(Effect.PARTIAL);
        assertThat(outcome.failure().code()).isEqualTo(ErrorCode.ACTION_FAILED);
    }

    @ParameterizedTest
    @CsvSource({"=1+2, 3", "=1*2, 2", "2027-01-02, 01/02/27", "abc, ABC", "5551234, 555-1234"})
    void leavesEvaluatedOrReformattedTextUnprovedWithWhatWasRead(String expected, String actual) {
        Outcome outcome = judge(expected, actual);

        assertThat(outcome).isInstanceOf(Outcome.Unproved.class);
        assertThat(outcome.label().verification().actualPreview()).isEqualTo(actual);
    }

    private static Outcome judge(String expected, String actual) {
        return TextVerdict.judge("textbox", "old", expected, actual);
    }
}
