package dev.skep.runtime.spark.version;

import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkThrowable;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The classes behind Spark's public Dataset and SparkSession, which Spark 4 keeps in {@code sql.classic}. */
public final class Classic {
    private Classic() {}

    /** The public builder would look for this one by Scala's reflection, which takes half a second to start. */
    public static SparkSession start(SparkConf conf) {
        return org.apache.spark.sql.classic.SparkSession.builder().config(conf).getOrCreate();
    }

    /** The frame's plan as it was built, which may still refer to the columns of an enclosing query. */
    public static LogicalPlan plan(Dataset<Row> frame) {
        return classic(frame).logicalPlan();
    }

    public static Dataset<Row> frame(SparkSession spark, LogicalPlan plan) {
        return org.apache.spark.sql.classic.Dataset.ofRows(classic(spark), plan);
    }

    public static Dataset<Row> frame(SparkSession spark, RDD<InternalRow> rows, StructType schema) {
        return classic(spark).internalCreateDataFrame(rows, schema, false);
    }

    /** For the session's own queries, on the driver and the executors. */
    public static void addJar(SparkSession spark, Path jar) {
        spark.addArtifact(jar.toUri());
    }

    /** The name of Spark's error, such as DIVIDE_BY_ZERO. */
    public static @Nullable String conditionOf(SparkThrowable error) {
        return error.getCondition();
    }

    public static SparkSession copyOf(SparkSession original) {
        return classic(original).cloneSession();
    }

    public static void withResources(SparkSession spark, Runnable work) {
        classic(spark).artifactManager().withResources(() -> {
            work.run();
            return true;
        });
    }

    private static org.apache.spark.sql.classic.Dataset<Row> classic(Dataset<Row> frame) {
        return (org.apache.spark.sql.classic.Dataset<Row>) frame;
    }

    private static org.apache.spark.sql.classic.SparkSession classic(SparkSession spark) {
        return (org.apache.spark.sql.classic.SparkSession) spark;
    }
}
