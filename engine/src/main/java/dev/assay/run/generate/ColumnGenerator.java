package dev.assay.run.generate;

import dev.assay.run.infer.ColumnNames;
import dev.assay.run.infer.DeclaredRule;
import dev.assay.run.infer.Domain;
import dev.assay.run.infer.InferredTable;
import dev.assay.run.infer.Restriction;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.run.infer.RowRequirement;
import dev.assay.run.infer.Slot;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the values of each slot, a column at a time: as planned in the first rows, and varied in the others. */
final class ColumnGenerator {
    private static final int SMALL_GROUP = 12;
    private static final int ONE_NULL_IN = 10;
    private static final int RECENT_DAYS = 25;
    private static final int PAST_DAYS = 400;
    private static final int CHILDREN = 3;
    private static final int RANGES = 100_000;
    private static final int DAYS_OF_KEYS = 20_000;

    /** What the rows that are not planned hold in place of a constant. */
    private static final String PLAIN = "\0plain";

    private static final String NULL = "\0null";

    private final int rows;
    private final LocalDate today;
    private final Draws draws;
    private final PlainValues plain;
    private final ValueSearch search;
    private final KeyGroups groups;
    private final SlotRules rules;
    private final RowPlan plan;
    private final Map<Slot, List<@Nullable String>> columns = new HashMap<>();
    private final Map<InferredTable, LocalDateTime[]> times = new HashMap<>();
    private final Set<Slot> underWay = new HashSet<>();

    ColumnGenerator(
            int rows,
            LocalDate today,
            Draws draws,
            ValueSearch search,
            KeyGroups groups,
            SlotRules rules,
            RowPlan plan) {
        this.rows = rows;
        this.today = today;
        this.draws = draws;
        this.plain = new PlainValues(draws);
        this.search = search;
        this.groups = groups;
        this.rules = rules;
        this.plan = plan;
    }

    /** A slot's values. There are fewer than were asked for where it must be unique and its rules allow no more. */
    List<@Nullable String> values(Slot slot) {
        List<@Nullable String> values = columns.get(slot);
        if (values == null) {
            underWay.add(slot);
            values = choose(slot);
            underWay.remove(slot);
            columns.put(slot, values);
        }
        return values;
    }

    /** How many rows a table has. */
    int length(InferredTable table) {
        return table.slots().stream()
                .flatMap(column -> column.withParts().stream())
                .filter(slot -> slot.has(Operator.UNIQUE) && !underWay.contains(slot))
                .mapToInt(slot -> values(slot).size())
                .min()
                .orElse(rows + plan.extraRows(table));
    }

