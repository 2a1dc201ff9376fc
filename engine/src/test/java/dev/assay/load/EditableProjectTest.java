package dev.assay.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.problem.AssayException;
import dev.assay.project.Graph;
import dev.assay.project.Project;
import dev.assay.testing.InlineProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditableProjectTest {
    private static final int MODELS = 4;
    private static final int EDITS = 400;

    /** What a model may say besides its query, where N stands for the number of any model. */
    private static final List<String> JINJA = List.of(
            "-- {{ ref('mN') }}",
            "-- {{ ref('old') }}",
            "-- {{ ref('nowhere') }}",
            "{{ config(materialized='ephemeral') }}",
            "{{ config(tags='tN') }}",
            "{{ config(alias='mN') }}",
            "{{ config(alias='MN', quoting={'identifier': true}) }}",
            "{{ config(enabled=false) }}",
            "{{ config(group='sales') }}",
            "{{ config(group='sales', access='private') }}",
            "{{ config(materialised='table') }}",
            "{{ config(post_hook=\"select * from {{ ref('old') }}\") }}",
            "{% if execute %}{{ graph.nodes['model.shop.mN'].name }}{% endif %}",
            "{% if execute %}{{ dbt_date.today() }}{% endif %}",
            "{% if %}",
            "-- LONG");

    @TempDir
    Path folder;

    @Test
    void takesInSavedModelsJustAsLoadingAgainWould() throws IOException {
        InlineProject project = InlineProject.of(folder, """
                -- packages.yml --
                packages: [{package: metaplane/dbt_expectations, version: 0.10.9}]
                -- macros/names.sql --
                {% macro generate_schema_name(custom, node) %}{{ 'long' if 'LONG' in node.raw_code else 'short' }}{% endmacro %}
                -- models/old.sql --
                select 1 as id
                -- models/schema.yml --
                groups: [{name: sales, owner: {name: Sales}}]
                models:
                  - {name: old, deprecation_date: 2020-01-01}
                  - {name: m1, columns: [{name: id, data_tests: [unique]}]}
                unit_tests: [{name: is_one, model: m2, given: [], expect: {rows: [{id: 1}]}}]
                """);
        for (int index = 0; index < MODELS; index++) {
            save(index, "");
        }
        Random random = new Random(3);
        EditableProject latest = ProjectLoader.loadEditable(project.settings());
        int takenIn = 0;
        for (int edit = 0; edit < EDITS; edit++) {
            int index = random.nextInt(MODELS);
            String jinja =
                    JINJA.get(random.nextInt(JINJA.size())).replaceAll("(?<=[mMt])N", "" + random.nextInt(MODELS));
            Optional<EditableProject> edited = latest.withSaved(Set.of(save(index, jinja)));
            EditableProject fresh;
            try {
                fresh = ProjectLoader.loadEditable(project.settings());
            } catch (AssayException broken) {
                assertThat(edited).as("edit %d: %s", edit, jinja).isEmpty();
                for (int each = 0; each < MODELS; each++) {
                    save(each, "");
                }
                latest = ProjectLoader.loadEditable(project.settings());
                continue;
            }
            latest = edited.orElse(fresh);
            takenIn += edited.isPresent() ? 1 : 0;

            assertThat(content(latest.project())).as("edit %d: %s", edit, jinja).isEqualTo(content(fresh.project()));
        }

        assertThat(takenIn).isGreaterThan(EDITS / 4);
    }

    private Path save(int model, String jinja) throws IOException {
        return Files.writeString(folder.resolve("models/m" + model + ".sql"), "select 1 as id\n" + jinja);
    }

    private static List<Object> content(Project project) {
        Graph graph = project.graph();
        return List.of(
                project.environment(),
                project.disabled(),
                project.warnings(),
                graph.nodes().stream()
                        .map(node -> List.of(node, graph.defect(node), graph.lookedUpBy(node)))
                        .toList());
    }
}
