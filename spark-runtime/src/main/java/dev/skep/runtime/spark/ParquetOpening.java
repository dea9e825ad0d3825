package dev.skep.runtime.spark;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import scala.Option;

/** From Spark 4.1 on, the reader of Parquet wants an open stream with a file's footer. Before, it opens one itself. */
final class ParquetOpening {
    private static final Method INITIALIZE = Arrays.stream(VectorizedParquetRecordReader.class.getMethods())
            .filter(method ->
                    method.getName().equals("initialize") && method.getParameterTypes()[0] == InputSplit.class)
            .max(Comparator.comparingInt(Method::getParameterCount))
            .orElseThrow();

    private ParquetOpening() {}

    static void initialize(
            VectorizedParquetRecordReader reader,
            InputSplit split,
            TaskAttemptContext task,
            HadoopInputFile file,
            ParquetMetadata footer)
            throws IOException, InterruptedException {
        try {
            if (INITIALIZE.getParameterCount() == 3) {
                INITIALIZE.invoke(reader, split, task, Option.apply(footer));
            } else {
                INITIALIZE.invoke(
                        reader, split, task, Option.apply(file), Option.apply(file.newStream()), Option.apply(footer));
            }
        } catch (ReflectiveOperationException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            Throwables.throwIfInstanceOf(cause, IOException.class);
            Throwables.throwIfInstanceOf(cause, InterruptedException.class);
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        }
    }
}
