package dev.assay.load.nodes;

import dev.assay.load.input.Problems;
import dev.assay.project.Code;
import dev.assay.project.Node;
import dev.assay.project.Project;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;

/** All nodes of a project, before they are checked against each other, with what it takes to read a model again. */
public final class LoadedNodes {
    /** The parts of a model's config that bear on how other nodes load. */
    private static final List<String> SEEN_BY_OTHERS = List.of("enabled", "access", "group");

    private final List<Node> nodes;
    private final List<Definition> models;
    private final Patches patches;
    private final Lookup lookup;
    private final LoadState loading;
    private final ProjectAssembly assembly;

    LoadedNodes(
            List<Node> nodes,
            List<Definition> models,
            Patches patches,
            Lookup lookup,
            LoadState loading,
            ProjectAssembly assembly) {
        this.nodes = nodes;
        this.models = models;
        this.patches = patches;
        this.lookup = lookup;
        this.loading = loading;
        this.assembly = assembly;
    }

    /** The project; throws all the problems that were noted, here or earlier. */
    public Project project() {
        return assembly.of(nodes, loading.copy());
    }

    /**
     * The nodes with one model's file as it is now. It is empty if the file is not just a model's, if other nodes would
     * load differently, or if either text gives anything to complain of, since complaints are not kept by their files.
     */
    public Optional<LoadedNodes> withModelReadAgain(String path, BiPredicate<Code, Code> mayReplace) {
        List<Node> inFile = nodes.stream()
                .filter(node -> node.location().file().equals(path))
                .toList();
        Definition before = models.stream()
                .filter(model -> model.location().file().equals(path))
                .findAny()
                .orElse(null);
        if (before == null || inFile.size() != 1 || holdsMacros(path)) {
            return Optional.empty();
        }
        Definition after = before.withCode(before.file().read());
        LoadState trial = loading.with(new Problems());
        Pending earlier = new FileNode(before, patches.of(before), trial).pending();
        Pending later = new FileNode(after, patches.of(after), trial).pending();
        boolean isSeenAlike = SEEN_BY_OTHERS.stream()
                .allMatch(key -> Objects.equals(
                        earlier.info().config().raw(key), later.info().config().raw(key)));
        if (!isSeenAlike || !later.isEnabled() || !trial.isClean() || !mayReplace.test(before.code(), after.code())) {
            return Optional.empty();
        }
        Lookup.Links links = lookup.link(
                later.references(), after.packageName(), later.info().config());
        if (!links.missing().isEmpty() || !links.disabled().isEmpty()) {
            return Optional.empty();
        }
        List<Node> changed = replacing(nodes, inFile.get(0), later.finish(links.parents()));
        return Optional.of(
                new LoadedNodes(changed, replacing(models, before, after), patches, lookup, loading, assembly));
    }

    private boolean holdsMacros(String path) {
        return loading.environment().packages().stream()
                .flatMap(owner -> owner.macroFiles().stream())
                .anyMatch(file -> file.start().file().equals(path));
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the content of thousands of nodes would take long.
    private static <T> List<T> replacing(List<T> all, T old, T with) {
        return all.stream().map(item -> item == old ? with : item).toList();
    }
}
