package dev.assay.select;

import dev.assay.load.nodes.LookedUpTables;
import dev.assay.project.Dataset;
import dev.assay.project.Placement;
import dev.assay.project.Source;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that a template's text mentions. Whatever mentions a name is taken to use it, which errs towards testing too much. */
final class Mentioned {
    static final String ENV_VAR = "env_var:";
    static final String ANY_ENV_VAR = ENV_VAR + "*";
    static final String ANY_VAR = "var:*";
    static final String ANY_RAW_TABLE = "table:*";
    static final String GRAPH = "dbt:graph";
    static final String CODE_IN_GRAPH = "dbt:code";
    static final String TARGET_NAME = "dbt:target";

    static final Set<String> CODE_OF_NODE = Set.of("raw_code", "raw_sql", "compiled_code", "checksum");

    /** The names by which a template sends a statement. */
    static final Set<String> SENDING = Set.of(
            "run_query",
            "statement",
            table("adapter", "execute"),
            "add_query",
            "create_schema",
            "drop_schema",
            "drop_relation",
            "rename_relation",
            "truncate_relation");

    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern CALLED_OR_QUOTED = Pattern.compile("(\\w+)\\s*\\(|['\"](\\w+)['\"]");
    private static final Pattern BETWEEN_NAME_PARTS = Pattern.compile("[\\s'\"`}]*[.,][\\s'\"`]*");
    private static final Pattern LOOK_UP = Pattern.compile("\\b(env_)?var\\s*\\(\\s*(?:['\"]([^'\"]+)['\"]\\s*[,)])?");

    private static final Pattern READS_TARGET =
            Pattern.compile("\\btarget(\\.|\\[.|\\.get\\(.)(profile_|target_)?name");
    private static final Pattern FINDS_TABLES = Pattern.compile(
            "(?i)get_(relations|tables)_by_|information_schema|list_relations|show\\s+tables|pg_tables|duckdb_tables");
    private static final Pattern COMPUTED_SOURCE =
            Pattern.compile("\\bsource\\s*\\((?!\\s*['\"]\\w+['\"]\\s*,\\s*['\"]\\w+['\"]\\s*\\))");

    private Mentioned() {}

    /** Every word, every pair of words that could name a table, and what the text looks up. */
    static Set<String> in(String text) {
        Set<String> names = lookUps(text);
        Matcher between = BETWEEN_NAME_PARTS.matcher(text);
        String previous = null;
        int end = 0;
        for (Matcher word = WORD.matcher(text); word.find(); end = word.end()) {
            String found = word.group();
            names.add(plain(found));
            if (previous != null && between.region(end, word.start()).matches()) {
                names.add(table(previous, found));
            }
            previous = found;
        }
        if (names.contains("target") && READS_TARGET.matcher(text).find()) {
            names.add(TARGET_NAME);
        }
        if (FINDS_TABLES.matcher(text).find()
                || (names.contains("execute") && COMPUTED_SOURCE.matcher(text).find())) {
            names.add(ANY_RAW_TABLE);
        }
        return names;
    }

    /** Assay's own macros name what they use in a call, or in quotes. */
    static Set<String> inBuiltIn(String text) {
        Set<String> names = lookUps(text);
        for (Matcher use = CALLED_OR_QUOTED.matcher(text); use.find(); ) {
            names.add(plain(use.group(use.group(1) == null ? 2 : 1)));
        }
        return names;
    }

    /** The vars and environment variables that the text asks for, and dbt's graph. */
    static Set<String> lookUps(String text) {
        Set<String> names = new HashSet<>();
        if (!text.contains("var") && !text.contains("graph")) {
            return names;
        }
        for (Matcher call = LOOK_UP.matcher(text); call.find(); ) {
            String name = call.group(2);
            if (call.group(1) == null) {
                names.add(name == null ? ANY_VAR : plain(name));
            } else {
                names.add(name == null ? ANY_ENV_VAR : ENV_VAR + name);
            }
        }
        if (LookedUpTables.readsGraph(text)) {
            names.addAll(List.of(GRAPH, CODE_IN_GRAPH));
        }
        return names;
    }

    /** The names under which a template can read a dataset without its being a parent. */
    static List<String> namesOf(Dataset dataset) {
        Placement place = dataset.placement();
        String qualifier = dataset instanceof Source source ? source.sourceName() : "schema";
        return List.of(table(place.schema(), place.identifier()), table(qualifier, dataset.name()));
    }

    /** Whether a name is one of those made here, and no word of a template. */
    static boolean isLookUp(String name) {
        return name.indexOf(':') >= 0;
    }

    /** A name without the prefixes of dispatch and of generic tests. */
    static String plain(String name) {
        int prefix = name.indexOf("__");
        String dispatched = prefix > 0 ? name.substring(prefix + 2) : name;
        return dispatched.startsWith("test_") ? dispatched.substring("test_".length()) : dispatched;
    }

    private static String table(String schema, String name) {
        return ("table:" + schema + "." + name).toLowerCase(Locale.ROOT);
    }
}
