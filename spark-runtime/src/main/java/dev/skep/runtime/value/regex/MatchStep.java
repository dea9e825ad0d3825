package dev.skep.runtime.value.regex;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a compiled pattern, which leads to the next. A set of bytes is a table of 256 flags. */
final class MatchStep {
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
    private static final MatchStep[] NO_STEPS = {};

    final Kind kind;
    final boolean[] set;

    /** The bounds of a run's length, or of the marks that a mark sets or a choice holds. */
    final int least;

    final int most;
    final MatchStep[] alternatives;
    final MatchStep next;

    /** At any other byte than these, no match goes on from this step. */
    final boolean[] opens;

    private MatchStep(
            Kind kind,
            boolean[] set,
            int least,
            int most,
            MatchStep[] alternatives,
            @Nullable MatchStep next,
            boolean[] opens) {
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

    static MatchStep accept() {
        boolean[] all = emptySet();
        Arrays.fill(all, true);
        return new MatchStep(Kind.ACCEPT, NONE, 0, 0, NO_STEPS, null, all);
    }

    static MatchStep run(Kind kind, boolean[] set, int least, int most, MatchStep next) {
        // Giving a byte back is of no use where the rest cannot start with it.
        boolean settled = least == most || (kind == Kind.GREEDY && !overlap(set, next.opens));
        Kind used = settled ? (least == 1 && most == 1 ? Kind.ONE : Kind.POSSESSIVE) : kind;
        return new MatchStep(used, set, least, most, NO_STEPS, next, least > 0 ? set : union(set, next.opens));
    }

    static MatchStep mark(int mark, MatchStep next) {
        return new MatchStep(Kind.MARK, NONE, mark, mark, NO_STEPS, next, next.opens);
    }

    static MatchStep choice(List<MatchStep> alternatives, int firstMark, int lastMark) {
        boolean[] opens = alternatives.stream().map(step -> step.opens).reduce(NONE, MatchStep::union);
        return new MatchStep(Kind.CHOICE, NONE, firstMark, lastMark, alternatives.toArray(NO_STEPS), null, opens);
    }

    static MatchStep anchor(Kind kind, MatchStep next) {
        boolean[] lineEnds = emptySet();
        lineEnds['\n'] = true;
        lineEnds['\r'] = true;
        return new MatchStep(kind, NONE, 0, 0, NO_STEPS, next, kind == Kind.START ? next.opens : lineEnds);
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
