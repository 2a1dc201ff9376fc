package dev.assay.compile;

import dev.assay.problem.Location;
import org.jspecify.annotations.Nullable;

/** A call of {@code ref()}, {@code source()} or {@code function()}. */
public sealed interface Reference {
    /** Where the node makes the call, as nearly as is known. */
    Location location();

    /** The same call, wherever it is made. */
    default Reference unplaced() {
        Location nowhere = Location.of("");
        if (this instanceof Ref ref) {
            return new Ref(ref.packageName, ref.name, ref.version, nowhere);
        }
        if (this instanceof SourceTable table) {
            return new SourceTable(table.source, table.table, nowhere);
        }
        Function function = (Function) this;
        return new Function(function.packageName, function.name, nowhere);
    }

    /** A call of {@code ref()}. */
    record Ref(
            @Nullable String packageName,
            String name,
            @Nullable String version,
            Location location) implements Reference {}

    /** A call of {@code function()}. */
    record Function(@Nullable String packageName, String name, Location location) implements Reference {}

    /** A call of {@code source()}. */
    record SourceTable(String source, String table, Location location) implements Reference {}
}
