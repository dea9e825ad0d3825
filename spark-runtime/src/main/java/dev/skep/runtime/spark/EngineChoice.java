package dev.skep.runtime.spark;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.spark.SparkException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.internal.SQLConf;

/** Decides whether a query runs with the {@link NativeEngine}, or on Spark alone. */
public final class EngineChoice {
    /** Holds the value of {@code skep.native.engine} among a SparkSession's settings. */
    public static final String MODE = "spark.skep.native.engine";

    private static final String ENGINE = "dev.skep.runtime.spark.comet.CometEngine";
    private static final Logger LOG = LogManager.getLogger(EngineChoice.class);

    /** Below this much input, loading the engine and planning for it take longer than it saves. */
    private static final long LEAST_BYTES = 4 << 20;

    /** Empty where the library does not load on this machine. */
    private static final Supplier<Optional<NativeEngine>> LOADED = Suppliers.memoize(EngineChoice::load);

    private EngineChoice() {}

    /** The query as the engine runs it, if it is to. */
    static Optional<QueryExecution> nativePlan(QueryExecution query) {
        SparkSession spark = query.sparkSession();
        SQLConf conf = spark.sessionState().conf();
        if (mode(conf).equals("never") || !reorders(query.optimizedPlan(), isForced(conf))) {
            return Optional.empty();
        }
        boolean forced = isForced(conf);
        boolean wanted = NativeSetup.isIn(spark.sparkContext().conf())
                && conf.adaptiveExecutionEnabled()
                && (forced || inputBytes(query.optimizedPlan()) >= LEAST_BYTES);
        Optional<NativeEngine> engine = wanted ? LOADED.get() : Optional.empty();
        if (forced && engine.isEmpty()) {
            throw new SkepException(Code.INVALID_SETTING, "the native engine is not available in this Spark")
                    .withHint("SET skep.native.engine=auto");
        }
        try {
            return engine.map(loaded -> loaded.plan(query));
        } catch (RuntimeException | LinkageError e) {
            if (!isForSparkToRetry(spark, e)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    static boolean loads() {
        return LOADED.get().isPresent();
    }

    public static boolean isForced(SQLConf conf) {
        return mode(conf).equals("always");
    }

    private static String mode(SQLConf conf) {
        return conf.getConfString(MODE, "never");
    }

    /** Whether Spark alone might succeed where the engine has failed, before any row of the result was used. */
    static boolean isForSparkToRetry(SparkSession spark, Throwable failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        boolean cancelled = Thread.currentThread().isInterrupted()
                || causes.stream()
                        .anyMatch(cause -> cause instanceof InterruptedException
                                || (cause instanceof SparkException known
                                        && "SPARK_JOB_CANCELLED".equals(known.getErrorClass())));
        boolean retried = causes.stream().anyMatch(NativeEngine.NotUtf8.class::isInstance)
                || (!cancelled
                        && !isForced(spark.sessionState().conf())
                        && causes.stream().noneMatch(SkepException.class::isInstance));
        if (retried) {
            LOG.warn("The query starts again without the native engine", failure);
        }
        return retried;
    }

    /** Whether the plan moves rows between tasks, which is where the engine gains. */
    private static boolean reorders(LogicalPlan plan, boolean forced) {
        return plan.exists(node -> (node instanceof Aggregate aggregate && (forced || !isPlainTotal(aggregate)))
                || node instanceof Join
                || node instanceof org.apache.spark.sql.catalyst.plans.logical.Window
                || node instanceof Sort
                || node instanceof RepartitionByExpression);
    }

    /** Spark's generated loop adds these up in less time than it takes to hand the values over. */
    private static boolean isPlainTotal(Aggregate aggregate) {
        return aggregate.groupingExpressions().isEmpty()
                && !aggregate
                        .expressions()
                        .exists(output -> output.exists(node -> node instanceof AggregateExpression call
                                && (call.isDistinct() || call.aggregateFunction() instanceof ImperativeAggregate)));
    }

    private static double inputBytes(LogicalPlan plan) {
        double unknown = plan.conf().defaultSizeInBytes();
        return Scala.list(plan.collectLeaves()).stream()
                .mapToDouble(leaf -> leaf.stats().sizeInBytes().doubleValue())
                .filter(bytes -> bytes < unknown)
                .sum();
    }

    private static Optional<NativeEngine> load() {
        try {
            return Optional.of(Class.forName(ENGINE)
                    .asSubclass(NativeEngine.class)
                    .getConstructor()
                    .newInstance());
        } catch (ReflectiveOperationException | LinkageError e) {
            LOG.warn("The native engine does not load here", e);
            return Optional.empty();
        }
    }
}
