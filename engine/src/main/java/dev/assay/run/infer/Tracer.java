package dev.assay.run.infer;

import dev.assay.run.infer.Slot.Step;
import dev.assay.run.infer.Trace.Grade;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Access;
import dev.assay.sql.Expression.Call;
import dev.assay.sql.Expression.Case;
import dev.assay.sql.Expression.Cast;
import dev.assay.sql.Expression.Column;
import dev.assay.sql.Expression.Literal;
import dev.assay.sql.Expression.NamedArgument;
import dev.assay.sql.Expression.Operation;
import dev.assay.sql.Expression.Subquery;
import dev.assay.sql.SqlNode;
import dev.assay.sql.Token;
import dev.assay.sql.TypeName;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.analysis.Attribute;
import dev.assay.sql.analysis.SourceColumn;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the values of one statement back to the slots that they come from. */
final class Tracer {
    private static final int MOST_EARLIER_BRANCHES = 8;

    private final Analysis analysis;
    private final Shapes shapes;
    private final Conditions conditions;
    private final IdentityHashMap<Object, ValueFlow> known = new IdentityHashMap<>();

    Tracer(Analysis analysis, Shapes shapes, Constants constants) {
        this.analysis = analysis;
        this.shapes = shapes;
        this.conditions = new Conditions(this, analysis, constants);
    }

    Conditions conditions() {
        return conditions;
    }

    ValueFlow flow(Attribute column) {
        // A recursive query finds that nothing is known of itself yet.
        ValueFlow flow = known.putIfAbsent(column, ValueFlow.UNKNOWN);
        if (flow == null) {
            flow = trace(column);
            known.put(column, flow);
        }
        return flow;
    }

    ValueFlow flow(Expression expression) {
        ValueFlow flow = known.get(expression);
        if (flow == null) {
            flow = trace(expression.unwrapped());
            known.put(expression, flow);
        }
        return flow;
    }

    List<ValueFlow> flows(List<? extends SqlNode> nodes) {
        List<ValueFlow> flows = new ArrayList<>(nodes.size());
        for (SqlNode node : nodes) {
            if (node instanceof Expression expression) {
                flows.add(flow(expression));
            }
        }
        return flows;
    }

    static String written(TypeName type) {
        return type.name() + (type.arguments().isEmpty() ? "" : "(" + String.join(",", type.arguments()) + ")");
    }

    /** The text of a string constant. */
    static @Nullable String text(Expression expression) {
        return expression.unwrapped() instanceof Literal literal && literal.kind() == Token.Kind.STRING
                ? literal.value()
                : null;
    }

    private ValueFlow trace(Attribute column) {
        SourceColumn source = column.source();
        if (source != null) {
            return shapes.flow(source);
        }
        List<Attribute> inputs = column.inputs();
        return switch (column.kind()) {
            case STORED, SAME -> ValueFlow.anyOf(inputs.stream().map(this::flow).toList());
            case EITHER ->
                ValueFlow.anyOf(inputs.stream()
                        .limit(inputs.get(0).isAssumed() ? inputs.size() : 1)
                        .map(this::flow)
                        .toList());
            case DEFINED -> ValueFlow.anyOf(flows(column.expressions()));
            case COMPUTED -> column.expressions().isEmpty() ? renamed(column) : unnested(column);
        };
    }

    /** The name that an alias gives to the one column of a table function, as in {@code unnest(tags) as t (tag)}. */
    private ValueFlow renamed(Attribute column) {
        List<Attribute> inputs = column.inputs();
        return inputs.size() == 1
                        && inputs.get(0).kind() == Attribute.Kind.COMPUTED
                        && !inputs.get(0).expressions().isEmpty()
                ? unnested(inputs.get(0))
                : ValueFlow.UNKNOWN;
    }

    /** A column of FLATTEN or of one of its kin. */
    private ValueFlow unnested(Attribute column) {

        Optional<ValueFlow> split = splitText(column.expressions().get(0));
        if (split.isPresent()
                && !List.of("KEY", "PATH", "INDEX", "THIS")
                        .contains(column.name().toUpperCase(Locale.ROOT))) {
            return split.get();
        }
        ValueFlow input = flow(column.expressions().get(0));
        for (Expression argument : column.expressions()) {
            if (argument instanceof NamedArgument named && named.name().equals("INPUT")) {
                input = flow(named.value());
            } else if (argument instanceof NamedArgument named && named.name().equals("PATH")) {
                input = along(input, named.value());
            } else if (String.valueOf(text(argument)).startsWith("$.")) {
                return along(input, argument).combined();
            }
        }
        if (input.type() == Domain.TEXT) {
            return ValueFlow.from(List.of(input), Grade.EXCERPT, null);
        }
        ValueFlow element = input.into(Step.ELEMENT).combined();
        String name = column.name().toUpperCase(Locale.ROOT);
        if (name.equals("KEY")) {
            input.slots().forEach(slot -> slot.keysRead = true);
        }
        return switch (name) {
            case "THIS" -> input;
            case "KEY", "PATH" ->
                input.into(name.equals("KEY") ? Step.ANY_KEY : Step.ANY_PATH)
                        .combined()
                        .as(Domain.TEXT);
            case "INDEX" -> ValueFlow.from(List.of(), Grade.DERIVED, Domain.INTEGER);
            default -> element;
        };
    }

