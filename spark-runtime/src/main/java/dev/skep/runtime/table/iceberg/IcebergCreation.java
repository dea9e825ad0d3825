package dev.skep.runtime.table.iceberg;

import dev.skep.catalog.IcebergProperties;
import dev.skep.catalog.IcebergProperties.Partitioning;
import dev.skep.catalog.Statistics;
import dev.skep.catalog.TableDef;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.context.StatementContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** CREATE TABLE and CREATE TABLE AS. */
record IcebergCreation(StatementContext context) {
    TableDef empty(TableDef table) {
        MetastorePointer pointer = MetastorePointer.ofNew(table, context);
        TableDef placed = placed(table);
        return pointer.firstRecord(placed, metadata(placed));
    }

    /** The table enters the metastore with its rows, in one step. */
    void filled(TableDef table, Dataset<Row> rows, boolean arranged) {
        TableDef placed = placed(table);
        MetastorePointer pointer = MetastorePointer.ofNew(placed, context);
        Transaction transaction =
                Transactions.createTableTransaction(table.name().toString(), pointer, metadata(placed));
        NewFiles files = new NewFiles(transaction.table(), context);
        try {
            files.insert(rows, arranged);
            AppendFiles append = transaction.newAppend();
            files.data().forEach(append::appendFile);
            append.commit();
            transaction.commitTransaction();
        } finally {
            if (!pointer.mayHaveCommitted()) {
                files.delete();
            }
        }
    }

    TableDef fork(TableDef table, String location) {
        TableMetadata forked = TableMetadata.buildFrom(
                        new TableVersion(table, context).table().operations().current())
                .setLocation(location)
                .removeProperties(IcebergConnector.FAR_REACHING)
                .build();
        TableDef stored = context.metastore().storedTable(table.name()).orElseThrow();
        TableDef record = stored.withStorage(stored.storage().withLocation(location));
        return MetastorePointer.ofNew(record, context).firstRecord(record, forked);
    }

    /** The folder's name is new each time, since it stays when the table is renamed, and a killed run leaves files in it. */
    private TableDef placed(TableDef table) {
        String usual = context.metastore().locationOf(table);
        return table.withStorage(table.storage()
                .withLocation(
                        table.storage().location() == null
                                ? usual + "-" + UUID.randomUUID().toString().replace("-", "")
                                : usual));
    }

    static TableMetadata metadata(TableDef table) {
        Map<String, String> properties = new HashMap<>(table.properties());
        properties.keySet().removeIf(key -> !belongsInMetadata(key));
        properties.putIfAbsent("engine.hive.enabled", "true");
        Schema schema = new IcebergTypes().schema(table.dataColumns());
        try {
            PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
            IcebergProperties.partitioning(table.properties()).forEach(field -> add(field, spec));
            return TableMetadata.newTableMetadata(
                    schema, spec.build(), Objects.requireNonNull(table.storage().location()), properties);
        } catch (ValidationException | IllegalArgumentException e) {
            throw refusal(e);
        }
    }

    static SkepException refusal(RuntimeException cause) {
        return new SkepException(Code.INVALID_DEFINITION, "Iceberg refused: " + cause.getMessage(), cause);
    }

    /** The others are the metastore's own. */
    static boolean belongsInMetadata(String key) {
        return !IcebergProperties.isBookkeeping(key)
                && !Statistics.isProperty(key)
                && !List.of(
                                TableDef.EXTERNAL,
                                TableDef.STORAGE_HANDLER,
                                TableDef.BUCKETING_VERSION,
                                "transient_lastDdlTime")
                        .contains(key);
    }

    private static void add(Partitioning field, PartitionSpec.Builder spec) {
        String[] words = field.transform().split("\\W", -1);
        switch (words[0]) {
            case "year" -> spec.year(field.column());
            case "month" -> spec.month(field.column());
            case "day" -> spec.day(field.column());
            case "hour" -> spec.hour(field.column());
            case "bucket" -> spec.bucket(field.column(), Integer.parseInt(words[1]));
            case "truncate" -> spec.truncate(field.column(), Integer.parseInt(words[1]));
            default -> spec.identity(field.column());
        }
    }
}
