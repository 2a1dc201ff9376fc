package dev.assay.run.infer;

import dev.assay.run.infer.Evidence.Strength;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses each slot's type: by its own evidence, or else as the slots that it is compared with, or else by its name. */
final class TypeChoice {
    private static final Comparator<Evidence> STRONGEST_FIRST =
            Comparator.comparing(Evidence::strength).reversed().thenComparing(Evidence::domain);

    private final Set<Slot> decided = new HashSet<>();
    private final List<Slot> slots;

    private TypeChoice(List<Slot> slots) {
        this.slots = slots;
    }

    static void make(Collection<InferredTable> tables) {
        TypeChoice choice = new TypeChoice(tables.stream()
                .flatMap(table -> table.slots().stream())
                .flatMap(column -> column.withParts().stream())
                .toList());
        choice.decide(TypeChoice::ofPart, false);
        choice.decide(slot -> slot.type != null ? slot.domain : stored(slot, Strength.CAST), false);
        choice.decide(slot -> stored(slot, Strength.HINT), false);
        choice.decide(TypeChoice::byName, true);
        for (Slot slot : choice.slots) {
            if (!choice.decided.contains(slot)) {
                slot.domain = Domain.TEXT;
                slot.guessedFromName = true;
            }
            slot.content = contentOf(slot);
            slot.anyText = (slot.domain == Domain.TEXT || slot.domain == Domain.JSON)
                    && slot.content != Domain.JSON
                    && strongest(slot, sign -> sign.domain() != Domain.TEXT && sign.domain() != Domain.JSON)
                            .isEmpty();
            boolean isEpoch = slot.content.isNumeric()
                    && (slot.ticksPerSecond > 0
                            || strongest(
                                            slot,
                                            sign -> sign.domain() == Domain.TIMESTAMP
                                                    && sign.strength().isAtLeast(Strength.CAST))
                                    .isPresent());
            slot.ticksPerSecond = isEpoch ? Math.max(1, slot.ticksPerSecond) : 0;
            if (slot.content.isNumeric()
                    && !slot.domain.isNumeric()
                    && slot.parts().isEmpty()
                    && isCastTo(slot, Domain.BOOLEAN)) {
                slot.rules.add(DeclaredRule.limit(
                        new Restriction(Restriction.Operator.IN, List.of("0", "1")),
                        slot.table().dataset().location()));
            }
            TypeForms.allowNamedValues(slot);
            warnOfContradiction(slot);
        }
    }

    /** Decides the slots that a rule has an answer for, and then their undecided likes, the nearest first. */
    private void decide(Function<Slot, @Nullable Domain> rule, boolean byName) {
        Deque<Slot> spreading = new ArrayDeque<>();
        for (Slot slot : slots) {
            Domain domain = decided.contains(slot) ? null : rule.apply(slot);
            if (domain != null) {
                assign(slot, domain, byName);
                spreading.add(slot);
            }
        }
        while (!spreading.isEmpty()) {
            Slot from = spreading.remove();
            for (Slot like : from.alike) {
                if (!decided.contains(like) && like.type == null) {
                    assign(like, from.domain, byName);
                    if (from.type != null && TypeForms.isSpecial(from.type)) {
                        like.type = from.type;
                        TypeForms.apply(like, from.type, like.table().dataset().location());
                    }
                    spreading.add(like);
                }
            }
        }
    }

    private static @Nullable Domain ofPart(Slot slot) {
        return switch (slot.step().kind()) {
            case COLUMN -> null;
            case FIELD, NAME -> Domain.TEXT;
            case KEY, ELEMENT -> Domain.JSON;
        };
    }

    /** A name counts only where what is made of the column does not speak against it. */
    private static @Nullable Domain byName(Slot slot) {
        Domain named = ColumnNames.domainOf(slot.name());
        return named == null
                        || strongest(
                                        slot,
                                        sign -> sign.strength().isAtLeast(Strength.CAST)
                                                && !sign.domain().isAkinTo(named))
                                .isEmpty()
                ? named
                : Domain.TEXT;
    }

    private void assign(Slot slot, Domain domain, boolean byName) {
        decided.add(slot);
        slot.domain = slot.type == null ? refined(slot, domain) : domain;
        slot.guessedFromName = byName;
    }

    /** A number has a fraction, and a date a time of day, if the evidence or the name suggests it. */
    private static Domain refined(Slot slot, Domain domain) {
        if (!domain.isNumeric() && !domain.isTemporal()) {
            return domain;
        }
        if (domain.isTemporal()
                && strongest(slot, sign -> sign.domain() == Domain.DATE && sign.strength() == Strength.REQUIRED)
                        .isPresent()) {
            return Domain.DATE;
        }
        Domain finer = domain.isNumeric() ? Domain.DECIMAL : Domain.TIMESTAMP;
        Domain named = ColumnNames.domainOf(slot.name());
        if (finer == Domain.DECIMAL && (slot.whole || ColumnNames.isIdentifier(slot.name()))) {
            return Domain.INTEGER;
        }
        return named == finer
                        || strongest(
                                        slot,
                                        sign -> sign.domain() == finer
                                                && (sign.stored() || sign.strength() != Strength.HINT))
                                .isPresent()
                ? finer
                : domain;
    }

