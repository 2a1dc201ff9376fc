package dev.assay.sql.snowflake.value;

import dev.assay.sql.snowflake.routine.FormatRoutine;
import dev.assay.sql.snowflake.routine.JsonRoutine;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One conversion to a given type: a rule for each kind that it leads to, by the kind that it starts from. */
final class Casting {
    /** DuckDB would plan a join for each IN with so many values. */
    private static final String TRUTH = "CASE WHEN $0 = 'true' THEN TRUE WHEN $0 = 'false' THEN FALSE"
            + " WHEN list_contains(['true', 't', 'yes', 'y', 'on', '1'], lower(trim($0))) THEN TRUE"
            + " WHEN list_contains(['false', 'f', 'no', 'n', 'off', '0'], lower(trim($0))) THEN FALSE END";

    /** DuckDB would read 1_000 as a thousand, and +-1 as minus one. */
    private static final String STRICT =
            "replace(replace($0, '_', '" + Conversions.NO_NUMBER + "_'), '+-', '+" + Conversions.NO_NUMBER + "-')";

    /** Snowflake reads such a FLOAT, and DuckDB does not. */
    private static final String IF_HEXADECIMAL =
            "CASE WHEN regexp_full_match($0, '(?i) *[-+]?0x[0-9a-f.]+(p[-+]?\\d+)? *')"
                    + " THEN error('Reading ' || $0 || ' as a hexadecimal FLOAT cannot run offline') ELSE ";

    private static final String TRUTH_AS_DIGIT = "CASE $0 WHEN 'true' THEN '1' WHEN 'false' THEN '0' ELSE $0 END";

    /** A string of digits counts the seconds to a date, but a number does not. */
    private static final String UNLESS_NUMBER =
            "CASE WHEN json_type($0) LIKE '%BIGINT' THEN error('Failed to cast variant value ' || $0 || ' to DATE') ELSE $0 END";

    private final Conversions conversions;
    private final Timestamps timestamps;
    private final TemporalText temporalText;
    private final @Nullable Nanoseconds nanoseconds;
    private final boolean orNull;

    /** With {@code orNull}, a string that does not fit the type gives NULL in place of an error. */
    Casting(Conversions conversions, @Nullable Nanoseconds nanoseconds, boolean orNull) {
        this.conversions = conversions;
        this.timestamps = conversions.timestamps();
        this.temporalText = conversions.temporalText();
        this.nanoseconds = nanoseconds;
        this.orNull = orNull;
    }

    Value apply(Value value, SqlType type) {
        if (type.is(Kind.NULL) || value.type().sameAs(type)) {
            return value.as(type);
        }
        if (value.is(Kind.NULL)) {
            return value.storedAs(type);
        }
        if (type.is(Kind.VARIANT)) {
            return conversions.variant(value);
        }
        Value converted = switch (type.kind()) {
            case VARCHAR -> limited(conversions.text(value), type, "length");
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> interval(value, type);
            case NUMBER, FLOAT -> numeric(value, type);
            case BOOLEAN -> truth(value);
            case GEOGRAPHY, GEOMETRY -> ShapeValues.read(ShapeValues.source(value, conversions), type, orNull);
            case BINARY -> limited(binary(value), type, "octet_length");
            case OBJECT, ARRAY, MAP ->
                type.detail() instanceof Structure structure
                        ? new StructuredValues(conversions).convert(container(value, type), type, structure)
                        : container(value, type);
            case DATE -> temporal(value, type);
            default -> timestamps.truncate(temporal(value, type), type.scale());
        };
        // A cast takes no collation away.
        return converted.as(
                type.is(Kind.VARCHAR) && type.detail() == null
                        ? type.with(value.type().collation())
                        : type);
    }

    private Value interval(Value value, SqlType type) {
        return switch (value.kind()) {
            case VARCHAR -> attempt(value, "Interval", text -> IntervalValues.read(text, type));
            case NUMBER -> IntervalValues.ofNumber(value, type);
            default -> {
                if (!value.is(type.kind())) {
                    throw impossible(value, type);
                }
                yield type.sameAs(type.widened()) ? value : IntervalValues.fitted(value, type);
            }
        };
    }

