package dev.skep.runtime.value.regex;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Against java.util.regex, on random patterns and texts. */
class ByteMatcherTest {
    private static final int PATTERNS = Integer.getInteger("skep.tries", 5000);
    private static final List<String> ATOMS =
            List.of(("a a b b B 1 / . . \\. \\d \\D \\s \\S \\w \\n \\r [ab] [^a] [^/] [a-b1] [\\d.] "
                            + "[^\\s] []a] [^]] [a&&[b]] [a^] \\p{Alpha} \\x61 \\u0062 \\0141 \\061 é 😀 ] } \\b \\1 \\Q.\\E \\\\ - ^ $ $ \\A \\z \\Z (?i)")
                    .split(" "));
    private static final List<String> QUANTIFIERS =
            List.of(",,,,,,,,,*,*,+,+,?,?,*?,+?,??,*+,++,?+,{2},{0},{1}?,{1;},{0;2},{1;2}?,{1;2}+".split(","));
    private static final List<String> ASCII =
            List.of("a", "a", "a", "b", "b", "B", "1", "/", ".", " ", "\n", "\r", "]");
    private static final List<String> WIDE = List.of("a", "b", "1", "/", "é", "😀", "\u0085", "\u2028", "\n");

    private final Random random = new Random(1);

    @Test
    void findsWhatJavaFinds() {
        int compiled = 0;
        for (int i = 0; i < PATTERNS; i++) {
            Pattern pattern;
            try {
                pattern = Pattern.compile(pick(List.of("", "", "", "(?i)", "(?s)")) + alternatives(2));
            } catch (PatternSyntaxException e) {
                continue;
            }
            ByteMatcher matcher = ByteMatcher.of(pattern);
            compiled += matcher == null ? 0 : 1;
            for (int j = 0; matcher != null && j < 20; j++) {
                List<String> alphabet = matcher.takesAnyText() && j % 2 == 0 ? WIDE : ASCII;
                compare(
                        pattern,
                        matcher,
                        Stream.generate(() -> pick(alphabet))
                                .limit(random.nextInt(9))
                                .collect(Collectors.joining()));
            }
        }
        assertThat(compiled).isGreaterThan(PATTERNS / 4);
    }

    @Test
    void takesEverydayPatterns() {
        assertThat(List.of(
                        "[0-9]+",
                        "/([0-9]+)",
                        "^(\\S+) \"([^\"]*)\"(?: (\\d{3}))?$",
                        "(?i)android|iphone",
                        "\\|",
                        "\\u0001"))
                .allMatch(source -> ByteMatcher.of(Pattern.compile(source)) != null);
    }

    private static void compare(Pattern pattern, ByteMatcher ours, String text) {
        byte[] bytes = ("\r" + text + "a").getBytes(StandardCharsets.UTF_8);
        Matcher java = pattern.matcher(text);
        List<Integer> expected = new ArrayList<>();
        List<Integer> found = new ArrayList<>();
        while (java.find()) {
            addGroups(java, text, expected);
        }
        if (java.reset().matches()) {
            addGroups(java, text, expected);
        }
        for (ours.reset(bytes, 1, bytes.length - 1); ours.find(); ) {
            addGroups(ours, found);
        }
        if (ours.reset(bytes, 1, bytes.length - 1).matches()) {
            addGroups(ours, found);
        }
        if (!found.equals(expected)) {
            assertThat(found).as("%s in '%s'", pattern, text).isEqualTo(expected);
        }
    }

    private static void addGroups(Matcher match, String text, List<Integer> positions) {
        for (int group = 0; group <= match.groupCount(); group++) {
            for (int at : new int[] {match.start(group), match.end(group)}) {
                positions.add(at < 0 ? at : 1 + text.substring(0, at).getBytes(StandardCharsets.UTF_8).length);
            }
        }
    }

    private static void addGroups(ByteMatcher match, List<Integer> positions) {
        for (int group = 0; group <= match.groupCount(); group++) {
            positions.addAll(List.of(match.start(group), match.end(group)));
        }
    }

    private String alternatives(int depth) {
        return Stream.generate(() -> Stream.generate(() -> piece(depth))
                        .limit(random.nextInt(4))
                        .collect(Collectors.joining()))
                .limit(random.nextInt(4) == 0 ? 2 : 1)
                .collect(Collectors.joining("|"));
    }

    private String piece(int depth) {
        if (depth > 0 && random.nextInt(4) == 0) {
            return pick(List.of("(", "(", "(", "(", "(?:", "(?:", "(?=", "(?i:"))
                    + alternatives(depth - 1)
                    + pick(List.of(")", ")", ")", ")", ")", ")?", ")?", ")?", ")*", ")??", ")?+"));
        }
        return pick(ATOMS) + pick(QUANTIFIERS).replace(';', ',');
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
