package dev.assay.sql.analysis;

import dev.assay.problem.Spelling;
import dev.assay.sql.Dialect;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Column;
import dev.assay.sql.Name;
import dev.assay.sql.SqlNode;
import dev.assay.sql.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the column that a name means. A known column is preferred to one that an open relation might have. */
final class NameResolver {
    private static final Set<String> KEYWORDS = Set.of(
            "CURRENT_DATE",
            "CURRENT_TIME",
            "CURRENT_TIMESTAMP",
            "CURRENT_USER",
            "LOCALTIME",
            "LOCALTIMESTAMP",
            "DEFAULT");
    private static final Set<String> SESSION_KEYWORDS =
            Set.of("USER", "SESSION_USER", "CURRENT_ROLE", "CURRENT_SCHEMA", "CURRENT_CATALOG");

    private final Analysis analysis;
    private final Dialect dialect;
    private final SqlNode asker;

    /** The node is the one at which faults and requests are placed. */
    NameResolver(Analysis analysis, SqlNode asker) {
        this.analysis = analysis;
        this.dialect = analysis.dialect;
        this.asker = asker;
    }

    /** The column, an unknown one after a fault, or null for a keyword or a sequence's NEXTVAL. */
    @Nullable
    Attribute resolve(Name name, NameScope scope) {
        List<String> parts = name.parts();
        String written = analysis.statement.textOf(name.span()).toUpperCase(Locale.ROOT);
        boolean isKeyword = KEYWORDS.contains(written)
                || (dialect.has(Syntax.SESSION_KEYWORDS) && SESSION_KEYWORDS.contains(written));
        Attribute found = find(parts, scope, !isKeyword);
        for (int length = parts.size() - 1; found == null && length > 0 && dialect.has(Syntax.ROW_VALUES); length--) {
            Attribute holder = find(parts.subList(0, length), scope, true);
            if (holder != null) {
                return Attribute.computed(name.last(), List.of(requested(holder)), List.of());
            }
        }
        if (found != null) {
            return requested(found);
        }
        if (isKeyword || (parts.size() > 1 && name.last().equals("NEXTVAL"))) {
            return null;
        }
        List<Attribute> near = new ArrayList<>();
        for (NameScope each = scope; each != null; each = each.outer()) {
            near.addAll(each.from().all().columns());
            near.addAll(each.entries());
        }
        return unknown(name.toString(), name.last(), near);
    }

    /** The column of that name among some, or an unknown one after a fault. */
    Attribute require(Heading heading, String name) {
        Attribute found = findIn(heading, name, true);
        return found == null ? unknown(name, name, heading.columns()) : requested(found);
    }

    /** The column that the parts name, in the nearest scope that has one. */
    @Nullable
    Attribute find(List<String> parts, NameScope scope, boolean mayAssume) {
        String name = parts.get(parts.size() - 1);
        Heading heading = scope.from().qualifiedBy(parts.subList(0, parts.size() - 1), dialect);
        Attribute found = null;
        if (heading != null) {
            found = parts.size() == 1 ? findBare(name, scope, mayAssume) : findIn(heading, name, mayAssume);
        }
        NameScope outer = scope.outer();
        if (found == null) {
            found = outer == null ? null : find(parts, outer, mayAssume);
            return found == null && parts.size() == 1 ? first(scope.lastResort(), name) : found;
        }
        boolean mayBeOuter = parts.size() == 1
                && (found.isAssumed() || scope.from().all().named(name).isEmpty());
        if (outer != null && mayBeOuter && scope.from().all().isOpen()) {
            return either(name, found, find(parts, outer, false));
        }
        return found;
    }

    private @Nullable Attribute findBare(String name, NameScope scope, boolean mayAssume) {
        Attribute parameter = first(scope.parameters(), name);
        if (parameter != null) {
            return parameter;
        }
        Heading columns = scope.from().all();
        List<Attribute> known = columns.named(name);
        Attribute entry =
                known.isEmpty() || known.stream().anyMatch(scope.yields()) ? entry(scope.entries(), name) : null;
        if (entry != null) {
            return known.isEmpty() && columns.isOpen() ? entryOrAssumed(entry, columns) : entry;
        }
        if (!known.isEmpty()) {
            return unique(known, name);
        }
        Heading row = dialect.has(Syntax.ROW_VALUES) ? scope.from().qualifiedBy(List.of(name), dialect) : null;
        Attribute wholeRow = row == null ? null : Attribute.computed(name, row.everything(), List.of());
        return either(name, findIn(columns, name, mayAssume), wholeRow);
    }

