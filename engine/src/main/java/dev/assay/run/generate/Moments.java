package dev.assay.run.generate;

import dev.assay.problem.AssayException;
import dev.assay.run.infer.ColumnNames;
import dev.assay.run.infer.Domain;
import dev.assay.sql.snowflake.dateformat.DateFormat;
import dev.assay.sql.snowflake.dateformat.DateWriter;
import dev.assay.template.builtin.TimeFormat;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps as text, and where in the life of a row the name of a column puts one. */
final class Moments {

    private static final Pattern ISO =
            Pattern.compile("(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:[ T](\\d\\d):(\\d\\d)(?::(\\d\\d))?.*)?");

    private record Stage(Pattern names, Duration offset) {
        Stage(String names, Duration offset) {
            this(Pattern.compile(".*(" + names + ").*"), offset);
        }
    }

    /** The first that fits a name counts. A period has dates, and lasts far longer than an event with times. */
    private static final List<Stage> STAGES = List.of(
            new Stage("birth|dob", Duration.ofDays(-11_000)),
            new Stage(
                    "valid_to|until|expir|renew|due|end_?(date|month|day|dt|on)|(period|term|effective)_?(end|to)",
                    Duration.ofDays(75)),
            new Stage(
                    "valid_from|since|(start|begin)_?(date|month|day|dt|on)|(period|term)_?start|effective|hire",
                    Duration.ofDays(-45)),
            new Stage("load|sync|extract|ingest", Duration.ofHours(40)),
            new Stage("updat|modif|last_|delet|cancel|refund|return", Duration.ofHours(36)),
            new Stage("deliver|clos|complet|resolv|merg", Duration.ofHours(30)),
            new Stage("ship|paid|approv|confirm", Duration.ofHours(24)),
            new Stage("(^|_)end|finish|stop|drop_?off|arriv", Duration.ofMinutes(25)),
            new Stage("creat|first_|open|sign_?up|regist|request", Duration.ofMinutes(-30)));

    private Moments() {}

    static Duration offsetOf(String name) {
        String words = ColumnNames.words(name);
        return STAGES.stream()
                .filter(stage -> stage.names().matcher(words).matches())
                .findFirst()
                .map(Stage::offset)
                .orElse(Duration.ZERO);
    }

    static @Nullable LocalDateTime read(String text) {
        Matcher parts = ISO.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        try {
            LocalDate day = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
            return day.atTime(number(parts, 4), number(parts, 5), number(parts, 6));
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    static String write(LocalDateTime moment, Domain domain) {
        return domain == Domain.DATE
                ? moment.toLocalDate().toString()
                : moment.toLocalDate() + " " + moment.toLocalTime().withNano(0)
                        + (moment.getSecond() == 0 ? ":00" : "");
    }

    /** A moment in a format of TO_DATE's, or of strptime's. */
    static String write(LocalDateTime moment, String format) {
        if (format.contains("%")) {
            return TimeFormat.format(moment.atOffset(ZoneOffset.UTC), format);
        }
        String elements = format.replaceAll("\\b[FT]M", "").replaceAll("(?i)month", "MMMM");
        try {
            return new DateWriter(moment, 0, 3).write(DateFormat.parse(elements));
        } catch (AssayException ofAnotherWarehouse) {
            return write(moment, Domain.DATE);
        }
    }
}
