package dev.skep.runtime.format.parquet;

import static dev.skep.runtime.value.Ticks.NANOS_PER_SECOND;

import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.parquet.pages.LongsVector;
import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.stored.WriterClock;
import dev.skep.runtime.format.vector.TypedVector;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.runtime.value.Ticks;
import dev.skep.settings.ReadSettings;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType.Primitive;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * What a Parquet file's dates and timestamps mean. Spark's reader would cut a timestamp to microseconds and move it by
 * rules of its own, so it is asked for the bare bytes or number.
 */
final class ParquetTimes {
    static final int INT96_BYTES = 12;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private final boolean hybridDates;
    private final WriterClock int96Clock;
    private final WriterClock instantClock;
    private final WriterClock wallClock;

    ParquetTimes(FileMetaData file, ReadRequest request) {
        Map<String, String> metadata = file.getKeyValueMetaData();
        Settings settings = request.settings();
        // Since version 3, Spark counts days in the proleptic calendar, unless the file says otherwise.
        boolean spark3 = metadata.getOrDefault("org.apache.spark.version", "").matches("([3-9]|\\d\\d)\\..*");
        String proleptic = metadata.get("writer.date.proleptic");
        hybridDates = spark3
                ? metadata.containsKey("org.apache.spark.legacyDateTime")
                : !(proleptic == null ? settings.get(ReadSettings.PARQUET_PROLEPTIC) : Boolean.parseBoolean(proleptic));
        Ticks ticks = Ticks.under(settings);
        instantClock = new WriterClock(request.systemZone(), false, false, ticks);
        wallClock = new WriterClock(ZoneOffset.UTC, false, false, ticks);
        if (spark3 && !metadata.containsKey("org.apache.spark.legacyINT96")) {
            int96Clock = instantClock;
        } else if (settings.get(ReadSettings.PARQUET_WALL_CLOCKS)
                && !String.valueOf(file.getCreatedBy()).startsWith("parquet-mr")) {
            int96Clock = new WriterClock(ZoneOffset.UTC, false, true, ticks);
        } else {
            int96Clock = WriterClock.of(
                    ReadSettings.PARQUET_LEGACY_ZONES,
                    metadata::get,
                    request.systemZone(),
                    !isSkepsProleptic(metadata),
                    settings);
        }
    }

    /**
     * Skep's first files counted early timestamps in the proleptic calendar. They have no writer's mark, but Hive's keys
     * without its version. An unmarked file of Skep's that holds a Julian timestamp has Spark's key for that.
     */
    private static boolean isSkepsProleptic(Map<String, String> metadata) {
        return !metadata.containsKey(ParquetRows.WRITER_MARK)
                && "true".equals(metadata.get("writer.date.proleptic"))
                && metadata.containsKey("writer.zone.conversion.legacy")
                && !metadata.containsKey("writer.model.name")
                && !metadata.containsKey("org.apache.spark.legacyINT96");
    }

    static boolean isTimestamp(PrimitiveType type) {
        return isInt96(type) || type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation;
    }

    boolean hasHybridDates() {
        return hybridDates;
    }

    ColumnVector decode(PrimitiveType type, ColumnVector bare) {
        IntToLongFunction times = isInt96(type)
                ? fromInt96(bare)
                : fromNumber((TimestampLogicalTypeAnnotation) type.getLogicalTypeAnnotation(), bare);
        return new TypedVector(SparkTypes.of(Primitive.TIMESTAMP)) {
            @Override
            public boolean isNullAt(int row) {
                return bare.isNullAt(row);
            }

            @Override
            public long getLong(int row) {
                return isNullAt(row) ? 0 : times.applyAsLong(row);
            }
        };
    }

    private IntToLongFunction fromInt96(ColumnVector bare) {
        return bare instanceof LongsVector own
                ? row -> fromInt96(own.bytes(), own.start(row))
                : row -> fromInt96(bare.getBinary(row), 0);
    }

    private long fromInt96(byte[] bytes, int start) {
        long nanosOfDay = Bytes.littleEndian(bytes, start);
        long day = (int) Bytes.littleEndian(bytes, start + Long.BYTES) - JULIAN_DAY_OF_1970;
        return int96Clock.timestamp(day * 86_400 + Math.floorDiv(nanosOfDay, NANOS_PER_SECOND), (int)
                Math.floorMod(nanosOfDay, NANOS_PER_SECOND));
    }

    private IntToLongFunction fromNumber(TimestampLogicalTypeAnnotation annotation, ColumnVector bare) {
        WriterClock clock = annotation.isAdjustedToUTC() ? instantClock : wallClock;
        long perSecond =
                switch (annotation.getUnit()) {
                    case MILLIS -> 1000;
                    case MICROS -> 1_000_000;
                    case NANOS -> NANOS_PER_SECOND;
                };
        return row -> clock.counted(bare.getLong(row), perSecond);
    }

    static boolean isInt96(PrimitiveType type) {
        return type.getPrimitiveTypeName() == PrimitiveTypeName.INT96;
    }
}
