package dev.orchestrator.action.method;

import static java.util.Objects.requireNonNull;

import dev.orchestrator.action.Attempt;
import dev.orchestrator.action.Evidence;
import dev.orchestrator.action.Outcome;
import dev.orchestrator.action.input.Keyboard;
import dev.orchestrator.action.input.Mouse;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.RawNode;
import dev.orchestrator.contract.helper.RawNode.Flag;
import dev.orchestrator.contract.request.ElementActions.SetChecked;
import dev.orchestrator.contract.request.ElementActions.SetExpanded;
import dev.orchestrator.image.Point;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.resolve.Resolver;
import dev.orchestrator.snapshot.Actions;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Roles;
import org.jspecify.annotations.Nullable;

/** {@code setChecked} and {@code setExpanded}. Each sends at most one toggle: a second might undo a slow first. */
public final class Toggles {
    // How far left of a Qt tree's item its branch arrow is.
    private static final int BRANCH_PIXELS = 10;

    private Toggles() {}

    public static Outcome setChecked(Attempt attempt, SetChecked request) {
        return check(attempt, attempt.element(), request.checked());
    }

    public static Outcome setExpanded(Attempt attempt, SetExpanded request) {
        Found element = attempt.element();
        Node node = element.node();
        boolean wanted = request.expanded();
        boolean drops = node.role() == Role.COMBOBOX || node.role() == Role.MENUITEM;
        if (!drops && !node.has(Flag.EXPANDABLE) && !node.has(Flag.EXPANDED)) {
            throw ErrorCode.ACTION_NOT_SUPPORTED.refuse("The " + node + " cannot be expanded or collapsed.");
        }
        if (node.isExpanded() == wanted) {
            return new Outcome.AlreadySo(Evidence.of("expanded", wanted, wanted));
        }
        if (drops && !wanted) {
            new Keyboard(attempt).tap("escape");
        } else if (!attempt.invoke(element, wanted ? "expand" : "collapse", Actions.TOGGLE_EXPANDED, "toggle expand")) {
            if (Roles.isItem(node.role())) {
                Mouse mouse = new Mouse(attempt);
                int y = mouse.aim(element).y();
                Bounds item = requireNonNull(
                        attempt.call().read(element.window(), node).bounds());
                mouse.click(new Point(item.x() - BRANCH_PIXELS, y));
            } else {
                Clicks.send(attempt, element, () -> {});
            }
        }
        Resolver resolver = new Resolver(attempt.call());
        return attempt.prove(() -> {
            boolean now = attempt.readBack(
                    () -> resolver.again(element.window(), element.known())
                            .node()
                            .isExpanded(),
                    expanded -> expanded == wanted);
            Evidence evidence = Evidence.of("expanded", wanted, now);
            return now == wanted
                    ? new Outcome.Proved(evidence)
                    : new Outcome.Contradicted(
                            false, evidence, "The " + node + " is still " + (now ? "expanded." : "collapsed."));
        });
    }

    static Outcome check(Attempt attempt, Found element, boolean wanted) {
        Node node = element.node();
        if (!node.isCheckable() && !node.actions().containsKey(Actions.TOGGLE)) {
            throw ErrorCode.ACTION_NOT_SUPPORTED.refuse("The " + node + " cannot be checked.");
        }
        String state = String.valueOf(wanted);
        if (stateOf(node, node.raw()).equals(state)) {
            return new Outcome.AlreadySo(Evidence.of("checked", wanted, wanted));
        }
        if (Roles.isRadio(node.role()) && !wanted) {
            throw ErrorCode.ACTION_NOT_SUPPORTED.refuse(
                    "The " + node + " cannot be unchecked.", "Check another of its group.");
        }
        Clicks.send(attempt, element, () -> {});
        return prove(attempt, node, state);
    }

    /** For a click that has been sent to an element whose state shows one. */
    static Outcome proveFlipped(Attempt attempt, Node node) {
        String before = stateOf(node, node.raw());
        return prove(attempt, node, before.equals("mixed") ? null : String.valueOf(before.equals("false")));
    }

    /** With nothing {@code wanted}, any change of state is proof. */
    private static Outcome prove(Attempt attempt, Node node, @Nullable String wanted) {
        String before = stateOf(node, node.raw());
        return attempt.prove(() -> {
            String now = attempt.readBack(
                    () -> stateOf(node, attempt.call().read(attempt.window(), node)), state -> !state.equals(before));
            boolean changed = !now.equals(before);
            Evidence evidence = new Evidence(node.role() == Role.TAB ? "selected" : "checked", wanted, now);
            return changed
                            && (wanted == null
                                    || wanted.equals(now)
                                    || (now.equals("mixed") && attempt.target().element() == null))
                    ? new Outcome.Proved(evidence)
                    : new Outcome.Contradicted(
                            changed,
                            evidence,
                            "The " + node + " reads " + evidence.property() + ": " + now + " after the action.");
        });
    }

    private static String stateOf(Node node, RawNode reading) {
        return reading.has(Flag.MIXED)
                ? "mixed"
                : String.valueOf(node.role() == Role.TAB ? reading.has(Flag.SELECTED) : Node.isOn(reading));
    }
}
