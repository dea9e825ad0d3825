package dev.skep.runtime.table.iceberg;

import dev.skep.plan.Write;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.io.IOUtils;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.RegistryBasedFileWriterFactory;
import org.apache.iceberg.deletes.DeleteGranularity;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.FanoutPositionOnlyDeleteWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.io.RollingDataWriter;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes one task's rows: data files, and for changed rows a file of deleted positions for each data file. */
final class FileTask {
    /** Where a data file lies, and so where its deletes must. */
    static final class Origin implements Serializable {
        private static final long serialVersionUID = 1L;
        final String path;
        private final int spec;
        private final StructLike values;

        Origin(String path, int spec, StructLike values) {
            this.path = path;
            this.spec = spec;
            this.values = values;
        }
    }

    record Written(List<DataFile> data, List<DeleteFile> deletes, List<String> deletedFrom) implements Serializable {}

    private final Table table;
    private final @Nullable Map<Long, Origin> origins;
    private final Writers writers;
    private final OutputFileFactory names;
    private final long targetSize;
    private final PartitionKey key;
    private final RowView view;
    private final Consumer<InternalRow> required;
    private final FanoutPositionOnlyDeleteWriter<InternalRow> deletes;
    private final PositionDelete<InternalRow> delete = PositionDelete.create();
    private final List<DataFile> data = new ArrayList<>();
    private final List<String> created = new ArrayList<>();
    private @Nullable RollingDataWriter<InternalRow> open;
    private @Nullable PartitionKey openKey;

    /** @param origins of the data files by their ids, if the rows have an operation, a file and a position after their values */
    FileTask(Table table, String run, @Nullable Map<Long, Origin> origins) {
        this.table = table;
        this.origins = origins;
        FileFormat format = FileFormat.fromString(table.properties()
                .getOrDefault(TableProperties.DEFAULT_FILE_FORMAT, TableProperties.DEFAULT_FILE_FORMAT_DEFAULT));
        this.writers = new Writers(table, format, created);
        this.names = OutputFileFactory.builderFor(
                        table, TaskContext.getPartitionId(), TaskContext.get().taskAttemptId())
                .format(format)
                .operationId(run)
                .build();
        this.targetSize = PropertyUtil.propertyAsLong(
                table.properties(),
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
        this.key = new PartitionKey(table.spec(), table.schema());
        this.view = new RowView(table.schema().asStruct());
        this.required = RequiredValues.of(table.schema().asStruct());
        this.deletes =
                new FanoutPositionOnlyDeleteWriter<>(writers, names, table.io(), targetSize, DeleteGranularity.FILE);
    }

    Written write(Iterator<InternalRow> rows) {
        boolean complete = false;
        try {
            int width = view.size();
            while (rows.hasNext()) {
                InternalRow row = rows.next();
                int operation = origins == null ? Write.Operation.INSERT.code() : row.getInt(width);
                if (operation != Write.Operation.INSERT.code()) {
                    delete(row.getLong(width + 1), row.getLong(width + 2));
                }
                if (operation != Write.Operation.DELETE.code()) {
                    insert(row);
                }
            }
            finishFile();
            deletes.close();
            complete = true;
            return new Written(
                    data,
                    new ArrayList<>(deletes.result().deleteFiles()),
                    deletes.result().referencedDataFiles().stream()
                            .map(CharSequence::toString)
                            .collect(Collectors.toCollection(ArrayList::new)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            if (!complete) {
                IOUtils.cleanupWithLogger(null, open);
                created.forEach(table.io()::deleteFile);
            }
        }
    }

    private void insert(InternalRow row) throws IOException {
        required.accept(row);
        key.partition(view.of(row));
        if (open == null || !key.equals(openKey)) {
            finishFile();
            openKey = key.copy();
            open = new RollingDataWriter<>(
                    writers,
                    names,
                    table.io(),
                    targetSize,
                    table.spec(),
                    table.spec().fields().isEmpty() ? null : openKey);
        }
        open.write(row);
    }

    private void finishFile() throws IOException {
        if (open != null) {
            open.close();
            data.addAll(open.result().dataFiles());
            open = null;
        }
    }

    private void delete(long file, long position) {
        Origin origin = Objects.requireNonNull(Objects.requireNonNull(origins).get(file));
        deletes.write(delete.set(origin.path, position), table.specs().get(origin.spec), origin.values);
    }

    /** Iceberg's writers of Spark's rows. It notes each file, for a task that fails to delete. */
    private static final class Writers extends RegistryBasedFileWriterFactory<InternalRow, StructType> {
        private static final long serialVersionUID = 1L;
        private final List<String> created;

        Writers(Table table, FileFormat format, List<String> created) {
            super(
                    table,
                    format,
                    InternalRow.class,
                    table.schema(),
                    null,
                    format,
                    null,
                    null,
                    null,
                    Map.of(),
                    SparkSchemaUtil.convert(table.schema()),
                    null);
            this.created = created;
        }

        @Override
        public DataWriter<InternalRow> newDataWriter(
                EncryptedOutputFile file, PartitionSpec spec, StructLike partition) {
            created.add(file.encryptingOutputFile().location());
            return super.newDataWriter(file, spec, partition);
        }

        @Override
        public PositionDeleteWriter<InternalRow> newPositionDeleteWriter(
                EncryptedOutputFile file, PartitionSpec spec, StructLike partition) {
            created.add(file.encryptingOutputFile().location());
            return super.newPositionDeleteWriter(file, spec, partition);
        }
    }
}
