package dev.skep.runtime.format.text;

import dev.skep.catalog.Format;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.RecordParser;
import dev.skep.settings.Settings;
import java.util.Optional;

/** RegexSerDe. */
public final class RegexDriver extends RecordDriver {
    public RegexDriver() {
        super("serde2.RegexSerDe", "contrib.serde2.RegexSerDe");
    }

    @Override
    protected Optional<RecordParser> ownParser(Format format, WantedColumns columns, Settings settings) {
        return decoding(format, new CutFields(columns.wantedTypes(), new RegexParser(format, columns, settings)));
    }
}
