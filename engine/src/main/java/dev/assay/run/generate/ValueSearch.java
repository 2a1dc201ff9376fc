package dev.assay.run.generate;

import com.github.curiousoddman.rgxgen.RgxGen;
import dev.assay.run.infer.Domain;
import dev.assay.run.infer.Restriction;
import dev.assay.run.infer.Slot;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a value of a slot's kind that meets some restrictions. */
final class ValueSearch {
    /** The JSON of a slot of which no part is read. */
    static final Pattern PLAIN_JSON = Pattern.compile("\\{\"n\":\\d+}|\\{}|\\[]");

    private static final int TRIES = 12;
    private static final int NEIGHBOURS = 60;
    private static final int LONGEST_TEXT = 2000;
    private static final BigDecimal LARGEST = BigDecimal.TEN.pow(15);
    private static final Pattern LARGE_REPEAT = Pattern.compile("\\{\\d*,?\\d{4,}");
    private static final Pattern ANCHOR = Pattern.compile("(?<![\\\\\\[])\\^|(?<!\\\\)\\$(?![^\\[]*])|\\\\[bAZz]");
    private static final Pattern LENGTHS = Pattern.compile("\\.\\{(\\d+)(?:,(\\d*))?}");
    private static final Map<String, String> TRUTHS = Map.of(
            "true", "true", "t", "true", "1", "true", "yes", "true", "false", "false", "f", "false", "0", "false", "no",
            "false");

    private final Draws draws;
    private final Map<String, List<RgxGen>> writers = new ConcurrentHashMap<>();

    ValueSearch(Draws draws) {
        this.draws = draws;
    }

    /** What a slot's values are before they are written: an epoch's are moments. */
    static Domain kindOf(Slot slot) {
        return slot.isEpoch() ? Domain.TIMESTAMP : slot.content();
    }

    /**
     * The preferred value if it will do, or else one that the restrictions suggest, or null.
     *
     * @param turn varies the choice where there are several
     */
    @Nullable
    String find(Slot slot, List<Restriction> restrictions, String preferred, int turn, Set<String> taken) {
        String fitted = fit(slot, preferred);
        if (fitted != null && meets(fitted, restrictions, taken)) {
            return fitted;
        }
        Predicate<String> serves = candidate -> {
            String value = fit(slot, candidate);
            return value != null && meets(value, restrictions, taken);
        };
        for (Restriction restriction : restrictions) {
            Optional<String> found =
                    suggested(slot, restriction, preferred, turn).filter(serves).findFirst();
            if (found.isPresent()) {
                return fit(slot, found.get());
            }
        }
        return fitted == null
                ? null
                : neighbours(slot, fitted, turn)
                        .filter(serves)
                        .findFirst()
                        .map(found -> fit(slot, found))
                        .orElse(null);
    }

    boolean isPossible(Slot slot, List<Restriction> restrictions) {
        String any = kindOf(slot).isTemporal() ? "2000-01-01" : kindOf(slot) == Domain.TEXT ? "a" : "1";
        return find(slot, restrictions, any, 0, Set.of()) != null;
    }

    /** The values on which a condition turns: those that it lists, a bound and each side of it, or some that match. */
    List<String> examples(Slot slot, Restriction restriction) {
        List<String> examples = new ArrayList<>();
        for (String value : restriction.values()) {
            switch (restriction.operator()) {
                case IN, NOT_IN -> examples.add(value);
                case MATCHES, MATCHES_NONE -> matching(value, "a", 0).limit(1).forEach(examples::add);
                default -> List.of(0, 1, -1).forEach(steps -> examples.add(moved(slot, value, steps)));
            }
        }
        List<String> fitting = new ArrayList<>();
        examples.forEach(example -> Optional.ofNullable(fit(slot, example)).ifPresent(fitting::add));
        return fitting;
    }

    private static boolean meets(String value, List<Restriction> restrictions, Set<String> taken) {
        for (Restriction restriction : restrictions) {
            if (!restriction.allows(value)) {
                return false;
            }
        }
        return !taken.contains(value);
    }

    private Stream<String> suggested(Slot slot, Restriction restriction, String preferred, int turn) {
        List<String> values = restriction.values();
        return switch (restriction.operator()) {
            case IN -> IntStream.range(0, values.size()).mapToObj(index -> values.get((turn + index) % values.size()));
            case MATCHES -> values.stream().flatMap(regex -> matching(regex, preferred, turn));
            case GREATER, AT_LEAST -> beyond(slot, values.get(0), 1, turn);
            case LESS, AT_MOST -> beyond(slot, values.get(0), -1, turn);
            default -> Stream.empty();
        };
    }

    /** Values on one side of a bound: first some way off, and then ever nearer, for a range that is narrow. */
    private static Stream<String> beyond(Slot slot, String bound, int direction, int turn) {
        LocalDateTime moment = Moments.read(bound);
        Stream<String> minutes = moment != null && bound.contains(":") && !bound.endsWith("00:00:00")
                ? Stream.of(Moments.write(moment.plusMinutes(direction * (5L + turn % 20)), Domain.TIMESTAMP))
                : Stream.empty();
        Stream<String> units = IntStream.concat(
                        IntStream.of(1 + turn % 20, 1 + turn), IntStream.rangeClosed(1, NEIGHBOURS))
                .mapToObj(steps -> moved(slot, bound, direction * steps));
        Stream<String> fractions = Stream.ofNullable(Restriction.number(bound))
                .flatMap(number -> Stream.of(2, 4, 6)
                        .flatMap(scale -> LongStream.of(1L + turn % 90, 1)
                                .mapToObj(steps -> number.add(BigDecimal.valueOf(direction * steps, scale))
                                        .toPlainString())));
        return Stream.concat(Stream.concat(minutes, units), Stream.concat(fractions, Stream.of(bound)));
    }

