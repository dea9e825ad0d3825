package dev.skep.runtime.table.write;

import dev.skep.bound.Bound;
import dev.skep.catalog.Buckets;
import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.Format;
import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.Storage;
import dev.skep.catalog.TableDef;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.format.serde.SerDes;
import dev.skep.runtime.io.Custodian;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.io.LocalEntries;
import dev.skep.runtime.io.SentFiles;
import dev.skep.runtime.io.Wildcards;
import dev.skep.runtime.table.commit.FileNames;
import dev.skep.runtime.table.commit.Sharing;
import dev.skep.runtime.table.commit.Staging;
import dev.skep.runtime.table.commit.Transaction;
import dev.skep.runtime.table.commit.WriteMode;
import dev.skep.runtime.table.commit.WriteScope;
import dev.skep.runtime.table.scan.TableReader;
import dev.skep.settings.StrictCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** One LOAD DATA statement. */
public final class DataLoad {
    private static final Pattern BUCKET_FILE = Pattern.compile("(\\d{1,9})_\\d+(_copy_\\d+)?(\\..*)?");

    private final StatementContext context;
    private final Bound.Load load;
    private final TableDef table;
    private final WriteGuards guards;

    public DataLoad(StatementContext context, Bound.Load load) {
        this.context = context;
        this.load = load;
        this.table = load.table();
        this.guards = new WriteGuards(context);
    }

    void run() throws IOException {
        Path root = guards.folderOf(table);
        List<String> values = load.partition().inOrder();
        Staging staging = new Staging(root, Staging.newRun());
        WriteScope scope = new WriteScope(List.of(values), true);
        try (Transaction transaction = new Transaction(staging, scope, () -> guards.requireUnchanged(table), context)) {
            List<FileStatus> sources = sources();
            if (needsRewriting(sources)) {
                new Insertion(context, transaction, root).into(target(), false, rows(sources, transaction, root));
            } else {
                place(sources, values, transaction, root);
            }
            if (load.local()) {
                for (FileStatus source : sources) {
                    requireKept(source.getPath(), transaction);
                }
            }
            transaction.prepare(table).commit();
        }
    }

    public Write.Table target() {
        return new Write.Table(table, load.partition().inOrder(), load.overwrite(), false);
    }

    /** What the path or glob matches or, if that is one folder, what it holds. */
    public List<FileStatus> sources() throws IOException {
        if (load.path().isBlank()) {
            throw new SkepException(Code.FILE_ERROR, load.pathSpan(), "the path is empty");
        }
        Path path = load.local()
                ? FileOps.local(SentFiles.require(load.path()))
                : FileOps.qualified(load.path(), context.hadoop());
        FileSystem files = FileOps.fileSystem(path, context.hadoop());
        List<FileStatus> matches = Wildcards.matching(files, path);
        List<FileStatus> sources = matches.size() == 1 && matches.get(0).isDirectory()
                ? FileOps.listVisible(files, matches.get(0).getPath())
                : matches.stream()
                        .filter(source -> !FileOps.isHidden(source.getPath()))
                        .toList();
        if (matches.size() == 1 && matches.get(0).isDirectory()) {
            LocalEntries.requireListed(files, matches.get(0).getPath(), sources);
        }
        if (sources.isEmpty()) {
            SkepException none = new SkepException(Code.FILE_ERROR, load.pathSpan(), "no file matches " + path);
            throw matches.isEmpty() ? none : none.withHint("Hive ignores files whose names begin with '.' or '_'");
        }
        return sources;
    }

    /** As in Hive 3 and later, files that cannot go into the table as they are have their rows inserted. */
    public boolean needsRewriting(List<FileStatus> sources) {
        Buckets buckets = table.storage().buckets();
        return load.partition().values().size() < table.partitionColumns().size()
                || sources.stream().anyMatch(FileStatus::isDirectory)
                || (buckets != null
                        && (StrictCheck.BUCKETING.isOn(context.settings()) || !areBuckets(sources, buckets)));
    }

    private static boolean areBuckets(List<FileStatus> sources, Buckets buckets) {
        Set<Integer> seen = new HashSet<>();
        return sources.stream()
                .map(source -> BUCKET_FILE.matcher(source.getPath().getName()))
                .map(name -> name.matches() ? Integer.parseInt(name.group(1)) : Integer.MAX_VALUE)
                .allMatch(bucket -> bucket < buckets.count() && seen.add(bucket));
    }

    /** The files hold the data columns and then the partition columns that the statement leaves open. They stay. */
    public Dataset<Row> rows(List<FileStatus> sources, Transaction transaction, Path root) throws IOException {
        List<String> values = load.partition().inOrder();
        List<ColumnDef> columns = new ArrayList<>(table.dataColumns());
        columns.addAll(table.partitionColumns()
                .subList(values.size(), table.partitionColumns().size()));
        new LoadCheck(context, load, SerDes.formatOf(table), columns).check(sources);
        List<Column> scanned = IntStream.range(0, columns.size())
                .mapToObj(
                        i -> new Column(i, columns.get(i).name(), columns.get(i).type()))
                .toList();
        List<Dataset<Row>> scans = new ArrayList<>();
        for (Path location : pathsForTasks(sources, transaction, root)) {
            Storage storage =
                    new Storage(columns, location.toString(), table.storage().format(), null);
            TableDef source = new TableDef(
                    table.name(), TableDef.Kind.TEMPORARY_EXTERNAL, storage, List.of(), table.properties(), null);
            Rel.Scan scan = new Rel.Scan(source, scanned, null);
            scans.add(new TableReader(context, List.of(scan)).read(scan));
        }
        return scans.stream().reduce(Dataset::union).orElseThrow();
    }

