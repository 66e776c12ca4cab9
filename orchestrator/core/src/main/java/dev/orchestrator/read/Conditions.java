package dev.orchestrator.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.element.Condition;
import dev.orchestrator.contract.element.Condition.Wanted;
import dev.orchestrator.contract.element.Element;
import dev.orchestrator.contract.element.Locator;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.element.State;
import dev.orchestrator.contract.helper.RawNode.Flag;
import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.request.ElementSelector;
import dev.orchestrator.contract.request.Reads.WaitFor;
import dev.orchestrator.contract.request.WindowSelector;
import dev.orchestrator.contract.result.Results.Match;
import dev.orchestrator.contract.result.Verification;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.resolve.Presenter;
import dev.orchestrator.resolve.Resolver;
import dev.orchestrator.resolve.WindowSet;
import dev.orchestrator.snapshot.Escapes;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Search;
import dev.orchestrator.snapshot.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Judges conditions, for {@code waitFor} and for an action's {@code expect}. */
public final class Conditions {
    private final Call call;
    private final Condition condition;

    /** A look may be unable to tell, which neither proves nor contradicts. */
    public enum Verdict {
        HOLDS,
        FAILS,
        UNKNOWN
    }

    /**
     * What one look saw.
     *
     * @param seen in words, for when the condition does not hold
     */
    public record Sight(
            Verdict verdict,
            String seen,
            @Nullable Found element,
            @Nullable RawWindow window) {
        Sight(boolean holds, String seen, @Nullable Found element, @Nullable RawWindow window) {
            this(holds ? Verdict.HOLDS : Verdict.FAILS, seen, element, window);
        }

        public boolean holds() {
            return verdict == Verdict.HOLDS;
        }

        static Sight unknown(String seen) {
            return new Sight(Verdict.UNKNOWN, seen, null, null);
        }

        static Sight of(boolean holds, String seen) {
            return new Sight(holds, seen, null, null);
        }
    }

    public Conditions(Call call, Condition condition) {
        this.call = call;
        this.condition = condition;
    }

    public static Match waitFor(Call call, WaitFor request) {
        Conditions conditions = new Conditions(call, request.condition());
        Locator locator = request.condition().locator();
        if (locator != null) {
            new Resolver(call).requireNamed(request.window(), ElementSelector.of(locator));
        }
        Sight met = call.retry(failure -> failure.code() == ErrorCode.TIMEOUT, () -> {
            Sight sight = conditions.lookIn(request.window());
            if (!sight.holds()) {
                throw ErrorCode.TIMEOUT.refuse(
                        "Waited " + call.timeout().toMillis() + " ms for " + request.condition() + ". Last seen: "
                                + sight.seen(),
                        "Call getAppState to see the window, or raise timeoutMs.");
            }
            return sight;
        });
        Found found = met.element();
        Element element = found == null
                ? null
                : new Presenter(call, found.window(), found.tree())
                        .elementsWithActions(List.of(found.node()))
                        .get(0);
        return new Match(element, met.window() == null ? null : met.window().info());
    }

    /** Looks for an element in the windows {@code within}, and for a window among all. */
    public Sight look(WindowSet windows, List<RawWindow> within) {
        Locator locator = condition.locator();
        if (locator == null) {
            return lookAtWindows(windows, windows.all());
        }
        try {
            return lookAtElements(within, locator);
        } catch (OperationException failure) {
            if (failure.code() != ErrorCode.WINDOW_NOT_FOUND && failure.code() != ErrorCode.APP_NOT_FOUND) {
                throw failure;
            }
            return Sight.unknown("a window closed while it was read.");
        }
    }

    private Sight lookIn(WindowSelector selector) {
        WindowSet windows = call.windows();
        if (condition.locator() == null && !selector.namesWindow()) {
            return look(windows, List.of());
        }
        RawWindow window;
        try {
            window = new Resolver(call).window(windows, selector, ElementSelector.NONE);
        } catch (OperationException failure) {
            if (failure.code() == ErrorCode.AMBIGUOUS_TARGET) {
                throw failure;
            }
            return Sight.of(condition.wanted() == Wanted.GONE, failure.error().message());
        }
        if (condition.locator() == null) {
            return lookAtWindows(windows, windows.applicationOf(window));
        }
        // What a dialog merely stands in front of is not gone.
        boolean behindToo = window.modal() && selector.windowId() == null && selector.windowIndex() == null;
        return look(windows, behindToo ? windows.familyOf(window) : List.of(window));
    }

