package dev.assay.run.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.result.Status;
import dev.assay.settings.Setting;
import dev.assay.testing.InlineProject;
import dev.assay.testing.Results;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalLocationTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "meta: {external_location: 'data/{identifier}.csv'}",
                "config: {external_location: \"read_csv('{place}/{name}.csv', header=true)\", place: data}",
                "meta: {external_location: 'data/%(name)s.csv', formatter: oldstyle}",
                "config: {meta: {external_location: 'data/${name}.csv', formatter: template}}"
            })
    void testsTheRowsOfTheFiles(String location) {
        InlineProject project = project(location).with(Setting.TARGET, "db");

        assertThat(project.build().of("unique_copied_id").failures()).isOne();
        assertThat(project.with(Setting.GENERATE, "true")
                        .build()
                        .of("unique_copied_id")
                        .failures())
                .isOne();
        assertThat(folder.resolve("copied.parquet")).doesNotExist();
    }

    @Test
    void seesAChangedFileInANamedSandbox() {
        InlineProject project = project("meta: {external_location: data/orders.csv}")
                .with(Setting.TARGET, "db")
                .with(Setting.SANDBOX, "kept");
        assertThat(project.build().of("unique_copied_id").status()).isEqualTo(Status.FAIL);

        project.write("-- data/orders.csv --\nid\n1\n2\n").build().assertSucceeded();
    }

    @Test
    void saysWhyTheFilesWereNotRead() {
        Results missing = project("meta: {external_location: data/absent.csv}")
                .with(Setting.TARGET, "db")
                .build();
        Results unknown = project("meta: {external_location: '{nothing}.csv'}")
                .with(Setting.TARGET, "db")
                .build();
        Results offline = project("meta: {external_location: data/orders.csv}").build();

        assertThat(missing.problem("copied")).contains("sources.yml", "absent.csv");
        assertThat(unknown.problem("copied")).contains("names 'nothing', which the source does not have");
        assertThat(offline.run().problems().toString()).contains("To read its external_location, name the target.");
    }

    private InlineProject project(String location) {
        return InlineProject.of(folder, """
                -- dbt_project.yml --
                on-run-start: "{{ register_upstream_external_models() }}"
                -- profiles.yml --
                shop: {target: db, outputs: {db: {type: duckdb, path: shop.duckdb}}}
                -- data/orders.csv --
                id
                1
                1
                -- models/sources.yml --
                sources: [{name: raw, LOCATION, tables: [{name: orders}]}]
                models: [{name: copied, columns: [{name: id, data_tests: [unique]}]}]
                -- models/copied.sql --
                {{ config(materialized='external', location='copied.parquet') }}
                select id from {{ source('raw', 'orders') }}
                """.replace("LOCATION", location));
    }
}
