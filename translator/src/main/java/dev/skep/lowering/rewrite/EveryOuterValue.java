package dev.skep.lowering.rewrite;

import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.function.builtin.Calls;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Relational;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Computes a correlated query for all the values of its outer columns at once, as Neumann and Kemper describe in
 * "Unnesting Arbitrary Queries". The distinct values are joined in below the correlation, and every node above keeps
 * the rows of different values apart.
 *
 * @param source the rows of the enclosing query
 * @param outer those of its columns that the query reads
 */
record EveryOuterValue(Rel source, List<Column> outer, Rewriting context) {
    /** @param keys the plan's further columns, which tell the outer values that a row belongs to */
    record Rows(Rel plan, List<Column> keys) {}

    Rows of(Rel rel) {
        if (outer.isEmpty()) {
            throw beyondSpark3("a subquery that reads only the columns of a query further out");
        } else if (!readsOuter(rel)) {
            Rows values = distinctValues();
            return new Rows(new Rel.Join(Rel.Join.Kind.INNER, rel, values.plan, null), values.keys);
        } else if (rel instanceof Rel.Join join) {
            return joined(join);
        } else if (rel instanceof Rel.SetOperation operation) {
            return combined(operation);
        } else if (rel instanceof Rel.Limit || rel instanceof Rel.Transform || rel instanceof Rel.Values) {
            throw beyondSpark3("this correlated subquery");
        }
        Rows input = of(Rels.inputs(rel).get(0));
        Rel node = Rels.map(rel, old -> input.plan, value -> bound(value, input.keys));
        if (node instanceof Rel.Project project) {
            return new Rows(new Rel.Project(input.plan, both(project.outputs(), passed(input.keys))), input.keys);
        } else if (node instanceof Rel.Aggregate aggregate) {
            return aggregate.keys().isEmpty()
                    ? totals(aggregate, input.keys)
                    : new Rows(grouped(aggregate, input.keys, List.of()), input.keys);
        }
        // Names, order and distribution change no answer of a subquery.
        return node instanceof Rel.Filter || node instanceof Rel.Generate ? new Rows(node, input.keys) : input;
    }

    /** Whether the two lists hold the same values, with NULL equal to NULL. */
    static Scalar same(List<Column> one, List<Column> other) {
        return Scalars.and(IntStream.range(0, one.size())
                .<Scalar>mapToObj(i -> new Scalar.Comparison(
                        Relational.NULL_SAFE_EQUAL, new Scalar.Ref(one.get(i)), new Scalar.Ref(other.get(i))))
                .toList());
    }

    static SkepException beyondSpark3(String what) {
        return SkepException.unsupported(Span.STATEMENT, what + " on Spark 3.5");
    }

    private Rows distinctValues() {
        List<Named> keys = copies(outer);
        return new Rows(new Rel.Aggregate(source, keys, List.of(), null, List.of()), columnsOf(keys));
    }

    /** Without GROUP BY, an outer value that has no rows still gets one: the aggregates of nothing. */
    private Rows totals(Rel.Aggregate node, List<Column> keys) {
        Named count = context.named(Calls.countOfRows());
        List<Named> found = renamed(node.aggregates());
        List<Named> ofNothing = renamed(node.aggregates());
        Rel groups = grouped(new Rel.Aggregate(node.input(), List.of(), List.of(), null, found), keys, List.of(count));
        Rel nothing =
                new Rel.Aggregate(new Rel.Filter(node.input(), Scalar.FALSE), List.of(), List.of(), null, ofNothing);
        Rows values = distinctValues();
        Rel all = new Rel.Join(
                Rel.Join.Kind.INNER,
                new Rel.Join(Rel.Join.Kind.LEFT_OUTER, values.plan, groups, same(values.keys, keys)),
                nothing,
                null);
        List<Named> outputs = IntStream.range(0, found.size())
                .mapToObj(i -> new Named(
                        node.aggregates().get(i).column(),
                        Calls.choice(
                                Scalars.isNotNull(new Scalar.Ref(count.column())),
                                new Scalar.Ref(found.get(i).column()),
                                new Scalar.Ref(ofNothing.get(i).column()))))
                .toList();
        return new Rows(new Rel.Project(all, both(outputs, passed(values.keys))), values.keys);
    }

