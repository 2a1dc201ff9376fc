package dev.assay.select;

import dev.assay.load.nodes.LookedUpTables;
import dev.assay.project.Code;
import dev.assay.project.Dataset;
import dev.assay.project.Declaration;
import dev.assay.project.Graph;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.Seed;
import dev.assay.project.Source;
import dev.assay.settings.Settings;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What differs between a project and an earlier state of it: the {@code state:} method, and what a warm workspace forgets. */
public final class Changes {
    private final Graph graph;
    private final Digests digests;
    private final SavedState earlier;
    private final SavedState now;
    private final Set<String> changedNames;
    private final boolean onlyData;
    private final boolean reachEveryNode;
    private final boolean onlyLookUpsChanged;
    private final Set<String> modified = new HashSet<>();
    private final Set<String> affected = new HashSet<>();
    private final Map<String, Set<String>> uses = new HashMap<>();

    /**
     * Compares the project of the digests, whose state is the later one.
     *
     * @param vanished the datasets that are known to be gone or renamed, which something may have read by name
     */
    public Changes(Digests digests, SavedState earlier, SavedState now, List<Dataset> vanished) {
        this(digests, earlier, now, vanished, false, Set.of());
    }

    private Changes(
            Digests digests,
            SavedState earlier,
            SavedState now,
            List<Dataset> vanished,
            boolean onlyData,
            Set<String> outdated) {
        modified.addAll(outdated);
        this.onlyData = onlyData;
        this.graph = digests.project().graph();
        this.digests = digests;
        this.earlier = earlier;
        this.now = now;
        this.changedNames = earlier.changedDefinitions(now);
        this.onlyLookUpsChanged = changedNames.stream().allMatch(Mentioned::isLookUp);
        this.reachEveryNode = !changedNames.isEmpty() && !Collections.disjoint(digests.usedByRun(), changedNames);
        vanished.forEach(dataset -> changedNames.addAll(Mentioned.namesOf(dataset)));
        for (String id : earlier.nodes().keySet()) {
            if (!now.nodes().containsKey(id) && (id.startsWith("source.") || id.startsWith("seed."))) {
                changedNames.add(Mentioned.ANY_RAW_TABLE);
            }
        }
        // A changed table can be read by its name, from a node that stands before it.
        int known;
        do {
            known = changedNames.size();
            graph.nodes().forEach(this::examine);
        } while (changedNames.size() > known);
    }

    /** Leaves out the packages that report on the text of the project's SQL, which every edit would reach. */
    public static Changes toData(Digests digests, SavedState earlier, SavedState now, List<Dataset> vanished) {
        return new Changes(digests, earlier, now, vanished, true, Set.of());
    }

    /** What follows from some nodes of one project giving something else, though no file says so. */
    public static Changes from(Set<String> outdated, Digests digests, SavedState state) {
        return new Changes(digests, state, state, List.of(), false, outdated);
    }

    static Predicate<Node> matcher(String value, Project project, Settings settings) {
        SavedState earlier = SavedState.read(settings);
        Digests digests = new Digests(project, settings);
        return new Changes(digests, earlier, SavedState.of(digests), List.of()).matcher(value);
    }

    /** Whether a hook of the run, a setup script, a naming macro or an option of the project has changed. */
    public boolean reachEveryNode() {
        return reachEveryNode;
    }

    public boolean isModified(Node node) {
        return modified.contains(node.id());
    }

    /** Whether a node is modified, or lies downstream of one that is. */
    public boolean isAffected(Node node) {
        return affected.contains(node.id());
    }

    private void examine(Node node) {
        if (!isModified(node) && (differsItself(node) || usesWhatChanged(node))) {
            modified.add(node.id());
        }
        boolean isAffected = isModified(node) || node.info().parents().stream().anyMatch(affected::contains);
        if (isAffected && affected.add(node.id()) && node instanceof Dataset dataset) {
            changedNames.addAll(Mentioned.namesOf(dataset));
            if (node instanceof Source || node instanceof Seed) {
                changedNames.add(Mentioned.ANY_RAW_TABLE);
            }
        }
    }

    private boolean differsItself(Node node) {
        return !Objects.equals(earlier.nodes().get(node.id()), now.nodes().get(node.id()))
                && Stream.of(Digests.Aspect.values()).anyMatch(aspect -> earlier.differs(now, node.id(), aspect));
    }

    private boolean usesWhatChanged(Node node) {
        if (reachEveryNode && !(node instanceof Declaration)) {
            return true;
        }
        boolean mayUse = !changedNames.isEmpty()
                && (!onlyLookUpsChanged || !Collections.disjoint(changedNames, digests.lookedUpBy(node)));
        return mayUse
                && !Collections.disjoint(changedNames, uses.computeIfAbsent(node.id(), id -> beyondParents(node)));
    }

    /** What a node uses, less its parents, whose changes the graph already carries. */
    private Set<String> beyondParents(Node node) {
        Set<String> used = digests.usedBy(node);
        if (onlyData && used.contains(Mentioned.CODE_IN_GRAPH) && !mayShowCode(node, used)) {
            used.remove(Mentioned.CODE_IN_GRAPH);
        }
        for (Node parent : graph.parents(node)) {
            if (parent instanceof Dataset dataset) {
                Mentioned.namesOf(dataset).forEach(used::remove);
            }
        }
        return used;
    }

    /** Macros are known by their names alone, so a model may only seem to reach a package's that reads the graph. */
    private boolean mayShowCode(Node node, Set<String> used) {
        Project project = digests.project();
        Stream<String> ownTexts = Stream.concat(
                Stream.of(NodeText.code(node)),
                project.environment().root().macroFiles().stream().map(Code::text));
        return node.info().packageName().equals(project.name())
                && (!Collections.disjoint(used, Mentioned.CODE_OF_NODE)
                        || ownTexts.anyMatch(LookedUpTables::readsGraph));
    }

    private Predicate<Node> matcher(String value) {
        Map<String, Predicate<Node>> kinds = new HashMap<>();
        for (Digests.Aspect aspect : EnumSet.complementOf(EnumSet.of(Digests.Aspect.CONTEXT))) {
            kinds.put("modified." + aspect.label(), node -> earlier.differs(now, node.id(), aspect));
        }
        Set<String> definitions = earlier.changedDefinitions(now);
        kinds.put(
                "modified.macros", node -> reachEveryNode || !Collections.disjoint(definitions, digests.usedBy(node)));
        kinds.put("modified", this::isModified);
        kinds.put("unmodified", node -> !isModified(node));
        kinds.put("old", node -> earlier.nodes().containsKey(node.id()));
        kinds.put("new", node -> !earlier.nodes().containsKey(node.id()));
        return Methods.oneOf(kinds, value, "kind of state");
    }
}
