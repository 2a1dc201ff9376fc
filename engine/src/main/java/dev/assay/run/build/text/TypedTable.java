package dev.assay.run.build.text;

import dev.assay.problem.AssayException;
import dev.assay.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table of text whose columns are given types. */
public final class TypedTable extends TypedRows<TextTable.Row> {

    private final TextTable table;
    private final Convention convention;
    private final Dialect dialect;
    private final Header header;
    private final List<Column> columns = new ArrayList<>();
    private Grid grid;

    /** The profile of a column with a declared type stays empty. */
    private record Column(String name, Optional<ColumnType> declared, ColumnProfile profile) {}

    /** Reads the first rows; {@code declared} gives the type that the project declares for a name in the header, if any. */
    public TypedTable(
            TextTable table, Convention convention, Dialect dialect, Function<String, Optional<String>> declared) {
        this.table = table;
        this.convention = convention;
        this.dialect = dialect;
        this.grid = new Grid(table, convention);
        try (Grid first = grid) {
            this.header = first.header();
            for (String name : header.names()) {
                columns.add(new Column(
                        name,
                        declared.apply(name).map(ColumnType::declared),
                        new ColumnProfile(convention, table.mayHaveDecimalCommas())));
            }
            seeFirst(first);
        }
    }

    /** The type that a fixture's column of these cells would get. */
    public static String typeOf(List<String> cells, Dialect dialect) {
        ColumnProfile profile = new ColumnProfile(Convention.FIXTURE);
        cells.forEach(cell -> profile.see(cell, 0));
        return profile.type(dialect).sql();
    }

    public Header header() {
        return header;
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(header.notes());
        notes.addAll(grid.notes());
        for (Column column : columns) {
            if (convention != Convention.FIXTURE) {
                column.profile().strayComma().ifPresent(cell -> notes.add(commaNote(column, cell)));
            }
            notes.addAll(column.profile().whyText(column.name(), table::place));
        }
        return notes;
    }

    @Override
    Grid open() {
        grid = new Grid(table, convention);
        return grid;
    }

    @Override
    void see(TextTable.Row row) {
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            if (column.declared().isEmpty()) {
                column.profile().see(row.cells().get(index), row.line());
            }
        }
    }

    @Override
    void sawAll() {
        for (Column column : columns) {
            ColumnProfile.Sighting cell = column.profile().strayComma().orElse(null);
            if (cell != null && convention == Convention.FIXTURE) {
                throw new AssayException(
                        commaDoubt(column, cell),
                        table.place(cell.line()),
                        "Write it with a decimal point and no comma, or declare the column with data_type: varchar.");
            }
        }
    }

    @Override
    List<String> names() {
        return header.names();
    }

    @Override
    List<ColumnType> types() {
        return columns.stream()
                .map(column ->
                        column.declared().orElseGet(() -> column.profile().type(dialect)))
                .toList();
    }

    @Override
    List<@Nullable String> cells(TextTable.Row row, List<ColumnType> types) {
        List<@Nullable String> cells = new ArrayList<>(types.size());
        for (int column = 0; column < types.size(); column++) {
            String cell = row.cells().get(column);
            cells.add(
                    cell == null || table.isNull(cell)
                            ? null
                            : types.get(column).spelling().apply(cell));
        }
        return cells;
    }

    private String commaNote(Column column, ColumnProfile.Sighting cell) {
        return table.place(cell.line()) + ": " + commaDoubt(column, cell)
                + " As in dbt, the comma is dropped and it is read as " + NumberText.asSeed(cell.text())
                + ". Write a decimal point, or make the column text in column_types.";
    }

    private static String commaDoubt(Column column, ColumnProfile.Sighting cell) {
        return "'" + cell.text() + "' in column " + column.name() + " looks like a number with a decimal comma.";
    }
}
