package dev.assay.run.infer;

import dev.assay.sql.Dialect;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the name of a column suggests. */
public final class ColumnNames {

    private record Convention(Pattern names, Domain domain) {
        Convention(String names, Domain domain) {
            this(Pattern.compile(names), domain);
        }
    }

    private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])");
    private static final Pattern KEY_OF = Pattern.compile("(.*?)_?(id|key)");
    private static final Pattern IDENTIFIER = Pattern.compile(
            "(.*_)?(id|key|uuid|guid|sk|pk|fk)|.*(user|account|owner|parent|contact|by|type|order|customer|record)id");
    private static final List<Convention> CONVENTIONS = List.of(
            new Convention(
                    "(.*_)?(is|has|was|can|should|allow|allows|enable|requires?|accepts)_.*|is(deleted|active|closed|won|converted|private)"
                            + "|(.*_)?(flag|enabled|disabled|deleted|active|archived|verified|confirmed|locked|taxable|included|exempt|suspended|hidden|visible|required)|test|public|private",
                    Domain.BOOLEAN),
            new Convention("(.*_)?(date|day|dt|on|dob|birthday)|date_(day|week|month|actual)", Domain.DATE),
            new Convention(
                    "(.*_)?(at|ts|time|timestamp|datetime|created|updated|modified|synced)|.*(stamp|ddate)|(.*_)?(valid_(from|to)|period_(start|end)|utc)",
                    Domain.TIMESTAMP),
            new Convention(".*(start|end|close|due)date|date_.*", Domain.DATE),
            new Convention(
                    "(.*_)?(uuid|guid|key|name|code|type|status|email|phone|zip|url|currency|unit|text)", Domain.TEXT),
            new Convention(
                    "(.*_)?(id|count|cnt|quantity|qty|num|number|index|position|year|age|size|rank|days|seconds|minutes|grams|offset|limit)"
                            + "|(num|number_of|count)_.*",
                    Domain.INTEGER),
            new Convention(
                    "(.*_)?(amount|amt|price|cost|revenue|total|subtotal|tax|fee|discount|balance|rate|ratio|percent|percentage"
                            + "|pct|score|weight|distance|duration|lat|latitude|lon|lng|longitude|usd|arr|mrr|spent|salary)s?"
                            + "|(total|amount|sum|avg)_.*",
                    Domain.DECIMAL));

    /** Projects repeat their names, and each column is asked about many times. */
    private static final Map<String, Reading> READINGS = new ConcurrentHashMap<>();

    /** What one name says. The owner is what it would be the key of. */
    private record Reading(
            String words,
            boolean isIdentifier,
            @Nullable String owner,
            @Nullable Domain domain) {}

    private ColumnNames() {}

    /** The name in lower case, with an underscore between its words. */
    public static String words(String name) {
        return read(name).words();
    }

    private static Reading read(String name) {
        return READINGS.computeIfAbsent(name, absent -> {
            String parted = WORD_START
                    .matcher(name)
                    .replaceAll("_")
                    .toLowerCase(Locale.ROOT)
                    .replace(' ', '_');
            String words = parted.endsWith("__c") ? parted.substring(0, parted.length() - "__c".length()) : parted;
            Matcher key = KEY_OF.matcher(words);
            Domain domain = CONVENTIONS.stream()
                    .filter(convention -> convention.names().matcher(words).matches())
                    .findFirst()
                    .map(Convention::domain)
                    .orElse(null);
            return new Reading(words, IDENTIFIER.matcher(words).matches(), key.matches() ? key.group(1) : null, domain);
        });
    }

    /** The name under which the warehouse stores one that may be written in quotes. */
    public static String stored(String written, Dialect dialect) {
        boolean quoted = written.length() > 2 && written.charAt(0) == dialect.quoteMark();
        return quoted ? written.substring(1, written.length() - 1) : dialect.fold(written);
    }

    public static boolean isIdentifier(String name) {
        return read(name).isIdentifier();
    }

    /** Whether a column is named as the key of its own table is. */
    public static boolean isOwnKey(Slot slot) {
        Reading name = read(slot.name());
        return name.words().equals("id")
                || (name.owner() != null
                        && name.owner().equals(entityOf(slot.table().dataset().name())));
    }

    /** What a table's rows are, as {@code order} for {@code raw_orders}. */
    static String entityOf(String table) {
        String name = words(table);
        return name.substring(name.lastIndexOf('_') + 1)
                .replaceFirst("ies$", "y")
                .replaceFirst("(?<=ss|us|x)es$|(?<!s)s$", "");
    }

    static @Nullable Domain domainOf(String name) {
        return read(name).domain();
    }
}
