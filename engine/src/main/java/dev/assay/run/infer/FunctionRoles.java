package dev.assay.run.infer;

import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Call;
import dev.assay.sql.Expression.Case;
import dev.assay.sql.snowflake.function.Functions;
import dev.assay.sql.snowflake.function.ParameterType;
import dev.assay.sql.snowflake.function.Signature;
import dev.assay.sql.snowflake.value.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What functions do with their arguments. Types are those of Snowflake's signatures, which most names share. */
final class FunctionRoles {

    /** How a function's result stands to its arguments. */
    enum Role {
        FIRST_NOT_NULL,
        PICKS_ARGUMENT,
        /** Its first argument, in some row of a group or a window. */
        PICKS_ROW,
        KEEPS,
        CONVERTS_FIRST,
        CONVERTS_LAST,
        READS_PATH,
        READS_FIELD,
        /** A row for each element of its argument. */
        UNNESTS,
        EXCERPTS,
        COMPUTES
    }

    private static final Pattern CONVERSION = Pattern.compile("(?:TRY_)?(?:TO|AS)_(\\w+)|(DATE|TIME)");
    private static final Map<String, Role> ROLES = new HashMap<>();

    private static final Map<Kind, Domain> DOMAINS = new EnumMap<>(Kind.class);

    static {
        for (Kind kind : Kind.values()) {
            Optional.ofNullable(Domain.ofType(kind.name())).ifPresent(domain -> DOMAINS.put(kind, domain));
        }
        add(Role.FIRST_NOT_NULL, "COALESCE IFNULL NVL ZEROIFNULL");
        add(Role.PICKS_ARGUMENT, "GREATEST LEAST GREATEST_IGNORE_NULLS LEAST_IGNORE_NULLS");
        add(Role.PICKS_ROW, "MIN MAX ANY_VALUE LAG LEAD FIRST_VALUE LAST_VALUE NTH_VALUE MODE MIN_BY MAX_BY");
        add(Role.PICKS_ROW, "BOOL_OR BOOL_AND BOOLOR_AGG BOOLAND_AGG");
        add(Role.KEEPS, "NULLIF NULLIFZERO ABS STRIP_NULL_VALUE COLLATE");
        add(Role.CONVERTS_FIRST, "TRIM LTRIM RTRIM BTRIM LOWER UPPER INITCAP REPLACE ROUND FLOOR CEIL PARSE_JSON");
        add(Role.CONVERTS_FIRST, "UNACCENT TRY_PARSE_JSON STRPTIME TRY_STRPTIME OBJECT_DELETE OBJECT_PICK");
        add(Role.CONVERTS_FIRST, "ARRAY_SORT ARRAY_DISTINCT ARRAY_COMPACT ARRAY_SLICE");
        add(Role.CONVERTS_LAST, "DATE_TRUNC CONVERT_TIMEZONE TIMEZONE");
        add(Role.READS_PATH, "GET GET_PATH GET_IGNORE_CASE JSON_EXTRACT JSON_EXTRACT_STRING JSON_EXTRACT_PATH");
        add(Role.READS_PATH, "JSON_EXTRACT_PATH_TEXT JSONB_EXTRACT_PATH JSONB_EXTRACT_PATH_TEXT");
        add(Role.READS_PATH, "JSONB_PATH_QUERY JSONB_PATH_QUERY_FIRST");
        add(Role.UNNESTS, "UNNEST JSON_ARRAY_ELEMENTS JSON_ARRAY_ELEMENTS_TEXT JSONB_ARRAY_ELEMENTS");
        add(Role.UNNESTS, "JSONB_ARRAY_ELEMENTS_TEXT");
        add(Role.READS_FIELD, "SPLIT_PART STRTOK");
        add(Role.EXCERPTS, "LEFT RIGHT SUBSTR SUBSTRING CONCAT CONCAT_WS LPAD RPAD REGEXP_SUBSTR REGEXP_REPLACE SPLIT");
    }

    /** The functions that refuse any other text than their own kind, each with a pattern for some of that. */
    private static final Map<String, String> WELL_FORMED = Map.of(
            "PARSE_IP",
            "192\\.0\\.[1-9]\\.[1-9][0-9]",
            "PARSE_URL",
            "https://example\\.com/[a-z]{6}\\?page=[1-9]",
            "BASE64_DECODE_STRING",
            "(QUJD|REVG|R0hJ|SktM){4}",
            "TO_GEOGRAPHY",
            TypeForms.POINT,
            "TO_GEOMETRY",
            TypeForms.POINT,
            "HEX_DECODE_STRING",
            "(4[1-9]){4}",
            "CONVERT_TIMEZONE",
            "UTC|Europe/Berlin|America/New_York");

