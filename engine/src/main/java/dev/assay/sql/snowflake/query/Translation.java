package dev.assay.sql.snowflake.query;

import dev.assay.problem.AssayException;
import dev.assay.problem.Spelling;
import dev.assay.sql.Body;
import dev.assay.sql.Body.InsertMany;
import dev.assay.sql.Dialect;
import dev.assay.sql.Expression;
import dev.assay.sql.Name;
import dev.assay.sql.Parser;
import dev.assay.sql.Query;
import dev.assay.sql.SqlText;
import dev.assay.sql.Statement;
import dev.assay.sql.TableName;
import dev.assay.sql.Token;
import dev.assay.sql.TypeName;
import dev.assay.sql.snowflake.catalog.CatalogReader;
import dev.assay.sql.snowflake.catalog.Field;
import dev.assay.sql.snowflake.catalog.Stored;
import dev.assay.sql.snowflake.value.Caveat;
import dev.assay.sql.snowflake.value.Conversions;
import dev.assay.sql.snowflake.value.Nanoseconds;
import dev.assay.sql.snowflake.value.Refusal;
import dev.assay.sql.snowflake.value.SessionState;
import dev.assay.sql.snowflake.value.SqlType;
import dev.assay.sql.snowflake.value.Trait;
import dev.assay.sql.snowflake.value.TypeNames;
import dev.assay.sql.snowflake.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The translation of one statement: what it can see, and what it was found to read. */
public class Translation {
    private static final int DEEPEST_DEFINITION = 50;

    /** To be raised when a release translates differently, so that the views and models of named sandboxes follow it. */
    public static final int EDITION = 5;

    private final CatalogReader catalog;
    private final Nanoseconds nanoseconds;
    private final Conversions conversions;
    private final Map<String, Value> variables;
    private final List<Translated> results;
    private final Set<TableName> reads = new LinkedHashSet<>();
    private final Set<TableName> streams = new LinkedHashSet<>();
    private final Deque<Statement> statements = new ArrayDeque<>();
    private Set<Trait> met = EnumSet.noneOf(Trait.class);
    private SessionState names;
    private int aliases;
    private boolean snapshot;

    /**
     * Starts on a statement.
     *
     * @param results those of the queries and listings that came just before, newest first
     */
    public Translation(
            Statement statement,
            CatalogReader catalog,
            SessionState session,
            Map<String, Value> variables,
            List<Translated> results) {
        this.catalog = catalog;
        this.nanoseconds = new Nanoseconds(statement.tokens(), session);
        this.conversions = new Conversions(session, nanoseconds);
        this.names = session;
        this.variables = variables;
        this.results = results;
        statements.push(statement);
    }

    public Translated query(Query query) {
        Translated rows = query(query, Map.of());
        requireNoLoss(rows.fields());
        return new Translated(rows.sql(), rows.fields(), met.contains(Trait.VOLATILE));
    }

    /** A query that may name the given parameters. */
    Translated query(Query query, Map<String, Value> parameters) {
        return TranslationUnit.translate(this, query, parameters, scope -> QueryTranslator.translate(query, scope));
    }

    /** An expression that reads no relation. */
    public Value value(Expression expression) {
        Value value = value(expression, Map.of());
        nanoseconds.requireNoLoss(value.type());
        return value;
    }

    /** An expression that may name the given parameters. */
    Value value(Expression expression, Map<String, Value> parameters) {
        return TranslationUnit.translate(this, expression, parameters, scope -> scope.translate(expression));
    }

    /** What fills a column or parameter that is given no value. */
    public Value defaultOf(Field field) {
        return defaultOf(field, Map.of());
    }

    /** What fills a column, given the row's other columns. A sequence is looked for beside the table. */
    Value defaultOf(Stored table, Field field, Map<String, Value> row) {
        SessionState outer = names;
        resolveBeside(table.name());
        try {
            return defaultOf(field, row);
        } finally {
            names = outer;
        }
    }

