package dev.skep.runtime.format.record;

import java.util.Arrays;

/**
 * Remembers a number for each of some strings. It passes a string over rather than grow large or search long, so a
 * caller must be able to find the number by other means.
 */
public final class StringNumbers {
    private static final int FIRST_SLOTS = 64;
    private static final int MOST_SLOTS = 1 << 18;
    private static final int MOST_BYTES = 4 << 20;
    private static final int LONGEST_SEARCH = 32;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** A string's hash above the place of its entry plus one, or 0. */
    private long[] slots = new long[FIRST_SLOTS];

    /** For each string a word with its length and number, and then its bytes in words. */
    private long[] entries = new long[FIRST_SLOTS];

    private int used;
    private int count;

    /** The string's number, or -1. */
    public int find(byte[] bytes, int start, int length) {
        int hash = hash(bytes, start, length);
        for (int step = 0; step < LONGEST_SEARCH; step++) {
            long slot = slots[(hash + step) & (slots.length - 1)];
            if (slot == 0) {
                break;
            } else if ((int) (slot >>> Integer.SIZE) == hash && holds((int) slot - 1, bytes, start, length)) {
                return (int) entries[(int) slot - 1];
            }
        }
        return -1;
    }

    public void add(byte[] bytes, int start, int length, int number) {
        int size = 2 + length / Long.BYTES;
        if (count >= MOST_SLOTS / 2 || used + size > MOST_BYTES / Long.BYTES) {
            return;
        } else if (count >= slots.length / 2) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (long slot : old) {
                if (slot != 0) {
                    place(slot);
                }
            }
        }
        if (used + size > entries.length) {
            entries = Arrays.copyOf(entries, 2 * (used + size));
        }
        place((long) hash(bytes, start, length) << Integer.SIZE | (used + 1));
        entries[used++] = (long) length << Integer.SIZE | number;
        for (int at = 0; at < length; at += Long.BYTES) {
            entries[used++] = word(bytes, start + at, length - at);
        }
        count++;
    }

    public void clear() {
        slots = new long[FIRST_SLOTS];
        entries = new long[FIRST_SLOTS];
        used = 0;
        count = 0;
    }

    public long sizeInBytes() {
        return (long) Long.BYTES * (slots.length + entries.length);
    }

    private void place(long slot) {
        for (int step = 0; step < LONGEST_SEARCH; step++) {
            int at = ((int) (slot >>> Integer.SIZE) + step) & (slots.length - 1);
            if (slots[at] == 0) {
                slots[at] = slot;
                return;
            }
        }
    }

    private boolean holds(int entry, byte[] bytes, int start, int length) {
        boolean same = entries[entry] >>> Integer.SIZE == length;
        for (int at = 0; same && at < length; at += Long.BYTES) {
            same = entries[entry + 1 + at / Long.BYTES] == word(bytes, start + at, length - at);
        }
        return same;
    }

    private static int hash(byte[] bytes, int start, int length) {
        long hash = length;
        for (int at = 0; at < length; at += Long.BYTES) {
            hash = (hash ^ word(bytes, start + at, length - at)) * GOLDEN_RATIO;
            hash ^= hash >>> Integer.SIZE;
        }
        return (int) ((hash * GOLDEN_RATIO) >>> Integer.SIZE);
    }

    /** Up to eight of the bytes that are left. */
    private static long word(byte[] bytes, int at, int left) {
        return Bytes.littleEndian(bytes, at) & (-1L >>> (Long.SIZE - Byte.SIZE * Math.min(left, Long.BYTES)));
    }
}
