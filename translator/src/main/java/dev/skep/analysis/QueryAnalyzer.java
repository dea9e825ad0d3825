package dev.skep.analysis;

import dev.skep.ast.Name;
import dev.skep.ast.Query;
import dev.skep.ast.Select;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.function.Casts;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import dev.skep.types.Coercion;
import dev.skep.types.HiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Plans a query: its CTEs, set operations and VALUES lists. */
record QueryAnalyzer(Context context) {
    Rel analyze(Query query) {
        Rel plan = new QueryAnalyzer(context.with(query.ctes())).body(query.body(), query.ordering());
        if (query.body() instanceof Query.SetOperation chain && context.views().isEmpty()) {
            context.analysis().outputNames().noteChain(chain, query.ordering(), plan.columns(), context.settings());
        }
        return plan;
    }

    private Rel body(Query.Body body, Query.Ordering ordering) {
        Rel plan;
        if (body instanceof Select select) {
            return new SelectAnalyzer(context, select).analyze(ordering);
        } else if (body instanceof Query.SetOperation operation) {
            plan = setOperation(operation);
        } else if (body instanceof Query.Values values) {
            plan = values(values);
        } else {
            plan = analyze(((Query.Nested) body).query());
        }
        return Ordering.applyToOutputs(plan, ordering, context);
    }

    private Rel setOperation(Query.SetOperation operation) {
        List<Rel> inputs = operation.inputs().stream()
                .map(input -> body(input, Query.Ordering.NONE))
                .toList();
        List<List<Scalar>> rows = inputs.stream()
                .map(input ->
                        input.columns().stream().<Scalar>map(Scalar.Ref::new).toList())
                .toList();
        List<String> names = inputs.get(0).columns().stream().map(Column::name).toList();
        List<Column> columns = commonColumns(
                names, rows, Coercion::forUnion, "the queries of this " + operation.kind(), operation.span());
        context.analysis().outputNames().inherit(inputs.get(0).columns(), columns);
        List<Rel> converted =
                inputs.stream().map(input -> converted(input, columns)).toList();
        return new Rel.SetOperation(operation.kind(), operation.all(), converted, columns);
    }

    private Rel converted(Rel input, List<Column> wanted) {
        List<Column> given = input.columns();
        List<Scalar> values =
                convert(given.stream().<Scalar>map(Scalar.Ref::new).toList(), wanted);
        if (values.stream().allMatch(Scalar.Ref.class::isInstance)) {
            return input;
        }
        return new Rel.Project(
                input,
                IntStream.range(0, given.size())
                        .mapToObj(i -> context.analysis().named(given.get(i).name(), values.get(i)))
                        .toList());
    }

    private Rel values(Query.Values values) {
        ExpressionAnalyzer expressions = new ExpressionAnalyzer(context, Scope.EMPTY, "in VALUES");
        List<List<Scalar>> rows = values.rows().stream()
                .map(row -> row.stream()
                        .map(item -> expressions.analyze(item.value()))
                        .toList())
                .toList();
        List<Select.Item> first = values.rows().get(0);
        List<String> names = IntStream.range(0, first.size())
                .mapToObj(i -> first.get(i).aliases().stream()
                        .map(Name::text)
                        .findFirst()
                        .orElse("col" + (i + 1)))
                .toList();
        List<Column> columns =
                commonColumns(names, rows, Coercion::forBranches, "the rows of this VALUES", values.span());
        return new Rel.Values(
                columns, rows.stream().map(row -> convert(row, columns)).toList());
    }

    private List<Column> commonColumns(
            List<String> names,
            List<List<Scalar>> rows,
            BiFunction<HiveType, HiveType, Optional<HiveType>> rule,
            String what,
            Span span) {
        List<HiveType> types =
                new ArrayList<>(rows.get(0).stream().map(Scalar::type).toList());
        for (List<Scalar> row : rows) {
            if (row.size() != types.size()) {
                throw new SkepException(
                        Code.INVALID_QUERY,
                        span,
                        "%s have %d and %d columns".formatted(what, types.size(), row.size()));
            }
            for (int i = 0; i < types.size(); i++) {
                HiveType soFar = types.get(i);
                HiveType next = row.get(i).type();
                String name = names.get(i);
                types.set(
                        i,
                        rule.apply(soFar, next)
                                .orElseThrow(() -> new SkepException(
                                                Code.TYPE_MISMATCH,
                                                span,
                                                "%s give '%s' the types %s and %s".formatted(what, name, soFar, next))
                                        .withHint("CAST one to the type of the other")));
            }
        }
        return IntStream.range(0, types.size())
                .mapToObj(i -> context.analysis().newColumn(names.get(i), types.get(i)))
                .toList();
    }

    private static List<Scalar> convert(List<Scalar> row, List<Column> columns) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> Casts.to(row.get(i), columns.get(i).type()))
                .toList();
    }
}
