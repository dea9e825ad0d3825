package dev.skep.runtime.format.stored;

import static dev.skep.runtime.value.Ticks.SECONDS_PER_DAY;

import dev.skep.runtime.value.Ticks;
import dev.skep.settings.Setting;
import dev.skep.settings.Settings;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Parquet and Avro hold Hive's timestamps as instants. This undoes the conversion that the file's writer made.
 *
 * @param legacyZones whether it went by java.util.TimeZone, as before Hive 3.1, which knows no offsets before 1900
 * @param hybridDates whether it counted days before October 1582 in the Julian calendar
 */
public record WriterClock(ZoneId zone, boolean legacyZones, boolean hybridDates, Ticks ticks) {

    public WriterClock {
        zone = zone.normalized().equals(ZoneOffset.UTC) ? ZoneOffset.UTC : zone;
    }

    /**
     * @param legacyByDefault decides for a file that names neither its zone nor its rules
     * @param metadata looks up a key of the file's
     */
    public static WriterClock of(
            Setting<Boolean> legacyByDefault,
            Function<String, @Nullable String> metadata,
            ZoneId fallback,
            boolean hybridDates,
            Settings settings) {
        String zone = metadata.apply("writer.time.zone");
        String legacy = metadata.apply("writer.zone.conversion.legacy");
        return new WriterClock(
                zone == null ? fallback : ZoneId.of(zone),
                legacy == null ? zone == null && settings.get(legacyByDefault) : Boolean.parseBoolean(legacy),
                hybridDates,
                Ticks.under(settings));
    }

    public int date(int storedDay) {
        return hybridDates ? RebaseDateTime.rebaseJulianToGregorianDays(storedDay) : storedDay;
    }

    /** The ticks of the wall clock. */
    public long timestamp(long epochSecond, int nanos) {
        long local = epochSecond + offset(epochSecond);
        if (local >= 0) {
            return ticks.of(local, nanos);
        }
        int day = Math.toIntExact(Math.floorDiv(local, SECONDS_PER_DAY));
        return ticks.of(local + (long) (date(day) - day) * SECONDS_PER_DAY, nanos);
    }

    /** The same for a count of milliseconds, microseconds or nanoseconds. */
    public long counted(long count, long perSecond) {
        return timestamp(Math.floorDiv(count, perSecond), (int)
                (Math.floorMod(count, perSecond) * (Ticks.NANOS_PER_SECOND / perSecond)));
    }

    private int offset(long epochSecond) {
        if (zone instanceof ZoneOffset fixed && (!legacyZones || fixed.getTotalSeconds() == 0)) {
            return fixed.getTotalSeconds();
        }
        // The two accounts of a zone agree from 1970 until the older one's tables end in 2037.
        if (legacyZones && (epochSecond < 0 || epochSecond > 2_114_380_800L)) {
            return TimeZone.getTimeZone(zone).getOffset(epochSecond * 1000) / 1000;
        }
        return zone.getRules().getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }
}
