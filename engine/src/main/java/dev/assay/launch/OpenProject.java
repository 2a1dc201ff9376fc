package dev.assay.launch;

import dev.assay.compile.CompiledSql;
import dev.assay.compile.NodeContext;
import dev.assay.compile.Overrides;
import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import dev.assay.problem.Problem;
import dev.assay.project.Code;
import dev.assay.project.Config;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.project.Seed;
import dev.assay.project.Source;
import dev.assay.project.UnitTest;
import dev.assay.report.Console;
import dev.assay.report.Explanation;
import dev.assay.report.NodeNames;
import dev.assay.report.Progress;
import dev.assay.result.Cause;
import dev.assay.result.NodeResult;
import dev.assay.result.RunResult;
import dev.assay.run.Workspace;
import dev.assay.run.build.Sql;
import dev.assay.run.context.RunContext;
import dev.assay.sql.Dialect;
import dev.assay.sql.Name;
import dev.assay.sql.SqlText;
import dev.assay.sql.Statement;
import dev.assay.sql.TableName;
import dev.assay.sql.analysis.Analysis;
import dev.assay.template.value.Arguments;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project in its workspace, asked by name. Whatever is asked for is built first, once. */
public final class OpenProject implements AutoCloseable {
    private static final Location QUERY = Location.of("query");
    private static final Pattern REFERENCE = Pattern.compile("\\b(?:ref|source)\\s*\\(([^)]*)\\)");

    /** Each test may have a workspace of its own, so a caveat or a note is told only for the first that meets it. */
    private static final Set<String> TOLD = ConcurrentHashMap.newKeySet();

    private final Workspace workspace;
    private final Console console;
    private boolean prepared;

    /** The console hears of caveats, and of what is doubtful in seeds and fixtures. */
    public OpenProject(Workspace workspace, Console console) {
        this.workspace = workspace;
        this.console = console;
    }

    /** A model, seed or snapshot by its name ({@code orders}, {@code orders.v2}), or a source's table ({@code raw.orders}). */
    public QueryRows model(String name) {
        Dataset dataset = DatasetNames.find(this, name);
        provide(List.of(dataset));
        if (dataset.isEphemeral()) {
            return new QueryRows(
                    this, NodeNames.typed(dataset), firstBuild(dataset).text(), List.of(dataset), null);
        }
        TableName table = context().relation(dataset);
        return new QueryRows(this, NodeNames.typed(dataset), "select * from " + table.sql(), List.of(dataset), table);
    }

    /** A query in the project's dialect, which is a template. */
    public QueryRows query(String template) {
        provideSources();
        return query("the query", template, Overrides.NONE);
    }

    /** One CTE of a model, on the model's real inputs. The model itself is not built. */
    public QueryRows cte(String model, String cte) {
        Dataset dataset = DatasetNames.find(this, model);
        String query = CommonTable.cutAt(cte, firstBuild(dataset), dataset.location());
        return new QueryRows(this, "the CTE " + cte + " of " + NodeNames.typed(dataset), query, List.of(dataset), null);
    }

    /** The rows that a full refresh would give a model now. The model's own table stays as it is. */
    public QueryRows fullRefresh(String model) {
        Dataset dataset = DatasetNames.find(this, model);
        return new QueryRows(this, "its full refresh", firstBuild(dataset).text(), List.of(dataset), null);
    }

    /** What a macro returns, or else the text that it writes. */
    public @Nullable Object callMacro(String macro, @Nullable Object... arguments) {
        return inTemplate(null, Overrides.NONE, template -> template.call(macro, Arguments.of(arguments)));
    }

    /** The value of the SQL expression that a macro writes. */
    public @Nullable Object evaluateMacro(String macro, @Nullable Object... arguments) {
        Map<String, @Nullable Object> expression = new HashMap<>();
        expression.put("assay_expression", callMacro(macro, arguments));
        QueryRows result = query(
                "the macro " + macro,
                "select {{ assay_expression }}\n as result",
                Overrides.NONE.withNames(expression));
        return result.fetch(result.sql(), 1).rows().get(0).get(0);
    }

    /** A session for the user's own SQL, after the setup scripts. */
    public UserSession session(boolean writable) {
        provide(List.of());
        return new UserSession(this, writable);
    }

    /** Throws unless the warehouse's time is that of the workspace's clock. */
    public void requireMovableClock() {
        if (!context().warehouse().followsClock()) {
            throw new AssayException(
                    "The clock of " + context().warehouse().description() + " cannot be moved.",
                    null,
                    "Run this test with no target.");
        }
    }

    @Override
    public void close() {
        workspace.close();
    }

    Workspace workspace() {
        return workspace;
    }

    RunContext context() {
        return workspace.context();
    }

