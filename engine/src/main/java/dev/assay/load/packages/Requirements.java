package dev.assay.load.packages;

import dev.assay.load.input.Folder;
import dev.assay.load.input.ProblemSink;
import dev.assay.load.input.Problems;
import dev.assay.load.yaml.Renderer;
import dev.assay.load.yaml.Yaml;
import dev.assay.load.yaml.YamlReader;
import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the packages that a project declares, and what its lock file says of them. */
final class Requirements {
    private static final String PACKAGES = "packages";

    private final Renderer renderer;
    private final ProblemSink mistakes;
    private final Path projectDir;
    private final Map<Folder, List<Requirement>> declared = new HashMap<>();

    /** An entry of the lock file, with the package's own name if dbt wrote it down. */
    record Locked(Requirement pin, @Nullable String name) {}

    Requirements(Path projectDir, Renderer renderer, Problems problems) {
        this.projectDir = projectDir;
        this.renderer = renderer;
        this.mistakes = new ProblemSink(problems, false);
    }

    List<Requirement> declaredBy(Folder project) {
        return declared.computeIfAbsent(project, this::read);
    }

    /** The lock file's entries by their keys. */
    Map<String, Locked> lockOf(Folder project) {
        Map<String, Locked> lock = new LinkedHashMap<>();
        for (Yaml entry : entries(project, "package-lock.yml")) {
            Requirement pin = requirement(entry, project);
            lock.put(pin.key(), new Locked(pin, entry.get("name").text().orElse(null)));
        }
        return lock;
    }

    private List<Requirement> read(Folder project) {
        List<Requirement> requirements = new ArrayList<>();
        for (String file : List.of("packages.yml", "dependencies.yml")) {
            for (Yaml entry : entries(project, file)) {
                mistakes.problems().attempt(() -> requirement(entry, project)).ifPresent(requirements::add);
            }
        }
        return requirements;
    }

    private List<Yaml> entries(Folder project, String file) {
        return YamlReader.read(project, file, mistakes).get(PACKAGES).items();
    }

    private Requirement requirement(Yaml written, Folder project) {
        Location location = written.location();
        Yaml entry = written.rendered(renderer, Set.of("git", "tarball"));
        if (entry.has("local")) {
            return local(entry.get("local").requiredText(), project, location);
        }
        if (entry.has("git")) {
            String revision = entry.get("revision").text().orElse("HEAD");
            return new Requirement.InGit(
                    address(entry.get("git")),
                    revision,
                    entry.get("subdirectory").text().orElse(""),
                    location);
        }
        if (entry.has("tarball")) {
            return new Requirement.Tarball(
                    address(entry.get("tarball")), entry.get("name").requiredText(), location);
        }
        if (entry.has("private")) {
            return new Requirement.Private(entry.get("private").requiredText(), location);
        }
        if (entry.has("package")) {
            return onHub(entry);
        }
        throw new AssayException(
                "This entry does not say where its package is.",
                location,
                "Give it 'package', 'git', 'local' or 'tarball'.");
    }

    private Requirement local(String written, Folder project, Location location) {
        Path folder = follow(project.root(), written);
        return new Requirement.Local(
                Files.isDirectory(folder) ? folder : follow(projectDir, written), written, location);
    }

    /** From a folder that is reached through a link, {@code ..} leads to another place than its path suggests. */
    private static Path follow(Path from, String written) {
        Path given = from.resolve(written);
        try {
            Path plain = given.normalize();
            return Files.exists(plain) && Files.isSameFile(plain, given) ? plain : given.toRealPath();
        } catch (IOException absent) {
            return given.normalize();
        }
    }

    /** A token that is not set matters only if the package has to be downloaded. */
    private Address address(Yaml written) {
        try {
            return new Address(written.rendered(renderer).requiredText(), null);
        } catch (AssayException failure) {
            return new Address(written.requiredText(), failure.problems().get(0));
        }
    }

    private static Requirement onHub(Yaml entry) {
        String name = entry.get("package").requiredText();
        if (!name.matches("\\w[\\w.-]*/\\w[\\w.-]*")) {
            throw new AssayException(
                    "'" + name + "' is not the name of a Hub package.", entry.location(), "Write it as owner/name.");
        }
        Yaml version = entry.get("version");
        if (version.isNull()) {
            throw new AssayException(
                    "The package " + name + " has no 'version'.",
                    entry.location(),
                    "Give a version, or a range of them.");
        }
        List<VersionRange> ranges = new ArrayList<>();
        for (String range : version.texts()) {
            ranges.addAll(VersionRange.parse(range)
                    .orElseThrow(() -> new AssayException(
                            "'" + range + "' is not a version.",
                            version.location(),
                            "Write 1.2.0, or [\">=1.2.0\", \"<2.0.0\"].")));
        }
        boolean prerelease = entry.get("install_prerelease")
                .or(entry.get("install-prerelease"))
                .flag(false);
        return new Requirement.OnHub(name, ranges, prerelease, entry.location());
    }
}
