package dev.orchestrator.action.method;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.action.Attempt;
import dev.orchestrator.action.BackgroundInput;
import dev.orchestrator.action.Evidence;
import dev.orchestrator.action.Outcome;
import dev.orchestrator.action.Quirk;
import dev.orchestrator.action.Watch;
import dev.orchestrator.action.input.Mouse;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.InputCalls.Invoke;
import dev.orchestrator.contract.helper.RawNode.Flag;
import dev.orchestrator.contract.request.ElementActions.PerformSecondaryAction;
import dev.orchestrator.contract.request.InputActions.Click;
import dev.orchestrator.contract.result.ActionResult.Route;
import dev.orchestrator.contract.result.Verification;
import dev.orchestrator.image.Point;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.snapshot.Actions;
import dev.orchestrator.snapshot.Escapes;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Roles;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** {@code click} and {@code performSecondaryAction}. */
public final class Clicks {
    private Clicks() {}

    public static Outcome click(Attempt attempt, Click request) {
        Found element = attempt.target().element();
        if (element != null && request.isPlain()) {
            Node node = element.node();
            boolean chosen = node.role() == Role.TAB
                    ? node.has(Flag.SELECTED)
                    : Roles.isRadio(node.role()) && Node.isOn(node.raw());
            if (chosen) {
                return new Outcome.AlreadySo(Evidence.of(node.role() == Role.TAB ? "selected" : "checked", true, true));
            }
            if (node.role() == Role.TAB || (node.role() == Role.OPTION && node.has(Flag.FOLDED))) {
                return Choices.choose(attempt, element);
            }
            return press(attempt, element);
        }
        Mouse mouse = new Mouse(attempt);
        Point point = mouse.aim();
        Watch watch = attempt.watch();
        Node hit = watch.tree()
                .flatMap(tree -> tree.controlAt(point.x(), point.y()))
                .orElse(null);
        if (hit == null) {
            watch.withPixels();
        }
        mouse.click(
                point,
                Mouse.button(request.mouseButton()),
                requireNonNullElse(request.clickCount(), 1),
                request.modifiers());
        return hit != null && request.isPlain() && !hit.has(Flag.DISABLED) && showsClick(hit)
                ? Toggles.proveFlipped(attempt, hit)
                : watch.outcome();
    }

    public static Outcome secondaryAction(Attempt attempt, PerformSecondaryAction request) {
        Found element = attempt.element();
        Map<String, String> actions = element.node().actions();
        Map.Entry<String, String> action = actions.entrySet().stream()
                .filter(known -> known.getKey().equalsIgnoreCase(request.action())
                        || known.getValue().equalsIgnoreCase(request.action()))
                .findFirst()
                .orElseThrow(() -> ErrorCode.ACTION_NOT_SUPPORTED.refuse(
                        "The " + element.node() + " has no action "
                                + Escapes.quoted(Verification.preview(request.action())) + ".",
                        actions.isEmpty() ? "It has none." : "It has " + Json.write(actions.keySet()) + "."));
        if (attempt.isForeground()) {
            attempt.takeInput();
        }
        boolean flips = showsClick(element.node())
                && (action.getKey().equals(Actions.CLICK) || action.getKey().equals(Actions.TOGGLE));
        Watch watch = flips ? null : attempt.watch();
        attempt.send(Route.ACCESSIBILITY, new Invoke(element.recipient(), action.getValue()));
        return watch == null ? Toggles.proveFlipped(attempt, element.node()) : watch.outcome();
    }

    /** A plain click on an element, by the best route that it has. */
    static Outcome press(Attempt attempt, Found element) {
        Node node = element.node();
        if (showsClick(node)) {
            send(attempt, element, () -> {});
            return Toggles.proveFlipped(attempt, node);
        }
        AtomicReference<Watch> watch = new AtomicReference<>();
        // A swatch or a drawn row shows its state only in pixels.
        boolean drawn =
                !node.actions().containsKey(Actions.CLICK) && node.role() != Role.BUTTON && node.role() != Role.TEXTBOX;
        send(attempt, element, () -> watch.set(drawn ? attempt.watch().withPixels() : attempt.watch()));
        return requireNonNull(watch.get()).outcome();
    }

    /** {@code ready} runs just before the input, after whatever had to prepare the window for it. */
    static void send(Attempt attempt, Found named, Runnable ready) {
        Found element = named.node().actions().isEmpty()
                ? named.node().innerButton().map(named::at).orElse(named)
                : named;
        Node node = element.node();
        // On a field or a row, "activate" is Enter or a double click.
        String[] actions = node.role() == Role.BUTTON || node.role() == Role.LINK || Roles.isCheckable(node.role())
                ? new String[] {Actions.CLICK, Actions.TOGGLE, Actions.OPEN, Actions.ACTIVATE}
                : new String[] {Actions.CLICK, Actions.TOGGLE, Actions.OPEN};
        if (!attempt.isForeground() && Stream.of(actions).anyMatch(node.actions()::containsKey)) {
            ready.run();
            if (attempt.invoke(element, actions)) {
                return;
            }
        }
        // Selecting is only a part of a click on an item, so it stands in for one only where no pointer can.
        if (Roles.isItem(node.role())
                && (!BackgroundInput.takesPointer(attempt)
                        || (!node.isShown() && attempt.has(Quirk.SELECTS_WITHOUT_CHOOSING)))) {
            ready.run();
            if (Choices.offerSelection(attempt, element)) {
                return;
            }
        }
        Mouse mouse = new Mouse(attempt);
        Point point = mouse.aim(element);
        ready.run();
        mouse.click(point);
    }

    /** Whether the element's own state shows that it was clicked. */
    private static boolean showsClick(Node node) {
        boolean opensSomething = node.has(Flag.EXPANDABLE) || node.has(Flag.HAS_POPUP);
        return node.role() == Role.TAB
                ? !node.has(Flag.SELECTED)
                : node.isCheckable() && !opensSomething && !(Roles.isRadio(node.role()) && Node.isOn(node.raw()));
    }
}
