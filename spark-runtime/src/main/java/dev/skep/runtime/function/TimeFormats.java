package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.dialect.Behavior;
import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.value.Ticks;
import dev.skep.runtime.value.TimeText;
import dev.skep.settings.TypeSettings;
import dev.skep.types.Coercion;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.CharType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.text.JvmClock;
import dev.skep.types.text.SqlTimePattern;
import dev.skep.types.text.SqlTimeReader;
import dev.skep.types.text.TimeSettings;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjusters;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Prints and reads times by patterns: DateTimeFormatter's, SimpleDateFormat's if the session asks, or SQL's. */
public final class TimeFormats {
    private static final UTF8String DAY = UTF8String.fromString("yyyy-MM-dd");
    private static final UTF8String DAY_AND_TIME = UTF8String.fromString("yyyy-MM-dd HH:mm:ss");

    private final HiveType type;
    private final Ticks ticks;
    private final boolean simple;
    private final boolean byJvmRules;
    private final TimeText times;
    private final ResolverStyle resolver;

    private final Compiled<Zone> zones = new Compiled<>(this::zone);
    private final Compiled<Optional<DigitPattern>> digits;
    private final Memo<Long> readTimes = new Memo<>();
    private final Compiled<DateTimeFormatter> modern = new Compiled<>(this::modernFormat);
    private final Compiled<SimpleDateFormat> legacy =
            new Compiled<>(pattern -> new SimpleDateFormat(pattern, Locale.US));
    private final Compiled<SqlTimePattern> sql;

    /** A zone, and the years in which a {@link DigitPattern} may stand in for the session's formatter. */
    private record Zone(ZoneId id, int firstYear, int lastYear) {
        boolean covers(LocalDateTime time) {
            return time.getYear() >= firstYear && time.getYear() <= lastYear;
        }
    }

    public TimeFormats(CallSite site) {
        this.type = site.type();
        this.times = new TimeText(site.settings());
        this.byJvmRules = site.settings().has(Behavior.TIMES_IN_JVM_ZONE);
        this.ticks = Ticks.under(site.settings());
        this.simple = TimeSettings.usesSimpleDateFormat(site.settings());
        this.resolver = ResolverStyle.valueOf(
                site.settings().get(TypeSettings.RESOLVER_STYLE).toUpperCase(Locale.ROOT));
        this.digits = new Compiled<>(pattern -> DigitPattern.of(pattern, simple));
        this.sql = new Compiled<>(
                pattern -> SqlTimePattern.compile(pattern, site.type().isDateTime()));
    }

    public @Nullable UTF8String dateFormat(long timestamp, UTF8String pattern, UTF8String zoneName) {
        return printOrNull(Ticks.wallClock(timestamp), pattern, zoneName);
    }

    public @Nullable UTF8String dateFormat(UTF8String text, UTF8String pattern, UTF8String zoneName) {
        LocalDateTime time = times.clock(text);
        return time == null ? null : printOrNull(time, pattern, zoneName);
    }

    public UTF8String fromUnixTime(long seconds, UTF8String pattern, UTF8String zoneName) {
        try {
            Zone zone = zones.of(zoneName);
            return print(Instant.ofEpochSecond(seconds).atZone(zone.id()), pattern, zone);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw unprintable("from_unixtime", pattern, e);
        }
    }

    public @Nullable Long unixTimestamp(UTF8String text, UTF8String zoneName) {
        if (simple) {
            return unixTimestamp(text, DAY_AND_TIME, zoneName);
        }
        LocalDateTime time = TimeText.exactWallClock(text);
        return time == null ? null : time.atZone(zones.of(zoneName).id()).toEpochSecond();
    }

    public @Nullable Long unixTimestamp(UTF8String text, UTF8String pattern, UTF8String zoneName) {
        Zone zone = zones.of(zoneName);
        Optional<DigitPattern> quick = digits.of(pattern);
        // A strict formatter makes no date of a year without its era.
        LocalDateTime time = quick.isPresent() && resolver != ResolverStyle.STRICT
                ? quick.get().read(text)
                : null;
        if (time != null && zone.covers(time)) {
            // The formatters differ on the hours that daylight saving skips or repeats.
            List<ZoneOffset> offsets = zone.id().getRules().getValidOffsets(time);
            if (offsets.size() == 1) {
                return time.toEpochSecond(offsets.get(0));
            }
        }
        return readTimes.of(text, List.of(pattern.toString(), zone), () -> read(text, pattern, zone.id()));
    }

