package dev.skep.runtime.function.json;

import dev.skep.runtime.value.TextBytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Checks a JSON value and notes where its wanted members lie, without making an object. It accepts only what Jackson
 * would, and gives up on anything else, be it malformed or merely unusual; the caller then asks Jackson.
 *
 * <p>Each step takes the position of a value's first byte and returns the position after its last, or {@link #GAVE_UP}.
 */
final class JsonScanner {
    static final int GAVE_UP = -1;
    static final int ABSENT = -1;

    private static final int MAX_DEPTH = 100;
    private static final int MAX_NUMBER_LENGTH = 100;
    private static final byte[][] NO_KEYS = {};
    private static final int[] NO_SPANS = {};
    private static final byte[] TRUE = "true".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] FALSE = "false".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] NULL = "null".getBytes(StandardCharsets.US_ASCII);

    private byte[] bytes = {};
    private int limit;
    private boolean sawEscape;

    /** Turns to another document, and returns the position of its first value. */
    int open(UTF8String document) {
        int start = 0;
        if (document.getBaseObject() instanceof byte[] shared) {
            bytes = shared;
            start = (int) (document.getBaseOffset() - org.apache.spark.unsafe.Platform.BYTE_ARRAY_OFFSET);
        } else {
            bytes = document.getBytes();
        }
        limit = start + document.numBytes();
        return skipSpace(start);
    }

    /** The byte at a position, or 0 past the end. */
    byte at(int position) {
        return position < limit ? bytes[position] : 0;
    }

    /** Shares the document's memory. */
    UTF8String slice(int start, int end) {
        return UTF8String.fromBytes(bytes, start, end - start);
    }

    /**
     * Scans an object.
     *
     * @param spans gets the start and end of each key's last value, or {@link #ABSENT} for its start
     */
    int members(int start, byte[][] keys, int[] spans) {
        Arrays.fill(spans, ABSENT);
        return object(start, keys, spans, 0);
    }

    /** Scans an array, and notes the span of one element as {@link #members} does. */
    int element(int start, int index, int[] span) {
        span[0] = ABSENT;
        return array(start, index, span, 0);
    }

    /** Whether Hive prints a scanned value as it is written: a string without escapes, a whole number or a boolean. */
    boolean isVerbatim(int start, int end) {
        byte first = bytes[start];
        if (first == '"') {
            int seen = 0;
            for (int i = start + 1; i < end; i++) {
                seen |= bytes[i] == '\\' ? 0x100 : bytes[i] & 0x80;
            }
            return seen == 0 || (seen == 0x80 && TextBytes.isValid(slice(start, end)));
        } else if (first == '-') {
            return bytes[start + 1] != '0' && digits(start + 1) == end;
        }
        return first == 't' || first == 'f' || digits(start) == end;
    }

    private int value(int start, int depth) {
        return switch (at(start)) {
            case '"' -> string(start);
            case '{' -> depth < MAX_DEPTH ? object(start, NO_KEYS, NO_SPANS, depth + 1) : GAVE_UP;
            case '[' -> depth < MAX_DEPTH ? array(start, ABSENT, NO_SPANS, depth + 1) : GAVE_UP;
            case 't' -> word(start, TRUE);
            case 'f' -> word(start, FALSE);
            case 'n' -> word(start, NULL);
            default -> number(start);
        };
    }

    private int object(int start, byte[][] keys, int[] spans, int depth) {
        int next = skipSpace(start + 1);
        if (at(next) == '}') {
            return next + 1;
        }
        while (at(next) == '"') {
            sawEscape = false;
            int keyEnd = string(next);
            if (keyEnd == GAVE_UP || (sawEscape && keys.length > 0)) {
                return GAVE_UP;
            }
            int colon = skipSpace(keyEnd);
            int valueStart = skipSpace(colon + 1);
            int valueEnd = at(colon) == ':' ? value(valueStart, depth) : GAVE_UP;
            if (valueEnd == GAVE_UP) {
                return GAVE_UP;
            }
            for (int i = 0; i < keys.length; i++) {
                if (keys[i].length == keyEnd - next - 2 && word(next + 1, keys[i]) != GAVE_UP) {
                    spans[2 * i] = valueStart;
                    spans[2 * i + 1] = valueEnd;
                }
            }
            next = skipSpace(valueEnd);
            if (at(next) != ',') {
                return at(next) == '}' ? next + 1 : GAVE_UP;
            }
            next = skipSpace(next + 1);
        }
        return GAVE_UP;
    }

    private int array(int start, int wanted, int[] span, int depth) {
        int next = skipSpace(start + 1);
        if (at(next) == ']') {
            return next + 1;
        }
        for (int index = 0; ; index++) {
            int end = value(next, depth);
            if (end == GAVE_UP) {
                return GAVE_UP;
            } else if (index == wanted) {
                span[0] = next;
                span[1] = end;
            }
            next = skipSpace(end);
            if (at(next) != ',') {
                return at(next) == ']' ? next + 1 : GAVE_UP;
            }
            next = skipSpace(next + 1);
        }
    }

    /** Hive lets a string hold control characters, and a backslash stand before any character. */
    private int string(int start) {
        byte[] text = bytes;
        int end = limit;
        int next = start + 1;
        while (true) {
            while (next < end && text[next] != '"' && text[next] != '\\') {
                next++;
            }
            if (next >= end) {
                return GAVE_UP;
            } else if (text[next] == '"') {
                return next + 1;
            } else if (at(next + 1) == 'u' && !isHex(next + 2)) {
                return GAVE_UP;
            }
            sawEscape = true;
            next += 2;
        }
    }

    private boolean isHex(int start) {
        return IntStream.range(start, start + 4).allMatch(i -> HexFormat.isHexDigit(at(i)));
    }

    private int number(int start) {
        int whole = at(start) == '-' ? start + 1 : start;
        int end = at(whole) == '0' ? whole + 1 : digits(whole);
        if (end != GAVE_UP && at(end) == '.') {
            end = digits(end + 1);
        }
        if (end != GAVE_UP && (at(end) == 'e' || at(end) == 'E')) {
            end = digits(at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1);
        }
        return end - start > MAX_NUMBER_LENGTH ? GAVE_UP : end;
    }

    private int digits(int start) {
        int next = start;
        while (next < limit && bytes[next] >= '0' && bytes[next] <= '9') {
            next++;
        }
        return next > start ? next : GAVE_UP;
    }

    private int word(int start, byte[] word) {
        for (int i = 0; i < word.length; i++) {
            if (start + i >= limit || bytes[start + i] != word[i]) {
                return GAVE_UP;
            }
        }
        return start + word.length;
    }

    private int skipSpace(int start) {
        int next = start;
        while (next < limit
                && bytes[next] <= ' '
                && (bytes[next] == ' ' || bytes[next] == '\n' || bytes[next] == '\t' || bytes[next] == '\r')) {
            next++;
        }
        return next;
    }
}
