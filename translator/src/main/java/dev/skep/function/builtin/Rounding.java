package dev.skep.function.builtin;

import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.takes;
import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.types.HiveType.Primitive.BIGINT;
import static dev.skep.types.HiveType.Primitive.DOUBLE;
import static dev.skep.types.HiveType.Primitive.FLOAT;
import static dev.skep.types.HiveType.Primitive.INT;
import static dev.skep.types.HiveType.Primitive.STRING;
import static dev.skep.types.HiveType.Primitive.VOID;

import dev.skep.dialect.Behavior;
import dev.skep.function.Constants;
import dev.skep.function.Difference;
import dev.skep.function.Differs;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.function.LoweredCall;
import dev.skep.function.Lowering;
import dev.skep.function.Operands;
import dev.skep.function.Parameter;
import dev.skep.function.Result;
import dev.skep.function.Vectorized;
import dev.skep.plan.Scalar;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import java.util.ArrayList;
import java.util.List;

/** Functions that drop digits, and trunc, which also drops the days of a date. */
final class Rounding {
    private static final Parameter NUMBER = Parameter.matching("number", HiveType::isNumeric);
    private static final Parameter DECIMAL = Parameter.matching("decimal", DecimalType.class::isInstance);
    private static final Parameter PLACES =
            Parameter.casting("integer", type -> type.isIntegral() || type == VOID, INT);

    static final List<FunctionDef> ALL = List.of(
            rounding("round", RuntimeMethod.ROUND)
                    .doc("round(x[, places])", "x rounded to some places, or none; a half goes away from 0."),
            rounding("bround", RuntimeMethod.BROUND)
                    .doc("bround(x[, places])", "x rounded to some places, or none; a half goes to the even digit."),
            whole("floor").doc("floor(x)", "The largest whole number that is not above x."),
            whole("ceil").alias("ceiling").doc("ceil(x)", "The smallest whole number that is not below x."),
            TimeArguments.readingTimes(scalar(
                            "trunc",
                            Rounding::truncated,
                            Rounding::truncatedType,
                            call -> call.type() == STRING ? CalendarFunctions.firstDay(call) : truncate(call)))
                    .changes(
                            Behavior.TRUNC_KNOWS_NO_DAYS,
                            (given, result) -> result == STRING
                                    && Differs.isTextUnlike(
                                            given.arg(1), unit -> !CalendarFunctions.DAY_UNITS.contains(unit)))
                    .vectorized(Vectorized.DATE_UNIT, (given, result) -> result == STRING)
                    .changes(Behavior.TRUNC_HAS_18_PLACES, (given, result) -> result instanceof DecimalType)
                    .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                    .doc(
                            "trunc(x[, places]) or trunc(date, unit)",
                            "A number cut toward 0, or the first day of the date's 'YEAR', 'QUARTER' or 'MONTH'. With 'DD' it is the day itself."));

    private Rounding() {}

    private static FunctionDef rounding(String name, RuntimeMethod method) {
        Parameter notDecimal = Parameter.matching("number", type -> type.isIntegral() || type.isFloating());
        Parameter text = Parameter.casting("string", type -> type.isText() || type == VOID, DOUBLE);
        Operands operands = takes(DECIMAL)
                .optional(PLACES.constant())
                .or(takes(notDecimal).optional(PLACES), takes(text).optional(PLACES));
        return scalar(name, operands, Rounding::roundedType, call -> round(name, method, call))
                .vectorized(Vectorized.ROUNDING, (given, result) -> result.isFloating())
                .differs(
                        Difference.DECIMAL_SCALE,
                        (given, result) -> result instanceof DecimalType to
                                && given.typeOf(0) instanceof DecimalType from
                                && to.scale() > from.scale());
    }

    private static FunctionDef whole(String name) {
        Result result = call -> call.typeOf(0) instanceof DecimalType decimal
                ? bounded(decimal.precision() - decimal.scale() + 1, 0)
                : BIGINT;
        Lowering lowering = call -> call.typeOf(0) instanceof DecimalType decimal && decimal.scale() == 0
                ? cast(call.arg(0), call.type())
                : fn(name, call.args());
        return scalar(name, takes(DECIMAL).or(takes(DOUBLE)), result, lowering);
    }

    private static int places(Invocation call) {
        return call.args().size() > 1
                ? Constants.integer(call.arg(1)).orElse(0L).intValue()
                : 0;
    }

    private static HiveType roundedType(Invocation call) {
        if (!(call.typeOf(0) instanceof DecimalType decimal)) {
            return call.typeOf(0);
        }
        int carry = places(call) < decimal.scale() ? 1 : 0;
        return bounded(decimal.precision() - decimal.scale() + carry, places(call));
    }

    /** The places of a decimal decide its type, so Hive computes them first unless they read a column. */
    private static List<Scalar> truncated(Invocation call) {
        List<Scalar> args = takes(NUMBER)
                .optional(PLACES)
                .or(takes(TimeArguments.DAY, Parameter.of(STRING)))
                .coerce(call);
        if (args.size() > 1 && call.typeOf(0) instanceof DecimalType && Constants.isFixed(args.get(1))) {
            return takes(DECIMAL, PLACES.constant()).coerce(call);
        }
        return args;
    }

    private static HiveType truncatedType(Invocation call) {
        if (call.typeOf(0) instanceof DecimalType decimal) {
            return call.has(Behavior.TRUNC_HAS_18_PLACES)
                    ? new DecimalType(DecimalType.MAX_PRECISION, 18)
                    : bounded(decimal.precision() - decimal.scale(), places(call));
        }
        return call.typeOf(0).isNumeric() ? call.typeOf(0) : STRING;
    }

    private static DecimalType bounded(int whole, int places) {
        int scale = Math.min(Math.max(places, 0), DecimalType.MAX_PRECISION);
        return new DecimalType(Math.min(Math.max(whole + scale, 1), DecimalType.MAX_PRECISION), scale);
    }

    /** Spark rounds only to a constant number of places, fails on overflow, and types a decimal's result differently. */
    private static SparkExpr round(String name, RuntimeMethod method, LoweredCall call) {
        boolean mayOverflow = call.typeOf(0).equals(new DecimalType(DecimalType.MAX_PRECISION, 0));
        if (call.args().size() > 1 && (mayOverflow || !(call.operands().get(1) instanceof Scalar.Constant))) {
            return call.inRuntime(method);
        }
        List<SparkExpr> args = new ArrayList<>(call.args());
        if (call.type() == FLOAT) {
            args.set(0, cast(call.arg(0), DOUBLE));
        }
        if (call.type().isFloating()
                && method == RuntimeMethod.ROUND
                && !call.environment().isPrinted()) {
            SparkExpr places = args.size() > 1 ? args.get(1) : lit(0);
            return cast(
                    new SparkExpr.RuntimeCall(method, List.of(args.get(0), places), List.of(DOUBLE, INT), DOUBLE, null),
                    call.type());
        }
        return call.type() == FLOAT || call.type() instanceof DecimalType
                ? cast(fn(name, args), call.type())
                : fn(name, args);
    }

    private static SparkExpr truncate(LoweredCall call) {
        SparkExpr places = call.args().size() > 1 ? call.arg(1) : lit(0);
        return new SparkExpr.RuntimeCall(
                RuntimeMethod.TRUNCATE, List.of(call.arg(0), places), List.of(call.typeOf(0), INT), call.type(), null);
    }
}
