package dev.skep.runtime.format.parquet.pages;

import dev.skep.runtime.format.record.Bytes;
import java.io.IOException;
import java.util.Arrays;

/** Small numbers in Parquet's hybrid of repeated and bit-packed runs, which holds levels and positions in a dictionary. */
final class HybridRuns {
    /** The widest numbers of which eight bytes hold four, wherever in the first byte they begin. */
    private static final int FOUR_IN_A_WORD = 14;

    private byte[] bytes = {};
    private int next;
    private int end;
    private int width;

    private long leftInRun;
    private boolean packed;
    private int repeated;
    private long nextBit;

    /** @param width the bits that each number has */
    void reset(byte[] bytes, int start, int end, int width) throws IOException {
        if (start > end || end > bytes.length || width < 0 || width > Integer.SIZE) {
            throw ColumnPages.damaged();
        }
        this.bytes = bytes;
        this.next = start;
        this.end = end;
        this.width = width;
        this.leftInRun = width == 0 ? Long.MAX_VALUE : 0;
        this.packed = false;
        this.repeated = 0;
    }

    /** For bits that follow each other with no header, as plain booleans do. */
    void resetToBits(byte[] bytes, int start) throws IOException {
        reset(bytes, start, bytes.length, 1);
        leftInRun = Long.MAX_VALUE;
        packed = true;
        nextBit = (long) start * Byte.SIZE;
    }

    /** Whether so many of the next numbers are known to be this one. */
    boolean repeats(int number, int count) throws IOException {
        while (leftInRun == 0 && count > 0) {
            startRun();
        }
        return !packed && repeated == number && leftInRun >= count;
    }

    void read(int[] target, int from, int to) throws IOException {
        for (int at = from; at < to; ) {
            while (leftInRun == 0) {
                startRun();
            }
            int count = (int) Math.min(leftInRun, to - at);
            if (packed) {
                unpack(target, at, at + count);
            } else {
                Arrays.fill(target, at, at + count, repeated);
            }
            leftInRun -= count;
            at += count;
        }
    }

    private void startRun() throws IOException {
        long header = 0;
        for (int shift = 0, last = -1; last < 0; shift += 7) {
            if (next >= end || shift > Integer.SIZE) {
                throw ColumnPages.damaged();
            }
            last = bytes[next++];
            header |= (last & 0x7FL) << shift;
        }
        packed = (header & 1) != 0;
        if (packed) {
            leftInRun = (header >>> 1) * Byte.SIZE;
            nextBit = (long) next * Byte.SIZE;
            // Some writers leave out the padding of a page's last run.
            next = (int) Math.min(end, next + (header >>> 1) * width);
            return;
        }
        leftInRun = header >>> 1;
        repeated = (int) (Bytes.littleEndian(bytes, next) & ((1L << width) - 1));
        next += (width + Byte.SIZE - 1) / Byte.SIZE;
        if (next > end) {
            throw ColumnPages.damaged();
        }
    }

    private void unpack(int[] target, int from, int to) throws IOException {
        byte[] source = bytes;
        int bits = width;
        long mask = (1L << bits) - 1;
        long bit = nextBit;
        nextBit += (long) (to - from) * bits;
        if (nextBit > (long) end * Byte.SIZE) {
            throw ColumnPages.damaged();
        }
        int at = from;
        for (; bits <= FOUR_IN_A_WORD && at < to - 3; at += 4, bit += 4L * bits) {
            long word = Bytes.littleEndian(source, (int) (bit >>> 3)) >>> (bit & 7);
            target[at] = (int) (word & mask);
            target[at + 1] = (int) (word >>> bits & mask);
            target[at + 2] = (int) (word >>> (2 * bits) & mask);
            target[at + 3] = (int) (word >>> (3 * bits) & mask);
        }
        for (; at < to; at++, bit += bits) {
            target[at] = (int) (Bytes.littleEndian(source, (int) (bit >>> 3)) >>> (bit & 7) & mask);
        }
    }
}
