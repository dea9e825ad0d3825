package dev.skep.lowering.rewrite;

import dev.skep.dialect.Behavior;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import dev.skep.types.HiveType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Computes a grouping set by a plain GROUP BY, where Spark's own grouping sets do not serve. */
final class GroupingSets {
    private GroupingSets() {}

    /** Over no rows, Hive still gives the row of the empty grouping set, and Spark does not (SPARK-53565). */
    static Rel withGrandTotal(Rel groups, Rewriting context) {
        if (!(groups instanceof Rel.Aggregate node) || !hasTotalOfNoRows(node, context) || isNeverEmpty(node.input())) {
            return groups;
        }
        Rel overNothing = grouped(new Rel.Filter(node.input(), Scalar.FALSE), node, List.of());
        Scalar hasRows = new Scalar.Subquery(Scalar.Subquery.Kind.EXISTS, List.of(), node.input());
        Rel ifEmpty = new Rel.Filter(overNothing, new Scalar.Not(hasRows));
        return union(node, List.of(groups, withAllColumns(ifEmpty, node, List.of())));
    }

    static boolean hasTotalOfNoRows(Rel.Aggregate node, Rewriting context) {
        return node.groupingSets().contains(List.<Integer>of())
                && !context.environment().has(Behavior.NO_TOTAL_OF_NO_ROWS);
    }

    /** The grouping id of a set's rows. */
    static long idOf(List<Integer> set, int keys) {
        long absentKeys = 0;
        for (int i = 0; i < keys; i++) {
            absentKeys = 2 * absentKeys + (set.contains(i) ? 0 : 1);
        }
        return absentKeys;
    }

    private static boolean isNeverEmpty(Rel rows) {
        return rows instanceof Rel.SetOperation set
                && set.kind() == Rel.SetOperation.Kind.UNION
                && set.inputs().stream()
                        .anyMatch(input -> input instanceof Rel.Values values
                                && !values.rows().isEmpty());
    }

    /** Spark refuses grouping sets above a correlated condition. */
    static Rel asUnion(Rel.Aggregate node) {
        return union(
                node,
                node.groupingSets().stream()
                        .map(set -> withAllColumns(grouped(node.input(), node, set), node, set))
                        .toList());
    }

    private static Rel grouped(Rel input, Rel.Aggregate node, List<Integer> set) {
        List<Named> keys = set.stream().distinct().map(node.keys()::get).toList();
        return new Rel.Aggregate(input, keys, List.of(), null, node.aggregates());
    }

    private static Rel withAllColumns(Rel groups, Rel.Aggregate node, List<Integer> set) {
        List<Named> outputs = new ArrayList<>();
        for (int i = 0; i < node.keys().size(); i++) {
            Column key = node.keys().get(i).column();
            outputs.add(set.contains(i) ? Named.of(key) : new Named(key, new Scalar.Constant(null, key.type())));
        }
        node.aggregates().forEach(aggregate -> outputs.add(Named.of(aggregate.column())));
        outputs.add(new Named(
                Objects.requireNonNull(node.groupingId()),
                new Scalar.Constant(idOf(set, node.keys().size()), Primitive.BIGINT)));
        return new Rel.Project(groups, outputs);
    }

    private static Rel union(Rel.Aggregate node, List<Rel> sets) {
        return sets.size() == 1
                ? sets.get(0)
                : new Rel.SetOperation(Rel.SetOperation.Kind.UNION, true, sets, node.columns());
    }
}
