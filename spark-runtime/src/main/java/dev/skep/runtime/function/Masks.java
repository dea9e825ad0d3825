package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.value.TextBytes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Masks part of a value. The part is {@code count} characters at its start or end if {@code hidden}, and all the others
 * if not. A replacement of -1 keeps what is there.
 */
public final class Masks {
    private static final int KEEP = -1;

    private Masks() {}

    public static UTF8String maskText(
            UTF8String value, int count, boolean atStart, boolean hidden, int upper, int lower, int digit, int other) {
        if (TextBytes.isAscii(value)
                && isAsciiOrKeep(upper)
                && isAsciiOrKeep(lower)
                && isAsciiOrKeep(digit)
                && isAsciiOrKeep(other)) {
            int start = TextBytes.start(value);
            byte[] bytes = Arrays.copyOfRange(TextBytes.array(value), start, start + value.numBytes());
            for (int i = 0; i < bytes.length; i++) {
                if (isMasked(i, bytes.length, count, atStart, hidden)) {
                    bytes[i] = (byte) replaced((char) bytes[i], upper, lower, digit, other);
                }
            }
            return UTF8String.fromBytes(bytes);
        }
        String text = value.toString();
        StringBuilder masked = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            masked.appendCodePoint(
                    isMasked(i, text.length(), count, atStart, hidden)
                            ? replaced(text.charAt(i), upper, lower, digit, other)
                            : text.charAt(i));
        }
        return UTF8String.fromString(masked.toString());
    }

    public static long maskNumber(long value, int count, boolean atStart, boolean hidden, int digit) {
        String digits = Long.toUnsignedString(value < 0 ? -value : value);
        long masked = 0;
        for (int i = 0; i < digits.length(); i++) {
            masked = masked * 10
                    + (isMasked(i, digits.length(), count, atStart, hidden) ? digit : digits.charAt(i) - '0');
        }
        return value < 0 ? -masked : masked;
    }

    /** @param month from 0 */
    public static int maskDate(int days, int day, int month, int year) {
        LocalDate date = LocalDate.ofEpochDay(days);
        try {
            return (int) LocalDate.of(
                            year == KEEP ? date.getYear() : year,
                            month == KEEP ? date.getMonthValue() : month + 1,
                            day == KEEP ? date.getDayOfMonth() : day)
                    .toEpochDay();
        } catch (DateTimeException e) {
            throw new SkepException(Code.BAD_DATA, "the masked date does not exist: " + e.getMessage(), e);
        }
    }

    private static int replaced(char letter, int upper, int lower, int digit, int other) {
        int replacement =
                switch (Character.getType(letter)) {
                    case Character.UPPERCASE_LETTER -> upper;
                    case Character.LOWERCASE_LETTER -> lower;
                    case Character.DECIMAL_DIGIT_NUMBER -> digit;
                    default -> other;
                };
        return replacement == KEEP ? letter : replacement;
    }

    private static boolean isAsciiOrKeep(int replacement) {
        return replacement >= KEEP && replacement <= Byte.MAX_VALUE;
    }

    private static boolean isMasked(int position, int length, int count, boolean atStart, boolean hidden) {
        return (atStart ? position < count : position >= length - count) == hidden;
    }
}
