package dev.skep.plan;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Walks and rewrites plans. */
public final class Rels {
    private Rels() {}

    public static List<Rel> inputs(Rel rel) {
        List<Rel> inputs = new ArrayList<>();
        map(rel, input -> noted(input, inputs), UnaryOperator.identity());
        return inputs;
    }

    /** The node's own expressions. */
    public static List<Scalar> scalars(Rel rel) {
        List<Scalar> scalars = new ArrayList<>();
        map(rel, UnaryOperator.identity(), scalar -> noted(scalar, scalars));
        return scalars;
    }

    /** The plans of the subqueries in the node's own expressions. */
    public static List<Rel> subqueries(Rel rel) {
        return scalars(rel).stream()
                .flatMap(scalar -> Scalars.all(scalar).stream())
                .flatMap(scalar ->
                        scalar instanceof Scalar.Subquery subquery ? Stream.of(subquery.query()) : Stream.empty())
                .toList();
    }

    /** The node and every node below it, those of subqueries too, parents first. */
    public static List<Rel> all(Rel rel) {
        List<Rel> found = new ArrayList<>();
        collect(rel, found);
        return found;
    }

    /** The columns that a plan reads and does not make: those of an enclosing query. */
    public static Set<Column> outerColumns(Rel rel) {
        Set<Column> read = new LinkedHashSet<>();
        List<Rel> nodes = all(rel);
        nodes.forEach(node -> scalars(node).forEach(scalar -> read.addAll(Scalars.columns(scalar))));
        nodes.forEach(node -> node.columns().forEach(read::remove));
        return read;
    }

    /** Whether an expression of the node holds a subquery that reads the node's input. */
    public static boolean isCorrelating(Rel node) {
        return subqueries(node).stream().anyMatch(query -> !outerColumns(query).isEmpty());
    }

    public static boolean isReused(Rel node) {
        return node instanceof Rel.Alias alias && alias.origin() == Rel.Alias.Origin.REUSED;
    }

    /** The input's columns, and then some more. */
    public static Rel extended(Rel input, List<Named> more) {
        return more.isEmpty()
                ? input
                : new Rel.Project(
                        input,
                        Stream.concat(input.columns().stream().map(Named::of), more.stream())
                                .toList());
    }

    /** Some of the input's columns. */
    public static Rel narrowed(Rel input, List<Column> kept) {
        return new Rel.Project(input, kept.stream().map(Named::of).toList());
    }

    /** The same node over changed inputs and expressions. */
    public static Rel map(Rel rel, UnaryOperator<Rel> inputs, UnaryOperator<Scalar> scalars) {
        return rel.accept(new Rebuilder(inputs, scalars));
    }

    /** The node over changed inputs, or the very same node if none has changed. */
    public static Rel mapInputs(Rel rel, UnaryOperator<Rel> change) {
        List<Rel> before = inputs(rel);
        List<Rel> after = before.stream().map(change).toList();
        Iterator<Rel> next = after.iterator();
        return IntStream.range(0, before.size()).allMatch(i -> before.get(i) == after.get(i))
                ? rel
                : map(rel, input -> next.next(), UnaryOperator.identity());
    }

    /** The expression with a changed plan for each of its subqueries. */
    public static Scalar mapSubqueries(Scalar value, UnaryOperator<Rel> change) {
        Scalar mapped = Scalars.mapChildren(value, child -> mapSubqueries(child, change));
        return mapped instanceof Scalar.Subquery subquery
                ? new Scalar.Subquery(subquery.kind(), subquery.operands(), change.apply(subquery.query()))
                : mapped;
    }

    /** Applies the rule to each node, those of subqueries too, after the nodes below it. A node in two places stays one. */
    public static Rel transformUp(Rel rel, UnaryOperator<Rel> rule) {
        return transformUp(rel, rule, new IdentityHashMap<>());
    }

    private static Rel transformUp(Rel rel, UnaryOperator<Rel> rule, IdentityHashMap<Rel, Rel> done) {
        Rel result = done.get(rel);
        if (result == null) {
            UnaryOperator<Rel> below = input -> transformUp(input, rule, done);
            result = rule.apply(map(rel, below, value -> mapSubqueries(value, below)));
            done.put(rel, result);
        }
        return result;
    }

