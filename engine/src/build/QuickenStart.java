import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites two parts of the command's jar that every start pays for. This platform's DuckDB library is stored without
 * compression, since DuckDB unpacks it each time. picocli's classes are brought to a format that the JVM's class
 * archive takes, which Java 5's is not.
 */
public final class QuickenStart {
    private QuickenStart() {}

    public static void main(String[] arguments) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]), Map.of("noCompression", true));
                Stream<Path> picocli = Files.list(jar.getPath("picocli"))) {
            Path library = jar.getPath("libduckdb_java.so_" + platform());
            if (Files.exists(library)) {
                rewrite(library, UnaryOperator.identity());
            }
            for (Path file : picocli.sorted().toList()) {
                rewrite(file, QuickenStart::asJava8);
            }
        }
    }

    private static void rewrite(Path file, UnaryOperator<byte[]> change) throws IOException {
        FileTime time = Files.getLastModifiedTime(file);
        byte[] content = change.apply(Files.readAllBytes(file));
        Files.delete(file);
        Files.write(file, content);
        Files.getFileAttributeView(file, BasicFileAttributeView.class).setTimes(time, time, time);
    }

    private static byte[] asJava8(byte[] classFile) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        ClassVisitor raising = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public void visit(int version, int access, String name, String signature, String parent, String[] faces) {
                super.visit(Opcodes.V1_8, access, name, signature, parent, faces);
            }
        };
        new ClassReader(classFile).accept(raising, 0);
        return writer.toByteArray();
    }

    private static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String processor = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "amd64";
        if (system.startsWith("mac")) {
            return "osx_universal";
        }
        return (system.startsWith("windows") ? "windows_" : "linux_") + processor;
    }
}
