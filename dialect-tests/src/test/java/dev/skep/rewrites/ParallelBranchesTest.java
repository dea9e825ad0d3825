package dev.skep.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Warehouse;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The branches of a multi-table insert under {@code hive.exec.parallel}. */
public class ParallelBranchesTest {
    private static final CyclicBarrier BOTH = new CyclicBarrier(2);
    private static final String TABLES = """
            SET hive.exec.parallel=true;
            CREATE TABLE t AS SELECT 1 AS k, 5 AS n;
            CREATE TABLE u AS SELECT 0 AS k, 0 AS n;
            CREATE TABLE v AS SELECT 0 AS k, 0 AS n;
            """;
    private static final String INSERT = """
            FROM t
            INSERT OVERWRITE TABLE u SELECT k, max(%s) GROUP BY k
            INSERT OVERWRITE TABLE v SELECT k, 1 + min(%s) GROUP BY k;
            """;
    private static final String BOTH_TABLES = "SELECT * FROM u; SELECT * FROM v";

    /** A function that answers only while another call of it is under way. */
    @SuppressWarnings("deprecation") // Hive's simplest interface for functions.
    public static class Meeting extends org.apache.hadoop.hive.ql.exec.UDF {
        public int evaluate(int value) throws Exception {
            BOTH.await(1, TimeUnit.MINUTES);
            return value;
        }
    }

    @Test
    void theyAggregateAtTheSameTimeAndOnce() {
        try (Warehouse warehouse = new Warehouse()) {
            warehouse.rows(TABLES + "CREATE TEMPORARY FUNCTION meet AS '%s'".formatted(Meeting.class.getName()));

            assertThat(warehouse.rows(INSERT.formatted("meet(n)", "meet(n)") + BOTH_TABLES))
                    .containsExactly("1\t5", "1\t6");
        }
    }

    @Test
    void oneThatFailsLeavesEveryTableAsItWas() {
        try (Warehouse warehouse = new Warehouse()) {
            assertThat(warehouse.failure(TABLES + INSERT.formatted("n", "if(assert_true(n < 0) IS NULL, n, 0)")))
                    .containsIgnoringCase("assert");
            assertThat(warehouse.rows(BOTH_TABLES)).containsExactly("0\t0", "0\t0");
        }
    }
}
