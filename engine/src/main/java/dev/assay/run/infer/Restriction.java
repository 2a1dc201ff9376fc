package dev.assay.run.infer;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A condition on one value.
 *
 * @param values constants as text; for an operator with a pattern, Java's regular expressions
 */
public record Restriction(Operator operator, List<String> values) {
    private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

    static final Restriction NOT_NULL = new Restriction(Operator.NOT_NULL, List.of());
    static final Restriction UNIQUE = new Restriction(Operator.UNIQUE, List.of());

    /** What a restriction asks. */
    public enum Operator {
        IN,
        NOT_IN,
        LESS,
        AT_LEAST,
        GREATER,
        AT_MOST,
        MATCHES,
        MATCHES_NONE,
        NULL,
        NOT_NULL,
        /** No other row has the value. */
        UNIQUE,
        /** A row of another table has the value. */
        REFERENCES;

        Operator negated() {
            return switch (this) {
                case IN -> NOT_IN;
                case NOT_IN -> IN;
                case LESS -> AT_LEAST;
                case AT_LEAST -> LESS;
                case GREATER -> AT_MOST;
                case AT_MOST -> GREATER;
                case MATCHES -> MATCHES_NONE;
                case MATCHES_NONE -> MATCHES;
                case NULL -> NOT_NULL;
                case NOT_NULL -> NULL;
                case UNIQUE, REFERENCES -> this;
            };
        }

        /** The same comparison with its sides exchanged. */
        Operator mirrored() {
            return switch (this) {
                case LESS -> GREATER;
                case GREATER -> LESS;
                case AT_LEAST -> AT_MOST;
                case AT_MOST -> AT_LEAST;
                default -> this;
            };
        }

        public boolean isBound() {
            return this != mirrored();
        }
    }

    static Restriction of(Operator operator, String value) {
        return new Restriction(operator, List.of(value));
    }

    /** The regular expression that matches what a LIKE pattern does, and little else that could be made up. */
    static String ofLike(String pattern) {
        StringBuilder regex = new StringBuilder();
        for (int index = 0; index < pattern.length(); index++) {
            char letter = pattern.charAt(index);
            regex.append(
                    switch (letter) {
                        case '%' -> ".*";
                        case '_' -> ".";
                        default -> "\\^$.|?*+()[]{}".indexOf(letter) < 0 ? String.valueOf(letter) : "\\" + letter;
                    });
        }
        return regex.toString();
    }

    Restriction negatedIf(boolean negated) {
        return negated ? new Restriction(operator.negated(), values) : this;
    }

    /** Whether a value that is not NULL meets it. What it asks of other rows is taken as met. */
    public boolean allows(String value) {
        return switch (operator) {
            case IN -> lists(value);
            case NOT_IN -> !lists(value);
            case LESS -> compare(value, values.get(0)) < 0;
            case AT_LEAST -> compare(value, values.get(0)) >= 0;
            case GREATER -> compare(value, values.get(0)) > 0;
            case AT_MOST -> compare(value, values.get(0)) <= 0;
            case MATCHES -> matches(value);
            case MATCHES_NONE -> !matches(value);
            case NULL -> false;
            case NOT_NULL, UNIQUE, REFERENCES -> true;
        };
    }

    /** The number that a text spells, if it spells one. */
    public static @Nullable BigDecimal number(String text) {
        return Domain.isNumber(text) ? new BigDecimal(text) : null;
    }

    /** Numbers are compared by value, and ISO dates and times as their text is. */
    public static int compare(String left, String right) {
        BigDecimal first = number(left);
        BigDecimal second = first == null ? null : number(right);
        return first != null && second != null
                ? first.compareTo(second)
                : plain(left).compareTo(plain(right));
    }

    private static String plain(String value) {
        if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
            return value.toLowerCase(Locale.ROOT);
        }
        return value.endsWith(" 00:00:00") ? value.substring(0, value.lastIndexOf(' ')) : value;
    }

    private boolean lists(String value) {
        return values.contains(value) || values.stream().anyMatch(listed -> compare(value, listed) == 0);
    }

    private boolean matches(String value) {
        try {
            return values.stream()
                    .anyMatch(regex -> PATTERNS.computeIfAbsent(regex, absent -> Pattern.compile(regex, Pattern.DOTALL))
                            .matcher(value)
                            .matches());
        } catch (PatternSyntaxException ofAnotherFlavour) {
            return operator == Operator.MATCHES;
        }
    }
}
