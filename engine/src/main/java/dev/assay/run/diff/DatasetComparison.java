package dev.assay.run.diff;

import dev.assay.result.DataChange;
import dev.assay.result.Sample;
import dev.assay.run.compare.ComparedColumn;
import dev.assay.run.compare.ComparisonRules;
import dev.assay.run.compare.RowComparison;
import dev.assay.run.compare.RowDifference;
import dev.assay.settings.Settings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the columns and rows of two versions of a dataset, and masks what either version marks. */
final class DatasetComparison {

    private final DatasetVersion before;
    private final DatasetVersion after;
    private final ComparisonRules rules;
    private final Settings settings;
    private final List<ComparedColumn> pairs;

    /** The settings say how many examples are kept. */
    DatasetComparison(DatasetVersion before, DatasetVersion after, Settings settings) {
        this.before = before;
        this.after = after;
        this.settings = settings;
        this.rules = new ComparisonRules(
                after.dataset(), after.rows().run().project().graph());
        rules.check(after.columns());
        this.pairs = rules.pair(before.columns(), after.columns());
    }

    /** The change of a dataset that only one side has. */
    static DataChange ofOneSide(DatasetVersion only, boolean isNew) {
        List<String> names = only.shownNames(only.columns());
        long count = only.rows().count();
        DataChange.Unmatched all = new DataChange.Unmatched(count, DataChange.Unmatched.NONE.examples());
        DataChange.Unmatched none = DataChange.Unmatched.NONE;
        return isNew
                ? new DataChange(
                        0, count, names, List.of(), List.of(), List.of(), all, none, 0, List.of(), List.of(), false)
                : new DataChange(
                        count, 0, List.of(), names, List.of(), List.of(), none, all, 0, List.of(), List.of(), false);
    }

    /** Whether equal rows here mean that whatever reads the dataset gets the same from both versions. */
    boolean isExhaustive() {
        return before.columns().equals(after.columns())
                && pairs.size() == after.columns().size()
                && pairs.stream().allMatch(pair -> pair.tolerance().signum() == 0);
    }

    /**
     * Compares them.
     *
     * @param instability asked only if the rows differ
     * @param isRetyped whether a column's two types count as different
     */
    DataChange compare(Function<List<ComparedColumn>, Instability> instability, Predicate<ComparedColumn> isRetyped) {
        List<ComparedColumn> compared = pairs;
        RowDifference rows = difference(compared);
        Instability unstable = rows.isEmpty() ? Instability.NONE : instability.apply(pairs);
        if (!unstable.columns().isEmpty()) {
            compared = pairs.stream()
                    .filter(pair -> !unstable.columns().contains(pair))
                    .toList();
            rows = difference(compared);
        }
        long rowsAfter = after.rows().count();
        long rowsBefore = rowsAfter - rows.added().count() + rows.removed().count();
        List<DataChange.Retyped> retyped = pairs.stream()
                .filter(isRetyped)
                .map(pair -> new DataChange.Retyped(
                        shownName(pair), pair.before().type(), pair.after().type()))
                .toList();
        boolean vary = unstable.rowsVary();
        return new DataChange(
                rowsBefore,
                rowsAfter,
                after.shownNames(rules.added(before.columns(), after.columns())),
                before.shownNames(rules.removed(before.columns(), after.columns())),
                retyped,
                among(compared, rows.key()).stream().map(this::shownName).toList(),
                vary ? DataChange.Unmatched.NONE : unmatched(rows.added(), compared),
                vary ? DataChange.Unmatched.NONE : unmatched(rows.removed(), compared),
                vary ? 0 : rows.changed(),
                vary ? List.of() : values(rows, compared),
                unstable.columns().stream().map(this::shownName).toList(),
                vary);
    }

    /** The key, where only these columns are compared. */
    List<ComparedColumn> keyAmong(List<ComparedColumn> columns) {
        return among(columns, rules.key(columns));
    }

    private RowDifference difference(List<ComparedColumn> columns) {
        return new RowComparison(columns, rules.key(columns), settings)
                .between(before.rows().source(), after.rows().source());
    }

    private DataChange.Unmatched unmatched(RowDifference.Unpaired rows, List<ComparedColumn> columns) {
        return new DataChange.Unmatched(rows.count(), masked(columns, rows.examples()));
    }

    /** With no key, every column differs once the number of rows does, which tells nothing. */
    private List<DataChange.Values> values(RowDifference rows, List<ComparedColumn> columns) {
        if (rows.key().isEmpty() && rows.added().count() != rows.removed().count()) {
            return List.of();
        }
        Iterator<List<@Nullable String>> shown = masked(
                        columns,
                        rows.changes().stream()
                                .flatMap(change -> change.examples().stream())
                                .flatMap(pair -> Stream.of(pair.before(), pair.after()))
                                .toList())
                .rows()
                .iterator();
        List<DataChange.Values> values = new ArrayList<>();
        for (RowDifference.ColumnChange change : rows.changes()) {
            int column = rows.columns().indexOf(change.name());
            List<List<@Nullable String>> examples = new ArrayList<>();
            for (int pair = 0; pair < change.examples().size(); pair++) {
                List<List<@Nullable String>> both = List.of(shown.next(), shown.next());
                List<@Nullable String> example = new ArrayList<>();
                rows.key()
                        .forEach(name ->
                                example.add(both.get(1).get(rows.columns().indexOf(name))));
                both.forEach(row -> example.add(row.get(column)));
                examples.add(example);
            }
            values.add(new DataChange.Values(shownName(columns.get(column)), change.count(), examples));
        }
        return values;
    }

    private Sample masked(List<ComparedColumn> columns, List<List<@Nullable String>> rows) {
        List<String> names = columns.stream().map(this::shownName).toList();
        if (rows.isEmpty()) {
            return new Sample(names, rows);
        }
        Sample asBefore =
                before.masked(columns.stream().map(ComparedColumn::before).toList(), rows);
        Sample asAfter =
                after.masked(columns.stream().map(ComparedColumn::after).toList(), asBefore.rows());
        return new Sample(names, asAfter.rows());
    }

    private String shownName(ComparedColumn column) {
        String former = before.shownName(column.before());
        return former.equals(column.before().name()) ? after.shownName(column.after()) : former;
    }

    private static List<ComparedColumn> among(List<ComparedColumn> columns, List<String> names) {
        return names.stream()
                .flatMap(name -> columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .limit(1))
                .toList();
    }
}
