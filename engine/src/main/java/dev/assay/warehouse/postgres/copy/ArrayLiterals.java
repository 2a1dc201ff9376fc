package dev.assay.warehouse.postgres.copy;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.assay.warehouse.ColumnInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the JSON arrays that are given for columns of an array type as PostgreSQL reads an array. */
public final class ArrayLiterals {
    private final int[] positions;

    public ArrayLiterals(List<ColumnInfo> columns) {
        this.positions = IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).type().endsWith("[]"))
                .toArray();
    }

    public List<@Nullable String> in(List<@Nullable String> row) {
        List<@Nullable String> written = positions.length == 0 ? row : new ArrayList<>(row);
        for (int position : positions) {
            String cell = row.get(position);
            try {
                if (cell != null && cell.startsWith("[")) {
                    written.set(position, literal(JsonParser.parseString(cell)));
                }
            } catch (JsonParseException withBounds) {
                // PostgreSQL's own form may start with a bracket too.
            }
        }
        return written;
    }

    private static String literal(JsonElement value) {
        if (value.isJsonArray()) {
            return value.getAsJsonArray().asList().stream()
                    .map(ArrayLiterals::literal)
                    .collect(Collectors.joining(",", "{", "}"));
        }
        String text = value.isJsonPrimitive() ? value.getAsString() : value.toString();
        return value.isJsonNull() ? "NULL" : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
