package dev.skep.runtime.spark;

/** A column whose values lie in arrays, and so can be copied without a call for each. */
public interface BulkVector {
    /** Copies these rows. False, with nothing copied, if this batch holds them in some other form. */
    boolean copyTo(Target target, int from, int to);

    /** Is told of the NULLs first, and is then given a value for every row, also for those. */
    interface Target {
        void markNulls(boolean[] nulls, int from, int to);

        /** Integers, days, decimals without their point, or the bits of doubles. */
        void addLongs(long[] values, int from, int to);

        void addText(byte[] bytes, int start, int length);
    }
}