    private static @Nullable Domain stored(Slot slot, Strength least) {
        List<Evidence> signs = slot.evidence().stream()
                .filter(sign -> sign.stored() && sign.strength().isAtLeast(least))
                .sorted(STRONGEST_FIRST)
                .toList();
        if (signs.isEmpty()) {
            return least == Strength.HINT && hasJsonParts(slot) ? Domain.JSON : null;
        }
        Domain best = signs.get(0).domain();
        if (best == Domain.JSON || signs.stream().allMatch(sign -> sign.domain().isAkinTo(best))) {
            return best;
        }
        boolean numeric = signs.stream().anyMatch(sign -> sign.domain().isNumeric());
        if (numeric && signs.stream().allMatch(sign -> sign.domain().isNumeric() || isCastOfNumber(sign))) {
            return Domain.INTEGER;
        }
        // Only text can be converted to anything.
        boolean readAsText = signs.stream()
                .anyMatch(
                        sign -> sign.domain() == Domain.TEXT && sign.strength().isAtLeast(Strength.USE));
        return readAsText || (numeric && best.isTemporal()) ? Domain.TEXT : best;
    }

    private static boolean isCastOfNumber(Evidence sign) {
        return sign.strength() == Strength.CAST
                && (sign.domain() == Domain.TIMESTAMP || sign.domain() == Domain.BOOLEAN);
    }

    private static boolean hasJsonParts(Slot slot) {
        // An id that is cast to an array becomes its one element.
        boolean isId = ColumnNames.isIdentifier(slot.name());
        return slot.parts().stream()
                .map(part -> part.step().kind())
                .anyMatch(kind -> kind == Slot.Step.Kind.KEY
                        || (kind == Slot.Step.Kind.ELEMENT
                                && !(isId && slot.step().kind() == Slot.Step.Kind.COLUMN)));
    }

    private static Domain contentOf(Slot slot) {
        if (slot.domain != Domain.TEXT && slot.domain != Domain.JSON) {
            return slot.domain;
        }
        // An object's values may be of several kinds, and only a cast fails on the wrong one.
        boolean isAlsoNumber = slot.step().kind() == Slot.Step.Kind.ELEMENT && isCastTo(slot, Domain.INTEGER);
        if (isAlsoNumber && hasJsonParts(slot)) {
            return Domain.INTEGER;
        }
        if (hasJsonParts(slot) || slot.hasKeysRead()) {
            return Domain.JSON;
        }
        Optional<Domain> converted = strongest(
                        slot,
                        sign -> sign.domain() != Domain.TEXT
                                && (sign.domain() != Domain.JSON
                                        || sign.strength()
                                                .isAtLeast(
                                                        slot.domain == Domain.TEXT
                                                                ? Strength.CAST
                                                                : Strength.REQUIRED)))
                .map(Evidence::domain);
        boolean isEpoch = converted.filter(Domain::isTemporal).isPresent()
                && slot.format == null
                && strongest(
                                slot,
                                sign -> sign.domain().isNumeric()
                                        && sign.strength().isAtLeast(Strength.CAST))
                        .isPresent();
        // Not every warehouse casts text with a fraction to a whole number.
        boolean isWhole = converted.filter(Domain::isNumeric).isPresent()
                && strongest(
                                slot,
                                sign -> sign.domain() == Domain.INTEGER
                                        && sign.strength().isAtLeast(Strength.CAST))
                        .isPresent();
        if (converted.isPresent()) {
            return isEpoch || isWhole ? Domain.INTEGER : refined(slot, converted.get());
        }
        boolean isWords =
                strongest(slot, sign -> sign.strength() == Strength.REQUIRED).isPresent();
        return isWords ? Domain.TEXT : Objects.requireNonNullElse(ColumnNames.domainOf(slot.name()), Domain.TEXT);
    }

    private static boolean isCastTo(Slot slot, Domain domain) {
        return strongest(
                        slot,
                        sign -> sign.domain().isAkinTo(domain)
                                && sign.strength().isAtLeast(Strength.CAST))
                .isPresent();
    }

    private static Optional<Evidence> strongest(Slot slot, Predicate<Evidence> wanted) {
        return slot.evidence().stream().filter(wanted).min(STRONGEST_FIRST);
    }

    /** Two uses contradict each other if no value could serve both. */
    private static void warnOfContradiction(Slot slot) {
        List<Evidence> signs = slot.evidence().stream()
                .filter(sign -> sign.stored() && slot.type == null)
                .filter(sign ->
                        sign.strength().isAtLeast(sign.domain() == Domain.TEXT ? Strength.REQUIRED : Strength.CAST))
                .sorted(STRONGEST_FIRST)
                .toList();
        for (Evidence other : signs) {
            Evidence first = signs.get(0);
            boolean converts = first.domain().isAkinTo(other.domain())
                    || (first.domain().isNumeric() && isCastOfNumber(other))
                    || (other.domain() == Domain.JSON && other.strength() == Strength.CAST)
                    || Set.of(first.domain(), other.domain()).equals(Set.of(Domain.INTEGER, Domain.BOOLEAN));
            if (!converts) {
                slot.table()
                        .warn(slot + " is read as " + first.domain().noun() + " at " + first.place() + " and as "
                                + other.domain().noun() + " at " + other.place() + ". It is taken to be "
                                + slot.domain.noun() + "; a data_type would settle it.");
                return;
            }
        }
    }
}
