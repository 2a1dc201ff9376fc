package dev.assay.run.infer;

import dev.assay.compile.CompiledSql;
import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import dev.assay.sql.Name;
import dev.assay.sql.Query;
import dev.assay.sql.QueryBody.SetOperation;
import dev.assay.sql.SqlNode;
import dev.assay.sql.SqlText;
import dev.assay.sql.Statement;
import dev.assay.sql.analysis.Analysis;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads queries for all that they show of the tables behind them. */
final class QueryReader {
    private static final Set<String> CLOCK = Set.of(
            "CURRENT_DATE",
            "CURRENT_TIMESTAMP",
            "LOCALTIMESTAMP",
            "NOW",
            "SYSDATE",
            "GETDATE",
            "TODAY",
            "SYSTIMESTAMP");

    private final PivotValues pivots;
    private final Shapes shapes;
    private final Function<Slot, List<Restriction>> given;
    private final Function<Statement, Constants> constants;
    private final List<RowRequirement> required = new ArrayList<>();
    private final List<RowRequirement> wished = new ArrayList<>();

    private final Set<RowRequirement> indispensable = new HashSet<>();
    private boolean readsClock;

    /** A query that has been read, with the means to ask more of its parts. */
    record Read(Statement statement, List<Name> tables, QueryShape shape, Query query, Tracer tracer) {}

    QueryReader(
            Shapes shapes,
            PivotValues pivots,
            Function<Slot, List<Restriction>> given,
            Function<Statement, Constants> constants) {
        this.shapes = shapes;
        this.pivots = pivots;
        this.given = given;
        this.constants = constants;
    }

    /** What it takes for each model to hold a row, the last models first. */
    List<RowRequirement> required() {
        return required;
    }

    /** Those of the required rows without which a model lacks a column. */
    Set<RowRequirement> indispensable() {
        return indispensable;
    }

    /** What it takes to reach the models' other branches. */
    List<RowRequirement> wished() {
        return wished;
    }

    PivotValues pivots() {
        return pivots;
    }

    /** Whether any query so far asks for the date or the time. */
    boolean readsClock() {
        return readsClock;
    }

    /** What it takes to be among the values of a column that is not generated. */
    List<Restriction> among(Slot column) {
        return given.apply(column);
    }

    /**
     * Reads SQL, unless it is no query that the parser knows.
     *
     * @param wantsRows whether rows are to be made for it, as they are not for a test
     */
    Optional<Read> read(CompiledSql sql, boolean wantsRows) {
        List<Statement> statements;
        try {
            statements = SqlText.of(sql.sql(), shapes.dialect()).statements();
        } catch (AssayException toldWhenItIsBuilt) {
            return Optional.empty();
        }
        if (statements.isEmpty() || !(statements.get(0).body() instanceof Query query)) {
            return Optional.empty();
        }
        Statement statement = statements.get(0);
        readsClock = readsClock || statement.tokens().stream().anyMatch(token -> token.isAny(CLOCK));
        Analysis analysis = Analysis.of(statement, shapes);
        Function<SqlNode, Location> places = node -> sql.origin(node.line());
        analysis.requests().forEach(request -> shapes.ask(request, places.apply(request.node())));

        Tracer tracer = new Tracer(analysis, shapes, constants.apply(statement));
        TypeSigns types = new TypeSigns(tracer, analysis, shapes.dialect(), places, query);
        RowSigns rows = new RowSigns(tracer, analysis, shapes, given);
        boolean plansRows = wantsRows && tracer.conditions().areWanted();
        for (SqlNode node : query.findAll(SqlNode.class)) {
            types.read(node);
            if (plansRows) {
                rows.read(node);
            }
            if (node instanceof SetOperation operation) {
                unite(operation, analysis, tracer, places.apply(node));
            }
        }
        analysis.usingKeys()
                .forEach(key -> TypeSigns.alike(
                        List.of(tracer.flow(key.left()), tracer.flow(key.right())),
                        places.apply(key.join().right())));
        RowRequirement requirement = plansRows ? rows.requirement(query) : RowRequirement.NONE;
        if (plansRows) {
            required.add(0, requirement);
            List<RowRequirement> ofPivots = pivots.neededBy(query, analysis, shapes);
            required.addAll(0, ofPivots);
            indispensable.addAll(ofPivots);
            rows.alternatives().forEach(alternative -> wished.add(alternative.and(requirement)));
        }
        QueryShape shape = new QueryShape(
                shapes, analysis.output(), query, column -> rows.leaving(tracer.flow(column)), requirement);
        return Optional.of(new Read(statement, analysis.reads(), shape, query, tracer));
    }

    private void unite(SetOperation operation, Analysis analysis, Tracer tracer, Location place) {
        boolean byPosition = operation.operators().stream().noneMatch(operator -> operator.endsWith("BY NAME"));
        if (byPosition
                && operation.operands().stream()
                        .anyMatch(operand -> analysis.headingOf(operand).isOpen())) {
            shapes.unite(
                    operation.operands().stream()
                            .map(operand -> new QueryShape(
                                    shapes, analysis.headingOf(operand), operand, tracer::flow, RowRequirement.NONE))
                            .toList(),
                    place);
        }
    }
}
