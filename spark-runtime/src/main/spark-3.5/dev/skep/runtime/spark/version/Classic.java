package dev.skep.runtime.spark.version;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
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
import org.apache.spark.util.MutableURLClassLoader;
import org.jspecify.annotations.Nullable;

/** What lies behind Spark's public Dataset and SparkSession, which in Spark 3.5 are one class each. */
public final class Classic {
    private Classic() {}

    public static SparkSession start(SparkConf conf) {
        return SparkSession.builder().config(conf).getOrCreate();
    }

    public static LogicalPlan plan(Dataset<Row> frame) {
        return frame.logicalPlan();
    }

    public static Dataset<Row> frame(SparkSession spark, LogicalPlan plan) {
        return Dataset.ofRows(spark, plan);
    }

    public static Dataset<Row> frame(SparkSession spark, RDD<InternalRow> rows, StructType schema) {
        return spark.internalCreateDataFrame(rows, schema, false);
    }

    /** For the session's own queries, on the driver and the executors. */
    public static void addJar(SparkSession spark, Path jar) {
        spark.sparkContext().addJar(jar.toUri().toString());
        MutableURLClassLoader loader = spark.sharedState().jarClassLoader();
        try {
            loader.addURL(jar.toUri().toURL());
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The name of Spark's error, such as DIVIDE_BY_ZERO. */
    public static @Nullable String conditionOf(SparkThrowable error) {
        return error.getErrorClass();
    }

    public static SparkSession copyOf(SparkSession original) {
        return original.cloneSession();
    }

    /** All sessions share their files. */
    public static void withResources(SparkSession spark, Runnable work) {
        work.run();
    }
}
