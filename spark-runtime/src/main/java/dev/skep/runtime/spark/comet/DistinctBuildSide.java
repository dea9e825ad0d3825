package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.optimizer.BuildRight$;
import org.apache.spark.sql.catalyst.plans.LeftExistence;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.joins.HashJoin;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Drops the repeats from the rows that a semi or anti join looks up. Comet's hash join visits every match where Spark's
 * stops at the first, so keys that are common on both sides would take time that grows with their square.
 */
final class DistinctBuildSide {
    private DistinctBuildSide() {}

    static SparkPlan of(SparkPlan join, SparkPlan rows) {
        if (!(join instanceof HashJoin hashed
                && hashed.buildSide() == BuildRight$.MODULE$
                && LeftExistence.unapply(hashed.joinType()).isDefined()
                && hashed.condition().isEmpty()
                && rows.output().forall(column -> NativeSubset.isSingle(column.dataType())))) {
            return rows;
        }
        Seq<NamedExpression> columns = Scala.<NamedExpression>seq(Scala.list(rows.output()));
        SparkPlan distinct = new HashAggregateExec(
                Option.empty(),
                false,
                Option.empty(),
                columns,
                Scala.seq(List.of()),
                Scala.seq(List.of()),
                0,
                columns,
                rows);
        return Crossings.linkedLike(rows, distinct);
    }
}
