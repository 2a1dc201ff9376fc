package dev.assay.run.infer;

import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import dev.assay.project.Dataset;
import dev.assay.project.UnitTest;
import dev.assay.run.build.text.CsvTable;
import dev.assay.run.build.text.TextTable;
import dev.assay.run.context.RunContext;
import dev.assay.run.infer.Evidence.Strength;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the rows that unit tests give for signs of columns and their types. */
record UnitTestSigns(RunContext run, Shapes shapes) {
    void read(UnitTest test) {
        for (UnitTest.Given given : test.given()) {
            if (given.rows() instanceof UnitTest.DictRows rows
                    && run.project().graph().find(given.input()).orElse(null) instanceof Dataset input) {
                for (Map<String, @Nullable Object> row : rows.rows()) {
                    row.forEach((name, value) -> cell(input, name, value, rows.location()));
                }
            } else if (given.rows() instanceof UnitTest.CsvRows csv
                    && run.project().graph().find(given.input()).orElse(null) instanceof Dataset input) {
                TextTable table = CsvTable.ofText(csv.text());
                try (Stream<TextTable.Row> lines = table.rows()) {
                    List<TextTable.Row> cells = lines.toList();
                    cells.stream()
                            .skip(1)
                            .forEach(row -> cells(
                                    input,
                                    cells.get(0).cells(),
                                    row.cells(),
                                    csv.text().start()));
                } catch (AssayException toldWhenTheTestRuns) {
                    // It shows nothing, then.
                }
            }
        }
    }

    private void cells(
            Dataset input,
            List<? extends @Nullable String> header,
            List<? extends @Nullable String> row,
            Location place) {
        for (int index = 0; index < Math.min(row.size(), header.size()); index++) {
            cell(input, String.valueOf(header.get(index)).strip(), row.get(index), place);
        }
    }

    private void cell(Dataset input, String name, @Nullable Object value, Location place) {
        Shape shape = shapes.of(run.relation(input)).orElseThrow();
        String known = shape.names().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElse(run.dialect().fold(name));
        shape.require(known, place);
        if (value != null && !value.toString().isEmpty()) {
            Domain domain =
                    value instanceof Map || value instanceof List ? Domain.JSON : Domain.ofText(value.toString());
            TypeSigns.note(shape.flow(known), domain, domain == Domain.TEXT ? Strength.USE : Strength.CAST, place);
        }
    }
}