    private Value defaultOf(Field field, Map<String, Value> row) {
        String expression = field.defaultValue();
        Value value = expression == null ? Value.NULL : within(expression, parser -> value(parser.expression(), row));
        nanoseconds.requireNoLoss(value.type());
        return conversions.cast(value, field.type());
    }

    /** The DuckDB form of an INSERT, UPDATE, DELETE or MERGE on the given table: any checks, and then the change. */
    public List<String> change(Body change, Stored table) {
        List<String> sql = TranslationUnit.translate(
                this, change, Map.of(), scope -> new ChangeTranslator(scope, table).translate(change));
        requireNoLoss(table.fields());
        return sql;
    }

    /**
     * The DuckDB form of an INSERT ALL or FIRST: its query, and then an INSERT for each INTO.
     *
     * @param holder the name of the table that is to hold the query's rows
     */
    public List<String> insertMany(InsertMany insert, String holder, Function<Name, Stored> tables) {
        List<String> sql = TranslationUnit.translate(
                this, insert, Map.of(), scope -> ChangeTranslator.insertMany(insert, holder, tables, scope));
        statement().writes().forEach(table -> requireNoLoss(tables.apply(table).fields()));
        return sql;
    }

    private void requireNoLoss(List<Field> fields) {
        for (Field field : fields) {
            nanoseconds.requireNoLoss(field.type());
        }
    }

    public CatalogReader catalog() {
        return catalog;
    }

    public Conversions conversions() {
        return conversions;
    }

    public SessionState session() {
        return conversions.session();
    }

    public Statement statement() {
        return statements.element();
    }

    public TableName qualify(Name name) {
        return qualify(name.parts());
    }

    TableName qualify(List<String> parts) {
        return names.qualify(parts);
    }

    /** The object that a name means, which the statement takes for the given sort of thing. */
    public Stored require(Name name, String sort) {
        Stored stored = catalog.require(qualify(name), sort);
        noteUse(stored);
        return stored;
    }

    /** Notes what follows from the statement's using an object that will not last. */
    void noteUse(Stored stored) {
        snapshot |= stored.has(Stored.Property.TEMPORARY);
        if (catalog.isBorrowed(stored)) {
            session().note(Caveat.SHARED_TEMPORARY);
        }
    }

    /** From now on, looks for names that lack a schema beside the given object, as a view's query does. */
    public void resolveBeside(TableName object) {
        names = names.using(object.database(), object.schema());
    }

    /** The database and schema in which names are looked for: the session's, or those of the view or function. */
    SessionState home() {
        return names;
    }

    public SqlType resolve(TypeName type) {
        return TypeNames.resolve(type, session().timestampKind());
    }

    /** The tables and views that the statement reads. */
    public Set<TableName> reads() {
        return reads;
    }

    /** The streams that the statement reads, directly or through views. */
    public Set<TableName> streams() {
        return streams;
    }

    /** Whether the SQL holds a copy of something, such as the catalog, that a view would have to read afresh. */
    public boolean holdsSnapshot() {
        return snapshot;
    }

    /** What the SQL depends on besides the statement and the catalog, as text that is equal where that is. */
    public String circumstances() {
        return EDITION + " " + session().choices();
    }

    /** Whether the SQL that a view was stored with is what this statement would make of its definition. */
    boolean canReuse(Stored view) {
        return !view.has(Stored.Property.STALE)
                && !catalog.hidesAny()
                && view.get(Stored.Property.PARAMETERS).equals(circumstances());
    }

    void noteSnapshot() {
        snapshot = true;
    }

    Value nextValue(List<String> sequence) {
        TableName name = catalog.require(qualify(sequence), "Sequence").name();
        return new Value("nextval(" + Value.quote(catalog.storageOf(name)) + ")", SqlType.NUMBER).with(Trait.VOLATILE);
    }

