package dev.skep.runtime.format.parquet;

import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.format.stored.ZonedFile;
import dev.skep.runtime.spark.Installation;
import dev.skep.runtime.value.TextBytes;
import dev.skep.runtime.value.Ticks;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.MapType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.StructType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Feeds rows to Parquet's writer, in the shape of {@link ParquetSchema}. */
final class ParquetRows extends WriteSupport<InternalRow> {
    /** The key in a file's footer that says that Skep wrote it, and by which version of its rules. */
    static final String WRITER_MARK = "skep.writer.version";

    private static final int JULIAN_DAY_OF_EPOCH = 2_440_588;

    /** Writes a value that is not NULL. */
    private interface Emitter {
        void emit(SpecializedGetters values, int index, RecordConsumer out);
    }

    private record Member(String name, int position, Emitter emitter) {
        void emit(SpecializedGetters values, int index, RecordConsumer out) {
            if (!values.isNullAt(index)) {
                out.startField(name, position);
                emitter.emit(values, index, out);
                out.endField(name, position);
            }
        }
    }

    private final org.apache.parquet.schema.MessageType schema;
    private final ZoneId zone;
    private final Member[] columns;
    private @Nullable RecordConsumer consumer;
    private boolean hasJulianTimes;

    ParquetRows(List<HiveType.Field> fields, ZoneId zone) {
        this.schema = ParquetSchema.of(fields);
        this.zone = zone;
        this.columns = members(fields);
    }

    @Override
    @SuppressWarnings("deprecation") // The overload that replaces it only calls this one.
    public WriteContext init(Configuration hadoop) {
        Map<String, String> metadata = new HashMap<>(ZonedFile.metadata(zone));
        metadata.put("writer.date.proleptic", "true");
        metadata.put(WRITER_MARK, "2");
        return new WriteContext(schema, metadata);
    }

    /** Spark undoes the Julian calendar only in a file with both of its keys. */
    @Override
    public FinalizedWriteContext finalizeWrite() {
        return new FinalizedWriteContext(
                hasJulianTimes
                        ? Map.of("org.apache.spark.version", Installation.version(), "org.apache.spark.legacyINT96", "")
                        : Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {
        this.consumer = consumer;
    }

    @Override
    public void write(InternalRow row) {
        RecordConsumer out = Objects.requireNonNull(consumer);
        out.startMessage();
        for (Member column : columns) {
            column.emit(row, column.position(), out);
        }
        out.endMessage();
    }

    private Member[] members(List<HiveType.Field> of) {
        return IntStream.range(0, of.size())
                .mapToObj(i -> new Member(of.get(i).name(), i, emitter(of.get(i).type())))
                .toArray(Member[]::new);
    }

    private Emitter emitter(HiveType type) {
        if (type instanceof ArrayType array) {
            Member element = new Member(ParquetSchema.ELEMENT, 0, emitter(array.element()));
            return (from, index, out) -> {
                ArrayData elements = from.getArray(index);
                repeat(ParquetSchema.LIST, elements.numElements(), out, i -> element.emit(elements, i, out));
            };
        } else if (type instanceof MapType map) {
            Member key = new Member(ParquetSchema.KEY, 0, emitter(map.key()));
            Member value = new Member(ParquetSchema.VALUE, 1, emitter(map.value()));
            return (from, index, out) -> {
                MapData entries = from.getMap(index);
                repeat(ParquetSchema.ENTRIES, entries.numElements(), out, i -> {
                    key.emit(entries.keyArray(), i, out);
                    value.emit(entries.valueArray(), i, out);
                });
            };
        } else if (type instanceof StructType struct) {
            Member[] members = members(struct.fields());
            return (from, index, out) -> {
                InternalRow row = from.getStruct(index, members.length);
                out.startGroup();
                for (Member member : members) {
                    member.emit(row, member.position(), out);
                }
                out.endGroup();
            };
        } else if (type instanceof DecimalType decimal) {
            return decimal(decimal);
        }
        return primitive(type.isText() ? Primitive.STRING : (Primitive) type);
    }

    private static void repeat(String name, int count, RecordConsumer out, java.util.function.IntConsumer item) {
        out.startGroup();
        if (count > 0) {
            out.startField(name, 0);
            for (int i = 0; i < count; i++) {
                out.startGroup();
                item.accept(i);
                out.endGroup();
            }
            out.endField(name, 0);
        }
        out.endGroup();
    }

    private Emitter primitive(Primitive type) {
        return switch (type) {
            case BOOLEAN -> (from, i, out) -> out.addBoolean(from.getBoolean(i));
            case TINYINT -> (from, i, out) -> out.addInteger(from.getByte(i));
            case SMALLINT -> (from, i, out) -> out.addInteger(from.getShort(i));
            case INT, DATE -> (from, i, out) -> out.addInteger(from.getInt(i));
            case BIGINT -> (from, i, out) -> out.addLong(from.getLong(i));
            case FLOAT -> (from, i, out) -> out.addFloat(from.getFloat(i));
            case DOUBLE -> (from, i, out) -> out.addDouble(from.getDouble(i));
            case TIMESTAMP -> (from, i, out) -> out.addBinary(int96(from.getLong(i)));
            case BINARY -> (from, i, out) -> out.addBinary(Binary.fromReusedByteArray(from.getBinary(i)));
            default ->
                (from, i, out) -> {
                    UTF8String text = from.getUTF8String(i);
                    out.addBinary(
                            Binary.fromReusedByteArray(TextBytes.array(text), TextBytes.start(text), text.numBytes()));
                };
        };
    }

    /** Big-endian two's complement, in as many bytes as the precision needs. */
    private static Emitter decimal(DecimalType type) {
        byte[] bytes = new byte[ParquetSchema.bytesOf(type)];
        if (type.precision() <= Decimal.MAX_LONG_DIGITS()) {
            return (from, index, out) -> {
                long unscaled = Decimals.unscaled(from, index, type);
                for (int i = bytes.length - 1; i >= 0; i--) {
                    bytes[i] = (byte) unscaled;
                    unscaled >>= Byte.SIZE;
                }
                out.addBinary(Binary.fromReusedByteArray(bytes));
            };
        }
        return (from, index, out) -> {
            byte[] shortest = Decimals.shortestBytes(from, index, type);
            out.addBinary(Binary.fromConstantByteArray(Decimals.widened(shortest, bytes.length)));
        };
    }

    /**
     * The instant at which the file's zone shows this wall clock, as nanoseconds of a Julian day. Hive reads it in the
     * Julian calendar before October 1582, whatever the file says of its dates.
     */
    private Binary int96(long wallClock) {
        hasJulianTimes |= wallClock < 0 && Ticks.julianShift(wallClock) != 0;
        long second = ZonedFile.epochSecond(wallClock, zone);
        return Binary.fromConstantByteArray(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(Math.floorMod(second, Ticks.SECONDS_PER_DAY) * Ticks.NANOS_PER_SECOND + Ticks.nanos(wallClock))
                .putInt((int) Math.floorDiv(second, Ticks.SECONDS_PER_DAY) + JULIAN_DAY_OF_EPOCH)
                .array());
    }
}
