package dev.assay.sql.snowflake.value;

import dev.assay.sql.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a session has chosen, as far as it bears on values.
 *
 * @param parameters those that were set, by their upper-case names
 * @param caveats gathers those of the session's statements
 */
public record SessionState(String database, String schema, Map<String, String> parameters, Set<Caveat> caveats) {

    /** The DuckDB variable that holds the current time where the clock is not the system's. */
    public static final String CLOCK_VARIABLE = "assay_now";

    /** CURRENT_TIMESTAMP. It is read when the query runs, so a view does not keep the time at which it was made. */
    public static final Value NOW = new Value(
            "coalesce(CAST(getvariable('" + CLOCK_VARIABLE + "') AS TIMESTAMPTZ), now())", SqlType.TIMESTAMP_LTZ);

    /** The parameter under which a function in another language gives made-up values, and not an error. */
    public static final String MAKES_UP_VALUES = "ASSAY_MAKES_UP_VALUES";

    /** The parameter under which a value that cannot be converted gives NULL, and not an error. */
    public static final String NULLS_FOR_ERRORS = "ASSAY_NULLS_FOR_ERRORS";

    /** What the catalog then gives as the size of a table, whose real size is unknown. Macros leave small ones out. */
    public static final int MADE_UP_ROW_COUNT = 1_000_000;

    private static final Set<String> OTHER_CHOICES =
            Set.of("TWO_DIGIT_CENTURY_START", "DEFAULT_NULL_ORDERING", "ROLE", "WAREHOUSE", MAKES_UP_VALUES);

    public boolean makesUpValues() {
        return parameters().containsKey(MAKES_UP_VALUES);
    }

    public void note(Caveat caveat) {
        caveats.add(caveat);
    }

    /** Notes that a column's type is shown, whose size may be one that was not declared but inferred. */
    public void noteShown(SqlType type) {
        if (type.sameAs(SqlType.VARCHAR) || (type.is(Kind.NUMBER) && type.precision() == SqlType.FAST_PRECISION)) {
            note(Caveat.SIZES);
        }
    }

    /** To be asked only where a value depends on it, since falling back on UTC is a caveat. */
    public String timeZone() {
        noteTimeZone();
        return parameters.getOrDefault("TIMEZONE", "UTC");
    }

    /** The name of the session's ROLE, WAREHOUSE, USER or the like, which it lacks offline unless USE gave one. */
    public String nameOf(String thing) {
        if (!parameters.containsKey(thing)) {
            note(Caveat.IDENTITY);
        }
        return parameters.getOrDefault(thing, "ASSAY");
    }

    /** 0 for Snowflake's legacy rules, or the first day of the week from 1 for Monday to 7. */
    public int weekStart() {
        return Integer.parseInt(parameters.getOrDefault("WEEK_START", "0"));
    }

    public int weekOfYearPolicy() {
        return Integer.parseInt(parameters.getOrDefault("WEEK_OF_YEAR_POLICY", "0"));
    }

    int twoDigitCenturyStart() {
        return Integer.parseInt(parameters.getOrDefault("TWO_DIGIT_CENTURY_START", "1970"));
    }

    /** What a bare TIMESTAMP means. */
    public Kind timestampKind() {
        return Kind.valueOf(parameters.getOrDefault("TIMESTAMP_TYPE_MAPPING", "TIMESTAMP_NTZ"));
    }

    /** The parameters that were set and that bear on values, as text that is equal for equal choices. */
    public String choices() {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, String> parameter : new TreeMap<>(parameters).entrySet()) {
            if (bearsOnValues(parameter.getKey())) {
                text.append(parameter).append(' ');
            }
        }
        return text.toString();
    }

    void noteTimeZone() {
        if (!parameters.containsKey("TIMEZONE")) {
            note(Caveat.TIME_ZONE);
        }
    }

    /** A session in UTC that has chosen no formats. */
    SessionState neutral() {
        return new SessionState(database, schema, Map.of("TIMEZONE", "UTC"), caveats);
    }

    public static boolean bearsOnValues(String parameter) {
        return parameter.startsWith("TIME")
                || parameter.startsWith("WEEK")
                || parameter.endsWith("PUT_FORMAT")
                || OTHER_CHOICES.contains(parameter);
    }

    public SessionState using(String otherDatabase, String otherSchema) {
        return new SessionState(otherDatabase, otherSchema, parameters, caveats);
    }

    /** This state with a parameter set or, for null, unset. */
    public SessionState with(String parameter, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(parameters);
        if (value == null) {
            changed.remove(parameter);
        } else {
            changed.put(parameter, value);
        }
        return new SessionState(database, schema, changed, caveats);
    }

    /** The full name that a statement means by a name of one, two or three parts. */
    public TableName qualify(List<String> parts) {
        if (parts.size() > 3) {
            throw new Refusal("The name " + String.join(".", parts) + " has too many parts");
        }
        return TableName.of(parts, database, schema);
    }
}