    private Value limited(Value value, SqlType type, String length) {
        if (type.precision() >= value.type().precision()) {
            return value;
        }
        String tooLong = orNull ? "NULL" : "error('String ''' || $0 || ''' is too long and would be truncated')";
        String shown = value.is(Kind.BINARY) ? tooLong.replace("$0", "hex($0)") : tooLong;
        return Value.of(
                type, "CASE WHEN " + length + "($0) > " + type.precision() + " THEN " + shown + " ELSE $0 END", value);
    }

    private Value numeric(Value value, SqlType type) {
        String cast = orNull ? "TRY_CAST(" : "CAST(";
        String to = " AS " + type.storage() + ")";
        return switch (value.kind()) {
            case NUMBER -> {
                boolean fits = type.is(Kind.NUMBER)
                        && type.scale() == value.type().scale()
                        && type.precision() >= value.type().precision();
                yield fits
                        ? value
                        : Value.of(type, type.is(Kind.FLOAT) ? nearestFloat(value.type()) : cast + "$0" + to, value);
            }
            case BOOLEAN -> Value.of(type, cast + "$0" + to, value);
            case FLOAT -> exactly(value, type, cast);
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> numeric(IntervalValues.toNumber(value), type);
            case VARCHAR ->
                type.is(Kind.FLOAT)
                        ? Value.of(
                                type,
                                "coalesce(TRY_CAST(" + STRICT + to + ", " + IF_HEXADECIMAL + cast + STRICT + to
                                        + " END)",
                                value)
                        : spelledNumber(value, type, cast, STRICT);
            case VARIANT ->
                type.is(Kind.FLOAT)
                        ? SqlTemplate.share(value, held -> floatIn(held, cast + "$0" + to))
                        : numberOf(value, type, cast);
            default -> throw impossible(value, type);
        };
    }

    /** DuckDB converts the two parts of a long fraction apart, and their sum may miss the nearest FLOAT. */
    private static String nearestFloat(SqlType number) {
        if (number.scale() == 0 || number.precision() <= Conversions.DOUBLE_DIGITS) {
            return "CAST($0 AS DOUBLE)";
        }
        return "CASE WHEN abs(CAST($0 AS DOUBLE)) < 1e" + (Conversions.DOUBLE_DIGITS - number.scale())
                + " THEN CAST($0 AS DOUBLE) ELSE CAST(CAST($0 AS VARCHAR) AS DOUBLE) END";
    }

    /** Where a VARIANT is at hand, a plain number in it is read from its JSON, with no parsing. */
    private Value numberOf(Value variant, SqlType type, String cast) {
        if (variant.has(Trait.COMPUTED)) {
            String template = "coalesce(" + quickly(STRICT, type) + ", $1)";
            return SqlTemplate.bind(
                    VariantPaths.unwrap(variant),
                    text -> Value.inline(type, template, text, numberIn(text, type, cast)));
        }
        Value any = SqlTemplate.bind(VariantPaths.unwrap(variant), text -> numberIn(text, type, cast));
        Value json = Value.of(SqlType.VARCHAR, "CAST($0 AS VARCHAR)", variant);
        return Value.of(type, "coalesce(" + quickly("$0", type) + ", $1)", json, any);
    }

    /** NULL for text that DuckDB would read slowly or wrongly. */
    private static String quickly(String strict, SqlType type) {
        SqlType narrow = type.scale() < SqlType.FAST_PRECISION
                ? SqlType.number(Math.min(type.precision(), SqlType.FAST_PRECISION), type.scale())
                : type;
        return "CAST(CASE WHEN NOT (contains($0, 'e') OR contains($0, 'E')) THEN TRY_CAST(" + strict + " AS "
                + narrow.storage() + ") END AS " + type.storage() + ")";
    }

