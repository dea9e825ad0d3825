package dev.skep.runtime.table.write;

import dev.skep.bound.Bound;
import dev.skep.catalog.TableDef;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.table.PendingWrites;
import dev.skep.runtime.table.commit.JointCommit;
import dev.skep.runtime.table.commit.Staging;
import dev.skep.runtime.table.commit.Transaction;
import dev.skep.runtime.table.commit.WriteScope;
import dev.skep.runtime.table.guard.FolderGuard;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Runs the writes of one statement to folders of plain files. */
public final class TableWriter {
    /** A write, and the frame that computes its rows; columns match by position. */
    public record Job(Write write, Dataset<Row> frame) {}

    private final StatementContext context;

    public TableWriter(StatementContext context) {
        this.context = context;
    }

    /** Claims the targets of a statement's inserts and exports. */
    public PendingWrites begin(List<Write> writes) throws IOException {
        // Locks are taken in the order of their folders, so that two statements never wait for each other.
        SortedMap<Path, List<Write>> byFolder = new TreeMap<>();
        for (Write write : writes) {
            byFolder.computeIfAbsent(folderOf(write.target()), folder -> new ArrayList<>())
                    .add(write);
        }
        byFolder.forEach(TableWriter::requireCompatible);
        Pending pending = new Pending();
        try {
            String run = Staging.newRun();
            for (Map.Entry<Path, List<Write>> each : byFolder.entrySet()) {
                Write.Target target = each.getValue().get(0).target();
                Runnable stillThere = target instanceof Write.Table into
                        ? () -> new WriteGuards(context).requireUnchanged(into.table())
                        : () -> {};
                WriteScope scope = scopeOf(each.getValue(), writes);
                pending.transactions.put(
                        each.getKey(), new Transaction(new Staging(each.getKey(), run), scope, stillThere, context));
            }
        } catch (IOException | RuntimeException e) {
            pending.close();
            throw e;
        }
        return pending;
    }

    /** CREATE TABLE AS: the job's table does not exist yet, and appears only once its rows are complete. */
    public void create(Job job) {
        Write.Table target = (Write.Table) job.write().target();
        TableDef planned = target.table();
        FileOps.attempt("create " + planned.name(), () -> {
            Path folder = FileOps.qualified(context.metastore().locationOf(planned), context.hadoop());
            TableDef table = planned.withStorage(planned.storage().withLocation(folder.toString()));
            try (Transaction transaction = new Transaction(folder, context)) {
                new WriteGuards(context).requireVacant(table, folder);
                Insertion insertion = new Insertion(context, transaction, folder);
                insertion.intoNew(table, job.write().arranged(), job.frame());
                transaction.prepareNew(table).commit();
            }
            return table;
        });
    }

    public void load(Bound.Load statement) {
        FileOps.attempt("load " + statement.path(), () -> {
            new DataLoad(context, statement).run();
            return statement;
        });
    }

    private final class Pending implements PendingWrites {
        private final Map<Path, Transaction> transactions = new LinkedHashMap<>();
        private final SortedMap<Path, Write.Target> targets = new TreeMap<>();
        private final List<Transaction.Prepared> prepared = new ArrayList<>();

        @Override
        public void stage(Write write, Dataset<Row> rows) throws IOException {
            Path folder = folderOf(write.target());
            Transaction transaction = Objects.requireNonNull(transactions.get(folder));
            targets.put(folder, write.target());
            if (write.target() instanceof Write.Table target) {
                new Insertion(context, transaction, folder).into(target, write.arranged(), rows);
            } else {
                new Export(context, transaction, folder).stage(write, rows);
            }
        }

        @Override
        public void prepare() throws IOException {
            for (Map.Entry<Path, Write.Target> each : targets.entrySet()) {
                Transaction transaction = Objects.requireNonNull(transactions.get(each.getKey()));
                prepared.add(
                        each.getValue() instanceof Write.Table into
                                ? transaction.prepare(into.table())
                                : transaction.prepareDirectory());
            }
        }

        @Override
        public void commit() throws IOException {
            JointCommit.run(prepared);
        }

        @Override
        public void close() {
            transactions.values().forEach(Transaction::close);
        }
    }

    private Path folderOf(Write.Target target) throws IOException {
        if (target instanceof Write.Table into) {
            return new WriteGuards(context).folderOf(into.table());
        }
        Write.Directory directory = (Write.Directory) target;
        if (directory.path().isBlank()) {
            throw new SkepException(Code.UNSAFE_WRITE, "the directory's name is empty");
        }
        Path folder = directory.local() ? FileOps.local(directory.path()) : new Path(directory.path());
        folder = FileOps.qualified(folder.toString(), context.hadoop());
        new FolderGuard(context).requireExportable(folder);
        return folder;
    }

    /**
     * @param own the statement's writes to one folder
     * @param all all of its writes
     */
    private static WriteScope scopeOf(List<Write> own, List<Write> all) {
        if (!(own.get(0).target() instanceof Write.Table first)) {
            return WriteScope.EVERYTHING;
        }
        TableDef table = first.table();
        List<Write.Table> targets =
                own.stream().map(write -> (Write.Table) write.target()).toList();
        boolean readsIt = all.stream()
                .flatMap(write -> Rels.all(write.rows()).stream())
                .anyMatch(node -> node instanceof Rel.Scan scan && mayShareFiles(scan.table(), table));
        boolean exclusive =
                readsIt || targets.stream().anyMatch(Write.Table::ifNotExists) || WriteGuards.isImmutable(table);
        return new WriteScope(targets.stream().map(Write.Table::staticValues).toList(), exclusive);
    }

    /** A view of the caller's has no location, and may read anything. */
    private static boolean mayShareFiles(TableDef read, TableDef written) {
        String location = read.storage().location();
        return location == null
                || read.name().equals(written.name())
                || location.equals(written.storage().location());
    }

    /** Several clauses may add to one table, or replace different partitions of it. */
    private static void requireCompatible(Path folder, List<Write> writes) {
        for (int i = 1; i < writes.size(); i++) {
            for (Write earlier : writes.subList(0, i)) {
                if (!(earlier.target() instanceof Write.Table first
                        && writes.get(i).target() instanceof Write.Table second
                        && first.table().name().equals(second.table().name())
                        && !replaceEachOther(first, second))) {
                    throw new SkepException(
                                    Code.INVALID_TARGET,
                                    "two INSERT clauses would replace each other's rows in " + folder)
                            .withHint("join their queries with UNION ALL");
                }
            }
        }
    }

    private static boolean replaceEachOther(Write.Table first, Write.Table second) {
        return (first.overwrite() || second.overwrite())
                && first.staticValues().equals(second.staticValues())
                && first.staticValues().size()
                        == first.table().partitionColumns().size();
    }
}
