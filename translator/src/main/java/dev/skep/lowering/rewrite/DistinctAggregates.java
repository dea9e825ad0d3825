package dev.skep.lowering.rewrite;

import dev.skep.function.builtin.Calls;
import dev.skep.function.builtin.SimpleAggregates;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Relational;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.pruning.Conditions;
import dev.skep.types.HiveType.Primitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Spark copies each row for each different argument of a DISTINCT aggregate, and once more for the other aggregates.
 * Here, all aggregates such as {@code count(DISTINCT if(c, x, NULL))} share one grouping by {@code x}, in which each
 * group notes the conditions that its rows have met. The other aggregates are computed along with the first grouping.
 */
final class DistinctAggregates {
    /** A grouping id has a bit for each key. */
    private static final int MOST_KEYS = 63;

    /** An argument, as the value that it has where the condition holds. It is NULL elsewhere. */
    private record Guarded(Scalar condition, Scalar value) {
        static Guarded of(Scalar.Aggregate call) {
            Scalar arg = call.args().get(0);
            return Calls.asOnlyIf(arg)
                    .map(parts -> new Guarded(parts.get(0), parts.get(1)))
                    .orElse(new Guarded(Scalar.TRUE, arg));
        }
    }

    private final Rel.Aggregate node;
    private final Rewriting context;
    private final Map<Scalar, Set<Scalar>> conditionsByValue = new LinkedHashMap<>();
    private final Map<Scalar, Named> groupedValues = new LinkedHashMap<>();
    private final Outputs parts;
    private final Outputs wholes;

    private DistinctAggregates(Rel.Aggregate node, Rewriting context) {
        this.node = node;
        this.context = context;
        this.parts = new Outputs(context);
        this.wholes = new Outputs(context);
        distinctCalls(node)
                .map(Guarded::of)
                .forEach(arg -> conditionsByValue
                        .computeIfAbsent(arg.value(), first -> new LinkedHashSet<>())
                        .add(arg.condition()));
    }

    static Rel rewrite(Rel rel, Rewriting context, Predicate<Rel> isLarge) {
        if (!(rel instanceof Rel.Aggregate node) || !canRegroup(node, context)) {
            return rel;
        }
        DistinctAggregates regrouping = new DistinctAggregates(node, context);
        return regrouping.copiesFewerRows() && isLarge.test(node) ? regrouping.regrouped() : rel;
    }

    private static boolean canRegroup(Rel.Aggregate node, Rewriting context) {
        SimpleAggregates simple = new SimpleAggregates(context.environment());
        return node.groupingId() == null
                && distinctCalls(node).count() > 1
                && node.keys().stream().noneMatch(key -> key.column().type().isComplex())
                && node.aggregates().stream()
                        .map(Named::value)
                        .allMatch(call -> simple.canSplit(call) || isSimpleDistinct(call))
                && Rels.outerColumns(node).isEmpty();
    }

    private static boolean isSimpleDistinct(Scalar value) {
        return value instanceof Scalar.Aggregate call
                && call.distinct()
                && SimpleAggregates.include(call)
                && call.args().size() == 1
                && Conditions.isExact(call.args().get(0))
                && Conditions.isMovable(call.args().get(0));
    }

    private static Stream<Scalar.Aggregate> distinctCalls(Rel.Aggregate node) {
        return node.aggregates().stream()
                .flatMap(each -> each.value() instanceof Scalar.Aggregate call && call.distinct()
                        ? Stream.of(call)
                        : Stream.empty());
    }

    private boolean copiesFewerRows() {
        long arguments =
                distinctCalls(node).map(Scalar.Aggregate::args).distinct().count();
        boolean hasOthers = distinctCalls(node).count() < node.aggregates().size();
        return arguments > 1
                && (hasOthers || conditionsByValue.size() < arguments)
                && node.keys().size() + conditionsByValue.size() <= MOST_KEYS;
    }

    private Rel regrouped() {
        List<Named> keys = new ArrayList<>();
        List<Named> finalKeys = new ArrayList<>();
        for (Named key : node.keys()) {
            Named below = context.named(key.value());
            keys.add(below);
            finalKeys.add(new Named(key.column(), new Scalar.Ref(below.column())));
        }
        conditionsByValue.forEach((value, conditions) -> groupedValues.put(
                value,
                context.named(
                        conditions.contains(Scalar.TRUE)
                                ? value
                                : Calls.onlyIf(new Scalar.Or(List.copyOf(conditions)), value))));
        keys.addAll(groupedValues.values());
        List<List<Integer>> sets = groupedValues.size() == 1 ? List.of() : setForEachValue();
        Column id = sets.isEmpty() ? null : context.named(bigint(0)).column();
        Scalar inFirstSet = id == null
                ? Scalar.TRUE
                : new Scalar.Comparison(
                        Relational.EQUAL, new Scalar.Ref(id), bigint(GroupingSets.idOf(sets.get(0), keys.size())));

        List<Named> results = new ArrayList<>();
        finalKeys.forEach(key -> results.add(Named.of(key.column())));
        for (Named each : node.aggregates()) {
            Scalar.Aggregate call = (Scalar.Aggregate) each.value();
            results.add(new Named(each.column(), call.distinct() ? overGroups(call) : split(call, inFirstSet)));
        }
        Rel groups = new Rel.Aggregate(node.input(), keys, sets, id, parts.all());
        return new Rel.Project(new Rel.Aggregate(groups, finalKeys, List.of(), null, wholes.all()), results);
    }

    private List<List<Integer>> setForEachValue() {
        int keys = node.keys().size();
        return IntStream.range(keys, keys + groupedValues.size())
                .mapToObj(value -> IntStream.concat(IntStream.range(0, keys), IntStream.of(value))
                        .boxed()
                        .toList())
                .toList();
    }

    /** Each value now comes once, and is NULL in the groups of the other sets. */
    private Scalar overGroups(Scalar.Aggregate call) {
        Guarded arg = Guarded.of(call);
        Scalar value = new Scalar.Ref(
                Objects.requireNonNull(groupedValues.get(arg.value())).column());
        if (!arg.condition().equals(Scalar.TRUE)
                && Objects.requireNonNull(conditionsByValue.get(arg.value())).size() > 1) {
            Scalar times = parts.add(SimpleAggregates.countOf(Calls.onlyIf(arg.condition(), Scalar.TRUE)));
            value = Calls.onlyIf(new Scalar.Comparison(Relational.GREATER, times, bigint(0)), value);
        }
        return wholes.add(new Scalar.Aggregate(call.function(), List.of(value), false, call.type()));
    }

    private Scalar split(Scalar.Aggregate call, Scalar inFirstSet) {
        return new SimpleAggregates(context.environment())
                .split(call, part -> Calls.onlyIf(inFirstSet, parts.add(part)), wholes::add);
    }

    private static Scalar bigint(long value) {
        return new Scalar.Constant(value, Primitive.BIGINT);
    }
}
