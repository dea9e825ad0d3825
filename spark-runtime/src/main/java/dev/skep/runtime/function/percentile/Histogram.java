package dev.skep.runtime.function.percentile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Ben-Haim and Tom-Tov's streaming histogram, with the very bins that Hive's NumericHistogram arrives at: whenever
 * there is one bin too many, the closest two become one. Hive looks at every gap to find them. Here the bins lie in
 * blocks that know their least gap, so that most blocks are passed over.
 */
final class Histogram {
    /** A block is halved when it has this many bins. */
    private static final int FULL = 128;

    private static final class Block {
        /** The centre and the weight of each bin, in turn. */
        double[] bins;

        int size;

        /** Among the gaps that follow its bins, the one to the next block included. */
        double leastGap;

        /** How many of those gaps are the least. */
        int leastCount;

        /** Going from left to right: each gap that is less than all before it, and how often it comes before the next. */
        double[] records = new double[2];

        int recordsLength;

        Block(double[] bins, int size) {
            this.bins = bins;
            this.size = size;
        }

        double centre(int index) {
            return bins[2 * index];
        }

        /** Takes the next gap into account, which is no more than the least so far. */
        void note(double gap) {
            if (gap < leastGap || recordsLength == 0) {
                records = recordsLength == records.length ? Arrays.copyOf(records, 2 * recordsLength) : records;
                records[recordsLength] = gap;
                recordsLength += 2;
                leastGap = gap;
                leastCount = 0;
            }
            records[recordsLength - 1] = ++leastCount;
        }
    }

    private final int mostBins;
    private final List<Block> blocks = new ArrayList<>(1);
    private final TieBreaker tieBreaker = new TieBreaker();
    private int size;

