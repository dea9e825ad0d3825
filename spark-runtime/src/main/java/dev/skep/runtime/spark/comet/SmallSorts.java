package dev.skep.runtime.spark.comet;

import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.adaptive.LogicalQueryStage;

/**
 * Has one task sort the rows of a shuffle that turned out small. Spark would first compute them to take a sample, and then
 * again to shuffle them by ranges.
 */
final class SmallSorts extends Rule<LogicalPlan> {
    private static final long SMALL = 2 << 20;

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (plan instanceof LocalLimit limit && limit.child() instanceof Sort) {
            // Spark takes the first rows without any shuffle.
            return plan;
        }
        return plan instanceof Sort sort && sort.global() && isSmall(sort.child())
                ? plan.mapChildren(rows -> new Repartition(1, false, rows))
                : plan.mapChildren(this::apply);
    }

    private static boolean isSmall(LogicalPlan rows) {
        if (rows instanceof Project || rows instanceof Filter) {
            return isSmall(rows.children().head());
        }
        return rows instanceof LogicalQueryStage stage
                && stage.isMaterialized()
                && stage.stats().sizeInBytes().doubleValue() <= SMALL;
    }
}
