package dev.skep.lowering.rewrite;

import dev.skep.lowering.cost.Estimates;
import dev.skep.lowering.cost.Size;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.pruning.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Orders joins so that small and filtered tables thin out the large ones before those are shuffled. Spark joins in the
 * written order unless every table has been analysed. The sizes are guesses, so that order stays unless another is
 * clearly cheaper. A set of tables is a bit for each.
 */
final class JoinsBySize {
    private static final int MOST_TABLES = 30;

    /** How many of the cheapest joins of each number of tables are built upon. With up to eight tables, all are. */
    private static final int KEPT = 100;

    private static final double CLEARLY_CHEAPER = 0.8;

    // The costs of a row, where looking it up in a broadcast table costs 1.
    private static final double BROADCAST = 10;
    private static final double SHUFFLE = 8;
    private static final double SORT = 8;

    /** The share of pairs that a condition between two tables is taken to keep, if it is not a key. */
    private static final double OTHER_CONDITION = 0.5;

    /** @param linked the tables that share a key with these */
    private record Plan(long tables, long linked, Size size, double cost, List<Plan> sides) {}

    private final JoinGraph graph;
    private final Estimates estimates;
    private final JoinKeys keys;
    private final List<Plan> singles;
    private final long[] otherConditions;

    /** For a table that an outer, semi or anti join adds, the tables that its condition reads. */
    private final long[] required;

    private JoinsBySize(JoinGraph graph, List<Scalar> above, Estimates estimates) {
        this.graph = graph;
        this.estimates = estimates;
        List<Scalar> conditions = new ArrayList<>(above);
        conditions.addAll(graph.innerConditions());
        List<Size> sizes = graph.tables().stream()
                .map(JoinGraph.Table::rows)
                .map(rows -> estimates.of(rows).filtered(estimates.shareOf(Conditions.on(conditions, rows.columns()))))
                .toList();
        this.keys = new JoinKeys(graph, sizes);
        this.singles = IntStream.range(0, sizes.size())
                .mapToObj(i -> new Plan(1L << i, keys.neighbours(1L << i), sizes.get(i), 0, List.of()))
                .toList();
        this.otherConditions = graph.edges().stream()
                .filter(edge -> !JoinKeys.isKey(edge))
                .mapToLong(edge -> bits(edge.tables()))
                .toArray();
        this.required = IntStream.range(0, sizes.size())
                .mapToLong(i -> bits(graph.requiredBy(i)))
                .toArray();
    }

    static Rel rewrite(Rel plan, Rewriting context) {
        if (!JoinOrder.hasSeveralJoins(plan)) {
            return plan;
        }
        Estimates estimates = context.estimates(plan);
        return JoinOrder.reordered(plan, (joins, above) -> {
            JoinGraph graph = new JoinGraph(joins, above);
            int count = graph.tables().size();
            return count < 3 || count > MOST_TABLES || mayUseBuckets(joins) || !context.isLarge(joins, estimates)
                    ? joins
                    : new JoinsBySize(graph, above, estimates).cheapest(joins);
        });
    }

    /** Another order could part two tables that are joined without a shuffle. */
    private static boolean mayUseBuckets(Rel joins) {
        return Rels.all(joins).stream()
                        .filter(node -> node instanceof Rel.Scan scan
                                && scan.table().storage().buckets() != null)
                        .count()
                > 1;
    }

    private Rel cheapest(Rel written) {
        Plan asWritten = planOf(graph.writtenOrder());
        if (asWritten == null) {
            return written;
        }
        List<List<Plan>> byCount = new ArrayList<>(List.of(List.of(), singles));
        for (int count = 2; count <= singles.size(); count++) {
            byCount.add(joinsOf(count, byCount));
        }
        return byCount.get(singles.size()).stream()
                .filter(best -> best.cost() < CLEARLY_CHEAPER * asWritten.cost())
                .findFirst()
                .map(best -> graph.joined(treeOf(best)))
                .orElse(written);
    }

