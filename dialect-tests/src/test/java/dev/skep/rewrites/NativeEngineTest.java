package dev.skep.rewrites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.skep.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The native engine changes how long a query takes, and never its answer. The cases check Spark's against Hive's. */
@EnabledOnOs(OS.LINUX)
class NativeEngineTest {
    private static final String NATIVE = "SET skep.native.engine=always;\n";
    private static final String SPARK = "SET skep.native.engine=never;\n";

    /** @param values the ends of the type, and those that engines tend to treat apart */
    private record Edges(String name, String type, List<String> values) {
        static Edges of(String name, String type, String values) {
            return new Edges(name, type, List.of(values.split(",", -1)));
        }

        String any(Random random) {
            int drawn = random.nextInt(values.size() + 1);
            return "CAST(%s AS %s)".formatted(drawn == values.size() ? "NULL" : "'" + values.get(drawn) + "'", type);
        }
    }

    private static final List<Edges> EXACT = List.of(
            Edges.of("y", "TINYINT", "0,1,-1,127,-128"),
            Edges.of("i", "INT", "0,7,-7,2147483647,-2147483648"),
            Edges.of("l", "BIGINT", "0,-1,9007199254740993,9223372036854775807,-9223372036854775808"),
            Edges.of("m", "DECIMAL(9,2)", "0,0.05,-0.05,1.25,9999999.99,-9999999.99"),
            Edges.of(
                    "w",
                    "DECIMAL(38,10)",
                    "0,0.0000000005,-1.5,12345678901234567890.123456789,-123456789012345678901234"));
    private static final List<Edges> FLOATING = List.of(
            Edges.of("f", "FLOAT", "0,-0.0,1.5,NaN,Infinity,-Infinity"),
            Edges.of("d", "DOUBLE", "0,-0.0,-2.25,NaN,Infinity,-Infinity"));
    private static final List<Edges> OTHERS = List.of(
            Edges.of("s", "STRING", ", ,a,A,a ,ab,é,\uffee,\ud83d\ude00,中文"),
            Edges.of("c", "CHAR(3)", ",a,a b"),
            Edges.of("b", "BINARY", ",a,é"),
            Edges.of("o", "BOOLEAN", "true,false"),
            Edges.of("e", "DATE", "0001-01-01,1969-12-31,2024-02-29,9999-12-31"),
            Edges.of("t", "TIMESTAMP", "0001-01-01 00:00:00,1970-01-01 00:00:00.000000001,9999-12-31 23:59:59.999"));
    private static final List<Edges> ALL =
            Stream.of(EXACT, FLOATING, OTHERS).flatMap(List::stream).toList();

    private static Warehouse warehouse;

    @BeforeAll
    static void fill() {
        warehouse = new Warehouse(Map.of("spark.sql.autoBroadcastJoinThreshold", "-1"));
        Random random = new Random(Long.getLong("seed", 1));
        warehouse.rows("CREATE TABLE edges (id INT, k INT, %s) STORED AS ORC"
                .formatted(each(ALL, column -> column.name() + " " + column.type())));
        for (int file = 0; file < 2; file++) {
            warehouse.rows(IntStream.range(30 * file, 30 * file + 30)
                    .mapToObj(id -> "(%d, %d, %s)".formatted(id, id % 20, each(ALL, column -> column.any(random))))
                    .collect(Collectors.joining(", ", "INSERT INTO edges VALUES ", "")));
        }
    }

    @AfterAll
    static void close() {
        warehouse.close();
    }

    @Test
    void aggregates() {
        String ends = each(ALL, "min(%1$s), max(%1$s), count(%1$s)");
        String sums = each(EXACT, "sum(%1$s)") + ", avg(m), avg(y), sum(d), sum(f), round(stddev_pop(y), 6)";

        for (String outputs : List.of(ends, sums)) {
            isNativeAndSame("SELECT k, %s FROM edges GROUP BY k".formatted(outputs));
            isNativeAndSame("SELECT %s FROM edges".formatted(outputs));
            isNativeAndSame("SELECT %s FROM edges WHERE id %% 2 > 5".formatted(outputs));
        }
        same("SELECT k, max(s), sum(w) FROM edges GROUP BY k");
        isNativeAndSame("SELECT o, count(DISTINCT s), count(DISTINCT d), sum(m) FROM edges GROUP BY o, y WITH CUBE");
    }

