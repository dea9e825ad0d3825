package dev.skep.function.builtin;

import static dev.skep.function.Declare.returns;
import static dev.skep.function.Declare.returnsTypeOf;
import static dev.skep.function.Declare.runtime;
import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.spark;
import static dev.skep.function.Declare.takes;
import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.nullOf;
import static dev.skep.plan.spark.Spark.when;
import static dev.skep.types.HiveType.Primitive.BIGINT;
import static dev.skep.types.HiveType.Primitive.DOUBLE;
import static dev.skep.types.HiveType.Primitive.INT;
import static dev.skep.types.HiveType.Primitive.SMALLINT;
import static dev.skep.types.HiveType.Primitive.STRING;
import static dev.skep.types.HiveType.Primitive.TINYINT;
import static dev.skep.types.HiveType.Primitive.VOID;

import dev.skep.dialect.Behavior;
import dev.skep.function.Branches;
import dev.skep.function.Casts;
import dev.skep.function.Difference;
import dev.skep.function.Differs;
import dev.skep.function.Folding;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.function.LoweredCall;
import dev.skep.function.Lowering;
import dev.skep.function.Operands;
import dev.skep.function.Parameter;
import dev.skep.function.Result;
import dev.skep.function.TimeForms;
import dev.skep.function.Vectorized;
import dev.skep.plan.Scalar;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.settings.TypeSettings;
import dev.skep.types.Coercion;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import java.math.MathContext;
import java.util.List;
import java.util.function.BinaryOperator;

/** The operators on numbers, and + and - on dates and intervals. Integers wrap, and division by zero is NULL. */
final class Arithmetic {
    /** When a decimal result needs more than 38 digits, its fraction shrinks, but not below this. */
    private static final int KEPT_SCALE = 6;

    private static final Parameter INTEGER = Parameter.matching("integer", type -> type.isIntegral() || type == VOID);

    private static final Differs DATE_AND_DAYS = Differs.between(
            type -> type == HiveType.Primitive.DATE, arg -> arg.type() == HiveType.Primitive.INTERVAL_DAY_TIME);

    static final List<FunctionDef> ALL = List.of(
            additive("+")
                    .differs(Difference.DATE_PLUS_DAYS, DATE_AND_DAYS)
                    .folding(Folding.ofIntegers(x -> x.get(0) + x.get(1)))
                    .doc("a + b", "The sum of two numbers or intervals, or a later date or time."),
            additive("-")
                    .differs(Difference.DATE_PLUS_DAYS, DATE_AND_DAYS)
                    .folding(Folding.ofIntegers(x -> x.get(0) - x.get(1)))
                    .doc("a - b", "The difference of two numbers, times or intervals, or an earlier date or time."),
            binary("*", Arithmetic::product, Arithmetic::multiply)
                    .folding(Folding.ofIntegers(x -> x.get(0) * x.get(1)))
                    .doc("a * b", "The product."),
            scalar("/", Arithmetic::forDivision, result(Arithmetic::quotient), Arithmetic::divide)
                    .doc("a / b", "The quotient, as a DOUBLE unless a DECIMAL takes part; NULL if b is 0."),
            binary("%", Arithmetic::remainder, Arithmetic::mod)
                    .alias("mod")
                    .doc("a % b", "The remainder, with the sign of a; NULL if b is 0."),
            binary("pmod", Arithmetic::modulus, Arithmetic::pmod)
                    .vectorized(Vectorized.DECIMAL_PMOD, (given, result) -> result instanceof DecimalType)
                    .doc("pmod(a, b)", "The remainder, with the sign of b; NULL if b is 0."),
            scalar("div", takes(BIGINT, BIGINT), returns(BIGINT), Arithmetic::div)
                    .doc("a DIV b", "The quotient of two integers, without its fraction."),
            scalar("negative", Arithmetic::signed, returnsTypeOf(0), Arithmetic::negative)
                    .folding(Folding.ofIntegers(x -> -x.get(0)))
                    .doc("-a", "The number or interval with the opposite sign."),
            scalar("positive", Arithmetic::signed, returnsTypeOf(0), call -> call.arg(0))
                    .doc("+a", "The number or interval itself."),
            bitwise("&").doc("a & b", "The bits that are set in both integers."),
            bitwise("|").doc("a | b", "The bits that are set in either integer."),
            bitwise("^").doc("a ^ b", "The bits that are set in just one of the integers."),
            scalar("~", takes(INTEGER), returnsTypeOf(0), orNull(spark("~")))
                    .doc("~a", "The integer with every bit flipped."),
            shift("shiftleft", "to the left"),
            shift("shiftright", "to the right, keeping the sign"),
            shift("shiftrightunsigned", "to the right, filling with zeros"));

