package dev.skep.runtime.format.orc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionCodec;
import org.apache.orc.OrcFile;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.ZlibCodec;
import org.apache.orc.impl.writer.StreamOptions;
import org.jspecify.annotations.Nullable;

/**
 * ZLIB that tries a sample of each chunk first. Packed numbers seldom repeat, and the search for repeats takes most of
 * the time. Without it a chunk is as small, and is still plain ZLIB to a reader.
 */
final class SamplingZlib extends ZlibCodec {
    private static final int SHORTEST_CHUNK = 32 << 10;
    private static final int SHORTEST_SAMPLE = 4 << 10;
    private static final int SAMPLES_IN_A_CHUNK = 16;
    /** A way to compress is worth its time if it leaves less than this share. */
    private static final double WORTHWHILE = 0.97;

    private byte[] packed = {};

    /** The library's writer of a file's bytes, with this codec in place of its own. */
    static final class File extends PhysicalFsWriter {
        private final CompressionCodec pooled = getStreamOptions().getCodec();

        File(FileSystem files, Path path, OrcFile.WriterOptions options) throws IOException {
            super(files, path, options);
            use(new SamplingZlib());
        }

        /** The library hands the codec on to other writers. */
        @Override
        public void close() throws IOException {
            use(pooled);
            super.close();
        }

        private void use(CompressionCodec codec) {
            StreamOptions streams = getStreamOptions();
            streams.withCodec(codec, streams.getCodecOptions());
        }
    }

    /** @return false to have the chunk stored as it is */
    @Override
    public boolean compress(ByteBuffer in, ByteBuffer out, @Nullable ByteBuffer overflow, Options options) {
        int length = in.remaining();
        if (length < SHORTEST_CHUNK) {
            return super.compress(in, out, overflow, options);
        }
        int sample = Math.max(SHORTEST_SAMPLE, length / SAMPLES_IN_A_CHUNK);
        int middle = (length - sample) / 2;
        int withoutRepeats = deflate(in, middle, sample, Deflater.HUFFMAN_ONLY);
        if (deflate(in, middle, sample, Deflater.DEFAULT_STRATEGY) < WORTHWHILE * withoutRepeats) {
            return super.compress(in, out, overflow, options);
        } else if (withoutRepeats >= WORTHWHILE * sample) {
            return false;
        }
        int size = deflate(in, 0, length, Deflater.HUFFMAN_ONLY);
        if (size >= length || size >= out.remaining() + (overflow == null ? 0 : overflow.remaining())) {
            return false;
        }
        int first = Math.min(size, out.remaining());
        out.put(packed, 0, first);
        if (overflow != null) {
            overflow.put(packed, first, size - first);
        }
        return true;
    }

    /** Gives the size of the result in {@link #packed}, or the length itself if it would be no smaller. */
    private int deflate(ByteBuffer in, int from, int length, int strategy) {
        if (packed.length < length) {
            packed = new byte[length];
        }
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            deflater.setStrategy(strategy);
            deflater.setInput(in.array(), in.arrayOffset() + in.position() + from, length);
            deflater.finish();
            int size = 0;
            while (!deflater.finished() && size < length) {
                size += deflater.deflate(packed, size, length - size);
            }
            return size;
        } finally {
            deflater.end();
        }
    }
}
