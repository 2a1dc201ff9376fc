package dev.assay.run.infer;

import dev.assay.compile.NodeContext;
import dev.assay.compile.Overrides;
import dev.assay.compile.ProjectCompiler;
import dev.assay.problem.AssayException;
import dev.assay.project.Column;
import dev.assay.project.Config;
import dev.assay.project.DataTest;
import dev.assay.project.Dataset;
import dev.assay.project.ModelNode;
import dev.assay.project.Node;
import dev.assay.project.Snapshot;
import dev.assay.project.Source;
import dev.assay.project.UnitTest;
import dev.assay.project.UserFunction;
import dev.assay.run.context.RunContext;
import dev.assay.run.infer.InferredTable.Origin;
import dev.assay.settings.Setting;
import dev.assay.sql.Name;
import dev.assay.sql.SqlText;
import dev.assay.sql.Statement;
import dev.assay.sql.TableName;
import dev.assay.sql.Token;
import dev.assay.template.Template;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.WarehouseException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One walk through a project, parents first, that renders each node and reads it for what it asks of the sources. */
final class Survey {
    private static final List<String> SNAPSHOT_TIMES = List.of("dbt_updated_at", "dbt_valid_from", "dbt_valid_to");

    private final RunContext run;
    private final OwnData own;
    private final Predicate<Node> isShared;
    private final @Nullable Survey first;
    private final GivenValues given;
    private final UsableTypes types;
    private final Map<TableName, InferredTable> tables;
    private final Shapes shapes;
    private final QueryReader reader;
    private final PropertySigns properties;
    private final CatalogFile catalog;
    private final ProjectCompiler compiler;
    private final SurveySession session;
    private final ColumnMacros macros;
    private final Map<TableName, InferredTable> unlisted = new LinkedHashMap<>();
    private final Set<String> introspecting = new HashSet<>();
    private final Map<TableName, Set<String>> readers = new HashMap<>();
    private final Set<String> visited = new HashSet<>();

    /** The first survey, if there was one, is of another version of the project. This one adds to what it found. */
    Survey(Inference.Version version, Session real, @Nullable Survey first) {
        this.run = version.run();
        this.own = version.own();
        this.isShared = version.isShared();
        this.first = first;
        this.tables = first == null ? new LinkedHashMap<>() : first.tables;
        this.catalog = run.settings()
                .text(Setting.CATALOG)
                .map(run.settings().projectDir()::resolve)
                .map(CatalogFile::read)
                .orElse(CatalogFile.NONE);
        TableName home = run.dialect()
                .table(
                        run.dialect().fold(run.project().environment().target().database()),
                        run.dialect().fold(run.project().environment().target().schema()),
                        "");
        this.shapes = new Shapes(run.dialect(), home);
        boolean generates = run.settings().flag(Setting.GENERATE);
        ConstantValues constants = new ConstantValues(real);
        this.given = new GivenValues(own, real);
        this.types = new UsableTypes(real, run.dialect());
        this.reader = new QueryReader(
                shapes,
                first == null ? new PivotValues() : first.reader.pivots(),
                generates ? given::among : column -> List.of(),
                statement -> generates ? constants.in(statement) : Constants.NONE);
        this.properties = new PropertySigns(run, shapes, reader, new TestRestrictions(run.dialect(), constants::of));
        this.compiler = new ProjectCompiler(
                run.project(), run.settings(), run.warehouse(), run::relation, run.clock(), line -> {});
        List<TableName> sources = nodes(Source.class).stream()
                .map(run::relation)
                .filter(source -> !source.isInCatalog())
                .distinct()
                .toList();

        this.session = new SurveySession(real, shapes, reader, sources, own.showsRows());
        this.macros = new ColumnMacros(run.dialect(), relation -> shapes.of(relation.tableName(home)));
    }

    /** The tables of the sources, of every version so far. */
    Map<TableName, InferredTable> sources() {
        return tables;
    }

    Shapes shapes() {
        return shapes;
    }

    QueryReader reader() {
        return reader;
    }

    PropertySigns properties() {
        return properties;
    }

    boolean hasReadWarehouse() {
        return session.hasReadWarehouse;
    }

    /** The ids of the nodes whose templates ask the warehouse something. */
    Set<String> introspecting() {
        return introspecting;
    }

