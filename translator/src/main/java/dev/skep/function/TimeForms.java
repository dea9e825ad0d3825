package dev.skep.function;

import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.when;
import static dev.skep.types.HiveType.Primitive.BIGINT;
import static dev.skep.types.HiveType.Primitive.DATE;
import static dev.skep.types.HiveType.Primitive.INTERVAL_DAY_TIME;
import static dev.skep.types.HiveType.Primitive.STRING;
import static dev.skep.types.HiveType.Primitive.TIMESTAMP;
import static dev.skep.types.HiveType.Primitive.TIMESTAMP_WITH_LOCAL_TIME_ZONE;

import dev.skep.dialect.Behavior;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.settings.TypeSettings;
import dev.skep.types.HiveType;
import dev.skep.types.text.TimeSettings;
import java.time.LocalDate;
import java.util.List;

/**
 * Operations on timestamps and on intervals of days and time, in whichever form the plan holds them. Printed code has
 * Spark's own types, in microseconds. A plan that Skep runs has ticks, which keep Hive's nanoseconds. Spark takes those
 * for plain numbers, so it may compare and move them, but anything else is a call of the runtime.
 */
public record TimeForms(Environment environment) {
    private static final HiveType INSTANT = TIMESTAMP_WITH_LOCAL_TIME_ZONE;
    private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

    /** {@code printed}, or the runtime's method on the call's arguments. */
    public static Lowering either(Lowering printed, RuntimeMethod inRuntime) {
        return call -> call.environment().isPrinted() ? printed.lower(call) : call.inRuntime(inRuntime);
    }

    /** {@code printed}, or the runtime's method on one operand. */
    public SparkExpr either(SparkExpr printed, RuntimeMethod inRuntime, SparkExpr operand, HiveType from, HiveType to) {
        return environment.isPrinted()
                ? printed
                : new SparkExpr.RuntimeCall(inRuntime, List.of(operand), List.of(from), to, null);
    }

    public SparkExpr zone() {
        return lit(TimeSettings.zone(environment.settings()).getId());
    }

    public boolean isUtc() {
        return TimeSettings.isUtc(TimeSettings.zone(environment.settings()));
    }

    /** The forms for converting to and from seconds since 1970, which may go by another zone than the session's. */
    public TimeForms forEpoch() {
        return environment.has(Behavior.EPOCH_IN_UTC)
                ? new TimeForms(environment.with(environment.settings().with(TypeSettings.ZONE.key(), "UTC")))
                : this;
    }

    /** Whether a TIMESTAMP stands for an instant that may differ from its wall clock, so that arithmetic passes through that. In UTC they differ only before 1582, which printed code passes over. */
    public boolean areInstants() {
        return environment.has(Behavior.TIMES_IN_JVM_ZONE) && !(isUtc() && environment.isPrinted());
    }

    /** A date, as a day in the calendar that the dialect counts days by. Printed code refuses one that differs. */
    public SparkExpr counted(SparkExpr date) {
        return inCalendar(RuntimeMethod.HYBRID_DAY, date);
    }

    /** The way back from {@link #counted}. */
    public SparkExpr named(SparkExpr day) {
        return inCalendar(RuntimeMethod.IN_HYBRID_CALENDAR, day);
    }

    private SparkExpr inCalendar(RuntimeMethod method, SparkExpr date) {
        if (!environment.has(Behavior.JULIAN_BEFORE_1582)
                || (date instanceof SparkExpr.Literal literal
                        && literal.value() instanceof LocalDate day
                        && !day.isBefore(FIRST_GREGORIAN_DAY))) {
            return date;
        }
        SparkExpr plain = when(
                fn("<", date, new SparkExpr.Literal(FIRST_GREGORIAN_DAY, DATE)),
                PlainText.unreadable(cast(date, STRING)),
                date);
        return new SparkExpr.RuntimeCall(method, List.of(date), List.of(DATE), DATE, plain);
    }

    /** When the session's zone shows this TIMESTAMP. */
    public SparkExpr instant(SparkExpr wallClock) {
        SparkExpr inUtc = cast(wallClock, INSTANT);
        if (isUtc() && !areInstants()) {
            return inUtc;
        }
        return environment.isPrinted() && !areInstants()
                ? fn("to_utc_timestamp", inUtc, zone())
                : inZone(RuntimeMethod.INSTANT_OF, inUtc, INSTANT);
    }

    /** What the session's zone shows at this TIMESTAMP WITH LOCAL TIME ZONE. */
    public SparkExpr wallClock(SparkExpr instant) {
        if (isUtc() && !areInstants()) {
            return cast(instant, TIMESTAMP);
        }
        return environment.isPrinted() && !areInstants()
                ? cast(fn("from_utc_timestamp", instant, zone()), TIMESTAMP)
                : inZone(RuntimeMethod.WALL_CLOCK_OF, instant, TIMESTAMP);
    }

    public SparkExpr midnight(SparkExpr date) {
        return either(cast(date, TIMESTAMP), RuntimeMethod.MIDNIGHT, date, DATE, TIMESTAMP);
    }

    public SparkExpr date(SparkExpr wallClock) {
        return either(cast(wallClock, DATE), RuntimeMethod.DATE_OF, wallClock, TIMESTAMP, DATE);
    }

    /** Spark's cast of a DATE to text is right, but slow. */
    public SparkExpr text(SparkExpr date) {
        return either(cast(date, STRING), RuntimeMethod.DATE_TO_STRING, date, DATE, STRING);
    }

    public SparkExpr epochSeconds(SparkExpr instant) {
        return either(fn("unix_seconds", instant), RuntimeMethod.EPOCH_SECONDS, instant, INSTANT, BIGINT);
    }

    /** Takes a wall clock as UTC. */
    public SparkExpr epochMillis(SparkExpr time) {
        return either(fn("unix_millis", cast(time, INSTANT)), RuntimeMethod.EPOCH_MILLIS, time, INSTANT, BIGINT);
    }

    /** Rounded towards zero. */
    public SparkExpr intervalSeconds(SparkExpr interval) {
        return either(cast(interval, BIGINT), RuntimeMethod.INTERVAL_SECONDS, interval, INTERVAL_DAY_TIME, BIGINT);
    }

    /** A wall clock as an argument for one of Spark's functions that looks at no fraction of a second. */
    public SparkExpr forSpark(SparkExpr wallClock) {
        return environment.isPrinted() ? wallClock : fn("timestamp_seconds", epochSeconds(wallClock));
    }

    /** The way back, for a result in whole seconds. */
    public SparkExpr fromSpark(SparkExpr time) {
        return either(
                cast(time, TIMESTAMP),
                RuntimeMethod.TIMESTAMP_FROM_SECONDS,
                fn("unix_seconds", time),
                BIGINT,
                TIMESTAMP);
    }

    private SparkExpr inZone(RuntimeMethod method, SparkExpr time, HiveType to) {
        return new SparkExpr.RuntimeCall(method, List.of(time, zone()), List.of(TIMESTAMP, STRING), to, null);
    }
}
