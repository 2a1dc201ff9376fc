package dev.assay.compile;

import dev.assay.problem.Location;
import org.jspecify.annotations.Nullable;

/** A call of {@code ref()}, {@code source()} or {@code function()}. */
public sealed interface Reference {
    /** Where the node makes the call, as nearly as is known. */
    Location location();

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
