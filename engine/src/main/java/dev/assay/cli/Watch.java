package dev.assay.cli;

import dev.assay.launch.LoadedProject;
import dev.assay.launch.Workspaces;
import dev.assay.load.EditableProject;
import dev.assay.load.ProjectLoader;
import dev.assay.load.config.ProfileSearch;
import dev.assay.problem.AssayException;
import dev.assay.project.DbtPackage;
import dev.assay.report.Terminal;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a command again after each save, on a workspace that stays warm, until the process or the thread is interrupted. */
final class Watch implements AutoCloseable {
    /** A save ends a run that is older than this. A younger one is about to end by itself. */
    private static final long PATIENCE_MILLISECONDS = 2000;

    private final Workspaces workspaces = Workspaces.warm();
    private final FileWatch files;
    private final Semaphore saves = new Semaphore(0);
    private final Thread listener = new Thread(this::listen, "assay-files");
    private volatile @Nullable CountDownLatch round;
    private volatile long roundStart;
    private @Nullable EditableProject latest;
    private volatile @Nullable AssayException failure;

    Watch(Settings settings) {
        this.files = new FileWatch(settings.projectDir());
        cover(settings, Stream.of(settings.projectDir()));
        listener.setDaemon(true);
        listener.start();
    }

    Workspaces workspaces() {
        return workspaces;
    }

    /** The project as it is now. */
    LoadedProject load(Settings settings) {
        Set<Path> changes = files.takeChanges();
        Optional<EditableProject> edited = Optional.ofNullable(latest)
                .filter(earlier -> earlier.settings().equals(settings))
                .flatMap(earlier -> earlier.withSaved(changes));
        latest = null;
        latest = edited.orElseGet(() -> loadAll(settings));
        return LoadedProject.accepting(latest.project(), settings);
    }

    /** Loads the project, and watches what it reads outside its own folder too. */
    private EditableProject loadAll(Settings settings) {
        EditableProject loaded = ProjectLoader.loadEditable(settings);
        Path root = settings.projectDir();
        Stream<Path> packages = loaded.project().environment().packages().stream()
                .map(DbtPackage::root)
                .filter(Objects::nonNull);
        Stream<Path> outside = Stream.concat(
                        loaded.project().graph().nodes().stream()
                                .map(node -> node.location().file()),
                        loaded.project().environment().root().macroFiles().stream()
                                .map(file -> file.start().file()))
                .filter(file -> file.startsWith(".."))
                .distinct()
                .map(file -> root.resolve(file).getParent());
        cover(settings, Stream.concat(packages, outside));
        return loaded;
    }

    /** Runs the command now and after each save, and gives its last exit code. */
    int repeat(IntSupplier command, Terminal terminal) {
        while (true) {
            CountDownLatch current = new CountDownLatch(1);
            roundStart = System.nanoTime();
            round = current;
            int exit = command.getAsInt();
            current.countDown();
            terminal.println("\nWaiting for a file to be saved. Ctrl-C ends this.\n");
            try {
                saves.acquire();
                saves.drainPermits();
            } catch (InterruptedException ended) {
                return exit;
            }
            if (failure != null) {
                throw failure;
            }
        }
    }

    @Override
    public void close() {
        listener.interrupt();
        files.close();
        workspaces.close();
    }

    private void cover(Settings settings, Stream<Path> folders) {
        Path root = settings.projectDir();
        Stream<Path> data = Stream.concat(
                        settings.entries(Setting.SETUP).stream(), settings.text(Setting.FIXTURES).stream())
                .map(root::resolve)
                .map(path -> Files.isRegularFile(path) ? path.getParent() : path);
        Stream<Path> profiles =
                ProfileSearch.folders(settings).stream().filter(folder -> Files.exists(folder.resolve("profiles.yml")));
        files.cover(
                Stream.of(folders, data, profiles)
                        .flatMap(paths -> paths)
                        .map(Path::normalize)
                        .toList(),
                Set.copyOf(List.of(settings.targetPath().normalize(), root.resolve("target"), root.resolve("logs"))));
    }

    private void listen() {
        try {
            while (true) {
                files.awaitSave();
                CountDownLatch overtaken = round;
                long age = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - roundStart);
                saves.release();
                if (overtaken != null && !overtaken.await(PATIENCE_MILLISECONDS - age, TimeUnit.MILLISECONDS)) {
                    workspaces.cancel();
                }
            }
        } catch (InterruptedException | ClosedWatchServiceException closed) {
            // The watch has ended.
        } catch (AssayException unwatchable) {
            failure = unwatchable;
            saves.release();
        }
    }
}
