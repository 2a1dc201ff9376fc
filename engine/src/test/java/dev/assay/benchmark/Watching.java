package dev.assay.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;

/** The time from a save to its verdict under {@code build --watch}, for saves of models chosen at random. */
final class Watching {
    private static final int SAVES = 41;

    private Watching() {}

    static void run(Path folder, long seed) throws IOException {
        Benchmark.header("Models", "A save of SQL, ms", "A save of Jinja, ms", "A save of config, ms");
        for (int size : List.of(200, 3_000)) {
            Path project = GeneratedProject.of(size, seed)
                    .writeTo(folder.resolve("models" + size))
                    .folder();
            List<Path> models = GeneratedProject.modelFiles(project.resolve("models"));
            Process watch = new ProcessBuilder(
                            Job.assay(project, "build", "--watch").command())
                    .redirectErrorStream(true)
                    .start();
            try (BufferedReader output = watch.inputReader()) {
                awaitLine(output, "Waiting for");
                Random random = new Random(seed);
                Benchmark.row(
                        size,
                        median(models, random, output, (sql, save) -> sql + "\n-- " + save),
                        median(models, random, output, (sql, save) -> sql + "\n-- {{ " + save + " }}"),
                        median(models, random, output, (sql, save) -> sql + "{{ config(tags='t" + save + "') }}"));
            } finally {
                watch.destroy();
            }
        }
    }

    private static long median(
            List<Path> models, Random random, BufferedReader output, BiFunction<String, Integer, String> edit)
            throws IOException {
        long[] milliseconds = new long[SAVES];
        for (int save = 0; save < SAVES; save++) {
            Path model = models.get(random.nextInt(models.size()));
            Files.writeString(model, edit.apply(Files.readString(model), save));
            long start = System.nanoTime();
            awaitLine(output, "Passed on ");
            milliseconds[save] = (System.nanoTime() - start) / 1_000_000;
            awaitLine(output, "Waiting for");
        }
        Arrays.sort(milliseconds);
        return milliseconds[SAVES / 2];
    }

    private static void awaitLine(BufferedReader output, String start) {
        output.lines().filter(line -> line.startsWith(start)).findFirst().orElseThrow();
    }
}
