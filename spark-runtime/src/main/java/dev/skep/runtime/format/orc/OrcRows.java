package dev.skep.runtime.format.orc;

import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.value.TextBytes;
import dev.skep.runtime.value.Ticks;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.StructType;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.Writer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.UTF8String;

/** Copies rows into the batches that ORC's writer takes. */
final class OrcRows implements RowFile {
    /** Ends a batch of large values early. */
    private static final long BATCH_BYTES = 16 << 20;

    private interface Setter {
        void set(SpecializedGetters values, int index, int slot);
    }

    private final Writer writer;
    private final VectorizedRowBatch batch;
    private final Setter[] columns;
    private long bytes;

    OrcRows(Writer writer, StructType row) {
        this.writer = writer;
        this.batch = writer.getSchema().createRowBatchV2();
        this.columns = setters(row, batch.cols);
        batch.reset();
    }

    @Override
    public void write(InternalRow row) throws IOException {
        for (int i = 0; i < columns.length; i++) {
            columns[i].set(row, i, batch.size);
        }
        if (++batch.size == batch.getMaxSize() || bytes > BATCH_BYTES) {
            writer.addRowBatch(batch);
            batch.reset();
            bytes = 0;
        }
    }

    @Override
    public void close() throws IOException {
        try (writer) {
            if (batch.size > 0) {
                writer.addRowBatch(batch);
            }
        }
    }

    private Setter[] setters(HiveType parent, ColumnVector... vectors) {
        List<HiveType> types = parent.children();
        return IntStream.range(0, vectors.length)
                .mapToObj(i -> nullable(types.get(i), vectors[i]))
                .toArray(Setter[]::new);
    }

    private Setter nullable(HiveType type, ColumnVector vector) {
        Setter present = type.isComplex() ? complex(type, vector) : scalar(type, vector);
        return (from, i, slot) -> {
            if (from.isNullAt(i)) {
                vector.noNulls = false;
                vector.isNull[slot] = true;
            } else {
                present.set(from, i, slot);
            }
        };
    }

    private Setter complex(HiveType type, ColumnVector vector) {
        if (vector instanceof ListColumnVector list) {
            Setter element = setters(type, list.child)[0];
            return (from, i, slot) -> {
                ArrayData elements = from.getArray(i);
                copy(elements, element, list.child, claim(list, slot, elements.numElements()));
            };
        } else if (vector instanceof MapColumnVector map) {
            Setter[] parts = setters(type, map.keys, map.values);
            return (from, i, slot) -> {
                MapData entries = from.getMap(i);
                int first = claim(map, slot, entries.numElements());
                copy(entries.keyArray(), parts[0], map.keys, first);
                copy(entries.valueArray(), parts[1], map.values, first);
            };
        } else if (vector instanceof UnionColumnVector union) {
            Setter[] alternatives = setters(type, union.fields);
            return (from, i, slot) -> {
                InternalRow value = from.getStruct(i, alternatives.length + 1);
                int tag = value.getInt(0);
                union.tags[slot] = tag;
                alternatives[tag].set(value, tag + 1, slot);
            };
        }
        Setter[] members = setters(type, ((StructColumnVector) vector).fields);
        return (from, i, slot) -> {
            InternalRow struct = from.getStruct(i, members.length);
            for (int member = 0; member < members.length; member++) {
                members[member].set(struct, member, slot);
            }
        };
    }

    /** Returns the first of the child slots that now belong to a list or map. */
    private int claim(MultiValuedColumnVector vector, int slot, int count) {
        vector.offsets[slot] = vector.childCount;
        vector.lengths[slot] = count;
        vector.childCount += count;
        bytes += (long) count * Long.BYTES;
        return vector.childCount - count;
    }

    private static void copy(ArrayData values, Setter setter, ColumnVector child, int first) {
        int end = first + values.numElements();
        if (child.isNull.length < end) {
            child.ensureSize(2 * end, true);
        }
        for (int i = 0; i < values.numElements(); i++) {
            setter.set(values, i, first + i);
        }
    }

    private Setter scalar(HiveType type, ColumnVector vector) {
        if (vector instanceof BytesColumnVector strings) {
            return (from, i, slot) -> {
                UTF8String value =
                        type == Primitive.BINARY ? UTF8String.fromBytes(from.getBinary(i)) : from.getUTF8String(i);
                strings.setVal(slot, TextBytes.array(value), TextBytes.start(value), value.numBytes());
                bytes += value.numBytes();
            };
        } else if (vector instanceof Decimal64ColumnVector small) {
            return (from, i, slot) -> small.vector[slot] = Decimals.unscaled(from, i, (DecimalType) type);
        } else if (vector instanceof DecimalColumnVector large) {
            return (from, i, slot) ->
                    large.vector[slot].set(HiveDecimal.create(Decimals.exact(from, i, (DecimalType) type)));
        } else if (vector instanceof DoubleColumnVector doubles) {
            return (from, i, slot) ->
                    doubles.vector[slot] = type == Primitive.FLOAT ? from.getFloat(i) : from.getDouble(i);
        } else if (vector instanceof TimestampColumnVector times) {
            times.setIsUTC(true);
            times.setUsingProlepticCalendar(true);
            return (from, i, slot) -> {
                times.time[slot] = Ticks.millis(from.getLong(i));
                times.nanos[slot] = Ticks.nanos(from.getLong(i));
            };
        } else if (vector instanceof DateColumnVector dates) {
            dates.setUsingProlepticCalendar(true);
        }
        LongColumnVector longs = (LongColumnVector) vector;
        return switch ((Primitive) type) {
            case BOOLEAN -> (from, i, slot) -> longs.vector[slot] = from.getBoolean(i) ? 1 : 0;
            case TINYINT -> (from, i, slot) -> longs.vector[slot] = from.getByte(i);
            case SMALLINT -> (from, i, slot) -> longs.vector[slot] = from.getShort(i);
            case INT, DATE -> (from, i, slot) -> longs.vector[slot] = from.getInt(i);
            default -> (from, i, slot) -> longs.vector[slot] = from.getLong(i);
        };
    }
}
