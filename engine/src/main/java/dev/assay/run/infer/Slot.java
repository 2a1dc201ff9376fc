package dev.assay.run.infer;

import dev.assay.problem.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place for a value, with all that the project says of it: a column of a source, or a part of one's value. */
public final class Slot {
    private static final int MOST_MENTIONS = 200;
    private static final int DEEPEST = 12;
    private static final int FLOAT_SCALE = 6;
    private static final Pattern SCALE = Pattern.compile(",\\s*(\\d{1,2})\\)");

    /**
     * The way into a value.
     *
     * @param name a column's name, a key, or the delimiter of a field
     * @param position which field of delimited text, from 1, or which later element of an array
     */
    public record Step(Kind kind, String name, int position) {
        static final Step ELEMENT = new Step(Kind.ELEMENT, "", 0);
        public static final Step ANY_KEY = new Step(Kind.NAME, "key", 0);
        public static final Step ANY_PATH = new Step(Kind.NAME, "path", 0);

        /** What a step leads to. */
        public enum Kind {
            COLUMN,
            KEY,
            /** Any element of an array, or any value of an object. */
            ELEMENT,
            /** The key, or the path, under which FLATTEN finds a value. */
            NAME,
            FIELD
        }

        static Step key(String name) {
            return new Step(Kind.KEY, name, 0);
        }
    }

    private final InferredTable table;
    private final @Nullable Slot parent;
    private final Step step;
    private final Map<Step, Slot> parts = new LinkedHashMap<>();
    private final List<Evidence> evidence = new ArrayList<>();
    private final Set<Restriction> mentions = new LinkedHashSet<>();

    /** Those that it is compared or united with, and so has a type like. */
    final Set<Slot> alike = new LinkedHashSet<>();

    private final Set<Slot> joined = new LinkedHashSet<>();
    final Set<Slot> smaller = new LinkedHashSet<>();
    final List<Slot> addends = new ArrayList<>();
    final List<DeclaredRule> rules = new ArrayList<>();

    /** The places that asked for the column. One that none did was only thought of, and is left out. */
    final Set<Location> askedAt = new LinkedHashSet<>();

    boolean declared;
    boolean guessedFromName;
    boolean grouped;
    boolean deduplicated;
    boolean ranked;
    boolean lookedUp;
    boolean keysRead;
    boolean latest;
    boolean apart;
    boolean whole;

    /** Whether it must be a 32-bit number, as PostgreSQL adds to a date. */
    boolean small;

    boolean wholeDays;
    boolean anyText;
    int ticksPerSecond;

    @Nullable
    String type;

    @Nullable
    String format;

    Domain domain = Domain.TEXT;
    Domain content = Domain.TEXT;

    Slot(InferredTable table, @Nullable Slot parent, Step step) {
        this.table = table;
        this.parent = parent;
        this.step = step;
    }

    public InferredTable table() {
        return table;
    }

    public Step step() {
        return step;
    }

    /** The column that it is, or lies in. */
    public Slot column() {
        return parent == null ? this : parent.column();
    }

    /** The name of its column or key. */
    public String name() {
        return parent == null || step.kind() == Step.Kind.KEY || step.kind() == Step.Kind.NAME
                ? step.name()
                : parent.name();
    }

    public List<Slot> parts() {
        return List.copyOf(parts.values());
    }

    /** How it is stored. */
    public Domain domain() {
        return domain;
    }

    /** What its value spells: digits in a column of text that is cast to a number, for one. */
    public Domain content() {
        return content;
    }

    /** The format in which its text is read as a date or a time. */
    public @Nullable String format() {
        return format;
    }

    /** Whether a number in it is read as time since 1970. */
    public boolean isEpoch() {
        return ticksPerSecond > 0;
    }

    /** Of an epoch: 1,000 where it counts milliseconds. */
    public int ticksPerSecond() {
        return ticksPerSecond;
    }

    /** Whether it holds text that nothing converts. */
    public boolean takesAnyText() {
        return anyText;
    }

    /** How many digits it keeps after the point. */
    public int scale() {
        String written = type == null ? domain.type(table.dialect()) : type;
        return scaleIn(written).orElse(domain == Domain.INTEGER ? 0 : FLOAT_SCALE);
    }

    static Optional<Integer> scaleIn(String type) {
        return SCALE.matcher(type)
                .results()
                .map(scale -> Integer.valueOf(scale.group(1)))
                .findFirst();
    }

