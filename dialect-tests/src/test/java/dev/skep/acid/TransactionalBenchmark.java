package dev.skep.acid;

import static dev.skep.testing.Medians.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Warehouse;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/**
 * Reading a transactional table with a tenth of its rows updated, beside plain ORC with the same rows. The target is 1.5
 * times. Run it with {@code -Dtest=TransactionalBenchmark}.
 */
class TransactionalBenchmark {
    private static final String ROWS = """
            SELECT id, concat('user', id * 7919 % 100003) AS name, id / 7 AS score, CAST(id % 9973 / 100 AS decimal(9,2)) AS price
            FROM (SELECT posexplode(split(space(9999), ' ')) AS (n, s)) a
            LATERAL VIEW posexplode(split(space(999), ' ')) b AS m, t
            LATERAL VIEW explode(array(a.n * 1000L + m)) c AS id""";
    private static final List<String> QUERIES = List.of(
            "SELECT sum(id), max(name), max(score), sum(price) FROM %s",
            "SELECT count(*) FROM (SELECT name, sum(price) FROM %s GROUP BY name) a", "SELECT sum(price) FROM %s");

    @Test
    void printTimes() {
        try (Warehouse warehouse = new Warehouse()) {
            warehouse.rows("CREATE TRANSACTIONAL TABLE changed AS " + ROWS);
            warehouse.rows("UPDATE changed SET price = price + 1 WHERE pmod(murmur_hash(id), 10) = 0");
            warehouse.rows("CREATE TABLE plain STORED AS ORC AS SELECT * FROM changed");
            for (String query : QUERIES) {
                List<String> answer = warehouse.rows(query.formatted("plain"));
                double plain = timed(warehouse, query.formatted("plain"), answer);
                double changed = timed(warehouse, query.formatted("changed"), answer);
                System.out.printf(
                        Locale.ROOT,
                        "plain %.2f s, transactional %.2f s (%.2fx): %s%n",
                        plain,
                        changed,
                        changed / plain,
                        query);
            }
        }
    }

    private static double timed(Warehouse warehouse, String query, List<String> answer) {
        return seconds(() -> assertThat(warehouse.rows(query)).isEqualTo(answer));
    }
}
