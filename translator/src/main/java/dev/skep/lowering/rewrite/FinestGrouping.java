package dev.skep.lowering.rewrite;

import dev.skep.function.builtin.SimpleAggregates;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Relational;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.types.HiveType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Computes CUBE, ROLLUP and GROUPING SETS from the groups of all their keys. Spark copies each row of the input for
 * each set, and this way it copies only those groups. It is done where they are one of the sets, and so needed anyway.
 */
final class FinestGrouping {
    private FinestGrouping() {}

    static Rel rewrite(Rel rel, Rewriting context, Predicate<Rel> isLarge) {
        SimpleAggregates simple = new SimpleAggregates(context.environment());
        if (!(rel instanceof Rel.Aggregate node)
                || node.groupingSets().size() < 2
                || node.groupingSets().stream()
                        .noneMatch(set -> set.size() == node.keys().size())
                || node.keys().stream().anyMatch(key -> key.column().type().isComplex())
                || !node.aggregates().stream().allMatch(aggregate -> simple.canSplit(aggregate.value()))
                || !Rels.outerColumns(node).isEmpty()
                || !isLarge.test(node)) {
            return rel;
        }
        Column id = Objects.requireNonNull(node.groupingId());
        Outputs finestKeys = new Outputs(context);
        Outputs parts = new Outputs(context);
        Outputs wholes = new Outputs(context);
        List<Named> keys = node.keys().stream()
                .map(key -> new Named(key.column(), finestKeys.add(key.value())))
                .toList();
        List<Named> results = new ArrayList<>();
        keys.forEach(key -> results.add(Named.of(key.column())));
        for (Named each : node.aggregates()) {
            results.add(
                    new Named(each.column(), simple.split((Scalar.Aggregate) each.value(), parts::add, wholes::add)));
        }
        results.add(Named.of(id));
        Rel finest = new Rel.Aggregate(node.input(), finestKeys.all(), List.of(), null, parts.all());
        if (!GroupingSets.hasTotalOfNoRows(node, context)) {
            return new Rel.Project(new Rel.Aggregate(finest, keys, node.groupingSets(), id, wholes.all()), results);
        }
        // A further row of NULLs keeps the total from vanishing, at less cost than asking whether the input has rows.
        Named real = context.named(Scalar.TRUE);
        Scalar realRows = wholes.add(SimpleAggregates.countOf(new Scalar.Ref(real.column())));
        Rel sets = new Rel.Aggregate(
                withRowOfNulls(Rels.extended(finest, List.of(real)), context),
                keys,
                node.groupingSets(),
                id,
                wholes.all());
        Scalar wanted = new Scalar.Or(List.of(
                new Scalar.Comparison(Relational.GREATER, realRows, bigint(0)),
                new Scalar.Comparison(
                        Relational.EQUAL, new Scalar.Ref(id), bigint(GroupingSets.idOf(List.of(), keys.size())))));
        return new Rel.Project(new Rel.Filter(sets, wanted), results);
    }

    private static Rel withRowOfNulls(Rel rows, Rewriting context) {
        List<Scalar> nulls = rows.columns().stream()
                .<Scalar>map(column -> new Scalar.Constant(null, column.type()))
                .toList();
        Rel row = new Rel.Values(rows.columns().stream().map(context::another).toList(), List.of(nulls));
        return new Rel.SetOperation(Rel.SetOperation.Kind.UNION, true, List.of(rows, row), rows.columns());
    }

    private static Scalar bigint(long value) {
        return new Scalar.Constant(value, Primitive.BIGINT);
    }
}
