package dev.assay.select;

import dev.assay.project.Column;
import dev.assay.project.Config;
import dev.assay.project.Dataset;
import dev.assay.project.DbtPackage;
import dev.assay.project.Environment;
import dev.assay.project.Graph;
import dev.assay.project.Node;
import dev.assay.project.NodeInfo;
import dev.assay.project.Project;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What templates can read besides their parents, each as a text under its name: macros, vars and environment variables. */
final class TemplateInputs {
    private static final Pattern HEAD = Pattern.compile("\\{%[-+]?\\s*(?:macro|test|materialization)\\s+(\\w+)");
    private static final Pattern BETWEEN_LETTERS = Pattern.compile("[^a-z]+");

    private final Environment environment;
    private final Map<String, String> texts = new TreeMap<>();
    private final Map<String, Set<String>> uses = new HashMap<>();
    private @Nullable Map<String, String> builtIn;

    /** Takes the project's templates other than its macros, and what those look up. */
    TemplateInputs(Project project, Map<String, String> variables, List<String> templates, Set<String> theirLookUps) {
        this.environment = project.environment();
        StringBuilder allVars = new StringBuilder();
        for (DbtPackage owner : environment.packages()) {
            if (owner.root() != null) {
                owner.macroFiles().forEach(file -> addMacros(file.text(), texts));
            }
            addVars(owner.vars());
            allVars.append(owner.vars().values().isEmpty() ? "" : owner.vars().values());
        }
        addVars(environment.givenVars());
        List<String> all =
                Stream.concat(texts.values().stream(), templates.stream()).toList();
        Set<String> lookedUp = new HashSet<>(theirLookUps);
        texts.values().forEach(text -> lookedUp.addAll(Mentioned.lookUps(text)));
        for (String name : lookedUp) {
            if (name.equals(Mentioned.ANY_ENV_VAR)) {
                texts.put(name, spellable(variables, all).toString());
            } else if (name.startsWith(Mentioned.ENV_VAR)) {
                String value = variables.get(name.substring(Mentioned.ENV_VAR.length()));
                texts.put(name, value == null ? name : name + "=" + value);
            } else if (name.equals(Mentioned.GRAPH)) {
                texts.put(name, describe(project.graph()));
                texts.put(
                        Mentioned.CODE_IN_GRAPH,
                        project.graph().nodes().stream().map(NodeText::code).collect(Collectors.joining()));
            }
        }
        texts.put(
                Mentioned.ANY_VAR,
                allVars.append(environment.givenVars().values()).toString());
        texts.put(Mentioned.TARGET_NAME, environment.target().toString());
    }

    Map<String, String> texts() {
        return texts;
    }

    /** What a text mentions, and what those definitions mention in turn. */
    Set<String> reachedFrom(String text) {
        Set<String> reached = Mentioned.in(text);
        Deque<String> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            String name = open.pop();
            if (texts.containsKey(name) || builtIn().containsKey(name)) {
                uses.computeIfAbsent(name, this::mentionedBy).stream()
                        .filter(reached::add)
                        .forEach(open::push);
            }
        }
        return reached;
    }

    /** The project's own macros whose names start so. */
    String namesStartingWith(String prefix) {
        return texts.keySet().stream().filter(name -> name.startsWith(prefix)).collect(Collectors.joining(" "));
    }

    private Set<String> mentionedBy(String name) {
        boolean isValue = name.startsWith(Mentioned.ENV_VAR) || name.startsWith("dbt:");
        Set<String> names = Mentioned.in(isValue ? "" : texts.getOrDefault(name, ""));
        names.addAll(Mentioned.inBuiltIn(builtIn().getOrDefault(name, "")));
        return names;
    }

    /** Assay's own macros do not change with a project, but they call those that override them, and read vars. */
    private Map<String, String> builtIn() {
        if (builtIn == null) {
            Map<String, String> macros = new HashMap<>();
            environment.packages().stream()
                    .filter(owner -> owner.root() == null)
                    .flatMap(owner -> owner.macroFiles().stream())
                    .forEach(file -> addMacros(file.text(), macros));
            builtIn = macros;
        }
        return builtIn;
    }

    /** The variables whose names a template could put together from the project's words. */
    private static Map<String, String> spellable(Map<String, String> variables, List<String> templates) {
        Set<String> words = templates.stream().flatMap(TemplateInputs::words).collect(Collectors.toSet());
        Map<String, String> spellable = new TreeMap<>(variables);
        spellable
                .keySet()
                .removeIf(name -> !words(name).allMatch(words::contains)
                        || words(name).findAny().isEmpty());
        return spellable;
    }

    private static Stream<String> words(String text) {
        return BETWEEN_LETTERS.splitAsStream(text.toLowerCase(Locale.ROOT)).filter(word -> !word.isEmpty());
    }

    private static String describe(Graph graph) {
        StringBuilder text = new StringBuilder();
        for (Node node : graph.nodes()) {
            NodeInfo info = node.info();
            text.append(List.of(info.id(), info.path(), info.tags(), info.description(), info.parents()));
            text.append(info.config().values());
            if (node instanceof Dataset dataset) {
                text.append(dataset.placement().identifier());
                for (Column column : dataset.columns()) {
                    text.append(List.of(column.name(), column.description(), column.tags(), column.meta()));
                    text.append(column.dataType());
                }
            }
        }
        return text.toString();
    }

    private static void addMacros(String file, Map<String, String> macros) {
        Matcher head = HEAD.matcher(file);
        boolean found = head.find();
        while (found) {
            String name = Mentioned.plain(head.group(1));
            int start = head.start();
            found = head.find();
            macros.merge(
                    name,
                    file.substring(start, found ? head.start() : file.length()).strip(),
                    String::concat);
        }
    }

    private void addVars(Config vars) {
        vars.values().forEach((name, value) -> {
            texts.merge(Mentioned.plain(name), String.valueOf(value), String::concat);
            addVars(vars.section(name));
        });
    }
}