    private List<@Nullable String> choose(Slot slot) {
        boolean isKey = groups.isKey(slot);
        boolean isCircular = KeyGroups.refersToItself(slot);
        boolean repeats = isKey && !isCircular && groups.repeats(slot);
        boolean isParent = KeyGroups.isParentKey(slot);
        boolean unique = slot.has(Operator.UNIQUE);
        boolean isDistinct = KeyGroups.isDistinct(slot);
        List<String> referenced = referenced(slot);
        IntFunction<String> usual = isKey ? keys(slot, referenced) : summed(slot, varied(slot));
        Set<String> taken = new HashSet<>();
        List<@Nullable String> values = new ArrayList<>(rows);
        String name = KeyGroups.drawnAs(slot);
        boolean mayBeNull = !isCircular && mayBeNull(slot);
        // Most columns have nothing to obey, and their usual values fit them as they are.
        Domain kind = ValueSearch.kindOf(slot);
        boolean isFree = (kind == Domain.TEXT || (!isKey && kind != Domain.DECIMAL))
                && rules.of(slot).isEmpty()
                && referenced.isEmpty()
                && rulesOfGroup(slot).isEmpty()
                && slot.smaller().isEmpty();
        EdgeRows edges = new EdgeRows(rows, plan.size());
        List<@Nullable String> extra = new ArrayList<>();
        for (int row = rows; row < rows + plan.extraRows(slot.table()); row++) {
            String preferred = usual.apply(isKey && !isDistinct ? row % rows : row);
            String value = plan.wantsNull(slot, row) && mayBeNull
                    ? null
                    : find(slot, wishes(slot, row, row, referenced, preferred), preferred, row, taken);
            extra.add(value);
            if (isDistinct) {
                taken.add(value);
            }
        }
        for (int row = 0; row < rows; row++) {
            if (edges.repeatsEarlierRow(slot, row)) {
                values.add(values.get(row - 1));
                continue;
            }
            int key = repeats && row >= plan.size() ? draws.below(rows - rows / 5, name, row) : row;
            if (isKey && edges.hasNoMatch(slot, groups.of(slot), row)) {
                key = 3 * rows + groups.of(slot).members.indexOf(slot);
            }
            if (isParent) {
                // The rows form a shallow tree, so that a recursive query ends.
                key = (row - 1) / CHILDREN;
            }
            String preferred = usual.apply(key);
            boolean wantsNull = plan.wantsNull(slot, row) || preferred.equals(NULL) || (isParent && row == 0);
            if (wantsNull && mayBeNull) {
                values.add(null);
                continue;
            }
            if (isFree
                    && !wantsNull
                    && !isDistinct
                    && plan.restrictions(slot, key).isEmpty()) {
                values.add(preferred);
                continue;
            }
            // A key that cannot be NULL is missing from an outer join if nothing has its value.
            String value = wantsNull && isKey && referenced.isEmpty()
                    ? find(slot, List.of(), usual.apply(2 * rows + row), row, taken)
                    : find(slot, wishes(slot, key, row, referenced, preferred), preferred, key, taken);
            if (value == null && unique) {
                return values;
            }
            values.add(value);
            if (isDistinct) {
                taken.add(value);
            }
        }
        values.addAll(extra);
        if (slot.isLatest() && !unique) {
            moveToLatest(slot, values);
        }
        return values;
    }

    /** The planned rows are to reach the models, and so are all of the last batch. */
    private void moveToLatest(Slot slot, List<@Nullable String> values) {
        String latest = values.stream()
                .filter(Objects::nonNull)
                .max(Restriction::compare)
                .orElse(null);
        for (int row = 0; row < values.size() && latest != null; row++) {
            if (plan.isPlanned(row)
                    && values.get(row) != null
                    && plan.restrictions(slot, row).stream().allMatch(restriction -> restriction.allows(latest))) {
                values.set(row, latest);
            }
        }
    }

    /** The most important wish is the first, and the last is given up first. */
    private @Nullable String find(
            Slot slot, List<List<Restriction>> wishes, String preferred, int turn, Set<String> taken) {
        for (int kept = wishes.size(); kept >= 0; kept--) {
            List<Restriction> all = new ArrayList<>(rules.of(slot));
            wishes.subList(0, kept).forEach(all::addAll);
            String value = search.find(slot, all, preferred, turn, taken);
            if (value != null
                    || (kept == 1
                            && slot.has(Operator.REFERENCES)
                            && !wishes.get(0).isEmpty())) {
                return value;
            }
        }
        return null;
    }

    private List<List<Restriction>> wishes(Slot slot, int key, int row, List<String> referenced, String preferred) {
        List<List<Restriction>> wishes = new ArrayList<>();
        if (!referenced.isEmpty()) {
            boolean isFree = rules.of(slot).isEmpty() && referenced.size() == rows;
            wishes.add(List.of(new Restriction(Operator.IN, isFree ? List.of(preferred) : referenced)));
        }
        for (Slot smaller : slot.smaller()) {
            List<@Nullable String> less = underWay.contains(smaller) ? List.of() : values(smaller);
            String bound = row < less.size() ? less.get(row) : null;
            if (bound != null && ValueSearch.kindOf(smaller).isAkinTo(ValueSearch.kindOf(slot))) {
                wishes.add(List.of(new Restriction(Operator.GREATER, List.of(bound))));
            }
        }
        wishes.add(key < rows || key == row ? plan.restrictions(slot, key) : List.of());
        wishes.add(rulesOfGroup(slot));
        wishes.removeIf(List::isEmpty);
        return wishes;
    }

