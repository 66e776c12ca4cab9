package dev.orchestrator.contract.request;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.element.Locator;
import dev.orchestrator.contract.element.Ref;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names an element or a point, in at most one way. A point is in the pixels of the window's screenshot. */
public record ElementSelector(
        @Nullable Ref ref,
        @Nullable Integer elementIndex,
        @Nullable Locator locator,
        @Nullable Double x,
        @Nullable Double y) {
    public static final ElementSelector NONE = new ElementSelector(null, null, null, null, null);

    public ElementSelector {
        Check.atLeast("elementIndex", elementIndex, 0);
        Check.that((x == null) == (y == null), "x and y go together, and " + (x == null ? "x" : "y") + " is missing.");
        Check.that(
                x == null || y == null || (x >= 0 && y >= 0 && Double.isFinite(x + y)), "x and y must be at least 0.");
        Check.that(
                Stream.of(ref, elementIndex, locator, x)
                                .filter(Objects::nonNull)
                                .count()
                        <= 1,
                "Give only one of ref, elementIndex, locator, and x with y.");
    }

    public static ElementSelector of(Ref ref) {
        return new ElementSelector(ref, null, null, null, null);
    }

    public static ElementSelector of(Locator locator) {
        return new ElementSelector(null, null, locator, null, null);
    }

    public static ElementSelector at(double x, double y) {
        return new ElementSelector(null, null, null, x, y);
    }

    public boolean isPoint() {
        return x != null;
    }

    public boolean isElement() {
        return ref != null || elementIndex != null || locator != null;
    }

    void requireElement() {
        Check.that(
                isElement(),
                "This method needs an element" + (isPoint() ? ", not a point" : "")
                        + ": give ref, elementIndex or locator.");
    }

    void requireElementOrPoint() {
        Check.that(
                isElement() || isPoint(), "This method needs a target: give ref, elementIndex, locator, or x and y.");
    }
}
