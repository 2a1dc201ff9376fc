package dev.assay.warehouse.postgres;

import dev.assay.sql.Dialect;
import dev.assay.sql.SqlText;
import dev.assay.sql.Statement;
import dev.assay.sql.TableName;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.RelationKind;
import dev.assay.warehouse.RelationOptions;
import dev.assay.warehouse.Rows;
import dev.assay.warehouse.WarehouseException;
import dev.assay.warehouse.embedded.FileLoader;
import dev.assay.warehouse.jdbc.Channel;
import dev.assay.warehouse.jdbc.JdbcSession;
import dev.assay.warehouse.postgres.copy.ArrayLiterals;
import dev.assay.warehouse.postgres.copy.CopyRows;
import dev.assay.warehouse.postgres.copy.DuckDbTypes;
import dev.assay.warehouse.sandbox.Effect;
import dev.assay.warehouse.sandbox.Effect.Change;
import dev.assay.warehouse.sandbox.Effect.Plain;
import dev.assay.warehouse.sandbox.Effect.Write;
import dev.assay.warehouse.sandbox.Guard;
import dev.assay.warehouse.sandbox.Sandbox;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session on PostgreSQL. */
final class PostgresSession extends JdbcSession {
    private static final Map<String, RelationKind> KINDS = Map.of(
            "r", RelationKind.TABLE,
            "p", RelationKind.TABLE,
            "f", RelationKind.TABLE,
            "v", RelationKind.VIEW,
            "m", RelationKind.MATERIALIZED_VIEW);
    private static final String RELATIONS = """
            from pg_catalog.pg_class as relation join pg_catalog.pg_namespace as space on space.oid = relnamespace
            where relkind in ('r', 'p', 'f', 'v', 'm') and current_database() = %s and nspname = %s
            """;

    private static final int FETCHED_ROWS = 5000;

    private final PostgresWarehouse warehouse;

    PostgresSession(PostgresWarehouse warehouse, Channel channel) {
        super(warehouse, channel);
        this.warehouse = warehouse;
    }

    @Override
    protected Rows send(Statement given, Effect effect, int maxRows) {
        Statement statement = warehouse.onClock(given, channel);
        if (!warehouse.sandbox().hasOutside() && Rewording.needsSuperuser(statement)) {
            return channel.run("set role none;" + statement.text() + "\n;reset role", 0);
        }
        Change change = effect instanceof Write write ? write.targets().get(0).change() : null;
        if (change != null && change.isOfRoutine()) {
            try {
                return channel.run(statement.text(), maxRows);
            } finally {
                warehouse.doubtHazards();
            }
        }
        String sql = effect instanceof Write write ? outOfPublications(statement, write) : statement.text();
        if (effect == Plain.READ && isGuarded()) {
            StatementTransaction readOnly =
                    isInTransaction() ? StatementTransaction.READ_ONLY_WITHIN : StatementTransaction.READ_ONLY;
            return readOnly.send(channel, sql, maxRows);
        }
        if (isInTransaction()) {
            return channel.run(sql, maxRows);
        }
        if (change == Change.CREATE || statement.tokens().get(0).is("LOCK")) {
            return StatementTransaction.UNHURRIED.send(channel, sql, maxRows);
        }
        return channel.run(effect == Plain.SETTING ? Rewording.forWholeSession(statement) : sql, maxRows);
    }

    /** The driver would hold a whole result in memory, unless it comes through a cursor. */
    @Override
    protected void stream(Statement query, Consumer<List<@Nullable Object>> reader) {
        if (isInTransaction()) {
            send(query, Plain.READ, Integer.MAX_VALUE).rows().forEach(reader);
            return;
        }
        channel.execute("begin read only; set local cursor_tuple_fraction = 1");
        try {
            channel.execute("declare assay_rows no scroll cursor for " + query.text());
            List<List<@Nullable Object>> batch;
            do {
                batch = channel.rows("fetch " + FETCHED_ROWS + " from assay_rows");
                batch.forEach(reader);
            } while (batch.size() == FETCHED_ROWS);
        } finally {
            channel.rollBack();
        }
    }

    @Override
    protected void sendTransactionWord(Effect word, String sql) {
        boolean mustNotWrite =
                word == Plain.BEGIN && isGuarded() && warehouse.sandbox().isReadOnly();
        channel.execute(mustNotWrite ? "begin read only" : sql);
    }

    @Override
    protected List<ColumnInfo> columnsOf(Statement query) {
        String empty = "select * from (" + query.text() + "\n) as described limit 0";
        return send(SqlText.of(empty, Dialect.POSTGRES).statements().get(0), Plain.READ, 0)
                .columns();
    }

    @Override
    protected Optional<RelationKind> lookUpKind(TableName relation) {
        return channel.texts("select relkind " + named(relation)).stream()
                .findFirst()
                .map(KINDS::get);
    }

