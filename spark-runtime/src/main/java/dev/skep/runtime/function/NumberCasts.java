package dev.skep.runtime.function;

import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.value.Numerals;
import dev.skep.runtime.value.TextBytes;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.text.NumberStrings;
import java.math.BigDecimal;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Casts between text and numbers. Plain digits are read from the bytes, and the rest by {@link NumberStrings}. */
public final class NumberCasts {
    private static final long UNUSUAL = Long.MIN_VALUE;

    /** Any number of this many digits is exact as a double, and so is ten to that power. */
    private static final int EXACT_DIGITS = 15;

    /** The same for a float. */
    private static final int EXACT_FLOAT_DIGITS = 7;

    private final HiveType type;

    public NumberCasts(CallSite site) {
        this.type = site.type();
    }

    public static @Nullable Byte tinyintFromString(UTF8String text) {
        Long whole = bigintFromString(text);
        return whole == null || whole.longValue() != whole.byteValue() ? null : whole.byteValue();
    }

    public static @Nullable Short smallintFromString(UTF8String text) {
        Long whole = bigintFromString(text);
        return whole == null || whole.longValue() != whole.shortValue() ? null : whole.shortValue();
    }

    public static @Nullable Integer intFromString(UTF8String text) {
        Long whole = bigintFromString(text);
        return whole == null || whole.longValue() != whole.intValue() ? null : whole.intValue();
    }

    public static @Nullable Long bigintFromString(UTF8String text) {
        long digits = digits(text, text.numBytes(), 18);
        if (digits != UNUSUAL) {
            return digits;
        }
        return NumberStrings.whole(text.toString());
    }

    public static @Nullable Float floatFromString(UTF8String text) {
        int point = point(text);
        long digits = digits(text, point, EXACT_FLOAT_DIGITS);
        if (digits != UNUSUAL) {
            return Math.copySign(
                    (float) digits / (float) Numerals.powerOfTen(scale(text, point)),
                    TextBytes.at(text, 0) == '-' ? -1 : 1);
        }
        return NumberStrings.toFloat(text.toString());
    }

    public static @Nullable Double doubleFromString(UTF8String text) {
        int point = point(text);
        long digits = digits(text, point, EXACT_DIGITS);
        if (digits != UNUSUAL) {
            // One division of two exact numbers rounds correctly.
            return Math.copySign(
                    digits / (double) Numerals.powerOfTen(scale(text, point)), TextBytes.at(text, 0) == '-' ? -1 : 1);
        }
        return NumberStrings.toDouble(text.toString());
    }

    public @Nullable Decimal decimalFromString(UTF8String text) {
        DecimalType decimal = (DecimalType) type;
        int point = point(text);
        long digits = digits(text, point, 17);
        if (digits != UNUSUAL) {
            Decimal value = Decimal.createUnsafe(digits, 18, scale(text, point));
            return value.changePrecision(decimal.precision(), decimal.scale()) ? value : null;
        }
        BigDecimal value = NumberStrings.fitted(NumberStrings.decimal(text.toString()), decimal);
        return value == null ? null : Decimal.apply(value, decimal.precision(), decimal.scale());
    }

    public static UTF8String doubleToString(double value) {
        int places = Numerals.placesOf(value);
        return places > 0
                ? Numerals.print(Numerals.digitsOf(value, places), places)
                : UTF8String.fromString(Double.toString(value));
    }

    public static UTF8String decimalToString(Decimal value) {
        if (value.precision() <= Numerals.MOST_DIGITS && value.scale() >= 0 && value.scale() <= Numerals.MOST_DIGITS) {
            return Numerals.print(value.toUnscaledLong(), value.scale());
        }
        return UTF8String.fromString(value.toPlainString());
    }

    public static UTF8String trimmedDecimalToString(Decimal value) {
        return UTF8String.fromString(
                NumberStrings.trimmed(value.toJavaBigDecimal()).toPlainString());
    }

    /** NULL if there is white space around the text. */
    public static @Nullable UTF8String unpadded(UTF8String text) {
        int last = text.numBytes() - 1;
        return last >= 0 && (TextBytes.at(text, 0) <= ' ' || TextBytes.at(text, last) <= ' ') ? null : text;
    }

    /** Where the first full stop is, or the length if there is none. */
    private static int point(UTF8String text) {
        int at = 0;
        while (at < text.numBytes() && TextBytes.at(text, at) != '.') {
            at++;
        }
        return at;
    }

    private static int scale(UTF8String text, int point) {
        return Math.max(0, text.numBytes() - point - 1);
    }

    /** An optional minus sign and from one to {@code most} digits as one number, passing over the byte at the point. */
    private static long digits(UTF8String text, int point, int most) {
        int length = text.numBytes();
        int start = length > 0 && TextBytes.at(text, 0) == '-' ? 1 : 0;
        int count = length - start - (point < length ? 1 : 0);
        if (count < 1 || count > most) {
            return UNUSUAL;
        }
        long number = 0;
        for (int at = start; at < length; at++) {
            int digit = TextBytes.at(text, at) - '0';
            if (digit >= 0 && digit <= 9) {
                number = number * 10 + digit;
            } else if (at != point) {
                return UNUSUAL;
            }
        }
        return start == 1 ? -number : number;
    }
}
