package dev.skep.runtime.format.rcfile;

import dev.skep.catalog.ColumnDef;
import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.format.serde.OutputFormatFiles;
import dev.skep.runtime.format.serde.SerDeRows;
import dev.skep.runtime.value.Ticks;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import java.util.List;
import org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable;
import org.apache.hadoop.hive.serde2.columnar.BytesRefWritable;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;
import org.apache.hadoop.io.Writable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/** Makes the cells that {@link BinaryCells} reads. A row with any other is left to the SerDe's own class. */
final class BinaryRows implements OutputFormatFiles.Records {
    private static final int LONGEST_NUMBER = 9;

    private final HiveType[] types;
    private final SerDeRows general;
    private final BytesRefArrayWritable record;
    private final LineBuffer cells = new LineBuffer();
    private final int[] ends;
    private final byte[] scratch = new byte[LONGEST_NUMBER];

    BinaryRows(List<ColumnDef> columns, SerDeRows general) {
        this.types = columns.stream().map(ColumnDef::type).toArray(HiveType[]::new);
        this.general = general;
        this.ends = new int[types.length];
        this.record = new BytesRefArrayWritable(types.length);
        record.resetValid(types.length);
        for (int i = 0; i < types.length; i++) {
            record.set(i, new BytesRefWritable());
        }
    }

    @Override
    public Writable of(InternalRow row) {
        cells.truncate(0);
        for (int i = 0; i < types.length; i++) {
            if (!row.isNullAt(i) && !encodes(row, i)) {
                return general.serialize(row);
            }
            ends[i] = cells.size();
        }
        for (int i = 0, start = 0; i < types.length; start = ends[i++]) {
            record.unCheckedGet(i).set(cells.bytes(), start, ends[i] - start);
        }
        return record;
    }

    private boolean encodes(InternalRow row, int i) {
        if (types[i] instanceof DecimalType decimal && decimal.precision() <= Decimal.MAX_LONG_DIGITS()) {
            decimal(Decimals.unscaled(row, i, decimal), decimal.scale());
            return true;
        }
        if (!(types[i] instanceof Primitive type)) {
            return false;
        }
        switch (type) {
            case STRING -> text(row.getUTF8String(i));
            case BOOLEAN -> cells.write(row.getBoolean(i) ? 1 : 0);
            case TINYINT -> cells.write(row.getByte(i));
            case SMALLINT -> fixed(row.getShort(i), Short.BYTES);
            case INT, DATE -> varying(row.getInt(i));
            case BIGINT -> varying(row.getLong(i));
            case FLOAT -> fixed(Float.floatToIntBits(row.getFloat(i)), Float.BYTES);
            case DOUBLE -> fixed(Double.doubleToLongBits(row.getDouble(i)), Double.BYTES);
            case TIMESTAMP -> {
                long seconds = Ticks.seconds(row.getLong(i));
                fixed(seconds, Integer.BYTES);
                return seconds >= 0 && seconds <= Integer.MAX_VALUE && Ticks.nanos(row.getLong(i)) == 0;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void text(UTF8String text) {
        if (text.numBytes() == 0) {
            cells.write(BinaryCells.EMPTY_STRING);
        } else {
            cells.write(text);
        }
    }

    /** Hive stores no zeros at the end of a fraction. */
    private void decimal(long unscaled, int scale) {
        long digits = unscaled;
        int places = scale;
        for (; places > 0 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        int length = (Long.SIZE - Long.numberOfLeadingZeros(digits < 0 ? ~digits : digits)) / Byte.SIZE + 1;
        cells.write(places);
        cells.write(length);
        fixed(digits, length);
    }

    private void fixed(long number, int length) {
        for (int shift = Byte.SIZE * (length - 1); shift >= 0; shift -= Byte.SIZE) {
            cells.write((int) (number >> shift));
        }
    }

    private void varying(long number) {
        cells.write(scratch, 0, LazyBinaryUtils.writeVLongToByteArray(scratch, number));
    }
}
