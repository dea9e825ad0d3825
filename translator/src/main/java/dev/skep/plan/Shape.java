package dev.skep.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A plan apart from its names. Two uses of a CTE or a view have equal forms, and so has a subquery that is written twice.
 *
 * @param columns all those in the plan. The plans of one form have corresponding columns at each position
 */
public record Shape(Rel form, List<Column> columns) {
    public static Shape of(Rel plan) {
        Map<Column, Column> numbered = new LinkedHashMap<>();
        Rel form = renamed(
                Rels.transformUp(plan, Shape::withoutName),
                column -> numbered.computeIfAbsent(column, first -> new Column(numbered.size(), "", column.type())));
        return new Shape(form, List.copyOf(numbered.keySet()));
    }

    /** The plan with another column in the place of each. */
    public static Rel renamed(Rel plan, UnaryOperator<Column> change) {
        return Rels.transformUp(
                plan,
                node -> withOwnColumns(
                        Rels.map(node, UnaryOperator.identity(), value -> renamed(value, change)), change));
    }

    /** Its subqueries stay as they are. */
    public static Scalar renamed(Scalar value, UnaryOperator<Column> change) {
        return Scalars.transform(
                value,
                part -> part instanceof Scalar.Ref ref
                        ? Optional.of(new Scalar.Ref(change.apply(ref.column())))
                        : Optional.empty());
    }

    private static Rel withoutName(Rel node) {
        return node instanceof Rel.Alias alias && !alias.broadcast() && !Rels.isReused(node) ? alias.input() : node;
    }

    private static Rel withOwnColumns(Rel node, UnaryOperator<Column> change) {
        if (node instanceof Rel.Scan scan) {
            return new Rel.Scan(scan.table(), each(scan.columns(), change), scan.sample());
        } else if (node instanceof Rel.Values values) {
            return new Rel.Values(each(values.columns(), change), values.rows());
        } else if (node instanceof Rel.Shared shared) {
            return new Rel.Shared(each(shared.columns(), change));
        } else if (node instanceof Rel.Project project) {
            return new Rel.Project(project.input(), named(project.outputs(), change));
        } else if (node instanceof Rel.Aggregate groups) {
            Column id = groups.groupingId();
            return new Rel.Aggregate(
                    groups.input(),
                    named(groups.keys(), change),
                    groups.groupingSets(),
                    id == null ? null : change.apply(id),
                    named(groups.aggregates(), change));
        } else if (node instanceof Rel.SetOperation set) {
            return new Rel.SetOperation(set.kind(), set.all(), set.inputs(), each(set.columns(), change));
        } else if (node instanceof Rel.Generate rows) {
            return new Rel.Generate(
                    rows.input(), rows.function(), rows.outer(), rows.alias(), each(rows.generated(), change));
        } else if (node instanceof Rel.Transform pipe) {
            return new Rel.Transform(
                    pipe.input(), pipe.command(), pipe.toScript(), pipe.fromScript(), each(pipe.columns(), change));
        }
        return node;
    }

    private static List<Column> each(List<Column> columns, UnaryOperator<Column> change) {
        return columns.stream().map(change).toList();
    }

    private static List<Named> named(List<Named> outputs, UnaryOperator<Column> change) {
        return outputs.stream()
                .map(output -> new Named(change.apply(output.column()), output.value()))
                .toList();
    }
}
