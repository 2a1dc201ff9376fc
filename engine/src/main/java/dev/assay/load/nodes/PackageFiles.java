package dev.assay.load.nodes;

import dev.assay.load.config.ProjectFile;
import dev.assay.load.input.IgnoreRules;
import dev.assay.load.input.Problems;
import dev.assay.project.Code;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of the root project or of one package, by kind, with the text of those that are templates or YAML. */
public final class PackageFiles {
    private final ProjectFile project;
    private final IgnoreRules ignoreRules;
    private final Map<String, List<PackageFile>> listings = new HashMap<>();
    private final Map<Kind, List<Text>> texts = new EnumMap<>(Kind.class);
    private final List<PackageFile> seeds;
    private final List<PackageFile> fixtures;

    /** The kinds of file whose text is read. */
    enum Kind {
        MODEL,
        SNAPSHOT,
        FUNCTION,
        TEST,
        ANALYSIS,
        MACRO,
        PROPERTIES,
        DOCS
    }

    /** A file and what it holds. */
    record Text(PackageFile file, Code code) {}

    public PackageFiles(ProjectFile project, Problems problems) {
        this.project = project;
        this.ignoreRules = new IgnoreRules(project.folder());
        List<String> models = project.paths("model-paths", project.paths("source-paths", List.of("models")));
        List<String> seedPaths = project.paths("seed-paths", project.paths("data-paths", List.of("seeds")));
        List<String> snapshots = project.paths("snapshot-paths", List.of("snapshots"));
        List<String> tests = project.paths("test-paths", List.of("tests"));
        List<String> analyses = project.paths("analysis-paths", List.of("analyses"));
        List<String> macros = project.paths("macro-paths", List.of("macros"));
        List<String> functions = project.paths("function-paths", List.of("functions"));
        List<String> all = new ArrayList<>();
        for (List<String> paths : List.of(models, seedPaths, snapshots, analyses, macros, tests, functions)) {
            all.addAll(paths);
        }
        List<PackageFile> singular = find(tests, ".sql");
        List<PackageFile> macroFiles = find(macros, ".sql");
        macroFiles.addAll(extract(singular, "generic/"));
        extract(singular, "fixtures/");
        seeds = find(seedPaths, ".csv");
        fixtures = extract(find(tests, ".csv", ".sql"), "fixtures/");
        read(Kind.MODEL, find(models, ".sql", ".py"), problems);
        read(Kind.SNAPSHOT, find(snapshots, ".sql"), problems);
        read(Kind.FUNCTION, find(functions, ".sql", ".py", ".js"), problems);
        read(Kind.TEST, singular, problems);
        read(Kind.ANALYSIS, find(analyses, ".sql"), problems);
        read(Kind.MACRO, macroFiles, problems);
        read(Kind.PROPERTIES, find(all, ".yml", ".yaml"), problems);
        read(Kind.DOCS, find(project.paths("docs-paths", all), ".md"), problems);
    }

    public ProjectFile project() {
        return project;
    }

    public List<Code> macroFiles() {
        return texts(Kind.MACRO).stream().map(Text::code).toList();
    }

    /** Whether a template or YAML file calls into a package, as {@code name.macro} or through {@code dispatch}. */
    public boolean calls(String packageName) {
        return texts.entrySet().stream()
                        .filter(kind -> kind.getKey() != Kind.DOCS)
                        .anyMatch(kind ->
                                kind.getValue().parallelStream().anyMatch(text -> calls(text.code(), packageName)))
                || calls(project.folder().read(ProjectFile.NAME), packageName);
    }

    /** Whether one file calls into a package. */
    public static boolean calls(Code file, String packageName) {
        String text = file.text();
        for (int at = text.indexOf(packageName); at >= 0; at = text.indexOf(packageName, at + 1)) {
            int end = at + packageName.length();
            if (text.startsWith(".", end) || text.startsWith("')", end) || text.startsWith("\")", end)) {
                return true;
            }
        }
        return false;
    }

    List<Text> texts(Kind kind) {
        return texts.getOrDefault(kind, List.of());
    }

    List<PackageFile> seeds() {
        return seeds;
    }

    /** The files that hold rows for unit tests. */
    List<PackageFile> fixtures() {
        return fixtures;
    }

    /** A file that cannot be read counts as empty, so that what refers to it is not reported as well. */
    private void read(Kind kind, List<PackageFile> files, Problems problems) {
        texts.put(kind, problems.gather(files, file -> {
            Code code = problems.attempt(file::read).orElse(new Code("", file.location()));
            return List.of(new Text(file, code));
        }));
    }

    private List<PackageFile> find(List<String> searchPaths, String... extensions) {
        List<String> wanted = List.of(extensions);
        Map<String, PackageFile> byPath = new LinkedHashMap<>();
        for (String searchPath : searchPaths) {
            for (PackageFile file : listings.computeIfAbsent(searchPath, this::list)) {
                if (wanted.contains(file.extension())) {
                    byPath.putIfAbsent(file.path(), file);
                }
            }
        }
        byPath.remove(ProjectFile.NAME);
        return new ArrayList<>(byPath.values());
    }

    private List<PackageFile> list(String searchPath) {
        List<PackageFile> files = new ArrayList<>();
        for (String relative : project.folder().list(searchPath)) {
            PackageFile file = new PackageFile(project, searchPath, relative);
            if (!ignoreRules.ignores(file.path())) {
                files.add(file);
            }
        }
        return files;
    }

    /** Takes the files of one sub-folder out of a list. */
    private static List<PackageFile> extract(List<PackageFile> files, String subFolder) {
        List<PackageFile> inside = files.stream()
                .filter(file -> file.relative().startsWith(subFolder))
                .toList();
        files.removeIf(file -> file.relative().startsWith(subFolder));
        return inside;
    }
}
