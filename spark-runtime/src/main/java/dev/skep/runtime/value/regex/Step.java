package dev.skep.runtime.value.regex;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a compiled pattern, which leads to the next. A set of bytes is a table of 256 flags. */
final class Step {
    enum Kind {
        /** One byte of a set. */
        ONE,
        /** A run of bytes of a set: the longest that lets the rest match. */
        GREEDY,
        /** The shortest such run. */
        LAZY,
        /** The longest run, with no second try. */
        POSSESSIVE,
        /** Notes where a group starts or ends. */
        MARK,
        /** The first alternative that lets the rest match. Each of them leads on to the rest. */
        CHOICE,
        START,
        /** The end, or a line end that comes last. */
        LAST_LINE_END,
        END,
        ACCEPT
    }

    private static final int BYTE_VALUES = 256;
    private static final boolean[] NONE = new boolean[BYTE_VALUES];
    private static final Step[] NO_STEPS = {};

    final Kind kind;
    final boolean[] set;

    /** The bounds of a run's length, or of the marks that a mark sets or a choice holds. */
    final int least;

    final int most;
    final Step[] alternatives;
    final Step next;

    /** At any other byte than these, no match goes on from this step. */
    final boolean[] opens;

    private Step(
            Kind kind, boolean[] set, int least, int most, Step[] alternatives, @Nullable Step next, boolean[] opens) {
        this.kind = kind;
        this.set = set;
        this.least = least;
        this.most = most;
        this.alternatives = alternatives;
        this.next = next == null ? this : next;
        this.opens = opens;
    }

    static boolean[] emptySet() {
        return NONE.clone();
    }

    static Step accept() {
        boolean[] all = emptySet();
        Arrays.fill(all, true);
        return new Step(Kind.ACCEPT, NONE, 0, 0, NO_STEPS, null, all);
    }

    static Step run(Kind kind, boolean[] set, int least, int most, Step next) {
        // Giving a byte back is of no use where the rest cannot start with it.
        boolean settled = least == most || (kind == Kind.GREEDY && !overlap(set, next.opens));
        Kind used = settled ? (least == 1 && most == 1 ? Kind.ONE : Kind.POSSESSIVE) : kind;
        return new Step(used, set, least, most, NO_STEPS, next, least > 0 ? set : union(set, next.opens));
    }

    static Step mark(int mark, Step next) {
        return new Step(Kind.MARK, NONE, mark, mark, NO_STEPS, next, next.opens);
    }

    static Step choice(List<Step> alternatives, int firstMark, int lastMark) {
        boolean[] opens = alternatives.stream().map(step -> step.opens).reduce(NONE, Step::union);
        return new Step(Kind.CHOICE, NONE, firstMark, lastMark, alternatives.toArray(NO_STEPS), null, opens);
    }

    static Step anchor(Kind kind, Step next) {
        boolean[] lineEnds = emptySet();
        lineEnds['\n'] = true;
        lineEnds['\r'] = true;
        return new Step(kind, NONE, 0, 0, NO_STEPS, next, kind == Kind.START ? next.opens : lineEnds);
    }

    private static boolean overlap(boolean[] one, boolean[] other) {
        for (int i = 0; i < BYTE_VALUES; i++) {
            if (one[i] && other[i]) {
                return true;
            }
        }
        return false;
    }

    private static boolean[] union(boolean[] one, boolean[] other) {
        boolean[] both = emptySet();
        for (int i = 0; i < BYTE_VALUES; i++) {
            both[i] = one[i] || other[i];
        }
        return both;
    }
}
