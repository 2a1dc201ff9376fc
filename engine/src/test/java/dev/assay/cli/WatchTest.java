package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.report.Terminal;
import dev.assay.testing.InlineProject;
import dev.assay.warehouse.LocalPostgres;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class WatchTest {
    private static final int MODELS = 6;
    private static final int EDITS = 500;
    private static final int EDITS_ALL_COMPARED = 100;

    private static final String WAITING = "Waiting for a file to be saved";

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    private final BlockingQueue<String> rounds = new LinkedBlockingQueue<>();
    private final Random random = new Random(18);
    private Thread watching;

    @AfterEach
    void endWatch() throws InterruptedException {
        watching.interrupt();
        watching.join();
    }

    @Test
    void givesAFreshProcessesResultAfterEachRandomEditAndKeepsNoMemoryOfIt() throws Exception {
        Files.createDirectories(folder.resolve("models/parts"));
        InlineProject.of(folder, """
                -- dbt_project.yml --
                vars: {least: 0}
                -- profiles.yml --
                shop: {target: dev, outputs: {dev: {type: snowflake, database: shop, schema: analytics}}}
                -- macros/step.sql --
                {% macro step() %}1{% endmacro %}
                -- fixtures/raw/orders.csv --
                id
                1
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders}]}]
                """);
        for (int index = 0; index < MODELS; index++) {
            writeModel(index);
        }
        watch("build");
        long heapAtFirst = 0;
        Set<String> kinds = new HashSet<>();
        for (int edit = 0; edit < EDITS; edit++) {
            rounds.clear();
            editAtRandom();
            String round = rounds.take();
            if (edit < EDITS_ALL_COMPARED || edit % 20 == 19) {
                String fresh = fresh();
                while (round != null
                        && !verdicts(round, folder.resolve("target")).equals(fresh)) {
                    String last = round;
                    round = rounds.poll(10, TimeUnit.SECONDS);
                    assertThat(round)
                            .as("after edit %d, expected %s but saw %s", edit, fresh, last)
                            .isNotNull();
                }
                kinds.add(fresh.substring(0, "Passed".length()));
            }
            heapAtFirst = edit == 99 ? usedHeap() : heapAtFirst;
        }
        assertThat(kinds).contains("Passed", "Failed", "Error:");
        assertThat(usedHeap()).isLessThan(heapAtFirst + (3 << 20));
    }

    @ParameterizedTest
    @ValueSource(strings = {"snowflake", "postgres"})
    void givesAFreshProcessesResultOnGeneratedRowsToo(String dialect) throws Exception {
        if (dialect.equals("postgres")) {
            LocalPostgres.binaries();
        }
        InlineProject.of(folder, """
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: t0}, {name: t1}]}]
                -- models/s0.sql --
                select id, 1 as n from {{ source('raw', 't0') }}
                -- models/s1.sql --
                select id, 1 as n from {{ source('raw', 't1') }}
                -- models/whole.sql --
                select * from {{ source('raw', 't0') }}
                -- models/both.sql --
                select id, n from {{ ref('s0') }} union all select id, n from {{ ref('s1') }}
                -- tests/shows_both.sql --
                select count(*) as held, sum(n) as total from {{ ref('both') }}
                -- tests/shows_whole.sql --
                select * from {{ ref('whole') }} where id = 1
                """);
        List<String> values =
                List.of("1", "size * 2", "length(name)", "1 / (id - id)", "no_function(id)", "amount + 1");
        List<String> filters = List.of("true", "kind = 'a'", "size > 900", "name is not null");
        watch("build", "--generate", "--dialect", dialect);
        for (int edit = 0; edit < (dialect.equals("postgres") ? 8 : 30); edit++) {
            rounds.clear();
            save(
                    "models/s%d.sql".formatted(edit % 2),
                    "select id, %s as n from {{ source('raw', 't%d') }} where %s -- %d"
                            .formatted(
                                    values.get(random.nextInt(values.size())),
                                    edit % 2,
                                    filters.get(random.nextInt(filters.size())),
                                    edit));

            assertThat(verdicts(rounds.take(), folder.resolve("target")))
                    .as("edit %d", edit)
                    .isEqualTo(fresh("--generate", "--dialect", dialect));
        }
    }

    @Test
    void keepsTheGeneratedRowsThatASaveLeavesAlike() throws Exception {
        InlineProject.of(folder, """
                -- models/sources.yml --
                sources: [{name: raw, tables: [{name: orders}]}]
                -- models/a.sql --
                select id from {{ source('raw', 'orders') }}
                -- models/b.sql --
                select id from {{ source('raw', 'orders') }}
                """);
        watch("build", "--generate");

        save("models/a.sql", "select id, 2 as two from {{ source('raw', 'orders') }}");
        assertThat(rounds.take()).contains("1 of 1 SUCCESS model a");
        save("models/a.sql", "select id, note from {{ source('raw', 'orders') }}");
        assertThat(rounds.take()).contains("source raw.orders", "model a", "model b");
    }

    @Test
    void listsOnlyWhatRanAgain() throws Exception {
        InlineProject project = InlineProject.of(folder, Invocation.SHOP);
        assertThat(watch("build")).contains("seed items", "model listed");
        save("models/other.sql", "select 1 as id");
        assertThat(rounds.take())
                .contains("1 of 1 SUCCESS model other", "TOTAL=5")
                .doesNotContain("seed items");
        project.write("-- models/added/below/deep.sql --\nselect 1 as id");
        awaitRoundWith("model deep");
    }

    @Test
    void showsRowsAgainAfterAnErrorAndFollowsAScriptOutsideTheProject() throws Exception {
        InlineProject.of(folder, "-- models/shown.sql --\nselect nowhere from given");
        Path script = Files.writeString(elsewhere.resolve("setup.sql"), "create table given as select 41 as n");
        assertThat(watch("show", "-s", "shown", "--setup", script.toString())).contains("Error: models/shown.sql:1");
        save("models/shown.sql", "select n + 1 as answer from given");
        awaitRoundWith("| 42 ");
        Files.writeString(script, "create table given as select 6 as n");
        awaitRoundWith("| 7 ");
    }

    @Test
    void endsARunawayRunAtTheNextSave() throws Exception {
        InlineProject.of(
                folder,
                "-- profiles.yml --\nshop: {target: dev, outputs: {dev: {type: duckdb}}}\n-- models/slow.sql --\nselect 1 as n");
        watch("build");
        save("models/slow.sql", """
                {{ config(materialized='table') }} {% do log('WAITING', true) if execute %}
                select count(*) as n from range(1000000000000) where hash(range) = 1
                """.replace("WAITING", WAITING));
        rounds.take();
        save("models/slow.sql", "select 2 as n");
        awaitRoundWith("Passed on");
    }

    private void editAtRandom() throws IOException {
        int index = random.nextInt(MODELS);
        Path parts = folder.resolve("models/parts");
        switch (random.nextInt(16)) {
            case 0 -> save("macros/step.sql", "{% macro step() %}" + random.nextInt(3) + "{% endmacro %}");
            case 1 -> save("fixtures/raw/orders.csv", "id\n1\n" + random.nextInt(4) + "\n");
            case 2 -> save("dbt_project.yml", "name: shop\nprofile: shop\nvars: {least: " + random.nextInt(3) + "}");
            case 3 ->
                save(
                        "models/extra.sql",
                        List.of("select nowhere", "{% if %}", "select * from {{ ref('m1') }}")
                                .get(random.nextInt(3)));
            case 4, 5, 6 -> {
                if (!Files.deleteIfExists(folder.resolve("models/extra.sql"))) {
                    save(
                            "tests/is_small.sql",
                            "select * from {{ ref('m" + index + "') }} where id > " + random.nextInt(9));
                }
            }
            case 7 -> {
                // A branch switch takes a whole folder away and brings it back with other files.
                Files.move(parts, Files.createTempDirectory(elsewhere, "branch").resolve("parts"));
                Files.createDirectory(parts);
                for (int each = 0; each < MODELS; each++) {
                    writeModel(each);
                }
            }
            case 8, 9, 10, 11 -> {
                // Only the SQL between the tags changes.
                Path model = parts.resolve("m" + index + ".sql");
                String column =
                        List.of("id", "id * 0", "id + 1", "\nid", "nowhere").get(random.nextInt(5));
                Files.writeString(
                        model,
                        Files.readString(model)
                                .replaceFirst("(?s)select .*? \\+ (?=[{0])", "select " + column + " + "));
            }
            default -> writeModel(index);
        }
    }

    private void writeModel(int index) throws IOException {
        String kind = List.of("view", "table", "incremental", "ephemeral").get(random.nextInt(4));
        String parent = index == 0 ? "source('raw', 'orders')" : "ref('m" + random.nextInt(index) + "')";
        save("models/parts/m" + index + ".sql", """
                {{ config(materialized='%s') }}
                select id + %s as id from {{ %s }} where id >= {{ var('least') }}
                """.formatted(
                        kind, random.nextBoolean() ? "{{ step() }}" : "0", parent));
        if (random.nextInt(3) == 0) {
            save(
                    "models/parts/m" + index + ".yml",
                    "models: [{name: m" + index + ", columns: [{name: id, data_tests: [unique]}]}]");
        }
    }

    /** Saves as many editors do: to another name, which is then renamed. */
    private void save(String path, String text) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        Files.move(Files.writeString(file.resolveSibling(".saving"), text), file, StandardCopyOption.ATOMIC_MOVE);
    }

    private String fresh(String... flags) throws IOException {
        Path target = elsewhere.resolve("target");
        Invocation run = Invocation.of(
                folder,
                Stream.concat(Stream.of("build", "--target-path", target.toString()), Stream.of(flags))
                        .toArray(String[]::new));
        return verdicts(run.out() + run.err(), target);
    }

    /** The summary without its time, the errors, each failure with its rows, and each node's status. */
    private static String verdicts(String output, Path target) throws IOException {
        Stream<String> summary = output.lines().filter(line -> line.matches("(Passed on embedded|Failed on|Error:).*"));
        Stream<String> failures = output.lines()
                .filter(line -> line.matches("(FAIL |ERROR |  \\| |models/|tests/).*"))
                .sorted();
        String lines = Stream.concat(summary, failures)
                .collect(Collectors.joining("\n"))
                .replaceAll(" in [\\d.]+ s", "");
        try {
            return lines + Invocation.statuses(target);
        } catch (NoSuchFileException notStarted) {
            return lines;
        }
    }

    private void awaitRoundWith(String text) throws InterruptedException {
        String round = "";
        while (!round.contains(text)) {
            round = rounds.poll(30, TimeUnit.SECONDS);
            assertThat(round).as("a run that prints %s", text).isNotNull();
        }
    }

    /** Starts the command, and gives what it printed before it first waited. */
    private String watch(String... arguments) throws InterruptedException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                if (toString(StandardCharsets.UTF_8).contains(WAITING)) {
                    rounds.add(toString(StandardCharsets.UTF_8));
                    reset();
                }
            }
        };
        Terminal terminal = new Terminal(printed, StandardCharsets.UTF_8);
        String[] all = Stream.concat(Stream.of(arguments), Stream.of("--watch", "--project-dir", folder.toString()))
                .toArray(String[]::new);
        watching = new Thread(() -> new Command(terminal, terminal, Map.of(), Map.of()).run(all));
        watching.start();
        return rounds.take();
    }

    private static long usedHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
