package dev.assay.sql.snowflake.value;

import dev.assay.sql.snowflake.routine.JsonWriter;
import dev.assay.sql.snowflake.routine.StoredJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Builds and takes apart arrays and objects, which are held as {@link StoredJson}. A JSON null is the JSON text
 * {@code null}, apart from SQL's NULL. Where an array holds SQL's NULL it holds {@link #UNDEFINED}.
 */
public final class Variants {
    public static final String UNDEFINED = "CAST('\"" + StoredJson.UNDEFINED + "\"' AS JSON)";

    private static final String JOINED_PAIRS =
            "CASE WHEN list_unique(list_transform($0, lambda _pair: _pair['k'])) < len($0) THEN error('Duplicate field key')"
                    + " ELSE CAST('{' || array_to_string(list_transform($0,"
                    + " lambda _pair: to_json(_pair['k']) || ':' || _pair['v']), ',') || '}' AS JSON) END";

    private static final String PAIRS = "CASE WHEN $0 IS NOT NULL THEN"
            + " list_transform(list_zip(CAST(json_keys($0) AS VARCHAR[]), CAST(json_extract($0, '$.*') AS JSON[])),"
            + " lambda _member: {'k': _member[1], 'v': CAST(_member[2] AS VARCHAR)}) END";

    private Variants() {}

    /** What an array holds for a VARIANT that may be NULL. */
    public static Value toElement(Value variant) {
        return Value.of(variant.type(), "coalesce($0, " + UNDEFINED + ")", variant);
    }

    /** The VARIANT that an element of an array stands for. */
    public static Value fromElement(Value element) {
        return SqlTemplate.bind(element, held -> Value.of(SqlType.VARIANT, "nullif($0, " + UNDEFINED + ")", held));
    }

    /** Whether SQL's NULL may stand in an array anywhere in a value. */
    public static Value mayHaveGap(Value json) {
        return Value.of(SqlType.BOOLEAN, "contains($0, '" + StoredJson.UNDEFINED.charAt(0) + "')", json);
    }

    /** SQL's NULL in place of a JSON null. */
    public static Value withoutJsonNull(Value value) {
        return value.is(Kind.VARIANT) ? Value.of(value.type(), "CASE WHEN $0 <> 'null' THEN $0 END", value) : value;
    }

    /** A DuckDB list of an array's elements as they are held; empty for any other value, and NULL for NULL. */
    public static Value elements(Value array) {
        // Without the cast, DuckDB does not make a list of a constant NULL.
        return Value.of(SqlType.NULL, "CAST(json_extract($0, '$[*]') AS JSON[])", array);
    }

    /** The ARRAY of a DuckDB list of held elements. */
    public static Value ofElements(Value list) {
        return Value.of(SqlType.ARRAY, "to_json($0)", list);
    }

    /** The VARIANT of a string, or the ARRAY of a DuckDB list of strings. It remembers them, which spares parsing it. */
    public static Value ofStrings(Value held) {
        Value json = Value.of(held.is(Kind.VARCHAR) ? SqlType.VARIANT : SqlType.ARRAY, "to_json($0)", held);
        return json.from(new Value.Strings(held));
    }

    /** The ARRAY of some VARIANTs. */
    public static Value array(List<Value> variants) {
        return Value.listed(
                SqlType.ARRAY,
                "json_array($0)",
                ", ",
                variants.stream().map(Variants::toElement).toList());
    }

    /**
     * The OBJECT of some strings and VARIANTs. A pair whose key is NULL is left out.
     *
     * @param keepNulls whether a NULL value becomes a JSON null, as against leaving its pair out
     */
    public static Value object(List<Value> keys, List<Value> variants, boolean keepNulls) {
        String text = keepNulls ? "coalesce(CAST($1 AS VARCHAR), 'null')" : "CAST($1 AS VARCHAR)";
        Map<String, Value> sorted = new TreeMap<>(StoredJson.KEY_ORDER);
        List<Value> pairs = new ArrayList<>();
        for (int index = 0; index < keys.size(); index++) {
            Value key = keys.get(index);
            Value held = variants.get(index).provenance() instanceof Value.Digits digits
                    ? digits.text()
                    : variants.get(index);
            pairs.add(Value.of(SqlType.NULL, "{'k': $0, 'v': " + text + "}", key, held));
            String name = key.constant();
            if (name != null) {
                Value member =
                        Value.of(SqlType.VARCHAR, "$0 || " + text, Value.text(JsonWriter.quote(name) + ":"), held);
                if (sorted.put(name, member) != null) {
                    throw new Refusal("Duplicate field key '" + name + "'");
                }
            }
        }
        if (sorted.size() < keys.size()) {
            return ofPairs(Value.listed(SqlType.NULL, "[$0]", ", ", pairs));
        }
        String members = sorted.isEmpty() ? "''" : "concat_ws(',', $0)";
        return Value.listed(
                SqlType.OBJECT, "CAST(concat('{', " + members + ", '}') AS JSON)", ", ", List.copyOf(sorted.values()));
    }

    /** The OBJECT of a DuckDB list of structs, each with a key {@code k} and JSON text {@code v}; NULLs are left out. */
    public static Value ofPairs(Value list) {
        String present = "list_sort(list_filter($0, lambda _pair: _pair['k'] IS NOT NULL AND _pair['v'] IS NOT NULL))";
        return SqlTemplate.bindAll(SqlType.OBJECT, JOINED_PAIRS, Value.of(SqlType.NULL, present, list));
    }

    /** An object's members in the form that {@link #ofPairs} takes. */
    public static Value pairs(Value object) {
        return Value.of(SqlType.NULL, PAIRS, object);
    }

    /** A row for each constant or NULL. They travel as one JSON text, which costs DuckDB far less than a constant each. */
    public static Value unnested(List<Value> constants, SqlType type) {
        StringJoiner cells = new StringJoiner(",", "[", "]");
        for (Value cell : constants) {
            cells.add(cell.constant() == null ? "null" : JsonWriter.quote(cell.constant()));
        }
        return Value.inline(
                type,
                "CAST(unnest(CAST(CAST($0 AS JSON) AS VARCHAR[])) AS " + type.storage() + ")",
                Value.text(cells.toString()));
    }
}
