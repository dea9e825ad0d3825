package dev.skep.runtime.spark.version;

import dev.skep.plan.spark.SparkVersion;

/** Which of Skep's jars this is. It names no class of Spark's, so that it loads beside any. */
public final class Build {
    public static final SparkVersion SPARK = SparkVersion.V3_5;

    private Build() {}
}
