package dev.skep.lowering.cost;

import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import java.util.List;
import java.util.OptionalLong;

/** What a run knows of its tables' sizes. */
public interface ScanSizes {
    /**
     * The stored size of all the scan's columns, unless another system holds them.
     *
     * @param conditions on partition columns. Partitions that fail one do not count
     */
    OptionalLong bytes(Rel.Scan scan, List<Scalar> conditions);

    /** The size up to which Spark sends a whole table to every task of a join. */
    long broadcastBytes();
}