    private List<Restriction> rulesOfGroup(Slot slot) {
        List<Slot> members = groups.of(slot).members;
        return members.size() > 1 && members.size() <= SMALL_GROUP
                ? members.stream().flatMap(member -> rules.of(member).stream()).toList()
                : List.of();
    }

    /** The values of the column that a relationship points to. In a cycle, the first to be asked for goes ahead. */
    private List<String> referenced(Slot slot) {
        for (DeclaredRule rule :
                KeyGroups.compositeReference(slot).map(List::of).orElse(slot.rules())) {
            Slot parent = rule.parent();
            if (rule.restriction().operator() == Operator.REFERENCES && parent != null && !underWay.contains(parent)) {
                List<@Nullable String> keys = values(parent);
                return IntStream.range(0, length(parent.table()))
                        .filter(row -> passes(row, parent.table(), rule.filter()))
                        .mapToObj(keys::get)
                        .filter(Objects::nonNull)
                        .toList();
            }
        }
        return List.of();
    }

    /** Whether a table's row is as a requirement wants it. */
    private boolean passes(int row, InferredTable table, RowRequirement requirement) {
        return requirement.demands().stream()
                .filter(demand -> demand.slot().table() == table && !underWay.contains(demand.slot()))
                .allMatch(demand -> {
                    List<@Nullable String> held = values(demand.slot());
                    String value = row < held.size() ? held.get(row) : null;
                    return value == null
                            ? demand.restriction().operator() == Operator.NULL
                            : demand.restriction().allows(value);
                });
    }

    /** A key is the same for one number throughout its group. The constants that it is compared with come first. */
    private IntFunction<String> keys(Slot slot, List<String> referenced) {
        if (!referenced.isEmpty()) {
            return key -> referenced.get(key % referenced.size());
        }
        KeyGroups.Group group = groups.of(slot);
        Domain kind = ValueSearch.kindOf(group.model);
        // The operands of a union that must be unique as a whole each get a range of their own.
        boolean isUnited = group.members.stream().anyMatch(Slot::isApart)
                || group.members.stream()
                        .flatMap(member -> member.rules().stream())
                        .anyMatch(rule -> rule.restriction().operator() == Operator.UNIQUE && rule.others() > 0);
        int shift = isUnited
                ? rows * (1 + draws.below(Math.min(RANGES, Integer.MAX_VALUE / 4 / rows), group.model.toString(), 0))
                : 0;
        IntFunction<String> usual = kind.isTemporal()
                ? key -> Moments.write(
                        today.atStartOfDay().minusDays(2L + key % DAYS_OF_KEYS).plusSeconds(key / DAYS_OF_KEYS), kind)
                : plain.keys(group.model.name(), kind);
        List<String> constants = group.members.size() > SMALL_GROUP
                ? List.of()
                : constants(group.members.stream()).stream()
                        .filter(constant -> !isUsualKey(constant))
                        .toList();
        int room = Math.min(constants.size(), (rows - plan.size()) / 2);
        return key -> key >= plan.size() && key - plan.size() < room
                ? constants.get(key - plan.size())
                : usual.apply(key + shift);
    }

    private boolean isUsualKey(String constant) {
        return constant.matches("[1-9]\\d{0,8}") && Integer.parseInt(constant) <= rows;
    }

    /** Each constant occurs, and so do other values and NULL, in an order that no other column shares. */
    private IntFunction<String> varied(Slot slot) {
        Domain kind = ValueSearch.kindOf(slot);
        Duration offset = kind.isTemporal() ? Moments.offsetOf(slot.name()) : Duration.ZERO;
        IntFunction<String> usual = kind.isTemporal()
                ? row -> Moments.write(timesOf(slot.table())[row].plus(offset), slot.isWholeDays() ? Domain.DATE : kind)
                : plain.values(slot.name(), kind, slot.toString(), slot.isGrouped());
        boolean nullable = isNullable(slot);
        List<String> deck = deck(slot);
        return row -> {
            String card = plan.isPlanned(row) ? PLAIN : deck.get(row - plan.size());
            boolean isPlain = card.equals(PLAIN) || (kind.isTemporal() && !card.equals(NULL));
            return isPlain || (card.equals(NULL) && !nullable) ? usual.apply(row) : card;
        };
    }

