package dev.assay.run.build;

import dev.assay.compile.CompiledSql;
import dev.assay.problem.AssayException;
import dev.assay.problem.Spelling;
import dev.assay.project.Dataset;
import dev.assay.project.ModelNode;
import dev.assay.project.Seed;
import dev.assay.project.Snapshot;
import dev.assay.project.UserFunction;
import dev.assay.run.context.MacroStep;
import dev.assay.sql.Capability;
import dev.assay.sql.Dialect;
import dev.assay.sql.TableName;
import dev.assay.warehouse.RelationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Chooses how a model, seed or snapshot is built, and builds it between its hooks. */
final class Materializations {

    private static final Map<String, RelationKind> KINDS = Map.of(
            "view", RelationKind.VIEW,
            "table", RelationKind.TABLE,
            "incremental", RelationKind.TABLE,
            "external", RelationKind.TABLE,
            "materialized_view", RelationKind.MATERIALIZED_VIEW,
            "dynamic_table", RelationKind.DYNAMIC_TABLE);

    private Materializations() {}

    static void build(Dataset dataset, Job job) {
        refuseUnusableOverrides(dataset, job);
        if (dataset instanceof Seed seed) {
            withHooks(seed, job, () -> new TableLoader(seed, job).loadSeed(seed));
        } else if (dataset instanceof UserFunction function) {
            withHooks(function, job, () -> new FunctionBuild(function, job).run());
        } else if (dataset instanceof Snapshot snapshot) {
            fromQuery(snapshot, job, query -> new SnapshotBuild(snapshot, job).run(query));
        } else if (dataset instanceof ModelNode model) {
            buildModel(model, job);
            LatestVersionPointer.createIfWanted(model, job);
        }
    }

    /** Whether the project or a package defines the dataset's materialization, or the DDL that the built-in one sends. */
    static boolean isCustom(Dataset dataset, Job job) {
        return !(dataset instanceof Seed) && (hasOwnMaterialization(dataset, job) || isMadeByMacros(dataset, job));
    }

    /** Runs the statements that a model's {@code sql_header} puts before its query. */
    static void runHeader(Job job) {
        job.context().config().text("sql_header").ifPresent(header -> Hooks.execute(job.generated(header), job));
    }

    private static void buildModel(ModelNode model, Job job) {
        if (model.language() == ModelNode.Language.PYTHON) {
            PythonModel python = new PythonModel(model, job);
            withHooks(model, job, () -> python.withResult(query -> store(model, query, job)));
        } else if (Microbatch.appliesTo(model)) {
            withHooks(model, job, () -> new Microbatch(model, job).run());
        } else {
            fromQuery(model, job, query -> store(model, query, job));
        }
    }

    private static void withHooks(Dataset dataset, Job job, Runnable building) {
        if (Hooks.anyOf(dataset, job) || isMadeByMacros(dataset, job) || canFailHalfway(dataset, job)) {
            Hooks.around(dataset, job, building);
        } else {
            building.run();
        }
    }

    /** Making a relation, or putting one of the same kind in its place, is atomic as it is, and needs no transaction. */
    private static boolean canFailHalfway(Dataset dataset, Job job) {
        Optional<RelationKind> held = job.session().kind(job.run().relation(dataset));
        if (!(dataset instanceof ModelNode model)) {
            return held.isPresent();
        }
        boolean isChecked = model.hasEnforcedContract() || model.config().raw("indexes") != null;
        boolean isUpdated = model.isIncremental() && (held.isPresent() || Microbatch.appliesTo(model));
        return isChecked || isUpdated || (held.isPresent() && held.get() != KINDS.get(model.materialization()));
    }

    private static boolean hasOwnMaterialization(Dataset dataset, Job job) {
        return job.run().compiler().hasMaterialization(name(dataset));
    }

    private static boolean isMadeByMacros(Dataset dataset, Job job) {
        return new Creation(job).isByMacros(KINDS.getOrDefault(name(dataset), RelationKind.TABLE));
    }

