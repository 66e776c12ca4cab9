package dev.orchestrator.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.result.OperationError;
import dev.orchestrator.contract.result.Verification;
import dev.orchestrator.contract.result.Verification.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OutcomeTest {
    private static final Evidence EVIDENCE = Evidence.of("value", "a", "b");

    static Stream<Arguments> rows() {
        return Stream.of(
                arguments(new Outcome.Refused(error(ErrorCode.STALE_REF)), "stale_ref not_delivered safe refused"),
                arguments(new Outcome.AlreadySo(EVIDENCE), "ok not_delivered safe confirmed verified"),
                arguments(new Outcome.Proved(EVIDENCE), "ok delivered_verified unsafe confirmed verified"),
                arguments(
                        new Outcome.Unproved(Reason.SYNTHETIC_INPUT),
                        "ok delivered_unverified unsafe unverifiable unverified synthetic_input"),
                arguments(
                        new Outcome.NoEffect(Reason.SYNTHETIC_INPUT),
                        "ok delivered_unverified unsafe suspected_noop unverified synthetic_input"),
                arguments(
                        new Outcome.Contradicted(true, EVIDENCE, "Cut."),
                        "action_failed delivered_unverified unsafe partial unverified value_mismatch"),
                arguments(
                        new Outcome.Contradicted(false, EVIDENCE, "Same."),
                        "action_failed delivered_unverified unsafe suspected_noop unverified value_mismatch"),
                arguments(
                        new Outcome.Stopped(error(ErrorCode.WINDOW_NOT_FOUND)),
                        "window_not_found delivered_unverified unsafe partial unverified window_changed"),
                arguments(
                        new Outcome.Uncertain(error(ErrorCode.PROVIDER_FAILED)),
                        "provider_failed delivery_uncertain unsafe unverifiable unverified provider_unavailable"));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void givesItsRowOfTheTable(Outcome outcome, String row) {
        Outcome.Label label = outcome.label();
        Optional<Verification> verification = Optional.ofNullable(label.verification());
        List<String> words = new ArrayList<>(List.of(
                outcome.failure() == null ? "ok" : outcome.failure().code().wire(),
                label.delivery().wire(),
                label.retry().wire(),
                label.effect().wire()));
        verification.ifPresent(proof -> words.add(proof.state().wire()));
        verification.map(Verification::reason).ifPresent(reason -> words.add(reason.wire()));

        assertThat(String.join(" ", words)).isEqualTo(row);
    }

    @Test
    void hasARowForEveryType() {
        assertThat(rows().<Class<?>>map(row -> row.get()[0].getClass()).distinct())
                .containsExactlyInAnyOrder(Outcome.class.getPermittedSubclasses());
    }

    @Test
    void previewsLongEvidenceUnderItsProperty() {
        String text = "😀".repeat(500);
        String preview = "😀".repeat(199) + "…";

        assertThat(new Outcome.Proved(Evidence.of("value", text, text)).label().verification())
                .isEqualTo(new Verification(Verification.Status.VERIFIED, "value", preview, preview, null));
    }

    private static OperationError error(ErrorCode code) {
        return code.refuse("It failed.").error();
    }
}
