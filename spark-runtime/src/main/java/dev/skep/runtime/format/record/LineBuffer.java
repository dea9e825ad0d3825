package dev.skep.runtime.format.record;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** A growing run of bytes that numbers and strings are printed into without making objects. */
public final class LineBuffer extends OutputStream {
    private static final int LONGEST_LONG = 20;
    private static final VarHandle LITTLE_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = new byte[256];
    private int size;

    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void truncate(int length) {
        size = length;
    }

    @Override
    public void write(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    @Override
    public void write(byte[] source) {
        write(source, 0, source.length);
    }

    @Override
    public void write(byte[] source, int start, int length) {
        reserve(length);
        System.arraycopy(source, start, bytes, size, length);
        size += length;
    }

    public void write(UTF8String text) {
        reserve(text.numBytes());
        text.writeToMemory(bytes, (long) Platform.BYTE_ARRAY_OFFSET + size);
        size += text.numBytes();
    }

    /** Writes the lowest bytes of a number, the least first. */
    public void writeLittleEndian(long number, int length) {
        reserve(Long.BYTES);
        LITTLE_ENDIAN.set(bytes, size, number);
        size += length;
    }

    /** Prints {@code unscaled} with a point before its last {@code scale} digits. */
    public void writeNumber(long unscaled, int scale) {
        reserve(LONGEST_LONG + scale + 2);
        byte[] target = bytes;
        if (unscaled < 0) {
            target[size++] = '-';
        }
        // Every long has a negative, but not every one has a positive.
        long rest = unscaled < 0 ? unscaled : -unscaled;
        int digits = 1;
        for (long limit = -10; digits < 19 && rest <= limit; limit *= 10) {
            digits++;
        }
        int whole = Math.max(1, digits - scale);
        size += whole;
        if (scale > 0) {
            target[size] = '.';
            rest = writeDigits(rest, size + 1, scale);
        }
        writeDigits(rest, size - whole, whole);
        size += scale > 0 ? scale + 1 : 0;
    }

    /** Prints the last digits of a number that is not positive, and gives the others. */
    private long writeDigits(long negative, int start, int count) {
        byte[] target = bytes;
        long rest = negative;
        int at = start + count;
        for (; at - start >= 2; rest /= 100) {
            int pair = (int) (rest / 100 * 100 - rest);
            target[--at] = (byte) ('0' + pair % 10);
            target[--at] = (byte) ('0' + pair / 10);
        }
        if (at > start) {
            target[start] = (byte) ('0' - rest % 10);
            rest /= 10;
        }
        return rest;
    }

    /** Prints a character, and a number below 100 with two digits. */
    public void writePair(char before, int number) {
        reserve(3);
        bytes[size] = (byte) before;
        bytes[size + 1] = (byte) ('0' + number / 10);
        bytes[size + 2] = (byte) ('0' + number % 10);
        size += 3;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
        }
    }
}
