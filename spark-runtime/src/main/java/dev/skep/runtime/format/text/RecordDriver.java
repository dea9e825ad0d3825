package dev.skep.runtime.format.text;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.FormatDriver;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.ParsedRecords;
import dev.skep.runtime.format.record.RecordParser;
import dev.skep.runtime.format.record.RowEncoder;
import dev.skep.runtime.format.serde.HadoopRecords;
import dev.skep.runtime.format.serde.OutputFormatFiles;
import dev.skep.runtime.format.serde.SerDeParser;
import dev.skep.runtime.format.serde.SerDeRows;
import dev.skep.runtime.format.stored.Evolved;
import dev.skep.runtime.format.stored.StoredConversions;
import dev.skep.runtime.format.text.delimited.TextLayout;
import dev.skep.runtime.format.vector.RowBuffer;
import dev.skep.settings.Settings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/**
 * A format that has a record for each row, in a text file or in any other container that Hadoop can read. By itself it
 * leaves the records to the SerDe's own class. A subclass parses or prints them in its place, since Spark ships most
 * SerDes slow, outdated or not at all.
 */
public class RecordDriver implements FormatDriver {
    private static final Pattern TEXT_OUTPUT =
            Pattern.compile("org\\.apache\\.hadoop\\.(mapred\\.|hive\\.ql\\.io\\.(Hive)?IgnoreKey)TextOutputFormat");

    private final List<String> serdes;

    /** @param serdes class names, which may leave out {@code org.apache.hadoop.hive.} */
    public RecordDriver(String... serdes) {
        this.serdes = Arrays.stream(serdes).map(FileFormat::qualified).toList();
    }

    protected Optional<RecordParser> ownParser(Format format, WantedColumns columns, Settings settings) {
        return Optional.empty();
    }

    protected Optional<RowEncoder> ownEncoder(Format format, List<ColumnDef> columns, Settings settings) {
        return Optional.empty();
    }

    /** For the records that no encoder prints. */
    protected OutputFormatFiles.Records records(FileRecipe recipe, SerDeRows serde) {
        return serde::serialize;
    }

    @Override
    public final boolean reads(Format format) {
        return serdes.contains(format.serde());
    }

    @Override
    public final boolean writes(Format format) {
        return reads(format);
    }

    @Override
    public final boolean canSplit(Format format, FileRange file, Configuration hadoop) {
        return TextRanges.holdsLines(format)
                ? TextRanges.canSplit(format, file, hadoop)
                : HadoopRecords.canSplit(format);
    }

    @Override
    public final BatchReader open(
            FileRange range, Format format, List<ColumnDef> stored, ReadRequest request, Configuration hadoop)
            throws IOException {
        List<Integer> wanted = request.columns().wanted();
        WantedColumns present = new WantedColumns(
                stored,
                wanted.stream().filter(position -> position < stored.size()).toList());
        return Evolved.of(
                openStored(range, format, present, request.settings(), hadoop),
                present.wantedTypes(),
                wanted.stream().map(present.wanted()::indexOf).toList(),
                request.columns().wantedTypes(),
                StoredConversions.byPosition(request.settings()));
    }

    /** The batches have the types of the file's partition. */
    protected BatchReader openStored(
            FileRange range, Format format, WantedColumns columns, Settings settings, Configuration hadoop)
            throws IOException {
        Optional<RecordParser> own = ownParser(format, columns, settings);
        if (own.isPresent() || TextRanges.holdsLines(format)) {
            RecordParser parser = own.orElseGet(() -> serdeParser(format, columns, settings, hadoop));
            return new ParsedRecords(TextRanges.open(range, format, columns, hadoop), parser);
        }
        SerDeParser parser = new SerDeParser(format, columns, settings, hadoop);
        HadoopRecords source = new HadoopRecords(range, format, columns, hadoop);
        RowBuffer rows = new RowBuffer(columns.wantedTypes());
        return BatchReader.of(
                source,
                () -> rows.fill(() -> {
                    Writable record = source.nextValue();
                    return record == null ? null : parser.parse(record);
                }));
    }

    @Override
    public final RowFile.Opener writer(FileRecipe recipe, Configuration hadoop) {
        return TEXT_OUTPUT.matcher(recipe.format().outputFormat()).matches()
                ? new TextFiles(recipe, this, hadoop)
                : new OutputFormatFiles(
                        recipe,
                        ownEncoder(recipe.format(), recipe.columns(), recipe.settings()),
                        serde -> records(recipe, serde),
                        hadoop);
    }

    public final RecordParser lineParser(
            Format format, WantedColumns columns, Settings settings, Supplier<Configuration> hadoop) {
        return ownParser(format, columns, settings)
                .orElseGet(() -> serdeParser(format, columns, settings, hadoop.get()));
    }

    public final RowEncoder lineEncoder(
            Format format, List<ColumnDef> columns, Settings settings, Supplier<Configuration> hadoop) {
        return ownEncoder(format, columns, settings).orElseGet(() -> {
            SerDeRows rows = new SerDeRows(format, columns, settings, hadoop.get());
            return (row, line) -> {
                if (!(rows.serialize(row) instanceof BinaryComparable bytes)) {
                    throw new SkepException(Code.INVALID_DEFINITION, format.serde() + " does not write lines of text");
                }
                line.write(bytes.getBytes(), 0, bytes.getLength());
            };
        });
    }

    private static RecordParser serdeParser(
            Format format, WantedColumns columns, Settings settings, Configuration hadoop) {
        SerDeParser serde = new SerDeParser(format, columns, settings, hadoop);
        Text line = new Text();
        return RecordParser.byRow(columns, (bytes, start, length) -> {
            line.set(bytes, start, length);
            return serde.parse(line);
        });
    }

    /** The parser, for records in the table's {@code serialization.encoding}. */
    static Optional<RecordParser> decoding(Format format, RecordParser parser) {
        Transcoder transcoder =
                new Transcoder(TextLayout.of(format.properties()).charset());
        return Optional.of(records -> parser.parse(transcoder.toUtf8(records)));
    }

    static String required(Format format, String property) {
        String value = format.properties().getOrDefault(property, "");
        if (value.isEmpty()) {
            throw new SkepException(
                    Code.INVALID_DEFINITION, "%s needs the SerDe property '%s'".formatted(format.serde(), property));
        }
        return value;
    }
}
