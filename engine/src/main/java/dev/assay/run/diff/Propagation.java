package dev.assay.run.diff;

import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.project.Check;
import dev.assay.project.Dataset;
import dev.assay.project.Graph;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.ResourceType;
import dev.assay.project.Source;
import dev.assay.project.UnitTest;
import dev.assay.result.DataChange;
import dev.assay.result.NodeDiff;
import dev.assay.result.NodeDiff.Fate;
import dev.assay.result.Status;
import dev.assay.run.Workspace;
import dev.assay.run.compare.BothSides;
import dev.assay.run.compare.ComparedColumn;
import dev.assay.run.compare.DatasetRows;
import dev.assay.run.compare.RowComparison;
import dev.assay.run.context.RunContext;
import dev.assay.run.redact.SensitiveMarks;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.WarehouseException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a change down the graph. It builds and compares each dataset that the change reaches, and stops at one that is equal. */
final class Propagation implements AutoCloseable {

    private final Workspace workspace;
    private final Impact impact;
    private final Graph graph;
    private final Settings settings;
    private final List<VersionBuild> builds = new ArrayList<>();
    private final Map<String, NodeDiff> found = new HashMap<>();
    private final Set<String> reached = new HashSet<>();
    private final Map<String, Set<String>> causes = new HashMap<>();
    private final SharedTables shared;
    private final boolean atOnce;
    private final VersionBuild head;
    private final VersionBuild base;
    private final Supplier<VersionBuild> openHead;
    private final Supplier<VersionBuild> openBase;
    private @Nullable VersionBuild headAgain;
    private @Nullable VersionBuild baseAgain;

    Propagation(Workspace workspace, Project earlier, Settings baseSettings, Impact impact) {
        RunContext run = workspace.context();
        this.workspace = workspace;
        this.impact = impact;
        this.shared = new SharedTables(workspace);
        this.atOnce = run.settings().number(Setting.THREADS).orElse(2) > 1;
        this.graph = run.project().graph();
        this.openHead = () -> open(run.project(), run.settings());
        this.openBase = () -> open(earlier, baseSettings);
        this.head = openHead.get();
        this.base = openBase.get();
        // Neither version's masking knows where the other's marks lead in it.
        this.settings = SensitiveMarks.agree(graph, earlier.graph())
                ? run.settings()
                : run.settings().with(Setting.SAMPLES, "0");
        // A macro may find a source by a pattern, and so be no child of it.
        List<Problem> unprepared = shared.provide(workspace.builder().sourcesWithFixtures());
        if (!unprepared.isEmpty()) {
            throw new AssayException(unprepared);
        }
    }

    /** The statuses of the tests of each version whose inputs could be built, by their ids. */
    BothSides<Map<String, Status>> check(List<Check> before, List<Check> after) {
        Supplier<Map<String, Status>> now = head.checking(after);
        boolean isHarmless = Stream.concat(before.stream(), after.stream()).noneMatch(impact::hasSideEffects);
        return BothSides.of(atOnce && isHarmless, base.checking(before), now);
    }

    /** What became of each node, in the graph's order. What they are sure to read is built in one run, on all its threads. */
    List<NodeDiff> ofAll(List<Node> nodes) {
        List<NodeDiff> diffs = new ArrayList<>();
        Map<String, Node> awaited = new LinkedHashMap<>();
        nodes.forEach(node -> awaited.put(node.id(), node));
        for (Node node : nodes) {
            if (awaited.containsKey(node.id()) && isSureToBeBuilt(node)) {
                List<Node> sure =
                        awaited.values().stream().filter(this::isSureToBeBuilt).toList();
                sure.forEach(reader -> awaited.remove(reader.id()));
                shared.provide(sure.stream()
                        .flatMap(reader -> head.inputs(reader).stream())
                        .filter(input -> input instanceof Dataset && !impact.isAffected(input))
                        .map(Dataset.class::cast)
                        .distinct()
                        .toList());
            }
            diffs.add(of(node));
        }
        return diffs;
    }

