package dev.assay.template;

import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A parsed template. It is immutable and may be rendered by many threads. Every fault is an {@link AssayException}. */
public final class Template {
    private final StatementList body;
    private final Location start;

    private Template(StatementList body, Location start) {
        this.body = body;
        this.start = start;
    }

    /** Parses text that starts at the given place. As in Jinja, one line break at the very end is dropped. */
    public static Template parse(String text, Location start) {
        String source = Scanner.withLineFeeds(text);
        String trimmed = source.endsWith("\n") ? source.substring(0, source.length() - 1) : source;
        return new Template(JinjaStatementParser.parse(trimmed, start), start);
    }

    /** Whether the text holds any Jinja at all. */
    public static boolean hasMarkup(String text) {
        return text.contains("{{") || text.contains("{%") || text.contains("{#");
    }

    /** The text outside a template's tags, with a space in place of each. */
    public static String outsideMarkup(String text) {
        return Scanner.scan(Scanner.withLineFeeds(text), Location.of("")).stream()
                .map(segment -> segment.kind() == Segment.Kind.TEXT ? segment.content() : " ")
                .collect(Collectors.joining());
    }

    /** Loads the scanner's classes, the slow part of a first parse, so that another thread can do it ahead of time. */
    public static void warmUp() {
        Scanner.load();
    }

    public String render(Names names) {
        return run(names, new Output(), null).text();
    }

    /** Renders, and keeps the origin of each line. */
    public Rendering renderWithLines(Names names) {
        TracedOutput output = run(names, new TracedOutput(start.within(1).line()), null);
        return new Rendering(output.text(), start.file(), output.lines(), output.passages());
    }

    /**
     * The value itself when the template writes just one, and otherwise its text. Here {@code as_bool},
     * {@code as_number}, {@code as_native} and {@code as_text} convert their subject.
     */
    public @Nullable Object evaluate(Names names) {
        NativeConversion conversion = new NativeConversion();
        Object result = run(names, new Output(), conversion).value();
        try {
            return conversion.finish(result);
        } catch (AssayException fault) {
            throw fault.orAt(start.within(1));
        }
    }

    private <T extends Output> T run(Names names, T output, @Nullable NativeConversion conversion) {
        Budget budget = Budget.current();
        try {
            budget.run(body, new Frame(names, budget, conversion), output);
            return output;
        } catch (Return stray) {
            throw new AssayException("return() is used outside a macro", start);
        }
    }
}
