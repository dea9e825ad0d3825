package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.BulkVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.apache.comet.shaded.arrow.memory.ArrowBuf;
import org.apache.comet.shaded.arrow.vector.FieldVector;
import org.apache.comet.shaded.arrow.vector.FixedWidthVector;
import org.apache.comet.shaded.arrow.vector.VarCharVector;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.comet.execution.arrow.ArrowFieldWriter;
import org.apache.spark.sql.comet.execution.arrow.ArrowWriter$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the values of one column of a batch. The common types fill arrays, which are copied to Arrow's memory whole.
 * Generated code calls the {@code add} of each kind.
 */
public abstract sealed class ArrowColumn {
    static ArrowColumn of(DataType type) {
        if (type instanceof IntegerType || type instanceof DateType) {
            return new Ints();
        } else if (type instanceof LongType) {
            return new Longs();
        } else if (type instanceof DoubleType) {
            return new Doubles();
        } else if (type instanceof DecimalType decimal && decimal.precision() <= Decimal.MAX_LONG_DIGITS()) {
            return new ShortDecimals(decimal);
        }
        return type instanceof StringType ? new Texts() : new Other();
    }

    public abstract void addNull();

    abstract void addObject(Object value);

    /** The size of the values so far, where that can be much more than their number. */
    long bytes() {
        return 0;
    }

    /** The vector gets new memory, since Comet still holds that of the last batch. */
    abstract void begin(FieldVector vector);

    abstract void end(FieldVector vector);

    /** A column of arrays. */
    public abstract static sealed class Staged extends ArrowColumn implements BulkVector.Target {
        private final BitSet nulls = new BitSet();
        int count;

        @Override
        public final void addNull() {
            nulls.set(count);
            addBlank();
        }

        abstract void addBlank();

        /** Adds a value that is not NULL. */
        abstract void addFrom(ColumnVector source, int row);

        /** The batch must have room for them within {@link OpenBatch#ROWS}. */
        final void addAll(ColumnVector source, int from, int to) {
            if (source instanceof BulkVector bulk && bulk.copyTo(this, from, to)) {
                return;
            }
            for (int row = from; row < to; row++) {
                if (source.isNullAt(row)) {
                    addNull();
                } else {
                    addFrom(source, row);
                }
            }
        }

        @Override
        public final void markNulls(boolean[] marks, int from, int to) {
            for (int row = from; row < to; row++) {
                if (marks[row]) {
                    nulls.set(count + row - from);
                }
            }
        }

        @Override
        public void addLongs(long[] values, int from, int to) {
            throw new IllegalStateException("the column holds text");
        }

        @Override
        public void addText(byte[] bytes, int start, int length) {
            throw new IllegalStateException("the column holds numbers");
        }

        /** Allocates the vector, and copies the values. */
        abstract void copyTo(FieldVector vector);

        @Override
        final void begin(FieldVector vector) {
            count = 0;
            nulls.clear();
        }

        @Override
        final void end(FieldVector vector) {
            copyTo(vector);
            nulls.flip(0, count);
            byte[] valid = nulls.toByteArray();
            vector.getValidityBuffer().setBytes(0, valid);
            vector.setValueCount(count);
        }

        static void copy(Object array, int base, ArrowBuf to, long bytes) {
            Platform.copyMemory(array, base, null, to.memoryAddress(), bytes);
        }
    }

    /** INT and DATE. */
    public static final class Ints extends Staged {
        private int[] values = new int[OpenBatch.ROWS];

