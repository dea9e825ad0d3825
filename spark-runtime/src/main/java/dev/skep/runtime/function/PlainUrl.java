package dev.skep.runtime.function;

import dev.skep.runtime.value.TextBytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts of an ordinary web address lie: one of HTTP or HTTPS, with a plain host name and perhaps a port.
 * Each position is that of the sign that opens the part, and a part that is missing has the position of the next.
 */
@SuppressWarnings("ArrayRecordComponent") // It is a view of the bytes, and is never compared.
record PlainUrl(byte[] bytes, int start, int host, int port, int path, int query, int ref, int end) {
    private static final byte[] HTTP = "http".getBytes(StandardCharsets.US_ASCII);
    private static final int AFTER_PROTOCOL = "://".length();
    private static final int LONGEST_PORT = 5;

    /** Null for any other text. */
    static @Nullable PlainUrl of(UTF8String text) {
        byte[] bytes = TextBytes.array(text);
        int start = TextBytes.start(text);
        int end = start + text.numBytes();
        if (end - start < "https://".length() || !holds(bytes, start, HTTP) || (bytes[end - 1] & 0xFF) <= ' ') {
            return null;
        }
        int colon = start + HTTP.length + (bytes[start + HTTP.length] == 's' ? 1 : 0);
        int host = colon + AFTER_PROTOCOL;
        int port = host;
        while (port < end && isInName(bytes[port])) {
            port++;
        }
        int path = port;
        if (port < end && bytes[port] == ':') {
            do {
                path++;
            } while (path < end && path - port <= LONGEST_PORT && bytes[path] >= '0' && bytes[path] <= '9');
        }
        boolean isPlain = bytes[colon] == ':'
                && bytes[colon + 1] == '/'
                && bytes[colon + 2] == '/'
                && port > host
                && (path == end || bytes[path] == '/' || bytes[path] == '?' || bytes[path] == '#')
                && TextBytes.isValid(text);
        if (!isPlain) {
            return null;
        }
        int ref = TextBytes.find(bytes, path, end, '#');
        return new PlainUrl(bytes, start, host, port, path, TextBytes.find(bytes, path, ref, '?'), ref, end);
    }

    /** Whether a key matches only itself when it is read as a regular expression. */
    static boolean isPlainKey(String key) {
        return key.matches("[\\w-]+");
    }

    @Nullable
    UTF8String part(String name) {
        return switch (name) {
            case "HOST" -> between(host, port);
            case "PATH" -> between(path, query);
            case "QUERY" -> query == ref ? null : between(query + 1, ref);
            case "REF" -> ref == end ? null : between(ref + 1, end);
            case "PROTOCOL" -> between(start, host - AFTER_PROTOCOL);
            case "FILE" -> between(path, ref);
            case "AUTHORITY" -> between(host, path);
            default -> null;
        };
    }

    /** @param prefix a plain key and its equals sign */
    @Nullable
    UTF8String parameter(byte[] prefix) {
        for (int from = query + 1; from < ref; ) {
            int to = TextBytes.find(bytes, from, ref, '&');
            if (to - from >= prefix.length && holds(bytes, from, prefix)) {
                return between(from + prefix.length, to);
            }
            from = to + 1;
        }
        return null;
    }

    private UTF8String between(int from, int to) {
        return UTF8String.fromBytes(bytes, from, to - from);
    }

    private static boolean holds(byte[] bytes, int at, byte[] wanted) {
        return Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length);
    }

    private static boolean isInName(byte each) {
        int small = each | ('a' - 'A');
        return (small >= 'a' && small <= 'z') || (each >= '0' && each <= '9') || each == '.' || each == '-';
    }
}
