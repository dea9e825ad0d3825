package dev.skep.runtime.format.parquet.pages;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Writes a file whose columns are all optional and not nested, with the library's default encodings. */
public final class FlatRecords extends RecordConsumer {
    /** The library's settings that this writer obeys, or that are not a writer's. */
    private static final Pattern OBEYED = Pattern.compile(
            "parquet\\.(compression(\\.codec\\..*)?|block\\.size|column\\.index\\.access|(read|filter|split)\\..*)");

    private final MessageType schema;
    private final long groupBytes;
    private final CodecFactory codecs;
    private final CompressionCodecName codec;
    private final ParquetFileWriter file;

    private ColumnChunkPageWriteStore store;
    private final ChunkWriter[] chunks;
    private long rows;
    /** The column that gets the next value. Those before it have had theirs, or a NULL. */
    private int column;

    private boolean wrotePage;

    public FlatRecords(Path path, MessageType schema, CompressionCodecName codec, Configuration hadoop)
            throws IOException {
        this.schema = schema;
        this.codec = codec;
        this.groupBytes = ParquetOutputFormat.getLongBlockSize(hadoop);
        this.codecs = new CodecFactory(hadoop, ParquetProperties.DEFAULT_PAGE_SIZE >> 4);
        this.chunks = new ChunkWriter[schema.getFieldCount()];
        this.store = newRowGroup();
        this.file = new ParquetFileWriter(
                HadoopOutputFile.fromPath(path, hadoop),
                schema,
                ParquetFileWriter.Mode.CREATE,
                groupBytes,
                ParquetWriter.MAX_PADDING_SIZE_DEFAULT,
                ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
                ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
                ParquetProperties.DEFAULT_PAGE_WRITE_CHECKSUM_ENABLED);
        file.start();
    }

    /** False for nested columns, and under any setting that only the library's own writer knows. */
    public static boolean suit(MessageType schema, Configuration hadoop) {
        return schema.getFields().stream().allMatch(Type::isPrimitive)
                && hadoop.getPropsWithPrefix("parquet.").keySet().stream()
                        .allMatch(key -> OBEYED.matcher("parquet." + key).matches());
    }

    private ColumnChunkPageWriteStore newRowGroup() {
        var pages = new ColumnChunkPageWriteStore(
                codecs.getCompressor(codec),
                schema,
                new HeapByteBufferAllocator(),
                ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
                ParquetProperties.DEFAULT_PAGE_WRITE_CHECKSUM_ENABLED);
        List<ColumnDescriptor> columns = schema.getColumns();
        Arrays.setAll(
                chunks, i -> new ChunkWriter(columns.get(i).getPrimitiveType(), pages.getPageWriter(columns.get(i))));
        return pages;
    }

    @Override
    public void startMessage() {
        column = 0;
    }

    @Override
    public void startField(String name, int position) {
        while (column < position) {
            next(false);
        }
    }

    @Override
    public void endField(String name, int position) {
        next(true);
    }

    private void next(boolean hasValue) {
        try {
            wrotePage |= chunks[column++].added(hasValue);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void endMessage() {
        startField("", chunks.length);
        rows++;
    }

    /** Call between records. */
    public void endRowGroupIfFull() throws IOException {
        if (wrotePage) {
            wrotePage = false;
            long bytes =
                    Arrays.stream(chunks).mapToLong(ChunkWriter::bufferedBytes).sum();
            if (bytes >= Math.min(groupBytes, file.getNextRowGroupSize())) {
                endRowGroup();
                store = newRowGroup();
            }
        }
    }

    private void endRowGroup() throws IOException {
        if (rows > 0) {
            file.startBlock(rows);
            rows = 0;
            for (ChunkWriter chunk : chunks) {
                chunk.finish();
            }
            store.flushToFileWriter(file);
            file.endBlock();
        }
    }

    /** @param metadata for the file's footer */
    public void close(Map<String, String> metadata) throws IOException {
        try {
            endRowGroup();
            file.end(metadata);
        } finally {
            codecs.release();
        }
    }

    @Override
    public void addInteger(int value) {
        chunks[column].plain.writeLittleEndian(value, Integer.BYTES);
    }

    @Override
    public void addLong(long value) {
        chunks[column].plain.writeLittleEndian(value, Long.BYTES);
    }

    @Override
    public void addBoolean(boolean value) {
        chunks[column].plain.write(value ? 1 : 0);
    }

    @Override
    public void addFloat(float value) {
        addInteger(Float.floatToIntBits(value));
    }

    @Override
    public void addDouble(double value) {
        addLong(Double.doubleToLongBits(value));
    }

    @Override
    public void addBinary(Binary value) {
        ChunkWriter chunk = chunks[column];
        if (chunk.hasLengths()) {
            addInteger(value.length());
        }
        try {
            value.writeTo(chunk.plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void startGroup() {
        throw new IllegalStateException("the schema is flat");
    }

    @Override
    public void endGroup() {
        startGroup();
    }
}
