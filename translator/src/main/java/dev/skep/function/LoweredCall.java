package dev.skep.function;

import dev.skep.dialect.Behavior;
import dev.skep.plan.Scalar;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.Spark;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.types.HiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** What a {@link Lowering} works from: the call, and its arguments already lowered. */
public record LoweredCall(
        String name,
        List<Scalar> operands,
        List<SparkExpr> args,
        boolean distinct,
        boolean windowed,
        HiveType type,
        Environment environment) {

    public SparkExpr arg(int index) {
        return args.get(index);
    }

    public HiveType typeOf(int index) {
        return operands.get(index).type();
    }

    /** The argument's value, if it is a constant other than NULL. */
    public Optional<Object> constant(int index) {
        return operands.get(index) instanceof Scalar.Constant constant
                ? Optional.ofNullable(constant.value())
                : Optional.empty();
    }

    public Optional<String> text(int index) {
        return Constants.text(operands.get(index));
    }

    public Optional<Long> integer(int index) {
        return Constants.integer(operands.get(index));
    }

    public boolean isNonEmptyText(int index) {
        return text(index).filter(text -> !text.isEmpty()).isPresent();
    }

    public TimeForms times() {
        return new TimeForms(environment);
    }

    public List<HiveType> types() {
        return operands.stream().map(Scalar::type).toList();
    }

    /** The call with just two of its arguments. */
    public LoweredCall only(int first, int second) {
        return new LoweredCall(
                name,
                List.of(operands.get(first), operands.get(second)),
                List.of(arg(first), arg(second)),
                distinct,
                windowed,
                type,
                environment);
    }

    /** The arguments, each changed with knowledge of its type. */
    public List<SparkExpr> mapArgs(BiFunction<SparkExpr, HiveType, SparkExpr> change) {
        return IntStream.range(0, args.size())
                .mapToObj(i -> change.apply(arg(i), typeOf(i)))
                .toList();
    }

    /** This call, handed to a method of Skep's jar, with any further arguments after its own. */
    public SparkExpr.RuntimeCall inRuntime(RuntimeMethod method, Scalar.Constant... more) {
        List<SparkExpr> allArgs = new ArrayList<>(args);
        List<HiveType> allTypes = new ArrayList<>(types());
        for (Scalar.Constant constant : more) {
            allArgs.add(new SparkExpr.Literal(constant.value(), constant.type()));
            allTypes.add(constant.type());
        }
        return new SparkExpr.RuntimeCall(method, List.copyOf(allArgs), List.copyOf(allTypes), type, null);
    }

    /** Spark's function in printed code, and in a plan that runs a method that gives the same answers sooner. */
    public SparkExpr quicker(String sparkName, RuntimeMethod method, SparkExpr... given) {
        List<HiveType> givenTypes = IntStream.range(0, given.length)
                .mapToObj(i -> given[i] instanceof SparkExpr.Literal literal ? literal.type() : typeOf(i))
                .toList();
        return environment.isPrinted()
                ? Spark.fn(sparkName, given)
                : new SparkExpr.RuntimeCall(method, List.of(given), givenTypes, type, null);
    }

    /** The same, on the call's own arguments. */
    public SparkExpr quicker(String sparkName, RuntimeMethod method) {
        return environment.isPrinted() ? Spark.fn(sparkName, args) : inRuntime(method);
    }

    public boolean has(Behavior behavior) {
        return environment.has(behavior);
    }
}
