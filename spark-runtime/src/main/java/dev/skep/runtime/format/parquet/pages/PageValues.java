package dev.skep.runtime.format.parquet.pages;

import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.record.LineBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the values of one column's pages, each into a long: a number, the bits of a floating one, or a
 * {@linkplain LongsVector#range range} of {@link #bytes}.
 */
final class PageValues {
    private final PrimitiveTypeName physical;
    private final int fixedLength;
    private final boolean isShortDecimal;

    /** The strings of the dictionary, and behind them those of the batch. */
    private final LineBuffer strings = new LineBuffer();

    private int dictionaryBytes;
    private long[] dictionary = {};

    private final HybridRuns runs = new HybridRuns();
    private int[] numbers = {};
    private boolean inDictionary;
    private byte[] page = {};
    private int next;

    /** @param isShortDecimal whether bytes of a fixed length are a number that a long holds */
    PageValues(PrimitiveType type, boolean isShortDecimal) {
        this.physical = type.getPrimitiveTypeName();
        this.fixedLength = type.getTypeLength();
        this.isShortDecimal = isShortDecimal;
    }

    @SuppressWarnings("deprecation") // Most files still have the older names.
    static boolean knows(Encoding encoding) {
        return encoding == Encoding.PLAIN
                || encoding.usesDictionary()
                || encoding == Encoding.RLE
                || encoding == Encoding.BIT_PACKED;
    }

    void startChunk(@Nullable DictionaryPage entries) throws IOException {
        strings.truncate(0);
        dictionary = new long[0];
        if (entries != null) {
            startPage(Encoding.PLAIN, ColumnPages.bytesOf(entries.getBytes()), 0);
            if (entries.getDictionarySize() > (long) page.length * Byte.SIZE) {
                throw ColumnPages.damaged();
            }
            dictionary = new long[entries.getDictionarySize()];
            read(dictionary, 0, dictionary.length);
        }
        dictionaryBytes = strings.size();
    }

    void startPage(Encoding encoding, byte[] bytes, int start) throws IOException {
        page = bytes;
        next = start;
        inDictionary = encoding.usesDictionary();
        if (start >= bytes.length) {
            // A page of NULLs may lack even the header of its values.
            runs.reset(bytes, 0, 0, 1);
        } else if (inDictionary) {
            runs.reset(bytes, start + 1, bytes.length, bytes[start]);
        } else if (physical == PrimitiveTypeName.BOOLEAN && encoding == Encoding.RLE) {
            runs.reset(bytes, start + Integer.BYTES, bytes.length, 1);
        } else if (encoding != Encoding.PLAIN) {
            throw new IOException("its footer does not list the encoding " + encoding);
        } else if (physical == PrimitiveTypeName.BOOLEAN) {
            runs.resetToBits(bytes, start);
        }
    }

    void startBatch() {
        strings.truncate(dictionaryBytes);
    }

    byte[] bytes() {
        return strings.bytes();
    }

    void read(long[] target, int from, int count) throws IOException {
        if (inDictionary || physical == PrimitiveTypeName.BOOLEAN) {
            readRuns(target, from, count);
            return;
        }
        switch (physical) {
            case INT32, FLOAT -> {
                int start = take(count, Integer.BYTES);
                for (int i = 0; i < count; i++) {
                    target[from + i] = (int) Bytes.littleEndian(page, start + i * Integer.BYTES);
                }
            }
            case INT64, DOUBLE ->
                ByteBuffer.wrap(page, take(count, Long.BYTES), count * Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asLongBuffer()
                        .get(target, from, count);
            case BINARY -> readStrings(target, from, count);
            default -> readFixed(target, from, count);
        }
    }

    private void readRuns(long[] target, int from, int count) throws IOException {
        if (numbers.length < count) {
            numbers = new int[count];
        }
        int[] read = numbers;
        long[] entries = inDictionary ? dictionary : new long[] {0, 1};
        runs.read(read, 0, count);
        for (int i = 0; i < count; i++) {
            if (read[i] < 0 || read[i] >= entries.length) {
                throw ColumnPages.damaged();
            }
            target[from + i] = entries[read[i]];
        }
    }

    private void readStrings(long[] target, int from, int count) throws IOException {
        int first = next;
        int shift = strings.size() - first;
        for (int i = 0; i < count; i++) {
            int length = (int) Bytes.littleEndian(page, take(1, Integer.BYTES));
            target[from + i] = LongsVector.range(take(1, length) + shift, length);
        }
        strings.write(page, first, next - first);
    }

    private void readFixed(long[] target, int from, int count) throws IOException {
        int start = take(count, fixedLength);
        if (isShortDecimal) {
            for (int i = 0; i < count; i++) {
                target[from + i] = Bytes.bigEndian(page, start + i * fixedLength, fixedLength);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            target[from + i] = LongsVector.range(strings.size() + i * fixedLength, fixedLength);
        }
        strings.write(page, start, count * fixedLength);
    }

    /** Steps over some values of one length, and tells where they begin. */
    private int take(int count, int length) throws IOException {
        if (length < 0 || (long) count * length > page.length - next) {
            throw ColumnPages.damaged();
        }
        next += count * length;
        return next - count * length;
    }
}