    private @Nullable Long read(UTF8String text, UTF8String pattern, ZoneId local) {
        try {
            if (simple) {
                Date date = legacyFormat(pattern, local).parse(text.toString(), new ParsePosition(0));
                return date == null ? null : date.toInstant().getEpochSecond();
            }
            TemporalAccessor parsed = modern.of(pattern).withZone(local).parse(text.toString());
            // Hive passes through the session's wall clock, and ignores a time of day that is incomplete.
            LocalDateTime time = parsed.isSupported(ChronoField.INSTANT_SECONDS)
                    ? LocalDateTime.ofInstant(Instant.from(parsed), local)
                    : LocalDate.from(parsed).atStartOfDay();
            return time.atZone(local).toEpochSecond();
        } catch (IllegalArgumentException | DateTimeException e) {
            return null;
        }
    }

    /** With a pattern, which here is always SimpleDateFormat's, on a calendar that is never Julian. */
    public UTF8String addMonths(long timestamp, int months, @Nullable UTF8String pattern) {
        LocalDateTime time = Ticks.wallClock(timestamp);
        LocalDateTime later = time.plusMonths(months);
        if (time.getDayOfMonth() == time.toLocalDate().lengthOfMonth()) {
            later = later.with(TemporalAdjusters.lastDayOfMonth());
        }
        UTF8String used = pattern == null ? DAY : pattern;
        try {
            SimpleDateFormat format = legacy.of(used);
            GregorianCalendar calendar = GregorianCalendar.from(later.atZone(ZoneOffset.UTC));
            calendar.setFirstDayOfWeek(GregorianCalendar.SUNDAY);
            calendar.setMinimalDaysInFirstWeek(1);
            format.setCalendar(calendar);
            return UTF8String.fromString(format.format(calendar.getTime()));
        } catch (IllegalArgumentException e) {
            throw unprintable("add_months", used, e);
        }
    }

    public UTF8String castFormat(long timestamp, UTF8String pattern) {
        UTF8String text = UTF8String.fromString(sql.of(pattern).print(Ticks.wallClock(timestamp)));
        UTF8String cut = text.substring(0, Coercion.length(type));
        return type instanceof CharType ? cut.trimRight() : cut;
    }

    public @Nullable Object castFormat(UTF8String text, UTF8String pattern) {
        LocalDateTime time = SqlTimeReader.read(sql.of(pattern), text.toString(), LocalDate.now(ZoneOffset.UTC));
        if (time != null && type == Primitive.DATE) {
            return (int) time.toLocalDate().toEpochDay();
        }
        return time == null ? null : ticks.of(time);
    }

    private @Nullable UTF8String printOrNull(LocalDateTime time, UTF8String pattern, UTF8String zoneName) {
        try {
            Zone zone = zones.of(zoneName);
            ZoneId local = zone.id();
            return print(
                    simple && byJvmRules ? new JvmClock(local).instant(time).atZone(local) : time.atZone(local),
                    pattern,
                    zone);
        } catch (IllegalArgumentException | DateTimeException e) {
            return null;
        }
    }

    private UTF8String print(ZonedDateTime time, UTF8String pattern, Zone zone) {
        Optional<DigitPattern> quick = digits.of(pattern);
        if (quick.isPresent() && zone.covers(time.toLocalDateTime())) {
            return quick.get().print(time.toLocalDateTime());
        }
        return UTF8String.fromString(
                simple
                        ? legacyFormat(pattern, time.getZone()).format(Date.from(time.toInstant()))
                        : modern.of(pattern).format(time));
    }

    /** The calendar of SimpleDateFormat is Julian before 1582, and it has rules of its own for far years and odd zones. */
    private Zone zone(String name) {
        ZoneId id = ZoneId.of(name);
        if (!simple || TimeSettings.isUtc(id)) {
            return new Zone(id, 1583, 9999);
        }
        boolean isKnown = TimeZone.getTimeZone(id).toZoneId().getRules().equals(id.getRules());
        return new Zone(id, 1901, isKnown ? 2036 : 0);
    }

    private DateTimeFormatter modernFormat(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.US)
                .withResolverStyle(resolver);
    }

    private SimpleDateFormat legacyFormat(UTF8String pattern, ZoneId local) {
        SimpleDateFormat format = legacy.of(pattern);
        if (!format.getTimeZone().getID().equals(local.getId())) {
            format.setTimeZone(TimeZone.getTimeZone(local));
        }
        return format;
    }

    private static SkepException unprintable(String function, UTF8String pattern, RuntimeException cause) {
        return new SkepException(
                Code.BAD_DATA, "%s cannot print by '%s': %s".formatted(function, pattern, cause.getMessage()), cause);
    }
}
