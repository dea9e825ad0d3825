package dev.skep.runtime.value;

import com.google.common.base.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Works on the bytes of a string where they lie. */
public final class TextBytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final boolean READS_WORDS = Platform.unaligned();

    private TextBytes() {}

    /** An array that holds the text from {@link #start} on, and must not be changed. It is a copy only if need be. */
    public static byte[] array(UTF8String text) {
        return text.getBaseObject() instanceof byte[] shared ? shared : text.getBytes();
    }

    public static int start(UTF8String text) {
        return text.getBaseObject() instanceof byte[] ? (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET) : 0;
    }

    /** Unchecked, like the method of Spark's that is public only from version 4 on. */
    public static byte at(UTF8String text, int index) {
        return Platform.getByte(text.getBaseObject(), text.getBaseOffset() + index);
    }

    /** Shares the text's memory. */
    public static UTF8String slice(UTF8String text, int from, int to) {
        return UTF8String.fromAddress(text.getBaseObject(), text.getBaseOffset() + from, to - from);
    }

    public static boolean isAscii(UTF8String text) {
        return startsWithAscii(text, text.numBytes());
    }

    /** Whether the bytes are well-formed UTF-8. */
    public static boolean isValid(UTF8String text) {
        return isAscii(text) || Utf8.isWellFormed(array(text), start(text), text.numBytes());
    }

    public static boolean startsWithAscii(UTF8String text, int count) {
        Object base = text.getBaseObject();
        long offset = text.getBaseOffset();
        long seen = 0;
        if (READS_WORDS && count >= Long.BYTES) {
            for (int i = 0; i < count - Long.BYTES; i += Long.BYTES) {
                seen |= Platform.getLong(base, offset + i);
            }
            seen |= Platform.getLong(base, offset + count - Long.BYTES);
        } else {
            for (int i = 0; i < count; i++) {
                seen |= Platform.getByte(base, offset + i);
            }
        }
        return (seen & HIGH_BITS) == 0;
    }

    /** Where the bytes of a part first stand in the text from some byte on, or -1. */
    public static int indexOf(UTF8String text, UTF8String part, int from) {
        int length = part.numBytes();
        int last = text.numBytes() - length;
        if (length == 0) {
            return from;
        }
        Object base = text.getBaseObject();
        long offset = text.getBaseOffset();
        byte first = at(part, 0);
        for (int i = from; i <= last; i++) {
            if (Platform.getByte(base, offset + i) == first && text.matchAt(part, i)) {
                return i;
            }
        }
        return -1;
    }

    /** Where an ASCII character first stands in the range, or else the range's end. */
    public static int find(byte[] bytes, int from, int to, char wanted) {
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long differences = (long) WORDS.get(bytes, at) ^ (wanted * LOW_BITS);
            long zeros = (differences - LOW_BITS) & ~differences & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        while (at < to && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    /** The number that some decimal digits spell, or -1 if a byte is no digit. */
    public static int digits(byte[] bytes, int start, int count) {
        int number = 0;
        for (int at = start; at < start + count; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }

    /** Writes a number that is not negative so that it ends before a position, and leaves the bytes in front as they are. */
    public static void writeBefore(byte[] text, int end, int number) {
        for (int at = end - 1, rest = number; rest != 0; at--, rest /= 10) {
            text[at] = (byte) ('0' + rest % 10);
        }
    }
}
