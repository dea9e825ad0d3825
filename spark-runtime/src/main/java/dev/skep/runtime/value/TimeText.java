package dev.skep.runtime.value;

import static dev.skep.runtime.value.TextBytes.digits;
import static dev.skep.runtime.value.TextBytes.writeBefore;

import dev.skep.settings.Settings;
import dev.skep.types.text.TimeSettings;
import dev.skep.types.text.TimeStrings;
import dev.skep.types.text.TimeSyntax;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Dates and timestamps between text and their internal form. The usual shapes are handled on bytes, and the rest by the
 * dialect's {@link TimeSyntax}. Build it on the driver, whose zone it keeps.
 */
public final class TimeText implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What the readers give where Hive gives NULL. */
    public static final int NO_DATE = Integer.MIN_VALUE;

    public static final long NO_TIMESTAMP = Long.MIN_VALUE;

    private static final int SHORTEST_FIELD = 8;
    private static final int DATE_LENGTH = 10;
    private static final int SECONDS_LENGTH = 19;
    private static final int NANOS_LENGTH = 29;
    private static final byte[] ZEROS = "0000-00-00 00:00:00.000000000".getBytes(StandardCharsets.US_ASCII);

    private final Ticks ticks;
    private final ZoneId zone;
    private final TimeSyntax syntax;
    private final boolean hasGaps;

    public TimeText(Settings settings) {
        this.ticks = Ticks.under(settings);
        this.zone = TimeSettings.zone(settings);
        this.syntax = TimeSyntax.of(settings.dialect());
        this.hasGaps = syntax.hasGaps();
    }

    /** A DATE field of a text file. */
    public int dateField(byte[] bytes, int start, int length) {
        int usual = length == DATE_LENGTH ? usualDate(bytes, start) : NO_DATE;
        return usual != NO_DATE || length < SHORTEST_FIELD ? usual : days(syntax.dateField(text(bytes, start, length)));
    }

    /** A TIMESTAMP field of a text file.  */
    public long timestampField(byte[] bytes, int start, int length) {
        long usual = existing(usualTimestamp(bytes, start, length, ticks));
        return usual != NO_TIMESTAMP || length < SHORTEST_FIELD
                ? usual
                : orNone(syntax.timestampField(text(bytes, start, length)));
    }

    /** A TIMESTAMP WITH LOCAL TIME ZONE field of a text file. */
    public long instantField(byte[] bytes, int start, int length) {
        ZonedDateTime zoned = TimeStrings.zoned(text(bytes, start, length), zone);
        return zoned == null ? NO_TIMESTAMP : ticks.of(zoned.toInstant());
    }

    /** The argument of a function of days. */
    public int day(UTF8String text) {
        int usual = usualDay(text);
        return usual == NO_DATE ? days(syntax.day(text.toString())) : usual;
    }

    /** The argument of datediff. */
    public int dayToCount(UTF8String text) {
        int usual = usualDay(text);
        return usual == NO_DATE ? days(syntax.dayToCount(text.toString())) : usual;
    }

    /** The argument of hour, minute or second, in whole seconds. */
    public @Nullable LocalTime timeOfDay(UTF8String text) {
        long usual =
                existing(usualTimestamp(TextBytes.array(text), TextBytes.start(text), text.numBytes(), Ticks.EXACT));
        LocalDateTime time = usual == NO_TIMESTAMP ? syntax.timeOfDay(text.toString()) : Ticks.wallClock(usual);
        return time == null ? null : time.toLocalTime().withNano(0);
    }

    /** A date and a time with nothing after them, and with every digit kept. */
    public static @Nullable LocalDateTime exactWallClock(UTF8String text) {
        long usual = usualTimestamp(TextBytes.array(text), TextBytes.start(text), text.numBytes(), Ticks.EXACT);
        return usual == NO_TIMESTAMP ? TimeStrings.exactTimestamp(text.toString()) : Ticks.wallClock(usual);
    }

    public int castToDate(UTF8String text) {
        int usual = usualDay(text);
        return usual == NO_DATE ? days(syntax.castToDate(text.toString())) : usual;
    }

    public long castToTimestamp(UTF8String text) {
        long usual = existing(usualDateOrTimestamp(text, ticks));
        return usual == NO_TIMESTAMP ? orNone(syntax.castToTimestamp(text.toString())) : usual;
    }

    /** The argument of a function whose result is no timestamp, with every digit kept. */
    public @Nullable LocalDateTime clock(UTF8String text) {
        long usual = existing(usualDateOrTimestamp(text, Ticks.EXACT));
        return usual == NO_TIMESTAMP ? syntax.clock(text.toString()) : Ticks.wallClock(usual);
    }

    public static byte[] printDate(int days) {
        LocalDate date = LocalDate.ofEpochDay(days);
        return date.getYear() < 0 || date.getYear() > 9999
                ? date.toString().getBytes(StandardCharsets.US_ASCII)
                : startingWith(date, DATE_LENGTH);
    }

    public static byte[] printTimestamp(long timestamp) {
        LocalDateTime time = Ticks.wallClock(timestamp);
        if (time.getYear() < 0 || time.getYear() > 9999) {
            return TimeStrings.print(time).getBytes(StandardCharsets.US_ASCII);
        }
        int fraction = Ticks.nanos(timestamp);
        int length = fraction == 0 ? SECONDS_LENGTH : NANOS_LENGTH;
        for (; fraction != 0 && fraction % 10 == 0; fraction /= 10) {
            length--;
        }
        byte[] text = startingWith(time.toLocalDate(), length);
        writeBefore(text, 13, time.getHour());
        writeBefore(text, 16, time.getMinute());
        writeBefore(text, 19, time.getSecond());
        writeBefore(text, length, fraction);
        return text;
    }

    /** A TIMESTAMP WITH LOCAL TIME ZONE, in the session's zone. */
    public String printInstant(long instant) {
        return TimeStrings.print(Ticks.instant(instant), zone);
    }

    /** The date, and zeros for as much of the time as the length holds. */
    private static byte[] startingWith(LocalDate date, int length) {
        byte[] text = Arrays.copyOf(ZEROS, length);
        writeBefore(text, 4, date.getYear());
        writeBefore(text, 7, date.getMonthValue());
        writeBefore(text, 10, date.getDayOfMonth());
        return text;
    }

    private long orNone(@Nullable LocalDateTime wallClock) {
        return wallClock == null ? NO_TIMESTAMP : ticks.of(wallClock);
    }

    private static int days(@Nullable LocalDate date) {
        if (date != null && Math.abs(date.toEpochDay()) >= Integer.MAX_VALUE) {
            throw TimeSettings.tooFar(date.toString());
        }
        return date == null ? NO_DATE : (int) date.toEpochDay();
    }

    private static String text(byte[] bytes, int start, int length) {
        return new String(bytes, start, length, StandardCharsets.UTF_8);
    }

    /** Leaves to the syntax a wall clock that daylight saving skips. */
    private long existing(long usual) {
        return hasGaps
                        && usual != NO_TIMESTAMP
                        && zone.getRules()
                                .getValidOffsets(Ticks.wallClock(usual))
                                .isEmpty()
                ? NO_TIMESTAMP
                : usual;
    }

    private static int usualDay(UTF8String text) {
        byte[] bytes = TextBytes.array(text);
        int start = TextBytes.start(text);
        if (text.numBytes() == DATE_LENGTH) {
            return usualDate(bytes, start);
        }
        long time = usualTimestamp(bytes, start, text.numBytes(), Ticks.EXACT);
        return time == NO_TIMESTAMP ? NO_DATE : Ticks.day(time);
    }

    private static long usualDateOrTimestamp(UTF8String text, Ticks ticks) {
        byte[] bytes = TextBytes.array(text);
        int start = TextBytes.start(text);
        int date = text.numBytes() == DATE_LENGTH ? usualDate(bytes, start) : NO_DATE;
        return date == NO_DATE ? usualTimestamp(bytes, start, text.numBytes(), ticks) : Ticks.ofDay(date);
    }

    /** Reads a valid {@code yyyy-MM-dd}. */
    private static int usualDate(byte[] bytes, int start) {
        int year = digits(bytes, start, 4);
        int month = digits(bytes, start + 5, 2);
        int day = digits(bytes, start + 8, 2);
        boolean valid = bytes[start + 4] == '-'
                && bytes[start + 7] == '-'
                && year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
        return valid ? (int) LocalDate.of(year, month, day).toEpochDay() : NO_DATE;
    }

    /** Reads a valid {@code yyyy-MM-dd HH:mm:ss} with up to nine more digits, if ticks hold them all. */
    private static long usualTimestamp(byte[] bytes, int start, int length, Ticks ticks) {
        if (length < SECONDS_LENGTH || length > NANOS_LENGTH || length == SECONDS_LENGTH + 1) {
            return NO_TIMESTAMP;
        }
        int date = usualDate(bytes, start);
        int hour = digits(bytes, start + 11, 2);
        int minute = digits(bytes, start + 14, 2);
        int second = digits(bytes, start + 17, 2);
        int fraction = digits(bytes, start + 20, length - 20);
        boolean valid = date != NO_DATE
                && bytes[start + 10] == ' '
                && bytes[start + 13] == ':'
                && bytes[start + 16] == ':'
                && (length == SECONDS_LENGTH || bytes[start + 19] == '.')
                && (hour | minute | second | fraction) >= 0
                && hour < 24
                && minute < 60
                && second < 60;
        if (!valid) {
            return NO_TIMESTAMP;
        }
        for (int missing = NANOS_LENGTH - length; missing > 0; missing--) {
            fraction *= 10;
        }
        long seconds = (long) date * Ticks.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
        return Ticks.holds(seconds, fraction) ? ticks.of(seconds, fraction) : NO_TIMESTAMP;
    }
}