    /** For each relation, the ids of the nodes whose SQL names it. */
    Map<TableName, Set<String>> readers() {
        return readers;
    }

    void walk() {
        nodes(Source.class).stream()
                .filter(source -> own.inputs(source).isEmpty())
                .forEach(this::visit);
        nodes(Dataset.class).forEach(this::visit);
        nodes(DataTest.class).stream().filter(isShared.negate()).forEach(this::readTest);
        nodes(UnitTest.class).stream()
                .filter(test -> test.defect() == null)
                .forEach(new UnitTestSigns(run, shapes)::read);
        shapes.settle();
        if (first != null) {
            first.shapes.settle();
        }
    }

    private <T> List<T> nodes(Class<T> kind) {
        return run.project().graph().nodes().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private void visit(Node node) {
        if (!(node instanceof Dataset dataset) || node instanceof UserFunction || !visited.add(node.id())) {
            return;
        }
        List<Node> inputs = own.inputs(dataset);
        inputs.forEach(this::visit);
        TableName relation = run.relation(dataset);
        if (dataset instanceof Source source && !inputs.isEmpty()) {
            properties.read(source);
            return;
        }
        Optional<Shape> read = first != null && isShared.test(dataset)
                ? first.shapes.of(relation).filter(QueryShape.class::isInstance)
                : Optional.empty();
        if (read.isPresent()) {
            shapes.put(relation, read.get());
            return;
        }
        Optional<List<ColumnInfo>> held = own.columns(dataset);
        if (held.isPresent()) {
            holdsData(dataset, held.get());
        } else if (dataset instanceof Source source) {
            declare(source);
        } else {
            readQuery(dataset, relation);
        }
        properties.read(dataset);
    }

    private void holdsData(Dataset dataset, List<ColumnInfo> columns) {
        InferredTable table = table(dataset, Origin.DATA);
        columns.forEach(column -> table.declare(column.name(), column.type()));
    }

    private InferredTable table(Dataset dataset, Origin origin) {
        TableName relation = run.relation(dataset);
        InferredTable table = dataset instanceof Source && !relation.isInCatalog()
                ? tables.computeIfAbsent(relation, absent -> new InferredTable(dataset, origin, run.dialect()))
                : unlisted.computeIfAbsent(relation, absent -> new InferredTable(dataset, origin, run.dialect()));
        shapes.put(relation, new Shape.Stored(table));
        return table;
    }

    /** The tables of seeds and of the models whose SQL cannot be read. */
    List<InferredTable> otherTables() {
        return List.copyOf(unlisted.values());
    }

    private void declare(Source source) {
        List<ColumnInfo> listed = catalog.columns(source);
        List<ColumnInfo> real = listed.isEmpty() ? own.catalogued(source) : listed;
        InferredTable table = table(source, real.isEmpty() ? Origin.USAGE : Origin.CATALOG);
        for (ColumnInfo column : real) {
            declare(table, column.name(), column.type());
        }
        for (Column column : table.isOpen() ? source.columns() : List.<Column>of()) {
            declare(
                    table,
                    column.quote() || isReadInQuotes(column, source)
                            ? column.name()
                            : properties.storedName(column.name()),
                    column.declaredType().orElse(null));
        }
    }

    private void declare(InferredTable table, String column, @Nullable String type) {
        String usable = type == null ? null : types.insteadOf(type);
        table.declare(column, usable);
        if (type == null || usable == null) {
            return;
        }
        TypeForms.apply(
                table.slot(column),
                TypeForms.isSpecial(type) ? type : usable,
                table.dataset().location());
        if (!usable.equals(type)) {
            table.warn("The type " + type + " of " + table.slot(column) + " cannot be used here, so it is " + usable
                    + ".");
        } else if (table.slot(column).isOpaque() && run.settings().flag(Setting.GENERATE)) {
            table.warn("No value of the type " + type + " can be made up, so " + table.slot(column)
                    + " holds NULL and what the project compares it with.");
        }
    }

    /** A list that was made from a catalog has each name as it is stored, but seldom says {@code quote: true}. */
    private boolean isReadInQuotes(Column column, Source source) {
        if (run.dialect().fold(column.name()).equals(column.name())) {
            return false;
        }
        String quoted = run.dialect().quote(column.name());
        return run.project().graph().children(source).stream()
                .anyMatch(child -> child instanceof ModelNode model
                        && model.code().text().contains(quoted)
                        && readsInQuotes(model, column.name()));
    }

    private boolean readsInQuotes(ModelNode model, String name) {
        try {
            List<Token> tokens = SqlText.of(Template.outsideMarkup(model.code().text()), run.dialect())
                    .tokens();
            return IntStream.range(1, tokens.size())
                    .anyMatch(index -> tokens.get(index).kind() == Token.Kind.QUOTED_NAME
                            && tokens.get(index).value().equals(name)
                            && !tokens.get(index - 1).is("AS"));
        } catch (AssayException toldWhenItIsBuilt) {
            return false;
        }
    }

    /** A model or seed that cannot be read has whatever columns the models after it ask for. */
    private void readQuery(Dataset dataset, TableName relation) {
        boolean isSql = dataset instanceof ModelNode model
                ? model.language() == ModelNode.Language.SQL
                : dataset instanceof Snapshot;
        Optional<QueryReader.Read> read = isSql ? read(dataset, false, true) : Optional.empty();
        if (read.isEmpty()) {
            table(dataset, Origin.USAGE);
            return;
        }
        Statement statement = read.get().statement();
        List<ColumnInfo> standalone =
                dataset instanceof ModelNode && read.get().tables().isEmpty()
                        ? given.adopt(dataset, statement.text())
                        : List.of();
        if (!standalone.isEmpty()) {
            holdsData(dataset, standalone);
            return;
        }
        QueryShape shape = read.get().shape();
        shapes.put(relation, shape);
        if (dataset instanceof Snapshot) {
            Config renamed = dataset.config().section("snapshot_meta_column_names");
            Function<String, String> name =
                    usual -> run.dialect().fold(renamed.text(usual).orElse(usual));
            shape.add(name.apply("dbt_scd_id"), new ValueFlow(List.of(), Domain.TEXT, Map.of()));
            SNAPSHOT_TIMES.forEach(
                    time -> shape.add(name.apply(time), new ValueFlow(List.of(), Domain.TIMESTAMP, Map.of())));
            if (dataset.config().text("hard_deletes").orElse("").equals("new_record")) {
                shape.add(name.apply("dbt_is_deleted"), new ValueFlow(List.of(), Domain.TEXT, Map.of()));
            }
        } else if (dataset instanceof ModelNode model && model.isIncremental()) {
            read(dataset, true, false);
        }
    }

    private void readTest(DataTest test) {
        if (test.defect() != null || test.body() instanceof DataTest.Dropped) {
            return;
        }
        if (test.body() instanceof DataTest.Generic call
                && test.subject() != null
                && run.project().graph().find(test.subject()).orElse(null) instanceof Dataset subject) {
            boolean hasMarkup = call.arguments().entrySet().stream()
                    .anyMatch(argument -> !argument.getKey().equals("model")
                            && String.valueOf(argument.getValue()).contains("{{"));
            Map<String, @Nullable Object> arguments =
                    hasMarkup ? render(test, false, NodeContext::testArguments).orElse(Map.of()) : call.arguments();
            if (properties.read(test, call, new Config(arguments), subject)) {
                return;
            }
        }
        read(test, false, false);
    }

    private Optional<QueryReader.Read> read(Node node, boolean incremental, boolean wantsRows) {
        Optional<QueryReader.Read> read =
                render(node, incremental, NodeContext::compile).flatMap(sql -> reader.read(sql, wantsRows));
        for (Name table : read.map(QueryReader.Read::tables).orElse(List.of())) {
            readers.computeIfAbsent(shapes.relationOf(table), relation -> new HashSet<>())
                    .add(node.id());
        }
        return read;
    }

    /** A fault is passed over here, since it is told when the node runs. */
    private <T> Optional<T> render(Node node, boolean incremental, Function<NodeContext, T> work) {
        session.beginFor(node.location());
        try (NodeContext context =
                compiler.open(node, session, Overrides.NONE.withMacros(macros.overrides(incremental)))) {
            return Optional.of(work.apply(context));
        } catch (AssayException | WarehouseException fault) {
            return Optional.empty();
        } finally {
            if (session.wasAsked) {
                introspecting.add(node.id());
            }
        }
    }
}
