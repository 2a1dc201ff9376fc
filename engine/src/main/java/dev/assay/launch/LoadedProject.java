package dev.assay.launch;

import dev.assay.load.ProjectLoader;
import dev.assay.problem.AssayException;
import dev.assay.problem.Secrets;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.report.Console;
import dev.assay.result.RunListener;
import dev.assay.run.Workspace;
import dev.assay.select.Selection;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** A project with the settings that it was loaded under. Every front starts here. */
public record LoadedProject(Project project, Settings settings) {

    public static LoadedProject load(Settings settings) {
        return accepting(ProjectLoader.load(settings), settings);
    }

    /** Under {@code warn-error}, what is doubtful in the project stops the run, as in dbt. */
    public static LoadedProject accepting(Project project, Settings settings) {
        LoadedProject loaded = new LoadedProject(project, settings);
        if (settings.flag(Setting.WARN_ERROR) && !loaded.project.warnings().isEmpty()) {
            throw loaded.secrets().mask(new AssayException(loaded.project.warnings()));
        }
        return loaded;
    }

    /** What must not appear in anything that is shown or written of this project. */
    public Secrets secrets() {
        return Workspace.secrets(project, settings);
    }

    /** The selected nodes, each after its parents. */
    public List<Node> selection() {
        return Selection.of(project, settings);
    }

    /**
     * Tells of the packages, the warnings and a default selector, which the result's settings name for the report.
     *
     * @param selecting the settings that the selection is read from
     */
    public LoadedProject announce(Console console, Settings selecting) {
        console.loaded(project);
        Optional<String> narrowing = Selection.defaultSelector(project, selecting);
        narrowing.ifPresent(console::narrowedBy);
        return narrowing
                .map(name -> new LoadedProject(project, settings.with(Setting.SELECTOR, name)))
                .orElse(this);
    }

    public Workspace open(Clock clock, RunListener listener) {
        return Workspace.open(project, settings, clock, listener);
    }
}