    /** An entry that reads a column of its own name, as {@code lower(email) AS email}, shows that the column exists. */
    private @Nullable Attribute entryOrAssumed(Attribute entry, Heading columns) {
        for (Expression expression : entry.expressions()) {
            for (Column column : expression.findAll(Column.class)) {
                Attribute read = analysis.attributes.get(column);
                if (read != null
                        && read.isAssumed()
                        && dialect.isSameName(column.name().last(), entry.name())) {
                    return read;
                }
            }
        }
        return either(entry.name(), entry, columns.assumed(entry.name()));
    }

    private @Nullable Attribute findIn(Heading heading, String name, boolean mayAssume) {
        if (name.startsWith("$") && name.matches(".[1-9]\\d{0,5}")) {
            int position = Integer.parseInt(name.substring(1));
            if (heading.isOpen()) {
                return Attribute.computed(name, heading.everything(), List.of());
            } else if (position <= heading.columns().size()) {
                return heading.columns().get(position - 1);
            }
        }
        List<Attribute> known = heading.named(name);
        if (!known.isEmpty()) {
            return unique(known, name);
        }
        return mayAssume ? heading.assumed(name) : null;
    }

    private Attribute unique(List<Attribute> known, String name) {
        return known.size() == 1 ? known.get(0) : ambiguous(name, "Put its table's name before it.");
    }

    /** The entry of a select list that has the name, if one has. */
    @Nullable
    Attribute entry(List<Attribute> entries, String name) {
        Attribute found = null;
        for (Attribute entry : entries) {
            if (dialect.isSameName(entry.name(), name)) {
                if (found != null && !valueOf(found).equals(valueOf(entry))) {
                    return ambiguous(name, "The select list gives that name to two values.");
                }
                found = found == null ? entry : found;
            }
        }
        return found;
    }

    /** Something that is equal for entries that are the same column, or that are written alike. */
    Object valueOf(Attribute entry) {
        if (entry.kind() != Attribute.Kind.DEFINED) {
            return entry;
        }
        Expression expression = entry.expressions().get(0).unwrapped();
        Attribute named = analysis.attributes.get(expression);
        return named == null ? analysis.statement.textOf(expression).toUpperCase(Locale.ROOT) : valueOf(named);
    }

    private @Nullable Attribute first(List<Attribute> columns, String name) {
        for (Attribute column : columns) {
            if (dialect.isSameName(column.name(), name)) {
                return column;
            }
        }
        return null;
    }

    private static @Nullable Attribute either(String name, @Nullable Attribute likely, @Nullable Attribute other) {
        if (likely == null || other == null) {
            return likely == null ? other : likely;
        }
        return Attribute.either(name, List.of(likely, other));
    }

    private Attribute requested(Attribute column) {
        if (column.isAssumed()) {
            analysis.requests.addAll(ColumnRequest.of(asker, column));
        }
        return column;
    }

    private Attribute ambiguous(String name, String hint) {
        analysis.nameError(asker, "Ambiguous column name '" + name + "'", hint);
        return Attribute.unknown(name);
    }

    private Attribute unknown(String written, String name, List<Attribute> near) {
        List<String> names = near.stream().map(Attribute::name).toList();
        String hint = Spelling.didYouMean(name, names);

        for (String candidate : names) {
            if (candidate.equalsIgnoreCase(name) && !candidate.equals(name)) {
                hint = "Did you mean " + dialect.quote(candidate) + "? Without quotes, that name is read as "
                        + dialect.fold(candidate) + ".";
            }
        }
        analysis.nameError(asker, "Invalid identifier '" + written + "'", hint);
        return Attribute.unknown(name);
    }
}