    @Override
    protected List<ColumnInfo> lookUpColumns(TableName relation) {
        String listing = "select attname, format_type(atttypid, atttypmod) from pg_catalog.pg_attribute"
                + " where attnum > 0 and not attisdropped and attrelid = (select relation.oid " + named(relation)
                + ") order by attnum";
        List<ColumnInfo> columns = new ArrayList<>();
        for (List<@Nullable Object> row : channel.rows(listing)) {
            columns.add(new ColumnInfo(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
        }
        return columns;
    }

    @Override
    public Map<TableName, RelationKind> relations(String database, String schema) {
        Map<TableName, RelationKind> relations = new LinkedHashMap<>();
        for (List<@Nullable Object> row :
                channel.rows("select relname, relkind " + within(database, schema) + " order by 1")) {
            RelationKind kind = KINDS.getOrDefault(String.valueOf(row.get(1)), RelationKind.TABLE);
            relations.put(new TableName(database, schema, String.valueOf(row.get(0))), kind);
        }
        return relations;
    }

    /** What is there stays until its successor has been made, since the query may read it. */
    @Override
    protected RelationKind replace(TableName relation, RelationKind wanted, String query, RelationOptions options) {
        checkLength(relation);
        RelationKind kind = wanted == RelationKind.DYNAMIC_TABLE ? RelationKind.TABLE : wanted;
        String create = "create " + (kind == RelationKind.TABLE ? tableWords() : words(kind)) + " ";
        Optional<RelationKind> old = kind(relation);
        if (old.isEmpty()) {
            define(create + relation.sql() + " as " + query);
            return kind;
        }

        TableName next = relation.sibling("assay_next_" + Sandbox.randomId());
        atomically(relation, () -> {
            define(create + next.sql() + " as " + query);
            define(dropStatement(relation, old.get()));
            define("alter " + words(kind) + " " + next.sql() + " rename to " + Dialect.POSTGRES.quote(relation.name()));
        });
        return kind;
    }

    @Override
    protected void fill(TableName table, List<ColumnInfo> columns, Iterator<List<@Nullable String>> rows) {
        checkLength(table);
        String sql = "copy " + table.sql() + " from stdin";
        ArrayLiterals arrays = new ArrayLiterals(columns);
        channel.perform(sql, (connection, statement) -> {
            CopyRows copy = new CopyRows(connection, table.sql());
            try {
                while (rows.hasNext()) {
                    copy.add(arrays.in(rows.next()));
                }
                return copy.end();
            } finally {
                if (copy.isUnfinished()) {
                    channel.close();
                }
            }
        });
    }

    @Override
    public void loadFile(TableName table, Path file, List<ColumnInfo> declared) {
        FileLoader.load(this, new DuckDbTypes(), warehouse.settings(), table, file, declared);
    }

    @Override
    protected Guard.CatalogLookup lookup() {
        return new PostgresLookup(warehouse, channel);
    }

    @Override
    protected String dropStatement(TableName relation, RelationKind kind) {
        return super.dropStatement(relation, kind) + " cascade";
    }

    @Override
    protected String tableWords() {
        return makesUnlogged() ? "unlogged table" : "table";
    }

    /** A crash empties an unlogged table, so a kept sandbox has them only where it must. */
    private boolean makesUnlogged() {
        Sandbox sandbox = warehouse.sandbox();
        return sandbox.isKept() ? warehouse.publications().needsUnlogged() : sandbox.hasOutside();
    }

    private String outOfPublications(Statement statement, Write write) {
        List<String> name = write.targets().get(0).parts();
        boolean isInside =
                isGuarded() || (name.size() > 1 && warehouse.sandbox().holds(name.get(name.size() - 2)));
        if (!isInside || !makesUnlogged()) {
            return statement.text();
        }
        Optional<String> publication = warehouse.publications().ofPartitionedTables();
        if (publication.isPresent() && isGuarded() && Rewording.makesPartitionedTable(statement)) {
            throw new WarehouseException(
                    "This statement was not sent, because its partitioned table would join the publication "
                            + publication.get() + ".",
                    1,
                    "Set assay.outside-writes to allow to run it.");
        }
        return Rewording.unlogged(statement);
    }

    private static void checkLength(TableName relation) {
        if (relation.name().getBytes(StandardCharsets.UTF_8).length > PostgresWarehouse.LONGEST_NAME) {
            String message = "The name %s is longer than the %s bytes that PostgreSQL keeps.";
            throw new WarehouseException(
                    message.formatted(relation.name(), PostgresWarehouse.LONGEST_NAME), 0, "Give it a shorter alias.");
        }
    }

    private static String named(TableName relation) {
        return within(relation.database(), relation.schema()) + " and relname = "
                + Dialect.POSTGRES.literal(relation.name());
    }

    private static String within(String database, String schema) {
        return RELATIONS.formatted(Dialect.POSTGRES.literal(database), Dialect.POSTGRES.literal(schema));
    }
}
