package dev.skep.lowering.rewrite;

import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * One named pass over a plan. Each rule's own comment says which fault of Spark's it works around.
 *
 * @param goesBySize whether it only saves time on large tables. Printed code does without it, and so reads like the script
 */
public record Rewrite(String name, BiFunction<Rel, Rewriting, Rel> rule, boolean goesBySize) {
    private interface NodeRule {
        Rel apply(Rel node, Rewriting context, Predicate<Rel> isLarge);
    }

    /** In the order in which they run. */
    public static final List<Rewrite> ALL = List.of(
            // These two read the conditions as the script wrote them.
            new Rewrite("join_order", JoinOrder::rewrite),
            new Rewrite("default_partition", DefaultPartition::rewrite),
            // The first two compare plans, which the others would make differ. What they all give may need the rest.
            bySize("one_pass", OnePass::rewrite),
            bySize("reused_rows", ReusedRows::rewrite),
            bySize("wanted_keys", WantedKeys::rewrite),
            bySize("joins_by_size", JoinsBySize::rewrite),
            atEachLargeNode("finest_grouping", FinestGrouping::rewrite),
            atEachLargeNode("distinct_aggregates", DistinctAggregates::rewrite),
            atEachLargeNode("window_order", WindowOrder::rewrite),
            new Rewrite("correlated_shapes", CorrelatedShapes::rewrite),
            new Rewrite("negative_zero", NegativeZero::rewrite),
            new Rewrite("subquery_joins", SubqueryJoins::rewrite),
            atEachNode("ordered_transform", OrderedTransform::rewrite),
            atEachNode("complex_keys", ComplexKeys::rewrite),
            atEachNode("distinct_windows", DistinctWindows::rewrite),
            atEachNode("window_arguments", Precomputed::forWindows),
            atEachNode("random_aggregate_arguments", Precomputed::forAggregates),
            atEachNode("random_join_keys", Precomputed::forJoin),
            atEachNode("grand_total", GroupingSets::withGrandTotal),
            new Rewrite("subquery_pins", SubqueryPins::rewrite),
            new Rewrite("hidden_offsets", Offsets::hidden),
            atEachNode("endless_limit", Offsets::withinAnInt),
            atEachNode("map_groups", MapGroups::rewrite),
            new Rewrite("filter_fences", FilterFences::rewrite),
            // The others expect each value of an aggregation to be one bare call.
            new Rewrite("aggregate_on_top", AggregateOnTop::rewrite));

    private Rewrite(String name, BiFunction<Rel, Rewriting, Rel> rule) {
        this(name, rule, false);
    }

    private static Rewrite bySize(String name, BiFunction<Rel, Rewriting, Rel> rule) {
        return new Rewrite(name, rule, true);
    }

    private static Rewrite atEachLargeNode(String name, NodeRule rule) {
        return bySize(
                name,
                (plan, context) -> Rels.transformUp(
                        plan,
                        node -> rule.apply(node, context, rows -> context.isLarge(rows, context.estimates(plan)))));
    }

    private static Rewrite atEachNode(String name, BiFunction<Rel, Rewriting, Rel> rule) {
        return new Rewrite(name, (plan, context) -> Rels.transformUp(plan, node -> rule.apply(node, context)));
    }
}
