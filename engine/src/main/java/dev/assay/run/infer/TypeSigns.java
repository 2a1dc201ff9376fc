package dev.assay.run.infer;

import dev.assay.problem.Location;
import dev.assay.run.infer.Evidence.Strength;
import dev.assay.sql.Capability;
import dev.assay.sql.Dialect;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Access;
import dev.assay.sql.Expression.Between;
import dev.assay.sql.Expression.Call;
import dev.assay.sql.Expression.Case;
import dev.assay.sql.Expression.Cast;
import dev.assay.sql.Expression.In;
import dev.assay.sql.Expression.Interval;
import dev.assay.sql.Expression.Like;
import dev.assay.sql.Expression.NamedArgument;
import dev.assay.sql.Expression.Operation;
import dev.assay.sql.Expression.Tuple;
import dev.assay.sql.Expression.Unary;
import dev.assay.sql.QueryBody.SetOperation;
import dev.assay.sql.Select;
import dev.assay.sql.SqlNode;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.analysis.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes what each part of a statement shows of the types of the slots that it reads. */
final class TypeSigns {
    private static final Set<String> UNNESTING = Set.of(
            "FLATTEN",
            "JSON_ARRAY_ELEMENTS",
            "JSON_ARRAY_ELEMENTS_TEXT",
            "JSONB_ARRAY_ELEMENTS",
            "JSONB_ARRAY_ELEMENTS_TEXT",
            "JSONB_EACH",
            "JSON_EACH",
            "JSONB_EACH_TEXT",
            "JSON_EACH_TEXT");

    private final Tracer tracer;
    private final Analysis analysis;
    private final Dialect dialect;
    private final Function<SqlNode, Location> places;
    private Location place;

    TypeSigns(Tracer tracer, Analysis analysis, Dialect dialect, Function<SqlNode, Location> places, SqlNode root) {
        this.tracer = tracer;
        this.analysis = analysis;
        this.dialect = dialect;
        this.places = places;
        this.place = places.apply(root);
    }

    /** Notes a sign on the slots that a value comes from, as far as it holds of each. */
    static void note(ValueFlow flow, Domain domain, Strength strength, Location place) {
        Domain type = flow.type();
        boolean isOfAnotherKind = type != null
                && type != Domain.TEXT
                && type != Domain.JSON
                && !type.isAkinTo(domain)
                && !(type.isNumeric() && domain.isTemporal());
        for (Trace trace : flow.traces()) {
            boolean stored = trace.grade() == Trace.Grade.SAME;
            if (domain == Domain.JSON
                    && (strength == Strength.REQUIRED
                            ? ColumnNames.isOwnKey(trace.slot())
                            : ColumnNames.isIdentifier(trace.slot().name()))) {
                continue;
            }
            if (isOfAnotherKind && !stored) {
                continue;
            }
            if (trace.keepsValue() && (stored || domain != Domain.TEXT || strength == Strength.REQUIRED)) {
                trace.slot().note(new Evidence(domain, strength, stored, place));
            } else if (trace.grade() == Trace.Grade.EXCERPT && (domain.isNumeric() || domain.isTemporal())) {
                trace.slot().note(new Evidence(domain, Strength.HINT, false, place));
            }
        }
    }

    void read(SqlNode node) {
        if (node instanceof Expression.Column || node instanceof Expression.Literal) {
            return;
        }
        place = places.apply(node);
        if (node instanceof Cast cast) {
            cast(cast);
        } else if (node instanceof Access access) {
            note(access.base(), Domain.JSON, Strength.REQUIRED);
            tracer.flow(access);
        } else if (node instanceof Operation operation) {
            operation(operation);
        } else if (node instanceof Unary unary) {
            unary(unary);
        } else if (node instanceof Between between) {
            alike(tracer.flows(between.children()), place);
        } else if (node instanceof In in) {
            List<ValueFlow> sides = new ArrayList<>(List.of(tracer.flow(in.operand())));
            sides.addAll(
                    tracer.flows(in.candidates() instanceof Tuple tuple ? tuple.items() : List.of(in.candidates())));
            alike(sides, place);
        } else if (node instanceof Expression.Quantified any
                && !(any.values().unwrapped() instanceof Expression.Subquery)) {
            noteArray(any.values());
        } else if (node instanceof Like like) {
            note(like.operand(), Domain.TEXT, Strength.USE);
        } else if (node instanceof Case branches) {
            branches(branches);
        } else if (node instanceof Call call) {
            call(call);
        } else if (node instanceof Select select) {
            select(select);
        } else if (node instanceof SetOperation operation) {
            for (Attribute column : analysis.headingOf(operation).columns()) {
                alike(column.inputs().stream().map(tracer::flow).toList(), place);
            }
        }
    }

