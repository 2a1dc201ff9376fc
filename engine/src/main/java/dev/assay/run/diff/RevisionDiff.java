package dev.assay.run.diff;

import dev.assay.project.Check;
import dev.assay.project.Dataset;
import dev.assay.project.DiffCheck;
import dev.assay.project.Freshness;
import dev.assay.project.Graph;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.result.NodeDiff;
import dev.assay.result.Status;
import dev.assay.result.TestChange;
import dev.assay.run.Workspace;
import dev.assay.run.compare.BothSides;
import dev.assay.run.context.RunContext;
import dev.assay.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares two versions of a project on the same source rows. */
public final class RevisionDiff implements Diff {

    private final Project base;
    private final Settings baseSettings;
    private final Impact impact;
    private final List<Node> reported;

    /** The selected ids are those of the present project. */
    public RevisionDiff(Project base, Settings baseSettings, Project head, Settings settings, Set<String> selected) {
        this.base = base;
        this.baseSettings = baseSettings;
        this.impact = new Impact(base, baseSettings, head, settings, selected);
        this.reported = impact.reported();
    }

    @Override
    public List<DiffCheck> checks() {
        return reported.stream()
                .map(node -> DiffCheck.of(node, impact.isPresent(node)))
                .toList();
    }

    @Override
    public void prepare(Workspace workspace) {
        workspace.serveAlso(base, baseSettings, node -> impact.isPresent(node) && !impact.isAffected(node));
    }

    @Override
    public List<NodeDiff> run(Workspace workspace) {
        if (reported.isEmpty()) {
            return List.of();
        }
        try (Propagation propagation = new Propagation(workspace, base, baseSettings, impact)) {
            List<NodeDiff> diffs = propagation.ofAll(reported);
            Map<String, List<TestChange>> tests =
                    testChanges(workspace.context().project().graph(), propagation);
            return diffs.stream()
                    .map(diff -> completed(
                            diff, tests.getOrDefault(diff.node().id(), List.of()), propagation, workspace.context()))
                    .toList();
        }
    }

    private NodeDiff completed(NodeDiff diff, List<TestChange> tests, Propagation propagation, RunContext run) {
        Node node = diff.node();
        boolean present = impact.isPresent(node);
        Node former = present && node instanceof Dataset dataset
                ? impact.formerSelf(dataset).orElse(null)
                : node;
        boolean keepsName = present && former != null && former.id().equals(node.id());
        ContractChanges contract = new ContractChanges(
                former, keepsName ? node : null, run.dialect(), run.clock().instant());
        boolean differs = diff.hasOtherData() && present;
        return new NodeDiff(
                node,
                diff.fate(),
                diff.data(),
                diff.problem(),
                differs || diff.problem() != null ? propagation.causesOf(node) : List.of(),
                differs ? propagation.exposuresBelow(node) : List.of(),
                contract.breaking(),
                Stream.concat(tests.stream(), contract.weakened().stream()).toList());
    }

    /** By the id of the node that owns the test. A test runs only if it was changed, or what it reads differs. */
    private Map<String, List<TestChange>> testChanges(Graph head, Propagation propagation) {
        Set<String> owners = reported.stream().map(Node::id).collect(Collectors.toSet());
        Map<String, List<TestChange>> changes = new HashMap<>();
        BiConsumer<Check, TestChange> note =
                (test, change) -> changes.computeIfAbsent(impact.ownerOf(test).id(), owner -> new ArrayList<>())
                        .add(change);
        Map<String, Check> predecessors = new HashMap<>();
        impact.successors().forEach((test, successor) -> {
            TestEdits.change(test, successor).ifPresent(change -> note.accept(test, change));
            if (successor != null) {
                predecessors.put(successor.id(), test);
            }
        });
        List<Check> tests = head.nodes().stream()
                .filter(node -> node instanceof Check && !(node instanceof Freshness) && impact.isAffected(node))
                .map(Check.class::cast)
                .filter(test -> owners.contains(impact.ownerOf(test).id()) && propagation.reaches(test))
                .toList();
        BothSides<Map<String, Status>> statuses = propagation.check(
                tests.stream()
                        .flatMap(test -> Stream.ofNullable(predecessors.get(test.id())))
                        .toList(),
                tests);
        for (Check test : tests) {
            Check predecessor = predecessors.get(test.id());
            Status was = predecessor == null ? Status.PASS : statuses.before().get(predecessor.id());
            Status is = statuses.after().get(test.id());
            if (was != null && is != null && was != is) {
                String detail = (predecessor == null ? "new" : "was " + was.label()) + ", now " + is.label();
                note.accept(test, new TestChange(test.id(), test.name(), TestChange.Kind.VERDICT, detail));
            }
        }
        return changes;
    }
}
