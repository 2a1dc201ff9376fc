package dev.assay.run.diff;

import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.project.Dataset;
import dev.assay.project.DiffCheck;
import dev.assay.project.Project;
import dev.assay.result.DataChange;
import dev.assay.result.NodeDiff;
import dev.assay.result.NodeDiff.Fate;
import dev.assay.result.RunListener;
import dev.assay.run.Workspace;
import dev.assay.run.compare.ComparedColumn;
import dev.assay.run.compare.ComparisonRules;
import dev.assay.run.compare.DatasetRows;
import dev.assay.run.context.NodeFaults;
import dev.assay.run.context.RunContext;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import dev.assay.sql.TableName;
import dev.assay.warehouse.DataType;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.WarehouseException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a project's datasets with those that are deployed on another target, which is only read, or built offline. */
public final class TargetDiff implements Diff {

    /** A dataset of either project, with its counterpart where the other has one. */
    private record Counterparts(
            @Nullable Dataset before, @Nullable Dataset after) {
        Dataset either() {
            return after == null ? Objects.requireNonNull(before) : after;
        }
    }

    private final Project base;
    private final Settings baseSettings;
    private final List<Counterparts> pairs = new ArrayList<>();

    /** The base is a project as it is loaded for its own target. What only it has counts if all of the other is selected. */
    public TargetDiff(Project base, Settings baseSettings, Project head, Set<String> selected) {
        this.base = base;
        this.baseSettings = baseSettings;
        DatasetsByName named = new DatasetsByName(base.graph());
        List<Dataset> all = stored(head);
        Set<String> paired = new HashSet<>();
        for (Dataset dataset : all) {
            Optional<Dataset> former = named.formerly(dataset, head.graph())
                    .or(() -> named.namesakeOf(dataset))
                    .filter(found -> !found.isEphemeral());
            former.ifPresent(found -> paired.add(found.id()));
            if (selected.contains(dataset.id())) {
                pairs.add(new Counterparts(former.orElse(null), dataset));
            }
        }
        if (pairs.isEmpty()) {
            throw new AssayException("The selection holds no model, seed or snapshot to compare.");
        }
        if (pairs.size() == all.size()) {
            stored(base).stream()
                    .filter(dataset -> !paired.contains(dataset.id()))
                    .forEach(dataset -> pairs.add(new Counterparts(dataset, null)));
        }
    }

    @Override
    public List<DiffCheck> checks() {
        return pairs.stream()
                .map(pair -> DiffCheck.of(pair.either(), pair.after() != null))
                .toList();
    }

    @Override
    public List<NodeDiff> run(Workspace workspace) {
        try (Workspace old =
                Workspace.open(base, baseSettings, workspace.context().clock(), RunListener.QUIET)) {
            return pairs.stream().map(pair -> attempt(pair, old, workspace)).toList();
        }
    }

    private static List<Dataset> stored(Project project) {
        return project.graph().nodes().stream()
                .filter(Impact::hasRows)
                .map(Dataset.class::cast)
                .filter(dataset -> !dataset.isEphemeral())
                .toList();
    }

    private static NodeDiff attempt(Counterparts pair, Workspace old, Workspace workspace) {
        try {
            return compare(pair, old, workspace);
        } catch (AssayException | WarehouseException | UncheckedIOException failure) {
            Problem problem = pair.after() == null || pair.before() == null
                    ? (pair.after() == null ? old : workspace)
                            .redaction()
                            .mask(NodeFaults.explain(failure, pair.either().location()))
                    : DatasetVersion.explain(
                            failure, pair.after(), workspace.redaction(), pair.before(), old.redaction());
            return NodeDiff.of(pair.either(), Fate.FAILED, null, problem);
        }
    }

    private static NodeDiff compare(Counterparts pair, Workspace old, Workspace workspace) {
        RunContext run = workspace.context();
        Dataset dataset = pair.either();
        Optional<String> formerName = pair.after() == null
                ? Optional.empty()
                : new ComparisonRules(dataset, run.project().graph()).formerName();
        Optional<DatasetVersion> before = Optional.ofNullable(pair.before())
                .flatMap(former -> present(
                        former, formerName.filter(name -> former.name().equalsIgnoreCase(dataset.name())), old));
        Optional<DatasetVersion> after =
                Optional.ofNullable(pair.after()).flatMap(present -> present(present, Optional.empty(), workspace));
        if (before.isPresent() && after.isPresent()) {
            DataChange data = new DatasetComparison(before.get(), after.get(), run.settings())
                    .compare(columns -> Instability.NONE, TargetDiff::isRetyped);
            return NodeDiff.of(dataset, Fate.COMPARED, data, null);
        }
        DatasetVersion only = after.or(() -> before)
                .orElseThrow(() -> new AssayException(
                        dataset.name() + " is deployed on neither target.",
                        dataset.location(),
                        "Deploy it, or leave it out with 'exclude'."));
        return NodeDiff.of(
                dataset,
                after.isPresent() ? Fate.ADDED : Fate.REMOVED,
                DatasetComparison.ofOneSide(only, after.isPresent()),
                null);
    }

    /** Two warehouses never spell a type alike, so only another kind of value counts. Some have numbers for truth values. */
    private static boolean isRetyped(ComparedColumn column) {
        DataType.Family before = DataType.of(column.before().type()).family();
        DataType.Family after = DataType.of(column.after().type()).family();
        return before.clashesWith(after)
                && !EnumSet.of(before, after).equals(EnumSet.of(DataType.Family.BOOLEAN, DataType.Family.EXACT));
    }

    private static Optional<DatasetVersion> present(Dataset dataset, Optional<String> otherName, Workspace workspace) {
        if (workspace.context().settings().flag(Setting.IN_PLACE)) {
            return deployed(dataset, otherName, workspace);
        }
        if (!workspace.isBuilt(dataset) && !workspace.provide(List.of(dataset)).succeeded()) {
            throw new AssayException(dataset.name() + " could not be built.");
        }
        return Optional.of(
                DatasetVersion.of(dataset, DatasetRows.of(dataset, workspace.context()), workspace.redaction()));
    }

    /** Finds a dataset's relation, or one of another name in its schema, in any letter case. */
    private static Optional<DatasetVersion> deployed(Dataset dataset, Optional<String> otherName, Workspace workspace) {
        RunContext run = workspace.context();
        TableName wanted = run.relation(dataset);
        String name = otherName.orElse(wanted.name());
        String schema = wanted.schema();
        try (Session session = run.warehouse().session()) {
            return Stream.of(schema, schema.toLowerCase(Locale.ROOT), schema.toUpperCase(Locale.ROOT))
                    .distinct()
                    .map(spelling -> session.relations(wanted.database(), spelling).keySet().stream()
                            .filter(relation -> relation.name().equalsIgnoreCase(name))
                            .min(Comparator.comparing(
                                    relation -> !relation.name().equals(name))))
                    .flatMap(Optional::stream)
                    .findFirst()
                    .map(relation -> DatasetVersion.of(dataset, DatasetRows.of(relation, run), workspace.redaction()));
        }
    }
}
