package dev.assay.run.infer;

import dev.assay.problem.Location;
import dev.assay.sql.Capability;
import dev.assay.sql.Dialect;
import dev.assay.warehouse.ColumnInfo;
import java.util.ArrayList;
import java.util.List;

/** The columns of one of the project's relations, as far as they are known while its SQL is read. */
sealed interface Shape permits QueryShape, Shape.Stored {

    /** The columns that it has so far. */
    List<String> names();

    default List<String> expectedNames() {
        return names();
    }

    /**
     * The columns that it is expected to have, with their types. One of which nothing is known is text, and so is one that is
     * worked out from JSON, unless JSON serves for any value.
     */
    default List<ColumnInfo> columns(Dialect dialect) {
        List<ColumnInfo> columns = new ArrayList<>();
        for (String name : expectedNames()) {
            ValueFlow flow = flow(name);
            Domain domain = flow.type() != null
                    ? flow.type()
                    : flow.traces().stream()
                            .filter(trace -> trace.grade() != Trace.Grade.DERIVED
                                    || trace.slot().domain() != Domain.JSON
                                    || dialect.has(Capability.TYPED_VARIANTS))
                            .findFirst()
                            .map(trace -> trace.slot().domain())
                            .orElse(Domain.TEXT);
            columns.add(new ColumnInfo(name, domain.type(dialect)));
        }
        return columns;
    }

    /** Whether it may turn out to have more. */
    boolean isOpen();

    ValueFlow flow(String column);

    /** Whether it has a column without anything more being assumed. */
    boolean has(String column);

    /** Takes a column to exist, where it may. */
    void require(String column, Location asker);

    /** What it takes for it to hold a row. */
    RowRequirement requirement();

    /** A table that no query of the project makes. */
    record Stored(InferredTable table) implements Shape {
        @Override
        public List<String> names() {
            return table.slots().stream().map(Slot::name).toList();
        }

        @Override
        public boolean isOpen() {
            return table.isOpen();
        }

        @Override
        public ValueFlow flow(String column) {
            return ValueFlow.of(table.slot(column));
        }

        @Override
        public boolean has(String column) {
            return table.slot(column).exists();
        }

        @Override
        public void require(String column, Location asker) {
            if (table.isOpen()) {
                table.slot(column).askedAt.add(asker);
            }
        }

        @Override
        public RowRequirement requirement() {
            return RowRequirement.NONE;
        }
    }
}
