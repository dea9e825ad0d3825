package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.PlannedScan;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;

/**
 * Scans whose batches are copied to Arrow a column at a time. Comet then filters and joins them too, which spares each
 * query the time that the JVM takes to compile a generated loop.
 */
final class BulkScans {
    private BulkScans() {}

    /** A scan that a join prunes is left out, so that Spark finds the join as it has planned it. */
    static boolean is(SparkPlan node) {
        return node instanceof BatchScanExec scan
                && scan.runtimeFilters().isEmpty()
                && scan.scan() instanceof PlannedScan planned
                && planned.givesPlainArrays();
    }

    /** Whether Comet can compute these rows from such a scan. */
    static boolean leadTo(SparkPlan rows) {
        return is(rows) || isStepAbove(rows);
    }

    /** These rows in Arrow's form. They enter at their scan if they can, and otherwise as they are. */
    static SparkPlan entered(SparkPlan rows) {
        return isStepAbove(rows) ? rows.mapChildren(BulkScans::entered) : new ToArrow(rows);
    }

    private static boolean isStepAbove(SparkPlan node) {
        return (node instanceof ProjectExec || node instanceof FilterExec)
                && leadTo(node.children().head())
                && NativeSubset.has(node);
    }
}
