package dev.assay.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.cli.Invocation;
import dev.assay.project.Project;
import dev.assay.result.RunListener;
import dev.assay.run.Compilation;
import dev.assay.settings.Setting;
import dev.assay.testing.InlineProject;
import dev.assay.testing.Results;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs of ClickHouse projects that are aimed at deployed tables, which each must leave as they were. */
@Timeout(120)
class ClickHouseTest {
    private static final String PRODUCTION = """
            create database raw; create database analytics;
            create table raw.orders engine = MergeTree order by id as
                select toInt32(number + 1) as id, toInt32(number + 1) as customer_id, toDate('2024-01-01') + number * 20 as day from numbers(3);
            create table analytics.orders engine = MergeTree order by id as select toInt32(99) as id from numbers(2)
            """;
    private static final String SOURCES = """
            -- models/sources.yml --
            sources: [{name: shop, database: raw, tables: [{name: orders}]}]
            -- macros/generate_schema_name.sql --
            {% macro generate_schema_name(custom, node) %}analytics{% endmacro %}
            """;
    private static final String KEPT = "assay_dev__analytics.";

    @TempDir
    Path folder;

    private LocalClickHouse server;
    private InlineProject project;
    private String before;

    @BeforeEach
    void deploy() {
        server = LocalClickHouse.server();
        server.databases().forEach(database -> server.execute("drop database " + database));
        server.execute(PRODUCTION);
        before = server.dump();
        project = InlineProject.of(folder, SOURCES + server.profile()).with(Setting.TARGET, "ch");
    }

    @AfterEach
    void findsProductionAsItWas() {
        if (server != null) {
            assertThat(server.dump()).isEqualTo(before);
        }
    }

    @Test
    void storesModelsAndSeedsAsTheirConfigsSay() {
        Results results = named("""
                -- dbt_project.yml --
                seeds: {shop: {+order_by: id, +column_types: {note: Nullable(String)}}}
                -- seeds/customers.csv --
                id,age,note,joined,share
                1,30,,2024-01-31 10:00:00,0.5
                2,,it's,2024-02-01 00:00:00,1
                -- models/orders.sql --
                {{ config(materialized='table', order_by=['day', 'id'], partition_by='toYYYYMM(day)', settings={'index_granularity': 128},
                          engine="ReplicatedReplacingMergeTree('/tables/orders', '{replica}', id)", query_settings={'join_use_nulls': 1}) }}
                select o.id as id, day, c.age as age, getSetting('max_block_size') as block
                from {{ source('shop', 'orders') }} as o left join {{ ref('customers') }} as c on c.id = o.customer_id
                -- models/report.sql --
                select count(age) as known, '{{ this.identifier }} {{ target.schema }}' as place from {{ ref('orders') }} final
                -- models/schema.yml --
                seeds: [{name: customers, columns: [{name: age, data_tests: [not_null]}]}]
                """).build().assertSucceeded();

        assertThat(server.execute("show create table " + KEPT + "orders").get(0))
                .contains(
                        "ENGINE = ReplacingMergeTree(id)",
                        "PARTITION BY (toYYYYMM(day))",
                        "ORDER BY (day, id)",
                        "index_granularity = 128");
        assertThat(server.execute("select * from " + KEPT + "customers order by id"))
                .containsExactly("1\t30\t\\N\t2024-01-31 10:00:00\t0.5", "2\t0\tit\\'s\t2024-02-01 00:00:00\t1");
        assertThat(server.execute("select sorting_key from system.tables where name = 'customers'"))
                .containsExactly("(id)");
        assertThat(server.execute("select *, (select max(block) from " + KEPT + "orders) from " + KEPT + "report"))
                .containsExactly("2\treport assay_dev__analytics\t4321");
        assertThat(results.of("customers").notes())
                .anyMatch(note -> note.contains("age has a default such as 0 or '' in place of 1 NULL"));
        assertThat(results.of("not_null_customers_age").notes())
                .anyMatch(note -> note.startsWith("This test cannot fail"));
    }

