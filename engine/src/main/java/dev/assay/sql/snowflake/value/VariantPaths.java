package dev.assay.sql.snowflake.value;

import dev.assay.sql.Dialect;
import dev.assay.sql.Parser;
import dev.assay.sql.SqlText;
import dev.assay.sql.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Paths into semi-structured values. */
public final class VariantPaths {

    private VariantPaths() {}

    /** The steps of a path such as {@code a.b[0]."c d"}, as GET_PATH and FLATTEN take it. */
    public static List<Value> parse(String path) {
        Parser parser = SqlText.of(path, Dialect.SNOWFLAKE).parser();
        List<Value> steps = new ArrayList<>();
        while (!parser.atEnd()) {
            boolean bracketed = parser.accept("[");
            if (!bracketed && !steps.isEmpty() && !parser.accept(".") && !parser.accept(":")) {
                throw new Refusal("Invalid extraction path '" + path + "'");
            }
            Token token = parser.next();
            if (bracketed && token.kind() == Token.Kind.NUMBER) {
                steps.add(Value.number(new BigDecimal(token.value())));
            } else {
                String written =
                        path.substring(token.span().start(), token.span().end());
                steps.add(Value.text(token.kind() == Token.Kind.WORD ? written : token.value()));
            }
            if (bracketed && !parser.accept("]")) {
                throw new Refusal("Invalid extraction path '" + path + "'");
            }
        }
        return steps;
    }

    /** Follows keys, which are strings, and indexes, which are numbers. What is not there is NULL. */
    public static Value get(Value variant, List<Value> steps) {
        Value result = variant;
        List<Value> constants = new ArrayList<>();
        for (Value step : steps) {
            if (isPlainConstant(step)) {
                constants.add(step);
            } else {
                result = computedStep(follow(result, constants), step);
                constants.clear();
            }
        }
        return follow(result, constants);
    }

    /** A string without its quotes, a JSON null as NULL, and anything else as it is held. */
    static Value unwrap(Value variant) {
        // The end of a path is read as text at once, which saves writing it out as JSON and parsing it again.
        return variant.provenance() instanceof Value.PathRead path
                ? Value.of(SqlType.VARCHAR, "json_extract_string($0, $1)", path.source(), path.way())
                : Value.of(SqlType.VARCHAR, "json_extract_string($0, '$')", variant);
    }

    /** The column that the value was read from, where it is the end of a path into one. */
    static @Nullable Value columnOf(Value variant) {
        return variant.provenance() instanceof Value.PathRead path
                        && !path.source().has(Trait.COMPUTED)
                ? path.source()
                : null;
    }

    private static boolean isPlainConstant(Value step) {
        String constant = step.constant();
        if (constant == null || constant.isEmpty() || constant.equals("*")) {
            return false;
        }
        return step.is(Kind.VARCHAR)
                || (!constant.startsWith("-") && step.type().scale() == 0);
    }

    /** DuckDB follows a JSON pointer much faster than a path, but in a pointer a key of digits is also an index. */
    private static Value follow(Value variant, List<Value> steps) {
        if (steps.isEmpty()) {
            return variant;
        }
        StringBuilder path = new StringBuilder("$");
        StringBuilder pointer = new StringBuilder();
        boolean hasDigits = false;
        for (Value step : steps) {
            String text = String.valueOf(step.constant());
            hasDigits |= text.chars().allMatch(Character::isDigit);
            pointer.append('/').append(text.replace("~", "~0").replace("/", "~1"));
            path.append(
                    step.is(Kind.VARCHAR)
                            ? ".\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\""
                            : "[" + text + "]");
        }
        Value way = Value.text((hasDigits ? path : pointer).toString());
        Value source = variant.provenance() instanceof Value.Parsed parsed ? parsed.json() : variant;
        Value found =
                Value.of(SqlType.VARIANT, "json_extract($0, $1)", source, way).from(new Value.PathRead(source, way));
        return steps.get(steps.size() - 1).is(Kind.VARCHAR) ? found : Variants.fromElement(found);
    }

    private static Value computedStep(Value variant, Value step) {
        if (step.is(Kind.VARIANT)) {
            Value index = Value.of(SqlType.INTEGER, "TRY_CAST(CAST($0 AS VARCHAR) AS BIGINT)", step);
            return Value.of(
                    SqlType.VARIANT,
                    "coalesce($0, $1)",
                    computedStep(variant, index),
                    computedStep(variant, unwrap(step)));
        }
        if (step.is(Kind.VARCHAR)) {
            String pointer = "'/' || replace(replace($1, '~', '~0'), '/', '~1')";
            return Value.of(
                    SqlType.VARIANT,
                    "CASE WHEN starts_with($0, '{') THEN json_extract($0, " + pointer + ") END",
                    variant,
                    step);
        }
        String index = "CASE WHEN $1 < 0 THEN error('Invalid extraction path: an array index cannot be negative')"
                + " ELSE CAST($1 AS BIGINT) END";
        return Variants.fromElement(
                Value.of(SqlType.VARIANT, "json_extract($0, '$[' || " + index + " || ']')", variant, step));
    }
}
