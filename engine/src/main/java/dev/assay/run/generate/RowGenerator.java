package dev.assay.run.generate;

import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.run.infer.DeclaredRule;
import dev.assay.run.infer.Inference;
import dev.assay.run.infer.InferredTable;
import dev.assay.run.infer.Slot;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of the sources that have none. They follow from the project and the seed, and from the day only if the project reads the clock. */
public final class RowGenerator {
    private static final LocalDate FIXED_DAY = LocalDate.of(2026, 6, 30);

    private final SlotRules rules;
    private final ColumnGenerator columns;
    private final CellWriter cells;

    public RowGenerator(Inference inference, int rows, long seed, LocalDate today) {
        Draws draws = new Draws(seed);
        ValueSearch search = new ValueSearch(draws);
        KeyGroups groups = new KeyGroups();
        this.rules = new SlotRules(search);
        RowPlan plan = new RowPlan(inference, rows, groups, rules, search);
        this.columns = new ColumnGenerator(
                rows, inference.readsClock() ? today : FIXED_DAY, draws, search, groups, rules, plan);
        this.cells = new CellWriter(columns, plan);
        Set<InferredTable> cleared = new HashSet<>();
        inference.tables().forEach(table -> warnOfCycles(table, new ArrayList<>(), new ArrayList<>(), cleared));
    }

    /**
     * A table's rows, each cell as text or null.
     *
     * @throws AssayException if no row can satisfy what the source declares
     */
    public synchronized List<List<@Nullable String>> rows(InferredTable table) {
        List<Problem> faults = slotsOf(table).stream()
                .flatMap(slot -> rules.fault(slot).stream())
                .toList();
        if (!faults.isEmpty()) {
            throw new AssayException(faults);
        }
        int length = columns.length(table);
        List<List<@Nullable String>> rows = new ArrayList<>(length);
        for (int row = 0; row < length; row++) {
            rows.add(new ArrayList<>(table.slots().size()));
        }
        for (Slot slot : table.slots()) {
            List<@Nullable String> texts = cells.isPlain(slot) ? columns.values(slot) : null;
            for (int row = 0; row < length; row++) {
                rows.get(row).add(texts == null ? cells.cell(slot, row) : texts.get(row));
            }
        }
        return rows;
    }

    /** The values of a column, or of a part of one, by row. */
    public synchronized List<@Nullable String> values(Slot slot) {
        List<@Nullable String> values = new ArrayList<>();
        for (int row = 0, length = columns.length(slot.table()); row < length; row++) {
            values.add(
                    slot.parts().isEmpty() && slot.format() == null && !slot.isEpoch() && !slot.isOpaque()
                            ? columns.values(slot).get(row)
                            : cells.cell(slot, row));
        }
        return values;
    }

    private static List<Slot> slotsOf(InferredTable table) {
        return table.slots().stream()
                .flatMap(column -> column.withParts().stream())
                .toList();
    }

    /** Rows can be made for tables that refer to each other, but no loader could insert them one table at a time. */
    private static void warnOfCycles(
            InferredTable table, List<InferredTable> path, List<String> steps, Set<InferredTable> cleared) {
        int start = path.indexOf(table);
        if (start >= 0) {
            table.warn("These relationships form a cycle: "
                    + steps.stream().skip(start).collect(Collectors.joining("; "))
                    + ". The generated rows share their keys, so that each finds its match.");
        } else if (cleared.add(table)) {
            path.add(table);
            for (Slot slot : slotsOf(table)) {
                for (DeclaredRule rule : slot.rules()) {
                    Slot parent = rule.parent();
                    if (parent != null && parent.table() != table) {
                        steps.add(slot + " refers to " + parent + " (" + rule.place() + ")");
                        warnOfCycles(parent.table(), path, steps, cleared);
                        steps.remove(steps.size() - 1);
                    }
                }
            }
            path.remove(table);
        }
    }
}