    @Test
    void generatesRowsOfItsOwnTypes() {
        named("""
                -- models/absent.yml --
                sources:
                  - name: absent
                    tables:
                      - name: visits
                        columns:
                          - {name: id, data_type: UUID}
                          - {name: pages, data_type: Nullable(Int32)}
                          - {name: kind, data_type: "Enum8('a' = 1, 'b' = 2)"}
                          - {name: tags, data_type: Array(String)}
                -- models/report.sql --
                select uniqExact(id), max(pages) > 1, uniqExact(kind), max(length(tags)) > 0 from {{ source('absent', 'visits') }}
                """).with(Setting.GENERATE, "true").build().assertSucceeded();

        assertThat(server.execute("select * from " + KEPT + "report")).containsExactly("50\t1\t2\t1");
    }

    @Test
    void findsWhatDefaultsAndFoldingWouldHide() {
        Results results = project.write("""
                -- dbt_project.yml --
                models: {shop: {+materialized: table}}
                -- seeds/too_large.csv --
                n
                3000000000
                -- models/customers.sql --
                select toInt32(1) as id
                -- models/orders.sql --
                select *, nullIf(id, 2) as maybe from {{ source('shop', 'orders') }}
                -- models/folded.sql --
                {{ config(engine='ReplacingMergeTree', order_by='id') }} select 1 as id from numbers(3)
                -- models/typo.sql --
                select 1 as n,
                  no_such_column from numbers(1)
                -- tests/orphans.sql --
                select o.id from {{ ref('orders') }} as o left join {{ ref('customers') }} as c on c.id = o.customer_id where c.id is null
                -- models/schema.yml --
                models:
                  - name: orders
                    columns:
                      - {name: id, data_tests: [unique, {accepted_values: {values: [1, 2], quote: false}}]}
                      - {name: maybe, data_tests: [not_null]}
                      - {name: customer_id, data_tests: [{relationships: {name: has_customer, to: ref('customers'), field: id}}]}
                """).build();

        assertThat(results.verdicts())
                .contains(
                        "orphans fail 2",
                        "has_customer fail 2",
                        "not_null_orders_maybe fail 1",
                        "unique_orders_id pass",
                        "accepted_values_orders_id__False__1__2 fail 1",
                        "too_large error");
        assertThat(results.of("has_customer").sample().columns()).contains("day");
        assertThat(results.of("folded").notes()).anyMatch(note -> note.contains("folded 2 rows"));
        assertThat(results.problem("typo")).startsWith("models/typo.sql:2:").contains("no_such_column");
        assertThat(server.databases()).containsExactly("analytics", "raw");
    }

    @Test
    void updatesIncrementalModelsByEachStrategy() {
        String rows = """
                 select * from values('id Int32, part Int32, note String',
                {% if is_incremental() %} (2, 1, 'new'), (4, 3, 'new') {% else %} (1, 1, 'old'), (2, 1, 'old'), (3, 2, 'old') {% endif %})
                """;
        InlineProject named =
                named("-- dbt_project.yml --\nmodels: {shop: {+materialized: incremental, +order_by: id}}\n");
        Map.of(
                        "appended",
                        "incremental_strategy='append', engine='ReplacingMergeTree'",
                        "replaced",
                        "incremental_strategy='delete+insert', unique_key=['id', 'part'], query_settings={'lightweight_deletes_sync': 0}",
                        "by_default",
                        "unique_key='id'",
                        "overwritten",
                        "incremental_strategy='insert_overwrite', partition_by='part'",
                        "undone",
                        "unique_key='id', post_hook='select throwIf(count() > 3) from {{ this }}'")
                .forEach((name, config) ->
                        named.write("-- models/" + name + ".sql --\n{{ config(" + config + ") }}" + rows));
        named.write("""
                -- models/zeroed.sql --
                select 1 as id, {{ 'nullIf(1, 1)' if is_incremental() else 1 }} as amount
                -- models/widened.sql --
                {{ config(on_schema_change='sync_all_columns') }} select 1 as id, {{ "1000 as n, 'x' as more" if is_incremental() else '1 as n' }}
                -- models/schema.yml --
                models: [{name: appended, columns: [{name: id, data_tests: [unique]}]}]
                """).build().assertSucceeded();

        Results second = named.build();

        assertThat(second.verdicts()).contains("unique_appended_id fail 1", "undone error");
        assertThat(second.problem("zeroed")).contains("The new rows hold NULL in amount");
        assertThat(notesIn("appended")).isEqualTo("1old 2new 2old 3old 4new");
        assertThat(notesIn("replaced")).isEqualTo("1old 2new 3old 4new").isEqualTo(notesIn("by_default"));
        assertThat(notesIn("overwritten")).isEqualTo("2new 3old 4new");
        assertThat(notesIn("undone")).isEqualTo("1old 2old 3old");
        assertThat(server.execute("select * from " + KEPT + "widened order by n"))
                .containsExactly("1\t1\t", "1\t1000\tx");
        assertThat(server.execute(
                        "select name from system.tables where name ilike '%\\\\_\\\\_assay%' or name like '%dbt_tmp'"))
                .isEmpty();
    }

