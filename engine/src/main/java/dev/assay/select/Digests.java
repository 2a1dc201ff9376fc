package dev.assay.select;

import dev.assay.project.Dataset;
import dev.assay.project.Environment;
import dev.assay.project.Freshness;
import dev.assay.project.ModelNode;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.Seed;
import dev.assay.project.Snapshot;
import dev.assay.project.Source;
import dev.assay.project.Target;
import dev.assay.settings.Settings;
import dev.assay.text.Digest;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Short digests of all that can change a project's rows and verdicts. It reads files when asked, and is safe for many threads. */
public final class Digests {
    /** The parts of a node that {@code state:modified} tells apart. */
    enum Aspect {
        BODY,
        CONFIGS,
        RELATION,
        PERSISTED_DESCRIPTIONS,
        CONTRACT,
        CONTEXT;

        private final String label = name().toLowerCase(Locale.ROOT);

        String label() {
            return label;
        }
    }

    static final String HOOKS = "run:hooks";
    static final String SETUP = "run:setup";
    static final String OPTIONS = "run:options";

    private static final int KEPT_BYTES = 8;
    private static final String NAMING_MACROS = "generate_database_name generate_schema_name generate_alias_name";
    private static final String INCREMENTAL_MACROS = "process_schema_changes get_columns_in_relation alter_column_type";

    private final Project project;
    private final DataFiles files;
    private final String setup;
    private final String hooks;
    private final TemplateInputs inputs;
    private final Map<String, String> definitions = new TreeMap<>();
    private final Map<String, List<Node>> rawData = new HashMap<>();
    private final MessageDigest digest = Digest.MD5.start();

    @SuppressWarnings("IdentityHashMapUsage") // A node that was loaded again is another.
    private final Map<Node, Worked> worked = new IdentityHashMap<>();

    /** By the text that they were found in, so that they outlast a reload. */
    private final Map<String, Set<String>> lookUps = new HashMap<>();

    private final Map<String, Set<String>> earlierLookUps;

    /** What has been worked out of one node. */
    private static final class Worked {
        final String templates;
        final Set<String> ownLookUps;

        @Nullable
        Map<String, String> aspects;

        @Nullable
        String usingText;

        Worked(String templates) {
            this.templates = templates;
            this.ownLookUps = Set.copyOf(Mentioned.lookUps(templates));
        }
    }

    public Digests(Project project, Settings settings) {
        this(project, settings, null);
    }

    private Digests(Project project, Settings settings, @Nullable Digests earlier) {
        this.project = project;
        this.files = new DataFiles(settings);
        this.setup = files.ofSetup();
        this.hooks = Stream.of(project.onRunStart(), project.onRunEnd())
                .map(kind -> kind.stream().map(NodeText::code).collect(Collectors.joining(";")))
                .collect(Collectors.joining("\n"))
                .stripTrailing();
        List<String> templates = new ArrayList<>(List.of(hooks));
        Set<String> lookedUp = Mentioned.lookUps(hooks);
        for (Node node : project.graph().nodes()) {
            Worked known = earlier == null ? null : earlier.worked.get(node);
            Worked own = known == null ? new Worked(readTemplates(node)) : known;
            worked.put(node, own);
            templates.add(own.templates);
            lookedUp.addAll(own.ownLookUps);
        }
        this.inputs = new TemplateInputs(project, settings.environment(), templates, lookedUp);
        inputs.texts().forEach((name, text) -> definitions.put(name, of(text)));
        definitions.put(SETUP, of(setup));
        definitions.put(OPTIONS, of(options(project.environment())));
        if (!hooks.isEmpty()) {
            definitions.put(HOOKS, of(hooks));
        }
        this.earlierLookUps = earlier != null && earlier.definitions.equals(definitions) ? earlier.lookUps : Map.of();
    }

    /** Those of a later version. A node that it shares with this one, as the same object, is taken to have the same files. */
    public synchronized Digests next(Project version, Settings settings) {
        return new Digests(version, settings, this);
    }

    /** One digest of a node's own code, config and files, and of every macro and variable that it uses. */
    public synchronized String of(Node node) {
        StringBuilder text = new StringBuilder(ofDefinitions(usedBy(node)));
        for (Aspect aspect : List.of(Aspect.BODY, Aspect.CONFIGS, Aspect.CONTEXT)) {
            text.append(of(node, aspect));
        }
        return of(text.toString());
    }

    /** The seeds and sources that a node reads by their names, as one fixture reads another. */
    public synchronized List<Node> readByName(Node node) {
        if (rawData.isEmpty()) {
            for (Node raw : project.graph().nodes()) {
                if (raw instanceof Source || raw instanceof Seed) {
                    Mentioned.namesOf((Dataset) raw)
                            .forEach(name -> rawData.computeIfAbsent(name, first -> new ArrayList<>())
                                    .add(raw));
                }
            }
        }
        Set<String> used = usedBy(node);
        return (used.contains(Mentioned.ANY_RAW_TABLE) ? rawData.keySet() : used)
                .stream()
                        .flatMap(name -> rawData.getOrDefault(name, List.of()).stream())
                        .toList();
    }

