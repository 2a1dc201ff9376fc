package dev.assay.run.infer;

import dev.assay.run.infer.Restriction.Operator;
import dev.assay.run.infer.RowRequirement.Demand;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.ArrayOf;
import dev.assay.sql.Expression.Between;
import dev.assay.sql.Expression.Call;
import dev.assay.sql.Expression.Case;
import dev.assay.sql.Expression.Cast;
import dev.assay.sql.Expression.Column;
import dev.assay.sql.Expression.In;
import dev.assay.sql.Expression.Like;
import dev.assay.sql.Expression.Operation;
import dev.assay.sql.Expression.Quantified;
import dev.assay.sql.Expression.Subquery;
import dev.assay.sql.Expression.Tuple;
import dev.assay.sql.Expression.Unary;
import dev.assay.sql.analysis.Analysis;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what the slots must hold for a condition to be true, or to be false. */
final class Conditions {
    static final Map<String, Operator> COMPARISONS = Map.of(
            "=", Operator.IN,
            "==", Operator.IN,
            "IS NOT DISTINCT FROM", Operator.IN,
            "<>", Operator.NOT_IN,
            "!=", Operator.NOT_IN,
            "IS DISTINCT FROM", Operator.NOT_IN,
            "<", Operator.LESS,
            "<=", Operator.AT_MOST,
            ">", Operator.GREATER,
            ">=", Operator.AT_LEAST);
    private static final Set<String> LIKES = Set.of("LIKE", "ILIKE");
    private static final Set<String> ARRAY_TESTS = Set.of("ARRAY_CONTAINS", "ARRAYS_OVERLAP");
    private static final Restriction TRUE = Restriction.of(Operator.IN, "true");

    /** The functions that test text against their second argument, each with the pattern that it amounts to. */
    private static final Map<String, UnaryOperator<String>> TEXT_TESTS = Map.of(
            "CONTAINS", text -> Restriction.ofLike("%" + text + "%"),
            "STARTSWITH", text -> Restriction.ofLike(text + "%"),
            "STARTS_WITH", text -> Restriction.ofLike(text + "%"),
            "ENDSWITH", text -> Restriction.ofLike("%" + text),
            "REGEXP_LIKE", regex -> regex,
            "RLIKE", regex -> regex);

    private final Tracer tracer;
    private final Analysis analysis;
    private final Constants constants;

    Conditions(Tracer tracer, Analysis analysis, Constants constants) {
        this.tracer = tracer;
        this.analysis = analysis;
        this.constants = constants;
    }

    static boolean isPredicate(Expression expression) {
        if (expression instanceof Operation operation) {
            return isLogical(operation)
                    || COMPARISONS.containsKey(operation.operators().get(0));
        }
        if (expression instanceof Unary unary) {
            return unary.operator().startsWith("IS ") || Set.of("NOT", "EXISTS").contains(unary.operator());
        }
        return expression instanceof In || expression instanceof Between || expression instanceof Like;
    }

    /** Whether a call is true or false by what one of its arguments holds. */
    static boolean isTest(Call call) {
        return call.arguments().size() > 1
                && (TEXT_TESTS.containsKey(call.function()) || ARRAY_TESTS.contains(call.function()));
    }

    static boolean isLogical(Operation operation) {
        return operation.operators().get(0).equals("AND")
                || operation.operators().get(0).equals("OR");
    }

    /** Whether values are asked for at all. Without them, nothing is required of any slot. */
    boolean areWanted() {
        return constants != Constants.NONE;
    }

    Map<String, RowRequirement> outcomes(Expression predicate) {
        Map<String, RowRequirement> outcomes = new LinkedHashMap<>();
        outcomes.put("true", of(predicate, true));
        outcomes.put("false", of(predicate, false));
        return outcomes;
    }

    RowRequirement ofBranch(Case branches, int index, boolean taken) {
        Expression when = branches.conditions().get(index);
        Expression operand = branches.operand();
        return operand == null || !areWanted()
                ? of(when, taken)
                : compared(operand, taken ? Operator.IN : Operator.NOT_IN, when);
    }

    RowRequirement of(@Nullable Expression written, boolean holds) {
        if (written == null || !areWanted()) {
            return RowRequirement.NONE;
        }
        Expression condition = written.unwrapped();
        if (condition instanceof Operation operation && isLogical(operation)) {
            List<RowRequirement> parts =
                    operation.operands().stream().map(part -> of(part, holds)).toList();
            return combined(parts, operation.operators().get(0).equals("AND") == holds);
        } else if (condition instanceof Operation operation && isPredicate(operation)) {
            Operator operator = COMPARISONS.getOrDefault(operation.operators().get(0), Operator.IN);
            return compared(
                    operation.operands().get(0),
                    holds ? operator : operator.negated(),
                    operation.operands().get(1));
        } else if (condition instanceof Unary unary) {
            return tested(unary, holds);
        } else if (condition instanceof Between between) {
            boolean inside = holds != between.negated();
            return combined(
                    List.of(
                            compared(between.operand(), inside ? Operator.AT_LEAST : Operator.LESS, between.low()),
                            compared(between.operand(), inside ? Operator.AT_MOST : Operator.GREATER, between.high())),
                    inside);
        } else if (condition instanceof In in) {
            return listed(in.operand(), Operator.IN, values(in.candidates()), holds == in.negated());
        } else if (condition instanceof Like like) {
            List<String> patterns = values(like.pattern()).stream()
                    .map(pattern -> LIKES.contains(like.operator()) ? Restriction.ofLike(pattern) : pattern)
                    .toList();
            return listed(like.operand(), Operator.MATCHES, patterns, holds == like.negated());
        } else if (condition instanceof Call call && isTest(call) && ARRAY_TESTS.contains(call.function())) {
            return shared(call.arguments().get(0), call.arguments().get(1), holds)
                    .and(shared(call.arguments().get(1), call.arguments().get(0), holds));
        } else if (condition instanceof Call call && isTest(call)) {
            List<String> patterns = values(call.arguments().get(1)).stream()
                    .map(TEXT_TESTS.getOrDefault(call.function(), UnaryOperator.identity()))
                    .toList();
            return listed(call.arguments().get(0), Operator.MATCHES, patterns, !holds);
        }
        return on(tracer.flow(condition), holds ? TRUE : Restriction.of(Operator.IN, "false"));
    }

