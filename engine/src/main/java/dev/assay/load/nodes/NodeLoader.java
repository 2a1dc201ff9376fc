package dev.assay.load.nodes;

import dev.assay.compile.Reference;
import dev.assay.load.input.Problems;
import dev.assay.project.Code;
import dev.assay.project.Declaration;
import dev.assay.project.Environment;
import dev.assay.project.NamedSelector;
import dev.assay.project.Node;
import dev.assay.project.ResourceType;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Makes all nodes: first those that can be referred to, then the links between them, and then the tests. */
public final class NodeLoader {
    private static final Map<ResourceType, String> SECTIONS = Map.of(
            ResourceType.MODEL,
            "models",
            ResourceType.SEED,
            "seeds",
            ResourceType.SNAPSHOT,
            "snapshots",
            ResourceType.FUNCTION,
            "functions",
            ResourceType.ANALYSIS,
            "analyses",
            ResourceType.TEST,
            "data_tests");

    private final List<PackageFiles> packages;
    private final Settings settings;
    private final Problems problems;
    private final LoadState loading;
    private final Properties properties;
    private final List<Patch> patches = new ArrayList<>();
    private final StringBuilder unreadSnapshots = new StringBuilder();

    /** Takes the files of the root project first, and then those of each package that has a folder. */
    public NodeLoader(Environment environment, List<PackageFiles> packages, Settings settings, Problems problems) {
        this.packages = packages;
        this.settings = settings;
        this.problems = problems;
        this.loading = new LoadState(environment, settings, packages, problems);
        this.properties = new Properties(packages, loading);
    }

    /** The nodes. What is wrong with them is noted, and thrown when they are made into a project. */
    public LoadedNodes load(List<NamedSelector> selectors) {
        List<SourceTable> sources = SourceTable.allIn(properties.section("sources"), loading);
        List<Pending> pending = problems.gather(sources, table -> table.pending(loading));
        pending.addAll(read(find(ResourceType.SEED), FileNode::pending));
        pending.addAll(read(find(ResourceType.SNAPSHOT), FileNode::pending));
        Described models = find(ResourceType.MODEL);
        pending.addAll(read(models, FileNode::pending));
        pending.addAll(read(find(ResourceType.ANALYSIS), FileNode::pending));
        pending.addAll(functions());
        Declarations declarations = new Declarations(properties, loading);
        pending.addAll(declarations.inProperties());
        Lookup lookup = new Lookup(pending, packages, problems);
        List<Node> nodes = link(pending, lookup);
        nodes.addAll(tests(sources, nodes, lookup));
        nodes.addAll(new DroppedTestNodes(patches, sources, properties.section("unit_tests"), pending, lookup, loading)
                .make());
        nodes.addAll(ApprovalNodes.of(nodes, settings, loading));
        List<Declaration> onRunStart = hooks(declarations.hooks(packages, "on-run-start"), lookup);
        List<Declaration> onRunEnd = hooks(declarations.hooks(packages, "on-run-end"), lookup);

        ProjectAssembly assembly =
                new ProjectAssembly(properties, onRunStart, onRunEnd, selectors, declarations.groups());
        return new LoadedNodes(nodes, models.definitions(), models.patches(), lookup, loading, assembly);
    }

    /** The nodes of a type that has files of its own, and what the properties files say of them. */
    private record Described(List<Definition> definitions, Patches patches) {}

    private Described find(ResourceType type) {
        List<Definition> definitions = new ArrayList<>();
        Map<String, Set<String>> names = new LinkedHashMap<>();
        for (PackageFiles files : packages) {
            Set<String> ownNames = new LinkedHashSet<>();
            for (Definition definition : Definition.allIn(files, type, properties, problems, unreadSnapshots::append)) {
                definitions.add(definition);
                ownNames.add(definition.name());
            }
            names.put(files.project().name(), ownNames);
        }
        Patches matched = new Patches(properties.section(Objects.requireNonNull(SECTIONS.get(type))), names, loading);
        if (type != ResourceType.TEST && type != ResourceType.ANALYSIS) {
            patches.addAll(matched.all());
        }
        return new Described(definitions, matched);
    }

    private <T> List<T> read(Described files, Function<FileNode, T> finish) {
        return problems.gather(
                files.definitions(),
                file -> List.of(finish.apply(new FileNode(file, files.patches().of(file), loading))));
    }

    /** A file that holds an overload is no node of its own. */
    private List<Pending> functions() {
        List<Pending> functions = new ArrayList<>();
        Map<String, List<FileNode>> byPackage = read(find(ResourceType.FUNCTION), file -> file).stream()
                .collect(Collectors.groupingBy(
                        file -> file.draft().packageName(), LinkedHashMap::new, Collectors.toList()));
        for (List<FileNode> files : byPackage.values()) {
            Map<String, Code> bodies = new LinkedHashMap<>();
            files.forEach(file -> bodies.put(file.draft().name(), file.code()));
            List<String> overloads = problems.gather(files, FileNode::overloadNames);
            functions.addAll(problems.gather(
                    files,
                    file -> overloads.contains(file.draft().name())
                                    && file.overloadNames().isEmpty()
                            ? List.of()
                            : List.of(file.function(bodies))));
        }
        return functions;
    }

    private List<Node> link(List<Pending> pending, Lookup lookup) {
        return problems.gather(
                pending, node -> List.of(node.finish(node.isEnabled() ? parents(node, lookup) : List.of())));
    }

    private List<String> parents(Pending node, Lookup lookup) {
        List<Reference> references = node.references();
        if (!properties.isComplete()) {
            references = references.stream()
                    .filter(reference -> reference instanceof Reference.Ref ref && ref.version() == null)
                    .toList();
        }
        if (!unreadSnapshots.isEmpty()) {
            references = references.stream()
                    .filter(reference ->
                            !(reference instanceof Reference.Ref ref && unreadSnapshots.indexOf(ref.name()) >= 0))
                    .toList();
        }
        Lookup.Links links =
                lookup.link(references, node.info().packageName(), node.info().config());
        problems.addAll(links.missing());
        problems.addAll(links.disabled());
        return links.parents();
    }

    private List<Node> tests(List<SourceTable> sources, List<Node> nodes, Lookup lookup) {
        DataTests dataTests = new DataTests(
                lookup, loading, new TestInspections(loading.inspector()), settings.flag(Setting.STORE_FAILURES));
        List<Node> tests = problems.gather(sources, table -> GenericTests.of(table, dataTests, loading));
        tests.addAll(problems.gather(patches, patch -> GenericTests.of(patch, dataTests, loading)));
        tests.addAll(read(find(ResourceType.TEST), dataTests::make));
        List<PropertiesEntry> unitTests = properties.section("unit_tests");
        if (!unitTests.isEmpty()) {
            tests.addAll(problems.gather(unitTests, new UnitTests(loading, lookup, packages, nodes)::make));
        }
        return tests;
    }

    private List<Declaration> hooks(List<Pending> pending, Lookup lookup) {
        List<Declaration> hooks = new ArrayList<>();
        for (Node node : link(pending, lookup)) {
            if (node instanceof Declaration hook && Drafts.isEnabled(hook.config())) {
                hooks.add(hook);
            }
        }
        return List.copyOf(hooks);
    }
}