    /** Rewrites the expressions of a whole plan, as {@link Scalars#transform} does, in subqueries too. */
    public static Rel transformScalars(Rel rel, Function<Scalar, Optional<Scalar>> rule) {
        return map(rel, input -> transformScalars(input, rule), scalar -> transformDeep(scalar, rule));
    }

    private static Scalar transformDeep(Scalar scalar, Function<Scalar, Optional<Scalar>> rule) {
        return rule.apply(scalar).orElseGet(() -> {
            Scalar mapped = Scalars.mapChildren(scalar, child -> transformDeep(child, rule));
            return mapped instanceof Scalar.Subquery subquery
                    ? new Scalar.Subquery(
                            subquery.kind(), subquery.operands(), transformScalars(subquery.query(), rule))
                    : mapped;
        });
    }

    private static void collect(Rel rel, List<Rel> found) {
        found.add(rel);
        inputs(rel).forEach(input -> collect(input, found));
        subqueries(rel).forEach(query -> collect(query, found));
    }

    private static <T> T noted(T value, List<T> notes) {
        notes.add(value);
        return value;
    }

    private record Rebuilder(UnaryOperator<Rel> input, UnaryOperator<Scalar> scalar) implements Rel.Visitor<Rel> {
        @Override
        public Rel scan(Rel.Scan node) {
            return node;
        }

        @Override
        public Rel shared(Rel.Shared node) {
            return node;
        }

        @Override
        public Rel values(Rel.Values node) {
            return new Rel.Values(
                    node.columns(), node.rows().stream().map(this::each).toList());
        }

        @Override
        public Rel alias(Rel.Alias node) {
            return new Rel.Alias(
                    input.apply(node.input()), node.name(), node.origin(), node.definition(), node.broadcast());
        }

        @Override
        public Rel filter(Rel.Filter node) {
            return new Rel.Filter(input.apply(node.input()), scalar.apply(node.condition()));
        }

        @Override
        public Rel project(Rel.Project node) {
            return new Rel.Project(input.apply(node.input()), named(node.outputs()));
        }

        @Override
        public Rel aggregate(Rel.Aggregate node) {
            return new Rel.Aggregate(
                    input.apply(node.input()),
                    named(node.keys()),
                    node.groupingSets(),
                    node.groupingId(),
                    named(node.aggregates()));
        }

        @Override
        public Rel join(Rel.Join node) {
            Scalar condition = node.condition();
            return new Rel.Join(
                    node.kind(),
                    input.apply(node.left()),
                    input.apply(node.right()),
                    condition == null ? null : scalar.apply(condition));
        }

        @Override
        public Rel setOperation(Rel.SetOperation node) {
            return new Rel.SetOperation(
                    node.kind(), node.all(), node.inputs().stream().map(input).toList(), node.columns());
        }

        @Override
        public Rel generate(Rel.Generate node) {
            return new Rel.Generate(
                    input.apply(node.input()),
                    (Scalar.Call) scalar.apply(node.function()),
                    node.outer(),
                    node.alias(),
                    node.generated());
        }

        @Override
        public Rel transform(Rel.Transform node) {
            return new Rel.Transform(
                    input.apply(node.input()), node.command(), node.toScript(), node.fromScript(), node.columns());
        }

        @Override
        public Rel distribute(Rel.Distribute node) {
            return new Rel.Distribute(input.apply(node.input()), each(node.keys()), node.reducers());
        }

        @Override
        public Rel sort(Rel.Sort node) {
            return new Rel.Sort(
                    input.apply(node.input()),
                    node.keys().stream().map(key -> key.map(scalar)).toList(),
                    node.total());
        }

        @Override
        public Rel limit(Rel.Limit node) {
            return new Rel.Limit(input.apply(node.input()), node.offset(), node.count());
        }

        private List<Scalar> each(List<Scalar> scalars) {
            return scalars.stream().map(scalar).toList();
        }

        private List<Named> named(List<Named> outputs) {
            return outputs.stream()
                    .map(output -> new Named(output.column(), scalar.apply(output.value())))
                    .toList();
        }
    }
}
