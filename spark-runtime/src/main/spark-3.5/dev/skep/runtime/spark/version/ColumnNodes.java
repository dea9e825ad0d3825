package dev.skep.runtime.spark.version;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.UnresolvedNamedLambdaVariable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import scala.Option;
import scala.collection.immutable.Seq;

/** What a Column is made of. In Spark 3.5 that is a Catalyst expression. */
public final class ColumnNodes {
    private ColumnNodes() {}

    public static Column call(String name, List<Column> args, boolean distinct) {
        Seq<Expression> operands = Scala.seq(args.stream().map(Column::expr).toList());
        // Spark 3.5 lists these two among its functions, but cannot call them.
        return new Column(
                switch (name) {
                    case "when" -> CaseWhen.createFromParser(operands);
                    case "in" ->
                        new In(operands.head(), Scala.seq(Scala.list(operands).subList(1, args.size())));
                    default ->
                        new UnresolvedFunction(Scala.seq(List.of(name)), operands, distinct, Option.empty(), false);
                });
    }

    public static Column parameter(String name) {
        return new Column(new UnresolvedNamedLambdaVariable(Scala.seq(List.of(name))));
    }

    public static Column lambda(Column body, List<Column> parameters) {
        List<NamedExpression> variables = parameters.stream()
                .map(parameter -> (NamedExpression) parameter.expr())
                .toList();
        return new Column(new LambdaFunction(body.expr(), Scala.seq(variables), false));
    }

    public static Column column(Expression expression) {
        return new Column(expression);
    }

    public static Expression expression(Column column) {
        return column.expr();
    }

    /** Each frame is analysed as it is built, before there is an enclosing query. So a stand-in holds the place. */
    public static Column outer(String name, DataType type) {
        return new Column(new OuterReference(
                new AttributeReference(name, type, true, Metadata.empty(), NamedExpression.newExprId(), none())));
    }

    /** The frame's plan, for the enclosing query to resolve its {@link #outer} columns. */
    public static LogicalPlan subquery(Dataset<Row> query) {
        return withoutStandIns(query.logicalPlan());
    }

    /** As {@code Dataset.hint} takes it. */
    public static Object inHint(Column column) {
        return column.expr();
    }

    public static Column scalar(Dataset<Row> query) {
        return new Column(new ScalarSubquery(
                subquery(query), none(), NamedExpression.newExprId(), none(), Option.empty(), Option.empty()));
    }

    public static Column exists(Dataset<Row> query) {
        return new Column(new Exists(subquery(query), none(), NamedExpression.newExprId(), none(), Option.empty()));
    }

    private static LogicalPlan withoutStandIns(LogicalPlan plan) {
        return plan.mapChildren(ColumnNodes::withoutStandIns).mapExpressions(ColumnNodes::byName);
    }

    private static Expression byName(Expression expression) {
        return expression instanceof OuterReference standIn
                ? UnresolvedAttribute.quoted(standIn.name())
                : expression.mapChildren(ColumnNodes::byName);
    }

    private static <T> Seq<T> none() {
        return Scala.seq(List.of());
    }
}
