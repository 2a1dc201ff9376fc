package dev.assay.run.infer;

import dev.assay.problem.Location;
import dev.assay.run.infer.Evidence.Strength;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.sql.Capability;
import dev.assay.sql.Dialect;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Call;
import dev.assay.sql.Expression.Interval;
import dev.assay.sql.Expression.Operation;
import java.util.List;

/** Notes what one call of a function shows of the slots that its arguments come from. */
record CallSigns(TypeSigns signs, Tracer tracer, Dialect dialect, Location place) {
    void arguments(Call call) {
        List<ValueFlow> flows = tracer.flows(call.arguments());
        FunctionRoles.Role role = FunctionRoles.of(call);
        if (role == FunctionRoles.Role.FIRST_NOT_NULL
                || role == FunctionRoles.Role.PICKS_ARGUMENT
                || call.function().equals("NULLIF")) {
            TypeSigns.alike(flows, place);
        }
        noteMoments(call);
        if (call.function().equals("PERCENTILE_CONT")) {
            call.orderBy().forEach(order -> note(order.key(), Domain.INTEGER, Strength.HINT));
        }
        if (call.function().matches("MAKE_DATE|DATE_?FROM_?PARTS")) {
            noteCalendar(flows);
        }
        if (call.function().matches("OBJECT_(KEYS|INSERT|DELETE|PICK)|JSONB?_OBJECT_KEYS")) {
            flows.get(0).slots().forEach(slot -> slot.keysRead = true);
        }
        if (call.function().equals("PARSE_JSON")) {
            TypeSigns.note(flows.get(0).as(null), Domain.JSON, Strength.REQUIRED, place);
        }
        FunctionRoles.wellFormed(call)
                .map(pattern -> DeclaredRule.limit(Restriction.of(Operator.MATCHES, pattern), place))
                .ifPresent(rule -> flows.get(0).slots().forEach(slot -> slot.rules.add(rule)));
        boolean takesAnything = call.function().matches("CONCAT.*|MD5.*|SHA.*|LISTAGG|STRING_AGG");
        for (int index = 0; index < flows.size() && !takesAnything; index++) {
            Domain wanted = FunctionRoles.parameter(call, index);
            if (wanted != null) {
                TypeSigns.note(flows.get(index), wanted, wanted == Domain.JSON ? Strength.CAST : Strength.USE, place);
            }
            if (FunctionRoles.takesArray(call, index)
                    || (index == 0 && call.function().endsWith("_ARRAY_LENGTH"))) {
                TypeSigns.note(flows.get(index), Domain.JSON, Strength.REQUIRED, place);
                flows.get(index).into(Slot.Step.ELEMENT);
            }
        }
        tracer.flow(call);
    }

    /** A part of the day is one of a timestamp, and so is a part of a difference. A series in steps of time is of dates. */
    private void noteMoments(Call call) {
        List<Expression> arguments = call.arguments();
        Expression last = arguments.get(arguments.size() - 1).unwrapped();
        if (call.function().matches("EXTRACT|DATE_PART")
                && last instanceof Operation difference
                && difference.operators().equals(List.of("-"))
                && !dialect.has(Capability.COERCED_TEXT)
                && !(difference.operands().get(1).unwrapped() instanceof Expression.Literal)) {
            difference.operands().forEach(operand -> note(operand, Domain.TIMESTAMP, Strength.USE));
        } else if (call.function().equals("TIME_SLICE")) {
            note(arguments.get(0), Domain.TIMESTAMP, Strength.USE);
        } else if (call.function().equals("GENERATE_SERIES")) {
            arguments.stream()
                    .limit(2)
                    .forEach(bound ->
                            note(bound, last instanceof Interval ? Domain.DATE : Domain.INTEGER, Strength.HINT));
        }
    }

    /** The month and the day that a date is made of are ones that every year has. */
    private void noteCalendar(List<ValueFlow> parts) {
        for (int index = 0; index < parts.size(); index++) {
            List<Restriction> range = List.of(
                    Restriction.of(Operator.GREATER, "0"),
                    Restriction.of(Operator.LESS, index == 1 ? "13" : index == 2 ? "29" : "10000"));
            for (Slot slot : parts.get(index).slots()) {
                slot.small = true;
                range.forEach(bound -> slot.rules.add(DeclaredRule.limit(bound, place)));
            }
        }
    }

    void conversion(Call call, Domain domain) {
        Expression value = call.arguments().get(0);
        String format =
                call.arguments().size() > 1 ? Tracer.text(call.arguments().get(1)) : null;
        if (domain == Domain.TEXT) {
            if (format != null) {
                note(value, format.matches("(?i).*(yy|mm|dd|hh|mon).*") ? Domain.DATE : Domain.INTEGER, Strength.USE);
            }
            return;
        }
        signs.noteEpoch(value, domain);
        signs.noteDayAndTime(value, domain);
        boolean isEpoch = domain == Domain.TIMESTAMP
                && format == null
                && (call.arguments().size() > 1
                        || (call.function().equals("TO_TIMESTAMP") && !dialect.has(Capability.COERCED_TEXT)));
        note(value, isEpoch ? Domain.INTEGER : domain, Strength.CAST);
        if (isEpoch
                && call.arguments().size() > 1
                && call.arguments().get(1) instanceof Expression.Literal scale
                && scale.value().matches("[0369]")) {
            tracer.flow(value)
                    .slots()
                    .forEach(slot -> slot.ticksPerSecond = (int) Math.pow(10, Integer.parseInt(scale.value())));
        }
        if (format != null || call.function().startsWith("TRY_")) {
            note(value, Domain.TEXT, Strength.USE);
        }
        Domain before = tracer.flow(value).type();
        if (format != null
                && !domain.isNumeric()
                && !format.equalsIgnoreCase("auto")
                && (before == null || !before.isTemporal())) {
            // A piece of one text, as RIGHT gives it, is served by text that is just that piece.
            List<Trace> traces = tracer.flow(value).traces();
            traces.stream()
                    .filter(trace -> trace.keepsValue() || (traces.size() == 1 && trace.grade() == Trace.Grade.EXCERPT))
                    .forEach(trace -> trace.slot().format = format);
        }
    }

    private void note(Expression value, Domain domain, Strength strength) {
        TypeSigns.note(tracer.flow(value), domain, strength, place);
    }
}
