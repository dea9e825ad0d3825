package dev.skep.lowering.rewrite;

import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.Shape;
import dev.skep.plan.Trait;
import dev.skep.plan.pruning.Conditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** One copy of some rows, with columns of its own, that takes the place of several plans of the same shape. */
final class Reuse {
    private final Map<Column, Column> own = new HashMap<>();
    private final Rel rows;

    /** @param shapes that of the model, and others of the same form */
    Reuse(Rel model, List<Shape> shapes, Rewriting context) {
        List<Column> columns =
                shapes.get(0).columns().stream().map(context::another).toList();
        for (Shape shape : shapes) {
            IntStream.range(0, columns.size())
                    .forEach(i -> own.put(shape.columns().get(i), columns.get(i)));
        }
        this.rows = Shape.renamed(model, this::own);
    }

    Rel rows() {
        return rows;
    }

    /** The copy's column for one of any of the plans. */
    Column own(Column column) {
        return Objects.requireNonNull(own.get(column));
    }

    Scalar own(Scalar value) {
        return Shape.renamed(value, this::own);
    }

    /** Most plans read no table twice, and need no further look. */
    static boolean isConceivable(Rel plan) {
        List<?> tables = Rels.all(plan).stream()
                .filter(Rel.Scan.class::isInstance)
                .map(scan -> ((Rel.Scan) scan).table().name())
                .toList();
        return tables.stream().distinct().count() < tables.size();
    }

    /** Whether the rows are the same at each use, and come in no order on which a use could rely. */
    static boolean isPossible(Rel rows) {
        return Rels.outerColumns(rows).isEmpty() && Rels.all(rows).stream().allMatch(Reuse::isRepeatable);
    }

    private static boolean isRepeatable(Rel node) {
        return !(node instanceof Rel.Transform
                        || node instanceof Rel.Shared
                        || node instanceof Rel.Sort
                        || node instanceof Rel.Distribute
                        || node instanceof Rel.Limit)
                && Rels.scalars(node).stream()
                        .flatMap(value -> Scalars.all(value).stream())
                        .noneMatch(part ->
                                Scalars.calls(part, Trait.NONDETERMINISTIC) || Scalars.calls(part, Trait.STATEFUL));
    }

    /** The rows that meet all of any one list of conditions. */
    static Rel wantedByAny(Rel rows, List<List<Scalar>> conditions) {
        if (conditions.stream().anyMatch(List::isEmpty)) {
            return rows;
        }
        Scalar any =
                new Scalar.Or(conditions.stream().map(Scalars::and).distinct().toList());
        // Spark moves only whole terms below GROUP BY and windows.
        List<Scalar> terms = new ArrayList<>();
        Scalars.columns(any).forEach(column -> terms.addAll(Conditions.on(List.of(any), List.of(column))));
        terms.removeIf(Reuse::mayFail);
        terms.add(any);
        return new Rel.Filter(rows, Scalars.and(terms.stream().distinct().toList()));
    }

    /** A function may fail on the rows that the conditions before it keep out, and so must stay after them. */
    static boolean mayFail(Scalar condition) {
        return Scalars.any(condition, Scalar.Call.class::isInstance);
    }

    static Rel computedOnce(Rel rows) {
        return new Rel.Alias(rows, "reused", Rel.Alias.Origin.REUSED, null, false);
    }

    /** The plan with some nodes replaced. It adds those that it has seen, so that a node in two places stays one. */
    static Rel replaced(Rel node, IdentityHashMap<Rel, Rel> replacements) {
        Rel result = replacements.get(node);
        if (result == null) {
            result = Rels.map(
                    node,
                    input -> replaced(input, replacements),
                    value -> Rels.mapSubqueries(value, query -> replaced(query, replacements)));
            replacements.put(node, result);
        }
        return result;
    }
}
