package dev.skep.runtime.spark.comet;

import com.google.common.base.Utf8;
import dev.skep.runtime.spark.NativeEngine;
import org.apache.comet.shaded.arrow.vector.FieldVector;
import org.apache.comet.shaded.arrow.vector.VarCharVector;
import org.apache.spark.unsafe.Platform;

/** Hive's strings may hold any bytes, and Arrow's only UTF-8. */
final class Utf8Check {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8Check() {}

    static void demand(FieldVector vector) {
        vector.getChildrenFromFields().forEach(Utf8Check::demand);
        if (vector instanceof VarCharVector text && !isAscii(text)) {
            byte[] bytes = new byte[text.sizeOfValueBuffer()];
            text.getDataBuffer().getBytes(0, bytes);
            for (int row = 0; row < text.getValueCount(); row++) {
                int start = text.getStartOffset(row);
                if (!Utf8.isWellFormed(bytes, start, text.getEndOffset(row) - start)) {
                    throw new NativeEngine.NotUtf8();
                }
            }
        }
    }

    private static boolean isAscii(VarCharVector text) {
        long at = text.getDataBufferAddress();
        long end = at + text.sizeOfValueBuffer();
        long seen = 0;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            seen |= Platform.getLong(null, at);
        }
        for (; at < end; at++) {
            seen |= Platform.getByte(null, at);
        }
        return (seen & HIGH_BITS) == 0;
    }
}
