package dev.skep.rewrites;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables with NULLs and extreme values, and queries over them in the shapes that are rewritten by size. */
final class RandomQueries {
    private final Random random;

    RandomQueries(long seed) {
        this.random = new Random(seed);
    }

    /** The doubles are halves, whose sums are exact in any order. */
    String tables() {
        return table("big", 150) + table("mid", 20) + table("small", 6);
    }

    List<String> oneOfEachShape() {
        return List.of(groupingSets(), distincts(), totals(), reusedCte(), correlatedTotal(), joins());
    }

    private String table(String name, int rows) {
        String values = joined(
                rows,
                ", ",
                row -> "(%s, %s, %s, %s, %s, %s)"
                        .formatted(
                                orNull(Integer.toString(random.nextInt(6))),
                                orNull(Integer.toString(random.nextInt(20))),
                                orNull(pick("'x'", "'y'", "''", "'7'")),
                                orNull(pick("999.99", "-0.01", "3.33", "17.50")),
                                orNull(pick("0.5", "-2.0", "7.5")),
                                orNull(pick("4611686018427387904", "0", "-4611686018427387904"))));
        return """
                CREATE TABLE %1$s (a INT, b INT, s STRING, d DECIMAL(5,2), f DOUBLE, n BIGINT);
                INSERT INTO %1$s VALUES %2$s;
                """.formatted(name, values);
    }

    private String groupingSets() {
        return "SELECT a, s, b % 3, GROUPING__ID, " + aggregates(4) + " FROM big WHERE " + condition()
                + " GROUP BY a, s, b % 3 "
                + pick("WITH CUBE", "WITH ROLLUP", "GROUPING SETS ((a, s, b % 3), (s), (a, b % 3))")
                + pick("", "", " HAVING a IS NULL", " HAVING count(*) < 2");
    }

    private String distincts() {
        String calls = joined(4, ", ", i -> {
            String value = i < 2 ? "b" : pick("b", "a", "d", "n");
            String arg = i == 0 || random.nextBoolean()
                    ? pick("if(%s, %s, NULL)", "CASE WHEN %s THEN %s END").formatted(condition(), value)
                    : value;
            return "%s(DISTINCT %s) AS c%d".formatted(pick("count", "count", "sum", "avg"), arg, i);
        });
        return "SELECT " + calls + pick("", ", " + aggregates(3)) + " FROM big WHERE " + condition()
                + pick("", " GROUP BY s", " GROUP BY a, f");
    }

    private String totals() {
        String source = pick(
                "big",
                "(SELECT a, b, s, max(d) AS d, min(f) AS f, max(n) AS n FROM big GROUP BY a, b, s) g",
                "big JOIN (SELECT a AS k FROM small) j ON a = k");
        IntFunction<String> rows = i -> " FROM " + source + (random.nextInt(5) == 0 ? "" : " WHERE " + condition());
        return switch (random.nextInt(3)) {
            case 0 ->
                joined(3, " UNION ALL ", i -> "SELECT " + i + " AS i, count(*) AS c, avg(d) AS m" + rows.apply(i));
            case 1 -> "SELECT * FROM " + joined(3, ", ", i -> "(SELECT " + aggregates(2) + rows.apply(i) + ") t" + i);
            default ->
                "SELECT b, " + joined(2, ", ", i -> "(SELECT " + aggregate() + rows.apply(i) + ") AS v" + i)
                        + " FROM small";
        };
    }

    private String reusedCte() {
        String cte = pick(
                "SELECT a, b, s, sum(d) AS d, max(f) AS f, count(*) AS n FROM big GROUP BY a, b, s",
                "SELECT a, b, s, d, f, sum(b) OVER (PARTITION BY a) AS n FROM mid",
                "SELECT * FROM mid UNION SELECT * FROM small");
        String one = "(SELECT * FROM c WHERE " + condition() + ")";
        String other = "(SELECT * FROM c WHERE " + condition() + ")";
        return "WITH c AS (" + cte + ") "
                + pick(
                                "SELECT x.b, y.d FROM %s x JOIN %s y ON x.a = y.a",
                                "SELECT x.s, y.n FROM %s x FULL JOIN %s y ON x.b = y.b AND y.a > 1",
                                "SELECT x.n AS v FROM %s x UNION ALL SELECT y.b AS v FROM %s y",
                                "SELECT x.b FROM %s x WHERE x.d > (SELECT avg(y.d) FROM %s y WHERE y.a = x.a)",
                                "SELECT x.f FROM %s x WHERE NOT EXISTS (SELECT * FROM %s y WHERE y.b = x.a)",
                                "SELECT x.s FROM %s x WHERE x.a NOT IN (SELECT y.b FROM %s y)")
                        .formatted(one, other);
    }

    private String correlatedTotal() {
        return "SELECT x.b, y.a FROM mid x JOIN small y ON x.a = y.a WHERE y.s = %s AND (x.b > (SELECT %s FROM big z WHERE %s)%s)"
                .formatted(
                        pick("'x'", "'y'"),
                        pick("count(*)", "0.5 * avg(z.b)", "max(z.d)"),
                        pick("z.a = y.a", "y.b = z.b AND z.f > 0", "z.b = y.a AND z.a = x.a"),
                        pick("", " OR x.s = ''"));
    }

    /** The large tables come first, and a small one is filtered. */
    private String joins() {
        List<String> tables = new ArrayList<>(List.of("mid", "small", pick("mid", "small")));
        Collections.shuffle(tables, random);
        tables.addAll(0, List.of("big", "big"));
        StringBuilder from = new StringBuilder("big t0");
        List<String> where = new ArrayList<>(List.of("t%d.s = 'x'".formatted(tables.indexOf("small"))));
        StringBuilder shown = new StringBuilder("count(*), sum(t0.b * t1.a)");
        for (int i = 1; i < tables.size(); i++) {
            from.append(" JOIN %s t%d ON %s = %s".formatted(tables.get(i), i, key(i), key(random.nextInt(i))));
            if (random.nextInt(4) == 0) {
                where.add(key(i) + pick(" = ", " <=> ", " <= ") + key(random.nextInt(i)));
            }
            if (random.nextInt(3) == 0) {
                String kind = pick("OUTER", "OUTER", "SEMI", "ANTI");
                from.append(" LEFT %s JOIN small t1%d ON t1%2$d.b = %s".formatted(kind, i, key(random.nextInt(i + 1))));
                if (kind.equals("OUTER")) {
                    shown.append(", count(t1%d.b)".formatted(i));
                    where.add(pick("true", "t1%d.a IS NULL", "t1%d.a = t0.a").formatted(i));
                }
            }
        }
        return "SELECT " + shown + " FROM " + from + " WHERE " + String.join(" AND ", where);
    }

    private String key(int table) {
        return "t" + table + pick(".a", ".a", ".b");
    }

    private String aggregates(int count) {
        return joined(count, ", ", i -> aggregate() + " AS g" + i);
    }

    private String aggregate() {
        return random.nextInt(6) == 0
                ? "count(*)"
                : pick("count", "sum", "avg", "min", "max") + "(" + pick("b", "s", "d", "d", "f", "n") + ")";
    }

    private String condition() {
        return pick("a > 2", "b < 9", "s = 'x'", "d > 3 AND a <> 1", "f IS NULL OR b = 3", "b > 99", "a IS NOT NULL");
    }

    private String orNull(String value) {
        return random.nextInt(7) == 0 ? "NULL" : value;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String joined(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }
}
