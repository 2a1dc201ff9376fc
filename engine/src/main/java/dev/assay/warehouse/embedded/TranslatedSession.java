package dev.assay.warehouse.embedded;

import dev.assay.problem.AssayException;
import dev.assay.sql.Dialect;
import dev.assay.sql.Statement;
import dev.assay.sql.TableName;
import dev.assay.sql.snowflake.catalog.Field;
import dev.assay.sql.snowflake.catalog.Stored;
import dev.assay.sql.snowflake.value.Caveat;
import dev.assay.sql.snowflake.value.Kind;
import dev.assay.sql.snowflake.value.TypeNames;
import dev.assay.warehouse.ColumnInfo;
import dev.assay.warehouse.RelationKind;
import dev.assay.warehouse.RelationOptions;
import dev.assay.warehouse.Rows;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.WarehouseException;
import dev.assay.warehouse.embedded.account.AccountSession;
import dev.assay.warehouse.embedded.account.StatementResult;
import dev.assay.warehouse.jdbc.Channel;
import dev.assay.warehouse.jdbc.Script;
import dev.assay.warehouse.sandbox.Backups;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A session on DuckDB for SQL in Snowflake's dialect. The translation keeps the catalog, so no look-up is a query. */
final class TranslatedSession implements Session {
    private final EmbeddedWarehouse warehouse;
    private final Channel channel;
    private final AccountSession account;
    private final Staging staging;
    private final Backups backups;
    private boolean closed;

    TranslatedSession(EmbeddedWarehouse warehouse, Channel channel, AccountSession account, Staging staging) {
        this.warehouse = warehouse;
        this.channel = channel;
        this.account = account;
        this.staging = staging;
        this.backups = new Backups(this, warehouse.sandbox(), warehouse.isKept());
    }

    @Override
    public Rows query(String sql, int maxRows) {
        return undoingOnFailure(() -> Script.of(sql, Dialect.SNOWFLAKE).run(statement -> run(statement, maxRows)));
    }

    @Override
    public void forEachRow(String query, Consumer<List<@Nullable Object>> reader) {
        undoingOnFailure(() -> Script.of(query, Dialect.SNOWFLAKE).withQuery(statement -> {
            StatementResult translated = account.run(statement);
            List<ColumnInfo> columns = columnsOf(translated.columns());
            channel.stream(
                    Objects.requireNonNull(translated.query()), row -> reader.accept(restoreOffsets(row, columns)));
            return Rows.NONE;
        }));
    }

    @Override
    public List<ColumnInfo> describe(String query) {
        return Script.of(query, Dialect.SNOWFLAKE).withQuery(statement -> columnsOf(account.describe(statement)));
    }

    @Override
    public List<ColumnInfo> columns(TableName relation) {
        return account.find(relation).stream()
                .flatMap(stored -> stored.fields().stream())
                .map(field -> new ColumnInfo(field.name(), field.type().definition()))
                .toList();
    }

    @Override
    public Optional<RelationKind> kind(TableName relation) {
        return account.find(relation).map(TranslatedSession::kindOf);
    }

    @Override
    public Map<TableName, RelationKind> relations(String database, String schema) {
        Map<TableName, RelationKind> relations = new LinkedHashMap<>();
        for (Stored stored : account.relations(database, schema)) {
            relations.put(stored.name(), kindOf(stored));
        }
        return relations;
    }

    @Override
    public void create(TableName relation, RelationKind kind, String query, RelationOptions options) {
        Stored.Kind stored = switch (kind) {
            case TABLE -> Stored.Kind.TABLE;
            case VIEW, MATERIALIZED_VIEW -> Stored.Kind.VIEW;
            case DYNAMIC_TABLE -> Stored.Kind.DYNAMIC_TABLE;
        };
        if (options.configs().get("row_access_policy") != null) {
            account.state().note(Caveat.POLICY);
        }
        undoingOnFailure(() -> Script.of(query, Dialect.SNOWFLAKE).withQuery(statement -> {
            if (kind == RelationKind.TABLE && backups.isActive()) {
                account.streamsReadBy(statement).forEach(backups::keepStream);
            }
            account.create(relation, stored, statement.source());
            return Rows.NONE;
        }));
    }

    @Override
    public void load(TableName table, List<ColumnInfo> columns, Iterator<List<@Nullable String>> rows) {
        staging.plainRows(
                columns,
                rows,
                (query, staged) -> importing(columns, types -> account.load(table, query, staged, types)));
    }

