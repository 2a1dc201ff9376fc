package dev.assay.run.infer;

import dev.assay.sql.Dialect;
import dev.assay.warehouse.DataType;
import dev.assay.warehouse.Session;
import dev.assay.warehouse.WarehouseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a type for a source's column whose own the warehouse lacks, as a sandbox lacks an account's enums. */
public final class UsableTypes {
    private static final Set<DataType.Family> UNUSUAL = Set.of(DataType.Family.JSON, DataType.Family.OTHER);

    private final Session session;
    private final Dialect dialect;
    private final Map<String, String> found = new HashMap<>();

    public UsableTypes(Session session, Dialect dialect) {
        this.session = session;
        this.dialect = dialect;
    }

    /** The type itself if it can be used. PostgreSQL's catalog calls every array just ARRAY. */
    public String insteadOf(String type) {

        if (!UNUSUAL.contains(DataType.of(type).family())) {
            return type;
        }
        return found.computeIfAbsent(
                type,
                absent -> Stream.of(type, type.equalsIgnoreCase("array") ? "text[]" : type)
                        .distinct()
                        .filter(this::exists)
                        .findFirst()
                        .orElseGet(() -> Objects.requireNonNullElse(Domain.ofType(type), Domain.TEXT)
                                .type(dialect)));
    }

    /** Some warehouses cast no NULL to a type that cannot hold it, and others no text to an object. A constant would be read. */
    private boolean exists(String type) {
        return Stream.of("null", "assay_text").anyMatch(value -> {
            try {
                session.describe(
                        "select cast(" + value + " as " + type + ") as c from (select min('') as assay_text) as t");
                return true;
            } catch (WarehouseException unknown) {
                return false;
            }
        });
    }
}
