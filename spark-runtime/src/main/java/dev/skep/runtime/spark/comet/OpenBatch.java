package dev.skep.runtime.spark.comet;

import com.google.common.collect.AbstractIterator;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.comet.shaded.arrow.memory.BufferAllocator;
import org.apache.comet.shaded.arrow.vector.VectorSchemaRoot;
import org.apache.comet.shaded.arrow.vector.ipc.ArrowReader;
import org.apache.comet.shaded.arrow.vector.types.pojo.Schema;
import org.apache.spark.sql.comet.execution.arrow.CometArrowStream;
import org.apache.spark.sql.comet.util.Utils;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * The rows for the next batch, which {@link Append} has gathered or which are copied from a scan. A task's copy of it is shared by the generated code and
 * the reader, since Spark sends both in one object graph.
 */
public final class OpenBatch implements Serializable {
    static final int ROWS = 8192;

    private static final long serialVersionUID = 1L;
    private static final int MOST_BYTES = 8 << 20;

    /** Sizes are looked at once in so many rows. */
    private static final int STRIDE = 16;

    private final StructType schema;
    private transient @Nullable List<ArrowColumn> columns;
    private transient int rows;
    private transient boolean full;

    OpenBatch(StructType schema) {
        this.schema = schema;
    }

    public ArrowColumn column(int position) {
        return columns().get(position);
    }

    /** Whether this row is the one that fills the batch. A join may add more before Spark's loop pauses. */
    public boolean endRow() {
        return ++rows % STRIDE == 0 && !full && checkSize();
    }

    /** Copies the batches of one of the {@link BulkScans}, and gives an element each time that this one is full. */
    Iterator<?> fillsFrom(Iterator<ColumnarBatch> batches) {
        return new AbstractIterator<Boolean>() {
            private ColumnarBatch source = new ColumnarBatch(new ColumnVector[0], 0);
            private int next;

            @Override
            protected @Nullable Boolean computeNext() {
                while (!full) {
                    if (next < source.numRows()) {
                        next += addSome(source, next);
                    } else if (batches.hasNext()) {
                        source = batches.next();
                        next = 0;
                    } else {
                        return endOfData();
                    }
                }
                return true;
            }
        };
    }

    /** At most doubles the rows, since their values may be long. */
    private int addSome(ColumnarBatch source, int from) {
        int count = Math.min(Math.min(source.numRows() - from, ROWS - rows), Math.max(STRIDE, rows));
        for (int i = 0; i < schema.size(); i++) {
            ((ArrowColumn.Staged) column(i)).addAll(source.column(i), from, from + count);
        }
        rows += count;
        checkSize();
        return count;
    }

    private boolean checkSize() {
        long bytes = 0;
        for (ArrowColumn column : columns()) {
            bytes += column.bytes();
        }
        full = rows >= ROWS || bytes >= MOST_BYTES;
        return full;
    }

    private List<ArrowColumn> columns() {
        if (columns == null) {
            columns = Arrays.stream(schema.fields())
                    .map(field -> ArrowColumn.of(field.dataType()))
                    .toList();
        }
        return columns;
    }

    /** @param fills gives an element for each batch that is full, and ends with the last row */
    ArrowReader reader(Iterator<?> fills, BufferAllocator memory) {
        return new ArrowReader(memory) {
            @Override
            public boolean loadNextBatch() throws IOException {
                prepareLoadNextBatch();
                VectorSchemaRoot root = getVectorSchemaRoot();
                rows = 0;
                full = false;
                for (int i = 0; i < schema.size(); i++) {
                    column(i).begin(root.getVector(i));
                }
                if (fills.hasNext()) {
                    fills.next();
                }
                for (int i = 0; i < schema.size(); i++) {
                    column(i).end(root.getVector(i));
                    Utf8Check.demand(root.getVector(i));
                }
                root.setRowCount(rows);
                return rows > 0;
            }

            @Override
            protected Schema readSchema() {
                return Utils.toArrowSchema(schema, CometArrowStream.NATIVE_TIMEZONE());
            }

            @Override
            public long bytesRead() {
                return 0;
            }

            @Override
            protected void closeReadSource() {}
        };
    }
}
