package dev.assay.sql.snowflake.function;

import dev.assay.sql.snowflake.value.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * One function: how it may be called, whether it reads more than one row, and how it is written for DuckDB.
 *
 * @param declaration the text of each {@link Signature}, parted by bars, which is parsed only if the function is used
 */
record FunctionRule(String name, Shape shape, String declaration, Rewrite rewrite) {
    private static final Map<String, List<Signature>> PARSED = new ConcurrentHashMap<>();

    enum Shape {
        SCALAR,
        /** May also be used over a window. */
        AGGREGATE,
        WINDOW
    }

    interface Rewrite {
        Value apply(CallSite call);
    }

    List<Signature> signatures() {
        return PARSED.computeIfAbsent(
                declaration,
                text -> Stream.of(text.split(" \\| ", 0)).map(Signature::parse).toList());
    }
}
