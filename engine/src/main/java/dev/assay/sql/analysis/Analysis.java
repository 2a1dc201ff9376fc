package dev.assay.sql.analysis;

import dev.assay.problem.Problem;
import dev.assay.sql.Body;
import dev.assay.sql.Body.Command;
import dev.assay.sql.Body.Unparsed;
import dev.assay.sql.Dialect;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Call;
import dev.assay.sql.Name;
import dev.assay.sql.Query;
import dev.assay.sql.SqlNode;
import dev.assay.sql.Statement;
import dev.assay.sql.TableReference.Join;
import dev.assay.sql.TableReference.Table;
import dev.assay.sql.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the names of one statement mean, as tables that are keyed by the nodes of its tree. It needs no connection, only
 * the columns of what is read. A fault does not stop it: it is noted, and what follows from it is of unknown origin.
 */
public final class Analysis {
    final IdentityHashMap<Expression, Attribute> attributes = new IdentityHashMap<>();
    final IdentityHashMap<SqlNode, Heading> headings = new IdentityHashMap<>();
    final IdentityHashMap<SqlNode, List<Attribute>> parameters = new IdentityHashMap<>();
    final IdentityHashMap<Expression, FromColumns> visible = new IdentityHashMap<>();
    final IdentityHashMap<Table, Query.CommonTable> commonTables = new IdentityHashMap<>();
    final IdentityHashMap<Call, List<Window>> namedWindows = new IdentityHashMap<>();
    final List<Expression> namingValues = new ArrayList<>();
    final List<Name> reads = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();
    final List<UsingKey> usingKeys = new ArrayList<>();
    final List<ColumnRequest> requests = new ArrayList<>();
    final Statement statement;
    final Schemas schemas;
    final Dialect dialect;

    private final Set<Problem> errors = new LinkedHashSet<>();
    private final List<Attribute> given;
    private Heading output;
    private boolean wellFormed = true;

    /**
     * A column that an expression can name.
     *
     * @param qualifier the alias or the name of its relation; empty if it has neither
     */
    public record VisibleColumn(List<String> qualifier, Attribute attribute) {}

    private Analysis(Statement statement, List<String> parameters, Schemas schemas) {
        this.given = parameters.stream().map(Attribute::unknown).toList();
        this.statement = statement;
        this.schemas = schemas;
        this.dialect = statement.source().dialect();
        this.output = heading(List.of());
    }

    public static Analysis of(Statement statement, Schemas schemas) {
        return of(statement, statement.body(), List.of(), schemas);
    }

    /** Analyses a query, a change or an expression in the statement's text, where some names are those of parameters. */
    public static Analysis of(Statement statement, SqlNode root, List<String> parameters, Schemas schemas) {
        Analysis analysis = new Analysis(statement, parameters, schemas);

        analysis.output = new StatementAnalyzer(analysis, NameScope.outermost(analysis, analysis.given)).analyze(root);
        return analysis;
    }

    /**
     * The tables and views that a statement reads, in order, without the names that its WITH clauses define. Where the
     * tree does not know the syntax, it may give too many.
     */
    public static List<Name> readsOf(Statement statement) {
        Body body = statement.body();
        if (body instanceof Unparsed || (body instanceof Command command && command.query() == null)) {
            return statement.namesAfterFrom();
        }
        return of(statement, TableSchema::unknown).reads();
    }

    /** The tables and views that it reads, in order, without the names that its WITH clauses define. */
    public List<Name> reads() {
        return reads.stream()
                .sorted(Comparator.comparingInt(name -> name.span().start()))
                .toList();
    }

    /** The columns that a query gives, also within a CREATE or an INSERT. Open and unknown for unknown syntax. */
    public Heading output() {
        return output;
    }

    /** The columns of a query, of a part of one, of a relation in FROM, or of a star. */
    public Heading headingOf(SqlNode node) {
        return Objects.requireNonNull(headings.get(node), "The node has no columns in this analysis");
    }

    /** The column that a name means, or a position in GROUP BY or ORDER BY. A word such as CURRENT_DATE has none. */
    public Optional<Attribute> attributeOf(Expression name) {
        return Optional.ofNullable(attributes.get(name.unwrapped()));
    }

    /** The parameters whose names it was given. */
    public List<Attribute> parameters() {
        return given;
    }

    /** The parameters of a lambda, or the LEVEL of a SELECT with CONNECT BY. */
    public List<Attribute> parametersOf(SqlNode node) {
        return parameters.getOrDefault(node, List.of());
    }

    /** The query of a WITH clause that a table's name means, if it means one. */
    public Optional<Query.CommonTable> commonTableOf(Table table) {
        return Optional.ofNullable(commonTables.get(table));
    }

    public Origins originsOf(Attribute column) {
        return new OriginTracer(this).trace(column);
    }

    public Origins originsOf(Expression expression) {
        return originsOf(Attribute.defined("", List.of(expression)));
    }

    /** The origins of the values that a PIVOT on ANY or on a subquery makes into the names of columns. */
    public Origins originsOfNames() {
        return originsOf(Attribute.defined("", namingValues));
    }

    /** The known columns of the FROM clause that an expression reads. */
    public List<VisibleColumn> columnsAt(Expression expression) {
        FromColumns from = visible.get(expression);
        return from == null ? List.of() : from.visible();
    }

    /** Those of every query and subquery. */
    public List<Condition> conditions() {
        return Collections.unmodifiableList(conditions);
    }

    public List<UsingKey> usingKeys() {
        return Collections.unmodifiableList(usingKeys);
    }

    /** Those of one join. */
    public List<UsingKey> usingKeysOf(Join join) {
        return usingKeys.stream()
                .filter(key -> key.join().right().span().equals(join.right().span()))
                .toList();
    }

    /** What was asked of open relations, once for each place that asked. */
    public List<ColumnRequest> requests() {
        return Collections.unmodifiableList(requests);
    }

    /** Every name that means nothing or several things, and every list of the wrong length, by line. */
    public List<Problem> errors() {
        return errors.stream().sorted(Problem.BY_LINE).toList();
    }

    /** Whether its errors, if it has any, are only those of columns' names, so that every relation has its shape. */
    public boolean isWellFormed() {
        return wellFormed;
    }

    void nameError(SqlNode node, String message, @Nullable String hint) {
        errors.addAll(statement.source().error(message, node.line(), hint).problems());
    }

    void error(SqlNode node, String message) {
        error(statement.source().error(message, node.line(), null).problems().get(0));
    }

    void error(Problem problem) {
        errors.add(problem);
        wellFormed = false;
    }

    Heading heading(List<Attribute> columns, OpenColumns... open) {
        return new Heading(dialect, columns, List.of(open));
    }

    Heading note(SqlNode node, Heading heading) {
        headings.put(node, heading);
        return heading;
    }
}
