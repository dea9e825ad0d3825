package dev.skep.lowering.rewrite;

import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.pruning.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a run of joins, and the conditions between them. Inner joins may come in any order. A left outer, semi
 * or anti join keeps or drops each row on its left by itself, so it may come anywhere after the tables that it reads.
 */
final class JoinGraph {
    /** How a join finds its pairs, best first. */
    private enum Link {
        KEYS,
        CONDITION,
        NONE
    }

    /** @param outer the join that adds it, unless that is an inner one */
    record Table(Rel rows, Rel.@Nullable Join outer) {}

    /** @param sides the tables that each side reads, if the condition is an equality */
    record Edge(Scalar condition, BitSet tables, List<BitSet> sides) {}

    private record Order(List<Integer> tables, List<Link> links) {}

    private static final Comparator<List<Link>> BY_COST = Comparator.<List<Link>>comparingInt(
                    links -> Collections.frequency(links, Link.NONE))
            .thenComparingInt(links -> Collections.frequency(links, Link.CONDITION));

    private final Rel written;
    private final List<Table> tables = new ArrayList<>();
    private final Map<Column, Integer> owners = new HashMap<>();
    private final JoinTree writtenOrder;
    private final List<Edge> edges;

    /** @param above conditions that are applied to the joins' rows later */
    JoinGraph(Rel joins, List<Scalar> above) {
        this.written = joins;
        this.writtenOrder = collect(joins);
        this.edges = Stream.concat(innerConditions(joins).stream(), above.stream())
                .flatMap(condition -> Stream.concat(Stream.of(condition), sharedTerms(condition)))
                .distinct()
                .filter(condition -> owners.keySet().containsAll(Scalars.columns(condition)))
                .map(this::edge)
                .filter(edge -> edge.tables().cardinality() > 1)
                .toList();
    }

    List<Table> tables() {
        return tables;
    }

    List<Edge> edges() {
        return edges;
    }

    JoinTree writtenOrder() {
        return writtenOrder;
    }

    List<Scalar> innerConditions() {
        return innerConditions(written);
    }

    /** The tables that must come before one that an outer, semi or anti join adds. */
    BitSet requiredBy(int table) {
        Rel.Join outer = tables.get(table).outer();
        Scalar condition = outer == null ? null : outer.condition();
        BitSet read = tablesOf(condition == null ? Set.of() : Scalars.columns(condition));
        read.clear(table);
        return read;
    }

    /** Whether the node is a join that may change its place. */
    static boolean isPart(Rel node) {
        if (!(node instanceof Rel.Join join)
                || join.kind() == Rel.Join.Kind.RIGHT_OUTER
                || join.kind() == Rel.Join.Kind.FULL_OUTER) {
            return false;
        }
        Scalar condition = join.condition();
        if (condition == null) {
            return true;
        }
        Set<Column> fromOutside = Scalars.columns(condition);
        Rels.inputs(join).forEach(input -> input.columns().forEach(fromOutside::remove));
        return fromOutside.isEmpty() && Conditions.isMovable(condition);
    }

    /** The terms in the ON clauses of the run's inner joins. */
    static List<Scalar> innerConditions(Rel node) {
        List<Scalar> terms = new ArrayList<>();
        if (node instanceof Rel.Join join && isPart(join)) {
            terms.addAll(innerConditions(join.left()));
            if (join.kind() == Rel.Join.Kind.INNER) {
                terms.addAll(innerConditions(join.right()));
                Rels.scalars(join).forEach(condition -> terms.addAll(Scalars.conjuncts(condition)));
            }
        }
        return terms;
    }

    /** The joins as they were written, unless another order multiplies fewer tables out. Its columns may be in another order. */
    Rel connectedOrder() {
        List<Link> cost = new ArrayList<>();
        noteLinks(written, cost);
        Order best = null;
        BitSet tried = new BitSet();
        for (int first = 0; first < tables.size() && !cost.stream().allMatch(Link.KEYS::equals); first++) {
            if (tables.get(first).outer() == null && !tried.get(first)) {
                Order order = orderFrom(first);
                if (BY_COST.compare(order.links(), cost) < 0) {
                    best = order;
                    cost = order.links();
                }
                // A table that was reached by keys is no better a start.
                for (int i = 0; i < order.links().size() && order.links().get(i) == Link.KEYS; i++) {
                    tried.set(order.tables().get(i + 1));
                }
            }
        }
        return best == null
                ? written
                : joined(best.tables().stream()
                        .map(JoinTree::of)
                        .reduce((left, right) -> left.with(right, List.of()))
                        .orElseThrow());
    }

    private JoinTree collect(Rel node) {
        if (!(node instanceof Rel.Join join && isPart(join))) {
            return add(new Table(node, null));
        }
        return collect(join.left())
                .with(
                        join.kind() == Rel.Join.Kind.INNER ? collect(join.right()) : add(new Table(join.right(), join)),
                        List.of());
    }

    private JoinTree add(Table table) {
        table.rows().columns().forEach(column -> owners.put(column, tables.size()));
        tables.add(table);
        return JoinTree.of(tables.size() - 1);
    }

