package dev.assay.run.mutate;

import dev.assay.problem.AssayException;
import dev.assay.project.ModelNode;
import dev.assay.project.Node;
import dev.assay.result.Mutant;
import dev.assay.result.MutantResult;
import dev.assay.result.MutatedModel;
import dev.assay.result.MutationResult;
import dev.assay.result.NodeResult;
import dev.assay.result.RunListener;
import dev.assay.result.RunResult;
import dev.assay.result.Status;
import dev.assay.result.SuggestedTest;
import dev.assay.run.Plan;
import dev.assay.run.Run;
import dev.assay.run.Workspace;
import dev.assay.run.context.DeepThreads;
import dev.assay.run.mutate.plant.Planter;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import dev.assay.warehouse.WarehouseException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plants bugs in models of a warm workspace, and tries each. The results are in the same order in every run. */
public final class MutationRun {

    private final MutationScope scope;

    private final Watchdog watchdog = new Watchdog();
    private volatile @Nullable Run catchers;
    private volatile boolean hasStarted;

    /** A model that is ready for its mutants, or the reason why it is not. */
    private record Prepared(
            ModelNode model,
            List<Mutant> mutants,
            @Nullable ModelTrial trial,
            @Nullable String obstacle) {}

    private record Attempt(ModelTrial trial, Mutant mutant) {}

    public MutationRun(MutationScope scope) {
        this.scope = scope;
    }

    /** Tries every mutant, after the run that built and tested the models as they are. */
    public MutationResult after(RunResult unchanged, Workspace workspace, RunListener listener) {
        hasStarted = true;
        Settings settings = workspace.context().settings();
        Instant started = Instant.now();
        Baseline baseline = baseline(unchanged, workspace);
        int threads =
                settings.number(Setting.THREADS).orElse(Runtime.getRuntime().availableProcessors());
        ExecutorService workers =
                Executors.newFixedThreadPool(threads, work -> DeepThreads.named("assay-mutants", work));
        workspace.mute(true);
        try (watchdog) {
            List<Prepared> models = inParallel(scope.models(), model -> prepare(model, baseline, workspace), workers);
            List<Attempt> attempts = new ArrayList<>();
            for (Prepared model : models) {
                ModelTrial trial = model.trial();
                if (trial != null) {
                    model.mutants().forEach(mutant -> attempts.add(new Attempt(trial, mutant)));
                }
            }
            TimeLeft progress = new TimeLeft(attempts.size(), listener);
            List<MutantResult> results = inParallel(attempts, attempt -> progress.counted(run(attempt)), workers);
            suggestUnitTests(attempts, results, workers);
            // A change that has no place for a bug cannot lower the score.
            boolean isIdle = scope.changes() != null
                    && attempts.isEmpty()
                    && models.stream().allMatch(model -> model.obstacle() == null);
            return new MutationResult(
                    byModel(models, results),
                    isIdle ? 0 : settings.number(Setting.MIN_MUTATION_SCORE).orElseThrow(),
                    Duration.between(started, Instant.now()));
        } finally {
            workers.shutdown();
            workspace.mute(false);
        }
    }

    /** Stops the mutants that are running, from any thread. Says whether any may have a result, which they keep. */
    public boolean cancel() {
        watchdog.interrupt();
        Optional.ofNullable(catchers).ifPresent(Run::cancel);
        return hasStarted;
    }

    /** Runs what could catch a mutant and has not run yet, as that which a failed test held back or no one selected. */
    private Baseline baseline(RunResult unchanged, Workspace workspace) {
        Map<String, NodeResult> results = new HashMap<>();
        unchanged.results().stream()
                .filter(result -> result.status() != Status.SKIPPED)
                .forEach(result -> results.put(result.node().id(), result));
        List<Node> rest = scope.withCatchers().stream()
                .filter(node -> !results.containsKey(node.id()))
                .toList();
        if (!rest.isEmpty() && !watchdog.isInterrupted()) {
            Run run = workspace.start(Plan.exactly(scope.project(), rest, Plan.Mode.TEST), RunListener.QUIET);
            catchers = run;
            run.finish()
                    .results()
                    .forEach(result -> results.putIfAbsent(result.node().id(), result));
            catchers = null;
        }
        return new Baseline(workspace, results);
    }

    private Prepared prepare(ModelNode model, Baseline baseline, Workspace workspace) {
        if (watchdog.isInterrupted()) {
            return new Prepared(model, List.of(), null, "The run was stopped before its turn.");
        }
        if (model.language() != ModelNode.Language.SQL) {
            return new Prepared(model, List.of(), null, "It is not written in SQL.");
        }
        if (!baseline.isSound(model)) {
            return new Prepared(model, List.of(), null, "It does not build as it is.");
        }
        try {
            List<Mutant> mutants = Planter.mutantsOf(model, workspace.context(), workspace.redaction()).stream()
                    .filter(mutant -> scope.includes(model, mutant))
                    .toList();
            ModelTrial trial = mutants.isEmpty() ? null : new ModelTrial(workspace, watchdog, model, baseline);
            return new Prepared(model, mutants, trial, null);
        } catch (Watchdog.Stopped stopped) {
            return new Prepared(model, List.of(), null, "It was stopped while it was built a second time.");
        } catch (AssayException | WarehouseException failure) {
            return new Prepared(model, List.of(), null, ModelTrial.explain(failure, model, workspace));
        }
    }

    private MutantResult run(Attempt attempt) {
        return watchdog.isInterrupted()
                ? new MutantResult.NotRun(attempt.mutant())
                : attempt.trial().run(attempt.mutant());
    }

    /** The search takes as long as many mutants do, so only the survivors that are read first get it. */
    private void suggestUnitTests(List<Attempt> attempts, List<MutantResult> results, ExecutorService workers) {
        List<Integer> first = new ArrayList<>();
        for (int index = 0; index < results.size() && first.size() < MutationResult.SURVIVORS_EXPLAINED; index++) {
            if (results.get(index) instanceof MutantResult.Survived) {
                first.add(index);
            }
        }
        List<MutantResult> improved = inParallel(
                first,
                index -> withUnitTest(attempts.get(index).trial(), (MutantResult.Survived) results.get(index)),
                workers);
        for (int place = 0; place < first.size(); place++) {
            results.set(first.get(place), improved.get(place));
        }
    }

    private MutantResult withUnitTest(ModelTrial trial, MutantResult.Survived survivor) {
        SuggestedTest test = survivor.test();
        boolean isGeneric = test != null && !test.file().endsWith(".sql");
        return isGeneric || watchdog.isInterrupted() ? survivor : trial.withUnitTest(survivor);
    }

    private static List<MutatedModel> byModel(List<Prepared> models, List<MutantResult> results) {
        List<MutatedModel> mutated = new ArrayList<>();
        int next = 0;
        for (Prepared model : models) {
            int end = next + model.mutants().size();
            mutated.add(new MutatedModel(model.model(), List.copyOf(results.subList(next, end)), model.obstacle()));
            next = end;
        }
        return mutated;
    }

    private static <T, R> List<R> inParallel(List<T> items, Function<T, R> work, ExecutorService workers) {
        List<CompletableFuture<R>> started = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), workers))
                .toList();
        List<R> results = new ArrayList<>();
        started.forEach(result -> results.add(result.join()));
        return results;
    }
}
