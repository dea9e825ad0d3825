package dev.skep.runtime.table.acid;

import dev.skep.bound.Bound;
import dev.skep.catalog.TableDef;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.orc.OrcEvents;
import dev.skep.runtime.io.Custodian;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.table.acid.DeltaTask.Staged;
import dev.skep.runtime.table.commit.Sharing;
import dev.skep.runtime.table.write.DataLoad;
import dev.skep.runtime.table.write.Layout;
import dev.skep.runtime.table.write.WriteGuards;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** LOAD DATA into a transactional table. The files are copied into a delta or base, and leave their place only after its commit. */
final class DeltaLoad {
    private final StatementContext context;
    private final Configuration hadoop;
    private final Bound.Load statement;
    private final TableDef table;
    private final DataLoad load;
    private final List<FileStatus> consumed = new ArrayList<>();

    DeltaLoad(StatementContext context, Bound.Load statement) {
        this.context = context;
        this.hadoop = context.hadoop();
        this.statement = statement;
        this.table = statement.table();
        this.load = new DataLoad(context, statement);
    }

    void run() throws IOException {
        Write.Table target = load.target();
        try (AcidWrites pending = AcidWrites.begin(List.of(AcidConnector.intentOf(target)), context)) {
            List<FileStatus> sources = load.sources();
            TableDeltas deltas = pending.deltasOf(table.name());
            pending.stage(target, job -> {
                requireForeign(sources, job.layout());
                return load.needsRewriting(sources)
                        ? job.run(
                                target,
                                false,
                                load.rows(
                                        sources, deltas.staging(), job.layout().root()))
                        : copies(sources, job);
            });
            pending.prepare();
            pending.commit();
        }
        consumed.forEach(this::remove);
    }

    private void requireForeign(List<FileStatus> sources, Layout layout) throws IOException {
        for (FileStatus source : sources) {
            if (new WriteGuards(context).isWithin(source.getPath(), layout.root())) {
                throw refusal(source, "lies inside the table");
            }
        }
    }

    private List<Staged> copies(List<FileStatus> sources, DeltaJob job) throws IOException {
        List<String> partition = job.layout().staticValues();
        load.requireFitting(sources, Layout.existingPartitions(table, partition, context.metastore()));
        Path staging = job.staging().open(job.layout().folderOf(partition), hadoop);
        List<Staged> copies = new ArrayList<>();
        for (FileStatus source : sources) {
            FileSystem from = FileOps.fileSystem(source.getPath(), hadoop);
            if (!AcidConnector.isInsertOnly(table)
                    && source.getLen() > 0
                    && OrcEvents.areIn(FileRange.whole(source), hadoop)) {
                throw refusal(source, "is a file of a transactional table, whose row ids would be wrong in this one");
            } else if (!statement.local()) {
                Sharing.requireRemovable(from, source);
                consumed.add(source);
            }
            Path copy = new Path(staging, UUID.randomUUID().toString());
            FileUtil.copy(from, source, FileOps.fileSystem(copy, hadoop), copy, false, true, hadoop);
            copies.add(new Staged(partition, false, copy, nameOf(source, copies.size())));
        }
        return copies;
    }

    /** In a fully transactional table, the number in a file's name is part of its rows' ids. */
    private String nameOf(FileStatus source, int position) {
        String own = DataLoad.nameOf(source);
        if (AcidConnector.isInsertOnly(table)) {
            return own;
        }
        return table.storage().buckets() == null
                ? String.format(Locale.ROOT, "%06d_0", position % BucketCode.LIMIT)
                : own.replaceFirst("\\..*", "");
    }

    /** The rows are in the table by now, so the statement must not fail: it would be run again. */
    private void remove(FileStatus source) {
        try {
            FileStatus now = FileOps.fileSystem(source.getPath(), hadoop).getFileStatus(source.getPath());
            if (now.getLen() != source.getLen() || now.getModificationTime() != source.getModificationTime()) {
                throw new IOException("it has changed meanwhile");
            }
            new Custodian(hadoop).delete(source.getPath());
        } catch (IOException | SkepException e) {
            context.warn("%s has been loaded, but was not removed: %s".formatted(source.getPath(), e.getMessage()));
        }
    }

    private SkepException refusal(FileStatus source, String reason) {
        return new SkepException(Code.UNSAFE_WRITE, statement.pathSpan(), source.getPath() + " " + reason)
                .withHint("copy the rows with INSERT ... SELECT");
    }
}
