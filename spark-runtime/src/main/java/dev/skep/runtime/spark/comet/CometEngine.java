package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.Installation;
import dev.skep.runtime.spark.NativeEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.comet.CometSparkSessionExtensions;
import org.apache.comet.NativeBase;
import org.apache.spark.SparkConf;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/** Plans a query in a session of its own, which alone has Comet's rules. */
public final class CometEngine implements NativeEngine {
    private static final Map<String, String> SETTINGS = Map.of(
            "spark.comet.enabled", "true",
            // Rows become vectors only in ToArrow, which checks their text.
            "spark.comet.shuffle.mode", "native",
            "spark.comet.scan.enabled", "false",
            "spark.comet.convert.oneRowRelation.enabled", "false",
            "spark.comet.convert.broadcastBuildSide.enabled", "false",
            "spark.comet.exec.scalaUDF.codegen.enabled", "false",
            "spark.comet.memory.logInterval", "0");

    private static final String LOG_SETTINGS = "comet.log.file.path";
    private static final long LARGEST_PARTITION = 64 << 20;

    /** How much larger than its compressed shuffle a hash table may be, with room for the operators above it. */
    private static final int HASH_TABLE_GROWTH = 24;

    private final SparkSessionExtensions extensions = new SparkSessionExtensions();

    public CometEngine() throws Throwable {
        if (System.getProperty(LOG_SETTINGS) == null && System.getenv("COMET_LOG_LEVEL") == null) {
            // The library would greet on standard error.
            Path quiet = Installation.temporaryFolder("skep-native").resolve("log4rs.yaml");
            System.setProperty(
                    LOG_SETTINGS,
                    Files.writeString(quiet, "root:\n  level: error\n").toString());
        }
        if (!NativeBase.isLoaded()) {
            throw new UnsatisfiedLinkError("libcomet");
        }
        extensions.injectRuntimeOptimizerRule(spark -> new SmallSorts());
        extensions.injectQueryPostPlannerStrategyRule(spark -> new HashedAggregates());
        extensions.injectQueryStagePrepRule(spark -> LeadingRows.rule());
        extensions.injectQueryStagePrepRule(spark -> new Crossings());
        new CometSparkSessionExtensions().apply(extensions);
        extensions.injectColumnar(spark -> new RunningWindows());
        extensions.injectColumnar(spark -> new CrossingCleanup());
    }

    @Override
    public QueryExecution plan(QueryExecution query) {
        SparkSession spark = sessionLike(query.sparkSession());
        QueryExecution planned = plan(query, spark, true);
        return planned.executedPlan() instanceof AdaptiveSparkPlanExec adaptive
                        && !adaptive.executedPlan().exists(CometEngine::runsStandInInSpark)
                ? planned
                : plan(query, spark, false);
    }

    private static boolean runsStandInInSpark(SparkPlan operator) {
        return operator instanceof BaseAggregateExec
                && operator.expressions()
                        .exists(each -> each.exists(node -> node instanceof CollectSet || node instanceof Percentile));
    }

    private static QueryExecution plan(QueryExecution query, SparkSession spark, boolean standIns) {
        LogicalPlan optimized = spark.withActive(() -> JavaApart.in(query.optimizedPlan(), standIns));
        QueryExecution planned =
                new QueryExecution(
                        spark,
                        query.analyzed(),
                        new QueryPlanningTracker(Option.empty()),
                        query.mode(),
                        query.shuffleCleanupMode(),
                        false) {
                    /** Optimizing again would list the tables' files again. */
                    @Override
                    public LogicalPlan optimizedPlan() {
                        return optimized;
                    }
                };
        planned.assertExecutedPlanPrepared();
        return planned;
    }

    private SparkSession sessionLike(SparkSession model) {
        SparkSession spark = new SparkSession(
                model.sparkContext(),
                Option.apply(model.sharedState()),
                Option.apply(model.sessionState()),
                extensions,
                model.initialSessionOptions(),
                scala.collection.immutable.Map$.MODULE$.empty());
        SQLConf conf = spark.sessionState().conf();
        SETTINGS.forEach(conf::setConfString);
        // A native hash join cannot spill, so it replaces a merge only where the shuffle turned out small enough.
        SparkConf started = model.sparkContext().conf();
        int tasks = model.sparkContext().isLocal()
                ? model.sparkContext().defaultParallelism()
                : started.getInt("spark.executor.cores", 1);
        long partition = Math.min(
                LARGEST_PARTITION, started.getSizeAsBytes("spark.memory.offHeap.size") / tasks / HASH_TABLE_GROWTH);
        for (ConfigEntry<?> entry : List.of(
                SQLConf.ADVISORY_PARTITION_SIZE_IN_BYTES(),
                SQLConf.ADAPTIVE_MAX_SHUFFLE_HASH_JOIN_LOCAL_MAP_THRESHOLD())) {
            if (!conf.contains(entry.key())) {
                conf.setConfString(entry.key(), String.valueOf(partition));
            }
        }
        return spark;
    }
}
