package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Classic;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.execution.ExplainMode$;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.LogicalRDD$;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Runs frames down to Spark's internal rows, which its public API would first convert, and asks about their plans. */
public final class Executions {
    private Executions() {}

    /**
     * Runs as one SQL execution, which carries the session's settings to the tasks and shows in Spark's UI.
     *
     * @param action gets rows that are each valid only until the next is asked for
     */
    public static <T> T run(Dataset<Row> frame, String label, Function<JavaRDD<InternalRow>, T> action) {
        return execute(frame, label, LostShuffles.areCheckedBy(frame.sparkSession()), Executions::rows, action);
    }

    /** As {@link #run}, for an action that has different jobs compute different partitions. */
    public static <T> T runInParts(Dataset<Row> frame, String label, Function<JavaRDD<InternalRow>, T> action) {
        return execute(frame, label, false, Executions::rows, action);
    }

    /** Whether the frame is known to give the same rows each time that it is computed. */
    public static boolean isRepeatable(Dataset<Row> frame) {
        return LostShuffles.isRepeatable(frame.queryExecution().optimizedPlan());
    }

    /** @param start has no effect but its result, so it can run again if the native engine fails */
    private static <S, T> T execute(
            Dataset<Row> frame,
            String label,
            boolean shufflesAreChecked,
            Function<QueryExecution, S> start,
            Function<S, T> finish) {
        QueryExecution onSpark = frame.queryExecution();
        Optional<QueryExecution> withEngine = EngineChoice.nativePlan(onSpark);
        if (withEngine.isPresent()) {
            AtomicBoolean started = new AtomicBoolean();
            try {
                // The engine's shuffles have no checksums.
                return execute(withEngine.get(), label, false, () -> {
                    S begun = start.apply(withEngine.get());
                    started.set(true);
                    return finish.apply(begun);
                });
            } catch (Exception | LinkageError e) {
                if (started.get() || !EngineChoice.isForSparkToRetry(frame.sparkSession(), e)) {
                    throw e;
                }
            }
        }
        return execute(onSpark, label, shufflesAreChecked, () -> finish.apply(start.apply(onSpark)));
    }

    private static <T> T execute(QueryExecution query, String label, boolean shufflesAreChecked, Supplier<T> work) {
        SparkSession spark = query.sparkSession();
        Supplier<T> execution = () -> SQLExecution.withNewExecutionId(query, Option.apply(label), work::get);
        return shufflesAreChecked || LostShuffles.isRepeatable(query.optimizedPlan())
                ? execution.get()
                : LostShuffles.watching(spark.sparkContext(), execution);
    }

    /** The frame's rows, for an execution that is under way. This runs the shuffles below them at once. */
    public static JavaRDD<InternalRow> rows(Dataset<Row> frame) {
        return rows(frame.queryExecution());
    }

    /** As {@link #rows}, with the native engine if a lost shuffle, which that would not notice, can do no harm. */
    public static JavaRDD<InternalRow> inputRows(Dataset<Row> frame) {
        return isRepeatable(frame) ? run(frame, "input", rows -> rows) : rows(frame);
    }

    private static JavaRDD<InternalRow> rows(QueryExecution query) {
        return query.toRdd().toJavaRDD();
    }

    /** Whether the query ends in a LIMIT of no more rows than these. */
    public static boolean isLimited(Dataset<Row> frame, long most) {
        LogicalPlan plan = frame.queryExecution().optimizedPlan();
        return plan instanceof GlobalLimit && plan.maxRows().exists(rows -> (Long) rows <= most);
    }

    /** All the rows at once. This way a LIMIT reads only as many splits as it needs. */
    public static List<InternalRow> collect(Dataset<Row> frame, String label) {
        return execute(frame, label, false, query -> query.executedPlan().executeCollect(), Arrays::asList);
    }

    public static Dataset<Row> frame(SparkSession spark, JavaRDD<InternalRow> rows, StructType schema) {
        return Classic.frame(spark, rows.rdd(), schema);
    }

    /** A frame of these rows, with the columns and the statistics of another. */
    public static Dataset<Row> frameLike(Dataset<Row> model, JavaRDD<InternalRow> rows) {
        return Classic.frame(model.sparkSession(), (LogicalPlan)
                ScalaDefaults.call(LogicalRDD$.MODULE$, "fromDataset", rows.rdd(), model, false));
    }

    /** Frees the rows that {@code localCheckpoint} has kept. */
    public static void release(Dataset<Row> checkpointed) {
        if (checkpointed.queryExecution().logical() instanceof LogicalRDD checkpoint) {
            release(checkpoint.rdd());
        }
    }

    /** The RDD's own method would warn that a checkpoint cannot be computed again. */
    public static void release(RDD<?> kept) {
        kept.context().unpersistRDD(kept.id(), false);
    }

    /** Whether the query ends in ORDER BY. */
    public static boolean isTotallyOrdered(Dataset<Row> frame) {
        LogicalPlan top = frame.queryExecution().optimizedPlan();
        while (top instanceof Project project) {
            top = project.child();
        }
        return top instanceof Sort sort && sort.global();
    }

    public static double estimatedBytes(Dataset<Row> frame) {
        return frame.queryExecution().optimizedPlan().stats().sizeInBytes().doubleValue();
    }

    /** @param extended whether to show the logical plans too */
    public static String explain(Dataset<Row> frame, boolean extended) {
        return EngineChoice.nativePlan(frame.queryExecution())
                .orElse(frame.queryExecution())
                .explainString(ExplainMode$.MODULE$.fromString(extended ? "extended" : "simple"));
    }

    /** The physical plan alone, without a heading. */
    public static String tree(Dataset<Row> frame) {
        return frame.queryExecution().executedPlan().treeString();
    }
}
