package dev.assay.run.build.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import dev.assay.sql.Dialect;
import dev.assay.warehouse.ColumnInfo;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTableTest {

    private static final String CLEAN = "id,city\n1,Köln\n2,Malmö\n";
    private static final List<String> MANY =
            IntStream.range(0, 50_000).mapToObj(String::valueOf).toList();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SEED    | 007 ~ 1e3 ~ 1.0 ~ 0                       | integer       | 7 ~ 1000 ~ 1 ~ 0
            SEED    | 1,200 ~ -$5 ~ 7%                          | integer       | 1200 ~ -5 ~ 7
            SEED    | 1 ~ 2.50 ~ NaN                            | float8        | 1 ~ 2.5 ~ NaN
            SEED    | 100.0 ~ -20.00 ~ -0.0 ~ 5.                | integer       | 100 ~ -20 ~ 0 ~ 5
            FIXTURE | -999999999999999999 ~ 0                   | bigint        | -999999999999999999 ~ 0
            FIXTURE | 10.00 ~ -0.5 ~ 0.0                        | numeric(38,2) | 10 ~ -0.5 ~ 0
            SEED    | true ~ FALSE ~ NULL                       | boolean       | true ~ false ~ null
            SEED    | yes ~ no                                  | text          | yes ~ no
            SEED    | 2024-1-5 ~ 2024-02-29                     | date          | 2024-01-05 ~ 2024-02-29
            SEED    | 2023-02-29                                | text          | 2023-02-29
            SEED    | 2024-01-31 10:00:00                       | timestamp     | 2024-01-31 10:00:00
            SEED    | 2024-01-31T10:00:00.5+02:00               | timestamp     | 2024-01-31 08:00:00.5
            SEED    | 2024-01-31 ~ 2024-01-31 10:00:00          | text          | 2024-01-31 ~ 2024-01-31 10:00:00
            SEED    | 2024-01-31 10:00:00.5                     | text          | 2024-01-31 10:00:00.5
            SEED    | null                                      | integer       | null
            SEED    | 1e999999999                               | text          | 1e999999999
            FIXTURE | 1 ~ 3,000,000,000                         | bigint        | 1 ~ 3000000000
            FIXTURE | 1.50 ~ 0.125                              | numeric(38,3) | 1.5 ~ 0.125
            FIXTURE | 12345678901234567890                      | numeric(38,0) | 12345678901234567890
            FIXTURE | 0.12345678901234567                       | float8        | 0.12345678901234567
            FIXTURE | 1 ~ 007                                   | text          | 1 ~ 007
            FIXTURE | +44 ~ 1                                   | text          | +44 ~ 1
            FIXTURE | $5                                        | text          | $5
            FIXTURE | 2024-01-31 ~ 2024-01-31 10:00             | timestamp     | 2024-01-31 00:00:00 ~ 2024-01-31 10:00:00
            FIXTURE | 2024-01-31T10:00:00Z                      | timestamptz   | 2024-01-31 10:00:00+00:00
            FIXTURE | 01/02/2024                                | text          | 01/02/2024
            FIXTURE | null                                      | text          | null
            """)
    void typesAColumnByItsValues(Convention convention, String cells, String type, String loaded) throws IOException {
        TypedTable table = read("x\n\"" + cells.replace(" ~ ", "\"\n\"") + "\"\n", convention);

        assertThat(table.columns(name -> name)).containsExactly(new ColumnInfo("x", type));
        assertThat(rows(table).stream().map(row -> String.valueOf(row.get(0)))).containsExactly(loaded.split(" ~ "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFid,city\n1,Köln\n2,Malmö\n",
                "\uFEFF\"id\",\"city\"\r\n\"1\",\"Köln\"\r\n\"2\",\"Malmö\"",
                "id,city\r1,Köln\r2,Malmö\r",
                "\n\nid,city\n\n1,Köln\n  \n2,Malmö\n\n\n",
                ",\nid,city\n1,Köln\n,\n2,Malmö\n",
                " id , city \n 1 ,Köln\n2,Malmö\n",
                "id,city,,\n1,Köln,,\n2,Malmö,,\n",
                "id;city\n1;Köln\n2;Malmö\n",
                "id, city\n1, Köln\n2, Malmö\n",
                "id\tcity\n1\tKöln\n2\tMalmö\n",
                "id|city\n1|Köln\n2|Malmö\n"
            })
    void readsAFixtureAsPeopleSaveIt(String text) throws IOException {
        TypedTable table = read(text, Convention.FIXTURE);

        assertThat(table.columns(name -> name))
                .containsExactly(new ColumnInfo("id", "bigint"), new ColumnInfo("city", "text"));
        assertThat(rows(table)).containsExactly(List.of("1", "Köln"), List.of("2", "Malmö"));
    }

    @Test
    void readsThousandsBesideSemicolonsWhereTheyCanBeNothingElse() throws IOException {
        assertThat(rows(read("a;b\n1,250,000;1,250.5\n", Convention.FIXTURE)))
                .containsExactly(List.of("1250000", "1250.5"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x~a~~b~     | a null b
            x~a~""~b    | a null b
            ~x~a~""     | a null
            x~a~""~     | a null
            x~ ~a~~     | null a null
            x~a~        | a
            x~a         | a
            """)
    void takesAnEmptyLineInAFileOfOneColumnForNull(String text, String cells) throws IOException {
        for (Convention convention : Convention.values()) {
            for (String lineBreak : List.of("\n", "\r\n", "\r")) {
                assertThat(rows(read(text.replace("~", lineBreak), convention)))
                        .map(row -> String.valueOf(row.get(0)))
                        .containsExactly(cells.split(" "));
            }
        }
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments(Convention.SEED, "", "t.csv:1: The file is empty."),
                arguments(
                        Convention.SEED,
                        "Cities\n" + CLEAN,
                        "t.csv:2: This row has 2 cells, but the header on line 1 names 1 column."),
                arguments(
                        Convention.SEED,
                        "Cities,\n" + CLEAN,
                        "t.csv:2: This row has 2 cells, but the header on line 1 names 1 column."),
                arguments(Convention.SEED, "id;city\n1;Köln\n", "t.csv:1: The header is a single name that holds ';'."),
                arguments(Convention.SEED, CLEAN + CLEAN, "t.csv:4: This row repeats the header."),
                arguments(Convention.SEED, "id,,city\n", "t.csv:1: Column 2 has no name."),
                arguments(Convention.FIXTURE, "id,id\n", "t.csv:1: The header names 'id' twice."),
                arguments(
                        Convention.SEED,
                        "id,city\n1,\"Köln\n2,Malmö\n",
                        "t.csv:2: A quote opens in this row and is never closed."),
                arguments(
                        Convention.FIXTURE, CLEAN + "Total\n", "t.csv:4: This row has only 1 of the header's 2 cells."),
                arguments(
                        Convention.FIXTURE,
                        "id;kilos\n1;1,250\n",
                        "t.csv:2: '1,250' in column kilos looks like a number with a decimal comma."),
                arguments(
                        Convention.FIXTURE,
                        "id\tkilos\n1\t7\n2\t-12,500\n",
                        "t.csv:3: '-12,500' in column kilos looks like a number with a decimal comma."),
                arguments(
                        Convention.FIXTURE,
                        "id;price\n1;12,50\n",
                        "t.csv:2: '12,50' in column price looks like a number with a decimal comma."));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void refusesWhatItWouldMisread(Convention convention, String text, String message) {
        assertThatThrownBy(() -> read(text, convention))
                .isInstanceOf(AssayException.class)
                .hasMessageStartingWith(message + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-16LE"})
    void refusesOtherEncodings(String encoding) {
        assertThatThrownBy(() -> read(CLEAN.getBytes(encoding), Convention.SEED))
                .hasMessageContaining("The file is not UTF-8 text.");
    }

    @Test
    void saysWhereDbtsReadingOfASeedIsInDoubt() throws IOException {
        TypedTable table = read("id,price\n1,\"12,50\"\n,\n3\n", Convention.SEED);

        assertThat(rows(table))
                .containsExactly(List.of("1", "1250"), Arrays.asList(null, null), Arrays.asList("3", null));
        assertThat(table.notes())
                .satisfiesExactly(
                        note -> assertThat(note).startsWith("t.csv:3: This row is only separators."),
                        note -> assertThat(note).startsWith("t.csv:4: This row has fewer cells than the header."),
                        note -> assertThat(note)
                                .startsWith("t.csv:2: '12,50' in column price")
                                .contains("read as 1250"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 ~ 2 ~ Total           | t.csv:4: The column x is text, because the value here is its only value
            n/a ~ 2024-01-31 ~ 2024-02-01 | t.csv:2: The column x is text, because the value here is its only value
            31/01/2024 ~ 01/02/2024 | t.csv:2: The column x is text, because the value here is not written as
            31 Jan 2024 10:00       | t.csv:2: The column x is text, because the value here is not written as
            1 ~ 2 ~ A3 ~ A4         |
            1.2.3                   |
            """)
    void saysWhyAColumnThatIsNearlyNumbersOrDatesIsText(String cells, String note) throws IOException {
        List<String> notes =
                read("x\n" + cells.replace(" ~ ", "\n"), Convention.FIXTURE).notes();

        assertThat(notes).hasSize(note == null ? 0 : 1).allMatch(found -> found.startsWith(note));
    }

    @Test
    void givesBackAnyTextThatIsWrittenInQuotes() throws IOException {
        Random random = new Random(1);
        List<String> pieces = List.of(",", ";", "\"", "\n", "\r\n", "\\", " ", "é", "😀", "'", "1");
        List<List<String>> written = new ArrayList<>();
        StringBuilder text = new StringBuilder("first,second\n");
        for (int row = 0; row < 300; row++) {
            String cell =
                    "x" + random.ints(6, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            written.add(List.of(String.valueOf(row), cell));
            text.append(row).append(",\"").append(cell.replace("\"", "\"\"")).append("\"\n");
        }

        assertThat(rows(read(text.toString(), Convention.SEED))).isEqualTo(written);
    }

    @Test
    void writesOutAnExponentInAColumnThatIsDeclaredExact() {
        TextTable text = TextTable.of(List.of("x"), List.of(List.of("6e-5"), List.of("one")), Location.of("t.csv"));
        TypedTable table =
                new TypedTable(text, Convention.FIXTURE, Dialect.POSTGRES, name -> Optional.of("numeric(9,2)"));

        assertThat(rows(table)).containsExactly(List.of("0.00006"), List.of("one"));
    }

    @Test
    void readsALongFileOnceAndInOrderWhenItsFirstRowsGiveTheTypes() throws IOException {
        List<String> cells = new ArrayList<>();

        boolean whole = read("x\n" + String.join("\n", MANY), Convention.SEED)
                .read(rows -> rows.forEachRemaining(cells::addAll));

        assertThat(whole).isTrue();
        assertThat(cells).isEqualTo(MANY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SEED    | 1 ~ 1 ~ 0.5                          | float8        | 1 ~ 1 ~ 0.5
            SEED    | 1.0 ~ 2.0 ~ A3                       | text          | 1.0 ~ 2.0 ~ A3
            SEED    | 2024-01-31 ~ 2024-2-1 ~ 2024-02-02   | date          | 2024-01-31 ~ 2024-02-01 ~ 2024-02-02
            FIXTURE | 1.5 ~ 1.5 ~ 1.25                     | numeric(38,2) | 1.5 ~ 1.5 ~ 1.25
            FIXTURE | null ~ 1.0 ~ A3                      | text          | null ~ 1.0 ~ A3
            """)
    void typesALongFileByItsLaterRowsToo(Convention convention, String thirds, String type, String loaded)
            throws IOException {
        TypedTable table = read("x\n" + String.join("\n", repeated(thirds)), convention);

        assertThat(rows(table).stream().map(row -> String.valueOf(row.get(0))).toList())
                .isEqualTo(repeated(loaded));
        assertThat(table.columns(name -> name)).containsExactly(new ColumnInfo("x", type));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,2    | t.csv:50002: This row has 2 cells
            "1,5"  | t.csv:50002: '1,5' in column x looks like a number with a decimal comma.
            """)
    void refusesAMistakeFarIntoALongFile(String last, String message) {
        assertThatThrownBy(() -> rows(read("x\n" + String.join("\n", MANY) + "\n" + last, Convention.FIXTURE)))
                .isInstanceOf(AssayException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void numbersASeedsRepeatedColumnsAsDbtDoes() throws IOException {
        TypedTable table = read("id,id,id_2,id\n1,2,3,4\n", Convention.SEED);

        assertThat(table.header().names()).containsExactly("id", "id_2", "id_2_2", "id_3");
        assertThat(rows(table)).containsExactly(List.of("1", "2", "3", "4"));
        assertThat(table.notes()).contains("t.csv:1: The header names 'id' again. As in dbt, that column is id_3.");
    }

    @Test
    void doesNotSayThatAFixturesRefusedCommaWasDropped() throws IOException {
        TypedTable table = read("x\n" + String.join("\n", MANY) + "\n\"1,5\"", Convention.FIXTURE);

        assertThatThrownBy(table::seeAll).hasMessageContaining("decimal comma");
        assertThat(table.notes()).isEmpty();
    }

    @Test
    void keepsAJsonRowAtTheWidthOfItsTypesOnceLaterRowsHaveAddedKeys() throws IOException {
        Path file = Files.writeString(folder.resolve("t.jsonl"), "{\"a\": 1}\n".repeat(20_000) + "{\"b\": 2}\n");
        JsonTable table = new JsonTable(file, Location.of("t.jsonl"), Dialect.SNOWFLAKE, List.of());
        List<ColumnType> early = table.types();

        table.seeAll();

        assertThat(table.columns(name -> name)).extracting(ColumnInfo::name).containsExactly("a", "b");
        try (JsonObjects rows = table.open()) {
            assertThat(table.cells(rows.next(), early)).containsExactly("1");
        }
    }

    private static List<String> repeated(String cells) {
        return Stream.of(cells.split(" ~ "))
                .flatMap(cell -> Collections.nCopies(20_000, cell).stream())
                .toList();
    }

    private TypedTable read(String text, Convention convention) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8), convention);
    }

    private TypedTable read(byte[] bytes, Convention convention) throws IOException {
        CsvTable csv = CsvTable.ofFile(Files.write(folder.resolve("t.csv"), bytes), Location.of("t.csv"), ",");
        TextTable text = convention == Convention.FIXTURE ? csv.withSeparatorOfHeader() : csv;
        return new TypedTable(text, convention, Dialect.POSTGRES, name -> Optional.empty());
    }

    private static List<List<String>> rows(TypedTable table) {
        List<List<String>> rows = new ArrayList<>();
        while (!table.read(iterator -> iterator.forEachRemaining(rows::add))) {
            rows.clear();
        }
        return rows;
    }
}
