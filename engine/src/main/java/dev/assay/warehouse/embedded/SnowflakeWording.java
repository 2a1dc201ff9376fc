package dev.assay.warehouse.embedded;

import dev.assay.sql.snowflake.value.Conversions;
import dev.assay.warehouse.WarehouseException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells DuckDB's errors in the terms of the Snowflake SQL that the user wrote. */
final class SnowflakeWording {
    /** DuckDB's kinds of error. Those of the first group are found before a row is read, and so quote no value. */
    private static final Pattern HEADING = Pattern.compile(
            "(?:(Binder|Parser|Catalog)|Conversion|Invalid Input|Out of Range|Constraint|Not implemented|Mismatch Type) Error: ");

    /** What the translation adds to a name so that DuckDB tells it from others. */
    private static final Pattern STORAGE_SUFFIX = Pattern.compile("(#\\d+)?~[0-9a-f]{1,8}\\b");

    private static final String NOT_GROUPED = " is neither an aggregate nor in the GROUP BY clause";
    private static final String GROUP_IT = "Add it to GROUP BY, or put it inside an aggregate such as ANY_VALUE.";
    private static final String OWN_LEVEL = "Work it out in a subquery or a WITH clause first.";
    private static final String TOO_LARGE = "Number out of representable range: ";

    /** The first rule whose pattern matches the start of a message gives the whole message. */
    private static final List<Wording> WORDINGS = List.of(
            new Wording(
                    "column \"?(?:_t\\d+|_chain|entry)\"? must appear in the GROUP",
                    "A column" + NOT_GROUPED,
                    GROUP_IT),
            new Wording("column \"?(.*?)\"? must appear in the GROUP", "'$1'" + NOT_GROUPED, GROUP_IT),
            new Wording("WHERE clause cannot contain agg", "An aggregate cannot stand in WHERE", "Use HAVING."),
            new Wording(
                    "(WHERE|HAVING) clause cannot contain window",
                    "A window function cannot stand in $1",
                    "Use QUALIFY."),
            new Wording("([A-Z ]+) clause cannot contain agg", "An aggregate cannot stand in $1", OWN_LEVEL),
            new Wording("([A-Z ]+) clause cannot contain window", "A window function cannot stand in $1", OWN_LEVEL),
            new Wording(
                    "aggregate function calls cannot be nested", "An aggregate cannot stand inside another", OWN_LEVEL),
            new Wording(
                    "aggregate function calls cannot contain window",
                    "A window function cannot stand inside an aggregate",
                    OWN_LEVEL),
            new Wording(
                    "window function(?: calls cannot be nested|s are not allowed in window)",
                    "A window function cannot stand inside another",
                    OWN_LEVEL),
            new Wording("at least one window function must appear", "QUALIFY needs a window function", "Use WHERE."),
            new Wording(
                    "The combining JOIN type must be", "A lateral relation cannot be in a RIGHT or FULL join", null),
            new Wording("subqueries in lambda", "A subquery in a lambda cannot run offline", OWN_LEVEL),
            new Wording(
                    "No function matches|Could not choose a best candidate|Cannot (?:compare|mix) values|Unimplemented type for cast|Cannot deduce",
                    "Invalid argument types for an operator, a function or a window's frame",
                    "Cast its arguments to the types that it takes."),
            new Wording(
                    "Could not convert string [\"'](-?[\\d.]*\\d)[\"'] to DECIMAL(\\(\\d+,\\d+\\))",
                    TOO_LARGE + "type NUMBER$2, value $1",
                    null),
            new Wording(
                    "Could not convert string [\"'](.*)[\"'] to (?:DECIMAL|DOUBLE|U?INT)",
                    "Numeric value '$1' is not recognized",
                    null),
            new Wording(
                    "(?:Could not cast|Casting) value \"?([^\\s\"]+)\"? to (?:type )?DECIMAL(\\(\\d+,\\d+\\))",
                    TOO_LARGE + "type NUMBER$2, value $1",
                    null),
            new Wording("(?:Type \\S+ with value|Failed to cast decimal value) (\\S+) ", TOO_LARGE + "$1", null),
            new Wording("Overflow in \\w+ of \\S+ \\((.*?)\\)", TOO_LARGE + "$1", null),
            new Wording(
                    "More than one row returned by a subquery", "Single-row subquery returns more than one row", null),
            new Wording("NOT NULL constraint failed: [^.]*\\.(.*)", "NULL result in the non-nullable column $1", null));

    /** Snowflake's names for the types that DuckDB holds its values in. */
    private static final Map<String, String> TYPES = Map.of(
            "DECIMAL|U?(?:TINY|SMALL|BIG|HUGE)INT|INTEGER(?:_LITERAL)?|U?INT\\d+", "NUMBER",
            "DOUBLE", "FLOAT",
            "BLOB", "BINARY",
            "TIMESTAMP WITH TIME ZONE|TIMESTAMPTZ", "TIMESTAMP_LTZ",
            "STRING_LITERAL", "VARCHAR");

    private record Wording(
            Pattern start, String message, @Nullable String hint) {
        Wording(String start, String message, @Nullable String hint) {
            this(Pattern.compile("^(?:" + start + ").*", Pattern.DOTALL), message, hint);
        }
    }

    private SnowflakeWording() {}

    /** Does work on DuckDB, and rewords its failure. */
    static <T> T around(Supplier<T> work) {
        try {
            return work.get();
        } catch (WarehouseException failure) {
            throw of(failure);
        }
    }

    private static WarehouseException of(WarehouseException failure) {
        String whole = String.valueOf(failure.getMessage()).replace(Conversions.NO_NUMBER, "");
        Matcher heading = HEADING.matcher(whole);
        if (!heading.lookingAt()) {
            return failure;
        }
        String lead = heading.group(1) == null ? WarehouseException.RUN_ERROR : "";
        String message = STORAGE_SUFFIX.matcher(whole.substring(heading.end())).replaceAll("");
        for (Wording wording : WORDINGS) {
            Matcher known = wording.start().matcher(message);
            if (known.matches()) {
                return failure.saying(lead + known.replaceFirst(wording.message()), wording.hint());
            }
        }
        if (whole.startsWith("Invalid Input")) {
            // These are the translation's own errors, in Snowflake's words already.
            return failure.saying(lead + whole.substring(heading.end()), null);
        }
        message = message.lines().findFirst().orElse("").replaceFirst(" when casting from source column .*", "");
        for (Map.Entry<String, String> type : TYPES.entrySet()) {
            message = message.replaceAll("\\b(?:" + type.getKey() + ")\\b", type.getValue());
        }
        return failure.saying(lead + message, null);
    }
}
