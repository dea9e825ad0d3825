package dev.skep.runtime.spark.comet;

import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Lets Comet compare floating numbers in the conditions of joins and filters. Arrow tells apart the two zeros and the many
 * NaNs, so each operand is first given the one form that Spark gives to keys.
 */
final class FloatComparisons {
    private FloatComparisons() {}

    static LogicalPlan in(LogicalPlan node) {
        return node instanceof Join || node instanceof Filter ? node.mapExpressions(FloatComparisons::in) : node;
    }

    private static Expression in(Expression test) {
        return test instanceof BinaryComparison
                ? test.mapChildren(FloatComparisons::normal)
                : test.mapChildren(FloatComparisons::in);
    }

    private static Expression normal(Expression operand) {
        return isNormal(operand) ? operand : new KnownFloatingPointNormalized(new NormalizeNaNAndZero(operand));
    }

    /** Whether equal values of the operand always have equal bits. */
    static boolean isNormal(Expression operand) {
        return !NativeSubset.isFloating(operand.dataType())
                || operand instanceof KnownFloatingPointNormalized
                || (operand instanceof Literal literal
                        && literal.value() instanceof Number number
                        && Math.abs(number.doubleValue()) > 0);
    }
}
