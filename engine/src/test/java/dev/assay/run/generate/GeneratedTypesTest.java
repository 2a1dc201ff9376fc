package dev.assay.run.generate;

import static dev.assay.run.generate.GeneratedRowsTest.SOURCES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.settings.Setting;
import dev.assay.testing.Bench;
import dev.assay.testing.Bench.Engine;
import dev.assay.testing.Results;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated values in each warehouse's own types, and for its own functions. */
class GeneratedTypesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '"', textBlock = """
            SNOWFLAKE_OFFLINE = "number(3,3); char; binary(2); time; object; array; array(number); geography; geometry; object(a varchar, b number); map(varchar, number)"
            POSTGRES_SERVER = "uuid; inet; macaddr; interval; money; timetz; integer[]; text[]; ARRAY; serial; point"
            DUCKDB = "uuid; interval; integer[]; struct(a integer, b varchar); map(varchar, integer); enum('a','b')"
            """)
    void fillAColumnOfEachType(Engine engine, String list) {
        List<String> types = List.of(list.split("; "));
        String columns = each(
                types,
                index -> "{name: c%d, data_type: \"%s\", data_tests: [not_null]},".formatted(index, types.get(index)));
        try (Bench bench = bench(engine, """
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders, columns: [%s]}]}]
                -- models/m.sql --
                select count(*) as n from {{ source('raw', 'orders') }}
                """.formatted(columns))) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "n")).containsExactly("50");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '"', textBlock = """
            SNOWFLAKE_OFFLINE = "st_x(to_geography(a)); time_slice(a, 5, 'minute'); percentile_cont(0.5) within group (order by a)"
            POSTGRES_SERVER = "current_date - a; age(a, b); make_date(a, b, 1); bool_or(a); count(*) filter (where a); a #>> '{x,y}'; a ? 'x'; jsonb_array_length(a); 'x' = any(a); a && array['x']; unnest(a); extract(day from (a - b)); to_timestamp(a); a::uuid; to_date(a, 'DD TMmonth YYYY'); generate_series(a, b, interval '1 month'); (a ->> 'total')::int"
            DUCKDB = "try_cast(a as int) + floor(a); date_diff('day', a, b); strftime(a, '%Y'); list_contains(a, 'x'); a // 2; epoch_ms(a)"
            """)
    void serveEachExpression(Engine engine, String list) {
        List<String> expressions = List.of(list.split("; "));
        String tables = each(expressions, index -> "{name: t" + index + "},");
        String models = each(expressions, index -> """
                -- models/m%1$d.sql --
                {{ config(materialized='table') }} select {%% raw %%}%2$s{%% endraw %%} as v from {{ source('raw', 't%1$d') }}
                """.formatted(index, expressions.get(index)));
        try (Bench bench = bench(
                engine, "-- models/sources.yml --\nsources: [{name: raw, tables: [" + tables + "]}]\n" + models)) {
            bench.build().assertSucceeded();
        }
    }

    @Test
    void giveAKeyTheTypeOfTheUuidThatItMeets() {
        try (Bench bench = bench(Engine.POSTGRES_SERVER, """
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders}, {name: customers, columns: [{name: id, data_type: uuid}]}]}]
                -- models/m.sql --
                select c.id from {{ source('raw', 'orders') }} o join {{ source('raw', 'customers') }} c on c.id = o.buyer
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "id")).hasSizeGreaterThan(30);
        }
    }

    @Test
    void holdTheAddressThatAFilterNames() {
        try (Bench bench = bench(Engine.POSTGRES_SERVER, """
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders, columns: [{name: origin, data_type: inet}]}]}]
                -- models/m.sql --
                select distinct host(origin) as origin from {{ source('raw', 'orders') }} where origin = '::1'
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "origin")).containsExactly("::1");
        }
    }

    @Test
    void sayWhichTypesTheyCannotUseOrFill() {
        try (Bench bench = bench(Engine.POSTGRES_SERVER, """
                -- models/sources.yml --
                sources:
                  - name: raw
                    tables:
                      - name: orders
                        columns: [{name: state, data_type: USER-DEFINED}, {name: days, data_type: daterange}]
                -- models/m.sql --
                select count(state) > 0 as has_state, count(days) as days from {{ source('raw', 'orders') }}
                """)) {
            Results results = bench.build().assertSucceeded();

            assertThat(bench.rows("m", "has_state, days")).containsExactly("true|0");
            assertThat(results.run().results().stream().flatMap(result -> result.outcome().warnings().stream()))
                    .anyMatch(warning ->
                            warning.contains("USER-DEFINED of raw.orders.state cannot be used here, so it is text"))
                    .anyMatch(warning -> warning.contains("No value of the type daterange"));
        }
    }

    @Test
    void keepColumnsApartWhoseNamesDifferOnlyInCase() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders, columns: [
                  {name: Mark, quote: true, data_tests: [not_null, {accepted_values: {values: [quoted]}}]},
                  {name: mark, data_tests: [not_null, {accepted_values: {values: [plain]}}]}]}]}]
                -- models/m.sql --
                select distinct "Mark" as one, mark as other from {{ source('raw', 'orders') }}
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "one, other")).containsExactly("quoted|plain");
        }
    }

    @Test
    void obeyTestsOfTheElementsOfArraysAndOfSplitText() {
        try (Bench bench = bench(Engine.POSTGRES_SERVER, """
                -- models/m.sql --
                select jsonb_array_elements_text(o.data -> 'tags') as tag, unnest(string_to_array(o.data ->> 'ways', ',')) as way,
                    line.data ->> 'sku' as sku
                from {{ source('raw', 'orders') }} o, lateral jsonb_path_query(o.data, '$.cart.lines[*]') as line (data)
                -- models/schema.yml --
                models:
                  - name: m
                    columns:
                      - {name: tag, data_tests: [{accepted_values: {values: [a, b]}}]}
                      - {name: way, data_tests: [{accepted_values: {values: [c, d]}}]}
                      - {name: sku, data_tests: [{dbt_utils.not_null_proportion: {at_least: 0.99}}]}
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "tag, way")).contains("a|c");
        }
    }

    @Test
    void addUpAndReferToRowsByKeysOfSeveralColumns() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- tests/generic/keys.sql --
                {% test primary_key(model, column_names) %}
                select 1 from {{ model }} group by {{ column_names | join(', ') }} having count(*) > 1
                {% endtest %}
                {% test foreign_key(model, fk_column_names, pk_table_name, pk_column_names) %}
                select {{ fk_column_names | join(', ') }} from {{ model }} where {{ fk_column_names | join(' || ') }} is not null
                except select {{ pk_column_names | join(', ') }} from {{ pk_table_name }}
                {% endtest %}
                -- models/sources.yml --
                sources:
                  - name: raw
                    tables:
                      - {name: stock, data_tests: [{primary_key: {column_names: [shop_id, part_id]}}]}
                      - name: orders
                        data_tests:
                          - foreign_key:
                              fk_column_names: [shop, part]
                              pk_table_name: source('raw', 'stock')
                              pk_column_names: [shop_id, part_id]
                -- models/m.sql --
                select (subtotal / 100)::numeric(16, 2) as net, (tax / 100)::numeric(16, 2) as tax, (total / 100)::numeric(16, 2) as gross
                from {{ source('raw', 'orders') }}
                -- models/schema.yml --
                models: [{name: m, data_tests: [{dbt_utils.expression_is_true: {expression: gross - tax = net}}]}]
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "gross > net")).hasSize(50).containsOnly("true");
        }
    }

    @Test
    void serveAModelWhoseCalendarSpansFetchedDates() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/m.sql --
                {% set orders = source('raw', 'orders') %}
                {% set found = run_query("select coalesce(min(day::date), '2020-01-01'), max(day::date) from " ~ orders) %}
                {% set span = found.rows[0] if execute else ['2020-01-01', '2020-02-01'] %}
                with days as ({{ dbt_utils.date_spine('day', "'" ~ span[0] ~ "'::date", "'" ~ span[1] ~ "'::date") }})
                select sum(weight) > 0 as has_weight from days, {{ orders }}
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "has_weight")).containsExactly("true");
        }
    }

    private static String each(List<String> items, IntFunction<String> text) {
        return IntStream.range(0, items.size()).mapToObj(text).collect(Collectors.joining());
    }

    private Bench bench(Engine engine, String files) {
        return new Bench(engine, folder, SOURCES).write(files).with(Setting.GENERATE, "true");
    }
}
