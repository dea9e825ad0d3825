package dev.skep.runtime.format.rcfile;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.record.RecordParser;
import dev.skep.runtime.format.record.Records;
import dev.skep.runtime.format.serde.SerDeParser;
import dev.skep.runtime.format.vector.TextSlices;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.runtime.value.Ticks;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable;
import org.apache.hadoop.hive.serde2.columnar.BytesRefWritable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * One column of LazyBinaryColumnarSerDe, in which an empty cell is NULL. Strings, numbers and times in their usual form
 * are decoded here. A batch with any other cell is left to the SerDe's own class.
 */
final class BinaryCells implements ColumnarDriver.Decoder {
    /** No UTF-8 begins with this byte, and alone it stands for the empty string. */
    static final byte EMPTY_STRING = (byte) 0xBF;

    private final HiveType type;
    private final Supplier<SerDeParser> serde;
    private final TextSlices strings = new TextSlices();
    private final OnHeapColumnVector scalars;
    private @Nullable RecordParser general;
    private final WantedColumns alone;

    BinaryCells(ColumnDef column, Format format, Settings settings, Configuration hadoop) {
        this.type = column.type();
        this.alone = new WantedColumns(List.of(column), List.of(0));
        this.serde = () -> new SerDeParser(format, alone, settings, hadoop);
        this.scalars = new OnHeapColumnVector(1, SparkTypes.of(type));
    }

    @Override
    public ColumnVector decode(Records cells) throws IOException {
        if (type == Primitive.STRING) {
            return strings(cells);
        }
        return decodesScalars(cells) ? scalars : bySerDe(cells);
    }

    private ColumnVector strings(Records cells) {
        byte[] bytes = cells.bytes();
        strings.reserve(cells.count());
        for (int row = 0; row < cells.count(); row++) {
            int start = cells.start(row);
            int end = cells.end(row);
            if (start == end) {
                strings.putNull(row);
            } else {
                strings.put(row, bytes, start, end == start + 1 && bytes[start] == EMPTY_STRING ? start : end);
            }
        }
        return strings;
    }

    private boolean decodesScalars(Records cells) throws IOException {
        if (type.isComplex()) {
            return false;
        }
        byte[] bytes = cells.bytes();
        scalars.reset();
        scalars.reserve(cells.count());
        for (int row = 0; row < cells.count(); row++) {
            int start = cells.start(row);
            int length = cells.end(row) - start;
            if (length == 0) {
                scalars.putNull(row);
            } else if (!(type instanceof DecimalType decimal
                    ? putDecimal(decimal, row, bytes, start, length)
                    : type instanceof Primitive primitive && put(primitive, row, bytes, start, length))) {
                return false;
            }
        }
        return true;
    }

    /** False if the cell is not in the usual form. */
    private boolean put(Primitive kind, int row, byte[] bytes, int start, int length) throws IOException {
        if (kind == Primitive.INT || kind == Primitive.DATE || kind == Primitive.BIGINT) {
            if (length != WritableUtils.decodeVIntSize(bytes[start])) {
                return false;
            }
            long number = WritableComparator.readVLong(bytes, start);
            if (kind == Primitive.BIGINT) {
                scalars.putLong(row, number);
                return true;
            }
            scalars.putInt(row, (int) number);
            return number == (int) number;
        } else if (length != width(kind)) {
            return false;
        }
        long bits = Bytes.bigEndian(bytes, start, length);
        switch (kind) {
            case BOOLEAN -> {
                scalars.putBoolean(row, bits == 1);
                return bits == 0 || bits == 1;
            }
            case TIMESTAMP -> {
                // Whole seconds since 1970. The highest bit says that more follows.
                scalars.putLong(row, Ticks.ofSeconds(bits));
                return bits >= 0;
            }
            case TINYINT -> scalars.putByte(row, (byte) bits);
            case SMALLINT -> scalars.putShort(row, (short) bits);
            case FLOAT -> scalars.putFloat(row, Float.intBitsToFloat((int) bits));
            default -> scalars.putDouble(row, Double.longBitsToDouble(bits));
        }
        return true;
    }

    private static int width(Primitive kind) {
        return switch (kind) {
            case BOOLEAN, TINYINT -> Byte.BYTES;
            case SMALLINT -> Short.BYTES;
            case FLOAT, TIMESTAMP -> Integer.BYTES;
            case DOUBLE -> Long.BYTES;
            default -> 0;
        };
    }

    /** A decimal is its scale, the count of its other bytes, and those. */
    private boolean putDecimal(DecimalType decimal, int row, byte[] bytes, int start, int length) {
        int count = length - 2;
        if (count < 1 || count > Long.BYTES || bytes[start + 1] != count || bytes[start] < 0) {
            return false;
        }
        long unscaled = Decimals.rescaled(Bytes.bigEndian(bytes, start + 2, count), bytes[start], decimal);
        if (unscaled == Decimals.UNFIT) {
            return false;
        }
        scalars.putDecimal(
                row, Decimal.createUnsafe(unscaled, decimal.precision(), decimal.scale()), decimal.precision());
        return true;
    }

    private ColumnVector bySerDe(Records cells) {
        if (general == null) {
            SerDeParser parser = serde.get();
            BytesRefWritable cell = new BytesRefWritable();
            BytesRefArrayWritable record = new BytesRefArrayWritable(1);
            record.set(0, cell);
            general = RecordParser.byRow(alone, (bytes, start, length) -> {
                cell.set(bytes, start, length);
                return parser.parse(record);
            });
        }
        return general.parse(cells).column(0);
    }
}
