package dev.skep.runtime.table.acid;

import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.orc.OrcEvents;
import dev.skep.runtime.format.vector.SelectedVector;
import dev.skep.runtime.metastore.WriteIds;
import dev.skep.runtime.table.scan.FileSplit;
import dev.skep.runtime.table.scan.SplitOpener;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one split of a fully transactional table that are committed and not deleted. It copies no value. */
final class LiveRows implements BatchReader {
    /** @param doubts tells which of the file's rows count, or is null if all do */
    record Opener(
            boolean inBase,
            OrcEvents.FirstId first,
            @Nullable WriteIds doubts,
            List<EventFile> deletes) implements SplitOpener {
        @Override
        public BatchReader open(FileSplit split, ReadRequest request, boolean withIds, Configuration hadoop)
                throws IOException {
            return new LiveRows(this, split, request, withIds, hadoop);
        }
    }

    private final Opener plan;
    private final ReadRequest request;
    private final Configuration hadoop;
    private final OrcEvents rows;
    private final @Nullable ColumnVector ids;
    private final DeletedRows deleted = new DeletedRows();
    private final int[] selection = new int[OrcEvents.LARGEST_BATCH];
    private @Nullable Views views;

    /** The reader fills the same vectors again and again, so these are made once. */
    private record Views(ColumnarBatch all, ColumnarBatch selected) {}

    private LiveRows(Opener plan, FileSplit split, ReadRequest request, boolean withIds, Configuration hadoop)
            throws IOException {
        this.plan = plan;
        this.request = request;
        this.hadoop = hadoop;
        this.rows = OrcEvents.inserts(
                split.range(),
                split.folder().format(),
                request,
                plan.first(),
                withIds || !plan.deletes().isEmpty(),
                plan.doubts() != null,
                hadoop);
        this.ids = withIds ? new RowIds(rows, split.folder().partition()) : null;
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
        requireOnlyInserts();
        for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
            if (views == null) {
                views = viewsOf(batch);
                deleted.open(plan.deletes(), rows, request, hadoop);
            }
            int size = batch.numRows();
            int live = plan.doubts() != null || deleted.reach(rows, size - 1) ? select(size) : size;
            if (live > 0) {
                ColumnarBatch shown = live == size ? views.all() : views.selected();
                shown.setNumRows(live);
                return shown;
            }
        }
        return null;
    }

    /** Hive 2 kept all events in one file. A base of its making has just the last event of each row that is left. */
    private void requireOnlyInserts() {
        if (rows.highestOperation() > (plan.inBase() ? 1 : 0)) {
            throw SkepException.unsupported(Span.STATEMENT, "updates and deletes in the layout of Hive 2")
                    .withHint("have Hive 2 run a major compaction of the table, as its upgrade demands");
        }
    }

    private int select(int size) throws IOException {
        WriteIds doubts = plan.doubts();
        int live = 0;
        for (int row = 0; row < size; row++) {
            for (int end = deleted.next(rows, row, size); row < end; row++) {
                if (doubts == null || doubts.isCommitted(rows.writer(row))) {
                    selection[live++] = row;
                }
            }
        }
        return live;
    }

    private Views viewsOf(ColumnarBatch batch) {
        List<ColumnVector> all = Stream.concat(
                        IntStream.range(0, batch.numCols()).mapToObj(batch::column), Stream.ofNullable(ids))
                .toList();
        return new Views(
                new ColumnarBatch(all.toArray(ColumnVector[]::new)),
                new ColumnarBatch(all.stream()
                        .map(vector -> new SelectedVector(vector, selection))
                        .toArray(ColumnVector[]::new)));
    }

    @Override
    public void close() throws IOException {
        try (deleted) {
            rows.close();
        }
    }
}