    @Test
    void keepsTheHistoryOfASnapshot() {
        String snapshot = """
                -- snapshots/history.sql --
                {%% snapshot history %%}
                {{ config(unique_key='id', strategy='check', check_cols=['note'], hard_deletes='invalidate') }}
                select * from values('id Int32, note String', %s)
                {%% endsnapshot %%}
                -- snapshots/timed.sql --
                {%% snapshot timed %%}
                {{ config(unique_key='id', strategy='timestamp', updated_at='at', hard_deletes='new_record') }}
                select *, toDateTime(length(note)) as at from values('id Int32, note String', %<s)
                {%% endsnapshot %%}
                """;
        named(snapshot.formatted("(0, 'a'), (1, 'a'), (2, 'a')")).build().assertSucceeded();
        named(snapshot.formatted("(0, 'a'), (1, 'bb'), (3, '')")).build().assertSucceeded();

        String versions = "select concat(id, note, if(dbt_valid_to is null, '', ' closed')) from " + KEPT;
        assertThat(server.execute(versions + "history order by all"))
                .containsExactly("0a", "1a closed", "1bb", "2a closed", "3");
        assertThat(server.execute(versions + "timed order by all"))
                .containsExactly("0a", "1a closed", "1bb", "2a", "2a closed", "3");
    }

    @Test
    void letsAMaterializedViewFollowOnlyTheSandboxsTables() {
        InlineProject named = named("""
                -- models/orders.sql --
                {{ config(materialized='table') }} select id from {{ source('shop', 'orders') }}
                -- models/follows.sql --
                {{ config(materialized='materialized_view') }} select id from {{ ref('orders') }} union all select -id as id from {{ ref('orders') }}
                -- models/on_source.sql --
                {{ config(materialized='materialized_view') }} select id from {{ source('shop', 'orders') }}
                -- models/sink.sql --
                {{ config(materialized='table') }} select toInt32(0) as id where 0
                -- models/feeds.sql --
                {{ config(materialized='materialized_view') }} {{ materialization_target_table(ref('sink')) }}
                select id from {{ ref('orders') }}
                """);
        Results results = named.build().assertSucceeded();
        named.with(Setting.FULL_REFRESH, "true").build().assertSucceeded();
        server.execute("insert into " + KEPT + "orders values (7)");

        assertThat(server.execute("select id from " + KEPT + "follows where abs(id) > 2 order by id"))
                .containsExactly("-7", "-3", "3", "7");
        assertThat(server.execute("select id from " + KEPT + "sink order by id"))
                .containsExactly("1", "2", "3", "7");
        assertThat(server.execute("select count() from " + KEPT + "on_source")).containsExactly("3");
        assertThat(results.of("on_source").notes())
                .anyMatch(note -> note.contains("does not follow inserts into raw.orders"));
    }

