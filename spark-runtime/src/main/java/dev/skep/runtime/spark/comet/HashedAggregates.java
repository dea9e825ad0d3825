package dev.skep.runtime.spark.comet;

import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.apache.spark.sql.types.DecimalType;

/** Spark sorts all rows to find the least or greatest string of each group. Comet needs no order for that. */
final class HashedAggregates extends Rule<SparkPlan> {
    @Override
    public SparkPlan apply(SparkPlan plan) {
        SparkPlan node = plan.mapChildren(this::apply);
        if (!(node instanceof SortAggregateExec sorted) || !NativeSubset.has(sorted) || sumsWidestDecimals(sorted)) {
            return node;
        }
        SparkPlan hashed = new ObjectHashAggregateExec(
                sorted.requiredChildDistributionExpressions(),
                sorted.isStreaming(),
                sorted.numShufflePartitions(),
                sorted.groupingExpressions(),
                sorted.aggregateExpressions(),
                sorted.aggregateAttributes(),
                sorted.initialInputBufferOffset(),
                sorted.resultExpressions(),
                sorted.child());
        hashed.copyTagsFrom(sorted);
        return hashed;
    }

    /** Comet leaves these to Spark, whose aggregate of objects overflows at another point than its others. */
    private static boolean sumsWidestDecimals(SortAggregateExec aggregate) {
        return aggregate
                .aggregateExpressions()
                .exists(call -> call.aggregateFunction()
                        .aggBufferAttributes()
                        .exists(slot -> slot.name().equals("sum")
                                && slot.dataType() instanceof DecimalType total
                                && total.precision() == DecimalType.MAX_PRECISION()));
    }
}
