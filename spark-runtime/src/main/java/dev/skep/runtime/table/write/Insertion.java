package dev.skep.runtime.table.write;

import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.TableDef;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.table.commit.Staging;
import dev.skep.runtime.table.commit.Transaction;
import dev.skep.runtime.table.commit.WriteMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Stages the rows of INSERT clauses in a transaction on their table. */
record Insertion(StatementContext context, Transaction transaction, Path root) {
    void into(Write.Table target, boolean arranged, Dataset<Row> frame) throws IOException {
        TableDef table = target.table();
        new WriteGuards(context).requireUnchanged(table);
        List<PartitionDef> existing = Layout.existingPartitions(table, target.staticValues(), context.metastore());
        boolean isStatic =
                target.staticValues().size() == table.partitionColumns().size();
        if (target.ifNotExists() && isStatic && !existing.isEmpty()) {
            return;
        }
        transaction.expect(existing);
        WriteMode mode = target.overwrite() ? WriteMode.INSERT_OVERWRITE : WriteMode.INSERT_INTO;
        Layout layout = Layout.of(table, root, target.staticValues(), existing, mode, context);
        if (table.isMaterializedView()) {
            // A rebuild also empties the partitions for which the query no longer has rows.
            existing.forEach(each -> transaction.destination(each.values(), layout.folderOf(each.values()), mode));
        }
        stage(layout, mode, arranged, frame);
    }

    void intoNew(TableDef table, boolean arranged, Dataset<Row> frame) throws IOException {
        stage(
                Layout.of(table, root, List.of(), List.of(), WriteMode.INSERT_INTO, context),
                WriteMode.INSERT_INTO,
                arranged,
                frame);
    }

    private void stage(Layout layout, WriteMode mode, boolean arranged, Dataset<Row> frame) throws IOException {
        Map<List<String>, List<StagedFile>> byPartition = new LinkedHashMap<>();
        if (!layout.isDynamic()) {
            // Even no rows replace a named partition, or create it.
            byPartition.put(layout.staticValues(), new ArrayList<>());
            check(layout, layout.staticValues(), mode);
        }
        Staging staging = transaction.stage(layout.unusualFolders());
        for (StagedFile file : new WriteJob(context, layout, staging).run(frame, arranged)) {
            byPartition
                    .computeIfAbsent(file.partition(), values -> new ArrayList<>())
                    .add(file);
        }
        layout.requireWithinLimit(byPartition.size());
        if (byPartition.isEmpty()) {
            new WriteGuards(context).requireMayBeEmpty();
        }
        for (Map.Entry<List<String>, List<StagedFile>> partition : byPartition.entrySet()) {
            if (layout.isDynamic()) {
                check(layout, partition.getKey(), mode);
            }
            Transaction.Destination destination =
                    transaction.destination(partition.getKey(), layout.folderOf(partition.getKey()), mode);
            int number = 0;
            for (StagedFile file : partition.getValue()) {
                destination.add(file.name(number++), file.path());
            }
        }
    }

    private void check(Layout layout, List<String> partition, WriteMode mode) throws IOException {
        layout.requireWritable(partition);
        if (!mode.overwrites()) {
            new WriteGuards(context).requireAppendable(layout.table(), layout.folderOf(partition));
        } else if (partition.isEmpty() || !layout.isUsual(partition)) {
            new WriteGuards(context).requireReplaceable(layout.folderOf(partition));
        }
    }
}
