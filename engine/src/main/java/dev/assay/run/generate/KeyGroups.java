package dev.assay.run.generate;

import dev.assay.run.infer.ColumnNames;
import dev.assay.run.infer.DeclaredRule;
import dev.assay.run.infer.Domain;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.run.infer.Slot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The slots that joins and relationships tie together. All of one group draw on the same list of keys. */
final class KeyGroups {

    /** One group, and the slot whose name and kind its keys follow. */
    static final class Group {
        final List<Slot> members = new ArrayList<>();
        Slot model;

        private Group(Slot first) {
            this.model = first;
        }
    }

    /** Text can hold a number or a date, but not the other way round. */
    private static final Comparator<Slot> MOST_TELLING = Comparator.comparing(
                    (Slot slot) -> !ValueSearch.kindOf(slot).isNumeric())
            .thenComparing(slot -> slot.content() == Domain.TEXT)
            .thenComparing(slot -> !ColumnNames.isIdentifier(slot.name()))
            .thenComparing(Slot::name);

    private static final Pattern PARENT =
            Pattern.compile("(?i)parent|manager|reports_?to|superv|prev|prior|renew|origin|merge|master");

    private final Map<Slot, Group> groups = new HashMap<>();

    Group of(Slot slot) {
        if (!groups.containsKey(slot)) {
            gather(slot);
        }
        return Objects.requireNonNull(groups.get(slot));
    }

    /** Whether its values are keys, and not drawn at random. */
    boolean isKey(Slot slot) {
        return of(slot).members.size() > 1 || slot.has(Operator.UNIQUE) || ColumnNames.isIdentifier(slot.name());
    }

    /** Whether several rows are to have one key. A join that nothing is known of is taken to pair rows off. */
    boolean repeats(Slot slot) {
        if (slot.has(Operator.UNIQUE) || (ColumnNames.isOwnKey(slot) && !slot.has(Operator.REFERENCES))) {
            return false;
        }
        if (slot.isLookedUp() && !slot.has(Operator.REFERENCES)) {
            return false;
        }
        return slot.has(Operator.REFERENCES)
                || (ColumnNames.isIdentifier(slot.name()) && slot.isGrouped())
                || (slot.joined().stream().anyMatch(KeyGroups::isPrimary)
                        && slot.table().slots().stream().anyMatch(KeyGroups::isPrimary));
    }

    /** Whether it points at another row of its own table, as a parent's id does. */
    static boolean isParentKey(Slot slot) {
        return !isPrimary(slot)
                && slot.joined().stream()
                        .anyMatch(other -> other != slot
                                && other.table() == slot.table()
                                && (isPrimary(other)
                                        || (PARENT.matcher(slot.name()).find()
                                                && !PARENT.matcher(other.name()).find())));
    }

    /**
     * Whether no two rows are to have one value. Otherwise each table of a join would multiply the rows that a filter wants
     * one key for.
     */
    static boolean isDistinct(Slot slot) {
        return slot.has(Operator.UNIQUE)
                || ((ColumnNames.isOwnKey(slot) || (slot.isLookedUp() && !isParentKey(slot)))
                        && !slot.has(Operator.REFERENCES)
                        && !slot.has(Operator.IN));
    }

    /** The name of a key's draws. The parts of one reference repeat together, and so do keys that only group rows. */
    static String drawnAs(Slot slot) {
        return compositeReference(slot)
                .map(rule -> rule.place().toString())
                .orElse(
                        slot.has(Operator.REFERENCES) || !slot.isGrouped()
                                ? slot.toString()
                                : slot.table().toString());
    }

    static boolean refersToItself(Slot slot) {
        Set<Slot> seen = new HashSet<>();
        Deque<Slot> open = new ArrayDeque<>(List.of(slot));
        while (!open.isEmpty()) {
            open.remove().rules().stream()
                    .map(DeclaredRule::parent)
                    .filter(parent -> parent != null && seen.add(parent))
                    .forEach(open::add);
        }
        return seen.contains(slot);
    }

    /** The rule by which a slot refers to a row together with others of its table. */
    static Optional<DeclaredRule> compositeReference(Slot slot) {
        return slot.rules().stream()
                .filter(rule -> rule.parent() != null)
                .filter(rule -> slot.table().slots().stream()
                        .filter(other -> other != slot)
                        .flatMap(other -> other.rules().stream())
                        .anyMatch(other -> isOfOneKey(rule, other)))
                .findFirst();
    }

    private static boolean isOfOneKey(DeclaredRule one, DeclaredRule other) {
        return one.place().equals(other.place())
                && one.parent() != null
                && other.parent() != null
                && one.parent() != other.parent()
                && one.parent().table() == other.parent().table();
    }

    private static boolean isPrimary(Slot slot) {
        return ColumnNames.isOwnKey(slot)
                || slot.rules().stream()
                        .filter(DeclaredRule::binding)
                        .anyMatch(rule -> rule.restriction().operator() == Operator.UNIQUE);
    }

    /** A date that is joined to a number is no reason to make dates of numbers, so such a pair is left apart. */
    private void gather(Slot first) {
        Group group = new Group(first);
        groups.put(first, group);
        group.members.add(first);
        for (int index = 0; index < group.members.size(); index++) {
            Slot member = group.members.get(index);
            for (Slot other : member.joined()) {
                if (canMeet(member, other) && groups.putIfAbsent(other, group) == null) {
                    group.members.add(other);
                }
            }
        }
        group.model = group.members.stream().min(MOST_TELLING).orElse(first);
    }

    private static boolean canMeet(Slot one, Slot other) {
        Domain first = ValueSearch.kindOf(one);
        Domain second = ValueSearch.kindOf(other);
        return first.isAkinTo(second)
                || (first.isNumeric() && other.takesAnyText())
                || (second.isNumeric() && one.takesAnyText());
    }
}