    /** {@link CorrelatedShapes} has left no grouping sets. */
    private static Rel grouped(Rel.Aggregate node, List<Column> keys, List<Named> more) {
        return new Rel.Aggregate(
                node.input(), both(node.keys(), passed(keys)), List.of(), null, both(node.aggregates(), more));
    }

    /** A side whose unmatched rows are kept needs the outer values, even if it does not read them. */
    private Rows joined(Rel.Join node) {
        Rel.Join.Kind kind = node.kind();
        boolean onRight =
                readsOuter(node.right()) || kind == Rel.Join.Kind.RIGHT_OUTER || kind == Rel.Join.Kind.FULL_OUTER;
        boolean onLeft = readsOuter(node.left())
                || !onRight
                || (kind != Rel.Join.Kind.INNER && kind != Rel.Join.Kind.RIGHT_OUTER);
        Rows left = onLeft ? of(node.left()) : new Rows(node.left(), List.of());
        Rows right = onRight ? of(node.right()) : new Rows(node.right(), List.of());
        List<Column> keys = onLeft && kind != Rel.Join.Kind.RIGHT_OUTER ? left.keys : right.keys;
        List<Scalar> terms = new ArrayList<>();
        Optional.ofNullable(node.condition()).ifPresent(condition -> terms.add(bound(condition, keys)));
        if (onLeft && onRight) {
            terms.add(same(left.keys, right.keys));
        }
        Rel join = new Rel.Join(kind, left.plan, right.plan, terms.isEmpty() ? null : Scalars.and(terms));
        if (kind != Rel.Join.Kind.FULL_OUTER) {
            return new Rows(join, keys);
        }
        List<Named> either = IntStream.range(0, keys.size())
                .mapToObj(i -> {
                    Scalar own = new Scalar.Ref(keys.get(i));
                    return context.named(Calls.choice(Scalars.isNotNull(own), own, new Scalar.Ref(right.keys.get(i))));
                })
                .toList();
        return new Rows(Rels.extended(join, either), columnsOf(either));
    }

    private Rows combined(Rel.SetOperation node) {
        List<Rel> inputs = node.inputs().stream()
                .map(input -> {
                    Rows rows = of(input);
                    return Rels.narrowed(rows.plan, both(input.columns(), rows.keys));
                })
                .toList();
        List<Column> keys = columnsOf(copies(outer));
        return new Rows(new Rel.SetOperation(node.kind(), node.all(), inputs, both(node.columns(), keys)), keys);
    }

    /** The value with the keys in place of the outer columns, and with its windows kept to one outer value. */
    private Scalar bound(Scalar value, List<Column> keys) {
        Scalar own = Scalars.transform(value, part -> keyFor(part, keys));
        return inWindows(
                Rels.mapSubqueries(own, query -> Rels.transformScalars(query, part -> keyFor(part, keys))), keys);
    }

    private Optional<Scalar> keyFor(Scalar part, List<Column> keys) {
        return part instanceof Scalar.Ref ref && outer.contains(ref.column())
                ? Optional.of(new Scalar.Ref(keys.get(outer.indexOf(ref.column()))))
                : Optional.empty();
    }

    private static Scalar inWindows(Scalar value, List<Column> keys) {
        Scalar mapped = Scalars.mapChildren(value, child -> inWindows(child, keys));
        if (!(mapped instanceof Scalar.Over over)) {
            return mapped;
        }
        List<Scalar> apart = keys.stream()
                .map(key -> ComplexKeys.hashable(new Scalar.Ref(key)))
                .toList();
        return new Scalar.Over(over.function(), both(apart, over.partitionBy()), over.orderBy(), over.frame());
    }

    private boolean readsOuter(Rel rel) {
        return !Collections.disjoint(Rels.outerColumns(rel), outer);
    }

    private List<Named> copies(List<Column> columns) {
        return renamed(passed(columns));
    }

    private List<Named> renamed(List<Named> values) {
        return values.stream().map(each -> context.named(each.value())).toList();
    }

    private static List<Named> passed(List<Column> columns) {
        return columns.stream().map(Named::of).toList();
    }

    private static List<Column> columnsOf(List<Named> values) {
        return values.stream().map(Named::column).toList();
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