        public void add(int value) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
            }
            values[count++] = value;
        }

        @Override
        void addObject(Object value) {
            add((Integer) value);
        }

        @Override
        void addFrom(ColumnVector source, int row) {
            add(source.getInt(row));
        }

        @Override
        public void addLongs(long[] source, int from, int to) {
            int[] target = values;
            int shift = count - from;
            for (int row = from; row < to; row++) {
                target[row + shift] = (int) source[row];
            }
            count += to - from;
        }

        @Override
        void addBlank() {
            add(0);
        }

        @Override
        void copyTo(FieldVector vector) {
            ((FixedWidthVector) vector).allocateNew(count);
            copy(values, Platform.INT_ARRAY_OFFSET, vector.getDataBuffer(), (long) count * Integer.BYTES);
        }
    }

    /** BIGINT. */
    public static sealed class Longs extends Staged {
        long[] values = new long[OpenBatch.ROWS];

        public final void add(long value) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
            }
            values[count++] = value;
        }

        @Override
        void addObject(Object value) {
            add((Long) value);
        }

        @Override
        void addFrom(ColumnVector source, int row) {
            add(source.getLong(row));
        }

        @Override
        public void addLongs(long[] source, int from, int to) {
            System.arraycopy(source, from, values, count, to - from);
            count += to - from;
        }

        @Override
        final void addBlank() {
            add(0L);
        }

        @Override
        void copyTo(FieldVector vector) {
            ((FixedWidthVector) vector).allocateNew(count);
            copy(values, Platform.LONG_ARRAY_OFFSET, vector.getDataBuffer(), (long) count * Long.BYTES);
        }
    }

    /** Arrow orders a NaN by its sign, which differs between processors. This gives every NaN the same bits. */
    public static final class Doubles extends Longs {
        public void add(double value) {
            add(Double.doubleToLongBits(value));
        }

        @Override
        void addObject(Object value) {
            add((double) (Double) value);
        }

        @Override
        void addFrom(ColumnVector source, int row) {
            add(source.getDouble(row));
        }

        @Override
        public void addLongs(long[] bits, int from, int to) {
            int first = count;
            super.addLongs(bits, from, to);
            for (int row = first; row < count; row++) {
                if (Double.isNaN(Double.longBitsToDouble(values[row]))) {
                    values[row] = Double.doubleToLongBits(Double.NaN);
                }
            }
        }
    }

    /** Decimals whose digits fit a long. Arrow gives each 128 bits. */
    public static final class ShortDecimals extends Longs {
        private final DecimalType type;

        ShortDecimals(DecimalType type) {
            this.type = type;
        }

        /** Like Spark's own rows, this brings a value to its column's scale. */
        public void add(Decimal value) {
            if (value.changePrecision(type.precision(), type.scale())) {
                add(value.toUnscaledLong());
            } else {
                addNull();
            }
        }

        @Override
        void addObject(Object value) {
            add((Decimal) value);
        }

        @Override
        void addFrom(ColumnVector source, int row) {
            add(source.getDecimal(row, type.precision(), type.scale()));
        }

        @Override
        void copyTo(FieldVector vector) {
            ((FixedWidthVector) vector).allocateNew(count);
            long at = vector.getDataBufferAddress();
            for (int row = 0; row < count; row++, at += 2 * Long.BYTES) {
                Platform.putLong(null, at, values[row]);
                Platform.putLong(null, at + Long.BYTES, values[row] >> 63);
            }
        }
    }

    /** Strings, one after another. */
    public static final class Texts extends Staged {
        /** Two words are copied in less time than it takes to call for a copy. */
        private static final int SHORT = 2 * Long.BYTES;

        private int[] ends = new int[OpenBatch.ROWS + 1];
        private byte[] text = new byte[16 * OpenBatch.ROWS];

        public void add(UTF8String value) {
            if (value.getBaseObject() instanceof byte[] bytes) {
                addText(bytes, (int) (value.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET), value.numBytes());
            } else {
                int start = reserve(value.numBytes());
                value.writeToMemory(text, (long) Platform.BYTE_ARRAY_OFFSET + start);
                endAt(start + value.numBytes());
            }
        }

        @Override
        public void addText(byte[] bytes, int first, int length) {
            int start = reserve(length);
            if (length <= SHORT && first <= bytes.length - SHORT) {
                // The next value overwrites what is too much.
                long from = (long) Platform.BYTE_ARRAY_OFFSET + first;
                long to = (long) Platform.BYTE_ARRAY_OFFSET + start;
                Platform.putLong(text, to, Platform.getLong(bytes, from));
                Platform.putLong(text, to + Long.BYTES, Platform.getLong(bytes, from + Long.BYTES));
            } else {
                System.arraycopy(bytes, first, text, start, length);
            }
            endAt(start + length);
        }

        /** Tells where the next value goes. */
        private int reserve(int length) {
            int start = ends[count];
            if (length > text.length - SHORT - start) {
                text = Arrays.copyOf(text, Math.max(Math.addExact(start + SHORT, length), 2 * text.length));
            }
            return start;
        }

        private void endAt(int end) {
            if (++count == ends.length) {
                ends = Arrays.copyOf(ends, 2 * count);
            }
            ends[count] = end;
        }

        @Override
        void addObject(Object value) {
            add((UTF8String) value);
        }

        @Override
        void addFrom(ColumnVector source, int row) {
            add(source.getUTF8String(row));
        }

        @Override
        void addBlank() {
            endAt(ends[count]);
        }

        @Override
        long bytes() {
            return ends[count];
        }

        @Override
        void copyTo(FieldVector vector) {
            VarCharVector strings = (VarCharVector) vector;
            strings.allocateNew(ends[count], count);
            copy(text, Platform.BYTE_ARRAY_OFFSET, strings.getDataBuffer(), ends[count]);
            copy(ends, Platform.INT_ARRAY_OFFSET, strings.getOffsetBuffer(), (count + 1L) * Integer.BYTES);
            strings.setLastSet(count - 1);
        }
    }

    /** Any other type, by Comet's own writer. */
    public static final class Other extends ArrowColumn {
        private final GenericInternalRow cell = new GenericInternalRow(1);
        private @Nullable ArrowFieldWriter writer;

        public void add(@Nullable Object value) {
            cell.update(0, value);
            Objects.requireNonNull(writer).write(cell, 0);
        }

        @Override
        public void addNull() {
            add(null);
        }

        @Override
        void addObject(Object value) {
            add(value);
        }

        @Override
        long bytes() {
            return writer == null ? 0 : writer.valueVector().getBufferSizeFor(writer.count());
        }

        @Override
        void begin(FieldVector vector) {
            vector.allocateNew();
            writer = ArrowWriter$.MODULE$.createFieldWriter(vector);
        }

        @Override
        void end(FieldVector vector) {
            Objects.requireNonNull(writer).finish();
        }
    }
}
