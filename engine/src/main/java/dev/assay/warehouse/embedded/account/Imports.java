package dev.assay.warehouse.embedded.account;

import dev.assay.sql.TableName;
import dev.assay.sql.snowflake.catalog.Field;
import dev.assay.sql.snowflake.catalog.StorageNames;
import dev.assay.sql.snowflake.catalog.Stored;
import dev.assay.sql.snowflake.routine.JsonRoutine;
import dev.assay.sql.snowflake.value.Conversions;
import dev.assay.sql.snowflake.value.Kind;
import dev.assay.sql.snowflake.value.SqlType;
import dev.assay.sql.snowflake.value.TemporalText;
import dev.assay.sql.snowflake.value.TypeNames;
import dev.assay.sql.snowflake.value.Value;
import dev.assay.sql.snowflake.value.VariantText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a Snowflake table from a query in DuckDB's own SQL and types. */
final class Imports {
    private final Catalog catalog;
    private final Conversions conversions;

    Imports(Catalog catalog, Conversions conversions) {
        this.catalog = catalog;
        this.conversions = conversions;
    }

    void load(
            TableName name,
            String query,
            List<? extends List<? extends @Nullable String>> columns,
            Map<String, String> declaredTypes) {
        List<Field> fields = new ArrayList<>();
        // Names that differ only in case are one to DuckDB, so the columns are read by their places.
        String places = IntStream.range(0, columns.size())
                .mapToObj(place -> "c" + place)
                .collect(Collectors.joining(", "));
        StringJoiner items = new StringJoiner(", ", "SELECT ", " FROM (" + query + ") AS _q(" + places + ")");
        for (List<? extends @Nullable String> column : columns) {
            String columnName = Objects.requireNonNull(column.get(0));
            Value value = imported("_q.c" + fields.size(), Objects.requireNonNull(column.get(1)));
            String declared = declaredTypes.get(columnName);
            SqlType type = declared == null
                    ? value.type().asColumn()
                    : TypeNames.parse(declared, conversions.session().timestampKind());
            if (value.is(Kind.VARCHAR) && type.kind().isSemiStructured()) {
                value = VariantText.parse(value);
            }
            fields.add(new Field(columnName, type));
            Value stored = value.type().sameAs(type)
                    ? value
                    : conversions.cast(value, type).storedAs(type);
            items.add(stored + " AS " + StorageNames.quote(columnName));
        }
        catalog.createTable(new Stored(name, Stored.Kind.TABLE, fields, Map.of()), items.toString());
    }

    private static Value imported(String column, String duckType) {
        SqlType type = StorageTypes.of(duckType);
        String cast = type.storage().equals(duckType) ? column : "CAST(" + column + " AS " + type.storage() + ")";
        String checked = "CASE WHEN epoch_ns(" + column + ") % 1000 <> 0 THEN " + TemporalText.TOO_FINE + " ELSE "
                + cast + " END";
        Value value = new Value(duckType.equals("TIMESTAMP_NS") ? checked : cast, type);
        return type.kind().isSemiStructured()
                ? VariantText.parse(JsonRoutine.PARSE_JSON, value, "d").as(type)
                : value;
    }
}
