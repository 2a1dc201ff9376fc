package dev.assay.compile;

import dev.assay.problem.Location;
import dev.assay.project.Config;
import dev.assay.project.NodeInfo;
import dev.assay.project.ResourceType;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node that is still being loaded, as templates see it in {@code model}, {@code node} and {@code this}.
 *
 * @param path dbt's {@code original_file_path}
 * @param config what is known of its config so far
 */
public record Draft(
        String id,
        ResourceType type,
        String name,
        String packageName,
        List<String> fqn,
        String path,
        Location location,
        Config config,
        @Nullable String version) {

    /** The node's facts, with no parents yet. */
    public NodeInfo info(@Nullable Location properties, String description, List<String> macros) {
        List<String> tags = config.raw("tags") instanceof List<?> given && !given.isEmpty()
                ? List.copyOf(new LinkedHashSet<>(config.texts("tags")))
                : List.of();
        return new NodeInfo(
                id,
                type,
                name,
                packageName,
                fqn,
                location,
                path,
                properties,
                config,
                tags,
                description,
                List.of(),
                macros);
    }
}
