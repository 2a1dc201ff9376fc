package dev.assay.run;

import dev.assay.problem.AssayException;
import dev.assay.project.DataTest;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.project.Source;
import dev.assay.project.UserFunction;
import dev.assay.result.Cause;
import dev.assay.result.Outcome;
import dev.assay.result.Status;
import dev.assay.run.build.InferredSources;
import dev.assay.run.build.Sql;
import dev.assay.run.context.RunContext;
import dev.assay.run.generate.FailureOrigins;
import dev.assay.run.infer.Inference;
import dev.assay.settings.Setting;
import dev.assay.sql.Dialect;
import dev.assay.sql.Name;
import dev.assay.sql.SqlText;
import dev.assay.sql.TableName;
import dev.assay.sql.analysis.Analysis;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.WarehouseException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds to a data test's verdict what it rests on, where that is less than its reader would think. */
final class VerdictBasis {
    private final RunContext context;
    private final InferredSources inferred;
    private final Map<String, Boolean> emptiness = new ConcurrentHashMap<>();

    VerdictBasis(RunContext context, InferredSources inferred) {
        this.inferred = inferred;
        this.context = context;
    }

    /** A template that asks the warehouse learns only what the project's SQL has shown, which may be why its SQL fails. */
    Outcome explainBuild(Node node, Outcome outcome) {
        Inference inference =
                inferred.found().map(InferredSources.Found::inference).orElse(null);
        if (inference == null || outcome.cause() != Cause.EXECUTION || node instanceof Source) {
            return outcome;
        }
        return Stream.concat(Stream.of(node), context.project().graph().parents(node).stream())
                .filter(asker -> inference.introspects(asker) && restsOnGenerated(asker, inference, new HashSet<>()))
                .findFirst()
                .map(
                        asker -> outcome.withNote(
                                "The template of " + asker.name()
                                        + " asks the warehouse for columns or values, and got only what is inferred. Give a catalog for the real columns, or the source a fixture."))
                .orElse(outcome);
    }

    Outcome explain(DataTest test, Outcome outcome) {
        if (outcome.status() != Status.PASS && outcome.cause() != Cause.DATA) {
            return outcome;
        }
        List<Dataset> read = context.project().graph().parents(test).stream()
                .filter(parent -> parent instanceof Dataset && !(parent instanceof UserFunction))
                .map(Dataset.class::cast)
                .toList();
        List<Dataset> tested = read.stream()
                .filter(parent -> parent.id().equals(test.subject()))
                .toList();
        InferredSources.Found generated =
                inferred.found().filter(found -> found.generator() != null).orElse(null);
        if (outcome.status() == Status.FAIL
                && !read.isEmpty()
                && (context.emptiesModels() || read.stream().allMatch(this::lacksRowsByDesign))
                && readsOnlyRows(test, outcome)) {
            return outcome.withStatus(Status.WARN)
                    .withNote("This only warns: its SQL is sound, but it cannot pass without rows.");
        }
        if (outcome.status() != Status.PASS) {
            return generated == null
                    ? outcome
                    : withOrigins(
                            test,
                            Stream.concat(tested.stream(), read.stream())
                                    .distinct()
                                    .toList(),
                            generated,
                            outcome);
        }
        if (generated != null && generated.inference().isRestated(test.id())) {
            return outcome.withCause(Cause.RESTATED);
        }
        if (context.settings().flag(Setting.EMPTY) && !read.isEmpty()) {
            return outcome.withRowsChecked(0);
        }
        Outcome counted = outcome.rowsChecked() == null
                ? withEmptiness(test, tested.isEmpty() ? read : tested, outcome)
                : outcome;
        return withDeferral(tested.isEmpty() ? read : tested, withNullability(test, tested, counted));
    }

    /** What a test learns of columns or types, in its SQL or its template, holds with no rows too, and may be why it failed. */
    private boolean readsOnlyRows(DataTest test, Outcome outcome) {
        List<Name> read =
                SqlText.of(Objects.requireNonNullElse(outcome.sql(), ""), context.dialect()).statements().stream()
                        .flatMap(statement -> Analysis.readsOf(statement).stream())
                        .toList();
        return !read.isEmpty()
                && read.stream()
                        .noneMatch(name -> TableName.of(name.parts(), "", "").isInCatalog())
                && inferred.found()
                        .filter(found -> found.inference().introspects(test))
                        .isEmpty();
    }

