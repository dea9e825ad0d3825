package dev.skep.lowering;

import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.when;

import dev.skep.function.TimeForms;
import dev.skep.plan.Form;
import dev.skep.plan.Relational;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.spark.Spark;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Hive's comparisons in Spark's terms. Spark orders NaN and the two zeros as Hive does. */
record ComparisonLowering(TimeForms times) {
    private static final int FEW_TERMS = 20;

    /** An operand, before and after its lowering. */
    record Side(Scalar value, SparkExpr lowered) {
        HiveType type() {
            return value.type();
        }
    }

    SparkExpr lower(Relational operator, Side left, Side right) {
        if (operator == Relational.NOT_EQUAL) {
            return fn("not", equal(Relational.EQUAL, left, right));
        }
        return operator.isEquality() ? equal(operator, left, right) : compare(operator, left, right);
    }

    /**
     * Spark's own BETWEEN computes its operand once, and the two comparisons of a bare column are pushed down. That of
     * Spark 3.5 computes it twice, so there a random operand is drawn into an array.
     */
    SparkExpr between(Side operand, Side low, Side high, SparkVersion spark) {
        if (operand.lowered() instanceof SparkExpr.Ref
                || DayComparison.column(operand.lowered()).isPresent()
                || !operand.type().equals(low.type())
                || !operand.type().equals(high.type())
                || (spark == SparkVersion.V3_5 && Scalars.isDeterministic(operand.value()))) {
            return fn("and", compare(Relational.AT_LEAST, operand, low), compare(Relational.AT_MOST, operand, high));
        } else if (spark == SparkVersion.V3_5) {
            SparkExpr drawn = Spark.parameter("drawn");
            SparkExpr test = fn("and", fn(">=", drawn, low.lowered()), fn("<=", drawn, high.lowered()));
            return fn("array_max", fn("transform", fn("array", operand.lowered()), Spark.lambda(test, "drawn")));
        }
        return fn("between", operand.lowered(), low.lowered(), high.lowered());
    }

    static SparkExpr anyOf(List<SparkExpr> terms) {
        return Spark.joined("or", terms.size() > FEW_TERMS ? withLists(terms) : terms);
    }

    /** Spark is slow to optimise and compile hundreds of {@code x = 1 OR x = 2}, and looks a list up in a hash set. */
    private static List<SparkExpr> withLists(List<SparkExpr> terms) {
        Map<SparkExpr, List<SparkExpr>> lists = new LinkedHashMap<>();
        List<SparkExpr> others = new ArrayList<>();
        for (SparkExpr term : terms) {
            if (term instanceof SparkExpr.Builtin test
                    && test.name().equals("=")
                    && test.args().get(0) instanceof SparkExpr.Ref column
                    && test.args().get(1) instanceof SparkExpr.Literal value
                    && !value.type().isFloating()) {
                lists.computeIfAbsent(column, first -> new ArrayList<>(List.of(first)))
                        .add(value);
            } else {
                others.add(term);
            }
        }
        return Stream.concat(lists.values().stream().map(list -> fn("in", list)), others.stream())
                .toList();
    }

    private SparkExpr equal(Relational operator, Side left, Side right) {
        HiveType type = left.type();
        if (type.contains(HiveType.MapType.class::isInstance)) {
            FormLowering identity = new FormLowering(Form.IDENTITY);
            return fn(operator.symbol(), identity.lower(left.lowered(), type), identity.lower(right.lowered(), type));
        } else if (type instanceof DecimalType && !type.equals(right.type())) {
            // Spark's rounded comparison still serves a join as its key.
            SparkExpr exact = compare(Relational.EQUAL, left, right);
            return fn(
                    "and",
                    fn(operator.symbol(), left.lowered(), right.lowered()),
                    operator == Relational.EQUAL ? exact : fn("coalesce", exact, lit(true)));
        }
        return plain(operator, left, right);
    }

    private SparkExpr plain(Relational operator, Side left, Side right) {
        return new DayComparison(times)
                .of(operator, left, right)
                .orElseGet(() -> fn(operator.symbol(), left.lowered(), right.lowered()));
    }

    /**
     * Where no type holds both decimals, Spark rounds the finer one. So the coarser is cast to the finer's type, and
     * if it is too large for that, its sign decides.
     */
    private SparkExpr compare(Relational operator, Side left, Side right) {
        if (!(left.type() instanceof DecimalType a && right.type() instanceof DecimalType b) || a.equals(b)) {
            return plain(operator, left, right);
        }
        int fine = a.scale() > b.scale() ? 0 : 1;
        List<SparkExpr> sides = List.of(left.lowered(), right.lowered());
        List<SparkExpr> exact = new ArrayList<>(sides);
        exact.set(1 - fine, cast(sides.get(1 - fine), fine == 0 ? a : b));
        List<SparkExpr> bySign = new ArrayList<>(sides);
        bySign.set(fine, when(fn("isnotnull", sides.get(fine)), lit(0), null));
        return fn("coalesce", fn(operator.symbol(), exact), fn(operator.symbol(), bySign));
    }
}
