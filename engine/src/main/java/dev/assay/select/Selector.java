package dev.assay.select;

import dev.assay.problem.AssayException;
import dev.assay.problem.Spelling;
import dev.assay.project.Check;
import dev.assay.project.Freshness;
import dev.assay.project.Graph;
import dev.assay.project.NamedSelector;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.Source;
import dev.assay.settings.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out which nodes a parsed selection stands for. */
final class Selector {
    private final Project project;
    private final Graph graph;
    private final Methods methods;
    private final SpecDefinition definitions;
    private final Deque<String> openSelectors = new ArrayDeque<>();

    /** The nodes that are selected, and the tests that will be if all their parents turn out to be. */
    private record Found(Set<String> direct, Set<String> candidates) {
        Set<String> all() {
            Set<String> all = new HashSet<>(direct);
            all.addAll(candidates);
            return all;
        }
    }

    Selector(Project project, Settings settings, Indirect indirect) {
        this.project = project;
        this.graph = project.graph();
        this.methods = new Methods(project, settings);
        this.definitions = new SpecDefinition(indirect);
    }

    Predicate<Node> selects(Spec spec) {
        if (spec instanceof Spec.Everything) {
            return Selector::isAmongEverything;
        }
        Set<String> ids = find(spec).direct();
        return node -> ids.contains(node.id());
    }

    /** Freshness checks are selected by name, never by following the graph. */
    private static boolean isAmongEverything(Node node) {
        return !(node instanceof Freshness);
    }

    private Found find(Spec spec) {
        if (spec instanceof Spec.Criterion criterion) {
            return follow(criterion);
        }
        if (spec instanceof Spec.Union union) {
            return combine(union.parts(), Set::addAll, union.indirect());
        }
        if (spec instanceof Spec.Intersection intersection) {
            return combine(intersection.parts(), Set::retainAll, intersection.indirect());
        }
        if (spec instanceof Spec.Difference difference) {
            return combine(List.of(difference.included(), difference.excluded()), Set::removeAll, Indirect.EAGER);
        }
        if (spec instanceof Spec.Required required) {
            Found found = find(required.part());
            if (found.all().isEmpty()) {
                throw new AssayException(
                        "'" + required.text() + "' matches no enabled node.", null, methods.nearest(required.text()));
            }
            return found;
        }
        return new Found(matching(Selector::isAmongEverything), Set.of());
    }

    private Found combine(List<Spec> parts, BiConsumer<Set<String>, Set<String>> operation, Indirect indirect) {
        if (parts.isEmpty()) {
            return new Found(Set.of(), Set.of());
        }
        Found first = find(parts.get(0));
        Set<String> direct = new HashSet<>(first.direct());
        Set<String> candidates = first.all();
        for (Spec part : parts.subList(1, parts.size())) {
            Found found = find(part);
            operation.accept(direct, found.direct());
            operation.accept(candidates, found.all());
        }
        if (indirect == Indirect.CAUTIOUS || indirect == Indirect.BUILDABLE) {
            Predicate<Node> admitted = admission(direct, indirect);
            direct.addAll(candidates.stream()
                    .filter(id -> graph.node(id) instanceof Check check && admitted.test(check))
                    .toList());
        }
        return new Found(direct, candidates);
    }

    private Found follow(Spec.Criterion criterion) {
        boolean named = criterion.method().equals("selector");
        Set<String> matched = named ? named(criterion.value()) : matching(methods.matcher(criterion));
        Set<String> selected = new HashSet<>(matched);
        selected.addAll(reach(matched, criterion.up(), graph::parents));
        selected.addAll(reach(
                matched, criterion.withParentsOfChildren() ? Spec.ALL_THE_WAY : criterion.down(), this::children));
        if (criterion.withParentsOfChildren()) {
            selected.addAll(reach(selected, Spec.ALL_THE_WAY, graph::parents));
        }
        if (named || criterion.indirect() == Indirect.EMPTY) {
            return new Found(selected, Set.of());
        }
        Predicate<Node> admitted = admission(selected, criterion.indirect());
        Found found = new Found(new HashSet<>(selected), new HashSet<>());
        for (String id : reach(selected, 1, this::children)) {
            if (graph.node(id) instanceof Check check) {
                (admitted.test(check) ? found.direct() : found.candidates()).add(id);
            }
        }
        return found;
    }

    private Predicate<Node> admission(Set<String> selected, Indirect indirect) {
        if (indirect == Indirect.EAGER) {
            return test -> true;
        }
        Set<String> available = new HashSet<>(selected);
        if (indirect == Indirect.BUILDABLE) {
            available.addAll(reach(selected, Spec.ALL_THE_WAY, graph::parents));
            available.addAll(matching(Source.class::isInstance));
        }
        return test -> available.containsAll(test.info().parents());
    }

    private Set<String> named(String pattern) {
        Glob glob = Glob.of(pattern);
        List<NamedSelector> selectors = project.selectors().stream()
                .filter(selector -> glob.matches(selector.name()))
                .toList();
        if (selectors.isEmpty()) {
            List<String> known =
                    project.selectors().stream().map(NamedSelector::name).toList();
            throw new AssayException(
                    "selectors.yml has no selector named '" + pattern + "'.",
                    null,
                    Spelling.didYouMean(pattern, known));
        }
        Set<String> ids = new HashSet<>();
        for (NamedSelector selector : selectors) {
            if (openSelectors.contains(selector.name())) {
                throw new AssayException(
                        "The selector '" + selector.name() + "' refers to itself.", selector.location());
            }
            openSelectors.push(selector.name());
            try {
                ids.addAll(find(definitions.read(selector.definition())).direct());
            } catch (AssayException mistake) {
                throw mistake.orAt(selector.location());
            }
            openSelectors.pop();
        }
        return ids;
    }

    private Set<String> matching(Predicate<Node> matcher) {
        return graph.nodes().stream().filter(matcher).map(Node::id).collect(Collectors.toSet());
    }

    private List<Node> children(Node node) {
        return graph.children(node).stream().filter(Selector::isAmongEverything).toList();
    }

    private Set<String> reach(Set<String> start, int depth, Function<Node, List<Node>> next) {
        Set<String> reached = new HashSet<>();
        Collection<String> layer = start;
        for (int step = 0; step < depth && !layer.isEmpty(); step++) {
            List<String> further = new ArrayList<>();
            for (String id : layer) {
                for (Node neighbour : next.apply(graph.node(id))) {
                    if (reached.add(neighbour.id())) {
                        further.add(neighbour.id());
                    }
                }
            }
            layer = further;
        }
        return reached;
    }
}
