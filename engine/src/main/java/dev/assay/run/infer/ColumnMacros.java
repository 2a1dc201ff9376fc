package dev.assay.run.infer;

import dev.assay.compile.adapter.DbtRelation;
import dev.assay.project.Config;
import dev.assay.sql.Dialect;
import dev.assay.template.value.Arguments;
import dev.assay.template.value.Callable;
import dev.assay.template.value.Parameters;
import dev.assay.template.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stand-ins for the macros that write out a relation's columns. The real ones would list only those that are known so
 * far, and so cut a later model off from the source. These give SQL that says what is wanted of the relation.
 */
final class ColumnMacros {
    private final Dialect dialect;
    private final Function<DbtRelation, Optional<Shape>> shapes;

    ColumnMacros(Dialect dialect, Function<DbtRelation, Optional<Shape>> shapes) {
        this.dialect = dialect;
        this.shapes = shapes;
    }

    Config overrides(boolean incremental) {
        Map<String, @Nullable Object> macros = new HashMap<>();
        macros.put("dbt_utils.star", (Callable) this::star);
        macros.put("dbt_utils.union_relations", (Callable) this::union);
        macros.put("fivetran_utils.union_relations", (Callable) this::union);
        macros.put("fivetran_utils.fill_staging_columns", (Callable) this::stagingColumns);
        macros.put("is_incremental", incremental);
        return new Config(macros);
    }

    private String star(Arguments arguments) {
        Parameters given =
                arguments.bind("star", "from", "relation_alias?", "except?", "prefix?", "suffix?", "*", "**");
        String qualifier = Values.isTrue(given.get("relation_alias")) ? given.text("relation_alias") + "." : "";
        List<String> except = names(given.get("except"));
        String prefix = given.text("prefix", "");
        String suffix = given.text("suffix", "");
        Shape shape = given.get("from") instanceof DbtRelation relation
                ? shapes.apply(relation).orElse(null)
                : null;
        if (shape == null || (shape.isOpen() && (prefix + suffix).isEmpty())) {
            return "\n" + qualifier + allBut(except) + "\n";
        }
        StringJoiner items = new StringJoiner(", ").setEmptyValue(qualifier + "*");
        for (String name : shape.names()) {
            if (except.stream().noneMatch(name::equalsIgnoreCase)) {
                items.add(qualifier
                        + dialect.quote(name)
                        + ((prefix + suffix).isEmpty() ? "" : " as " + dialect.quote(prefix + name + suffix)));
            }
        }
        return items.toString();
    }

    private String union(Arguments arguments) {
        Parameters given = arguments.bind(
                "union_relations",
                "relations",
                "column_override?",
                "include?",
                "exclude?",
                "source_column_name?",
                "where?",
                "**");
        List<String> include = names(given.get("include"));
        Object origin = given.has("source_column_name") ? given.get("source_column_name") : "_dbt_source_relation";
        String items = (origin == null ? "" : "'' as " + origin + ", ")
                + (include.isEmpty() ? allBut(names(given.get("exclude"))) : String.join(", ", include));
        String filter = Values.isTrue(given.get("where")) ? " where " + given.text("where") : "";
        StringJoiner union = new StringJoiner("\nunion all by name\n", "\n", "\n");
        for (Object relation : Values.list(given.get("relations"))) {
            union.add("(select " + items + " from " + Values.str(relation) + filter + ")");
        }
        return union.toString();
    }

    private String stagingColumns(Arguments arguments) {
        Parameters given = arguments.bind("fill_staging_columns", "source_columns", "staging_columns");
        StringJoiner items = new StringJoiner(", ");
        for (Object entry : Values.list(given.get("staging_columns"))) {
            Map<@Nullable Object, @Nullable Object> column = Values.dict(entry);
            String name = Values.str(column.get("name"));
            String written = Values.isTrue(column.get("quote")) ? dialect.quote(dialect.fold(name)) : name;
            items.add("cast(" + written + " as " + Values.str(column.get("datatype")) + ") as "
                    + Objects.requireNonNullElse(column.get("alias"), written));
        }
        return items.toString();
    }

    private static String allBut(List<String> excluded) {
        return excluded.isEmpty() ? "*" : "* exclude (" + String.join(", ", excluded) + ")";
    }

    private static List<String> names(@Nullable Object list) {
        List<String> names = new ArrayList<>();
        if (Values.isTrue(list)) {
            Values.list(list).forEach(name -> names.add(Values.str(name)));
        }
        return names;
    }
}
