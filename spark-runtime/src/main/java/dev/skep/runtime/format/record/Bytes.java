package dev.skep.runtime.format.record;

import dev.skep.runtime.value.TextBytes;
import java.nio.ByteOrder;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Searches byte arrays eight bytes at a time. */
public final class Bytes {
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long LINE_FEEDS = '\n' * ONES;
    private static final long CARRIAGE_RETURNS = '\r' * ONES;
    private static final boolean BIG_ENDIAN = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN);

    private Bytes() {}

    /** The first position of a byte from {@code start}, or {@code end} if there is none before it. */
    public static int find(byte[] bytes, int start, int end, byte wanted) {
        long pattern = (wanted & 0xFFL) * ONES;
        // A word may reach past the range, though never past the array.
        int wordLimit = Math.min(end, bytes.length - 7);
        int at = start;
        for (; at < wordLimit; at += 8) {
            long hits = zeroBytes(word(bytes, at) ^ pattern);
            if (hits != 0) {
                return Math.min(end, at + (Long.numberOfTrailingZeros(hits) >>> 3));
            }
        }
        while (at < end && bytes[at] != wanted) {
            at++;
        }
        return Math.min(at, end);
    }

    /** The same for a run of bytes. */
    public static int find(byte[] bytes, int start, int end, byte[] wanted) {
        int at = find(bytes, start, end, wanted[0]);
        while (at < end && !holds(bytes, at, Math.min(end, at + wanted.length), wanted)) {
            at = find(bytes, at + 1, end, wanted[0]);
        }
        return at;
    }

    /** The first CR or LF from {@code start}, or {@code end}. */
    public static int findLineEnd(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end - 31 && !mayEndLine(bytes, at)) {
            at += 32;
        }
        for (; at < end - 7; at += 8) {
            long word = word(bytes, at);
            long hits = zeroBytes(word ^ LINE_FEEDS) | zeroBytes(word ^ CARRIAGE_RETURNS);
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        while (at < end && bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
        return at;
    }

    public static boolean holds(byte[] bytes, int start, int end, byte[] text) {
        if (end - start != text.length) {
            return false;
        }
        for (int i = 0; i < text.length; i++) {
            if (bytes[start + i] != text[i]) {
                return false;
            }
        }
        return true;
    }

    public static boolean isUtf8(byte[] bytes, int start, int end) {
        UTF8String text = UTF8String.fromBytes(bytes, start, end - start);
        return TextBytes.isAscii(text) || TextBytes.isValid(text);
    }

    /** The signed number in one to eight bytes. */
    public static long bigEndian(byte[] bytes, int start, int length) {
        if (start >= 0 && start < bytes.length - 7) {
            return Long.reverseBytes(word(bytes, start)) >> (Long.SIZE - Byte.SIZE * length);
        }
        long number = bytes[start];
        for (int at = start + 1; at < start + length; at++) {
            number = number << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return number;
    }

    /** Eight bytes, with zeros for those past the end of the array. */
    public static long littleEndian(byte[] bytes, int start) {
        if (start >= 0 && start < bytes.length - 7) {
            return word(bytes, start);
        }
        long number = 0;
        for (int at = bytes.length - 1; at >= start; at--) {
            number = number << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return number;
    }

    /** Whether any of 32 bytes lies between LF and CR. */
    private static boolean mayEndLine(byte[] bytes, int at) {
        long hits = fromLfToCr(word(bytes, at))
                | fromLfToCr(word(bytes, at + 8))
                | fromLfToCr(word(bytes, at + 16))
                | fromLfToCr(word(bytes, at + 24));
        return (hits & HIGH_BITS) != 0;
    }

    private static long fromLfToCr(long word) {
        long ascii = word & ~HIGH_BITS;
        return (ascii + (0x80 - '\n') * ONES) & ~((ascii + (0x7F - '\r') * ONES) | word);
    }

    /** Sets the high bit of the first zero byte. Bits above that one mean nothing. */
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }

    private static long word(byte[] bytes, int at) {
        long word = Platform.getLong(bytes, Platform.BYTE_ARRAY_OFFSET + (long) at);
        return BIG_ENDIAN ? Long.reverseBytes(word) : word;
    }
}
