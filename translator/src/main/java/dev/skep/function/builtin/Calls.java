package dev.skep.function.builtin;

import dev.skep.plan.Frame;
import dev.skep.plan.Scalar;
import dev.skep.plan.SortKey;
import dev.skep.types.HiveType.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Calls of built-in functions that analysis and rewrites add to a plan. The arguments already have the right types. */
public final class Calls {
    private Calls() {}

    /** The value where the condition is true, and otherwise NULL. */
    public static Scalar onlyIf(Scalar condition, Scalar value) {
        return condition.equals(Scalar.TRUE)
                ? value
                : new Scalar.Call(Builtins.get("when"), List.of(condition, value), value.type());
    }

    /** The condition and the value of an IF or a CASE that does what {@link #onlyIf} does. */
    public static Optional<List<Scalar>> asOnlyIf(Scalar choice) {
        if (!(choice instanceof Scalar.Call call)
                || Stream.of("if", "when", "case").map(Builtins::get).noneMatch(call.function()::equals)) {
            return Optional.empty();
        }
        List<Scalar> args = call.args();
        boolean elseNull = args.size() == 2
                || (args.size() == 3 && args.get(2) instanceof Scalar.Constant other && other.value() == null);
        return elseNull ? Optional.of(args.subList(0, 2)) : Optional.empty();
    }

    /** The value where the condition is true, and otherwise the other, which has the same type. */
    public static Scalar choice(Scalar condition, Scalar value, Scalar other) {
        return new Scalar.Call(Builtins.get("when"), List.of(condition, value, other), value.type());
    }

    /** The value where the condition is true. Otherwise the statement fails with the message. */
    public static Scalar requiring(Scalar condition, Scalar value, String message) {
        return new Scalar.Call(
                Builtins.get("internal_require"), List.of(value, condition, Scalar.Constant.of(message)), value.type());
    }

    public static Scalar countOfRows() {
        return new Scalar.Aggregate(Builtins.get("count"), List.of(), false, Primitive.BIGINT);
    }

    /** The product of two integers of one type. */
    public static Scalar times(Scalar a, Scalar b) {
        return new Scalar.Call(Builtins.get("*"), List.of(a, b), a.type());
    }

    public static Scalar firstValue(Scalar value) {
        return new Scalar.Aggregate(Builtins.get("first_value"), List.of(value), false, value.type());
    }

    public static Scalar rowNumber(List<Scalar> partitionBy, List<SortKey<Scalar>> orderBy) {
        return ranking("row_number", partitionBy, orderBy);
    }

    public static Scalar denseRank(List<Scalar> partitionBy, List<SortKey<Scalar>> orderBy) {
        return ranking("dense_rank", partitionBy, orderBy);
    }

    private static Scalar ranking(String name, List<Scalar> partitionBy, List<SortKey<Scalar>> orderBy) {
        Scalar.Aggregate function = new Scalar.Aggregate(Builtins.get(name), List.of(), false, Primitive.INT);
        return new Scalar.Over(function, partitionBy, orderBy, Frame.WHOLE_PARTITION);
    }
}