    private boolean isSureToBeBuilt(Node node) {
        return Impact.hasRows(node)
                && impact.isPresent(node)
                && !head.hasFixture(node)
                && (impact.isModified(node) || graph.parents(node).stream().anyMatch(this::passesOn));
    }

    /** What became of a node of either version. Its affected ancestors are settled first. */
    private NodeDiff of(Node node) {
        if (!(node instanceof Dataset dataset)) {
            return NodeDiff.of(node, impact.isPresent(node) ? Fate.NOT_REACHED : Fate.REMOVED, null, null);
        }
        NodeDiff diff = found.get(node.id());
        if (diff == null) {
            diff = impact.isPresent(node) ? follow(dataset) : ofGone(dataset);
            found.put(node.id(), diff);
        }
        return diff;
    }

    /** Whether a test may have another verdict. A unit test brings its own rows, so for it the model's code counts. */
    boolean reaches(Check test) {
        List<Node> inputs = head.inputs(test);
        inputs.forEach(this::of);
        return impact.isModified(test)
                || inputs.stream()
                        .anyMatch(input -> test instanceof UnitTest ? impact.isModified(input) : passesOn(input));
    }

    List<String> causesOf(Node node) {
        return List.copyOf(causes.getOrDefault(node.id(), Set.of()));
    }

