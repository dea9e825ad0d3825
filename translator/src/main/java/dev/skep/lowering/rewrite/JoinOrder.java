package dev.skep.lowering.rewrite;

import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.pruning.Conditions;
import dev.skep.plan.pruning.Demands;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Joins tables in an order that their conditions connect. Hive's optimizer does so, and scripts rely on it, with a list
 * of tables in any order and the conditions in WHERE. Spark reorders only a run of inner joins that nothing interrupts,
 * and otherwise multiplies two tables out. An order that is connected as it was written stays as it is.
 */
final class JoinOrder {
    private final Demands demands = new Demands();

    private final BiFunction<Rel, List<Scalar>, Rel> order;

    private JoinOrder(BiFunction<Rel, List<Scalar>, Rel> order) {
        this.order = order;
    }

    static Rel rewrite(Rel plan, Rewriting context) {
        return hasSeveralJoins(plan)
                ? reordered(plan, (joins, above) -> new JoinGraph(joins, above).connectedOrder())
                : plan;
    }

    static boolean hasSeveralJoins(Rel plan) {
        return Rels.all(plan).stream().filter(Rel.Join.class::isInstance).count() > 1;
    }

    /** @param order gets each run of joins, with the conditions that are applied to its rows later */
    static Rel reordered(Rel plan, BiFunction<Rel, List<Scalar>, Rel> order) {
        return new JoinOrder(order).ordered(plan, List.of());
    }

    private Rel ordered(Rel node, List<Scalar> above) {
        if (node instanceof Rel.Filter filter && JoinGraph.isPart(filter.input())) {
            Rel.Filter result = (Rel.Filter) demands.descend(
                    filter,
                    above,
                    (input, below) -> ordered(input, input == filter.input() ? withAll(filter, below) : below));
            List<Scalar> left = new ArrayList<>(Scalars.conjuncts(result.condition()));
            if (!left.removeAll(JoinGraph.innerConditions(result.input()))) {
                return result;
            }
            return left.isEmpty() ? result.input() : new Rel.Filter(result.input(), Scalars.and(left));
        }
        return JoinGraph.isPart(node)
                ? inTables(order.apply(node, above), above)
                : demands.descend(node, above, this::ordered);
    }

    /** Only so many conditions are followed down a plan, but each of the joins' own WHERE counts. */
    private static List<Scalar> withAll(Rel.Filter where, List<Scalar> followed) {
        return Stream.concat(Conditions.of(where.condition()).stream(), followed.stream())
                .toList();
    }

    /** Passes over the joins whose order is settled. */
    private Rel inTables(Rel node, List<Scalar> above) {
        if (node instanceof Rel.Join join && JoinGraph.isPart(join)) {
            return demands.descend(
                    join,
                    above,
                    (input, below) -> input == join.left() || join.kind() == Rel.Join.Kind.INNER
                            ? inTables(input, below)
                            : ordered(input, below));
        }
        return node instanceof Rel.Filter && JoinGraph.isPart(Rels.inputs(node).get(0))
                ? demands.descend(node, above, this::inTables)
                : ordered(node, above);
    }
}
