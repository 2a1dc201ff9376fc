package dev.assay.run;

import dev.assay.project.Dataset;
import dev.assay.project.Freshness;
import dev.assay.project.Graph;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.Source;
import dev.assay.project.UserFunction;
import dev.assay.result.Outcome;
import dev.assay.result.Status;
import dev.assay.run.build.Builder;
import dev.assay.run.build.InferredSources;
import dev.assay.run.build.reuse.Reuse;
import dev.assay.run.context.RunContext;
import dev.assay.select.Changes;
import dev.assay.select.Digests;
import dev.assay.select.SavedState;
import dev.assay.settings.Setting;
import dev.assay.sql.TableName;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.WarehouseException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a workspace's warehouse holds, and the results that are still true of it. It is safe for many threads. */
final class BuiltNodes {
    private final Map<String, Outcome> outcomes = new ConcurrentHashMap<>();
    private final Map<String, Made> made = new ConcurrentHashMap<>();
    private final Set<String> given = ConcurrentHashMap.newKeySet();
    private final InferredSources inferred = new InferredSources();
    private volatile boolean prepared;
    private volatile boolean spoiled;
    private volatile boolean templatesHaveWritten;

    private record Made(Dataset dataset, TableName relation) {}

    InferredSources inferred() {
        return inferred;
    }

    boolean isEmpty() {
        return !prepared && !spoiled && made.isEmpty();
    }

    /** Whether the caller is the first to ask, and so must run the setup scripts. */
    boolean claimPreparation() {
        boolean first = !prepared;
        prepared = true;
        return first;
    }

    /** Notes that a script or a hook stopped halfway, so that no later run can build on what is there. */
    void spoil() {
        spoiled = true;
    }

    boolean isSpoiled() {
        return spoiled;
    }

    /** Notes that a relation is about to be made, whether or not that works. */
    void noteMaking(Dataset dataset, TableName relation) {
        made.put(dataset.id(), new Made(dataset, relation));
    }

    /** Keeps a success or a pass. Anything else is worth finding again, and freshness passes with time. */
    void remember(Node node, Outcome outcome) {
        if ((outcome.status() == Status.SUCCESS || outcome.status() == Status.PASS) && !(node instanceof Freshness)) {
            outcomes.put(node.id(), outcome);
        }
    }

    Optional<Outcome> outcome(Node node) {
        return Optional.ofNullable(outcomes.get(node.id()));
    }

    void forgetOutcomes(Collection<? extends Node> nodes) {
        nodes.forEach(node -> outcomes.remove(node.id()));
    }

    void give(Dataset dataset) {
        given.add(dataset.id());
        remember(dataset, Outcome.of(Status.SUCCESS));
    }

    boolean isGiven(Node node) {
        return given.contains(node.id());
    }

    /**
     * Drops and forgets what a change affects, and says whether the rest is then as a fresh process would build it.
     *
     * @param before the project that was built
     */
    boolean dropStale(RunContext before, Digests digests, SavedState earlier, SavedState now) {
        templatesHaveWritten |= before.compiler().templatesHaveWritten();
        boolean outlastsRuns =
                before.isLive() || before.settings().text(Setting.SANDBOX).isPresent();
        if (spoiled
                || outlastsRuns
                || templatesHaveWritten
                || !before.project().onRunEnd().isEmpty()) {
            return false;
        }
        Graph graph = digests.project().graph();
        List<Dataset> vanished = made.values().stream()
                .map(Made::dataset)
                .filter(old -> !(graph.find(old.id()).orElse(null) instanceof Dataset same)
                        || !same.placement().equals(old.placement()))
                .toList();
        return drop(new Changes(digests, earlier, now, vanished), digests, before);
    }

    /** The same for what is inferred of the sources, once the edited project has been taken up. */
    boolean dropOutdated(RunContext after, Supplier<Builder> builder, Digests digests, SavedState now) {
        return inferred.renew(after, builder)
                .filter(outdated -> outdated.isEmpty() || drop(Changes.from(outdated, digests, now), digests, after))
                .isPresent();
    }

    private boolean drop(Changes changes, Digests digests, RunContext before) {
        Graph graph = digests.project().graph();
        outcomes.keySet()
                .removeIf(id -> !isHook(id, digests.project())
                        && graph.find(id)
                                .filter(node -> !changes.isAffected(node)
                                        && graph.defect(node).isEmpty())
                                .isEmpty());
        List<Made> stale = made.values().stream()
                .filter(relation -> !outcomes.containsKey(relation.dataset().id()))
                .toList();
        if (changes.reachEveryNode() || stale.stream().anyMatch(relation -> leavesTraces(relation.dataset(), before))) {
            return false;
        }
        return drop(stale, before);
    }

    /** A source may name the relation of a node that stays. */
    private boolean drop(List<Made> stale, RunContext context) {
        stale.forEach(relation -> made.remove(relation.dataset().id()));
        Set<TableName> kept = made.values().stream().map(Made::relation).collect(Collectors.toSet());
        try (Session session = context.warehouse().session()) {
            stale.stream()
                    .map(Made::relation)
                    .filter(relation -> !kept.contains(relation))
                    .forEach(session::drop);
            return true;
        } catch (WarehouseException unusable) {
            return false;
        }
    }

    private static boolean isHook(String id, Project project) {
        return project.onRunStart().stream().anyMatch(hook -> hook.id().equals(id));
    }

    /** Whether dropping a dataset's relation may fail to undo its building, or undo a script's work. */
    private static boolean leavesTraces(Dataset dataset, RunContext context) {
        if (dataset instanceof Source) {
            return context.settings().text(Setting.SETUP).isPresent()
                    || !context.project().onRunStart().isEmpty();
        }
        return dataset instanceof UserFunction
                || Reuse.hasOwnStatements(dataset)
                || dataset.config()
                        .text("materialized")
                        .filter(context.compiler()::hasMaterialization)
                        .isPresent();
    }
}
