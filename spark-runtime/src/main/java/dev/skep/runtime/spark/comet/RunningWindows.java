package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.version.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Lag;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.SizeBasedWindowFunction;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.NullType;
import scala.collection.immutable.Seq;

/**
 * Computes the window functions that look only at earlier rows, such as row_number, lag and running totals, as the
 * sorted rows pass. Both Spark and Comet would first collect each partition, which takes longer than the sort.
 *
 * <p>This comes last in planning, since a projection no longer tells Spark that its input must stay partitioned.
 */
final class RunningWindows extends ColumnarRule {
    private static final int LONGEST_LAG = 8;

    /** The slots of one function, as an aggregate declares them. */
    private record Fold(List<Attribute> slots, List<Expression> initial, List<Expression> update, Expression result) {}

    @Override
    public Rule<SparkPlan> preColumnarTransitions() {
        return new Rule<>() {
            @Override
            public SparkPlan apply(SparkPlan plan) {
                SparkPlan node = plan.mapChildren(this::apply);
                return node instanceof WindowExec window && conf().wholeStageEnabled() ? replaced(window) : node;
            }
        };
    }

    private static SparkPlan replaced(WindowExec window) {
        List<NamedExpression> outputs =
                new ArrayList<>(Scala.list(window.child().output()));
        for (NamedExpression output : Scala.list(window.windowExpression())) {
            Optional<Running> running = output instanceof Alias alias && alias.child() instanceof WindowExpression call
                    ? fold(call).flatMap(fold -> running(fold, window))
                    : Optional.empty();
            if (running.isEmpty()) {
                return window;
            }
            outputs.add((NamedExpression) ((Expression) output).mapChildren(unused -> running.get()));
        }
        return new ProjectExec(Scala.seq(outputs), window.child());
    }

    private static Optional<Fold> fold(WindowExpression call) {
        Expression function = call.windowFunction();
        if (function instanceof Lag lag) {
            return lag.inputOffset().eval(InternalRow.empty()) instanceof Integer rows
                            && rows > 0
                            && rows <= LONGEST_LAG
                            && !lag.ignoreNulls()
                    ? Optional.of(lagging(lag, rows))
                    : Optional.empty();
        } else if (function instanceof AggregateExpression aggregate
                && aggregate.filter().isEmpty()
                && !aggregate.isDistinct()) {
            function = aggregate.aggregateFunction();
        }
        boolean runs = call.windowSpec()
                .frameSpecification()
                .equals(new SpecifiedWindowFrame(RowFrame$.MODULE$, UnboundedPreceding$.MODULE$, CurrentRow$.MODULE$));
        return runs
                        && function instanceof DeclarativeAggregate declared
                        && !(function instanceof SizeBasedWindowFunction)
                ? Optional.of(new Fold(
                        List.copyOf(Scala.list(declared.aggBufferAttributes())),
                        Scala.list(declared.initialValues()),
                        Scala.list(declared.updateExpressions()),
                        declared.evaluateExpression()))
                : Optional.empty();
    }

    /** The values move along a row of slots, and a mark moves along beside them. */
    private static Fold lagging(Lag lag, int rows) {
        List<Attribute> slots = new ArrayList<>();
        List<Expression> update = new ArrayList<>(List.of(Literal.TrueLiteral(), lag.input()));
        for (int i = 0; i <= rows; i++) {
            slots.addAll(List.of(slot(DataTypes.BooleanType), slot(lag.input().dataType())));
        }
        update.addAll(slots.subList(0, 2 * rows));
        List<Expression> initial = slots.stream()
                .<Expression>map(slot -> new Literal(null, slot.dataType()))
                .toList();
        // Java cannot call lag.default().
        Expression missing = lag.third();
        Expression earlier = slots.get(2 * rows + 1);
        Expression result =
                missing.dataType() instanceof NullType ? earlier : new If(slots.get(2 * rows), earlier, missing);
        return new Fold(slots, initial, update, result);
    }

    /** Adds slots for the partition's keys, and a first step that starts afresh where they change. */
    private static Optional<Running> running(Fold fold, WindowExec window) {
        Attribute started = slot(DataTypes.BooleanType);
        List<Attribute> slots = new ArrayList<>(fold.slots());
        List<Expression> keys = Scala.list(window.partitionSpec());
        List<Attribute> lastKeys =
                keys.stream().map(key -> slot(key.dataType())).toList();
        slots.addAll(lastKeys);
        slots.add(started);
        Expression same = new IsNotNull(started);
        for (int i = 0; i < keys.size(); i++) {
            same = new And(same, new EqualNullSafe(keys.get(i), lastKeys.get(i)));
        }
        List<Expression> fresh = new ArrayList<>(fold.initial());
        fresh.addAll(keys);
        fresh.add(Literal.TrueLiteral());
        List<Expression> begin = new ArrayList<>();
        for (int i = 0; i < slots.size(); i++) {
            begin.add(new If(same, slots.get(i), fresh.get(i)));
        }
        List<Expression> update = new ArrayList<>(fold.update());
        update.addAll(slots.subList(update.size(), slots.size()));

        List<Expression> all = Stream.of(begin, update, List.of(fold.result()))
                .flatMap(List::stream)
                .toList();
        if (!slots.stream().allMatch(slot -> NativeSubset.isSingle(slot.dataType()))
                || all.stream()
                        .anyMatch(each -> !each.deterministic() || each.exists(CodegenFallback.class::isInstance))) {
            return Optional.empty();
        }
        AttributeSet used = AttributeSet.apply(Scala.seq(all));
        List<Attribute> inputs = Scala.list(window.child().output()).stream()
                .filter(used::contains)
                .toList();
        Seq<Attribute> known =
                Scala.seq(Stream.concat(inputs.stream(), slots.stream()).toList());
        UnaryOperator<Expression> bind = each -> BindReferences.bindReference(
                each, org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(known), false);
        return Optional.of(new Running(
                Scala.seq(inputs),
                new Running.Program(
                        List.of(
                                begin.stream().map(bind).toList(),
                                update.stream().map(bind).toList()),
                        bind.apply(fold.result()))));
    }

    private static Attribute slot(DataType type) {
        return new AttributeReference(
                "slot", type, true, Metadata.empty(), NamedExpression.newExprId(), Scala.seq(List.of()));
    }
}