    private Arithmetic() {}

    private static FunctionDef binary(String name, BinaryOperator<DecimalType> decimal, Lowering lowering) {
        return scalar(name, Arithmetic::numbers, result(decimal), orNull(lowering));
    }

    private static FunctionDef additive(String name) {
        Result numeric = result(Arithmetic::sum);
        return scalar(
                        name,
                        call -> TimeArithmetic.applies(call) ? TimeArithmetic.operands(call) : numbers(call),
                        call -> TimeArithmetic.applies(call) ? TimeArithmetic.result(call) : numeric.of(call),
                        call -> call.type().isDateTime() || call.type().isInterval()
                                ? TimeArithmetic.lower(call)
                                : orNull(spark(name)).lower(call))
                .changes(
                        Behavior.TIMES_IN_JVM_ZONE,
                        (given, result) ->
                                result.isInTicks() && given.types().stream().anyMatch(HiveType::isDateTime));
    }

    private static FunctionDef bitwise(String name) {
        Operands operands = call -> Branches.unify(takes(INTEGER, INTEGER).coerce(call), call.span());
        return scalar(name, operands, returnsTypeOf(0), orNull(spark(name)));
    }

    private static FunctionDef shift(String name, String direction) {
        return scalar(name, takes(INT, INT).or(takes(BIGINT, INT)), returnsTypeOf(0), spark(name))
                .doc(name + "(a, n)", "The integer's bits moved n places %s.".formatted(direction));
    }

    private static SparkExpr negative(LoweredCall call) {
        Lowering bySpark = orNull(signChange("negative", RuntimeMethod.NEGATIVE));
        return (call.type().isInTicks() ? TimeForms.either(bySpark, RuntimeMethod.INTERVAL_NEGATED) : bySpark)
                .lower(call);
    }

    /** Spark's own negative and abs round a decimal to 34 digits. */
    static Lowering signChange(String name, RuntimeMethod exact) {
        Lowering byText = call -> {
            SparkExpr text = cast(call.arg(0), STRING);
            SparkExpr signed = name.equals("abs") ? text : fn("concat", lit("-"), text);
            return cast(fn("regexp_replace", signed, lit(name.equals("abs") ? "^-" : "^--"), lit("")), call.type());
        };
        return call -> call.type() instanceof DecimalType decimal
                        && decimal.precision() > MathContext.DECIMAL128.getPrecision()
                ? runtime(exact).orPlain(byText).lower(call)
                : fn(name, call.args());
    }

    /** Spark would choose a type for arithmetic on nothing but NULL. */
    private static Lowering orNull(Lowering lowering) {
        return call -> call.type() == VOID ? nullOf(VOID) : lowering.lower(call);
    }

    private static List<Scalar> signed(Invocation call) {
        Parameter signed =
                Parameter.matching("number or interval", type -> type.isNumeric() || type.isInterval() || type == VOID);
        return takes(signed).or(takes(DOUBLE)).coerce(call);
    }

    /** Two decimals keep their own types, from which the result's follows. Anything else comes to one type. */
    private static List<Scalar> numbers(Invocation call) {
        if (call.args().size() != 2 || !call.args().stream().allMatch(arg -> Coercion.isImplicit(arg.type(), DOUBLE))) {
            throw call.wrongArguments("two numbers");
        }
        HiveType common = Coercion.forComparison(numeric(call.typeOf(0)), numeric(call.typeOf(1)))
                .orElseThrow();
        if (common instanceof DecimalType) {
            return call.typeOf(0) == VOID || call.typeOf(1) == VOID ? all(call, DOUBLE) : decimals(call);
        }
        return all(call, common);
    }

    private static List<Scalar> forDivision(Invocation call) {
        HiveType type = numbers(call).get(0).type();
        boolean exact = type instanceof DecimalType
                || (call.typeOf(0).isIntegral()
                        && call.typeOf(1).isIntegral()
                        && !call.settings().get(TypeSettings.COMPATIBILITY).equals("0.12"));
        return exact ? decimals(call) : all(call, DOUBLE);
    }

    private static HiveType numeric(HiveType type) {
        return type.isText() ? DOUBLE : type;
    }

    private static List<Scalar> all(Invocation call, HiveType type) {
        return call.args().stream().map(arg -> Casts.to(arg, type)).toList();
    }

    private static List<Scalar> decimals(Invocation call) {
        return call.args().stream()
                .map(arg -> Casts.to(arg, Branches.decimalType(arg)))
                .toList();
    }

