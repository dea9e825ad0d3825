package dev.skep.runtime.spark.rule;

import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.optimizer.ReorderAssociativeOperator;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Adjusts the optimizer of Skep's own copy of a session. */
public final class Optimizer {
    private static final String EXCLUDED_RULES = "spark.sql.optimizer.excludedRules";

    private Optimizer() {}

    /** Skep's rules run after Spark's own, and so after the scans have been pruned. */
    public static void adjust(SparkSession spark) {
        // To fold the constants of a + b + c ..., this rule takes time that grows with the cube of the chain's length.
        spark.conf()
                .set(
                        EXCLUDED_RULES,
                        ReorderAssociativeOperator.ruleName() + ","
                                + spark.conf().get(EXCLUDED_RULES, ""));
        List<Rule<LogicalPlan>> rules = Scala.list(spark.experimental().extraOptimizations());
        rules.addAll(List.of(
                new NoSampleOfAllRows(),
                new NoShuffleOfOneTask(),
                new BloomFilterBeforeShuffle(),
                new UseDecimalSum()));
        spark.experimental().extraOptimizations_$eq(Scala.seq(rules));
    }
}
