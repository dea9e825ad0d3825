package dev.skep.runtime.format.parquet.pages;

import dev.skep.runtime.format.record.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of one leaf column, a batch of rows at a time. An entry has two levels: how deep the list is that
 * it continues, which is 0 where a row begins, and how many of the optional fields on its path are there. Only an entry
 * with all of them has a value.
 */
final class ColumnPages {
    private static final int LOOK_AHEAD = 1024;

    private final ColumnDescriptor column;
    private final PageValues decoder;
    private final HybridRuns repetitionRuns = new HybridRuns();
    private final HybridRuns definitionRuns = new HybridRuns();
    private @Nullable PageReader pages;
    private int leftInPage;
    /** Within the row group. */
    private long nextRow;

    /** Only the entry behind a row tells that the row has ended. */
    private final int[] ahead;

    private int nextAhead;
    private int aheadCount;

    int entries;
    int[] repetitions = {};
    int[] definitions = {};
    int valueCount;
    long[] values = {};

    ColumnPages(ColumnDescriptor column, boolean isShortDecimal) {
        this.column = column;
        this.decoder = new PageValues(column.getPrimitiveType(), isShortDecimal);
        this.ahead = new int[isRepeated() ? LOOK_AHEAD : 0];
    }

    static IOException damaged() {
        return new IOException("one of its pages is damaged");
    }

    @SuppressWarnings("deprecation") // The library of Spark 3.5 has nothing else.
    static byte[] bytesOf(BytesInput input) throws IOException {
        ByteBuffer view = input.toByteBuffer();
        boolean isWhole = view.hasArray() && view.arrayOffset() == 0 && view.array().length == view.remaining();
        return isWhole ? view.array() : bytesOf(view);
    }

    private static byte[] bytesOf(ByteBuffer view) {
        byte[] copy = new byte[view.remaining()];
        view.get(view.position(), copy);
        return copy;
    }

    boolean isRepeated() {
        return column.getMaxRepetitionLevel() > 0;
    }

    /** What the ranges among the values refer to. */
    byte[] bytes() {
        return decoder.bytes();
    }

    void startRowGroup(PageReadStore group) throws IOException {
        pages = group.getPageReader(column);
        decoder.startChunk(pages.readDictionaryPage());
        leftInPage = 0;
        nextRow = 0;
        nextAhead = 0;
        aheadCount = 0;
    }

    /** @param first no earlier than the end of the last batch */
    void read(long first, int rows) throws IOException {
        // Where a filter has left pages out, the next page that is there says at which row it begins.
        while (hasEntries() && nextRow < first) {
            clear();
            readInPage(Math.min(first, nextRow + LOOK_AHEAD));
        }
        boolean more = nextRow == first;
        clear();
        long end = first + rows;
        while (more) {
            more = readInPage(end) && (nextRow < end || isRepeated()) && hasEntries();
        }
        if (rowsRead() != rows) {
            throw damaged();
        }
    }

    private int rowsRead() {
        if (!isRepeated()) {
            return entries;
        }
        return entries > 0 && repetitions[0] != 0 ? -1 : count(repetitions, 0, entries, 0);
    }

    private void clear() {
        entries = 0;
        valueCount = 0;
        decoder.startBatch();
    }

    /** Adds some entries of the rows before that one. False if there was none. */
    private boolean readInPage(long endRow) throws IOException {
        int count = isRepeated() ? takeRepetitions(endRow) : (int) Math.min(leftInPage, endRow - nextRow);
        nextRow += isRepeated() ? 0 : count;
        if (definitions.length < entries + count) {
            definitions = Arrays.copyOf(definitions, Math.max(entries + count, 2 * definitions.length));
            values = Arrays.copyOf(values, definitions.length);
        }
        boolean isFull = definitionRuns.repeats(column.getMaxDefinitionLevel(), count);
        definitionRuns.read(definitions, entries, entries + count);
        int present = isFull ? count : count(definitions, entries, entries + count, column.getMaxDefinitionLevel());
        decoder.read(values, valueCount, present);
        valueCount += present;
        entries += count;
        leftInPage -= count;
        return count > 0;
    }

    private int takeRepetitions(long endRow) throws IOException {
        if (nextAhead == aheadCount) {
            nextAhead = 0;
            aheadCount = Math.min(LOOK_AHEAD, leftInPage);
            repetitionRuns.read(ahead, 0, aheadCount);
        }
        int at = nextAhead;
        long row = nextRow;
        for (; at < aheadCount && (row < endRow || ahead[at] != 0); at++) {
            row += isZero(ahead[at]);
        }
        int count = at - nextAhead;
        if (repetitions.length < entries + count) {
            repetitions = Arrays.copyOf(repetitions, 2 * (entries + count));
        }
        System.arraycopy(ahead, nextAhead, repetitions, entries, count);
        nextAhead = at;
        nextRow = row;
        return count;
    }

    private static int count(int[] levels, int from, int to, int wanted) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += isZero(levels[at] ^ wanted);
        }
        return count;
    }

    /** 1 or 0, without a branch that the processor could not foresee. */
    private static int isZero(int level) {
        return (level - 1) >>> (Integer.SIZE - 1);
    }

    private boolean hasEntries() throws IOException {
        while (leftInPage == 0) {
            DataPage page = Objects.requireNonNull(pages).readPage();
            if (page == null) {
                return false;
            } else if (page.getValueCount() < 0) {
                throw damaged();
            }
            leftInPage = page.getValueCount();
            nextRow = page.getFirstRowIndex().orElse(nextRow);
            start(page);
        }
        return true;
    }

    private void start(DataPage page) throws IOException {
        int repetitionBits = BytesUtils.getWidthFromMaxInt(column.getMaxRepetitionLevel());
        int definitionBits = BytesUtils.getWidthFromMaxInt(column.getMaxDefinitionLevel());
        if (page instanceof DataPageV2 parts) {
            byte[] repetitionBytes = bytesOf(parts.getRepetitionLevels());
            byte[] definitionBytes = bytesOf(parts.getDefinitionLevels());
            repetitionRuns.reset(repetitionBytes, 0, repetitionBytes.length, repetitionBits);
            definitionRuns.reset(definitionBytes, 0, definitionBytes.length, definitionBits);
            decoder.startPage(parts.getDataEncoding(), bytesOf(parts.getData()), 0);
            return;
        }
        DataPageV1 whole = (DataPageV1) page;
        byte[] bytes = bytesOf(whole.getBytes());
        int at = startLevels(repetitionRuns, whole.getRlEncoding(), repetitionBits, bytes, 0);
        at = startLevels(definitionRuns, whole.getDlEncoding(), definitionBits, bytes, at);
        decoder.startPage(whole.getValueEncoding(), bytes, at);
    }

    /** Tells where the levels end. They begin with their length, unless they can only be 0. */
    private static int startLevels(HybridRuns runs, Encoding encoding, int bits, byte[] page, int at)
            throws IOException {
        if (bits > 0 && encoding != Encoding.RLE) {
            throw new IOException("its levels have the obsolete encoding " + encoding);
        }
        int start = bits == 0 ? at : at + Integer.BYTES;
        int end = bits == 0 ? at : start + (int) Bytes.littleEndian(page, at);
        runs.reset(page, start, end, bits);
        return end;
    }
}
