package dev.skep.runtime.format.parquet;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.format.parquet.pages.FlatRecords;
import dev.skep.runtime.format.stored.ZonedFile;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.catalyst.InternalRow;

/** Parquet files, tuned by the {@code parquet.*} properties of the table and the session. */
final class ParquetFiles implements RowFile.Opener {
    private final FileRecipe recipe;
    private final Configuration hadoop;
    private final CompressionCodecName codec;
    private final DistinctSample sample;
    private final boolean isFlat;

    ParquetFiles(FileRecipe recipe, Configuration session) {
        this.recipe = recipe;
        this.hadoop = recipe.configure(session, "parquet.");
        this.isFlat = FlatRecords.suit(ParquetSchema.of(recipe.fields()), hadoop);
        this.sample = new DistinctSample(
                recipe.columns(),
                column -> hadoop.setIfUnset(ParquetOutputFormat.ENABLE_DICTIONARY + "#" + column, "false"));
        String name =
                hadoop.getTrimmed(ParquetOutputFormat.COMPRESSION, "SNAPPY").toUpperCase(Locale.ROOT);
        this.codec = Arrays.stream(CompressionCodecName.values())
                .filter(each -> each.name().equals(name.equals("NONE") ? "UNCOMPRESSED" : name))
                .findFirst()
                .orElseThrow(() -> new SkepException(
                                Code.INVALID_SETTING, "parquet.compression names no codec: '%s'".formatted(name))
                        .withHint("use UNCOMPRESSED, SNAPPY, GZIP or ZSTD"));
    }

    @Override
    public RowFile open(Path path) throws IOException {
        return ZonedFile.open(this::open, path, recipe);
    }

    private RowFile open(Path path, ZoneId zone) throws IOException {
        ParquetRows rows = new ParquetRows(recipe.fields(), zone);
        return isFlat ? flat(path, rows) : general(path, rows);
    }

    private RowFile flat(Path path, ParquetRows rows) throws IOException {
        WriteSupport.WriteContext start = rows.init(hadoop);
        FlatRecords records = new FlatRecords(path, start.getSchema(), codec, hadoop);
        rows.prepareForWrite(records);
        return new RowFile() {
            @Override
            public void write(InternalRow row) throws IOException {
                rows.write(row);
                records.endRowGroupIfFull();
            }

            @Override
            public void close() throws IOException {
                Map<String, String> metadata = new HashMap<>(start.getExtraMetaData());
                metadata.putAll(rows.finalizeWrite().getExtraMetaData());
                records.close(metadata);
            }
        };
    }

    private RowFile general(Path path, ParquetRows rows) throws IOException {
        RecordWriter<Void, InternalRow> writer =
                uninterrupted(() -> new ParquetOutputFormat<>(rows).getRecordWriter(hadoop, path, codec));
        return new RowFile() {
            @Override
            public void write(InternalRow row) throws IOException {
                sample.add(row);
                try {
                    writer.write(null, row);
                } catch (InterruptedException e) {
                    throw new java.io.InterruptedIOException();
                }
            }

            @Override
            public void close() throws IOException {
                uninterrupted(() -> {
                    writer.close(null);
                    return writer;
                });
            }
        };
    }

    private interface Step<T> {
        T run() throws IOException, InterruptedException;
    }

    private static <T> T uninterrupted(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (InterruptedException e) {
            throw new java.io.InterruptedIOException();
        }
    }
}
