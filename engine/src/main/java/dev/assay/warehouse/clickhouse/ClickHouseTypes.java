package dev.assay.warehouse.clickhouse;

import dev.assay.warehouse.DataType;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ClickHouse's types for those that Assay gives to columns. */
final class ClickHouseTypes {
    /** Assay's names that ClickHouse lacks, or takes for a type that loses digits. */
    private static final Map<String, String> SPELLINGS = Map.of(
            "text",
            "String",
            "float8",
            "Float64",
            "json",
            "String",
            "time",
            "String",
            "timestamp",
            "DateTime64(6)",
            "timestamptz",
            "DateTime64(6, 'UTC')");

    private static final Pattern GIVEN_BY_ASSAY =
            Pattern.compile("text|bigint|float8|boolean|date|time|timestamp|timestamptz|json|numeric\\(\\d+,\\d+\\)");
    private static final Pattern NEVER_NULLABLE =
            Pattern.compile("(Array|Map|Tuple|Nested|Variant|Dynamic|\\w*AggregateFunction)\\b.*", Pattern.DOTALL);
    private static final Pattern WRAPPER = Pattern.compile("(?:Nullable|LowCardinality)\\((.*)\\)", Pattern.DOTALL);
    private static final Pattern ZONE = Pattern.compile("'[^']*'");

    private ClickHouseTypes() {}

    static String spelled(String type) {
        return SPELLINGS.getOrDefault(type, type);
    }

    static String nullable(String type) {
        String own = spelled(type);
        if (holdsNull(own) || NEVER_NULLABLE.matcher(own).matches()) {
            return own;
        }
        return own.startsWith("LowCardinality(")
                ? "LowCardinality(Nullable(" + unwrapped(own) + "))"
                : "Nullable(" + own + ")";
    }

    static boolean holdsNull(String type) {
        return type.startsWith("Nullable(") || type.startsWith("LowCardinality(Nullable(");
    }

    /** A type without what only says how its values are stored. */
    static String unwrapped(String type) {
        Matcher wrapper = WRAPPER.matcher(type);
        return wrapper.matches() ? unwrapped(wrapper.group(1)) : type;
    }

    static String defaultOf(String type) {
        return "defaultValueOfTypeName(" + ClickHouseDialect.INSTANCE.literal(type) + ")";
    }

    /** The type of a loaded column. One that Assay chose is Nullable only where it must be, since a sorting key cannot be. */
    static String loaded(String type, boolean hasNulls) {
        if (!GIVEN_BY_ASSAY.matcher(type).matches()) {
            return type;
        }
        String own = type.equals("date") ? "Date32" : spelled(type);
        return hasNulls ? nullable(own) : own;
    }

    /**
     * The expression that reads a column of text as a type, and fails on a value that does not fit. A plain cast would
     * wrap a large integer around, and give NULL for anything that a Nullable type cannot read.
     */
    static String parsed(String column, String type) {
        String plain = unwrapped(type);
        String text = "coalesce(" + column + ", toString(" + defaultOf(plain) + "))";
        String base = DataType.of(plain).base();
        String value = text;
        if (base.startsWith("datetime") || base.equals("timestamp")) {
            String zone = ZONE.matcher(plain)
                    .results()
                    .map(found -> ", " + found.group())
                    .findFirst()
                    .orElse("");
            value = "parseDateTime64BestEffort(" + text + ", "
                    + Math.max(6, DataType.of(plain).size()) + zone + ")";
        }
        if (plain.matches("Array\\((\\w+\\()*String\\)+")) { // ClickHouse's own form has single quotes.
            value =
                    "if(startsWith(%1$s, '[\"') and isValidJSON(%1$s), toString(JSONExtract(%1$s, 'Array(String)')), %1$s)"
                            .formatted(text);
        }
        String typed = (base.contains("int") ? "accurateCast(" : "cast(") + value + ", "
                + ClickHouseDialect.INSTANCE.literal(plain) + ")";
        return holdsNull(type) ? "if(isNull(" + column + "), null, " + typed + ")" : typed;
    }
}