    private static void refuseUnusableOverrides(Dataset dataset, Job job) {
        if (dataset instanceof Seed && job.run().compiler().hasMaterialization("seed")) {
            throw new AssayException(
                    dataset.name()
                            + " was not loaded, because Assay cannot use the project's own 'seed' materialization.",
                    null,
                    "Remove it, or give the seed a fixture.");
        }
        if (dataset instanceof Seed) {
            job.refuseOverride(MacroStep.LOAD_SEED);
        } else if (dataset instanceof UserFunction) {
            job.refuseOverride(MacroStep.CREATE_FUNCTION);
        } else if (!hasOwnMaterialization(dataset, job)) {
            job.refuseOverride(MacroStep.SEND);
            if (dataset instanceof ModelNode model) {
                stepsOf(model).forEach(job::refuseOverride);
            }
        }
    }

    /** The steps that only some models take, and that cannot call a project's macros. */
    private static List<MacroStep> stepsOf(ModelNode model) {
        List<MacroStep> steps = new ArrayList<>();
        if (model.language() == ModelNode.Language.PYTHON) {
            steps.add(MacroStep.RUN_PYTHON);
        }
        if (model.hasEnforcedContract()) {
            steps.add(MacroStep.DECLARE_CONTRACT);
        }
        if (Set.of("materialized_view", "dynamic_table").contains(model.materialization())) {
            steps.add(MacroStep.REFRESH);
        }
        return steps;
    }

    private static String name(Dataset dataset) {
        return dataset.config().text("materialized").orElse(dataset instanceof Snapshot ? "snapshot" : "view");
    }

    private static void fromQuery(Dataset dataset, Job job, Consumer<CompiledSql> builtIn) {
        CompiledSql query = job.compiled();
        Consumer<CompiledSql> whole = given -> withHooks(dataset, job, () -> {
            // The macros put the header before their DDL, but a snapshot's query and a contract's are read before that.
            if (!isMadeByMacros(dataset, job) || !(dataset instanceof ModelNode model) || model.hasEnforcedContract()) {
                runHeader(job);
            }
            builtIn.accept(given);
        });
        if (hasOwnMaterialization(dataset, job)) {
            if (dataset instanceof ModelNode model) {
                new ModelRelation(model, job).checkColumns(query);
            }
            job.step(
                    name(dataset),
                    () -> job.atomically(dataset, () -> {
                        job.context().materialize(name(dataset), query, whole);
                        checkCustom(dataset, job);
                    }));
        } else {
            whole.accept(query);
        }
        job.show(query);
    }

    /** A custom materialization need not make a relation at all. */
    private static void checkCustom(Dataset dataset, Job job) {
        TableName relation = job.run().relation(dataset);
        if (dataset instanceof ModelNode model
                && model.hasEnforcedContract()
                && job.session().kind(relation).isPresent()) {
            new Contract(model, job).checkRows(relation);
        }
    }

    private static void store(ModelNode model, CompiledSql query, Job job) {
        ModelRelation relation = new ModelRelation(model, job);
        if (relation.isIncrementalRun()) {
            relation.update(List.of(query).iterator());
        } else {
            relation.create(kind(model, job.dialect()), query);
        }
    }

    private static RelationKind kind(ModelNode model, Dialect dialect) {
        String name = model.materialization();
        RelationKind kind = KINDS.get(name);
        boolean foreign = (kind == RelationKind.MATERIALIZED_VIEW && !dialect.has(Capability.MATERIALIZED_VIEWS))
                || (kind == RelationKind.DYNAMIC_TABLE && !dialect.has(Capability.DYNAMIC_TABLES))
                || (name.equals("external") && !dialect.has(Capability.EXTERNAL_FILES));
        if (kind == null || foreign) {
            throw new AssayException(
                    "There is no materialization '" + name + "' for " + dialect.adapter() + ".",
                    model.location(),
                    kind == null ? Spelling.didYouMean(name, KINDS.keySet()) : null);
        }
        return kind;
    }
}
