package dev.orchestrator.image;

import dev.orchestrator.contract.element.Bounds;

/** A pixel of a window. */
public record Point(int x, int y) {
    public static Point centreOf(Bounds bounds) {
        return new Point(bounds.x() + bounds.width() / 2, bounds.y() + bounds.height() / 2);
    }
}
