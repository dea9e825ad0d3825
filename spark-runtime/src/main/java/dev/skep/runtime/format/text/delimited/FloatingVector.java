package dev.skep.runtime.format.text.delimited;

import dev.skep.runtime.value.Numerals;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.nio.charset.StandardCharsets;

/** FLOAT and DOUBLE, in every spelling that Java reads. */
final class FloatingVector extends ScalarVector {
    private final PlainNumber number = new PlainNumber();
    private final boolean single;

    FloatingVector(HiveType type, TextLayout layout) {
        super(type, layout);
        this.single = type == Primitive.FLOAT;
    }

    @Override
    boolean parse(byte[] input, int start, int end) {
        // Where the digits and the power of ten are both exact, one division rounds correctly.
        if (number.read(input, start, end)
                && (single ? number.digits < 1 << 24 && number.scale <= 10 : number.digits < 1L << 53)) {
            long power = Numerals.powerOfTen(number.scale);
            double magnitude = single ? (float) number.digits / (float) power : (double) number.digits / (double) power;
            value = Double.doubleToRawLongBits(number.negative ? -magnitude : magnitude);
            return true;
        } else if (start == end || (end - start == 4 && input[start] == 'N')) {
            // Hive takes four bytes that begin like NULL for it.
            return false;
        }
        String text = new String(input, start, end - start, StandardCharsets.ISO_8859_1);
        try {
            value = Double.doubleToRawLongBits(single ? Float.parseFloat(text) : Double.parseDouble(text));
            return true;
        } catch (NumberFormatException notANumber) {
            return false;
        }
    }

    @Override
    public double getDouble(int row) {
        return Double.longBitsToDouble(getLong(row));
    }

    @Override
    public float getFloat(int row) {
        return (float) getDouble(row);
    }
}
