package dev.skep.runtime.format.text.delimited;

import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.value.Fit;
import dev.skep.runtime.value.TextBytes;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.util.Arrays;
import java.util.Base64;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** STRING, VARCHAR, CHAR and BINARY. A plain string is a view of the input, whatever bytes it holds. */
final class StringVector extends FieldVector {
    private final HiveType kind;
    private final int escape;
    private final boolean base64;
    private final boolean plain;

    StringVector(HiveType type, TextLayout layout) {
        super(type, layout);
        this.kind = type;
        this.escape = layout.escape();
        this.base64 = layout.base64();
        this.plain = type == Primitive.STRING && !layout.isEscaped();
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        if (isAbsent(row)) {
            return null;
        }
        int start = start(row);
        return plain ? UTF8String.fromBytes(bytes, start, end(row) - start) : decode(start, end(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        if (isAbsent(row)) {
            return null;
        }
        byte[] field = Arrays.copyOfRange(bytes, start(row), end(row));
        try {
            return base64 ? Base64.getDecoder().decode(field) : field;
        } catch (IllegalArgumentException notBase64) {
            return field;
        }
    }

    /** Whether equal values always have equal bytes. */
    boolean isPlain() {
        return plain;
    }

    private UTF8String decode(int start, int end) {
        boolean escapes = escape != TextLayout.NO_ESCAPE && Bytes.find(bytes, start, end, (byte) escape) < end;
        UTF8String text = escapes ? unescape(start, end) : UTF8String.fromBytes(bytes, start, end - start);
        if (kind == Primitive.STRING) {
            return text;
        }
        return Fit.text(TextBytes.isValid(text) ? text : UTF8String.fromString(text.toString()), kind);
    }

    private UTF8String unescape(int start, int end) {
        byte[] text = new byte[end - start];
        int length = 0;
        int at = start;
        while (at < end) {
            byte next = bytes[at++];
            if ((next & 0xFF) == escape && at < end) {
                next = switch (bytes[at]) {
                    case 'r' -> '\r';
                    case 'n' -> '\n';
                    default -> bytes[at];
                };
                at++;
            }
            text[length++] = next;
        }
        return UTF8String.fromBytes(text, 0, length);
    }
}
