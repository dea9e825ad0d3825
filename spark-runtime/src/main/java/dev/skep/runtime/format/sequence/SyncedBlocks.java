package dev.skep.runtime.format.sequence;

import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.record.LineBuffer;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Decompressor;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one range of a SequenceFile or an RCFile. A range begins at its first sync marker, and has the blocks up
 * to the first marker at or behind its end. A file that ends inside a block is an {@link EOFException}.
 */
public final class SyncedBlocks implements Closeable {
    private static final int ESCAPE = -1;
    private static final int MARKER_BYTES = 16;
    private static final int BUFFER_SIZE = 256 << 10;

    private final FSDataInputStream in;
    private final FileRange range;
    private final byte[] marker = new byte[MARKER_BYTES];
    private final @Nullable CompressionCodec codec;
    private @Nullable Decompressor decompressor;

    private byte[] buffer;
    /** The place in the file of the buffer's first byte. */
    private long origin;

    private int next;
    private int filled;
    private boolean ended;

    /**
     * @param headerEnd the place of the first block. The header's last bytes are the marker
     * @param codec the one that the header names
     */
    public SyncedBlocks(FileRange range, long headerEnd, @Nullable CompressionCodec codec, Configuration hadoop)
            throws IOException {
        this.range = range;
        this.codec = codec;
        this.buffer = new byte[(int) Math.min(BUFFER_SIZE, range.fileLength() + MARKER_BYTES)];
        this.in = range.path().getFileSystem(hadoop).open(range.path());
        try {
            in.seek(headerEnd - MARKER_BYTES);
            in.readFully(marker);
            origin = headerEnd;
            ended = range.start() > headerEnd ? !findMarker() : headerEnd >= range.end();
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /** Goes to the range's first marker, if it has one. */
    private boolean findMarker() throws IOException {
        moveTo(range.start());
        while (position() < range.end() && has(Integer.BYTES + MARKER_BYTES)) {
            int found = Bytes.find(buffer, next + Integer.BYTES, filled, marker);
            if (found < filled) {
                next = found - Integer.BYTES;
                return position() < range.end();
            }
            next = filled - (Integer.BYTES + MARKER_BYTES - 1);
        }
        return false;
    }

    /**
     * Steps over the marker before the next block, if it has one. False after the range's last block.
     *
     * @param mayEndInMarker whether a writer may put a marker where no block follows
     */
    public boolean nextBlock(boolean mayEndInMarker) throws IOException {
        long at = position();
        if (ended || at >= range.fileLength()) {
            return false;
        } else if (readInt() != ESCAPE) {
            next -= Integer.BYTES;
            return true;
        }
        int start = take(MARKER_BYTES);
        if (!Bytes.holds(buffer, start, next, marker)) {
            throw damaged();
        } else if (position() >= range.fileLength() && !mayEndInMarker) {
            throw new EOFException();
        }
        ended = at >= range.end() || position() >= range.fileLength();
        return !ended;
    }

    public int readInt() throws IOException {
        int start = take(Integer.BYTES);
        return (int) Bytes.bigEndian(buffer, start, Integer.BYTES);
    }

    int readVarInt() throws IOException {
        int size = WritableUtils.decodeVIntSize(has(1) ? buffer[next] : 0);
        int start = take(size);
        return Math.toIntExact(WritableComparator.readVLong(buffer, start));
    }

    /** Reads some bytes, and tells where they begin in {@link #bytes}. They stay there until the next read. */
    int take(int length) throws IOException {
        if (length < 0) {
            throw damaged();
        } else if (!has(length)) {
            throw new EOFException();
        }
        next += length;
        return next - length;
    }

    byte[] bytes() {
        return buffer;
    }

    /** Replaces the target's content with what these bytes of the file hold, unpacked if the file is compressed. */
    public void unpack(int length, LineBuffer target) throws IOException {
        int start = take(length);
        target.truncate(0);
        if (codec == null) {
            target.write(buffer, start, length);
            return;
        } else if (decompressor == null) {
            decompressor = CodecPool.getDecompressor(codec);
        } else {
            decompressor.reset();
        }
        try (InputStream plain =
                codec.createInputStream(new ByteArrayInputStream(buffer, start, length), decompressor)) {
            plain.transferTo(target);
        }
    }

    public void skip(int length) throws IOException {
        if (length < 0) {
            throw damaged();
        } else if (position() + length > range.fileLength()) {
            throw new EOFException();
        }
        moveTo(position() + length);
    }

    public IOException damaged() {
        return new IOException("it is damaged before byte " + position());
    }

    private long position() {
        return origin + next;
    }

    private void moveTo(long place) {
        if (place <= origin + filled) {
            next = (int) (place - origin);
        } else {
            origin = place;
            next = 0;
            filled = 0;
        }
    }

    private boolean has(int length) throws IOException {
        return filled - next >= length || fill(length);
    }

    /** The buffer grows only as bytes arrive, since the length may be a damaged one. */
    private boolean fill(int length) throws IOException {
        System.arraycopy(buffer, next, buffer, 0, filled - next);
        origin += next;
        filled -= next;
        next = 0;
        if (in.getPos() != origin + filled) {
            // Some file systems refuse a seek to the very end.
            if (origin + filled >= range.fileLength()) {
                return false;
            }
            in.seek(origin + filled);
        }
        while (filled < length) {
            if (filled == buffer.length) {
                buffer = Arrays.copyOf(buffer, (int) Math.min(length, 2L * filled));
            }
            int count = in.read(buffer, filled, buffer.length - filled);
            if (count < 0) {
                return false;
            }
            filled += count;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        CodecPool.returnDecompressor(decompressor);
        decompressor = null;
        in.close();
    }
}
