package dev.assay.run.infer;

import dev.assay.compile.CompiledSql;
import dev.assay.problem.Location;
import dev.assay.sql.Name;
import dev.assay.sql.Statement;
import dev.assay.sql.TableName;
import dev.assay.sql.snowflake.value.SessionState;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.RelationKind;
import dev.assay.warehouse.RelationOptions;
import dev.assay.warehouse.Rows;
import dev.assay.warehouse.Session;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What templates get for a warehouse while the project is read, before anything is built. It answers from what is
 * known so far, takes their queries as evidence, and writes nothing.
 */
final class SurveySession implements Session {

    private static final LocalDate FIRST_DAY = LocalDate.of(2000, 1, 1);

    private final Session real;
    private final Shapes shapes;
    private final QueryReader reader;
    private final List<TableName> sources;
    private final Map<String, Rows> answers = new HashMap<>();
    private final boolean showsRows;
    private LocalDate day = FIRST_DAY;

    /** The node whose template is being rendered. */
    private Location asker = Location.of("");

    /** Whether that template has asked for rows, columns or tables. */
    boolean wasAsked;

    /** Whether any answer came from what the warehouse holds. */
    boolean hasReadWarehouse;

    SurveySession(Session real, Shapes shapes, QueryReader reader, List<TableName> sources, boolean showsRows) {
        this.real = real;
        this.shapes = shapes;
        this.reader = reader;
        this.sources = sources;
        this.showsRows = showsRows;
    }

    void beginFor(Location node) {
        asker = node;
        wasAsked = false;
        day = FIRST_DAY;
    }

    /** A query on the project's relations gives one made-up row, which is enough for a template to write its SQL. */
    @Override
    public Rows query(String sql, int maxRows) {
        wasAsked = true;
        Location place = asker;
        Optional<QueryReader.Read> read = reader.read(new CompiledSql(sql, line -> place), true);
        if (read.isEmpty()) {
            return Rows.NONE;
        }
        Statement statement = read.get().statement();
        List<Name> tables = read.get().tables();
        if (tables.stream()
                .allMatch(table -> isCatalog(table)
                        || (showsRows && shapes.of(shapes.relationOf(table)).isEmpty()))) {
            hasReadWarehouse |= !tables.stream().allMatch(SurveySession::isListOfTables);
            return answers.computeIfAbsent(withSources(statement, tables), query -> real.query(query, maxRows));
        }
        List<ColumnInfo> columns = read.get().shape().columns(shapes.dialect());
        List<@Nullable Object> row = new ArrayList<>();
        for (ColumnInfo column : columns) {
            Domain domain = Objects.requireNonNullElse(Domain.ofType(column.type()), Domain.TEXT);
            row.add(anyValue(domain, read.get().shape(), column.name()));
        }
        return Rows.of(columns, List.of(row));
    }

    @Override
    public void forEachRow(String query, Consumer<List<@Nullable Object>> each) {
        query(query, Integer.MAX_VALUE).rows().forEach(each);
    }

    @Override
    public List<ColumnInfo> describe(String query) {
        return query(query, 0).columns();
    }

    @Override
    public List<ColumnInfo> columns(TableName relation) {
        wasAsked = true;
        return shapes.of(relation).map(shape -> shape.columns(shapes.dialect())).orElse(List.of());
    }

    @Override
    public Optional<RelationKind> kind(TableName relation) {
        return shapes.of(relation).isPresent() || sources.contains(relation)
                ? Optional.of(RelationKind.TABLE)
                : Optional.empty();
    }

    @Override
    public Map<TableName, RelationKind> relations(String database, String schema) {
        Map<TableName, RelationKind> found = new LinkedHashMap<>();
        sources.stream()
                .filter(source ->
                        source.database().equals(database) && source.schema().equals(schema))
                .forEach(source -> found.put(source, RelationKind.TABLE));
        return found;
    }

    @Override
    public void create(TableName relation, RelationKind kind, String query, RelationOptions options) {}

    @Override
    public void load(TableName table, List<ColumnInfo> columns, Iterator<List<@Nullable String>> cells) {}

    @Override
    public void loadFile(TableName table, Path file, List<ColumnInfo> declared) {}

    @Override
    public void atomically(TableName relation, Runnable work) {
        work.run();
    }

    @Override
    public List<String> takeNotices() {
        return List.of();
    }

    @Override
    public void drop(TableName relation) {}

    @Override
    public void close() {}

    private static boolean isListOfTables(Name table) {
        return table.toString().matches("(?i)(.*\\.)?information_schema\\.tables");
    }

    private static boolean isCatalog(Name table) {
        return TableName.of(table.parts(), "", "").isInCatalog();
    }

    /** A query in which the information schema's list of tables is that of the sources, which are not made yet. */
    private String withSources(Statement statement, List<Name> tables) {
        Map<String, CompiledSql> listings = new LinkedHashMap<>();
        StringBuilder sql = new StringBuilder(statement.source().text());
        for (int index = tables.size() - 1; index >= 0; index--) {
            Name name = tables.get(index);
            if (isListOfTables(name)) {
                sql.replace(name.span().start(), name.span().end(), "tables");
                String database = name.parts().size() > 2 ? name.parts().get(0) : null;
                listings.put("tables", new CompiledSql(listing(database), line -> asker));
            }
        }
        return new CompiledSql(sql.toString(), line -> asker)
                .withCommonTables(listings, shapes.dialect())
                .sql();
    }

    private String listing(@Nullable String database) {
        StringBuilder values = new StringBuilder("('', '', '')");
        for (TableName source : sources) {
            if (database == null || database.equals(source.database())) {
                values.append(", (")
                        .append(shapes.dialect().literal(source.database()))
                        .append(", ")
                        .append(shapes.dialect().literal(source.schema()))
                        .append(", ")
                        .append(shapes.dialect().literal(source.name()))
                        .append(')');
            }
        }
        return "select *, 'BASE TABLE' as table_type, " + SessionState.MADE_UP_ROW_COUNT + " as row_count from (values "
                + values + ") as listed (table_catalog, table_schema, table_name) where table_name <> ''";
    }

    /** Each is later than the one before, since a template that fetches a start and an end makes a span of them. */
    private LocalDate nextDay() {
        day = day.plusMonths(1);
        return day;
    }

    private Object anyValue(Domain domain, Shape shape, String column) {
        return switch (domain) {
            case INTEGER, DECIMAL -> BigDecimal.ONE;
            case DATE -> nextDay();
            case TIMESTAMP -> nextDay().atStartOfDay();
            case BOOLEAN -> true;
            default -> reader.pivots().markerFor(shape.flow(column), shape.requirement());
        };
    }
}
