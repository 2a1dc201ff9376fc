package dev.assay.run.generate;

import dev.assay.run.infer.Inference;
import dev.assay.run.infer.InferredTable;
import dev.assay.run.infer.Restriction;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.run.infer.RowRequirement;
import dev.assay.run.infer.RowRequirement.Demand;
import dev.assay.run.infer.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans the first rows of all tables together. The rows at one position share their keys, so they meet in every join,
 * and each model is given a position where they also pass all the filters on the way to it.
 */
final class RowPlan {
    private static final int MOST_WISHES = 400;
    private static final int MOST_EXTRA_ROWS = 1000;

    /** What is asked of the rows at one position: of a group of keys as a whole, but of each slot whether it is NULL. */
    private static final class Position {
        final Map<KeyGroups.Group, List<Restriction>> values = new HashMap<>();
        final Map<Slot, Boolean> nulls = new HashMap<>();
        final Set<Demand> met = new HashSet<>();
    }

    private final KeyGroups groups;
    private final SlotRules rules;
    private final ValueSearch search;
    private final List<Position> positions = new ArrayList<>();
    private final Map<InferredTable, List<Position>> extra = new HashMap<>();
    private final int rows;
    private final int planned;

    RowPlan(Inference inference, int rows, KeyGroups groups, SlotRules rules, ValueSearch search) {
        this.groups = groups;
        this.rules = rules;
        this.search = search;
        int most = Math.max(1, rows * 3 / 5);
        this.rows = rows;
        for (RowRequirement requirement : new LinkedHashSet<>(inference.required())) {
            place(requirement, 0, most)
                    .filter(left -> inference.isIndispensable(requirement))
                    .ifPresent(this::append);
        }
        int firstSpare = positions.size();
        inference.wished().stream()
                .distinct()
                .limit(MOST_WISHES)
                .forEach(requirement -> place(requirement, firstSpare, most));
        commonDemands(inference.required())
                .forEach(demand -> positions.forEach(position -> add(position, List.of(demand))));
        this.planned = Math.max(positions.size(), Math.max(1, rows / 5));
    }

    /** How many rows are planned. Where the models need fewer than a fifth, their positions are repeated. */
    int size() {
        return planned;
    }

    /** How many rows a table gets after the usual ones, as for a pivot with more columns than there are rows. */
    int extraRows(InferredTable table) {
        return extra.getOrDefault(table, List.of()).size();
    }

    boolean isPlanned(int row) {
        return row < planned || row >= rows;
    }

    List<Restriction> restrictions(Slot slot, int row) {
        Position position = at(slot.table(), row);
        return position == null ? List.of() : position.values.getOrDefault(groups.of(slot), List.of());
    }

    boolean wantsNull(Slot slot, int row) {
        Position position = at(slot.table(), row);
        return position != null && position.nulls.getOrDefault(slot, false);
    }

    private @Nullable Position at(InferredTable table, int row) {
        if (row >= rows) {
            return row - rows < extraRows(table)
                    ? extra.getOrDefault(table, List.of()).get(row - rows)
                    : null;
        }
        return row >= planned || positions.isEmpty() ? null : positions.get(row % positions.size());
    }

    /**
     * What most models ask of a table, as a staging model asks for rows that are not deleted. Every position that can takes it, so
     * that its rows also get through the joins whose needs could not be told.
     */
    private List<Demand> commonDemands(List<RowRequirement> required) {
        Map<Demand, Integer> askers = new LinkedHashMap<>();
        Map<InferredTable, Integer> readers = new HashMap<>();
        for (RowRequirement requirement : required) {
            requirement.demands().forEach(demand -> askers.merge(demand, 1, Integer::sum));
            requirement.demands().stream()
                    .map(demand -> demand.slot().table())
                    .distinct()
                    .forEach(table -> readers.merge(table, 1, Integer::sum));
        }
        return askers.entrySet().stream()
                .filter(asked -> 2 * asked.getValue()
                        > readers.getOrDefault(asked.getKey().slot().table(), 0))
                .map(Map.Entry::getKey)
                .filter(demand -> !groups.isKey(demand.slot()))
                .toList();
    }

    private void append(Position position) {
        List<InferredTable> tables = position.met.stream()
                .map(demand -> demand.slot().table())
                .distinct()
                .toList();
        if (tables.size() == 1 && extraRows(tables.get(0)) < MOST_EXTRA_ROWS) {
            extra.computeIfAbsent(tables.get(0), table -> new ArrayList<>()).add(position);
        }
    }

    /** A position that has it all already is best, and otherwise the first that can take it. Gives the one for which there is no room. */
    private Optional<Position> place(RowRequirement requirement, int first, int most) {
        if (requirement.demands().isEmpty()
                || positions.stream().anyMatch(position -> position.met.containsAll(requirement.demands()))) {
            return Optional.empty();
        }
        Position alone = new Position();
        List<Demand> possible = requirement.demands().stream()
                .filter(demand -> add(alone, List.of(demand)))
                .toList();
        for (Position position : positions.subList(first, positions.size())) {
            if (add(position, possible)) {
                position.met.addAll(possible);
                return Optional.empty();
            }
        }
        alone.met.addAll(possible);
        if (positions.size() >= most) {
            return Optional.of(alone);
        }
        positions.add(alone);
        return Optional.empty();
    }

    /** Adds all the demands to a position, or none. */
    private boolean add(Position position, List<Demand> demands) {
        Map<KeyGroups.Group, List<Restriction>> values = new HashMap<>();
        Map<Slot, Boolean> nulls = new HashMap<>();
        for (Demand demand : demands) {
            Slot slot = demand.slot();
            Restriction wanted = demand.restriction();
            boolean isNull = wanted.operator() == Operator.NULL;
            nulls.put(slot, isNull);
            if (position.nulls.getOrDefault(slot, isNull) != isNull) {
                return false;
            }
            KeyGroups.Group group = groups.of(slot);
            List<Restriction> before = values.getOrDefault(group, position.values.getOrDefault(group, List.of()));
            if (!wanted.values().isEmpty() && !before.contains(wanted)) {
                List<Restriction> after = new ArrayList<>(before);
                after.add(wanted);
                List<Restriction> all = new ArrayList<>(after);
                all.addAll(rules.of(slot));
                if (!search.isPossible(slot, all)) {
                    return false;
                }
                values.put(group, after);
            }
        }
        position.values.putAll(values);
        position.nulls.putAll(nulls);
        return true;
    }
}
