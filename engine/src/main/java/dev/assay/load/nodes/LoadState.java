package dev.assay.load.nodes;

import dev.assay.compile.Draft;
import dev.assay.compile.Inspection;
import dev.assay.compile.Inspector;
import dev.assay.compile.context.Docs;
import dev.assay.load.config.ConfigLayers;
import dev.assay.load.config.Configs;
import dev.assay.load.input.ProblemSink;
import dev.assay.load.input.Problems;
import dev.assay.load.yaml.Renderer;
import dev.assay.load.yaml.Yaml;
import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.project.BehaviorFlag;
import dev.assay.project.Code;
import dev.assay.project.Config;
import dev.assay.project.Environment;
import dev.assay.project.Placement;
import dev.assay.project.ResourceType;
import dev.assay.project.Target;
import dev.assay.settings.Settings;
import dev.assay.sql.Dialect;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the makers of nodes share while one project loads. It is safe for many threads. */
final class LoadState {
    static final Inspection NOTHING = new Inspection(List.of(), List.of(), List.of());

    private final Environment environment;
    private final Inspector inspector;
    private final Configs configs;
    private final Problems problems;
    private final Map<String, Renderer> renderers;
    private final Set<String> faulty = ConcurrentHashMap.newKeySet();
    private final Map<String, Problem> defects = new ConcurrentHashMap<>();

    LoadState(Environment environment, Settings settings, List<PackageFiles> packages, Problems problems) {
        this.environment = environment;
        this.inspector = new Inspector(environment, settings);
        this.configs = new Configs(packages.stream().map(PackageFiles::project).toList(), problems);
        this.problems = problems;
        this.renderers = new HashMap<>();
        Docs docs = DocsBlocks.read(packages, problems);
        for (PackageFiles files : packages) {
            String name = files.project().name();
            renderers.put(name, Renderer.of(inspector.properties(name, docs)));
        }
    }

    private LoadState(LoadState shared, Problems problems) {
        this.environment = shared.environment;
        this.inspector = shared.inspector;
        this.configs = shared.configs;
        this.renderers = shared.renderers;
        this.problems = problems;
    }

    /** One that knows of no fault so far, and notes its own apart. */
    LoadState with(Problems own) {
        return new LoadState(this, own);
    }

    /** One that knows of all faults so far, and notes further ones apart. */
    LoadState copy() {
        LoadState copy = with(problems.copy());
        copy.faulty.addAll(faulty);
        copy.defects.putAll(defects);
        return copy;
    }

    /** Whether nothing at all has been noted. */
    boolean isClean() {
        return problems.isEmpty() && faulty.isEmpty() && defects.isEmpty();
    }

    Dialect dialect() {
        return Dialect.of(environment.target().type());
    }

    Environment environment() {
        return environment;
    }

    Inspector inspector() {
        return inspector;
    }

    Configs configs() {
        return configs;
    }

    Problems problems() {
        return problems;
    }

    ProblemSink mistakes(PackageFile file) {
        return new ProblemSink(problems, file.owner().isRoot());
    }

    Renderer renderer(PackageFile file) {
        return Objects.requireNonNull(renderers.get(file.owner().name()));
    }

    /** A layer of config from a properties file. */
    Config layer(ResourceType type, Collection<Yaml> entries, PackageFile file) {
        return ConfigLayers.read(type, entries, mistakes(file));
    }

    /** The layers of config that a node's template sets. */
    List<Config> layers(Draft node, Inspection inspection, PackageFile file) {
        return ConfigLayers.ofCalls(node.type(), inspection.configs(), node.location(), mistakes(file));
    }

    /** A node with dbt's usual id, and the config that its fqn and layers give it. */
    Draft draft(ResourceType type, String name, List<String> fqn, List<Config> layers, PropertiesEntry entry) {
        String id = type.label() + "." + fqn.get(0) + "." + name;
        Config config = configs.resolve(type, fqn, layers);
        String lastName = fqn.get(fqn.size() - 1);
        return new Draft(id, type, lastName, fqn.get(0), fqn, entry.file().path(), entry.location(), config, null);
    }

    /** The node, with its config worked out again from the given layers. */
    Draft configured(Draft node, List<Config> layers) {
        return Drafts.withConfig(node, configs.resolve(node.type(), node.fqn(), layers));
    }

    /** Inspects a node's code. A fault in it is noted, unless the node is disabled and so will never run. */
    Inspection inspect(Draft node, Code code) {
        try {
            return inspector.inspect(node, code);
        } catch (AssayException failure) {
            note(failure, node);
            return NOTHING;
        }
    }

    /** Notes why a dataset cannot be built, where dbt too would load it. */
    void refuse(String id, Problem defect) {
        defects.putIfAbsent(id, defect);
    }

    Map<String, Problem> defects() {
        return defects;
    }

    /** Where the naming macros put a node. One that they give no name cannot be built, unless it needs none. */
    Placement place(Draft node) {
        try {
            Placement placed = inspector.place(node);
            if (!placed.schema().isEmpty() && !placed.identifier().isEmpty()) {
                return placed;
            }
            String macro = placed.schema().isEmpty() ? "generate_schema_name" : "generate_alias_name";
            String nameless = macro + " gave no name for '" + node.name() + "'.";
            if (placed.schema().isEmpty()
                    && environment.isOn(BehaviorFlag.REQUIRE_VALID_SCHEMA_FROM_GENERATE_SCHEMA_NAME)) {
                throw new AssayException(nameless);
            }
            if (!"ephemeral".equals(node.config().raw("materialized"))) {
                refuse(node.id(), new Problem(nameless, node.location(), null));
            }
        } catch (AssayException failure) {
            note(failure, node);
        }
        return inTargetSchema(node.name(), "");
    }

    Placement inTargetSchema(String identifier, String schemaSuffix) {
        Target target = environment.target();
        return new Placement(target.database(), target.schema() + schemaSuffix, identifier, environment.quoting());
    }

    /** The text of a {@code description} of the node or of a part of it, with its docs blocks filled in. */
    String description(Yaml described, PackageFile file, Draft node) {
        try {
            Yaml description = described.get("description");
            if (description.isNull() || !Drafts.isEnabled(node.config())) {
                return "";
            }
            return Objects.toString(description.rendered(renderer(file)).plain(), "");
        } catch (AssayException failure) {
            note(failure, node);
            return "";
        }
    }

    /** Whether a node's templates have failed, so that its config and its name are not to be trusted. */
    boolean isFaulty(String id) {
        return faulty.contains(id);
    }

    private void note(AssayException failure, Draft node) {
        faulty.add(node.id());
        if (Drafts.isEnabled(node.config())) {
            problems.add(failure.orAt(node.location()));
        }
    }
}
