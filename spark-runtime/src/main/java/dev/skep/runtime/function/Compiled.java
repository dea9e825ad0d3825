package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Keeps what has been compiled from an argument, which is nearly always the same for every row, or one of a few. */
final class Compiled<T> {
    static final int MOST_KEPT = 256;

    private final Function<String, T> compiler;
    private final Map<UTF8String, Kept<T>> earlier = new HashMap<>();
    private @Nullable Kept<T> last;

    private record Kept<T>(UTF8String source, T compiled) {}

    Compiled(Function<String, T> compiler) {
        this.compiler = compiler;
    }

    static Pattern regex(String source) {
        try {
            return Pattern.compile(source);
        } catch (PatternSyntaxException e) {
            throw new SkepException(
                    Code.BAD_DATA, "'%s' is no regular expression: %s".formatted(source, e.getDescription()), e);
        }
    }

    T of(UTF8String text) {
        if (last == null || !text.equals(last.source)) {
            last = lookUp(text);
        }
        return last.compiled;
    }

    private Kept<T> lookUp(UTF8String text) {
        Kept<T> kept = earlier.get(text);
        if (kept == null) {
            kept = new Kept<>(text.copy(), compiler.apply(text.toString()));
            if (earlier.size() < MOST_KEPT) {
                earlier.put(kept.source, kept);
            }
        }
        return kept;
    }
}
