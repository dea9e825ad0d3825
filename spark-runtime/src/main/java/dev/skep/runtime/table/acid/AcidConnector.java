package dev.skep.runtime.table.acid;

import dev.skep.bound.Bound;
import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.PartitionNames;
import dev.skep.catalog.Storage;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.catalog.TableName;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.Custodian;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.metastore.EmbeddedTransactions;
import dev.skep.runtime.metastore.ServerTransactions;
import dev.skep.runtime.metastore.Transactions.Intent;
import dev.skep.runtime.metastore.Transactions.Use;
import dev.skep.runtime.table.Connector;
import dev.skep.runtime.table.PendingWrites;
import dev.skep.runtime.table.ScanRequest;
import dev.skep.runtime.table.commit.TableLock;
import dev.skep.runtime.table.scan.TableReader;
import dev.skep.runtime.table.write.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Transactional tables, full and insert-only. */
public final class AcidConnector implements Connector {
    private final StatementContext context;
    private final Map<TableName, CommittedState> versions = new HashMap<>();
    private @Nullable AcidWrites writes;
    private @Nullable TableReader reader;

    public AcidConnector(StatementContext context) {
        this.context = context;
    }

    static boolean isInsertOnly(TableDef table) {
        return TableKind.of(table) instanceof TableKind.Transactional kind && kind.insertOnly();
    }

    @Override
    public Dataset<Row> scan(ScanRequest request) {
        TableDef table = request.scan().table();
        CommittedState version = versions.computeIfAbsent(
                table.name(),
                name -> new CommittedState(
                        table,
                        context.metastore().transactions().of(name),
                        writes == null ? OptionalLong.empty() : writes.writeId(name),
                        context.hadoop()));
        if (reader == null) {
            reader = new TableReader(context, request.plans());
        }
        return reader.read(request, request.scan().rowId().isPresent() ? version.withRowIds() : version);
    }

    @Override
    public PendingWrites begin(List<Write> all) throws IOException {
        List<Intent> intents = new ArrayList<>(all.stream()
                .map(write -> intentOf((Write.OfTable) write.target()))
                .toList());
        // These keep the files that the statement reads from Hive's cleaner.
        all.stream()
                .flatMap(write -> Rels.all(write.rows()).stream())
                .flatMap(node -> node instanceof Rel.Scan scan ? Stream.of(scan.table()) : Stream.empty())
                .filter(table -> TableKind.of(table) instanceof TableKind.Transactional)
                .forEach(table -> {
                    if (intents.stream().noneMatch(each -> each.table().name().equals(table.name()))) {
                        intents.add(new Intent(table, null, Use.READ));
                    }
                });
        writes = AcidWrites.begin(intents, context);
        versions.clear();
        return writes;
    }

    @Override
    public void load(Bound.Load statement) {
        FileOps.attempt("load " + statement.path(), () -> {
            new DeltaLoad(context, statement).run();
            return statement;
        });
    }

    static Intent intentOf(Write.OfTable target) {
        if (!(target instanceof Write.Table into)) {
            return new Intent(target.table(), null, Use.CHANGE);
        }
        TableDef table = into.table();
        boolean named = table.isPartitioned()
                && into.staticValues().size() == table.partitionColumns().size();
        return new Intent(
                table,
                named ? PartitionNames.name(table, into.staticValues()) : null,
                into.overwrite() ? Use.OVERWRITE : Use.INSERT);
    }

    /** @param partitions gives those to empty, once the table is locked; for a table without any, the table itself */
    public void truncate(TableDef table, Supplier<List<PartitionDef>> partitions) {
        FileOps.attempt("truncate " + table.name(), () -> {
            try (AcidWrites pending = AcidWrites.begin(List.of(new Intent(table, null, Use.OVERWRITE)), context)) {
                for (PartitionDef each : partitions.get()) {
                    pending.empty(table.name(), each);
                }
                pending.prepare();
                pending.commit();
            }
            return table;
        });
    }