    private static Result result(BinaryOperator<DecimalType> decimal) {
        return call -> call.typeOf(0) instanceof DecimalType a && call.typeOf(1) instanceof DecimalType b
                ? decimal.apply(a, b)
                : call.typeOf(0);
    }

    // Spark took these four rules from Hive, so its operators give these types unasked.

    private static DecimalType sum(DecimalType a, DecimalType b) {
        return bounded(Math.max(whole(a), whole(b)) + 1, Math.max(a.scale(), b.scale()));
    }

    private static DecimalType product(DecimalType a, DecimalType b) {
        return bounded(whole(a) + whole(b) + 1, a.scale() + b.scale());
    }

    private static DecimalType quotient(DecimalType a, DecimalType b) {
        return bounded(whole(a) + b.scale(), Math.max(KEPT_SCALE, a.scale() + b.precision() + 1));
    }

    private static DecimalType remainder(DecimalType a, DecimalType b) {
        return bounded(Math.min(whole(a), whole(b)), Math.max(a.scale(), b.scale()));
    }

    private static DecimalType modulus(DecimalType a, DecimalType b) {
        int scale = Math.max(a.scale(), b.scale());
        return new DecimalType(Math.min(Math.max(whole(a), whole(b)) + scale, DecimalType.MAX_PRECISION), scale);
    }

    private static int whole(DecimalType type) {
        return type.precision() - type.scale();
    }

    private static DecimalType bounded(int whole, int scale) {
        int most = DecimalType.MAX_PRECISION;
        return whole + scale <= most
                ? new DecimalType(whole + scale, scale)
                : new DecimalType(most, Math.max(most - whole, Math.min(scale, KEPT_SCALE)));
    }

    /** Hive never rounds a product to 38 digits, but gives NULL. That shows only if the type has lost places. */
    private static SparkExpr multiply(LoweredCall call) {
        boolean losesPlaces = call.type() instanceof DecimalType result
                && call.typeOf(0) instanceof DecimalType a
                && call.typeOf(1) instanceof DecimalType b
                && result.scale() < a.scale() + b.scale()
                && a.precision() + b.precision() > DecimalType.MAX_PRECISION;
        return losesPlaces ? call.inRuntime(RuntimeMethod.MULTIPLY) : fn("*", call.args());
    }

    private static SparkExpr divide(LoweredCall call) {
        return call.type() instanceof DecimalType ? call.quicker("/", RuntimeMethod.DIVIDE) : fn("/", call.args());
    }

    /** Spark fails where the quotient that it discards has too many digits. */
    private static SparkExpr mod(LoweredCall call) {
        boolean mayFail = call.typeOf(0) instanceof DecimalType a
                && call.typeOf(1) instanceof DecimalType b
                && whole(a) + b.scale() > DecimalType.MAX_PRECISION;
        return (mayFail ? runtime(RuntimeMethod.MOD).orPlain(spark("%")) : spark("%")).lower(call);
    }

    /** Spark's pmod is Hive's only for a positive divisor that is too small to overflow. */
    private static SparkExpr pmod(LoweredCall call) {
        long divisor =
                call.constant(1).map(value -> ((Number) value).longValue()).orElse(0L);
        if (call.type().isIntegral() && divisor > 0 && divisor <= Integer.MAX_VALUE / 2) {
            return fn("pmod", call.args());
        } else if (call.type() instanceof DecimalType decimal && decimal.precision() == DecimalType.MAX_PRECISION) {
            // The sum below would lose places.
            return call.inRuntime(RuntimeMethod.PMOD);
        }
        boolean narrow = call.type() == TINYINT || call.type() == SMALLINT;
        SparkExpr b = narrow ? cast(call.arg(1), INT) : call.arg(1);
        SparkExpr remainder = fn("%", fn("+", fn("%", call.arg(0), b), b), b);
        return narrow || call.type() instanceof DecimalType ? cast(remainder, call.type()) : remainder;
    }

    /** Hive fails on a zero divisor, where Spark gives NULL. */
    private static SparkExpr div(LoweredCall call) {
        SparkExpr quotient = fn("div", call.args());
        if (call.constant(1).filter(divisor -> !divisor.equals(0L)).isPresent()) {
            return quotient;
        }
        SparkExpr byZero = fn("and", fn("isnotnull", call.arg(0)), fn("=", call.arg(1), lit(0L)));
        return runtime(RuntimeMethod.DIV)
                .orPlain(same -> when(byZero, fn("raise_error", lit("DIV by zero")), quotient))
                .lower(call);
    }
}
