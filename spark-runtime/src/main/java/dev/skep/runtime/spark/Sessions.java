package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Classic;
import dev.skep.runtime.spark.version.Scala;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.internal.SQLConf;

/** What Skep needs of a SparkSession beyond its public interface. */
public final class Sessions {
    private Sessions() {}

    /** The running session, or else a new one. */
    public static SparkSession start(SparkConf conf) {
        return Classic.start(conf);
    }

    /** A session with the same views, functions and settings, whose changes the original does not see. */
    public static SparkSession copyOf(SparkSession original) {
        return Classic.copyOf(original);
    }

    /** The same rows, analysed as they are, in a frame that another session plans and runs. */
    public static Dataset<Row> moved(Dataset<Row> frame, SparkSession to) {
        return Classic.frame(to, frame.queryExecution().analyzed());
    }

    /** Files that the work adds to the SparkContext become those of this session. */
    public static void within(SparkSession spark, Runnable work) {
        Classic.withResources(spark, work);
    }

    public static void addJar(SparkSession spark, Path jar) {
        Classic.addJar(spark, jar);
    }

    /** Unlike {@code catalog().listTables()}, this does not open Spark's metastore. */
    public static List<String> temporaryViews(SparkSession spark) {
        return Scala.list(spark.sessionState().catalog().getTempViewNames());
    }

    /** With hive-site.xml, Spark's warehouse folder and the session's own settings. */
    public static Configuration hadoopOf(SparkSession spark) {
        return spark.sessionState().newHadoopConf();
    }

    /** What a SELECT without FROM reads. */
    public static Dataset<Row> oneRow(SparkSession spark) {
        return Classic.frame(spark, new OneRowRelation());
    }

    /** The value that the session has been given for a setting, where {@code conf().get} would give the default. */
    public static Optional<String> assigned(SparkSession spark, String key) {
        return Scala.optional(spark.conf().getAll().get(key));
    }

    /** Has Spark forget the files and columns that it remembers of tables. */
    public static void forgetTables(SparkSession spark) {
        spark.sessionState().catalog().invalidateAllCachedTables();
    }

    /** The size up to which Spark sends a whole table to every task of a join. */
    public static long broadcastBytes(SparkSession spark) {
        return spark.sessionState().conf().autoBroadcastJoinThreshold();
    }

    /** The most that one task of a scan should read. */
    public static long taskBytes(SparkSession spark) {
        return spark.sessionState().conf().filesMaxPartitionBytes();
    }

    /** Whether a setting is on in the session that is planning a query on this thread, which may be a caller's. */
    public static boolean isOnForPlanner(String key) {
        SQLConf planner = SQLConf.get();
        // An older Spark may not know the setting.
        return planner.isModifiable(key) && Boolean.parseBoolean(planner.getConfString(key));
    }
}
