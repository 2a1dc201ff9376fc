package dev.assay.load.packages;

import dev.assay.load.input.TextFile;
import dev.assay.problem.Location;
import dev.assay.project.Code;
import dev.assay.project.Config;
import dev.assay.project.DbtPackage;
import dev.assay.project.Target;
import dev.assay.sql.Dialect;
import java.util.ArrayList;
import java.util.List;

/** dbt's global macros and the editions of packages that ship with Assay. */
public final class BuiltIn {
    /** The names of the editions, each before those that it may call. */
    static final List<String> EDITIONS = List.of("dbt_expectations", "dbt_utils");

    private static final List<String> PUBLISHERS = List.of("dbt-labs", "fishtown-analytics", "calogica", "metaplane");

    private static final String GLOBAL_MACROS = "/dev/assay/macros/";
    private static final String INDEX = "index.txt";

    private BuiltIn() {}

    /** Opens Assay's jar, whose long index a JVM that starts from a class archive has not read yet. */
    public static void warmUp() {
        TextFile.resource(GLOBAL_MACROS + INDEX, "dbt");
    }

    /** The macros that all adapters share, and those of the target's own. */
    public static DbtPackage globalMacros(Target target) {
        return read(
                "dbt",
                "built in",
                GLOBAL_MACROS,
                Dialect.of(target.type()).conventions().macroFiles());
    }

    /** An early edition of dbt_utils also has the macros that its version 1.0 dropped. */
    static DbtPackage edition(String name, boolean early) {
        List<String> further = early && name.equals("dbt_utils") ? List.of("macros/before_1_0.sql") : List.of();
        return read(name, "Assay's built-in edition", "/dev/assay/packages/" + name + "/", further);
    }

    /** Whether a requirement admits only versions before 1.0. */
    static boolean isEarly(Requirement wanted) {
        if (wanted instanceof Requirement.InGit git) {
            return git.revision().matches("v?0\\.\\d.*");
        }
        Version first = Version.parse("1.0.0").orElseThrow();
        return wanted instanceof Requirement.OnHub onHub
                && onHub.ranges().stream()
                        .anyMatch(range -> !range.operator().contains(">")
                                && range.bound().compareTo(first)
                                        < (range.operator().equals("<") ? 1 : 0));
    }

    /** Whether an edition stands in for this very package, and not merely for one of its name. */
    static boolean standsInFor(Requirement wanted) {
        String path = "/" + wanted.key().replace(':', '/');
        return EDITIONS.contains(wanted.likelyName())
                && !(wanted instanceof Requirement.Local)
                && PUBLISHERS.stream().anyMatch(publisher -> path.contains("/" + publisher + "/"));
    }

    /** The packages that the original of an edition would bring with it. */
    static List<Requirement> dependenciesOf(String edition, Location declared) {
        if (!edition.equals("dbt_expectations")) {
            return List.of();
        }
        List<VersionRange> ranges = VersionRange.parse(">=0.9.0,<1.0.0").orElseThrow();
        return List.of(new Requirement.OnHub("godatadriven/dbt_date", ranges, false, declared));
    }

    private static DbtPackage read(String name, String origin, String folder, List<String> further) {
        List<String> paths = new ArrayList<>(
                TextFile.resource(folder + INDEX, name).text().lines().toList());
        paths.addAll(further);
        List<Code> files = new ArrayList<>();
        for (String path : paths) {
            if (path.endsWith(".sql")) {
                files.add(TextFile.resource(folder + path, "<" + name + ">/" + path));
            }
        }
        return new DbtPackage(name, origin, null, List.copyOf(files), Config.EMPTY);
    }
}
