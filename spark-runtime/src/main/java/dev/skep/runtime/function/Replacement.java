package dev.skep.runtime.function;

import dev.skep.runtime.value.regex.ByteMatcher;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.types.UTF8String;

/** The last argument of regexp_replace, ready to be written as bytes: pieces of text with a group between each two. */
final class Replacement {
    /** Where a dollar sign is followed by a name or by several digits, the pattern decides what it means. */
    private static final Pattern TOKEN = Pattern.compile("\\G(?:\\$(\\d)(?!\\d)|\\\\(.)|([^\\\\$]+))", Pattern.DOTALL);

    private final String source;
    private final byte[][] texts;
    private final int[] groups;
    private final int groupsNeeded;

    Replacement(String source) {
        List<String> pieces = new ArrayList<>(List.of(""));
        List<Integer> numbers = new ArrayList<>();
        int read = 0;
        for (Matcher token = TOKEN.matcher(source); token.find(); read = token.end()) {
            if (token.group(1) == null) {
                pieces.set(numbers.size(), pieces.get(numbers.size()) + token.group(token.group(2) == null ? 3 : 2));
            } else {
                numbers.add(Integer.valueOf(token.group(1)));
                pieces.add("");
            }
        }
        this.source = source;
        this.texts = pieces.stream()
                .map(piece -> piece.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        this.groups = numbers.stream().mapToInt(Integer::intValue).toArray();
        this.groupsNeeded = read < source.length()
                ? Integer.MAX_VALUE
                : Arrays.stream(groups).max().orElse(0);
    }

    String source() {
        return source;
    }

    boolean suits(ByteMatcher match) {
        return groupsNeeded <= match.groupCount();
    }

    /** Replaces the match that has been found, and all after it. */
    UTF8String replaceAll(ByteMatcher match, byte[] text, int start, int end) {
        TextBuffer replaced = new TextBuffer(end - start + source.length());
        int copied = start;
        do {
            replaced.append(text, copied, match.start(0));
            for (int i = 0; i < groups.length; i++) {
                replaced.append(texts[i], 0, texts[i].length);
                replaced.append(text, match.start(groups[i]), match.end(groups[i]));
            }
            replaced.append(texts[groups.length], 0, texts[groups.length].length);
            copied = match.end(0);
        } while (match.find());
        replaced.append(text, copied, end);
        return replaced.toText();
    }
}
