package dev.assay.template.builtin;

import dev.assay.template.value.Limit;
import dev.assay.template.value.Times;
import dev.assay.template.value.Values;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.Locale;

/** Python's {@code strftime}, in the C locale. */
public final class TimeFormat {
    private TimeFormat() {}

    public static String format(Temporal value, String pattern) {
        StringBuilder text = new StringBuilder();
        int index = 0;
        for (int percent = pattern.indexOf('%'); percent >= 0; percent = pattern.indexOf('%', index)) {
            boolean flagged = pattern.startsWith("-", percent + 1) || pattern.startsWith(":", percent + 1);
            int end = percent + (flagged ? 3 : 2);
            if (end > pattern.length()) {
                break;
            }
            text.append(pattern, index, percent).append(directive(value, pattern.substring(percent + 1, end)));
            Limit.TEXT.check(text.length());
            index = end;
        }
        return text.append(pattern, index, pattern.length()).toString();
    }

    /** The English name of a month or a day of the week. */
    private static String name(Enum<?> constant) {
        return Texts.capitalize(constant.name());
    }

    /** The short name of a datetime's zone, such as EST, or nothing when it has no zone. */
    static String zoneName(Temporal value) {
        ZonedDateTime moment = Times.zoned(value);
        if (!Times.isAware(value)) {
            return "";
        }
        return moment.getZone() instanceof ZoneOffset offset
                ? Values.str(offset)
                : DateTimeFormatter.ofPattern("zzz", Locale.US).format(moment);
    }

    private static String directive(Temporal value, String code) {
        if (code.startsWith("-") && code.length() > 1) {
            return directive(value, code.substring(1)).replaceFirst("^[0 ]+(?=.)", "");
        }
        ZonedDateTime moment = Times.zoned(value);
        int weekday = moment.getDayOfWeek().getValue();
        return switch (code) {
            case "Y" -> Integer.toString(moment.getYear());
            case "y" -> Times.digits(moment.getYear() % 100, 2);
            case "C" -> Times.digits(moment.getYear() / 100, 2);
            case "m" -> Times.digits(moment.getMonthValue(), 2);
            case "d" -> Times.digits(moment.getDayOfMonth(), 2);
            case "e" -> Texts.pad(Integer.toString(moment.getDayOfMonth()), 2, " ", '>');
            case "j" -> Times.digits(moment.getDayOfYear(), 3);
            case "H" -> Times.digits(moment.getHour(), 2);
            case "I" -> Times.digits(moment.get(ChronoField.CLOCK_HOUR_OF_AMPM), 2);
            case "M" -> Times.digits(moment.getMinute(), 2);
            case "S" -> Times.digits(moment.getSecond(), 2);
            case "f" -> Times.digits(moment.getNano() / 1000, 6);
            case "s" -> Long.toString(moment.toEpochSecond());
            case "p" -> moment.getHour() < 12 ? "AM" : "PM";
            case "B" -> name(moment.getMonth());
            case "b", "h" -> name(moment.getMonth()).substring(0, 3);
            case "A" -> name(moment.getDayOfWeek());
            case "a" -> name(moment.getDayOfWeek()).substring(0, 3);
            case "u" -> Integer.toString(weekday);
            case "w" -> Integer.toString(weekday % 7);
            case "U" -> Times.digits((moment.getDayOfYear() + 6 - weekday % 7) / 7, 2);
            case "W" -> Times.digits((moment.getDayOfYear() + 7 - weekday) / 7, 2);
            case "V" -> Times.digits(moment.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
            case "G" -> Integer.toString(moment.get(IsoFields.WEEK_BASED_YEAR));
            case "z" -> Times.offset(value).replace(":", "");
            case ":z" -> Times.offset(value);
            case "Z" -> zoneName(value);
            case "F" -> format(value, "%Y-%m-%d");
            case "T", "X" -> format(value, "%H:%M:%S");
            case "R" -> format(value, "%H:%M");
            case "D", "x" -> format(value, "%m/%d/%y");
            case "c" -> format(value, "%a %b %e %T %Y");
            case "n" -> "\n";
            case "t" -> "\t";
            case "%" -> "%";
            default -> "%" + code;
        };
    }
}
