package dev.skep.runtime.spark.comet;

import org.apache.spark.sql.execution.SparkPlan;

/** Comet does not know this operator, and so leaves those above it to Spark. */
public final class ToRows extends Crossing {
    private static final long serialVersionUID = 1L;

    public ToRows(SparkPlan child) {
        super(child);
    }

    @Override
    Crossing over(SparkPlan changed) {
        return new ToRows(changed);
    }
}
