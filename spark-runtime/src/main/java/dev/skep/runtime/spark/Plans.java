package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Classic;
import dev.skep.runtime.spark.version.ColumnNodes;
import dev.skep.runtime.spark.version.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GroupingSets;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.JoinType$;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Except;
import org.apache.spark.sql.catalyst.plans.logical.Intersect;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** Grouping, joins and set operations. Dataset's own methods for them throw inside a correlated subquery. */
public final class Plans {
    private Plans() {}

    /**
     * @param sets positions in {@code keys}; none for a plain GROUP BY
     * @param outputs keys, and aggregates with an alias
     */
    public static Dataset<Row> aggregate(
            Dataset<Row> input, List<Column> keys, List<List<Integer>> sets, List<Column> outputs) {
        List<Expression> grouping = keys.stream().map(ColumnNodes::expression).toList();
        Seq<NamedExpression> named = Scala.seq(outputs.stream()
                .map(output -> (NamedExpression) ColumnNodes.expression(output))
                .toList());
        List<Expression> clause = sets.isEmpty() ? grouping : List.of(groupingSets(grouping, sets));
        return frame(input, ScalaDefaults.construct(Aggregate.class, Scala.seq(clause), named, Classic.plan(input)));
    }

    /** @param kind as {@code Dataset.join} spells it */
    public static Dataset<Row> join(Dataset<Row> left, Dataset<Row> right, @Nullable Column condition, String kind) {
        Option<Expression> on = condition == null ? Option.empty() : Option.apply(ColumnNodes.expression(condition));
        return frame(
                left,
                new Join(Classic.plan(left), Classic.plan(right), JoinType$.MODULE$.apply(kind), on, JoinHint.NONE()));
    }

    public static Dataset<Row> unionAll(List<Dataset<Row>> inputs) {
        return frame(
                inputs.get(0),
                new Union(Scala.seq(inputs.stream().map(Classic::plan).toList()), false, false));
    }

    public static Dataset<Row> intersect(Dataset<Row> left, Dataset<Row> right, boolean all) {
        return frame(left, new Intersect(Classic.plan(left), Classic.plan(right), all));
    }

    public static Dataset<Row> except(Dataset<Row> left, Dataset<Row> right, boolean all) {
        return frame(left, new Except(Classic.plan(left), Classic.plan(right), all));
    }

    /** Shuffles by these columns into tasks of a good size, so that a large group may be split. */
    public static Dataset<Row> rebalance(Dataset<Row> input, List<Column> keys) {
        return input.hint("rebalance", keys.stream().map(ColumnNodes::inHint).toArray());
    }

    private static Expression groupingSets(List<Expression> keys, List<List<Integer>> sets) {
        List<Expression> members = new ArrayList<>();
        List<Seq<Object>> indexes = new ArrayList<>();
        for (List<Integer> set : sets) {
            indexes.add(Scala.seq(IntStream.range(members.size(), members.size() + set.size())
                    .boxed()
                    .toList()));
            set.forEach(key -> members.add(keys.get(key)));
        }
        return new GroupingSets(Scala.seq(indexes), Scala.seq(members), Scala.seq(keys));
    }

    private static Dataset<Row> frame(Dataset<Row> sibling, LogicalPlan plan) {
        return Classic.frame(sibling.sparkSession(), plan);
    }
}
