package dev.skep.lowering.cost;

import dev.skep.plan.Relational;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import java.util.List;

/** Guesses from the form of a condition alone what share of the rows meets it. */
final class Selectivity {
    private static final double ONE_VALUE = 0.1;
    private static final double RANGE = 0.25;
    private static final double HALF = 0.5;

    /** Conditions are seldom independent, so many of them do not keep ever fewer rows. */
    private static final double LEAST = 0.005;

    private Selectivity() {}

    static double ofAll(List<Scalar> conditions) {
        return Math.max(
                LEAST,
                conditions.stream().distinct().mapToDouble(Selectivity::of).reduce(1, (a, b) -> a * b));
    }

    private static double of(Scalar condition) {
        if (condition instanceof Scalar.And and) {
            return ofAll(and.terms());
        } else if (condition instanceof Scalar.Or or) {
            return 1 - or.terms().stream().mapToDouble(term -> 1 - of(term)).reduce(1, (a, b) -> a * b);
        } else if (condition instanceof Scalar.Not not) {
            return Math.max(ONE_VALUE, 1 - of(not.operand()));
        } else if (condition instanceof Scalar.IsNull test) {
            return test.negated() ? 1 : ONE_VALUE;
        } else if (condition instanceof Scalar.In in) {
            return Math.min(HALF, ONE_VALUE * Math.sqrt(in.items().size()));
        } else if (condition instanceof Scalar.Comparison test) {
            return of(test);
        }
        return condition instanceof Scalar.Between || condition instanceof Scalar.Call ? RANGE : HALF;
    }

    /** An equality of two columns is taken for the key of a join, whose size allows for it already. */
    private static double of(Scalar.Comparison test) {
        if (test.operator().isEquality()) {
            return Scalars.columns(test.left()).isEmpty()
                            || Scalars.columns(test.right()).isEmpty()
                    ? ONE_VALUE
                    : 1;
        }
        return test.operator() == Relational.NOT_EQUAL ? 1 - ONE_VALUE : HALF;
    }
}