    /** One digest of the setup scripts and of all hooks, with every macro and variable that they use; empty if there are none. */
    public synchronized String ofScripts() {
        StringBuilder text = new StringBuilder(hooks);
        for (Node node : project.graph().nodes()) {
            Stream.of("pre-hook", "post-hook").map(node.config()::texts).forEach(own -> own.forEach(text::append));
        }
        return of(setup + text + (text.isEmpty() ? "" : ofDefinitions(inputs.reachedFrom(text.toString()))));
    }

    /** The names that a node's own templates mention, however indirectly. */
    public synchronized Set<String> mentionedBy(Node node) {
        return inputs.reachedFrom(templatesOf(node));
    }

    /** Whether a node's code, or a macro that it uses, may send statements besides its own query. */
    public synchronized boolean maySendStatements(Node node) {
        return (node instanceof ModelNode model && model.language() != ModelNode.Language.SQL)
                || !Collections.disjoint(usedBy(node), Mentioned.SENDING);
    }

    /** Those names, with the macros that build a node of its kind. */
    synchronized Set<String> usedBy(Node node) {
        Set<String> used = inputs.reachedFrom(usingText(node));
        if (node instanceof Source source) {
            used.addAll(Mentioned.namesOf(source));
        }
        return used;
    }

    private String usingText(Node node) {
        StringBuilder text =
                new StringBuilder(templatesOf(node)).append(node.info().macros());
        if (node instanceof ModelNode model) {
            text.append(' ').append(model.materialization());
            if (model.isIncremental()) {
                String strategy = model.config().text("incremental_strategy").orElse("default");
                text.append(" get_incremental_" + strategy.replace('+', '_') + "_sql " + INCREMENTAL_MACROS);
            }
        } else if (node instanceof Snapshot) {
            text.append(" snapshot ").append(inputs.namesStartingWith("snapshot_"));
        }
        return text.toString();
    }

    /** Of those names, the ones that are no macro or variable: tables, the environment and dbt's objects. */
    synchronized Set<String> lookedUpBy(Node node) {
        Worked known = Objects.requireNonNull(worked.get(node));
        if (known.usingText == null) {
            known.usingText = (node instanceof Source source ? Mentioned.namesOf(source) : "") + usingText(node);
        }
        return lookUps.computeIfAbsent(
                known.usingText,
                text -> earlierLookUps.containsKey(text)
                        ? earlierLookUps.get(text)
                        : usedBy(node).stream().filter(Mentioned::isLookUp).collect(Collectors.toUnmodifiableSet()));
    }

    /** The digest of each aspect, by its label. */
    synchronized Map<String, String> aspectsOf(Node node) {
        Worked known = Objects.requireNonNull(worked.get(node));
        if (known.aspects == null) {
            known.aspects = new LinkedHashMap<>();
            for (Aspect aspect : Aspect.values()) {
                known.aspects.put(aspect.label(), of(node, aspect));
            }
        }
        return known.aspects;
    }

    /** The names that bear on every node. Where a model is placed follows the target, and that alone is no change. */
    synchronized Set<String> usedByRun() {
        Set<String> used = inputs.reachedFrom(hooks + " " + NAMING_MACROS);
        used.removeIf(name -> name.equals(Mentioned.TARGET_NAME) || name.startsWith("table:"));
        used.addAll(List.of(HOOKS, SETUP, OPTIONS));
        return used;
    }

    public Project project() {
        return project;
    }

    Map<String, String> definitions() {
        return definitions;
    }

    synchronized String of(Node node, Aspect aspect) {
        String text = switch (aspect) {
            case BODY -> NodeText.code(node) + (node instanceof Source ? setup : "") + files.of(node);
            case CONFIGS -> NodeText.configs(node);
            case RELATION -> node instanceof Dataset dataset ? NodeText.relation(dataset) : "";
            case PERSISTED_DESCRIPTIONS -> node instanceof Dataset dataset ? NodeText.descriptions(dataset) : "";
            case CONTRACT -> node instanceof Dataset dataset ? NodeText.contract(dataset) : "";
            case CONTEXT -> NodeText.context(node);
        };
        return of(text);
    }

    private String of(String text) {
        return text.isEmpty()
                ? ""
                : HexFormat.of().formatHex(digest.digest(text.getBytes(StandardCharsets.UTF_8)), 0, KEPT_BYTES);
    }

    private String ofDefinitions(Set<String> names) {
        return names.stream()
                .filter(definitions::containsKey)
                .sorted()
                .map(name -> name + definitions.get(name))
                .collect(Collectors.joining());
    }

    private String templatesOf(Node node) {
        Worked known = worked.get(node);
        return known == null ? readTemplates(node) : known.templates;
    }

    private String readTemplates(Node node) {
        String queries = node instanceof Freshness ? NodeText.context(node) : "";
        return NodeText.code(node) + " " + node.config().values().values() + files.templatesOf(node) + queries;
    }

    private static String options(Environment environment) {
        Target target = environment.target();
        return target.type()
                + target.fields().section("session_parameters").values()
                + new TreeMap<>(environment.dispatch())
                + environment.flags().values();
    }
}
