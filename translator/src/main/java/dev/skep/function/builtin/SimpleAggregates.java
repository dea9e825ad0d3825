package dev.skep.function.builtin;

import dev.skep.diagnostic.Span;
import dev.skep.dialect.Behavior;
import dev.skep.function.Casts;
import dev.skep.function.Environment;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.plan.Scalar;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What rewrites may do with count, sum, avg, min and max, which pass over NULL and mind no order of rows. */
public record SimpleAggregates(Environment environment) {
    /**
     * The total of a part of the rows must not overflow, or the others would be summed without it. Up to here a total has
     * its ten further digits, and the quotient for a mean has all the places that the mean keeps.
     */
    private static final int MOST_SPLIT_DIGITS = 24;

    public static boolean include(Scalar value) {
        return Stream.of("count", "sum", "avg", "min", "max").anyMatch(name -> is(value, name));
    }

    public static Scalar.Aggregate countOf(Scalar value) {
        return new Scalar.Aggregate(Builtins.get("count"), List.of(value), false, Primitive.BIGINT);
    }

    /** The same aggregate of just those rows that meet the condition. */
    public static Scalar.Aggregate where(Scalar condition, Scalar.Aggregate call) {
        List<Scalar> args = call.args().isEmpty() ? List.of(Scalar.TRUE) : call.args();
        return new Scalar.Aggregate(
                call.function(),
                args.stream().map(arg -> Calls.onlyIf(condition, arg)).toList(),
                call.distinct(),
                call.type());
    }

    /** Whether it can be computed from aggregates over parts of the rows. */
    public boolean canSplit(Scalar value) {
        if (!include(value) || ((Scalar.Aggregate) value).distinct()) {
            return false;
        } else if (!is(value, "sum") && !is(value, "avg")) {
            return true;
        }
        return !(((Scalar.Aggregate) value).args().get(0).type() instanceof DecimalType decimal)
                || (decimal.precision() <= MOST_SPLIT_DIGITS
                        && !(is(value, "avg") && environment.has(Behavior.MEAN_IS_A_QUOTIENT)));
    }

    /**
     * The aggregate's value, computed in two steps.
     *
     * @param ofParts has an aggregate computed over each part of the rows, and gives its result
     * @param ofWhole has an aggregate computed over those results
     */
    public Scalar split(Scalar.Aggregate call, UnaryOperator<Scalar> ofParts, UnaryOperator<Scalar> ofWhole) {
        if (is(call, "avg")) {
            Scalar value = call.args().get(0);
            // A mean of integers is summed in doubles, which do not wrap.
            Scalar summand = value.type() instanceof DecimalType ? value : Casts.to(value, Primitive.DOUBLE);
            Scalar total = split(aggregate("sum", summand), ofParts, ofWhole);
            return Casts.to(bound("/", total, split(countOf(value), ofParts, ofWhole)), call.type());
        }
        Scalar part = ofParts.apply(call);
        if (is(call, "min") || is(call, "max")) {
            return ofWhole.apply(new Scalar.Aggregate(call.function(), List.of(part), false, call.type()));
        }
        Scalar total = Casts.to(ofWhole.apply(aggregate("sum", part)), call.type());
        return is(call, "count") ? bound("coalesce", total, new Scalar.Constant(0L, Primitive.BIGINT)) : total;
    }

    private Scalar.Aggregate aggregate(String name, Scalar arg) {
        Scalar.Call call = (Scalar.Call) bound(name, arg);
        return new Scalar.Aggregate(call.function(), call.args(), false, call.type());
    }

    private Scalar bound(String name, Scalar... args) {
        return Builtins.get(name).bind(new Invocation(name, List.of(args), Span.STATEMENT, environment));
    }

    private static boolean is(Scalar value, String name) {
        return value instanceof Scalar.Aggregate call && FunctionDef.of(call.function()) == Builtins.get(name);
    }
}
