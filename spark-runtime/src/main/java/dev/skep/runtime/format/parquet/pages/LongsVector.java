package dev.skep.runtime.format.parquet.pages;

import dev.skep.runtime.format.vector.TypedVector;
import dev.skep.runtime.spark.BulkVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A column of any type, with a long for each value. That of a string is a range of some bytes, and that of an array or
 * map is a range of the children's rows.
 */
public final class LongsVector extends TypedVector implements BulkVector {
    private final LongsVector[] children;
    private final boolean holdsRanges;

    long[] values = {};
    /** Means nothing while {@link #nullCount} is 0. */
    boolean[] nulls = {};

    int nullCount;
    byte[] bytes = {};

    /** @param holdsRanges whether a decimal is stored as bytes that may not fit in a long */
    LongsVector(DataType type, boolean holdsRanges, LongsVector... children) {
        super(type);
        this.holdsRanges = holdsRanges;
        this.children = children;
    }

    static long range(int start, int length) {
        return (long) length << Integer.SIZE | start;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start(int row) {
        return (int) values[row];
    }

    public int length(int row) {
        return (int) (values[row] >>> Integer.SIZE);
    }

    @Override
    public boolean copyTo(Target target, int from, int to) {
        boolean isText = type instanceof StringType;
        if (holdsRanges != isText) {
            return false;
        }
        if (nullCount > 0) {
            target.markNulls(nulls, from, to);
        }
        if (!isText) {
            target.addLongs(values, from, to);
        }
        for (int row = from; isText && row < to; row++) {
            target.addText(bytes, start(row), length(row));
        }
        return true;
    }

    @Override
    public boolean hasNull() {
        return nullCount > 0;
    }

    @Override
    public int numNulls() {
        return nullCount;
    }

    @Override
    public boolean isNullAt(int row) {
        return nullCount > 0 && nulls[row];
    }

    @Override
    public boolean getBoolean(int row) {
        return values[row] != 0;
    }

    @Override
    public byte getByte(int row) {
        return (byte) values[row];
    }

    @Override
    public short getShort(int row) {
        return (short) values[row];
    }

    @Override
    public int getInt(int row) {
        return (int) values[row];
    }

    @Override
    public long getLong(int row) {
        return values[row];
    }

    @Override
    public float getFloat(int row) {
        return Float.intBitsToFloat((int) values[row]);
    }

    @Override
    public double getDouble(int row) {
        return Double.longBitsToDouble(values[row]);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        return holdsRanges
                ? Decimal.apply(new BigDecimal(new BigInteger(bytes, start(row), length(row)), scale), precision, scale)
                : Decimal.createUnsafe(values[row], precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        return isNullAt(row) ? null : UTF8String.fromBytes(bytes, start(row), length(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return isNullAt(row) ? null : Arrays.copyOfRange(bytes, start(row), start(row) + length(row));
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        return isNullAt(row) ? null : new ColumnarArray(children[0], start(row), length(row));
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        return isNullAt(row) ? null : new ColumnarMap(children[0], children[1], start(row), length(row));
    }

    @Override
    public ColumnVector getChild(int ordinal) {
        return children[ordinal];
    }
}