    /** The sum of its addends, if it has any and they are numbers. */
    private IntFunction<String> summed(Slot slot, IntFunction<String> otherwise) {
        if (slot.addends().isEmpty() || slot.addends().stream().anyMatch(underWay::contains)) {
            return otherwise;
        }
        return row -> {
            BigDecimal sum = BigDecimal.ZERO;
            for (Slot addend : slot.addends()) {
                List<@Nullable String> held = values(addend);
                BigDecimal term = Restriction.number(row < held.size() ? String.valueOf(held.get(row)) : "");
                if (term == null) {
                    return otherwise.apply(row);
                }
                sum = sum.add(term);
            }
            return sum.toPlainString();
        };
    }

    private List<String> deck(Slot slot) {
        int size = rows - Math.min(rows, plan.size());
        List<String> constants = constants(Stream.of(slot));
        List<String> deck = new ArrayList<>(size);
        for (int nulls = 0; nulls * ONE_NULL_IN < size && size > 1; nulls++) {
            deck.add(NULL);
        }
        int wanted =
                ValueSearch.kindOf(slot) == Domain.TEXT ? Math.max(constants.size(), size * 2 / 3) : constants.size();
        for (int index = 0; index < wanted && !constants.isEmpty() && deck.size() < size - 1; index++) {
            deck.add(constants.get(index % constants.size()));
        }
        deck.addAll(Collections.nCopies(size - deck.size(), PLAIN));
        Collections.shuffle(deck, draws.stream(slot.toString(), -1));
        return deck;
    }

    /** A field of a text is NULL whenever the text is. */
    private static boolean mayBeNull(Slot slot) {
        return slot.withParts().stream().noneMatch(part -> part.has(Operator.NOT_NULL)) && !ColumnNames.isOwnKey(slot);
    }

    private static boolean isNullable(Slot slot) {
        return mayBeNull(slot) && slot.step().kind() != Slot.Step.Kind.FIELD;
    }

    private List<String> constants(Stream<Slot> slots) {
        Set<String> constants = new LinkedHashSet<>();
        slots.forEach(slot -> slot.mentions().forEach(mention -> constants.addAll(search.examples(slot, mention))));
        return List.copyOf(constants);
    }

    /** When each row happened. Its dates move together, so one that has to lie in some window takes the others along. */
    private LocalDateTime[] timesOf(InferredTable table) {
        return times.computeIfAbsent(table, absent -> {
            LocalDateTime[] moments = new LocalDateTime[rows + plan.extraRows(table)];
            for (int row = 0; row < moments.length; row++) {
                String name = plan.isPlanned(row) ? "" : table.toString();
                boolean isRecent = plan.isPlanned(row) || row % 2 == 0;
                moments[row] = today.atTime(6, 0)
                        .minusDays(3L + draws.below(isRecent ? RECENT_DAYS : PAST_DAYS, name, row))
                        .plusMinutes(draws.below(14 * 60, name + " time", row));
            }
            table.slots().stream()
                    .flatMap(column -> column.withParts().stream())
                    .filter(slot -> ValueSearch.kindOf(slot).isTemporal() && !groups.isKey(slot))
                    .forEach(slot -> move(moments, slot));
            return moments;
        });
    }

    private void move(LocalDateTime[] moments, Slot slot) {
        List<String> deck = slot.mentions().isEmpty() ? List.of() : deck(slot);
        Duration offset = Moments.offsetOf(slot.name());
        for (int row = 0;
                row < moments.length && (!deck.isEmpty() || !rules.of(slot).isEmpty());
                row++) {
            String usual = Moments.write(moments[row].plus(offset), ValueSearch.kindOf(slot));
            String card = plan.isPlanned(row) || deck.isEmpty() ? PLAIN : deck.get(row - plan.size());
            String found = find(
                    slot, List.of(plan.restrictions(slot, row)), card.startsWith("\0") ? usual : card, row, Set.of());
            LocalDateTime moved = Optional.ofNullable(found)
                    .filter(value -> !value.equals(usual))
                    .map(Moments::read)
                    .orElse(null);
            if (moved != null) {
                moments[row] = moved.minus(offset);
            }
        }
    }
}
