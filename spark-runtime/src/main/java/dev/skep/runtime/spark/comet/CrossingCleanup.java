package dev.skep.runtime.spark.comet;

import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SparkPlan;

/** Once Comet has taken its operators and Spark has added its conversions, makes the crossings ready to run. */
final class CrossingCleanup extends ColumnarRule {
    @Override
    public Rule<SparkPlan> postColumnarTransitions() {
        return new Rule<>() {
            @Override
            public SparkPlan apply(SparkPlan node) {
                if (node instanceof ToRows marker) {
                    return apply(marker.child());
                } else if (node instanceof ToArrow crossing) {
                    return BulkScans.is(crossing.child()) ? crossing : crossing.filledBy(apply(rowsBelow(crossing)));
                } else if (node instanceof ColumnarToRowExec rows && rows.child() instanceof ToArrow refused) {
                    // Comet has turned down the operator above.
                    return apply(rowsBelow(refused));
                }
                return node.mapChildren(this::apply);
            }
        };
    }

    private static SparkPlan rowsBelow(ToArrow crossing) {
        return crossing.child() instanceof RowToColumnarExec added
                ? added.child()
                : new ColumnarToRowExec(crossing.child());
    }
}
