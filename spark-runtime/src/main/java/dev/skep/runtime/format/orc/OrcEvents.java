package dev.skep.runtime.format.orc;

import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.WantedColumns;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.Reader;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file of a fully transactional table. Each of its records is an event: a row that was inserted, or the id of
 * one that was deleted. An id is a write id, a bucket and a row number, and a file is in the order of those.
 *
 * <p>A file that was loaded, or is older than the table's conversion, holds bare rows. Their ids follow from their place.
 */
public final class OrcEvents implements BatchReader {
    public static final int LARGEST_BATCH = OrcReader.BATCH_SIZE;

    static final int OPERATION = 0;
    static final int WRITE_ID = 1;
    static final int BUCKET = 2;
    static final int ROW_NUMBER = 3;
    static final int EVENT_WRITE_ID = 4;
    static final int ROW = 5;

    /** The id that a file's first row has, if its rows are bare. */
    public record FirstId(long writeId, int bucket, long rowNumber) implements Serializable {}

    /** What a file's footer tells. The bounds are inclusive, and as wide as can be if they are not known. */
    public record Summary(long rows, long firstWriteId, long lastWriteId, long firstBucket, long lastBucket) {}

    private final OrcReader reader;
    private final FirstId bare;
    private final boolean hasEvents;
    private final LongColumnVector writeIds = new LongColumnVector(OrcReader.BATCH_SIZE);
    private final LongColumnVector buckets = new LongColumnVector(OrcReader.BATCH_SIZE);
    private final LongColumnVector rowNumbers = new LongColumnVector(OrcReader.BATCH_SIZE);
    private final LongColumnVector eventWriteIds = new LongColumnVector(OrcReader.BATCH_SIZE);
    private final long rows;
    private final long highestOperation;
    private long batchStart;
    private long nextStart;

    /**
     * @param needsIds whether {@link #writeId}, {@link #bucket} and {@link #rowNumber} will be asked
     * @param needsWriters whether {@link #writer} will be
     */
    public static OrcEvents inserts(
            FileRange range,
            Format format,
            ReadRequest request,
            FirstId bare,
            boolean needsIds,
            boolean needsWriters,
            Configuration hadoop)
            throws IOException {
        return OrcReader.opening(range, hadoop, file -> {
            boolean hasEvents = SchemaEvolution.checkAcidSchema(file.getSchema());
            // Bare rows are numbered by counting them, so none may be skipped.
            ReadRequest wanted = hasEvents || !needsIds
                    ? request
                    : request.only(request.columns().wanted());
            return new OrcEvents(file, new OrcReader(file, range, format, wanted), bare, needsIds, needsWriters);
        });
    }

    /** Reads nothing but the ids. */
    public static OrcEvents deletes(FileRange range, ReadRequest like, Configuration hadoop) throws IOException {
        return OrcReader.opening(range, hadoop, file -> {
            if (!SchemaEvolution.checkAcidSchema(file.getSchema())) {
                throw new IOException(range.path() + " holds no delete events");
            }
            ReadRequest none = new ReadRequest(
                    new WantedColumns(List.of(), List.of()), List.of(), like.settings(), like.systemZone());
            OrcReader reader = new OrcReader(file, range, FileFormat.ORC.format(), none);
            return new OrcEvents(file, reader, new FirstId(0, 0, 0), true, true);
        });
    }

    public static Summary summary(FileRange range, Configuration hadoop) throws IOException {
        return OrcReader.opening(range, hadoop, file -> {
            try (file) {
                Optional<IntegerColumnStatistics> writeIds = bounds(file, WRITE_ID);
                Optional<IntegerColumnStatistics> buckets = bounds(file, BUCKET);
                return new Summary(
                        file.getNumberOfRows(),
                        writeIds.map(IntegerColumnStatistics::getMinimum).orElse(Long.MIN_VALUE),
                        writeIds.map(IntegerColumnStatistics::getMaximum).orElse(Long.MAX_VALUE),
                        buckets.map(IntegerColumnStatistics::getMinimum).orElse(0L),
                        buckets.map(IntegerColumnStatistics::getMaximum).orElse((long) Integer.MAX_VALUE));
            }
        });
    }

