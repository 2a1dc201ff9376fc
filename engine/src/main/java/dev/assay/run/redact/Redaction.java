package dev.assay.run.redact;

import dev.assay.compile.TemplateMonitor;
import dev.assay.problem.Problem;
import dev.assay.problem.Secrets;
import dev.assay.project.Check;
import dev.assay.project.DataTest;
import dev.assay.project.Dataset;
import dev.assay.project.Declaration;
import dev.assay.project.Freshness;
import dev.assay.project.Node;
import dev.assay.project.UnitTest;
import dev.assay.result.Cause;
import dev.assay.result.Outcome;
import dev.assay.result.Sample;
import dev.assay.run.context.RunContext;
import dev.assay.run.lineage.ColumnLineage;
import dev.assay.run.lineage.TableLineage;
import dev.assay.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Masks secrets and sensitive values in whatever leaves a run. It does no work for a project that marks nothing. */
public final class Redaction {
    /** The column in which a comparison says what became of each row. */
    private static final String KIND_OF_DIFFERENCE = "diff";

    private final RunContext run;
    private final Secrets secrets;
    private final List<Dataset> marked;
    private final TemplateActivity templates;
    private final ColumnLineage lineage;
    private final Vocabularies vocabularies;
    private final Map<String, List<String>> withheldLines = new ConcurrentHashMap<>();
    private volatile @Nullable MarkedColumns markedColumns;

    /** Starts to monitor the run's templates. */
    public Redaction(RunContext run, Secrets secrets) {
        this.run = run;
        this.secrets = secrets;
        this.marked = SensitiveMarks.markedIn(run.project().graph());
        this.templates = new TemplateActivity(run.dialect());
        this.lineage = new ColumnLineage(run, templates);
        this.vocabularies = new Vocabularies(run);
        run.compiler().monitorWith(new Monitor());
    }

    public Secrets secrets() {
        return secrets;
    }

    /** The lineage that masking follows. */
    public ColumnLineage lineage() {
        return lineage;
    }

    /** Whether a node's templates have asked the warehouse anything. */
    public boolean hasConsulted(Node node) {
        return templates.hasConsulted(node);
    }

    /** Whether a dataset's column may hold sensitive values, or be named after one. */
    public boolean isSensitive(Dataset dataset, String column) {
        return !marked.isEmpty()
                && (sensitivity().isSensitive(dataset, column)
                        || hiddenNames(dataset).test(column));
    }

    /** Tells the columns whose very name may be a sensitive value. */
    public Predicate<String> hiddenNames(Dataset dataset) {
        if (marked.isEmpty()) {
            return column -> false;
        }
        Exposure exposure = exposure(dataset, null);
        return column -> !exposure.maskName(column).equals(column);
    }

    /** Rows under a dataset's column names, as they may be shown. A column named {@code diff} may be added to them. */
    public Sample mask(Sample rows, Dataset dataset) {
        return mask(rows, dataset, null, marked.isEmpty() ? null : exposure(dataset, null));
    }

    /** The rows of a query that a node compiled to, as they may be shown. */
    public Sample mask(Sample rows, Node node, String query) {
        return mask(rows, node, query, marked.isEmpty() ? null : exposure(node, query));
    }

    /** A failure to read a dataset, as it may be shown. */
    public Problem mask(Problem problem, Dataset dataset) {
        boolean isOpen = marked.isEmpty() && showsRows();
        return secrets.mask(isOpen ? problem : MessageMask.ofError(problem, dataset, false, exposure(dataset, null)));
    }

    /** A failure of the run as a whole, which may have met any row. */
    public Problem mask(Problem problem) {
        return secrets.mask(marked.isEmpty() && showsRows() ? problem : MessageMask.ofRunError(problem));
    }

    /** Forgets what was worked out from a dataset before it was built. {@link #apply} does that too. */
    public void noteBuilt(Node node) {
        if (node instanceof Dataset && lineage.forget(node)) {
            markedColumns = null;
        }
    }

    /** A node's outcome, as it may be shown. */
    public Outcome apply(Node node, Outcome outcome) {
        noteBuilt(node);
        List<String> printed = Objects.requireNonNullElse(withheldLines.remove(node.id()), List.of());
        Exposure exposure = mayHoldValues(node, outcome) ? exposure(node, outcome.sql()) : null;
        Outcome shown = exposure == null ? outcome : withoutValues(node, outcome, exposure);
        for (String line : printed) {
            shown = shown.withNote(exposure == null ? line : exposure.maskWritten(line));
        }
        Sample sample = outcome.sample();
        boolean hasRows = sample != null && (showsRows() || !sample.holdsData());
        return shown.reworded(secrets::mask, secrets::mask, secrets::mask)
                .withSample(sample != null && hasRows ? mask(sample, node, outcome.sql(), exposure) : null);
    }

    private boolean mayHoldValues(Node node, Outcome outcome) {
        if (marked.isEmpty()) {
            return !showsRows() && outcome.cause() == Cause.EXECUTION;
        }
        boolean ran = !Set.of(Cause.UPSTREAM, Cause.NO_DATA, Cause.STOPPED).contains(outcome.cause());
        return ran
                && (outcome.problem() != null
                        || outcome.sample() != null
                        || outcome.notes().stream().anyMatch(note -> note.contains("'"))
                        || node instanceof UnitTest
                        || statesValue(node)
                        || Exposure.authorsOf(node, run.project().graph()).stream()
                                .anyMatch(templates::hasConsulted));
    }

