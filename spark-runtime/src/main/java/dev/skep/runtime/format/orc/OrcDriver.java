package dev.skep.runtime.format.orc;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.FormatDriver;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.RowFile;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType.StructType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;

/** STORED AS ORC. */
public final class OrcDriver implements FormatDriver {
    private static final Format STANDARD = FileFormat.ORC.format();

    @Override
    public boolean reads(Format format) {
        return format.inputFormat().equals(STANDARD.inputFormat());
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
        return OrcReader.open(range, format, request, hadoop);
    }

    @Override
    public Optional<List<ColumnDef>> columnsIn(Path file, Settings settings, Configuration hadoop) throws IOException {
        try (Reader reader = OrcFile.createReader(file, OrcFile.readerOptions(hadoop))) {
            return OrcTypes.inHive(reader.getSchema()) instanceof StructType row
                    ? Optional.of(FormatDriver.inferred(row.fields(), "Orc"))
                    : Optional.empty();
        }
    }

    @Override
    public RowFile.Opener writer(FileRecipe recipe, Configuration hadoop) {
        return new OrcFiles(recipe, hadoop);
    }
}
