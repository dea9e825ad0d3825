package dev.skep.runtime.format.parquet.pages;

import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.format.record.StringNumbers;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one optional column in one row group. It gathers a page in the plain encoding, and only then looks its
 * values up, so that the dictionary is in the processor's cache however many columns and files are being written.
 */
@SuppressWarnings("deprecation") // Hive 2 reads only the older names of the encodings.
final class ChunkWriter {
    private static final int PAGE_BYTES = 250 << 10;
    private static final int PAGE_ROWS = ParquetProperties.DEFAULT_PAGE_ROW_COUNT_LIMIT;
    private static final int DICTIONARY_BYTES = ParquetProperties.DEFAULT_DICTIONARY_PAGE_SIZE;
    private static final int MOST_ENTRIES = 1 << 17;
    private static final int SAMPLE = 2048;
    /** With so few repeats in a sample, a column has more values than a dictionary could pay for. */
    private static final int DISTINCT_SAMPLE = SAMPLE * 98 / 100;

    private final PrimitiveType type;
    private final PageWriter pages;
    /** Of a value, or 0 where each begins with its length. A boolean has a byte until its page is complete. */
    private final int width;

    /** The page's values. The caller appends one, and then calls {@link #added}. */
    final LineBuffer plain = new LineBuffer();

    private RunLengthBitPackingHybridEncoder levels = runs(1);
    private int rows;
    private int values;

    /** Where the page's least and greatest values are, if they are bytes. */
    private int least = -1;

    private int greatest = -1;

    private @Nullable StringNumbers positions;
    private final LineBuffer dictionary = new LineBuffer();
    private int entries;
    private boolean usesDictionary;

