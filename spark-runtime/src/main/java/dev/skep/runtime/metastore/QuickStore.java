package dev.skep.runtime.metastore;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.jdo.PersistenceManager;
import javax.jdo.datastore.JDOConnection;
import org.apache.hadoop.hive.metastore.ObjectStore;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * The store of an embedded metastore, with plain SQL where Hive's mapping of objects takes milliseconds. To add or drop
 * partitions, Hive is given one of each kind, and {@link PartitionRows} does the same to the others in the same
 * transaction. Hive's checks, folders and listeners lie above the store, and are not touched.
 */
public final class QuickStore extends ObjectStore {
    private interface Work<T> {
        T on(StoreSql sql) throws SQLException, MetaException;
    }

    private static final int KNOWN_TABLES = 256;

    private final Cache<DerbyTableRows, Table> tables =
            CacheBuilder.newBuilder().maximumSize(KNOWN_TABLES).build();

    /** Hive makes the tables of a new database as it first needs them. */
    private boolean hasReadTable;

    private @Nullable PersistenceManager manager;

    /** Hive asks for one as it connects, and keeps it to itself. */
    @Override
    public PersistenceManager getPersistenceManager() {
        manager = super.getPersistenceManager();
        return manager;
    }

    /**
     * A statement asks for each of its tables several times, to notice what others change. Reading the table's rows again
     * is as sure, and much quicker than having Hive make a record of them.
     */
    @Override
    public @Nullable Table getTable(String database, String name) throws MetaException {
        boolean committed = false;
        openTransaction();
        try {
            DerbyTableRows rows = hasReadTable
                    ? inSql(sql -> Optional.ofNullable(DerbyTableRows.of(sql, database, name)))
                            .orElse(null)
                    : null;
            Table table = rows == null ? null : tables.getIfPresent(rows);
            if (table == null) {
                table = super.getTable(database, name);
                hasReadTable |= table != null;
            }
            if (rows != null && table != null) {
                tables.put(rows, table);
                table = table.deepCopy();
            }
            committed = commitTransaction();
            return table;
        } finally {
            if (!committed) {
                rollbackTransaction();
            }
        }
    }

    @Override
    public boolean doesPartitionExist(String database, String table, List<String> values) throws MetaException {
        // Derby takes names that differ in trailing spaces for the same, and Hive has its own answer to that.
        return (!isActiveTransaction() || inSql(sql -> new PartitionRows(sql, database, table).mayHave(values)))
                && super.doesPartitionExist(database, table, values);
    }

    @Override
    public boolean addPartitions(String database, String table, List<Partition> partitions)
            throws InvalidObjectException, MetaException {
        Table owner = partitions.size() < 2 || !isActiveTransaction() ? null : getTable(database, table);
        if (owner == null || "TRUE".equalsIgnoreCase(owner.getParameters().get("PARTITION_LEVEL_PRIVILEGE"))) {
            return super.addPartitions(database, table, partitions);
        }
        Map<Object, List<Partition>> kinds = new LinkedHashMap<>();
        for (Partition partition : partitions) {
            kinds.computeIfAbsent(kindOf(partition), kind -> new ArrayList<>()).add(partition);
        }
        List<Partition> models =
                kinds.values().stream().map(alike -> alike.get(0)).toList();
        return super.addPartitions(database, table, models)
                && inSql(sql -> {
                    PartitionRows rows = new PartitionRows(sql, database, table);
                    for (List<Partition> alike : kinds.values()) {
                        rows.addLike(alike.get(0), alike.subList(1, alike.size()));
                    }
                    return true;
                });
    }

    /** Equal for the partitions whose storage differs only in its location. Skewed values have rows of their own. */
    private static Object kindOf(Partition partition) {
        StorageDescriptor storage = partition.getSd();
        if (storage == null
                || !storage.isSetLocation()
                || (storage.isSetSkewedInfo() && storage.getSkewedInfo().getSkewedColNamesSize() > 0)) {
            return new Object();
        }
        StorageDescriptor anywhere = storage.deepCopy();
        anywhere.unsetLocation();
        return List.of(partition.getDbName(), partition.getTableName(), anywhere);
    }

    @Override
    public void dropPartitions(String database, String table, List<String> names)
            throws MetaException, NoSuchObjectException {
        boolean several = names.size() > 1 && isActiveTransaction();
        super.dropPartitions(
                database,
                table,
                several ? inSql(sql -> new PartitionRows(sql, database, table).dropMost(names)) : names);
    }

    private <T> T inSql(Work<T> work) throws MetaException {
        Objects.requireNonNull(manager).flush();
        JDOConnection borrowed = manager.getDataStoreConnection();
        try {
            return work.on(new StoreSql((Connection) borrowed.getNativeConnection()));
        } catch (SQLException e) {
            MetaException failure = new MetaException(e.getMessage());
            failure.initCause(e);
            throw failure;
        } finally {
            borrowed.close();
        }
    }
}