    @Test
    void percentiles() {
        String outputs =
                "percentile(l, 0.37), percentile(i, 0), percentile(y, 1), percentile(id * id, 0.123456789), count(*)";
        String grouped = "SELECT k, %s FROM edges GROUP BY k".formatted(outputs);

        isNativeAndSame(grouped);
        assertThat(plan(grouped)).noneMatch(line -> line.contains("ObjectHashAggregate"));
        isNativeAndSame("SELECT %s FROM edges".formatted(outputs));
        isNativeAndSame("SELECT %s FROM edges WHERE id %% 2 > 5".formatted(outputs));
        same("SELECT o, percentile(i, 0.3), percentile(i, array(0.3, 0.6)) FROM edges GROUP BY o");
        same("SELECT o, percentile(i, 0.3), percentile(DISTINCT y, 0.3) FROM edges GROUP BY o");
    }

    @Test
    void aPlainTotalStaysInSpark() {
        warehouse.rows("CREATE TABLE bulk AS SELECT repeat('x', 100000) AS s FROM edges");
        String explain = "SET skep.native.engine=auto; EXPLAIN SELECT %s FROM bulk";

        assertThat(warehouse.rows(explain.formatted("sum(length(s))"))).noneMatch(line -> line.contains("Comet"));
        assertThat(warehouse.rows(explain.formatted("count(DISTINCT s)"))).anyMatch(line -> line.contains("Comet"));
    }

    @Test
    void keysOfEveryType() {
        isNativeAndSame(ALL.stream()
                .map(key -> "SELECT '%1$s', min(id), count(*) FROM edges GROUP BY %1$s".formatted(key.name()))
                .collect(Collectors.joining(" UNION ALL ")));
        List<String> joins = List.of("JOIN", "LEFT JOIN", "FULL JOIN", "LEFT SEMI JOIN");
        isNativeAndSame(IntStream.range(0, ALL.size())
                .mapToObj(i -> "SELECT '%1$s', x.id FROM edges x %2$s edges z ON x.%1$s %3$s z.%1$s"
                        .formatted(ALL.get(i).name(), joins.get(i % joins.size()), i % 3 == 0 ? "<=>" : "="))
                .collect(Collectors.joining(" UNION ALL ")));
    }

    @Test
    void orderOfEveryType() {
        for (String direction : List.of("", "DESC NULLS LAST")) {
            isNativeAndSame(ALL.stream()
                    .map(key -> "SELECT '%1$s', id, rank() OVER (ORDER BY %1$s %2$s) FROM edges"
                            .formatted(key.name(), direction))
                    .collect(Collectors.joining(" UNION ALL ")));
        }
        String sorted = "SELECT id FROM edges ORDER BY d DESC, s, id";
        assertThat(warehouse.rows(NATIVE + sorted)).isEqualTo(warehouse.rows(SPARK + sorted));
    }

    @Test
    void windowsThatLookBack() {
        String running = " OVER (w ROWS UNBOUNDED PRECEDING)";
        List<String> calls = List.of(
                "row_number() OVER w, lag(s) OVER w, lag(m, 2, 0.5) OVER w, lag(i, 3, id) OVER w",
                "sum(m)%1$s, avg(y)%1$s, count(s)%1$s, max(s)%1$s, min(d)%1$s, sum(w)%1$s".formatted(running));
        for (String keys : List.of("", "PARTITION BY d", "PARTITION BY s, o")) {
            isNativeAndSame("SELECT id, %s FROM edges WINDOW w AS (%s ORDER BY id DESC)"
                    .formatted(String.join(", ", calls), keys));
        }
        isNativeAndSame("""
                SELECT * FROM (SELECT id, dense_rank() OVER (PARTITION BY o ORDER BY d, s) AS place FROM edges) ranked
                WHERE place <= 3 AND id % 2 = 0""");
    }

