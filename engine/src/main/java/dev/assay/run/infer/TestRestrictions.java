package dev.assay.run.infer;

import dev.assay.project.Config;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.sql.Dialect;
import dev.assay.sql.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the well-known generic tests of a column ask of each of its values. */
final class TestRestrictions {
    private final Dialect dialect;
    private final Function<String, Optional<String>> constants;

    TestRestrictions(Dialect dialect, Function<String, Optional<String>> constants) {
        this.dialect = dialect;
        this.constants = constants;
    }

    /** Nothing for a test that is not known. */
    List<Restriction> of(String test, Config arguments) {
        return switch (test.replaceFirst("^expect_column_values?_", "")) {
            case "not_null", "to_not_be_null" -> List.of(Restriction.NOT_NULL);
            case "not_null_proportion" ->
                arguments.text("at_most").isEmpty() ? List.of(Restriction.NOT_NULL) : List.of();
            case "unique", "to_be_unique" -> List.of(Restriction.UNIQUE);
            case "accepted_values" -> listed(Operator.IN, arguments, "values");
            case "to_be_in_set" -> listed(Operator.IN, arguments, "value_set");
            case "not_accepted_values" -> listed(Operator.NOT_IN, arguments, "values");
            case "to_not_be_in_set" -> listed(Operator.NOT_IN, arguments, "value_set");
            case "accepted_range" -> range(arguments, arguments.flag("inclusive", true));
            case "to_be_between" -> range(arguments, !arguments.flag("strictly", false));
            case "to_match_regex" -> patterns(Operator.MATCHES, regexes(arguments, "regex"));
            case "to_match_regex_list" -> patterns(Operator.MATCHES, regexes(arguments, "regex_list"));
            case "to_not_match_regex" -> patterns(Operator.MATCHES_NONE, regexes(arguments, "regex"));
            case "to_match_like_pattern" -> patterns(Operator.MATCHES, likes(arguments, "like_pattern"));
            case "to_match_like_pattern_list" -> patterns(Operator.MATCHES, likes(arguments, "like_pattern_list"));
            case "to_not_match_like_pattern" -> patterns(Operator.MATCHES_NONE, likes(arguments, "like_pattern"));
            case "lengths_to_equal" -> lengths(arguments.text("value").orElse(""));
            case "lengths_to_be_between" ->
                lengths(arguments.text("min_value").orElse("1") + ","
                        + arguments.text("max_value").orElse(""));
            default -> List.of();
        };
    }

    private static List<Restriction> listed(Operator operator, Config arguments, String key) {
        boolean quoted = arguments.flag("quote", arguments.flag("quote_values", true));
        List<String> values = arguments.texts(key).stream()
                .map(value -> quoted ? value.replace("''", "'") : value.replaceAll("^'(.*)'$", "$1"))
                .toList();
        return values.isEmpty() ? List.of() : List.of(new Restriction(operator, values));
    }

    private List<Restriction> range(Config arguments, boolean inclusive) {
        List<Restriction> bounds = new ArrayList<>();
        arguments
                .text("min_value")
                .flatMap(constants)
                .ifPresent(
                        least -> bounds.add(Restriction.of(inclusive ? Operator.AT_LEAST : Operator.GREATER, least)));
        arguments
                .text("max_value")
                .flatMap(constants)
                .ifPresent(most -> bounds.add(Restriction.of(inclusive ? Operator.AT_MOST : Operator.LESS, most)));
        return bounds;
    }

    /** The tests search for an expression, which they write into a string of SQL. */
    private List<String> regexes(Config arguments, String key) {
        boolean escaped = dialect.has(Syntax.BACKSLASH_ESCAPES) && !arguments.flag("is_raw", false);
        return arguments.texts(key).stream()
                .map(regex -> escaped ? regex.replace("\\\\", "\\") : regex)
                .map(regex -> regex.replace("[:digit:]", "0-9")
                        .replace("[:alpha:]", "A-Za-z")
                        .replace("[:alnum:]", "A-Za-z0-9"))
                .map(regex -> ".*(?:" + regex + ").*")
                .toList();
    }

    private static List<String> likes(Config arguments, String key) {
        return arguments.texts(key).stream().map(Restriction::ofLike).toList();
    }

    private static List<Restriction> lengths(String bounds) {
        return bounds.matches("\\d{1,4}(,\\d{0,9})?")
                ? patterns(Operator.MATCHES, List.of(".{" + bounds + "}"))
                : List.of();
    }

    private static List<Restriction> patterns(Operator operator, List<String> regexes) {
        // On PostgreSQL, dbt_expectations takes NULL for text that does not match.
        return regexes.isEmpty() ? List.of() : List.of(new Restriction(operator, regexes), Restriction.NOT_NULL);
    }
}
