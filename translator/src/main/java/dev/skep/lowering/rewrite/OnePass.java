package dev.skep.lowering.rewrite;

import dev.skep.function.builtin.SimpleAggregates;
import dev.skep.lowering.cost.Estimates;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.Shape;
import dev.skep.plan.pruning.ColumnUses;
import dev.skep.plan.pruning.Conditions;
import dev.skep.types.HiveType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Computes several totals over the same rows in one pass, even if each has a WHERE of its own. Reports have them in the
 * branches of a UNION ALL, in a cross join, or as subqueries.
 */
final class OnePass {
    /** Each total gets a copy of the whole pass for Spark to plan, so planning grows with the square of this. */
    private static final int MOST_TOTALS = 20;

    /** An aggregation without keys, with its conditions and its aggregates put in terms of the rows below them. */
    private record Total(Rel.Aggregate node, Rel source, List<Scalar> conditions, List<Scalar> aggregates) {
        Total over(Rel below, List<Scalar> more, UnaryOperator<Scalar> change) {
            List<Scalar> all = new ArrayList<>(more);
            conditions.forEach(condition -> all.add(change.apply(condition)));
            return new Total(node, below, all, aggregates.stream().map(change).toList());
        }
    }

    private final Rewriting context;
    private final Rel plan;
    private final IdentityHashMap<Rel, Rel> replacements = new IdentityHashMap<>();

    private OnePass(Rel plan, Rewriting context) {
        this.plan = plan;
        this.context = context;
    }

    static Rel rewrite(Rel plan, Rewriting context) {
        List<Total> totals = Rels.all(plan).stream()
                .filter(OnePass::isTotal)
                .map(node -> totalOf((Rel.Aggregate) node))
                .toList();
        return totals.size() < 2 || !Reuse.isConceivable(plan) ? plan : new OnePass(plan, context).merged(totals);
    }

    private static boolean isTotal(Rel rel) {
        return rel instanceof Rel.Aggregate node
                && node.keys().isEmpty()
                && !node.aggregates().isEmpty()
                && node.aggregates().stream().map(Named::value).allMatch(OnePass::canMerge)
                && Reuse.isPossible(node);
    }

    private static boolean canMerge(Scalar value) {
        return SimpleAggregates.include(value)
                && !((Scalar.Aggregate) value).distinct()
                && Conditions.isMovable(value)
                && !value.type().contains(HiveType.MapType.class::isInstance);
    }

    private static Total totalOf(Rel.Aggregate node) {
        Total total = new Total(
                node,
                node.input(),
                List.of(),
                node.aggregates().stream().map(Named::value).toList());
        while (true) {
            if (total.source() instanceof Rel.Alias alias) {
                total = total.over(alias.input(), List.of(), UnaryOperator.identity());
            } else if (total.source() instanceof Rel.Filter filter && Conditions.isMovable(filter.condition())) {
                total = total.over(filter.input(), Scalars.conjuncts(filter.condition()), UnaryOperator.identity());
            } else if (total.source() instanceof Rel.Project project
                    && Rels.scalars(project).stream().allMatch(Scalar.Ref.class::isInstance)) {
                Map<Column, Scalar> values = new HashMap<>();
                project.outputs().forEach(output -> values.put(output.column(), output.value()));
                total = total.over(project.input(), List.of(), value -> Scalars.substituted(value, values));
            } else {
                return total;
            }
        }
    }

    private Rel merged(List<Total> totals) {
        Estimates estimates = context.estimates(plan);
        Map<Rel, List<Total>> bySource = totals.stream()
                .collect(Collectors.groupingBy(
                        total -> Shape.of(total.source()).form(), LinkedHashMap::new, Collectors.toList()));
        for (List<Total> alike : bySource.values()) {
            for (int first = 0; first < alike.size() - 1; first += MOST_TOTALS) {
                if (context.isLarge(alike.get(first).source(), estimates)) {
                    merge(alike.subList(first, Math.min(alike.size(), first + MOST_TOTALS)));
                }
            }
        }
        return replacements.isEmpty() ? plan : Reuse.replaced(plan, replacements);
    }

    private void merge(List<Total> totals) {
        Reuse copy = new Reuse(
                totals.get(0).source(),
                totals.stream().map(total -> Shape.of(total.source())).toList(),
                context);
        List<List<Scalar>> conditions = totals.stream()
                .<List<Scalar>>map(total -> new ArrayList<>(
                        total.conditions().stream().map(copy::own).toList()))
                .toList();
        List<Scalar> common = new ArrayList<>();
        for (Scalar term : List.copyOf(conditions.get(0))) {
            if (conditions.stream()
                    .allMatch(own -> Reuse.mayFail(term) ? own.indexOf(term) == 0 : own.contains(term))) {
                common.add(term);
                conditions.forEach(own -> own.remove(term));
            }
        }
        if (!staySelective(conditions, copy.rows())) {
            return;
        }
        Outputs aggregates = new Outputs(context);
        List<List<Named>> outputs = IntStream.range(0, totals.size())
                .mapToObj(i -> outputsOf(totals.get(i), conditions.get(i), copy, aggregates))
                .toList();
        Rel rows = common.isEmpty() ? copy.rows() : new Rel.Filter(copy.rows(), Scalars.and(common));
        Rel pass = Reuse.computedOnce(
                new Rel.Aggregate(Reuse.wantedByAny(rows, conditions), List.of(), List.of(), null, aggregates.all()));
        IntStream.range(0, totals.size())
                .forEach(i -> replacements.put(totals.get(i).node(), new Rel.Project(pass, outputs.get(i))));
    }

    private static List<Named> outputsOf(Total total, List<Scalar> conditions, Reuse copy, Outputs aggregates) {
        List<Named> outputs = new ArrayList<>();
        for (Scalar each : total.aggregates()) {
            Scalar.Aggregate call = (Scalar.Aggregate) copy.own(each);
            outputs.add(new Named(
                    total.node().columns().get(outputs.size()),
                    aggregates.add(
                            conditions.isEmpty() ? call : SimpleAggregates.where(Scalars.and(conditions), call))));
        }
        return outputs;
    }

    /**
     * Totals over different partitions have no rows to share. And the choice between conditions on different sides of
     * a join could only be made after it.
     */
    private static boolean staySelective(List<List<Scalar>> conditions, Rel rows) {
        Set<Column> read = new HashSet<>();
        conditions.forEach(own -> own.forEach(condition -> read.addAll(Scalars.columns(condition))));
        return Collections.disjoint(read, ColumnUses.fromPartitions(rows)) && areOfOneTable(read, rows);
    }

    private static boolean areOfOneTable(Set<Column> columns, Rel rows) {
        return (rows instanceof Rel.Join || rows instanceof Rel.Filter)
                ? Rels.inputs(rows).stream().anyMatch(input -> areOfOneTable(columns, input))
                : rows.columns().containsAll(columns);
    }
}