    /** False if the file's rows are bare. */
    public static boolean areIn(FileRange range, Configuration hadoop) throws IOException {
        return OrcReader.opening(range, hadoop, file -> {
            try (file) {
                return SchemaEvolution.checkAcidSchema(file.getSchema());
            }
        });
    }

    private static Optional<IntegerColumnStatistics> bounds(Reader file, int field) {
        ColumnStatistics[] all = file.getStatistics();
        return field + 1 < all.length && all[field + 1] instanceof IntegerColumnStatistics known
                ? Optional.of(known).filter(each -> each.getNumberOfValues() > 0)
                : Optional.empty();
    }

    private OrcEvents(Reader file, OrcReader reader, FirstId bare, boolean needsIds, boolean needsWriters)
            throws IOException {
        this.reader = reader;
        this.bare = bare;
        this.rows = file.getNumberOfRows();
        this.hasEvents = SchemaEvolution.checkAcidSchema(file.getSchema());
        this.highestOperation = hasEvents
                ? bounds(file, OPERATION)
                        .map(IntegerColumnStatistics::getMaximum)
                        .orElse(0L)
                : 0;
        this.nextStart = reader.position();
        if (hasEvents && needsIds) {
            read(file, WRITE_ID, writeIds);
            read(file, BUCKET, buckets);
            read(file, ROW_NUMBER, rowNumbers);
        }
        if (hasEvents && needsWriters) {
            read(file, EVENT_WRITE_ID, eventWriteIds);
        }
    }

    /** Most files have one write id and one bucket, which the footer then gives. */
    private void read(Reader file, int field, LongColumnVector values) throws IOException {
        Optional<IntegerColumnStatistics> constant = bounds(file, field)
                .filter(known -> known.getMinimum() == known.getMaximum() && known.getNumberOfValues() == rows);
        if (constant.isPresent()) {
            values.fill(constant.get().getMinimum());
        } else {
            reader.alsoRead(field, values);
        }
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
        ColumnarBatch batch = reader.next();
        batchStart = nextStart;
        nextStart += batch == null ? 0 : batch.numRows();
        return batch;
    }

    /** How many records the whole file has. */
    public long rows() {
        return rows;
    }

    /** Of the codes of its events: 0 for an insert, 1 for one of Hive 2's updates, and 2 for a delete. */
    public long highestOperation() {
        return highestOperation;
    }

    /** The next batch begins with this record of the file. */
    public void seek(long record) throws IOException {
        reader.seek(record);
        nextStart = record;
    }

    public long writeId(int row) {
        return hasEvents ? at(writeIds, row) : bare.writeId();
    }

    public int bucket(int row) {
        return hasEvents ? (int) at(buckets, row) : bare.bucket();
    }

    public long rowNumber(int row) {
        return hasEvents ? at(rowNumbers, row) : bare.rowNumber() + batchStart + row;
    }

    /** The id of the write that made the event. */
    public long writer(int row) {
        return hasEvents ? at(eventWriteIds, row) : bare.writeId();
    }

    /** Compares the id of a row with that of another file's. */
    public int compare(int row, OrcEvents other, int otherRow) {
        int order = Long.compare(writeId(row), other.writeId(otherRow));
        if (order == 0) {
            order = Integer.compare(bucket(row), other.bucket(otherRow));
        }
        return order != 0 ? order : Long.compare(rowNumber(row), other.rowNumber(otherRow));
    }

    /**
     * From a row whose id is below that of another file's row, a later one with only such rows before it. Row numbers
     * mostly have no gaps, so the place of that id is guessed, and the guess is halved until it holds.
     */
    public int skipTowards(int row, int size, OrcEvents other, int otherRow) {
        long distance = other.rowNumber(otherRow) - rowNumber(row);
        int guess = distance > 0 && distance < size - row ? row + (int) distance : size;
        while (guess > row + 1 && compare(guess - 1, other, otherRow) >= 0) {
            guess = (row + guess + 1) / 2;
        }
        return guess;
    }

    private static long at(LongColumnVector values, int row) {
        return values.vector[values.isRepeating ? 0 : row];
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
