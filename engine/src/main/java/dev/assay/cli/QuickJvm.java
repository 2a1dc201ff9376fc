package dev.assay.cli;

import dev.assay.report.Terminal;
import dev.assay.settings.SettingsReader;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * Runs the command in a second JVM that is set up for short runs, since a jar cannot carry JVM options. The optimizing
 * compiler would otherwise take half of a run's processor time, and the run ends before that pays.
 */
final class QuickJvm {
    private static final List<String> OPTIONS = List.of("-XX:+UseParallelGC", "-XX:+AlwaysTenure");

    /** The quick compiler alone. It starts on a method five times as early, and inlines less but for loops over text. */
    private static final List<String> QUICK_COMPILER = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:CompileThresholdScaling=0.2",
            "-XX:C1MaxInlineSize=24",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=inline,java.lang.String*::charAt");

    /** New objects would otherwise get a third of the heap, which takes more memory and is no faster. */
    private static final long YOUNG_BYTES = 64L << 20;

    /** Options that are passed on. Any other means that the user has set the JVM up, and it is used as it is. */
    private static final List<String> PLAIN_OPTIONS = List.of("-D", "-Xmx", "-Xms", "-Xss");

    private static final String ASCII = "ANSI_X3.4-1968";
    private static final String STARTER = "dev.assay.starter";
    private static final long WATCH_MILLISECONDS = 50;
    private static final int KILLED = 137;

    private QuickJvm() {}

    /** The second JVM's exit code, or nothing if the command is to run in this one. */
    static OptionalInt delegate(String... arguments) throws InterruptedException {
        Long starter = Long.getLong(STARTER);
        if (starter != null) {
            endWith(starter);
            return OptionalInt.empty();
        }
        List<String> given = ManagementFactory.getRuntimeMXBean().getInputArguments();
        // Windows neither keeps the quotes in arguments nor lets a process be asked to end.
        if (File.separatorChar != '/' || !arePlain(given) || isGarbled(given, arguments)) {
            return OptionalInt.empty();
        }
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(given);
        command.removeAll(inherited());
        command.addAll(OPTIONS);
        if (!Arrays.toString(arguments).contains("--base-target")) {
            // Comparing two warehouses passes all their rows through Java, which does pay.
            command.addAll(QUICK_COMPILER);
            if (Runtime.getRuntime().maxMemory() > 3 * YOUNG_BYTES) {
                command.add("-XX:MaxNewSize=" + YOUNG_BYTES);
            }
        }
        ClassArchive archive = ClassArchive.of(arguments);
        if (archive != null) {
            command.addAll(archive.options());
        }
        command.add("--enable-native-access=ALL-UNNAMED");
        command.add("-D" + STARTER + "=" + ProcessHandle.current().pid());
        command.add("-Dstdout.encoding=" + Terminal.encoding());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        if (ASCII.equals(System.getProperty("native.encoding"))) {
            // Without this, Java can read no file name and no variable that has an accent.
            builder.environment().put("LC_ALL", "C.UTF-8");
        }
        try {
            Process process = builder.start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
            int exitCode = process.waitFor();
            if (archive != null) {
                archive.keep(exitCode);
            }
            return OptionalInt.of(exitCode);
        } catch (IOException cannotStart) {
            return OptionalInt.empty();
        }
    }

    private static boolean arePlain(List<String> options) {
        for (String option : options) {
            if (PLAIN_OPTIONS.stream().noneMatch(option::startsWith)) {
                return false;
            }
        }
        return true;
    }

    /** What the locale could not decode would be passed on as question marks, and no longer be refused. */
    private static boolean isGarbled(List<String> options, String[] arguments) {
        return SettingsReader.isGarbled(options.toString()) || SettingsReader.isGarbled(Arrays.toString(arguments));
    }

    /** Options that come through the environment stay there, since everyone can read a command line. */
    private static List<String> inherited() {
        List<String> options = new ArrayList<>();
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            options.addAll(List.of(System.getenv().getOrDefault(variable, "").split(" ")));
        }
        return options;
    }

    private static void stop(Process process) {
        if (process.isAlive()) {
            process.destroy();
            process.onExit().join();
        }
    }

    /** Whoever kills the first JVM means to kill the run. */
    private static void endWith(long starter) {
        Thread watch = new Thread(() -> haltAfter(starter), "assay-watch");
        watch.setDaemon(true);
        watch.start();
    }

    private static void haltAfter(long starter) {
        try {
            while (isStartedBy(starter)) {
                Thread.sleep(WATCH_MILLISECONDS);
            }
            Runtime.getRuntime().halt(KILLED);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean isStartedBy(long starter) {
        return ProcessHandle.current()
                .parent()
                .filter(parent -> parent.pid() == starter)
                .isPresent();
    }
}
