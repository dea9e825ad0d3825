package dev.skep.runtime.table.acid;

import com.google.common.collect.Maps;
import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.PartitionNames;
import dev.skep.catalog.TableDef;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.Custodian;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.metastore.Transactions;
import dev.skep.runtime.metastore.WriteIds;
import dev.skep.runtime.table.acid.DeltaTask.Staged;
import dev.skep.runtime.table.acid.WriteFolder.Kind;
import dev.skep.runtime.table.commit.FileNames;
import dev.skep.runtime.table.commit.Sharing;
import dev.skep.runtime.table.commit.Staging;
import dev.skep.runtime.table.commit.Transaction;
import dev.skep.runtime.table.commit.WriteMode;
import dev.skep.runtime.table.commit.WriteScope;
import dev.skep.runtime.table.write.Layout;
import dev.skep.runtime.table.write.WriteGuards;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folders that one statement adds to one table: staged first, and then put where the commit will make them count. */
final class TableDeltas implements AutoCloseable {
    /** Marks Hive 3's layout. It also keeps an empty base from vanishing in an object store, or from Hive 4's sight. */
    private static final String VERSION_FILE = "_orc_acid_version";

    /** Puts the files of one clause into the job's staging folders. */
    interface Content {
        List<Staged> stage(DeltaJob job) throws IOException;
    }

    private record Destination(Path folder, Map<String, List<Staged>> filesByFolder) {}

    private final StatementContext context;
    private final TableDef table;
    private final Path root;
    private final Transaction staging;
    private final Map<List<String>, Destination> destinations = new LinkedHashMap<>();
    private int statements;

    /** @param alone whether to wait for Skep's other writers of the table, and then keep them waiting */
    TableDeltas(TableDef table, boolean alone, StatementContext context) throws IOException {
        this.context = context;
        this.table = table;
        this.root = FileOps.qualified(Objects.requireNonNull(table.storage().location()), context.hadoop());
        this.staging = new Transaction(
                new Staging(root, Staging.newRun()),
                new WriteScope(WriteScope.EVERYTHING.prefixes(), alone),
                () -> new WriteGuards(context).requireUnchanged(table),
                context);
    }

    TableDef table() {
        return table;
    }

    /** For what a statement stages besides the files of its folders. */
    Transaction staging() {
        return staging;
    }

    void stage(Write.OfTable target, Content content, long writeId) throws IOException {
        Write.Table insert = target instanceof Write.Table into ? into : null;
        List<String> prefix = insert == null ? List.of() : insert.staticValues();
        boolean overwrites = insert != null && insert.overwrite();
        List<PartitionDef> existing = Layout.existingPartitions(table, prefix, context.metastore());
        Layout layout = Layout.of(table, root, prefix, existing, WriteMode.INSERT_INTO, context);
        if (insert != null && insert.ifNotExists() && !layout.isDynamic() && !existing.isEmpty()) {
            return;
        }
        int statement = overwrites ? 0 : statements++;
        Kind inserts = overwrites ? Kind.BASE : Kind.DELTA;
        List<Staged> files = content.stage(
                new DeltaJob(context, layout, staging.stage(layout.unusualFolders()), writeId, statement));
        Map<List<String>, List<Staged>> byPartition = files.stream()
                .collect(Collectors.groupingBy(Staged::partition, LinkedHashMap::new, Collectors.toList()));
        if (!layout.isDynamic()) {
            // Even no rows replace a named partition, or create it.
            layout.requireWritable(prefix);
            byPartition.putIfAbsent(prefix, List.of());
        }
        if (insert != null) {
            layout.requireWithinLimit(byPartition.size());
            if (byPartition.isEmpty()) {
                new WriteGuards(context).requireMayBeEmpty();
            }
        }
        for (Map.Entry<List<String>, List<Staged>> each : byPartition.entrySet()) {
            Map<String, List<Staged>> folders = new TreeMap<>();
            if (overwrites) {
                folders.put(WriteFolder.nameOf(Kind.BASE, writeId, 0), new ArrayList<>());
            } else if (WriteGuards.isImmutable(table)) {
                requireEmpty(layout.folderOf(each.getKey()), writeId);
            }
            for (Staged file : each.getValue()) {
                String name = WriteFolder.nameOf(file.deletes() ? Kind.DELETE_DELTA : inserts, writeId, statement);
                folders.computeIfAbsent(name, absent -> new ArrayList<>()).add(file);
            }
            add(each.getKey(), layout.folderOf(each.getKey()), folders, writeId);
        }
    }

