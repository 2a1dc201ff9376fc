package dev.assay.load.nodes;

import dev.assay.load.config.KnownKeys;
import dev.assay.load.input.WarningKind;
import dev.assay.problem.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches the entries of one section of the properties files with the files that they describe. */
final class Patches {
    private static final KnownKeys KEYS = new KnownKeys(
            "name description config meta docs group access contract constraints columns tests data_tests versions"
                    + " latest_version deprecation_date time_spine quote_columns relation tags semantic_model metrics"
                    + " derived_semantics agg_time_dimension primary_entity arguments returns overloads",
            "columns tests data_tests versions constraints");

    private final List<Patch> all = new ArrayList<>();
    private final Map<String, List<Patch>> byFile = new HashMap<>();

    /** Takes the names of the nodes that exist, by package, with the root project first. */
    Patches(List<PropertiesEntry> entries, Map<String, Set<String>> names, LoadState loading) {
        for (PropertiesEntry entry : entries) {
            KEYS.check(entry.yaml(), loading.mistakes(entry.file()));
            all.addAll(loading.problems().attempt(() -> Patch.allIn(entry)).orElse(List.of()));
        }
        int missing = 0;
        for (Patch patch : all) {
            String file = fileOf(patch, names);
            PropertiesEntry entry = patch.entry();
            if (file != null) {
                byFile.computeIfAbsent(file, key -> new ArrayList<>(1)).add(patch);
            } else if (entry.file().owner().isRoot()) {
                String wanted = patch.fileNames().get(0);
                Set<String> known = names.getOrDefault(entry.packageName(), Set.of());
                String section = entry.yaml().key();
                String hint = missing++ < Lookup.MAX_HINTS ? Spelling.didYouMean(wanted, known) : null;
                loading.problems()
                        .warn(
                                WarningKind.NOTHING_TO_DESCRIBE,
                                "There is no '" + wanted + "' among the " + section + ".",
                                entry.location(),
                                hint);
            }
        }
    }

    /** Every patch, whether or not its file exists. */
    List<Patch> all() {
        return all;
    }

    /** The patches of a file, of which there should be at most one. */
    List<Patch> of(Definition file) {
        return byFile.getOrDefault(file.packageName() + "." + file.name(), List.of());
    }

    private static @Nullable String fileOf(Patch patch, Map<String, Set<String>> names) {
        List<String> packages = new ArrayList<>(List.of(patch.entry().packageName()));
        if (patch.versionLabel() == null) {
            packages.addAll(names.keySet());
        }
        for (String packageName : packages) {
            for (String name : patch.fileNames()) {
                if (names.getOrDefault(packageName, Set.of()).contains(name)) {
                    return packageName + "." + name;
                }
            }
        }
        return null;
    }
}
