package dev.assay.run.generate;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.assay.run.infer.Domain;
import dev.assay.run.infer.InferredTable;
import dev.assay.run.infer.Restriction;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.run.infer.Slot;
import dev.assay.run.infer.Slot.Step;
import dev.assay.run.infer.Slot.Step.Kind;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the values of a column and of its parts together, as the text that its table is loaded from. */
final class CellWriter {
    private static final Pattern IP_ADDRESS = Pattern.compile("\\d+(\\.\\d+){3}");

    private static final int OCTET = 256;

    private final ColumnGenerator columns;
    private final RowPlan plan;

    CellWriter(ColumnGenerator columns, RowPlan plan) {
        this.columns = columns;
        this.plan = plan;
    }

    /** Whether a slot's cells are its values as they are. */
    boolean isPlain(Slot slot) {
        return slot.parts().isEmpty() && slot.format() == null && !slot.isEpoch() && !isJson(slot) && !slot.isOpaque();
    }

    private static boolean isJson(Slot slot) {
        return slot.domain() == Domain.JSON || slot.content() == Domain.JSON;
    }

    @Nullable
    String cell(Slot slot, int row) {
        if (isJson(slot)) {
            JsonElement json = json(slot, row);
            return json == null ? null : json.toString();
        }
        String text = scalar(slot, row);
        return slot.isOpaque() && !isNamed(slot, text) ? null : text;
    }

    /** Whether the project itself writes a value for a slot, or says what its values look like. */
    private static boolean isNamed(Slot slot, @Nullable String value) {
        return value != null
                && (slot.mentions().stream()
                                .anyMatch(mention -> mention.values().contains(value))
                        || slot.has(Operator.IN)
                        || slot.has(Operator.MATCHES));
    }

    private @Nullable JsonElement json(Slot slot, int row) {
        if (!parts(slot, Kind.KEY).isEmpty() || slot.hasKeysRead()) {
            return object(slot, row);
        }
        List<Slot> elements = parts(slot, Kind.ELEMENT);
        if (!elements.isEmpty()) {
            return array(elements, row);
        }
        return primitive(slot, row);
    }

    /** Beside the keys that are read by name, it has one for FLATTEN to find, and in planned rows each that a filter looks for. */
    private JsonObject object(Slot slot, int row) {
        JsonObject object = new JsonObject();
        List<Slot> keys = parts(slot, Kind.KEY);
        keys.forEach(key -> add(object, key.step().name(), json(key, row)));
        Slot any = anyOf(parts(slot, Kind.ELEMENT)).orElse(null);
        JsonElement value = any == null ? null : json(any, row);
        JsonElement plain = any != null && any.content().isNumeric() ? primitive(any, row) : value;
        List<Slot> names = parts(slot, Kind.NAME).stream()
                .filter(name -> !name.mentions().isEmpty()
                        || !name.joined().isEmpty()
                        || !name.rules().isEmpty())
                .toList();
        if (keys.isEmpty() && names.isEmpty()) {
            add(object, "key_1", value);
        }
        for (Slot name : names) {
            Stream<String> sought = name.mentions().stream()
                    .filter(mention -> mention.operator() == Operator.IN && plan.isPlanned(row))
                    .flatMap(mention -> mention.values().stream());
            Stream.concat(Stream.ofNullable(scalar(name, row)), sought)
                    .forEach(found -> addAlong(
                            object,
                            name.step().equals(Step.ANY_PATH) ? List.of(found.split("\\.", -1)) : List.of(found),
                            plain));
        }
        return object;
    }

    /** Puts a value at the end of some keys, unless another is in the way. */
    private static void addAlong(JsonObject object, List<String> path, @Nullable JsonElement value) {
        String key = path.get(0);
        if (!object.has(key)) {
            add(object, key, path.size() == 1 ? value : new JsonObject());
        }
        if (path.size() > 1 && object.get(key) instanceof JsonObject inner) {
            addAlong(inner, path.subList(1, path.size()), value);
        }
    }

    private JsonArray array(List<Slot> elements, int row) {
        JsonArray array = new JsonArray();
        Slot any = anyOf(elements).orElse(elements.get(0));
        int last = elements.stream()
                .mapToInt(element -> element.step().position())
                .max()
                .orElse(0);
        if (last == 0) {
            Stream.ofNullable(json(any, row)).forEach(array::add);
            if (!plan.isPlanned(row) && row > plan.size() && row % 3 == 0 && !isUniqueInModels(any.table())) {
                Stream.ofNullable(json(any, row - 1)).forEach(array::add);
            }
            return array;
        }
        for (int position = 0; position <= last; position++) {
            array.add(json(any, row));
        }
        for (Slot element : elements) {
            JsonElement own = json(element, row);
            if (own instanceof JsonObject members
                    && array.get(element.step().position()) instanceof JsonObject shared) {
                shared.asMap().putAll(members.asMap());
            } else {
                array.set(element.step().position(), own);
            }
        }
        return array;
    }