    /** Notes that values have one type. A string among them counts as what it spells. */
    static void alike(List<ValueFlow> flows, Location place) {
        Slot first = null;
        List<ValueFlow> traced =
                flows.stream().filter(flow -> !flow.traces().isEmpty()).toList();
        for (ValueFlow flow : traced.isEmpty() ? traced : flows) {
            for (Slot slot : flow.unconverted()) {
                first = first == null ? slot : first;
                first.alike.add(slot);
                slot.alike.add(first);
            }
            Domain type = flow.type();
            boolean isString = type == Domain.TEXT
                    && flow.traces().isEmpty()
                    && !flow.constants().isEmpty();
            for (ValueFlow other : type == null ? List.<ValueFlow>of() : traced) {
                if (!other.equals(flow) && isString) {
                    spelled(other, flow.constants().keySet().iterator().next(), place);
                } else if (!other.equals(flow) && type != null && !(type == Domain.JSON && other.type() == type)) {
                    // A flag may be compared with 0 or 1 too.
                    boolean isBit = flow.traces().isEmpty()
                            && !flow.constants().isEmpty()
                            && Set.of("0", "1").containsAll(flow.constants().keySet());
                    note(other, type, type == Domain.TEXT || isBit ? Strength.HINT : Strength.USE, place);
                }
            }
        }
    }

    private static void spelled(ValueFlow flow, String text, Location place) {
        Domain domain = Domain.ofText(text);
        Strength strength = domain == Domain.TEXT
                ? (text.isEmpty() ? Strength.USE : Strength.REQUIRED)
                : domain == Domain.BOOLEAN ? Strength.USE : Strength.CAST;
        note(flow, domain.isNumeric() ? Domain.TEXT : domain, domain.isNumeric() ? Strength.HINT : strength, place);
    }

    private void note(@Nullable Expression value, Domain domain, Strength strength) {
        if (value != null) {
            note(tracer.flow(value), domain, strength, place);
        }
    }

    /** A cast to text says little, and nothing unless it gives the column its type. */
    private void select(Select select) {
        for (Select.Item item : select.items()) {
            if (item.expression() instanceof Cast cast && tracer.flow(cast).type() == Domain.TEXT) {
                note(cast.operand(), Domain.TEXT, Strength.HINT);
            }
        }
        note(select.where(), Domain.BOOLEAN, Strength.REQUIRED);
    }

    private void cast(Cast cast) {
        Domain domain = tracer.flow(cast).type();
        if (domain != null && domain != Domain.TEXT) {
            note(cast.operand(), domain, cast.type().name().equals("VARIANT") ? Strength.HINT : Strength.CAST);
            noteEpoch(cast.operand(), domain);
        }
        noteDayAndTime(cast.operand(), domain);
        if (cast.orNull() && dialect.has(Capability.COERCED_TEXT)) {
            note(cast.operand(), Domain.TEXT, Strength.USE);
        }
        if (cast.type().name().endsWith("[]")) {
            noteArray(cast.operand());
        }
        ValueFlow operand = tracer.flow(cast.operand());
        if (cast.type().name().equals("ARRAY")) {
            operand.into(Slot.Step.ELEMENT);
        } else if (cast.type().name().equals("OBJECT")) {
            operand.slots().forEach(slot -> slot.keysRead = true);
        }
        TypeForms.limitsOf(Tracer.written(cast.type()), place)
                .forEach(limit -> operand.slots().forEach(slot -> slot.rules.add(limit)));
    }

    private void operation(Operation operation) {
        List<Expression> operands = operation.operands();
        String operator = operation.operators().get(0);
        if (Conditions.isLogical(operation)) {
            operands.forEach(operand -> note(operand, Domain.BOOLEAN, Strength.USE));
        } else if (operator.matches("#>>?|@>|\\?[|&]?")) {
            note(operands.get(0), Domain.JSON, Strength.USE);
            tracer.flow(operands.get(0)).slots().forEach(slot -> slot.keysRead = true);
        } else if (operator.equals("&&")) {
            operands.forEach(this::noteArray);
        } else if (Conditions.isPredicate(operation)) {
            alike(tracer.flows(operands.subList(0, 2)), place);
        } else if (operator.startsWith("->")) {
            note(operands.get(0), Domain.JSON, Strength.REQUIRED);
            tracer.flow(operation);
        } else if (operator.equals("AT TIME ZONE")) {
            note(operands.get(0), Domain.TIMESTAMP, Strength.USE);
        } else if (operator.equals("+") || operator.equals("-")) {
            sum(operation);
        } else if (Set.of("*", "/", "//", "%").contains(operator)) {
            operands.forEach(operand -> note(operand, Domain.INTEGER, Strength.USE));
        }
    }

