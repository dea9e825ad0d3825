package dev.skep.runtime.format.rcfile;

import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.format.record.Records;
import dev.skep.runtime.format.sequence.SyncedBlocks;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.RCFile;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * The cells of some columns of an RCFile, a batch of rows at a time. A row group is a key, which has the length of each
 * cell, and then the cells of one column after another.
 */
final class RowGroups implements Closeable {
    private final SyncedBlocks file;
    private final List<Column> wanted;
    /** By position in the file, with null for a column that nobody reads. */
    private final @Nullable Column[] stored;

    private final LineBuffer key = new LineBuffer();
    private int leftInGroup;

    RowGroups(FileRange range, List<Integer> positions, Configuration hadoop) throws IOException {
        RCFile.Reader header = new RCFile.Reader(range.path().getFileSystem(hadoop), range.path(), hadoop);
        try {
            Text width = header.getMetadata().get(new Text(RCFile.COLUMN_NUMBER_METADATA_STR));
            stored = new Column[Integer.parseInt(width.toString())];
            file = new SyncedBlocks(range, header.getPosition(), header.getCompressionCodec(), hadoop);
        } finally {
            header.close();
        }
        wanted = positions.stream().map(position -> new Column()).toList();
        for (int i = 0; i < positions.size(); i++) {
            if (positions.get(i) < stored.length) {
                stored[positions.get(i)] = wanted.get(i);
            }
        }
    }

    /** Cuts the next rows into cells and gives their number, which is 0 after the last. */
    int next() throws IOException {
        while (leftInGroup == 0) {
            if (!file.nextBlock(false)) {
                return 0;
            }
            readGroup();
        }
        int rows = Math.min(leftInGroup, Records.CAPACITY);
        for (Column column : stored) {
            if (column != null) {
                column.cut(rows);
            }
        }
        leftInGroup -= rows;
        return rows;
    }

    /** A cell for each of those rows, or none at all if the file lacks the column. */
    Records cells(int column) {
        return wanted.get(column).cells;
    }

    private void readGroup() throws IOException {
        int groupBytes = file.readInt();
        int valueBytes = groupBytes - file.readInt();
        file.unpack(file.readInt(), key);
        DataInputBuffer in = new DataInputBuffer();
        in.reset(key.bytes(), key.size());
        leftInGroup = WritableUtils.readVInt(in);
        for (Column column : stored) {
            int storedBytes = WritableUtils.readVInt(in);
            int plainBytes = WritableUtils.readVInt(in);
            int lengthBytes = WritableUtils.readVInt(in);
            int firstLength = in.getPosition();
            in.skipNBytes(lengthBytes);
            if (column == null) {
                file.skip(storedBytes);
            } else {
                column.load(storedBytes, plainBytes, firstLength, in.getPosition());
            }
            valueBytes -= storedBytes;
        }
        if (valueBytes != 0 || leftInGroup < 0) {
            throw file.damaged();
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class Column {
        private final LineBuffer values = new LineBuffer();
        private final Records cells = new Records();
        private int nextValue;
        /** Where in the key the lengths of the remaining cells lie. A negative one repeats the one before it. */
        private int nextLength;

        private int lengthsEnd;
        private int length;
        private int repeats;

        void load(int storedBytes, int plainBytes, int firstLength, int lengthsEnd) throws IOException {
            if (plainBytes == 0) {
                values.truncate(0);
                file.skip(storedBytes);
            } else {
                file.unpack(storedBytes, values);
            }
            if (values.size() != plainBytes) {
                throw file.damaged();
            }
            this.nextLength = firstLength;
            this.lengthsEnd = lengthsEnd;
            nextValue = 0;
            length = 0;
            repeats = 0;
        }

        void cut(int rows) throws IOException {
            byte[] lengths = key.bytes();
            cells.clear(values.bytes());
            for (int row = 0; row < rows; row++) {
                if (repeats > 0) {
                    repeats--;
                } else if (nextLength >= lengthsEnd) {
                    throw file.damaged();
                } else {
                    int number = (int) WritableComparator.readVLong(lengths, nextLength);
                    nextLength += WritableUtils.decodeVIntSize(lengths[nextLength]);
                    length = number < 0 ? length : number;
                    repeats = number < 0 ? ~number - 1 : 0;
                }
                if (length > values.size() - nextValue) {
                    throw file.damaged();
                }
                cells.add(nextValue, nextValue + length);
                nextValue += length;
            }
        }
    }
}
