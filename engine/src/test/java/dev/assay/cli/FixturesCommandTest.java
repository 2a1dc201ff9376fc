package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.InlineProject;
import dev.assay.warehouse.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixturesCommandTest {
    @TempDir
    Path folder;

    private InlineProject project;

    @BeforeEach
    void writeProject() {
        project = InlineProject.of(folder, """
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders}, {name: customers}]}]
                -- fixtures/raw/customers.csv --
                id
                7
                -- models/m.sql --
                select o.id, upper(zip) as zip, "camelCase", payload:a::int as a, amount * 2 as amount, created_at
                from {{ source('raw', 'orders') }} o join {{ source('raw', 'customers') }} c on c.id = o.buyer
                """);
    }

    @Test
    void givesAColumnAnotherTypeWhereItsDeclaredOneCannotBeUsed() {
        project.write("""
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: customers}, {name: notes, columns: [{name: scan, data_type: file}]}]}]
                -- models/m.sql --
                select scan from {{ source('raw', 'notes') }}
                """);

        assertThat(Invocation.of(folder, "fixtures").exit()).isZero();

        Invocation built = Invocation.of(folder, "build");
        assertThat(built.exit()).as(built.out()).isZero();
        assertThat(built.out()).contains("The type file of SCAN cannot be used here, so it is text.");
    }

    @Test
    void missingDataIsOneErrorWithBothWaysOut() {
        Invocation build = Invocation.of(folder, "build");

        assertThat(build.exit()).isEqualTo(Command.FAILED);
        assertThat(build.out())
                .containsOnlyOnce("There is no data for 1 source")
                .contains("'empty'", "'generate'");
    }

    @Test
    void writesTheGeneratedRowsWithTheirTypesAndReplacesNothing() throws IOException {
        String[] show = {
            "show",
            "--inline",
            "select * from {{ source('raw', 'orders') }}",
            "--limit",
            "-1",
            "--output",
            "json",
            "--generate"
        };
        String generated = Invocation.of(folder, show).out();

        assertThat(Invocation.of(folder, "fixtures").out()).contains("Wrote fixtures/raw/orders.csv: 50 rows");
        show[show.length - 1] = "--no-generate";
        assertThat(Invocation.of(folder, show).out()).contains("\"camelCase\"").isEqualTo(generated);

        Files.writeString(folder.resolve("fixtures/raw/orders.csv"), "id\n1\n");
        assertThat(Invocation.of(folder, "fixtures").out()).contains("Wrote 0 fixtures");
        assertThat(folder.resolve("fixtures/raw/orders.csv")).hasContent("id\n1");
        assertThat(folder.resolve("fixtures/raw/customers.csv")).hasContent("id\n7");
    }

    @Test
    void readsVersionOneOfTheTypesAndRefusesALaterOne() {
        String types = "-- fixtures/raw/customers.types.yml --\nversion: %d\ncolumns: [{name: ID, data_type: text}]\n";
        String[] show = {"show", "--select", "source:raw.customers", "--output", "json"};

        project.write(types.formatted(1));
        assertThat(Invocation.of(folder, show).out()).containsIgnoringWhitespaces("{\"ID\":\"7\"}");
        project.write(types.formatted(2));
        assertThat(Invocation.of(folder, show).err()).contains("customers.types.yml:1", "version 2");
    }

    @Test
    void takesColumnsButNoRowsFromAWarehouse() {
        LocalPostgres database = LocalPostgres.newDatabase();
        database.execute(
                "create schema raw; create table raw.orders as select 'secret'::varchar(9) note, 1.5::numeric(4,1) n");
        project.write("""
                -- models/m.sql --
                select note from {{ source('raw', 'orders') }}
                -- profiles.yml --
                """ + database.profile("shop", "analytics"));

        Invocation fixtures = Invocation.of(folder, "fixtures", "--target", "pg");

        assertThat(fixtures.exit()).as("%s", fixtures).isZero();
        assertThat(folder.resolve("fixtures/raw/orders.csv"))
                .content()
                .startsWith("note,n\n")
                .doesNotContain("secret");
        assertThat(folder.resolve("fixtures/raw/orders.types.yml")).content().contains("numeric(4,1)");
    }
}
