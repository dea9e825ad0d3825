package dev.skep.function.builtin;

import static dev.skep.function.Declare.returns;
import static dev.skep.function.Declare.returnsTypeOf;
import static dev.skep.function.Declare.runtime;
import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.spark;
import static dev.skep.function.Declare.takes;
import static dev.skep.function.builtin.TimeArguments.AS_DATE;
import static dev.skep.function.builtin.TimeArguments.CLOCK;
import static dev.skep.function.builtin.TimeArguments.DAY;
import static dev.skep.function.builtin.TimeArguments.clock;
import static dev.skep.function.builtin.TimeArguments.day;
import static dev.skep.function.builtin.TimeArguments.readingDays;
import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.when;
import static dev.skep.types.HiveType.Primitive.BIGINT;
import static dev.skep.types.HiveType.Primitive.BOOLEAN;
import static dev.skep.types.HiveType.Primitive.DATE;
import static dev.skep.types.HiveType.Primitive.DOUBLE;
import static dev.skep.types.HiveType.Primitive.INT;
import static dev.skep.types.HiveType.Primitive.INTERVAL_DAY_TIME;
import static dev.skep.types.HiveType.Primitive.INTERVAL_YEAR_MONTH;
import static dev.skep.types.HiveType.Primitive.STRING;
import static dev.skep.types.HiveType.Primitive.TIMESTAMP;

import dev.skep.dialect.Behavior;
import dev.skep.function.Casts;
import dev.skep.function.Difference;
import dev.skep.function.Differs;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.function.LoweredCall;
import dev.skep.function.Operands;
import dev.skep.function.Parameter;
import dev.skep.function.TimeForms;
import dev.skep.plan.Scalar;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.Spark;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.types.HiveType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Functions of days, weeks and months. Several give their date as a STRING, as they did before Hive had dates. */
final class CalendarFunctions {
    private static final Parameter AN_INT = Parameter.of(INT);
    private static final Parameter TEXT = Parameter.of(STRING);

    /** Hive's units, in capitals only, and Spark's names for them. */
    private static final Map<String, String> UNITS = new TreeMap<>(Map.of(
            "YEAR", "year", "YYYY", "year", "YY", "year", "QUARTER", "quarter", "Q", "quarter", "MONTH", "month", "MON",
            "month", "MM", "month"));

    /** Hive's row mode gives NULL for these, and its vectorized mode the day. */
    static final List<String> DAY_UNITS = List.of("DD", "dd", "DAY", "day");

    static final List<FunctionDef> ALL = Stream.of(
                    part("year", INTERVAL_YEAR_MONTH, months -> fn("div", months, lit(12)))
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("year(date)", "The year of a date, or the whole years of an interval."),
                    scalar("quarter", readingDays(takes(AS_DATE)), returns(INT), spark("quarter"))
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("quarter(date)", "The quarter of the year, from 1 to 4."),
                    part("month", INTERVAL_YEAR_MONTH, months -> fn("%", months, lit(12)))
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("month(date)", "The month of a date, from 1 to 12, or the odd months of an interval."),
                    part("day", INTERVAL_DAY_TIME, seconds -> fn("div", seconds, lit(86_400)))
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .alias("dayofmonth")
                            .doc("day(date)", "The day of the month, or the whole days of an interval."),
                    scalar(
                                    "dayofweek",
                                    takes(DAY),
                                    returns(INT),
                                    call -> fn("dayofweek", call.times().counted(day(call, 0))))
                            .doc("dayofweek(date)", "The day of the week, from 1 for Sunday to 7 for Saturday."),
                    scalar("weekofyear", readingDays(takes(AS_DATE)), returns(INT), CalendarFunctions::weekOfYear)
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("weekofyear(date)", "The number of the ISO week."),
                    scalar("to_date", readingDays(takes(AS_DATE)), returns(DATE), call -> call.arg(0))
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("to_date(time)", "The date of a timestamp or string."),
                    shift("date_add")
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("date_add(date, days)", "The date some days later."),
                    shift("date_sub")
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("date_sub(date, days)", "The date some days earlier."),
                    scalar(
                                    "datediff",
                                    TimeArguments.countingDays(takes(AS_DATE, AS_DATE)),
                                    returns(INT),
                                    call -> fn(
                                            "datediff",
                                            call.times().counted(call.arg(0)),
                                            call.times().counted(call.arg(1))))
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("datediff(end, start)", "The days from one date to another."),
                    scalar(
                                    "last_day",
                                    readingDays(takes(AS_DATE)),
                                    returns(STRING),
                                    call -> call.times().text(fn("last_day", call.args())))
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc("last_day(date)", "The last day of the date's month."),
                    scalar("next_day", readingDays(takes(AS_DATE, TEXT)), returns(STRING), CalendarFunctions::nextDay)
                            .doc(
                                    "next_day(date, weekday)",
                                    "The first later day that is a 'MO', 'TUE', 'Wednesday' and so on."),
                    scalar("add_months", CalendarFunctions::forAddMonths, returns(STRING), CalendarFunctions::addMonths)
                            .differs(Difference.MONTH_END)
                            .doc(
                                    "add_months(date, months[, pattern])",
                                    "The date some months later. A month's last day stays last."),
                    scalar(
                                    "months_between",
                                    takes(CLOCK, CLOCK)
                                            .optional(Parameter.of(BOOLEAN).constant()),
                                    returns(DOUBLE),
                                    CalendarFunctions::monthsBetween)
                            .differs(Difference.TEXT_AS_TIME, Differs.ON_ODD_TIME)
                            .doc(
                                    "months_between(end, start[, rounded])",
                                    "The months from one time to another, at 31 days a month, to 8 places by default."),
                    scalar(
                                    "datetime_legacy_hybrid_calendar",
                                    takes(DATE).or(takes(TIMESTAMP)),
                                    returnsTypeOf(0),
                                    runtime(RuntimeMethod.IN_HYBRID_CALENDAR))
                            .doc(
                                    "datetime_legacy_hybrid_calendar(time)",
                                    "The same day in the calendar that is Julian before 1582."))
            .map(TimeArguments::readingTimes)
            .toList();

