package dev.skep.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Warehouse;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The rewrites that go by size change the plan and never the answer. {@code -Dqueries=N} tries more of each shape. */
class BySizeTest {
    private static final int QUERIES = Integer.getInteger("queries", 8);
    private static final String ALL_LARGE = "SET skep.rewrites.min.bytes=0;\n";
    private static final String NONE_LARGE = "SET skep.rewrites.min.bytes=1000000000;\n";
    private static final String CTE = "WITH c AS (SELECT a, s, sum(d) AS d, count(*) AS n FROM %s GROUP BY a, s) ";

    private static Warehouse warehouse;

    @BeforeAll
    static void fill() {
        warehouse = new Warehouse();
        warehouse.rows(new RandomQueries(1).tables());
    }

    @AfterEach
    void resetBroadcasts() {
        warehouse.rows("RESET spark.sql.autoBroadcastJoinThreshold");
    }

    @AfterAll
    static void close() {
        warehouse.close();
    }

    @Test
    void groupingSetsComeFromTheFinest() {
        String cube = "SELECT a, s, count(*), avg(d) FROM big %s GROUP BY a, s WITH CUBE";

        assertThat(lines(ALL_LARGE, cube.formatted(""), "BatchScan")).hasSize(1);
        assertThat(warehouse.rows(ALL_LARGE + cube.formatted("WHERE b > 99"))).containsExactly("NULL\tNULL\t0\tNULL");
    }

    @Test
    void aSumThatMayOverflowIsNotSplit() {
        String rollup = "SELECT a, sum(CAST(d AS DECIMAL(38,35))) FROM big GROUP BY a WITH ROLLUP";

        assertThat(lines(ALL_LARGE, rollup, "Aggregate")).hasSameSizeAs(lines(NONE_LARGE, rollup, "Aggregate"));
    }

    @Test
    void distinctAggregatesOfOneValueCopyNoRows() {
        String query = "SELECT count(DISTINCT b), count(DISTINCT if(a > 2, b, NULL)), sum(d) FROM big GROUP BY s";

        assertThat(lines(ALL_LARGE, query, "Expand")).isEmpty();
        assertThat(lines(NONE_LARGE, query, "Expand")).isNotEmpty();
    }

    @Test
    void totalsOverOneSourceTakeOnePass() {
        String query = "SELECT (SELECT max(b) FROM big WHERE a = 1), (SELECT count(*) FROM big WHERE s = 'x')";

        assertThat(lines(ALL_LARGE, query, "BatchScan")).hasSize(1);
        assertThat(lines(NONE_LARGE, query, "BatchScan")).hasSize(2);
    }

    @Test
    void aFunctionStaysBehindTheConditionThatGuardsIt() {
        String total = "(SELECT count(*) > 0 FROM big WHERE a = %d AND assert_true(a < 3) IS NULL)";

        assertThat(warehouse.rows(ALL_LARGE + "SELECT " + total.formatted(1) + ", " + total.formatted(2)))
                .containsExactly("true\ttrue");
    }

    @Test
    void aCteIsComputedOnce() {
        String query = CTE.formatted("big") + "SELECT x.d, y.n FROM c x, c y WHERE x.a = y.a AND x.s = 'x' AND y.n > 2";

        assertThat(lines(ALL_LARGE, query, "BatchScan")).hasSize(1);
        assertThat(lines(ALL_LARGE, query, "Sample")).isEmpty();
        assertThat(lines(NONE_LARGE, query, "BatchScan")).hasSize(2);
    }

    @Test
    void eachUseKeepsItsOwnRandomValuesAndPartitions() {
        warehouse.rows("""
                CREATE TABLE parted (a INT, d INT) PARTITIONED BY (s STRING);
                INSERT INTO parted PARTITION (s) VALUES (1, 1, 'x'), (1, 2, 'y'), (1, 3, 'z')""");
        String both = "SELECT x.d, y.n FROM c x, c y WHERE x.a = y.a AND x.s = 'x' AND y.s = 'y'";

        assertThat(lines(ALL_LARGE, CTE.formatted("parted") + both, "folders: 1,"))
                .hasSize(2);
        assertThat(lines(ALL_LARGE, CTE.formatted("big WHERE rand() < 2") + both, "BatchScan"))
                .hasSize(2);
    }

