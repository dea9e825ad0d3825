package dev.skep.lowering.rewrite;

import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import java.util.List;
import java.util.function.BiFunction;

/** One named pass over a plan. Each rule's own comment says which fault of Spark's it works around. */
public record Rewrite(String name, BiFunction<Rel, Rewriting, Rel> rule) {
    /** In the order in which they run. */
    public static final List<Rewrite> ALL = List.of(
            // These two read the conditions as the script wrote them.
            new Rewrite("join_order", JoinOrder::rewrite),
            new Rewrite("default_partition", DefaultPartition::rewrite),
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

    private static Rewrite atEachNode(String name, BiFunction<Rel, Rewriting, Rel> rule) {
        return new Rewrite(name, (plan, context) -> Rels.transformUp(plan, node -> rule.apply(node, context)));
    }
}
