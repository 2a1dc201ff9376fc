package dev.assay.cli;

import dev.assay.load.ProjectLoader;
import dev.assay.report.Terminal;
import java.io.FileDescriptor;
import java.util.OptionalInt;

/** The command's entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        OptionalInt delegated = QuickJvm.delegate(arguments);
        System.exit(delegated.isPresent() ? delegated.getAsInt() : run(arguments));
    }

    private static int run(String[] arguments) {
        // Loading gets ready while the flags are read, and picocli is spared converters that no flag needs.
        new Thread(ProjectLoader::warmUp, "assay-loading").start();
        System.setProperty("picocli.converters.excludes", "java.*");
        System.setProperty("picocli.disable.closures", "true");

        Terminal out = Terminal.of(FileDescriptor.out);
        Terminal err = Terminal.of(FileDescriptor.err);
        return new Command(out, err, System.getenv(), System.getProperties()).run(arguments);
    }
}
