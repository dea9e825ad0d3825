package dev.skep.runtime.spark.comet;

import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.runtime.spark.expression.AggregatorCall;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;

/**
 * Hands the plainest percentiles to Comet, which interpolates as Hive does. It keeps every value where Skep's own counts
 * the equal ones, so it gets only an input that is small beside the memory.
 */
final class NativePercentiles {
    /** How much larger than in their files the values may be in memory, with room for the other operators. */
    private static final int GROWTH = 16;

    private NativePercentiles() {}

    /** Spark's own function, if the call is one interpolated percentile of integers in ascending order. */
    static Optional<Expression> of(AggregatorCall<?> call, LogicalPlan input) {
        List<Expression> args = Scala.list(call.children());
        boolean isPlain = call.site().name().equals(RuntimeMethod.PERCENTILE.publicName())
                && args.get(0).dataType().equals(DataTypes.LongType)
                && args.get(1) instanceof Literal literal
                && literal.value() instanceof Double fraction
                && fraction >= 0
                && fraction <= 1
                && args.subList(2, 4).equals(List.of(Literal.FalseLiteral(), Literal.TrueLiteral()));
        return isPlain && fits(input) ? Optional.of(new Percentile(args.get(0), args.get(1))) : Optional.empty();
    }

    private static boolean fits(LogicalPlan input) {
        double bytes = Scala.list(input.collectLeaves()).stream()
                .mapToDouble(leaf -> leaf.stats().sizeInBytes().doubleValue())
                .sum();
        return bytes * GROWTH <= SparkEnv.get().conf().getSizeAsBytes("spark.memory.offHeap.size");
    }
}
