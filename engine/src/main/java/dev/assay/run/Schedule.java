package dev.assay.run;

import dev.assay.project.DataTest;
import dev.assay.project.Dataset;
import dev.assay.project.Graph;
import dev.assay.project.Node;
import dev.assay.project.Seed;
import dev.assay.project.Source;
import dev.assay.project.UnitTest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out what a plan needs built, and what must wait for what. */
final class Schedule {
    private final Graph graph;
    private final Function<Node, List<Node>> inputs;
    private final Map<String, Node> planned = new LinkedHashMap<>();
    private final Set<String> unasked;
    private final Set<String> optional;
    private final Set<String> helpers = new HashSet<>();
    private final Map<String, List<String>> gates;
    private final Map<String, List<String>> unitTests = new HashMap<>();

    /**
     * Schedules a plan.
     *
     * @param inputs what a node reads
     * @param wanted whether a dataset that is needed but not selected should be built
     * @param withFixtures the sources that are loaded for any model or data test, which may find them by a pattern
     */
    Schedule(Plan plan, Function<Node, List<Node>> inputs, Predicate<Node> wanted, List<Source> withFixtures) {
        this.graph = plan.project().graph();
        this.inputs = inputs;
        plan.selected().forEach(node -> planned.put(node.id(), node));
        List<Node> withoutUnitTests = plan.selected().stream()
                .filter(node -> !(node instanceof UnitTest))
                .toList();
        addInputs(withoutUnitTests, wanted);
        this.unasked = planned.values().stream().allMatch(node -> node instanceof UnitTest || isRawData(node))
                ? Set.of()
                : addSources(withFixtures, wanted);
        this.optional = addInputs(plan.selected(), wanted);
        List<Node> lookers = new ArrayList<>(planned.values());
        lookers.addAll(plan.project().onRunEnd());
        optional.addAll(addLookedUp(lookers, wanted));
        boolean gated = plan.mode() == Plan.Mode.BUILD;
        this.gates = gated ? new Gates(graph, plan.selected()).byDataset() : Map.of();
        for (Node node : plan.selected()) {
            if (gated && node instanceof UnitTest test && test.subject() != null) {
                unitTests
                        .computeIfAbsent(test.subject(), model -> new ArrayList<>())
                        .add(test.id());
            }
        }
    }

    /** The tasks, with each test alone unless tests may share queries. */
    List<Task> tasks(boolean shared) {
        List<Task> tasks = new ArrayList<>();
        Map<List<String>, List<Node>> neighbours = new HashMap<>();
        for (Node node : graph.nodes()) {
            if (!planned.containsKey(node.id())) {
                continue;
            }
            List<String> parents = node.info().parents();
            boolean grouped = shared
                    && node instanceof DataTest
                    && !parents.isEmpty()
                    && follows(node).isEmpty();
            List<Node> group =
                    grouped ? neighbours.computeIfAbsent(parents, key -> new ArrayList<>()) : new ArrayList<>();
            if (group.isEmpty()) {
                tasks.add(new Task(group, needs(node), follows(node)));
            }
            group.add(node);
        }
        return tasks;
    }

    /**
     * The seeds and sources, which go before all else: macros may read them with no {@code ref}, as they can after
     * {@code dbt seed}.
     */
    Set<String> rawData() {
        return planned.values().stream().filter(this::isRawData).map(Node::id).collect(Collectors.toSet());
    }

    /** The datasets that are built only for the column types of unit tests, or to be looked up. Nothing is blocked for want of them. */
    Set<String> optional() {
        return optional;
    }

    /**
     * The rank of each task, by its first node; the lowest goes first. As in dbt, that is its depth in the graph, on which a
     * model rests that reads another with no {@code ref}. Tests that nothing waits for fill the gaps.
     */
    static Map<String, Integer> ranks(List<Task> tasks) {
        Set<String> awaited =
                tasks.stream().flatMap(task -> task.needs().stream()).collect(Collectors.toSet());
        Map<String, Integer> ranks = new HashMap<>();
        for (Task task : tasks) {
            int depth = 0;
            for (String parent : task.first().info().parents()) {
                depth = Math.max(depth, ranks.getOrDefault(parent, 0) + 1);
            }
            boolean isLast = !(task.first() instanceof Dataset)
                    && task.nodes().stream().noneMatch(node -> awaited.contains(node.id()));
            ranks.put(task.first().id(), isLast ? Integer.MAX_VALUE : depth);
        }
        return ranks;
    }

    /** The sources that are loaded though no planned node names them. */
    Set<String> unasked() {
        return unasked;
    }

    private Set<String> addSources(List<Source> sources, Predicate<Node> wanted) {
        Set<String> added = new HashSet<>();
        for (Source source : sources) {
            if (wanted.test(source) && planned.putIfAbsent(source.id(), source) == null) {
                added.add(source.id());
            }
        }
        return added;
    }

    /** Plans what the nodes need, and gives the ids of what was not planned before. */
    private Set<String> addInputs(List<Node> nodes, Predicate<Node> wanted) {
        Set<String> added = new HashSet<>();
        Deque<Node> open = new ArrayDeque<>(nodes);
        while (!open.isEmpty()) {
            for (Node input : reads(open.pop())) {
                if (input instanceof Dataset && !planned.containsKey(input.id()) && wanted.test(input)) {
                    planned.put(input.id(), input);
                    added.add(input.id());
                    open.push(input);
                }
            }
        }
        return added;
    }

    /** Plans the datasets that templates look up, with what those need, and gives the ids of what was not planned before. */
    private Set<String> addLookedUp(List<Node> lookers, Predicate<Node> wanted) {
        Set<String> added = new HashSet<>();
        Deque<Node> open = new ArrayDeque<>();
        lookers.forEach(node -> open.addAll(graph.lookedUpBy(node)));
        while (!open.isEmpty()) {
            Node helper = open.pop();
            if ((planned.containsKey(helper.id()) || wanted.test(helper)) && helpers.add(helper.id())) {
                if (planned.putIfAbsent(helper.id(), helper) == null) {
                    added.add(helper.id());
                }
                open.addAll(reads(helper));
            }
        }
        return added;
    }

    /** What a node looks up goes first, unless that might itself wait for the node. */
    private List<String> follows(Node node) {
        List<Node> lookedUp = graph.lookedUpBy(node);
        if (lookedUp.isEmpty() || helpers.contains(node.id()) || isRawData(node) || gatesHelper(node)) {
            return List.of();
        }
        return lookedUp.stream().map(Node::id).filter(helpers::contains).toList();
    }

    private boolean gatesHelper(Node test) {
        return helpers.stream()
                .anyMatch(helper -> gates.getOrDefault(helper, List.of()).contains(test.id()));
    }

    private boolean isRawData(Node node) {
        return (node instanceof Seed || node instanceof Source)
                && reads(node).stream().allMatch(this::isRawData);
    }

    private List<String> needs(Node node) {
        List<String> needs = new ArrayList<>(unitTests.getOrDefault(node.id(), List.of()));
        reads(node).stream().map(Node::id).filter(planned::containsKey).forEach(needs::add);
        needs.addAll(gates.getOrDefault(reader(node).id(), List.of()));
        return needs;
    }

    private List<Node> reads(Node node) {
        return inputs.apply(reader(node));
    }

    /** A unit test runs before its model, on what the model reads. */
    private Node reader(Node node) {
        return node instanceof UnitTest test && test.subject() != null
                ? graph.find(test.subject()).orElse(node)
                : node;
    }
}