    private CalendarFunctions() {}

    /** {@code trunc} of a date. */
    static SparkExpr firstDay(LoweredCall call) {
        if (call.has(Behavior.TRUNC_KNOWS_NO_DAYS)
                || call.text(1).filter(unit -> !DAY_UNITS.contains(unit)).isPresent()) {
            return startOfUnit(call);
        }
        SparkExpr day = call.times().text(day(call, 0));
        List<SparkExpr> isDay = Stream.concat(
                        Stream.of(call.arg(1)), DAY_UNITS.stream().map(Spark::lit))
                .toList();
        return call.text(1).isPresent() ? day : when(fn("in", isDay), day, startOfUnit(call));
    }

    private static SparkExpr startOfUnit(LoweredCall call) {
        Optional<Object> constant = call.constant(1);
        SparkExpr unit = constant.isPresent()
                ? new SparkExpr.Literal(UNITS.get((String) constant.get()), STRING)
                : new SparkExpr.When(
                        UNITS.entrySet().stream()
                                .map(each -> new SparkExpr.When.Branch(
                                        fn("=", call.arg(1), lit(each.getKey())), lit(each.getValue())))
                                .toList(),
                        null);
        return call.times().text(fn("trunc", day(call, 0), unit));
    }

    /** @param ofInterval works on the interval's months or seconds */
    private static FunctionDef part(String name, HiveType interval, UnaryOperator<SparkExpr> ofInterval) {
        return scalar(
                name,
                readingDays(takes(AS_DATE).or(takes(interval))),
                returns(INT),
                call -> call.typeOf(0) == DATE
                        ? fn(name, call.args())
                        : cast(
                                ofInterval.apply(
                                        interval.isInTicks()
                                                ? call.times().intervalSeconds(call.arg(0))
                                                : cast(call.arg(0), BIGINT)),
                                INT));
    }

    private static FunctionDef shift(String name) {
        return scalar(
                name,
                takes(DAY, AN_INT),
                returns(DATE),
                call -> call.times().named(fn(name, call.times().counted(day(call, 0)), call.arg(1))));
    }

    private static SparkExpr nextDay(LoweredCall call) {
        TimeForms times = call.times();
        return times.text(times.named(fn("next_day", times.counted(call.arg(0)), call.arg(1))));
    }

    /** A week belongs to the year of its Thursday. */
    private static SparkExpr weekOfYear(LoweredCall call) {
        if (!call.has(Behavior.JULIAN_BEFORE_1582)) {
            return fn("weekofyear", call.args());
        }
        SparkExpr day = call.times().counted(call.arg(0));
        SparkExpr thursday = call.times().named(fn("date_add", day, fn("-", lit(3), fn("weekday", day))));
        return cast(fn("div", fn("+", fn("dayofyear", thursday), lit(6)), lit(7)), INT);
    }

    private static List<Scalar> forAddMonths(Invocation call) {
        Operands operands = takes(AS_DATE, AN_INT).or(takes(CLOCK, AN_INT, TEXT.constant()));
        if (call.has(Behavior.LENIENT_TIME_TEXT)
                && call.args().size() == 2
                && call.typeOf(0).isText()) {
            // An hour past 23 rolls over into the next day first.
            return List.of(
                    Casts.to(Casts.to(call.arg(0), TIMESTAMP), DATE),
                    operands.coerce(call).get(1));
        }
        return (call.has(Behavior.JDBC_TIME_TEXT) ? readingDays(operands) : operands).coerce(call);
    }

    private static SparkExpr addMonths(LoweredCall call) {
        if (call.args().size() == 3) {
            List<SparkExpr> args = List.of(clock(call, 0), call.arg(1), call.arg(2));
            return new SparkExpr.RuntimeCall(
                    RuntimeMethod.ADD_MONTHS, args, List.of(TIMESTAMP, INT, STRING), STRING, null);
        }
        SparkExpr later = fn("add_months", call.args());
        return call.times().text(when(fn("=", call.arg(0), fn("last_day", call.arg(0))), fn("last_day", later), later));
    }

    /** Spark's own rounding sends a negative half up. */
    private static SparkExpr monthsBetween(LoweredCall call) {
        SparkExpr exact = fn(
                "months_between",
                call.times().forSpark(clock(call, 0)),
                call.times().forSpark(clock(call, 1)),
                lit(false));
        boolean rounded = call.args().size() < 3 || call.constant(2).equals(Optional.of(true));
        return rounded ? fn("round", exact, lit(8)) : exact;
    }
}
