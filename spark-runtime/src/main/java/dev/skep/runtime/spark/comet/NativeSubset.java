package dev.skep.runtime.spark.comet;

import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BitwiseAnd;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.DenseRank;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Rank;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Collect;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevPop;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevSamp;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.expressions.aggregate.VariancePop;
import org.apache.spark.sql.catalyst.expressions.aggregate.VarianceSamp;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * What Comet may compute. It offers far more, but Skep's answers rest on the details of Spark's own functions, so only
 * those pass whose meaning leaves no room for a difference.
 */
final class NativeSubset {
    private static final Set<Class<?>> OPERATORS = Set.of(
            ProjectExec.class,
            FilterExec.class,
            ExpandExec.class,
            HashAggregateExec.class,
            SortAggregateExec.class,
            ObjectHashAggregateExec.class,
            SortExec.class,
            SortMergeJoinExec.class,
            ShuffledHashJoinExec.class,
            BroadcastHashJoinExec.class,
            UnionExec.class,
            WindowGroupLimitExec.class,
            TakeOrderedAndProjectExec.class,
            ShuffleExchangeExec.class,
            BroadcastExchangeExec.class);

    /** These look at no value, or only at truth values and NULLs. */
    private static final Set<Class<?>> STRUCTURAL = Set.of(
            AttributeReference.class,
            Alias.class,
            AggregateExpression.class,
            And.class,
            Or.class,
            Not.class,
            IsNull.class,
            IsNotNull.class,
            KnownFloatingPointNormalized.class,
            Count.class,
            RowNumber.class,
            Rank.class,
            DenseRank.class);

    /** These take single values of any type. Spark has made the keys of joins and groups normal where they are floats. */
    private static final Set<Class<?>> ON_SINGLE_VALUES = Set.of(
            If.class,
            CaseWhen.class,
            Coalesce.class,
            NormalizeNaNAndZero.class,
            SortOrder.class,
            HashPartitioning.class,
            RangePartitioning.class,
            UnscaledValue.class,
            MakeDecimal.class,
            BitwiseAnd.class,
            CollectList.class,
            Percentile.class,
            First.class);

    /** These compare values, which for NaN and -0.0 Spark does in a way of its own. */
    private static final Set<Class<?>> COMPARING = Set.of(
            EqualTo.class,
            EqualNullSafe.class,
            LessThan.class,
            LessThanOrEqual.class,
            GreaterThan.class,
            GreaterThanOrEqual.class,
            In.class,
            CollectSet.class,
            StartsWith.class,
            EndsWith.class,
            Contains.class);

    private static final Set<Class<?>> ARITHMETIC = Set.of(
            Add.class,
            Subtract.class,
            Multiply.class,
            Sum.class,
            Average.class,
            StddevPop.class,
            StddevSamp.class,
            VariancePop.class,
            VarianceSamp.class);

    private NativeSubset() {}

    static boolean has(SparkPlan operator) {
        if (operator instanceof BaseAggregateExec aggregate
                && !aggregate.groupingExpressions().forall(key -> isSingle(((Expression) key).dataType()))) {
            return false;
        } else if (collectsSortedRows(operator)) {
            return false;
        } else if (operator instanceof BaseJoinExec join && !join.leftKeys().forall(key -> isSingle(key.dataType()))) {
            return false;
        } else if (operator instanceof ShuffleExchangeExec shuffle
                && !(shuffle.outputPartitioning() instanceof Expression)
                && shuffle.outputPartitioning().numPartitions() > 1) {
            return false;
        }
        return OPERATORS.contains(operator.getClass())
                && holds(operator)
                && operator.children().forall(NativeSubset::holds)
                && operator.expressions().forall(NativeSubset::has);
    }

    /** A script that sorts before it collects relies on the order, which Comet does not promise once it spills. */
    private static boolean collectsSortedRows(SparkPlan operator) {
        return operator.expressions().exists(each -> each.exists(Collect.class::isInstance))
                && operator.logicalLink().forall(logical -> logical.exists(Sort.class::isInstance));
    }

    private static boolean holds(SparkPlan operator) {
        return operator.output().forall(column -> holds(column.dataType()));
    }

    private static boolean holds(DataType type) {
        return !type.existsRecursively(part -> !(isSingle(part)
                || part instanceof ArrayType
                || part instanceof MapType
                || part instanceof StructType));
    }

    static boolean has(Expression expression) {
        return !expression.exists(node -> !hasNode(node));
    }

    /** Whether Comet may compute the expression from its children. */
    static boolean hasNode(Expression node) {
        Class<?> kind = node.getClass();
        if (node instanceof Literal literal) {
            return isSingle(node.dataType()) && !(literal.value() instanceof UTF8String text && !text.isValid());
        } else if (node instanceof Cast cast) {
            return isExact(cast.child().dataType(), cast.dataType());
        } else if (STRUCTURAL.contains(kind)) {
            return true;
        } else if (ON_SINGLE_VALUES.contains(kind) || node instanceof Min || node instanceof Max) {
            return node.children().forall(child -> isSingle(child.dataType()));
        } else if (COMPARING.contains(kind)) {
            return node.children().forall(child -> isSingle(child.dataType()) && FloatComparisons.isNormal(child));
        }
        return ARITHMETIC.contains(kind) && node.children().forall(child -> child.dataType() instanceof NumericType);
    }

    private static boolean isExact(DataType from, DataType to) {
        if (isFloating(from)) {
            // Rust and Java both cut off the fraction, stop at the ends of the type, and make 0 of NaN.
            return to instanceof DoubleType || to instanceof LongType || to instanceof IntegerType;
        }
        return from instanceof IntegralType
                ? to instanceof NumericType
                : from instanceof DecimalType && to instanceof DecimalType;
    }

    static boolean isSingle(DataType type) {
        return type instanceof NumericType
                || type instanceof BooleanType
                || type instanceof DateType
                || type instanceof BinaryType
                || type.equals(DataTypes.StringType);
    }

    static boolean isFloating(DataType type) {
        return type instanceof DoubleType || type instanceof FloatType;
    }
}
