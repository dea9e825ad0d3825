package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.expression.OneFieldProduct;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** An operator between Spark and Comet, which gives its child's rows in their order. */
abstract class Crossing extends SparkPlan implements OneFieldProduct {
    private static final long serialVersionUID = 1L;

    private final SparkPlan child;

    Crossing(SparkPlan child) {
        this.child = child;
    }

    final SparkPlan child() {
        return child;
    }

    abstract Crossing over(SparkPlan changed);

    @Override
    public final Seq<SparkPlan> children() {
        return Scala.seq(List.of(child));
    }

    @Override
    public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> changed) {
        return over(changed.head());
    }

    @Override
    public final Seq<Attribute> output() {
        return child.output();
    }

    @Override
    public final Partitioning outputPartitioning() {
        return child.outputPartitioning();
    }

    @Override
    public final Seq<SortOrder> outputOrdering() {
        return child.outputOrdering();
    }

    @Override
    public final RDD<InternalRow> doExecute() {
        return child.execute();
    }

    @Override
    public final Object field() {
        return child;
    }

    @Override
    public final boolean equals(Object other) {
        return other instanceof Crossing crossing && canEqual(other) && child.equals(crossing.child);
    }

    @Override
    public final int hashCode() {
        return child.hashCode();
    }
}
