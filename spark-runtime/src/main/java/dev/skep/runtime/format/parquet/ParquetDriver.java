package dev.skep.runtime.format.parquet;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.FormatDriver;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.RowFile;
import dev.skep.settings.ReadSettings;
import dev.skep.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;

/** STORED AS PARQUET. */
public final class ParquetDriver implements FormatDriver {
    private static final Format STANDARD = FileFormat.PARQUET.format();
    private static final Set<String> INPUT_FORMATS = Set.of(
            STANDARD.inputFormat(),
            "parquet.hive.DeprecatedParquetInputFormat",
            "parquet.hive.MapredParquetInputFormat");

    @Override
    public boolean reads(Format format) {
        return INPUT_FORMATS.contains(format.inputFormat());
    }

    @Override
    public boolean writes(Format format) {
        return format.outputFormat().equals(STANDARD.outputFormat());
    }

    @Override
    public boolean decodesWholeColumns() {
        return true;
    }

    @Override
    public BatchReader open(
            FileRange range, Format format, List<ColumnDef> stored, ReadRequest request, Configuration hadoop)
            throws IOException {
        return ParquetReader.open(range, format, stored.size(), request, hadoop);
    }

    @Override
    public Optional<List<ColumnDef>> columnsIn(Path file, Settings settings, Configuration hadoop) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(file, hadoop))) {
            boolean bytesAsText = settings.get(ReadSettings.INFERRED_BINARY).equals("string");
            return Optional.of(FormatDriver.inferred(
                    ParquetFields.inferred(reader.getFileMetaData().getSchema(), bytesAsText), "Parquet"));
        }
    }

    @Override
    public RowFile.Opener writer(FileRecipe recipe, Configuration hadoop) {
        return new ParquetFiles(recipe, hadoop);
    }
}
