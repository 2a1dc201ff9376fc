package dev.assay.run.generate;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.assay.run.infer.Domain;
import dev.assay.run.infer.Restriction;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.run.infer.Slot;
import dev.assay.run.infer.Slot.Step.Kind;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts the values of a column and of its parts together, as the text that its table is loaded from. */
final class CellWriter {
    private static final Pattern IP_ADDRESS = Pattern.compile("\\d+(\\.\\d+){3}");

    private final ColumnGenerator columns;
    private final int planned;

    CellWriter(ColumnGenerator columns, int planned) {
        this.columns = columns;
        this.planned = planned;
    }

    /** Whether a slot's cells are its values as they are. */
    boolean isPlain(Slot slot) {
        return slot.parts().isEmpty() && slot.format() == null && !slot.isEpoch() && !isJson(slot);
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
        return scalar(slot, row);
    }

    private @Nullable JsonElement json(Slot slot, int row) {
        List<Slot> keys = parts(slot, Kind.KEY);
        List<Slot> elements = parts(slot, Kind.ELEMENT);
        if (!keys.isEmpty() || slot.hasKeysRead()) {
            JsonObject object = new JsonObject();
            keys.forEach(key -> add(object, key.step().name(), json(key, row)));
            elements.stream()
                    .filter(element -> keys.isEmpty())
                    .forEach(element -> add(object, "key_1", json(element, row)));
            return object;
        }
        if (!elements.isEmpty()) {
            JsonArray array = new JsonArray();
            boolean hasSecond = row > planned
                    && row % 3 == 0
                    && slot.table().slots().stream()
                            .flatMap(column -> column.withParts().stream())
                            .noneMatch(any -> any.rules().stream()
                                    .anyMatch(rule ->
                                            rule.restriction().operator() == Operator.UNIQUE && !rule.binding()));
            for (int from : hasSecond ? List.of(row, row - 1) : List.of(row)) {
                JsonElement element = json(elements.get(0), from);
                if (element != null) {
                    array.add(element);
                }
            }
            return array;
        }
        String text = scalar(slot, row);
        return text == null ? null : primitive(slot, text);
    }

    private static JsonElement primitive(Slot slot, String text) {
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

    /** Text that is split has its fields put in, where something is asked of them. The whole stays as its last field. */
    private String withFields(Slot slot, String whole, int row) {
        List<Slot> fields = parts(slot, Kind.FIELD);
        if (fields.isEmpty()) {
            return whole;
        }
        if (IP_ADDRESS.matcher(whole).matches()
                && fields.stream().anyMatch(field -> field.step().name().equals("/"))) {
            return whole + "/24";
        }
        boolean isNamed =
                slot.mentions().stream().anyMatch(mention -> mention.values().contains(whole))
                        || slot.has(Operator.IN)
                        || slot.has(Operator.MATCHES);
        if (isNamed
                || fields.stream()
                        .allMatch(field -> field.takesAnyText()
                                && field.mentions().isEmpty()
                                && field.parts().isEmpty())) {
            return whole;
        }
        String delimiter = fields.get(0).step().name();
        int count =
                fields.stream().mapToInt(field -> field.step().position()).max().orElse(1);
        List<String> texts = new ArrayList<>(Collections.nCopies(count, "1"));
        for (Slot field : fields) {
            if (field.step().name().equals(delimiter)) {
                texts.set(field.step().position() - 1, Objects.requireNonNullElse(cell(field, row), "1"));
            }
        }
        return String.join(delimiter, texts) + (slot.has(Operator.UNIQUE) ? delimiter + (row + 1) : "");
    }

    private static List<Slot> parts(Slot slot, Kind kind) {
        return slot.parts().stream().filter(part -> part.step().kind() == kind).toList();
    }
}