    @Test
    void expressionsAfterAJoin() {
        List<Edges> comparable = Stream.concat(EXACT.stream(), OTHERS.stream()).toList();
        List<Edges> numbers = Stream.concat(EXACT.stream(), FLOATING.stream()).toList();
        for (String outputs : List.of(
                each(numbers, "x.%1$s + z.%1$s, x.%1$s - z.%1$s, x.%1$s * z.%1$s, x.%1$s * z.i"),
                each(EXACT, "CAST(x.%1$s AS DECIMAL(5,1)), CAST(x.%1$s AS DECIMAL(38,30))"),
                "CAST(x.l AS INT), CAST(x.l AS DOUBLE), CAST(x.l AS FLOAT), CAST(x.i AS TINYINT), CAST(x.f AS DOUBLE)",
                each(
                        FLOATING,
                        "CAST(x.%1$s AS BIGINT), CAST(x.%1$s AS INT), CAST(x.%1$s * z.l AS BIGINT), CAST(x.%1$s * z.i AS INT)"),
                each(comparable, "x.%1$s < z.%1$s, x.%1$s <=> z.%1$s, coalesce(x.%1$s, z.%1$s)"),
                "x.i IN (7, NULL), x.s LIKE 'a%', x.s LIKE '%é', CASE WHEN x.o THEN x.m WHEN z.o THEN z.m END")) {
            isNativeAndSame("SELECT x.id, z.id, %s FROM edges x JOIN edges z ON x.k = z.k".formatted(outputs));
        }
    }

    @Test
    void floatingNumbersInConditions() {
        for (String test : List.of("x.d - z.d > 0.5", "x.d * z.i = x.d", "x.f <=> z.d * -1", "x.d * z.d >= -0.0D")) {
            String query = "SELECT x.id, z.id FROM edges x LEFT JOIN edges z ON x.k = z.k AND " + test;

            assertThat(plan(query)).as(query).anyMatch(line -> line.contains("CometSortMergeJoin"));
            same(query);
        }
        isNativeAndSame("SELECT k FROM edges GROUP BY k HAVING sum(d) > 1 OR min(f) = max(d)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ORC", "PARQUET"})
    void plainColumnsEnterAtTheirScan(String format) {
        String table = "plain_" + format;
        // There are several batches, with NULLs in some only, and a column whose type has changed.
        warehouse.rows("""
                CREATE TABLE %1$s (n INT, i INT, l BIGINT, m DECIMAL(9,2), d DOUBLE, s STRING, c CHAR(3), e DATE, grown INT,
                  one STRING) PARTITIONED BY (p STRING) STORED AS %2$s;
                INSERT INTO %1$s PARTITION (p)
                SELECT if(n %% 97 = 0 AND id < 9, NULL, n), i, l, m, d, concat(s, space(n %% 40)), c, e, i, 'same', if(id < 50, 'a', NULL)
                FROM edges LATERAL VIEW posexplode(split(space(700), ' ')) many AS n, v;
                ALTER TABLE %1$s CHANGE grown grown BIGINT CASCADE;
                ALTER TABLE %1$s ADD COLUMNS (added STRING) CASCADE""".formatted(table, format));
        String keys = "i, l, m, d, s, c, e, grown, one, added, p";

        for (String test : List.of("n IS NULL OR n > 3", "d >= -0.0D AND m < 2", "d > 1e308 OR s LIKE 'é%'")) {
            String query =
                    "SELECT %1$s, sum(n), count(*) FROM %2$s WHERE %3$s GROUP BY %1$s".formatted(keys, table, test);

            assertThat(String.join("\n", plan(query))).containsPattern("ToArrow\\s+\\+- BatchScan");
            same(query);
        }
        withBroadcasts(() -> {
            String join =
                    "SELECT z.id, count(*), max(x.s) FROM %s x JOIN edges z ON x.d = z.d AND x.n = z.k GROUP BY z.id"
                            .formatted(table);

            assertThat(plan(join)).anyMatch(line -> line.contains("CometBroadcastHashJoin"));
            same(join);
        });
    }

    @Test
    void theFirstRowsOfFewGroupsAndOfMany() {
        String query = """
                SELECT count(*), sum(n), sum(n * place), max(s) FROM (
                  SELECT n, s, row_number() OVER (%s ORDER BY %s) AS place
                  FROM edges LATERAL VIEW posexplode(split(space(40000), ' ')) p AS n, v WHERE id < 4) ranked
                WHERE place <= 3""";

        assertThat(plan(query.formatted("PARTITION BY n", "id"))).anyMatch(line -> line.contains("LeadingRows"));
        same(query.formatted("PARTITION BY n", "id DESC"));
        same(query.formatted("PARTITION BY d, n % 3", "n DESC, id"));
        same(query.formatted("PARTITION BY n DIV 10", "s, (n * 7) % 11, n, id"));
    }

