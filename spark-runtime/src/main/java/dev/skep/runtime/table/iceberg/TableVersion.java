package dev.skep.runtime.table.iceberg;

import com.google.common.primitives.Longs;
import dev.skep.catalog.IcebergPart;
import dev.skep.catalog.IcebergProperties;
import dev.skep.catalog.IcebergProperties.Partitioning;
import dev.skep.catalog.Storage;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableName;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.spark.version.IcebergSource;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.MetadataTableUtils;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.spark.sql.SparkSession;

/**
 * An Iceberg table as one metadata file describes it: the file that the statement's analysis found in the metastore. So all
 * that the statement reads of the table is of one moment.
 */
final class TableVersion {
    private static final String SNAPSHOT = IcebergProperties.OWN + "snapshot";
    private static final String METADATA_TABLE = IcebergProperties.OWN + "metadata.table";

    private final TableDef definition;
    private final BaseTable table;

    TableVersion(TableDef definition, StatementContext context) {
        String location = definition.properties().get(IcebergProperties.METADATA_LOCATION);
        if (location == null) {
            throw SkepException.unsupported(
                    Span.STATEMENT,
                    "Iceberg tables that another catalog keeps, and %s is one".formatted(definition.name()));
        }
        FileIO files = new GuardedFiles(context.hadoop());
        TableMetadata metadata = TableMetadataParser.read(files, location);
        if (metadata.properties().containsKey("encryption.key-id")) {
            throw SkepException.unsupported(
                    Span.STATEMENT, "encrypted Iceberg tables, and %s is one".formatted(definition.name()));
        }
        this.definition = definition;
        this.table = new BaseTable(
                new StaticTableOperations(
                        metadata, files, LocationProviders.locationsFor(metadata.location(), metadata.properties())),
                definition.name().toString());
    }

    TableDef definition() {
        return definition;
    }

    TableName name() {
        return definition.name();
    }

    BaseTable table() {
        return table;
    }

    TableDef described() {
        Map<String, String> properties = new LinkedHashMap<>(definition.properties());
        properties.keySet().removeIf(key -> key.startsWith(IcebergProperties.OWN));
        properties.put(TableDef.STORAGE_HANDLER, IcebergProperties.HANDLER);
        List<Partitioning> partitioning = table.spec().fields().stream()
                .filter(field -> !field.transform().isVoid())
                .map(field -> new Partitioning(
                        field.transform().toString(),
                        table.schema().findColumnName(field.sourceId()).toLowerCase(Locale.ROOT)))
                .toList();
        return definition
                .withPartitionColumns(List.of())
                .withProperties(IcebergProperties.withPartitioning(properties, partitioning))
                .withStorage(new Storage(
                        IcebergTypes.columns(table.schema()), table.location(), IcebergProperties.FORMAT, null));
    }

    TableDef narrowedTo(IcebergPart part) {
        if (part instanceof IcebergPart.Metadata metadata) {
            return marked(
                    METADATA_TABLE,
                    metadata.name(),
                    metadataTable(metadata.name()).schema());
        }
        long id = snapshotOf(part);
        return marked(SNAPSHOT, String.valueOf(id), SnapshotUtil.schemaFor(table, id));
    }

    private TableDef marked(String key, String value, Schema schema) {
        Map<String, String> properties = new LinkedHashMap<>(definition.properties());
        properties.put(key, value);
        return definition
                .withProperties(properties)
                .withStorage(definition.storage().withColumns(IcebergTypes.columns(schema)));
    }

    private long snapshotOf(IcebergPart part) {
        if (part instanceof IcebergPart.AsOf asOf) {
            Long id = SnapshotUtil.nullableSnapshotIdAsOfTime(table, asOf.time().toEpochMilli());
            if (id == null) {
                throw new SkepException(
                        Code.INVALID_QUERY, "%s has no snapshot as old as %s".formatted(name(), asOf.time()));
            }
            return id;
        }
        String version = ((IcebergPart.Version) part).name();
        Long id = Longs.tryParse(version);
        Snapshot snapshot = id != null && table.snapshot(id) != null ? table.snapshot(id) : table.snapshot(version);
        if (snapshot == null) {
            throw new SkepException(
                            Code.INVALID_QUERY, "%s has no snapshot, branch or tag '%s'".formatted(name(), version))
                    .withHint("%1$s.snapshots and %1$s.refs list them".formatted(name()));
        }
        return snapshot.snapshotId();
    }

    private Table metadataTable(String name) {
        MetadataTableType type = MetadataTableType.from(name);
        if (type == null) {
            throw new SkepException(Code.UNKNOWN_TABLE, "Iceberg has no metadata table '%s'".formatted(name))
                    .suggesting(
                            name,
                            Arrays.stream(MetadataTableType.values())
                                    .map(each -> each.name().toLowerCase(Locale.ROOT))
                                    .toList());
        }
        return MetadataTableUtils.createMetadataTableInstance(table, type);
    }

    /** With regard to what {@link #narrowedTo} has marked. */
    SparkTable forSpark() {
        String metadata = definition.properties().get(METADATA_TABLE);
        String snapshot = definition.properties().get(SNAPSHOT);
        if (metadata != null) {
            return IcebergSource.current(metadataTable(metadata));
        }
        return snapshot == null ? IcebergSource.current(table) : IcebergSource.at(table, Long.parseLong(snapshot));
    }

    /** Iceberg's readers and writers are built for one version of Spark. */
    static SparkSession fittingSpark(StatementContext context) {
        SparkSession spark = context.spark();
        if (!spark.version().matches("(3\\.5|4\\.1)\\..*")) {
            throw SkepException.unsupported(Span.STATEMENT, "Iceberg tables on Spark " + spark.version())
                    .withHint("run on Spark 3.5 or 4.1");
        }
        return spark;
    }
}
