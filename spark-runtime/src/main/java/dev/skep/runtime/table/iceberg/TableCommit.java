package dev.skep.runtime.table.iceberg;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.IcebergProperties;
import dev.skep.catalog.IcebergProperties.Partitioning;
import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableName;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.table.ScanRequest;
import dev.skep.runtime.table.write.WriteGuards;
import dev.skep.runtime.value.SparkTypes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.PartitionSet;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** All that one statement writes to one table. It fails if what it read or replaces has changed since it began. */
final class TableCommit {
    private final TableDef table;
    private final TableName name;
    private final BaseTable base;
    private final StatementContext context;
    private final MetastorePointer pointer;
    private final List<Write.Table> inserts = new ArrayList<>();
    private final List<NewFiles> staged = new ArrayList<>();
    private final List<Consumer<BaseTable>> checks = new ArrayList<>();
    private final List<Consumer<Transaction>> steps = new ArrayList<>();
    private @Nullable Transaction transaction;

    TableCommit(TableVersion version, StatementContext context) {
        this.table = version.definition();
        this.name = version.name();
        this.base = version.table();
        this.context = context;
        this.pointer = new MetastorePointer(name, UnaryOperator.identity(), context);
    }

    /** Refuses a write that cannot be made, before any row is computed. */
    void announce(Write.OfTable target) {
        int version = base.operations().current().formatVersion();
        if (target instanceof Write.Table into) {
            if (into.ifNotExists()) {
                throw SkepException.unsupported(Span.STATEMENT, "INSERT ... IF NOT EXISTS on an Iceberg table");
            } else if (inserts.stream()
                    .anyMatch(other -> (other.overwrite() || into.overwrite()) && mayOverlap(other, into))) {
                throw new SkepException(
                        Code.INVALID_TARGET,
                        "one clause of this statement may overwrite what another writes to " + name);
            } else if (into.overwrite() && !replacesByFilter(into)) {
                requireReplaceablePartitions();
            }
            inserts.add(into);
        } else if (version != 2) {
            SkepException refusal = SkepException.unsupported(
                    Span.STATEMENT, "UPDATE, DELETE and MERGE in version %d of Iceberg's format".formatted(version));
            throw version == 1
                    ? refusal.withHint("run ALTER TABLE %s SET TBLPROPERTIES ('format-version'='2')".formatted(name))
                    : refusal;
        }
    }

    private static Map<String, String> staticValues(Write.Table into) {
        return IntStream.range(0, into.staticValues().size())
                .boxed()
                .collect(Collectors.toMap(
                        i -> into.table().partitionColumns().get(i).name(), into.staticValues()::get));
    }

    private static boolean mayOverlap(Write.Table one, Write.Table other) {
        Map<String, String> others = staticValues(other);
        return staticValues(one).entrySet().stream()
                .allMatch(each ->
                        others.getOrDefault(each.getKey(), each.getValue()).equals(each.getValue()));
    }

    /** Whether the statement says which rows go, so that they go even if no row comes. */
    private boolean replacesByFilter(Write.Table into) {
        List<Partitioning> fields = IcebergProperties.partitioning(into.table().properties());
        return fields.stream()
                        .filter(field -> into.staticValues().isEmpty()
                                || !field.transform().startsWith("bucket"))
                        .count()
                == into.staticValues().size();
    }

    /** As in Hive: in both cases, old rows would stay or go by chance. */
    private void requireReplaceablePartitions() {
        Snapshot snapshot = base.currentSnapshot();
        if (base.spec().fields().stream()
                .anyMatch(field -> field.transform().toString().startsWith("bucket"))) {
            throw new SkepException(
                            Code.INVALID_TARGET,
                            "INSERT OVERWRITE cannot tell which buckets of %s to replace".formatted(name))
                    .withHint("use MERGE, or DELETE and then INSERT INTO");
        } else if (snapshot != null
                && snapshot.dataManifests(base.io()).stream()
                        .anyMatch(manifest ->
                                manifest.partitionSpecId() != base.spec().specId()
                                        && (manifest.hasAddedFiles() || manifest.hasExistingFiles()))) {
            throw new SkepException(
                            Code.INVALID_TARGET,
                            "INSERT OVERWRITE cannot replace the rows that %s holds under an earlier partition spec"
                                    .formatted(name))
                    .withHint("use MERGE, or DELETE and then INSERT INTO");
        }
    }