    Histogram(int mostBins) {
        this.mostBins = mostBins;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void add(double value) {
        if (size == 0) {
            fill(new double[] {value, 1});
            return;
        }
        int place = blockFor(value);
        Block block = blocks.get(place);
        int index = 0;
        for (int end = block.size; index < end; ) {
            int middle = (index + end) >>> 1;
            int order = compare(block.centre(middle), value);
            if (order == 0) {
                block.bins[2 * middle + 1]++;
                return;
            } else if (order < 0) {
                index = middle + 1;
            } else {
                end = middle;
            }
        }
        insert(place, index, value);
        trim();
    }

    /** @param others bins as {@link #toArray} gives them */
    void addAll(double[] others) {
        double[] own = toArray();
        double[] all = new double[own.length + others.length];
        for (int i = 0, j = 0; i + j < all.length; ) {
            if (j == others.length || (i < own.length && compare(own[i], others[j]) <= 0)) {
                System.arraycopy(own, i, all, i + j, 2);
                i += 2;
            } else {
                System.arraycopy(others, j, all, i + j, 2);
                j += 2;
            }
        }
        fill(all);
        trim();
    }

    /** The centre and the weight of each bin in turn, from the least centre up. */
    double[] toArray() {
        double[] all = new double[2 * size];
        int used = 0;
        for (Block block : blocks) {
            System.arraycopy(block.bins, 0, all, used, 2 * block.size);
            used += 2 * block.size;
        }
        return all;
    }

    /** Interpolates between the centre of the bin that reaches the fraction and that of the one before. */
    double percentile(double fraction) {
        double[] bins = toArray();
        double total = 0;
        for (int i = 0; i < bins.length; i += 2) {
            total += bins[i + 1];
        }
        int reaching = 0;
        double below = 0;
        while ((below + bins[reaching + 1]) / total < fraction) {
            below += bins[reaching + 1];
            reaching += 2;
        }
        return reaching == 0
                ? bins[0]
                : bins[reaching - 2]
                        + (fraction * total - below) * (bins[reaching] - bins[reaching - 2]) / bins[reaching + 1];
    }

    /** NaN is the greatest, and the two zeros are equal. */
    private static int compare(double one, double other) {
        return one == other ? 0 : Double.compare(one, other);
    }

    private void fill(double[] bins) {
        blocks.clear();
        size = bins.length / 2;
        for (int from = 0; from < size; from += FULL / 2) {
            int to = Math.min(size, from + FULL / 2);
            blocks.add(new Block(Arrays.copyOfRange(bins, 2 * from, 2 * to), to - from));
        }
        for (int place = 0; place < blocks.size(); place++) {
            measure(place);
        }
    }

    /** The last block that starts at or below the value, or else the first. */
    private int blockFor(double value) {
        int low = 0;
        for (int high = blocks.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (compare(blocks.get(middle).centre(0), value) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private void insert(int place, int index, double value) {
        Block block = blocks.get(place);
        if (2 * block.size == block.bins.length) {
            block.bins = Arrays.copyOf(block.bins, 2 * block.bins.length);
        }
        System.arraycopy(block.bins, 2 * index, block.bins, 2 * index + 2, 2 * (block.size - index));
        block.bins[2 * index] = value;
        block.bins[2 * index + 1] = 1;
        block.size++;
        size++;
        if (block.size == FULL) {
            block.size = FULL / 2;
            blocks.add(place + 1, new Block(Arrays.copyOfRange(block.bins, FULL, 2 * FULL), FULL / 2));
            measure(place + 1);
        }
        measure(place);
    }

    private void trim() {
        while (size > mostBins) {
            joinClosest();
            // Where the values drift, old blocks dwindle.
            if (blocks.size() > 4 + 3 * size / FULL) {
                fill(toArray());
            }
        }
    }

    /** Going from left to right, a tie is a gap that equals the least one so far. */
    private void joinClosest() {
        double least = Double.POSITIVE_INFINITY;
        int ties = -1;
        int first = 0;
        for (int place = 0; place < blocks.size(); place++) {
            Block block = blocks.get(place);
            if (block.leastGap == least) {
                ties += block.leastCount;
            } else if (block.leastGap < least) {
                first = place;
                for (int i = 0; i < block.recordsLength; i += 2) {
                    double gap = block.records[i];
                    if (gap == least) {
                        ties += (int) block.records[i + 1];
                    } else if (gap < least) {
                        tieBreaker.skip(Math.max(0, ties));
                        ties = (int) block.records[i + 1] - 1;
                        least = gap;
                    }
                }
            }
        }
        joinAt(least, tieBreaker.choose(ties), first);
    }

    /** Closes a gap of this width, after passing over some others like it. */
    private void joinAt(double least, int passed, int first) {
        int left = passed;
        int place = first;
        for (Block block = blocks.get(place);
                block.leastGap != least || block.leastCount <= left;
                block = blocks.get(++place)) {
            left -= block.leastGap == least ? block.leastCount : 0;
        }
        Block block = blocks.get(place);
        int index = 0;
        while (gapAfter(block, place, index) != least || left-- > 0) {
            index++;
        }
        joinWithNext(place, index);
    }

    private void joinWithNext(int place, int index) {
        Block block = blocks.get(place);
        boolean crosses = index == block.size - 1;
        Block other = crosses ? blocks.get(place + 1) : block;
        int next = crosses ? 0 : 2 * index + 2;
        double weight = block.bins[2 * index + 1] + other.bins[next + 1];
        // In this order of operations, the rounding is Hive's.
        block.bins[2 * index] = block.centre(index) * (block.bins[2 * index + 1] / weight)
                + other.bins[next] / weight * other.bins[next + 1];
        block.bins[2 * index + 1] = weight;
        System.arraycopy(other.bins, next + 2, other.bins, next, 2 * other.size - next - 2);
        other.size--;
        size--;
        if (other.size == 0) {
            blocks.remove(place + 1);
        } else if (crosses) {
            measure(place + 1);
        }
        measure(place);
        if (index == 0 && place > 0) {
            measure(place - 1);
        }
    }

    private void measure(int place) {
        Block block = blocks.get(place);
        block.leastGap = Double.POSITIVE_INFINITY;
        block.leastCount = 0;
        block.recordsLength = 0;
        double[] bins = block.bins;
        double least = block.leastGap;
        for (int i = 2, end = 2 * block.size; i < end; i += 2) {
            double gap = bins[i] - bins[i - 2];
            // NaN fails every comparison.
            if (!(gap > least) && orInfinite(gap) <= least) {
                least = orInfinite(gap);
                block.note(least);
            }
        }
        if (place < blocks.size() - 1 && gapAfter(block, place, block.size - 1) <= least) {
            block.note(gapAfter(block, place, block.size - 1));
        }
    }

    private static double orInfinite(double gap) {
        return Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
    }

    /** Infinite beside NaN. */
    private double gapAfter(Block block, int place, int index) {
        double next = index + 1 < block.size
                ? block.centre(index + 1)
                : blocks.get(place + 1).centre(0);
        return orInfinite(next - block.centre(index));
    }
}