    /** On a cluster, tasks cannot read the driver's disk, so local files make a stop among the table's staged ones. */
    private List<Path> pathsForTasks(List<FileStatus> sources, Transaction transaction, Path root) throws IOException {
        if (!FileOps.isLocal(sources.get(0).getPath())
                || FileOps.isLocal(root)
                || context.spark().sparkContext().isLocal()) {
            return fewestPaths(sources);
        }
        Configuration hadoop = context.hadoop();
        Path stop = new Path(transaction.stage(List.of(root)).open(root, hadoop), "sources");
        for (int i = 0; i < sources.size(); i++) {
            Path source = sources.get(i).getPath();
            Path copy = FileOps.child(stop, i + "-" + source.getName());
            FileUtil.copy(
                    FileOps.fileSystem(source, hadoop), source, FileOps.fileSystem(stop, hadoop), copy, false, hadoop);
        }
        return List.of(stop);
    }

    /** Their folder if they are all that it holds, since each path costs a scan. */
    private List<Path> fewestPaths(List<FileStatus> sources) throws IOException {
        Path parent = sources.get(0).getPath().getParent();
        return FileOps.listVisible(FileOps.fileSystem(parent, context.hadoop()), parent)
                        .equals(sources)
                ? List.of(parent)
                : sources.stream().map(FileStatus::getPath).toList();
    }

    private void place(List<FileStatus> sources, List<String> values, Transaction transaction, Path root)
            throws IOException {
        guards.requireUnchanged(table);
        List<PartitionDef> existing = Layout.existingPartitions(table, values, context.metastore());
        requireFitting(sources, existing);
        WriteMode mode = load.overwrite() ? WriteMode.LOAD_OVERWRITE : WriteMode.LOAD_INTO;
        Layout layout = Layout.of(table, root, values, existing, mode, context);
        layout.requireWritable(values);
        Path folder = layout.folderOf(values);
        if (load.overwrite()) {
            guards.requireReplaceable(folder);
        } else {
            guards.requireAppendable(table, folder);
        }
        Staging staging = transaction.stage(List.of(folder));
        Transaction.Destination destination = transaction.destination(values, folder, mode);
        FileNames names = new FileNames(List.of());
        for (int i = 0; i < sources.size(); i++) {
            Path copy = staging.defersUploads(folder, context.hadoop())
                    ? staging.uploadFor(folder, "load", names.claim(nameOf(sources.get(i))))
                    : new Path(staging.open(folder, context.hadoop()), "load-" + i);
            bring(sources.get(i), copy, folder, transaction, destination);
        }
    }

    /** @param existing the partition that the files are to join as they are, if it is there */
    public void requireFitting(List<FileStatus> sources, List<PartitionDef> existing) throws IOException {
        Format format = existing.isEmpty() ? SerDes.formatOf(table) : SerDes.formatOf(table, existing.get(0));
        new LoadCheck(context, load, format, table.dataColumns()).check(sources);
    }

    private void bring(
            FileStatus source, Path copy, Path folder, Transaction transaction, Transaction.Destination destination)
            throws IOException {
        Configuration hadoop = context.hadoop();
        FileSystem from = FileOps.fileSystem(source.getPath(), hadoop);
        FileSystem to = FileOps.fileSystem(folder, hadoop);
        String name = nameOf(source);
        boolean replaced = load.overwrite() && guards.isWithin(source.getPath(), folder);
        boolean consumed = !load.local() && !replaced && !Custodian.isFenced(hadoop);
        if (consumed) {
            Sharing.requireRemovable(from, source);
            // A commit touches a folder outside the table only if the run has left its mark there.
            Path landing = source.getPath().getParent();
            transaction.stage(List.of(landing)).open(landing, hadoop);
        }
        if (consumed && from.getUri().equals(to.getUri()) && canRename(to, source, folder)) {
            destination.take(name, source, null);
            return;
        }
        FileUtil.copy(from, source, to, copy, false, true, hadoop);
        if (consumed) {
            destination.take(name, source, copy);
        } else {
            destination.add(name, copy);
        }
    }

    /** Hadoop takes a colon in a file's name for the end of a scheme. */
    public static String nameOf(FileStatus source) {
        return source.getPath().getName().replace(':', '_');
    }

    /**
     * A link might not survive the move, a move to another disk is a copy that can fail half way, and another user's
     * file would keep its own group and ACL. Where a rename is refused all the same, the commit copies.
     */
    private static boolean canRename(FileSystem files, FileStatus source, Path folder) throws IOException {
        Path target = folder;
        while (!files.exists(target)) {
            target = target.getParent();
        }
        if (!Sharing.canAdopt(source, files.getFileStatus(target))) {
            return false;
        } else if (!FileOps.isLocal(target)) {
            return true;
        }
        java.nio.file.Path file = FileOps.onDisk(source.getPath());
        return !Files.isSymbolicLink(file)
                && Files.getFileStore(file).equals(Files.getFileStore(FileOps.onDisk(target)));
    }

    private void requireKept(Path source, Transaction transaction) throws IOException {
        for (Path folder : transaction.replacedFolders()) {
            if (guards.isWithin(source, folder)) {
                throw new SkepException(
                                Code.UNSAFE_WRITE,
                                load.pathSpan(),
                                "OVERWRITE would delete the source %s, which is inside the table".formatted(source))
                        .withHint("copy it somewhere else first");
            }
        }
    }
}
