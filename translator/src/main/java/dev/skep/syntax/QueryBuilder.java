package dev.skep.syntax;

import dev.skep.ast.Expr;
import dev.skep.ast.Query;
import dev.skep.ast.Relation;
import dev.skep.ast.Select;
import dev.skep.catalog.Format;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.Rel;
import dev.skep.syntax.grammar.HiveLexer;
import dev.skep.syntax.grammar.HiveParser.FromFirstSelectContext;
import dev.skep.syntax.grammar.HiveParser.GroupByContext;
import dev.skep.syntax.grammar.HiveParser.LimitContext;
import dev.skep.syntax.grammar.HiveParser.NamedWindowContext;
import dev.skep.syntax.grammar.HiveParser.OrderingContext;
import dev.skep.syntax.grammar.HiveParser.ParenthesizedQueryContext;
import dev.skep.syntax.grammar.HiveParser.QueryContext;
import dev.skep.syntax.grammar.HiveParser.QueryTermContext;
import dev.skep.syntax.grammar.HiveParser.ScriptContext;
import dev.skep.syntax.grammar.HiveParser.SelectClauseContext;
import dev.skep.syntax.grammar.HiveParser.SelectContext;
import dev.skep.syntax.grammar.HiveParser.SelectItemContext;
import dev.skep.syntax.grammar.HiveParser.SelectListContext;
import dev.skep.syntax.grammar.HiveParser.SelectTailContext;
import dev.skep.syntax.grammar.HiveParser.SetOperatorContext;
import dev.skep.syntax.grammar.HiveParser.StringContext;
import dev.skep.syntax.grammar.HiveParser.TransformContext;
import dev.skep.syntax.grammar.HiveParser.ValuesContext;
import dev.skep.syntax.grammar.HiveParser.WithContext;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds queries and their blocks. */
final class QueryBuilder {
    private QueryBuilder() {}

