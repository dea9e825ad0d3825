package dev.skep.runtime.format.sequence;

import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.format.record.RecordSource;
import dev.skep.runtime.format.record.Records;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** The values of a SequenceFile as bytes. Hadoop's own reader makes several calls for each, some through a codec. */
public final class SequenceRecords implements RecordSource {
    private final SyncedBlocks file;
    private final boolean inBlocks;
    /** Whether a value begins with its length as Text writes it, and not as BytesWritable does. */
    private final boolean holdsText;

    private final Records records = new Records();
    private final LineBuffer lengths = new LineBuffer();
    private final DataInputBuffer nextLength = new DataInputBuffer();
    private final LineBuffer values = new LineBuffer();
    private int nextValue;
    private int leftInBlock;

    private SequenceRecords(SyncedBlocks file, boolean inBlocks, boolean holdsText) {
        this.file = file;
        this.inBlocks = inBlocks;
        this.holdsText = holdsText;
    }

    /** Nothing for a file whose values are of another class, or are compressed one by one. */
    public static Optional<RecordSource> open(FileRange range, Configuration hadoop) throws IOException {
        try (var header = new SequenceFile.Reader(hadoop, SequenceFile.Reader.file(range.path()))) {
            boolean holdsText = header.getValueClass() == Text.class;
            if ((!holdsText && header.getValueClass() != BytesWritable.class)
                    || header.isCompressed() != header.isBlockCompressed()) {
                return Optional.empty();
            }
            var file = new SyncedBlocks(range, header.getPosition(), header.getCompressionCodec(), hadoop);
            return Optional.of(new SequenceRecords(file, header.isBlockCompressed(), holdsText));
        }
    }

    @Override
    public @Nullable Records next() throws IOException {
        records.clear();
        boolean more = true;
        while (more && !records.isFull()) {
            more = inBlocks ? readFromBlock() : readPlain();
        }
        return records.count() == 0 ? null : records;
    }

    /** A record is its length, the length of its key, the key and the value. */
    private boolean readPlain() throws IOException {
        if (!file.nextBlock(true)) {
            return false;
        }
        int length = file.readInt();
        int keyLength = file.readInt();
        int start = file.take(length);
        if (keyLength < 0) {
            throw file.damaged();
        }
        add(file.bytes(), start + keyLength, length - keyLength);
        return true;
    }

    /** A block is a count of records and four buffers: the lengths of the keys, the keys, and the same for the values. */
    private boolean readFromBlock() throws IOException {
        while (leftInBlock == 0) {
            if (!file.nextBlock(false)) {
                return false;
            }
            leftInBlock = file.readVarInt();
            file.skip(file.readVarInt());
            file.skip(file.readVarInt());
            file.unpack(file.readVarInt(), lengths);
            file.unpack(file.readVarInt(), values);
            nextLength.reset(lengths.bytes(), lengths.size());
            nextValue = 0;
        }
        int length = WritableUtils.readVInt(nextLength);
        if (length > values.size() - nextValue) {
            throw file.damaged();
        }
        add(values.bytes(), nextValue, length);
        nextValue += length;
        leftInBlock--;
        return true;
    }

    private void add(byte[] bytes, int start, int length) throws IOException {
        int prefix = holdsText && length > 0 ? WritableUtils.decodeVIntSize(bytes[start]) : Integer.BYTES;
        if (length < prefix) {
            throw file.damaged();
        }
        long stated = holdsText ? WritableComparator.readVLong(bytes, start) : Bytes.bigEndian(bytes, start, prefix);
        if (stated != length - prefix) {
            throw file.damaged();
        }
        records.append(bytes, start + prefix, length - prefix);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
