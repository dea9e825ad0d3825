package dev.skep.lowering.rewrite;

import dev.skep.lowering.cost.Estimates;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.Shape;
import dev.skep.plan.pruning.ColumnUses;
import dev.skep.plan.pruning.Conditions;
import dev.skep.plan.pruning.Demands;
import dev.skep.types.HiveType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Computes a costly CTE, view or subquery once for all its uses. Spark reuses a shuffle only where two uses happen to
 * need the very same rows and columns. So each use gets those that any of them needs, and picks its own from them.
 */
final class ReusedRows {
    /** Each takes another look at the whole plan. */
    private static final int MOST_REUSES = 16;

    private record Use(Rel.Alias node, List<Scalar> conditions) {}

    private final Rel plan;
    private final Rewriting context;
    private final Estimates estimates;
    private final Set<Column> needed;
    private final Set<Column> fromPartitions;
    private final Demands demands = new Demands();
    private final Set<Rel> reused = identities();
    private final List<Use> uses = new ArrayList<>();

    private ReusedRows(Rel plan, Rewriting context) {
        this.plan = plan;
        this.context = context;
        this.estimates = context.estimates(plan);
        this.needed = ColumnUses.needed(plan);
        this.fromPartitions = ColumnUses.fromPartitions(plan);
        collect(plan, List.of());
    }

    static Rel rewrite(Rel plan, Rewriting context) {
        if (!Reuse.isConceivable(plan)) {
            return plan;
        }
        Rel result = plan;
        for (int i = 0; i < MOST_REUSES; i++) {
            Optional<Rel> next = new ReusedRows(result, context).withLargestReused();
            if (next.isEmpty()) {
                break;
            }
            result = next.get();
        }
        return result;
    }

    private Rel collect(Rel node, List<Scalar> above) {
        if (Rels.isReused(node)) {
            return reused.add(node) ? demands.descend(node, above, this::collect) : node;
        } else if (node instanceof Rel.Alias alias && alias.origin() != Rel.Alias.Origin.TABLE) {
            uses.add(new Use(alias, Conditions.on(above, node.columns())));
        }
        return demands.descend(node, above, this::collect);
    }

    private Optional<Rel> withLargestReused() {
        return alike(uses, use -> List.of(use.node().columns().size(), sizeOf(use)))
                .sorted(Comparator.comparingInt(group -> -sizeOf(group.get(0))))
                .filter(group -> group.stream().anyMatch(use -> mayBeCostly(use.node())))
                .flatMap(group ->
                        alike(group, use -> Shape.of(use.node().input()).form()))
                .filter(group -> isWorthReusing(group.get(0).node()))
                .map(group -> group.stream().filter(this::canShare).toList())
                .filter(group -> group.size() > 1)
                .findFirst()
                .map(this::reusing);
    }

    private static Stream<List<Use>> alike(List<Use> uses, Function<Use, Object> key) {
        return uses.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(group -> group.size() > 1);
    }

    private static int sizeOf(Use use) {
        return Rels.all(use.node()).size();
    }

    private static boolean mayBeCostly(Rel node) {
        return shuffles(node, join -> true);
    }

    private boolean isWorthReusing(Rel.Alias node) {
        return Reuse.isPossible(node)
                && context.isLarge(node, estimates)
                && shuffles(
                        node,
                        join -> Rels.inputs(join).stream().map(estimates::of).noneMatch(estimates::isBroadcast));
    }

    /** Rows that need no shuffle are computed again at less cost than they are shuffled. */
    private static boolean shuffles(Rel node, Predicate<Rel.Join> isShuffled) {
        if (node instanceof Rel.Aggregate
                || (node instanceof Rel.SetOperation set && !set.all())
                || (node instanceof Rel.Join join && isShuffled.test(join))
                || Rels.scalars(node).stream().anyMatch(value -> Scalars.any(value, Scalar.Over.class::isInstance))) {
            return true;
        }
        return !Rels.isReused(node) && Rels.inputs(node).stream().anyMatch(input -> shuffles(input, isShuffled));
    }

    /** A shuffle cannot hash maps. And a use that chooses its own partitions, maybe through a join, must keep doing so. */
    private boolean canShare(Use use) {
        List<Column> read = neededOf(use);
        if (read.stream().anyMatch(column -> column.type().contains(HiveType.MapType.class::isInstance))) {
            return false;
        }
        List<Column> choosing = read.stream().filter(fromPartitions::contains).toList();
        if (choosing.isEmpty()) {
            return true;
        }
        Set<Rel> inside = identities();
        inside.addAll(Rels.all(use.node()));
        return !ColumnUses.areTested(
                choosing,
                Rels.all(plan).stream().filter(node -> !inside.contains(node)).toList());
    }

    private List<Column> neededOf(Use use) {
        List<Column> all = use.node().columns();
        List<Column> read = all.stream().filter(needed::contains).toList();
        return read.isEmpty() ? all.subList(0, 1) : read;
    }

    private Rel reusing(List<Use> group) {
        Reuse copy = new Reuse(
                group.get(0).node().input(),
                group.stream().map(use -> Shape.of(use.node().input())).toList(),
                context);
        List<Column> kept = group.stream()
                .flatMap(use -> neededOf(use).stream())
                .map(copy::own)
                .distinct()
                .toList();
        List<List<Scalar>> conditions = group.stream()
                .map(use -> use.conditions().stream().map(copy::own).toList())
                .toList();
        Rel rows = Reuse.computedOnce(Rels.narrowed(Reuse.wantedByAny(copy.rows(), conditions), kept));
        IdentityHashMap<Rel, Rel> replacements = new IdentityHashMap<>();
        for (Use use : group) {
            List<Named> outputs = use.node().columns().stream()
                    .map(column -> new Named(
                            column,
                            kept.contains(copy.own(column))
                                    ? new Scalar.Ref(copy.own(column))
                                    : new Scalar.Constant(null, column.type())))
                    .toList();
            replacements.put(use.node(), Rels.mapInputs(use.node(), input -> new Rel.Project(rows, outputs)));
        }
        return Reuse.replaced(plan, replacements);
    }

    private static Set<Rel> identities() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
