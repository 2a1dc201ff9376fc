package dev.assay.run.build;

import dev.assay.problem.AssayException;
import dev.assay.project.Source;
import dev.assay.run.context.RunContext;
import dev.assay.sql.Capability;
import dev.assay.template.value.Values;
import dev.assay.warehouse.RelationKind;
import dev.assay.warehouse.RelationOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A source of dbt-duckdb that is read from files, and not from a table. */
record ExternalLocation(Source source, Map<String, @Nullable Object> fields) {
    private static final String KEY = "external_location";

    /** How each {@code formatter} writes a field's name, and the sign that stands doubled for itself. */
    private static final Map<String, Pattern> PLACEHOLDERS = Map.of(
            "newstyle", Pattern.compile("\\{(?<name>\\w+)}|(?<sign>[{}])\\k<sign>"),
            "oldstyle", Pattern.compile("%\\((?<name>\\w+)\\)s|(?<sign>%)%"),
            "template", Pattern.compile("\\$(?<sign>\\$)|\\$\\{?(?<name>\\w+)}?"));

    static Optional<ExternalLocation> of(Source source, RunContext run) {
        if (!run.dialect().has(Capability.EXTERNAL_FILES)) {
            return Optional.empty();
        }
        Map<String, @Nullable Object> fields = new HashMap<>(Map.of(
                "name", source.name(),
                "identifier", source.placement().identifier(),
                "schema", source.placement().schema(),
                "database", source.placement().database()));
        fields.putAll(source.config().section("meta").values());
        fields.putAll(source.config().values());
        return fields.get(KEY) == null ? Optional.empty() : Optional.of(new ExternalLocation(source, fields));
    }

    /** Moves the source into the sandbox, as a view of its files. */
    void makeView(Job job) {
        job.run().relations().replace(source);
        job.create(
                job.run().relation(source),
                RelationKind.VIEW,
                job.generated("select * from " + sql()),
                RelationOptions.NONE);
    }

    /** A path in quotes, or the call of a function such as {@code read_csv}. */
    private String sql() {
        String formatter = Values.str(fields.getOrDefault("formatter", "newstyle"));
        Pattern placeholder = PLACEHOLDERS.get(formatter);
        if (placeholder == null) {
            throw new AssayException(
                    "There is no formatter '" + formatter + "'.",
                    source.location(),
                    "Use newstyle, oldstyle or template.");
        }
        Matcher found = placeholder.matcher(Values.str(fields.get(KEY)));
        String location = found.replaceAll(unused -> Matcher.quoteReplacement(
                found.group("name") == null ? found.group("sign") : field(found.group("name"))));
        return location.contains("(") || location.startsWith("'") ? location : "'" + location + "'";
    }

    private String field(String name) {
        if (!fields.containsKey(name)) {
            throw new AssayException(
                    "The " + KEY + " names '" + name + "', which the source does not have.", source.location());
        }
        return Values.str(fields.get(name));
    }
}