    /** A FLOAT is rounded by its binary value, which may lie on the other side of a half from its digits. */
    private Value numberIn(Value unwrapped, SqlType type, String cast) {
        return Value.choice(
                type,
                VariantTags.isFloat(unwrapped),
                SqlTemplate.bind(VariantTags.floatIn(unwrapped), number -> numeric(number, type)),
                SqlTemplate.bind(
                        VariantTags.exactPart(unwrapped), text -> spelledNumber(text, type, cast, TRUTH_AS_DIGIT)));
    }

    /** Most VARIANTs that are cast to FLOAT hold a plain number, whose text is the quickest way to it. */
    private static Value floatIn(Value variant, String cast) {
        Value anyOther = SqlTemplate.bind(
                VariantTags.exact(variant),
                text -> Value.of(SqlType.FLOAT, cast, Value.of(SqlType.VARCHAR, TRUTH_AS_DIGIT, text)));
        return Value.of(SqlType.FLOAT, "coalesce(TRY_CAST($0 AS DOUBLE), $1)", VariantPaths.unwrap(variant), anyOther);
    }

    /**
     * DuckDB is quick with numbers that fit in 64 bits, but rounds 6e-5 to 0.01, and fails on odd text that Snowflake
     * reads. What the routine cannot read either is left to the given template and to DuckDB's error.
     */
    private static Value spelledNumber(Value text, SqlType type, String cast, String otherwise) {
        String any = "coalesce(" + FormatRoutine.READ_NUMBER.call("$0") + ", " + otherwise + ")";
        String to = " AS " + type.storage() + ")";
        return Value.of(type, "coalesce(" + quickly(STRICT, type) + ", " + cast + any + to + ")", text);
    }

    /**
     * Snowflake rounds a FLOAT's exact binary value. DuckDB scales it in floating point first, which may move it onto a
     * half, and makes up the digits past the fifteenth.
     */
    private static Value exactly(Value real, SqlType type, String cast) {
        String scaled = "abs($0) * 1e" + type.scale();
        String isHalf = "abs($0) * pow(2, " + (type.scale() + 1) + ") % 2 = 1";
        String isSafe = scaled + " < 1e15 AND (" + scaled + " % 1 <> 0.5 OR " + isHalf + ")";
        String to = " AS " + type.storage() + ")";
        String fromDigits = cast + "printf('%." + type.scale() + "f', $0)" + to;
        return Value.of(
                type, "CASE WHEN " + isSafe + " THEN " + cast + "$0" + to + " ELSE " + fromDigits + " END", real);
    }

    private Value truth(Value value) {
        return switch (value.kind()) {
            case NUMBER, FLOAT -> Value.of(SqlType.BOOLEAN, "($0 <> 0)", value);
            case VARIANT -> truth(VariantTags.exact(value));
            case VARCHAR -> attempt(value, "Boolean value", text -> Value.of(SqlType.BOOLEAN, TRUTH, text));
            default -> throw impossible(value, SqlType.BOOLEAN);
        };
    }

    private Value binary(Value value) {
        String hexadecimal = "CASE WHEN regexp_full_match($0, '([0-9a-fA-F]{2})*') THEN unhex($0) END";
        return switch (value.kind()) {
            case BINARY -> value;
            case VARIANT -> binary(VariantTags.exact(value));
            case VARCHAR -> attempt(value, "Hexadecimal value", text -> Value.of(SqlType.BINARY, hexadecimal, text));
            default -> throw impossible(value, SqlType.BINARY);
        };
    }