    @Override
    public void loadFile(TableName table, Path file, List<ColumnInfo> declared) {
        staging.file(
                file,
                Dialect.SNOWFLAKE,
                declared,
                query -> importing(declared, types -> account.load(table, query, types)));
    }

    @Override
    public void atomically(TableName relation, Runnable work) {
        boolean cannotBeCloned = account.find(relation)
                .filter(stored -> stored.kind() == Stored.Kind.STREAM || stored.has(Stored.Property.HYBRID))
                .isPresent();
        if (cannotBeCloned) {
            work.run();
        } else {
            backups.around(relation, work);
        }
    }

    /** The translation raises Snowflake's errors on rows by DuckDB's error(), which a temporary macro hides. */
    @Override
    public <T> Optional<T> withNullsForErrors(Supplier<T> work) {
        channel.execute("create or replace temp macro error(message) as null");
        account.giveNullsForErrors(true);
        try {
            return Optional.of(work.get());
        } finally {
            account.giveNullsForErrors(false);
            channel.execute("drop macro if exists temp.main.error");
        }
    }

    /** Undoes what a killed run had begun. */
    void recover() {
        Map<Boolean, List<TableName>> byIsStream = account.objects().stream()
                .filter(stored -> Backups.isBackup(stored.name()))
                .collect(Collectors.partitioningBy(
                        stored -> stored.kind() == Stored.Kind.STREAM,
                        Collectors.mapping(Stored::name, Collectors.toList())));
        backups.recover(byIsStream.getOrDefault(false, List.of()), byIsStream.getOrDefault(true, List.of()));
    }

    @Override
    public void drop(TableName relation) {
        account.drop(relation);
    }

    @Override
    public List<String> takeNotices() {
        return List.of();
    }

    @Override
    public List<String> takeCaveats() {
        List<String> sentences = new ArrayList<>();
        for (Caveat caveat : account.takeCaveats()) {
            sentences.add(caveat.sentence());
        }
        return sentences;
    }

    @Override
    public void noteSizeRead(ColumnInfo column) {
        account.state().noteShown(TypeNames.parse(column.type(), Kind.TIMESTAMP_NTZ));
    }

    @Override
    public void shareCaveatsWith(TableName relation) {
        account.find(relation).ifPresent(account::shareCaveatsWith);
    }

    @Override
    public void shareTemporaries() {
        account.shareTemporaries();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                account.end();
            } finally {
                warehouse.giveBack(channel);
            }
        }
    }

    private Rows run(Statement statement, int maxRows) {
        StatementResult outcome = account.run(statement);
        String query = outcome.query();
        if (query == null) {
            return new Rows(List.of(), List.of(), false, outcome.affected());
        }
        Rows rows = SnowflakeWording.around(() -> channel.run(query, maxRows));
        List<ColumnInfo> columns = columnsOf(outcome.columns());
        rows.rows().forEach(row -> restoreOffsets(row, columns));
        return new Rows(columns, rows.rows(), rows.truncated(), -1);
    }

    private static List<@Nullable Object> restoreOffsets(List<@Nullable Object> row, List<ColumnInfo> columns) {
        for (int column = 0; column < columns.size(); column++) {
            if (row.get(column) instanceof String text
                    && columns.get(column).type().startsWith("TIMESTAMP_TZ")) {
                row.set(column, OffsetDateTime.parse(text));
            }
        }
        return row;
    }

    private static void importing(List<ColumnInfo> declared, Consumer<Map<String, String>> loader) {
        Map<String, String> types = new HashMap<>();
        declared.forEach(column -> types.put(column.name(), column.type()));
        try {
            loader.accept(types);
        } catch (AssayException refusal) {
            throw WarehouseException.of(refusal, 1);
        }
    }

    private Rows undoingOnFailure(Supplier<Rows> work) {
        try {
            return work.get();
        } catch (WarehouseException failure) {
            account.rollback();

            throw failure;
        }
    }

    private static RelationKind kindOf(Stored stored) {
        return switch (stored.kind()) {
            case VIEW -> RelationKind.VIEW;
            case DYNAMIC_TABLE -> RelationKind.DYNAMIC_TABLE;
            default -> RelationKind.TABLE;
        };
    }

    private static List<ColumnInfo> columnsOf(List<Field> fields) {
        List<ColumnInfo> columns = new ArrayList<>(fields.size());
        for (Field field : fields) {
            columns.add(new ColumnInfo(field.name(), field.type().toString()));
        }
        return columns;
    }
}
