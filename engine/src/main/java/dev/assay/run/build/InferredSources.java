package dev.assay.run.build;

import dev.assay.problem.AssayException;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.project.Source;
import dev.assay.project.UserFunction;
import dev.assay.result.Outcome;
import dev.assay.result.Status;
import dev.assay.run.context.RunContext;
import dev.assay.run.generate.RowGenerator;
import dev.assay.run.infer.Inference;
import dev.assay.run.infer.InferredTable;
import dev.assay.settings.Setting;
import dev.assay.sql.Capability;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.WarehouseException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code empty} and {@code generate} give the sources that have no data. It is worked out once for a warehouse, so
 * that every version of the project that runs there gets the same rows.
 */
public final class InferredSources {

    /**
     * What has been worked out.
     *
     * @param generator null where the tables are to stay empty
     */
    public record Found(Inference inference, @Nullable RowGenerator generator) {
        public List<List<@Nullable String>> rows(InferredTable table) {
            return generator == null ? List.of() : generator.rows(table);
        }
    }

    private record OtherVersion(RunContext run, Predicate<Node> isShared) {}

    private final List<OtherVersion> otherVersions = new ArrayList<>();
    private final Set<String> outlined = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Found found;
    private boolean underWay;

    /** On a live warehouse {@code empty} is dbt's, which reads the sources where they are. */
    public static boolean appliesTo(RunContext run) {
        return run.settings().flag(Setting.GENERATE) || run.emptiesModels();
    }

    /** Has the sources serve another version of the project too. It must be told before the first run. */
    public synchronized void serveAlso(RunContext version, Predicate<Node> isShared) {
        otherVersions.add(new OtherVersion(version, isShared));
    }

    /** What has been worked out, if it has. */
    public Optional<Found> found() {
        return Optional.ofNullable(found);
    }

    /** Whether a model that failed has a table in its place, on which those after it can be checked. */
    public boolean isOutlined(Dataset model) {
        return outlined.contains(model.id());
    }

    void noteOutlined(Dataset model) {
        outlined.add(model.id());
    }

    /**
     * Works it out anew for an edited project, in a warehouse that holds what the edit left. It gives the ids of the nodes for
     * which that makes a difference, or nothing where an empty warehouse might have given another result.
     */
    public synchronized Optional<Set<String>> renew(RunContext run, Supplier<Builder> builder) {
        Found earlier = found;
        if (earlier == null) {
            return Optional.of(Set.of());
        }
        List<Node> nodes = List.copyOf(run.project().graph().nodes());
        if (!otherVersions.isEmpty()
                || earlier.inference().hasReadWarehouse()
                || Setup.mayMakeTables(run)
                || nodes.stream().anyMatch(UserFunction.class::isInstance)) {
            return Optional.empty();
        }
        // A model that failed is dropped and tried again.
        boolean takesViewsAlong = run.dialect().has(Capability.BOUND_VIEWS);
        found = null;
        try (Session session = run.warehouse().session()) {
            Found later = find(run, builder.get(), session, true).orElseThrow();
            if (later.inference().hasReadWarehouse()) {
                return Optional.empty();
            }
            Set<String> outdated = nodes.stream()
                    .filter(node -> (takesViewsAlong && outlined.contains(node.id()))
                            || !shareOf(node, earlier, run).equals(shareOf(node, later, run)))
                    .map(Node::id)
                    .collect(Collectors.toSet());
            outlined.clear();
            return Optional.of(outdated);
        } catch (AssayException | WarehouseException toldByTheRun) {
            return Optional.empty();
        }
    }

    /** All that a node's table and its outcome take from what was worked out. */
    private List<?> shareOf(Node node, Found known, RunContext run) {
        if (node instanceof Source source) {
            return known.inference()
                    .table(run.relation(source))
                    .<List<?>>map(table -> List.of(
                            table.columns(),
                            known.rows(table),
                            new InferredSource(table, List.of()).explain(Outcome.of(Status.SUCCESS), 0)))
                    .orElse(List.of());
        }
        return node instanceof Dataset model && isOutlined(model)
                ? known.inference().columns(run.relation(model))
                : List.of(known.inference().isRestated(node.id()));
    }

    /** Works it out, the first time. A fixture in SQL that reads another source meanwhile gets nothing. */
    synchronized Optional<Found> find(RunContext run, Builder builder, Session session, boolean readsRows) {
        if (found == null && !underWay && appliesTo(run)) {
            underWay = true;
            try {
                found = workOut(run, builder, session, readsRows);
            } finally {
                underWay = false;
            }
        }
        return found();
    }

    private Found workOut(RunContext run, Builder builder, Session session, boolean readsRows) {
        List<Inference.Version> versions = new ArrayList<>();
        versions.add(new Inference.Version(run, new OwnTables(run, builder, session, readsRows), node -> false));
        for (OtherVersion other : otherVersions) {
            OwnTables own = new OwnTables(other.run(), builder.forVersion(other.run()), session, readsRows);
            versions.add(new Inference.Version(other.run(), own, other.isShared()));
        }
        Inference inference = new Inference(versions, session);
        if (!run.settings().flag(Setting.GENERATE) || run.settings().flag(Setting.EMPTY)) {
            return new Found(inference, null);
        }
        return new Found(
                inference,
                new RowGenerator(
                        inference,
                        run.settings().number(Setting.ROWS).orElseThrow(),
                        run.settings().number(Setting.SEED).orElseThrow(),
                        LocalDate.ofInstant(run.clock().instant(), ZoneOffset.UTC)));
    }
}
