package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.ColumnNodes;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.ListQuery;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** The Columns that {@code org.apache.spark.sql.functions} cannot make, or not on every Spark. */
public final class Nodes {
    private Nodes() {}

    /** Like {@code call_function}, but for operators and DISTINCT too. */
    public static Column call(String name, List<Column> args, boolean distinct) {
        return ColumnNodes.call(name, args, distinct);
    }

    public static Column parameter(String name) {
        return ColumnNodes.parameter(name);
    }

    /** @param parameters each made by {@link #parameter} */
    public static Column lambda(Column body, List<Column> parameters) {
        return ColumnNodes.lambda(body, parameters);
    }

    /** @param value in Spark's internal form */
    public static Column literal(@Nullable Object value, DataType type) {
        return ColumnNodes.column(new Literal(value, type));
    }

    /** In a correlated subquery, a column of the enclosing query. */
    public static Column outer(String name, DataType type) {
        return ColumnNodes.outer(name, type);
    }

    public static Column scalar(Dataset<Row> query) {
        return ColumnNodes.scalar(query);
    }

    public static Column exists(Dataset<Row> query) {
        return ColumnNodes.exists(query);
    }

    /** @param operands one for each column of the query */
    public static Column in(List<Column> operands, Dataset<Row> query) {
        ListQuery listed = ScalaDefaults.construct(ListQuery.class, ColumnNodes.subquery(query));
        return ColumnNodes.column(new InSubquery(
                Scala.seq(operands.stream().map(ColumnNodes::expression).toList()), listed));
    }

    /** Spark recurses over its trees, so thousands of terms must not make a chain. */
    public static Column balanced(String operator, List<Column> terms) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.get(0)
                : call(
                        operator,
                        List.of(
                                balanced(operator, terms.subList(0, half)),
                                balanced(operator, terms.subList(half, terms.size()))),
                        false);
    }
}