    private Outcome withoutValues(Node node, Outcome outcome, Exposure exposure) {
        boolean quotes =
                outcome.cause() == Cause.EXECUTION || outcome.notes().stream().anyMatch(note -> note.contains("'"));
        boolean exposed = quotes && (!showsRows() || node instanceof Declaration || exposure.isBelowMark());
        UnaryOperator<Problem> problems = problem -> exposed && outcome.cause() == Cause.EXECUTION
                ? MessageMask.ofError(problem, node, outcome.sql() != null, exposure)
                : problem;
        UnaryOperator<String> notes = note -> exposed ? exposure.words().maskQuotations(note) : note;
        Outcome shown = outcome.reworded(problems, exposure::maskWritten, notes);
        boolean judged = outcome.cause() == Cause.DATA || outcome.cause() == Cause.NONE;
        return judged && statesSensitiveValue(node, outcome.sql()) ? MessageMask.withoutNumbers(shown) : shown;
    }

    /** Whether a check's verdict states something other than a count of rows. */
    private static boolean statesValue(Node node) {
        return node instanceof Freshness
                || (node instanceof DataTest
                        && !node.config().text("fail_calc").orElse("count(*)").equalsIgnoreCase("count(*)"));
    }

    private boolean statesSensitiveValue(Node node, @Nullable String sql) {
        if (sql == null || !statesValue(node)) {
            return false;
        }
        String value = node.config()
                .text("fail_calc")
                .filter(calculation -> node instanceof DataTest)
                .map(calculation -> "select " + calculation + "\nfrom (" + sql + "\n) as rows_found")
                .orElse(sql);
        return sensitivity().givesSensitive(value, node);
    }

    private Sample mask(Sample sample, Node node, @Nullable String sql, @Nullable Exposure exposure) {
        IntPredicate isHidden = exposure == null || !sample.holdsData()
                ? column -> false
                : hiddenAmong(sample.columns(), node, sample.query() == null ? sql : sample.query(), exposure);
        UnaryOperator<String> names = name -> secrets.mask(exposure == null ? name : exposure.maskName(name));
        List<UnaryOperator<String>> masks = new ArrayList<>();
        for (int column = 0; column < sample.columns().size(); column++) {
            UnaryOperator<String> shown = !sample.holdsData() && column == 0 ? names : secrets::mask;
            masks.add(isHidden.test(column) ? cell -> KnownWords.MASK : shown);
        }
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (List<@Nullable String> row : sample.rows()) {
            List<@Nullable String> cells = new ArrayList<>();
            for (String cell : row) {
                cells.add(cell == null ? null : masks.get(cells.size()).apply(cell));
            }
            rows.add(cells);
        }
        List<String> columns =
                sample.holdsData() ? sample.columns().stream().map(names).toList() : sample.columns();
        return new Sample(columns, rows, sample.holdsData());
    }

    /** The rows are those of the dataset that the node is or compares, or else those of its query. */
    private IntPredicate hiddenAmong(List<String> columns, Node node, @Nullable String sql, Exposure exposure) {
        Sensitivity sensitivity = sensitivity();
        Node owner = node instanceof Check check && !(node instanceof DataTest) && check.subject() != null
                ? run.project().graph().node(Objects.requireNonNull(check.subject()))
                : node;
        if (owner instanceof Dataset dataset) {
            TableLineage table = lineage.of(dataset);
            return column -> !(columns.get(column).equals(KIND_OF_DIFFERENCE) && !table.lists(KIND_OF_DIFFERENCE))
                    && sensitivity.isSensitive(dataset, columns.get(column));
        }
        TableLineage query = lineage.of(Objects.requireNonNullElse(sql, ""), node);
        boolean hasSameColumns = !query.open() && query.columns().size() == columns.size();
        return column -> {
            String name = columns.get(column);
            String listed =
                    hasSameColumns && !query.lists(name) ? query.columns().get(column) : name;
            return exposure.hasFetched() || sensitivity.isSensitive(query.of(listed), query);
        };
    }

    private boolean showsRows() {
        return run.settings().number(Setting.SAMPLES).orElseThrow() > 0;
    }

    private Exposure exposure(Node node, @Nullable String sql) {
        return new Exposure(run.project().graph(), vocabularies, lineage, sensitivity(), templates, node, sql);
    }

    private Sensitivity sensitivity() {
        return new Sensitivity(run.project().graph(), lineage, templates, this::markedColumns);
    }

    private MarkedColumns markedColumns() {
        MarkedColumns columns = markedColumns;
        if (columns == null) {
            columns = new MarkedColumns(marked, run.project().graph(), lineage);
            markedColumns = columns;
        }
        return columns;
    }

    /** What a template prints after it has asked the warehouse waits for its node's outcome, which tells what it read. */
    private final class Monitor implements TemplateMonitor {
        @Override
        public void compiled(Dataset dataset, String sql) {
            lineage.noteCompiled(dataset, sql);
        }

        @Override
        public void consults(Node node) {
            templates.consults(node);
        }

        @Override
        public void runs(Node node, String sql) {
            if (!marked.isEmpty()) {
                templates.runs(node, sql);
            }
        }

        @Override
        public boolean withholds(Node node, String line) {
            return !marked.isEmpty()
                    && templates.hasConsulted(node)
                    && withheldLines
                            .computeIfAbsent(node.id(), first -> new CopyOnWriteArrayList<>())
                            .add(line);
        }
    }
}