    /**
     * Overwrites a partition with its own rows, in a table whose write ids Skep keeps.
     *
     * @param partition its name, or null for a table that has none
     */
    public void compact(Write write, @Nullable String partition, Supplier<Dataset<Row>> rows) {
        TableName table = ((Write.Table) write.target()).table().name();
        FileOps.attempt("compact " + table, () -> {
            try (PendingWrites pending = begin(List.of(write))) {
                long start = System.currentTimeMillis();
                pending.stage(write, rows.get());
                pending.prepare();
                pending.commit();
                ((EmbeddedTransactions) context.metastore().transactions().of(table))
                        .noteCompaction(table, partition, start, System.currentTimeMillis());
            }
            return table;
        });
    }

    /** Waits until no statement of Hive's uses the table, and keeps them off it until the result is run. */
    public Runnable lockDefinition(TableDef table) {
        return context.metastore()
                .transactions()
                .find(table.name())
                .map(keeper -> keeper.begin(List.of(new Intent(table, null, Use.DEFINE)), new LockWait(context)))
                .<Runnable>map(transaction -> () -> {
                    // Committing it leaves the server no aborted transaction to remember.
                    try (transaction) {
                        transaction.commit();
                    } catch (SkepException lapsed) {
                        // It wrote nothing, and the DDL stands.
                    }
                })
                .orElse(() -> {});
    }

    @Override
    public TableDef beforeCreate(TableDef table) {
        String location = context.metastore().locationOf(table);
        TableLock.settle(location, context);
        requireConvertible(table, List.of(new Path(location)), context);
        return table;
    }

    @Override
    public TableDef beforeAlter(TableDef table, TableDef changed) {
        if (!changed.name().equals(table.name())
                && context.metastore().transactions().of(table.name()) instanceof ServerTransactions
                && Custodian.isFenced(context.hadoop())) {
            throw new SkepException(
                    Code.NOT_ALLOWED, "a shadow run cannot rename the transactional table " + table.name());
        }
        return changed;
    }

    /** For a plain table that is to become transactional, and whose files are to count as its first rows. */
    public static void requireConvertible(TableDef changed, StatementContext context) {
        requireConvertible(changed, foldersOf(changed, context), context);
    }

    private static void requireConvertible(TableDef table, List<Path> folders, StatementContext context) {
        for (Path folder : folders) {
            FileOps.attempt("list " + folder, () -> {
                requireOriginals(table, FileOps.fileSystem(folder, context.hadoop()), folder);
                return folder;
            });
        }
    }

    private static void requireOriginals(TableDef table, FileSystem files, Path folder) throws IOException {
        for (FileStatus entry : FileOps.listVisible(files, folder)) {
            if (WriteFolder.of(entry).isPresent()) {
                throw new SkepException(
                                Code.UNSAFE_WRITE,
                                "%s belongs to another transactional table, whose write ids %s would not have"
                                        .formatted(entry.getPath(), table.name()))
                        .withHint("delete it, or give the table another LOCATION");
            } else if (entry.isDirectory()) {
                requireOriginals(table, files, entry.getPath());
            } else if (!isInsertOnly(table)
                    && BucketCode.numberIn(entry.getPath()).isEmpty()) {
                throw new SkepException(
                                Code.INVALID_DEFINITION,
                                "the files of a transactional table need names such as 000000_0, unlike "
                                        + entry.getPath())
                        .withHint("copy the rows with CREATE TRANSACTIONAL TABLE ... AS SELECT");
            }
        }
    }

    static List<Path> foldersOf(TableDef table, StatementContext context) {
        Stream<Storage> storages = table.isPartitioned()
                ? Layout.existingPartitions(table, List.of(), context.metastore()).stream()
                        .map(PartitionDef::storage)
                : Stream.of(table.storage());
        return storages.map(storage -> new Path(Objects.requireNonNull(storage.location())))
                .toList();
    }
}
