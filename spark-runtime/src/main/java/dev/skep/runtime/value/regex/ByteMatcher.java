package dev.skep.runtime.value.regex;

import dev.skep.runtime.value.regex.MatchStep.Kind;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@link java.util.regex.Matcher} for ASCII text in an array of bytes. It backtracks in the same order, and is several
 * times as fast because it decodes nothing and looks each byte up in a table. Positions are those in the array.
 */
public final class ByteMatcher {
    /** The position of a group that took no part in the match. */
    public static final int NOWHERE = -1;

    private final MatchStep first;
    private final boolean isAnchored;
    private final boolean takesAnyText;

    /** The start and the end of each group, with the whole match first. */
    private final int[] marks;

    private byte[] bytes = {};
    private int start;
    private int end;
    private int searchFrom;
    private boolean wantsAll;

    private ByteMatcher(MatchStep first, Pattern pattern, boolean seesOnlyAscii) {
        this.first = first;
        this.isAnchored = first.kind == Kind.START;
        this.marks = new int[2 * pattern.matcher("").groupCount() + 2];
        this.takesAnyText = seesOnlyAscii && !pattern.matcher("").matches();
    }

    /** Null for a pattern with repeated groups, look-around, back references or other rare parts. */
    public static @Nullable ByteMatcher of(Pattern pattern) {
        StepCompiler compiler = new StepCompiler(pattern);
        MatchStep first = compiler.compile();
        return first == null ? null : new ByteMatcher(first, pattern, compiler.seesOnlyAscii());
    }

    /** Whether the text may be any UTF-8, because each match is one or more ASCII characters. */
    public boolean takesAnyText() {
        return takesAnyText;
    }

    public ByteMatcher reset(byte[] text, int from, int to) {
        // Storing a reference costs more than comparing it.
        if (bytes != text) {
            bytes = text;
        }
        start = from;
        end = to;
        searchFrom = from;
        return this;
    }

    /** Whether the whole text matches. */
    public boolean matches() {
        wantsAll = true;
        return matchesAt(start);
    }

    /** Looks for the next match. */
    public boolean find() {
        wantsAll = false;
        if (isAnchored) {
            return searchFrom == start && matchesAt(start);
        }
        byte[] text = bytes;
        boolean[] opens = first.opens;
        for (int at = searchFrom; at <= end; at++) {
            for (int limit = end; at < limit && !opens[text[at] & 0xFF]; ) {
                at++;
            }
            if (matchesAt(at)) {
                return true;
            }
        }
        return false;
    }

    public int groupCount() {
        return marks.length / 2 - 1;
    }

    public int start(int group) {
        return marks[2 * group];
    }

    public int end(int group) {
        return marks[2 * group + 1];
    }

    private boolean matchesAt(int at) {
        int stop = follow(first, at);
        if (stop == NOWHERE) {
            return false;
        }
        marks[0] = at;
        marks[1] = stop;
        searchFrom = stop == at ? stop + 1 : stop;
        return true;
    }

    /** Where the match that goes on from here ends. */
    private int follow(MatchStep from, int position) {
        byte[] text = bytes;
        int at = position;
        for (MatchStep step = from; ; step = step.next) {
            switch (step.kind) {
                case ONE -> at = at < end && step.set[text[at] & 0xFF] ? at + 1 : NOWHERE;
                case POSSESSIVE -> {
                    int stop = endOfRun(step, at, step.most);
                    at = stop - at < step.least ? NOWHERE : stop;
                }
                case MARK -> marks[step.least] = at;
                case START -> at = at == start ? at : NOWHERE;
                case END -> at = at == end ? at : NOWHERE;
                case LAST_LINE_END -> at = isLastLineEnd(at) ? at : NOWHERE;
                case GREEDY -> {
                    return longest(step, at);
                }
                case LAZY -> {
                    return shortest(step, at);
                }
                case CHOICE -> {
                    return firstOf(step, at);
                }
                case ACCEPT -> {
                    return wantsAll && at < end ? NOWHERE : at;
                }
            }
            if (at == NOWHERE) {
                return NOWHERE;
            }
        }
    }

    private int attempt(MatchStep step, int at) {
        return at == end || step.opens[bytes[at] & 0xFF] ? follow(step, at) : NOWHERE;
    }

    private int endOfRun(MatchStep run, int from, int most) {
        byte[] text = bytes;
        boolean[] set = run.set;
        int limit = from + Math.min(most, end - from);
        int at = from;
        while (at < limit && set[text[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private int longest(MatchStep run, int from) {
        for (int at = endOfRun(run, from, run.most); at - from >= run.least; at--) {
            int stop = attempt(run.next, at);
            if (stop != NOWHERE) {
                return stop;
            }
        }
        return NOWHERE;
    }

    private int shortest(MatchStep run, int from) {
        for (int at = from; ; at++) {
            int stop = at - from < run.least ? NOWHERE : attempt(run.next, at);
            if (stop != NOWHERE || at == end || at - from == run.most || !run.set[bytes[at] & 0xFF]) {
                return stop;
            }
        }
    }

    private int firstOf(MatchStep choice, int at) {
        for (MatchStep alternative : choice.alternatives) {
            for (int mark = choice.least; mark <= choice.most; mark++) {
                marks[mark] = NOWHERE;
            }
            int stop = attempt(alternative, at);
            if (stop != NOWHERE) {
                return stop;
            }
        }
        return NOWHERE;
    }

    /** A carriage return with a line feed is one line end. */
    private boolean isLastLineEnd(int at) {
        return switch (end - at) {
            case 0 -> true;
            case 1 -> bytes[at] == '\r' || (bytes[at] == '\n' && (at == start || bytes[at - 1] != '\r'));
            case 2 -> bytes[at] == '\r' && bytes[at + 1] == '\n';
            default -> false;
        };
    }
}
