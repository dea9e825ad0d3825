package dev.skep.lowering;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.function.Casts;
import dev.skep.function.Environment;
import dev.skep.function.FunctionDef;
import dev.skep.function.LoweredCall;
import dev.skep.function.TimeForms;
import dev.skep.function.ValidText;
import dev.skep.plan.Callee;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.Trait;
import dev.skep.plan.spark.Spark;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.types.HiveType;
import java.util.List;
import java.util.function.BiFunction;

/** Lowers one statement's expressions. Running and printing both go through here. */
public final class ExpressionLowering implements Scalar.Visitor<SparkExpr> {

    private final Environment environment;
    private final BiFunction<Scalar, SparkExpr, SparkExpr> finish;

    public ExpressionLowering(Environment environment) {
        this(environment, (scalar, lowered) -> lowered);
    }

    /** @param finish sees each part with its lowering, innermost first, and gives an equivalent to use for it */
    public ExpressionLowering(Environment environment, BiFunction<Scalar, SparkExpr, SparkExpr> finish) {
        this.finish = finish;

        this.environment = environment;
    }

    public Environment environment() {
        return environment;
    }

    public SparkExpr lower(Scalar scalar) {
        return finish.apply(scalar, scalar.accept(this));
    }

    public List<SparkExpr> lower(List<Scalar> scalars) {
        return scalars.stream().map(this::lower).toList();
    }

    @Override
    public SparkExpr constant(Scalar.Constant node) {
        return new SparkExpr.Literal(node.value(), node.type());
    }

    @Override
    public SparkExpr ref(Scalar.Ref node) {
        return new SparkExpr.Ref(node.column());
    }

    @Override
    public SparkExpr cast(Scalar.Cast node) {
        // Analysis has left the constants whose conversion depends on the dialect.
        if (node.operand() instanceof Scalar.Constant
                && Casts.to(node.operand(), node.type()) instanceof Scalar.Cast
                && Casts.to(node.operand(), node.type(), environment.dialect()) instanceof Scalar.Constant folded) {
            return lower(folded);
        }
        return CastLowering.lower(lower(node.operand()), node.operand().type(), node.type(), environment);
    }

    @Override
    public SparkExpr call(Scalar.Call node) {
        return apply(node.function(), node.args(), false, false, node.type());
    }

    @Override
    public SparkExpr and(Scalar.And node) {
        return Spark.joined("and", lower(node.terms()));
    }

    @Override
    public SparkExpr or(Scalar.Or node) {
        return ComparisonLowering.anyOf(lower(node.terms()));
    }

    @Override
    public SparkExpr not(Scalar.Not node) {
        return Spark.fn("not", lower(node.operand()));
    }

    @Override
    public SparkExpr isNull(Scalar.IsNull node) {
        return Spark.fn(node.negated() ? "isnotnull" : "isnull", lower(node.operand()));
    }

    @Override
    public SparkExpr comparison(Scalar.Comparison node) {
        return comparisons().lower(node.operator(), side(node.left()), side(node.right()));
    }

    @Override
    public SparkExpr between(Scalar.Between node) {
        return comparisons().between(side(node.operand()), side(node.low()), side(node.high()), environment.spark());
    }

    @Override
    public SparkExpr in(Scalar.In node) {
        return Spark.fn("in", lower(Scalars.children(node)));
    }

    @Override
    public SparkExpr pin(Scalar.Pin node) {
        return Spark.when(Spark.fn(">=", Spark.fn("spark_partition_id"), Spark.lit(0)), lower(node.operand()), null);
    }

    @Override
    public SparkExpr inForm(Scalar.InForm node) {
        return new FormLowering(node.form()).lower(lower(node.operand()), node.type());
    }

    @Override
    public SparkExpr groupingBits(Scalar.GroupingBits node) {
        throw new SkepException(Code.INVALID_QUERY, "grouping needs GROUPING SETS, ROLLUP or CUBE");
    }

    @Override
    public SparkExpr field(Scalar.Field node) {
        return new SparkExpr.Field(lower(node.operand()), node.name());
    }

    @Override
    public SparkExpr aggregate(Scalar.Aggregate node) {
        return apply(node.function(), node.args(), node.distinct(), false, node.type());
    }

    SparkExpr windowed(Scalar.Aggregate node) {
        return apply(node.function(), node.args(), node.distinct(), true, node.type());
    }

    @Override
    public SparkExpr over(Scalar.Over node) {
        return new WindowLowering(
                        this, node, FunctionDef.of(node.function().function()).kind())
                .lower();
    }

    @Override
    public SparkExpr subquery(Scalar.Subquery node) {
        return new SparkExpr.Subquery(node.kind(), lower(node.operands()), node.query());
    }

    private SparkExpr apply(Callee function, List<Scalar> args, boolean distinct, boolean windowed, HiveType type) {
        List<SparkExpr> lowered = args.stream()
                .map(arg -> function.has(Trait.DECODES_TEXT) && ValidText.isInDoubt(arg)
                        ? ValidText.of(lower(arg), environment)
                        : lower(arg))
                .toList();
        return FunctionDef.of(function)
                .lower(new LoweredCall(function.name(), args, lowered, distinct, windowed, type, environment));
    }

    private ComparisonLowering comparisons() {
        return new ComparisonLowering(new TimeForms(environment));
    }

    private ComparisonLowering.Side side(Scalar operand) {
        return new ComparisonLowering.Side(operand, lower(operand));
    }
}
