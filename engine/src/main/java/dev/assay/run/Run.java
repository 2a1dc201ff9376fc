package dev.assay.run;

import dev.assay.problem.Problem;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.project.Source;
import dev.assay.project.UnitTest;
import dev.assay.result.NodeResult;
import dev.assay.result.Outcome;
import dev.assay.result.RunListener;
import dev.assay.result.RunResult;
import dev.assay.result.Status;
import dev.assay.run.build.InferredSources;
import dev.assay.run.check.Sharing;
import dev.assay.run.context.DeepThreads;
import dev.assay.run.context.RunContext;
import dev.assay.settings.Setting;
import dev.assay.sql.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A plan under way on background threads. Every planned node gets a result, whatever goes wrong. */
public final class Run {

    private final BuiltNodes built;
    private final RunContext context;
    private final NodeRunner runner;
    private final Set<String> optional;
    private final Set<String> unasked;
    private final Ledger ledger;
    private final AbsentSources absent;
    private final Workers workers;
    private final CompletableFuture<RunResult> ending;
    private final Instant started = Instant.now();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final Set<String> executed = ConcurrentHashMap.newKeySet();
    private final List<Runnable> cancellations = new CopyOnWriteArrayList<>();
    private volatile @Nullable String stopped;

    Run(Workspace workspace, Plan plan, RunListener listener) {
        this.built = workspace.built();
        Set<String> selected = plan.ids();
        this.context = workspace.context();
        this.runner = new NodeRunner(context, node -> selected.contains(node.id()), built);
        // A failure on rows that are made up, or on none, is no reason to leave the rest unchecked.
        Plan scheduled = InferredSources.appliesTo(context)
                ? new Plan(plan.project(), plan.selected(), plan.chosen(), Plan.Mode.TEST)
                : plan;
        Schedule schedule = new Schedule(scheduled, runner::inputs, workspace::builds, runner.sourcesWithFixtures());
        List<Task> tasks = schedule.tasks(Sharing.of(context.settings()) != Sharing.NEVER);
        this.optional = schedule.optional();
        this.unasked = schedule.unasked();
        this.ledger = new Ledger(workspace, tasks, selected, listener);
        this.absent = new AbsentSources(context, runner, ledger);

        this.workers = new Workers(threadCount(), work -> {
            Thread thread = DeepThreads.named("Thread-" + (threads.size() + 1) + " (assay)", work);
            threads.add(thread);

            return thread;
        });
        RunHooks hooks = new RunHooks(workspace, runner, ledger);
        CompletableFuture<Void> prepared =
                CompletableFuture.runAsync(hooks::before, workers.at(0)).thenRun(this::leaveOutUnread);
        this.ending = submit(tasks, schedule.rawData(), prepared)
                .thenRun(() -> absent.report(listener))
                .thenRunAsync(() -> hooks.after(stopped != null), workers.at(0))
                .handle((done, failure) -> end(failure));
    }

    /** Waits for the result of one planned node. */
    public NodeResult await(String id) {
        return ledger.result(id).join();
    }

    /** Waits for the end of the run. */
    public RunResult finish() {
        return ending.join();
    }

    /** Whether a node has been run, and not given the result that the workspace had of it. */
    public boolean executed(Node node) {
        return executed.contains(node.id());
    }

    /** Cancels the statements that are running, and skips the rest. The workspace stays usable. */
    public void cancel() {
        stopped = "the run was interrupted";
        ledger.fail(new Problem("The run was interrupted.", null, null));
        cancellations.add(context.warehouse().cancel(threads::contains));
    }

    /** Every inferred source gets its table, in case something looks for it. Only those that the run reads are of interest. */
    private void leaveOutUnread() {
        built.inferred().found().map(InferredSources.Found::inference).ifPresent(inference -> {
            for (String id : unasked) {
                TableName relation =
                        context.relation((Source) context.project().graph().node(id));
                if (inference.table(relation).isPresent()
                        && inference.readersOf(relation).stream().noneMatch(ledger::isPlanned)) {
                    ledger.leaveOut(id);
                }
            }
        });
    }