    @Test
    void aCorrelatedTotalIsComputedOnlyForTheKeysThatAreWanted() {
        String query = "SELECT b FROM small y WHERE s = 'x' AND b > (SELECT avg(b) FROM big z WHERE z.a = y.a)";

        assertThat(lines(ALL_LARGE, query, "LeftSemi")).hasSize(1);
        assertThat(lines(NONE_LARGE, query, "LeftSemi")).isEmpty();
    }

    @Test
    void windowsOfOnePartitionShareAShuffleAndASort() {
        String query = """
                SELECT count(*) OVER (PARTITION BY a), rank() OVER (PARTITION BY s ORDER BY b),
                  1 + max(d) OVER (PARTITION BY a ORDER BY b), sum(d) OVER (PARTITION BY a ORDER BY b, f) FROM mid""";

        assertThat(warehouse.rows(ALL_LARGE + query))
                .containsExactlyInAnyOrderElementsOf(warehouse.rows(NONE_LARGE + query));
        assertThat(lines(ALL_LARGE, query, "Sort [")).hasSize(2);
        assertThat(lines(NONE_LARGE, query, "Sort [")).hasSize(4);
    }

    @Test
    void aTransactionalOrIcebergTableIsMeasuredToo() {
        warehouse.rows("""
                CREATE TABLE acid STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT a, s, d FROM small;
                CREATE TABLE ice STORED BY ICEBERG AS SELECT a, s, d FROM small""");
        for (String table : List.of("acid", "ice")) {
            String cube = "SELECT a, s, sum(d) FROM " + table + " GROUP BY a, s WITH CUBE";

            assertThat(lines("SET skep.rewrites.min.bytes=1;", cube, "BatchScan"))
                    .hasSize(1);
        }
    }

    @Test
    void aFilteredSmallTableIsJoinedBeforeASecondLargeOne() {
        warehouse.rows("SET spark.sql.autoBroadcastJoinThreshold=200");
        String query = "SELECT count(*) FROM big x JOIN big y ON x.b = y.b JOIN small z ON y.a = z.a WHERE z.s = 'x'";

        // A plan is printed from its last join down.
        assertThat(lines(ALL_LARGE, query, "Join").get(0)).contains("[b_");
        assertThat(lines(NONE_LARGE, query, "Join").get(0)).contains("[a_");
    }

    /** The shape of query 85 of TPC-DS, where the last two tables alone would give billions of pairs. */
    @Test
    void aJoinByAColumnOfFewValuesIsNotMovedAhead() {
        warehouse.rows("SET spark.sql.autoBroadcastJoinThreshold=-1");
        String query = """
                SELECT count(*) FROM big f JOIN mid x ON f.a = x.a JOIN mid y ON f.b = y.a AND x.s = y.s
                WHERE x.b = 1 AND y.b = 2""";

        assertThat(lines(ALL_LARGE, query, "Join")).hasSize(2).noneMatch(join -> join.matches(".*Join \\[s_[^,]*],.*"));
    }

    @Test
    @Tag("external")
    void randomQueriesKeepTheirAnswers() {
        RandomQueries queries = new RandomQueries(19);
        for (int i = 0; i < QUERIES; i++) {
            // With a low limit, only the smallest table is broadcast.
            String limit = "SET spark.sql.autoBroadcastJoinThreshold=%s;\n".formatted(i % 2 == 0 ? "200" : "10m");
            for (String query : queries.oneOfEachShape()) {
                assertThat(warehouse.rows(limit + ALL_LARGE + query))
                        .as(query)
                        .containsExactlyInAnyOrderElementsOf(warehouse.rows(NONE_LARGE + query));
            }
        }
    }

    /** Only a plan that is not adaptive shows its reuse before it runs. */
    private static List<String> lines(String setting, String query, String text) {
        String adaptive = "SET spark.sql.adaptive.enabled=%s;\n";
        return warehouse
                .rows(setting + adaptive.formatted(false) + "EXPLAIN " + query + ";\n" + adaptive.formatted(true))
                .stream()
                .filter(line -> line.contains(text))
                .toList();
    }
}
