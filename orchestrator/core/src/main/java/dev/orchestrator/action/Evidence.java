package dev.orchestrator.action;

import org.jspecify.annotations.Nullable;

/** What was read back. For a secret field there are no values. */
public record Evidence(
        String property,
        @Nullable String expected,
        @Nullable String actual) {
    public static Evidence of(String property, Object expected, Object actual) {
        return new Evidence(property, expected.toString(), actual.toString());
    }

    public static Evidence of(String property) {
        return new Evidence(property, null, null);
    }
}