    private CompletableFuture<Void> submit(List<Task> tasks, Set<String> rawData, CompletableFuture<Void> prepared) {
        CompletableFuture<Void> loaded = CompletableFuture.allOf(prepared, ledger.results(rawData));
        List<CompletableFuture<Void>> running = new ArrayList<>(List.of(prepared));
        Map<String, Integer> ranks = Schedule.ranks(tasks);
        for (Task task : tasks) {
            CompletableFuture<Void> phase = rawData.contains(task.first().id()) ? prepared : loaded;
            running.add(CompletableFuture.allOf(phase, ledger.results(task.needs()), ledger.results(task.follows()))
                    .thenRunAsync(
                            () -> execute(task),
                            workers.at(ranks.getOrDefault(task.first().id(), 0)))
                    .exceptionally(failure -> {
                        ledger.abandon(failure);
                        return null;
                    }));
        }
        return CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new));
    }

    private void execute(Task task) {
        String reason = stopped;
        if (reason != null) {
            task.nodes().forEach(node -> ledger.stop(node, reason));
            return;
        }
        // A unit test brings its own rows, so it runs even where its model's inputs could not be built.
        Optional<Blocker> blocker =
                ledger.blocker(task.needs()).filter(found -> found.reported() || !(task.first() instanceof UnitTest));
        if (blocker.isPresent()) {
            task.nodes().forEach(node -> ledger.block(node, blocker.get()));
            return;
        }
        List<Node> open = new ArrayList<>();
        for (Node node : task.nodes()) {
            built.outcome(node).ifPresentOrElse(known -> conclude(node, known, Instant.now()), () -> open.add(node));
        }
        if (!open.isEmpty()) {
            open.forEach(node -> executed.add(node.id()));
            if (task.first() instanceof Dataset dataset && !dataset.isEphemeral()) {
                built.noteMaking(dataset, context.relation(dataset));
            }
            runner.run(new Task(open, task.needs()), this::conclude);
        }
    }

    private void conclude(Node node, Outcome found, Instant since) {
        boolean strict = found.status() == Status.WARN && context.failsOnWarning(node);
        Outcome outcome =
                strict ? found.withStatus(Status.FAIL).withNote("This warning fails because warn-error is on.") : found;
        if (outcome.status().isFailure() && optional.contains(node.id())) {
            ledger.doWithout(node, outcome);
            return;
        }
        if (absent.skips(node)) {
            return;
        }
        if (outcome.status().isFailure() && failsFast()) {
            stopped = "fail-fast is on and " + node.name() + " failed";
        }

        if (absent.blocks(node, outcome)) {
            return;
        }
        ledger.record(node, absent.noted(node, outcome), since);
        if (outcome.status().isFailure() && unasked.contains(node.id())) {
            Problem cause = await(node.id()).outcome().problem();
            ledger.fail(new Problem("A fixture that a macro may look for did not load: " + cause, null, null));
        }
    }

    private boolean failsFast() {
        return context.settings().flag(Setting.FAIL_FAST)
                || context.project().environment().flags().flag("fail_fast", false);
    }

    private RunResult end(@Nullable Throwable failure) {
        if (failure != null) {
            ledger.abandon(failure);
        }
        workers.shutdown();
        cancellations.forEach(Runnable::run);
        return new RunResult(
                context.project(),
                context.compiler().invocationId(),
                context.warehouse().description() + basis(),
                ledger.finished(),
                ledger.problems(),
                ledger.caveats(),
                started,
                Duration.between(started, Instant.now()));
    }

    private String basis() {
        if (context.settings().flag(Setting.EMPTY)) {
            return ", with no rows";
        }
        Optional<String> sample = context.settings().text(Setting.SAMPLE);
        if (sample.isPresent()) {
            return ", with a sample of " + sample.get();
        }
        boolean generated = built.inferred()
                .found()
                .filter(found -> !found.inference().tables().isEmpty())
                .isPresent();
        return generated
                ? ", with generated rows (seed "
                        + context.settings().number(Setting.SEED).orElseThrow() + ")"
                : "";
    }

    private int threadCount() {
        int cores = Math.max(2, Runtime.getRuntime().availableProcessors());
        Object profiled = context.project().environment().target().fields().raw("threads");
        boolean remote = !context.warehouse().isEmbedded();
        int fallback = remote && profiled instanceof Number threads ? threads.intValue() : cores;
        return Math.max(1, context.settings().number(Setting.THREADS).orElse(fallback));
    }
}
