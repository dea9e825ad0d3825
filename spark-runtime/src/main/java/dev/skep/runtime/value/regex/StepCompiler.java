package dev.skep.runtime.value.regex;

import dev.skep.runtime.value.regex.MatchStep.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a valid pattern into steps, if it is made of single characters and classes with any quantifier, groups that
 * are at most optional, alternatives and anchors. Which characters a class holds, it asks java.util.regex.
 *
 * <p>A piece of the pattern is read as a function from the steps that follow it to those that start with it.
 */
final class StepCompiler {
    /** Keeps the depth of a match's recursion small. */
    private static final int LONGEST_PATTERN = 1000;

    private static final String ESCAPE =
            "\\\\(?:[dDsSwWtnrf \\p{Punct}]|[pP]\\{\\w+}|x\\p{XDigit}{2}|u(?![dD])\\p{XDigit}{4}|0(?>[0-3][0-7]{2}|[0-7]{1,2}))";
    private static final Pattern ATOM =
            Pattern.compile("\\[\\^?+(?:[^\\\\\\[\\]]|" + ESCAPE + ")++]|" + ESCAPE + "|[^\\\\\\[(){|^$*+?]");
    private static final Pattern QUANTIFIER = Pattern.compile("(?:([*+?])|\\{(\\d{1,6})(,(\\d{0,6}))?})([?+]?)");
    private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");

    /** What may let an atom match a character beyond ASCII. */
    private static final Pattern WIDE = Pattern.compile("^\\.|^\\[\\^|\\\\[DSWpPxu0]|[^\\x00-\\x7F]");

    private static final int KNOWN_FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

    private final String source;
    private final int flags;
    private final Map<String, boolean[]> sets = new HashMap<>();
    private int at;
    private int groups;
    private boolean seesOnlyAscii = true;

    StepCompiler(Pattern pattern) {
        this.source = pattern.pattern();
        this.flags = pattern.flags();
    }

    /** Null if the pattern holds anything else. */
    @Nullable
    MatchStep compile() {
        if (source.length() > LONGEST_PATTERN || (flags & ~KNOWN_FLAGS) != 0) {
            return null;
        }
        // The pattern's own flags count those that it starts with.
        take(FLAGS);
        UnaryOperator<MatchStep> whole = alternatives();
        return at == source.length() ? whole.apply(MatchStep.accept()) : null;
    }

    /** Whether no part of the pattern that has been compiled can match a character beyond ASCII. */
    boolean seesOnlyAscii() {
        return seesOnlyAscii;
    }

    private UnaryOperator<MatchStep> alternatives() {
        int before = groups;
        List<UnaryOperator<MatchStep>> each = new ArrayList<>();
        do {
            each.add(sequence());
        } while (take("|"));
        return each.size() == 1 ? each.get(0) : choice(each, before);
    }

    private UnaryOperator<MatchStep> choice(List<UnaryOperator<MatchStep>> each, int groupsBefore) {
        int lastMark = 2 * groups + 1;
        return next -> MatchStep.choice(
                each.stream().map(piece -> piece.apply(next)).toList(), 2 * groupsBefore + 2, lastMark);
    }

    /** Stops at what it does not know, which leaves the pattern unfinished. */
    private UnaryOperator<MatchStep> sequence() {
        List<UnaryOperator<MatchStep>> pieces = new ArrayList<>();
        for (UnaryOperator<MatchStep> piece = piece(); piece != null; piece = piece()) {
            pieces.add(piece);
        }
        return next -> {
            MatchStep first = next;
            for (int i = pieces.size() - 1; i >= 0; i--) {
                first = pieces.get(i).apply(first);
            }
            return first;
        };
    }

    private @Nullable UnaryOperator<MatchStep> piece() {
        if (take("^") || take("\\A")) {
            return next -> MatchStep.anchor(Kind.START, next);
        } else if (take("\\z")) {
            return next -> MatchStep.anchor(Kind.END, next);
        } else if (take("$")) {
            seesOnlyAscii = false;
            return next -> MatchStep.anchor(Kind.LAST_LINE_END, next);
        } else if (source.startsWith("(", at)) {
            return group();
        }
        Matcher atom = take(ATOM);
        return atom == null ? null : run(sets.computeIfAbsent(atom.group(), this::membersOf), take(QUANTIFIER));
    }

    private @Nullable UnaryOperator<MatchStep> group() {
        int start = at;
        int before = groups;
        boolean captures = !take("(?:") && take("(");
        int opening = captures ? 2 * ++groups : 0;
        UnaryOperator<MatchStep> inside = alternatives();
        if (!take(")")) {
            at = start;
            return null;
        }
        UnaryOperator<MatchStep> group =
                captures ? next -> MatchStep.mark(opening, inside.apply(MatchStep.mark(opening + 1, next))) : inside;
        return take("?") ? choice(List.of(group, UnaryOperator.identity()), before) : group;
    }

    private static UnaryOperator<MatchStep> run(boolean[] set, @Nullable Matcher quantifier) {
        if (quantifier == null) {
            return next -> MatchStep.run(Kind.GREEDY, set, 1, 1, next);
        }
        String sign = quantifier.group(1);
        int least = sign == null ? Integer.parseInt(quantifier.group(2)) : sign.equals("+") ? 1 : 0;
        String limit =
                sign == null ? quantifier.group(quantifier.group(3) == null ? 2 : 4) : sign.equals("?") ? "1" : "";
        int most = limit.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(limit);
        Kind kind =
                switch (quantifier.group(5)) {
                    case "?" -> Kind.LAZY;
                    case "+" -> Kind.POSSESSIVE;
                    default -> Kind.GREEDY;
                };
        return next -> MatchStep.run(kind, set, least, most, next);
    }

    private boolean[] membersOf(String atom) {
        seesOnlyAscii &= !WIDE.matcher(atom).find();
        Matcher member = Pattern.compile(atom, flags).matcher("");
        boolean[] set = MatchStep.emptySet();
        for (char each = 0; each <= Byte.MAX_VALUE; each++) {
            set[each] = member.reset(String.valueOf(each)).matches();
        }
        return set;
    }

    private boolean take(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher found = token.matcher(source).region(at, source.length());
        if (!found.lookingAt()) {
            return null;
        }
        at = found.end();
        return found;
    }
}
