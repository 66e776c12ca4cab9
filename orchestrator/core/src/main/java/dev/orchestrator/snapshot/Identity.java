package dev.orchestrator.snapshot;

import dev.orchestrator.contract.element.Role;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What makes an element the same one later. A handle is not enough: lists reuse their widgets for other entries.
 *
 * @param item the handle of the row or entry that it is part of, if it is in one
 * @param itemTexts what that entry says
 */
public record Identity(
        String handle, Role role, String name, @Nullable String item, List<String> itemTexts) {
    private static final int LARGEST_PLAIN_ENTRY = 16;
    private static final int MOST_TEXTS = 8;

    public static Identity of(Node node, Tree tree) {
        Node item = itemOf(node, tree);
        return new Identity(
                node.handle(),
                node.role(),
                node.ownName(),
                item == null ? null : item.handle(),
                item == null ? List.of() : texts(item));
    }

    /** Whether the node, read later, is still this element. */
    public boolean describes(Node node) {
        if (!node.handle().equals(handle)
                || node.role() != role
                || !node.ownName().equals(name)) {
            return false;
        }
        if (item == null) {
            return true;
        }
        // A made-up row is known only by what it holds, since rows move when others are added.
        List<String> now = node.selfAndAncestors()
                .filter(step -> item.endsWith(TreeBuilder.MADE_UP)
                        ? step.isMadeUp()
                        : step.handle().equals(item))
                .findFirst()
                .map(Identity::texts)
                .orElse(null);
        // Either reading may have had a part of the entry scrolled out.
        return now != null && (now.containsAll(itemTexts) || (!now.isEmpty() && itemTexts.containsAll(now)));
    }

    /** The element under which a later reading must include everything, for {@link #describes} to judge. */
    public Node anchor(Node node) {
        Node anchor = node.selfAndAncestors()
                .filter(step -> step.handle().equals(item) && !step.isMadeUp())
                .findFirst()
                .orElse(node);
        return anchor.isMadeUp() ? anchor.children().get(0) : anchor;
    }

    private static @Nullable Node itemOf(Node node, Tree tree) {
        for (Node step = node; step != null; step = step.parent()) {
            boolean entry = step.role() == Role.ROW
                    || step.role() == Role.LISTITEM
                    || (step != node && (step.role() == Role.OPTION || step.role() == Role.TREEITEM));
            if (entry) {
                return step;
            }
        }
        return tree.hasLookAlike(node) ? plainEntry(node) : null;
    }

    /** Lists are also built from plain boxes: there, the entry is the widest small box that holds no look-alike. */
    private static @Nullable Node plainEntry(Node node) {
        Node entry = null;
        for (Node box = node.parent();
                box != null && box.children().size() <= LARGEST_PLAIN_ENTRY;
                box = box.parent()) {
            List<Node> inside = box.descendants().limit(LARGEST_PLAIN_ENTRY + 1).toList();
            if (inside.size() > LARGEST_PLAIN_ENTRY
                    || inside.stream()
                            .anyMatch(other -> other != node && Tree.look(other).equals(Tree.look(node)))) {
                break;
            }
            entry = box;
        }
        return entry;
    }

    private static List<String> texts(Node item) {
        if (item.isMadeUp()) {
            // Other columns change as they are edited; the first that says anything names the row.
            boolean fromStart = Objects.equals(item.children().get(0).raw().column(), 0);
            return item.children().stream()
                    .limit(fromStart ? 4 : 0)
                    .map(Node::ownName)
                    .filter(text -> !text.isEmpty())
                    .limit(1)
                    .toList();
        }
        return item.subtree()
                .filter(part -> part.role() == Role.TEXT
                        || (part == item
                                && (part.raw().text() != null || part.raw().name() != null))
                        || part.role() == Role.GROUP
                        || part.role() == Role.CELL
                        || part.role() == Role.HEADING)
                .map(Node::ownName)
                .filter(text -> !text.isEmpty())
                .limit(MOST_TEXTS)
                .toList();
    }
}
