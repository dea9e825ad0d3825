package dev.skep.lowering.rewrite;

import dev.skep.diagnostic.SkepException;
import dev.skep.function.builtin.Calls;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Relational;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalar.Subquery.Kind;
import dev.skep.plan.Scalars;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.types.HiveType.Primitive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Spark 3.5 knows a correlated subquery only as a filtered table, or as one aggregate of that. It refuses most others,
 * and misses the count of no rows in the rest. Each of those is computed for all outer values at once, and joined.
 */
final class SubqueryJoins {
    private final Rewriting context;

    /** This rewrite's own tests for a second row, which count as nondeterministic only so that Spark keeps them. */
    private final Set<Scalar> checks = new HashSet<>();

    private SubqueryJoins(Rewriting context) {
        this.context = context;
    }

    static Rel rewrite(Rel plan, Rewriting context) {
        return context.environment().spark() == SparkVersion.V3_5
                ? Rels.transformUp(plan, new SubqueryJoins(context)::at)
                : plan;
    }

    private Rel at(Rel node) {
        if (node instanceof Rel.Join join) {
            return atJoin(join);
        } else if (Rels.subqueries(node).isEmpty() || Rels.inputs(node).isEmpty()) {
            return node;
        }
        Rel input = Rels.inputs(node).get(0);
        Joined joined = new Joined(input);
        Rel changed = Rels.map(node, UnaryOperator.identity(), joined::replacing);
        if (joined.rows == input) {
            return node;
        }
        changed = Rels.mapInputs(changed, old -> joined.rows);
        return changed.columns().equals(node.columns()) ? changed : Rels.narrowed(changed, node.columns());
    }

    /** In a join's condition, Spark 3.5 takes only a value that is the same for all rows. */
    private Rel atJoin(Rel.Join join) {
        Scalar condition = join.condition();
        if (condition == null
                || !Scalars.any(
                        condition,
                        part -> part instanceof Scalar.Subquery subquery
                                && (subquery.kind() == Kind.IN || isCorrelated(subquery.query())))) {
            return join;
        } else if (join.kind() != Rel.Join.Kind.INNER) {
            throw EveryOuterValue.beyondSpark3("a subquery in the condition of this join");
        }
        return at(new Rel.Filter(new Rel.Join(join.kind(), join.left(), join.right(), null), condition));
    }

    private static boolean isKnownToSpark(Scalar.Subquery subquery) {
        Rel query = subquery.query();
        return !isCorrelated(query) || (subquery.kind() == Kind.VALUE ? isTotal(query) : isFiltered(query));
    }

    private static boolean isTotal(Rel rel) {
        if (rel instanceof Rel.Aggregate total) {
            return total.keys().isEmpty() && readsOnlyItsInput(rel) && isFiltered(total.input());
        }
        return (rel instanceof Rel.Project || rel instanceof Rel.Alias)
                && readsOnlyItsInput(rel)
                && isTotal(Rels.inputs(rel).get(0));
    }

    private static boolean isFiltered(Rel rel) {
        if (!isCorrelated(rel)) {
            return true;
        } else if (rel instanceof Rel.Filter filter) {
            return isFiltered(filter.input())
                    && Scalars.conjuncts(filter.condition()).stream().allMatch(term -> isPlain(term, filter.input()));
        }
        return (rel instanceof Rel.Project || rel instanceof Rel.Alias)
                && readsOnlyItsInput(rel)
                && isFiltered(Rels.inputs(rel).get(0));
    }

    /** A condition may have a subquery or read the outer row, but not both. */
    private static boolean isPlain(Scalar term, Rel input) {
        Rel alone = new Rel.Filter(new Rel.Shared(input.columns()), term);
        return Rels.subqueries(alone).isEmpty() || !isCorrelated(alone);
    }

    private static boolean readsOnlyItsInput(Rel node) {
        List<Column> given = Rels.inputs(node).get(0).columns();
        return Rels.scalars(node).stream()
                .allMatch(value -> given.containsAll(Scalars.columns(value))
                        && !Scalars.any(value, part -> part instanceof Scalar.Over || part instanceof Scalar.Subquery));
    }

    private static boolean isCorrelated(Rel rel) {
        return !Rels.outerColumns(rel).isEmpty();
    }

