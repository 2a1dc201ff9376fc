package dev.assay.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Bench;
import dev.assay.testing.Bench.Engine;
import dev.assay.testing.Results;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the faults of Snowflake SQL are told when it runs on the embedded engine. */
class OfflineErrorsTest {
    private static final String FAULTS = """
            select "a", b from t group by b ==> 'a' is neither an aggregate nor in the GROUP BY clause
            select b from t group by b having "a" > 1 ==> 'a' is neither an aggregate nor in the GROUP BY clause
            select value, count(*) n from t, lateral flatten([b]) ==> A column is neither an aggregate nor in the GROUP BY clause
            select b from t where count(*) > 1 ==> An aggregate cannot stand in WHERE
            select count(*) n from t group by 1 ==> An aggregate cannot stand in GROUP BY
            select t.b from t join t u on max(t.b) = u.b ==> An aggregate cannot stand in
            select b from t where rank() over (order by b) = 1 ==> A window function cannot stand in WHERE
            select max(max(b)) n from t ==> An aggregate cannot stand inside another
            select max(rank() over (order by b)) n from t ==> A window function cannot stand inside an aggregate
            select max(rank() over (order by b)) over () n from t ==> A window function cannot stand inside another
            select b from t qualify b = 'x' ==> QUALIFY needs a window function
            select count(*) over (order by b range 1 preceding) n from t ==> Invalid argument types for an operator
            select 1 / ("a" - 500) n from t ==> Database Error: Division by zero
            select b::int n from t ==> Database Error: Numeric value 'soon' is not recognized
            select b::float n from t ==> Database Error: Numeric value 'soon' is not recognized
            select ('row_' || b)::int n from t ==> Database Error: Numeric value 'row_soon' is not recognized
            select '1_000'::float n from t ==> Database Error: Numeric value '1_000' is not recognized
            select "a"::number(2, 0) n from t ==> Database Error: Number out of representable range: type NUMBER(2,0), value 500
            select ("a" + 0.5)::number(3, 1) n from t ==> Database Error: Number out of representable range: type NUMBER(3,1), value 500.5
            select "a"::int * 1e37 n from t ==> Database Error: Number out of representable range: 500 *
            select left(b, "a"::int * 1e30) n from t ==> Database Error: Number out of representable range: 5000
            select (select b from t union all select b from t) n ==> Database Error: Single-row subquery returns more than one row
            """;

    @TempDir
    Path folder;

    @Test
    void reportsEachUnknownColumnAtItsLine() {
        try (Bench bench = new Bench(Engine.SNOWFLAKE_OFFLINE, folder, """
                -- models/orders.sql --
                {% set column = 'totl' %}
                select nope,
                    {% for n in range(3) %}
                    total as total_{{ n }},
                    {% endfor %}
                    {{ column }}
                from (select 1 total)
                where absent = 1
                """)) {
            assertThat(bench.build().problem("orders")).isEqualTo("""
                    models/orders.sql:2: Invalid identifier 'NOPE'
                    models/orders.sql:6: Invalid identifier 'TOTL'
                      Did you mean 'TOTAL'?
                    models/orders.sql:8: Invalid identifier 'ABSENT'""");
        }
    }

    @Test
    void usesNoWordOfDuckDb() {
        List<String[]> faults =
                FAULTS.lines().map(line -> line.split(" ==> ", 2)).toList();
        StringBuilder project = new StringBuilder();
        for (int index = 0; index < faults.size(); index++) {
            project.append("-- models/m" + index + ".sql --\n{{ config(materialized='table') }}")
                    .append("with t as (select * from values (500, 'soon') v (\"a\", b)) " + faults.get(index)[0]
                            + "\n");
        }
        try (Bench bench = new Bench(Engine.SNOWFLAKE_OFFLINE, folder, project.toString())) {
            Results results = bench.build();

            for (int index = 0; index < faults.size(); index++) {
                assertThat(results.problem("m" + index))
                        .contains(": " + faults.get(index)[1])
                        .doesNotContain("Binder", "DECIMAL", "DOUBLE", "INT64", "~");
            }
        }
    }
}
