package dev.assay.run.build;

import dev.assay.compile.Overrides;
import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.project.Code;
import dev.assay.project.Dataset;
import dev.assay.project.Declaration;
import dev.assay.project.ModelNode;
import dev.assay.project.Node;
import dev.assay.project.Seed;
import dev.assay.project.Source;
import dev.assay.result.Outcome;
import dev.assay.result.Status;
import dev.assay.run.build.reuse.Recipe;
import dev.assay.run.build.reuse.Reuse;
import dev.assay.run.build.text.TextTable;
import dev.assay.run.context.RunContext;
import dev.assay.run.infer.InferredTable;
import dev.assay.settings.Setting;
import dev.assay.sql.TableName;
import dev.assay.warehouse.Session;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the datasets of one run. It is safe for many threads, each with a session of its own. */
public final class Builder {

    private final RunContext run;
    private final Fixtures fixtures;
    private final Sources sources;
    private final InferredSources inferred;
    private final @Nullable Reuse reuse;

    /** Takes what tells the sources that an earlier run has loaded. */
    public Builder(RunContext run, Predicate<Node> loaded, InferredSources inferred) {
        this.inferred = inferred;
        this.run = run;
        this.fixtures = new Fixtures(run);

        this.reuse = run.settings().text(Setting.SANDBOX).isPresent() ? new Reuse(run, this::inputs) : null;
        this.sources = new Sources(run, fixtures, loaded);
        if (!run.settings().flag(Setting.IN_PLACE)) {
            run.compiler().provideLateSourcesWith((source, session) -> provideLate(source, session.get()));
        }
    }

    /** Builds a dataset whose parents are built. Building an incremental model or a snapshot again updates it. */
    public Outcome build(Dataset dataset, Session session) {
        return make(dataset, true, session);
    }

    /** Builds a dataset that is only needed by others: if nothing has changed, even a snapshot is left as it is. */
    public Outcome provide(Dataset dataset, Session session) {
        return make(dataset, false, session);
    }

    /** Holds a model, as it is deployed, to its enforced contract. */
    public Outcome checkContract(ModelNode model, Session session) {
        return perform(model, session, job -> new Contract(model, job).checkRelation(run.relation(model)));
    }

    /** Makes a dataset hold just the given rows, typed as a CSV fixture's would be. */
    public Outcome load(Dataset dataset, TextTable rows, Session session) {
        return perform(dataset, session, job -> {
            distrustEarlierBuilds(job);
            new TableLoader(dataset, job).loadFixture(rows);
        });
    }

    /** Runs one hook of the whole run; the overrides give it further names, such as {@code results}. */
    public Outcome runHook(Declaration hook, Session session, Overrides overrides) {
        return perform(hook, session, job -> {
            distrustEarlierBuilds(job);
            Code code = Objects.requireNonNull(hook.code());
            Hooks.execute(job.open(hook, overrides).render(code), job);
        });
    }

    /** Throws a problem for each fixture that no run could use. */
    public void checkFixtures() {
        UnusableFixtures.refuse(run, fixtures);
    }

    /** The sources that are given a table. SQL may reach those with no {@code source()}, as by a pattern. */
    public List<Source> sourcesWithFixtures() {
        if (run.settings().flag(Setting.IN_PLACE)) {
            return List.of();
        }
        return InferredSources.appliesTo(run) ? sources.outside() : sources.withFixtures();
    }

    /** Works out the tables of the sources that have no data, where the settings ask for that. */
    public void inferSources(Session session) {
        inferred.find(run, this, session, true);
    }

    /** The same, taking nothing from a live warehouse but the columns of its tables. */
    public void inferFromCatalog(Session session) {
        inferred.find(run, this, session, false);
    }

    Builder forVersion(RunContext other) {
        return new Builder(other, node -> run.project().graph().find(node.id()).isPresent(), inferred);
    }

    boolean hasFixture(Dataset dataset) {
        return dataset instanceof Source source ? sources.hasFixture(source) : hasStandIn(dataset);
    }

    /** A fault in its fixture or its files is told in its own node's turn. */
    void provideEarly(Dataset dataset, Session session) {
        perform(dataset, session, job -> make(dataset, false, job));
    }

    /**
     * Drops what a named sandbox still has of nodes, scripts and fixtures that are gone, so that no test passes on it. Where
     * scripts make tables, it drops those of every fixture, so that a table which is there afterwards is a script's.
     */
    public void dropLeftOvers(Session session) {
        if (reuse == null) {
            return;
        }
        Map<TableName, Boolean> hasFixture = new HashMap<>();
        for (Node node : run.project().graph().nodes()) {
            if (node instanceof Dataset dataset) {
                hasFixture.merge(
                        run.relation(dataset), !fixtures.filesOf(dataset).isEmpty(), Boolean::logicalOr);
            }
        }
        for (Map.Entry<TableName, Boolean> relation : hasFixture.entrySet()) {
            if (!relation.getValue() || Setup.mayMakeTables(run)) {
                reuse.dropLeftOver(relation.getKey(), session);
            }
        }
        if (run.isLive() || !run.settings().flag(Setting.DEFER)) {
            reuse.dropUnmade(dataset -> !fixtures.filesOf(dataset).isEmpty(), Setup.texts(run), session);
        }
    }

