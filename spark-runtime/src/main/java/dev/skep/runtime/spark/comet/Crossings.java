package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.plans.physical.BroadcastPartitioning;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.comet.CometPlan;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.adaptive.ExchangeQueryStageExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;

/**
 * Marks where rows enter Comet and where they leave it. Comet then takes each operator whose inputs it holds.
 *
 * <p>Rows enter only below an exchange. Those stages end before the first row of the result is used, so a query that
 * meets text which Comet cannot hold can still start again on Spark alone.
 */
final class Crossings extends Rule<SparkPlan> {
    private static final long LARGE_BROADCAST = 1 << 20;

    private record Placed(SparkPlan plan, boolean inArrow) {}

    @Override
    public SparkPlan apply(SparkPlan plan) {
        return place(plan, false, false).plan();
    }

    /** @param wanted whether the operator that reads these rows could be native */
    private static Placed place(SparkPlan node, boolean belowExchange, boolean wanted) {
        // Spark plans again after each stage, and keeps the operators that stand for a part of the logical plan.
        if (node instanceof CometPlan || node instanceof ToRows) {
            return new Placed(node, node.supportsColumnar());
        } else if (node instanceof ExchangeQueryStageExec stage) {
            SparkPlan exchange = stage.plan() instanceof ReusedExchangeExec reused ? reused.child() : stage.plan();
            return new Placed(node, exchange instanceof CometPlan);
        }
        boolean able = NativeSubset.has(node);
        boolean mayEnter = belowExchange || node instanceof ShuffleExchangeExec;
        List<Placed> inputs = Scala.list(node.children()).stream()
                .map(child -> place(child, mayEnter || node instanceof Exchange, able))
                .toList();
        if (able && node instanceof BroadcastHashJoinExec) {
            return broadcastJoin(node, inputs, mayEnter);
        }
        boolean isNative = able
                && (inputs.stream().allMatch(Placed::inArrow) || (mayEnter && repaysEntering(node, inputs, wanted)));
        if (isNative && node instanceof Exchange && !inputs.get(0).inArrow()) {
            return new Placed(
                    node.mapChildren(unused -> intoExchange(inputs.get(0).plan())), true);
        }
        if (isNative && node instanceof ShuffledHashJoinExec) {
            List<SparkPlan> sides = List.of(inArrow(inputs.get(0)), DistinctBuildSide.of(node, inArrow(inputs.get(1))));
            return new Placed(node.withNewChildren(Scala.seq(sides)), true);
        }
        // Whether a broadcast is native is its join's to say.
        boolean leaves = !isNative && !(node instanceof BroadcastExchangeExec);
        return new Placed(
                with(node, inputs, isNative ? Crossings::inArrow : leaves ? Crossings::inRows : Placed::plan),
                isNative);
    }

    /** Spark's generated code filters and projects rows faster than they can be copied. */
    private static boolean repaysEntering(SparkPlan node, List<Placed> inputs, boolean wanted) {
        if (node instanceof ShuffleExchangeExec) {
            return wanted;
        } else if (node instanceof UnionExec) {
            return inputs.stream().anyMatch(Placed::inArrow);
        }
        return !(node instanceof ProjectExec
                || node instanceof FilterExec
                || node instanceof TakeOrderedAndProjectExec
                || node instanceof BroadcastExchangeExec);
    }

    private static Placed broadcastJoin(SparkPlan join, List<Placed> inputs, boolean mayEnter) {
        int build = ((BroadcastHashJoinExec) join).buildSide() == BuildLeft$.MODULE$ ? 0 : 1;
        Placed small = inputs.get(build);
        Placed large = inputs.get(1 - build);
        boolean open = small.plan() instanceof BroadcastExchangeExec && NativeSubset.has(small.plan());
        boolean isNative = open
                ? large.inArrow() || (mayEnter && (BulkScans.leadTo(large.plan()) || isSlowToBuild(small.plan())))
                : small.inArrow();
        SparkPlan[] sides = new SparkPlan[2];
        sides[1 - build] = isNative ? inArrow(large) : inRows(large);
        sides[build] = isNative && open
                ? small.plan()
                        .mapChildren(rows -> DistinctBuildSide.of(join, small.inArrow() ? rows : intoExchange(rows)))
                : small.plan();
        return new Placed(join.withNewChildren(Scala.seq(List.of(sides))), isNative);
    }

    /** Spark's join probes without copying any row, but its driver builds the table alone, and slowly. */
    private static boolean isSlowToBuild(SparkPlan broadcast) {
        return broadcast
                .children()
                .head()
                .logicalLink()
                .exists(rows -> rows.stats().sizeInBytes().doubleValue() >= LARGE_BROADCAST);
    }

    private static SparkPlan intoExchange(SparkPlan rows) {
        return linkedLike(rows, BulkScans.entered(rows));
    }

    /**
     * A stage stands for the part of the logical plan that its first operator names. Unnamed, an added one would inherit the
     * name of the join above, and Spark could no longer choose that join by the sizes of its inputs.
     */
    static SparkPlan linkedLike(SparkPlan rows, SparkPlan added) {
        Scala.optional(rows.logicalLink()).ifPresent(added::setLogicalLink);
        return added;
    }

    private static SparkPlan inArrow(Placed input) {
        return input.inArrow() ? input.plan() : BulkScans.entered(input.plan());
    }

    private static SparkPlan inRows(Placed input) {
        boolean broadcast = input.plan().outputPartitioning() instanceof BroadcastPartitioning
                && (input.plan() instanceof Exchange || input.plan() instanceof QueryStageExec);
        return input.inArrow() && !broadcast ? new ToRows(input.plan()) : input.plan();
    }

    private static SparkPlan with(SparkPlan node, List<Placed> inputs, Function<Placed, SparkPlan> form) {
        return node.withNewChildren(Scala.seq(inputs.stream().map(form).toList()));
    }
}
