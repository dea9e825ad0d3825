package dev.skep.function.builtin;

import static dev.skep.function.Declare.returns;
import static dev.skep.function.Declare.returnsTypeOf;
import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.takes;
import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.types.HiveType.Primitive.BIGINT;
import static dev.skep.types.HiveType.Primitive.DATE;
import static dev.skep.types.HiveType.Primitive.INT;
import static dev.skep.types.HiveType.Primitive.INTERVAL_DAY_TIME;
import static dev.skep.types.HiveType.Primitive.INTERVAL_YEAR_MONTH;
import static dev.skep.types.HiveType.Primitive.STRING;
import static dev.skep.types.HiveType.Primitive.TIMESTAMP;
import static dev.skep.types.HiveType.Primitive.TIMESTAMP_WITH_LOCAL_TIME_ZONE;

import dev.skep.diagnostic.SkepException;
import dev.skep.dialect.Behavior;
import dev.skep.function.Casts;
import dev.skep.function.Difference;
import dev.skep.function.Differs;
import dev.skep.function.Environment;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.function.LoweredCall;
import dev.skep.function.Lowering;
import dev.skep.function.Operands;
import dev.skep.function.Parameter;
import dev.skep.function.TimeForms;
import dev.skep.plan.Scalar;
import dev.skep.plan.Trait;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.types.HiveType;
import dev.skep.types.text.IntervalStrings;
import dev.skep.types.text.JvmClock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/** Functions of times of day, time zones and intervals. */
final class ClockFunctions {
    private static final List<String> MONTH_UNITS = List.of("year", "month", "year to month");

    static final List<FunctionDef> ALL = List.of(
            part("hour", 3600, 24),
            part("minute", 60, 60),
            part("second", 1, 60),
            floor("year"),
            floor("quarter"),
            floor("month"),
            floor("week"),
            floor("day"),
            floor("hour"),
            floor("minute"),
            floor("second"),
            scalar("current_timestamp", takes(), returns(TIMESTAMP), ClockFunctions::now)
                    .with(Trait.PRINTS_AS_WRITTEN)
                    .with(Trait.READS_CLOCK)
                    .doc("current_timestamp", "When the statement began, in the session's zone."),
            scalar("current_date", takes(), returns(DATE), call -> call.times().date(now(call)))
                    .with(Trait.PRINTS_AS_WRITTEN)
                    .with(Trait.READS_CLOCK)
                    .doc("current_date", "The day on which the statement began, in the session's zone."),
            zoneShift("from_utc_timestamp", RuntimeMethod.FROM_UTC)
                    .differs(Difference.ZONE_NAME)
                    .doc(
                            "from_utc_timestamp(time, zone)",
                            "The zone's wall clock at a UTC time. An unknown zone is UTC."),
            zoneShift("to_utc_timestamp", RuntimeMethod.TO_UTC)
                    .differs(Difference.ZONE_NAME)
                    .changes(Behavior.TIMES_IN_JVM_ZONE)
                    .doc(
                            "to_utc_timestamp(time, zone)",
                            "The UTC time of a zone's wall clock. An unknown zone is UTC."),
            scalar(
                            "to_epoch_milli",
                            takes(TIMESTAMP).or(takes(TIMESTAMP_WITH_LOCAL_TIME_ZONE)),
                            returns(BIGINT),
                            call -> call.times().epochMillis(call.arg(0)))
                    .doc("to_epoch_milli(time)", "The milliseconds since 1970, taking a TIMESTAMP as UTC."),
            scalar(
                            "internal_interval",
                            ClockFunctions::forInterval,
                            ClockFunctions::intervalType,
                            ClockFunctions::interval)
                    .doc("INTERVAL amount unit", "An interval of years and months, or of days and time."));

    private ClockFunctions() {}

    /** Printed code asks Spark for the time, since it runs later. */
    static SparkExpr instantNow(Environment environment) {
        HiveType type = TIMESTAMP_WITH_LOCAL_TIME_ZONE;
        SparkExpr began = new SparkExpr.Literal(environment.now().truncatedTo(ChronoUnit.MILLIS), type);
        return new SparkExpr.RuntimeCall(
                RuntimeMethod.STATEMENT_TIME, List.of(began), List.of(type), type, fn("current_timestamp"));
    }

    private static SparkExpr now(LoweredCall call) {
        return call.times().wallClock(instantNow(call.environment()));
    }

