package dev.assay.sql.snowflake.query;

import dev.assay.sql.Dialect;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Call;
import dev.assay.sql.Expression.Column;
import dev.assay.sql.Expression.NamedArgument;
import dev.assay.sql.TableReference.TableCall;
import dev.assay.sql.snowflake.catalog.Field;
import dev.assay.sql.snowflake.value.Conversions;
import dev.assay.sql.snowflake.value.Kind;
import dev.assay.sql.snowflake.value.Refusal;
import dev.assay.sql.snowflake.value.SqlType;
import dev.assay.sql.snowflake.value.StructuredValues;
import dev.assay.sql.snowflake.value.Value;
import dev.assay.sql.snowflake.value.Variants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** FLATTEN, GENERATOR and the other functions that give rows. */
final class TableFunctions {
    /** The columns that tell where FLATTEN found a value. */
    private static final List<Field> PLACE = List.of(
            new Field("KEY", SqlType.VARCHAR), new Field("PATH", SqlType.VARCHAR), new Field("INDEX", SqlType.INTEGER));

    private final Scope scope;
    private final Translation translation;
    private final TableCall relation;
    private final boolean selectsStar;
    private final String alias;
    private boolean inPlace;

    /** The scope's relations are those to the left of the call. */
    TableFunctions(Scope scope, TableCall relation, boolean selectsStar) {
        this.scope = scope;
        this.translation = scope.translation();
        this.relation = relation;
        this.selectsStar = selectsStar;
        this.alias = translation.newAlias();
    }

    /** Whether the function gives a row for each entry of a list. */
    static boolean unnests(TableCall relation) {
        return Set.of("FLATTEN", "SPLIT_TO_TABLE", "STRTOK_SPLIT_TO_TABLE")
                .contains(relation.call().name().toString());
    }

    /** Its rows as a relation of their own, or, for one that {@link #unnests}, added in place to those on its left. */
    From translate(boolean inPlace) {
        this.inPlace = inPlace;
        Call call = relation.call();
        return switch (call.name().toString()) {
            case "FLATTEN" -> flatten();
            case "GENERATOR" -> generator();
            case "SPLIT_TO_TABLE" -> split("CASE WHEN $1 = '' THEN [$0] ELSE string_split($0, $1) END", Value.NULL);
            case "STRTOK_SPLIT_TO_TABLE" ->
                split(
                        "list_filter(string_split(translate($0, $1, repeat(chr(0), length($1))), chr(0)), lambda _token: _token <> '')",
                        Value.text(" "));
            case "GETNEXTVAL" -> nextValue();
            case "RESULT_SCAN" -> lastResult();
            default -> rows(new UserFunctions(scope).table(call));
        };
    }

    private From rows(Translated query) {
        scope.unit().settle(relation, query.names());
        return scope.relation(query.enclosed(), relation);
    }

    private From flatten() {
        Map<String, Value> arguments = arguments("INPUT", "PATH", "OUTER", "RECURSIVE", "MODE");
        Value input = arguments.get("INPUT");
        if (input == null || !(input.kind().isSemiStructured() || input.is(Kind.NULL))) {
            throw new Refusal("FLATTEN needs an INPUT that is a VARIANT, OBJECT or ARRAY");
        }
        if (arguments.size() == 1 && input.is(Kind.ARRAY) && input.provenance() instanceof Value.Strings strings) {
            return flattenStrings(strings.held(), input);
        }
        Flattening flattening = new Flattening(
                translation.conversions().variant(input),
                constant(arguments, "PATH", ""),
                constant(arguments, "OUTER", "false").equalsIgnoreCase("true"),
                constant(arguments, "MODE", "BOTH").toUpperCase(Locale.ROOT),
                mayRead("PATH"));
        boolean recursive = constant(arguments, "RECURSIVE", "false").equalsIgnoreCase("true");
        boolean direct = !recursive && !arguments.containsKey("PATH");
        StructuredValues members = new StructuredValues(translation.conversions());
        Function<String, Value> typed = sql -> {
            Value value = Value.name(sql, SqlType.VARIANT);
            return direct ? members.element(value, input.type()) : value;
        };
        if (!recursive && PLACE.stream().noneMatch(field -> mayRead(field.name()))) {
            return unnested(
                    flattening.values(),
                    List.of(),
                    value -> Stream.concat(
                                    PLACE.stream().map(field -> Value.NULL.storedAs(field.type())),
                                    Stream.of(typed.apply(value), flattening.parent(value, false)))
                            .toList());
        }
        return unnested(
                flattening.entries(recursive),
                PLACE,
                entry -> List.of(typed.apply(entry + ".\"VALUE\""), flattening.parent(entry, recursive)));
    }

    /** The usual FLATTEN(SPLIT(...)) needs no JSON. */
    private From flattenStrings(Value list, Value array) {
        return unnested(
                "list_transform(" + list + ", lambda _part, _index: {'INDEX': _index - 1, 'TEXT': _part})",
                List.of(),
                entry -> {
                    Value index = Value.name(entry + ".\"INDEX\"", SqlType.INTEGER);
                    return List.of(
                            Value.NULL.storedAs(SqlType.VARCHAR),
                            Value.of(SqlType.VARCHAR, "('[' || $0 || ']')", index),
                            index,
                            Variants.ofStrings(Value.name(entry + ".\"TEXT\"", SqlType.VARCHAR)),
                            array.as(SqlType.VARIANT));
                });
    }

