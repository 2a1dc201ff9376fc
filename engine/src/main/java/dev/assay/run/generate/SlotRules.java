package dev.assay.run.generate;

import dev.assay.problem.Problem;
import dev.assay.run.infer.DeclaredRule;
import dev.assay.run.infer.Restriction;
import dev.assay.run.infer.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The declared rules that each slot's values obey. A source's own come first, and a later one that cannot hold beside them is left out. */
final class SlotRules {
    private final ValueSearch search;
    private final Map<Slot, List<Restriction>> kept = new HashMap<>();
    private final Map<Slot, Problem> impossible = new HashMap<>();

    SlotRules(ValueSearch search) {
        this.search = search;
    }

    /** The restrictions on single values that are not NULL. */
    List<Restriction> of(Slot slot) {
        return slot.rules().isEmpty() ? List.of() : kept.computeIfAbsent(slot, this::choose);
    }

    /** Why no row can satisfy the source's own rules for a slot, if none can. */
    Optional<Problem> fault(Slot slot) {
        of(slot);
        return Optional.ofNullable(impossible.get(slot));
    }

    private List<Restriction> choose(Slot slot) {
        Map<Restriction, DeclaredRule> rules = new LinkedHashMap<>();
        List<DeclaredRule> ordered = slot.rules().stream()
                .filter(rule -> !rule.restriction().values().isEmpty())
                .sorted(Comparator.comparing(rule -> !rule.binding()))
                .toList();
        for (DeclaredRule rule : ordered) {
            List<Restriction> with = new ArrayList<>(rules.keySet());
            with.add(rule.restriction());
            if (rules.containsKey(rule.restriction()) || search.isPossible(slot, with)) {
                rules.putIfAbsent(rule.restriction(), rule);
                continue;
            }
            String others = rules.values().stream()
                    .map(earlier -> earlier.place().toString())
                    .distinct()
                    .collect(Collectors.joining(", "));
            String message = "No value for " + slot + " was found that satisfies the rule at " + rule.place()
                    + (others.isEmpty()
                            ? " and fits the column's type."
                            : " together with " + (rules.size() == 1 ? "that" : "those") + " at " + others + ".");
            if (rule.binding()) {
                impossible.putIfAbsent(
                        slot, new Problem(message, rule.place(), "Correct one of them, or give the source a fixture."));
            } else {
                slot.table().warn(message + " The generated rows do not obey it.");
            }
        }
        return List.copyOf(rules.keySet());
    }
}
