package dev.orchestrator.contract.request;

import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.Limits;
import dev.orchestrator.contract.WireName;
import dev.orchestrator.contract.element.Condition;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What every action takes.
 *
 * @param timeoutMs how long to wait for the element, and for {@code expect}
 * @param settleMs how long to watch for an effect
 * @param expect verifies the action, if it did not hold beforehand
 * @param observe which fresh state to return
 * @param idempotencyKey a repeat of it returns the first reply and does nothing
 */
public record ActionOptions(
        @Nullable Integer timeoutMs,
        @Nullable DeliveryMode deliveryMode,
        @Nullable Integer settleMs,
        @Nullable Condition expect,
        @Nullable Observe observe,
        @Nullable String idempotencyKey) {
    public static final ActionOptions DEFAULTS = new ActionOptions(null, null, null, null, null, null);

    /** Whether an action may take the user's focus and pointer. */
    public enum DeliveryMode implements WireName {
        BACKGROUND,
        FOREGROUND
    }

    /** The state that comes back with an action's reply. */
    public enum Observe implements WireName {
        NONE,
        CHANGES,
        AX,
        SOM
    }

    public ActionOptions {
        checkTimeout(timeoutMs);
        Check.between("settleMs", settleMs, 0, Limits.SETTLE_MS);
        Check.notEmpty("idempotencyKey", idempotencyKey);
    }

    public Duration settle() {
        return Duration.ofMillis(requireNonNullElse(settleMs, 400));
    }

    public boolean isForeground() {
        return deliveryMode == DeliveryMode.FOREGROUND;
    }

    static void checkTimeout(@Nullable Integer timeoutMs) {
        Check.between("timeoutMs", timeoutMs, 0, Limits.TIMEOUT_MS);
    }
}
