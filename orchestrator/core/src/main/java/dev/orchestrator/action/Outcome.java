package dev.orchestrator.action;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.result.ActionResult.Delivery;
import dev.orchestrator.contract.result.ActionResult.Effect;
import dev.orchestrator.contract.result.ActionResult.Retry;
import dev.orchestrator.contract.result.OperationError;
import dev.orchestrator.contract.result.Verification;
import dev.orchestrator.contract.result.Verification.Reason;
import org.jspecify.annotations.Nullable;

/** What became of an action: one type for each row of the outcome table, so that its labels cannot disagree. */
public sealed interface Outcome {
    Label label();

    /** Why the action failed; null if it did not. */
    default @Nullable OperationError failure() {
        return null;
    }

    /** The labels that a reply carries. */
    record Label(Delivery delivery, Effect effect, @Nullable Verification verification) {
        public Retry retry() {
            return delivery == Delivery.NOT_DELIVERED ? Retry.SAFE : Retry.UNSAFE;
        }
    }

    /** Refused or failed before anything was sent. */
    record Refused(@Override OperationError failure) implements Outcome {
        @Override
        public Label label() {
            return new Label(Delivery.NOT_DELIVERED, Effect.REFUSED, null);
        }
    }

    /** Already in the wanted state, so nothing was sent. */
    record AlreadySo(Evidence evidence) implements Outcome {
        @Override
        public Label label() {
            return new Label(Delivery.NOT_DELIVERED, Effect.CONFIRMED, verification(evidence, null));
        }
    }

    /** Sent, and proved. */
    record Proved(Evidence evidence) implements Outcome {
        @Override
        public Label label() {
            return new Label(Delivery.DELIVERED_VERIFIED, Effect.CONFIRMED, verification(evidence, null));
        }
    }

    /** Sent, and nothing proves it. */
    record Unproved(Reason reason, @Nullable Evidence evidence) implements Outcome {
        public Unproved(Reason reason) {
            this(reason, null);
        }

        @Override
        public Label label() {
            return new Label(Delivery.DELIVERED_UNVERIFIED, Effect.UNVERIFIABLE, verification(evidence, reason));
        }
    }

    /** Sent, and the window did not change while it was watched. */
    record NoEffect(Reason reason) implements Outcome {
        @Override
        public Label label() {
            return new Label(Delivery.DELIVERED_UNVERIFIED, Effect.SUSPECTED_NOOP, verification(null, reason));
        }
    }

    /** Sent, and what was read back says otherwise. {@code changed} if it had some effect all the same. */
    record Contradicted(boolean changed, Evidence evidence, String message) implements Outcome {
        @Override
        public Label label() {
            return new Label(
                    Delivery.DELIVERED_UNVERIFIED,
                    changed ? Effect.PARTIAL : Effect.SUSPECTED_NOOP,
                    verification(evidence, Reason.VALUE_MISMATCH));
        }

        @Override
        public OperationError failure() {
            return ErrorCode.ACTION_FAILED.refuse(message).error();
        }
    }

    /** Stopped part-way. */
    record Stopped(@Override OperationError failure) implements Outcome {
        @Override
        public Label label() {
            return new Label(Delivery.DELIVERED_UNVERIFIED, Effect.PARTIAL, verification(null, reasonFor(failure)));
        }
    }

    /** The helper died, or the time ran out, after sending. */
    record Uncertain(@Override OperationError failure) implements Outcome {
        @Override
        public Label label() {
            return new Label(Delivery.DELIVERY_UNCERTAIN, Effect.UNVERIFIABLE, verification(null, reasonFor(failure)));
        }
    }

    private static Reason reasonFor(OperationError failure) {
        return switch (failure.code()) {
            case APP_NOT_FOUND, WINDOW_NOT_FOUND, STALE_REF, NOT_ACTIONABLE -> Reason.WINDOW_CHANGED;
            case PROVIDER_FAILED, DESKTOP_UNAVAILABLE, APP_UNRESPONSIVE, TIMEOUT, INTERNAL ->
                Reason.PROVIDER_UNAVAILABLE;
            default -> Reason.READBACK_UNSUPPORTED;
        };
    }

    private static Verification verification(@Nullable Evidence evidence, @Nullable Reason reason) {
        Verification.Status status = reason == null ? Verification.Status.VERIFIED : Verification.Status.UNVERIFIED;
        return evidence == null
                ? new Verification(status, null, null, null, reason)
                : new Verification(status, evidence.property(), evidence.expected(), evidence.actual(), reason);
    }
}
