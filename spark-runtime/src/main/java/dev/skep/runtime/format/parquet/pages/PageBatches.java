package dev.skep.runtime.format.parquet.pages;

import dev.skep.runtime.spark.ParquetBatches;
import dev.skep.runtime.spark.ParquetVectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Gives the same rows as {@link ParquetVectors}, a few times as fast: it keeps a dictionary in two arrays, copies no
 * string by itself, and converts each entry of a dictionary once.
 */
public final class PageBatches implements ParquetBatches {
    private static final int BATCH_SIZE = 4096;

    public interface Opener {
        ParquetFileReader open() throws IOException;
    }

    private final ParquetFileReader file;
    private final List<FieldAssembly> fields;
    private final List<ColumnPages> leaves;
    private final ColumnarBatch batch;

    /** The rows of the row group that a filter has kept, or null for all. */
    private PrimitiveIterator.@Nullable OfLong kept;

    private long nextRow;
    private long rowsLeft;

    private PageBatches(ParquetFileReader file, List<FieldAssembly> fields) {
        this.file = file;
        this.fields = fields;
        this.leaves = fields.stream().flatMap(FieldAssembly::leaves).toList();
        this.batch =
                new ColumnarBatch(fields.stream().map(FieldAssembly::vector).toArray(ColumnVector[]::new));
    }

    /** Whether this reader knows the encoding. */
    public static boolean decodes(Encoding encoding) {
        return PageValues.knows(encoding);
    }

    /**
     * Nothing, and no file is opened, if one of the fields is unusual.
     *
     * @param hybridDates whether the file's early dates are in the Julian calendar
     */
    public static Optional<ParquetBatches> of(
            Opener opener, MessageType requested, List<ParquetVectors.Field> types, boolean hybridDates)
            throws IOException {
        List<FieldAssembly> fields = new ArrayList<>();
        for (int place = 0; place < types.size(); place++) {
            FieldAssembly field = FieldAssembly.of(requested, place, types.get(place), hybridDates);
            if (field == null) {
                return Optional.empty();
            }
            fields.add(field);
        }
        ParquetFileReader file = opener.open();
        file.setRequestedSchema(requested);
        return Optional.of(new PageBatches(file, fields));
    }

    @Override
    public ColumnarBatch resultBatch() {
        return batch;
    }

    @Override
    public boolean nextBatch() throws IOException {
        while (rowsLeft == 0) {
            PageReadStore group = file.readNextFilteredRowGroup();
            if (group == null) {
                return false;
            }
            rowsLeft = group.getRowCount();
            kept = group.getRowIndexes().orElse(null);
            nextRow = kept == null || rowsLeft == 0 ? 0 : kept.nextLong();
            for (ColumnPages leaf : leaves) {
                leaf.startRowGroup(group);
            }
        }
        long first = nextRow;
        int rows = takeAdjacentRows();
        for (ColumnPages leaf : leaves) {
            leaf.read(first, rows);
        }
        for (FieldAssembly field : fields) {
            field.assemble(rows);
        }
        batch.setNumRows(rows);
        return true;
    }

    private int takeAdjacentRows() {
        long first = nextRow;
        int rows = (int) Math.min(BATCH_SIZE, rowsLeft);
        if (kept == null) {
            nextRow += rows;
        } else {
            int most = rows;
            rows = 0;
            do {
                rows++;
                nextRow = rows < rowsLeft ? kept.nextLong() : -1;
            } while (rows < most && nextRow == first + rows);
        }
        rowsLeft -= rows;
        return rows;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
