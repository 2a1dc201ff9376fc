package dev.assay.run.diff;

import dev.assay.problem.Problem;
import dev.assay.project.Dataset;
import dev.assay.result.RunResult;
import dev.assay.run.Workspace;
import dev.assay.sql.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The tables outside the overlays, which all runs of both versions share. One thread at a time makes or changes them. */
final class SharedTables {
    private final Workspace workspace;
    private final Set<TableName> baseSources = new HashSet<>();

    SharedTables(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Builds those of the workspace's datasets that are not built yet, and gives why any failed. */
    List<Problem> provide(List<? extends Dataset> datasets) {
        List<? extends Dataset> missing =
                datasets.stream().filter(Predicate.not(workspace::isBuilt)).toList();
        if (missing.isEmpty()) {
            return List.of();
        }
        RunResult run = inTurn(() -> workspace.provide(missing));
        List<Problem> failures = new ArrayList<>(run.problems());
        run.results().stream()
                .filter(result -> result.selected() && result.status().isFailure())
                .forEach(result ->
                        failures.add(Objects.requireNonNull(result.outcome().problem())));
        return failures;
    }

    /** Loads the table of a source that only the base has, the first time. */
    synchronized Optional<Problem> loadOnce(TableName source, Supplier<Optional<Problem>> loading) {
        return baseSources.add(source) ? loading.get() : Optional.empty();
    }

    synchronized <T> T inTurn(Supplier<T> work) {
        return work.get();
    }
}
