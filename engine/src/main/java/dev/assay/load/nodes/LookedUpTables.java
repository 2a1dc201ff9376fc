package dev.assay.load.nodes;

import dev.assay.compile.context.NodeDetails;
import dev.assay.project.Code;
import dev.assay.project.DataTest;
import dev.assay.project.Dataset;
import dev.assay.project.Declaration;
import dev.assay.project.Node;
import dev.assay.project.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Finds the datasets that a template reaches without naming them as parents: through {@code graph} or, in a hook of the
 * whole run, through a {@code ref()} that only runs under {@code execute}. They are those whose names stand in quotes in
 * the template or its macros. A package's macros are taken to mean only that package's datasets.
 */
public final class LookedUpTables {
    private static final Pattern GRAPH = Pattern.compile("\\bgraph\\s*[.\\[]");
    private static final Pattern REF = Pattern.compile("\\bref\\s*\\(");
    private static final Pattern QUOTED_NAME = Pattern.compile("['\".](\\w+)(?=['\"])");

    private final Map<String, List<Dataset>> byName = new HashMap<>();
    private final Map<String, String> macroSources;
    private final Map<List<String>, Boolean> usesGraph = new ConcurrentHashMap<>();
    private final Map<String, List<String>> namedByMacro = new HashMap<>();
    private final Collection<Node> nodes;
    private final String root;

    LookedUpTables(Collection<Node> nodes, Map<String, String> macroSources, String root) {
        this.nodes = nodes;
        this.macroSources = macroSources;
        this.root = root;
    }

    /** Whether a template reads dbt's {@code graph}. */
    public static boolean readsGraph(String template) {
        return template.contains("graph") && GRAPH.matcher(template).find();
    }

    /** The ids of those datasets, by the id of each node or hook that has any. */
    Map<String, List<String>> find(List<Declaration> onRunEnd) {
        Map<String, List<String>> found = new HashMap<>();
        List<Node> readers = nodes.parallelStream()
                .filter(node -> (node instanceof Dataset || node instanceof DataTest) && readsGraph(node))
                .toList();
        readers.forEach(node -> addIfAny(node, false, found));
        for (Declaration hook : onRunEnd) {
            if (readsGraph(hook)
                    || REF.matcher(ownText(hook)).find()
                    || anyMatches(hook.info().macros(), REF)) {
                addIfAny(hook, true, found);
            }
        }
        return found;
    }

    private boolean readsGraph(Node node) {
        List<String> macros = node.info().macros();
        return readsGraph(ownText(node))
                || (!macros.isEmpty() && usesGraph.computeIfAbsent(macros, ids -> anyMatches(ids, GRAPH)));
    }

    private void addIfAny(Node node, boolean isHook, Map<String, List<String>> found) {
        Set<String> ids = new LinkedHashSet<>(isHook ? node.info().parents() : List.of());
        ids.addAll(namedIn(ownText(node), node.info().packageName()));
        for (String macro : node.info().macros()) {
            ids.addAll(namedByMacro.computeIfAbsent(macro, id -> namedIn(source(id), id.split("\\.", -1)[1])));
        }
        if (!ids.isEmpty()) {
            found.put(node.id(), List.copyOf(ids));
        }
    }

    private static String ownText(Node node) {
        Code code = NodeDetails.codeOf(node);
        String text = code == null ? "" : code.text();
        for (String key : List.of("pre-hook", "post-hook")) {
            if (node.config().raw(key) instanceof List<?> hooks && !hooks.isEmpty()) {
                text += hooks;
            }
        }
        return text;
    }

    private boolean anyMatches(List<String> macros, Pattern pattern) {
        return macros.stream().anyMatch(id -> pattern.matcher(source(id)).find());
    }

    /** dbt's own macros mean no dataset. */
    private String source(String macro) {
        return macro.startsWith("macro.dbt.") ? "" : macroSources.getOrDefault(macro, "");
    }

    private List<String> namedIn(String text, String packageName) {
        if (byName.isEmpty()) {
            for (Node node : nodes) {
                if (node instanceof Dataset dataset && !(node instanceof Source)) {
                    byName.computeIfAbsent(node.name(), name -> new ArrayList<>(1))
                            .add(dataset);
                }
            }
        }
        return QUOTED_NAME
                .matcher(text)
                .results()
                .flatMap(name -> byName.getOrDefault(name.group(1), List.of()).stream())
                .filter(dataset -> packageName.equals(root)
                        || packageName.equals(dataset.info().packageName()))
                .map(Node::id)
                .toList();
    }
}