    @Test
    void aJoinAndASortAreChosenByTheSizesThatTurnOut() throws TimeoutException {
        List<String> plans = new CopyOnWriteArrayList<>();
        SparkListener listener = new SparkListener() {
            @Override
            public void onOtherEvent(SparkListenerEvent event) {
                if (event instanceof SparkListenerSQLAdaptiveExecutionUpdate update) {
                    plans.add(update.physicalPlanDescription().split("Initial Plan", -1)[0]);
                }
            }
        };
        String query = "SELECT x.s, count(*) FROM edges x JOIN edges z ON x.k = z.id GROUP BY x.s ORDER BY x.s";
        List<String> expected = warehouse.rows(SPARK + query);
        SparkContext context = Warehouse.spark().sparkContext();
        context.addSparkListener(listener);
        try {
            assertThat(warehouse.rows(NATIVE + query)).isEqualTo(expected);
            context.listenerBus().waitUntilEmpty();
        } finally {
            context.removeSparkListener(listener);
        }

        assertThat(plans).last(STRING).contains("CometHashJoin").doesNotContain("rangepartitioning");
    }

    /** Visiting every match would take hours. */
    @Test
    void keysThatAreCommonOnBothSidesOfASemiJoin() {
        warehouse.rows(
                "CREATE TABLE flags AS SELECT n % 2 + 1000 AS flag FROM (SELECT posexplode(split(space(399999), ' ')) AS (n, s)) many");
        Runnable check = () -> assertThat(warehouse.rows(NATIVE + """
                        SELECT count(*) FROM flags x LEFT SEMI JOIN flags z ON x.flag = z.flag;
                        SELECT count(*) FROM flags x WHERE NOT EXISTS (SELECT 1 FROM flags z WHERE z.flag = x.flag + 1)""")).containsExactly("400000", "200000");

        check.run();
        withBroadcasts(check);
    }

    @Test
    void aScriptMayBeLeftBeforeItsSortedInputEnds() {
        String query = """
                SELECT TRANSFORM (n, id) USING 'cat' AS (n, id) FROM (
                  SELECT n, id FROM edges LATERAL VIEW posexplode(split(space(5000), ' ')) p AS n, v
                  DISTRIBUTE BY id DIV 100 SORT BY n DESC, id) sorted
                LIMIT 2""";

        for (String engine : List.of(NATIVE, SPARK)) {
            assertThat(warehouse.rows(engine + query)).containsExactly("5000\t0", "5000\t1");
        }
    }

    @Test
    void nestedValuesPassThrough() {
        warehouse.rows("""
                CREATE TABLE nests STORED AS ORC AS SELECT id, k, array(s, NULL) a, if(o, map(id, m), NULL) p,
                  named_struct('t', t, 'w', array(w), 'd', d) r FROM edges""");

        isNativeAndSame("SELECT x.*, z.* FROM nests x FULL JOIN nests z ON x.id = z.k");
    }

    @Test
    void collectionsKeepTheOrderOfArrival() {
        warehouse.rows("CREATE TABLE arrivals AS SELECT id % 3 AS k, (id * 37) % 11 AS n, s FROM edges ORDER BY s, n");
        String query = "SELECT k, collect_set(n), collect_list(n), collect_set(s) FROM arrivals GROUP BY k";

        isNativeAndSame(query);
        assertThat(plan(query)).noneMatch(line -> line.contains("ObjectHashAggregate"));
        same("SELECT collect_set(n), collect_list(n) FROM arrivals");
        same("SELECT k, collect_set(n) FROM (SELECT * FROM arrivals DISTRIBUTE BY k SORT BY k, n DESC) s GROUP BY k");
        same("SELECT k, collect_set(n) FROM (SELECT k, n + length(s) n FROM arrivals DISTRIBUTE BY k) s GROUP BY k");
    }

    @Test
    void batchesOfManyRowsAndOfLongValues() {
        String many =
                "(SELECT id, n, s, m FROM edges LATERAL VIEW posexplode(split(space(9000), ' ')) p AS n, v WHERE id < 4) r";

        isNativeAndSame(
                "SELECT n %% 7, count(*), count(s), max(s), sum(m), sum(n) FROM %s GROUP BY n %% 7".formatted(many));
        isNativeAndSame("SELECT length(max(repeat(CAST(id AS STRING), 300000))) FROM edges");
    }

