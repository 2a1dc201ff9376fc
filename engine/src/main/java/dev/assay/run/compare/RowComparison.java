package dev.assay.run.compare;

import dev.assay.run.build.Sql;
import dev.assay.run.context.CellText;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds how two sets of rows differ, in any order and of any size. Rows are paired by a key, where NULL is a value like
 * any other. With no key, or one that is not unique on both sides, they are compared as multisets.
 */
public final class RowComparison {

    /** The types that PostgreSQL cannot group by. */
    private static final Pattern UNGROUPED =
            Pattern.compile("(json|xml|point|line|lseg|box|path|polygon|circle|geo\\w+)(\\[])*");

    private final List<ComparedColumn> columns;
    private final List<String> names;
    private final List<Integer> key;
    private final Settings settings;
    private final RowShape shape;

    /** A key that names a column which is not compared is no key. The settings say how many examples are kept. */
    public RowComparison(List<ComparedColumn> columns, List<String> key, Settings settings) {
        List<ColumnInfo> known = columns.stream().map(ComparedColumn::after).toList();
        List<Integer> positions = key.stream()
                .map(name -> Sql.find(known, name).map(known::indexOf).orElse(-1))
                .toList();
        this.columns = columns;
        this.names = columns.stream().map(ComparedColumn::name).toList();
        this.key = positions.contains(-1) ? List.of() : positions;
        this.settings = settings;
        this.shape = new RowShape(columns, this.key);
    }

    public RowDifference between(RowSource before, RowSource after) {
        try (RowSpool earlier = new RowSpool(settings.targetPath());
                RowSpool later = new RowSpool(settings.targetPath())) {
            BooleanSupplier keyIsUnique;
            if (before instanceof RowSource.Query one
                    && after instanceof RowSource.Query other
                    && areAlike(one, other)) {
                spoolSurplus(one, other, earlier, later);
                keyIsUnique = () -> isUnique(one, ComparedColumn::before) && isUnique(other, ComparedColumn::after);
            } else {
                spoolAll(before, after, earlier, later);
                keyIsUnique = () -> isUnique(earlier) && isUnique(later);
            }
            RowDifference keyed = match(earlier, later, key);
            return key.isEmpty() || keyed.isEmpty() || keyIsUnique.getAsBoolean()
                    ? keyed
                    : match(earlier, later, List.of());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The rows of the later side as text, in the order of their key and then of their other values. */
    public List<List<@Nullable String>> sorted(RowSource after) {
        List<RowShape.Row> rows = new ArrayList<>();
        after.read(
                side(ComparedColumn::after),
                row -> rows.add(shape.row(row.stream().map(CellText::of).toList())));
        Comparator<RowShape.Row> byValue = shape::order;
        rows.sort(byValue.thenComparing(row -> row.cells().toString()));
        return rows.stream().map(RowShape.Row::cells).toList();
    }

    private RowDifference match(RowSpool before, RowSpool after, List<Integer> pairedBy) {
        return new RowMatcher(
                        shape,
                        !pairedBy.isEmpty(),
                        settings.number(Setting.SAMPLES).orElseThrow())
                .match(before, after, names, pairedBy.stream().map(names::get).toList());
    }

    /** Whether one query can read both sides, and convert no value in doing so. */
    private boolean areAlike(RowSource.Query before, RowSource.Query after) {
        return before.warehouse() == after.warehouse()
                && !columns.isEmpty()
                && columns.stream()
                        .allMatch(column ->
                                column.before().type().equals(column.after().type())
                                        && !UNGROUPED
                                                .matcher(DataType.of(
                                                                column.after().type())
                                                        .base())
                                                .matches());
    }

    /** The warehouse leaves out the rows that both sides have, so that only the others travel. */
    private void spoolSurplus(RowSource.Query before, RowSource.Query after, RowSpool earlier, RowSpool later) {
        String all = after.names(side(ComparedColumn::after));
        String both = "select 1 as assay_side, " + all + " from " + after.from() + " union all select -1, "
                + before.names(side(ComparedColumn::before)) + " from " + before.from();
        after.run(
                "select " + all + ", sum(assay_side) from (" + both + ") as assay_both group by " + all
                        + " having sum(assay_side) <> 0",
                row -> {
                    long copies = ((Number) Objects.requireNonNull(row.get(columns.size()))).longValue();
                    shape.spool(row, Math.abs(copies), copies < 0 ? earlier : later);
                });
    }

    /** Two warehouses are read at the same time. */
    private void spoolAll(RowSource before, RowSource after, RowSpool earlier, RowSpool later) {
        BothSides.of(
                before instanceof RowSource.Query,
                () -> spool(before, ComparedColumn::before, earlier),
                () -> spool(after, ComparedColumn::after, later));
    }

    private RowSpool spool(RowSource source, Function<ComparedColumn, ColumnInfo> side, RowSpool spool) {
        source.read(side(side), row -> shape.spool(row, 1, spool));
        return spool;
    }

    private boolean isUnique(RowSource.Query source, Function<ComparedColumn, ColumnInfo> side) {
        String grouping = source.names(key.stream().map(columns::get).map(side).toList());
        List<Object> repeated = new ArrayList<>();
        source.run(
                "select 1 from " + source.from() + " group by " + grouping + " having count(*) > 1 limit 1",
                repeated::add);
        return repeated.isEmpty();
    }

    private static boolean isUnique(RowSpool spool) {
        return IntStream.range(0, RowSpool.PARTITIONS).parallel().allMatch(partition -> {
            long[] groups = spool.entries(partition).stream()
                    .mapToLong(RowSpool.Entry::group)
                    .sorted()
                    .toArray();
            return IntStream.range(1, groups.length).allMatch(index -> groups[index - 1] != groups[index]);
        });
    }

    private List<ColumnInfo> side(Function<ComparedColumn, ColumnInfo> side) {
        return columns.stream().map(side).toList();
    }
}
