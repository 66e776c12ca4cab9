package dev.orchestrator.action.method;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.action.Attempt;
import dev.orchestrator.action.Evidence;
import dev.orchestrator.action.Outcome;
import dev.orchestrator.action.input.Keyboard;
import dev.orchestrator.action.input.Mouse;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.InputCalls.Focus;
import dev.orchestrator.contract.helper.InputCalls.Recipient;
import dev.orchestrator.contract.helper.InputCalls.SelectChild;
import dev.orchestrator.contract.helper.RawNode.Flag;
import dev.orchestrator.contract.request.ElementActions.Select;
import dev.orchestrator.contract.request.Reads.Scope;
import dev.orchestrator.contract.result.Verification;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.resolve.Resolver;
import dev.orchestrator.snapshot.Actions;
import dev.orchestrator.snapshot.Escapes;
import dev.orchestrator.snapshot.Names;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Roles;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** {@code select}. */
public final class Choices {
    private static final int MOST_NAMED = 30;

    private Choices() {}

    public static Outcome select(Attempt attempt, Select request) {
        return select(attempt, attempt.element(), request.option());
    }

    static Outcome select(Attempt attempt, Found container, String name) {
        Role role = container.node().role();
        if (role != Role.COMBOBOX && role != Role.LIST && (!Roles.isCollection(role) || role == Role.DOCUMENT)) {
            throw ErrorCode.ACTION_NOT_SUPPORTED.refuse(
                    "The " + container.node() + " has no options.", "Name a combo box, list, table or tab bar.");
        }
        Resolver resolver = new Resolver(attempt.call());
        Found option = attempt.call().retry(failure -> failure.code() == ErrorCode.ELEMENT_NOT_FOUND, () -> {
            Found whole = resolver.again(container.window(), container.known(), Scope.ALL, Call.MOST_NODES, Set.of());
            return whole.at(named(resolver, whole, name));
        });
        if (option.node().has(Flag.DISABLED)) {
            throw ErrorCode.NOT_ACTIONABLE.refuse("The " + option.node() + " is disabled.");
        }
        return choose(attempt, resolver.again(option.window(), option.known()));
    }

    /** Makes an option, item or tab the selected one. */
    static Outcome choose(Attempt attempt, Found option) {
        Node box = option.node()
                .ancestors()
                .filter(node -> node.role() == Role.COMBOBOX)
                .findFirst()
                .orElse(null);
        if (box != null) {
            return chooseInBox(attempt, option.at(box), option);
        }
        Node node = option.node();
        if (node.has(Flag.SELECTED)) {
            return new Outcome.AlreadySo(Evidence.of("selected", node.name(), node.name()));
        }
        // Qt's action adds to the selection, where a click replaces it.
        boolean adds = attempt.toolkit().equals("qt")
                && node.isShown()
                && Roles.isItem(node.role())
                && requireNonNull(node.parent()).has(Flag.MULTISELECTABLE);
        if (adds || !offerSelection(attempt, option)) {
            Mouse mouse = new Mouse(attempt);
            mouse.click(mouse.aim(option));
        }
        return attempt.prove(() -> attempt.readBack(
                        () -> attempt.call().read(option.window(), node).has(Flag.SELECTED), selected -> selected)
                ? new Outcome.Proved(Evidence.of("selected", node.name(), node.name()))
                : new Outcome.Contradicted(
                        false, new Evidence("selected", node.name(), null), "The " + node + " is still not selected."));
    }

    /** Selects by the accessibility route, and says whether that could be sent. */
    static boolean offerSelection(Attempt attempt, Found option) {
        Node node = option.node().isMadeUp() ? option.node().children().get(0) : option.node();
        Node holder = node.ancestors()
                .filter(ancestor -> !ancestor.isMadeUp())
                .findFirst()
                .orElseThrow();
        if (attempt.isForeground()) {
            return false;
        }
        if (attempt.toolkit().equals("libreoffice") && node.role() == Role.CELL) {
            // Selecting in a sheet adds to the selection and leaves the cursor behind.
            attempt.takeInput();
            return attempt.offer(new Focus(option.recipient(node)));
        }
        return attempt.invoke(
                        option,
                        node.role() == Role.TAB
                                ? new String[] {Actions.SELECT, Actions.CLICK, "switch"}
                                : new String[] {Actions.SELECT})
                || attempt.offer(new SelectChild(option.recipient(holder), node.handle()));
    }

