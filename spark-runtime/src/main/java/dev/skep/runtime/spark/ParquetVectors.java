package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Scala;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.execution.datasources.parquet.ParquetColumn;
import org.apache.spark.sql.execution.datasources.parquet.ParquetReadSupport;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.internal.LegacyBehaviorPolicy;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Enumeration;
import scala.Option;

/** Spark's vectorized reader of Parquet, on a file whose footer has been read. */
public final class ParquetVectors implements ParquetBatches {
    private static final int BATCH_SIZE = 4096;

    /**
     * A field, as the reader will give it.
     *
     * @param path in the file's schema; empty unless the field is a leaf
     */
    public record Field(DataType type, List<String> path, List<Field> children) {}

    private final VectorizedParquetRecordReader reader;

    /**
     * @param job prepared by {@link #request}
     * @param hybridDates whether the file's early dates are in the Julian calendar
     */
    public ParquetVectors(
            FileSplit split,
            JobConf job,
            MessageType fields,
            HadoopInputFile file,
            ParquetMetadata footer,
            boolean hybridDates)
            throws IOException, InterruptedException {
        job.set(
                ParquetReadSupport.SPARK_ROW_REQUESTED_SCHEMA(),
                new ParquetToSparkSchemaConverter(job).convert(fields).json());
        reader = new VectorizedParquetRecordReader(
                null, rebasing(hybridDates).toString(), "UTC", "CORRECTED", "UTC", false, BATCH_SIZE);
        ParquetOpening.initialize(reader, split, new TaskAttemptContextImpl(job, new TaskAttemptID()), file, footer);
        reader.enableReturningBatches();
    }

    /** Tells the job to read these fields, and gives them with Spark's types. */
    public static List<Field> request(JobConf job, MessageType fields, boolean binaryAsString) {
        job.setBoolean(SQLConf.PARQUET_BINARY_AS_STRING().key(), binaryAsString);
        job.setBoolean(SQLConf.PARQUET_INT96_AS_TIMESTAMP().key(), true);
        job.setBoolean(SQLConf.CASE_SENSITIVE().key(), true);
        job.setBoolean(SQLConf.PARQUET_INFER_TIMESTAMP_NTZ_ENABLED().key(), true);
        job.setBoolean(SQLConf.LEGACY_PARQUET_NANOS_AS_LONG().key(), true);
        ParquetColumn root = new ParquetToSparkSchemaConverter(job).convertParquetColumn(fields, Option.empty());
        return field(root).children();
    }

    private static Field field(ParquetColumn column) {
        return new Field(
                column.sparkType(),
                Scala.optional(column.descriptor())
                        .map(leaf -> List.of(leaf.getPath()))
                        .orElse(List.of()),
                Scala.list(column.children()).stream()
                        .map(ParquetVectors::field)
                        .toList());
    }

    /** Whether this reader knows the encoding. {@link ParquetRecords} knows them all. */
    public static boolean decodes(Encoding encoding) {
        return encoding != Encoding.BYTE_STREAM_SPLIT;
    }

    static Enumeration.Value rebasing(boolean hybridDates) {
        return hybridDates ? LegacyBehaviorPolicy.LEGACY() : LegacyBehaviorPolicy.CORRECTED();
    }

    @Override
    public ColumnarBatch resultBatch() {
        return reader.resultBatch();
    }

    @Override
    public boolean nextBatch() throws IOException {
        return reader.nextBatch();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
