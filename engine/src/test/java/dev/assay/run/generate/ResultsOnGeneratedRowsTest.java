package dev.assay.run.generate;

import static dev.assay.run.generate.GeneratedRowsTest.SOURCES;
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

class ResultsOnGeneratedRowsTest {
    @TempDir
    Path folder;

    @Test
    void reachTheModelsAfterOneThatFailsOnAValue() {
        Results results = InlineProject.of(folder, SOURCES + """
                -- models/odd.sql --
                {{ config(materialized='table') }}
                select id, 10 / (id - 7) as ratio, md5(id)::int as number from {{ source('raw', 'orders') }}
                -- models/later.sql --
                select id from {{ ref('odd') }} where ratio is null
                -- models/last.sql --
                {{ config(materialized='table') }} select 1 / (id - 7) as ratio from {{ ref('later') }}
                """)
                .with(Setting.THREADS, "1")
                .with(Setting.GENERATE, "true")
                .build();

        assertThat(results.problem("odd")).contains("Database Error");
        assertThat(results.of("later").status()).isEqualTo(Status.SUCCESS);
        assertThat(results.problem("last")).contains("Division by zero");
    }

    @Test
    void leadFromAFailureToItsSourceRowsAndTheTestToDeclare() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/totals.sql --
                select id, price * quantity as total from {{ source('raw', 'orders') }}
                -- models/schema.yml --
                models: [{name: totals, columns: [{name: total, data_tests: [not_null]}]}]
                """)) {
            Results results = bench.build();

            assertThat(results.of("not_null_totals_total").status()).isEqualTo(Status.FAIL);
            assertThat(String.join("\n", results.of("not_null_totals_total").notes()))
                    .containsPattern("From the generated row \\d+ of raw.orders: (PRICE|QUANTITY) = NULL, ID = \\d+")
                    .contains("declare not_null on the column ", " of the source raw.orders");
        }
    }

    @Test
    void nameTheRulesThatNoRowSatisfies() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/sources.yml --
                sources:
                  - name: raw
                    tables:
                      - name: orders
                        columns:
                          - name: n
                            data_tests:
                              - accepted_values: {values: [1, 2], quote: false}
                              - dbt_utils.accepted_range: {min_value: 10}
                """)) {
            Results results = bench.build();

            assertThat(results.run().succeeded()).isFalse();
            assertThat(results.problem("orders")).contains("raw.orders.N", "sources.yml:8", "sources.yml:9");
        }
    }

    @Test
    void obeyACycleOfRelationshipsAndNameIt() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- models/sources.yml --
                sources:
                  - name: raw
                    tables:
                      - name: orders
                        columns: [{name: buyer, data_tests: [{relationships: {to: "source('raw', 'customers')", field: id}}]}]
                      - name: customers
                        columns: [{name: id, data_tests: [{relationships: {to: "source('raw', 'orders')", field: buyer}}]}]
                """)) {
            Results results = bench.build().assertSucceeded();

            assertThat(results.run().results().stream().flatMap(result -> result.outcome().warnings().stream()))
                    .singleElement()
                    .asString()
                    .contains("form a cycle", "sources.yml:5", "sources.yml:7");
        }
    }

    @Test
    void makeUpTheValuesOfAFunctionInAnotherLanguage() {
        try (Bench bench = bench(Engine.SNOWFLAKE_OFFLINE, """
                -- dbt_project.yml --
                on-run-start: "create function score(t varchar) returns float language javascript as 'return 1'"
                -- models/m.sql --
                select score(note) as score from {{ source('raw', 'orders') }} where note is not null
                """)) {
            Results results = bench.build().assertSucceeded();

            assertThat(bench.rows("m", "score")).isNotEmpty().doesNotContain("null");
            assertThat(results.run().caveats().keySet()).anyMatch(caveat -> caveat.contains("made-up values"));
        }
    }

    @Test
    void checkWhatFollowsAModelOnATableFunctionThatCannotRun() {
        Results results = InlineProject.of(folder, SOURCES + """
                -- models/history.sql --
                select h.*, o.id from table(only_in_the_account()) h, {{ source('raw', 'orders') }} o
                -- models/sizes.sql --
                select bytes_scanned from {{ ref('history') }}
                """)
                .with(Setting.GENERATE, "true")
                .build();

        assertThat(results.of("history").status()).isEqualTo(Status.ERROR);
        assertThat(results.of("sizes").status()).isEqualTo(Status.SUCCESS);
    }

    private Bench bench(Engine engine, String files) {
        return new Bench(engine, folder, SOURCES).write(files).with(Setting.GENERATE, "true");
    }
}
