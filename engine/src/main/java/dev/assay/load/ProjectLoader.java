package dev.assay.load;

import dev.assay.compile.ValueRenderer;
import dev.assay.load.config.DotEnv;
import dev.assay.load.config.Profiles;
import dev.assay.load.config.ProjectFile;
import dev.assay.load.config.ProjectFlags;
import dev.assay.load.config.Selectors;
import dev.assay.load.config.Vars;
import dev.assay.load.input.Folder;
import dev.assay.load.input.ProblemSink;
import dev.assay.load.input.Problems;
import dev.assay.load.nodes.LoadedNodes;
import dev.assay.load.nodes.NodeLoader;
import dev.assay.load.nodes.PackageFiles;
import dev.assay.load.packages.BuiltIn;
import dev.assay.load.packages.Found;
import dev.assay.load.packages.Packages;
import dev.assay.load.yaml.Renderer;
import dev.assay.load.yaml.Yaml;
import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.problem.Secrets;
import dev.assay.project.Code;
import dev.assay.project.Config;
import dev.assay.project.DbtPackage;
import dev.assay.project.Environment;
import dev.assay.project.NamedSelector;
import dev.assay.project.Project;
import dev.assay.project.Target;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import dev.assay.template.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;

/** Loads a dbt project. It never connects to a warehouse, and writes only to the package cache. */
public final class ProjectLoader {
    private final Settings settings;
    private final Settings given;
    private final Problems problems;
    private final ProblemSink ownMistakes;
    private final Config givenVars;
    private final Config fileVars;
    private final Profiles profiles;
    private final Target target;
    private final Renderer renderer;
    private final PackageFiles root;
    private final Map<Folder, PackageFiles> packageFiles = new HashMap<>();
    private final Set<String> optionalPackages = new HashSet<>();

    /** Made-up variables only serve to find further missing ones, and never reach the address of a package. */
    private ProjectLoader(Settings given, Map<String, String> madeUp, Problems problems) {
        this.given = given;
        this.settings = given.withDefaultVariables(madeUp);
        this.problems = problems;
        ownMistakes = new ProblemSink(problems, true);
        problems.attempt(() -> DotEnv.read(given));
        Folder folder = new Folder(settings.projectDir(), "");
        Yaml written = ProjectFile.read(folder, ownMistakes);
        givenVars = Vars.given(settings, ownMistakes);
        fileVars = Vars.ofVarsFile(folder, written, ownMistakes);
        Renderer early = Renderer.of(ValueRenderer.withSecrets(settings, vars(), null));
        String profile = written.get("profile").rendered(early).text().orElse("default");
        profiles = new Profiles(profile, settings, early, problems);
        target = profiles.target();
        renderer = Renderer.of(ValueRenderer.forProjectFile(settings, vars(), target));
        root = new PackageFiles(new ProjectFile(folder, written, null, renderer, ownMistakes), problems);
    }

    /** The project in the settings' folder. Throws one {@link AssayException} with all that is wrong with it. */
    public static Project load(Settings settings) {
        return loadEditable(settings).project();
    }

    /** The same, keeping the parsed files, so that it can take in saved models. */
    public static EditableProject loadEditable(Settings settings) {
        ForkJoinPool.commonPool().execute(ProjectLoader::warmUp);
        return reportingAll(settings, ProjectLoader::project);
    }

    /** Does the slow parts of a first load that need no project, so that another thread can do them ahead of time. */
    public static void warmUp() {
        Template.warmUp();
        BuiltIn.warmUp();
    }

    /**
     * Downloads the declared packages that are not in dbt_packages/ into the cache, and gives every package. Unlike a
     * run, this looks for newer versions, and fetches the originals of the built-in editions.
     */
    public static List<DbtPackage> installPackages(Settings settings) {
        return reportingAll(settings, loader -> loader.packages(loader.resolve(true)));
    }

    /** The settings with the variables of the project's {@code .env} file. Loading reports a faulty file. */
    public static Settings withDotEnv(Settings settings) {
        return new Problems()
                .attempt(() -> settings.withDefaultVariables(DotEnv.read(settings)))
                .orElse(settings);
    }

    /** The settings with the project file's {@code target-path}, if they name none. Loading reports a faulty file. */
    public static Settings withOwnTargetPath(Settings settings) {
        return settings.text(Setting.TARGET_PATH)
                .or(() -> ownTargetPath(settings))
                .filter(path -> !path.isBlank())
                .map(path -> settings.with(Setting.TARGET_PATH, path))
                .orElse(settings);
    }

