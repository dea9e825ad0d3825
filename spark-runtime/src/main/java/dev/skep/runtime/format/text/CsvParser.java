package dev.skep.runtime.format.text;

import au.com.bytecode.opencsv.CSVParser;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.stored.StoredConversions;
import dev.skep.runtime.format.vector.TextSlices;
import dev.skep.runtime.value.Converter;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** OpenCSVSerde: every field is text, and none is NULL unless the line ends before it. */
final class CsvParser implements CutFields.Cutter {
    private final char separator;
    private final char quote;
    private final char escape;
    private final List<Integer> wanted;
    private final StoredConversions conversions;

    /** Whether the three characters are bytes that can be told apart. */
    private final boolean cutsBytes;
    /** For each field up to the last wanted one, its place among those, or -1. */
    private final int[] places;

    CsvParser(Map<String, String> properties, WantedColumns columns, Settings settings) {
        separator = character(properties, "separatorChar", ',');
        quote = character(properties, "quoteChar", '"');
        char declared = character(properties, "escapeChar", '"');
        // Hive takes its default, the double quote, to mean OpenCSV's own.
        escape = declared == '"' ? '\\' : declared;
        if (clash(separator, quote) || clash(separator, escape) || clash(quote, escape)) {
            throw new SkepException(Code.INVALID_DEFINITION, "separatorChar, quoteChar and escapeChar must all differ");
        }
        wanted = columns.wanted();
        conversions = StoredConversions.byPosition(settings);
        cutsBytes = (separator | quote | escape) < 0x80 && separator != 0;
        places = IntStream.range(0, wanted.isEmpty() ? 0 : Collections.max(wanted) + 1)
                .map(wanted::indexOf)
                .toArray();
    }

    @Override
    public Converter converterTo(HiveType type) {
        return conversions.between(Primitive.STRING, type);
    }

    @Override
    public void cut(byte[] bytes, int start, int end, TextSlices[] fields, int row) {
        if (cutsPlainFields(bytes, start, end, fields, row)) {
            return;
        }
        String[] all =
                start == end ? new String[0] : split(new String(bytes, start, end - start, StandardCharsets.UTF_8));
        for (int i = 0; i < fields.length; i++) {
            fields[i].put(row, wanted.get(i) < all.length ? all[wanted.get(i)] : null);
        }
    }

    /** False unless the line has no escape, and has quotes only around whole fields. */
    private boolean cutsPlainFields(byte[] bytes, int start, int end, TextSlices[] fields, int row) {
        if (!cutsBytes
                || start == end
                || Bytes.find(bytes, start, end, (byte) escape) < end
                || !Bytes.isUtf8(bytes, start, end)) {
            return false;
        }
        int at = start;
        int nextQuote = Bytes.find(bytes, at, end, (byte) quote);
        for (int place : places) {
            if (at > end) {
                if (place >= 0) {
                    fields[place].putNull(row);
                }
                continue;
            }
            int quotes = nextQuote == at && at < end ? 1 : 0;
            int last = Bytes.find(bytes, at + quotes, end, (byte) (quotes == 1 ? quote : separator));
            int after = last + quotes;
            if (quotes == 1 ? after > end || (after < end && bytes[after] != separator) : nextQuote < last) {
                return false;
            } else if (place >= 0) {
                fields[place].put(row, bytes, at + quotes, last);
            }
            at = after + 1;
            nextQuote = quotes == 1 ? Bytes.find(bytes, at, end, (byte) quote) : nextQuote;
        }
        return true;
    }

    /** A quote that is never closed loses its field. The parser is new each time, as it would carry that field on. */
    private String[] split(String line) {
        try {
            return new CSVParser(separator, quote, escape).parseLineMulti(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** NUL turns a character off. */
    private static boolean clash(char one, char other) {
        return one == other && one != 0;
    }

    static char character(Map<String, String> properties, String key, char fallback) {
        String value = properties.getOrDefault(key, "");
        return value.isEmpty() ? fallback : value.charAt(0);
    }
}
