package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Scala;
import java.util.Arrays;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Option;

/** Has one task read all partitions in their order, which Spark's own {@code coalesce} gives up for locality. */
public record OneTask() implements PartitionCoalescer, Scala.Portable {
    public static JavaRDD<InternalRow> of(JavaRDD<InternalRow> rows) {
        return rows.wrapRDD(rows.rdd().coalesce(1, false, Option.apply(new OneTask()), null));
    }

    @Override
    public PartitionGroup[] coalesce(int most, RDD<?> parent) {
        PartitionGroup all = new PartitionGroup(Option.empty());
        Arrays.stream(parent.partitions()).forEach(all.partitions()::$plus$eq);
        return new PartitionGroup[] {all};
    }
}
