package dev.skep.runtime.spark.comet;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.PriorityQueue;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Some of a task's rows, among them the first few of each group. It works in rounds of bounded memory, and lets all rows
 * pass once a round has dropped few.
 */
final class Leaders implements Iterator<InternalRow> {
    private static final long BYTES_IN_A_ROUND = 16 << 20;

    /** What the objects around a kept row and its key take. */
    private static final int OVERHEAD = 256;

    /** Of two rows that tie, the earlier one leads, as in a stable sort. */
    private record Kept(UnsafeRow row, long arrival) {}

    private final Iterator<InternalRow> input;
    private final UnsafeProjection keyOf;
    private final Comparator<InternalRow> order;
    private final int limit;

    private Iterator<InternalRow> ready = Collections.emptyIterator();
    private boolean repays = true;

    Leaders(Iterator<InternalRow> input, UnsafeProjection keyOf, Comparator<InternalRow> order, int limit) {
        this.input = input;
        this.keyOf = keyOf;
        this.order = order;
        this.limit = limit;
    }

    @Override
    public boolean hasNext() {
        if (ready == input) {
            return input.hasNext();
        } else if (!ready.hasNext()) {
            ready = repays ? round() : input;
        }
        return ready.hasNext();
    }

    @Override
    public InternalRow next() {
        return ready.next();
    }

    private Iterator<InternalRow> round() {
        Comparator<Kept> lastFirst = Comparator.comparing(Kept::row, order)
                .thenComparingLong(Kept::arrival)
                .reversed();
        Map<UnsafeRow, PriorityQueue<Kept>> groups = new HashMap<>();
        long seen = 0;
        long held = 0;
        for (long bytes = 0; bytes < BYTES_IN_A_ROUND && input.hasNext(); seen++) {
            UnsafeRow row = (UnsafeRow) input.next();
            UnsafeRow key = keyOf.apply(row);
            PriorityQueue<Kept> group = groups.get(key);
            if (group == null) {
                group = new PriorityQueue<>(1, lastFirst);
                groups.put(key.copy(), group);
                bytes += key.getSizeInBytes();
            }
            if (group.size() == limit && order.compare(row, group.element().row()) >= 0) {
                continue;
            } else if (group.size() == limit) {
                bytes -= OVERHEAD + group.remove().row().getSizeInBytes();
                held--;
            }
            group.add(new Kept(row.copy(), seen));
            bytes += OVERHEAD + row.getSizeInBytes();
            held++;
        }
        repays = held < seen / 2;
        return groups.values().stream()
                .flatMap(group -> group.stream().sorted(Comparator.comparingLong(Kept::arrival)))
                .<InternalRow>map(Kept::row)
                .iterator();
    }
}
