package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.GitProject;
import dev.assay.testing.InlineProject;
import dev.assay.warehouse.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code assay diff --base} says of a change. */
class DiffTest {

    static final String SHOP = """
            -- .gitignore --
            target
            -- fixtures/raw/orders.csv --
            id,amount,state,email
            1,10.50,paid,ana@example.org
            2,20.00,open,bo@example.org
            3,5.25,paid,cy@example.org
            -- macros/rate.sql --
            {% macro rate() %} 1 {% endmacro %}
            -- models/orders.sql --
            select id, amount * {{ rate() }} as amount, state, current_timestamp as loaded from {{ source('raw', 'orders') }}
            -- models/states.sql --
            select state, count(*) as n from {{ ref('orders') }} group by 1
            -- models/busiest.sql --
            select max(n) as n from {{ ref('states') }}
            -- models/revenue.sql --
            {{ config(materialized='table') }} select sum(amount) as total from {{ ref('orders') }}
            -- models/sources.yml --
            sources: [{name: raw, tables: [{name: orders, columns: [{name: email, tags: [pii]}]}]}]
            exposures:
              - {name: finance, type: dashboard, owner: {name: Finance}, depends_on: ["ref('revenue')"]}
              - {name: operations, type: dashboard, owner: {name: Operations}, depends_on: ["ref('busiest')"]}
            -- models/schema.yml --
            models:
              - name: orders
                columns:
                  - {name: id, tests: [unique, not_null]}
                  - {name: state, tests: [{accepted_values: {values: [paid, open]}}]}
            -- tests/revenue_is_modest.sql --
            select * from {{ ref('revenue') }} where total > 50
            """;

    static final String DOUBLED = "-- macros/rate.sql --\n{% macro rate() %} 2 {% endmacro %}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"snowflake", "duckdb", "postgres"})
    void followsAChangeAsFarAsItGoes(String adapter) throws IOException {
        if (adapter.equals("postgres")) {
            LocalPostgres.binaries();
        }
        String profile = "-- profiles.yml --\nshop: {target: dev, outputs: {dev: {type: " + adapter
                + ", database: shop, schema: main}}}\n";

        Invocation run = diff(SHOP + profile, DOUBLED);

        DiffFile file = DiffFile.of(folder);
        assertThat(run.exit()).as(run.out()).isZero();
        assertThat(file.lines()).containsExactlyInAnyOrder("orders +0 -0 ~3 amount", "revenue +1 -1 ~0 total");
        assertThat(file.get("states", "status")).isEqualTo("\"compared\"");
        assertThat(file.get("busiest", "status")).isEqualTo("\"not_reached\"");
        assertThat(file.get("orders", "exposures")).isEqualTo("[\"finance\"]");
        assertThat(file.get("revenue", "causes")).isEqualTo("[\"orders\"]");
        assertThat(run.out().toLowerCase(Locale.ROOT))
                .contains(
                        "amount: 3 values changed.",
                        "| amount | 1  | 10.50  | 21.00 |",
                        "equal on these rows (2).",
                        "revenue_is_modest (was pass, now fail)");
        assertThat(Invocation.of(folder, "diff", "--base", "main", "--fail-on-change")
                        .exit())
                .isOne();
    }

    @Test
    void leavesOutAPackageThatOnlyReportsOnTheCode() throws IOException {
        String sizes = "select {{ graph.nodes['model.shop.busiest'].raw_code | length if execute else 0 }} as size\n";
        diff(
                SHOP + """
                -- packages.yml --
                packages: [{local: lint}]
                -- lint/dbt_project.yml --
                name: lint
                -- lint/macros/count.sql --
                {% macro count_of() %}{{ graph.nodes | length if execute else 0 }}{% endmacro %}
                -- models/counted.sql --
                select {{ lint.count_of() }} as n
                -- lint/models/their_sizes.sql --
                """ + sizes + "-- models/own_sizes.sql --\n" + sizes,
                "-- models/busiest.sql --\nselect max(n) as n -- longer\nfrom {{ ref('states') }}");

        assertThat(DiffFile.of(folder).lines()).containsExactly("own_sizes +1 -1 ~0 size");
        assertThat(DiffFile.of(folder).json().toString()).doesNotContain("counted");
    }

