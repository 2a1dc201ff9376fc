package dev.assay.sql.snowflake.query;

import dev.assay.sql.snowflake.value.Refusal;
import dev.assay.sql.snowflake.value.SqlTemplate;
import dev.assay.sql.snowflake.value.SqlType;
import dev.assay.sql.snowflake.value.Trait;
import dev.assay.sql.snowflake.value.Value;
import dev.assay.sql.snowflake.value.VariantPaths;
import dev.assay.sql.snowflake.value.Variants;
import java.util.Set;

/** The entries that FLATTEN finds in one value, as a DuckDB list of structs with KEY, PATH, INDEX and VALUE. */
final class Flattening {
    private static final String PLAIN_KEY = "'[A-Za-z_][A-Za-z0-9_]*'";

    private final Value input;
    private final String path;
    private final boolean outer;
    private final String mode;
    private final boolean hasPaths;

    /** Paths take longer to write than all the rest, so they are NULL unless {@code hasPaths}. */
    Flattening(Value variant, String path, boolean outer, String mode, boolean hasPaths) {
        if (!Set.of("OBJECT", "ARRAY", "BOTH").contains(mode)) {
            throw new Refusal("FLATTEN's MODE must be 'OBJECT', 'ARRAY' or 'BOTH', not '" + mode + "'");
        }
        this.input = VariantPaths.get(variant, VariantPaths.parse(path));
        this.path = path;
        this.outer = outer;
        this.mode = mode;
        this.hasPaths = hasPaths;
    }

    String entries(boolean recursive) {
        Value list =
                SqlTemplate.bind(input, value -> new Value(children(value.sql(), Value.quote(path)), SqlType.NULL));
        if (recursive) {
            list = new Value(descendants(list.sql()), SqlType.NULL).with(Trait.SUBQUERY);
        }
        return orIfEmpty(list, "[{'KEY': NULL, 'PATH': " + Value.quote(path) + ", 'INDEX': NULL, 'VALUE': NULL}]");
    }

    /** The VALUEs alone, which DuckDB lists several times as fast. */
    String values() {
        String members = "json_extract($0, '$.*')";
        String all = "json_extract($0, '$[*]')";
        String elements = "CASE WHEN $1 THEN list_filter(" + all + ", lambda _element: _element <> "
                + Variants.UNDEFINED + ") ELSE " + all + " END";
        Value list = SqlTemplate.bind(
                input,
                value ->
                        Value.inline(SqlType.NULL, byMode("$0", members, elements), value, Variants.mayHaveGap(value)));
        return orIfEmpty(list, "[NULL]");
    }

    private String orIfEmpty(Value list, String none) {
        return outer
                ? Value.of(SqlType.NULL, "CASE WHEN len($0) > 0 THEN $0 ELSE " + none + " END", list)
                        .sql()
                : list.sql();
    }

    /** THIS: the object or array that an entry lies in. */
    Value parent(String entry, boolean recursive) {
        return recursive
                ? Value.of(SqlType.VARIANT, "coalesce(" + entry + ".\"THIS\", $0)", input)
                : input.as(SqlType.VARIANT);
    }

    private String children(String value, String prefix) {
        String key = "CASE WHEN NOT regexp_full_match(_member[1], " + PLAIN_KEY + ") THEN '[''' || _member[1] || ''']'"
                + " WHEN " + prefix + " = '' THEN _member[1] ELSE '.' || _member[1] END";
        String members = "list_transform(list_zip(json_keys(" + value + "), json_extract(" + value
                + ", '$.*')), lambda _member:" + " {'KEY': _member[1], 'PATH': " + path(prefix + " || " + key)
                + ", 'INDEX': CAST(NULL AS BIGINT), 'VALUE': _member[2]})";
        String elements = "list_filter(list_transform(json_extract(" + value + ", '$[*]'), lambda _element, _index:"
                + " {'KEY': CAST(NULL AS VARCHAR), 'PATH': " + path(prefix + " || '[' || (_index - 1) || ']'")
                + ", 'INDEX': _index - 1,"
                + " 'VALUE': _element}), lambda _entry: _entry.\"VALUE\" <> " + Variants.UNDEFINED + ")";
        return byMode(value, members, elements);
    }

    private String byMode(String value, String members, String elements) {
        return switch (mode) {
            case "OBJECT" -> members;
            case "ARRAY" -> elements;
            default -> "CASE WHEN starts_with(" + value + ", '{') THEN " + members + " ELSE " + elements + " END";
        };
    }

    private String path(String written) {
        return hasPaths ? written : "CAST(NULL AS VARCHAR)";
    }

    /** The given entries, each followed by all that lies inside it. */
    private String descendants(String entries) {
        String fields =
                "'KEY': entry.\"KEY\", 'PATH': entry.\"PATH\", 'INDEX': entry.\"INDEX\", 'VALUE': entry.\"VALUE\"";
        String inside = children("_tree.entry.\"VALUE\"", "_tree.entry.\"PATH\"");
        return "(WITH RECURSIVE _tree(entry, parent, place) AS (SELECT _top.entry, CAST(NULL AS JSON), [_top.place]"
                + " FROM unnest(" + entries + ") WITH ORDINALITY AS _top(entry, place)"
                + " UNION ALL SELECT _child.entry, _tree.entry.\"VALUE\", list_append(_tree.place, _child.place)"
                + " FROM _tree, unnest(" + inside + ") WITH ORDINALITY AS _child(entry, place))"
                + " SELECT list({" + fields + ", 'THIS': parent} ORDER BY place) FROM _tree)";
    }
}
