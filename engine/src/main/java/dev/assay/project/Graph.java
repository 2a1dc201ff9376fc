package dev.assay.project;

import dev.assay.problem.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The enabled nodes and the references between them. It has no cycle, and every parent is in it. */
public final class Graph {
    private final Map<String, Node> nodes;
    private final Map<String, List<Node>> children = new HashMap<>();
    private final Map<String, Problem> defects;
    private final Map<String, List<String>> lookedUp;

    /** Takes the nodes in dependency order, each after all of its parents, and by id the defects of datasets and what is {@link #lookedUpBy looked up}. */
    public Graph(List<Node> ordered, Map<String, Problem> defects, Map<String, List<String>> lookedUp) {
        this.nodes = new LinkedHashMap<>(ordered.size() * 2);
        this.lookedUp = Map.copyOf(lookedUp);
        this.defects = Map.copyOf(defects);
        for (Node node : ordered) {
            nodes.put(node.id(), node);
            for (String parent : node.info().parents()) {
                children.computeIfAbsent(parent, id -> new ArrayList<>()).add(node);
            }
        }
    }

    /** Every node, each after all of its parents. */
    public Collection<Node> nodes() {
        return Collections.unmodifiableCollection(nodes.values());
    }

    public Optional<Node> find(String id) {
        return Optional.ofNullable(nodes.get(id));
    }

    public Node node(String id) {
        return Objects.requireNonNull(nodes.get(id), id);
    }

    public List<Node> parents(Node node) {
        return node.info().parents().stream().map(this::node).toList();
    }

    public List<Node> children(Node node) {
        return Collections.unmodifiableList(children.getOrDefault(node.id(), List.of()));
    }

    /** Why a node that loaded cannot run; running it is then an error. */
    public Optional<Problem> defect(Node node) {
        return Optional.ofNullable(
                node instanceof Check check && check.defect() != null ? check.defect() : defects.get(node.id()));
    }

    Graph replacing(Node changed) {
        Map<String, Node> all = new LinkedHashMap<>(nodes);
        all.replace(changed.id(), changed);
        return new Graph(List.copyOf(all.values()), defects, lookedUp);
    }

    /** The datasets that a node or a hook of the whole run may reach although they are not its parents in this graph. */
    public List<Node> lookedUpBy(Node node) {
        return lookedUp.getOrDefault(node.id(), List.of()).stream()
                .map(this::node)
                .toList();
    }

    /** The nodes and all that they rest on, each after its parents. */
    public List<Node> withAncestors(Collection<? extends Node> start) {
        return reached(start, this::parents);
    }

    /** The nodes and all that rests on them, each after its parents. */
    public List<Node> withDescendants(Collection<? extends Node> start) {
        return reached(start, this::children);
    }

    private List<Node> reached(Collection<? extends Node> start, Function<Node, List<Node>> next) {
        Set<String> ids = new HashSet<>();
        Deque<Node> open = new ArrayDeque<>(start);
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (ids.add(node.id())) {
                open.addAll(next.apply(node));
            }
        }
        return nodes().stream().filter(node -> ids.contains(node.id())).toList();
    }
}
