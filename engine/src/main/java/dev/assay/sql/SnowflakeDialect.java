package dev.assay.sql;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Snowflake, and dbt-snowflake. */
final class SnowflakeDialect implements Dialect, AdapterConventions {
    private final Set<Syntax> syntax = EnumSet.of(
            Syntax.SLASH_COMMENTS,
            Syntax.BACKSLASH_ESCAPES,
            Syntax.DOLLAR_NAMES,
            Syntax.LAMBDAS,
            Syntax.COLON_PATHS,
            Syntax.INDIRECT_NAMES,
            Syntax.PIPED_STATEMENTS,
            Syntax.CONNECT_BY,
            Syntax.FLAT_PRECEDENCE,
            Syntax.IMPLICIT_RECURSION,
            Syntax.LATERAL_ALIASES,
            Syntax.BARE_DATE_PARTS,
            Syntax.QUOTED_PIVOT_NAMES);
    private final Set<Capability> capabilities = EnumSet.of(
            Capability.DATABASES,
            Capability.TEMPORARIES_IN_SCHEMAS,
            Capability.RENAME_MOVES,
            Capability.QUERY_TAGS,
            Capability.INSERT_OVERWRITE,
            Capability.CLONES,
            Capability.DYNAMIC_TABLES,
            Capability.PYTHON_MODELS,
            Capability.ENFORCED_LENGTHS,
            Capability.COERCED_TEXT,
            Capability.ONE_EXACT_TYPE,
            Capability.TYPED_VARIANTS);

    @Override
    public String adapter() {
        return "snowflake";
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
    public String fold(String unquoted) {
        return unquoted.toUpperCase(Locale.ROOT);
    }

    @Override
    public String rename(String kind, String from, TableName to) {
        return "alter " + kind + " " + from + " rename to " + to.sql();
    }

    @Override
    public String moment(String literal) {
        return "to_timestamp_tz(" + literal + ")";
    }

    @Override
    public String parsedJson(String text) {
        return "parse_json(" + text + ")";
    }

    @Override
    public String typeName(StandardType type) {
        return switch (type) {
            case JSON -> "variant";
            case TIMESTAMP -> "timestamp_ntz";
            case TIMESTAMPTZ -> "timestamp_tz";
        };
    }

    @Override
    public Optional<String> lastAltered(TableName table) {
        return Optional.of("select max(last_altered) from " + quote(table.database())
                + ".information_schema.tables where table_schema = " + literal(table.schema())
                + " and table_name = " + literal(table.name()));
    }

    @Override
    public String relationClass() {
        return "SnowflakeRelation";
    }

    @Override
    public List<String> visibleFields() {
        return List.of(
                "account",
                "user",
                "warehouse",
                "role",
                "authenticator",
                "query_tag",
                "client_session_keep_alive",
                "host",
                "port",
                "protocol",
                "connect_retries",
                "connect_timeout",
                "oauth_client_id",
                "proxy_host",
                "proxy_port",
                "retry_on_database_errors",
                "retry_all",
                "insecure_mode",
                "reuse_connections");
    }

    @Override
    public boolean writesCheckConstraints() {
        return false;
    }

    @Override
    public boolean quotesByDefault() {
        return false;
    }

    @Override
    public boolean dropsSeedOffsets() {
        return true;
    }

    @Override
    public String now() {
        return "CURRENT_TIMESTAMP()";
    }

    /** To dbt, Snowflake has no integers: they are all numeric. */
    @Override
    public Set<String> integerTypes() {
        return Set.of();
    }

    @Override
    public Set<String> numericTypes() {
        return Set.of("numeric", "decimal", "int", "integer", "bigint", "smallint", "tinyint", "byteint", "number");
    }

    @Override
    public long unboundedSize() {
        return 16_777_216;
    }

    @Override
    public boolean keepsTypeSuffix() {
        return false;
    }
}
