package dev.assay.run;

import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.project.Dataset;
import dev.assay.project.Declaration;
import dev.assay.project.Freshness;
import dev.assay.project.ModelNode;
import dev.assay.project.Node;
import dev.assay.result.Cause;
import dev.assay.result.NodeResult;
import dev.assay.result.Outcome;
import dev.assay.result.RunListener;
import dev.assay.result.Status;
import dev.assay.run.context.NodeFaults;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The results of a run as they come in, and what each failure blocks. It is safe for many threads. */
final class Ledger {
    private final Workspace workspace;
    private final Set<String> selected;
    private final RunListener listener;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, CompletableFuture<NodeResult>> results = new HashMap<>();
    private final Map<String, Blocker> blockers = new ConcurrentHashMap<>();
    private final List<NodeResult> finished = new ArrayList<>();
    private final List<Problem> problems = new CopyOnWriteArrayList<>();
    private final Map<String, SortedSet<String>> caveats = new TreeMap<>();
    private final Set<String> leftOut = new HashSet<>();
    private volatile @Nullable Blocker blocksAll;
    private int position;

    Ledger(Workspace workspace, List<Task> tasks, Set<String> selected, RunListener listener) {
        this.workspace = workspace;
        this.selected = selected;
        this.listener = listener;
        tasks.forEach(task -> nodes.addAll(task.nodes()));
        nodes.forEach(node -> results.put(node.id(), new CompletableFuture<>()));
    }

    CompletableFuture<NodeResult> result(String id) {
        return Objects.requireNonNull(results.get(id), id);
    }

    boolean isPlanned(String id) {
        return results.containsKey(id);
    }

    /** Has a node run without a line, a count or a result, unless it ends in an error. */
    synchronized void leaveOut(String id) {
        leftOut.add(id);
    }

    CompletableFuture<Void> results(Collection<String> ids) {
        return CompletableFuture.allOf(ids.stream().map(this::result).toArray(CompletableFuture<?>[]::new));
    }

    synchronized List<NodeResult> finished() {
        return List.copyOf(finished);
    }

    synchronized Map<String, SortedSet<String>> caveats() {
        return new TreeMap<>(caveats);
    }

    synchronized void noteCaveats(String name, Outcome outcome) {
        for (String caveat : outcome.caveats()) {
            caveats.computeIfAbsent(caveat, first -> new TreeSet<>()).add(name);
        }
    }

    List<Problem> problems() {
        return List.copyOf(problems);
    }

    /** What keeps a task with these needs from running. As in dbt, a failure that has its own verdict comes first. */
    Optional<Blocker> blocker(List<String> needs) {
        Blocker found = blocksAll;
        for (String id : needs) {
            Blocker blocker = blockers.get(id);
            if (blocker != null && (found == null || (blocker.reported() && !found.reported()))) {
                found = blocker;
            }
        }
        return Optional.ofNullable(found);
    }

    void record(Node node, Outcome outcome, Instant since) {
        NodeResult result = publishable(node, outcome, since);
        boolean continues = result.selected()
                && node instanceof Dataset dataset
                && (workspace.built().inferred().isOutlined(dataset)
                        || (node instanceof ModelNode
                                && "continue".equals(node.config().raw("on_error"))));
        if (result.status().isFailure() && !continues) {
            blockers.put(node.id(), Blocker.of(result));
        }
        workspace.built().remember(node, result.outcome());
        publish(result);
    }

    void block(Node node, Blocker blocker) {
        blockers.put(node.id(), blocker);
        record(node, blocker.stop(node, selected.contains(node.id())), Instant.now());
    }

    /** Skips a dataset that failed but that no verdict depends on, and with it what is built from it. */
    void doWithout(Node dataset, Outcome failure) {
        blockers.put(dataset.id(), Blocker.of(publishable(dataset, failure, Instant.now())));
        stop(dataset, "it could not be built, and nothing that is selected depends on it");
    }

    void stop(Node node, String reason) {
        Problem problem = new Problem("Skipped, because " + reason + ".", node.location(), null);
        record(node, Outcome.of(Status.SKIPPED, Cause.STOPPED, problem), Instant.now());
    }

    /** Records a hook of the whole run, which has no place in the count of nodes. */
    synchronized NodeResult recordHook(Declaration hook, Outcome outcome, Instant since) {
        NodeResult result = publishable(hook, outcome, since);
        finished.add(result);
        workspace.built().remember(hook, result.outcome());
        noteCaveats(hook.name(), outcome);
        result.outcome().notes().forEach(listener::remark);
        return result;
    }

    /** Fails the run as a whole. */
    Problem fail(Problem problem) {
        Problem masked = workspace.redaction().mask(problem);
        problems.add(masked);
        return masked;
    }

    /** Stops every node that has not started. */
    void blockAll(Blocker blocker) {
        blocksAll = blocker;
        workspace.built().spoil();
    }

    boolean checksOnlyFreshness() {
        return nodes.stream().filter(this::isSelected).allMatch(Freshness.class::isInstance);
    }

    /** After a fault in the run's own machinery, gives every open node an error so that nobody waits for ever. */
    synchronized void abandon(Throwable fault) {
        Outcome error = Outcome.error(fail(NodeFaults.explain(fault, null)));
        for (Node node : nodes) {
            NodeResult result = new NodeResult(node, isSelected(node), error, Instant.now(), Duration.ZERO, "");
            if (result(node.id()).complete(result)) {
                finished.add(result);
            }
        }
    }

    boolean isSelected(Node node) {
        return node instanceof Declaration || selected.contains(node.id());
    }

    private NodeResult publishable(Node node, Outcome outcome, Instant since) {
        Duration elapsed = Duration.between(since, Instant.now());
        Outcome shown = workspace.redact(node, outcome);
        if (shown.problem() != null && shown.sql() != null) {
            try {
                shown = shown.withSqlFile(SqlFiles.write(workspace.context().settings(), node, shown.sql()));
            } catch (AssayException unwritten) {
                shown = shown.withNote(String.valueOf(unwritten.getMessage()));
            }
        }
        Blocker blocker = blockers.get(node.id());
        String blockedBy = blocker == null || node.id().equals(blocker.nodeId()) ? null : blocker.nodeId();
        return new NodeResult(
                node,
                isSelected(node),
                shown,
                since,
                elapsed,
                Thread.currentThread().getName(),
                blockedBy);
    }

    private synchronized void publish(NodeResult result) {
        CompletableFuture<NodeResult> awaited = result(result.node().id());
        if (result.status() == Status.ERROR) {
            leftOut.remove(result.node().id());
        }
        if (leftOut.contains(result.node().id())) {
            awaited.complete(result);
        } else if (!awaited.isDone()) {
            listener.finished(result, ++position, nodes.size() - leftOut.size());
            finished.add(result);
            noteCaveats(result.node().name(), result.outcome());
            awaited.complete(result);
        }
    }
}
