package dev.orchestrator.image;

import dev.orchestrator.contract.element.Bounds;
import java.util.ArrayList;
import java.util.List;

/** Outlines elements on a picture, and puts each one's number where it hides the least. */
public final class Marks {
    // Digits of 5 by 9 pixels, a row to a character in base 32. A server may have no font at all.
    private static final String[] DIGITS = {
        "ehhhhhhhe",
        "4c444444e",
        "eh11248gv",
        "eh11611he",
        "26aaiiv22",
        "vggu111he",
        "68guhhhhe",
        "v11224488",
        "ehhhehhhe",
        "ehhhhf12c"
    };
    private static final int DIGIT_PITCH = 8;
    private static final int TAG_HEIGHT = 11;
    private static final int[] COLOURS = {0xC2185B, 0x1255B0, 0x1B6E20, 0x7B1FA2, 0xB03A00, 0x00635A};
    private static final int OVERLAP_COST = 1000;
    private static final int FAINTEST_INK = 48;

    private static final int RING_PIXELS = 4;
    private static final int MOST_RINGS = 10;

    private Marks() {}

    /** An element's number, and where it is in the picture. */
    public record Mark(int number, Bounds bounds) {}

    /** Draws the marks, and returns where their tags went, in the same order. */
    public static List<Bounds> draw(Picture picture, List<Mark> marks) {
        List<Bounds> tags = new ArrayList<>();
        marks.forEach(mark -> tags.add(place(picture, mark, tags)));
        marks.forEach(mark -> outline(picture, mark));
        for (int index = 0; index < marks.size(); index++) {
            write(picture, marks.get(index).number(), tags.get(index));
        }
        return tags;
    }

    private static Bounds place(Picture picture, Mark mark, List<Bounds> taken) {
        Bounds whole = picture.bounds();
        Bounds box = mark.bounds().intersection(whole);
        int width = Integer.toString(mark.number()).length() * DIGIT_PITCH + 2;
        int right = box.right() - width;
        int bottom = box.bottom() - TAG_HEIGHT;
        // Inside first, where it is plainest whose number it is; then across the edge; then outside.
        int[] corners = {
            box.x(),
            box.y(),
            right,
            box.y(),
            right,
            bottom,
            box.x(),
            bottom,
            box.x(),
            box.y() - TAG_HEIGHT / 2,
            right,
            box.y() - TAG_HEIGHT / 2,
            right,
            bottom + TAG_HEIGHT / 2,
            box.x(),
            box.y() - TAG_HEIGHT,
            right,
            box.y() - TAG_HEIGHT,
            box.x(),
            box.bottom(),
            right,
            box.bottom(),
            box.right(),
            box.y(),
            box.x() - width,
            box.y()
        };
        Bounds best = box;
        long least = Long.MAX_VALUE;
        for (int index = 0; index < corners.length && least > index; index += 2) {
            Bounds tag = new Bounds(
                    Math.max(0, Math.min(corners[index], whole.width() - width)),
                    Math.max(0, Math.min(corners[index + 1], whole.height() - TAG_HEIGHT)),
                    width,
                    TAG_HEIGHT);
            long cost = index + 2L * ink(picture, tag);
            for (Bounds other : taken) {
                cost += tag.intersection(other).isEmpty() ? 0 : OVERLAP_COST;
            }
            if (cost < least) {
                least = cost;
                best = tag;
            }
        }
        return least < OVERLAP_COST ? best : nearestFree(best, whole, taken);
    }

    /** Where elements are smaller than their tags, a tag moves aside rather than hide another. */
    private static Bounds nearestFree(Bounds wanted, Bounds whole, List<Bounds> taken) {
        for (int ring = 0; ring <= MOST_RINGS; ring++) {
            for (int across = -ring; across <= ring; across++) {
                for (int down = -ring; down <= ring; down += Math.abs(across) == ring ? 1 : 2 * ring) {
                    Bounds tag = new Bounds(
                            wanted.x() + across * RING_PIXELS,
                            wanted.y() + down * RING_PIXELS,
                            wanted.width(),
                            wanted.height());
                    if (tag.intersection(whole).equals(tag)
                            && taken.stream()
                                    .allMatch(other -> other.intersection(tag).isEmpty())) {
                        return tag;
                    }
                }
            }
        }
        return wanted;
    }

    /** How much detail, such as text, lies in the area: the pixels that differ from their left neighbour. */
    private static int ink(Picture picture, Bounds area) {
        Bounds inside = area.intersection(picture.bounds());
        int edges = 0;
        for (int y = inside.y(); y < inside.bottom(); y++) {
            // The element's own border runs down the first and last columns.
            for (int x = inside.x() + 3; x < inside.right() - 2; x++) {
                edges += Math.abs(green(picture.at(x, y)) - green(picture.at(x - 1, y))) > FAINTEST_INK ? 1 : 0;
            }
        }
        return edges;
    }

    private static int green(int pixel) {
        return (pixel >> 8) & 0xFF;
    }

    private static void outline(Picture picture, Mark mark) {
        Bounds box = mark.bounds();
        int colour = colour(mark.number());
        picture.fill(new Bounds(box.x(), box.y(), box.width(), 1), colour);
        picture.fill(new Bounds(box.x(), box.bottom() - 1, box.width(), 1), colour);
        picture.fill(new Bounds(box.x(), box.y(), 1, box.height()), colour);
        picture.fill(new Bounds(box.right() - 1, box.y(), 1, box.height()), colour);
    }

    private static void write(Picture picture, int number, Bounds tag) {
        picture.fill(tag, colour(number));
        String digits = Integer.toString(number);
        for (int place = 0; place < digits.length(); place++) {
            String rows = DIGITS[digits.charAt(place) - '0'];
            for (int row = 0; row < rows.length(); row++) {
                for (int column = 0; column < 5; column++) {
                    if ((Character.digit(rows.charAt(row), 32) & (16 >> column)) != 0) {
                        picture.fill(
                                new Bounds(tag.x() + 2 + place * DIGIT_PITCH + column, tag.y() + 1 + row, 2, 1),
                                0xFFFFFF);
                    }
                }
            }
        }
    }

    private static int colour(int number) {
        return COLOURS[number % COLOURS.length];
    }
}
