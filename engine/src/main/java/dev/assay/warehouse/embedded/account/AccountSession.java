package dev.assay.warehouse.embedded.account;

import dev.assay.problem.AssayException;
import dev.assay.sql.Body;
import dev.assay.sql.Body.Command;
import dev.assay.sql.Body.Unparsed;
import dev.assay.sql.Dialect;
import dev.assay.sql.Parser;
import dev.assay.sql.Query;
import dev.assay.sql.SqlText;
import dev.assay.sql.Statement;
import dev.assay.sql.TableName;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.snowflake.catalog.Field;
import dev.assay.sql.snowflake.catalog.Stored;
import dev.assay.sql.snowflake.query.Lines;
import dev.assay.sql.snowflake.query.Translated;
import dev.assay.sql.snowflake.value.Caveat;
import dev.assay.sql.snowflake.value.Conversions;
import dev.assay.sql.snowflake.value.Refusal;
import dev.assay.sql.snowflake.value.SessionState;
import dev.assay.sql.snowflake.value.Value;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Runs Snowflake's statements on one DuckDB connection. What it refuses is an {@link AssayException} at the line of
 * the statement's source.
 */
public final class AccountSession {
    private static final Set<String> LISTINGS = Set.of("SHOW", "DESCRIBE", "DESC");

    private final Account account;
    private final Catalog catalog;
    private final SessionSettings settings;
    private final Transaction transaction;

    /** The rows of the queries and listings since anything else ran, newest first, as far back as they can be named. */
    private final List<Translated> results = new ArrayList<>();

    AccountSession(Account account, Catalog catalog, String database, String schema) {
        this.account = account;
        this.catalog = catalog;
        this.settings = new SessionSettings(account.parameters(), database, schema);
        this.transaction = new Transaction(catalog);
    }

    /** Runs a statement, all but the query that gives its rows. */
    public StatementResult run(Statement statement) {
        results.subList(Math.min(1, results.size()), results.size()).clear();
        StatementResult outcome = StatementResult.DONE;
        for (Statement stage : statement.stages()) {
            outcome = runStage(stage);
        }
        return outcome;
    }

    private StatementResult runStage(Statement statement) {
        AccountTranslation translation = start(statement);
        List<Translated> earlier = List.copyOf(results);
        results.clear();
        try {
            Body body = bodyOf(translation.statement());
            Translated rows = rowsOf(body, translation);
            if (rows != null) {
                results.add(rows);
                results.addAll(earlier);
                return result(rows, translation);
            }
            if (body instanceof Command command) {
                return command(command, translation);
            }
            return StatementResult.changed(new RowChanges(translation, transaction).apply(body));
        } catch (Refusal refusal) {
            throw refusal.orAt(statement.line()).in(statement.source());
        }
    }

    /** The columns that a query would give. */
    public List<Field> describe(Statement statement) {
        AccountTranslation translation = start(statement);
        try {
            return QueryRelations.asColumns(
                    translation.query(queryOf(translation.statement())).fields());
        } catch (Refusal refusal) {
            throw refusal.orAt(statement.line()).in(statement.source());
        }
    }

    /** Makes a table, view or dynamic table from a query, in place of whatever has its name. */
    public void create(TableName name, Stored.Kind kind, SqlText query) {
        List<Statement> statements = query.statements();
        if (statements.size() != 1) {
            throw query.error("One query is needed, but there are " + statements.size() + " statements", 1, null);
        }
        AccountTranslation translation = start(statements.get(0));
        try {
            new QueryRelations(translation, transaction)
                    .create(new Stored(name, kind, List.of(), Map.of()), queryOf(translation.statement()));
        } catch (Refusal refusal) {
            throw refusal.orAt(statements.get(0).line()).in(query);
        }
    }

    /**
     * Makes a table from any query in DuckDB's own SQL, such as one on a file.
     *
     * @param declaredTypes Snowflake types by column name. Text becomes one as a cast would, or as PARSE_JSON would.
     */
    public void load(TableName name, String duckQuery, Map<String, String> declaredTypes) {
        load(name, duckQuery, catalog.rows("DESCRIBE " + duckQuery), declaredTypes);
    }

    /** The same, where the query's columns are known, each as its name and its type in DuckDB. */
    public void load(
            TableName name,
            String duckQuery,
            List<? extends List<? extends @Nullable String>> columns,
            Map<String, String> declaredTypes) {
        try {
            new Imports(catalog, new Conversions(state())).load(name, duckQuery, columns, declaredTypes);
        } catch (Refusal refusal) {
            throw refusal.in(SqlText.of(duckQuery, Dialect.DUCKDB));
        }
    }

    /** The table, view or stream of that name. */
    public Optional<Stored> find(TableName name) {
        return catalog.find(name).filter(stored -> stored.isRelation() || stored.kind() == Stored.Kind.STREAM);
    }

    /** A schema's tables and views. */
    public List<Stored> relations(String database, String schema) {
        return catalog.objects(database, schema).stream()
                .filter(Stored::isRelation)
                .toList();
    }

