package dev.assay.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.result.Status;
import dev.assay.settings.Setting;
import dev.assay.testing.Bench;
import dev.assay.testing.Bench.Engine;
import dev.assay.testing.InlineProject;
import dev.assay.testing.Results;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the sessions of an offline Snowflake run share, and what each keeps to itself. */
class OfflineSessionsTest {

    private static final String SOURCE = """
            -- models/sources.yml --
            sources: [{name: raw, tables: [{name: counts}]}]
            -- models/copied.sql --
            {{ config(materialized='table') }} select n from {{ source('raw', 'counts') }}
            """;

    @TempDir
    Path folder;

    @Test
    void takesModelsByTheirDepthAsDbtDoes() {
        InlineProject.of(folder, """
                -- models/a_first.sql --
                select 1 as id
                -- models/b_next.sql --
                select a.id from {{ ref('a_first') }} a join {{ target.schema }}.z_unnamed using (id)
                -- models/c_last.sql --
                select id from {{ ref('b_next') }}
                -- models/z_unnamed.sql --
                select 1 as id
                """).with(Setting.THREADS, "1").build().assertSucceeded();
    }

    @Test
    void keepsANodesTemporaryTableToThatNode() {
        try (Bench bench = new Bench(Engine.SNOWFLAKE_OFFLINE, folder, """
                -- models/maker.sql --
                {{ config(materialized='table', pre_hook='create temporary table mine as select 1 n') }}
                select n from mine
                -- models/reader.sql --
                select n from {{ ref('maker') }} join mine using (n)
                """)) {
            Results results = bench.build();

            assertThat(bench.rows("maker", "n")).containsExactly("1");
            assertThat(results.problem("reader")).contains("'SHOP.ANALYTICS.MINE' does not exist");
        }
    }

    @Test
    void lendsTheTemporaryTableOfASetupScriptAndSaysSo() {
        try (Bench bench = withSetup("create temporary table raw.counts as select 1 n")) {
            assertThat(bench.build().assertSucceeded().of("copied").caveats())
                    .singleElement()
                    .asString()
                    .startsWith("A temporary object of a setup script");
        }
    }

    @Test
    void hasADynamicTableFollowWhatTheSetupScriptInsertedAfterMakingIt() {
        try (Bench bench = withSetup("""
                create table raw.events (a int);
                create dynamic table raw.counts target_lag = '1 hour' warehouse = w as select count(*) n from events;
                insert into raw.events values (1), (2)
                """)) {
            bench.build().assertSucceeded();

            assertThat(bench.rows("copied", "n")).containsExactly("2");
        }
    }

    @Test
    void letsNodesCloneOneTableWithACounterAtTheSameTime() {
        try (Bench bench = withSetup("""
                create table raw.counts (id int autoincrement, n int);
                insert into raw.counts (n) values (7)
                """).with(Setting.THREADS, "8")) {
            for (int index = 0; index < 16; index++) {
                bench.write("""
                        -- models/clone_#.sql --
                        {{ config(materialized='table', pre_hook=[
                          'create table raw.copy_# clone raw.counts', 'insert into raw.copy_# (n) values (8)']) }}
                        select id from raw.copy_# where n = 8
                        """.replace("#", String.valueOf(index)));
            }

            bench.build().assertSucceeded();

            assertThat(bench.rows("clone_15", "id")).containsExactly("2");
        }
    }

    @Test
    void dropsTheTableOfASourceThatNoScriptMakesAnyMore() {
        try (Bench bench = withSetup("create table raw.counts as select 1 n")) {
            assertThat(bench.build().of("counts").notes()).isEmpty();

            bench.write("-- setup.sql --\nselect 1\n");

            assertThat(bench.build().run().problems())
                    .singleElement()
                    .asString()
                    .contains("There is no data for 1 source");
        }
    }

    @Test
    void appliesTheSessionParametersOfTheProfile() {
        try (Bench bench = new Bench(
                Engine.SNOWFLAKE_OFFLINE, folder, "-- models/day.sql --\nselect dayofweek('2025-03-09'::date) n\n")) {
            bench.write("""
                    -- profiles.yml --
                    shop: {target: dev, outputs: {dev: {type: snowflake, database: shop, schema: analytics, session_parameters: {week_start: 7}}}}
                    """).build().assertSucceeded();

            assertThat(bench.rows("day", "n")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @CsvSource({"true, PASS", "false, FAIL"})
    void runsTheHeaderOfATestWhereTheProjectAsksForIt(boolean flag, Status status) {
        try (Bench bench = new Bench(Engine.SNOWFLAKE_OFFLINE, folder, """
                -- dbt_project.yml --
                flags: {require_sql_header_in_test_configs: %s}
                -- tests/headed.sql --
                {{ config(sql_header='alter session set week_start = 7;') }}
                select 1 where dayofweek('2025-03-09'::date) <> 1
                -- tests/plain.sql --
                select 1 where dayofweek('2025-03-09'::date) <> 0
                """.formatted(flag))) {
            Results results = bench.build();

            assertThat(results.of("headed").status()).isEqualTo(status);
            assertThat(results.of("plain").status()).isEqualTo(Status.PASS);
        }
    }

    private Bench withSetup(String script) {
        return new Bench(Engine.SNOWFLAKE_OFFLINE, folder, SOURCE + "-- setup.sql --\n" + script + "\n")
                .with(Setting.SETUP, "setup.sql");
    }
}
