package dev.assay.template.module;

import dev.assay.problem.AssayException;
import dev.assay.template.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Rewrites a regular expression from Python's syntax into Java's. */
final class RegexTranslator {
    private static final Pattern PIECE = Pattern.compile(
            "\\\\.|(?<set>\\[\\^?+]?+(?:\\\\.|[^]\\\\])*+])|\\(\\?P<(?<group>\\w+)>|\\(\\?P=(?<reference>\\w+)\\)|(?<comment>\\(\\?#[^)]*\\))"
                    + "|\\(\\?(?<flags>[aiLmsux]+)(?=[:)])|\\(\\??|(?<repeat>\\{(?:\\d+|\\d*,\\d*)})|.",
            Pattern.DOTALL);
    private static final Pattern PIECE_OF_SET = Pattern.compile("\\\\.|.", Pattern.DOTALL);
    private static final Map<String, String> PIECES = Map.of("\\Z", "\\z", "\\v", "\\x0B", "\\0", "\\00", "{", "\\{");
    private static final Map<String, String> PIECES_OF_SET = Map.of(
            "[", "\\[", "]", "\\]", "&", "\\&", " ", "\\ ", "#", "\\#", "\\b", "\\x08", "\\v", "\\x0B", "\\0", "\\00");

    private static final Pattern CODE_POINT = Pattern.compile("\\\\[uUN]");
    private static final int MOST_KEPT = 512;
    private static final Map<Map.Entry<String, Integer>, PythonRegex> COMPILED = new ConcurrentHashMap<>();

    private final Map<String, Integer> groupNumbers = new LinkedHashMap<>();
    private int groups;

    private RegexTranslator() {}

    /** As in Python, the patterns that a loop uses again and again are compiled once. */
    static PythonRegex compile(String source, int flags) {
        if (COMPILED.size() > MOST_KEPT) {
            COMPILED.clear();
        }
        return COMPILED.computeIfAbsent(Map.entry(source, flags), key -> compileAnew(source, flags));
    }

    private static PythonRegex compileAnew(String source, int flags) {
        RegexTranslator translator = new RegexTranslator();
        String translated = translator.translate(source);
        try {
            int javaFlags = RegexFlag.toJava(flags);
            Pattern pattern = Pattern.compile(translated, javaFlags);
            // A letter such as the Kelvin sign has an ASCII letter for its other case.
            boolean namesOnlyAscii =
                    PythonRegex.isAscii(source) && !CODE_POINT.matcher(source).find();
            return new PythonRegex(
                    source,
                    pattern,
                    namesOnlyAscii
                            ? Pattern.compile(translated, javaFlags & ~Pattern.UNICODE_CHARACTER_CLASS)
                            : pattern,
                    translator.groupNumbers);
        } catch (PatternSyntaxException malformed) {
            throw new AssayException(
                    Values.repr(source) + " is not a regular expression: " + malformed.getDescription());
        }
    }

    private String translate(String source) {
        StringBuilder translated = new StringBuilder();
        Matcher piece = PIECE.matcher(source);
        while (piece.find()) {
            translated.append(translate(piece));
        }
        return translated.toString();
    }

    private String translate(Matcher piece) {
        String text = piece.group();
        if (piece.group("set") != null) {
            String inner = PIECE_OF_SET
                    .matcher(text.substring(1, text.length() - 1))
                    .replaceAll(
                            part -> Matcher.quoteReplacement(PIECES_OF_SET.getOrDefault(part.group(), part.group())));
            return "[" + inner + "]";
        }
        if (piece.group("group") != null || text.equals("(")) {
            groups++;
            if (piece.group("group") != null) {
                groupNumbers.put(piece.group("group"), groups);
            }
            return "(";
        }
        if (piece.group("reference") != null && groupNumbers.containsKey(piece.group("reference"))) {
            return "(?:\\" + groupNumbers.get(piece.group("reference")) + ")";
        }
        if (piece.group("flags") != null) {
            return text.replaceAll("[aLu]", "") + (text.contains("a") ? "-U" : "");
        }
        if (piece.group("repeat") != null) {
            return text.replace("{,", "{0,");
        }
        return piece.group("comment") == null ? PIECES.getOrDefault(text, text) : "";
    }
}
