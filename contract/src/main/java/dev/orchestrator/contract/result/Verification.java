package dev.orchestrator.contract.result;

import dev.orchestrator.contract.WireName;
import org.jspecify.annotations.Nullable;

/**
 * The evidence for an effect. For a secret field it has neither {@code expected} nor {@code actualPreview}.
 *
 * @param property what was read back
 * @param reason why the effect is unverified
 */
public record Verification(
        Status state,
        @Nullable String property,
        @Nullable String expected,
        @Nullable String actualPreview,
        @Nullable Reason reason) {
    private static final int PREVIEW_CHARACTERS = 200;

    /** Whether the evidence proves the effect. */
    public enum Status implements WireName {
        VERIFIED,
        UNVERIFIED
    }

    /** Why an effect is not proved. */
    public enum Reason implements WireName {
        SYNTHETIC_INPUT,
        CLIPBOARD_PASTE,
        ACCESSIBILITY_ACTION_UNASSERTED,
        VALUE_MISMATCH,
        READBACK_UNSUPPORTED,
        WINDOW_CHANGED,
        PROVIDER_UNAVAILABLE
    }

    public Verification {
        if ((state == Status.UNVERIFIED) != (reason != null)) {
            throw new IllegalArgumentException("Exactly the unverified have a reason.");
        }
        expected = expected == null ? null : preview(expected);
        actualPreview = actualPreview == null ? null : preview(actualPreview);
    }

    /** The start of a long text, cut between characters. */
    public static String preview(String text) {
        return text.codePointCount(0, text.length()) <= PREVIEW_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, PREVIEW_CHARACTERS - 1)) + "…";
    }
}