    private static FunctionDef part(String name, int seconds, int cycle) {
        Lowering lowering = call -> call.typeOf(0) == INTERVAL_DAY_TIME
                ? cast(fn("%", fn("div", call.times().intervalSeconds(call.arg(0)), lit(seconds)), lit(cycle)), INT)
                : ofClock(call, name, seconds, cycle);
        Operands time = takes(TimeArguments.CLOCK).or(takes(INTERVAL_DAY_TIME));
        // Hive 2 reads a DATE as text, in which it finds no time of day.
        Operands operands =
                call -> call.has(Behavior.JDBC_TIME_TEXT) && call.types().equals(List.of(DATE))
                        ? List.of(new Scalar.Constant(null, TIMESTAMP))
                        : time.coerce(call);
        return TimeArguments.readingTimes(scalar(name, operands, returns(INT), lowering))
                .changes(
                        Behavior.JDBC_TIME_TEXT,
                        (given, result) -> given.typeOf(0) == DATE
                                || Differs.isTextUnlike(given.arg(0), text -> text.matches("[\\d-]{10} [\\d:]{8}")))
                .doc(name + "(time)", "The %s of a time, or the odd %ss of an interval.".formatted(name, name));
    }

    private static SparkExpr ofClock(LoweredCall call, String name, int seconds, int cycle) {
        SparkExpr time = TimeArguments.timeOfDay(call);
        if (call.environment().isPrinted()) {
            return fn(name, time);
        }
        SparkExpr intoCycle = fn("pmod", call.times().epochSeconds(time), lit((long) seconds * cycle));
        return cast(fn("div", intoCycle, lit((long) seconds)), INT);
    }

    private static FunctionDef floor(String unit) {
        Lowering lowering = call -> {
            TimeForms times = call.times();
            boolean isInstant = call.type() != TIMESTAMP;
            SparkExpr wallClock = isInstant ? times.wallClock(call.arg(0)) : call.arg(0);
            SparkExpr start = times.fromSpark(fn("date_trunc", lit(unit), times.forSpark(wallClock)));
            return isInstant ? times.instant(start) : start;
        };
        return scalar(
                        "floor_" + unit,
                        takes(TIMESTAMP).or(takes(TIMESTAMP_WITH_LOCAL_TIME_ZONE)),
                        returnsTypeOf(0),
                        lowering)
                .doc(
                        "floor(time TO %s)".formatted(unit.toUpperCase(Locale.ROOT)),
                        "The start of the time's %s.".formatted(unit));
    }

    private static FunctionDef zoneShift(String name, RuntimeMethod inRuntime) {
        Parameter time = Parameter.casting("timestamp", type -> Casts.isLegal(type, TIMESTAMP), TIMESTAMP);
        Lowering printed = call -> call.constant(1)
                // Spark takes a repeated hour for its first occurrence.
                .filter(zone -> inRuntime == RuntimeMethod.FROM_UTC
                        || !call.has(Behavior.TIMES_IN_JVM_ZONE)
                        || !new JvmClock(TimeZone.getTimeZone((String) zone).toZoneId()).hasGaps())
                .map(zone -> TimeZone.getTimeZone((String) zone).toZoneId().getId())
                .map(zone -> cast(fn(name, call.arg(0), lit(zone)), TIMESTAMP))
                .orElseGet(() -> call.inRuntime(inRuntime));
        return scalar(name, takes(time, Parameter.TEXT), returns(TIMESTAMP), TimeForms.either(printed, inRuntime));
    }

    /** The unit, and the amount. A constant amount becomes the interval itself. */
    private static List<Scalar> forInterval(Invocation call) {
        Parameter exact = Parameter.matching(
                "integer, decimal or string", type -> type.isText() || (type.isNumeric() && !type.isFloating()));
        List<Scalar> args = takes(Parameter.of(STRING).constant(), exact).coerce(call);
        Scalar text = Casts.to(args.get(1), STRING);
        if (text instanceof Scalar.Constant constant && constant.value() instanceof String amount) {
            try {
                Object interval = IntervalStrings.of(amount, unit(call.arg(0)));
                return List.of(args.get(0), Casts.time(interval, intervalType(call), call.settings()));
            } catch (SkepException e) {
                throw e.at(call.span());
            }
        }
        boolean counts = args.get(1).type().isIntegral() && !unit(call.arg(0)).contains(" to ");
        return counts ? args : List.of(args.get(0), text);
    }

    private static String unit(Scalar constant) {
        return String.valueOf(((Scalar.Constant) constant).value());
    }

    private static HiveType intervalType(Invocation call) {
        return MONTH_UNITS.contains(unit(call.arg(0))) ? INTERVAL_YEAR_MONTH : INTERVAL_DAY_TIME;
    }

    private static SparkExpr interval(LoweredCall call) {
        if (call.typeOf(1).isIntegral()) {
            SparkExpr one = new SparkExpr.Literal(
                    IntervalStrings.of("1", unit(call.operands().get(0))), call.type());
            return call.type().isInTicks() && !call.environment().isPrinted()
                    ? new SparkExpr.RuntimeCall(
                            RuntimeMethod.INTERVAL_TIMES,
                            List.of(one, cast(call.arg(1), BIGINT)),
                            List.of(call.type(), BIGINT),
                            call.type(),
                            null)
                    : fn("*", one, call.arg(1));
        }
        return call.typeOf(1).isInterval() ? call.arg(1) : call.inRuntime(RuntimeMethod.INTERVAL);
    }
}
