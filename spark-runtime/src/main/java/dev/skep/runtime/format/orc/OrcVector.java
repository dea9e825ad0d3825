package dev.skep.runtime.format.orc;

import dev.skep.runtime.format.vector.TypedVector;
import dev.skep.runtime.spark.BulkVector;
import dev.skep.runtime.value.Fit;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.runtime.value.Ticks;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Shows one of the ORC library's vectors to Spark, without copying it. */
final class OrcVector extends TypedVector implements BulkVector {
    private static final byte[] NO_BYTES = {};

    private final HiveType kind;
    private final ColumnVector stored;
    private final Ticks ticks;
    private final List<TypedVector> children = new ArrayList<>();

    OrcVector(HiveType type, ColumnVector stored, Ticks ticks) {
        super(SparkTypes.of(type));
        this.kind = type;
        this.stored = stored;
        this.ticks = ticks;
        List<ColumnVector> parts = List.of();
        if (stored instanceof ListColumnVector list) {
            parts = List.of(list.child);
        } else if (stored instanceof MapColumnVector map) {
            parts = List.of(map.keys, map.values);
        } else if (stored instanceof StructColumnVector struct) {
            parts = List.of(struct.fields);
        } else if (stored instanceof UnionColumnVector union) {
            parts = List.of(union.fields);
            children.add(new Tags(union));
        }
        for (int i = 0; i < parts.size(); i++) {
            children.add(new OrcVector(type.children().get(i), parts.get(i), ticks));
        }
    }

    private static int index(ColumnVector vector, int row) {
        return vector.isRepeating ? 0 : row;
    }

    @Override
    public boolean copyTo(Target target, int from, int to) {
        if (stored.isRepeating || !(stored instanceof LongColumnVector || stored instanceof BytesColumnVector)) {
            return false;
        }
        if (!stored.noNulls) {
            target.markNulls(stored.isNull, from, to);
        }
        if (stored instanceof BytesColumnVector text) {
            for (int row = from; row < to; row++) {
                boolean isEmpty = isNullAt(row) || text.length[row] == 0;
                target.addText(
                        isEmpty ? NO_BYTES : text.vector[row],
                        isEmpty ? 0 : text.start[row],
                        isEmpty ? 0 : text.length[row]);
            }
        } else {
            target.addLongs(((LongColumnVector) stored).vector, from, to);
        }
        return true;
    }

    @Override
    public boolean isNullAt(int row) {
        return !stored.noNulls && stored.isNull[index(stored, row)];
    }

    @Override
    public boolean getBoolean(int row) {
        return getInt(row) != 0;
    }

    @Override
    public byte getByte(int row) {
        return (byte) getInt(row);
    }

    @Override
    public short getShort(int row) {
        return (short) getInt(row);
    }

    @Override
    public int getInt(int row) {
        return (int) ((LongColumnVector) stored).vector[index(stored, row)];
    }

    @Override
    public long getLong(int row) {
        int at = index(stored, row);
        if (stored instanceof TimestampColumnVector time) {
            return isNullAt(row) ? 0 : ticks.of(Math.floorDiv(time.time[at], 1000), time.nanos[at]);
        }
        return ((LongColumnVector) stored).vector[at];
    }

    @Override
    public float getFloat(int row) {
        return (float) getDouble(row);
    }

    @Override
    public double getDouble(int row) {
        return ((DoubleColumnVector) stored).vector[index(stored, row)];
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        } else if (stored instanceof Decimal64ColumnVector small) {
            return Decimal.createUnsafe(small.vector[index(stored, row)], precision, scale);
        }
        return Fit.decimal(
                ((DecimalColumnVector) stored)
                        .vector[index(stored, row)]
                        .getHiveDecimal()
                        .bigDecimalValue(),
                (DecimalType) kind);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        if (isNullAt(row)) {
            return null;
        }
        var text = (BytesColumnVector) stored;
        int at = index(stored, row);
        // An empty string may have no array at all.
        return text.length[at] == 0
                ? UTF8String.EMPTY_UTF8
                : UTF8String.fromBytes(text.vector[at], text.start[at], text.length[at]);
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        UTF8String bytes = getUTF8String(row);
        return bytes == null ? null : bytes.copy().getBytes();
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        var list = (ListColumnVector) stored;
        int at = index(stored, row);
        return isNullAt(row)
                ? null
                : new ColumnarArray(children.get(0), (int) list.offsets[at], (int) list.lengths[at]);
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        var map = (MapColumnVector) stored;
        int at = index(stored, row);
        return isNullAt(row)
                ? null
                : new ColumnarMap(children.get(0), children.get(1), (int) map.offsets[at], (int) map.lengths[at]);
    }

    @Override
    public TypedVector getChild(int ordinal) {
        return children.get(ordinal);
    }

    private static final class Tags extends TypedVector {
        private final UnionColumnVector union;

        Tags(UnionColumnVector union) {
            super(DataTypes.IntegerType);
            this.union = union;
        }

        @Override
        public boolean isNullAt(int row) {
            return false;
        }

        @Override
        public int getInt(int row) {
            return union.tags[index(union, row)];
        }
    }
}