    /** Whether nothing is known of how its type's values are written, but for those that the project names. */
    public boolean isOpaque() {
        return type != null && Domain.ofType(type) == null && !TypeForms.isSpecial(type);
    }

    /** What filters and branches compare it with. */
    public Set<Restriction> mentions() {
        return Collections.unmodifiableSet(mentions);
    }

    public List<DeclaredRule> rules() {
        return Collections.unmodifiableList(rules);
    }

    /** Those that it must equal for a join to find rows. */
    public Set<Slot> joined() {
        return Collections.unmodifiableSet(joined);
    }

    /** Those of its own row that the project takes to be less or earlier. */
    public Set<Slot> smaller() {
        return Collections.unmodifiableSet(smaller);
    }

    /** Those of its own row that a test takes it to be the sum of. */
    public List<Slot> addends() {
        return Collections.unmodifiableList(addends);
    }

    /** Whether rows are grouped or partitioned by it. */
    public boolean isGrouped() {
        return grouped;
    }

    /** Whether a query folds rows that agree in it, by DISTINCT, GROUP BY or a window. */
    public boolean isFolded() {
        return grouped || deduplicated;
    }

    /** Whether rows that agree in it are numbered, as is done to keep one of them. */
    public boolean isRanked() {
        return ranked;
    }

    /** Whether an outer join looks rows up by it, and so expects one at most. */
    public boolean isLookedUp() {
        return lookedUp;
    }

    /** Whether FLATTEN reads its keys or looks for some path, so that it is an object. */
    public boolean hasKeysRead() {
        Slot paths = parts.get(Step.ANY_PATH);
        return keysRead || (paths != null && !(paths.mentions.isEmpty() && paths.joined.isEmpty()));
    }

    /** Whether a query keeps only the rows with its greatest value, as those of the last upload. */
    public boolean isLatest() {
        return latest;
    }

    /** Whether it is joined, time of day and all, to the days of a calendar. */
    public boolean isWholeDays() {
        return wholeDays;
    }

    /** Whether it is united with other keys that must not have its values. */
    public boolean isApart() {
        return apart;
    }

    public boolean has(Restriction.Operator rule) {
        for (DeclaredRule declaredRule : rules) {
            if (declaredRule.restriction().operator() == rule) {
                return true;
            }
        }
        return false;
    }

    boolean exists() {
        return declared || !askedAt.isEmpty();
    }

    /** A recursive query could ask for parts of parts without end, so the deepest stands for all below it. */
    Slot part(Step into) {
        int depth = 0;
        for (Slot outer = parent; outer != null; outer = outer.parent) {
            depth++;
        }
        return depth > DEEPEST ? this : parts.computeIfAbsent(into, absent -> new Slot(table, this, into));
    }

    /** This and all its parts, at any depth. */
    public List<Slot> withParts() {
        List<Slot> all = new ArrayList<>(List.of(this));
        parts.values().forEach(part -> all.addAll(part.withParts()));
        return all;
    }

    List<Evidence> evidence() {
        return evidence;
    }

    void note(Evidence sign) {
        for (Evidence known : evidence) {
            if (known.domain() == sign.domain()
                    && known.stored() == sign.stored()
                    && known.strength().isAtLeast(sign.strength())) {
                return;
            }
        }
        evidence.add(sign);
    }

    void join(Slot other) {
        if (table.origin() != InferredTable.Origin.DATA && other.table.origin() != InferredTable.Origin.DATA) {
            joined.add(other);
            other.joined.add(this);
        }
    }

    void mention(Restriction restriction) {
        if (mentions.size() < MOST_MENTIONS) {
            mentions.add(restriction);
        }
    }

    /** Its column and the way into it, as in {@code PAYLOAD:items[].price}. */
    public String path() {
        if (parent == null) {
            return step.name();
        }
        return parent.path()
                + switch (step.kind()) {
                    case KEY, COLUMN -> (parent.parent == null ? ":" : ".") + step.name();
                    case ELEMENT -> step.position() == 0 ? "[]" : "[" + step.position() + "]";
                    case NAME -> "[" + step.name() + "]";
                    case FIELD -> "[" + step.position() + "]";
                };
    }

    @Override
    public String toString() {
        return table + "." + path();
    }
}
