package dev.assay.sql.snowflake.value;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Snowflake's conversions, written and implied. {@link Casting} has the rules for those to a given type. */
public final class Conversions {
    private static final int LONGEST_CHAIN = 50;

    /** Snowflake writes ten significant digits, and up to fifteen where that many lie before the point. */
    private static final String FLOAT_TEXT = "CASE WHEN isnan($0) THEN 'NaN' ELSE printf('%.*g',"
            + " CAST(least(15, 10 + floor(log10(greatest(1, abs($0))))) AS INTEGER), $0) END";

    /** A FLOAT tells apart all numbers of this many digits. */
    public static final int DOUBLE_DIGITS = 15;

    /** Put into text that only DuckDB would take for a number, and taken out of its error. Unicode bars it from real text. */
    public static final String NO_NUMBER = "\uFDD3";

    private static final String UNLESS_SHORT = "CASE WHEN strlen($0) <= " + DOUBLE_DIGITS
            + " AND NOT contains($0, '0.000000') THEN CAST($0 AS JSON) ELSE $1 END";

    private final SessionState session;
    private final Timestamps timestamps;
    private final @Nullable Nanoseconds nanoseconds;

    public Conversions(SessionState session) {
        this(session, null);
    }

    /** The conversions within one statement. */
    public Conversions(SessionState session, @Nullable Nanoseconds nanoseconds) {
        this.nanoseconds = nanoseconds;
        this.session = session;
        this.timestamps = new Timestamps(session);
    }

    public SessionState session() {
        return session;
    }

    public Timestamps timestamps() {
        return timestamps;
    }

    public TemporalText temporalText() {
        return new TemporalText(timestamps);
    }

    /** CAST: what does not fit the type is an error. */
    public Value cast(Value value, SqlType type) {
        return new Casting(this, nanoseconds, session.parameters().containsKey(SessionState.NULLS_FOR_ERRORS))
                .apply(value, type);
    }

    /** TRY_CAST: a string that does not fit the type is NULL. */
    public Value tryCast(Value value, SqlType type) {
        return new Casting(this, nanoseconds, true).apply(value, type);
    }

    /** Any value as a string. */
    public Value text(Value value) {
        return switch (value.kind()) {
            case VARCHAR -> value;
            case FLOAT -> Value.of(SqlType.VARCHAR, FLOAT_TEXT, value);
            case NUMBER -> numberText(value);
            case NULL, BOOLEAN -> Value.of(SqlType.VARCHAR, "CAST($0 AS VARCHAR)", value);
            case BINARY -> Value.of(SqlType.VARCHAR, "hex($0)", value);
            case VARIANT, OBJECT, ARRAY, MAP -> new VariantText(this).string(value);
            case GEOGRAPHY, GEOMETRY -> ShapeValues.geoJson(value);
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> IntervalValues.text(value);
            default -> temporalText().format(value);
        };
    }

    /** A value as a query hands it out, where DuckDB does not hold it so. */
    public Value shown(Value value) {
        if (value.is(Kind.TIMESTAMP_TZ)) {
            return temporalText().iso(value);
        } else if (value.kind().isSemiStructured()) {
            return new VariantText(this).json(value);
        }
        return value.kind().isInterval() || value.kind().isGeospatial() ? text(value) : value;
    }

    private static Value numberText(Value number) {
        // DuckDB leaves out the zero before the point where a DECIMAL has no digit for it.
        SqlType roomy =
                SqlType.number(number.type().precision() + 1, number.type().scale());
        Value text = (roomy.scale() == 0 ? number : number.storedAs(roomy)).storedAs(SqlType.VARCHAR);
        return number.constant() == null ? text : new Value(text.sql(), text.type(), number.constant(), Set.of(), null);
    }

    /** Any value as a VARIANT. A string becomes a JSON string; it is not parsed. */
    public Value variant(Value value) {
        if (value.is(Kind.TIMESTAMP_LTZ)) {
            // It is held in UTC, but whoever reads it sees it in their zone.
            session.noteTimeZone();
        }
        return switch (value.kind()) {
            case VARIANT, OBJECT, ARRAY, MAP -> value.as(SqlType.VARIANT);
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
                throw new Refusal("A VARIANT cannot hold an " + value.type());
            case NULL -> Value.of(SqlType.VARIANT, "CAST($0 AS JSON)", value);
            case GEOGRAPHY, GEOMETRY -> VariantText.parse(text(value));
            case NUMBER -> numberVariant(value);
            case FLOAT -> VariantTags.ofFloat(value);
            case BOOLEAN, VARCHAR -> Value.of(SqlType.VARIANT, "to_json($0)", value);
            default -> VariantTags.tagged(value, new Conversions(session.neutral()));
        };
    }