    /** {@code a.k = b.k} of {@code (a.k = b.k AND x) OR (a.k = b.k AND y)}. */
    private static Stream<Scalar> sharedTerms(Scalar condition) {
        if (!(condition instanceof Scalar.Or or)) {
            return Stream.empty();
        }
        return Scalars.conjuncts(or.terms().get(0)).stream()
                .filter(term -> or.terms().stream()
                        .allMatch(branch -> Scalars.conjuncts(branch).contains(term)));
    }

    private Edge edge(Scalar condition) {
        List<BitSet> sides =
                condition instanceof Scalar.Comparison test && test.operator().isEquality()
                        ? List.of(tablesOf(Scalars.columns(test.left())), tablesOf(Scalars.columns(test.right())))
                        : List.of();
        return new Edge(condition, tablesOf(Scalars.columns(condition)), sides);
    }

    private BitSet tablesOf(Collection<Column> columns) {
        BitSet found = new BitSet();
        columns.forEach(column -> found.set(Objects.requireNonNull(owners.get(column))));
        return found;
    }

    private void noteLinks(Rel node, List<Link> links) {
        if (node instanceof Rel.Join join && isPart(join)) {
            noteLinks(join.left(), links);
            if (join.kind() == Rel.Join.Kind.INNER) {
                noteLinks(join.right(), links);
                links.add(link(
                        tablesOf(join.left().columns()), tablesOf(join.right().columns())));
            }
        }
    }

    /** Takes, each time, the first of the best linked tables, and so keeps as much as it can of the written order. */
    private Order orderFrom(int first) {
        Order order = new Order(new ArrayList<>(List.of(first)), new ArrayList<>());
        BitSet joined = only(first);
        while (order.tables().size() < tables.size()) {
            int next = -1;
            Link best = null;
            for (int i = joined.nextClearBit(0);
                    i < tables.size() && best != Link.KEYS;
                    i = joined.nextClearBit(i + 1)) {
                Link link = linkTo(joined, i);
                if (link != null && (best == null || link.compareTo(best) < 0)) {
                    best = link;
                    next = i;
                }
            }
            joined.set(next);
            order.tables().add(next);
            order.links().add(Objects.requireNonNull(best));
        }
        return order;
    }

    /** Null if the table cannot be joined yet. An outer join costs the same wherever it stands. */
    private @Nullable Link linkTo(BitSet joined, int table) {
        if (tables.get(table).outer() == null) {
            return link(joined, only(table));
        }
        return isWithin(requiredBy(table), joined) ? Link.KEYS : null;
    }

    private Link link(BitSet left, BitSet right) {
        List<Edge> between = between(left, right);
        boolean hasKeys = between.stream()
                .anyMatch(edge -> edge.sides().stream().anyMatch(side -> isWithin(side, left))
                        && edge.sides().stream().anyMatch(side -> isWithin(side, right))
                        && edge.sides().stream().noneMatch(BitSet::isEmpty));
        if (hasKeys) {
            return Link.KEYS;
        }
        return between.isEmpty() ? Link.NONE : Link.CONDITION;
    }

    private List<Edge> between(BitSet left, BitSet right) {
        BitSet both = (BitSet) left.clone();
        both.or(right);
        return edges.stream()
                .filter(edge -> edge.tables().intersects(right)
                        && edge.tables().intersects(left)
                        && isWithin(edge.tables(), both))
                .toList();
    }

    /** Each condition goes to the join that completes its tables, and a filter takes what is left of the ON clauses. */
    Rel joined(JoinTree order) {
        List<Scalar> unplaced = innerConditions();
        Rel rows = joined(order, unplaced);
        return unplaced.isEmpty() ? rows : new Rel.Filter(rows, Scalars.and(unplaced));
    }

    private Rel joined(JoinTree order, List<Scalar> unplaced) {
        if (order.sides().isEmpty()) {
            return tables.get(order.firstTable()).rows();
        }
        JoinTree left = order.sides().get(0);
        JoinTree right = order.sides().get(1);
        Rel.Join outer =
                right.sides().isEmpty() ? tables.get(right.firstTable()).outer() : null;
        if (outer != null) {
            return new Rel.Join(outer.kind(), joined(left, unplaced), outer.right(), outer.condition());
        }
        List<Scalar> terms = new ArrayList<>(conditionsBetween(left.tables(), right.tables()));
        unplaced.removeAll(terms);
        terms.addAll(order.implied());
        return new Rel.Join(
                Rel.Join.Kind.INNER,
                joined(left, unplaced),
                joined(right, unplaced),
                terms.isEmpty() ? null : Scalars.and(terms));
    }

    List<Scalar> conditionsBetween(BitSet left, BitSet right) {
        return between(left, right).stream().map(Edge::condition).toList();
    }

    private static BitSet only(int table) {
        return JoinTree.of(table).tables();
    }

    private static boolean isWithin(BitSet part, BitSet whole) {
        return part.stream().allMatch(whole::get);
    }
}
