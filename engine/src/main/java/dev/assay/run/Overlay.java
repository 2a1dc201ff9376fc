package dev.assay.run;

import dev.assay.compile.ProjectCompiler;
import dev.assay.project.DataTest;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.Source;
import dev.assay.result.Outcome;
import dev.assay.run.check.Sharing;
import dev.assay.run.context.RunContext;
import dev.assay.run.redact.Redaction;
import dev.assay.select.Changes;
import dev.assay.select.Digests;
import dev.assay.select.SavedState;
import dev.assay.settings.Settings;
import dev.assay.sql.TableName;
import dev.assay.warehouse.RelationKind;
import dev.assay.warehouse.RelationOptions;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.WarehouseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Another version of a workspace's project, built beside it in schemas of its own and thrown away on closing. A {@code ref}
 * reads the overlay's copy if one has been built, and else the workspace's, which the caller has {@link Workspace#provide
 * provided}. Sources keep the workspace's rows. It is for one thread, and others may be open beside it.
 */
public final class Overlay implements AutoCloseable {
    private final Workspace workspace;
    private final int slot;
    private final Map<String, TableName> copies = new LinkedHashMap<>();
    private final List<TableName> kept = new ArrayList<>();
    private final RunContext context;
    private final Redaction redaction;
    private final NodeRunner runner;
    private volatile Thread user = Thread.currentThread();
    private @Nullable Runnable resume;
    private boolean closed;
    private @Nullable List<Node> changed;

    Overlay(Workspace workspace, Project version, Settings settings, int slot) {
        this.workspace = workspace;
        this.slot = slot;
        this.context = workspace.contextOf(
                version, settings, workspace.context().relations().forOverlay(version.graph(), copies));
        this.redaction = new Redaction(context, workspace.secrets());
        this.runner = new NodeRunner(context, node -> !(node instanceof Source), workspace.built());
    }

    /** This version in the workspace's warehouse. One session can read both versions' relations. */
    public RunContext context() {
        return context;
    }

    public Redaction redaction() {
        return redaction;
    }

    /** The nodes that the workspace's project lacks, or has in another form, each after its parents. */
    @SuppressWarnings("ReferenceEquality") // A project with a file replaced shares all else with its original.
    public List<Node> changed() {
        if (changed == null) {
            Project own = workspace.context().project();
            Predicate<Node> differs = node -> own.graph().find(node.id()).orElse(null) != node;
            if (context.project().environment() != own.environment()) {
                Digests digests =
                        new Digests(context.project(), workspace.context().settings());
                differs = new Changes(digests, workspace.state(), SavedState.of(digests), List.of())::isModified;
            }
            changed = context.project().graph().nodes().stream().filter(differs).toList();
        }
        return changed;
    }

    /** The changed nodes and all their descendants, each after its parents. */
    public List<Node> affected() {
        Set<String> ids = changed().stream().map(Node::id).collect(Collectors.toSet());
        List<Node> affected = new ArrayList<>();
        for (Node node : context.project().graph().nodes()) {
            if (ids.contains(node.id()) || runner.inputs(node).stream().anyMatch(input -> ids.contains(input.id()))) {
                ids.add(node.id());
                affected.add(node);
            }
        }
        return affected;
    }

    /**
     * Builds or checks the nodes in turn on this thread, whatever fails, and gives their outcomes as they may be shown.
     * Neighbouring data tests with the same parents share a query. No hook of the run is executed, and no file written.
     */
    public List<Outcome> run(List<? extends Node> nodes) {
        return run(nodes, redaction::apply);
    }

    /** As {@link #run}, with each outcome as the function makes it. Masking may have to follow the lineage of this version. */
    public <T> List<T> run(List<? extends Node> nodes, BiFunction<Node, Outcome, T> reading) {
        user = Thread.currentThread();
        List<T> outcomes = new ArrayList<>();
        while (outcomes.size() < nodes.size()) {
            List<Node> together = nextTask(nodes.subList(outcomes.size(), nodes.size()));
            if (together.get(0) instanceof Dataset dataset) {
                place(dataset);
            }
            Map<String, T> found = new HashMap<>();
            runner.run(
                    new Task(together, List.of()),
                    (node, outcome, since) -> found.put(node.id(), reading.apply(node, outcome)));
            together.forEach(node -> outcomes.add(Objects.requireNonNull(found.get(node.id()))));
        }
        return outcomes;
    }

    /** Has the copy of a view read a table of its rows, so that they are worked out once, however often it is read. */
    public void keepRows(Dataset dataset) {
        TableName view = copies.get(dataset.id());
        if (view == null || !context.warehouse().isEmbedded()) {
            return;
        }
        // In a schema of its own, so that no macro finds it by a pattern.
        TableName rows = inOverlay(
                context.dialect().table(view.database(), context.dialect().fold("assay_rows"), "t" + kept.size()));
        try (Session session = context.warehouse().session()) {
            if (session.kind(view).orElse(null) == RelationKind.VIEW) {
                kept.add(rows);
                session.create(rows, RelationKind.TABLE, "select * from " + view.sql(), RelationOptions.NONE);
                if (session.columns(rows).equals(session.columns(view))) {
                    session.create(view, RelationKind.VIEW, "select * from " + rows.sql(), RelationOptions.NONE);
                }
            }
        } catch (WarehouseException toldToWhatReadsIt) { // The view stays as it is.
        }
    }

    /** From any thread, stops the statements of the thread that uses this overlay, and refuses it more until the overlay is closed. */
    public synchronized void cancel() {
        if (resume == null && !closed) {
            resume = context.warehouse().cancel(user::equals);
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        if (resume != null) {
            resume.run();
        }
        try (Session session = context.warehouse().session()) {
            new ArrayDeque<>(copies.values()).descendingIterator().forEachRemaining(session::drop);
            kept.forEach(session::drop);
            workspace.release(slot);
        } catch (WarehouseException closing) {
            // The slot stays taken, and its schemas go with the sandbox.
        }
    }

    private List<Node> nextTask(List<? extends Node> nodes) {
        Node first = nodes.get(0);
        boolean shares = first instanceof DataTest && Sharing.of(context.settings()) != Sharing.NEVER;
        return nodes.stream()
                .limit(shares ? nodes.size() : 1)
                .takeWhile(node -> node.id().equals(first.id())
                        || (node instanceof DataTest
                                && node.info().parents().equals(first.info().parents())))
                .map(Node.class::cast)
                .toList();
    }

    private void place(Dataset dataset) {
        if (dataset instanceof Source) {
            if (!workspace.isBuilt(dataset)) {
                workspace.built().noteMaking(dataset, context.relation(dataset));
            }
        } else if (!dataset.isEphemeral()) {
            copies.put(dataset.id(), inOverlay(ProjectCompiler.tableName(dataset.placement(), context.dialect())));
        }
    }

    private TableName inOverlay(TableName deployed) {
        String schema = context.dialect().fold("overlay_" + slot + "__") + deployed.schema();
        return context.warehouse().inSandbox(context.dialect().table(deployed.database(), schema, deployed.name()));
    }
}
