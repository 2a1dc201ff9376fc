package dev.assay.run.diff;

import dev.assay.problem.Problem;
import dev.assay.project.Dataset;
import dev.assay.result.Outcome;
import dev.assay.result.Sample;
import dev.assay.run.compare.DatasetRows;
import dev.assay.run.context.NodeFaults;
import dev.assay.run.redact.Redaction;
import dev.assay.warehouse.ColumnInfo;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One version of a dataset, where its rows can be read, with what masks them.
 *
 * @param shownNames the names of its columns, as they may be shown
 */
record DatasetVersion(Dataset dataset, DatasetRows rows, Redaction redaction, List<String> shownNames) {
    static DatasetVersion of(Dataset dataset, DatasetRows rows, Redaction redaction) {
        Sample heading =
                new Sample(rows.columns().stream().map(ColumnInfo::name).toList(), List.of());
        return new DatasetVersion(
                dataset, rows, redaction, redaction.mask(heading, dataset).columns());
    }

    List<ColumnInfo> columns() {
        return rows.columns();
    }

    /** Rows under some of its columns, as they may be shown. */
    Sample masked(List<ColumnInfo> columns, List<List<@Nullable String>> cells) {
        return redaction.mask(new Sample(columns.stream().map(ColumnInfo::name).toList(), cells), dataset);
    }

    List<String> shownNames(List<ColumnInfo> columns) {
        return columns.stream().map(this::shownName).toList();
    }

    String shownName(ColumnInfo column) {
        return shownNames.get(columns().indexOf(column));
    }

    /** A failure to compare two versions, masked for both. */
    static Problem explain(
            RuntimeException failure, Dataset dataset, Redaction redaction, Dataset former, Redaction formers) {
        Outcome outcome = Outcome.error(NodeFaults.explain(failure, dataset.location()));
        return Objects.requireNonNull(
                redaction.apply(dataset, formers.apply(former, outcome)).problem());
    }
}
