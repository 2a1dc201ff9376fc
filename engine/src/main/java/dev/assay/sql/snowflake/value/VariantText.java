package dev.assay.sql.snowflake.value;

import dev.assay.sql.snowflake.routine.JsonRoutine;

/** Reads semi-structured values from text, and writes them as text. */
public final class VariantText {
    private final Conversions conversions;

    public VariantText(Conversions conversions) {
        this.conversions = conversions;
    }

    /** PARSE_JSON. Blank text is NULL. */
    public static Value parse(Value text) {
        return parse(JsonRoutine.PARSE_JSON, text, "s");
    }

    /** PARSE_JSON or TRY_PARSE_JSON, with {@code d} to allow repeated keys or {@code s} not to. */
    public static Value parse(JsonRoutine routine, Value text, String duplicates) {
        Value json = duplicates.equals("d")
                ? RoutineCalls.of(routine, text, Value.text(duplicates))
                : RoutineCalls.of(routine, text);
        return json.storedAs(SqlType.VARIANT).from(new Value.Parsed(json));
    }

    /** The JSON text as Snowflake writes it. */
    public Value json(Value variant) {
        return SqlTemplate.once(
                variant,
                held -> either(
                        held,
                        written(JsonRoutine.TO_JSON, held),
                        Value.of(SqlType.VARCHAR, "CAST($0 AS VARCHAR)", held)));
    }

    /** A cast to VARCHAR: a string without its quotes, a JSON null as NULL, and an object or array as JSON. */
    Value string(Value variant) {
        if (variant.provenance() instanceof Value.Strings string
                && string.held().is(Kind.VARCHAR)) {
            return string.held();
        }
        Value column = VariantPaths.columnOf(variant);
        return column != null
                ? either(column, SqlTemplate.bind(variant, this::taggedString), VariantPaths.unwrap(variant))
                : SqlTemplate.once(variant, held -> either(held, taggedString(held), VariantPaths.unwrap(held)));
    }

    private Value taggedString(Value variant) {
        Value unwrapped = VariantPaths.unwrap(variant);
        return Value.choice(
                SqlType.VARCHAR,
                VariantTags.isFloat(unwrapped),
                SqlTemplate.bind(VariantTags.floatIn(unwrapped), conversions::text),
                written(JsonRoutine.JSON_TO_STRING, variant));
    }

    private Value written(JsonRoutine routine, Value variant) {
        return Value.of(SqlType.VARCHAR, routine.call("$0"), VariantTags.forReader(variant, conversions));
    }

    /** DuckDB's own text serves where there is neither a tag nor a control character, which it escapes otherwise. */
    private static Value either(Value searched, Value withTags, Value without) {
        String orControls = "($0 OR contains($1, '\\u00') OR contains($1, chr(127)))";
        Value needsRoutine = Value.of(SqlType.BOOLEAN, orControls, VariantTags.occurIn(searched), searched);
        return Value.choice(SqlType.VARCHAR, needsRoutine, withTags, without);
    }
}