    Stream<Dataset> datasets() {
        return context().project().graph().nodes().stream()
                .filter(Dataset.class::isInstance)
                .map(Dataset.class::cast);
    }

    /** Whether a dataset can be read as it is. */
    boolean isThere(Node node) {
        return workspace.isBuilt(node) || !workspace.builds(node);
    }

    /** Builds those of the nodes that are not there yet. The first call runs the setup scripts, even for no node. */
    synchronized void provide(List<? extends Node> nodes) {
        List<? extends Node> lacking =
                nodes.stream().filter(node -> !isThere(node)).toList();
        if (!lacking.isEmpty() || !prepared) {
            require(workspace.provide(lacking));
        }
    }

    /** SQL may name a source's table as it is, and a macro may find it by a pattern. */
    private void provideSources() {
        provide(workspace.builder().sourcesWithFixtures());
    }

    /** Builds the nodes, also if that has been done before. */
    synchronized void rebuild(List<? extends Node> nodes) {
        require(workspace.rebuild(nodes));
    }

    private void require(RunResult run) {
        prepared = run.problems().isEmpty();
        Map<String, SortedSet<String>> untold = new TreeMap<>(run.caveats());
        untold.keySet().removeIf(caveat -> !TOLD.add(caveat));
        console.caveats(untold);
        run.results().stream()
                .filter(OpenProject::mayDoubtItsFile)
                .flatMap(result -> result.outcome().notes().stream())
                .filter(TOLD::add)
                .forEach(console::remark);
        if (!run.succeeded()) {
            Explanation explanation = new Explanation(workspace.secrets());
            Stream<String> failures = run.results().stream()
                    .filter(result -> result.status().isFailure())
                    .map(explanation::of);
            throw new AssayException(Stream.concat(run.problems().stream().map(Problem::toString), failures)
                    .collect(Collectors.joining("\n")));
        }
    }

    private static boolean mayDoubtItsFile(NodeResult result) {
        return (result.node() instanceof Seed || result.node() instanceof Source)
                && result.outcome().cause() == Cause.NONE
                && !Progress.isRoutine(result);
    }

    /** A model's query as it is when the model does not exist yet, with its inputs built. */
    private Statement firstBuild(Dataset dataset) {
        return onlyStatement(compileFirstBuild(dataset));
    }

    /** The same for any node that has a query, with the places that its lines come from. */
    CompiledSql compileFirstBuild(Node node) {
        if (node instanceof Seed || node instanceof Source) {
            throw new AssayException("The " + NodeNames.typed(node) + " has no query.");
        }
        provideSources();
        provide(context().project().graph().parents(node));
        Overrides first = Overrides.NONE.withValues(new UnitTest.Overrides(Config.EMPTY, Config.EMPTY, Config.EMPTY));
        return inTemplate(node, first, NodeContext::compile);
    }

    private QueryRows query(String label, String template, Overrides overrides) {
        provide(namedIn(template));
        Statement query =
                onlyStatement(inTemplate(null, overrides, context -> context.compile(new Code(template, QUERY))));
        if (!query.writes().isEmpty()) {
            throw new AssayException(
                    "A query cannot change data.", QUERY, "Use the DataSource of a test that is marked @ChangesData.");
        }
        Set<TableName> read = new HashSet<>();
        for (Name name : Analysis.readsOf(query)) {
            TableName parts = TableName.of(name.parts(), "", "");
            read.add(context().dialect().table(parts.database(), parts.schema(), parts.name()));
        }
        List<Dataset> inputs = datasets()
                .filter(dataset ->
                        !dataset.isEphemeral() && read.contains(context().relation(dataset)))
                .toList();
        provide(inputs);
        return new QueryRows(this, label, query.text(), inputs, null);
    }

    /** What a template refers to in so many words must exist while it is rendered, for macros that ask for its columns. */
    private List<Dataset> namedIn(String template) {
        List<List<String>> references = REFERENCE
                .matcher(template)
                .results()
                .map(call -> List.of(call.group(1).strip().split("[\\s'\",]+", -1)))
                .toList();
        return datasets()
                .filter(dataset -> references.stream()
                        .anyMatch(words -> words.contains(dataset.name())
                                && (!(dataset instanceof Source source) || words.contains(source.sourceName()))))
                .toList();
    }

    /** Works in a template context: a node's, or else the root project's. */
    private <T> T inTemplate(@Nullable Node node, Overrides overrides, Function<NodeContext, T> work) {
        try (NodeContext template = context().compiler().open(node, null, overrides)) {
            return work.apply(template);
        } catch (AssayException mistake) {
            throw workspace.secrets().mask(mistake);
        }
    }

    Statement onlyStatement(CompiledSql compiled) {
        Dialect dialect = context().dialect();
        return SqlText.of(Sql.asQuery(compiled, dialect).sql(), dialect)
                .statements()
                .get(0);
    }
}
