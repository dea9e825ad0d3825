package dev.skep.runtime.table.iceberg;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.TableDef;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.spark.ScanRelation;
import dev.skep.runtime.spark.version.IcebergSource;
import dev.skep.runtime.value.SparkTypes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.data.TableMigrationUtil;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/**
 * CONVERT TO ICEBERG: describes a plain table's files as they lie. Iceberg reads some files otherwise than Hive does, so the
 * table is read in both ways, and changes only if the rows are the same.
 *
 * @param converted the definition that the table is to have
 */
record IcebergConversion(TableDef plain, TableDef converted, StatementContext context) {
    void run(Dataset<Row> plainRows) {
        MetastorePointer pointer = new MetastorePointer(plain.name(), this::record, context);
        Transaction draft = Transactions.createTableTransaction(
                plain.name().toString(), pointer, IcebergCreation.metadata(converted));
        NameMapping mapping = MappingUtil.create(draft.table().schema());
        draft.updateProperties()
                .set(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(mapping))
                // Until the commit, readers of the plain table must pass over these files.
                .set(TableProperties.WRITE_METADATA_LOCATION, draft.table().location() + "/_metadata")
                .commit();
        List<PartitionDef> partitions = plain.isPartitioned()
                ? context.metastore().partitions(plain, context.metastore().partitionNames(plain.name()))
                : List.of(new PartitionDef(List.of(), plain.storage(), Map.of()));
        AppendFiles append = draft.newAppend();
        partitions.forEach(
                partition -> filesOf(partition, draft.table(), mapping).forEach(append::appendFile));
        append.commit();

        TableMetadata metadata = ((BaseTransaction) draft).currentMetadata();
        requireSameRows(
                plainRows,
                new BaseTable(
                        new StaticTableOperations(metadata, pointer.io()),
                        plain.name().toString()));
        draft.commitTransaction();
        if (plain.isPartitioned()) {
            forgetPartitions(partitions, pointer);
        }
    }

    /** Metastores before Hive 4 let no table lose its partition keys, so those stay for now. */
    private TableDef record(TableDef stored) {
        if (!stored.storage().format().equals(plain.storage().format())
                || !Objects.equals(stored.storage().location(), plain.storage().location())) {
            throw MetastorePointer.conflict(plain.name(), null);
        }
        return converted.withPartitionColumns(stored.partitionColumns());
    }

    private List<DataFile> filesOf(PartitionDef partition, Table table, NameMapping mapping) {
        Map<String, String> values = new LinkedHashMap<>();
        plain.partitionColumns()
                .forEach(column -> values.put(column.name(), partition.values().get(values.size())));
        Path folder = new Path(Objects.requireNonNull(partition.storage().location()));
        try {
            return FileOps.fileSystem(folder, context.hadoop()).exists(folder)
                    ? TableMigrationUtil.listPartition(
                            values,
                            folder.toString(),
                            partition.storage().format().serde().toLowerCase(Locale.ROOT),
                            table.spec(),
                            context.hadoop(),
                            MetricsConfig.forTable(table),
                            mapping)
                    : List.of();
        } catch (IOException | RuntimeException e) {
            throw refusal("Iceberg cannot take in the files of %s: %s"
                    .formatted(folder, ExceptionUtils.getRootCauseMessage(e)));
        }
    }

    private void requireSameRows(Dataset<Row> plainRows, Table table) {
        Dataset<Row> newRows = ScanRelation.frame(TableVersion.fittingSpark(context), IcebergSource.current(table));
        List<Column> before = new ArrayList<>();
        List<Column> after = new ArrayList<>();
        for (ColumnDef column : converted.dataColumns()) {
            int position = before.size();
            Column old = NewFiles.column(plainRows, position).cast(SparkTypes.of(column.type()));
            boolean mayBeDefault =
                    position >= plain.dataColumns().size() && column.type().isText();
            before.add(mayBeDefault ? functions.when(old.notEqual(PartitionDef.DEFAULT_VALUE), old) : old);
            after.add(IcebergScan.inward(NewFiles.column(newRows, position), column.type(), context.settings()));
        }
        Row expected = digest(plainRows, before, converted.dataColumns());
        Row found;
        try {
            found = digest(newRows, after, converted.dataColumns());
        } catch (Exception e) {
            throw refusal("Iceberg cannot read the files of %s: %s"
                    .formatted(plain.name(), ExceptionUtils.getRootCauseMessage(e)));
        }
        if (!found.equals(expected)) {
            throw refusal("Iceberg would read other rows from the files of %s than Hive does".formatted(plain.name()));
        }
    }

    /** Spark hashes no map, so complex values are hashed as text. Its hash passes over a NULL, so that is hashed apart. */
    private static Row digest(Dataset<Row> rows, List<Column> values, List<ColumnDef> columns) {
        Column hash = functions.xxhash64(IntStream.range(0, values.size())
                .boxed()
                .flatMap(i -> Stream.of(
                        values.get(i).isNull(),
                        columns.get(i).type().isComplex() ? values.get(i).cast(DataTypes.StringType) : values.get(i)))
                .toArray(Column[]::new));
        return rows.agg(functions.count(functions.lit(1)), functions.sum(hash.cast(DataTypes.createDecimalType(20, 0))))
                .first();
    }

    private static SkepException refusal(String reason) {
        return new SkepException(Code.INVALID_TARGET, reason)
                .withHint("the table is as it was; copy it with CREATE TABLE ... STORED BY ICEBERG AS SELECT");
    }

    /** The table is whole without this, and no reader of Iceberg looks at what it removes. */
    private void forgetPartitions(List<PartitionDef> partitions, MetastorePointer pointer) {
        try {
            context.metastore().forgetPartitions(plain, partitions);
            TableMetadata now = pointer.refresh();
            pointer.swap(
                    now, stored -> MetastorePointer.withColumns(stored.withPartitionColumns(List.of()), now.schema()));
        } catch (SkepException e) {
            context.inform("%s is an Iceberg table now. The metastore still lists its old partition columns."
                    .formatted(plain.name()));
        }
    }
}