    private static Optional<String> ownTargetPath(Settings settings) {
        ProblemSink unheard = new ProblemSink(new Problems(), false);
        try {
            Yaml written = ProjectFile.read(new Folder(settings.projectDir(), ""), unheard);
            ValueRenderer values = ValueRenderer.forProjectFile(settings, Vars.given(settings, unheard), null);
            return written.get("target-path").rendered(Renderer.of(values)).text();
        } catch (AssayException reportedOnLoading) {
            return Optional.empty();
        }
    }

    private static <T> T reportingAll(Settings settings, Function<ProjectLoader, T> work) {
        Problems problems = new Problems();
        Optional<T> result = problems.attempt(() -> work.apply(new ProjectLoader(settings, Map.of(), problems)));
        if (problems.errorCount() > 0) {
            List<Problem> all = MissingVariables.addTo(problems.errors(), madeUp -> trial(settings, madeUp, work));
            throw Secrets.of(settings.environment(), Map.of()).mask(new AssayException(Problems.onePerFault(all)));
        }
        return result.orElseThrow();
    }

    private static <T> List<Problem> trial(
            Settings settings, Map<String, String> madeUp, Function<ProjectLoader, T> work) {
        Problems problems = new Problems();
        problems.attempt(() -> work.apply(new ProjectLoader(settings, madeUp, problems)));
        return problems.errors();
    }

    private EditableProject project() {
        int earlierErrors = problems.errorCount();
        Packages.Resolution resolution = resolve(false);
        if (problems.errorCount() > earlierErrors && settings.equals(given)) {
            problems.throwIfAny();
        }
        ProjectFile file = root.project();

        List<DbtPackage> packages = new ArrayList<>();
        packages.add(
                asPackage(root, "this project", Vars.overlaid(file.get("vars").config(), fileVars)));
        packages.addAll(packages(resolution));
        packages.add(BuiltIn.globalMacros(target));
        Environment environment = new Environment(
                List.copyOf(packages),
                target,
                givenVars,
                file.dispatch(),
                ProjectFile.quoting(file.get("quoting"), ProjectFile.defaultQuoting(target)),
                ProjectFlags.read(file, profiles.config(), settings, problems));
        List<NamedSelector> selectors = problems.attempt(() -> Selectors.read(file.folder(), renderer, ownMistakes))
                .orElse(List.of());
        LoadedNodes nodes = new NodeLoader(environment, allFiles(resolution), settings, problems).load(selectors);
        return new EditableProject(given, nodes, optionalPackages);
    }

    /** Finds the packages, and again for as long as those that were found call optional ones. */
    private Packages.Resolution resolve(boolean refresh) {
        Renderer withSecrets = Renderer.of(ValueRenderer.withSecrets(given, vars(), target));
        Packages packages = new Packages(root.project(), given, withSecrets, problems, refresh);
        Set<String> called = new HashSet<>();
        while (true) {
            Packages.Resolution resolution = packages.resolve(called);
            optionalPackages.addAll(resolution.optional());
            boolean more = false;
            for (String name : resolution.optional()) {
                more |= isCalled(name, resolution) && called.add(name);
            }
            if (!more) {
                return resolution;
            }
        }
    }

    private boolean isCalled(String packageName, Packages.Resolution resolution) {
        for (PackageFiles files : allFiles(resolution)) {
            if (files.calls(packageName)) {
                return true;
            }
        }
        for (DbtPackage edition : resolution.editions()) {
            for (Code file : edition.macroFiles()) {
                if (PackageFiles.calls(file, packageName)) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<PackageFiles> allFiles(Packages.Resolution resolution) {
        List<PackageFiles> all = new ArrayList<>(List.of(root));
        for (Found found : resolution.folders()) {
            all.add(filesOf(found));
        }
        return all;
    }

    private List<DbtPackage> packages(Packages.Resolution resolution) {
        List<DbtPackage> packages = new ArrayList<>();
        for (Found found : resolution.folders()) {
            PackageFiles files = filesOf(found);
            String origin = Secrets.of(settings.environment(), Map.of()).mask(found.origin());
            packages.add(asPackage(files, origin, files.project().get("vars").config()));
        }
        packages.addAll(resolution.editions());
        return packages;
    }

    private PackageFiles filesOf(Found found) {
        return packageFiles.computeIfAbsent(found.folder(), folder -> {
            ProblemSink mistakes = new ProblemSink(problems, false);
            return new PackageFiles(
                    new ProjectFile(folder, ProjectFile.read(folder, mistakes), root.project(), renderer, mistakes),
                    problems);
        });
    }

    private static DbtPackage asPackage(PackageFiles files, String origin, Config vars) {
        ProjectFile file = files.project();
        return new DbtPackage(file.name(), origin, file.folder().root(), files.macroFiles(), vars, file.whole());
    }

    /** The vars that the files at the top of the project can use. */
    private Config vars() {
        return Vars.overlaid(fileVars, givenVars);
    }
}
