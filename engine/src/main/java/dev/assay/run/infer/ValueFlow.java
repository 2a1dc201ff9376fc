package dev.assay.run.infer;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where the value of an expression or a column comes from, through all the models before it.
 *
 * @param type its domain, where that does not hang on a slot's
 * @param constants those that it can be, each with what it takes to get it
 */
record ValueFlow(List<Trace> traces, @Nullable Domain type, Map<String, RowRequirement> constants) {
    static final ValueFlow UNKNOWN = new ValueFlow(List.of(), null, Map.of());
    private static final int MOST_DERIVED = 24;
    private static final int MOST_CONSTANTS = 48;

    static ValueFlow of(Slot slot) {
        return new ValueFlow(List.of(Trace.of(slot)), slot.type == null ? null : slot.domain, Map.of());
    }

    static ValueFlow constant(String value, Domain type) {
        return new ValueFlow(List.of(), type, Map.of(value, RowRequirement.NONE));
    }

    /** The value of any one of several. */
    static ValueFlow anyOf(List<ValueFlow> flows) {
        if (flows.size() == 1) {
            return flows.get(0);
        }
        Set<Trace> traces = new LinkedHashSet<>();
        Map<String, RowRequirement> constants = new LinkedHashMap<>();
        Domain type = null;
        for (ValueFlow flow : flows) {
            flow.traces.stream()
                    .filter(trace -> trace.keepsValue() || traces.size() < MOST_DERIVED)
                    .forEach(trace -> traces.add(trace.after(false, true, false)));
            if (constants.size() < MOST_CONSTANTS) {
                flow.constants.forEach(constants::putIfAbsent);
            }
            type = type == null ? flow.type : type;
        }
        return new ValueFlow(List.copyOf(traces), type, constants);
    }

    /** A value that is computed from several. */
    static ValueFlow from(List<ValueFlow> inputs, Trace.Grade grade, @Nullable Domain type) {
        Set<Trace> traces = new LinkedHashSet<>();
        for (ValueFlow input : inputs) {
            for (Trace trace : input.traces) {
                if (traces.size() < MOST_DERIVED) {
                    traces.add(trace.atMost(grade));
                }
            }
        }
        return new ValueFlow(List.copyOf(traces), type, Map.of());
    }

    ValueFlow map(UnaryOperator<Trace> change) {
        return traces.isEmpty()
                ? this
                : new ValueFlow(traces.stream().map(change).distinct().toList(), type, constants);
    }

    /** This value as one of several that a row gives, as the elements of an array are. */
    ValueFlow combined() {
        return map(trace -> trace.after(false, true, false));
    }

    ValueFlow as(@Nullable Domain other) {
        return new ValueFlow(map(trace -> trace.atMost(Trace.Grade.CONVERTED)).traces, other, constants);
    }

    /** The part that a step leads to. */
    ValueFlow into(Slot.Step step) {
        ValueFlow part = map(trace -> trace.keepsValue() ? trace.into(step) : trace);
        return new ValueFlow(part.traces, null, Map.of());
    }

    /** This value, which is taken only where a requirement is met. */
    ValueFlow given(RowRequirement condition) {
        Map<String, RowRequirement> guarded = new LinkedHashMap<>();
        constants.forEach((value, own) -> guarded.put(value, own.and(condition)));
        return new ValueFlow(traces, type, guarded);
    }

    /** The slots whose values it is, perhaps converted. */
    List<Slot> slots() {
        List<Slot> slots = new ArrayList<>(traces.size());
        for (Trace trace : traces) {
            if (trace.keepsValue()) {
                slots.add(trace.slot());
            }
        }
        return slots;
    }

    /** The slots whose type it has. */
    List<Slot> unconverted() {
        return traces.stream()
                .filter(trace -> trace.grade() == Trace.Grade.SAME)
                .map(Trace::slot)
                .toList();
    }
}
