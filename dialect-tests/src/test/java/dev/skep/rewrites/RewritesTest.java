package dev.skep.rewrites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.skep.lowering.rewrite.Rewrite;
import dev.skep.testing.CaseFile;
import dev.skep.testing.Project;
import dev.skep.testing.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Each rewrite has a query that goes wrong without it. One that Spark no longer needs fails here, and can go. */
class RewritesTest {
    /** No answer of Hive's shows these. Their tests are below, in this package's other classes and in Spark35Test. */
    private static final List<String> TESTED_APART = List.of(
            "join_order", "subquery_joins", "window_arguments", "endless_limit", "filter_fences", "aggregate_on_top");

    @Test
    void hivesAnswerIsLostWithoutAnyOneOfThem() throws IOException {
        List<String> untested = new ArrayList<>(Rewrite.ALL.stream()
                .filter(rewrite -> !rewrite.goesBySize())
                .map(Rewrite::name)
                .toList());
        try (Warehouse warehouse = new Warehouse()) {
            for (CaseFile.Step step : CaseFile.read(Project.ROOT.resolve("dialect-tests/cases/queries/rewrites.hql"))
                    .steps()) {
                Optional<String> name =
                        untested.stream().filter(step.sql()::contains).findFirst();
                Warehouse.Result result = warehouse.run(without(name.orElse("")) + step.sql());
                if (name.isPresent()) {
                    if (catchThrowable(() -> step.check(result)) instanceof AssertionError) {
                        untested.remove(name.get());
                    }
                } else {
                    step.check(result);
                }
            }
        }
        assertThat(untested).as("rewrites that no case needs").isEqualTo(TESTED_APART);
    }

    @Test
    void aSubqueryThatComputesWithAnAggregateDoesNotReadTheOuterTableAgain() {
        String explain = "EXPLAIN SELECT n FROM pot p WHERE n > (SELECT 0.5 * sum(n) FROM lid l WHERE l.k = p.k)";
        try (Warehouse warehouse = new Warehouse()) {
            warehouse.rows("CREATE TABLE pot AS SELECT 1 AS k, 2 AS n; CREATE TABLE lid AS SELECT 1 AS k, 2 AS n");

            assertThat(warehouse.rows(explain)).filteredOn(RewritesTest::isScan).hasSize(2);
            assertThat(warehouse.rows(without("aggregate_on_top") + explain))
                    .filteredOn(RewritesTest::isScan)
                    .hasSize(3);
        }
    }

    @Test
    void aSubqueryInAWindowKeepsTheOrderOfALimitBelowIt() {
        String query = """
                SELECT n, sum((SELECT max(n) FROM pot q WHERE q.n = top.n)) OVER ()
                FROM (SELECT n FROM pot ORDER BY n DESC LIMIT 2) top""";
        try (Warehouse warehouse = new Warehouse()) {
            warehouse.rows("CREATE TABLE pot AS SELECT explode(array(1, 2, 3, 4)) AS n");

            assertThat(warehouse.rows(query)).containsExactlyInAnyOrder("3\t7", "4\t7");
            assertThat(warehouse.run(without("window_arguments") + query).rows())
                    .doesNotContain("4\t7");
        }
    }

    /** Hive's own sum of the two overflows, and it gives no rows. */
    @Test
    void theLargestLimitMayHaveAnOffset() {
        String query = "SELECT explode(array(3, 1, 2)) AS n ORDER BY n LIMIT 1, 2147483647";
        try (Warehouse warehouse = new Warehouse()) {
            assertThat(warehouse.rows(query)).containsExactly("2", "3");
            assertThat(warehouse.failure(without("endless_limit") + query)).contains("OFFSET");
        }
    }

    @Test
    void aMisspeltNameIsAnError() {
        try (Warehouse warehouse = new Warehouse()) {
            assertThat(warehouse.failure(without("join_ordre") + "SELECT 1")).contains("did you mean 'join_order'?");
        }
    }

    static String without(String rewrite) {
        return "SET skep.rewrites.disabled=" + rewrite + ";\n";
    }

    private static boolean isScan(String line) {
        return line.matches(".*[+:]- .*Scan .*");
    }
}
