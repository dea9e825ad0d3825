package dev.skep.runtime.value;

import java.util.stream.LongStream;
import org.apache.spark.unsafe.types.UTF8String;

/** Numbers that are short enough to be a long and a count of places, which is far quicker than a BigDecimal. */
public final class Numerals {
    public static final int MOST_DIGITS = 18;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(MOST_DIGITS + 1).toArray();

    /** Java prints the doubles between these two without an exponent. */
    private static final double LEAST_PLAIN = 1e-3;

    private static final double PAST_PLAIN = 1e7;
    private static final int MOST_PLACES = 6;

    private Numerals() {}

    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** How many places Java prints of a double, or 0 if that is many or it prints an exponent. */
    public static int placesOf(double value) {
        double size = Math.abs(value);
        for (int places = 1; places <= MOST_PLACES && size >= LEAST_PLAIN && size < PAST_PLAIN; places++) {
            if (digitsOf(value, places) / (double) powerOfTen(places) == value) {
                return places;
            }
        }
        return 0;
    }

    public static long digitsOf(double value, int places) {
        return Math.round(value * powerOfTen(places));
    }

    /** Up to {@link #MOST_DIGITS} digits, with a point before the last few. */
    public static UTF8String print(long digits, int places) {
        byte[] text = new byte[MOST_DIGITS + "-0.".length()];
        int at = text.length;
        long rest = Math.abs(digits);
        for (int written = 0; rest != 0 || written <= places; written++, rest /= 10) {
            if (written == places && places > 0) {
                text[--at] = '.';
            }
            text[--at] = (byte) ('0' + rest % 10);
        }
        if (digits < 0) {
            text[--at] = '-';
        }
        return UTF8String.fromBytes(text, at, text.length - at);
    }
}
