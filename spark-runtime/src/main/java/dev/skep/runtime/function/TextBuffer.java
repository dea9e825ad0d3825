package dev.skep.runtime.function;

import dev.skep.runtime.value.TextBytes;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Builds one string from pieces of others. */
final class TextBuffer {
    private byte[] bytes;
    private int filled;

    TextBuffer(int expected) {
        this.bytes = new byte[expected];
    }

    void append(UTF8String text, int from, int to) {
        if (text.getBaseObject() instanceof byte[] shared) {
            append(shared, TextBytes.start(text) + from, TextBytes.start(text) + to);
        } else {
            makeRoom(to - from);
            Platform.copyMemory(
                    text.getBaseObject(),
                    text.getBaseOffset() + from,
                    bytes,
                    (long) Platform.BYTE_ARRAY_OFFSET + filled,
                    to - from);
            filled += to - from;
        }
    }

    void append(byte[] source, int from, int to) {
        if (to > from) {
            makeRoom(to - from);
            System.arraycopy(source, from, bytes, filled, to - from);
            filled += to - from;
        }
    }

    UTF8String toText() {
        return UTF8String.fromBytes(bytes, 0, filled);
    }

    private void makeRoom(int count) {
        if (count > bytes.length - filled) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(filled, count), 2 * bytes.length));
        }
    }
}
