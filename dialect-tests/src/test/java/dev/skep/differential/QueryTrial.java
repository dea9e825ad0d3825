package dev.skep.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.HiveVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Draws whole queries, each around one typed column, and compares Skep's rows with those of a judge. The system
 * properties {@code differential.queries} and {@code differential.seed} choose how many, and which.
 */
final class QueryTrial {
    private static final long SEED = Long.getLong("differential.seed", 1);
    private static final Pattern POSITIONS = Pattern.compile("ORDER BY ([1-4][A-Z ]*, ){3}[1-4]");

    private final Random random = new Random(SEED);
    private final Grammar grammar;
    private final List<TypedColumn> columns;
    private final QueryTables tables;

    /** @param extension the resource with the forms that only this judge can answer */
    QueryTrial(String extension, List<TypedColumn> columns) {
        this.grammar = Grammar.ofQueries(extension);
        this.columns = columns;
        this.tables = new QueryTables(columns, random);
    }

    QueryTables tables() {
        return tables;
    }

    /** @return the share of the queries that the judge answered */
    double run(int usualCount, Engine skep, Engine judge, QueryWording wording) {
        int count = Integer.getInteger("differential.queries", usualCount);
        List<String> differences = new ArrayList<>();
        int answered = 0;
        int withRows = 0;
        for (int i = 0; i < count; i++) {
            boolean sorted = random.nextBoolean();
            String drawn = draw(sorted ? "sorted" : "unsorted", columns.get(i % columns.size()));
            String query = QueryWording.HIVE.of(drawn);
            Engine.Reply expected = judge.run(wording.of(drawn));
            Engine.Reply actual = skep.run(query);
            if (expected.failure() == null) {
                answered++;
                withRows += expected.output().isEmpty() ? 0 : 1;
            } else {
                System.out.printf("The judge fails: %s%n  %s%n", wording.of(drawn), expected.failure());
            }
            if (actual.failure() != null
                    || (expected.failure() == null && !rows(expected, sorted).equals(rows(actual, sorted)))) {
                differences.add("%s%n  Judge: %s%n  Skep:  %s"
                        .formatted(query, shown(expected, sorted), shown(actual, sorted)));
                System.out.println("Differs: " + differences.get(differences.size() - 1));
            }
        }
        System.out.printf(
                "%d queries: the judge answers %d, %d with rows, and %d differ%n",
                count, answered, withRows, differences.size());
        assertThat(differences).as("differences under seed %d", SEED).isEmpty();
        assertThat(withRows).as("answers with rows to compare").isGreaterThan(answered / 2);
        return (double) answered / count;
    }

    private String draw(String kind, TypedColumn column) {
        grammar.define("table", QueryTables.holding(column));
        grammar.define("v", List.of(column.column()));
        grammar.define("v_literal", column.texts().stream().map(column::literal).toList());
        grammar.define("v_compare", List.of(column.isComplex() ? "{equality}" : "{compare}"));
        grammar.define("v_summary", column.isNumber() ? List.of("sum", "sum", "count") : List.of("count"));
        String query = Stream.generate(() -> grammar.draw(kind, random))
                .filter(drawn -> !Lacking.inQuery(HiveEngine.CHOSEN, drawn))
                .findFirst()
                .orElseThrow()
                .sql();
        return query.contains("LATERAL VIEW OUTER") || HiveEngine.CHOSEN == HiveVersion.V2_3
                ? withNamesForPositions(query, column)
                : query;
    }

    /** Hive does not sort by position in a query with an outer lateral view, and Hive 2 refuses that of a computed column. */
    private static String withNamesForPositions(String query, TypedColumn column) {
        return POSITIONS
                .matcher(query)
                .replaceAll(clause -> clause.group()
                        .replace("1", "a")
                        .replace("2", "b")
                        .replace("3", "s")
                        .replace("4", column.column()));
    }

    private static List<String> rows(Engine.Reply reply, boolean inTheirOrder) {
        List<String> lines = reply.output().lines().toList();
        return inTheirOrder ? lines : lines.stream().sorted().toList();
    }

    private static Object shown(Engine.Reply reply, boolean inTheirOrder) {
        return reply.failure() == null ? rows(reply, inTheirOrder) : reply.failure();
    }
}
