package dev.assay.run.diff;

import dev.assay.project.Check;
import dev.assay.project.Dataset;
import dev.assay.project.Graph;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.Source;
import dev.assay.project.UserFunction;
import dev.assay.run.build.reuse.Reuse;
import dev.assay.select.Changes;
import dev.assay.select.Digests;
import dev.assay.select.SavedState;
import dev.assay.settings.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a change can affect, told from the two versions of a project alone. */
final class Impact {

    private final Graph before;
    private final Graph after;
    private final Digests earlier;
    private final Digests later;
    private final Changes changes;
    private final TestEdits tests;
    private final Set<String> selected;
    private final Map<String, Dataset> formerSelves = new HashMap<>();
    private final Set<String> affected = new HashSet<>();

    Impact(Project base, Settings baseSettings, Project head, Settings settings, Set<String> selected) {
        this.before = base.graph();
        this.after = head.graph();
        this.selected = selected;
        this.earlier = new Digests(base, baseSettings);
        this.later = new Digests(head, settings);
        this.tests = new TestEdits(before, after);
        DatasetsByName former = new DatasetsByName(before);
        for (Node node : after.nodes()) {
            if (node instanceof Dataset dataset) {
                Optional<Dataset> same = before.find(dataset.id()).map(Dataset.class::cast);
                same.or(() -> former.formerly(dataset, after))
                        .ifPresent(found -> formerSelves.put(dataset.id(), found));
            }
        }
        this.changes = Changes.toData(later, SavedState.of(earlier), SavedState.of(later), gone());
        for (Node node : after.nodes()) {
            if (changes.isAffected(node)
                    || after.lookedUpBy(node).stream().anyMatch(this::isAffected)
                    || node.info().parents().stream().anyMatch(affected::contains)) {
                affected.add(node.id());
            }
        }
    }

    /** The base's version of a dataset: that of its id, or that of the name which its rules say it had. */
    Optional<Dataset> formerSelf(Dataset dataset) {
        return Optional.ofNullable(formerSelves.get(dataset.id()));
    }

    /** The datasets that only the base has. */
    List<Dataset> gone() {
        Set<String> kept = formerSelves.values().stream().map(Node::id).collect(Collectors.toSet());
        return before.nodes().stream()
                .filter(node -> node instanceof Dataset && !kept.contains(node.id()))
                .map(Dataset.class::cast)
                .toList();
    }

    /** Whether a node may give something else even on the same inputs. */
    boolean isModified(Node node) {
        return changes.isModified(node);
    }

    /** Whether a node's own code or config differs, or a macro or variable that it uses. */
    boolean isEdited(Node node) {
        return isModified(node)
                && before.find(node.id())
                        .filter(former -> earlier.of(former).equals(later.of(node)))
                        .isEmpty();
    }

    /** Whether a node of either version may touch tables besides its own, as by a hook. */
    boolean hasSideEffects(Node node) {
        return Stream.of(earlier, later)
                .anyMatch(version -> version.project()
                        .graph()
                        .find(node.id())
                        .filter(own -> Reuse.hasOwnStatements(own) || version.maySendStatements(own))
                        .isPresent());
    }

    boolean isAffected(Node node) {
        return affected.contains(node.id());
    }

    /** Each test of the base, with the test that it has become, if any. */
    Map<Check, @Nullable Check> successors() {
        return tests.successors();
    }

    /** The nodes that get a verdict: the selected ones that are affected or whose tests are, and those that are gone. */
    List<Node> reported() {
        Set<String> owners = new HashSet<>();
        successors().forEach((test, successor) -> {
            if (successor == null) {
                owners.add(ownerOf(test).id());
            }
        });
        after.nodes().stream()
                .filter(node -> node instanceof Check && isAffected(node))
                .forEach(test -> owners.add(ownerOf((Check) test).id()));
        List<Node> nodes = new ArrayList<>();
        for (Node node : after.nodes()) {
            if (selected.contains(node.id()) && (owners.contains(node.id()) || (hasRows(node) && isAffected(node)))) {
                nodes.add(node);
            }
        }
        boolean all = after.nodes().stream().filter(Impact::hasRows).allMatch(node -> selected.contains(node.id()));
        Set<String> gone = gone().stream().map(Node::id).collect(Collectors.toSet());
        for (Node node : before.nodes()) {
            boolean counts = gone.contains(node.id())
                    ? hasRows(node) || owners.contains(node.id())
                    : node instanceof Check
                            && owners.contains(node.id())
                            && after.find(node.id()).isEmpty();
            if (counts && (all || leadsTo(node, before, child -> selected.contains(child.id())))) {
                nodes.add(node);
            }
        }
        return nodes;
    }

    /** The dataset that a test is declared on, else the last that it reads, else the test itself. */
    Node ownerOf(Check test) {
        List<String> parents = test.info().parents();
        String id = test.subject() != null
                ? test.subject()
                : parents.isEmpty() ? test.id() : parents.get(parents.size() - 1);
        return after.find(id)
                .or(() -> formerSelves.entrySet().stream()
                        .filter(renamed -> renamed.getValue().id().equals(id))
                        .findFirst()
                        .map(renamed -> after.node(renamed.getKey())))
                .or(() -> before.find(id))
                .orElse(test);
    }

    boolean isPresent(Node node) {
        return after.find(node.id()).isPresent();
    }

    /** Whether a dataset that one version has is a step towards one that both have. */
    boolean isStep(Dataset dataset) {
        return isPresent(dataset)
                ? leadsTo(dataset, after, child -> formerSelves.containsKey(child.id()))
                : leadsTo(dataset, before, this::isPresent);
    }

    /** Whether a node is a model, a seed or a snapshot. */
    static boolean hasRows(Node node) {
        return node instanceof Dataset && !(node instanceof Source) && !(node instanceof UserFunction);
    }

    private static boolean leadsTo(Node start, Graph graph, Predicate<Node> wanted) {
        Set<String> seen = new HashSet<>();
        Deque<Node> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            for (Node child : graph.children(open.pop())) {
                if (child instanceof Dataset && seen.add(child.id())) {
                    if (wanted.test(child)) {
                        return true;
                    }
                    open.push(child);
                }
            }
        }
        return false;
    }
}
