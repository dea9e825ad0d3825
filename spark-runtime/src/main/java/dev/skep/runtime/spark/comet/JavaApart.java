package dev.skep.runtime.spark.comet;

import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.runtime.spark.expression.AggregatorCall;
import dev.skep.runtime.spark.expression.DecimalSum;
import dev.skep.runtime.spark.version.Scala;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.Option;

/**
 * Moves what only Java computes out of an aggregate, into projections below and above it. Otherwise one such function
 * would keep the whole aggregate from Comet.
 */
final class JavaApart {
    private final Map<Expression, Alias> arguments = new LinkedHashMap<>();
    private final Map<Expression, Alias> results = new LinkedHashMap<>();

    private final Aggregate aggregate;
    private final List<Expression> keys;
    private final boolean standIns;

    private JavaApart(Aggregate aggregate, boolean standIns) {
        this.aggregate = aggregate;
        this.keys = Scala.list(aggregate.groupingExpressions());
        this.standIns = standIns;
    }

    /** @param standIns whether collect_set and percentile become Spark's, which serve only where Comet then runs them */
    static LogicalPlan in(LogicalPlan plan, boolean standIns) {
        LogicalPlan below = plan.mapChildren(child -> in(child, standIns)).mapExpressions(JavaApart::inSubqueries);
        return below instanceof Aggregate aggregate
                ? new JavaApart(aggregate, standIns).split()
                : FloatComparisons.in(below);
    }

    private static Expression inSubqueries(Expression expression) {
        return expression instanceof org.apache.spark.sql.catalyst.expressions.ScalarSubquery subquery
                ? subquery.withNewPlan(in(subquery.plan(), false))
                : expression.mapChildren(JavaApart::inSubqueries);
    }

    private LogicalPlan split() {
        List<NamedExpression> above = Scala.list(aggregate.aggregateExpressions()).stream()
                .map(output -> (NamedExpression) overResults((Expression) output))
                .toList();
        if (!keys.stream().allMatch(NativeSubset::has)
                || !results.values().stream().allMatch(NativeSubset::has)) {
            return aggregate;
        }
        List<NamedExpression> below =
                new ArrayList<>(Scala.list(aggregate.child().output()));
        below.addAll(arguments.values());
        List<NamedExpression> outputs = List.copyOf(results.values());
        AttributeSet needed = AttributeSet.apply(Scala.<Expression>seq(
                Stream.concat(keys.stream(), results.values().stream()).toList()));
        below.removeIf(column -> !needed.contains(column));
        LogicalPlan input = arguments.isEmpty() ? aggregate.child() : new Project(Scala.seq(below), aggregate.child());
        return new Project(
                Scala.seq(above),
                new Aggregate(aggregate.groupingExpressions(), Scala.seq(outputs), input, aggregate.hint()));
    }

    private Expression overResults(Expression expression) {
        if (expression instanceof AggregateExpression call) {
            Expression function = builtIn(call.aggregateFunction());
            // Under a FILTER, an argument is not computed for every row.
            Expression over = call.filter().isEmpty() ? function.mapChildren(this::overArguments) : function;
            return named(results, call.mapChildren(child -> child instanceof AggregateFunction ? over : child));
        } else if (keys.stream().noneMatch(expression::semanticEquals) || expression.foldable()) {
            return expression.mapChildren(this::overResults);
        } else if (expression instanceof Attribute key) {
            results.putIfAbsent(key.canonicalized(), alias(key, key.name(), key.exprId()));
            return key;
        }
        return named(results, expression);
    }

    /** Spark's own function, which Comet knows, where that means the same. */
    private Expression builtIn(AggregateFunction function) {
        Expression first = ((Expression) function).children().headOption().getOrElse(() -> function);
        if (function instanceof DecimalSum) {
            return new Sum(first);
        }
        if (standIns && function instanceof AggregatorCall<?> call) {
            // Comet keeps each group's values in the order of their arrival, as Hive does, but not those of a whole
            // table.
            return call.site().name().equals(RuntimeMethod.COLLECT_SET.publicName()) && !keys.isEmpty()
                    ? new CollectSet(first)
                    : NativePercentiles.of(call, aggregate.child()).orElse(function);
        }
        return function;
    }

    private Expression overArguments(Expression argument) {
        return NativeSubset.has(argument) || argument.foldable() ? argument : named(arguments, argument);
    }

    private static Attribute named(Map<Expression, Alias> names, Expression expression) {
        Alias fresh = alias(expression, "part", NamedExpression.newExprId());
        // Two calls of rand() look alike, and are not the same.
        return names.computeIfAbsent(expression.deterministic() ? expression.canonicalized() : fresh, unused -> fresh)
                .toAttribute();
    }

    private static Alias alias(Expression expression, String name, ExprId id) {
        return new Alias(expression, name, id, Scala.seq(List.of()), Option.empty(), Scala.seq(List.of()));
    }
}