    /** The folder may still hold the files of aborted writes, and those that an empty base has replaced. */
    private void requireEmpty(Path folder, long writeId) throws IOException {
        FileSystem files = FileOps.fileSystem(folder, context.hadoop());
        WriteIds ids = context.metastore().transactions().of(table.name()).writeIds(table.name());
        Generations found = Generations.of(FileOps.listVisible(files, folder), ids.before(writeId), files);
        boolean filled = !found.originals().isEmpty();
        for (WriteFolder each : found.current()) {
            filled = filled || new WriteGuards(context).holdsFiles(each.path());
        }
        if (filled) {
            throw WriteGuards.alreadyFilled(table, folder.toString());
        }
    }

    /** Gives the partition an empty base. */
    void empty(PartitionDef partition, long writeId) throws IOException {
        Path folder =
                FileOps.qualified(Objects.requireNonNull(partition.storage().location()), context.hadoop());
        add(partition.values(), folder, Map.of(WriteFolder.nameOf(Kind.BASE, writeId, 0), List.of()), writeId);
    }

    private void add(List<String> partition, Path folder, Map<String, List<Staged>> folders, long writeId) {
        Destination earlier = destinations.putIfAbsent(partition, new Destination(folder, new TreeMap<>(folders)));
        if (earlier != null) {
            String base = WriteFolder.nameOf(Kind.BASE, writeId, 0);
            if (earlier.filesByFolder().containsKey(base) || folders.containsKey(base)) {
                throw new SkepException(
                                Code.INVALID_TARGET, "two INSERT clauses would replace each other's rows in " + folder)
                        .withHint("join their queries with UNION ALL");
            }
            earlier.filesByFolder().putAll(folders);
        }
    }

    /** Readers pass over the new folders until the transaction is committed. */
    void publish(Transactions.Open transaction) throws IOException {
        List<String> names = new ArrayList<>();
        if (table.isPartitioned()) {
            context.metastore().requireStorable(table, destinations.keySet());
            destinations.keySet().forEach(values -> names.add(PartitionNames.name(table, values)));
            addPartitions(names);
        }
        transaction.announce(table, names);
        List<Map.Entry<Path, List<Staged>>> folders = new ArrayList<>();
        destinations
                .values()
                .forEach(destination -> destination
                        .filesByFolder()
                        .forEach((name, files) -> folders.add(Map.entry(new Path(destination.folder(), name), files))));
        Custodian custodian = new Custodian(context.hadoop());
        for (Map.Entry<Path, List<Staged>> each : folders) {
            fill(each.getKey(), each.getValue(), custodian);
        }
    }

    /** Another insert may be adding the same ones. */
    private void addPartitions(List<String> names) {
        int lacking = Integer.MAX_VALUE;
        while (true) {
            Map<List<String>, Destination> missing = new LinkedHashMap<>(destinations);
            context.metastore().partitions(table, names).forEach(partition -> missing.remove(partition.values()));
            try {
                context.metastore()
                        .addPartitions(
                                table,
                                missing.entrySet().stream()
                                        .map(each -> new PartitionDef(
                                                each.getKey(),
                                                table.storage()
                                                        .withLocation(each.getValue()
                                                                .folder()
                                                                .toString()),
                                                Map.of()))
                                        .toList());
                return;
            } catch (SkepException e) {
                if (missing.size() >= lacking) {
                    throw e;
                }
                lacking = missing.size();
            }
        }
    }

    private void fill(Path folder, List<Staged> staged, Custodian custodian) throws IOException {
        FileSystem files = FileOps.fileSystem(folder, context.hadoop());
        custodian.requireChangeable(folder);
        if (files.exists(folder)) {
            throw new IOException(folder + " is there already, although the metastore has only now given out its id");
        }
        Sharing.makeFolder(files, folder);
        try (OutputStream version = files.create(new Path(folder, VERSION_FILE))) {
            version.write('2');
        }
        FileNames names = new FileNames(List.of());
        for (Staged file : staged) {
            custodian.move(file.path(), new Path(folder, names.claim(file.name())));
        }
    }

    /** Those of the partitions that it has written. */
    Map<List<String>, Path> folders() {
        return Maps.transformValues(destinations, Destination::folder);
    }

    @Override
    public void close() {
        staging.close();
    }
}
