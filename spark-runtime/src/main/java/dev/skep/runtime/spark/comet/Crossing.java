package dev.skep.runtime.spark.comet;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/** An operator between Spark and Comet, which gives its child's rows in their order. */
abstract class Crossing extends OverOneChild {
    private static final long serialVersionUID = 1L;

    Crossing(SparkPlan child) {
        super(child);
    }

    @Override
    public final Seq<SortOrder> outputOrdering() {
        return child().outputOrdering();
    }

    @Override
    public final RDD<InternalRow> doExecute() {
        return child().execute();
    }
}
