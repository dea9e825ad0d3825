package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.version.Scala;
import java.io.Serializable;
import org.apache.comet.rules.CometContribScanMarker;
import org.apache.comet.serde.CometOperatorSerde;
import org.apache.comet.shaded.arrow.memory.BufferAllocator;
import org.apache.comet.shaded.arrow.vector.ipc.ArrowReader;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.comet.CometPlan;
import org.apache.spark.sql.comet.CometScanWrapper$;
import org.apache.spark.sql.comet.execution.arrow.CometNativeArrowSource;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Function1;
import scala.Function2;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Copies Spark's rows or vectors into Arrow's, which Comet takes as a source of its own. */
public final class ToArrow extends Crossing implements CometPlan, CometNativeArrowSource, CometContribScanMarker {
    private static final long serialVersionUID = 1L;

    public ToArrow(SparkPlan child) {
        super(child);
    }

    @Override
    Crossing over(SparkPlan changed) {
        return new ToArrow(changed);
    }

    @Override
    public CometOperatorSerde<? extends SparkPlan> scanHandler() {
        return CometScanWrapper$.MODULE$;
    }

    @Override
    public boolean supportsColumnar() {
        return true;
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        return CometNativeArrowSource.super.doExecuteColumnar();
    }

    @Override
    public <T> RDD<T> mapToReaders(
            Function2<String, Function1<BufferAllocator, ArrowReader>, Iterator<T>> use, ClassTag<T> result) {
        if (child().supportsColumnar()) {
            return child().executeColumnar()
                    .mapPartitionsInternal(new Copying<>(new OpenBatch(child().schema()), use), false, result);
        }
        // Spark has wrapped the filter in a stage of generated code, or else left it as it was.
        SparkPlan filter = child().find(FilterExec.class::isInstance).get();
        OpenBatch batch = ((Append) ((FilterExec) filter).condition()).batch();
        return child().execute().mapPartitionsInternal(new Reading<>(batch, use), false, result);
    }

    private record Reading<T>(
            OpenBatch batch, Function2<String, Function1<BufferAllocator, ArrowReader>, Iterator<T>> use)
            implements Function1<Iterator<InternalRow>, Iterator<T>>, Serializable {
        @Override
        public Iterator<T> apply(Iterator<InternalRow> fills) {
            return use.apply("ToArrow", memory -> batch.reader(CollectionConverters.asJava(fills), memory));
        }
    }

    private record Copying<T>(
            OpenBatch batch, Function2<String, Function1<BufferAllocator, ArrowReader>, Iterator<T>> use)
            implements Function1<Iterator<ColumnarBatch>, Iterator<T>>, Serializable {
        @Override
        public Iterator<T> apply(Iterator<ColumnarBatch> read) {
            return use.apply(
                    "ToArrow", memory -> batch.reader(batch.fillsFrom(CollectionConverters.asJava(read)), memory));
        }
    }

    /** The same crossing, ready to run over an operator that gives rows. */
    SparkPlan filledBy(SparkPlan rows) {
        Append append = new Append(Scala.<Expression>seq(Scala.list(rows.output())), new OpenBatch(rows.schema()));
        return mapChildren(unused -> new FilterExec(append, rows));
    }
}
