package dev.assay.sql;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** DuckDB, and dbt-duckdb. */
final class DuckDbDialect implements Dialect, AdapterConventions {
    private final Set<Syntax> syntax = EnumSet.of(
            Syntax.NESTED_COMMENTS,
            Syntax.DIGIT_SEPARATORS,
            Syntax.BRACKET_ARRAYS,
            Syntax.ONLY_TABLES,
            Syntax.POSTFIX_NULL_TESTS,
            Syntax.IMPLICIT_LATERAL,
            Syntax.LATERAL_ALIASES,
            Syntax.ROW_VALUES,
            Syntax.SESSION_KEYWORDS,
            Syntax.USING_KEEPS_ORDER);
    private final Set<Capability> capabilities = EnumSet.of(
            Capability.DATABASES,
            Capability.BINDING_REFERENCES,
            Capability.MATERIALIZED_VIEWS,
            Capability.MACRO_FUNCTIONS,
            Capability.EXTERNAL_FILES,
            Capability.ENFORCED_KEYS,
            Capability.DISTINCT_FLOATS);

    @Override
    public String adapter() {
        return "duckdb";
    }

    @Override
    public AdapterConventions conventions() {
        return this;
    }

    @Override
    public boolean has(Syntax wanted) {
        return syntax.contains(wanted);
    }

    @Override
    public boolean has(Capability wanted) {
        return capabilities.contains(wanted);
    }

    @Override
    public String key(String stored) {
        return stored.toLowerCase(Locale.ROOT);
    }

    @Override
    public String relationClass() {
        return "DuckDBRelation";
    }

    @Override
    public List<String> visibleFields() {
        return List.of("path", "external_root", "extensions");
    }

    /** DuckDB names a database after its file. */
    @Override
    public Optional<String> impliedDatabase(Function<String, Optional<String>> fields) {
        String path = fields.apply("path").orElse(":memory:");
        String file = path.replaceFirst("\\?.*", "").replaceFirst(".*[/\\\\:]", "");
        String stem = file.lastIndexOf('.') > 0 ? file.substring(0, file.lastIndexOf('.')) : file;
        return Optional.of(path.startsWith(":memory:") || stem.isEmpty() ? "memory" : stem);
    }

    @Override
    public List<String> macroFiles() {
        return List.of("duckdb/external.sql");
    }

    @Override
    public String defaultSchema() {
        return "main";
    }

    @Override
    public Set<String> integerTypes() {
        Set<String> types = new HashSet<>(AdapterConventions.super.integerTypes());
        types.addAll(List.of("tinyint", "hugeint", "utinyint", "usmallint", "uinteger", "ubigint", "uhugeint"));
        types.addAll(List.of("int1", "int", "short", "long", "signed"));
        return types;
    }
}
