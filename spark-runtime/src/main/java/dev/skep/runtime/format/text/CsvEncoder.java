package dev.skep.runtime.format.text;

import dev.skep.catalog.ColumnDef;
import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.format.record.RowEncoder;
import dev.skep.runtime.value.TextBytes;
import dev.skep.types.HiveType.Primitive;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.unsafe.types.UTF8String;

/** Prints strings as OpenCSVSerde does: each in quotes, and nothing for NULL. */
final class CsvEncoder implements RowEncoder {
    private final int columns;
    private final byte separator;
    private final byte quote;
    private final byte escape;

    private CsvEncoder(int columns, char separator, char quote, char escape) {
        this.columns = columns;
        this.separator = (byte) separator;
        this.quote = (byte) quote;
        this.escape = (byte) escape;
    }

    /** Nothing unless all columns are strings, and the three characters are ASCII and not turned off. */
    static Optional<RowEncoder> of(Map<String, String> properties, List<ColumnDef> columns) {
        char separator = CsvParser.character(properties, "separatorChar", ',');
        char quote = CsvParser.character(properties, "quoteChar", '"');
        char escape = CsvParser.character(properties, "escapeChar", '"');
        boolean usual = IntStream.of(separator, quote, escape).allMatch(each -> each > 0 && each < 0x80)
                && columns.stream().allMatch(column -> column.type() == Primitive.STRING);
        return usual ? Optional.of(new CsvEncoder(columns.size(), separator, quote, escape)) : Optional.empty();
    }

    @Override
    public void encode(InternalRow row, LineBuffer line) {
        for (int i = 0; i < columns; i++) {
            if (i > 0) {
                line.write(separator);
            }
            if (!row.isNullAt(i)) {
                line.write(quote);
                escaped(row.getUTF8String(i), line);
                line.write(quote);
            }
        }
    }

    private void escaped(UTF8String value, LineBuffer line) {
        UTF8String text = TextBytes.isAscii(value) ? value : UTF8String.fromString(value.toString());
        byte[] bytes = TextBytes.array(text);
        int from = TextBytes.start(text);
        int end = from + text.numBytes();
        for (int at = from; at < end; at++) {
            if (bytes[at] == quote || bytes[at] == escape) {
                line.write(bytes, from, at - from);
                line.write(escape);
                from = at;
            }
        }
        line.write(bytes, from, end - from);
    }
}
