package dev.assay.run.build;

import dev.assay.compile.CompiledSql;
import dev.assay.load.input.TextFile;
import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import dev.assay.problem.Problem;
import dev.assay.project.Code;
import dev.assay.project.Column;
import dev.assay.project.Dataset;
import dev.assay.project.Seed;
import dev.assay.run.build.text.Convention;
import dev.assay.run.build.text.CsvTable;
import dev.assay.run.build.text.JsonTable;
import dev.assay.run.build.text.TextTable;
import dev.assay.run.build.text.TypedRows;
import dev.assay.run.build.text.TypedTable;
import dev.assay.run.infer.UsableTypes;
import dev.assay.sql.Dialect;
import dev.assay.sql.TableName;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.DataType;
import dev.assay.warehouse.RelationKind;
import dev.assay.warehouse.RelationOptions;
import dev.assay.warehouse.WarehouseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Fills a dataset's table from a seed file, a fixture or given rows. */
final class TableLoader {

    private final Dataset dataset;
    private final Job job;
    private final TableName relation;
    private final List<ColumnInfo> declared;

    TableLoader(Dataset dataset, Job job) {
        this(dataset, job, job.run().relation(dataset), declaredColumns(dataset, job.dialect()));
    }

    private TableLoader(Dataset dataset, Job job, TableName relation, List<ColumnInfo> declared) {
        this.dataset = dataset;
        this.job = job;
        this.relation = relation;
        this.declared = declared;
    }

    void loadSeed(Seed seed) {
        SeedFile file = job.timed("read", () -> new SeedFile(seed, job.dialect()));
        try {
            load(file.table(), file::storedName, seed.location(), "Set a column's type with the seed's column_types.");
        } finally {
            file.notes().forEach(job::note);
        }
    }

    void loadFixture(Fixtures.File file) {
        List<ColumnInfo> beside = file.typedColumns(job.dialect());
        UsableTypes types = new UsableTypes(job.session(), job.dialect());
        List<ColumnInfo> columns = withOthers(declared, beside).stream()
                .map(column -> Sql.find(beside, column.name()).isPresent() ? usable(column, types) : column)
                .toList();
        new TableLoader(dataset, job, relation, columns).loadOrFill(file.location(), loader -> loader.read(file));
    }

    /** A fixture that was written from a warehouse's catalog may name a type that only that warehouse has. */
    private ColumnInfo usable(ColumnInfo column, UsableTypes types) {
        String type = types.insteadOf(column.type());
        if (!type.equals(column.type())) {
            job.note("The type " + column.type() + " of " + column.name() + " cannot be used here, so it is " + type
                    + ".");
        }
        return new ColumnInfo(column.name(), type);
    }

    void loadFixture(TextTable rows) {
        loadOrFill(rows.place(1), loader -> loader.read(rows));
    }

    private void loadOrFill(Location rows, Consumer<TableLoader> loading) {
        ScriptedTable scripted = ScriptedTable.of(dataset, job).orElse(null);
        if (scripted == null) {
            job.run().relations().noteMadeForRows(relation);
            loading.accept(this);
        } else {
            scripted.fill(
                    staged -> loading.accept(new TableLoader(dataset, job, staged, scripted.columns())), rows, job);
        }
    }

    private void read(Fixtures.File file) {
        switch (file.format()) {
            case CSV -> read(CsvTable.ofFile(file.path(), file.location(), ",").withSeparatorOfHeader());
            case SQL -> job.step("load", () -> loadQuery(file));
            case JSON, JSONL -> loadTyped(job.timed("read", () -> readJson(file)), file.location());
            case PARQUET -> job.step("load", () -> loadFile(file));
        }
    }

    private void read(TextTable rows) {
        TypedTable table = job.timed("read", () -> readText(rows));
        loadTyped(table, table.header().place());
    }

    private TypedTable readText(TextTable rows) {
        return new TypedTable(
                rows,
                Convention.FIXTURE,
                job.dialect(),
                name -> Sql.find(declared, fixtureColumn(name)).map(ColumnInfo::type));
    }

    private JsonTable readJson(Fixtures.File file) {
        return new JsonTable(file.path(), file.location(), job.dialect(), declared);
    }

