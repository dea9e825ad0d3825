package dev.skep.lowering.rewrite;

import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.SortKey;
import dev.skep.plan.pruning.Conditions;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Spark computes windows in the order of the SELECT list, and shuffles or sorts whenever one differs from the last. This
 * puts those with the same PARTITION BY together, and one whose ORDER BY only begins another's after that one.
 */
final class WindowOrder {
    private WindowOrder() {}

    static Rel rewrite(Rel rel, Rewriting context, Predicate<Rel> isLarge) {
        if (!(rel instanceof Rel.Project node)) {
            return rel;
        }
        List<Scalar.Over> written = Rels.scalars(node).stream()
                .flatMap(value -> Scalars.all(value).stream())
                .filter(Scalar.Over.class::isInstance)
                .map(Scalar.Over.class::cast)
                .distinct()
                .toList();
        List<Scalar.Over> ordered = written.stream()
                .sorted(byFirstUse(written, Scalar.Over::partitionBy)
                        .thenComparing(window -> window.orderBy().isEmpty())
                        .thenComparing(byFirstUse(
                                written, window -> window.orderBy().stream().findFirst()))
                        .thenComparing(window -> -window.orderBy().size()))
                .toList();
        if (passes(ordered) >= passes(written)
                || !written.stream()
                        .flatMap(each -> Scalars.children(each).stream())
                        .allMatch(Conditions::isMovable)
                || !Rels.outerColumns(node).isEmpty()
                || !isLarge.test(node)) {
            return rel;
        }
        Outputs windows = new Outputs(context);
        ordered.forEach(windows::add);
        return Rels.map(
                node,
                input -> Rels.extended(input, windows.all()),
                value -> Scalars.transform(
                        value,
                        part -> part instanceof Scalar.Over ? Optional.of(windows.add(part)) : Optional.empty()));
    }

    private static Comparator<Scalar.Over> byFirstUse(List<Scalar.Over> windows, Function<Scalar.Over, Object> key) {
        List<Object> keys = windows.stream().map(key).toList();
        return Comparator.comparingInt(window -> keys.indexOf(key.apply(window)));
    }

    /** The number of shuffles and sorts. Spark itself brings together the windows that agree in both clauses. */
    private static int passes(List<Scalar.Over> windows) {
        record Clauses(List<Scalar> partitionBy, List<SortKey<Scalar>> orderBy) {}
        int passes = 0;
        Clauses sorted = null;
        for (Clauses next : windows.stream()
                .map(window -> new Clauses(window.partitionBy(), window.orderBy()))
                .distinct()
                .toList()) {
            if (sorted == null || !sorted.partitionBy().equals(next.partitionBy())) {
                passes += 2;
                sorted = next;
            } else if (Collections.indexOfSubList(sorted.orderBy(), next.orderBy()) != 0) {
                passes++;
                sorted = next;
            }
        }
        return passes;
    }
}