    @Test
    void generatesRowsThatServeBothVersions() throws IOException {
        String model = "-- models/m.sql --\nselect id, %s::int as n from {{ source('raw', 'orders') }}\n";
        commit("-- models/sources.yml --\nsources: [{name: raw, tables: [{name: orders}]}]\n"
                        + model.formatted("gross"))
                .write(model.formatted("net"));

        Invocation run = Invocation.of(folder, "diff", "--base", "main", "--generate");

        assertThat(run.exit()).as(run.out()).isZero();
        assertThat(DiffFile.of(folder).lines()).singleElement().asString().matches("m \\+[1-9].* n");
    }

    @Test
    void generatesWhatOnlyTheBaseAsksThroughAModelThatBothShare() throws IOException {
        String model = "-- models/m.sql --\nselect id, %s::int as n from {{ ref('staged') }}\n";
        commit("""
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders}, {name: notes}]}]
                -- models/staged.sql --
                select * from {{ source('raw', 'orders') }} o cross join {{ source('raw', 'notes') }} n where o.id = n.order_id
                """ + model.formatted("gross")).write(model.formatted("net"));

        Invocation run = Invocation.of(folder, "diff", "--base", "main", "--generate");

        assertThat(run.exit()).as(run.out()).isZero();
        assertThat(DiffFile.of(folder).lines()).singleElement().asString().matches("m \\+[1-9].* n");
    }

    @Test
    void generatesTheSourcesThatAModelFindsByAPattern() throws IOException {
        String model = """
                -- models/m.sql --
                select count(*) * %d as n from information_schema.tables where table_schema = 'RAW'
                """;
        commit("-- models/sources.yml --\nsources: [{name: raw, tables: [{name: a}, {name: b}]}]\n"
                        + model.formatted(2))
                .write(model.formatted(3));

        Invocation run = Invocation.of(folder, "diff", "--base", "main", "--generate");

        assertThat(DiffFile.of(folder).lines()).as(run.out()).containsExactly("m +1 -1 ~0 n");
    }

    @Test
    void comparesModelsThatHaveTradedPlaces() throws IOException {
        diff("""
                -- .gitignore --
                target
                -- models/a.sql --
                select 1::int as n
                -- models/between_them.sql --
                select n from {{ ref('a') }}
                -- models/b.sql --
                select n + 1 as n from {{ ref('between_them') }}
                """, """
                -- models/b.sql --
                select 2::int as n
                -- models/a.sql --
                select n + 1 as n from {{ ref('b') }}
                """);

        assertThat(DiffFile.of(folder).lines()).containsExactlyInAnyOrder("a +1 -1 ~0 n", "between_them +1 -1 ~0 n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{{ config(pre_hook=fill) }}", "{% do run_query(fill) %}"})
    void buildsTheVersionsInTurnWhereTheyShareAScratchTable(String filling) throws IOException {
        String model = """
                -- models/m.sql --
                {%% set fill = 'create or replace table scratch as select %d as n from table(generator(rowcount => 2000000))' %%}
                {{ config(materialized='table') }} %s
                select max(n) as n from scratch
                """;

        Invocation run = diff("-- .gitignore --\ntarget\n" + model.formatted(1, filling), model.formatted(2, filling));

        assertThat(DiffFile.of(folder).lines()).as(run.out()).containsExactly("m +1 -1 ~0 n");
    }

