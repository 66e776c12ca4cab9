package dev.orchestrator.snapshot;

import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.element.State;
import dev.orchestrator.contract.helper.RawNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What a snapshot shows of a tree: its elements in order, and a note wherever something is left out. */
public final class Outline {
    private static final int LONGEST_TEXT = 1000;
    private static final Set<State> UNPRINTED = EnumSet.of(State.EDITABLE, State.MULTILINE, State.OFFSCREEN);

    private final boolean interactiveOnly;
    private final int mostElements;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Node> shown = new ArrayList<>();
    private boolean cut;

    /** A printed line. The key says which line of another snapshot is about the same thing. */
    public record Line(String key, int depth, String text) {}

    private record Entry(Node node, int depth, @Nullable String side, String note) {}

    public Outline(Node top, boolean interactiveOnly, int mostElements) {
        this.interactiveOnly = interactiveOnly;
        this.mostElements = mostElements;
        add(top, 0);
    }

    public List<Node> nodes() {
        return Collections.unmodifiableList(shown);
    }

    /** Whether {@code mostElements} left anything out. */
    public boolean isCut() {
        return cut;
    }

    public List<Line> lines(ToIntFunction<Node> numbers) {
        return entries.stream()
                .map(entry -> {
                    Node node = entry.node();
                    if (entry.side() != null) {
                        return new Line(node.handle() + entry.side(), entry.depth(), "… " + entry.note());
                    }
                    String number = node.isNumbered() ? "e" + numbers.applyAsInt(node) : null;
                    return new Line(requireNonNullElse(number, node.handle()), entry.depth(), describe(node, number));
                })
                .toList();
    }

    public static String text(List<Line> lines) {
        StringJoiner text = new StringJoiner("\n");
        lines.forEach(line -> text.add("  ".repeat(line.depth()) + "- " + line.text()));
        return text.toString();
    }

    private void add(Node node, int depth) {
        boolean printed = shown.isEmpty() || isPrinted(node);
        int inner = printed ? depth + 1 : depth;
        if (printed) {
            shown.add(node);
            entries.add(new Entry(node, depth, null, ""));
        }
        RawNode raw = node.raw();
        note(node, inner, "above", node.reversed ? raw.below() : raw.above());
        long skipped = 0;
        for (Node child : node.children) {
            if (shown.size() < mostElements) {
                add(child, inner);
            } else {
                skipped += child.subtree().filter(this::isPrinted).count();
            }
        }
        if (skipped > 0) {
            cut = true;
            entries.add(new Entry(node, inner, "budget", skipped + " more (raise maxElements, or use root or find)"));
        }
        note(node, inner, "below", node.reversed ? raw.above() : raw.below());
        note(node, inner, "to the side", raw.beside());
        if (raw.cut() > 0) {
            entries.add(new Entry(
                    node, inner, "cut", raw.cut() + " more, too many to read at once (scroll, root, or readTable)"));
        }
        if (raw.unreadable()) {
            entries.add(new Entry(node, inner, "unreadable", "content that could not be read"));
        }
    }

    private boolean isPrinted(Node node) {
        return !node.isSilent()
                && (!interactiveOnly
                        || (node.role() != Role.TEXT && node.subtree().anyMatch(Node::isNumbered)));
    }

    private void note(Node node, int depth, String side, int count) {
        if (count > 0) {
            entries.add(new Entry(node, depth, side, count + " more " + side + " (scroll, find, or scope \"all\")"));
        }
    }

    private static String describe(Node node, @Nullable String number) {
        StringBuilder line = new StringBuilder(node.role().wire());
        if (!node.name().isEmpty()) {
            line.append(' ').append(Escapes.quoted(start(node.name())));
        }
        if (number != null) {
            line.append(" [").append(number).append(']');
        }
        node.states().stream()
                .filter(state -> !UNPRINTED.contains(state))
                .forEach(state -> line.append(" [").append(state.wire()).append(']'));
        if (node.isOpaque() && node.role() != Role.IMG) {
            line.append(" [content only in vision]");
        }
        String value = requireNonNullElse(node.value(), "");
        int length = Math.max(node.raw().textLength(), Math.max(length(value), length(node.name())));
        if (length > LONGEST_TEXT) {
            line.append(" [").append(length).append(" characters, see readText]");
        }
        return value.isEmpty()
                ? line.toString()
                : line.append(": ").append(Escapes.oneLine(start(value))).toString();
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String start(String text) {
        return length(text) <= LONGEST_TEXT ? text : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "…";
    }
}
