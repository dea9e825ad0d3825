package dev.skep.runtime.format.text;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.RecordParser;
import dev.skep.runtime.format.record.RowEncoder;
import dev.skep.settings.Settings;
import java.util.List;
import java.util.Optional;

/** OpenCSVSerde. */
public final class CsvDriver extends RecordDriver {
    public CsvDriver() {
        super("serde2.OpenCSVSerde");
    }

    @Override
    protected Optional<RecordParser> ownParser(Format format, WantedColumns columns, Settings settings) {
        return decoding(
                format, new CutFields(columns.wantedTypes(), new CsvParser(format.properties(), columns, settings)));
    }

    @Override
    protected Optional<RowEncoder> ownEncoder(Format format, List<ColumnDef> columns, Settings settings) {
        return CsvEncoder.of(format.properties(), columns);
    }
}
