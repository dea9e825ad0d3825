package dev.skep.plan.pruning;

import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Rel.Join.Kind;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Follows conditions down a plan. It moves none: it tells what a row must meet, further down, to bear on the result.
 */
public final class Demands {
    private final Facts facts = new Facts();

    /** The node with each input rewritten under the conditions on it, and each subquery under none. */
    public Rel descend(Rel rel, List<Scalar> above, BiFunction<Rel, List<Scalar>, Rel> rule) {
        Iterator<List<Scalar>> below = ofInputs(rel, above).iterator();
        return Rels.map(
                rel,
                input -> rule.apply(input, below.next()),
                value -> Rels.mapSubqueries(value, query -> rule.apply(query, List.of())));
    }

    /** @param above the relation's rows matter only if they meet these */
    List<List<Scalar>> ofInputs(Rel rel, List<Scalar> above) {
        // Leaving rows out below rand(seed) would change what the others get.
        List<Scalar> wanted = !above.isEmpty() && isRepeatable(rel) ? Conditions.on(above, rel.columns()) : List.of();
        if (rel instanceof Rel.Filter filter) {
            return List.of(Conditions.both(Conditions.of(filter.condition()), wanted));
        } else if (rel instanceof Rel.Join join) {
            return ofSides(join, wanted);
        } else if (wanted.isEmpty() || rel instanceof Rel.Limit || rel instanceof Rel.Transform || Rels.isReused(rel)) {
            return Collections.nCopies(Rels.inputs(rel).size(), List.of());
        } else if (rel instanceof Rel.Project project) {
            return List.of(belowWindows(project, Conditions.replaced(wanted, valuesOf(project.outputs()))));
        } else if (rel instanceof Rel.Aggregate aggregate) {
            List<Named> keys = aggregate.keys().stream()
                    .filter(key -> aggregate.groupingSets().isEmpty() && Conditions.isExact(key.value()))
                    .toList();
            return List.of(Conditions.replaced(wanted, valuesOf(keys)));
        } else if (rel instanceof Rel.SetOperation set) {
            return set.inputs().stream()
                    .map(input -> Conditions.replaced(wanted, byPosition(set, input)))
                    .toList();
        }
        return Collections.nCopies(Rels.inputs(rel).size(), wanted);
    }

    private static boolean isRepeatable(Rel rel) {
        return Rels.scalars(rel).stream().allMatch(Scalars::isDeterministic);
    }

    private List<List<Scalar>> ofSides(Rel.Join join, List<Scalar> wanted) {
        Kind kind = join.kind();
        // Whether rows of the side that match nothing still reach the result.
        boolean keepsLeft = kind == Kind.LEFT_ANTI
                || ((kind == Kind.LEFT_OUTER || kind == Kind.FULL_OUTER)
                        && !Conditions.rejectNullsIn(wanted, join.right().columns()));
        boolean keepsRight = (kind == Kind.RIGHT_OUTER || kind == Kind.FULL_OUTER)
                && !Conditions.rejectNullsIn(wanted, join.left().columns());
        List<Scalar> ofLeft =
                keepsRight ? List.of() : Conditions.on(wanted, join.left().columns());
        List<Scalar> ofRight =
                keepsLeft ? List.of() : Conditions.on(wanted, join.right().columns());
        // A pair that only WHERE rejects still spares a kept row its NULLs, so then just the kept side's part counts.
        List<Scalar> ofPairs = Conditions.both(
                isRepeatable(join) ? Conditions.of(join.condition()) : List.of(),
                keepsLeft ? ofLeft : keepsRight ? ofRight : wanted);
        List<Scalar> matching = Conditions.withConsequences(
                Conditions.both(ofPairs, Conditions.both(facts.of(join.left()), facts.of(join.right()))));
        return List.of(
                keepsLeft ? ofLeft : news(matching, join.left()), keepsRight ? ofRight : news(matching, join.right()));
    }

    /** A side's own facts need no passing down: the filters that make them true do that. */
    private List<Scalar> news(List<Scalar> conditions, Rel side) {
        List<Scalar> own = facts.of(side);
        return conditions.stream().filter(condition -> !own.contains(condition)).toList();
    }

    /** Only whole partitions of a window may be left out. */
    private static List<Scalar> belowWindows(Rel.Project project, List<Scalar> conditions) {
        List<Scalar> left = conditions;
        for (Named output : project.outputs()) {
            for (Scalar part : Scalars.all(output.value())) {
                if (part instanceof Scalar.Over window) {
                    left = Conditions.on(
                            left,
                            window.partitionBy().stream()
                                    .filter(key -> key instanceof Scalar.Ref && Conditions.isExact(key))
                                    .map(key -> ((Scalar.Ref) key).column())
                                    .toList());
                }
            }
        }
        return left;
    }

    private static Map<Column, Scalar> valuesOf(List<Named> outputs) {
        return outputs.stream().collect(Collectors.toMap(Named::column, Named::value, (first, again) -> first));
    }

    private static Map<Column, Scalar> byPosition(Rel.SetOperation set, Rel input) {
        List<Column> columns = input.columns();
        return valuesOf(IntStream.range(0, columns.size())
                .mapToObj(i -> new Named(set.columns().get(i), new Scalar.Ref(columns.get(i))))
                .filter(output -> Conditions.isExact(output.value())
                        && output.column().type().equals(output.value().type()))
                .toList());
    }
}
