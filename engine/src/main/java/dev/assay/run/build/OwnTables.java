package dev.assay.run.build;

import dev.assay.problem.AssayException;
import dev.assay.project.Dataset;
import dev.assay.project.Graph;
import dev.assay.project.Node;
import dev.assay.project.Seed;
import dev.assay.project.Source;
import dev.assay.run.context.CellText;
import dev.assay.run.context.RunContext;
import dev.assay.run.infer.OwnData;
import dev.assay.run.redact.SensitiveMarks;
import dev.assay.settings.Setting;
import dev.assay.sql.TableName;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the tables that have rows before any model is built, loading the fixtures among them. */
final class OwnTables implements OwnData {

    private final RunContext run;
    private final Builder builder;
    private final Session session;
    private final boolean readsRows;
    private final Map<String, List<ColumnInfo>> rowless = new HashMap<>();

    /** The datasets that may hold sensitive values.  */
    private final Set<String> nearMarks;

    /**
     * Looks at the sources. A live one that has no rows moves into the sandbox, where it is given some.
     *
     * @param readsRows false to take from a live warehouse nothing but the columns of its tables
     */
    OwnTables(RunContext run, Builder builder, Session session, boolean readsRows) {
        this.run = run;
        this.builder = builder;
        this.session = session;
        this.readsRows = readsRows;
        Graph graph = run.project().graph();
        List<Dataset> marked = SensitiveMarks.markedIn(graph);
        this.nearMarks = Stream.concat(graph.withAncestors(marked).stream(), graph.withDescendants(marked).stream())
                .map(Node::id)
                .collect(Collectors.toSet());
        if (run.isLive() || Setup.mayMakeTables(run)) {
            for (Node node : run.project().graph().nodes()) {
                if (node instanceof Source source
                        && inputs(source).isEmpty()
                        && !builder.hasFixture(source)
                        && !run.relation(source).isInCatalog()) {
                    lookAt(source);
                }
            }
        }
    }

    @Override
    public List<Node> inputs(Node node) {
        return builder.inputs(node);
    }

    @Override
    public Optional<List<ColumnInfo>> columns(Dataset dataset) {
        if (builder.hasFixture(dataset)) {
            builder.provideEarly(dataset, session);
        } else if (dataset instanceof Seed seed) {
            return seedColumns(seed);
        } else if (!(dataset instanceof Source) || rowless.containsKey(dataset.id())) {
            return Optional.empty();
        }
        boolean mayExist = builder.hasFixture(dataset)
                || run.isLive()
                || Setup.mayMakeTables(run)
                || run.relations().isReplaced(dataset);
        return Optional.of(mayExist ? session.columns(run.relation(dataset)) : List.<ColumnInfo>of())
                .filter(columns -> !columns.isEmpty() || builder.hasFixture(dataset));
    }

    @Override
    public boolean mayCopy(Dataset dataset) {
        return !nearMarks.contains(dataset.id());
    }

    @Override
    public List<String> values(Dataset dataset, String column, int most) {
        if (dataset instanceof Seed seed && !builder.hasFixture(seed)) {
            return seedColumns(seed)
                    .map(columns -> new SeedFile(seed, run.dialect()).values(column, most))
                    .orElse(List.of());
        }
        if (session.columns(run.relation(dataset)).stream()
                .noneMatch(held -> held.name().equals(column))) {
            return List.of();
        }
        String name = run.dialect().quote(column);
        String query = "select " + name + " from " + run.relation(dataset).sql() + " where " + name + " is not null";
        List<String> values = new ArrayList<>();
        session.query(query + (run.isLive() ? " order by 1" : "") + " limit " + most, most)
                .rows()
                .forEach(row -> values.add(Objects.requireNonNull(CellText.of(row.get(0)))));
        return values;
    }

    @Override
    public boolean showsRows() {
        return readsRows;
    }

    @Override
    public List<ColumnInfo> catalogued(Dataset source) {
        return rowless.getOrDefault(source.id(), List.of());
    }

    private void lookAt(Source source) {
        if (run.isLive() && ExternalLocation.of(source, run).isPresent()) {
            builder.provideEarly(source, session);
        }
        TableName relation = run.relation(source);
        List<ColumnInfo> columns = session.columns(relation);
        boolean lacksRows = columns.isEmpty()
                || (run.isLive() && !readsRows)
                || (run.settings().flag(Setting.GENERATE)
                        && session.query("select 1 from " + relation.sql() + " limit 1", 1)
                                .rows()
                                .isEmpty());
        if (lacksRows) {
            rowless.put(source.id(), columns);
            if (run.isLive()) {
                run.relations().replace(source);
            }
        }
    }

    private Optional<List<ColumnInfo>> seedColumns(Seed seed) {
        try {
            return Optional.of(new SeedFile(seed, run.dialect()).columns());
        } catch (AssayException toldWhenItIsLoaded) {
            return Optional.empty();
        }
    }
}