    /** Only a fraction that DuckDB's JSON might change needs the routine. */
    private Value numberVariant(Value number) {
        if (number.type().scale() == 0) {
            Value digits = text(number);
            return Value.of(SqlType.VARIANT, "CAST($0 AS JSON)", digits).from(new Value.Digits(digits));
        }
        Value trimmed = Value.of(SqlType.VARCHAR, "rtrim(rtrim($0, '0'), '.')", text(number));
        return SqlTemplate.bind(
                trimmed, digits -> Value.of(SqlType.VARIANT, UNLESS_SHORT, digits, VariantText.parse(digits)));
    }

    /** A NUMBER or FLOAT for arithmetic: a constant string is the number that it spells, and any other is a FLOAT. */
    public Value numeric(Value value) {
        if (value.kind().isNumeric()) {
            return value;
        }
        String constant = value.constant();
        BigDecimal spelled = constant == null ? null : Value.parseNumber(constant);
        if (spelled != null) {
            return Value.number(spelled);
        }
        return cast(value, value.is(Kind.NULL) ? SqlType.INTEGER : SqlType.FLOAT);
    }

    /** A whole number as DuckDB's functions take it, in 64 bits. */
    public Value integer(Value value) {
        Value number = numeric(value);
        boolean whole = number.is(Kind.NUMBER) && number.type().scale() == 0;
        if (whole && number.constant() != null && number.type().precision() <= SqlType.FAST_PRECISION) {
            return number;
        }
        return Value.of(SqlType.INTEGER, whole ? "CAST($0 AS BIGINT)" : "CAST(round($0) AS BIGINT)", number);
    }

    /** A date, time or timestamp as it is; a string or VARIANT as a TIMESTAMP_NTZ. */
    public Value temporal(Value value) {
        if (value.kind().isNumeric()) {
            throw new Refusal("A date, time or timestamp is needed here, not a " + value.type());
        }
        return value.kind().isTemporal() ? value : cast(value, SqlType.TIMESTAMP_NTZ);
    }

    /** Joins strings, or binary values, end to end. One NULL makes the whole NULL. */
    public Value concatenate(List<Value> values) {
        SqlType type = values.get(0).is(Kind.BINARY) ? SqlType.BINARY : SqlType.VARCHAR;
        List<Value> parts = new ArrayList<>(values);
        parts.replaceAll(value -> type.is(Kind.BINARY) ? cast(value, type) : text(value));
        Value whole = type.is(Kind.VARCHAR) && parts.stream().allMatch(part -> part.constant() != null)
                ? Value.text(parts.stream().map(Value::constant).collect(Collectors.joining()))
                : chained(type, parts);
        return whole.as(
                type.with(Collation.common(parts.stream().map(Value::type).toList())));
    }

    /** A long chain is halved, since DuckDB limits how deep operators may nest. */
    private static Value chained(SqlType type, List<Value> parts) {
        int half = parts.size() / 2;
        return Value.listed(
                type,
                "($0)",
                " || ",
                parts.size() <= LONGEST_CHAIN
                        ? parts
                        : List.of(
                                chained(type, parts.subList(0, half)),
                                chained(type, parts.subList(half, parts.size()))));
    }

    /** The values, each converted to the one type that they have in common. */
    public List<Value> unify(List<Value> values) {
        SqlType common = CommonType.of(values);
        List<Value> unified = new ArrayList<>(values.size());
        for (Value value : values) {
            unified.add(cast(value, common).as(common));
        }
        return unified;
    }

    /** The first of the values that is not NULL, in the type that they have in common. */
    public Value coalesce(List<Value> values) {
        List<Value> unified = unify(values);
        return Value.listed(unified.get(0).type(), "coalesce($0)", ", ", unified);
    }

    /** What a TRY_ conversion gave, with an error in place of NULL where the text could not be read. */
    public static Value orFail(Value text, String what, UnaryOperator<Value> attempt) {
        String template = "coalesce($0, CASE WHEN $1 IS NOT NULL THEN error('" + what
                + " ''' || $1 || ''' is not recognized') END)";
        return SqlTemplate.share(text, shared -> {
            Value attempted = attempt.apply(shared);
            return Value.inline(attempted.type(), template, attempted, shared);
        });
    }
}