    /** A value with the traits of all that was translated for it, such as the keys of its window or its subquery. */
    Value gatheringTraits(Supplier<Value> translate) {
        Set<Trait> outer = met;
        met = EnumSet.noneOf(Trait.class);
        try {
            Value value = translate.get().with(met);
            outer.addAll(value.traits());
            return value;
        } finally {
            met = outer;
        }
    }

    Value variable(String name) {
        Value value = variables.get(name);
        if (value == null) {
            throw new Refusal(
                    "Session variable '$" + name + "' does not exist", Spelling.didYouMean(name, variables.keySet()));
        }
        return value;
    }

    /** The rows of the statement that came so many before this one. They are worked out again, so none may be random. */
    Translated result(int back) {
        Translated rows = back < 1 || back > results.size() ? null : results.get(back - 1);
        if (rows == null || rows.isVolatile()) {
            throw Refusal.unsupported(
                    "Reading the result of anything but a SHOW, DESCRIBE or repeatable query that came just before");
        }
        return new Translated(Lines.layOut(rows.sql(), Integer.MAX_VALUE), rows.fields());
    }

    /** A name for DuckDB that nothing else in the statement has. */
    String newAlias() {
        return "_t" + ++aliases;
    }

    /** Whether the word or symbol is anywhere in the statement; what is costly is left out where it is not. */
    boolean mentions(String word) {
        for (Token token : statement().tokens()) {
            if (token.value().equals(word)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the statement may read a column without its name: by its place, by IDENTIFIER, or in a call such as HASH(*). */
    boolean mayReadUnnamedColumns() {
        return mentions("IDENTIFIER")
                || mentions("NATURAL")
                || mentions("PIVOT")
                || mentions("UNPIVOT")
                || statement().tokens().stream().anyMatch(token -> token.kind() == Token.Kind.VARIABLE)
                || statement().body().findAll(Expression.Call.class).stream()
                        .anyMatch(call -> !call.function().equals("COUNT")
                                && call.arguments().stream().anyMatch(Expression.Star.class::isInstance));
    }

    /** The rows of a view or dynamic table, from its definition. */
    public Translated rowsOf(Stored relation) {
        Translated rows = within(relation, parser -> query(parser.query()));
        if (rows.fields().size() != relation.fields().size()) {
            throw new Refusal("The definition of " + relation.name() + " declared "
                    + relation.fields().size() + " columns, but its query now gives "
                    + rows.fields().size());
        }
        return rows.renamed(relation.fields().stream().map(Field::name).toList());
    }

    /** Translates an object's definition as a part of this statement. */
    <T> T within(Stored object, Function<Parser, T> translate) {
        SessionState outer = names;
        resolveBeside(object.name());
        try {
            return within(object.get(Stored.Property.DEFINITION), translate);
        } catch (Refusal refusal) {
            boolean outermost = statements.size() == 1;
            throw outermost
                    ? new Refusal(
                            refusal.getMessage() + ", in the " + object.kind().label() + " " + object.name())
                    : refusal;
        } finally {
            names = outer;
        }
    }

    /** Translates stored text, such as a column's default, as a part of this statement. */
    private <T> T within(String text, Function<Parser, T> translate) {
        List<Statement> parsed = SqlText.of(text, Dialect.SNOWFLAKE).statements();
        if (parsed.size() != 1) {
            throw new Refusal("A function must be one expression or query");
        }
        if (statements.size() > DEEPEST_DEFINITION) {
            throw new Refusal("Functions or views use each other more than " + DEEPEST_DEFINITION + " levels deep");
        }
        statements.push(parsed.get(0));
        try {
            Parser parser = parsed.get(0).parser();
            T translated = translate.apply(parser);
            parser.expectEnd();
            return translated;
        } catch (AssayException fault) {
            throw new Refusal(
                    fault.problems().get(0).message(), fault.problems().get(0).hint());
        } finally {
            statements.pop();
        }
    }
}
