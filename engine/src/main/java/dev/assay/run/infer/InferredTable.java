package dev.assay.run.infer;

import dev.assay.project.Dataset;
import dev.assay.project.Source;
import dev.assay.sql.Dialect;
import dev.assay.warehouse.ColumnInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table whose rows come from outside the project's SQL, with what has been worked out of it. */
public final class InferredTable {

    /** The one column of a table of which no column is ever named. */
    static final String PLACEHOLDER = "assay_row";

    /** Who knows its columns. */
    public enum Origin {
        /** It has rows of its own: a seed, a fixture or a table that exists. */
        DATA,
        CATALOG,
        /** A properties file, whose list is taken as complete. */
        PROPERTIES,
        /** They are those that a properties file lists and those that the SQL asks for. */
        USAGE
    }

    private final Dataset dataset;
    private final Dialect dialect;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private @Nullable List<Slot> settled;

    Origin origin;

    /** The order that a set operation needs its columns in. */
    List<String> order = List.of();

    InferredTable(Dataset dataset, Origin origin, Dialect dialect) {
        this.dataset = dataset;
        this.origin = origin;
        this.dialect = dialect;
    }

    public Dataset dataset() {
        return dataset;
    }

    public Origin origin() {
        return origin;
    }

    /** Its columns: those that are declared, in their order, and then the others by name. */
    public List<Slot> slots() {
        return settled == null ? listSlots() : settled;
    }

    /** Notes that it gets no more columns. */
    void settle() {
        settled = List.copyOf(listSlots());
    }

    private List<Slot> listSlots() {
        Comparator<Slot> byName = Comparator.comparing(
                        (Slot slot) -> !slot.name().equalsIgnoreCase("id"))
                .thenComparing(Slot::name);
        List<Slot> all = new ArrayList<>(
                slots.values().stream().filter(slot -> slot.declared).toList());
        if (isOpen()) {
            slots.values().stream()
                    .filter(slot -> !slot.declared && slot.exists())
                    .sorted(byName)
                    .forEach(all::add);
        }
        if (!order.isEmpty()) {
            all.sort(Comparator.comparingInt(slot -> Integer.MIN_VALUE + order.indexOf(slot.name())));
        }
        return all;
    }

    public List<ColumnInfo> columns() {
        return slots().stream()
                .map(slot -> new ColumnInfo(
                        slot.name(),
                        Objects.requireNonNullElseGet(
                                slot.type,
                                () -> slot.small && slot.domain == Domain.INTEGER
                                        ? "integer"
                                        : slot.domain.type(dialect))))
                .toList();
    }

    /** The names of the columns that only the SQL knows of. */
    public List<String> guessedColumns() {
        return slots().stream().filter(slot -> !slot.declared).map(Slot::name).toList();
    }

    /** The names of the columns whose types the SQL suggests, or else only their own names. */
    public List<String> guessedTypes(boolean fromNames) {
        return slots().stream()
                .filter(slot -> slot.type == null && slot.guessedFromName == fromNames)
                .map(Slot::name)
                .toList();
    }

    /** What is doubtful, each with its places. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public void warn(String warning) {
        warnings.add(warning);
    }

    Dialect dialect() {
        return dialect;
    }

    boolean isOpen() {
        return origin == Origin.USAGE;
    }

    /** The slot of a column, which is not thereby said to exist. */
    Slot slot(String name) {
        return slots.computeIfAbsent(
                dialect.key(name), absent -> new Slot(this, null, new Slot.Step(Slot.Step.Kind.COLUMN, name, 0)));
    }

    void declare(String name, @Nullable String type) {
        Slot slot = slot(name);
        slot.declared = true;
        if (type != null && slot.type == null) {
            slot.type = type;
            slot.domain = Objects.requireNonNullElse(Domain.ofType(type), Domain.TEXT);
        }
    }

    @Override
    public String toString() {
        return dataset instanceof Source source ? source.qualifiedName() : dataset.name();
    }
}
