package dev.skep.runtime.spark.comet;

import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.codegen.LazilyGeneratedOrdering;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.window.Partial$;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import scala.collection.immutable.Seq;

/**
 * Thins out the rows of a query for the first few of each group, ahead of its shuffle. Spark sorts them all for that,
 * which is needless where the groups are few and in vain where they are many.
 */
public final class LeadingRows extends OverOneChild {
    private static final long serialVersionUID = 1L;

    /** The expressions are bound, so that Spark finds two copies of one query equal. */
    private record Ranking(Seq<Expression> keys, Seq<SortOrder> order, int limit) implements Serializable {
        Leaders leadersOf(Iterator<InternalRow> rows) {
            return new Leaders(rows, UnsafeProjection.create(keys), new LazilyGeneratedOrdering(order), limit);
        }
    }

    private final Ranking ranking;

    private LeadingRows(SparkPlan child, Ranking ranking) {
        super(child);
        this.ranking = ranking;
    }

    static Rule<SparkPlan> rule() {
        return new Rule<>() {
            @Override
            public SparkPlan apply(SparkPlan plan) {
                SparkPlan node = plan.mapChildren(this::apply);
                return node instanceof ShuffleExchangeExec ? node.mapChildren(LeadingRows::inPlaceOf) : node;
            }
        };
    }

    /** The other ranks keep all rows that tie, which may not fit in memory. */
    private static SparkPlan inPlaceOf(SparkPlan node) {
        if (!(node instanceof WindowGroupLimitExec limit
                && limit.mode() == Partial$.MODULE$
                && limit.rankLikeFunction() instanceof RowNumber
                && limit.child() instanceof SortExec sort
                && !sort.global())) {
            return node;
        }
        var columns = org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(sort.output());
        SparkPlan leading = new LeadingRows(
                sort.child(),
                new Ranking(
                        BindReferences.bindReferences(limit.partitionSpec(), columns),
                        BindReferences.bindReferences(limit.orderSpec(), columns),
                        limit.limit()));
        leading.copyTagsFrom(limit);
        return leading;
    }

    @Override
    OverOneChild over(SparkPlan changed) {
        return new LeadingRows(changed, ranking);
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return child().execute()
                .toJavaRDD()
                .mapPartitions(ranking::leadersOf, true)
                .rdd();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LeadingRows leading && ranking.equals(leading.ranking) && super.equals(other);
    }

    @Override
    public int hashCode() {
        return 31 * super.hashCode() + ranking.limit();
    }
}
