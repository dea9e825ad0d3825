package dev.skep.runtime.format.known;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.FormatDriver;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.format.avro.AvroDriver;
import dev.skep.runtime.format.json.JsonDriver;
import dev.skep.runtime.format.orc.OrcDriver;
import dev.skep.runtime.format.parquet.ParquetDriver;
import dev.skep.runtime.format.rcfile.ColumnarDriver;
import dev.skep.runtime.format.text.CsvDriver;
import dev.skep.runtime.format.text.DelimitedDriver;
import dev.skep.runtime.format.text.DelimitedJsonDriver;
import dev.skep.runtime.format.text.MultiDelimitedDriver;
import dev.skep.runtime.format.text.RecordDriver;
import dev.skep.runtime.format.text.RegexDriver;
import dev.skep.settings.ReadSettings;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Finds the driver of a table's format. A new format is one more entry in this list. */
public final class KnownFormats {
    /** The first that fits is taken, so the formats that bring their own container come first. */
    private static final List<FormatDriver> DRIVERS = List.of(
            new OrcDriver(),
            new ParquetDriver(),
            new AvroDriver(),
            new DelimitedDriver(),
            new MultiDelimitedDriver(),
            new DelimitedJsonDriver(),
            new ColumnarDriver(),
            new CsvDriver(),
            new RegexDriver(),
            new JsonDriver());

    private static final RecordDriver ANY_SERDE = new RecordDriver();

    private KnownFormats() {}

    public static FormatDriver reading(Format format) {
        return DRIVERS.stream()
                .filter(driver -> driver.reads(format))
                .findFirst()
                .orElse(ANY_SERDE);
    }

    public static boolean canSplit(Format format, FileRange file, Configuration hadoop) {
        return reading(format).canSplit(format, file, hadoop);
    }

    /** See {@link FormatDriver#open}. */
    public static BatchReader open(
            FileRange range, Format format, List<ColumnDef> stored, ReadRequest request, Configuration hadoop)
            throws IOException {
        ReadRequest allowed = request.settings().get(ReadSettings.USE_STATISTICS)
                ? request
                : request.only(request.columns().wanted());
        return reading(format).open(range, format, stored, allowed, hadoop);
    }

    public static RowFile.Opener writer(FileRecipe recipe, Configuration hadoop) {
        return DRIVERS.stream()
                .filter(driver -> driver.writes(recipe.format()))
                .findFirst()
                .orElse(ANY_SERDE)
                .writer(recipe, hadoop);
    }

    /** For lines that are in no file, so that only the SerDe counts. */
    static RecordDriver ofLines(Format format) {
        return DRIVERS.stream()
                .filter(driver -> driver instanceof RecordDriver && driver.reads(format))
                .map(RecordDriver.class::cast)
                .findFirst()
                .orElse(ANY_SERDE);
    }
}