    private void loadTyped(TypedRows<?> table, Location file) {
        try {
            load(table, this::fixtureColumn, file, "Each value must fit the data_type declared for its column.");
        } finally {
            table.notes().forEach(job::note);
        }
    }

    private void load(TypedRows<?> table, UnaryOperator<String> storedName, Location file, String hint) {
        try {
            job.step("load", () -> {
                if (job.isAtomic()) {
                    table.seeAll();
                }
                while (!loadsWhole(table, storedName)) {
                    job.session().drop(relation);
                }
            });
        } catch (WarehouseException failure) {
            Problem problem = failure.at(Location.of(file.file()));
            throw new AssayException(
                    problem.message(), problem.location(), Objects.requireNonNullElse(problem.hint(), hint));
        }
    }

    /** False where a later row changed the columns, which also makes void a value's failure to fit the first ones. */
    private boolean loadsWhole(TypedRows<?> table, UnaryOperator<String> storedName) {
        List<ColumnInfo> columns = table.columns(storedName);
        RelationOptions options = dataset instanceof Seed ? job.options() : RelationOptions.NONE;
        try {
            return table.read(rows -> job.session().load(relation, columns, rows, options));
        } catch (WarehouseException failure) {
            table.seeAll();
            if (columns.equals(table.columns(storedName))) {
                throw failure;
            }
            return false;
        }
    }

    private void loadFile(Fixtures.File file) {
        try {
            job.session().loadFile(relation, file.path(), declared);
        } catch (WarehouseException failure) {
            throw new AssayException(
                    List.of(failure.at(new Location(file.location().file(), failure.line()))));
        }
    }

    /** The query of a fixture that is written in SQL. */
    static CompiledSql query(Fixtures.File file, Job job) {
        Code code = TextFile.read(file.path(), file.location().file());
        return Sql.asQuery(job.context().renderFixture(code), job.dialect());
    }

    private void loadQuery(Fixtures.File file) {
        CompiledSql query = query(file, job);

        if (!declared.isEmpty()) {
            String columns = job.describe(query).stream()
                    .map(column -> asDeclared(column))
                    .collect(Collectors.joining(", "));
            query = Sql.around("select " + columns + " from (", query, ") as fixture");
        }
        job.create(relation, RelationKind.TABLE, query, RelationOptions.NONE);
    }

    /** Text is left at its full length, since a cast would cut it short without a word. Text for a VARIANT is JSON. */
    private String asDeclared(ColumnInfo column) {
        String name = job.dialect().quote(column.name());
        ColumnInfo wanted = Sql.find(declared, column.name()).orElse(null);
        if (wanted == null) {
            return name;
        }
        boolean needsParsing =
                DataType.Family.TEXT.includes(column.type()) && DataType.Family.JSON.includes(wanted.type());
        String value = needsParsing ? job.dialect().parsedJson(name) : name;
        return "cast(" + value + " as " + DataType.unbounded(wanted.type()) + ") as "
                + job.dialect().quote(wanted.name());
    }

    /** A seed's {@code column_types} come first, since they are what its table would have. */
    private static List<ColumnInfo> declaredColumns(Dataset dataset, Dialect dialect) {
        return withOthers(
                dataset instanceof Seed seed ? SeedFile.typedColumns(seed, dialect) : List.of(),
                Sql.declaredColumns(dataset, dialect));
    }

    private static List<ColumnInfo> withOthers(List<ColumnInfo> first, List<ColumnInfo> others) {
        List<ColumnInfo> columns = new ArrayList<>(first);
        for (ColumnInfo column : others) {
            if (Sql.find(columns, column.name()).isEmpty()) {
                columns.add(column);
            }
        }
        return columns;
    }

    private Optional<Column> described(String name) {
        return dataset.columns().stream()
                .filter(column -> Sql.storedName(column, job.dialect()).equalsIgnoreCase(name))
                .findFirst();
    }

    private String fixtureColumn(String name) {
        if (dataset instanceof Seed seed && SeedFile.quotesColumns(seed, job.dialect())) {
            return name;
        }
        return described(name)
                .map(column -> Sql.storedName(column, job.dialect()))
                .orElse(Sql.isPlain(name) || Sql.isQuoted(name) ? Sql.storedName(name, job.dialect()) : name);
    }
}
