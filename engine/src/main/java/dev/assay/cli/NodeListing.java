package dev.assay.cli;

import com.google.gson.stream.JsonWriter;
import dev.assay.problem.Secrets;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.project.NodeInfo;
import dev.assay.project.Source;
import dev.assay.report.NodeNames;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Nodes as {@code dbt ls} prints them. */
final class NodeListing {
    private record Line(String id, String text) implements Comparable<Line> {
        @Override
        public int compareTo(Line other) {
            return id.compareTo(other.id);
        }
    }

    private NodeListing() {}

    /** One line for each node, in the order of their ids. */
    static List<String> lines(List<Node> nodes, String format, Secrets secrets) {
        Function<Node, String> line = switch (format) {
            case "name" -> NodeNames::of;
            case "path" -> node -> node.info().path();
            case "json" -> node -> json(node, secrets);
            default -> NodeListing::selector;
        };
        Line[] lines = nodes.parallelStream()
                .map(node -> new Line(node.id(), line.apply(node)))
                .toArray(Line[]::new);
        Arrays.parallelSort(lines);
        return Arrays.stream(lines).map(Line::text).toList();
    }

    private static String selector(Node node) {
        NodeInfo info = node.info();
        return switch (info.type()) {
            case SOURCE, EXPOSURE, METRIC, SAVED_QUERY, SEMANTIC_MODEL, UNIT_TEST ->
                info.type().label() + ":" + info.packageName() + "." + NodeNames.of(node);
            default -> String.join(".", info.fqn());
        };
    }

    private static String json(Node node, Secrets secrets) {
        NodeInfo info = node.info();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("name", info.name());
        fields.put("resource_type", info.type().label());
        fields.put("package_name", info.packageName());
        fields.put("original_file_path", info.path());
        fields.put("unique_id", info.id());
        if (node instanceof Source source) {
            fields.put("source_name", source.sourceName());
        } else if (node instanceof Dataset dataset) {
            fields.put("alias", dataset.placement().identifier());
        }
        fields.put("tags", info.tags());

        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.beginObject();
            members(fields, json, Secrets.NONE);
            write(info.config().values(), json.name("config"), secrets);
            json.name("depends_on").beginObject();
            write(info.macros(), json.name("macros"), Secrets.NONE);
            write(info.parents(), json.name("nodes"), Secrets.NONE);
            json.endObject().endObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void members(Map<?, ?> mapping, JsonWriter json, Secrets secrets) throws IOException {
        for (Map.Entry<?, ?> member : mapping.entrySet()) {
            write(member.getValue(), json.name(String.valueOf(member.getKey())), secrets);
        }
    }

    private static void write(@Nullable Object value, JsonWriter json, Secrets secrets) throws IOException {
        if (value == null) {
            json.nullValue();
        } else if (value instanceof Map<?, ?> mapping) {
            members(mapping, json.beginObject(), secrets);
            json.endObject();
        } else if (value instanceof Collection<?> items) {
            json.beginArray();
            for (Object item : items) {
                write(item, json, secrets);
            }
            json.endArray();
        } else if (value instanceof Boolean truth) {
            json.value(truth);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            json.value(number);
        } else {
            json.value(secrets.mask(value.toString()));
        }
    }
}
