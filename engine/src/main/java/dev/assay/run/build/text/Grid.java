package dev.assay.run.build.text;

import dev.assay.problem.AssayException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of a table: its header, then rows of just that width, without the blank lines that are no rows. */
public final class Grid implements TypedRows.Reading<TextTable.Row> {

    private final TextTable table;
    private final Convention convention;
    private final Stream<TextTable.Row> stream;
    private final Iterator<TextTable.Row> source;
    private final Header header;
    private final boolean spaced;
    private final Map<String, String> notes = new LinkedHashMap<>();
    private TextTable.@Nullable Row ahead;

    public Grid(TextTable table, Convention convention) {
        this.table = table;
        this.convention = convention;
        this.stream = table.rows();
        try {
            this.source = stream.iterator();
            this.header = readHeader(source, table, convention);
            this.spaced = header.isSpaced();
        } catch (AssayException failure) {
            stream.close();
            throw failure;
        }
    }

    public Header header() {
        return header;
    }

    /** What was doubtful in the rows read so far, each kind at the first line that showed it. */
    List<String> notes() {
        return List.copyOf(notes.values());
    }

    @Override
    public boolean hasNext() {
        while (ahead == null && source.hasNext()) {
            TextTable.Row row = source.next();
            if (!isSkipped(row)) {
                header.check(row);
                ahead = fitted(spaced ? unspaced(row) : row);
            }
        }
        return ahead != null;
    }

    @Override
    public TextTable.Row next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        TextTable.Row row = Objects.requireNonNull(ahead);
        ahead = null;
        return row;
    }

    @Override
    public void close() {
        stream.close();
    }

    private static Header readHeader(Iterator<TextTable.Row> rows, TextTable table, Convention convention) {
        while (rows.hasNext()) {
            TextTable.Row row = rows.next();
            if (!TextCells.areBlank(row.cells())) {
                return new Header(row, table, convention);
            }
        }
        throw new AssayException("The file is empty.", table.place(1), "Its first row must name the columns.");
    }

    private boolean isSkipped(TextTable.Row row) {
        if (!TextCells.areBlank(row.cells()) || !(table instanceof CsvTable)) {
            return false;
        }
        if (header.names().size() == 1) {
            note(row, "This line is empty. In a file of one column that is a row of NULL; remove it if it is not.");
            return false;
        }
        if (row.cells().size() == 1) {
            return true;
        }
        if (convention == Convention.SEED) {
            note(row, "This row is only separators. As in dbt, it is a row of NULLs; remove it if it is a blank row.");
            return false;
        }
        note(row, "This row is only separators, and is left out. For a row of NULLs, write null in a cell.");
        return true;
    }

    private TextTable.Row unspaced(TextTable.Row row) {
        if (convention == Convention.SEED) {
            note(row, "A space follows each separator. As in dbt, it is part of each text.");
            return row;
        }
        return new TextTable.Row(
                row.line(),
                row.cells().stream()
                        .map(cell -> cell == null ? "" : cell.stripLeading())
                        .toList());
    }

    private TextTable.Row fitted(TextTable.Row row) {
        int width = header.names().size();
        int given = row.cells().size();
        if (given >= width) {
            return given == width
                    ? row
                    : new TextTable.Row(row.line(), row.cells().subList(0, width));
        }
        String shortfall = "This row has only " + given + " of the header's " + width + " cells.";
        if (convention == Convention.FIXTURE) {
            throw new AssayException(
                    shortfall, table.place(row.line()), "Add the missing cells, or remove the row if it is not data.");
        }
        note(row, "This row has fewer cells than the header. As in dbt, the missing ones are NULL.");
        List<@Nullable String> padded = new ArrayList<>(row.cells());
        padded.addAll(Collections.nCopies(width - given, null));
        return new TextTable.Row(row.line(), padded);
    }

    private void note(TextTable.Row row, String message) {
        notes.computeIfAbsent(message, key -> table.place(row.line()) + ": " + message);
    }
}
