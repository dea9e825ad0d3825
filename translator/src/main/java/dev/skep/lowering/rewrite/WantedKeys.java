package dev.skep.lowering.rewrite;

import dev.skep.lowering.cost.Estimates;
import dev.skep.lowering.cost.Size;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.plan.Relational;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.Shape;
import dev.skep.plan.pruning.Conditions;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Spark computes a subquery such as {@code (SELECT avg(n) FROM sales WHERE item = i.id)} for every item that has sales.
 * Where the enclosing query keeps only a few rows of a small table, the subquery now first drops the rows of other keys.
 */
final class WantedKeys {
    /** With more of the table's rows, looking each key up may cost more than it saves. */
    private static final double MOST_KEPT = 0.25;

    private final Rel.Filter outer;
    private final Rewriting context;
    private final Estimates estimates;

    private WantedKeys(Rel.Filter outer, Rewriting context, Estimates estimates) {
        this.outer = outer;
        this.context = context;
        this.estimates = estimates;
    }

    static Rel rewrite(Rel plan, Rewriting context) {
        return Rels.transformUp(
                plan,
                node -> node instanceof Rel.Filter filter && Rels.isCorrelating(filter)
                        ? new WantedKeys(filter, context, context.estimates(plan)).narrowed()
                        : node);
    }

    private Rel narrowed() {
        return Rels.map(outer, UnaryOperator.identity(), value -> Rels.mapSubqueries(value, this::narrowed));
    }

    private Rel narrowed(Rel query) {
        if (query instanceof Rel.Project) {
            return Rels.mapInputs(query, this::narrowed);
        } else if (!(query instanceof Rel.Aggregate total
                && total.input() instanceof Rel.Filter filter
                && Scalars.isDeterministic(filter.condition())
                && Rels.outerColumns(filter.input()).isEmpty())) {
            return query;
        } else {
            return Scalars.conjuncts(filter.condition()).stream()
                    .flatMap(term -> withWantedKeys(filter.input(), term).stream())
                    .findFirst()
                    .map(rows -> Rels.mapInputs(total, input -> new Rel.Filter(rows, filter.condition())))
                    .orElse(query);
        }
    }

    private Optional<Rel> withWantedKeys(Rel rows, Scalar term) {
        if (term instanceof Scalar.Comparison test
                && test.operator() == Relational.EQUAL
                && test.left() instanceof Scalar.Ref left
                && test.right() instanceof Scalar.Ref right
                && left.type().equals(right.type())
                && Conditions.isExact(left)) {
            return withWantedKeys(rows, left.column(), right.column())
                    .or(() -> withWantedKeys(rows, right.column(), left.column()));
        }
        return Optional.empty();
    }

    private Optional<Rel> withWantedKeys(Rel rows, Column own, Column key) {
        Rel table = tablesOf(outer.input())
                .filter(each -> each.columns().contains(key))
                .findAny()
                .orElse(null);
        if (table == null || !rows.columns().contains(own) || !Reuse.isPossible(table)) {
            return Optional.empty();
        }
        List<Scalar> conditions = Conditions.on(Conditions.of(outer.condition()), table.columns());
        Size size = estimates.of(table);
        if (estimates.shareOf(conditions) > MOST_KEPT
                || !estimates.isBroadcast(size)
                || size.rows() > estimates.of(rows).rows()
                || !context.isLarge(rows, estimates)) {
            return Optional.empty();
        }
        Reuse copy = new Reuse(table, List.of(Shape.of(table)), context);
        Rel wanted = new Rel.Filter(copy.rows(), copy.own(Scalars.and(conditions)));
        Scalar matches = new Scalar.Comparison(Relational.EQUAL, new Scalar.Ref(own), new Scalar.Ref(copy.own(key)));
        return Optional.of(new Rel.Join(Rel.Join.Kind.LEFT_SEMI, rows, wanted, matches));
    }

    private static Stream<Rel> tablesOf(Rel rows) {
        return rows instanceof Rel.Join join && join.kind() == Rel.Join.Kind.INNER
                ? Stream.concat(tablesOf(join.left()), tablesOf(join.right()))
                : Stream.of(rows);
    }
}
