package dev.assay.sql.snowflake.routine;

import dev.assay.problem.AssayException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The routines that read and write semi-structured values, which are held as {@link StoredJson}. */
public enum JsonRoutine implements Routine {
    /** Of any text, and {@code d} where an object may repeat a key. Blank text is NULL. */
    PARSE_JSON,
    /** The same, with NULL in place of an error. */
    TRY_PARSE_JSON,
    /** What is wrong with any text as JSON, or NULL. */
    CHECK_JSON,
    /** A value's JSON as Snowflake writes it. */
    TO_JSON,
    /** A string, date, time or binary value without quotes, a JSON null as NULL, and anything else as JSON. */
    JSON_TO_STRING,
    /** Text that equal values share. */
    JSON_EQUALITY_KEY,
    /** Text that sorts as the values do. */
    JSON_SORT_KEY;

    private static final int LONGEST_QUOTED = 100;
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u....|.)");

    @Override
    public @Nullable String apply(List<String> arguments) {
        String text = arguments.get(0);
        return switch (this) {
            case PARSE_JSON, TRY_PARSE_JSON, CHECK_JSON -> parse(text, arguments.lastIndexOf("d") == 1);
            case TO_JSON -> json(held(text));
            case JSON_TO_STRING -> unquoted(held(text));
            case JSON_EQUALITY_KEY -> JsonKeys.equality(held(text));
            case JSON_SORT_KEY -> JsonKeys.order(held(text));
        };
    }

    private @Nullable String parse(String text, boolean allowsDuplicates) {
        String plain = PlainJson.stored(text);
        if (plain != null) {
            return this == CHECK_JSON ? null : plain;
        }
        try {
            JsonValue value = JsonReader.read(text, allowsDuplicates);
            return this == CHECK_JSON || value == JsonValue.Word.UNDEFINED
                    ? null
                    : JsonWriter.write(value, StoredJson::write);
        } catch (AssayException fault) {
            if (this == PARSE_JSON) {
                String start = text.substring(0, Math.min(text.length(), LONGEST_QUOTED));
                throw new AssayException("Error parsing JSON: " + fault.getMessage() + ", in " + start);
            }
            return this == CHECK_JSON ? fault.getMessage() : null;
        }
    }

    private static JsonValue held(String stored) {
        return JsonReader.read(stored, true);
    }

    private static @Nullable String unquoted(JsonValue value) {
        if (value instanceof JsonValue.Text string) {
            return string.text();
        } else if (value instanceof JsonValue.Tagged tagged) {
            return tagged.shown();
        }
        return value == JsonValue.Word.NULL ? null : json(value);
    }

    /** Unlike DuckDB, Snowflake escapes DEL and writes hexadecimal digits in lower case. */
    private static String json(JsonValue value) {
        String text = JsonWriter.shown(value).replace("\177", "\\u007f");
        return ESCAPE.matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().toLowerCase(Locale.ROOT)));
    }
}
