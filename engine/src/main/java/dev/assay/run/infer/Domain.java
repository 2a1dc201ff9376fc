package dev.assay.run.infer;

import dev.assay.sql.Dialect;
import dev.assay.sql.StandardType;
import dev.assay.warehouse.DataType;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of value that inference tells apart. Where evidence is equally strong, the earlier one is chosen. */
public enum Domain {
    JSON("variant|object|array.*|map.*|jsonb?|struct.*|.*\\[]"),
    TEXT("(ci)?text.*|(fixed)?string.*|n?(var)?char.*|bpchar.*|name|uuid|xml|tsvector"),
    /** A number with a fraction. */
    DECIMAL(
            "(number|numeric|decimal)\\s*\\(\\d+,\\s*[1-9]\\d*\\)|float\\d*|real|double.*|money|decfloat|decimal\\d+\\(.*"),
    /** A number of which no fraction is known. */
    INTEGER(
            "(number|numeric|decimal)\\b.*|u?(tiny|small|big|huge|byte)?int(eger|\\d+)?|(small|big)?serial|oid|varint|bignum"),
    TIMESTAMP("timestamp.*|datetime.*"),
    DATE("date(32)?"),
    TIME("time(tz)?\\b.*"),
    BOOLEAN("bool(ean)?"),
    BINARY("(var)?binary.*|bytea|blob");

    private static final int MOST_DIGITS = 30;
    private static final Pattern MOMENT = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?([ T]\\d.*)?");

    private final Pattern types;

    Domain(String types) {
        this.types = Pattern.compile(types);
    }

    /** The domain of a type that is written as SQL, or null for one such as GEOGRAPHY. */
    public static @Nullable Domain ofType(String type) {
        String name = DataType.unwrapped(type);
        for (Domain domain : values()) {
            if (domain.types.matcher(name).matches()) {
                return domain;
            }
        }
        return null;
    }

    /** What a string spells. */
    public static Domain ofText(String text) {
        if (isNumber(text)) {
            return text.contains(".") ? DECIMAL : INTEGER;
        }
        if (MOMENT.matcher(text).matches()) {
            return text.length() > "2000-01-01".length() ? TIMESTAMP : DATE;
        }
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? BOOLEAN : TEXT;
    }

    /** Whether text is digits, perhaps with a minus and a fraction. It is asked of every value, and so uses no pattern. */
    static boolean isNumber(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int point = text.indexOf('.');
        for (int at = start; at < text.length(); at++) {
            if (at != point && (text.charAt(at) < '0' || text.charAt(at) > '9')) {
                return false;
            }
        }
        int digits = (point < 0 ? text.length() : point) - start;
        return digits > 0 && digits <= MOST_DIGITS && point != text.length() - 1;
    }

    public boolean isNumeric() {
        return this == INTEGER || this == DECIMAL;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP;
    }

    /** Whether values of the two can stand for each other. */
    public boolean isAkinTo(Domain other) {
        return this == other || (isNumeric() && other.isNumeric()) || (isTemporal() && other.isTemporal());
    }

    /** The type of an inferred column. */
    String type(Dialect dialect) {
        return switch (this) {
            case JSON -> dialect.typeName(StandardType.JSON);
            case TIMESTAMP -> dialect.typeName(StandardType.TIMESTAMP);
            case BINARY -> "text";
            case DECIMAL -> "numeric(18,2)";
            case INTEGER -> "bigint";
            case TEXT, DATE, TIME, BOOLEAN -> name().toLowerCase(Locale.ROOT);
        };
    }

    /** In words for the user. */
    String noun() {
        return switch (this) {
            case JSON -> "JSON";
            case TEXT -> "text";
            case BINARY -> "bytes";
            case DECIMAL, INTEGER -> "a number";
            case TIMESTAMP, DATE, TIME, BOOLEAN -> "a " + name().toLowerCase(Locale.ROOT);
        };
    }
}
