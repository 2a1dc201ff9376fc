package dev.assay.load;

import static dev.assay.load.Loaded.error;
import static dev.assay.load.Loaded.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.project.DbtPackage;
import dev.assay.settings.Setting;
import dev.assay.testing.InlineProject;
import dev.assay.warehouse.LocalPostgres;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PackagesTest {
    @TempDir
    Path scratch;

    private LoopbackHub hub;

    @BeforeEach
    void startHub() throws IOException {
        hub = new LoopbackHub();
        for (String version : List.of("1.0.0", "1.9.0", "1.10.0", "2.0.0-rc1")) {
            hub.publish("acme/kit", version, "");
        }
    }

    @AfterEach
    void stopHub() {
        hub.close();
    }

    private InlineProject declaring(String packages) {
        return InlineProject.of(scratch.resolve("the project"), "")
                .with(Setting.CACHE_DIR, scratch.resolve("cache").toString())
                .write("-- packages.yml --\npackages: [" + packages + "]")
                .withVariable("DBT_PACKAGE_HUB_URL", hub.url());
    }

    private static List<String> origins(List<DbtPackage> packages) {
        return packages.stream()
                .filter(each -> !Set.of("shop", "dbt").contains(each.name()))
                .map(each -> each.name() + ": " + each.origin())
                .toList();
    }

    private static List<String> origins(InlineProject project) {
        return origins(project.load().environment().packages());
    }

    /** Commits a package, in the repository's folder {@code kit}, that has one more model; gives the commit. */
    private String commit(Git git, String model) throws GitAPIException {
        InlineProject.at(git.getRepository().getWorkTree().toPath())
                .write("-- kit/dbt_project.yml --\nname: kit\n-- kit/models/" + model + ".sql --\n");
        git.add().addFilepattern(".").call();
        return git.commit().setSign(false).setMessage(model).call().name();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version: 1.9.0                                  | kit_1_9_0
            version: [">=1.0.0", "<3.0.0"]                  | kit_1_10_0
            version: "<1.9.0"                               | kit_1_0_0
            version: ">1.0.0", install_prerelease: true     | kit_2_0_0_rc1
            """)
    void takesTheNewestVersionInRange(String version, String model) {
        assertThat(ids(declaring("{package: acme/kit, " + version + "}"))).containsExactly("model.kit." + model);
    }

    @Test
    void downloadsOnceAndNeverIntoTheProject() {
        InlineProject project = declaring("{package: acme/kit, version: '>=1.0.0'}");
        assertThat(origins(project)).containsExactly("kit: acme/kit 1.10.0, downloaded into the cache");
        int requests = hub.requests();
        assertThat(origins(project)).containsExactly("kit: acme/kit 1.10.0, from the cache");
        assertThat(hub.requests()).isEqualTo(requests);
        assertThat(project.settings().projectDir().toFile().list()).containsOnly("dbt_project.yml", "packages.yml");
    }

    @Test
    void looksForNewerVersionsOnlyWhenAskedToInstall() throws IOException {
        InlineProject project = declaring("{package: acme/kit, version: '>=1.0.0'}");
        project.load();
        hub.publish("acme/kit", "1.11.0", "");
        assertThat(ids(project)).containsExactly("model.kit.kit_1_10_0");
        assertThat(origins(ProjectLoader.installPackages(project.settings())))
                .containsExactly("kit: acme/kit 1.11.0, downloaded into the cache");
    }

    @Test
    void meetsTheRangesOfEveryPackageThatNeedsOne() throws IOException {
        hub.publish("acme/tools", "1.0.0", "{\"package\": \"acme/kit\", \"version\": [\"<1.10.0\"]}");
        assertThat(ids(declaring("{package: acme/kit, version: '>=1.0.0'}, {package: acme/tools, version: 1.0.0}")))
                .containsExactlyInAnyOrder("model.kit.kit_1_9_0", "model.tools.tools_1_0_0");
        assertThat(error(declaring("{package: acme/kit, version: 1.10.0}, {package: acme/tools, version: 1.0.0}")))
                .contains("none of its versions (1.0.0, 1.9.0, 1.10.0, 2.0.0-rc1) is 1.10.0 and <1.10.0");
    }

    @Test
    void followsTheLockFileWhileItIsInRange() {
        String lock = "packages: [{package: acme/kit, version: 1.0.0}]";
        assertThat(ids(declaring("{package: acme/kit, version: '>=1.0.0'}").write("-- package-lock.yml --\n" + lock)))
                .containsExactly("model.kit.kit_1_0_0");
        assertThat(ids(declaring("{package: acme/kit, version: '>1.0.0'}"))).containsExactly("model.kit.kit_1_10_0");
    }

    @Test
    void prefersWhatIsInstalledWhateverItIsCalled() {
        InlineProject project = declaring(
                        "{package: dbt-labs/dbt_utils, version: 1.0.0}, {git: '" + hub.url() + "/x.git'}")
                .write("-- dbt_packages/dbt_utils/dbt_project.yml --\nname: dbt_utils")
                .write("-- dbt_packages/kit/dbt_project.yml --\nname: kit");
        assertThat(origins(project))
                .containsExactly(
                        "dbt_utils: installed in dbt_packages/dbt_utils/", "kit: installed in dbt_packages/kit/");
        assertThat(hub.requests()).isZero();
    }

    @Test
    void usesABuiltInEditionWithoutItsDependenciesUntilTheyAreCalled() throws IOException {
        InlineProject project = declaring("{package: metaplane/dbt_expectations, version: 0.10.4}");
        assertThat(origins(project)).contains("dbt_expectations: Assay's built-in edition");
        assertThat(hub.requests()).isZero();
        hub.publish("godatadriven/dbt_date", "0.9.1", "");
        project.write("-- macros/today.sql --\n{% macro today() %}{{ dbt_date.today() }}{% endmacro %}");
        assertThat(ids(project)).containsExactly("model.dbt_date.dbt_date_0_9_1");
    }

    @Test
    void usesABuiltInEditionThatIsCalledButNotDeclared() {
        InlineProject project = declaring("");
        assertThat(origins(project)).isEmpty();
        project.write("-- models/keys.sql --\nselect {{ dbt_utils.generate_surrogate_key(['id']) }}");
        assertThat(origins(project)).containsExactly("dbt_utils: Assay's built-in edition");
    }

    @Test
    void readsALocalPackageAndItsDependenciesInPlace() {
        InlineProject project = declaring("{local: ../shared}")
                .write("-- ../shared/dbt_project.yml --\nname: shared")
                .write("-- ../shared/dependencies.yml --\npackages: [{package: acme/kit, version: 1.0.0}]");
        assertThat(origins(project))
                .containsExactly("shared: local, in ../shared", "kit: acme/kit 1.0.0, downloaded into the cache");
    }

    @Test
    void findsALocalPackageBesideAProjectThatIsReachedThroughALink() throws IOException {
        InlineProject project = declaring("{local: ../shared}").write("-- ../shared/dbt_project.yml --\nname: shared");
        Path link = Files.createSymbolicLink(
                Files.createDirectory(scratch.resolve("links")).resolve("shop"), project.folder());

        assertThat(origins(InlineProject.at(link))).containsExactly("shared: local, in ../shared");
    }

    @Test
    void takesARevisionAndSubdirectoryFromGit() throws GitAPIException {
        Path repository = scratch.resolve("repository");
        try (Git git = Git.init()
                .setDirectory(repository.toFile())
                .setInitialBranch("main")
                .call()) {
            String first = commit(git, "first");
            git.tag().setName("v1").setSigned(false).call();
            commit(git, "second");
            String entry = "{git: '" + repository.toUri() + "', subdirectory: kit, revision: %s}";
            assertThat(ids(declaring(entry.formatted("v1")))).containsExactly("model.kit.first");
            assertThat(ids(declaring(entry.formatted("main")))).containsExactly("model.kit.first", "model.kit.second");
            assertThat(error(declaring(entry.formatted("v2")))).contains("it has no revision 'v2'");
            assertThat(ids(declaring("{git: ../repository, subdirectory: kit}")))
                    .hasSize(2);
            String lock = "packages: [" + entry.formatted("'" + first + "'") + "]";
            assertThat(ids(declaring(entry.formatted("main")).write("-- package-lock.yml --\n" + lock)))
                    .containsExactly("model.kit.first");
        }
    }

    @Test
    void takesAPrivateRepositoryOverSshOrWithACredentialHelper() throws GitAPIException, IOException {
        LocalPostgres.requireOrSkip(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> Files.exists(Path.of(folder, "git"))),
                "git is not installed.");
        Path repository = scratch.resolve("repository");
        try (Git git = Git.init()
                .setDirectory(repository.toFile())
                .setInitialBranch("main")
                .call()) {
            String url = hub.serveRepository(repository.resolve(".git"), commit(git, "first"), "robot", "hunter2");
            String entry = "{git: '%s', subdirectory: kit, revision: main}";

            // In place of ssh, a shell runs the remote command here.
            assertThat(ids(declaring(entry.formatted("git@127.0.0.1:" + repository))
                            .withVariable("GIT_SSH_VARIANT", "simple")
                            .withVariable("GIT_SSH_COMMAND", "sh -c 'eval \"$1\"'")))
                    .containsExactly("model.kit.first");
            InlineProject overHttp = declaring(entry.formatted(url))
                    .withVariable("GIT_CONFIG_NOSYSTEM", "1")
                    .withVariable(
                            "GIT_CONFIG_GLOBAL", scratch.resolve("gitconfig").toString());
            assertThat(error(overHttp)).contains("cannot be installed", "not authorized");
            Files.writeString(
                    scratch.resolve("gitconfig"),
                    "[credential]\nhelper = \"!f() { echo username=robot; echo password=hunter2; }; f\"\n");
            assertThat(ids(overHttp)).containsExactly("model.kit.first");
        }
    }

    @Test
    void triesABusyHubAgainButNotAPackageThatItLacks() {
        hub.failNext(2);
        assertThat(ids(declaring("{package: acme/kit, version: 1.9.0}"))).containsExactly("model.kit.kit_1_9_0");
        int requests = hub.requests();
        assertThat(error(declaring("{package: acme/absent, version: 1.9.0}"))).contains("status 404");
        assertThat(hub.requests()).isEqualTo(requests + 1);
    }

    @Test
    void downloadsThroughTheProxyOfTheEnvironment() throws IOException {
        try (LoopbackHub proxy = new LoopbackHub()) {
            InlineProject project =
                    declaring("{package: acme/kit, version: 1.9.0}").withVariable("HTTP_PROXY", proxy.url());
            assertThat(error(project)).contains("status 404");
            assertThat(List.of(proxy.requests(), hub.requests())).containsExactly(1, 0);
            assertThat(ids(project.withVariable("no_proxy", "example.com, 127.0.0.1")))
                    .containsExactly("model.kit.kit_1_9_0");
        }
    }

    @Test
    void installsATarball() throws IOException {
        String url = hub.serve("/own@1.tar.gz", Map.of("own/dbt_project.yml", "name: own", "own/models/one.sql", ""));
        assertThat(ids(declaring("{tarball: '" + url + "', name: own}"))).containsExactly("model.own.one");
    }

    @Test
    void refusesAnArchiveThatLeadsOutOfItsFolderAndKeepsNothingOfIt() throws IOException {
        String url = hub.serve("/own.tar.gz", Map.of("own/dbt_project.yml", "name: own", "../../escaped.sql", ""));
        assertThat(error(declaring("{tarball: '" + url + "', name: own}")))
                .startsWith("packages.yml:1: The package " + url
                        + " cannot be installed: '../../escaped.sql' lies outside its folder.");
        assertThat(scratch.resolve("cache/packages")).isEmptyDirectory();
    }

    @Test
    void refusesAnArchivePastTheSizeLimitBeforeReadingIt() throws IOException {
        String url = hub.serveStart("/large.tar.gz", (1L << 30) + 1);
        assertThat(error(declaring("{tarball: '" + url + "', name: large}")))
                .startsWith("packages.yml:1: The package " + url
                        + " cannot be installed: it is larger than the limit of 100000 files and 1024 MB.");
        assertThat(scratch.resolve("cache/packages")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{git: '%s/kit.git'}", "{tarball: '%s/kit.tar.gz?key=hunter2', name: kit}"})
    void keepsTheLoginOutOfItsMessages(String entry) {
        String error = error(declaring(entry.formatted(hub.url().replace("://", "://robot:hunter2/x@"))));
        assertThat(error).contains(hub.url() + "/kit", "cannot be installed").doesNotContain("hunter2", "robot");
    }
}