    /** The semi-structured ARRAY or OBJECT that a type is made from. */
    private Value container(Value value, SqlType wanted) {
        SqlType type = wanted.is(Kind.ARRAY) ? SqlType.ARRAY : SqlType.OBJECT;
        if (value.is(type.kind()) || (value.is(Kind.MAP) && type.is(Kind.OBJECT))) {
            return value.as(type);
        } else if (type.is(Kind.OBJECT)
                && !value.is(Kind.VARIANT)
                && !value.kind().isGeospatial()) {
            throw impossible(value, wanted);
        }
        // Snowflake is seen to read a string in a VARIANT as the text of an object.
        String otherwise = type.is(Kind.ARRAY)
                ? "json_array($0)"
                : "coalesce(CASE WHEN starts_with($0, '\"{') THEN CAST("
                        + JsonRoutine.TRY_PARSE_JSON.call("json_extract_string($0, '$')")
                        + " AS JSON) END, error('Failed to cast variant value ' || $0 || ' to OBJECT'))";
        String template = "CASE WHEN json_type($0) = '" + type.kind() + "' THEN $0 WHEN json_type($0) <> 'NULL' THEN ";
        return Value.of(type, template + otherwise + " END", conversions.variant(value));
    }

    private Value temporal(Value value, SqlType type) {
        Kind kind = type.kind();
        if (value.is(Kind.VARIANT)) {
            return temporalIn(VariantTags.forReader(value, conversions), type);
        }
        if (value.is(Kind.VARCHAR)) {
            Value written = nanoseconds == null ? value : nanoseconds.dropFrom(value, type);
            Value plain = temporalText.parsePlain(written, kind);
            if (plain != null) {
                return plain;
            }
            return attempt(written, TemporalText.noun(kind), text -> temporalText.parse(text, type));
        }
        if (value.is(Kind.NUMBER) && kind.isTimestamp()) {
            String microseconds = "(CAST(CAST($0 AS DECIMAL(31,6)) * 1000000 AS BIGINT))";
            return kind == Kind.TIMESTAMP_NTZ
                    ? Value.of(type, "make_timestamp" + microseconds, value)
                    : timestamps.convert(
                            Value.of(SqlType.TIMESTAMP_LTZ, "make_timestamptz" + microseconds, value), kind);
        }
        boolean possible = value.is(kind) || value.kind().isTimestamp() || (value.is(Kind.DATE) && kind != Kind.TIME);
        if (!possible) {
            throw impossible(value, type);
        }
        return timestamps.convert(value, kind);
    }

    private Value temporalIn(Value variant, SqlType type) {
        String inputFormat = (type.kind().isTimestamp() ? "TIMESTAMP" : type.kind()) + "_INPUT_FORMAT";
        SessionState session = conversions.session();
        if (!session.parameters().containsKey(inputFormat)) {
            return spelledIn(variant, type);
        }
        // The session's format is for strings, and not for the text in which a date or time is held.
        Casting detecting = new Casting(new Conversions(session.with(inputFormat, null)), nanoseconds, orNull);
        return SqlTemplate.share(
                variant,
                held -> Value.choice(
                        type, VariantTags.occurIn(held), detecting.spelledIn(held, type), spelledIn(held, type)));
    }

    private Value spelledIn(Value variant, SqlType type) {
        if (type.is(Kind.DATE)) {
            return temporal(VariantTags.exact(Value.of(variant.type(), UNLESS_NUMBER, variant)), type);
        }
        return type.is(Kind.TIMESTAMP_NTZ) && !conversions.session().timeZone().equals("UTC")
                ? SqlTemplate.share(variant, this::localTimestamp)
                : temporal(VariantTags.exact(variant), type);
    }

    /** A count of seconds in a VARIANT, unlike a plain one, gives what the session's clocks then show. */
    private Value localTimestamp(Value variant) {
        Value text = VariantTags.exact(variant);
        return Value.of(
                SqlType.TIMESTAMP_NTZ,
                "CASE WHEN json_type($0) LIKE '%BIGINT' THEN $1 ELSE $2 END",
                variant,
                timestamps.wallClock(temporal(text, SqlType.TIMESTAMP_LTZ)),
                temporal(text, SqlType.TIMESTAMP_NTZ));
    }

    private Value attempt(Value text, String what, UnaryOperator<Value> attempt) {
        return orNull ? SqlTemplate.share(text, attempt) : Conversions.orFail(text, what, attempt);
    }

    private static Refusal impossible(Value value, SqlType type) {
        return new Refusal("A " + value.type() + " cannot be converted to " + type);
    }
}
