package dev.skep.plan.pruning;

import dev.skep.plan.Column;
import dev.skep.plan.Relational;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.Trait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations on a list of conditions that all hold. Each may lose some of them, which only costs pruning. */
public final class Conditions {
    /** Putting expressions in the place of columns, level after level, can double a condition each time. */
    private static final int MOST_NODES = 100;

    private static final int MOST_CONDITIONS = 200;

    private Conditions() {}

    /** The terms of a condition that may be tested anywhere. */
    public static List<Scalar> of(@Nullable Scalar condition) {
        return condition == null
                ? List.of()
                : Scalars.conjuncts(condition).stream()
                        .filter(Conditions::isMovable)
                        .toList();
    }

    /** Whether the value can be computed elsewhere, or twice. */
    public static boolean isMovable(Scalar value) {
        return Scalars.isDeterministic(value)
                && !Scalars.any(
                        value,
                        part -> part instanceof Scalar.Subquery
                                || part instanceof Scalar.Over
                                || part instanceof Scalar.Pin);
    }

    static List<Scalar> both(List<Scalar> some, List<Scalar> others) {
        return Stream.concat(some.stream(), others.stream())
                .distinct()
                .limit(MOST_CONDITIONS)
                .toList();
    }

    /** What they demand of these columns alone. */
    public static List<Scalar> on(List<Scalar> conditions, Collection<Column> columns) {
        Set<Column> allowed = new HashSet<>(columns);
        return conditions.stream()
                .flatMap(condition -> partOn(condition, allowed).stream())
                .toList();
    }

    private static Optional<Scalar> partOn(Scalar condition, Set<Column> allowed) {
        Set<Column> read = Scalars.columns(condition);
        if (allowed.containsAll(read)) {
            return read.isEmpty() ? Optional.empty() : Optional.of(condition);
        } else if (!(condition instanceof Scalar.And || condition instanceof Scalar.Or)) {
            return Optional.empty();
        }
        List<Scalar> terms = Scalars.children(condition);
        List<Scalar> parts =
                terms.stream().flatMap(term -> partOn(term, allowed).stream()).toList();
        if (condition instanceof Scalar.And) {
            return parts.isEmpty() ? Optional.empty() : Optional.of(Scalars.and(parts));
        }
        return parts.size() == terms.size() ? Optional.of(new Scalar.Or(parts)) : Optional.empty();
    }

    /** The conditions with these values in the place of their columns. Those on other columns are lost. */
    static List<Scalar> replaced(List<Scalar> conditions, Map<Column, Scalar> values) {
        return on(conditions, values.keySet()).stream()
                .filter(condition -> canTake(condition, values))
                .map(condition -> Scalars.substituted(condition, values))
                .toList();
    }

    private static boolean canTake(Scalar condition, Map<Column, Scalar> values) {
        List<Scalar> taken =
                Scalars.columns(condition).stream().map(values::get).toList();
        return taken.stream().allMatch(Scalar.Ref.class::isInstance)
                || (taken.stream().allMatch(Conditions::isMovable)
                        && size(condition)
                                        * taken.stream()
                                                .mapToLong(Conditions::size)
                                                .max()
                                                .orElse(1)
                                <= MOST_NODES);
    }

    /** Constants do not count, so that a long IN list is small. */
    private static long size(Scalar value) {
        return Math.max(
                1,
                Scalars.all(value).stream()
                        .filter(part -> !(part instanceof Scalar.Constant))
                        .count());
    }

    /** Adds what follows from equalities: {@code a = b} and {@code a > 1} give {@code b > 1}. */
    static List<Scalar> withConsequences(List<Scalar> conditions) {
        Map<Column, Set<Column>> equal = new HashMap<>();
        for (Scalar condition : conditions) {
            if (condition instanceof Scalar.Comparison test
                    && test.operator() == Relational.EQUAL
                    && test.left() instanceof Scalar.Ref left
                    && test.right() instanceof Scalar.Ref right
                    && left.type().equals(right.type())
                    && isExact(left)) {
                Set<Column> all = new LinkedHashSet<>(equal.getOrDefault(left.column(), Set.of(left.column())));
                all.addAll(equal.getOrDefault(right.column(), Set.of(right.column())));
                all.forEach(column -> equal.put(column, all));
            }
        }
        List<Scalar> following = new ArrayList<>();
        for (Scalar condition : conditions) {
            Set<Column> read = Scalars.columns(condition);
            if (read.size() == 1) {
                Column column = read.iterator().next();
                for (Column other : equal.getOrDefault(column, Set.of())) {
                    following.addAll(replaced(List.of(condition), Map.of(column, new Scalar.Ref(other))));
                }
            }
        }
        return both(conditions, following);
    }

    /** Whether no function tells equal values apart, as a cast to text does 0.0 and -0.0. */
    public static boolean isExact(Scalar value) {
        return !value.type().isFloating() && !value.type().isComplex();
    }

    /**
     * Whether a row fails them if all these columns are NULL, as they are where an outer join finds no match. Like
     * Hive's optimizer it looks into no function, which shows where a default partition is pruned.
     */
    static boolean rejectNullsIn(List<Scalar> conditions, List<Column> columns) {
        return conditions.stream()
                .filter(condition -> !Scalars.any(condition, Scalar.Call.class::isInstance))
                .anyMatch(condition -> Scalars.columns(condition).stream()
                        .anyMatch(column -> columns.contains(column) && rejectsNull(condition, column)));
    }

    /** Whether it is certain that the condition does not hold where the column is NULL. */
    public static boolean rejectsNull(Scalar condition, Column column) {
        if (condition instanceof Scalar.And and) {
            return and.terms().stream().anyMatch(term -> rejectsNull(term, column));
        } else if (condition instanceof Scalar.Or or) {
            return or.terms().stream().allMatch(term -> rejectsNull(term, column));
        } else if (condition instanceof Scalar.Not not && not.operand() instanceof Scalar.IsNull test) {
            return rejectsNull(new Scalar.IsNull(test.operand(), !test.negated()), column);
        }
        return passesNull(
                condition instanceof Scalar.IsNull test && test.negated() ? test.operand() : condition, column);
    }

    private static boolean passesNull(Scalar value, Column column) {
        if (value instanceof Scalar.Comparison test) {
            return test.operator() != Relational.NULL_SAFE_EQUAL
                    && (passesNull(test.left(), column) || passesNull(test.right(), column));
        } else if (value instanceof Scalar.Cast
                || value instanceof Scalar.Not
                || (value instanceof Scalar.In in && !in.operand().type().isComplex())
                || value instanceof Scalar.Between
                || Scalars.calls(value, Trait.PASSES_NULL)) {
            return Scalars.children(value).stream().limit(1).anyMatch(first -> passesNull(first, column));
        }
        return value.equals(new Scalar.Ref(column));
    }
}
