package dev.assay.load.nodes;

import dev.assay.load.input.Problems;
import dev.assay.project.Config;
import dev.assay.project.Declaration;
import dev.assay.project.Graph;
import dev.assay.project.NamedSelector;
import dev.assay.project.Node;
import dev.assay.project.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinTask;

/** The last step of loading: it checks the nodes against each other, and makes a project of them and of these parts. */
record ProjectAssembly(
        Properties properties,
        List<Declaration> onRunStart,
        List<Declaration> onRunEnd,
        List<NamedSelector> selectors,
        List<Config> groups) {

    Project of(List<Node> nodes, LoadState loading) {
        Problems problems = loading.problems();
        List<Node> enabled = new ArrayList<>(nodes.size());
        List<Node> disabled = new ArrayList<>();
        for (Node node : nodes) {
            if (!Drafts.isEnabled(node.config())) {
                disabled.add(node);
            } else if (!loading.isFaulty(node.id())) {
                enabled.add(node);
            }
        }
        Graph graph = graph(enabled, loading);
        loading.configs().warnOfUnused(problems);
        ModelDeprecations.warn(graph, problems);
        problems.applyFlags(loading.environment());
        problems.throwIfAny();
        return new Project(
                loading.environment(),
                graph,
                List.copyOf(disabled),
                onRunStart,
                onRunEnd,
                selectors,
                groups,
                problems.warnings());
    }

    private Graph graph(List<Node> enabled, LoadState loading) {
        Problems problems = loading.problems();
        Map<String, Node> byId = Clashes.byId(enabled, problems);
        ForkJoinTask<?> checks = ForkJoinTask.adapt(() -> check(byId, loading)).fork();
        List<Node> ordered = DependencyOrder.of(byId, problems);
        Map<String, List<String>> lookedUp = new LookedUpTables(
                        ordered,
                        loading.inspector().macroSources(),
                        loading.environment().root().name())
                .find(onRunEnd);
        checks.join();
        problems.throwIfAny();
        return new Graph(ordered, loading.defects(), lookedUp);
    }

    private void check(Map<String, Node> byId, LoadState loading) {
        Clashes.checkVersions(byId, loading.problems());
        Clashes.checkRelations(byId.values(), loading);
        new FlagChecks(byId.values(), loading).run(properties.section("macros"));
        if (properties.isComplete()) {
            Clashes.checkGroups(byId.values(), properties.section("groups"), loading.problems());
        }
    }
}
