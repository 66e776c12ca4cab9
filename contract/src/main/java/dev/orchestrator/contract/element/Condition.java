package dev.orchestrator.contract.element;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.WireName;
import org.jspecify.annotations.Nullable;

/**
 * Something that can be awaited: an element's state or value, or a window's presence.
 *
 * @param window a title, or part of one
 */
public record Condition(
        @Nullable Locator locator,
        @Nullable String window,
        @Nullable Wanted state,
        @Nullable String value,
        @Nullable String valueContains) {

    /** The state to wait for. */
    public enum Wanted implements WireName {
        VISIBLE,
        GONE,
        ENABLED,
        DISABLED,
        CHECKED,
        UNCHECKED,
        FOCUSED
    }

    public Condition {
        Check.that((locator == null) != (window == null), "A condition needs either locator or window.");
        Check.notEmpty("window", window);
        Check.notEmpty("valueContains", valueContains);
        boolean valued = value != null || valueContains != null;
        Check.that(
                !valued || (window == null && state != Wanted.GONE),
                "Neither a window nor an element that is gone has a value.");
        Check.that(
                window == null || (state != Wanted.CHECKED && state != Wanted.UNCHECKED),
                "A window cannot be checked.");
    }

    public Wanted wanted() {
        return requireNonNullElse(state, Wanted.VISIBLE);
    }

    public boolean hasValue() {
        return value != null || valueContains != null;
    }

    /** Leaves out the value, which may be meant for a secret field. */
    @Override
    public String toString() {
        String subject = locator != null ? locator.toString() : "the window " + Json.write(requireNonNull(window));
        return subject + " to be " + wanted().wire() + (hasValue() ? " with the given value" : "");
    }
}
