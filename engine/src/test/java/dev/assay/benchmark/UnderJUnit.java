package dev.assay.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.DataContracts;
import dev.assay.packaging.ConsumerProject;
import dev.assay.project.Node;
import dev.assay.select.Selection;
import dev.assay.settings.Setting;
import dev.assay.testing.InlineProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Whole processes that reach Assay through JUnit, as Maven and an IDE do. */
final class UnderJUnit {
    private static final int ROUNDS = 5;
    private static final Path EXAMPLES = Path.of("..", "example-tests", "src");
    private static final List<String> ASSERTIONS_NEED =
            List.of("org.assertj:assertj-core:3.27.7", "org.assertj:assertj-db:3.0.1");

    private UnderJUnit() {}

    static void run(Path folder, long seed) throws IOException {
        Benchmark.header("Work", "Seconds", "Maven alone", "With Java's default compiler settings");
        Path models = folder.resolve("models");
        ConsumerProject contracts = emptyConsumer(models, List.of());
        GeneratedProject.of(200, seed).writeTo(models.resolve("src/main/dbt"));
        underMaven("`mvn test` on 200 models", contracts, "-Dtest=WarehouseTest");
        underMaven(
                "`mvn test` on as many empty tests of Jupiter's",
                emptyTests(folder.resolve("empty")),
                "-Dtest=EmptyTest");
        underMaven(
                "`mvn test` on the taxi example's Java assertions",
                assertions(folder.resolve("assertions")),
                "-Dtest=TripAssertionsTest");
        InlineProject large = GeneratedProject.of(2_000, seed).writeTo(folder.resolve("large"));
        List<Double> seconds = Job.race(
                ROUNDS,
                List.of(
                        byUniqueId(
                                large,
                                "-XX:TieredStopAtLevel=1",
                                "-XX:CompileThresholdScaling=0.2",
                                "-XX:+UseSerialGC"),
                        byUniqueId(large)));
        Benchmark.row("One test of 2,000 models by its unique id", seconds.get(0), "", seconds.get(1));
    }

    private static void underMaven(String work, ConsumerProject project, String selection) throws IOException {
        // The first build fetches the plugins and compiles the tests.
        new Job(project.mavenCommand(selection)).time();
        List<Job> jobs = Stream.of("-DskipTests=false", "-DskipTests", "-DargLine=")
                .map(option -> new Job(
                        project.mavenCommand("--offline", "--quiet", selection, option),
                        List.of(project.folder().resolve("target/assay"))))
                .toList();
        List<Double> seconds = Job.race(ROUNDS, jobs);
        Benchmark.row(work, seconds.get(0), seconds.get(1), seconds.get(2));
    }

    static ConsumerProject emptyConsumer(Path folder, List<String> dependencies) throws IOException {
        ConsumerProject project = new ConsumerProject(folder, dependencies, ConsumerProject.snippet("xml"));
        Job.delete(folder.resolve("src/main/dbt"));
        return project;
    }

    /** The floor of a build: Surefire and Allure's listener report the tests of 200 models, and Assay does nothing. */
    private static ConsumerProject emptyTests(Path folder) throws IOException {
        ConsumerProject project = emptyConsumer(folder, List.of());
        Files.writeString(folder.resolve("src/test/java/EmptyTest.java"), """
                import java.util.stream.*;
                import org.junit.jupiter.api.*;

                class EmptyTest {
                    @TestFactory
                    Stream<DynamicNode> models() {
                        return IntStream.range(0, 200).mapToObj(model -> DynamicContainer.dynamicContainer("model " + model,
                                IntStream.range(0, 6).mapToObj(test -> DynamicTest.dynamicTest("test " + test, () -> {}))));
                    }
                }
                """);
        return project;
    }

    /** The assertions come as source, since their module is built after this one. */
    private static ConsumerProject assertions(Path folder) throws IOException {
        ConsumerProject project = emptyConsumer(folder, ASSERTIONS_NEED);
        Path tests = folder.resolve("src/test/java");
        Path example = EXAMPLES.resolve("test/java/dev/assay/examples/TripAssertionsTest.java");
        PathUtils.copyDirectory(Path.of("..", "assertions", "src", "main", "java"), tests);
        PathUtils.copyFileToDirectory(example, Files.createDirectories(tests.resolve("dev/assay/examples")));
        PathUtils.copyDirectory(EXAMPLES.resolve("main"), folder.resolve("src/main"));
        return project;
    }

    private static Job byUniqueId(InlineProject project, String... options) {
        InlineProject narrowed = project.with(Setting.SELECT, "tag:layer4,test_name:unique");
        Node test =
                Selection.of(narrowed.load(), narrowed.settings()).iterator().next();
        String uniqueId = "[engine:assay]/[class:%s]/[node:%s]/[test:%s]"
                .formatted(OneTest.class.getName(), test.info().parents().get(0), test.id());
        Path target = project.folder().resolve("target");
        Stream<String> arguments = Stream.of(
                "-Dassay.project-dir=" + project.folder(),
                "-Dassay.target-path=" + target,
                "-cp",
                System.getProperty("java.class.path"),
                OneTest.class.getName(),
                uniqueId);
        return Job.java(Stream.concat(Stream.of(options), arguments).toList(), List.of(target));
    }

    @DataContracts
    static final class OneTest {
        public static void main(String[] arguments) {
            SummaryGeneratingListener listener = new SummaryGeneratingListener();
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(DiscoverySelectors.selectUniqueId(arguments[0]))
                                    .build(),
                            listener);
            assertThat(listener.getSummary().getTestsSucceededCount()).isOne();
        }
    }
}