    private List<Plan> joinsOf(int count, List<List<Plan>> byCount) {
        Map<Long, Plan> best = new LinkedHashMap<>();
        for (int onRight = 1; onRight <= count / 2; onRight++) {
            for (Plan left : byCount.get(count - onRight)) {
                for (Plan right : byCount.get(onRight)) {
                    Plan joined = joined(left, right);
                    if (joined != null) {
                        best.merge(joined.tables(), joined, (one, other) -> other.cost() < one.cost() ? other : one);
                    }
                }
            }
        }
        return best.values().stream()
                .filter(plan -> keys.mayComeFirst(plan.tables()))
                .sorted(Comparator.comparingDouble(Plan::cost))
                .limit(KEPT)
                .toList();
    }

    /** Null if the two overlap, or no key links them yet. */
    private @Nullable Plan joined(Plan left, Plan right) {
        if ((left.tables() & right.tables()) != 0 || kindOf(left) != Rel.Join.Kind.INNER) {
            return null;
        }
        Rel.Join.Kind kind = kindOf(right);
        boolean isPossible = kind == Rel.Join.Kind.INNER
                ? (left.linked() & right.tables()) != 0
                : (required[Long.numberOfTrailingZeros(right.tables())] & ~left.tables()) == 0;
        if (!isPossible) {
            return null;
        }
        double rows = kind == Rel.Join.Kind.INNER
                ? pairs(left, right)
                : left.size().rows() * (kind.keepsRightColumns() ? 1 : Estimates.MATCHED);
        double sparkBytes = left.size().sparkBytes()
                * (kind.keepsRightColumns() ? right.size().sparkBytes() : 1);
        return new Plan(
                left.tables() | right.tables(),
                left.linked() | right.linked(),
                new Size(rows, rows, sparkBytes),
                left.cost() + right.cost() + cost(kind, left.size(), right.size()) + rows,
                List.of(left, right));
    }

    /** The join by which the plan is added to another. */
    private Rel.Join.Kind kindOf(Plan plan) {
        Rel.Join outer = plan.sides().isEmpty()
                ? graph.tables().get(Long.numberOfTrailingZeros(plan.tables())).outer()
                : null;
        return outer == null ? Rel.Join.Kind.INNER : outer.kind();
    }

    private double pairs(Plan left, Plan right) {
        double pairs = left.size().rows() * right.size().rows() / keys.pairsPerMatch(left.tables(), right.tables());
        for (long read : otherConditions) {
            if ((read & ~(left.tables() | right.tables())) == 0
                    && (read & left.tables()) != 0
                    && (read & right.tables()) != 0) {
                pairs *= OTHER_CONDITION;
            }
        }
        return pairs;
    }

    /** Spark broadcasts the side that it takes for the smaller, if that is small enough. */
    private double cost(Rel.Join.Kind kind, Size left, Size right) {
        boolean sendsLeft = kind == Rel.Join.Kind.INNER && left.sparkBytes() < right.sparkBytes();
        Size sent = sendsLeft ? left : right;
        Size other = sendsLeft ? right : left;
        return estimates.isBroadcast(sent)
                ? BROADCAST * sent.rows() + other.rows()
                : (SHUFFLE + SORT) * (left.rows() + right.rows());
    }

    private @Nullable Plan planOf(JoinTree tree) {
        if (tree.sides().isEmpty()) {
            return singles.get(tree.firstTable());
        }
        Plan left = planOf(tree.sides().get(0));
        Plan right = planOf(tree.sides().get(1));
        return left == null || right == null ? null : joined(left, right);
    }

    private JoinTree treeOf(Plan plan) {
        if (plan.sides().isEmpty()) {
            return JoinTree.of(Long.numberOfTrailingZeros(plan.tables()));
        }
        JoinTree left = treeOf(plan.sides().get(0));
        JoinTree right = treeOf(plan.sides().get(1));
        return left.with(
                right,
                keys.implied(
                        bits(left.tables()),
                        bits(right.tables()),
                        graph.conditionsBetween(left.tables(), right.tables())));
    }

    private static long bits(BitSet tables) {
        return tables.isEmpty() ? 0 : tables.toLongArray()[0];
    }
}