    /** Dates are added to and subtracted too, so the other operands and then the names have to tell. */
    private void sum(Operation operation) {
        List<Expression> operands = operation.operands();
        if (operands.stream().anyMatch(operand -> operand.unwrapped() instanceof Interval)) {
            note(operands.get(0), Domain.DATE, Strength.USE);
            return;
        }
        for (int index = 0; index < operands.size(); index++) {
            ValueFlow flow = tracer.flow(operands.get(index));
            List<Domain> named = flow.slots().stream()
                    .flatMap(slot -> Stream.ofNullable(ColumnNames.domainOf(slot.name())))
                    .toList();
            boolean followsDate = index > 0 && tracer.flow(operands.get(0)).type() == Domain.DATE;
            boolean dated = named.stream().anyMatch(Domain::isTemporal)
                    || (named.isEmpty()
                            && followsDate
                            && operation.operators().get(index - 1).equals("-"));
            note(flow, dated ? Domain.DATE : Domain.INTEGER, Strength.HINT, place);
            flow.unconverted().forEach(slot -> slot.small |= followsDate);
        }
    }

    private void unary(Unary unary) {
        if (unary.operator().matches("NOT|IS (NOT )?(TRUE|FALSE)")) {
            note(unary.operand(), Domain.BOOLEAN, Strength.USE);
        } else if (unary.operator().equals("-")) {
            note(unary.operand(), Domain.INTEGER, Strength.USE);
        }
    }

    private void branches(Case branches) {
        Expression operand = branches.operand();
        for (Expression when : branches.conditions()) {
            if (operand == null) {
                note(when, Domain.BOOLEAN, Strength.USE);
            } else {
                alike(List.of(tracer.flow(operand), tracer.flow(when)), place);
            }
        }
        List<Expression> results = new ArrayList<>(branches.results());
        if (branches.otherwise() != null) {
            results.add(branches.otherwise());
        }
        alike(tracer.flows(results), place);
    }

    private void call(Call call) {
        List<Expression> arguments = call.arguments();
        Case branches = FunctionRoles.asCase(call);
        Domain conversion = FunctionRoles.conversionOf(call);
        note(call.filter(), Domain.BOOLEAN, Strength.USE);
        if (branches != null) {
            branches(branches);
        } else if (arguments.isEmpty()) {
            return;
        } else if (conversion != null) {
            new CallSigns(this, tracer, dialect, place).conversion(call, conversion);
        } else if (OtherFunctions.takesArray(call, dialect)) {
            noteArray(arguments.get(0));
        } else if (UNNESTING.contains(call.function())) {
            Expression input = arguments.stream()
                    .filter(argument -> argument instanceof NamedArgument named
                            && named.name().equals("INPUT"))
                    .findFirst()
                    .orElse(arguments.get(0));
            note(input, Domain.JSON, Strength.REQUIRED);
            tracer.flow(input).into(Slot.Step.ELEMENT);
            tracer.flow(input)
                    .slots()
                    .forEach(slot -> slot.keysRead |= call.function().contains("_EACH"));
        } else {
            new CallSigns(this, tracer, dialect, place).arguments(call);
        }
    }

    /** An array of the warehouse's own is taken to hold text. */
    private void noteArray(Expression value) {
        for (Slot slot : tracer.flow(value).unconverted()) {
            if (slot.type == null && slot == slot.column() && slot.table().isOpen()) {
                slot.type = "text[]";
                slot.domain = Domain.JSON;
                TypeForms.apply(slot, "array", place);
            }
        }
    }

    /** A number that is divided by a thousand and then taken for a moment counts milliseconds. */
    void noteEpoch(Expression value, Domain convertedTo) {
        Expression inner =
                value.unwrapped() instanceof Cast cast ? cast.operand().unwrapped() : value.unwrapped();
        if (convertedTo.isTemporal()
                && inner instanceof Operation quotient
                && quotient.operators().equals(List.of("/"))
                && quotient.operands().get(1) instanceof Expression.Literal divisor
                && divisor.value().matches("1(000){1,3}")) {
            tracer.flow(quotient.operands().get(0))
                    .slots()
                    .forEach(slot -> slot.ticksPerSecond = Integer.parseInt(divisor.value()));
        }
    }

    /** Two values that are put together to make a timestamp are its day and its time. */
    void noteDayAndTime(Expression value, @Nullable Domain convertedTo) {
        Expression inner = value.unwrapped();
        boolean joins =
                (inner instanceof Operation operation && operation.operators().contains("||"))
                        || (inner instanceof Call call && call.function().startsWith("CONCAT"));
        List<ValueFlow> parts = convertedTo == Domain.TIMESTAMP && joins
                ? tracer.flows(inner.children()).stream()
                        .filter(part -> !part.traces().isEmpty())
                        .toList()
                : List.of();
        if (parts.size() == 2) {
            note(parts.get(0), Domain.DATE, Strength.REQUIRED, place);
            note(parts.get(1), Domain.TIME, Strength.USE, place);
        }
    }
}
