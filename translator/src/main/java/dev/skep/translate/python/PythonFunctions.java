package dev.skep.translate.python;

import dev.skep.plan.spark.Spark;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.translate.text.Doc;
import dev.skep.translate.text.PythonText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How {@code pyspark.sql.functions} takes each function's arguments. What is not here goes through call_function. */
final class PythonFunctions {
    /** Every argument is a Column. */
    private static final Set<String> OF_COLUMNS = Set.of("""
            abs acos aggregate array array_distinct array_except array_intersect array_max array_min array_union ascii asin atan avg
            base64 bin cbrt ceil coalesce collect_list collect_set concat corr cos cosh count count_if covar_pop covar_samp
            crc32 cume_dist current_database current_date current_timestamp current_user datediff dayofmonth dayofweek degrees
            dense_rank elt exp explode explode_outer factorial find_in_set floor greatest grouping_id hex hour initcap inline
            inline_outer isnan last_day least length levenshtein ln log10 log2 lower make_valid_utf8 map_entries map_keys map_values max md5
            min minute month named_struct nanvl nullif octet_length percent_rank percentile pi pmod posexplode
            posexplode_outer power quarter radians raise_error rank regexp_extract_all replace reverse row_number second sha1 signum sin sinh size
            spark_partition_id sqrt stddev_pop stddev_samp struct substr sum tan tanh timestamp_millis timestamp_seconds transform unbase64 unhex unix_date
            unix_micros unix_millis unix_seconds upper uuid var_pop var_samp weekofyear year
            """.strip().split("\\s+"));

    /** A letter for each argument: c is a Column, v a Python value, and e either. */
    private static final Map<String, String> MIXED = Stream.of("""
            add_months:ce array_contains:ce array_join:cv assert_true:ce bround:ce conv:cvv date_add:ce date_format:cv
            date_sub:ce date_trunc:vc element_at:ce first_value:cv from_utc_timestamp:ce get:ce instr:ce
            lag:cvv last_value:cv lead:cvv lpad:cee ltrim:c months_between:cc next_day:cv ntile:v rand:v regexp_extract:cvv
            regexp_replace:cee repeat:ce round:ce rpad:cee rtrim:c sha2:cv shiftleft:cv shiftright:cv sort_array:cv split:ce
            substring:cee substring_index:cvv to_timestamp:cv to_utc_timestamp:ce translate:cvv trim:c trunc:cv
            """.strip().split("\\s+"))
            .map(entry -> entry.split(":", 2))
            .collect(Collectors.toUnmodifiableMap(entry -> entry[0], entry -> entry[1]));

    /** Those that have no default for their last argument in Python. */
    private static final Set<String> NEEDING_ALL = Set.of("lpad", "rpad", "substring", "regexp_extract");

    /** In Spark 3.5 these are missing, or take only a Python value where a later one takes a Column too. */
    private static final Set<String> COLUMNS_SINCE_SPARK_4 =
            Set.of("bround", "instr", "lpad", "repeat", "round", "rpad", "split", "substring", "uuid");

    private PythonFunctions() {}

    static Doc call(SparkExpr.Builtin call, SparkVersion spark, Function<SparkExpr, Doc> column) {
        List<SparkExpr> args = call.args();
        String name = call.name().equals("substring") && args.size() == 2 ? "substr" : call.name();
        if (name.equals("rpad") && args.size() == 2) {
            return call(new SparkExpr.Builtin(name, List.of(args.get(0), args.get(1), Spark.lit(" "))), spark, column);
        }
        boolean lacksColumns = spark == SparkVersion.V3_5 && COLUMNS_SINCE_SPARK_4.contains(name);
        if ((OF_COLUMNS.contains(name) && !lacksColumns) || name.equals("map")) {
            return call(
                    "F." + (name.equals("map") ? "create_map" : name),
                    args.stream().map(column).toList());
        }
        String kinds = MIXED.getOrDefault(name, "").replace('e', lacksColumns ? 'v' : 'e');
        boolean fits = !kinds.isEmpty()
                && !(name.equals("sha2") && !isDigestLength(args.get(1)))
                && (NEEDING_ALL.contains(name) ? args.size() == kinds.length() : args.size() <= kinds.length())
                && IntStream.range(0, args.size()).allMatch(i -> kinds.charAt(i) != 'v' || isSimple(args.get(i)));
        if (!fits) {
            return call(
                    "F.call_function",
                    Stream.concat(
                                    Stream.of(Doc.text(PythonText.string(name))),
                                    args.stream().map(column))
                            .toList());
        }
        return call(
                "F." + name,
                IntStream.range(0, args.size())
                        .mapToObj(i -> kinds.charAt(i) != 'c' && isSimple(args.get(i))
                                ? value(args.get(i)).orElseThrow()
                                : column.apply(args.get(i)))
                        .toList());
    }

    /** PySpark refuses any other, where Spark gives NULL. */
    private static boolean isDigestLength(SparkExpr bits) {
        return Stream.of(0, 224, 256, 384, 512)
                .map(length -> Spark.lit(length.intValue()))
                .anyMatch(bits::equals);
    }

    private static boolean isSimple(SparkExpr arg) {
        return arg instanceof SparkExpr.Literal literal
                && (literal.value() instanceof String
                        || literal.value() instanceof Integer
                        || literal.value() instanceof Boolean);
    }

    /** A literal as the Python value that means the same. */
    static Optional<Doc> value(SparkExpr expression) {
        return expression instanceof SparkExpr.Literal literal && literal.value() != null
                ? PythonText.value(literal.value(), literal.type()).map(Doc::text)
                : Optional.empty();
    }

    static Doc call(String function, List<Doc> args) {
        return args.isEmpty()
                ? Doc.text(function + "()")
                : Doc.of(
                        function,
                        Doc.parenthesized(Doc.of(Doc.commas(args), Doc.ifBroken(args.size() > 1 ? "," : ""))));
    }

    static Doc call(String function, Doc... args) {
        return call(function, List.of(args));
    }
}