    /** The exposures that read a dataset, or one below it that is not known to be equal. */
    List<String> exposuresBelow(Node start) {
        Set<String> exposures = new TreeSet<>();
        Set<String> seen = new HashSet<>();
        Deque<Node> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            for (Node child : graph.children(open.pop())) {
                if (child.info().type() == ResourceType.EXPOSURE) {
                    exposures.add(child.name());
                } else if (seen.add(child.id()) && (!found.containsKey(child.id()) || passesOn(child))) {
                    open.push(child);
                }
            }
        }
        return List.copyOf(exposures);
    }

    @Override
    public void close() {
        builds.forEach(VersionBuild::close);
    }

    private VersionBuild open(Project version, Settings own) {
        VersionBuild build = new VersionBuild(workspace, version, own, this::isOwn, impact::hasSideEffects, shared);
        builds.add(build);
        return build;
    }

    /** The base may read a dataset that the present version of the reader does not, and which so is not settled yet. */
    private boolean isOwn(Node dataset) {
        return found.containsKey(dataset.id()) ? reached.contains(dataset.id()) : impact.isAffected(dataset);
    }

    /** Whether what reads a dataset may get something else from each version. */
    private boolean passesOn(Node dataset) {
        return causes.containsKey(dataset.id());
    }

    private NodeDiff follow(Dataset dataset) {
        Set<String> origins = new TreeSet<>();
        for (Node input : impact.isAffected(dataset) ? head.inputs(dataset) : List.<Node>of()) {
            of(input);
            origins.addAll(causesOf(input));
        }
        if (origins.isEmpty() && !impact.isModified(dataset)) {
            return NodeDiff.of(dataset, Fate.NOT_REACHED, null, null);
        }
        Optional<Dataset> former = impact.formerSelf(dataset);
        if (Impact.hasRows(dataset)
                && head.hasFixture(dataset)
                && former.filter(base::hasFixture).isPresent()) {
            return NodeDiff.of(dataset, Fate.STOOD_IN, null, null);
        }
        if (origins.isEmpty() || impact.isEdited(dataset)) {
            origins.add(dataset instanceof Source source ? source.qualifiedName() : dataset.name());
        }
        reached.add(dataset.id());
        causes.put(dataset.id(), origins);
        if (dataset instanceof Source) {
            return NodeDiff.of(dataset, Fate.NOT_REACHED, null, null);
        }
        Optional<Dataset> compared = former.filter(Impact::hasRows);
        head.prepare(dataset);
        compared.ifPresent(base::prepare);
        Problem unbuilt = BothSides.of(atOnce, () -> compared.flatMap(base::build), () -> head.build(dataset))
                .after()
                .orElse(null);
        if (unbuilt != null || !Impact.hasRows(dataset)) {
            return NodeDiff.of(dataset, unbuilt == null ? Fate.NOT_REACHED : Fate.FAILED, null, unbuilt);
        }
        try {
            return former.isPresent()
                    ? compare(former.get(), dataset)
                    : ofOneSide(dataset, head, Fate.ADDED, Fate.STEP_ADDED);
        } catch (AssayException | WarehouseException | UncheckedIOException failure) {
            return NodeDiff.of(
                    dataset,
                    Fate.FAILED,
                    null,
                    DatasetVersion.explain(
                            failure, dataset, head.redaction(), former.orElse(dataset), base.redaction()));
        }
    }

    private NodeDiff ofGone(Dataset dataset) {
        try {
            if (Impact.hasRows(dataset) && base.build(dataset).isEmpty()) {
                return ofOneSide(dataset, base, Fate.REMOVED, Fate.STEP_REMOVED);
            }
        } catch (AssayException | WarehouseException unreadable) {
            // It is gone, whatever it held.
        }
        return NodeDiff.of(dataset, impact.isStep(dataset) ? Fate.STEP_REMOVED : Fate.REMOVED, null, null);
    }

    private NodeDiff ofOneSide(Dataset dataset, VersionBuild version, Fate alone, Fate step) {
        DataChange data = DatasetComparison.ofOneSide(version.read(dataset), alone == Fate.ADDED);
        return NodeDiff.of(dataset, impact.isStep(dataset) ? step : alone, data, null);
    }

    private NodeDiff compare(Dataset former, Dataset dataset) {
        Optional<Problem> unbuilt = base.build(former);
        if (unbuilt.isPresent()) {
            return NodeDiff.of(dataset, Fate.BASE_FAILED, null, unbuilt.get());
        }
        BothSides<DatasetVersion> versions = BothSides.of(atOnce, () -> base.read(former), () -> head.read(dataset));
        DatasetVersion before = versions.before();
        DatasetVersion after = versions.after();
        DatasetComparison comparison = new DatasetComparison(before, after, settings);
        DataChange data = comparison.compare(
                columns -> {
                    VersionBuild later = Objects.requireNonNullElseGet(headAgain, openHead);
                    VersionBuild earlier = Objects.requireNonNullElseGet(baseAgain, openBase);
                    headAgain = later;
                    baseAgain = earlier;
                    BothSides<Instability> unstable = BothSides.of(
                            atOnce,
                            () -> instability(before, earlier, columns, ComparedColumn::before, comparison),
                            () -> instability(after, later, columns, ComparedColumn::after, comparison));
                    return unstable.after().and(unstable.before());
                },
                column -> !column.before().type().equals(column.after().type()));
        if (data.isEmpty() && data.unstable().isEmpty() && !data.rowsVary() && comparison.isExhaustive()) {
            causes.remove(dataset.id());
        }
        return NodeDiff.of(dataset, Fate.COMPARED, data, null);
    }

    /** Builds a version a second time, with the ancestors that it does not share, and compares it with the first. */
    private Instability instability(
            DatasetVersion first,
            VersionBuild again,
            List<ComparedColumn> all,
            Function<ComparedColumn, ColumnInfo> side,
            DatasetComparison comparison) {
        if (again.build(first.dataset()).isPresent()) {
            return Instability.NONE;
        }
        DatasetRows second = again.rows(first.dataset());
        if (!second.columns().equals(first.columns())) {
            return Instability.NONE;
        }
        return Instability.of(all, (columns, keyed) -> {
            List<ComparedColumn> own = columns.stream()
                    .map(column -> new ComparedColumn(side.apply(column), side.apply(column), column.tolerance()))
                    .toList();
            List<String> key = keyed
                    ? comparison.keyAmong(columns).stream()
                            .map(side)
                            .map(ColumnInfo::name)
                            .toList()
                    : List.of();
            return new RowComparison(own, key, settings).between(first.rows().source(), second.source());
        });
    }
}