    private static Stream<String> neighbours(Slot slot, String value, int turn) {
        Stream<String> near = kindOf(slot) == Domain.BOOLEAN
                ? Stream.of("true", "false")
                : IntStream.rangeClosed(1, TRIES)
                        .mapToObj(steps -> moved(slot, value, steps == 1 ? 1 : steps * 7 + turn));
        return Stream.concat(
                near, Stream.of(Integer.toString(turn + 1, Character.MAX_RADIX), String.valueOf(turn % 2)));
    }

    /** A value some units, days or letters away. */
    private static String moved(Slot slot, String value, int steps) {
        BigDecimal number = Restriction.number(value);
        if (number != null) {
            BigDecimal start =
                    kindOf(slot) == Domain.INTEGER && steps != 0 ? new BigDecimal(number.toBigInteger()) : number;
            return start.add(BigDecimal.valueOf(steps)).toPlainString();
        }
        LocalDateTime moment = Moments.read(value);
        if (moment != null) {
            return Moments.write(moment.plusDays(steps), Domain.TIMESTAMP);
        }
        return steps == 0 ? value : steps > 0 ? value + " " + steps : value.substring(0, value.length() / 2);
    }

    /** What may stand anywhere is left out or kept short, so that the text reads as what the pattern looks for. */
    private Stream<String> matching(String regex, String preferred, int turn) {
        Matcher lengths = LENGTHS.matcher(regex);
        if (lengths.matches()) {
            String code = Integer.toString(turn, Character.MAX_RADIX).toUpperCase(Locale.ROOT);
            int least = Math.min(Integer.parseInt(lengths.group(1)), LONGEST_TEXT);
            return Stream.of(
                    "A".repeat(Math.max(0, least - code.length())) + code,
                    preferred + "x".repeat(Math.max(0, least - preferred.length())));
        }
        return writers.computeIfAbsent(regex, ValueSearch::writersOf).stream()
                .flatMap(writer -> IntStream.range(0, TRIES)
                        .mapToObj(attempt -> writer.generate(draws.stream(regex, turn * TRIES + attempt))));
    }

    private static List<RgxGen> writersOf(String regex) {
        return Stream.of("", "[a-z]{4}")
                .map(filler -> ANCHOR.matcher(regex)
                        .replaceAll("")
                        .replaceAll("(?<!\\\\)\\.\\*", filler)
                        .replaceAll(
                                "(?<!\\\\)\\.(?![^\\[]*])", filler.isEmpty() && !regex.contains(".+") ? "_" : "[a-z]")
                        .replaceAll("(?<!\\\\)([*+])(?![^\\[]*])", "{1,6}"))
                .flatMap(tame -> writerOf(tame).stream())
                .toList();
    }

    private static Optional<RgxGen> writerOf(String regex) {
        try {
            return LARGE_REPEAT.matcher(regex).find() ? Optional.empty() : Optional.of(RgxGen.parse(regex));
        } catch (RuntimeException ofAnotherFlavour) {
            return Optional.empty();
        }
    }

    /** A value in the one spelling of a slot's kind, or null if the slot cannot hold it or a cast would refuse it. */
    private static @Nullable String fit(Slot slot, String value) {
        if (value.isBlank() || value.equalsIgnoreCase("null") || value.length() > LONGEST_TEXT) {
            return null;
        }
        Domain kind = kindOf(slot);
        String typed = switch (kind) {
            case INTEGER, DECIMAL -> number(slot, value);
            case DATE, TIMESTAMP ->
                Optional.ofNullable(Moments.read(value))
                        .map(moment -> Moments.write(moment, kind))
                        .orElse(null);
            case BOOLEAN ->
                slot.domain() == Domain.TEXT && TRUTHS.containsKey(value.toLowerCase(Locale.ROOT))
                        ? value
                        : TRUTHS.get(value.toLowerCase(Locale.ROOT));
            case TIME -> value.matches("\\d\\d:\\d\\d(:\\d\\d)?") ? value : null;
            case JSON -> PLAIN_JSON.matcher(value).matches() ? value : null;
            case BINARY -> value.matches("(\\p{XDigit}{2})+") ? value : null;
            case TEXT -> value;
        };
        return typed == null && slot.takesAnyText() ? value : typed;
    }

    private static @Nullable String number(Slot slot, String value) {
        BigDecimal number = Restriction.number(
                switch (value) {
                    case "true" -> "1";
                    case "false" -> "0";
                    default -> value;
                });
        if (number == null || number.abs().compareTo(LARGEST) > 0) {
            return null;
        }
        if (slot.domain() == Domain.TEXT) {
            return value;
        }
        return number.stripTrailingZeros().scale() > slot.scale()
                ? null
                : number.setScale(Math.min(number.scale(), slot.scale()), RoundingMode.UNNECESSARY)
                        .toPlainString();
    }
}
