package dev.assay.run.context;

import dev.assay.problem.AssayException;
import dev.assay.problem.Problem;
import dev.assay.project.Dataset;
import dev.assay.project.Node;
import dev.assay.result.Outcome;
import dev.assay.result.Status;
import dev.assay.sql.Name;
import dev.assay.sql.SqlText;
import dev.assay.sql.Statement;
import dev.assay.sql.TableName;
import dev.assay.sql.analysis.Analysis;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Fails SQL that spells out the name of something which the run builds, and so reads what is deployed instead. */
public final class DeployedReads {
    private final RunContext context;
    private final Set<TableName> movedFrom = new HashSet<>();
    private final Set<String> schemasMovedFrom = new HashSet<>();

    public DeployedReads(RunContext context) {
        this.context = context;
        if (context.warehouse().isEmbedded()) {
            return;
        }
        List<Dataset> datasets = context.relations().stored();
        for (Dataset dataset : datasets) {
            movedFrom.add(context.relations().deployed(dataset));
        }
        for (Dataset dataset : datasets) {
            movedFrom.remove(context.relation(dataset));
        }
        movedFrom.forEach(table -> schemasMovedFrom.add(table.schema().toLowerCase(Locale.ROOT)));
    }

    /** An error in place of an outcome that says nothing about what the run built. */
    public Outcome check(Node node, Outcome outcome) {
        String sql = outcome.sql();
        if (sql == null || movedFrom.isEmpty() || outcome.status() == Status.ERROR || !mayNameSchema(sql)) {
            return outcome;
        }
        for (TableName read : readBy(sql)) {
            if (movedFrom.contains(read)) {
                String message = "This reads the deployed " + read + ", not the one that the run builds.";
                String hint = "Use ref(), or set 'in-place' to test what is deployed.";
                return Outcome.error(new Problem(message, node.location(), hint))
                        .withSql(sql);
            }
        }
        return outcome;
    }

    /** Spares the parsing of most SQL, where such a schema's name is only the end of its twin's in the sandbox. */
    private boolean mayNameSchema(String sql) {
        String text = sql.toLowerCase(Locale.ROOT);
        for (String schema : schemasMovedFrom) {
            if (!isSpelledOneWay(schema)) {
                return true;
            }
            for (int at = text.indexOf(schema); at >= 0; at = text.indexOf(schema, at + 1)) {
                if (!text.startsWith("_", at - 1)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Quotes in a name are escaped, and letters beyond ASCII may fold in other ways. */
    private static boolean isSpelledOneWay(String schema) {
        return schema.chars().allMatch(letter -> letter == '_' || (letter < 128 && Character.isLetterOrDigit(letter)));
    }

    /** The relations that the SQL names with their schema. */
    private Set<TableName> readBy(String sql) {
        String home = context.project().environment().target().database();
        Set<TableName> relations = new LinkedHashSet<>();
        try {
            for (Statement statement : SqlText.of(sql, context.dialect()).statements()) {
                for (Name name : Analysis.readsOf(statement)) {
                    List<String> outer = name.qualifier();
                    if (!outer.isEmpty()) {
                        String database = outer.size() > 1
                                ? outer.get(0)
                                : context.dialect().fold(home);
                        relations.add(context.dialect().table(database, outer.get(outer.size() - 1), name.last()));
                    }
                }
            }
        } catch (AssayException unreadable) {
            return Set.of();
        }
        return relations;
    }
}
