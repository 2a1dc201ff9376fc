package dev.assay.sql.snowflake.value;

import dev.assay.sql.snowflake.routine.StoredJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Writes and reads the strings in which {@link StoredJson} holds dates, times, binary values and numbers. */
public final class VariantTags {
    private static final String MARK = StoredJson.MARK;

    /** A third code point that Unicode bars from real text. */
    private static final String CUT = "\uFDD2";

    private static final int CLOCK_LENGTH = "YYYY-MM-DD HH:MI:SS.FFFFFF".length();
    private static final String OFFSET_MINUTES = "((epoch_us(CAST(left($0, " + CLOCK_LENGTH + ") AS TIMESTAMP))"
            + " - epoch_us(CAST(left($0, " + CLOCK_LENGTH + ") || substr($0, " + (CLOCK_LENGTH + 2)
            + ") AS TIMESTAMPTZ))) // 60000000)";

    private VariantTags() {}

    /** The VARIANT that holds a date, time, timestamp or binary value, written as the given session writes it. */
    static Value tagged(Value value, Conversions writer) {
        return SqlTemplate.share(
                value,
                held -> Value.of(
                        SqlType.VARIANT,
                        "to_json($0 || '" + MARK + held.kind() + MARK + "' || $1)",
                        writer.text(held),
                        held.is(Kind.BINARY)
                                ? writer.text(held)
                                : writer.temporalText().exact(held)));
    }

    /** The VARIANT that holds a FLOAT. */
    static Value ofFloat(Value number) {
        return Value.of(
                SqlType.VARIANT, "to_json('" + StoredJson.FLOAT + "' || CAST(CAST($0 AS DOUBLE) AS VARCHAR))", number);
    }

    /** Whether JSON text has a tag or a gap in an array anywhere. Most has none, and needs no routine. */
    static Value occurIn(Value json) {
        return Value.of(SqlType.BOOLEAN, "(contains($0, '" + MARK + "') OR $1)", json, Variants.mayHaveGap(json));
    }

    /** Whether an unwrapped VARIANT is a FLOAT. */
    static Value isFloat(Value unwrapped) {
        return Value.of(SqlType.BOOLEAN, "starts_with($0, '" + StoredJson.FLOAT + "')", unwrapped);
    }

    static Value floatIn(Value unwrapped) {
        return Value.of(SqlType.FLOAT, "CAST($0 AS DOUBLE)", exactPart(unwrapped));
    }

    /** The text from which to convert a VARIANT to a number, truth value, date, time or binary value. */
    static Value exact(Value variant) {
        return exactPart(VariantPaths.unwrap(variant));
    }

    static Value exactPart(Value unwrapped) {
        return Value.of(SqlType.VARCHAR, "split_part($0, '" + MARK + "', -1)", unwrapped);
    }

    /** DuckDB text for the name of the kind that a JSON string stands for. */
    public static String kindOf(String string) {
        return "coalesce(string_split(" + string + ", '" + MARK + "')[2], 'VARCHAR')";
    }

    /** Writes the dates and times in a value again, where the reader has chosen a format or a time zone for them. */
    static Value forReader(Value variant, Conversions reader) {
        StringJoiner kinds = new StringJoiner("|");
        List<Value> cases = new ArrayList<>();
        Value exact = new Value("split_part(_piece, '" + MARK + "', 2)", SqlType.VARCHAR);
        for (Kind kind : Kind.values()) {
            if (isChosen(kind, reader.session().parameters().keySet())) {
                kinds.add(kind.name());
                Value rewritten = tagged(read(exact, kind, reader), reader);
                cases.add(Value.of(SqlType.VARCHAR, "WHEN '" + kind + "' THEN CAST($0 AS VARCHAR)", rewritten));
            }
        }
        if (cases.isEmpty()) {
            return variant;
        }
        String tag = "\"[^\"" + MARK + "]*" + MARK + "((?:" + kinds + ")" + MARK + "[^\"]*)\"";
        String pieces =
                "string_split(regexp_replace($0, '" + tag + "', '" + CUT + "\\1" + CUT + "', 'g'), '" + CUT + "')";
        String written = "CASE split_part(_piece, '" + MARK + "', 1) $1 ELSE _piece END";
        String template = "CASE WHEN contains($0, '" + MARK + "') THEN CAST(array_to_string(list_transform(" + pieces
                + ", lambda _piece: " + written + "), '') AS JSON) ELSE $0 END";
        Value branches = Value.listed(SqlType.VARCHAR, "$0", " ", cases);
        return SqlTemplate.share(variant, held -> Value.inline(variant.type(), template, held, branches));
    }

    private static boolean isChosen(Kind kind, Set<String> parameters) {
        return (kind.isTemporal() && parameters.contains(kind + "_OUTPUT_FORMAT"))
                || (kind.isTimestamp() && parameters.contains("TIMESTAMP_OUTPUT_FORMAT"))
                || (kind == Kind.TIMESTAMP_LTZ && parameters.contains("TIMEZONE"));
    }

    private static Value read(Value exact, Kind kind, Conversions reader) {
        if (!kind.hasZone()) {
            return Value.of(SqlType.of(kind), "CAST($0 AS " + kind.storage() + ")", exact);
        }
        Value clock = Value.of(SqlType.TIMESTAMP_NTZ, "CAST(left($0, " + CLOCK_LENGTH + ") AS TIMESTAMP)", exact);
        return reader.timestamps()
                .convert(Timestamps.atOffset(clock, Value.of(SqlType.INTEGER, OFFSET_MINUTES, exact)), kind);
    }
}