    /** A sentence for each incremental model or snapshot with rows of earlier code that a node is, or rests on. */
    public List<String> earlierRowsUnder(Node node) {
        return reuse == null ? List.of() : reuse.earlierRowsUnder(node);
    }

    /** The sources that have turned out to have no data, by id, each with the advice on that. */
    public Map<String, Problem> absentSources() {
        return sources.absent();
    }

    /** What a node reads: nothing, where a fixture stands in for it. */
    public List<Node> inputs(Node node) {
        return hasStandIn(node) ? List.of() : run.relations().inputs(node);
    }

    /** A source that a template names only while it runs is no node's parent, so nothing has given it data yet. */
    private void provideLate(Dataset source, Session session) {
        Problem problem = provide(source, session).problem();
        if (problem != null && !sources.absent().containsKey(source.id())) {
            throw new AssayException(List.of(problem));
        }
    }

    /** Whether a fixture stands in for a model, seed or snapshot. */
    public boolean hasStandIn(Node node) {
        return node instanceof Dataset dataset
                && !(node instanceof Source)
                && !fixtures.filesOf(dataset).isEmpty();
    }

    private Outcome make(Dataset dataset, boolean selected, Session session) {
        if (dataset instanceof Source source && inputs(source).isEmpty()) {
            Optional<InferredSources.Found> found = inferred.find(run, this, session, true);
            Optional<InferredTable> table =
                    found.flatMap(known -> known.inference().table(run.relation(source)));
            if (table.isPresent()) {
                return Job.perform(
                        run,
                        source,
                        session,
                        job -> loadInferred(
                                source,
                                new InferredSource(
                                        table.get(), found.orElseThrow().rows(table.get())),
                                job));
            }
        }
        Supplier<Outcome> building = () -> perform(dataset, session, job -> make(dataset, selected, job));
        InferredBuild onInferred = new InferredBuild(run, inferred, session);
        if (onInferred.appliesTo(dataset) && !hasStandIn(dataset)) {
            return onInferred.of(dataset, building);
        }
        return building.get();
    }

    private Outcome loadInferred(Source source, InferredSource made, Job job) {
        sources.once(source, () -> {
            if (reuse != null) {
                reuse.noteFixture(run.relation(source), job.session());
            }
            ifChanged(source, () -> made.recipe(source), true, job, () -> made.load(source, job));
        });
        return made.explain(
                Outcome.of(Status.SUCCESS),
                run.settings().flag(Setting.EMPTY)
                        ? 0
                        : run.settings().number(Setting.ROWS).orElseThrow());
    }

    private void make(Dataset dataset, boolean selected, Job job) {
        if (dataset instanceof Source source) {
            sources.provide(source, selected, job, (owner, file) -> loadFixture(owner, file, job));
        } else if (hasStandIn(dataset)) {
            standIn(dataset, job);
        } else if (dataset.isEphemeral()) {
            job.compiled();
        } else {
            if (reuse != null && Materializations.isCustom(dataset, job)) {
                reuse.distrust(job.session());
            }
            DeployedStart.cloneIfWanted(dataset, job);
            boolean mayLeave = !selected || !Recipes.accumulates(dataset);
            ifChanged(
                    dataset, () -> Recipes.of(dataset, job), mayLeave, job, () -> Materializations.build(dataset, job));
        }
    }

    private void standIn(Dataset dataset, Job job) {
        Fixtures.File file = fixtures.find(dataset).orElseThrow();

        loadFixture(dataset, file, job);
        String unused = dataset instanceof Seed ? "file and hooks were not used" : "code did not run";
        job.note("The fixture " + file.location() + " stood in for " + dataset.name() + ", whose " + unused + ".");
        if (dataset instanceof ModelNode model && model.hasEnforcedContract()) {
            new Contract(model, job).checkRelation(run.relation(model));
        }
    }

    private void loadFixture(Dataset dataset, Fixtures.File file, Job job) {
        if (reuse != null) {
            reuse.noteFixture(run.relation(dataset), job.session());
        }
        ifChanged(
                dataset,
                () -> Recipes.ofFixture(dataset, file, job),
                true,
                job,
                () -> new TableLoader(dataset, job).loadFixture(file));
    }

    private void ifChanged(
            Dataset dataset, Supplier<Optional<Recipe>> recipe, boolean mayLeave, Job job, Runnable building) {
        if (reuse == null) {
            building.run();
            return;
        }
        boolean leavable = mayLeave && !run.settings().flag(Setting.FULL_REFRESH);
        boolean accumulates = Recipes.accumulates(dataset) && !hasStandIn(dataset);
        if (reuse.buildIfChanged(dataset, recipe, accumulates, leavable, job.session(), building)) {
            job.note("Not built again: nothing that it is made from has changed.");
        }
    }

    private void distrustEarlierBuilds(Job job) {
        if (reuse != null) {
            reuse.distrust(job.session());
        }
    }

    private Outcome perform(Node node, Session session, Consumer<Job> work) {
        return Job.perform(run, node, session, job -> {
            work.accept(job);
            return Outcome.of(Status.SUCCESS);
        });
    }
}
