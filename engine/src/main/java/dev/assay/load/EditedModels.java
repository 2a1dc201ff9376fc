package dev.assay.load;

import dev.assay.compile.Draft;
import dev.assay.compile.Inspector;
import dev.assay.load.input.Folder;
import dev.assay.load.nodes.LookedUpTables;
import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import dev.assay.project.Code;
import dev.assay.project.ModelNode;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.settings.Settings;
import dev.assay.template.Template;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Takes saved models into a loaded project, where loading it again would change nothing but their text. */
public final class EditedModels {
    /** What lets a template see a model's text while the project loads. */
    private static final List<String> READS_CODE =
            List.of("raw_code", "raw_sql", ".checksum", "'checksum'", "\"checksum\"");

    private EditedModels() {}

    /** The project with the files as they are now; empty if it must be loaded again. No other file may have changed. */
    public static Optional<Project> takenInto(Project project, Settings settings, Set<Path> saved) {
        Path folder = settings.projectDir();
        boolean macrosReadCode = project.environment().packages().stream()
                .filter(owner -> owner.root() != null)
                .flatMap(owner -> owner.macroFiles().stream())
                .map(Code::text)
                .anyMatch(EditedModels::readsCode);
        Optional<Project> edited = macrosReadCode ? Optional.empty() : Optional.of(project);
        for (Path file : saved) {
            String path = folder.relativize(file).toString().replace('\\', '/');
            edited = edited.flatMap(earlier -> takenInto(earlier, settings, path));
        }
        return edited;
    }

    private static Optional<Project> takenInto(Project project, Settings settings, String path) {
        List<Node> inFile = Stream.concat(project.graph().nodes().stream(), project.disabled().stream())
                .filter(node -> node.location().file().equals(path))
                .toList();
        if (inFile.size() != 1 || !(inFile.get(0) instanceof ModelNode model) || !isSettled(model, project)) {
            return Optional.empty();
        }
        try {
            String text = new Folder(settings.projectDir(), "").read(path).text();
            boolean loadsAlike = !text.isBlank()
                    && !readsCode(text)
                    && !looksUpOthers(model, text, project)
                    && (Template.differOnlyInOutput(model.code().text(), text)
                            || asksForTheSame(model, text, new Inspector(project.environment(), settings)));
            return loadsAlike ? Optional.of(project.withCode(model, text)) : Optional.empty();
        } catch (AssayException forLoadingToTell) {
            return Optional.empty();
        }
    }

    /** Whether nothing was found in its text, or said of its lines, that an edit of its SQL could outdate. */
    private static boolean isSettled(ModelNode model, Project project) {
        Stream<Location> warned = project.warnings().stream().flatMap(warning -> Stream.ofNullable(warning.location()));
        return model.language() == ModelNode.Language.SQL
                && project.graph().find(model.id()).orElse(null) == model
                && project.graph().defect(model).isEmpty()
                && warned.noneMatch(
                        place -> place.file().equals(model.location().file()));
    }

    /** Whether other Jinja has the same refs, config and macros. The config that it would see while loading is not kept. */
    private static boolean asksForTheSame(ModelNode model, String text, Inspector inspector) {
        Draft draft = Draft.of(model);
        return !text.contains("model.config")
                && inspector
                        .inspect(draft, model.code())
                        .isLike(inspector.inspect(
                                draft, new Code(text, model.code().start())));
    }

    /** A template that reads {@code graph} is taken to mean the datasets whose names it quotes, wherever they stand. */
    private static boolean looksUpOthers(ModelNode model, String text, Project project) {
        return !LookedUpTables.clues(text, project.graph())
                .equals(LookedUpTables.clues(model.code().text(), project.graph()));
    }

    private static boolean readsCode(String text) {
        return READS_CODE.stream().anyMatch(text::contains);
    }
}