    static Query query(QueryContext context) {
        List<QueryTermContext> terms = context.queryTerm();
        List<SetOperatorContext> operators = context.setOperator();
        List<Query.Body> inputs = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            inputs.add(term(terms.get(i), i == terms.size() - 1 ? context.ordering() : null));
            if (i > 0 && (i == operators.size() || !continues(operators.get(i - 1), operators.get(i)))) {
                SetOperatorContext operator = operators.get(i - 1);
                inputs = new ArrayList<>(List.of(
                        new Query.SetOperation(kind(operator), operator.ALL() != null, inputs, Terms.span(operator))));
            }
        }
        return new Query(ctes(context.with()), inputs.get(0), ordering(context.ordering()), Terms.span(context));
    }

    /** Whether the next operator adds an input to the same union, which keeps long chains flat. */
    private static boolean continues(SetOperatorContext previous, SetOperatorContext next) {
        return previous.UNION() != null && next.UNION() != null && (previous.ALL() == null) == (next.ALL() == null);
    }

    private static Rel.SetOperation.Kind kind(SetOperatorContext operator) {
        return switch (operator.kind.getType()) {
            case HiveLexer.UNION -> Rel.SetOperation.Kind.UNION;
            case HiveLexer.INTERSECT -> Rel.SetOperation.Kind.INTERSECT;
            default -> Rel.SetOperation.Kind.EXCEPT;
        };
    }

    static List<Query.Cte> ctes(@Nullable WithContext context) {
        return context == null
                ? List.of()
                : context.cte().stream()
                        .map(cte -> new Query.Cte(
                                Terms.name(cte.identifier()), Terms.names(cte.identifierList()), query(cte.query())))
                        .toList();
    }

    private static Query.Body term(QueryTermContext context, @Nullable OrderingContext following) {
        if (context instanceof SelectContext select) {
            Relation from = select.relations() == null ? null : RelationBuilder.relations(select.relations());
            return select(select.selectClause(), from, select.selectTail(), following);
        } else if (context instanceof FromFirstSelectContext select) {
            Relation from =
                    RelationBuilder.withViews(RelationBuilder.relations(select.relations()), select.lateralView());
            return select(select.selectClause(), from, select.selectTail(), following);
        } else if (context instanceof ValuesContext values) {
            return new Query.Values(
                    values.valuesRow().stream()
                            .map(row -> items(row.selectItem()))
                            .toList(),
                    Terms.span(values));
        }
        return new Query.Nested(query(((ParenthesizedQueryContext) context).query()));
    }

    /** @param following the ordering after the block, where older scripts put the WINDOW clause */
    static Select select(
            SelectClauseContext clause,
            @Nullable Relation from,
            SelectTailContext tail,
            @Nullable OrderingContext following) {
        List<NamedWindowContext> windows = new ArrayList<>(tail.namedWindow());
        if (following != null) {
            windows.addAll(following.namedWindow());
        }
        return new Select(
                clause instanceof SelectListContext list && list.DISTINCT() != null,
                items(clause.getRuleContexts(SelectItemContext.class)),
                clause instanceof TransformContext transform ? script(transform.script()) : null,
                from,
                ExpressionBuilder.optional(tail.where),
                tail.groupBy() == null ? null : groupBy(tail.groupBy()),
                ExpressionBuilder.optional(tail.having),
                WindowBuilder.named(windows),
                ExpressionBuilder.optional(tail.qualify),
                Hints.mapJoined(clause),
                Terms.span(clause));
    }

    static List<Select.Item> items(List<SelectItemContext> contexts) {
        return contexts.stream()
                .map(item -> new Select.Item(
                        ExpressionBuilder.build(item.expression()),
                        item.identifier() == null
                                ? Terms.names(item.identifierList())
                                : List.of(Terms.name(item.identifier()))))
                .toList();
    }

    private static Select.Script script(ScriptContext context) {
        boolean inChunks =
                context.reader != null && Terms.string(context.reader).equals(Format.CHUNK_READER);
        for (StringContext custom : Arrays.asList(context.writer, inChunks ? null : context.reader)) {
            if (custom != null
                    && !Terms.string(custom)
                            .matches("org\\.apache\\.hadoop\\.hive\\.ql\\.exec\\.TextRecord(Reader|Writer)")) {
                throw SkepException.unsupported(
                        Terms.span(custom),
                        "record readers and writers other than Hive's text ones and BinaryRecordReader");
            }
        }
        List<HiveType.Field> columns = context.scriptColumns() == null
                ? List.of()
                : context.scriptColumns().scriptColumn().stream()
                        .map(column -> new HiveType.Field(
                                Terms.name(column.identifier()).text(),
                                column.dataType() == null ? Primitive.STRING : TypeBuilder.build(column.dataType())))
                        .toList();
        return new Select.Script(
                Terms.string(context.command),
                columns,
                Terms.rowFormat(context.in),
                Terms.rowFormat(context.out),
                inChunks);
    }

    private static Select.GroupBy groupBy(GroupByContext context) {
        List<Expr> keys = WindowBuilder.keys(context.expressions());
        if (context.groupingSets() != null) {
            List<List<Expr>> sets = context.groupingSets().groupingSet().stream()
                    .map(set -> set.expression() == null
                            ? List.<Expr>of()
                            : ExpressionBuilder.members(ExpressionBuilder.build(set.expression())))
                    .toList();
            return new Select.GroupBy(Select.GroupBy.Kind.SETS, keys, sets, Terms.span(context));
        }
        Select.GroupBy.Kind kind = context.ROLLUP() != null
                ? Select.GroupBy.Kind.ROLLUP
                : context.CUBE() != null ? Select.GroupBy.Kind.CUBE : Select.GroupBy.Kind.PLAIN;
        return new Select.GroupBy(kind, keys, List.of(), Terms.span(context));
    }

    static Query.Ordering ordering(OrderingContext context) {
        boolean perTask = context.distribute != null || context.sort != null;
        if ((context.cluster != null && (perTask || context.order != null))
                || (context.order != null && context.sort != null)) {
            throw new SkepException(
                    Code.INVALID_QUERY,
                    Terms.span(context),
                    "a query takes only one of ORDER BY, SORT BY and CLUSTER BY, and no DISTRIBUTE BY with CLUSTER BY");
        }
        LimitContext limit = context.limit();
        List<Expr> cluster = WindowBuilder.keys(context.cluster);
        return new Query.Ordering(
                WindowBuilder.sortKeys(context.order),
                cluster.isEmpty() ? WindowBuilder.keys(context.distribute) : cluster,
                cluster.isEmpty() ? WindowBuilder.sortKeys(context.sort) : WindowBuilder.clustered(cluster),
                limit == null
                        ? null
                        : new Query.Limit(
                                limit.offset == null ? 0 : Literals.count(limit.offset), Literals.count(limit.count)));
    }
}