    private static Outcome chooseInBox(Attempt attempt, Found box, Found option) {
        String wanted = option.node().name();
        Supplier<String> current = () -> requireNonNullElse(
                new Resolver(attempt.call())
                        .again(box.window(), box.known())
                        .node()
                        .value(),
                "");
        String before = current.get();
        if (before.equals(wanted)) {
            return new Outcome.AlreadySo(Evidence.of("value", wanted, before));
        }
        // While the list is closed, Qt selects an option without choosing it, and Firefox does nothing.
        boolean sent = !attempt.isForeground()
                && !attempt.toolkit().equals("qt")
                && !attempt.toolkit().equals("gecko")
                && (attempt.invoke(option, Actions.SELECT)
                        || attempt.offer(new SelectChild(
                                new Recipient(box.window().id(), box.node().handle(), null),
                                option.node().handle())));
        if (!sent && attempt.isForeground() && attempt.toolkit().startsWith("gtk")) {
            openAndClick(attempt, box, option);
        } else if (!sent) {
            stepTo(attempt, box, wanted, current);
        }
        return attempt.prove(() -> {
            String now = attempt.readBack(current, wanted::equals);
            Evidence evidence = Evidence.of("value", wanted, now);
            return now.equals(wanted)
                    ? new Outcome.Proved(evidence)
                    : new Outcome.Contradicted(
                            !now.equals(before), evidence, "The " + box.node() + " shows " + Escapes.quoted(now) + ".");
        });
    }

    /** GTK does not tell when a combo box has the focus, so keys cannot safely be sent to one. */
    private static void openAndClick(Attempt attempt, Found box, Found option) {
        Mouse mouse = new Mouse(attempt);
        mouse.click(mouse.aim(box));
        mouse.click(
                attempt.call().retry(failure -> failure.code() == ErrorCode.NOT_ACTIONABLE, () -> mouse.aim(option)));
    }

    /** Opening the list would grab the user's keyboard, so the arrow keys step through the closed box. */
    private static void stepTo(Attempt attempt, Found box, String wanted, Supplier<String> current) {
        Resolver resolver = new Resolver(attempt.call());
        List<String> names =
                options(resolver.again(box.window(), box.known(), Scope.ALL, Call.MOST_NODES, Set.of())
                                .node())
                        .stream()
                        .map(Node::name)
                        .toList();
        Keyboard keyboard = new Keyboard(attempt).focus(resolver.again(box.window(), box.known()));
        for (int step = 0; step < names.size(); step++) {
            String shown = current.get();
            if (shown.equals(wanted)) {
                return;
            }
            keyboard.tap(names.indexOf(shown) < names.indexOf(wanted) ? "down" : "up");
            attempt.advance(1);
            attempt.call().renew();
            if (attempt.readBack(current, now -> !now.equals(shown)).equals(shown)) {
                return;
            }
        }
    }

    private static Node named(Resolver resolver, Found container, String name) {
        List<Node> options = options(container.node());
        List<Node> exact =
                options.stream().filter(option -> option.name().equals(name)).toList();
        List<Node> matches = exact.isEmpty()
                ? options.stream()
                        .filter(option -> Names.comparable(option.name()).equals(Names.comparable(name)))
                        .toList()
                : exact;
        String quoted = Escapes.quoted(Verification.preview(name));
        if (matches.size() > 1) {
            throw resolver.ambiguous(container.window(), container.tree(), quoted, matches);
        }
        if (matches.isEmpty() && options.isEmpty() && container.node().role() == Role.COMBOBOX) {
            throw ErrorCode.ACTION_NOT_SUPPORTED.refuse(
                    "The " + container.node() + " lists no options while it is closed.",
                    "Click it, and then the option.");
        }
        if (matches.isEmpty()) {
            throw ErrorCode.ELEMENT_NOT_FOUND.refuse(
                    "The " + container.node() + " has no option " + quoted + ". It has "
                            + Json.write(options.stream()
                                    .limit(MOST_NAMED)
                                    .map(Node::name)
                                    .toList()) + (options.size() > MOST_NAMED ? " and more." : "."),
                    "Name one of its options.");
        }
        return matches.get(0);
    }

    /** A tab bar's are its own tabs, and not what their pages hold. */
    private static List<Node> options(Node container) {
        return container.role() == Role.TABLIST
                ? container.children().stream()
                        .filter(node -> node.role() == Role.TAB)
                        .toList()
                : container
                        .descendants()
                        .filter(node -> Roles.isItem(node.role()) && node.role() != Role.ROW && !node.isSilent())
                        .toList();
    }
}
