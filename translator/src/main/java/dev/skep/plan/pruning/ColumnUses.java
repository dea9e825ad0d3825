package dev.skep.plan.pruning;

import dev.skep.plan.Column;
import dev.skep.plan.Derivation;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows columns through a whole plan, its subqueries included. */
public final class ColumnUses {
    private ColumnUses() {}

    /** The columns that the plan gives or computes with. Any other is at most renamed, and then dropped. */
    public static Set<Column> needed(Rel plan) {
        List<Column> read = new ArrayList<>(plan.columns());
        Map<Column, List<Column>> renamed = new HashMap<>();
        for (Rel node : Rels.all(plan)) {
            List<Scalar> values = Rels.scalars(node);
            if (node instanceof Rel.Project || isUnionAll(node)) {
                Derivation.of(node).forEach(made -> link(renamed, made.column(), made.from()));
                values = values.stream()
                        .filter(value -> !(value instanceof Scalar.Ref))
                        .toList();
            } else if (node instanceof Rel.SetOperation || node instanceof Rel.Transform || Rels.isReused(node)) {
                Rels.inputs(node).forEach(input -> read.addAll(input.columns()));
            }
            values.forEach(value -> read.addAll(Derivation.sources(value)));
        }
        return reached(read, renamed);
    }

    /** The partition columns of the plan's scans, and those computed from them. */
    public static Set<Column> fromPartitions(Rel plan) {
        List<Rel> nodes = Rels.all(plan);
        List<Column> partitionColumns = new ArrayList<>();
        for (Rel node : nodes) {
            if (node instanceof Rel.Scan scan) {
                partitionColumns.addAll(scan.partitionColumns());
            }
        }
        return computedFrom(partitionColumns, nodes);
    }

    /** Whether a condition in one of the nodes reads one of the columns, or what the nodes compute from them. */
    public static boolean areTested(Collection<Column> columns, List<Rel> nodes) {
        Set<Column> computed = computedFrom(columns, nodes);
        return nodes.stream()
                .filter(node -> node instanceof Rel.Filter || node instanceof Rel.Join)
                .flatMap(node -> Rels.scalars(node).stream())
                .anyMatch(condition -> Derivation.sources(condition).stream().anyMatch(computed::contains));
    }

    /** Aggregates and windows do not count, since no condition on them reaches a table. */
    private static Set<Column> computedFrom(Collection<Column> columns, List<Rel> nodes) {
        Map<Column, List<Column>> users = new HashMap<>();
        nodes.stream()
                .flatMap(node -> Derivation.of(node).stream())
                .filter(made -> made.parts().stream()
                        .noneMatch(part -> part instanceof Scalar.Aggregate || part instanceof Scalar.Over))
                .forEach(made -> made.from().forEach(source -> link(users, source, List.of(made.column()))));
        return reached(columns, users);
    }

    private static boolean isUnionAll(Rel node) {
        return node instanceof Rel.SetOperation set && set.kind() == Rel.SetOperation.Kind.UNION && set.all();
    }

    private static void link(Map<Column, List<Column>> links, Column from, List<Column> to) {
        links.computeIfAbsent(from, first -> new ArrayList<>()).addAll(to);
    }

    private static Set<Column> reached(Collection<Column> start, Map<Column, List<Column>> links) {
        Set<Column> reached = new HashSet<>();
        Deque<Column> pending = new ArrayDeque<>(start);
        while (!pending.isEmpty()) {
            Column column = pending.pop();
            if (reached.add(column)) {
                pending.addAll(links.getOrDefault(column, List.of()));
            }
        }
        return reached;
    }
}
