package dev.skep.runtime.table.acid;

import com.google.common.io.Closer;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.orc.OrcEvents;
import dev.skep.runtime.metastore.WriteIds;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Tells which rows of a file have been deleted. Rows and deletes are both in the order of their ids, so the delete files
 * are read alongside, and only one batch of each is ever in memory.
 */
final class DeletedRows implements Closeable {
    /** Reading this many events costs about as much as a seek. */
    private static final long WORTH_A_SEEK = 1 << 16;

    private final Closer closer = Closer.create();
    private final PriorityQueue<Cursor> cursors = new PriorityQueue<>(Cursor::compareTo);

    /** The one with the lowest id, which is kept out of the queue. */
    private @Nullable Cursor head;

    /** Passes over the deletes before the first row of the batch that has just been read. */
    void open(List<EventFile> files, OrcEvents rows, ReadRequest request, Configuration hadoop) throws IOException {
        for (EventFile file : files) {
            Cursor cursor = new Cursor(file, closer.register(OrcEvents.deletes(file.range(), request, hadoop)));
            cursor.approach(rows);
            if (cursor.advance()) {
                cursors.add(cursor);
            }
        }
        head = cursors.poll();
    }

    /** Whether a delete is left at or before this row. */
    boolean reach(OrcEvents rows, int row) {
        return head != null && head.events.compare(head.index, rows, row) <= 0;
    }

    /** The first deleted row of the batch from this one on, or else its size. Ask in the order of the rows. */
    int next(OrcEvents rows, int from, int size) throws IOException {
        int row = from;
        while (head != null && row < size) {
            Cursor lowest = head;
            int order = lowest.events.compare(lowest.index, rows, row);
            if (order == 0) {
                return row;
            } else if (order > 0) {
                row = rows.skipTowards(row, size, lowest.events, lowest.index);
                continue;
            }
            Cursor second = cursors.peek();
            if (!lowest.advance()) {
                head = cursors.poll();
            } else if (second != null && second.compareTo(lowest) < 0) {
                head = cursors.poll();
                cursors.add(lowest);
            }
        }
        return size;
    }

    @Override
    public void close() throws IOException {
        closer.close();
    }

    private static final class Cursor implements Comparable<Cursor> {
        private final EventFile file;
        private final OrcEvents events;
        private int size;
        private int index;

        Cursor(EventFile file, OrcEvents events) {
            this.file = file;
            this.events = events;
        }

        /** Bisects a large file, or every split of a table would read all the deletes of the splits before it. */
        void approach(OrcEvents rows) throws IOException {
            long low = 0;
            long high = events.rows();
            while (high - low > WORTH_A_SEEK) {
                long middle = (low + high) / 2;
                events.seek(middle);
                if (events.next() != null && events.compare(0, rows, 0) < 0) {
                    low = middle;
                } else {
                    high = middle;
                }
            }
            if (events.rows() > WORTH_A_SEEK) {
                events.seek(low);
            }
        }

        /** Moves to the next delete that counts; false if there is none. */
        boolean advance() throws IOException {
            WriteIds doubts = file.doubts();
            do {
                if (++index >= size) {
                    ColumnarBatch batch = events.next();
                    if (batch == null) {
                        return false;
                    }
                    size = batch.numRows();
                    index = 0;
                } else if (events.compare(index - 1, events, index) > 0) {
                    throw new IOException("the deletes in %s are out of order"
                            .formatted(file.range().path()));
                }
            } while (doubts != null && !doubts.isCommitted(events.writer(index)));
            return true;
        }

        @Override
        public int compareTo(Cursor other) {
            return events.compare(index, other.events, other.index);
        }
    }
}
