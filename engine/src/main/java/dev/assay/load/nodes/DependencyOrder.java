package dev.assay.load.nodes;

import dev.assay.load.input.Problems;
import dev.assay.project.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts each node after its parents, and reports each cycle as its path. It uses no recursion, so depth is free. */
final class DependencyOrder {
    private final Map<String, Node> byId;
    private final Problems problems;
    private final Set<String> reached;
    private final Set<String> onPath = new HashSet<>();
    private final Deque<Visit> path = new ArrayDeque<>();
    private final List<Node> ordered = new ArrayList<>();

    private record Visit(Node node, Iterator<String> parents) {}

    private DependencyOrder(Map<String, Node> byId, Problems problems) {
        this.byId = byId;
        this.reached = new HashSet<>(byId.size() * 2);
        this.problems = problems;
    }

    static List<Node> of(Map<String, Node> byId, Problems problems) {
        DependencyOrder order = new DependencyOrder(byId, problems);
        for (Node node : byId.values()) {
            order.add(node);
        }
        return order.ordered;
    }

    private void add(Node start) {
        if (reached.containsAll(start.info().parents())) {
            if (reached.add(start.id())) {
                ordered.add(start);
            }
            return;
        }
        enter(start);
        while (!path.isEmpty()) {
            Visit visit = path.getLast();
            if (!visit.parents().hasNext()) {
                onPath.remove(path.removeLast().node().id());
                ordered.add(visit.node());
                continue;
            }
            Node parent = byId.get(visit.parents().next());
            if (parent != null && onPath.contains(parent.id())) {
                reportCycle(parent);
            } else if (parent != null) {
                enter(parent);
            }
        }
    }

    private void enter(Node node) {
        if (reached.add(node.id())) {
            onPath.add(node.id());
            path.addLast(new Visit(node, node.info().parents().iterator()));
        }
    }

    private void reportCycle(Node first) {
        String cycle = path.stream()
                .map(Visit::node)
                .dropWhile(node -> !node.id().equals(first.id()))
                .map(Node::name)
                .collect(Collectors.joining(" -> ", "", " -> " + first.name()));
        boolean alone = path.getLast().node().id().equals(first.id());
        problems.error(
                "These refer to each other in a cycle: " + cycle + ".",
                first.location(),
                alone ? "A model reads its own table through {{ this }}." : "Remove one of these refs.");
    }
}
