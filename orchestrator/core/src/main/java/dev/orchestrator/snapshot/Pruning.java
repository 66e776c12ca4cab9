package dev.orchestrator.snapshot;

import static java.util.Objects.requireNonNull;

import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.RawNode.Flag;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Silences the elements that tell a reader nothing, and lends an unnamed field the label beside it. */
final class Pruning {
    private static final int LONGEST_LABEL = 60;
    private static final Set<Role> WRAPPERS = EnumSet.of(
            Role.LIST,
            Role.MENU,
            Role.ROW,
            Role.TOOLBAR,
            Role.MENUBAR,
            Role.STATUS,
            Role.ALERT,
            Role.FORM,
            Role.REGION,
            Role.LISTITEM,
            Role.TOOLTIP,
            Role.ARTICLE,
            Role.HEADING);

    private Pruning() {}

    static void apply(Node root) {
        root.children.forEach(Pruning::prune);
        relateLabels(root);
    }

    private static void prune(Node node) {
        node.children.forEach(Pruning::prune);
        node.silent = isNoise(node);
        if (!node.silent) {
            relateLabels(node);
            node.silent = node.name.isEmpty()
                    && WRAPPERS.contains(node.role)
                    && !node.has(Flag.FOCUSABLE)
                    && printed(node).isEmpty();
        }
    }

    private static boolean isNoise(Node node) {
        Node parent = requireNonNull(node.parent());
        return switch (node.role) {
            case GENERIC, SCROLLBAR, SEPARATOR -> true;
            case IMG ->
                node.name.isEmpty()
                        && !node.has(Flag.FOCUSABLE)
                        && node.raw().role().matches("icon|image|animation");
            // A sheet is mostly empty cells, and GTK draws one cell with several.
            case CELL, TREEITEM ->
                parent.role == node.role && node.raw().role().equals("table_cell") && !node.isCheckable()
                        || "".equals(node.value) && !node.has(Flag.SELECTED) && !node.has(Flag.FOCUSED);
            case GROUP -> printed(node).isEmpty() && !node.has(Flag.FOCUSABLE);
            // GTK 4 wraps a button in another of the same name.
            case BUTTON ->
                printed(node).stream().anyMatch(inner -> inner.role == Role.BUTTON && inner.name.equals(node.name));
            case LISTBOX, MENU -> parent.role == Role.COMBOBOX || parent.role == Role.MENUITEM;
            default -> false;
        };
    }

    /** The children that a printed tree shows under it. */
    private static List<Node> printed(Node node) {
        List<Node> shown = new ArrayList<>();
        for (Node child : node.children) {
            if (child.silent) {
                shown.addAll(printed(child));
            } else {
                shown.add(child);
            }
        }
        return shown;
    }

    private static void relateLabels(Node parent) {
        List<Node> shown = parent.children.isEmpty() ? List.of() : printed(parent);
        boolean namedByContent = Roles.takesNameFromContent(parent.role);
        for (int index = 0; index < shown.size(); index++) {
            Node node = shown.get(index);
            if (node.role != Role.TEXT || !node.children.isEmpty()) {
                continue;
            }
            String label = Names.withoutColon(node.name);
            Node next = index + 1 < shown.size() ? shown.get(index + 1) : null;
            if (next != null && next.name.isEmpty() && labels(node, next)) {
                next.name = label;
            }
            node.silent = label.equals(parent.name)
                    || (namedByContent && parent.name.contains(node.name))
                    || (parent.role == Role.COMBOBOX && node.name.equals(parent.value))
                    || isNamed(next, label)
                    || (index > 0 && isNamed(shown.get(index - 1), label));
        }
    }

    private static boolean isNamed(@Nullable Node neighbour, String label) {
        return neighbour != null
                && (Roles.isField(neighbour.role)
                        || Roles.isCheckable(neighbour.role)
                        || Roles.isCollection(neighbour.role))
                && Names.withoutColon(neighbour.name).equals(label);
    }

    /** Whether a person would take the text for the label of the control that follows it. */
    private static boolean labels(Node text, Node control) {
        if (text.name.length() > LONGEST_LABEL || !(Roles.isField(control.role) || Roles.isCheckable(control.role))) {
            return false;
        }
        Bounds label = text.raw().bounds();
        Bounds field = control.raw().bounds();
        if (text.name.endsWith(":") || label == null || field == null) {
            return text.name.endsWith(":") || text.parent() == control.parent();
        }
        return label.y() < field.bottom() && field.y() < label.bottom();
    }
}
