package dev.assay.run.infer;

import dev.assay.problem.Location;
import dev.assay.run.infer.Evidence.Strength;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.warehouse.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a type asks of its values beyond their {@link Domain}: a size, a way of writing them, or parts. */
final class TypeForms {
    private static final String OCTET = "([1-9]|[1-9][0-9]|1[0-9][0-9])";
    private static final String DEGREES = "[1-7][0-9]";
    static final String POINT = "POINT\\(" + DEGREES + " " + DEGREES + "\\)";
    private static final String ADDRESS = "(" + OCTET + "\\.){3}" + OCTET;

    /** The text that a type is read from, by the type's name. */
    private static final Map<String, String> WRITTEN = Map.ofEntries(
            Map.entry("uuid", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
            Map.entry("inet", ADDRESS),
            Map.entry("cidr", ADDRESS),
            Map.entry("ipv4", ADDRESS),
            Map.entry("macaddr", "([0-9a-f]{2}:){5}[0-9a-f]{2}"),
            Map.entry("geography", POINT),
            Map.entry("geometry", POINT),
            Map.entry("point", "\\(" + DEGREES + "," + DEGREES + "\\)"),
            Map.entry("interval", "[1-9][0-9]{0,3} (minutes|hours|days)"),
            Map.entry("bit varying", "[01]"),
            Map.entry("char", ".{1,1}"),
            Map.entry("character", ".{1,1}"));

    private static final Pattern LABEL = Pattern.compile("'((?:[^']|'')*)'");
    private static final Pattern ARRAY = Pattern.compile("(?is)(.+)\\[]|array\\s*(?:\\((.+)\\))?");
    private static final Pattern OBJECT = Pattern.compile("(?is)(object|struct|map)\\s*(?:\\((.+)\\))?");

    private TypeForms() {}

    /** What a value must obey to fit a type. */
    static List<DeclaredRule> limitsOf(String type, Location place) {
        return restrictionsOf(type).stream()
                .map(restriction -> DeclaredRule.limit(restriction, place))
                .toList();
    }

    /** Whether a type is written in a way of its own, so that what is compared with it must have it too. */
    static boolean isSpecial(String type) {
        String base = DataType.of(type).base();
        return base.startsWith("enum") || (WRITTEN.containsKey(base) && !base.startsWith("char"));
    }

    /** Gives a slot the limits of the type that it is stored in, and the parts of an array or an object. */
    static void apply(Slot slot, String type, Location place) {
        slot.rules.addAll(limitsOf(type, place));
        Matcher array = ARRAY.matcher(type.strip());
        Matcher object = OBJECT.matcher(type.strip());
        if (array.matches()) {
            Slot element = slot.part(Slot.Step.ELEMENT);
            Optional.ofNullable(array.group(array.group(1) == null ? 2 : 1))
                    .ifPresent(inner -> applyToPart(element, inner, place));
        } else if (object.matches()
                && (object.group(2) == null || object.group(1).equalsIgnoreCase("map"))) {
            slot.keysRead = true;
        } else if (object.matches()) {
            for (String member : members(object.group(2))) {
                String[] words = member.strip().split("\\s+", 2);
                applyToPart(slot.part(Slot.Step.key(words[0].replace("\"", ""))), words[words.length - 1], place);
            }
        }
    }

    /** A form has only the plainest values of its type. Those that the project names for a column of that type are sound too. */
    static void allowNamedValues(Slot slot) {
        String form = slot.type != null && isSpecial(slot.type)
                ? WRITTEN.get(DataType.of(slot.type).base())
                : null;
        if (form == null) {
            return;
        }
        Stream<String> named = Stream.concat(
                        slot.mentions().stream(), slot.rules.stream().map(DeclaredRule::restriction))
                .filter(restriction -> restriction.operator() == Operator.IN)
                .flatMap(restriction -> restriction.values().stream());
        Restriction wider = new Restriction(
                Operator.MATCHES,
                Stream.concat(Stream.of(form), named.map(Pattern::quote)).toList());
        slot.rules.replaceAll(rule -> rule.restriction().equals(Restriction.of(Operator.MATCHES, form))
                ? DeclaredRule.limit(wider, rule.place())
                : rule);
    }

    private static void applyToPart(Slot part, String type, Location place) {
        Optional.ofNullable(Domain.ofType(type))
                .ifPresent(domain -> part.note(new Evidence(domain, Strength.REQUIRED, false, place)));
        part.rules.add(DeclaredRule.limit(Restriction.NOT_NULL, place));
        apply(part, type, place);
    }

    private static List<String> members(String list) {
        List<String> members = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int at = 0; at < list.length(); at++) {
            depth += list.charAt(at) == '(' ? 1 : list.charAt(at) == ')' ? -1 : 0;
            if (depth == 0 && list.charAt(at) == ',') {
                members.add(list.substring(start, at));
                start = at + 1;
            }
        }
        members.add(list.substring(start));
        return members;
    }

    private static List<Restriction> restrictionsOf(String type) {
        DataType parts = DataType.of(type);
        Domain domain = Domain.ofType(type);
        if (parts.base().startsWith("enum")) {
            List<String> labels = LABEL.matcher(type)
                    .results()
                    .map(label -> label.group(1).replace("''", "'"))
                    .toList();
            return labels.isEmpty() ? List.of() : List.of(new Restriction(Operator.IN, labels));
        }
        if (parts.size() == 0 || isSpecial(type)) {
            return Optional.ofNullable(WRITTEN.get(parts.base()))
                    .map(form -> Restriction.of(Operator.MATCHES, form))
                    .stream()
                    .toList();
        }
        if (domain == null || parts.size() >= 100) {
            return List.of();
        }
        if (domain == Domain.TEXT || domain == Domain.BINARY) {
            return List.of(Restriction.of(
                    Operator.MATCHES, (domain == Domain.TEXT ? "." : "([0-9a-fA-F]{2})") + "{1," + parts.size() + "}"));
        }
        int digits = parts.size() - Slot.scaleIn(type).orElse(0);
        if (!domain.isNumeric() || digits < 0 || digits >= 10) {
            return List.of();
        }
        BigDecimal beyond = BigDecimal.TEN.pow(digits);
        return List.of(
                Restriction.of(Operator.LESS, beyond.toString()),
                Restriction.of(Operator.GREATER, beyond.negate().toString()));
    }
}
