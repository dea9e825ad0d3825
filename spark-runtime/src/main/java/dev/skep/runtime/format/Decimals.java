package dev.skep.runtime.format;

import dev.skep.runtime.value.Numerals;
import dev.skep.types.HiveType.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.Decimal;

/** Reads decimals at their column's scale. */
public final class Decimals {
    /** What {@link #rescaled} gives where it would have to round, or where the value is too long. */
    public static final long UNFIT = Long.MIN_VALUE;

    private Decimals() {}

    /** The unscaled value, at its column's scale, of digits that have another. */
    public static long rescaled(long digits, int scale, DecimalType type) {
        int zeros = type.scale() - scale;
        int room = Math.min(type.precision(), Decimal.MAX_LONG_DIGITS()) - zeros;
        boolean fits =
                zeros >= 0 && room >= 0 && digits < Numerals.powerOfTen(room) && digits > -Numerals.powerOfTen(room);
        return fits ? digits * Numerals.powerOfTen(zeros) : UNFIT;
    }

    /** For a precision that fits in a long. */
    public static long unscaled(SpecializedGetters values, int index, DecimalType type) {
        if (values instanceof UnsafeRow row) {
            return row.getLong(index);
        }
        return exact(values, index, type).unscaledValue().longValueExact();
    }

    public static BigDecimal exact(SpecializedGetters values, int index, DecimalType type) {
        return values.getDecimal(index, type.precision(), type.scale())
                .toJavaBigDecimal()
                .setScale(type.scale());
    }

    /** The unscaled value as a big-endian two's complement number. */
    public static byte[] shortestBytes(SpecializedGetters values, int index, DecimalType type) {
        return (type.precision() <= Decimal.MAX_LONG_DIGITS()
                        ? BigInteger.valueOf(unscaled(values, index, type))
                        : exact(values, index, type).unscaledValue())
                .toByteArray();
    }

    /** The same big-endian two's complement number in more bytes. */
    public static byte[] widened(byte[] number, int size) {
        byte[] wide = new byte[size];
        Arrays.fill(wide, (byte) (number[0] < 0 ? -1 : 0));
        System.arraycopy(number, 0, wide, size - number.length, number.length);
        return wide;
    }
}
