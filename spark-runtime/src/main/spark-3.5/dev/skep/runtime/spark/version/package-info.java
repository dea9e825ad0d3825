/** All that differs between Spark 4 and Spark 3.5, and no logic. This is the variant for Spark 3.5 and Scala 2.12. */
package dev.skep.runtime.spark.version;