    @Test
    void tellsOfColumnsAndOfWholeModels() throws IOException {
        InlineProject project = commit(SHOP);
        Files.delete(folder.resolve("models/busiest.sql"));
        project.write("""
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders}]}]
                -- models/states.sql --
                select 1 as one, count(*)::float as n from {{ ref('orders') }} group by state
                -- models/fresh.sql --
                select id from {{ ref('orders') }}
                """);

        Invocation.of(folder, "diff", "--base", "main");

        assertThat(DiffFile.of(folder).lines())
                .containsExactlyInAnyOrder(
                        "states +0 -0 ~0 added:one removed:state retyped:n",
                        "fresh +3 -0 ~0 added:id",
                        "busiest +0 -1 ~0 removed:n");
    }

    @Test
    void runsBothVersionsOnThePresentFixturesAndOnThoseThatOnlyTheBaseReads() throws IOException {
        InlineProject project = commit(SHOP + """
                -- models/more.yml --
                sources: [{name: old, tables: [{name: rates}]}]
                -- fixtures/old/rates.csv --
                rate
                1
                -- models/rated.sql --
                select rate from {{ source('old', 'rates') }}
                """);
        Files.delete(folder.resolve("fixtures/old/rates.csv"));
        project.write("""
                -- fixtures/raw/orders.csv --
                id,amount,state,email
                9,1.00,paid,
                -- models/more.yml --
                -- models/rated.sql --
                select id as rate from {{ source('raw', 'orders') }}
                """);

        Invocation.of(folder, "diff", "--base", "main");

        assertThat(DiffFile.of(folder).lines()).containsExactly("rated +1 -1 ~0 rate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "token"})
    void namesWhatDiffersBetweenTwoRunsOfOneVersion(String key) throws IOException {
        String models = """
                -- models/tokens.sql --
                {{ config(materialized='table', unique_key='%s') }}
                select id, uuid_string() as token, random() as luck, %s as flag from {{ ref('orders') }}
                -- models/passed_on.sql --
                select id, token from {{ ref('tokens') }}
                """;

        Invocation run = diff(SHOP + models.formatted(key, "id > 1"), models.formatted(key, "id > 2"));

        DiffFile file = DiffFile.of(folder);
        assertThat(file.lines()).containsExactly(key.equals("id") ? "tokens +0 -0 ~1 flag" : "tokens +1 -1 ~0 flag");
        assertThat(file.get("passed_on", "unstable_columns")).isEqualTo("[\"TOKEN\"]");
        assertThat(run.out()).contains("since they differ between two runs of one version: TOKEN, LUCK.");
    }

    @Test
    void tellsOfTestsThatWereRemovedOrWeakened() {
        Invocation run = diff(SHOP, """
                -- models/schema.yml --
                models:
                  - name: orders
                    columns:
                      - {name: id, tests: [{unique: {config: {severity: warn, where: id > 1}}}]}
                      - {name: state, tests: [{accepted_values: {values: [paid, open, lost]}}]}
                """);

        assertThat(run.exit()).isZero();
        assertThat(run.out())
                .contains(
                        "Test removed: not_null_orders_id.",
                        "Test weakened: unique_orders_id (its severity is now warn; where is now id > 1).",
                        "Test weakened: accepted_values_orders_state__paid__open__lost (values allows more).");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true  | 1 as id               | {name: id, data_type: int, constraints: [{type: not_null}]}                                    | The column code was removed
            true  | 1 as id, 2 as code    | {name: id, data_type: int, constraints: [{type: not_null}]}, {name: code, data_type: int}        | code was varchar(5), and is now int
            true  | 1 as id, 'a' as code  | {name: id, data_type: int}, {name: code, data_type: varchar(5)}                                | constraint not_null (id) was removed
            false | 1 as id, 'a' as code  | {name: id, data_type: int, constraints: [{type: not_null}]}, {name: code, data_type: varchar(5)} | no longer enforced
            true  | 1 as id, 'a' as code  | {name: id, data_type: int, constraints: [{type: not_null}]}, {name: code, data_type: VARCHAR(9)} |
            """)
    void failsOnABreakingChangeOfAContract(boolean enforced, String select, String columns, String breaking) {
        String model = """
                -- models/codes.sql --
                select %s
                -- models/codes.yml --
                models: [{name: codes, config: {materialized: table, contract: {enforced: %s}}, columns: [%s]}]
                """;
        String promised =
                "{name: id, data_type: int, constraints: [{type: not_null}]}, {name: code, data_type: varchar(5)}";

        Invocation run = diff(
                model.formatted("1 as id, 'a' as code", true, promised), model.formatted(select, enforced, columns));

        assertThat(run.exit()).isEqualTo(breaking == null ? 0 : 1);
        assertThat(run.out()).contains(breaking == null ? "was VARCHAR(5), and is now VARCHAR(9)" : breaking);
    }

    @Test
    void failsOnlyWhenTheNewVersionDoesNotBuild() {
        String broken = "-- models/states.sql --\nselect nowhere as n from {{ ref('orders') }}\n";

        Invocation breaks = diff(SHOP, broken);
        Invocation mends = diff(SHOP + broken, SHOP);

        assertThat(breaks.exit()).isOne();
        assertThat(breaks.out()).contains("models/states.sql:1", "NOWHERE");
        assertThat(mends.exit()).isZero();
        assertThat(mends.out()).contains("the base's version does not build");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [pii] | [pii] | upper(email)
            [pii] | [pii] | state
            []    | [pii] | state
            [pii] | []    | upper(email)
            [pii] | [pii] | email::int
            """)
    void showsNoValueThatEitherVersionMarks(String tagsBefore, String tagsAfter, String contact) throws IOException {
        String files = """
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders, columns: [{name: email, tags: %s}]}]}]
                -- models/contacts.sql --
                {{ config(unique_key='id') }} select id, %s as contact from {{ source('raw', 'orders') }} where id <> %d
                """;

        Invocation run = diff(SHOP + files.formatted(tagsBefore, "email", 1), files.formatted(tagsAfter, contact, 2));

        assertThat(run.out()).contains("diff contacts").doesNotContainIgnoringCase("example.org");
        try (Stream<Path> written = Files.walk(folder.resolve("target"))) {
            assertThat(written.filter(Files::isRegularFile))
                    .hasSizeGreaterThan(3)
                    .allSatisfy(file -> assertThat(file).content().doesNotContainIgnoringCase("example.org"));
        }
    }

    @Test
    void keepsTheTextOfCellsAndNamesTextInMarkdown() throws IOException {
        String model = "-- models/notes.sql --\n{{ config(unique_key='id') }} select 1 as id, %s as \"@team|<b>\"";

        diff(model.formatted("'`` [a](http://x) `'"), model.formatted("'@all | <img src=x>\\n# \\\\|'"));

        assertThat(folder.resolve("target/diff.md"))
                .content()
                .contains(
                        "- `@team|<b>`: 1 value changed.",
                        "| `@team\\|<b>` | `1` | ``` `` [a](http://x) ` ``` | `@all \\| <img src=x>\\n# \\u005c\\|` |\n");
    }

    @Test
    void keepsTheCommentWithinItsLimit() throws IOException {
        StringBuilder models = new StringBuilder(
                "-- models/wide.sql --\n{{ config(materialized='table', unique_key='id') }} select seq4() as id");
        IntStream.range(0, 100)
                .forEach(column ->
                        models.append(", repeat('{{ rate() }}', 99) as c").append(column));

        diff(SHOP + models + " from table(generator(rowcount => 5))", DOUBLED);

        assertThat(folder.resolve("target/diff.md"))
                .content()
                .hasSizeLessThan(60_001)
                .contains("`C99`: 5 values changed.", "Not all of it fits");
    }

    private InlineProject commit(String files) {
        InlineProject project = InlineProject.of(folder, files);
        GitProject.commit(folder);
        return project;
    }

    private Invocation diff(String before, String changes) {
        commit(before).write(changes);
        return Invocation.of(folder, "diff", "--base", "main");
    }
}