    @Test
    void givesTheCrossDatabaseMacrosContractsAndUnitTests() {
        named("""
                -- packages.yml --
                packages: [{package: dbt-labs/dbt_utils, version: 1.3.0}]
                -- models/macros.sql --
                {{ config(materialized='table', sql_header="set max_block_size = 77;", pre_hook="create temporary table scratch as select 5 as n") }}
                select {{ dbt.listagg('toString(id)', "'-'", 'order by day desc', 2) }} as a, {{ dbt.bool_or('id = 2') }} as b,
                  {{ dbt.split_part("'x,y'", "','", -1) }} as c, {{ dbt.replace("'aba'", 'a', 'c') }} as d, {{ dbt.hash(1) }} as e,
                  {{ dbt.datediff('min(day)', 'max(day)', 'day') }} as f, {{ dbt.last_day('max(day)', 'month') }} as g,
                  {{ dbt.array_concat(dbt.array_append(dbt.array_construct([], 'Int32'), 1), dbt.array_construct([2])) }} as h,
                  {{ dbt.cast_bool_to_text('1 = 1') }} as i, {{ dbt.safe_cast('null', dbt.type_int()) }} as j, (select n from scratch) as k,
                  {{ dbt_utils.generate_surrogate_key(['1']) }} = e as l
                from {{ source('shop', 'orders') }}
                -- models/doubled.sql --
                {{ config(materialized='table', order_by='id', contract={'enforced': true}) }}
                select id, nullIf(toInt64(id * 2), 4) as twice, day from {{ source('shop', 'orders') }}
                -- models/schema.yml --
                models:
                  - name: doubled
                    columns: [{name: id, data_type: Int32, constraints: [{type: primary_key}]}, {name: twice, data_type: Nullable(Int64)}, {name: day, data_type: Date}]
                unit_tests:
                  - name: doubles
                    model: doubled
                    given: [{input: "source('shop', 'orders')", rows: [{id: 2, day: 2024-05-01}, {id: 5}]}]
                    expect: {rows: [{twice: null, day: 2024-05-01}, {twice: 10, day: 1970-01-01}]}
                """).build().assertSucceeded();

        assertThat(server.execute("select * from " + KEPT + "macros"))
                .containsExactly(
                        "3-2\t1\ty\tcbc\tc4ca4238a0b923820dcc509a6f75849b\t40\t2024-02-29\t[1,2]\ttrue\t0\t5\t1");
    }

    @Test
    void testsWhatIsDeployedInPlace() {
        Results results = project.write("""
                -- models/orders.sql --
                select 1 as id
                -- models/schema.yml --
                models: [{name: orders, columns: [{name: id, data_tests: [unique]}]}]
                """).with(Setting.IN_PLACE, "true").test();

        assertThat(results.verdicts()).contains("unique_orders_id fail 1");
        assertThat(server.databases()).containsExactly("analytics", "raw");
    }

    @Test
    void comparesWithASnowflakeProjectThatIsBuiltOffline() {
        InlineProject.of(folder.resolve("old"), """
                -- models/orders.sql --
                select column1 as id, column2::date as day, column3::timestamp_ntz as at, parse_json('{"a": [1]}') as extra
                from values (1, '2024-01-01', '2024-01-01 10:00:00'), (2, '2024-01-21', null)
                """);
        project.write("""
                -- models/orders.sql --
                select id, day, toDateTime64(if(id = 1, '2024-01-01 11:00:00', '1970-01-01 01:00:00'), 3, 'Europe/Paris') as at,
                  map('a', [1]) as extra
                from {{ source('shop', 'orders') }} where id < 3
                -- models/schema.yml --
                models: [{name: orders, columns: [{name: id, data_tests: [unique]}]}]
                """);

        Invocation diff = Invocation.of(
                folder,
                "diff",
                "--target",
                "ch",
                "--base-project-dir",
                folder.resolve("old").toString(),
                "--fail-on-change");

        assertThat(diff.exit()).as("%s", diff).isEqualTo(1);
        assertThat(diff.out())
                .contains("Against old, built offline", "Rows: 1 changed", "at: 1 value changed")
                .doesNotContain("extra", "day:");
    }

