package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.expression.OneFieldProduct;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** An operator with one child, whose columns and partitions it keeps. */
abstract class OverOneChild extends SparkPlan implements OneFieldProduct {
    private static final long serialVersionUID = 1L;

    private final SparkPlan child;

    OverOneChild(SparkPlan child) {
        this.child = child;
    }

    final SparkPlan child() {
        return child;
    }

    abstract OverOneChild over(SparkPlan changed);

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
    public final Object field() {
        return child;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof OverOneChild operator && canEqual(other) && child.equals(operator.child);
    }

    @Override
    public int hashCode() {
        return child.hashCode();
    }
}
