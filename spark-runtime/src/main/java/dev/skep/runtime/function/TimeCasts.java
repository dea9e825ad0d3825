package dev.skep.runtime.function;

import dev.skep.dialect.Behavior;
import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.value.Ticks;
import dev.skep.runtime.value.TimeText;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.text.IntervalStrings;
import dev.skep.types.text.JvmClock;
import dev.skep.types.text.TimeSettings;
import dev.skep.types.text.TimeStrings;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The casts to and from dates, timestamps and intervals that Spark's own would get wrong. */
public final class TimeCasts {
    private static final long GREGORIAN = Ticks.EXACT.of(LocalDateTime.of(1583, 1, 1, 0, 0));

    private final TimeText times;
    private final Ticks ticks;
    private final Compiled<ZoneId> zones = new Compiled<>(ZoneId::of);
    private final HiveType type;
    private final boolean byJvmRules;

    public TimeCasts(CallSite site) {
        this.times = new TimeText(site.settings());
        this.ticks = Ticks.under(site.settings());
        this.type = site.type();
        this.byJvmRules = site.settings().has(Behavior.TIMES_IN_JVM_ZONE);
    }

    public @Nullable Integer dateFromString(UTF8String text) {
        int days = times.castToDate(text);
        return days == TimeText.NO_DATE ? null : days;
    }

    public @Nullable Long timestampFromString(UTF8String text) {
        long time = times.castToTimestamp(text);
        return time == TimeText.NO_TIMESTAMP ? null : time;
    }

    public static UTF8String dateToString(int day) {
        return UTF8String.fromBytes(TimeText.printDate(day));
    }

    public static UTF8String timestampToString(long time) {
        return UTF8String.fromBytes(TimeText.printTimestamp(time));
    }

    public static long midnight(int day) {
        return Ticks.ofDay(day);
    }

    public static int dateOf(long time) {
        return Ticks.day(time);
    }

    /** The first day that starts at this time or after it. */
    public static int dateFrom(long time) {
        return Ticks.day(time - 1) + 1;
    }

    public long instantOf(long wallClock, UTF8String zone) {
        if (isSameInUtc(wallClock, zone)) {
            return wallClock;
        }
        LocalDateTime time = Ticks.wallClock(wallClock);
        return ticks.of(
                byJvmRules
                        ? new JvmClock(zones.of(zone)).instant(time)
                        : time.atZone(zones.of(zone)).toInstant());
    }

    public long wallClockOf(long instant, UTF8String zone) {
        if (isSameInUtc(instant, zone)) {
            return instant;
        }
        Instant time = Ticks.instant(instant);
        return ticks.of(
                byJvmRules
                        ? new JvmClock(zones.of(zone)).wallClock(time)
                        : LocalDateTime.ofInstant(time, zones.of(zone)));
    }

    public @Nullable Long instantFromString(UTF8String text, UTF8String zone) {
        Instant instant = TimeStrings.castToInstant(text.toString(), zones.of(zone));
        return instant == null ? null : ticks.of(instant);
    }

    public UTF8String instantToString(long instant, UTF8String zone) {
        return UTF8String.fromString(TimeStrings.print(Ticks.instant(instant), zones.of(zone)));
    }

    public @Nullable Object intervalFromString(UTF8String text) {
        if (type == Primitive.INTERVAL_YEAR_MONTH) {
            Period months = IntervalStrings.yearMonth(text.toString().trim());
            return months == null ? null : months.getMonths();
        }
        Duration length = IntervalStrings.dayTime(text.toString().trim());
        return length == null ? null : ticks.of(length);
    }

    public static UTF8String intervalToString(int months) {
        return UTF8String.fromString(IntervalStrings.printMonths(months));
    }

    public static UTF8String intervalToString(long interval) {
        return UTF8String.fromString(IntervalStrings.print(Ticks.interval(interval)));
    }

    public long timestampFromMillis(long millis) {
        return ticks.of(Instant.ofEpochMilli(millis));
    }

    public static long timestampFromSeconds(long seconds) {
        return Ticks.ofSeconds(seconds);
    }

    public @Nullable Long timestampFromSeconds(float seconds) {
        return timestampFromSeconds((double) seconds);
    }

    public @Nullable Long timestampFromSeconds(double seconds) {
        return Double.isFinite(seconds) ? fromSeconds(BigDecimal.valueOf(seconds)) : null;
    }

    public long timestampFromSeconds(Decimal seconds) {
        return fromSeconds(seconds.toJavaBigDecimal());
    }

    /** Only a dialect whose calendar is Julian before 1582 converts in UTC. */
    private boolean isSameInUtc(long time, UTF8String zone) {
        return byJvmRules && time >= GREGORIAN && TimeSettings.isUtc(zones.of(zone));
    }

    private long fromSeconds(BigDecimal seconds) {
        if (seconds.abs().doubleValue() >= Long.MAX_VALUE / 2.0) {
            throw TimeSettings.tooFar("the time %s seconds after 1970".formatted(seconds));
        }
        Duration since1970 = IntervalStrings.seconds(seconds);
        return ticks.of(since1970.getSeconds(), since1970.getNano());
    }
}