    ChunkWriter(PrimitiveType type, PageWriter pages) {
        this.type = type;
        this.pages = pages;
        PrimitiveTypeName physical = type.getPrimitiveTypeName();
        this.width = switch (physical) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
            case BINARY -> 0;
        };
        // The first version of the format has no dictionary for these two.
        boolean hasNone = physical == PrimitiveTypeName.BOOLEAN || physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
        this.positions = hasNone ? null : new StringNumbers();
    }

    boolean hasLengths() {
        return width == 0;
    }

    /** Notes a row with a value or a NULL. True if that has completed a page. */
    boolean added(boolean hasValue) throws IOException {
        levels.writeInt(hasValue ? 1 : 0);
        values += hasValue ? 1 : 0;
        if (++rows < PAGE_ROWS && plain.size() < PAGE_BYTES) {
            return false;
        }
        writePage();
        return true;
    }

    long bufferedBytes() {
        return pages.getMemSize() + plain.size() + dictionary.size();
    }

    void finish() throws IOException {
        if (rows > 0) {
            writePage();
        }
        if (usesDictionary) {
            pages.writeDictionaryPage(new DictionaryPage(bytesOf(dictionary), entries, Encoding.PLAIN_DICTIONARY));
        }
    }

    private void writePage() throws IOException {
        Statistics<?> statistics = Statistics.createStats(type);
        statistics.incrementNumNulls(rows - values);
        BytesInput coded = positions == null || values == 0 ? null : throughDictionary(positions, statistics);
        if (coded == null) {
            for (int at = 0; at < plain.size(); at = endOf(at)) {
                count(at, statistics);
            }
        }
        if (least >= 0) {
            statistics.updateStats(binaryAt(least));
            statistics.updateStats(binaryAt(greatest));
        }
        BytesInput runs = levels.toBytes();
        pages.writePage(
                BytesInput.concat(BytesInput.fromInt((int) runs.size()), runs, coded == null ? plainBytes() : coded),
                rows,
                rows,
                statistics,
                Encoding.BIT_PACKED,
                Encoding.RLE,
                coded == null ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY);
        levels = runs(1);
        plain.truncate(0);
        rows = 0;
        values = 0;
        least = -1;
        greatest = -1;
    }

    /** Null, for this page and all later ones, if the dictionary is full or does not pay. */
    private @Nullable BytesInput throughDictionary(StringNumbers known, Statistics<?> statistics) throws IOException {
        positions = null;
        byte[] bytes = plain.bytes();
        int[] found = new int[values];
        boolean[] counted = new boolean[entries + values];
        for (int value = 0, at = 0; value < values; value++) {
            int length = endOf(at) - at;
            int position = known.find(bytes, at, length);
            if (position < 0) {
                boolean isDistinct = !usesDictionary && value <= SAMPLE && entries >= DISTINCT_SAMPLE;
                if (isDistinct || entries == MOST_ENTRIES || length > DICTIONARY_BYTES - dictionary.size()) {
                    return null;
                }
                position = entries++;
                known.add(bytes, at, length, position);
                dictionary.write(bytes, at, length);
            }
            if (!counted[position]) {
                counted[position] = true;
                count(at, statistics);
            }
            found[value] = position;
            at += length;
        }
        int bits = BytesUtils.getWidthFromMaxInt(entries - 1);
        RunLengthBitPackingHybridEncoder encoder = runs(bits);
        for (int position : found) {
            encoder.writeInt(position);
        }
        BytesInput coded = BytesInput.concat(BytesInput.from(new byte[] {(byte) bits}), encoder.toBytes());
        if (!usesDictionary && coded.size() + dictionary.size() >= plain.size()) {
            return null;
        }
        positions = known;
        usesDictionary = true;
        return coded;
    }

    private int endOf(int value) {
        return value + (width > 0 ? width : Integer.BYTES + (int) Bytes.littleEndian(plain.bytes(), value));
    }

    private void count(int value, Statistics<?> statistics) {
        byte[] bytes = plain.bytes();
        long number = Bytes.littleEndian(bytes, value);
        switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> statistics.updateStats(bytes[value] != 0);
            case INT32 -> statistics.updateStats((int) number);
            case INT64 -> statistics.updateStats(number);
            case FLOAT -> statistics.updateStats(Float.intBitsToFloat((int) number));
            case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(number));
            case BINARY, INT96, FIXED_LEN_BYTE_ARRAY -> {
                least = least < 0 || compare(value, least) < 0 ? value : least;
                greatest = greatest < 0 || compare(value, greatest) > 0 ? value : greatest;
            }
        }
    }

    /** As the library does: strings by their bytes, and those of a fixed length as signed numbers. */
    private int compare(int one, int other) {
        byte[] bytes = plain.bytes();
        if (width == 0) {
            return Arrays.compareUnsigned(
                    bytes, one + Integer.BYTES, endOf(one), bytes, other + Integer.BYTES, endOf(other));
        }
        int head = Math.min(width, Long.BYTES);
        int order = Long.compare(Bytes.bigEndian(bytes, one, head), Bytes.bigEndian(bytes, other, head));
        return order != 0 ? order : Arrays.compareUnsigned(bytes, one, one + width, bytes, other, other + width);
    }

    private Binary binaryAt(int value) {
        int start = value + (width == 0 ? Integer.BYTES : 0);
        return Binary.fromConstantByteArray(Arrays.copyOfRange(plain.bytes(), start, endOf(value)));
    }

    private BytesInput plainBytes() {
        if (type.getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN) {
            return bytesOf(plain);
        }
        byte[] bits = new byte[(values + Byte.SIZE - 1) / Byte.SIZE];
        for (int value = 0; value < values; value++) {
            bits[value / Byte.SIZE] |= (byte) (plain.bytes()[value] << (value % Byte.SIZE));
        }
        return BytesInput.from(bits);
    }

    private static BytesInput bytesOf(LineBuffer buffer) {
        return BytesInput.from(buffer.bytes(), 0, buffer.size());
    }

    private static RunLengthBitPackingHybridEncoder runs(int bits) {
        return new RunLengthBitPackingHybridEncoder(bits, 64, PAGE_BYTES, new HeapByteBufferAllocator());
    }
}
