package dev.orchestrator.contract.element;

/** A rectangle in pixels. */
public record Bounds(int x, int y, int width, int height) {
    public int right() {
        return x + width;
    }

    public int bottom() {
        return y + height;
    }

    public boolean isEmpty() {
        return width <= 0 || height <= 0;
    }

    public boolean contains(int pointX, int pointY) {
        return pointX >= x && pointX < right() && pointY >= y && pointY < bottom();
    }

    /** What lies in both; empty if nothing does. */
    public Bounds intersection(Bounds other) {
        int left = Math.max(x, other.x);
        int top = Math.max(y, other.y);
        return new Bounds(left, top, Math.min(right(), other.right()) - left, Math.min(bottom(), other.bottom()) - top);
    }
}