    private static Optional<Slot> anyOf(List<Slot> elements) {
        return elements.stream()
                .filter(element -> element.step().position() == 0)
                .findFirst();
    }

    private static boolean isUniqueInModels(InferredTable table) {
        return table.slots().stream()
                .flatMap(column -> column.withParts().stream())
                .flatMap(any -> any.rules().stream())
                .anyMatch(rule -> rule.restriction().operator() == Operator.UNIQUE && !rule.binding());
    }

    private @Nullable JsonElement primitive(Slot slot, int row) {
        String text = scalar(slot, row);
        if (text == null) {
            return null;
        }
        BigDecimal number = slot.content().isNumeric() ? Restriction.number(text) : null;
        if (number != null) {
            return new JsonPrimitive(number);
        }
        boolean isJson = (slot.content() == Domain.JSON
                        && ValueSearch.PLAIN_JSON.matcher(text).matches())
                || (slot.content() == Domain.BOOLEAN && text.matches("true|false"));
        return isJson ? JsonParser.parseString(text) : new JsonPrimitive(text);
    }

    private static void add(JsonObject object, String key, @Nullable JsonElement value) {
        if (value != null) {
            object.add(key, value);
        }
    }

    private @Nullable String scalar(Slot slot, int row) {
        List<@Nullable String> values = columns.values(slot);
        String value = row < values.size() ? values.get(row) : null;
        String format = slot.format();
        LocalDateTime moment = value != null
                        && (format != null || slot.isEpoch())
                        && ValueSearch.kindOf(slot).isTemporal()
                ? Moments.read(value)
                : null;
        if (moment != null && slot.isEpoch()) {
            return String.valueOf(moment.toEpochSecond(ZoneOffset.UTC) * slot.ticksPerSecond());
        }
        if (moment != null && format != null && (slot.domain() == Domain.TEXT || slot.domain() == Domain.JSON)) {
            return Moments.write(moment, format);
        }
        return value == null || (slot.domain() != Domain.TEXT && slot.domain() != Domain.JSON)
                ? value
                : withFields(slot, value, row);
    }

    /** Text that is split has its fields put in, where something is asked of them. */
    private String withFields(Slot slot, String whole, int row) {
        List<Slot> fields = parts(slot, Kind.FIELD);
        if (fields.isEmpty()) {
            return whole;
        }
        if (IP_ADDRESS.matcher(whole).matches()
                && fields.stream().anyMatch(field -> field.step().name().equals("/"))) {
            // Blocks of addresses do not overlap, and the first ones hold the plain addresses.
            return "192." + row / OCTET % OCTET + "." + row % OCTET + ".0/24";
        }
        if (isNamed(slot, whole)
                || fields.stream()
                        .allMatch(field -> field.takesAnyText()
                                && field.mentions().isEmpty()
                                && field.parts().isEmpty())) {
            return whole;
        }
        String delimiter = fields.get(0).step().name();
        int count =
                fields.stream().mapToInt(field -> field.step().position()).max().orElse(1);
        List<String> pieces = List.of(whole.split(Pattern.quote(delimiter), -1));
        boolean keepsPieces = !delimiter.isEmpty() && pieces.size() >= Math.max(2, count);
        List<String> texts = new ArrayList<>(keepsPieces ? pieces : Collections.nCopies(count, "1"));
        for (Slot field : fields) {
            String text = field.step().name().equals(delimiter) ? cell(field, row) : null;
            if (text != null && !(keepsPieces && text.contains(delimiter))) {
                texts.set(
                        field.step().position() - 1,
                        delimiter.isEmpty() ? text : text.replaceFirst("(?s).*" + Pattern.quote(delimiter), ""));
            }
        }
        boolean staysUnique = keepsPieces && whole.contains("@") && texts.get(0).equals(pieces.get(0));
        return String.join(delimiter, texts) + (slot.has(Operator.UNIQUE) && !staysUnique ? delimiter + (row + 1) : "");
    }

    private static List<Slot> parts(Slot slot, Kind kind) {
        return slot.parts().stream().filter(part -> part.step().kind() == kind).toList();
    }
}
