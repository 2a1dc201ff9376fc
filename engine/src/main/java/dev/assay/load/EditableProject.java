package dev.assay.load;

import dev.assay.load.input.Folder;
import dev.assay.load.nodes.LoadedNodes;
import dev.assay.load.nodes.PackageFiles;
import dev.assay.problem.AssayException;
import dev.assay.project.Code;
import dev.assay.project.Project;
import dev.assay.settings.Settings;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** A loaded project that can take in saved models without reading its other files again. */
public final class EditableProject {
    private final Settings settings;
    private final LoadedNodes nodes;
    private final Set<String> optionalPackages;
    private final Project project;

    /** An optional package is part of the project for as long as a file calls it. */
    EditableProject(Settings settings, LoadedNodes nodes, Set<String> optionalPackages) {
        this.settings = settings;
        this.nodes = nodes;
        this.optionalPackages = optionalPackages;
        this.project = nodes.project();
    }

    /** Those that it was loaded under. */
    public Settings settings() {
        return settings;
    }

    public Project project() {
        return project;
    }

    /**
     * The project with the files as they are now, given that no other has changed. Where it is empty, all must be loaded
     * again. Either way this one is used up.
     */
    public Optional<EditableProject> withSaved(Set<Path> files) {
        try {
            Optional<LoadedNodes> edited = Optional.of(nodes);
            for (Path file : files) {
                String path = Folder.slashed(settings.projectDir().relativize(file));
                edited = edited.flatMap(earlier -> earlier.withModelReadAgain(path, this::callSamePackages));
            }
            return edited.map(later -> new EditableProject(settings, later, optionalPackages));
        } catch (AssayException forLoadingToTell) {
            return Optional.empty();
        }
    }

    private boolean callSamePackages(Code before, Code after) {
        return optionalPackages.stream()
                .allMatch(name -> PackageFiles.calls(before, name) == PackageFiles.calls(after, name));
    }
}