    /** The pieces of a text that is split. One without the delimiter is its own only piece. */
    private Optional<ValueFlow> splitText(Expression array) {
        Expression given = array instanceof NamedArgument named ? named.value() : array;
        return given.unwrapped() instanceof Call call
                        && call.function().matches("SPLIT|STRING_SPLIT|(STRING|STRTOK)_TO_ARRAY")
                        && !call.arguments().isEmpty()
                ? Optional.of(flow(call.arguments().get(0)).as(Domain.TEXT).combined())
                : Optional.empty();
    }

    private ValueFlow trace(Expression expression) {
        if (expression instanceof Literal literal) {
            return constant(literal);
        } else if (expression instanceof Column column) {
            Domain clock =
                    column.name().last().toUpperCase(Locale.ROOT).endsWith("_DATE") ? Domain.DATE : Domain.TIMESTAMP;
            return analysis.attributeOf(column)
                    .map(this::flow)
                    .orElseGet(() -> new ValueFlow(List.of(), clock, Map.of()));
        } else if (expression instanceof Cast cast) {
            return flow(cast.operand()).as(Domain.ofType(written(cast.type())));
        } else if (expression instanceof NamedArgument named) {
            return flow(named.value());
        } else if (expression instanceof Access access) {
            ValueFlow flow = flow(access.base());
            for (Expression step : access.steps()) {
                flow = step(flow, step);
            }
            return flow;
        } else if (expression instanceof Case branches) {
            return choice(branches);
        } else if (expression instanceof Call call) {
            return call(call);
        } else if (expression instanceof Subquery subquery) {
            return analysis.headingOf(subquery.query()).columns().stream()
                    .findFirst()
                    .map(this::flow)
                    .orElse(ValueFlow.UNKNOWN);
        } else if (expression instanceof Expression.Unary prior
                && prior.operator().equals("PRIOR")) {
            return flow(prior.operand());
        } else if (expression instanceof Expression.Unary sign
                && sign.operator().matches("[-+]")) {
            ValueFlow operand = flow(sign.operand());
            return ValueFlow.from(
                    List.of(operand),
                    Grade.DERIVED,
                    operand.type() == Domain.DECIMAL ? Domain.DECIMAL : Domain.INTEGER);
        } else if (Conditions.isPredicate(expression)) {
            ValueFlow parts = ValueFlow.from(flows(expression.children()), Grade.DERIVED, Domain.BOOLEAN);
            return new ValueFlow(parts.traces(), Domain.BOOLEAN, conditions.outcomes(expression));
        }
        return expression instanceof Operation operation
                ? operation(operation)
                : ValueFlow.from(flows(expression.children()), Grade.DERIVED, null);
    }

    private static ValueFlow constant(Literal literal) {
        return switch (literal.kind()) {
            case STRING -> ValueFlow.constant(literal.value(), Domain.TEXT);
            case NUMBER ->
                ValueFlow.constant(literal.value(), literal.value().contains(".") ? Domain.DECIMAL : Domain.INTEGER);
            default ->
                Domain.ofText(literal.value()) == Domain.BOOLEAN
                        ? ValueFlow.constant(literal.value().toLowerCase(Locale.ROOT), Domain.BOOLEAN)
                        : ValueFlow.UNKNOWN;
        };
    }

    private ValueFlow operation(Operation operation) {
        List<ValueFlow> operands = flows(operation.operands());
        String operator = operation.operators().get(0);
        if (operator.startsWith("->")) {
            ValueFlow flow = operands.get(0);
            for (Expression step : operation.operands().subList(1, operands.size())) {
                flow = step(flow, step);
            }
            return operation.operators().get(operands.size() - 2).equals("->>") ? flow.as(Domain.TEXT) : flow;
        }
        return switch (operator) {
            case "AT TIME ZONE", "COLLATE" -> operands.get(0);
            case "||" -> ValueFlow.from(operands, Grade.EXCERPT, Domain.TEXT);
            case "+", "-" -> ValueFlow.from(operands, Grade.DERIVED, sumType(operands));
            default -> ValueFlow.from(operands, Grade.DERIVED, Domain.DECIMAL);
        };
    }

    /** A date plus a number is a date, but so little is known of the rest that it is left open. */
    private static @Nullable Domain sumType(List<ValueFlow> operands) {
        boolean numbers = operands.stream()
                .skip(1)
                .allMatch(flow -> flow.type() != null && flow.type().isNumeric());
        return numbers ? operands.get(0).type() : null;
    }

