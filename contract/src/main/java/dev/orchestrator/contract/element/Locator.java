package dev.orchestrator.contract.element;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.Json;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes elements; every part that is given must hold.
 *
 * @param name ignores case, outer space, and a trailing colon or ellipsis
 * @param id the toolkit's identifier
 * @param within an ancestor
 * @param has a descendant
 * @param nth which of the matches, from 0
 */
public record Locator(
        @Nullable Role role,
        @Nullable String name,
        @Nullable String nameContains,
        @Nullable String id,
        @Nullable Locator within,
        @Nullable Locator has,
        @Nullable Integer nth) {

    public Locator {
        Check.that(
                Stream.of(role, name, nameContains, id, within, has, nth).anyMatch(Objects::nonNull),
                "A locator needs at least one of role, name, nameContains, id, within, has and nth.");
        Check.notEmpty("nameContains", nameContains);
        Check.notEmpty("id", id);
        Check.atLeast("nth", nth, 0);
    }

    /** Elements with this role, this name, or both. */
    public static Locator of(@Nullable Role role, @Nullable String name) {
        return new Locator(role, name, null, null, null, null, null);
    }

    /** Whether any part needs the toolkit's identifiers, which cost a call per element. */
    public boolean usesIds() {
        return id != null || (within != null && within.usesIds()) || (has != null && has.usesIds());
    }

    @Override
    public String toString() {
        return Json.write(this);
    }
}
