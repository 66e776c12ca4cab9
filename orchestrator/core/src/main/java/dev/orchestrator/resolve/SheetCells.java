package dev.orchestrator.resolve;

import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.contract.element.Locator;
import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.helper.ReadCalls.ReadCells;
import dev.orchestrator.contract.helper.ReadCalls.Walk;
import dev.orchestrator.contract.request.Reads.Scope;
import dev.orchestrator.snapshot.Names;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Search;
import dev.orchestrator.snapshot.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sheet is too large to search, but a cell's name, such as {@code AB120}, says where it is. */
final class SheetCells {
    private static final Pattern NAME = Pattern.compile("([a-z]{1,3})([1-9][0-9]{0,6})");
    private static final int LETTERS = 26;

    private SheetCells() {}

    static Optional<Found> find(Call call, RawWindow window, Tree tree, Locator locator) {
        Matcher name = NAME.matcher(Names.comparable(requireNonNullElse(locator.name(), "")));
        List<Node> sheets = tree.nodes().stream()
                .filter(node -> node.raw().rowCount() != null && node.raw().cut() > 0)
                .toList();
        if (!name.matches() || sheets.size() != 1) {
            return Optional.empty();
        }
        Node sheet = sheets.get(0);
        int column = name.group(1).chars().reduce(0, (sum, letter) -> sum * LETTERS + letter - 'a' + 1) - 1;
        int row = Integer.parseInt(name.group(2)) - 1;
        return call.ask(new ReadCells(window.id(), sheet.handle(), row, column, 1, 1, Scope.ALL, 2)).nodes().stream()
                .filter(cell -> cell.column() != null)
                .map(cell -> Stream.concat(sheet.path().stream(), Stream.of(cell.handle()))
                        .toList())
                .map(path -> call.tree(new Walk(window.id(), path, Scope.ALL, path.size() + LETTERS, Set.of())))
                .flatMap(part -> Search.matches(part, locator).stream().map(cell -> new Found(window, part, cell)))
                .findFirst();
    }
}
