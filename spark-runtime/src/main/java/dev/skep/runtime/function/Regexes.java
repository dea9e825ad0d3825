package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.value.TextBytes;
import dev.skep.runtime.value.regex.ByteMatcher;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Functions that take regular expressions. */
public final class Regexes {
    private static final UTF8String COMMA = UTF8String.fromString(",");
    private static final UTF8String COLON = UTF8String.fromString(":");

    private final Compiled<Regex> first = Regex.compiled();
    private final Compiled<Regex> second = Regex.compiled();
    private final Compiled<Replacement> replacements = new Compiled<>(Replacement::new);
    private final Memo<Boolean> verdicts = new Memo<>();
    private final Memo<UTF8String> texts = new Memo<>();

    public boolean rlike(UTF8String text, UTF8String source) {
        Regex regex = first.of(source);
        ByteMatcher match = regex.onBytes(text, TextBytes.array(text));
        return match != null
                ? match.find()
                : Objects.requireNonNull(
                        verdicts.of(text, regex, () -> regex.decoding(text).find()));
    }

    public @Nullable UTF8String regexpExtract(UTF8String text, UTF8String source) {
        return regexpExtract(text, source, 1);
    }

    public @Nullable UTF8String regexpExtract(UTF8String text, UTF8String source, int group) {
        Regex regex = first.of(source);
        byte[] bytes = TextBytes.array(text);
        ByteMatcher match = regex.onBytes(text, bytes);
        if (match == null || group < 0 || group > match.groupCount()) {
            return texts.of(text, List.of(regex, group), () -> extract(regex.decoding(text), group));
        } else if (!match.find()) {
            return UTF8String.EMPTY_UTF8;
        }
        int from = match.start(group);
        return from == ByteMatcher.NOWHERE ? null : UTF8String.fromBytes(bytes, from, match.end(group) - from);
    }

    public @Nullable UTF8String regexpReplace(UTF8String text, UTF8String source, UTF8String with) {
        Regex regex = first.of(source);
        Replacement replacement = replacements.of(with);
        byte[] bytes = TextBytes.array(text);
        ByteMatcher match = regex.onBytes(text, bytes);
        if (match == null || !replacement.suits(match)) {
            return texts.of(
                    text, List.of(regex, replacement), () -> replace(regex.decoding(text), replacement.source()));
        }
        int start = TextBytes.start(text);
        return match.find() ? replacement.replaceAll(match, bytes, start, start + text.numBytes()) : text;
    }

    public ArrayData split(UTF8String text, UTF8String source) {
        return new GenericArrayData(
                first.of(source).split(text, Integer.MAX_VALUE).toArray());
    }

    /** {@code split(text, source)[index]}. */
    public @Nullable UTF8String splitPart(UTF8String text, UTF8String source, int index) {
        return first.of(source).part(text, index);
    }

    public MapData strToMap(@Nullable UTF8String text) {
        return strToMap(text, COMMA, COLON);
    }

    public MapData strToMap(@Nullable UTF8String text, @Nullable UTF8String betweenPairs) {
        return strToMap(text, betweenPairs, COLON);
    }

    public MapData strToMap(
            @Nullable UTF8String text, @Nullable UTF8String betweenPairs, @Nullable UTF8String withinPair) {
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        if (text != null) {
            Regex separator = second.of(Objects.requireNonNullElse(withinPair, COLON));
            List<UTF8String> pairs =
                    first.of(Objects.requireNonNullElse(betweenPairs, COMMA)).split(text, Integer.MAX_VALUE);
            // Hive drops the empty pairs at the end, unless the text had nothing to split at.
            int count = pairs.size();
            while (pairs.size() > 1 && count > 0 && pairs.get(count - 1).numBytes() == 0) {
                count--;
            }
            for (int i = 0; i < count; i++) {
                List<UTF8String> sides = separator.split(pairs.get(i), 2);
                entries.put(sides.get(0), sides.size() == 2 ? sides.get(1) : null);
            }
        }
        return Containers.mapOf(entries);
    }

    private static @Nullable UTF8String extract(Matcher match, int group) {
        if (!match.find()) {
            return UTF8String.EMPTY_UTF8;
        } else if (group < 0 || group > match.groupCount()) {
            throw new SkepException(
                            Code.WRONG_ARGUMENTS,
                            "regexp_extract: '%s' has no group %d".formatted(match.pattern(), group))
                    .withHint("group 0 is the whole match");
        }
        return UTF8String.fromString(match.group(group));
    }

    private static UTF8String replace(Matcher match, String replacement) {
        try {
            return UTF8String.fromString(match.replaceAll(replacement));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new SkepException(
                            Code.WRONG_ARGUMENTS,
                            "regexp_replace cannot replace '%s' with '%s': %s"
                                    .formatted(match.pattern(), replacement, e.getMessage()),
                            e)
                    .withHint(
                            "$1 is the first group, and a dollar sign or backslash itself needs two backslashes before it");
        }
    }
}
