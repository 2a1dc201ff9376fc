package dev.assay.warehouse;

import dev.assay.sql.Capability;
import dev.assay.sql.Dialect;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column's type, taken apart.
 *
 * @param base its name in lower case, without a length, precision or scale
 * @param size its length or precision; 0 where it has none
 */
public record DataType(String base, int size) {

    private static final Pattern COLLATION = Pattern.compile("(?i) collate '([^']*)'$");

    /** The kinds of type that are treated alike, each with a pattern for the names that warehouses give them. */
    public enum Family {
        TEXT("text|(fixed)?string|n?varchar|character( varying)?|(bp)?char|name"),
        EXACT("number|numeric|decimal\\d*|integer|u?(tiny|small|big|huge)?int\\d*|uinteger"),
        FLOAT("float\\d*|real|double( precision)?"),
        BOOLEAN("bool(ean)?"),
        /** Dates and timestamps. */
        MOMENT("date(time)?\\d*|timestamp[a-z_ ]*"),
        JSON("variant|object|array|jsonb?"),
        OTHER(".*");

        private final Pattern names;

        Family(String names) {
            this.names = Pattern.compile(names, Pattern.DOTALL);
        }

        public boolean isNumber() {
            return this == EXACT || this == FLOAT;
        }

        /** Whether a warehouse would convert values to compare them with another family's, so that '007' equals 7. */
        public boolean clashesWith(Family other) {
            boolean isOpen = this == JSON || this == OTHER || other == JSON || other == OTHER;
            return this != other && !isOpen && !(isNumber() && other.isNumber());
        }

        /** Whether a type, written as SQL, is of this family. */
        public boolean includes(String type) {
            return of(type).family() == this;
        }
    }

    /** A wrapper that only says how values are stored, as in {@code Nullable(String)}, is passed over. */
    public static DataType of(String sql) {
        String text = unwrapped(sql);
        int open = text.indexOf('(');
        int close = text.lastIndexOf(')');
        if (open < 0 || close < open) {
            return new DataType(text, 0);
        }
        String first = text.substring(open + 1, close).split(",", 2)[0].strip();
        boolean sized = !first.isEmpty() && first.length() < 10 && first.chars().allMatch(Character::isDigit);
        String base = text.substring(0, open).strip() + text.substring(close + 1);
        return new DataType(base, sized ? Integer.parseInt(first) : 0);
    }

    /** A type in lower case, without such a wrapper or a collation. */
    public static String unwrapped(String sql) {
        String text = withoutCollation(sql).strip().toLowerCase(Locale.ROOT);
        return isWrapped(text) ? unwrapped(text.substring(text.indexOf('(') + 1, text.length() - 1)) : text;
    }

    /** The specification after a type's COLLATE, if it has one. */
    public static Optional<String> collationOf(String sql) {
        return COLLATION.matcher(sql).results().map(found -> found.group(1)).findFirst();
    }

    public static String withoutCollation(String sql) {
        return COLLATION.matcher(sql).replaceFirst("");
    }

    /** A type with the collation of another in place of its own. */
    public static String collatedLike(String sql, String model) {
        return withoutCollation(sql)
                + collationOf(model).map(name -> " collate '" + name + "'").orElse("");
    }

    private static boolean isWrapped(String sql) {
        String text = sql.toLowerCase(Locale.ROOT);
        return text.startsWith("nullable(") || text.startsWith("lowcardinality(");
    }

    /** A type to cast to that never cuts text short. */
    public static String unbounded(String sql) {
        return Family.TEXT.includes(sql) && !isWrapped(sql) ? "text" : sql;
    }

    public Family family() {
        return Stream.of(Family.values())
                .filter(family -> family.names.matcher(base).matches())
                .findFirst()
                .orElseThrow();
    }

    /** Whether this is text with room for less than another type of text can hold. */
    public boolean isShorterTextThan(DataType other) {
        return family() == Family.TEXT
                && other.family() == Family.TEXT
                && size > 0
                && (other.size == 0 || other.size > size);
    }

    /** What a contract compares: the type as the dialect's driver reports it, whatever its size. */
    public String contractName(Dialect dialect) {
        Family family = family();
        boolean merged = switch (family) {
            case TEXT -> true;
            case FLOAT -> !dialect.has(Capability.DISTINCT_FLOATS);
            case EXACT -> dialect.has(Capability.ONE_EXACT_TYPE);
            case BOOLEAN, MOMENT, JSON, OTHER -> false;
        };
        return merged ? family.name() : dialect.conventions().contractName(base);
    }
}
