package dev.skep.runtime.function;

import dev.skep.runtime.value.TextBytes;
import dev.skep.runtime.value.regex.ByteMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A regular expression at one call site, matched on bytes where it and the text allow that. */
final class Regex {
    private final Pattern pattern;
    private final Matcher general;
    private final @Nullable ByteMatcher quick;

    private Regex(Pattern pattern, @Nullable ByteMatcher quick) {
        this.pattern = pattern;
        this.general = pattern.matcher("");
        this.quick = quick;
    }

    /** Compiling for bytes does not pay for the patterns that are too many to keep. */
    static Compiled<Regex> compiled() {
        AtomicInteger count = new AtomicInteger();
        return new Compiled<>(source -> {
            Pattern pattern = Compiled.regex(source);
            return new Regex(pattern, count.getAndIncrement() < Compiled.MOST_KEPT ? ByteMatcher.of(pattern) : null);
        });
    }

    /** A matcher that is ready for the text's {@link TextBytes#array}, or null if only {@link #decoding} will do. */
    @Nullable
    ByteMatcher onBytes(UTF8String text, byte[] array) {
        if (quick == null || !(quick.takesAnyText() ? TextBytes.isValid(text) : TextBytes.isAscii(text))) {
            return null;
        }
        int start = TextBytes.start(text);
        return quick.reset(array, start, start + text.numBytes());
    }

    Matcher decoding(UTF8String text) {
        return general.reset(text.toString());
    }

    /** As {@link Pattern#split(CharSequence, int)} with a limit that is positive, but keeps empty parts at the end. */
    List<UTF8String> split(UTF8String text, int mostParts) {
        List<UTF8String> parts = new ArrayList<>();
        byte[] bytes = TextBytes.array(text);
        ByteMatcher match = onBytes(text, bytes);
        if (match == null) {
            for (String part : pattern.split(text.toString(), mostParts)) {
                parts.add(UTF8String.fromString(part));
            }
            return parts;
        }
        int start = TextBytes.start(text);
        int from = start;
        while (parts.size() < mostParts - 1 && findSeparator(match, start)) {
            parts.add(UTF8String.fromBytes(bytes, from, match.start(0) - from));
            from = match.end(0);
        }
        parts.add(UTF8String.fromBytes(bytes, from, start + text.numBytes() - from));
        return parts;
    }

    /** One of the parts that {@link #split} gives without a limit. */
    @Nullable
    UTF8String part(UTF8String text, int index) {
        byte[] bytes = TextBytes.array(text);
        ByteMatcher match = onBytes(text, bytes);
        if (match == null || index < 0) {
            List<UTF8String> parts = split(text, Integer.MAX_VALUE);
            return index >= 0 && index < parts.size() ? parts.get(index) : null;
        }
        int start = TextBytes.start(text);
        int from = start;
        for (int passed = 0; passed < index; passed++) {
            if (!findSeparator(match, start)) {
                return null;
            }
            from = match.end(0);
        }
        int to = findSeparator(match, start) ? match.start(0) : start + text.numBytes();
        return UTF8String.fromBytes(bytes, from, to - from);
    }

    /** An empty match at the very start separates nothing. */
    private static boolean findSeparator(ByteMatcher match, int start) {
        return match.find() && (match.end(0) > start || match.find());
    }
}
