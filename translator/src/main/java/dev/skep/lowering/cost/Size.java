package dev.skep.lowering.cost;

/**
 * A guess at the size of a relation.
 *
 * @param unfiltered its rows if there were no conditions, which is how many values a key of it can have
 * @param sparkBytes what Spark takes its size to be when it decides on a broadcast. Spark ignores conditions, and
 *     multiplies the sizes of a join's sides
 */
public record Size(double rows, double unfiltered, double sparkBytes) {
    static final Size ONE_ROW = new Size(1, 1, 1);

    /** For rows that cannot be measured. It is large, so that they are never taken for a small table. */
    static final Size UNKNOWN = new Size(1e9, 1e9, 1e12);

    public Size {
        rows = Math.max(1, rows);
        unfiltered = Math.max(rows, unfiltered);
    }

    public Size filtered(double share) {
        return new Size(rows * share, unfiltered, sparkBytes);
    }

    Size plus(Size other) {
        return new Size(rows + other.rows, unfiltered + other.unfiltered, sparkBytes + other.sparkBytes);
    }

    Size times(double factor) {
        return new Size(rows * factor, unfiltered * factor, sparkBytes);
    }

    /** Joined as facts are with a dimension: each row of the larger side has one partner, unless that is filtered out. */
    Size joined(Size other) {
        return new Size(
                rows * other.rows / Math.min(unfiltered, other.unfiltered),
                Math.max(unfiltered, other.unfiltered),
                sparkBytes * other.sparkBytes);
    }
}
