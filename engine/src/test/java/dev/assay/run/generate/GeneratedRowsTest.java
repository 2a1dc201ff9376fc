package dev.assay.run.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.result.Cause;
import dev.assay.settings.Setting;
import dev.assay.testing.Bench;
import dev.assay.testing.Bench.Engine;
import dev.assay.testing.Results;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedRowsTest {
    static final String SOURCES = """
            -- packages.yml --
            packages:
              - {package: dbt-labs/dbt_utils, version: 1.3.0}
              - {package: metaplane/dbt_expectations, version: 0.10.8}
            -- models/sources.yml --
            sources: [{name: raw, tables: [{name: orders}, {name: customers}]}]
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"SNOWFLAKE_OFFLINE", "DUCKDB", "POSTGRES_SERVER"})
    void obeyTheDeclaredTestsAndReachTheLastModel(Engine engine) {
        try (Bench bench = bench(engine, """
                -- models/sources.yml --
                sources:
                  - name: raw
                    tables:
                      - name: customers
                        columns:
                          - {name: id, data_tests: [unique, not_null]}
                          - name: code
                            data_tests: [{dbt_expectations.expect_column_values_to_match_regex: {regex: '^[A-Z]{2}-[0-9]{3}$'}}]
                      - name: orders
                        columns:
                          - {name: buyer, data_tests: [{relationships: {to: "source('raw', 'customers')", field: id}}]}
                          - {name: amount, data_tests: [{dbt_utils.accepted_range: {min_value: 500, max_value: 510}}]}
                -- models/staged.sql --
                select id as order_id, buyer, state, amount, placed from {{ source('raw', 'orders') }}
                -- models/paid.sql --
                select order_id, c.code from {{ ref('staged') }} o join {{ source('raw', 'customers') }} c on c.id = o.buyer
                where o.state = 'paid' and c.tier in ('gold', 'silver') and o.placed between '2019-03-01' and '2019-03-05'
                -- models/schema.yml --
                models:
                  - name: staged
                    columns: [{name: state, data_tests: [not_null, {accepted_values: {name: states, values: [paid, open]}}]}]
                  - name: paid
                    columns: [{name: order_id, data_tests: [unique]}]
                """)) {
            Results results = bench.build().assertSucceeded();

            assertThat(bench.rows("paid", "order_id")).isNotEmpty();
            assertThat(bench.rows("staged", "distinct state")).containsExactly("open", "paid");
            assertThat(bench.rows("staged", "amount")).hasSize(50).contains("null");
            assertThat(results.of("states").cause()).isEqualTo(Cause.RESTATED);
            assertThat(results.of("unique_paid_order_id").cause()).isEqualTo(Cause.NONE);
            assertThat(results.run().warehouse()).contains("with generated rows");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "payload:device.os::string = 'ios' and payload:size::int > 1000",
                "array_size(parse_json(body):items) > 0",
                "to_date(day, 'DD/MM/YYYY') > '2020-01-01'",
                "to_timestamp(day || ' ' || hour) is not null",
                "to_timestamp(sent / 1000) > '2020-01-01'",
                "to_timestamp(payload:export_time::int, 6) > '2020-01-01' and payload:share::number(2, 2) >= 0",
                "is_open = 0 and is_open = 'FALSE'",
                "split_part(version, '.', 2)::int = 7",
                "email like '%@corp.example' and not is_test",
                "parse_ip(address, 'INET'):family = 4",
                "created_at > dateadd(hour, -30, current_timestamp())",
                "case when kind = 'a' then 'x' when size > 900 then 'y' end = 'y'",
                "datediff(minute, created_at, shipped_at) > 0",
                "array_contains('gift'::variant, payload:tags) and arrays_overlap(labels, ['a', 'b'])",
                "array_size(array_except(parse_json(body), array_construct('x', 'y'))) = 0",
                "payload:point[0]::float > 0 and payload:point[1]::timestamp > '2020-01-01'",
                "object_delete(payload, 'noise'):total::int > 1000"
            })
    void passAFilter(String condition) {
        try (Bench bench = bench(
                Engine.SNOWFLAKE_OFFLINE,
                "-- models/m.sql --\nselect 1 as one from {{ source('raw', 'orders') }} where " + condition)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "one")).isNotEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%d/%m/%Y", "%a %b %-d %Y", "%B %d, %Y %I:%M %p", "%Y-%m-%dT%H:%M:%S.%f%z"})
    void areInTheFormatThatStrptimeReads(String format) {
        try (Bench bench = bench(
                Engine.DUCKDB,
                "-- models/m.sql --\nselect 1 as one from {{ source('raw', 'orders') }} where strptime(seen, '" + format
                        + "') is not null")) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "one")).isNotEmpty();
        }
    }

    /** Each model joins one more table and adds a filter, so the last needs a row that passes them all. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void reachEveryModelOfARandomChain(long seed) {
        Random random = new Random(seed);
        List<String> filters = new ArrayList<>(List.of(
                "a = 'v%d'",
                "b > %d00",
                "c < -%d",
                "d in (%d1, 77)",
                "e like 'p%d%%'",
                "f:k%d::int = 3",
                "g between '201%1$d-01-01' and '201%1$d-01-09'",
                "h is null and i <> %d",
                "not j and k >= 0.%d"));
        StringBuilder tables = new StringBuilder("{name: t0}");
        StringBuilder files =
                new StringBuilder("-- models/m0.sql --\nselect id, next_id from {{ source('raw', 't0') }}\n");
        for (int step = 1; step <= 6; step++) {
            Collections.shuffle(filters, random);
            tables.append(", {name: t").append(step).append('}');
            files.append("""
                    -- models/m%1$d.sql --
                    with kept as (select * from {{ source('raw', 't%1$d') }} where %3$s and %4$s)
                    select p.id, kept.next_id from {{ ref('m%2$d') }} p join kept on kept.id = p.next_id
                    """.formatted(
                            step,
                            random.nextInt(Math.max(0, step - 2), step),
                            filters.get(0).formatted(random.nextInt(1, 10)),
                            filters.get(1).formatted(random.nextInt(1, 10))));
        }
        files.append("-- models/sources.yml --\nsources: [{name: raw, tables: [" + tables + "]}]\n");
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, files.toString()).with(Setting.SEED, String.valueOf(seed))) {
            bench.build().assertSucceeded();

            for (int step = 0; step <= 6; step++) {
                assertThat(bench.rows("m" + step, "id"))
                        .as("m%d of %s", step, files)
                        .isNotEmpty();
            }
        }
    }

    @Test
    void followFromTheSeedAndNotFromTheDayOrAnotherColumn() {
        String model = "-- models/m.sql --\nselect id, city, amount, created_at%s from {{ source('raw', 'orders') }}\n";
        String columns = "id, city, amount, created_at";
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, model.formatted(""))) {
            bench.at("2027-01-01T00:00:00Z").build();
            List<String> first = bench.rows("m", columns);
            bench.write(model.formatted(", colour, updated_at"))
                    .at("2031-07-07T00:00:00Z")
                    .build();
            assertThat(bench.rows("m", columns)).hasSize(50).isEqualTo(first);

            bench.with(Setting.SEED, "1").with(Setting.ROWS, "70").build();
            assertThat(bench.rows("m", columns)).hasSize(70).doesNotContainAnyElementsOf(first.subList(0, 1));
        }
    }

    @Test
    void holdTheValuesThatAPivotsColumnsAreNamedAfter() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/wide.sql --
                {% set states = dbt_utils.get_column_values(source('raw', 'orders'), 'state') %}
                select {{ dbt_utils.pivot('state', states, prefix='n_', quote_identifiers=false) }}
                from {{ source('raw', 'orders') }}
                -- models/m.sql --
                select n_paid > 0 and n_sent_back > 0 as both from {{ ref('wide') }}
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "both")).containsExactly("true");
        }
    }

    @Test
    void holdOtherValuesBesideThePivotsOneNamedColumn() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/wide.sql --
                {% set states = dbt_utils.get_column_values(source('raw', 'orders'), 'state') %}
                select {{ dbt_utils.pivot('state', states, prefix='n_', quote_identifiers=false) }}, count(*) as total
                from {{ source('raw', 'orders') }}
                -- models/m.sql --
                select n_unknown between 1 and total - 1 as some_of_all from {{ ref('wide') }}
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "some_of_all")).containsExactly("true");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select count(*) - count(c.id) from {{ source('raw', 'orders') }} o left join {{ source('raw', 'customers') }} c on c.id = o.id",
                "select count(*) - (select count(*) from (select distinct city, total from {{ source('raw', 'orders') }})) from {{ source('raw', 'orders') }}",
                "select count_if(n > 1) from (select row_number() over (partition by id order by sent) n from {{ source('raw', 'orders') }})"
            })
    void holdAKeyWithNoMatchAndADuplicate(String count) {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, "-- models/m.sql --\nselect (" + count + ") > 0 as found")) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "found")).containsExactly("true");
        }
    }

    @Test
    void leaveADimensionItsOwnRowForWhatIsMissingAndFillATextWhoseFieldIsNeeded() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/regions.sql --
                select distinct region from {{ source('raw', 'customers') }} union all select 'Missing'
                -- models/m.sql --
                with o as (select id, path, iff(abroad, 'World', 'Missing') as region from {{ source('raw', 'orders') }})
                select o.id, split_part(o.path, '/', 2)::int as batch from o left join {{ ref('regions') }} r on o.region = r.region
                -- models/schema.yml --
                models: [{name: m, columns: [{name: id, data_tests: [unique]}, {name: batch, data_tests: [not_null]}]}]
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("regions", "region")).containsOnlyOnce("Missing", "World");
        }
    }

    @Test
    void meetASeedsKeysAndObeyExpressionsPatternsAndLengths() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- seeds/codes.csv --
                code
                QX
                -- models/m.sql --
                select low, high, sku, note from {{ source('raw', 'orders') }} join {{ ref('codes') }} using (code)
                -- models/schema.yml --
                models:
                  - name: m
                    data_tests: [{dbt_utils.expression_is_true: {expression: "low > 700 and high > low"}}]
                    columns:
                      - {name: sku, data_tests: [{dbt_expectations.expect_column_values_to_match_like_pattern: {like_pattern: "K-%"}}]}
                      - {name: note, data_tests: [{dbt_expectations.expect_column_value_lengths_to_equal: {value: 3}}]}
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "sku")).anyMatch(sku -> sku.startsWith("K-"));
        }
    }

    @Test
    void referOnlyToRowsThatTheParentsFilterKeeps() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/kept.sql --
                select id from {{ source('raw', 'customers') }} where not is_deleted
                -- models/m.sql --
                select buyer from {{ source('raw', 'orders') }}
                -- models/schema.yml --
                models: [{name: m, columns: [{name: buyer, data_tests: [{relationships: {to: ref('kept'), field: id}}]}]}]
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("kept", "id")).hasSizeBetween(1, 49);
        }
    }

    @Test
    void formATreeForARecursiveQuery() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/m.sql --
                with recursive chain as (
                    select id, 0 as depth from {{ source('raw', 'customers') }}
                    union all
                    select c.id, depth + 1 from {{ source('raw', 'customers') }} c join chain on chain.id = c.sponsor
                )
                select max(depth) as deepest from chain
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "deepest")).containsExactly("4");
        }
    }

    @Test
    void lieWithinACalendarThatAModelMakes() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/calendar.sql --
                {{ dbt_utils.date_spine('day', "'2011-01-01'::date", "'2011-03-01'::date") }}
                -- models/m.sql --
                select id from {{ source('raw', 'orders') }} join {{ ref('calendar') }} on date_day = paid_at::date
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "id")).isNotEmpty();
        }
    }

    @Test
    void holdTheKeysAndPathsThatAFlattenLooksFor() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/keyed.sql --
                select distinct f.key from {{ source('raw', 'orders') }}, lateral flatten(options) f where f.key in ('wrap', 'rush')
                -- models/deep.sql --
                select distinct f.path from {{ source('raw', 'orders') }}, lateral flatten(input => metrics, recursive => true) f
                where f.path = 'counts.builds' and f.value::int > 0
                -- models/joined.sql --
                select c.id from {{ source('raw', 'orders') }} o, lateral flatten(o.shares) f, {{ source('raw', 'customers') }} c
                where c.code = f.key
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("keyed", "key")).containsExactly("rush", "wrap");
            assertThat(bench.rows("deep", "path")).containsExactly("counts.builds");
            assertThat(bench.rows("joined", "id")).isNotEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "qualify uploaded_at = max(uploaded_at) over ()",
                "where uploaded_at = (select max(uploaded_at) from {{ source('raw', 'orders') }})",
                "qualify rank() over (order by uploaded_at desc) = 1"
            })
    void reachTheModelsAfterOneThatKeepsTheLastUpload(String latest) {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/latest.sql --
                select id, state from {{ source('raw', 'orders') }} %s
                -- models/sought.sql --
                select distinct a.state as first, b.state as second from {{ ref('paid') }} a, {{ ref('lost') }} b
                -- models/paid.sql --
                select * from {{ ref('latest') }} where state = 'paid'
                -- models/lost.sql --
                select * from {{ ref('latest') }} where state = 'lost'
                """.formatted(latest))) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("sought", "first")).containsExactly("paid");
            assertThat(bench.rows("latest", "id")).hasSizeLessThan(50);
        }
    }

    @Test
    void growForAPivotThatHasMoreNamedColumnsThanThereAreRows() {
        String columns = IntStream.range(0, 70)
                .mapToObj(index -> "\"kind" + index + "\"")
                .collect(Collectors.joining(" + "));
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/wide.sql --
                {%% set kinds = dbt_utils.get_column_values(source('raw', 'orders'), 'kind', where='is_live', default=[]) %%}
                select count(distinct id) = count(*) as distinct_ids, {{ dbt_utils.pivot('kind', kinds) }} from {{ source('raw', 'orders') }}
                -- models/total.sql --
                select distinct_ids, %s >= 70 as has_all from {{ ref('wide') }}
                """.formatted(columns))) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("total", "distinct_ids and has_all")).containsExactly("true");
        }
    }

    @Test
    void holdWhatAFilterKeepsOutBesideWhatItsModelsTestAccepts() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/all_states.sql --
                select distinct state from {{ source('raw', 'orders') }} where state is not null
                -- models/kept.sql --
                select state, email, split_part(email, '@', 2) as domain from {{ source('raw', 'orders') }}
                where state <> 'deleted' and split_part(email, '@', 2) <> 'corp.example'
                -- models/schema.yml --
                models:
                  - name: kept
                    columns:
                      - {name: state, data_tests: [{accepted_values: {name: states, values: [paid, open]}}]}
                      - {name: domain, data_tests: [{dbt_utils.expression_is_true: {expression: "not like '%@%'"}}]}
                """)) {
            Results results = bench.build().assertSucceeded();

            assertThat(bench.rows("all_states", "state")).containsExactly("deleted", "open", "paid");
            assertThat(results.of("states").cause()).isEqualTo(Cause.NONE);
        }
    }

    @Test
    void meetACalendarAtMidnight() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/days.sql --
                select dateadd(day, row_number() over (order by 1), '2024-01-01'::date)::date as day from table(generator(rowcount => 2000))
                -- models/m.sql --
                select o.id from {{ source('raw', 'orders') }} o join {{ ref('days') }} on o.sent::timestamp = day
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "id")).hasSizeGreaterThan(30);
        }
    }

    @Test
    void holdBlocksOfAddressesThatDoNotOverlap() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/blocks.sql --
                select split_part(network, '/', 1) as start, parse_ip(network, 'INET') as block from {{ source('raw', 'customers') }}
                -- models/m.sql --
                select count(*) = count(distinct id) and count(*) > 0 as is_found_once from {{ source('raw', 'orders') }} join {{ ref('blocks') }}
                on parse_ip(address, 'INET'):ipv4 between block:ipv4_range_start and block:ipv4_range_end
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("m", "is_found_once")).containsExactly("true");
        }
    }

    private Bench bench(Engine engine, String files) {
        return new Bench(engine, folder, SOURCES).write(files).with(Setting.GENERATE, "true");
    }
}