    private void requireRepeatable(Rel rows) {
        for (Rel node : Rels.all(rows)) {
            if (node instanceof Rel.Transform
                    || (node instanceof Rel.Scan scan && scan.sample() != null)
                    || (node instanceof Rel.Limit limit && !isSorted(limit.input()))
                    || !Rels.scalars(node).stream()
                            .allMatch(value -> checks.contains(value) || Scalars.isDeterministic(value))) {
                throw unrepeatable();
            }
        }
    }

    private static boolean isSorted(Rel rel) {
        return rel instanceof Rel.Project project
                ? isSorted(project.input())
                : rel instanceof Rel.Sort sort && sort.total();
    }

    private static SkepException unrepeatable() {
        return EveryOuterValue.beyondSpark3(
                        "this correlated subquery over rows that may differ when they are read again,")
                .withHint("put the rows of the enclosing query into a temporary table first");
    }

    /** A node's input, which gains the columns that take the place of the node's subqueries. */
    private final class Joined {
        private Rel source;
        private Rel rows;

        Joined(Rel input) {
            this.source = input;
            this.rows = input;
        }

        Scalar replacing(Scalar value) {
            if (value instanceof Scalar.Not not
                    && not.operand() instanceof Scalar.Subquery in
                    && in.kind() == Kind.IN
                    && !isKnownToSpark(in)) {
                return new Scalar.Not(exists(matching(
                        in, test -> new Scalar.Or(List.of(test, new Scalar.IsNull(test, false))))));
            } else if (!(value instanceof Scalar.Subquery subquery) || isKnownToSpark(subquery)) {
                return Scalars.mapChildren(value, this::replacing);
            } else {
                return switch (subquery.kind()) {
                    case VALUE -> valueOf(subquery.query());
                    case EXISTS -> exists(subquery.query());
                    case IN -> exists(matching(subquery, UnaryOperator.identity()));
                };
            }
        }

        /** The rows of an IN that pass the test of their equality with each operand. */
        private Rel matching(Scalar.Subquery in, UnaryOperator<Scalar> test) {
            List<Scalar> terms = new ArrayList<>();
            for (int i = 0; i < in.operands().size(); i++) {
                Scalar listed = new Scalar.Ref(in.query().columns().get(i));
                terms.add(test.apply(new Scalar.Comparison(
                        Relational.EQUAL, asColumn(in.operands().get(i)), listed)));
            }
            return new Rel.Filter(in.query(), Scalars.and(terms));
        }

        private Scalar asColumn(Scalar operand) {
            if (operand instanceof Scalar.Ref || operand instanceof Scalar.Constant) {
                return operand;
            }
            Named computed = context.named(replacing(operand));
            rows = Rels.extended(rows, List.of(computed));
            source = rows;
            return new Scalar.Ref(computed.column());
        }

        private Scalar exists(Rel query) {
            Named count = context.named(Calls.countOfRows());
            join(query, List.of(count));
            return Scalars.isNotNull(new Scalar.Ref(count.column()));
        }

        private Scalar valueOf(Rel query) {
            Named count = context.named(Calls.countOfRows());
            Named first = context.named(
                    Calls.firstValue(new Scalar.Ref(query.columns().get(0))));
            join(query, List.of(count, first));
            Scalar counted = new Scalar.Ref(count.column());
            Scalar atMostOne = new Scalar.Or(List.of(
                    new Scalar.IsNull(counted, false),
                    new Scalar.Comparison(Relational.EQUAL, counted, new Scalar.Constant(1L, Primitive.BIGINT))));
            Named checked = context.named(Calls.requiring(
                    atMostOne,
                    new Scalar.Ref(first.column()),
                    "a subquery that is used as a value gave more than one row"));
            checks.add(checked.value());
            rows = Rels.extended(rows, List.of(checked));
            return new Scalar.Ref(checked.column());
        }

        /** Gives each row these aggregates of the query's rows for it, or NULLs if there are none. */
        private void join(Rel query, List<Named> aggregates) {
            requireRepeatable(source);
            List<Column> outer = Rels.outerColumns(query).stream()
                    .filter(source.columns()::contains)
                    .toList();
            EveryOuterValue.Rows all = new EveryOuterValue(source, outer, context).of(query);
            Rel totals = new Rel.Aggregate(
                    all.plan(), all.keys().stream().map(Named::of).toList(), List.of(), null, aggregates);
            rows = new Rel.Join(Rel.Join.Kind.LEFT_OUTER, rows, totals, EveryOuterValue.same(outer, all.keys()));
        }
    }
}
