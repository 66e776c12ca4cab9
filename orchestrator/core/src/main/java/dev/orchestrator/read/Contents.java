package dev.orchestrator.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.RawNode;
import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.helper.ReadCalls.AskText;
import dev.orchestrator.contract.helper.ReadCalls.RawText;
import dev.orchestrator.contract.request.ElementSelector;
import dev.orchestrator.contract.request.Reads.Find;
import dev.orchestrator.contract.request.Reads.ReadText;
import dev.orchestrator.contract.request.Reads.Scope;
import dev.orchestrator.contract.request.WindowSelector;
import dev.orchestrator.contract.result.Results.Elements;
import dev.orchestrator.contract.result.Results.Text;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.resolve.Presenter;
import dev.orchestrator.resolve.Resolver;
import dev.orchestrator.resolve.WindowSet;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Roles;
import dev.orchestrator.snapshot.Search;
import dev.orchestrator.snapshot.Tree;
import java.util.Set;

/** {@code find} and {@code readText}. */
public final class Contents {

    private Contents() {}

    public static Elements find(Call call, Find request) {
        Resolver resolver = new Resolver(call);
        resolver.requireNamed(request.window(), ElementSelector.of(request.locator()));
        RawWindow window = resolver.window(call.windows(), request.window(), ElementSelector.NONE);
        Tree tree = resolver.searchable(window, request.locator());
        return new Elements(
                new Presenter(call, window, tree).elementsWithActions(Search.matches(tree, request.locator())),
                tree.isComplete());
    }

    public static Text text(Call call, ReadText request) {
        Found found = await(call, request.window(), request.element());
        String text = wholeText(call, found);
        int total = text.codePointCount(0, text.length());
        int start = Math.min(requireNonNullElse(request.offset(), 0), total);
        int length = Math.min(requireNonNullElse(request.length(), total), total - start);
        int from = text.offsetByCodePoints(0, start);
        return new Text(text.substring(from, text.offsetByCodePoints(from, length)), total);
    }

    public static String cellText(Node cell) {
        return requireNonNullElse(cell.value(), cell.name());
    }

    /** All that an element says: its own text where it has one, else that of what it holds. */
    public static String wholeText(Call call, Found found) {
        Node node = found.node();
        RawText own = node.isSecret() || node.isMadeUp()
                ? new RawText(null, 0, 0, node.isSecret())
                : call.ask(new AskText(found.window().id(), node.handle()));
        if (own.secret()) {
            throw ErrorCode.ACTION_NOT_SUPPORTED.refuse(
                    "The " + node + " is a secret field, which is never read.",
                    "Judge by what the application does with it.");
        }
        if (own.text() == null && node.raw().unreadable()) {
            throw ErrorCode.ACTION_NOT_SUPPORTED.refuse(
                    "The application does not give the text of the " + node + ".", "Use the mode vision.");
        }
        boolean isAll = own.text() != null
                && !own.text().contains("\uFFFC")
                && (!own.text().isEmpty() || node.role() == Role.TEXTBOX);
        if (isAll) {
            return requireNonNull(own.text());
        }
        if (node.children().isEmpty() || (Roles.isControl(node.role()) && node.role() != Role.TEXTBOX)) {
            return requireNonNullElse(node.value(), node.name());
        }
        Found whole = new Resolver(call).again(found.window(), found.known(), Scope.ALL, Call.MOST_NODES, Set.of());
        return whole.node()
                .descendants()
                .filter(part -> !part.isSilent() && !part.isSecret() && !part.has(RawNode.Flag.FOLDED))
                .map(part -> part.value() != null
                                && part.raw().textLength() > part.value().length()
                        ? requireNonNullElse(
                                call.ask(new AskText(found.window().id(), part.handle()))
                                        .text(),
                                "")
                        : requireNonNullElse(part.value(), part.name()))
                .filter(text -> !text.isEmpty())
                .collect(joining("\n"));
    }

    static Found await(Call call, WindowSelector selector, ElementSelector element) {
        Resolver resolver = new Resolver(call);
        resolver.requireNamed(selector, element);
        Check.that(!selector.isScreen(), "The whole screen has no elements: give app.");
        return call.retry(Resolver.mayPass(selector, element), () -> {
            WindowSet windows = call.windows();
            RawWindow window = resolver.window(windows, selector, element);
            if (element.isElement()) {
                return resolver.element(windows, window, element);
            }
            return resolver.focused(window)
                    .orElseThrow(() -> ErrorCode.ELEMENT_NOT_FOUND.refuse(
                            "The window tells of no focused element.", "Name the element."));
        });
    }
}
