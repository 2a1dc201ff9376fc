package dev.assay.run.build;

import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.project.Node;
import dev.assay.project.Seed;
import dev.assay.project.Source;
import dev.assay.run.context.RunContext;
import dev.assay.sql.TableName;
import dev.assay.warehouse.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Sees to it that each source has data. Several sources may name one table, which is then loaded once. */
public final class Sources {

    private record Rendering(Thread thread, Fixtures.File file) {}

    private final RunContext run;
    private final Fixtures fixtures;
    private final Map<String, Problem> absent = new ConcurrentHashMap<>();

    private final Map<TableName, List<Source>> byRelation = new LinkedHashMap<>();
    private final Set<TableName> loaded = ConcurrentHashMap.newKeySet();
    private final Set<Rendering> underWay = ConcurrentHashMap.newKeySet();

    Sources(RunContext run, Fixtures fixtures, Predicate<Node> loadedBefore) {
        this.run = run;

        this.fixtures = fixtures;
        for (Node node : run.project().graph().nodes()) {
            if (node instanceof Source source) {
                byRelation
                        .computeIfAbsent(run.relation(source), relation -> new ArrayList<>())
                        .add(source);
                if (loadedBefore.test(source)) {
                    loaded.add(run.relation(source));
                }
            }
        }
    }

    /** The sources that have a fixture of their own. */
    List<Source> withFixtures() {
        return byRelation.values().stream()
                .flatMap(List::stream)
                .filter(source -> fixtures.find(source).isPresent())
                .toList();
    }

    /** The sources that name no dataset of the project's own. */
    List<Source> outside() {
        return byRelation.values().stream()
                .flatMap(List::stream)
                .filter(source -> run.relations().inputs(source).isEmpty())
                .toList();
    }

    /** Whether a source, or another that names its table, has a fixture. */
    boolean hasFixture(Source source) {
        return byRelation.getOrDefault(run.relation(source), List.of()).stream()
                .anyMatch(namesake -> fixtures.find(namesake).isPresent());
    }

    /** Fills a source's table, unless that has been done under any of its names. */
    void once(Source source, Runnable filling) {
        TableName relation = run.relation(source);
        synchronized (byRelation.getOrDefault(relation, List.of())) {
            if (!loaded.contains(relation)) {
                filling.run();
                loaded.add(relation);
            }
        }
    }

    /** As in dbt, a live source that is only needed by others may be absent: their macros may allow for that. */
    void provide(Source source, boolean selected, Job job, BiConsumer<Source, Fixtures.File> loader) {
        TableName relation = run.relation(source);
        if (run.isLive() && !run.relations().wasMadeForRows(relation)) {
            ExternalLocation.of(source, run).ifPresent(files -> files.makeView(job));
        }
        if (run.relations().isReplaced(source)
                || !run.relations().inputs(source).isEmpty()) {
            return;
        }
        if (run.isLive()) {
            if (selected && job.session().kind(relation).isEmpty()) {
                job.describe(job.generated("select * from " + relation.sql()));
            }
        } else if (!loadAfterParents(relation, job, loader)) {
            requireOtherData(source, relation, job.session());
        }
    }

    private void requireOtherData(Source source, TableName relation, Session session) {

        if (!relation.isInCatalog() && session.kind(relation).isEmpty()) {
            Problem problem = new Problem(
                    "The source " + source.qualifiedName() + " has no data.",
                    source.location(),
                    fixtures.advice(source) + ", or create " + relation + " in a setup script (assay.setup)."
                            + missedSeed(source, run)
                            + ExternalLocation.of(source, run)
                                    .map(files -> " To read its external_location, name the target.")
                                    .orElse(""));
            absent.put(source.id(), problem);
            throw new AssayException(List.of(problem));
        }
    }

    /** A source often means a seed, and misses it because the target's schema is another one offline. This says so, or is empty. */
    public static String missedSeed(Source source, RunContext run) {
        TableName relation = run.relation(source);
        return run.project().graph().nodes().stream()
                .filter(node ->
                        node instanceof Seed seed && run.relation(seed).name().equalsIgnoreCase(relation.name()))
                .findFirst()
                .map(seed -> " The seed " + seed.name() + " is at " + run.relation((Seed) seed)
                        + ": if the source means it, give both one database and schema.")
                .orElse("");
    }

    Map<String, Problem> absent() {
        return Collections.unmodifiableMap(absent);
    }

    /** A script's foreign key refuses rows until the table that it refers to is filled. */
    private boolean loadAfterParents(TableName relation, Job job, BiConsumer<Source, Fixtures.File> loader) {
        while (true) {
            int before = loaded.size();
            try {
                return loadFixture(relation, job, loader);
            } catch (AssayException refusal) {
                if (ScriptedTable.of(
                                Objects.requireNonNull(byRelation.get(relation)).get(0), job)
                        .isEmpty()) {
                    throw refusal;
                }
                fillOthers(relation, job, loader);
                if (loaded.size() == before) {
                    throw refusal;
                }
            }
        }
    }

    private void fillOthers(TableName refused, Job job, BiConsumer<Source, Fixtures.File> loader) {
        for (Source source : withFixtures()) {
            TableName relation = run.relation(source);
            if (!relation.equals(refused)
                    && !run.relations().isReplaced(source)
                    && ScriptedTable.of(source, job).isPresent()) {
                try {
                    loadFixture(relation, job, loader);
                } catch (AssayException toldInItsOwnTurn) {
                    // Its own node reports it.
                }
            }
        }
    }

    private boolean loadFixture(TableName relation, Job job, BiConsumer<Source, Fixtures.File> loader) {
        List<Source> namesakes = Objects.requireNonNull(byRelation.get(relation));
        for (Source source : namesakes) {
            fixtures.find(source)
                    .filter(file -> file.format() == Fixtures.Format.SQL && !loaded.contains(relation))
                    .ifPresent(file -> provideInputs(file, job));
        }
        synchronized (namesakes) {
            for (Source source : namesakes) {
                if (!loaded.contains(relation)) {
                    fixtures.find(source).ifPresent(file -> {
                        loader.accept(source, file);
                        loaded.add(relation);
                    });
                }
            }
        }
        return loaded.contains(relation);
    }

    /** Rendering a fixture loads the sources that it names. No lock is held meanwhile, so a circle cannot deadlock. */
    private void provideInputs(Fixtures.File file, Job job) {
        Rendering rendering = new Rendering(Thread.currentThread(), file);
        if (!underWay.add(rendering)) {
            throw new AssayException(
                    "The fixture reads its own table, directly or through other fixtures.", file.location(), null);
        }
        try {
            TableLoader.query(file, job);
        } finally {
            underWay.remove(rendering);
        }
    }
}