    /** The objects of every database. */
    public List<Stored> objects() {
        return catalog.databases().stream()
                .flatMap(database -> catalog.objects(database).stream())
                .toList();
    }

    /** The streams that a query reads, directly or through views, which are then always stale. */
    public Set<TableName> streamsReadBy(Statement query) {
        try {
            boolean mayReadOne = Analysis.readsOf(query).stream()
                    .flatMap(name -> catalog.find(state().qualify(name.parts())).stream())
                    .anyMatch(read -> read.kind() == Stored.Kind.STREAM || read.has(Stored.Property.STALE));
            if (!mayReadOne) {
                return Set.of();
            }
            AccountTranslation translation = start(query);
            translation.query(queryOf(translation.statement()));
            return translation.streams();
        } catch (Refusal refusal) {
            throw refusal.orAt(query.line()).in(query.source());
        }
    }

    /** Drops whatever has the name, if anything does. */
    public void drop(TableName name) {
        catalog.find(name).ifPresent(catalog::drop);
    }

    /** Has the temporary objects that it makes from now on seen by every session, until the run ends. */
    public void shareTemporaries() {
        catalog.shareTemporaries();
    }

    /** Commits any open transaction and drops its temporary objects. Dynamic tables now follow what it changed. */
    public void end() {
        try {
            transaction.commit();
        } finally {
            catalog.endSession();
        }
    }

    /** Undoes the transaction that a statement began, if one did. */
    public void rollback() {
        transaction.rollback();
    }

    /** Its current database and schema, and its parameters. */
    public SessionState state() {
        return settings.state();
    }

    /** Whether the casts that are translated from now on give NULL where they would fail. */
    public void giveNullsForErrors(boolean wanted) {
        settings.giveNullsForErrors(wanted);
    }

    /** The caveats of the statements since the last call. */
    public Set<Caveat> takeCaveats() {
        Set<Caveat> gathered = state().caveats();
        Set<Caveat> taken = new TreeSet<>(gathered);
        gathered.clear();
        return taken;
    }

    /** Stores the session's caveats with a relation, and takes up those that were stored with it before. */
    public void shareCaveatsWith(Stored relation) {
        Set<Caveat> gathered = state().caveats();
        String stored = relation.get(Stored.Property.CAVEATS);
        for (String name : stored.isEmpty() ? List.<String>of() : List.of(stored.split(" ", 0))) {
            gathered.add(Caveat.valueOf(name));
        }
        StringJoiner names = new StringJoiner(" ");
        for (Caveat caveat : gathered) {
            names.add(caveat.name());
        }
        if (!stored.equals(names.toString())) {
            catalog.update(relation.with(Stored.Property.CAVEATS, names.toString()));
        }
    }

    private AccountTranslation start(Statement statement) {
        if (!account.clock().equals(Clock.systemUTC())) {
            catalog.engine()
                    .set("SET VARIABLE " + SessionState.CLOCK_VARIABLE + " = '"
                            + account.clock().instant() + "'");
        }
        return new AccountTranslation(
                settings.withVariables(statement), catalog, state(), settings.variables(), List.copyOf(results));
    }

    /** What a query or a listing gives, and null for any other statement. */
    private static @Nullable Translated rowsOf(Body body, AccountTranslation translation) {
        if (body instanceof Command command && LISTINGS.contains(command.verb())) {
            return new Listings(translation, translation.statement().tailOf(command)).list(command.verb());
        }
        return body instanceof Query query ? translation.query(query) : null;
    }

    private StatementResult command(Command command, AccountTranslation translation) {
        Parser tail = translation.statement().tailOf(command);
        switch (command.verb()) {
            case "BEGIN", "START" -> transaction.begin(tail);
            case "COMMIT" -> transaction.commit();
            case "ROLLBACK" -> transaction.rollback();
            case "USE", "SET", "UNSET" -> settings.apply(command, tail, translation);
            case "TRUNCATE" -> new RowChanges(translation, transaction).truncate(command);
            default -> {
                if (command.kind().equals("SESSION") || command.kind().equals("ACCOUNT")) {
                    settings.apply(command, translation.statement().parser(), translation);
                } else {
                    transaction.commit();
                    new SchemaCommands(translation, transaction, settings, command).apply();
                }
            }
        }
        return StatementResult.DONE;
    }

    private static Body bodyOf(Statement statement) {
        Body body = statement.body();
        if (body instanceof Unparsed unparsed) {
            throw new AssayException(List.of(unparsed.problem()));
        }
        return body;
    }

    private static Query queryOf(Statement statement) {
        if (bodyOf(statement) instanceof Query query) {
            return query;
        }
        throw new Refusal(
                "A query is needed here, not " + statement.tokens().get(0).value());
    }

    private static StatementResult result(Translated rows, AccountTranslation translation) {
        List<Value> cells = rows.columns();
        cells.replaceAll(translation.conversions()::shown);
        String sql = Lines.layOut(
                rows.project(cells, rows.fields()).sql(),
                translation.statement().line());
        return new StatementResult(sql, rows.fields(), -1);
    }
}
