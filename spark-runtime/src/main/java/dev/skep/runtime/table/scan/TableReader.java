package dev.skep.runtime.table.scan;

import dev.skep.catalog.TableDef;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.spark.ScanRelation;
import dev.skep.runtime.spark.Sessions;
import dev.skep.runtime.table.ScanRequest;
import dev.skep.runtime.table.commit.Snapshot;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Builds the scans of one statement. */
public final class TableReader {
    private final StatementContext context;
    private final BucketJoins bucketJoins;

    /** @param plans the statement's plans, which tell whether a join can use a table's buckets */
    public TableReader(StatementContext context, List<Rel> plans) {
        this.context = context;
        List<Rel> nodes =
                plans.stream().flatMap(plan -> Rels.all(plan).stream()).toList();
        this.bucketJoins = new BucketJoins(nodes, table -> isSmall(table, context));
    }

    /** The size of a partitioned table is known only after pruning. */
    private static boolean isSmall(TableDef table, StatementContext context) {
        return !table.isPartitioned() && bytesOf(table, context) <= Sessions.broadcastBytes(context.spark());
    }

    /** The size of the files of a table without partitions. */
    public static long bytesOf(TableDef table, StatementContext context) {
        List<Folder> folder = new Folders(table, context.settings()).whole();
        return Snapshot.read(table, context, snapshot -> DataFiles.of(folder, snapshot, context.hadoop())).stream()
                .mapToLong(FileSplit::length)
                .sum();
    }

    /** A lazy frame of the scan's columns, under their unique names. */
    public Dataset<Row> read(ScanRequest request) {
        Configuration hadoop = context.hadoop();
        return read(request, (folders, snapshot) -> DataFiles.of(folders.get(), snapshot, hadoop));
    }

    public Dataset<Row> read(ScanRequest request, FileChoice choice) {
        SparkSession spark = context.spark();
        bucketJoins.configure(spark.conf());
        return ScanRelation.frame(
                spark, new TableUse(request, context, choice, () -> bucketJoins.groupsOf(request.scan())));
    }

    /** For a scan that is the whole of its plan. */
    public Dataset<Row> read(Rel.Scan scan) {
        return read(new ScanRequest(scan, List.of(scan), List.of(), condition -> functions.lit(true)));
    }
}
