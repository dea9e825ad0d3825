/**
 * Runs joins, aggregates, sorts and shuffles on Apache DataFusion Comet. Skep's scans and functions stay in Java, so
 * Hive's rules are still written once.
 */
package dev.skep.runtime.spark.comet;