    private FunctionRoles() {}

    /** A pattern that a call's first argument is to match. */
    static Optional<String> wellFormed(Call call) {
        return Optional.ofNullable(WELL_FORMED.get(call.function()));
    }

    static Role of(Call call) {
        List<Expression> arguments = call.arguments();
        boolean keepsMost = switch (call.function()) {
            // It refuses a key that is there, unless it is told to replace it.
            case "OBJECT_INSERT" -> arguments.size() == 4;
            case "REGEXP_REPLACE" ->
                arguments.size() == 2 || (arguments.size() == 3 && "".equals(Tracer.text(arguments.get(2))));
            default -> false;
        };
        Role role = keepsMost ? Role.CONVERTS_FIRST : ROLES.get(call.function());
        return role != null ? role : conversionOf(call) != null ? Role.CONVERTS_FIRST : Role.COMPUTES;
    }

    /** The domain that a function such as TO_DATE converts its first argument to. */
    static @Nullable Domain conversionOf(Call call) {
        return CONVERSION.matcher(call.function()).matches()
                ? Domain.ofType(call.function().replaceFirst("(TRY_)?(TO|AS)_", ""))
                : call.function().endsWith("STRPTIME") ? Domain.TIMESTAMP : null;
    }

    /** IFF or DECODE as the CASE that it stands for. */
    static @Nullable Case asCase(Call call) {
        List<Expression> arguments = call.arguments();
        if (Set.of("IFF", "IF").contains(call.function()) && arguments.size() == 3) {
            return new Case(null, arguments.subList(0, 1), arguments.subList(1, 2), arguments.get(2), call.span());
        }
        if (!call.function().equals("DECODE") || arguments.size() < 3) {
            return null;
        }
        List<Expression> searched = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        for (int index = 1; index + 1 < arguments.size(); index += 2) {
            searched.add(arguments.get(index));
            results.add(arguments.get(index + 1));
        }
        Expression otherwise = arguments.size() % 2 == 0 ? arguments.get(arguments.size() - 1) : null;
        return new Case(arguments.get(0), searched, results, otherwise, call.span());
    }

    static @Nullable Domain resultOf(Call call, List<ValueFlow> arguments) {
        List<Kind> unknown = arguments.stream().map(argument -> Kind.NULL).toList();
        return commonDomain(signatures(call).stream()
                .flatMap(signature -> signature.resultKinds(unknown).stream())
                .toList());
    }

    /** What every signature takes an argument as, if they agree. */
    static @Nullable Domain parameter(Call call, int index) {
        List<Signature> signatures = signatures(call);
        if (signatures.isEmpty()) {
            return OtherFunctions.parameter(call, index);
        }
        return commonDomain(signatures.stream()
                .flatMap(signature -> signature.parameter(index).kinds().stream())
                .toList());
    }

    static boolean takesArray(Call call, int index) {
        return signatures(call).stream().anyMatch(signature -> signature.parameter(index) == ParameterType.ARRAY);
    }

    private static List<Signature> signatures(Call call) {
        return Functions.signatures(call.function()).stream()
                .filter(signature -> signature.takes(call.arguments().size()))
                .toList();
    }

    /** Bytes and times of day are passed over where there is a choice, since few columns hold them. */
    private static @Nullable Domain commonDomain(Collection<Kind> kinds) {
        List<Domain> domains = kinds.stream()
                .map(kind -> kind == Kind.FLOAT && kinds.contains(Kind.NUMBER) ? Kind.NUMBER : kind)
                .distinct()
                .flatMap(kind -> Stream.ofNullable(DOMAINS.get(kind)))
                .filter(domain -> kinds.size() == 1 || (domain != Domain.BINARY && domain != Domain.TIME))
                .toList();
        boolean agree = !domains.isEmpty() && domains.stream().allMatch(domains.get(0)::isAkinTo);
        return agree ? domains.get(0) : null;
    }

    private static void add(Role role, String names) {
        for (String name : names.split(" ", -1)) {
            ROLES.put(name, role);
        }
    }
}