    @Test
    void compilesWithNoTargetButDoesNotRun() {
        InlineProject offline =
                InlineProject.at(folder).write("-- models/orders.sql --\nselect * from {{ source('shop', 'orders') }}");
        Project loaded = offline.load();

        assertThat(Compilation.run(loaded, List.copyOf(loaded.graph().nodes()), offline.settings(), RunListener.QUIET)
                        .results())
                .extracting(result -> result.outcome().sql())
                .containsExactly("select * from `raw`.`orders`");
        assertThatThrownBy(offline::build).hasMessageContaining("cannot run without a target");
    }

    @Test
    void refusesEachWriteThatWouldReachOutside() {
        String refused = """
                insert into analytics.orders values (1)
                with 1 as n insert into table analytics.orders select n
                delete from `analytics`.`orders` where 1
                alter table analytics.orders delete where 1
                alter table own move partition tuple() to table analytics.orders
                update analytics.orders set id = 1 where 1
                truncate table if exists analytics.orders
                truncate all tables from analytics
                optimize table analytics.orders final deduplicate
                drop table own, analytics.orders
                drop database analytics
                rename table own to analytics.own
                exchange tables own and analytics.orders
                create or replace view analytics.report as select 1
                create index by_id on analytics.orders (id) type minmax
                create materialized view feeder to analytics.orders as select id from own
                create materialized view follower to own as select id from (select * from raw.orders)
                create materialized view later refresh every 1 hour to own as select 1 as id
                create table front as own engine = Buffer(analytics, orders, 1, 1, 1, 1, 1, 1, 1)
                create table twin (id Int32) engine = ReplicatedMergeTree('/tables/orders', 'r2') order by id
                create table alike as analytics.orders
                create table merged as merge('analytics', 'orders')
                create function twice as (n) -> n * 2
                drop table if exists nothing parallel with drop table analytics.orders
                system stop merges
                use analytics; truncate table orders
                """;
        try (Warehouse warehouse = Warehouses.open(server.request(project.settings()));
                Session session = warehouse.session()) {
            session.execute("""
                    create table own as analytics.orders engine = MergeTree order by id; insert into own values (1), (2);
                    alter table own delete where id = 1 settings mutations_sync = 0; optimize table own final""");
            assertThat(session.query("select id from own", 9).rows()).containsExactly(List.of(2L));
            refused.lines()
                    .forEach(sql -> assertThatThrownBy(() -> session.execute(sql), sql)
                            .hasMessageStartingWith("This statement was not sent"));
        }
    }

    @Test
    void leavesProductionAloneWhenItIsKilledAndPutsBackWhatItWasChanging() throws IOException, InterruptedException {
        InlineProject named = named("""
                -- models/orders.sql --
                {{ config(materialized='incremental', post_hook="select sleep({{ env_var('PAUSE', '0') }})") }}
                select toInt32(1) as id
                """);
        named.build().assertSucceeded();
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "dev.assay.cli.Main",
                "build",
                "--project-dir",
                folder.toString(),
                "--target",
                "ch",
                "--sandbox",
                "dev");
        command.environment().put("PAUSE", "1");
        named.write("-- dbt_project.yml --\nmodels: {+post-hook: \"select sleep({{ env_var('PAUSE', '0') }})\"}");
        Process process = command.redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            while (process.isAlive()
                    && !server.execute("select count() from " + KEPT + "orders").equals(List.of("2"))) {
                Thread.sleep(50);
            }
        } finally {
            process.destroyForcibly().waitFor();
        }

        assertThat(server.execute("show tables from assay_dev__analytics")).contains("orders__ASSAY_BACKUP");
        assertThat(server.dump()).isEqualTo(before);
        named.build().assertSucceeded();
        assertThat(server.execute("select count() from " + KEPT + "orders")).containsExactly("2");
    }

    private InlineProject named(String files) {
        return project.write(files).with(Setting.SANDBOX, "dev");
    }

    private String notesIn(String model) {
        return String.join(" ", server.execute("select concat(id, note) from " + KEPT + model + " order by all"));
    }
}
