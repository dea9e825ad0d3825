package dev.skep.runtime.spark.rule;

import dev.skep.runtime.spark.EngineChoice;
import dev.skep.runtime.spark.PlannedScan;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;

/**
 * Tells Spark when one task reads all of an aggregate's input, so that the same task finishes the aggregate. A scan has
 * no way to say so itself, and the shuffle would take longer than the rest of a small query.
 */
final class NoShuffleOfOneTask extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (EngineChoice.isForced(conf())) {
            return plan;
        } else if (plan instanceof Aggregate aggregate && isOneTask(aggregate.child())) {
            return plan.withNewChildren(Scala.seq(List.of(new Repartition(1, false, aggregate.child()))));
        }
        return plan.mapChildren(this::apply);
    }

    private static boolean isOneTask(LogicalPlan plan) {
        if (plan instanceof DataSourceV2ScanRelation relation) {
            return relation.scan() instanceof PlannedScan scan && scan.isOneTask();
        }
        return (plan instanceof Project || plan instanceof Filter || plan instanceof Join)
                && plan.children().forall(NoShuffleOfOneTask::isOneTask);
    }
}
