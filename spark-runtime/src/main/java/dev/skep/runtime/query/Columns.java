package dev.skep.runtime.query;

import static org.apache.spark.sql.functions.col;

import dev.skep.plan.Frame;
import dev.skep.plan.Rel;
import dev.skep.plan.SortKey;
import dev.skep.plan.spark.Spark;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.plan.spark.SparkExprs;
import dev.skep.runtime.function.RuntimeFunctions;
import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.spark.Nodes;
import dev.skep.runtime.spark.expression.RuntimeCalls;
import dev.skep.runtime.value.InternalValues;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;

/**
 * Makes Spark Columns of lowered expressions.
 *
 * @param outer the columns of an enclosing query, in a correlated subquery
 */
record Columns(Set<dev.skep.plan.Column> outer, Function<Rel, Dataset<Row>> subqueries, Settings settings)
        implements SparkExpr.Visitor<Column> {
    Column of(SparkExpr expression) {
        return expression.accept(this);
    }

    List<Column> of(List<SparkExpr> expressions) {
        return expressions.stream().map(this::of).toList();
    }

    Column sorted(SortKey<SparkExpr> key) {
        Column column = of(key.key());
        if (key.ascending()) {
            return key.nullsFirst() ? column.asc_nulls_first() : column.asc_nulls_last();
        }
        return key.nullsFirst() ? column.desc_nulls_first() : column.desc_nulls_last();
    }

    Column generator(SparkExpr function, boolean keepsEmpty) {
        if (function instanceof SparkExpr.Builtin builtin) {
            return Nodes.call(builtin.name() + (keepsEmpty ? "_outer" : ""), of(builtin.args()), false);
        }
        SparkExpr.RuntimeCall call = (SparkExpr.RuntimeCall) function;
        return RuntimeCalls.generator(RuntimeFunctions.of(site(call)), site(call), of(call.args()), keepsEmpty);
    }

    @Override
    public Column literal(SparkExpr.Literal node) {
        return Nodes.literal(InternalValues.of(node.value(), node.type()), SparkTypes.of(node.type()));
    }

    @Override
    public Column ref(SparkExpr.Ref node) {
        String name = node.column().uniqueName();
        return outer.contains(node.column())
                ? Nodes.outer(name, SparkTypes.of(node.column().type()))
                : col(name);
    }

    @Override
    public Column cast(SparkExpr.Cast node) {
        return of(node.operand()).cast(SparkTypes.of(node.type()));
    }

    @Override
    public Column builtin(SparkExpr.Builtin node) {
        if (node.name().equals(Spark.PARAMETER)) {
            return Nodes.parameter(
                    String.valueOf(((SparkExpr.Literal) node.args().get(0)).value()));
        }
        Optional<SparkExpr.Subquery> negated = SparkExprs.negatedIn(node);
        if (negated.isPresent()) {
            return notIn(negated.get());
        }
        List<Column> args = of(node.args());
        return switch (node.name()) {
            case Spark.LAMBDA -> Nodes.lambda(args.get(0), args.subList(1, args.size()));
            case "and", "or" -> Nodes.balanced(node.name(), args);
            case "<>", "!=" -> args.get(0).notEqual(args.get(1));
            default -> Nodes.call(node.name(), args, false);
        };
    }

    private Column notIn(SparkExpr.Subquery in) {
        Column operand = of(in.operands().get(0));
        Dataset<Row> query = subqueries.apply(in.query());
        // NULL is not in a subquery of no rows. Outside ANSI mode, Spark says otherwise of a NULL that it can foresee
        // (SPARK-44550). Printed code turns that off by a setting, which would not bind a caller's session.
        return functions.not(Nodes.in(List.of(RuntimeCalls.unfolded(operand)), query));
    }

    @Override
    public Column when(SparkExpr.When node) {
        List<Column> args = new ArrayList<>();
        node.branches().forEach(branch -> args.addAll(List.of(of(branch.condition()), of(branch.value()))));
        Optional.ofNullable(node.otherwise()).map(this::of).ifPresent(args::add);
        return Nodes.call("when", args, false);
    }

    @Override
    public Column field(SparkExpr.Field node) {
        return of(node.operand()).getField(node.name());
    }

    @Override
    public Column runtime(SparkExpr.RuntimeCall node) {
        return RuntimeCalls.scalar(RuntimeFunctions.of(site(node)), site(node), of(node.args()));
    }

    private CallSite site(SparkExpr.RuntimeCall call) {
        return new CallSite(call.name(), call.argTypes(), call.type(), settings);
    }

    @Override
    public Column aggregate(SparkExpr.Aggregate node) {
        if (node.function() instanceof SparkExpr.Builtin builtin) {
            return Nodes.call(builtin.name(), of(builtin.args()), node.distinct());
        }
        SparkExpr.RuntimeCall call = (SparkExpr.RuntimeCall) node.function();
        return RuntimeCalls.aggregate(RuntimeFunctions.of(site(call)), site(call), of(call.args()), node.distinct());
    }

    @Override
    public Column over(SparkExpr.Over node) {
        WindowSpec window = Window.partitionBy(of(node.partitionBy()).toArray(Column[]::new))
                .orderBy(node.orderBy().stream().map(this::sorted).toArray(Column[]::new));
        Frame frame = node.frame();
        if (frame != null) {
            window = frame.unit() == Frame.Unit.ROWS
                    ? window.rowsBetween(frame.start(), frame.end())
                    : window.rangeBetween(frame.start(), frame.end());
        }
        return aggregate(node.function()).over(window);
    }

    @Override
    public Column subquery(SparkExpr.Subquery node) {
        Dataset<Row> query = subqueries.apply(node.query());
        return switch (node.kind()) {
            case VALUE -> Nodes.scalar(query);
            case EXISTS -> Nodes.exists(query);
            case IN -> Nodes.in(of(node.operands()), query);
        };
    }
}