    private ValueFlow choice(Case branches) {
        List<ValueFlow> results = new ArrayList<>();
        RowRequirement passed = RowRequirement.NONE;
        for (int index = 0; index < branches.results().size(); index++) {
            RowRequirement taken = conditions.ofBranch(branches, index, true).and(passed);
            results.add(flow(branches.results().get(index)).given(taken));
            if (index < MOST_EARLIER_BRANCHES) {
                passed = passed.and(conditions.ofBranch(branches, index, false));
            }
        }
        Expression otherwise = branches.otherwise();
        results.add(otherwise == null ? ValueFlow.UNKNOWN : flow(otherwise).given(passed));
        return ValueFlow.anyOf(results).map(trace -> trace.after(false, true, true));
    }

    private ValueFlow call(Call call) {
        List<Expression> arguments = call.arguments();
        Case branches = FunctionRoles.asCase(call);
        if (branches != null) {
            return choice(branches);
        }
        List<ValueFlow> flows = flows(arguments);
        Domain result = FunctionRoles.resultOf(call, flows);
        return switch (arguments.isEmpty() ? FunctionRoles.Role.COMPUTES : FunctionRoles.of(call)) {
            case FIRST_NOT_NULL -> {
                ValueFlow any = ValueFlow.anyOf(flows).map(trace -> trace.after(false, true, true));
                Domain spelt = flows.get(flows.size() - 1).constants().keySet().stream()
                        .map(Domain::ofText)
                        .findFirst()
                        .filter(domain -> domain.isTemporal() && flows.get(0).type() == null)
                        .orElse(any.type());
                yield new ValueFlow(any.traces(), spelt, flows.get(0).constants());
            }
            case PICKS_ARGUMENT -> ValueFlow.anyOf(flows);
            case PICKS_ROW -> flows.get(0).map(trace -> trace.after(true, true, false));
            case KEEPS -> flows.get(0);
            case CONVERTS_FIRST -> flows.get(0).as(result);
            case CONVERTS_LAST -> flows.get(flows.size() - 1).as(result);
            case READS_PATH -> {
                ValueFlow part = flows.get(0);
                for (Expression path : arguments.subList(1, arguments.size())) {
                    part = along(part, path);
                }
                yield asGiven(call, part);
            }
            case UNNESTS ->
                splitText(arguments.get(0))
                        .orElseGet(() ->
                                asGiven(call, flows.get(0).into(Step.ELEMENT).combined()));
            case READS_FIELD -> field(arguments, flows);
            case EXCERPTS -> ValueFlow.from(flows, Grade.EXCERPT, Domain.TEXT);
            case COMPUTES -> {
                ValueFlow computed = ValueFlow.from(flows, Grade.DERIVED, result);
                yield Conditions.isTest(call)
                        ? new ValueFlow(computed.traces(), Domain.BOOLEAN, conditions.outcomes(call))
                        : computed;
            }
        };
    }

    private static ValueFlow asGiven(Call call, ValueFlow part) {
        return call.function().matches(".*_(TEXT|STRING)") ? part.as(Domain.TEXT) : part;
    }

    private static ValueFlow field(List<Expression> arguments, List<ValueFlow> flows) {
        String delimiter = arguments.size() == 3 ? text(arguments.get(1)) : null;
        if (delimiter != null
                && arguments.get(2) instanceof Literal position
                && position.value().matches("[1-9]")) {
            return flows.get(0)
                    .into(new Step(Step.Kind.FIELD, delimiter, Integer.parseInt(position.value())))
                    .as(Domain.TEXT);
        }
        return ValueFlow.from(flows, Grade.EXCERPT, Domain.TEXT);
    }

    private static ValueFlow step(ValueFlow base, Expression step) {
        String key = text(step);
        return base.into(key != null ? Step.key(key) : element(step instanceof Literal index ? index.value() : ""));
    }

    /** The first element is like any that has no index of its own. */
    private static Step element(String index) {
        return index.matches("[1-9]") ? new Step(Step.Kind.ELEMENT, "", Integer.parseInt(index)) : Step.ELEMENT;
    }

    /** Follows a path that is written as text, as {@code a.b[0]} or {@code $.a}. */
    private static ValueFlow along(ValueFlow base, Expression path) {
        String written = text(path);
        if (written == null) {
            return step(base, path);
        }
        ValueFlow flow = base;
        for (String step : written.replace("\"", "").split("[.:]|(?=\\[)", -1)) {
            if (!step.isEmpty() && !step.equals("$")) {
                flow = flow.into(step.startsWith("[") ? element(step.replaceAll("[\\[\\]]", "")) : Step.key(step));
            }
        }
        return flow;
    }
}