    private From split(String template, Value defaultDelimiter) {
        Map<String, Value> arguments = arguments("STRING", "DELIMITER");
        Value delimiter = arguments.getOrDefault("DELIMITER", defaultDelimiter);
        if (!arguments.containsKey("STRING") || (delimiter.is(Kind.NULL) && arguments.size() < 2)) {
            throw new Refusal(relation.call().name() + " needs a string and a delimiter");
        }
        Conversions conversions = translation.conversions();
        Value parts = Value.of(
                SqlType.NULL, template, conversions.text(arguments.get("STRING")), conversions.text(delimiter));
        return unnested(
                "list_transform(" + parts + ", lambda _part, _index: {'INDEX': _index, 'VALUE': _part})",
                List.of(new Field("INDEX", SqlType.INTEGER), new Field("VALUE", SqlType.VARCHAR)),
                entry -> List.of());
    }

    /** Whether the statement may read a column of the function: by its name, by its place or with all the others. */
    private boolean mayRead(String column) {
        return selectsStar
                || translation.mentions(column)
                || (relation.alias() != null && !relation.alias().columns().isEmpty())
                || translation.mayReadUnnamedColumns();
    }

    /** A row for each struct in a DuckDB list, with SEQ before the structs' fields. */
    private From unnested(String list, List<Field> fields, Function<String, List<Value>> more) {
        Value sequence = Value.of(SqlType.INTEGER, "CAST(1 AS BIGINT)");
        if (!scope.from().isEmpty() && mayRead("SEQ")) {
            sequence = scope.from().compute(new Value("row_number() OVER ()", SqlType.INTEGER), translation.newAlias());
        }
        From from = inPlace ? scope.from() : new From("(SELECT unnest(" + list + ") AS entry)", alias);
        String entry = inPlace ? from.unnest(list, alias).sql() : alias + ".entry";
        List<Value> values = new ArrayList<>(List.of(sequence));
        for (Field field : fields) {
            values.add(Value.name(entry + "." + Dialect.DUCKDB.quote(field.name()), field.type()));
        }
        values.addAll(more.apply(entry));
        from.bind(scope.analysis().headingOf(relation).columns(), values);
        return from;
    }

    private From generator() {
        Map<String, Value> arguments = arguments("ROWCOUNT", "TIMELIMIT");
        if (arguments.containsKey("TIMELIMIT") && !arguments.containsKey("ROWCOUNT")) {
            throw Refusal.unsupported("GENERATOR with only a TIMELIMIT");
        }
        Value count = translation.conversions().integer(arguments.getOrDefault("ROWCOUNT", Value.integer(0)));
        From from = new From("(SELECT * FROM range(" + count + "))", alias);
        // The fewer digits the row numbers are known to have, the more arithmetic on them stays within 64 bits.
        from.numberRowsBy(Value.name(alias + ".range", count.constant() == null ? SqlType.INTEGER : count.type()));
        return from;
    }

    private From nextValue() {
        List<Expression> arguments = relation.call().arguments();
        if (arguments.size() != 1 || !(arguments.get(0) instanceof Column sequence)) {
            throw new Refusal("GETNEXTVAL takes the name of a sequence");
        }
        Value next = translation.nextValue(sequence.name().parts());
        Value forEachRow = scope.from().isEmpty() ? next : scope.from().compute(next, translation.newAlias());
        List<Named> columns = List.of(new Named("NEXTVAL", forEachRow));
        return rows(new Translated("SELECT " + Named.selectList(columns), Named.fields(columns)));
    }

    private From lastResult() {
        if (!relation.call().arguments().stream().allMatch(this::namesLastQuery)) {
            throw Refusal.unsupported("RESULT_SCAN of anything but LAST_QUERY_ID()");
        }
        return rows(translation.result(1));
    }

    private boolean namesLastQuery(Expression expression) {
        if (expression instanceof Call call && call.function().equals("LAST_QUERY_ID")) {
            return call.arguments().stream().allMatch(this::namesLastQuery);
        }
        return "-1".equals(scope.translate(expression).constant());
    }

    /** The arguments by name, given the parameters in their order. */
    private Map<String, Value> arguments(String... parameters) {
        Map<String, Value> values = new HashMap<>();
        List<String> known = List.of(parameters);
        for (Expression argument : relation.call().arguments()) {
            String byPosition = values.size() < parameters.length ? parameters[values.size()] : "";
            String name = argument instanceof NamedArgument named ? named.name() : byPosition;
            if (!known.contains(name)) {
                throw new Refusal(relation.call().name() + " takes only " + String.join(", ", known));
            }
            values.put(name, scope.translate(argument instanceof NamedArgument named ? named.value() : argument));
        }
        return values;
    }

    private static String constant(Map<String, Value> arguments, String name, String fallback) {
        Value value = arguments.get(name);
        String constant = value == null ? fallback : value.constant();
        if (constant == null) {
            throw new Refusal("FLATTEN's " + name + " must be a constant");
        }
        return constant;
    }
}