    @Test
    void bytesThatAreNotUtf8StayAsTheyAre() throws IOException {
        warehouse.rows("CREATE TABLE latin (s STRING); CREATE TABLE copied (s STRING, n BIGINT)");
        // The last two values would be one character if they were read as one.
        Files.write(
                warehouse.folderOf("latin").resolve("part"), new byte[] {-23, 10, -24, 10, -23, 10, -61, 10, -87, 10});

        warehouse.rows(NATIVE + "INSERT INTO copied SELECT s, count(*) FROM latin GROUP BY s");
        assertThat(warehouse.rows(SPARK + "SELECT hex(s), n FROM copied"))
                .containsExactlyInAnyOrder("E9\t2", "E8\t1", "C3\t1", "A9\t1");
        warehouse.rows("CREATE TABLE latin_orc STORED AS ORC AS SELECT * FROM latin");
        same("SELECT hex(s), count(*) FROM latin_orc GROUP BY s");
        same("SELECT hex(x.a[0]) FROM (SELECT s, array(s) a FROM latin DISTRIBUTE BY length(s) SORT BY s) x");
    }

    @Test
    void anErrorOfAFunctionKeepsItsMessage() {
        String query = "SELECT count(*) FROM edges GROUP BY regexp_extract(s, s, 9)";

        assertThat(warehouse.failure(NATIVE + query)).isEqualTo(warehouse.failure(SPARK + query));
    }

    @Test
    void aJoinStillPrunesPartitions() throws IOException {
        warehouse.rows("""
                CREATE TABLE parted (id INT) PARTITIONED BY (k INT) STORED AS ORC;
                INSERT INTO parted PARTITION (k) SELECT id, id % 3 FROM edges""");
        Files.writeString(warehouse.folderOf("parted").resolve("k=2/unreadable"), "This is not ORC.");

        warehouse.rows("""
                CREATE TABLE wide STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'UNCOMPRESSED')
                AS SELECT id, k, concat(id, repeat('x', 90000)) AS s FROM edges""");

        withBroadcasts(() -> {
            assertThat(warehouse.rows(
                            NATIVE + "SELECT count(*) FROM parted p JOIN edges e ON p.k = e.k WHERE e.id = 21"))
                    .containsExactly("20");
            for (String join : List.of("JOIN", "LEFT SEMI JOIN")) {
                String query =
                        "SELECT /*+ MAPJOIN(w) */ count(*) FROM parted p %s wide w ON p.k = w.k AND w.id = 21 AND w.s > ''"
                                .formatted(join);

                assertThat(plan(query)).anyMatch(line -> line.contains("CometBroadcastHashJoin"));
                assertThat(warehouse.rows(NATIVE + query)).containsExactly("20");
            }
        });
    }

    @Test
    void aSmallQueryStaysOnSpark() {
        assertThat(warehouse.rows("SET skep.native.engine=auto; EXPLAIN SELECT k, count(*) FROM edges GROUP BY k"))
                .anyMatch(line -> line.contains("HashAggregate"))
                .noneMatch(line -> line.contains("Comet"));
    }

    private static void withBroadcasts(Runnable check) {
        warehouse.rows("SET spark.sql.autoBroadcastJoinThreshold=10m");
        try {
            check.run();
        } finally {
            warehouse.rows("SET spark.sql.autoBroadcastJoinThreshold=-1");
        }
    }

    private static void isNativeAndSame(String query) {
        assertThat(plan(query)).as(query).anyMatch(line -> line.contains("CometExchange"));
        same(query);
    }

    private static List<String> plan(String query) {
        return warehouse.rows(NATIVE + "EXPLAIN " + query);
    }

    private static void same(String query) {
        assertThat(warehouse.rows(NATIVE + query))
                .as(query)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(warehouse.rows(SPARK + query));
    }

    private static String each(List<Edges> columns, String pattern) {
        return each(columns, column -> pattern.formatted(column.name()));
    }

    private static String each(List<Edges> columns, Function<Edges, String> text) {
        return columns.stream().map(text).collect(Collectors.joining(", "));
    }
}
