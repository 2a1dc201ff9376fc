package dev.assay.run;

import dev.assay.compile.ProjectCompiler;
import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.problem.Secrets;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.Source;
import dev.assay.project.Target;
import dev.assay.result.Outcome;
import dev.assay.result.RunListener;
import dev.assay.result.RunResult;
import dev.assay.run.build.Builder;
import dev.assay.run.build.InferredSources;
import dev.assay.run.build.text.TextTable;
import dev.assay.run.context.RelationLocator;
import dev.assay.run.context.RunContext;
import dev.assay.run.facts.DatasetSurvey;
import dev.assay.run.redact.Redaction;
import dev.assay.select.Digests;
import dev.assay.select.SavedState;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.Venue;
import dev.assay.warehouse.Warehouse;
import dev.assay.warehouse.WarehouseRequest;
import dev.assay.warehouse.Warehouses;
import java.time.Clock;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An open warehouse, with what has been built and checked in it. A project is a value that is handed to it: after
 * {@link #update}, a run does only what the change affects, and gives the results of a fresh process. It takes one run at a
 * time, and between runs any number of {@link Overlay overlays}.
 */
public final class Workspace implements AutoCloseable {
    private final Clock clock;
    private final RunListener listener;
    private final BitSet overlaySlots = new BitSet();
    private volatile Set<String> chosen = Set.of();
    private volatile Redaction redaction;
    private volatile RunContext context;
    private volatile BuiltNodes built = new BuiltNodes();
    private volatile @Nullable Run latest;
    private volatile boolean muted;
    private @Nullable SavedState state;
    private @Nullable Digests updated;

    private Workspace(Project project, Settings settings, Clock clock, RunListener listener) {
        this.clock = clock;
        this.listener = listener;
        this.context = connect(project, usable(project, settings));
        this.redaction = new Redaction(context, secrets(project, settings));
    }

    /** Connects to the project's target. The listener hears what templates print. */
    public static Workspace open(Project project, Settings settings, Clock clock, RunListener listener) {
        return new Workspace(project, settings, clock, listener);
    }

    /** What must not appear in anything that is shown or written of a run of this project. */
    public static Secrets secrets(Project project, Settings settings) {
        return Secrets.of(
                settings.environment(), project.environment().target().fields().values());
    }

    public Secrets secrets() {
        return redaction.secrets();
    }

    /** The present project in its warehouse. An update gives a new one. */
    public RunContext context() {
        return context;
    }

    /** What masks rows and failures, and the column lineage that it follows. */
    public Redaction redaction() {
        return redaction;
    }

    /** What tells the rows and columns of the datasets that a run has built. */
    public DatasetSurvey survey() {
        return new DatasetSurvey(context, redaction, built.inferred());
    }

    /** An outcome as it may be shown: without secrets, and with sensitive values masked. */
    public Outcome redact(Node node, Outcome outcome) {
        return redaction.apply(node, outcome);
    }

    /** The digests of the project and its files, as they were when this was first asked. */
    public synchronized SavedState state() {
        if (state == null) {
            state = SavedState.of(new Digests(context.project(), context.settings()));
        }
        return state;
    }

    /** Starts a run of the present project. What has been built, or has passed, is not run again. */
    public Run start(Plan plan, RunListener progress) {
        context.warehouse().requireConnection();
        if (built.isSpoiled()) {
            startAfresh(context.project(), context.settings());
        }
        choose(plan.chosen());
        Run run = new Run(this, plan, progress);
        latest = run;
        return run;
    }

    /** Whether what templates print is dropped, as it is while they run again for each mutant. */
    public void mute(boolean on) {
        muted = on;
    }

    /** Cancels the latest run, if it is still going. */
    public void cancel() {
        Optional.ofNullable(latest).ifPresent(Run::cancel);
    }

    /** Builds those of the datasets, and of their ancestors, that are not built yet. */
    public RunResult provide(Collection<? extends Node> datasets) {
        Plan plan = Plan.exactly(context.project(), datasets, Plan.Mode.TEST);
        return start(new Plan(plan.project(), plan.selected(), chosen, plan.mode()), RunListener.QUIET)
                .finish();
    }

    /** Builds the datasets once more on what they hold, as a later {@code dbt run} would, hooks included. */
    public RunResult rebuild(Collection<? extends Node> datasets) {
        built.forgetOutcomes(datasets);
        built.forgetOutcomes(context.project().onRunStart());
        return provide(datasets);
    }

    public boolean isBuilt(Node dataset) {
        return built.outcome(dataset).isPresent();
    }

    /** Makes a dataset hold just these rows. From then on it is not built, and reads nothing. */
    public void give(Dataset dataset, TextTable rows) {
        if (dataset instanceof Source source) {
            context.relations().replace(source);
        }
        try (Session session = context.warehouse().session()) {
            Problem problem = builder().load(dataset, rows, session).problem();
            if (problem != null) {
                throw new AssayException(List.of(secrets().mask(problem)));
            }
        }
        built.give(dataset);
    }

    /** What builds the present project's datasets. */
    public Builder builder() {
        return new Builder(context, this::isBuilt, built.inferred());
    }

    /** Sets the ids of the selected nodes, which under {@code defer} are the only ones in the sandbox. */
    public void choose(Set<String> ids) {
        chosen = ids;
        context.compiler().select(ids);
    }

    /**
     * Takes the project as it is now, and drops and forgets what the change affects. Where that cannot be told, or
     * {@link #state} was not asked before the first run, it starts with an empty warehouse.
     */
    public synchronized void update(Project project, Settings given) {
        Settings settings = usable(project, given);
        SavedState earlier = state;
        state = null;
        Digests digests = updated == null ? new Digests(project, settings) : updated.next(project, settings);
        updated = digests;
        SavedState now = SavedState.of(digests);
        boolean sameWarehouse = settings.equals(context.settings())
                && project.environment()
                        .target()
                        .equals(context.project().environment().target());
        boolean isKept = sameWarehouse
                && (built.isEmpty() || (earlier != null && built.dropStale(context, digests, earlier, now)));
        if (isKept) {
            adopt(contextOf(project, settings, context.relations().forVersion(project.graph(), Map.of())));
        }
        if (!isKept || !built.dropOutdated(context, this::builder, digests, now)) {
            startAfresh(project, settings);
        }
        state = now;
    }

    /**
     * Has the sources that are inferred serve another version of the project too. It must be told before the first run.
     *
     * @param isShared whether the present project has a node of that version just so, with all that it reads
     */
    public void serveAlso(Project version, Settings settings, Predicate<Node> isShared) {
        if (InferredSources.appliesTo(context)) {
            built.inferred()
                    .serveAlso(
                            contextOf(
                                    version,
                                    settings.without(Setting.SANDBOX),
                                    context.relations().forOverlay(version.graph(), Map.of())),
                            isShared);
        }
    }

    /** An overlay for another version of the project, such as one with {@link Project#withCode a file replaced}. */
    public Overlay overlay(Project version) {
        return overlay(version, context.settings());
    }

    /** An overlay for a version that has settings of its own, as one in another folder does. */
    public Overlay overlay(Project version, Settings settings) {
        int slot;
        synchronized (overlaySlots) {
            slot = overlaySlots.nextClearBit(1);
            overlaySlots.set(slot);
        }
        return new Overlay(this, version, settings.without(Setting.SANDBOX), slot);
    }

    @Override
    public void close() {
        context.warehouse().close();
    }

    BuiltNodes built() {
        return built;
    }

    void release(int slot) {
        synchronized (overlaySlots) {
            overlaySlots.clear(slot);
        }
    }

    /** Whether a run builds a dataset that it needs, or else reads it where it is deployed. */
    public boolean builds(Node node) {
        Settings settings = context.settings();
        boolean isInline = node instanceof Source || (node instanceof Dataset dataset && dataset.isEphemeral());
        return isInline
                || (!settings.flag(Setting.IN_PLACE) && (!settings.flag(Setting.DEFER) || chosen.contains(node.id())));
    }

    /** A version of the project in this warehouse. It shares the parsed macros if they are the same. */
    RunContext contextOf(Project project, Settings settings, RelationLocator relations) {
        Warehouse warehouse = context.warehouse();
        ProjectCompiler compiler =
                project.environment().equals(context.project().environment())
                        ? context.compiler().forVersion(project, relations::of)
                        : compiler(project, settings, warehouse, relations);
        compiler.select(chosen);
        return new RunContext(project, settings, warehouse, compiler, relations, clock);
    }

    /** A run on no rows would empty the tables of a named sandbox, and close the rows of its snapshots. */
    private static Settings usable(Project project, Settings settings) {
        boolean isLive = project.environment().target().venue() == Target.Venue.LIVE;
        return settings.flag(Setting.EMPTY) && !isLive ? settings.without(Setting.SANDBOX) : settings;
    }

    private void startAfresh(Project project, Settings settings) {
        built.spoil();
        close();
        adopt(connect(project, settings));
        built = new BuiltNodes();
    }

    private void adopt(RunContext changed) {
        context = changed;
        redaction = new Redaction(changed, secrets(changed.project(), changed.settings()));
    }

    private RunContext connect(Project project, Settings settings) {
        Target target = project.environment().target();
        requireSomethingDeployed(target, settings);
        WarehouseRequest request = new WarehouseRequest(
                target.type(),
                Venue.valueOf(target.venue().name()),
                target.database(),
                target.schema(),
                target.fields().values(),
                settings,
                clock);
        try {
            Warehouse warehouse = Warehouses.open(request);
            boolean deferring = settings.flag(Setting.DEFER);
            RelationLocator relations = new RelationLocator(
                    project.graph(), warehouse, dataset -> !deferring || chosen.contains(dataset.id()));
            ProjectCompiler compiler = compiler(project, settings, warehouse, relations);

            return new RunContext(project, settings, warehouse, compiler, relations, clock);
        } catch (AssayException failure) {
            throw secrets(project, settings).mask(failure);
        }
    }

    private ProjectCompiler compiler(
            Project project, Settings settings, Warehouse warehouse, RelationLocator relations) {
        return new ProjectCompiler(
                project,
                settings,
                warehouse,
                relations::of,
                clock,
                line -> (muted ? RunListener.QUIET : listener).remark(secrets().mask(line)));
    }

    private static void requireSomethingDeployed(Target target, Settings settings) {
        boolean kept = target.venue() == Target.Venue.EMBEDDED
                && settings.text(Setting.SANDBOX).isPresent();
        for (Setting setting : List.of(Setting.IN_PLACE, Setting.DEFER)) {
            if (settings.flag(setting) && target.venue() != Target.Venue.LIVE && !kept) {
                throw new AssayException(
                        "'" + setting.key() + "' reads deployed relations, but this run starts with an empty database.",
                        null,
                        "Set 'target' to a target in profiles.yml.");
            }
        }
    }
}
