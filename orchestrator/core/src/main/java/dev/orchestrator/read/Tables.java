package dev.orchestrator.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.Limits;
import dev.orchestrator.contract.helper.RawNode;
import dev.orchestrator.contract.helper.ReadCalls.ReadCells;
import dev.orchestrator.contract.request.Reads.ReadTable;
import dev.orchestrator.contract.request.Reads.Scope;
import dev.orchestrator.contract.result.Results.Table;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** {@code readTable}. */
public final class Tables {
    private static final int DEFAULT_ROWS = 100;
    private static final int DEFAULT_COLUMNS = 26;

    private Tables() {}

    /** The part of a table that a request asks for. */
    private record Range(int row, int column, int rows, int columns) {
        static Range of(ReadTable request, int rowCount, int columnCount) {
            int row = requireNonNullElse(request.row(), 0);
            int column = requireNonNullElse(request.column(), 0);
            Check.that(
                    (row == 0 || row < rowCount) && (column == 0 || column < columnCount),
                    "The table has " + rowCount + " rows and " + columnCount + " columns, counted from 0.");
            boolean small = (long) rowCount * columnCount <= Limits.TABLE_CELLS;
            int rows = Math.min(requireNonNullElse(request.rows(), small ? rowCount : DEFAULT_ROWS), rowCount - row);
            int columns = Math.min(
                    requireNonNullElse(request.columns(), small ? columnCount : DEFAULT_COLUMNS), columnCount - column);
            Check.that(
                    (long) rows * columns <= Limits.TABLE_CELLS,
                    "At most " + Limits.TABLE_CELLS + " cells can be read at once.");
            return new Range(row, column, rows, columns);
        }

        /** A cell that is not there, as under a merged one, is empty. */
        List<List<String>> texts(BiFunction<Integer, Integer, Optional<Node>> cellAt) {
            return IntStream.range(row, row + rows)
                    .mapToObj(down -> IntStream.range(column, column + columns)
                            .mapToObj(across -> cellAt.apply(down, across)
                                    .map(Contents::cellText)
                                    .orElse(""))
                            .toList())
                    .toList();
        }
    }

    public static Table read(Call call, ReadTable request) {
        Found table = Contents.await(call, request.window(), request.element());
        RawNode size = cells(call, table, 0, 0, 0, 0).nodes().get(0).raw();
        int rowCount = requireNonNull(size.rowCount());
        int columnCount = requireNonNull(size.columnCount());
        Range range = Range.of(request, rowCount, columnCount);
        Map<List<Integer>, Node> byPlace = new HashMap<>();
        for (Node cell : cells(call, table, range.row(), range.column(), range.rows(), range.columns())
                .nodes()) {
            if (cell.raw().row() != null && cell.raw().column() != null) {
                byPlace.put(List.of(cell.raw().row(), cell.raw().column()), cell);
            }
        }
        return new Table(
                range.texts((row, column) -> Optional.ofNullable(byPlace.get(List.of(row, column)))),
                rowCount,
                columnCount);
    }

    /** A table as the root of a tree, with a range of its cells. */
    public static Tree cells(Call call, Found table, int row, int column, int rows, int columns) {
        return call.tree(new ReadCells(
                table.window().id(), table.node().handle(), row, column, rows, columns, Scope.ALL, Call.MOST_NODES));
    }
}
