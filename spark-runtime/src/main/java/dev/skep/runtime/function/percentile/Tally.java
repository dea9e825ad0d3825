package dev.skep.runtime.function.percentile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * How often each number has occurred, in arrays of primitives: at most 24 bytes for each different number. Spark's own
 * percentile keeps boxed numbers in a hash table, which takes several times as much.
 */
final class Tally {
    /** Sorting fewer new numbers than these at a time would not repay merging them in. */
    private static final int LEAST_BATCH = 4096;

    /** How many counters may stand for each new number, and for all of them. */
    private static final int WIDEST_SPREAD = 8;

    private static final int WIDEST_RANGE = 1 << 20;

    private static final double[] NO_VALUES = {};
    private static final long[] NO_COUNTS = {};

    /** Ascending and different. */
    private double[] values = NO_VALUES;

    /** For each of the values, how many numbers are at most as great. */
    private long[] totals = NO_COUNTS;

    private double[] recent = NO_VALUES;
    private int recentCount;

    void add(double value) {
        if (recentCount == recent.length) {
            // Waiting for as many new numbers as there are old ones keeps the cost of merging linear.
            if (recentCount >= Math.max(LEAST_BATCH, values.length)) {
                settle();
            } else {
                recent = Arrays.copyOf(recent, Math.max(4, 2 * recentCount));
            }
        }
        recent[recentCount++] = value;
    }

    long size() {
        return recentCount + (totals.length == 0 ? 0 : totals[totals.length - 1]);
    }

    /** The number that stands at this place, counted from 0, when all are in ascending order. */
    double at(long rank) {
        settle();
        int found = Arrays.binarySearch(totals, rank + 1);
        return values[found >= 0 ? found : -found - 1];
    }

    /** Each value, and its count in seven bits to a byte. */
    byte[] toBytes() {
        settle();
        recent = NO_VALUES;
        long length = Integer.BYTES;
        for (int i = 0; i < values.length; i++) {
            length += Double.BYTES + (Long.SIZE - Long.numberOfLeadingZeros(count(i)) + 6) / 7;
        }
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(length)).putInt(values.length);
        for (int i = 0; i < values.length; i++) {
            out.putDouble(values[i]);
            for (long rest = count(i); rest > 0; rest >>>= 7) {
                out.put((byte) ((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0)));
            }
        }
        return out.array();
    }

    void addBytes(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        double[] others = new double[in.getInt()];
        long[] otherTotals = new long[others.length];
        long total = 0;
        for (int i = 0; i < others.length; i++) {
            others[i] = in.getDouble();
            byte part = -1;
            for (int shift = 0; part < 0; shift += 7) {
                part = in.get();
                total += (part & 0x7fL) << shift;
            }
            otherTotals[i] = total;
        }
        if (total < values.length / 8) {
            // Merging each of many small parts would go through all the values each time.
            for (int i = 0, added = 0; i < others.length; i++) {
                for (; added < otherTotals[i]; added++) {
                    add(others[i]);
                }
            }
        } else {
            merge(others, others.length, i -> otherTotals[i]);
        }
    }

    private long count(int index) {
        return totals[index] - (index == 0 ? 0 : totals[index - 1]);
    }

    private void settle() {
        if (recentCount > 0 && !mergeByCounting()) {
            Arrays.sort(recent, 0, recentCount);
            merge(recent, recentCount, i -> i + 1L);
        }
        recentCount = 0;
    }

    /** Integers that lie close together, as most measures do, need no sorting. */
    private boolean mergeByCounting() {
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        for (int i = 0; i < recentCount; i++) {
            int whole = (int) recent[i];
            if (Double.doubleToRawLongBits(whole) != Double.doubleToRawLongBits(recent[i])) {
                return false;
            }
            least = Math.min(least, whole);
            greatest = Math.max(greatest, whole);
        }
        if ((long) greatest - least >= Math.min((long) WIDEST_SPREAD * recentCount, WIDEST_RANGE)) {
            return false;
        }
        int[] counts = new int[greatest - least + 1];
        for (int i = 0; i < recentCount; i++) {
            counts[(int) recent[i] - least]++;
        }
        int different = 0;
        for (int i = 0, total = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                total += counts[i];
                recent[different] = (double) least + i;
                counts[different++] = total;
            }
        }
        merge(recent, different, i -> counts[i]);
        return true;
    }

    /** @param others ascending, and perhaps with repeats */
    private void merge(double[] others, int length, IntToLongFunction otherTotals) {
        double[] merged = new double[values.length + length];
        long[] mergedTotals = new long[merged.length];
        int used = 0;
        long own = 0;
        long theirs = 0;
        for (int i = 0, j = 0; i < values.length || j < length; ) {
            double next;
            if (j == length || (i < values.length && Double.compare(values[i], others[j]) <= 0)) {
                own = totals[i];
                next = values[i++];
            } else {
                theirs = otherTotals.applyAsLong(j);
                next = others[j++];
            }
            if (used == 0 || Double.compare(merged[used - 1], next) != 0) {
                merged[used++] = next;
            }
            mergedTotals[used - 1] = own + theirs;
        }
        values = used == merged.length ? merged : Arrays.copyOf(merged, used);
        totals = used == merged.length ? mergedTotals : Arrays.copyOf(mergedTotals, used);
    }
}
