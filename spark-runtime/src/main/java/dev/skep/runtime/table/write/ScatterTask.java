package dev.skep.runtime.table.write;

import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.io.FileOps;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that arrive in any order, with no sort. A partition's rows are held back until they are worth a file.
 * Those that never are become {@link Leftovers}, so that many tasks with few rows each leave few files.
 */
final class ScatterTask {
    private static final int WORTH_A_FILE_BYTES = 256 << 10;
    private static final int MOST_HELD_BYTES = 32 << 20;

    /** Columnar files keep buffers for each column, and their rows until a stripe or row group is full. */
    private static final int MOST_OPEN_COLUMNS = 512;

    private static final long MOST_OPEN_BYTES = 512 << 20;

    record Output(List<StagedFile> files, List<Leftovers> leftovers) implements Serializable {}

    private static final class Group {
        private final List<UnsafeRow> held = new ArrayList<>();
        private long heldBytes;
        private @Nullable RowFile file;
    }

    private final TaskPlan plan;
    private final boolean alone;
    private final int mostOpen;
    private final Map<UnsafeRow, Group> groups = new LinkedHashMap<>();
    private final List<Leftovers> leftovers = new ArrayList<>();
    /** The newest group, which is the only one where the rows have no key. */
    private @Nullable Group last;

    private long heldBytes;
    private long openBytes;
    private int open;

    /** @param alone whether it is the job's only task, so that there are no other rows to wait for */
    ScatterTask(TaskPlan plan, boolean alone) {
        this.plan = plan;
        this.alone = alone;
        this.mostOpen = Math.max(1, MOST_OPEN_COLUMNS / plan.schema().size());
    }

    Output write(Iterator<InternalRow> rows) {
        if (!rows.hasNext()) {
            return new Output(List.of(), List.of());
        }
        return FileOps.attempt("write to " + plan.layout().root(), () -> {
            try (TaskFiles files = new TaskFiles(plan)) {
                UnsafeProjection pack = UnsafeProjection.create(plan.schema());
                while (rows.hasNext()) {
                    InternalRow row = rows.next();
                    add(row instanceof UnsafeRow packed ? packed : pack.apply(row), files);
                }
                if (alone && leftovers.isEmpty()) {
                    for (Map.Entry<UnsafeRow, Group> each : groups.entrySet()) {
                        if (!each.getValue().held.isEmpty()) {
                            files.finish(start(each.getKey(), each.getValue(), files));
                        }
                    }
                } else if (heldBytes > 0) {
                    leave(files);
                }
                return new Output(files.finishAll(), leftovers);
            }
        });
    }

    private void add(UnsafeRow row, TaskFiles files) throws IOException {
        UnsafeRow key = files.keyOf(row);
        Group group = last != null && key.numFields() == 0 ? last : groups.get(key);
        if (group == null) {
            plan.layout().requireWritable(files.partitionOf(key));
            group = new Group();
            groups.put(key.copy(), group);
            last = group;
        }
        if (group.file != null) {
            group.file.write(row);
            openBytes += row.getSizeInBytes();
            if (open > 1 && openBytes > MOST_OPEN_BYTES) {
                finishOpenFiles(files);
            }
            return;
        }
        group.held.add(row.copy());
        group.heldBytes += row.getSizeInBytes();
        heldBytes += row.getSizeInBytes();
        if (group.heldBytes >= WORTH_A_FILE_BYTES && open < mostOpen) {
            group.file = start(key, group, files);
            open++;
        } else if (heldBytes >= MOST_HELD_BYTES) {
            leave(files);
        }
    }

    private RowFile start(UnsafeRow key, Group group, TaskFiles files) throws IOException {
        RowFile file = files.open(key);
        for (UnsafeRow row : group.held) {
            file.write(row);
        }
        release(group);
        return file;
    }

    private void finishOpenFiles(TaskFiles files) throws IOException {
        files.finishAll();
        groups.values().forEach(group -> group.file = null);
        open = 0;
        openBytes = 0;
    }

    private void leave(TaskFiles files) throws IOException {
        Iterator<UnsafeRow> rows =
                groups.values().stream().flatMap(group -> group.held.stream()).iterator();
        leftovers.add(Leftovers.write(rows, files.newPath(plan.layout().root()), files.hadoop()));
        groups.values().forEach(this::release);
    }

    private void release(Group group) {
        heldBytes -= group.heldBytes;
        group.heldBytes = 0;
        group.held.clear();
    }
}
