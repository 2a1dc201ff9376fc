package dev.assay.report;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.HexFormat;

/** Lines for a person. A character that the terminal cannot show, or would obey, is written as an escape. */
public final class Terminal {
    private static final String ERASE_LINE = "\r\u001b[K";

    private final PrintStream stream;
    private final CharsetEncoder encoder;
    private final boolean interactive;
    private String status = "";

    public Terminal(OutputStream stream, Charset charset) {
        this(stream, charset, false);
    }

    /** An interactive terminal is one that a person looks at, and that can redraw a line. */
    public Terminal(OutputStream stream, Charset charset, boolean interactive) {
        this.interactive = interactive;
        this.stream = new PrintStream(stream, false, charset);
        this.encoder = charset.newEncoder();
    }

    /** One of the process's own streams, in the encoding of its locale. */
    public static Terminal of(FileDescriptor descriptor) {
        return new Terminal(
                new FileOutputStream(descriptor),
                Charset.forName(encoding()),
                descriptor.equals(FileDescriptor.out) && hasScreen());
    }

    public boolean isInteractive() {
        return interactive;
    }

    /** Keeps one short line of ASCII below all others until the next call; empty text removes it. Only a person sees it. */
    public synchronized void showStatus(String line) {
        if (interactive && !line.equals(status)) {
            status = line;
            stream.print(ERASE_LINE + line);
            stream.flush();
        }
    }

    /** From Java 22 on there may be a console without a terminal, and only it can say so. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasScreen() {
        java.io.Console console = System.console();
        if (console == null || "dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            return (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException olderJava) {
            return true;
        }
    }

    /** The encoding of the process's own streams. */
    public static String encoding() {
        return System.getProperty("stdout.encoding", System.getProperty("native.encoding"));
    }

    /** Writes text of one or more lines in one piece. */
    public synchronized void println(String text) {
        StringBuilder shown = new StringBuilder(status.isEmpty() ? "" : ERASE_LINE);
        int copied = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (at >= copied && (next < ' ' || next > '~')) {
                append(text.codePointAt(at), shown.append(text, copied, at));
                copied = text.offsetByCodePoints(at, 1);
            }
        }
        shown.append(text, copied, text.length()).append(System.lineSeparator()).append(status);
        stream.writeBytes(shown.toString().getBytes(encoder.charset()));
        stream.flush();
    }

    private void append(int character, StringBuilder shown) {
        if (character == '\n') {
            shown.append(System.lineSeparator());
        } else if (canShow(character)) {
            shown.appendCodePoint(character);
        } else if (character != '\r') {
            for (char unit : Character.toChars(character)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits(unit));
            }
        }
    }

    private boolean canShow(int character) {
        if (Character.isISOControl(character)) {
            return character == '\t';
        }
        return character < 0x80 || encoder.canEncode(Character.toString(character));
    }
}
