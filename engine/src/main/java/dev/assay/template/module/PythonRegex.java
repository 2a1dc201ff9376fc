package dev.assay.template.module;

import dev.assay.problem.AssayException;
import dev.assay.template.value.Arguments;
import dev.assay.template.value.Builtin;
import dev.assay.template.value.Callable;
import dev.assay.template.value.Generated;
import dev.assay.template.value.HostObject;
import dev.assay.template.value.Limit;
import dev.assay.template.value.Parameters;
import dev.assay.template.value.Tuple;
import dev.assay.template.value.Values;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A compiled regular expression of Python's.
 *
 * @param forAscii the same without Unicode's classes, which cost several times as much and change nothing on ASCII text
 */
record PythonRegex(String source, Pattern pattern, Pattern forAscii, Map<String, Integer> groupNumbers)
        implements HostObject {

    static @Nullable Builtin<PythonRegex> method(String name) {
        return switch (name) {
            case "match" -> Builtin.of("string", (regex, given) -> regex.first(given, Matcher::lookingAt));
            case "fullmatch" -> Builtin.of("string", (regex, given) -> regex.first(given, Matcher::matches));
            case "search" -> Builtin.of("string", (regex, given) -> regex.first(given, Matcher::find));
            case "finditer" -> Builtin.of("string", (regex, given) -> new Generated(regex.all(given, 0)));
            case "findall" -> Builtin.of("string", PythonRegex::findAll);
            case "split" -> Builtin.of("string maxsplit?", PythonRegex::split);
            case "sub" ->
                Builtin.of(
                        "repl string count?",
                        (regex, given) -> regex.substitute(given).get(0));
            case "subn" -> Builtin.of("repl string count?", PythonRegex::substitute);
            default -> null;
        };
    }

    @Override
    public String typeName() {
        return "re.Pattern";
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "pattern" -> source;
            case "groups" -> (long) pattern.matcher("").groupCount();
            case "groupindex" -> Values.dict(groupNumbers);
            default -> Builtin.method(method(name), name, this);
        };
    }

    @Override
    public String str() {
        return "re.compile(" + Values.repr(source) + ")";
    }

    private @Nullable PythonMatch first(Parameters given, Predicate<Matcher> search) {
        String text = given.text("string");
        return next(matcher(text), text, search);
    }

    private Matcher matcher(String text) {
        return (isAscii(text) ? forAscii : pattern).matcher(new MeteredText(text));
    }

    static boolean isAscii(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length == text.length();
    }

    private @Nullable PythonMatch next(Matcher matcher, String text, Predicate<Matcher> search) {
        try {
            return search.test(matcher) ? new PythonMatch(this, text, matcher.toMatchResult()) : null;
        } catch (StackOverflowError tooDeep) {
            throw new AssayException(
                    "The regular expression " + Values.repr(source) + " repeats a group too often for this text",
                    null,
                    "Repeat a set, such as [ab]*, instead of a choice, such as (a|b)*.");
        }
    }

    /** The first so many matches, or all of them for zero. */
    private List<PythonMatch> all(Parameters given, int most) {
        String text = given.text("string");
        Matcher matcher = matcher(text);
        List<PythonMatch> matches = new ArrayList<>();
        while (most == 0 || matches.size() < most) {
            PythonMatch match = next(matcher, text, Matcher::find);
            if (match == null) {
                break;
            }
            matches.add(match);
            Limit.ELEMENTS.check(matches.size());
        }
        return matches;
    }

    private Object findAll(Parameters given) {
        List<@Nullable Object> found = new ArrayList<>();
        for (PythonMatch match : all(given, 0)) {
            Tuple groups = match.groups("");
            if (groups.size() > 1) {
                found.add(groups);
            } else {
                found.add(groups.isEmpty() ? match.result().group() : groups.get(0));
            }
        }
        return found;
    }

    private Object split(Parameters given) {
        String text = given.text("string");
        List<@Nullable Object> parts = new ArrayList<>();
        int start = 0;
        for (PythonMatch match : all(given, given.integer("maxsplit", 0))) {
            parts.add(text.substring(start, match.result().start()));
            parts.addAll(match.groups(null));
            start = match.result().end();
        }
        parts.add(text.substring(start));
        return parts;
    }

    private Tuple substitute(Parameters given) {
        String text = given.text("string");
        List<PythonMatch> matches = all(given, given.integer("count", 0));
        StringBuilder result = new StringBuilder();
        int start = 0;
        for (PythonMatch match : matches) {
            String replacement = given.get("repl") instanceof Callable function
                    ? Values.str(function.call(Arguments.of(match)))
                    : match.expand(given.text("repl"));
            result.append(text, start, match.result().start()).append(replacement);
            Limit.TEXT.check(result.length());
            start = match.result().end();
        }
        return Tuple.of(result.append(text, start, text.length()).toString(), (long) matches.size());
    }

    /** Text that counts how often it is read, which is how a runaway search is stopped. */
    private static final class MeteredText implements CharSequence {
        private final String text;
        private int reads;

        MeteredText(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            Limit.REGEX_STEPS.check(++reads);
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
