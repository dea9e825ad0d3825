package dev.skep.runtime.spark.version;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.classic.ColumnNodeToExpressionConverter$;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.apache.spark.sql.internal.LambdaFunction;
import org.apache.spark.sql.internal.UnresolvedFunction;
import org.apache.spark.sql.internal.UnresolvedNamedLambdaVariable;
import org.apache.spark.sql.types.DataType;

/** What a Column is made of. In Spark 4 that is a tree of its own. */
public final class ColumnNodes {
    private ColumnNodes() {}

    public static Column call(String name, List<Column> args, boolean distinct) {
        return new Column(new UnresolvedFunction(
                name,
                Scala.seq(args.stream().map(Column::node).toList()),
                distinct,
                false,
                false,
                CurrentOrigin.get()));
    }

    public static Column parameter(String name) {
        return new Column(new UnresolvedNamedLambdaVariable(name, CurrentOrigin.get()));
    }

    public static Column lambda(Column body, List<Column> parameters) {
        List<UnresolvedNamedLambdaVariable> variables = parameters.stream()
                .map(parameter -> (UnresolvedNamedLambdaVariable) parameter.node())
                .toList();
        return new Column(new LambdaFunction(body.node(), Scala.seq(variables), CurrentOrigin.get()));
    }

    public static Column column(Expression expression) {
        return ExpressionUtils.column(expression);
    }

    public static Expression expression(Column column) {
        return ColumnNodeToExpressionConverter$.MODULE$.apply(column.node());
    }

    public static Column outer(String name, DataType type) {
        return new Column(name).outer();
    }

    /** The frame's plan, for the enclosing query to resolve its {@link #outer} columns. */
    public static LogicalPlan subquery(Dataset<Row> query) {
        return Classic.plan(query);
    }

    /** As {@code Dataset.hint} takes it. */
    public static Object inHint(Column column) {
        return column;
    }

    public static Column scalar(Dataset<Row> query) {
        return query.scalar();
    }

    public static Column exists(Dataset<Row> query) {
        return query.exists();
    }
}
