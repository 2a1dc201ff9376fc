package dev.assay.run.diff;

import dev.assay.problem.Problem;
import dev.assay.project.Check;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.Source;
import dev.assay.result.Outcome;
import dev.assay.result.Status;
import dev.assay.run.Overlay;
import dev.assay.run.Workspace;
import dev.assay.run.build.Fixtures;
import dev.assay.run.compare.DatasetRows;
import dev.assay.run.context.RunContext;
import dev.assay.run.redact.Redaction;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import dev.assay.sql.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One run of one version of a project, in an overlay. It builds what may differ between the versions, and shares the rest. */
final class VersionBuild implements AutoCloseable {

    private final Workspace workspace;
    private final Overlay overlay;
    private final Fixtures fixtures;
    private final Predicate<Node> isOwn;
    private final Predicate<Dataset> hasSideEffects;
    private final SharedTables shared;
    private final Map<String, Inputs> provided = new HashMap<>();
    private final Map<String, Optional<Problem>> built = new HashMap<>();

    /** Why the inputs of a dataset are not all there. It is tried without a source, since its macros may allow for that. */
    private record Inputs(Optional<Problem> absentSource, Optional<Problem> failure) {}

    /**
     * Opens the overlay.
     *
     * @param isOwn whether a dataset that both versions have must be built for each
     * @param hasSideEffects whether a dataset may touch shared tables, so that no other such is built meanwhile
     */
    VersionBuild(
            Workspace workspace,
            Project version,
            Settings settings,
            Predicate<Node> isOwn,
            Predicate<Dataset> hasSideEffects,
            SharedTables shared) {
        this.workspace = workspace;
        this.overlay = workspace.overlay(version, settings.without(Setting.STORE_FAILURES));
        this.fixtures = new Fixtures(overlay.context());
        this.isOwn = isOwn;
        this.hasSideEffects = hasSideEffects;
        this.shared = shared;
    }

    Redaction redaction() {
        return overlay.redaction();
    }

    boolean hasFixture(Node node) {
        return fixtures.has(node);
    }

    /** What a node's own code reads. */
    List<Node> inputs(Node node) {
        List<Node> inputs = new ArrayList<>(overlay.context().relations().inputs(node));
        inputs.addAll(overlay.context().project().graph().lookedUpBy(node));
        return inputs;
    }

    /** Builds what a dataset reads, so that building it afterwards starts no run in the workspace. */
    void prepare(Dataset dataset) {
        provideInputs(dataset);
    }

    /** Builds a dataset once, after what it reads, and gives why that failed. */
    Optional<Problem> build(Dataset dataset) {
        Optional<Problem> failure = built.get(dataset.id());
        if (failure == null) {
            Inputs inputs = provideInputs(dataset);
            failure = inputs.failure().or(() -> run(dataset).map(inputs.absentSource()::orElse));
            built.put(dataset.id(), failure);
        }
        return failure;
    }

    DatasetRows rows(Dataset dataset) {
        return DatasetRows.of(dataset, overlay.context());
    }

    DatasetVersion read(Dataset dataset) {
        return DatasetVersion.of(dataset, rows(dataset), overlay.redaction());
    }

    /** Builds what the tests read, and gives what runs those whose inputs are there, for the status of each by its id. */
    Supplier<Map<String, Status>> checking(Collection<Check> tests) {
        List<Check> runnable = tests.stream()
                .filter(test -> provide(inputs(test)).isEmpty())
                .sorted(Comparator.comparing(test -> test.info().parents().toString()))
                .toList();
        return () -> check(runnable);
    }

    private Map<String, Status> check(List<Check> runnable) {
        Iterator<Status> found =
                overlay.run(runnable, (test, outcome) -> outcome.status()).iterator();
        Map<String, Status> statuses = new HashMap<>();
        runnable.forEach(test -> statuses.put(test.id(), found.next()));
        return statuses;
    }

    @Override
    public void close() {
        overlay.close();
    }

    private Inputs provideInputs(Dataset dataset) {
        Inputs known = provided.get(dataset.id());
        if (known == null) {
            List<Node> inputs = hasFixture(dataset) ? List.of() : inputs(dataset);
            known = new Inputs(
                    provide(inputs.stream().filter(Source.class::isInstance).toList()),
                    provide(inputs.stream()
                            .filter(input -> !(input instanceof Source))
                            .toList()));
            provided.put(dataset.id(), known);
        }
        return known;
    }

    private Optional<Problem> run(Dataset dataset) {
        Supplier<Outcome> building =
                () -> overlay.run(List.of(dataset), this::maskedIfFailed).get(0);
        Outcome outcome = hasSideEffects.test(dataset) ? shared.inTurn(building) : building.get();
        if (outcome.status() != Status.SUCCESS) {
            return Optional.ofNullable(outcome.problem());
        }
        overlay.keepRows(dataset);
        return Optional.empty();
    }

    /** Nothing is shown of a build that succeeds, and masking it may take the lineage of all that it reads. */
    private Outcome maskedIfFailed(Node node, Outcome outcome) {
        if (outcome.status() != Status.SUCCESS) {
            return redaction().apply(node, outcome);
        }
        redaction().noteBuilt(node);
        return outcome;
    }

    private Optional<Problem> provide(List<Node> inputs) {
        List<Dataset> common = new ArrayList<>();
        List<Problem> failures = new ArrayList<>();
        for (Node input : inputs) {
            if (input instanceof Dataset dataset) {
                sharedAs(dataset)
                        .ifPresentOrElse(common::add, () -> provideOwn(dataset).ifPresent(failures::add));
            }
        }
        failures.addAll(shared.provide(common));
        return failures.stream().findFirst();
    }

    private Optional<Problem> provideOwn(Dataset dataset) {
        if (dataset instanceof Source && inputs(dataset).isEmpty()) {
            return shared.loadOnce(overlay.context().relation(dataset), () -> run(dataset));
        }
        return build(dataset)
                .map(cause -> new Problem("Not built, because " + dataset.name() + " failed.", cause.location(), null));
    }

    /** The workspace's dataset that serves for one of this version's. A source is known by its table. */
    private Optional<Dataset> sharedAs(Dataset dataset) {
        RunContext run = workspace.context();
        Optional<Dataset> same = run.project().graph().find(dataset.id()).map(Dataset.class::cast);
        if (!(dataset instanceof Source) || !inputs(dataset).isEmpty()) {
            return same.filter(found -> !isOwn.test(found));
        }
        TableName table = overlay.context().relation(dataset);
        return Stream.concat(same.stream(), run.relations().stored().stream())
                .filter(candidate -> run.relation(candidate).equals(table))
                .findFirst();
    }
}