    private Sight lookAtWindows(WindowSet windows, List<RawWindow> among) {
        String title = requireNonNull(condition.window());
        List<RawWindow> titled = among.stream()
                .filter(window -> window.title().toLowerCase(Locale.ROOT).contains(title.toLowerCase(Locale.ROOT)))
                .sorted(Comparator.comparing(window -> !window.title().equals(title)))
                .toList();
        String seen = "the windows "
                + Json.write(among.stream().map(RawWindow::title).limit(12).toList()) + ".";
        if (condition.wanted() == Wanted.GONE) {
            return Sight.of(titled.isEmpty(), seen);
        }
        return titled.stream()
                .filter(window -> switch (condition.wanted()) {
                    case FOCUSED -> window.active();
                    case ENABLED -> windows.blockerOf(window).isEmpty();
                    case DISABLED -> windows.blockerOf(window).isPresent();
                    default -> !window.minimized();
                })
                .findFirst()
                .map(window -> new Sight(true, seen, null, window))
                .orElse(Sight.of(false, seen));
    }

    /** The topmost window that has a match decides. */
    private Sight lookAtElements(List<RawWindow> windows, Locator locator) {
        Resolver resolver = new Resolver(call);
        boolean searchedWhole = true;
        boolean searchedAny = windows.isEmpty();
        for (RawWindow window : windows) {
            Tree tree = resolver.searchable(window, locator);
            List<Node> matches = Search.matches(tree, locator).stream()
                    .filter(node -> !node.has(Flag.FOLDED)
                            || (condition.wanted() != Wanted.VISIBLE && condition.wanted() != Wanted.GONE))
                    .toList();
            searchedWhole &= tree.isComplete();
            searchedAny |= !tree.nodes().isEmpty();
            boolean aboutOne =
                    condition.hasValue() || (condition.wanted() != Wanted.VISIBLE && condition.wanted() != Wanted.GONE);
            if (matches.size() > 1 && aboutOne) {
                throw resolver.ambiguous(window, tree, locator.toString(), matches);
            }
            if (!matches.isEmpty()) {
                return judge(new Found(window, tree, matches.get(0)));
            }
        }
        if (!searchedAny || (!searchedWhole && condition.wanted() == Wanted.GONE)) {
            return Sight.unknown("nothing matches, but the window could not be searched whole.");
        }
        return Sight.of(condition.wanted() == Wanted.GONE, "nothing matches.");
    }

    private Sight judge(Found found) {
        Node node = found.node();
        boolean inState = switch (condition.wanted()) {
            case VISIBLE -> true;
            case GONE -> false;
            case ENABLED -> !node.has(Flag.DISABLED);
            case DISABLED -> node.has(Flag.DISABLED);
            case CHECKED -> Node.isOn(node.raw());
            case UNCHECKED -> !Node.isOn(node.raw()) && !node.has(Flag.MIXED);
            case FOCUSED -> node.has(Flag.FOCUSED);
        };
        String seen =
                "the " + node + " " + node.states().stream().map(State::wire).toList();
        if (!condition.hasValue()) {
            return new Sight(inState, seen + ".", found, found.window());
        }
        Check.that(!node.isSecret(), "The " + node + " is a secret field, so a condition cannot test its value.");
        String value = node.role() == Role.TEXTBOX || node.role() == Role.DOCUMENT
                ? Contents.wholeText(call, found)
                : Contents.cellText(node);
        boolean numeric = node.raw().number() != null || node.role() == Role.CELL;
        boolean holds = inState
                && (condition.value() == null
                        || condition.value().equals(value)
                        || (numeric && Numerals.areEqual(condition.value(), value)))
                && (condition.valueContains() == null || value.contains(condition.valueContains()));
        // Only now is the field known not to be secret, so only now may the wanted value be quoted.
        String wanted = Escapes.quoted(Verification.preview(
                requireNonNullElse(condition.value(), requireNonNullElse(condition.valueContains(), ""))));
        return new Sight(
                holds,
                seen + " with the value " + Escapes.quoted(Verification.preview(value))
                        + (holds ? "." : ", for " + wanted + "."),
                found,
                found.window());
    }
}
