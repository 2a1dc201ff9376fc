package dev.assay.run.generate;

import dev.assay.run.infer.ColumnNames;
import dev.assay.run.infer.Domain;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Values that suit a column's name, for where nothing else is asked of it. */
final class PlainValues {
    private static final List<String> GIVEN =
            words("Ada Bruno Chen Dara Emil Farah Goran Hana Imani Jonas Keiko Luis Mira");
    private static final List<String> FAMILY =
            words("Abara Berg Costa Dubois Eze Fischer Gupta Horvat Ito Jensen Kaya");
    private static final List<String> CITIES = words("Accra Bergen Cusco Denver Essen Fukuoka Geneva Hobart Izmir");

    /** Text of one kind for each number. Where it has few values, they are numbered once they have run out. */
    private record Style(Pattern names, IntFunction<String> values) {
        Style(String names, IntFunction<String> values) {
            this(Pattern.compile("(.*_)?(" + names + ")"), values);
        }
    }

    private record Span(Pattern names, int least, int most) {
        Span(String names, int least, int most) {
            this(Pattern.compile("(.*_)?(" + names + ")"), least, most);
        }
    }

    private static final List<Style> STYLES = List.of(
            new Style(
                    "(.*e)?mail(_?address)?",
                    index -> pick(GIVEN, index).toLowerCase(Locale.ROOT) + (index + 1) + "@example.com"),
            new Style("(first|given)_?name", index -> numbered(GIVEN, index)),
            new Style("(last|family|sur)_?name", index -> numbered(FAMILY, index)),
            new Style(
                    "(full|customer|user|contact|employee)_?name",
                    index -> pick(GIVEN, index) + " " + numbered(FAMILY, index)),
            new Style("city", index -> numbered(CITIES, index)),
            new Style("country(_code)?", index -> pick(words("US DE JP BR IN GB FR NG AU CA"), index)),
            new Style("currency(_code|_iso_code)?", index -> pick(words("USD EUR JPY GBP BRL INR"), index)),
            new Style("url|link|referrer|website", index -> "https://example.com/page/" + (index + 1)),
            new Style("domain|host", index -> "site" + (index + 1) + ".example.com"),
            new Style("ip|ip_?address", index -> "192.0." + (2 + index / 250 % 250) + "." + (1 + index % 250)),
            new Style("phone(_number)?", index -> "+1-555-" + (1000 + index)),
            new Style("zip(_?code)?|postal_?code", index -> String.valueOf(10_001 + index)),
            new Style(".*version", index -> (10 + index / 30) + "." + (index / 3 % 10) + "." + index % 3),
            new Style("time_?zone|tz", index -> pick(words("UTC Europe/Berlin America/New_York Asia/Tokyo"), index)),
            new Style("[ug]uid", index -> new UUID(0x4000, (1L << 63) + index + 1).toString()));
    private static final List<Span> SPANS = List.of(
            new Span("year", 2020, 2025),
            new Span("month", 1, 12),
            new Span("quarter", 1, 4),
            new Span("age", 18, 80),
            new Span("rate|ratio|pct|percent|percentage|probability|share", 0, 1),
            new Span("lat|latitude|lon|lng|longitude", -80, 80),
            new Span("discount|tax|fee|tip|refund|shipping", 1, 9),
            new Span("amount|price|cost|revenue|total|subtotal|balance|salary", 10, 200));
    private static final Span USUAL = new Span("", 1, 12);
    private static final Pattern CATEGORY = Pattern.compile(".*(status|type|state|category|kind|source|method)");
    private static final int CATEGORIES = 5;

    private final Draws draws;

    PlainValues(Draws draws) {
        this.draws = draws;
    }

    /** Values that differ for each number, and are the same for it in every column of the same name and domain. */
    IntFunction<String> keys(String name, Domain domain) {
        if (domain.isNumeric()
                || (domain == Domain.TEXT && ColumnNames.isIdentifier(name) && !name.matches("(?i).*uid"))) {
            return index -> String.valueOf(index + 1);
        }
        return switch (domain) {
            case BOOLEAN -> index -> String.valueOf(index % 2 == 1);
            case TIME ->
                index -> DateTimeFormatter.ISO_LOCAL_TIME.format(
                        LocalTime.of(8, 0).plusSeconds(index * 433L));
            case BINARY -> index -> HexFormat.of().toHexDigits(index + 1);
            case JSON -> index -> "{\"n\":" + (index + 1) + "}";
            default -> texts(ColumnNames.words(name));
        };
    }

    /** The values of a column that is no key, by row. Its full name sets its draws apart, and only categories repeat. */
    IntFunction<String> values(String name, Domain domain, String column, boolean grouped) {
        String words = ColumnNames.words(name);
        if (domain.isNumeric()) {
            Span span = SPANS.stream()
                    .filter(known -> known.names().matcher(words).matches())
                    .findFirst()
                    .orElse(USUAL);
            int scale = domain == Domain.DECIMAL ? 2 : 0;
            int unit = domain == Domain.DECIMAL ? 100 : 1;
            int steps = (span.most() - span.least()) * unit;
            return row -> BigDecimal.valueOf((long) span.least() * unit + 1 + draws.below(steps, column, row), scale)
                    .toPlainString();
        }
        IntFunction<String> keys = keys(name, domain);
        if (domain == Domain.BOOLEAN || grouped || CATEGORY.matcher(words).matches()) {
            return row -> keys.apply(draws.below(domain == Domain.BOOLEAN ? 2 : CATEGORIES, column, row));
        }
        int first = draws.below(100, column, -1);
        return row -> keys.apply(first + row);
    }

    private static IntFunction<String> texts(String words) {
        String stem = words.replaceAll("[^a-z0-9]+", " ").strip().replace(' ', '_');
        return STYLES.stream()
                .filter(style -> style.names().matcher(words).matches())
                .findFirst()
                .map(Style::values)
                .orElse(index -> (stem.isEmpty() ? "text" : stem) + "_" + (index + 1));
    }

    private static String pick(List<String> words, int index) {
        return words.get(index % words.size());
    }

    private static String numbered(List<String> words, int index) {
        return pick(words, index) + (index < words.size() ? "" : " " + (index / words.size() + 1));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
