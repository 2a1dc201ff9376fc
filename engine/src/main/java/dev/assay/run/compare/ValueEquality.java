package dev.assay.run.compare;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.assay.run.context.CellText;
import dev.assay.warehouse.DataType;
import dev.assay.warehouse.DataType.Family;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Says when two values of a column are equal, however their types spell them. Values are text as {@link CellText} writes it. */
final class ValueEquality {

    /** Beyond 13 digits, a sum of floats depends on the order of its terms. */
    private static final double FLOAT_NOISE = 1e-13;

    private static final double LARGEST_WHOLE_FLOAT = 0x1p53;
    private static final int OFFSET_LENGTH = "+00:00".length();

    private final Family family;
    private final BigDecimal tolerance;

    ValueEquality(ComparedColumn column) {
        Set<Family> both = EnumSet.of(
                DataType.of(column.before().type()).family(),
                DataType.of(column.after().type()).family());
        if (both.stream().allMatch(each -> each.isNumber() || each == Family.BOOLEAN)) {
            this.family = both.contains(Family.FLOAT) ? Family.FLOAT : Family.EXACT;
        } else if (both.contains(Family.JSON) || column.after().type().endsWith("]")) {
            this.family = Family.JSON;
        } else {
            this.family = both.equals(Set.of(Family.MOMENT)) ? Family.MOMENT : Family.TEXT;
        }
        this.tolerance = family.isNumber() ? column.tolerance() : BigDecimal.ZERO;
    }

    /** Whether values of different forms can still be equal. */
    boolean isLoose() {
        return family == Family.FLOAT || tolerance.signum() > 0;
    }

    /** The form that all the spellings of a value have. Text that is no value of the column's kind stays as it is. */
    @Nullable
    String form(@Nullable String value) {
        try {
            return value == null
                    ? null
                    : switch (family) {
                        case EXACT, FLOAT -> number(value);
                        case MOMENT -> moment(value);
                        case JSON -> json(value);
                        default -> value;
                    };
        } catch (NumberFormatException | DateTimeException another) {
            return value;
        }
    }

    /** Whether two forms stand for equal values. */
    boolean same(@Nullable String first, @Nullable String second) {
        if (Objects.equals(first, second) || !isLoose()) {
            return Objects.equals(first, second);
        }
        double one = size(first);
        double other = size(second);
        if (!Double.isFinite(one) || !Double.isFinite(other)) {
            return false;
        }
        double larger = Math.max(Math.abs(one), Math.abs(other));
        boolean whole = one % 1 == 0 && other % 1 == 0 && larger <= LARGEST_WHOLE_FLOAT;
        return (family == Family.FLOAT && !whole && Math.abs(one - other) <= larger * FLOAT_NOISE)
                || (tolerance.signum() > 0
                        && new BigDecimal(first)
                                        .subtract(new BigDecimal(second))
                                        .abs()
                                        .compareTo(tolerance)
                                <= 0);
    }

    /** Orders forms: numbers by size, and NULL last. */
    int order(@Nullable String first, @Nullable String second) {
        int bySize =
                family.isNumber() && !Objects.equals(first, second) ? Double.compare(size(first), size(second)) : 0;
        return bySize != 0
                ? bySize
                : Comparator.nullsLast(Comparator.<String>naturalOrder()).compare(first, second);
    }

    /** A number's form without the digits that are noise in a float. */
    static String rounded(String form) {
        return Float.toString((float) size(form));
    }

    private static double size(@Nullable String form) {
        try {
            return form == null ? Double.NaN : Double.parseDouble(form);
        } catch (NumberFormatException noNumber) {
            return Double.NaN;
        }
    }

    private static String number(String value) {
        if (value.equals("true") || value.equals("false")) {
            return value.equals("true") ? "1" : "0";
        }
        return isPlainNumber(value)
                ? withoutTrailingZeros(value)
                : new BigDecimal(value.strip()).stripTrailingZeros().toPlainString();
    }

    /** Zero, or digits with no zero in front, and perhaps a point, as most numbers are. They need no parsing. */
    private static boolean isPlainNumber(String value) {
        int point = value.indexOf('.');
        for (int at = 0; at < value.length(); at++) {
            if (at != point && (value.charAt(at) < '0' || value.charAt(at) > '9')) {
                return false;
            }
        }
        return value.equals("0") || (!value.isEmpty() && value.charAt(0) > '0');
    }

    private static String withoutTrailingZeros(String number) {
        int point = number.indexOf('.');
        int end = number.length();
        while (point >= 0 && end > point && (number.charAt(end - 1) == '0' || end - 1 == point)) {
            end--;
        }
        return number.substring(0, end);
    }

    /** A date is its midnight, and a time with no zone is in UTC. */
    private static String moment(String value) {
        int clock = value.indexOf(':');
        if (clock < 0 || value.endsWith("Z")) {
            return clock < 0 ? value + " 00:00:00" : value.substring(0, value.length() - 1);
        }
        if (value.length() - OFFSET_LENGTH < clock || "+-".indexOf(value.charAt(value.length() - OFFSET_LENGTH)) < 0) {
            return value;
        }
        OffsetDateTime zoned = OffsetDateTime.parse(value.replace(' ', 'T'));
        return String.valueOf(
                CellText.of(zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()));
    }

    /** Text that spells no JSON is the string that a VARIANT of it would be. */
    private static String json(String value) {
        try {
            return (value.isBlank() ? new JsonPrimitive(value) : sorted(JsonParser.parseString(value))).toString();
        } catch (JsonParseException text) {
            return new JsonPrimitive(value).toString();
        }
    }

    private static JsonElement sorted(JsonElement value) {
        if (value instanceof JsonObject object) {
            JsonObject fields = new JsonObject();
            new TreeMap<>(object.asMap()).forEach((name, field) -> fields.add(name, sorted(field)));
            return fields;
        }
        if (value instanceof JsonArray array) {
            array.asList().replaceAll(ValueEquality::sorted);
        }
        return value instanceof JsonPrimitive number && number.isNumber()
                ? new JsonPrimitive(number.getAsBigDecimal().stripTrailingZeros())
                : value;
    }
}
