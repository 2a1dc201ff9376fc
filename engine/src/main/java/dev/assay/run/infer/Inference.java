package dev.assay.run.infer;

import dev.assay.project.Freshness;
import dev.assay.project.Node;
import dev.assay.run.context.RunContext;
import dev.assay.sql.Dialect;
import dev.assay.sql.TableName;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.Session;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What a project shows of its sources: their columns and types, and what their rows must be like. */
public final class Inference {
    private final Map<TableName, InferredTable> sources;
    private final Shapes shapes;
    private final List<RowRequirement> required = new ArrayList<>();
    private final List<RowRequirement> wished = new ArrayList<>();
    private final Set<RowRequirement> indispensable = new HashSet<>();
    private final Set<String> restated = new HashSet<>();
    private final Set<String> introspecting = new HashSet<>();
    private final Map<TableName, Set<String>> readers;
    private final Dialect dialect;
    private boolean readsClock;
    private boolean hasReadWarehouse;

    /**
     * One version of a project, with the rows that it brings.
     *
     * @param isShared whether the first version has a node just so, with all that it reads, and so has read it already
     */
    public record Version(RunContext run, OwnData own, Predicate<Node> isShared) {}

    /** Reads one version of a project, or several that are to run on the same rows. The session is only read from. */
    public Inference(List<Version> read, Session session) {
        this.dialect = read.get(0).run().dialect();
        List<InferredTable> all = new ArrayList<>();
        Survey first = new Survey(read.get(0), session, null);
        this.sources = first.sources();
        this.shapes = first.shapes();
        this.readers = first.readers();
        for (int index = 0; index < read.size(); index++) {
            Version version = read.get(index);
            Survey survey = index == 0 ? first : new Survey(version, session, first);
            survey.walk();
            required.addAll(survey.reader().required());
            wished.addAll(survey.reader().wished());
            indispensable.addAll(survey.reader().indispensable());
            restated.addAll(survey.properties().restated());
            all.addAll(survey.otherTables());
            introspecting.addAll(survey.introspecting());
            hasReadWarehouse |= survey.hasReadWarehouse();
            readsClock |= survey.reader().readsClock()
                    || version.run().project().graph().nodes().stream().anyMatch(Inference::followsClock);
        }
        first.reader().pivots().close();
        for (InferredTable table : sources.values()) {
            Misspellings.check(table);
            if (table.slots().isEmpty()) {
                table.slot(dialect.fold(InferredTable.PLACEHOLDER))
                        .askedAt
                        .add(table.dataset().location());
            }
        }
        all.addAll(sources.values());
        sources.values().forEach(InferredTable::settle);
        TypeChoice.make(all);
    }

    /** The sources that have no rows of their own. */
    public Collection<InferredTable> tables() {
        return sources.values().stream().filter(Inference::lacksRows).toList();
    }

    public Optional<InferredTable> table(TableName relation) {
        return Optional.ofNullable(sources.get(relation)).filter(Inference::lacksRows);
    }

    /** What it takes for each model to hold a row, the last models first. */
    public List<RowRequirement> required() {
        return required;
    }

    /** Whether a model lacks a column unless some row is like this. */
    public boolean isIndispensable(RowRequirement row) {
        return indispensable.contains(row);
    }

    /** What it takes to reach the models' other branches. */
    public List<RowRequirement> wished() {
        return wished;
    }

    /** Whether the project's results hang on the present day. */
    public boolean readsClock() {
        return readsClock;
    }

    /** Whether it rests on tables that are no node's, so that a warehouse in which more is built might give another. */
    public boolean hasReadWarehouse() {
        return hasReadWarehouse;
    }

    /** Whether a node's SQL is written from what the warehouse answers. */
    public boolean introspects(Node node) {
        return introspecting.contains(node.id());
    }

    /** The ids of the nodes whose SQL names a relation, with {@code source()} or without. */
    public Set<String> readersOf(TableName relation) {
        return readers.getOrDefault(relation, Set.of());
    }

    /** Whether a test asks only what generated values are made to obey. */
    public boolean isRestated(String test) {
        return restated.contains(test);
    }

    /** The columns that a model's SQL shows it to have, even if it cannot be built. */
    public synchronized List<ColumnInfo> columns(TableName model) {
        return shapes.of(model).map(shape -> shape.columns(dialect)).orElse(List.of());
    }

    /** The generated slots that a column is made from, or only those whose very values it holds. */
    public synchronized List<Slot> origins(TableName relation, String column, boolean unchanged) {
        return shapes
                .of(relation)
                .filter(shape -> shape.has(column))
                .map(shape -> shape.flow(column))
                .orElse(ValueFlow.UNKNOWN)
                .traces()
                .stream()
                .filter(trace -> trace.keepsValue() || !unchanged)
                .map(Trace::slot)
                .filter(slot -> sources.containsValue(slot.table())
                        && lacksRows(slot.table())
                        && slot.column().exists())
                .distinct()
                .toList();
    }

    private static boolean followsClock(Node node) {
        return node instanceof Freshness
                || node.config().text("incremental_strategy").orElse("").equals("microbatch");
    }

    private static boolean lacksRows(InferredTable table) {
        return table.origin() != InferredTable.Origin.DATA;
    }
}
