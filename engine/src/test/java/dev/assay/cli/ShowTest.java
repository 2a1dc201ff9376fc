package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.InlineProject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShowTest {
    @TempDir
    Path folder;

    InlineProject project;

    @BeforeEach
    void writeProject() {
        project = InlineProject.of(folder, """
                -- fixtures/raw/people.csv --
                id,email,active,note
                1,ada@example.com,true,"a,b"
                2,grace@example.com,false,
                3,edsger@example.com,true,c
                -- models/schema.yml --
                sources: [{name: raw, tables: [{name: people, columns: [{name: email, meta: {pii: true}}]}]}]
                models: [{name: listed, columns: [{name: id, data_tests: [unique]}]}]
                -- models/listed.sql --
                with active as (select id, upper(email) as shouted from {{ source('raw', 'people') }} where active)
                select id, shouted as contact from active order by id desc
                -- models/unrelated.sql --
                select 1 as id,
                    nowhere
                """);
    }

    @Test
    void printsAMaskedTableOfTheFirstRowsInOrder() {
        Invocation shown = Invocation.of(folder, "show", "--select", "listed", "--limit", "1");
        assertThat(shown.out()).isEqualTo("""
                listed, the first 1 row:
                | ID | CONTACT |
                | -- | ------- |
                | 3  | *****   |
                """);
        assertThat(shown.exit()).isZero();
    }

    @Test
    void tellsWhatIsDoubtfulInASeed() {
        InlineProject.at(folder).write("-- seeds/summed.csv --\nid,amount\n1,2\n2,3\n3,4\nTotal,9\n");

        assertThat(Invocation.of(folder, "show", "--select", "summed").err())
                .contains("seeds/summed.csv:5: The column id is text");
    }

    @Test
    void printsAnInlineQueryAsTypedJson() {
        String query = "select *, id from {{ source('raw', 'people') }} where id = 2 limit 9";
        assertThat(Invocation.of(folder, "show", "--inline", query, "--output", "json")
                        .out())
                .isEqualToIgnoringWhitespace("""
                {"show": [{"ID": 2, "EMAIL": "*****", "ACTIVE": false, "NOTE": null, "ID_2": 2}]}
                """);
    }

    @Test
    void buildsWhatAnInlineQueryAsksAboutBeforeRenderingIt() {
        String query = "select {{ adapter.get_columns_in_relation(ref('listed')) | length }} as n";
        assertThat(Invocation.of(folder, "show", "--inline", query, "--output", "csv")
                        .out())
                .isEqualTo("N\n2\n");
    }

    @Test
    void loadsTheSourcesThatAnInlineQueryNamesAsTables() {
        assertThat(Invocation.of(
                                folder,
                                "show",
                                "--inline",
                                "select id, email from raw.people where id = 1",
                                "--output",
                                "csv")
                        .out())
                .isEqualTo("ID,EMAIL\n1,*****\n");
    }

    @Test
    void printsAllRowsOfASourceAsCsvAndOneCte() {
        assertThat(Invocation.of(folder, "show", "-s", "source:raw.people", "--output", "csv", "--limit", "-1")
                        .out())
                .isEqualTo("ID,EMAIL,ACTIVE,NOTE\n1,*****,true,\"a,b\"\n2,*****,false,\n3,*****,true,c\n");
        assertThat(Invocation.of(folder, "show", "-s", "listed", "--cte", "active", "--output", "csv")
                        .out())
                .isEqualTo("ID,SHOUTED\n1,*****\n3,*****\n");
    }

    @Test
    void masksAColumnThatOnlyTheModelMarksInItsCteToo() {
        project.write("""
                -- models/own.sql --
                with inner_rows as (select note as remark from {{ source('raw', 'people') }}) select remark as said from inner_rows
                -- models/own.yml --
                models: [{name: own, columns: [{name: said, meta: {pii: true}}]}]
                """);
        assertThat(Invocation.of(folder, "show", "-s", "own").out())
                .contains("*****")
                .doesNotContain("a,b");
        assertThat(Invocation.of(folder, "show", "-s", "own", "--cte", "inner_rows")
                        .out())
                .contains("*****")
                .doesNotContain("a,b");
    }

    @Test
    void showsTheFixtureThatStandsInForAModel() {
        project.write("-- fixtures/models/unrelated.csv --\nid\n7\n");
        assertThat(Invocation.of(folder, "show", "-s", "unrelated", "--output", "csv")
                        .out())
                .isEqualTo("ID\n7\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -s;unrelated                    | models/unrelated.sql:2:
            --limit;3                       | either 'select' or 'inline'
            -s;listed;--cte;activ           | Did you mean
            --inline;delete from raw.people | cannot change data
            --inline;select cast(email as int) from {{ source('raw', 'people') }} | *****
            """)
    void saysWhyThereAreNoRows(String arguments, String message) {
        Invocation refused = Invocation.of(folder, ("show;" + arguments).split(";", -1));
        assertThat(refused.err()).contains(message).doesNotContain("example.com");
        assertThat(refused.out()).isEmpty();
        assertThat(refused.exit()).isEqualTo(Command.NOT_STARTED);
    }
}
