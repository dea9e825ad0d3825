package dev.skep.runtime.table.iceberg;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.IcebergProperties;
import dev.skep.catalog.Statistics;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableName;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.metastore.ExpectedProperty;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseMetastoreTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.hive.HMSTablePropertyHelper;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/** Commits as Iceberg's own Hive catalog does: by swapping the name of the metadata file in the metastore's record. */
final class MetastorePointer extends BaseMetastoreTableOperations {
    private static final String LOCKS = "engine.hive.lock-enabled";

    private final TableName name;
    private final StatementContext context;
    private final FileIO files;

    /** What else changes in the record, in the same step. */
    private final UnaryOperator<TableDef> change;

    /** The definition of a table that is yet to be created. */
    private @Nullable TableDef unborn;

    private boolean mayHaveCommitted;

    MetastorePointer(TableName name, UnaryOperator<TableDef> change, StatementContext context) {
        this.name = name;
        this.change = change;
        this.context = context;
        this.files = new GuardedFiles(context.hadoop());
    }

    static MetastorePointer ofNew(TableDef table, StatementContext context) {
        MetastorePointer pointer = new MetastorePointer(table.name(), UnaryOperator.identity(), context);
        pointer.unborn = table;
        return pointer;
    }

    static SkepException conflict(TableName table, @Nullable Exception cause) {
        String message = "this statement conflicts with another that has changed %s meanwhile, and has changed nothing"
                .formatted(table);
        return (cause == null
                        ? new SkepException(Code.STORE_ERROR, message)
                        : new SkepException(Code.STORE_ERROR, message, cause))
                .withHint("run it again");
    }

    /** Unless this is false, the files that the commit names must stay. */
    boolean mayHaveCommitted() {
        return mayHaveCommitted;
    }

    @Override
    protected String tableName() {
        return name.toString();
    }

    @Override
    public FileIO io() {
        return files;
    }

    @Override
    protected void doRefresh() {
        if (unborn != null) {
            disableRefresh();
            return;
        }
        TableDef stored = context.metastore().storedTable(name).orElseThrow(() -> conflict(name, null));
        refreshFromMetadataLocation(stored.properties().get(METADATA_LOCATION_PROP), 2);
    }

    /** Writes the first metadata file, and gives the record that would point to it. */
    TableDef firstRecord(TableDef table, TableMetadata metadata) {
        return pointing(table, writeNewMetadata(metadata, 0), null, metadata);
    }

    @Override
    protected void doCommit(@Nullable TableMetadata base, TableMetadata metadata) {
        String location = writeNewMetadata(metadata, currentVersion() + 1);
        mayHaveCommitted = true;
        try {
            if (unborn != null) {
                context.metastore().createTable(pointing(unborn, location, null, metadata));
                unborn = null;
            } else if (!swap(base, stored -> pointing(change.apply(stored), location, base, metadata))) {
                abandon(location);
                throw new CommitFailedException("another commit to %s came first", name);
            }
        } catch (SkepException e) {
            // After a lost connection, the table that is in the way may be this very one.
            if (!Set.of(Code.METASTORE_ERROR, Code.ALREADY_EXISTS)
                            .contains(e.diagnostic().code())
                    || (e.diagnostic().code() == Code.ALREADY_EXISTS && !isAt(location))) {
                abandon(location);
                throw e;
            } else if (!isAt(location)) {
                throw new CommitStateUnknownException(new SkepException(
                                Code.METASTORE_ERROR,
                                "cannot tell whether %s was changed: %s"
                                        .formatted(name, e.diagnostic().message()),
                                e)
                        .withHint("look at %s.snapshots before you run the statement again".formatted(name)));
            }
            unborn = null;
        }
    }

    private void abandon(String location) {
        mayHaveCommitted = false;
        files.deleteFile(location);
    }

    private boolean isAt(String location) {
        try {
            return context.metastore()
                    .storedTable(name)
                    .filter(table -> location.equals(table.properties().get(METADATA_LOCATION_PROP)))
                    .isPresent();
        } catch (SkepException e) {
            throw new CommitStateUnknownException(e);
        }
    }

    /** Changes the record, unless another commit has followed the base. */
    boolean swap(@Nullable TableMetadata base, UnaryOperator<TableDef> edit) {
        boolean byDefault = context.hadoop().getBoolean("iceberg." + LOCKS, true);
        ExpectedProperty expected = base == null
                ? new ExpectedProperty(METADATA_LOCATION_PROP, null, byDefault)
                : new ExpectedProperty(
                        METADATA_LOCATION_PROP, base.metadataFileLocation(), base.propertyAsBoolean(LOCKS, byDefault));
        return context.metastore().alterTableIf(name, expected, edit);
    }

    private static TableDef pointing(
            TableDef stored, String location, @Nullable TableMetadata base, TableMetadata metadata) {
        var record = new org.apache.hadoop.hive.metastore.api.Table();
        record.setParameters(new HashMap<>(stored.properties()));
        Set<String> removed =
                new HashSet<>(base == null ? Set.of() : base.properties().keySet());
        removed.removeAll(metadata.properties().keySet());
        HMSTablePropertyHelper.updateHmsTableForIcebergTable(
                location,
                record,
                metadata,
                removed,
                stored.properties().containsKey(TableDef.STORAGE_HANDLER),
                0,
                base == null ? null : base.metadataFileLocation());
        Map<String, String> properties = record.getParameters();
        properties
                .keySet()
                .removeIf(key -> key.startsWith(IcebergProperties.OWN)
                        || key.equals(Statistics.ACCURATE)
                        || key.equals(TableProperties.DEFAULT_NAME_MAPPING));
        TableDef pointing = stored.withProperties(properties);
        return base != null && base.currentSchemaId() == metadata.currentSchemaId()
                ? pointing
                : withColumns(pointing, metadata.schema());
    }

    /** A converted table may still have its partition keys. Metastores before Hive 3 know no timestamp with a zone. */
    static TableDef withColumns(TableDef record, Schema schema) {
        return record.withStorage(record.storage()
                .withColumns(IcebergTypes.columns(schema).stream()
                        .filter(column ->
                                !ColumnDef.names(record.partitionColumns()).contains(column.name()))
                        .map(column -> new ColumnDef(
                                column.name(),
                                column.type(),
                                column.comment(),
                                column.declaredType().replace(" with local time zone", "")))
                        .toList()));
    }
}
