package dev.skep.runtime.format.serde;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.format.record.RowEncoder;
import java.io.IOException;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.spark.sql.catalyst.InternalRow;

/** Files that a Hive output format writes: SequenceFile, RCFile, and users' own. */
public final class OutputFormatFiles implements RowFile.Opener {
    /** Makes the record of each row. It may be the same object each time. */
    public interface Records {
        Writable of(InternalRow row) throws IOException;
    }

    private final JobConf job;
    private final Properties properties;
    private final Optional<CompressionCodec> codec;
    private final HiveOutputFormat<?, ?> output;
    private final Class<? extends Writable> recordClass;
    private final Records records;

    /**
     * @param encoder Skep's own for the SerDe, if its records are text and Skep has one
     * @param otherwise gives the maker of records, given the SerDe's own class
     */
    public OutputFormatFiles(
            FileRecipe recipe,
            Optional<RowEncoder> encoder,
            Function<SerDeRows, Records> otherwise,
            Configuration hadoop) {
        OutputCompression compression = OutputCompression.of(recipe.settings(), hadoop);
        this.job = new JobConf(hadoop);
        compression.applyTo(job);
        this.codec = compression.codec(job);
        this.properties = SerDes.properties(recipe.format(), recipe.columns());
        this.output = forHive(SerDes.instantiate(recipe.format().outputFormat(), OutputFormat.class, job));
        if (encoder.isPresent()) {
            this.recordClass = Text.class;
            this.records = asText(encoder.get());
        } else {
            SerDeRows rows = new SerDeRows(recipe.format(), recipe.columns(), recipe.settings(), job);
            this.recordClass = rows.recordClass();
            this.records = otherwise.apply(rows);
        }
    }

    private static HiveOutputFormat<?, ?> forHive(OutputFormat<?, ?> format) {
        if (format instanceof HiveOutputFormat<?, ?> hive) {
            return hive;
        }
        if (format.getClass() != SequenceFileOutputFormat.class) {
            throw new SkepException(
                    Code.INVALID_DEFINITION,
                    "the output format %s is not a HiveOutputFormat"
                            .formatted(format.getClass().getName()));
        }
        return new HiveSequenceFileOutputFormat<>();
    }

    private static Records asText(RowEncoder encoder) {
        LineBuffer line = new LineBuffer();
        Text text = new Text();
        return row -> {
            line.truncate(0);
            encoder.encode(row, line);
            text.set(line.bytes(), 0, line.size());
            return text;
        };
    }

    /** The other formats name their codec inside the file. */
    @Override
    public String extension() {
        return codec.filter(any -> output instanceof HiveIgnoreKeyTextOutputFormat)
                .map(CompressionCodec::getDefaultExtension)
                .orElse("");
    }

    @Override
    public RowFile open(Path path) throws IOException {
        RecordWriter writer =
                output.getHiveRecordWriter(job, path, recordClass, codec.isPresent(), properties, Reporter.NULL);
        return new RowFile() {
            @Override
            public void write(InternalRow row) throws IOException {
                writer.write(records.of(row));
            }

            @Override
            public void close() throws IOException {
                writer.close(false);
            }
        };
    }
}
