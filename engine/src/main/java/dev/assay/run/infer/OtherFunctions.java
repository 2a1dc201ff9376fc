package dev.assay.run.infer;

import dev.assay.sql.Capability;
import dev.assay.sql.Dialect;
import dev.assay.sql.Expression.Call;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the functions of PostgreSQL, DuckDB and ClickHouse take, where no signature of Snowflake's tells. */
final class OtherFunctions {
    private static final Map<String, List<Domain>> PARAMETERS = new HashMap<>();
    private static final Pattern ON_ARRAYS = Pattern.compile(
            "UNNEST|CARDINALITY|LIST_(?!VALUE|PACK)\\w+|ARRAY_(LENGTH|TO_STRING|POSITION|APPEND|REMOVE|CAT|UPPER)");

    static {
        add("AGE", Domain.TIMESTAMP, Domain.TIMESTAMP);
        add("STRFTIME EPOCH DATE_ADD TOUNIXTIMESTAMP TOSTARTOFHOUR TOHOUR FORMATDATETIME", Domain.TIMESTAMP);
        add("ISODOW TOYEAR TOMONTH TOYYYYMM TOSTARTOFDAY TOSTARTOFWEEK TOSTARTOFMONTH TODAYOFWEEK", Domain.DATE);
        add("DATE_DIFF DATE_SUB", Domain.TEXT, Domain.DATE, Domain.DATE);
        add("MAKE_DATE", Domain.INTEGER, Domain.INTEGER, Domain.INTEGER);
        add("EPOCH_MS QUANTILE QUANTILE_CONT SUMIF AVGIF", Domain.INTEGER);
        add("BOOL_OR BOOL_AND EVERY COUNTIF", Domain.BOOLEAN);
        add(
                "JSON JSON_KEYS JSON_TYPEOF JSONB_TYPEOF JSON_ARRAY_LENGTH JSONB_ARRAY_LENGTH JSONB_STRIP_NULLS",
                Domain.JSON);
        add(
                "JSON_OBJECT_KEYS JSONB_OBJECT_KEYS JSONB_PATH_QUERY JSONB_PATH_QUERY_FIRST JSONB_PATH_QUERY_ARRAY",
                Domain.JSON);
    }

    private OtherFunctions() {}

    static @Nullable Domain parameter(Call call, int index) {
        List<Domain> known = PARAMETERS.getOrDefault(call.function(), List.of());
        return index < known.size() ? known.get(index) : null;
    }

    /** Whether its first argument is an array of the warehouse's own, which is no JSON. */
    static boolean takesArray(Call call, Dialect dialect) {
        return !dialect.has(Capability.TYPED_VARIANTS)
                && ON_ARRAYS.matcher(call.function()).matches();
    }

    private static void add(String names, Domain... parameters) {
        for (String name : names.split(" ", -1)) {
            PARAMETERS.put(name, List.of(parameters));
        }
    }
}
