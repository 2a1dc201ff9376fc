package dev.assay.run.infer;

import dev.assay.problem.Location;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a test such as {@code total = subtotal + tax}, whose terms each come from one column of the same source. */
final class Sums {
    private final Tracer tracer;
    private final List<Trace> added = new ArrayList<>();
    private final List<Trace> subtracted = new ArrayList<>();

    private Sums(Tracer tracer) {
        this.tracer = tracer;
    }

    /** Makes one of the columns the sum of the others, if the condition says so. */
    static void read(Expression condition, Tracer tracer, Location place) {
        Sums sums = new Sums(tracer);
        if (condition.unwrapped() instanceof Operation equation
                && equation.operators().equals(List.of("="))
                && sums.take(equation.operands().get(0), true)
                && sums.take(equation.operands().get(1), false)) {
            sums.note(place);
        }
    }

    private boolean take(Expression term, boolean isAdded) {
        if (term.unwrapped() instanceof Operation sum) {
            boolean isSum = List.of("+", "-").containsAll(sum.operators());
            for (int index = 0; isSum && index < sum.operands().size(); index++) {
                isSum = take(
                        sum.operands().get(index),
                        isAdded == (index == 0 || sum.operators().get(index - 1).equals("+")));
            }
            return isSum;
        }
        List<Trace> traces = tracer.flow(term).traces();
        return traces.stream().map(Trace::slot).distinct().count() == 1
                && (isAdded ? added : subtracted).add(traces.get(0));
    }

    private void note(Location place) {
        List<Trace> terms = Stream.concat(added.stream(), subtracted.stream()).toList();
        List<Slot> slots = terms.stream().map(Trace::slot).distinct().toList();
        if (terms.size() < 3
                || slots.size() < terms.size()
                || Math.min(added.size(), subtracted.size()) != 1
                || slots.stream().anyMatch(slot -> slot.table() != slots.get(0).table() || !slot.addends.isEmpty())) {
            return;
        }
        Slot total = (added.size() == 1 ? added : subtracted).get(0).slot();
        for (Trace term : terms) {
            // Amounts that are scaled and rounded on the way, as cents are, add up only if they are whole.
            term.slot().whole |= !term.keepsValue();
            term.slot().rules.add(DeclaredRule.limit(Restriction.NOT_NULL, place));
            if (term.slot() != total) {
                total.addends.add(term.slot());
            }
        }
    }
}
