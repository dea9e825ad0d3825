package dev.skep.runtime.function;

import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a costly function has answered for recent texts, at one call site in one task. Most columns repeat their
 * values. On one that does not, the memo soon stops looking.
 */
final class Memo<T> {
    private static final int SLOTS = 1 << 14;
    private static final int LONGEST_TEXT = 256;

    /** The memo gives up once its misses outnumber its hits by this many, where a hit pays for several misses. */
    private static final int MOST_CREDIT = 2 * SLOTS;

    private static final int CREDIT_OF_HIT = 4;

    private record Entry<T>(
            int hash, UTF8String text, @Nullable T answer) {}

    private @Nullable Entry<T> @Nullable [] entries;
    private @Nullable Object others;
    private int credit = MOST_CREDIT;

    /**
     * @param rest stands for the function's other arguments, and never changes. The memo serves only the first that it sees
     * @param function gives an answer that shares no memory with the text
     */
    @SuppressWarnings("unchecked")
    @Nullable
    T of(UTF8String text, Object rest, Supplier<@Nullable T> function) {
        if (credit <= 0 || text.numBytes() > LONGEST_TEXT) {
            return function.get();
        } else if (entries == null) {
            entries = (Entry<T>[]) new Entry<?>[SLOTS];
            others = rest;
        } else if (!Objects.equals(others, rest)) {
            return function.get();
        }
        int hash = text.hashCode();
        Entry<T> entry = entries[hash & (SLOTS - 1)];
        if (entry != null && entry.hash == hash && entry.text.equals(text)) {
            credit = Math.min(credit + CREDIT_OF_HIT, MOST_CREDIT);
            return entry.answer;
        }
        T answer = function.get();
        entries[hash & (SLOTS - 1)] = new Entry<>(hash, text.copy(), answer);
        if (--credit == 0) {
            entries = null;
        }
        return answer;
    }
}
