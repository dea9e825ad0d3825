/**
 * All that differs between Spark 4 and Spark 3.5, and no logic. This is the variant for Spark 4. Each class has a twin
 * with the same methods in {@code src/main/spark-3.5}.
 */
package dev.skep.runtime.spark.version;