    /** What it takes for a value to meet a restriction: to be one of its constants that does, or else to be so itself. */
    static RowRequirement on(ValueFlow flow, Restriction restriction) {
        Optional<RowRequirement> byConstant = flow.constants().entrySet().stream()
                .filter(constant -> restriction.allows(constant.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
        Set<Demand> demands = new LinkedHashSet<>();
        flow.slots().forEach(slot -> demands.add(new Demand(slot, restriction)));
        boolean named = restriction.operator() == Operator.IN;
        return byConstant.filter(found -> named || demands.isEmpty()).orElseGet(() -> new RowRequirement(demands));
    }

    private static RowRequirement combined(List<RowRequirement> parts, boolean needsAll) {
        return needsAll
                ? parts.stream().reduce(RowRequirement.NONE, RowRequirement::and)
                : parts.stream().filter(part -> !part.isEmpty()).findFirst().orElse(RowRequirement.NONE);
    }

    private RowRequirement tested(Unary unary, boolean holds) {
        return switch (unary.operator()) {
            case "NOT", "IS FALSE", "IS NOT TRUE" -> of(unary.operand(), !holds);
            case "IS TRUE", "IS NOT FALSE" -> of(unary.operand(), holds);
            case "IS NULL" -> on(tracer.flow(unary.operand()), Restriction.NOT_NULL.negatedIf(holds));
            case "IS NOT NULL" -> on(tracer.flow(unary.operand()), Restriction.NOT_NULL.negatedIf(!holds));
            default -> RowRequirement.NONE;
        };
    }

    /** What it takes for an array to hold one of some constants, or none of them. */
    private RowRequirement shared(Expression array, Expression wanted, boolean holds) {
        List<String> values = values(wanted);
        return values.isEmpty()
                ? RowRequirement.NONE
                : on(
                        tracer.flow(array).into(Slot.Step.ELEMENT),
                        new Restriction(Operator.IN, values).negatedIf(!holds));
    }

    /** What it takes for {@code array_size(array_except(a, b))} or its intersection to be zero, or not to be. */
    private Optional<RowRequirement> emptied(Expression size, Operator operator) {
        return size.unwrapped() instanceof Call outer
                        && outer.function().equals("ARRAY_SIZE")
                        && outer.arguments().size() == 1
                        && outer.arguments().get(0) instanceof Call inner
                        && inner.function().matches("ARRAY_(EXCEPT|INTERSECTION)")
                        && inner.arguments().size() == 2
                ? Optional.of(shared(
                        inner.arguments().get(0),
                        inner.arguments().get(1),
                        inner.function().equals("ARRAY_EXCEPT")
                                == (operator == Operator.IN || operator == Operator.AT_MOST)))
                : Optional.empty();
    }

    private RowRequirement compared(Expression left, Operator operator, Expression right) {
        Optional<String> value = constant(right);
        Optional<RowRequirement> ofArray = value.filter("0"::equals).flatMap(zero -> emptied(left, operator));
        if (ofArray.isPresent()) {
            return ofArray.get();
        }
        if (value.isPresent()) {
            return on(tracer.flow(left), Restriction.of(operator, value.get()));
        }
        return constant(left)
                .map(bound -> on(tracer.flow(right), Restriction.of(operator.mirrored(), bound)))
                .orElse(RowRequirement.NONE);
    }

    private RowRequirement listed(Expression operand, Operator operator, List<String> values, boolean negated) {
        return values.isEmpty()
                ? RowRequirement.NONE
                : on(tracer.flow(operand), new Restriction(operator, values).negatedIf(negated));
    }

    private List<String> values(Expression list) {
        if (list instanceof Quantified quantified) {
            return values(quantified.values());
        }
        if (list instanceof Cast cast && tracer.flow(cast).type() == Domain.JSON) {
            return values(cast.operand());
        }
        boolean isList = list instanceof Tuple
                || list instanceof ArrayOf
                || (list instanceof Call call && call.function().matches("ARRAY_CONSTRUCT|TO_VARIANT"));
        if (!isList) {
            return constant(list).stream().toList();
        }
        return list.children().stream()
                .flatMap(item -> item instanceof Expression value ? values(value).stream() : Stream.empty())
                .toList();
    }

    private Optional<String> constant(Expression expression) {
        boolean readsRows = !expression.isRowLevel()
                || expression instanceof Subquery
                || expression.findAll(Column.class).stream()
                        .anyMatch(column -> analysis.attributeOf(column).isPresent());
        return readsRows ? Optional.empty() : constants.valueOf(expression.unwrapped());
    }
}
