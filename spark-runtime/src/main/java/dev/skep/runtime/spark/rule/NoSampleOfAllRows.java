package dev.skep.runtime.spark.rule;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sample;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Takes out the samples that have kept Spark's conditions above reused rows, once no condition will move any more. */
final class NoSampleOfAllRows extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        // Spark optimizes a subquery first by itself, and then again as a part of the whole plan.
        return plan instanceof Subquery ? plan : without(plan);
    }

    private static LogicalPlan without(LogicalPlan plan) {
        if (plan instanceof Sample sample
                && !sample.withReplacement()
                && sample.lowerBound() == 0
                && sample.upperBound() == 1) {
            return without(sample.child());
        }
        LogicalPlan below = plan.mapChildren(NoSampleOfAllRows::without);
        return plan.subqueries().isEmpty() ? below : below.mapExpressions(NoSampleOfAllRows::inSubqueries);
    }

    private static Expression inSubqueries(Expression expression) {
        return expression instanceof SubqueryExpression subquery
                ? subquery.withNewPlan(without(subquery.plan()))
                : expression.mapChildren(NoSampleOfAllRows::inSubqueries);
    }
}