    /** Whether a dataset is empty because no generated row reaches it. */
    private boolean lacksRowsByDesign(Dataset dataset) {
        boolean isMadeUp = inferred.found()
                .filter(found -> restsOnGenerated(dataset, found.inference(), new HashSet<>()))
                .isPresent();
        return isMadeUp && isEmpty(dataset, Optional.empty());
    }

    private Outcome withNullability(DataTest test, List<Dataset> tested, Outcome outcome) {
        Dialect dialect = context.dialect();
        if (!dialect.hasDefaultsForNull()
                || tested.size() != 1
                || !(test.body() instanceof DataTest.Generic generic)
                || !generic.name().equals("not_null")) {
            return outcome;
        }
        try (Session session = context.warehouse().session()) {
            return Sql.find(session.columns(context.relation(tested.get(0))), String.valueOf(generic.column()))
                    .filter(column -> !dialect.nullable(column.type()).equals(column.type()))
                    .map(column -> outcome.withNote("This test cannot fail: " + column.name() + " is of the type "
                            + column.type() + ", which holds a default such as 0 or '' in place of NULL."))
                    .orElse(outcome);
        } catch (WarehouseException unreachable) {
            return outcome;
        }
    }

    private Outcome withOrigins(DataTest test, List<Dataset> read, InferredSources.Found generated, Outcome failure) {
        Outcome outcome = failure;
        if (restsOnGenerated(test, generated.inference(), new HashSet<>())) {
            FailureOrigins origins = new FailureOrigins(
                    generated.inference(), Objects.requireNonNull(generated.generator()), context.dialect());
            for (String note : origins.explain(
                    test, read.stream().map(context::relation).toList(), failure.sample(), context.sampleSize())) {
                outcome = outcome.withNote(note);
            }
        }
        return outcome;
    }

    private boolean restsOnGenerated(Node node, Inference inference, Set<String> seen) {
        return (node instanceof Source source
                        && inference.table(context.relation(source)).isPresent())
                || context.relations().inputs(node).stream()
                        .anyMatch(input -> seen.add(input.id()) && restsOnGenerated(input, inference, seen));
    }

    /** A shared query counts the rows of one stored relation. Any other test needs a look of its own. */
    private Outcome withEmptiness(DataTest test, List<Dataset> tested, Outcome outcome) {
        Optional<String> filter =
                test.config().text("where").filter(text -> test.body() instanceof DataTest.Generic && !text.isBlank());
        List<Dataset> empty =
                tested.stream().filter(dataset -> isEmpty(dataset, filter)).toList();
        if (empty.isEmpty()) {
            return outcome;
        }
        return empty.size() == tested.size()
                ? outcome.withRowsChecked(0)
                : outcome.withNote("There are no rows in " + names(empty) + ", which this test reads.");
    }

    private Outcome withDeferral(List<Dataset> tested, Outcome outcome) {
        List<Dataset> deployed =
                tested.stream().filter(context.relations()::isDeferred).toList();
        return deployed.isEmpty()
                ? outcome
                : outcome.withNote(
                        "Passed on the deployed " + names(deployed) + ", since 'defer' builds only what is selected.");
    }

    private boolean isEmpty(Dataset dataset, Optional<String> filter) {
        return emptiness.computeIfAbsent(dataset.id() + filter, key -> probe(dataset, filter));
    }

    /** The test has run, so what fails here is only this query, as for a filter that a macro rewrites. */
    private boolean probe(Dataset dataset, Optional<String> filter) {
        try (Session session = context.warehouse().session()) {
            String rows = dataset.isEphemeral()
                    ? "(" + context.compiler().compile(dataset).sql() + "\n) as assay_rows"
                    : context.relation(dataset).sql();
            String query =
                    "select 1 from " + rows + filter.map(" where "::concat).orElse("") + "\nlimit 1";
            return session.query(query, 1).rows().isEmpty();
        } catch (WarehouseException | AssayException unknown) {
            return false;
        }
    }

    private static String names(List<Dataset> datasets) {
        return datasets.stream().map(Dataset::name).collect(Collectors.joining(" and "));
    }
}
