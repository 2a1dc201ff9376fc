package dev.assay.run.build.text;

import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import dev.assay.text.Plural;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names in the first row of a table, checked for the signs of a title or of another separator. */
public final class Header {

    private static final String TITLE_HINT =
            "The first row must name every column. If it is a title, remove the rows above the names.";

    private final List<String> names = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final TextTable.Row row;
    private final TextTable table;

    Header(TextTable.Row row, TextTable table, Convention convention) {
        this.row = row;
        this.table = table;
        for (String cell : row.cells()) {
            names.add(cell == null ? "" : cell.strip());
        }
        while (names.get(names.size() - 1).isEmpty()) {
            names.remove(names.size() - 1);
        }
        if (String.join("", names).indexOf('\0') >= 0) {
            throw CsvTable.notUtf8(place());
        }
        checkSeparator();
        if (names.size() > 1 && names.get(0).isEmpty()) {
            // dbt's name for the unnamed index column that pandas and R write.
            names.set(0, "a");
        }
        settleNames(convention);
    }

    /** What was made of the names that are repeated. */
    List<String> notes() {
        return notes;
    }

    public List<String> names() {
        return Collections.unmodifiableList(names);
    }

    public Location place() {
        return table.place(row.line());
    }

    /** Whether a space follows each separator, as when the file was typed by hand. */
    boolean isSpaced() {
        return names.size() > 1
                && row.cells().subList(1, names.size()).stream().allMatch(cell -> cell != null && cell.startsWith(" "));
    }

    /** Refuses a row with a value beyond the last name, and a row that repeats the names. */
    void check(TextTable.Row other) {
        List<? extends @Nullable String> cells = other.cells();
        if (cells.size() > names.size() && !TextCells.areBlank(cells.subList(names.size(), cells.size()))) {
            throw new AssayException(
                    "This row has " + cells.size() + " cells, but the header on line " + place().line() + " names "
                            + Plural.counted(names.size(), "column") + ".",
                    table.place(other.line()),
                    TITLE_HINT + " Put a value that holds the separator in quotes.");
        }
        if (names.size() > 1 && Objects.equals(cells.get(0), row.cells().get(0)) && cells.equals(row.cells())) {
            throw new AssayException("This row repeats the header.", table.place(other.line()), "Remove it.");
        }
    }

    private void checkSeparator() {
        for (String separator : CsvTable.SEPARATORS) {
            if (names.size() == 1 && names.get(0).contains(separator)) {
                String shown = separator.replace("\t", "\\t");
                String advice = "If that separates the columns, give the seed the config delimiter: \"" + shown + "\".";
                throw new AssayException(
                        "The header is a single name that holds '" + shown + "'.", place(), advice + " " + TITLE_HINT);
            }
        }
    }

    /** In a seed, as in dbt, a name that is repeated gets a number. */
    private void settleNames(Convention convention) {
        Set<String> seen = new HashSet<>();
        for (int index = 0; index < names.size(); index++) {
            String written = names.get(index);
            if (written.isEmpty()) {
                throw new AssayException("Column " + (index + 1) + " has no name.", place(), TITLE_HINT);
            }
            if (seen.contains(written) && convention != Convention.SEED) {
                throw new AssayException("The header names '" + written + "' twice.", place(), "Rename one of them.");
            }
            for (int number = 2; !seen.add(names.get(index)); number++) {
                names.set(index, written + "_" + number);
            }
            if (!names.get(index).equals(written)) {
                notes.add(place() + ": The header names '" + written + "' again. As in dbt, that column is "
                        + names.get(index) + ".");
            }
        }
    }
}
