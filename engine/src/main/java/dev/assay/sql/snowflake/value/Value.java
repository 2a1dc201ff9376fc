package dev.assay.sql.snowflake.value;

import dev.assay.sql.Dialect;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A DuckDB expression with the Snowflake type of its result.
 *
 * @param sql safe to use as an operand without adding parentheses
 * @param constant the text of a string, number or truth value that is known before the statement runs
 * @param provenance what a semi-structured value was got from, where that gives a shorter way to its content
 */
public record Value(
        String sql,
        SqlType type,
        @Nullable String constant,
        Set<Trait> traits,
        @Nullable Provenance provenance) {
    public static final Value NULL = name("NULL", SqlType.NULL);

    /** What a semi-structured value was got from. */
    public sealed interface Provenance {}

    /** The string that a VARIANT holds, or the DuckDB list of the strings in an ARRAY. */
    public record Strings(Value held) implements Provenance {}

    /** The text of the whole number that a VARIANT holds, which is its JSON too. */
    public record Digits(Value text) implements Provenance {}

    /** The text that a VARIANT is cast from, into which DuckDB follows a path without checking it first. */
    public record Parsed(Value json) implements Provenance {}

    /** A VARIANT and the way into it, as DuckDB writes that. */
    public record PathRead(Value source, Value way) implements Provenance {}

    /** Finished SQL. What has other values in it is made from a template instead, and so gets their traits. */
    public Value(String sql, SqlType type) {
        this(sql, type, null, Set.of(Trait.COMPUTED), null);
    }

    /** A column or a variable, or a field of one. */
    public static Value name(String sql, SqlType type) {
        return new Value(sql, type, null, Set.of(), null);
    }

    private static Value known(String sql, SqlType type, String constant) {
        return new Value(sql, type, constant, Set.of(), null);
    }

    /** Fills a {@link SqlTemplate}, working out each argument only once however often it is named. */
    public static Value of(SqlType type, String template, Value... arguments) {
        return SqlTemplate.fill(type, template, arguments);
    }

    /** Fills a template by text alone, as one that holds aggregate or window functions must be. */
    public static Value inline(SqlType type, String template, Value... arguments) {
        return SqlTemplate.substitute(type, template, List.of(arguments), new int[arguments.length]);
    }

    /** Fills a template whose one argument is all the values, with a separator between them. */
    public static Value listed(SqlType type, String template, String separator, List<Value> values) {
        return inline(type, template, new Value(join(separator, values), type).withTraitsOf(values));
    }

    /** The result for the first condition that holds. There is one more result, for when none does. */
    public static Value choice(List<Value> conditions, List<Value> results) {
        Value otherwise = results.get(conditions.size());
        List<Value> branches = new ArrayList<>();
        for (int index = 0; index < conditions.size(); index++) {
            branches.add(inline(otherwise.type, "WHEN $0 THEN $1", conditions.get(index), results.get(index)));
        }
        branches.add(inline(otherwise.type, "ELSE $0", otherwise));
        return listed(otherwise.type, "CASE $0 END", " ", branches);
    }

    /** The first of two values of a type where a condition holds, and otherwise the second. */
    public static Value choice(SqlType type, Value condition, Value met, Value otherwise) {
        return of(type, "CASE WHEN $0 THEN $1 ELSE $2 END", condition, met, otherwise);
    }

    /** The result, or NULL if any of the given values is. */
    public static Value unlessNull(List<Value> given, Value result) {
        Value allKnown = listed(SqlType.BOOLEAN, "$0 IS NOT NULL", " IS NOT NULL AND ", given);
        return inline(result.type, "CASE WHEN $0 THEN $1 END", allKnown, result);
    }

    public static Value text(String text) {
        return known(quote(text), SqlType.VARCHAR, text);
    }

    public static Value truth(boolean truth) {
        return known(truth ? "TRUE" : "FALSE", SqlType.BOOLEAN, String.valueOf(truth));
    }

    public static Value integer(long number) {
        return number(BigDecimal.valueOf(number));
    }

    /** A numeric constant. Snowflake drops the zeros that end its fraction, and makes a FLOAT of what is too long. */
    public static Value number(BigDecimal written) {
        BigDecimal number = written.stripTrailingZeros();
        long wholeDigits = Math.max(1, (long) number.precision() - number.scale());
        int scale = Math.max(0, number.scale());
        if (wholeDigits + scale > SqlType.MAX_PRECISION) {
            return known("CAST('" + number + "' AS DOUBLE)", SqlType.FLOAT, number.toString());
        }
        SqlType type = SqlType.number((int) wholeDigits + scale, scale);
        String digits = number.toPlainString();
        if (type.precision() > SqlType.FAST_PRECISION) {
            return known("CAST('" + digits + "' AS " + type.storage() + ")", type, digits);
        }
        return known(number.signum() < 0 ? "(" + digits + ")" : digits, type, digits);
    }

    /** A string without escapes, a truth value, a number or NULL, as SQL writes it. */
    public static Value literal(String sql) {
        return switch (sql) {
            case "NULL" -> NULL;
            case "TRUE", "FALSE" -> truth(sql.equals("TRUE"));
            default -> sql.startsWith("'") ? text(sql.substring(1, sql.length() - 1)) : number(new BigDecimal(sql));
        };
    }

    /** The number that text spells, or null. */
    public static @Nullable BigDecimal parseNumber(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** A DuckDB string constant that lies on one line. */
    public static String quote(String text) {
        String quoted = Dialect.DUCKDB.literal(text);
        if (text.indexOf('\n') < 0 && text.indexOf('\r') < 0 && text.indexOf('\0') < 0) {
            return quoted;
        }
        // One call, since DuckDB limits how deep a chain of operators may nest.
        return "concat("
                + quoted.replace("\n", "', chr(10), '")
                        .replace("\r", "', chr(13), '")
                        .replace("\0", "', chr(0), '") + ")";
    }

    /** The SQL of each value, with a separator between them. */
    public static String join(String separator, List<Value> values) {
        StringJoiner sql = new StringJoiner(separator);
        for (Value value : values) {
            sql.add(value.sql());
        }
        return sql.toString();
    }

    public Kind kind() {
        return type.kind();
    }

    public boolean is(Kind kind) {
        return type.kind() == kind;
    }

    /** The same expression, taken to have another type. */
    public Value as(SqlType other) {
        return new Value(sql, other, constant, traits, provenance);
    }

    /** The same expression, known to be got from something. */
    Value from(Provenance origin) {
        return new Value(sql, type, null, traits, origin);
    }

    /** DuckDB's own cast to what holds a type. */
    public Value storedAs(SqlType other) {
        return inline(other, "CAST($0 AS " + other.storage() + ")", this);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isVolatile() {
        return has(Trait.VOLATILE);
    }

    public Value with(Trait trait) {
        return with(Set.of(trait));
    }

    public Value with(Set<Trait> more) {
        if (constant != null || traits.containsAll(more)) {
            return this;
        }
        Set<Trait> all = EnumSet.copyOf(more);
        all.addAll(traits);
        return new Value(sql, type, null, all, provenance);
    }

    Value withTraitsOf(List<Value> parts) {
        Value whole = this;
        for (Value part : parts) {
            whole = whole.with(part.traits);
        }
        return whole;
    }

    @Override
    public String toString() {
        return sql;
    }
}