    void insert(Write.Table into, Dataset<Row> rows, boolean arranged) {
        Expression named = Bounds.ofPartition(staticValues(into), base.schema());
        NewFiles files = newFiles();
        files.insert(inTableOrder(into, rows), arranged);
        if (files.data().isEmpty()
                && IcebergProperties.partitioning(table.properties()).size()
                        > into.staticValues().size()) {
            new WriteGuards(context).requireMayBeEmpty();
        }
        if (!into.overwrite()) {
            requireChangeable(files);
        }
        if (into.overwrite() && replacesByFilter(into)) {
            steps.add(open -> {
                OverwriteFiles overwrite = open.newOverwrite()
                        .overwriteByRowFilter(named)
                        .validateNoConflictingData()
                        .validateNoConflictingDeletes();
                startingSnapshot().ifPresent(overwrite::validateFromSnapshot);
                files.data().forEach(overwrite::addFile);
                overwrite.commit();
            });
        } else if (into.overwrite() && !files.data().isEmpty()) {
            steps.add(open -> {
                if (open.table().spec().specId() != base.spec().specId()) {
                    throw MetastorePointer.conflict(name, null);
                }
                ReplacePartitions replace =
                        open.newReplacePartitions().validateNoConflictingData().validateNoConflictingDeletes();
                startingSnapshot().ifPresent(replace::validateFromSnapshot);
                files.data().forEach(replace::addFile);
                replace.commit();
            });
        } else if (!files.data().isEmpty()) {
            steps.add(open -> {
                AppendFiles append = open.newAppend();
                files.data().forEach(append::appendFile);
                append.commit();
            });
        }
    }

    /** A PARTITION clause has moved its columns to the end, and left out those with a value. */
    private Dataset<Row> inTableOrder(Write.Table into, Dataset<Row> rows) {
        Map<String, String> fixed = staticValues(into);
        List<String> given = ColumnDef.names(into.table().allColumns()).stream()
                .filter(column -> !fixed.containsKey(column))
                .toList();
        List<Column> values = new ArrayList<>();
        for (ColumnDef column : IcebergTypes.columns(base.schema())) {
            String text = fixed.get(column.name());
            Column value = text == null
                    ? NewFiles.column(rows, given.indexOf(column.name()))
                    : functions
                            .lit(text.equals(PartitionDef.DEFAULT_VALUE) ? null : text)
                            .cast(SparkTypes.of(column.type()));
            values.add(value.as("value" + values.size()));
        }
        return rows.select(values.toArray(Column[]::new));
    }

    /** @param scans those that gave the rows their ids */
    void change(Dataset<Row> rows, List<ScanRequest> scans) throws IOException {
        Expression read = scans.stream()
                .map(scan -> Bounds.of(scan, base.schema()))
                .reduce(Expressions::or)
                .orElse(Expressions.alwaysTrue());
        NewFiles files = newFiles();
        files.change(rows, read);
        if (files.data().isEmpty() && files.deletes().isEmpty()) {
            return;
        }
        requireChangeable(files);
        steps.add(open -> {
            RowDelta delta = open.newRowDelta()
                    .conflictDetectionFilter(read)
                    .validateDataFilesExist(files.deletedFrom())
                    .validateDeletedFiles()
                    .validateNoConflictingDataFiles()
                    .validateNoConflictingDeleteFiles();
            startingSnapshot().ifPresent(delta::validateFromSnapshot);
            files.data().forEach(delta::addRows);
            files.deletes().forEach(delta::addDeletes);
            delta.commit();
        });
    }

    /** In an immutable table, no file may join those of a partition. One under another spec may be of any partition. */
    private void requireChangeable(NewFiles files) {
        if (!WriteGuards.isImmutable(table)) {
            return;
        }
        PartitionSet written = PartitionSet.create(base.specs());
        Stream.<ContentFile<?>>concat(files.data().stream(), files.deletes().stream())
                .forEach(file -> written.add(file.specId(), file.partition()));
        checks.add(latest -> {
            try (CloseableIterable<FileScanTask> tasks = latest.newScan().planFiles()) {
                for (FileScanTask task : tasks) {
                    if (task.spec().specId() != base.spec().specId()
                            || written.contains(task.spec().specId(), task.partition())) {
                        throw WriteGuards.alreadyFilled(table, task.file().location());
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void truncate(Map<String, String> partition) {
        Expression named = Bounds.ofPartition(partition, base.schema());
        steps.add(open -> open.newDelete().deleteFromRowFilter(named).commit());
    }

    private NewFiles newFiles() {
        NewFiles files = new NewFiles(base, context);
        staged.add(files);
        return files;
    }

    private Optional<Long> startingSnapshot() {
        return Optional.ofNullable(base.currentSnapshot()).map(Snapshot::snapshotId);
    }

    void prepare() {
        TableMetadata now = pointer.current();
        if (now == null
                || !Objects.equals(now.uuid(), base.operations().current().uuid())) {
            throw MetastorePointer.conflict(name, null);
        }
        checks.forEach(check -> check.accept(new BaseTable(pointer, name.toString())));
        Transaction open = Transactions.newTransaction(name.toString(), pointer);
        transaction = open;
        explaining(() -> steps.forEach(step -> step.accept(open)));
    }

    void commit() {
        explaining(Objects.requireNonNull(transaction)::commitTransaction);
    }

    private void explaining(Runnable work) {
        try {
            work.run();
        } catch (ValidationException | CommitFailedException e) {
            if (String.valueOf(e.getMessage()).startsWith("Cannot delete file where some, but not all")) {
                throw new SkepException(
                                Code.INVALID_TARGET,
                                "a file of %s, from an earlier partition spec, holds rows of this partition and of others"
                                        .formatted(name),
                                e)
                        .withHint("use DELETE");
            }
            throw MetastorePointer.conflict(name, e);
        }
    }

    void close() {
        if (!pointer.mayHaveCommitted()) {
            staged.forEach(NewFiles::delete);
        }
    }
}
