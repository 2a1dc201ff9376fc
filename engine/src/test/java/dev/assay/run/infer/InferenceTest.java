package dev.assay.run.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.result.Status;
import dev.assay.settings.Setting;
import dev.assay.testing.Bench;
import dev.assay.testing.Bench.Engine;
import dev.assay.testing.InlineProject;
import dev.assay.testing.Results;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The columns and types of sources that have no data. */
class InferenceTest {
    private static final String SOURCES = """
            -- models/sources.yml --
            sources: [{name: raw, tables: [{name: orders}, {name: customers}]}]
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            x::date                           # DATE
            x * 2                             # NUMBER(38,0)
            round(x, 2)                       # NUMBER
            upper(x)                          # VARCHAR
            x:a.b::int                        # VARIANT
            iff(x, 1, 0)                      # BOOLEAN
            x = 'paid'                        # VARCHAR
            x > '2024-01-31'                  # DATE
            x > current_timestamp()           # TIMESTAMP_NTZ
            to_date(x, 'DD/MM/YYYY')          # VARCHAR
            try_cast(x as int)                # VARCHAR
            coalesce(x, 0.5)                  # NUMBER(18,2)
            parse_json(x):a                   # VARCHAR
            x like array_to_string(x, ',')    # VARIANT
            to_timestamp(x || ' ' || y) > x   # DATE
            """)
    void typesAColumnByItsUse(String use, String type) {
        try (Bench bench = empty("-- models/m.sql --\nselect " + use + " as y from {{ source('raw', 'orders') }}\n")) {
            bench.build().assertSucceeded();

            assertThat(bench.columns("orders")).first().asString().startsWith("X " + type);
        }
    }

    @Test
    void followsNamesThroughStarsMacrosAndLaterModels() {
        try (Bench bench = empty("""
                -- models/staged.sql --
                with source as (select * from {{ source('raw', 'orders') }}) select * from source
                -- packages.yml --
                packages: [{package: dbt-labs/dbt_utils, version: 1.3.0}]
                -- models/passed.sql --
                -- A comment that the macro's text would otherwise join.
                {%- set columns = dbt_utils.star(ref('staged')) %}
                select {{ columns }} from {{ ref('staged') }}
                -- models/mart.sql --
                select o.shipped_at, customer_name, quantity, c.id * 1 as n
                from {{ ref('passed') }} o join {{ source('raw', 'customers') }} c on c.id = o.buyer
                """)) {
            Results results = bench.build().assertSucceeded();

            assertThat(names(bench, "orders")).isEqualTo("BUYER NUMBER, QUANTITY NUMBER, SHIPPED_AT TIMESTAMP_NTZ");
            assertThat(names(bench, "customers")).isEqualTo("ID NUMBER, CUSTOMER_NAME VARCHAR");
            assertThat(results.of("orders").notes())
                    .singleElement()
                    .asString()
                    .contains("Columns guessed from the SQL: BUYER, QUANTITY, SHIPPED_AT.")
                    .contains("from the name alone: QUANTITY, SHIPPED_AT.");
        }
    }

    @Test
    void goesOnPastASeedThatCannotBeReadAndACopyFromAStage() {
        try (Bench bench = empty("""
                -- seeds/odd.csv --
                id,,name
                -- seeds/loaded.csv --
                id
                -- dbt_project.yml --
                seeds: {+post-hook: "copy into {{ this }} from @files"}
                -- models/m.sql --
                select id from {{ source('raw', 'orders') }} join {{ ref('loaded') }} using (id)
                """)) {
            Results results = bench.build();

            assertThat(results.problem("odd")).contains("seeds/odd.csv");
            assertThat(results.of("m").status()).isEqualTo(Status.SUCCESS);
            assertThat(results.run().caveats().keySet()).anyMatch(caveat -> caveat.contains("loaded no rows"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void readsASourceInTheWarehousesOwnCatalogWhereItIs(String generate) {
        Results results =
                InlineProject.of(folder, """
                -- models/sources.yml --
                sources: [{name: information_schema, tables: [{name: tables}]}]
                -- models/m.sql --
                select table_name from {{ source('information_schema', 'tables') }}
                """).with(Setting.GENERATE, generate).build();

        assertThat(results.of("m").status()).isEqualTo(Status.SUCCESS);
    }

    @Test
    void keepsTheLetterCaseOfAListedColumnThatIsReadInQuotes() {
        try (Bench bench = empty("""
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders, columns: [{name: paidAt, data_type: date}, {name: id, data_type: int}]}]}]
                -- models/m.sql --
                {{ config({"alias": "m", "meta": {"key": "id"}}) }}
                select "paidAt", id as "id" from {{ source('raw', 'orders') }}
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.columns("orders")).containsExactly("paidAt DATE", "ID NUMBER(38,0)");
        }
    }

    @Test
    void failsATestOfColumnsAndOnlyWarnsOfOneThatNeedsRows() {
        try (Bench bench = empty("""
                -- seeds/years.csv --
                n
                2023
                -- tests/has_year.sql --
                select 1 as one where not exists (select 1 from {{ ref('years') }} where n = 2023)
                -- models/m.sql --
                select id from {{ source('raw', 'orders') }}
                -- models/m.yml --
                models:
                  - name: m
                    data_tests:
                      - dbt_expectations.expect_table_columns_to_contain_set: {name: has_total, column_list: [total]}
                """)) {
            Results results = bench.build();

            assertThat(results.of("has_year").status()).isEqualTo(Status.WARN);
            assertThat(results.of("has_total").status()).isEqualTo(Status.FAIL);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ dbt_utils.union_relations([source('raw', 'orders'), source('raw', 'customers')]) }}",
                "{{ dbt_utils.union_relations(dbt_utils.get_relations_by_pattern('raw', '%')) }}",
                "select * from {{ source('raw', 'orders') }} union all select * from {{ source('raw', 'customers') }}"
            })
    void givesTheTablesOfAUnionWhatALaterModelAsks(String union) {
        try (Bench bench = empty("-- models/united.sql --\n-- {{ source('raw', 'orders') }}\n" + union
                + "\n-- models/m.sql --\nselect seen::date as day from {{ ref('united') }}")) {
            bench.build().assertSucceeded();

            assertThat(Stream.of("orders", "customers").map(bench::columns)).contains(List.of("SEEN DATE"));
        }
    }

    @Test
    void takesTypesFromTheRowsOfAUnitTestAndFromFivetransListOfColumns() {
        try (Bench bench = empty("""
                -- packages.yml --
                packages: [{local: utils}]
                -- utils/dbt_project.yml --
                name: fivetran_utils
                -- utils/macros/fill.sql --
                {% macro fill_staging_columns(source_columns, staging_columns) %}{{ source_columns[0].name }}{% endmacro %}
                -- models/staged.sql --
                {% set held = adapter.get_columns_in_relation(source('raw', 'customers')) if execute else [{'name': 'x'}] %}
                select {{ fivetran_utils.fill_staging_columns(held, [{'name': 'y', 'datatype': 'float'}]) }} from {{ source('raw', 'customers') }}
                -- models/m.sql --
                select x from {{ source('raw', 'orders') }}
                -- models/m.yml --
                unit_tests:
                  - {name: u, model: m, given: [{input: "source('raw', 'orders')", rows: [{x: 2024-01-31}]}], expect: {rows: [{x: 2024-01-31}]}}
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.columns("orders")).containsExactly("X DATE");
            assertThat(bench.columns("customers")).singleElement().asString().matches("Y (FLOAT|NUMBER).*");
        }
    }

    @Test
    void warnsOfANameThatIsNearlyAnother() {
        Results results = project("""
                -- models/a.sql --
                select amount from {{ source('raw', 'orders') }}
                -- models/b.sql --
                select amuont from {{ source('raw', 'orders') }}
                """).build();

        assertThat(results.of("orders").warnings())
                .singleElement()
                .asString()
                .contains("AMUONT (models/b.sql:1) is nearly raw.orders.AMOUNT (models/a.sql:1)");
    }

    @Test
    void refusesAnUnknownNameWhereTheColumnsAreKnown() {
        Results results = project("""
                -- models/sources.yml --
                sources:
                  - name: raw
                    tables:
                      - {name: orders, columns: [{name: id, data_type: int}, {name: amount, data_type: float}]}
                      - {name: customers}
                -- catalog.json --
                {"sources": {"source.shop.raw.customers": {"columns": {"NAME": {"type": "TEXT", "index": 1}}}}}
                -- models/a.sql --
                select amuont from {{ source('raw', 'orders') }}
                -- models/b.sql --
                select nmae from {{ source('raw', 'customers') }}
                """).with(Setting.CATALOG, "catalog.json").build();

        assertThat(results.problem("a")).contains("models/a.sql:1", "Did you mean 'AMOUNT'?");
        assertThat(results.problem("b")).contains("models/b.sql:1", "Did you mean 'NAME'?");
    }

    @Test
    void namesBothPlacesOfAContradiction() {
        Results results = project("""
                -- models/a.sql --
                select x:key as y from {{ source('raw', 'orders') }}
                -- models/b.sql --
                select dateadd(day, 1, x) as y from {{ source('raw', 'orders') }} where x > current_date
                """).build();

        assertThat(results.of("orders").warnings())
                .singleElement()
                .asString()
                .contains("raw.orders.X is read as JSON at models/a.sql:1 and as a date at models/b.sql:1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{\"sources\": {",
                "{\"nodes\": {}}",
                "{\"sources\": {\"source.shop.raw.orders\": {}}}",
                "{\"sources\": {\"source.shop.raw.orders\": {\"columns\": {\"A\": {\"type\": \"int); drop\"}}}}}"
            })
    void namesADamagedCatalog(String catalog) {
        Results results = project(
                        "-- models/a.sql --\nselect a from {{ source('raw', 'orders') }}\n-- catalog.json --\n"
                                + catalog)
                .with(Setting.CATALOG, "catalog.json")
                .build();

        assertThat(results.run().succeeded()).isFalse();
        assertThat(results.run().problems()).singleElement().asString().contains("catalog.json", "dbt docs generate");
    }

    @Test
    void reportsOnlyTheSourcesThatASelectionReads() {
        InlineProject project = project("""
                -- models/asked.sql --
                select id from {{ source('raw', 'orders') }}
                -- models/named.sql --
                select id from raw.customers
                """);

        assertThat(reportedFor("asked", project)).containsExactlyInAnyOrder("orders", "asked");
        assertThat(reportedFor("named", project)).containsExactlyInAnyOrder("customers", "named");
    }

    @Test
    void reportsEveryErrorOfAChainOnNoRows() {
        Results results = project("""
                -- models/first.sql --
                select id, no_such_function(id) as broken from {{ source('raw', 'orders') }}
                -- models/second.sql --
                select id, missing from {{ ref('first') }}
                -- models/growing.sql --
                {{ config(materialized='incremental') }}
                select id from {{ ref('first') }}
                {% if is_incremental() %} where id > (select max(absent.id) from {{ this }}) {% endif %}
                -- models/sound.sql --
                select count(*) as n from {{ ref('first') }}
                -- packages.yml --
                packages: [{package: dbt-labs/dbt_utils, version: 1.3.0}]
                -- models/schema.yml --
                models:
                  - name: sound
                    columns:
                      - {name: n, data_tests: [not_null, dbt_utils.at_least_one]}
                      - {name: gone, data_tests: [unique]}
                """).build();

        assertThat(results.verdicts())
                .contains("first error", "second error", "growing error", "sound success", "unique_sound_gone error");
        assertThat(results.problem("second")).contains("Invalid identifier 'MISSING'");
        assertThat(results.of("sound").warnings()).singleElement().asString().contains("has no column 'gone'");
        assertThat(results.of("not_null_sound_n").rowsChecked()).isZero();
        assertThat(results.of("dbt_utils_at_least_one_sound_n").status()).isEqualTo(Status.WARN);
    }

    @Test
    void failsATestOfColumnsOnNoRowsThoughItAlsoReadsTheTable() {
        Results results = project("""
                -- models/m.sql --
                select id from {{ source('raw', 'orders') }}
                -- tests/by_template.sql --
                {% set names = adapter.get_columns_in_relation(ref('m')) | map(attribute='name') | list %}
                select count(*) as n from {{ ref('m') }} having {{ 'TOTAL' not in names }}
                -- tests/by_catalog.sql --
                select count(*) as n from {{ ref('m') }}
                having not exists (select 1 from information_schema.columns where column_name = 'TOTAL')
                -- tests/by_rows.sql --
                select count(*) as n from {{ ref('m') }} having count(*) = 0
                """).build();

        assertThat(results.verdicts()).contains("by_template fail 1", "by_catalog fail 1", "by_rows warn 1");
    }

    @Test
    void saysWhatAModelNeedsWhoseTemplateAsksForMoreThanIsKnown() {
        Results results = project("""
                -- models/m.sql --
                {% set columns = adapter.get_columns_in_relation(source('raw', 'orders')) %}
                select {% for column in columns if column.name.startswith('TAG') %}{{ column.name }}{% endfor %}
                from {{ source('raw', 'orders') }}
                """).build();

        assertThat(results.of("m").notes()).anyMatch(note -> note.contains("Give a catalog"));
    }

    @Test
    void leavesANamedSandboxAsItIs() {
        try (Bench bench = new Bench(Engine.SNOWFLAKE_OFFLINE, folder, """
                -- models/log.sql --
                {{ config(materialized='incremental') }} select {{ var('run') }} as run
                """)) {
            bench.build(1);
            bench.with(Setting.EMPTY, "true")
                    .with(Setting.FULL_REFRESH, "true")
                    .build(2)
                    .assertSucceeded();
            bench.with(Setting.EMPTY, "false")
                    .with(Setting.FULL_REFRESH, "false")
                    .build(3);

            assertThat(bench.rows("log", "run")).containsExactly("1", "3");
        }
    }

    private Bench empty(String files) {
        return new Bench(Engine.SNOWFLAKE_OFFLINE, folder, SOURCES + files).with(Setting.EMPTY, "true");
    }

    private InlineProject project(String files) {
        return InlineProject.of(folder, SOURCES).write(files).with(Setting.EMPTY, "true");
    }

    private static Stream<String> reportedFor(String selection, InlineProject project) {
        Results results = project.with(Setting.SELECT, selection).build().assertSucceeded();
        return results.run().results().stream().map(result -> result.node().name());
    }

    private static String names(Bench bench, String table) {
        return String.join(", ", bench.columns(table)).replaceAll("\\([\\d,]+\\)", "");
    }
}
