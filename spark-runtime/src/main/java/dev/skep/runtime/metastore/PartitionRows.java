package dev.skep.runtime.metastore;

import com.google.common.collect.Lists;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.jspecify.annotations.Nullable;

/** The rows that the partitions of one table have in an embedded metastore's database. */
final class PartitionRows {
    /** Tables of the database, by the column that says whose their rows are. */
    private static final List<String> OF_A_SERDE = List.of("SERDES", "SERDE_PARAMS");

    private static final List<String> OF_A_STORAGE = List.of("SD_PARAMS", "BUCKETING_COLS", "SORT_COLS");
    private static final List<String> OF_A_PARTITION = List.of(
            "PART_PRIVS", "PART_COL_PRIVS", "PART_COL_STATS", "PARTITION_PARAMS", "PARTITION_KEY_VALS", "PARTITIONS");

    private static final String KEYS = """
            SELECT t.TBL_ID, k.PKEY_NAME
            FROM DBS d JOIN TBLS t ON t.DB_ID = d.DB_ID JOIN PARTITION_KEYS k ON k.TBL_ID = t.TBL_ID
            WHERE d.NAME = ? AND t.TBL_NAME = ? ORDER BY k.INTEGER_IDX""";

    private record Ids(long partition, long storage, long serde, long columns) {}

    private final StoreSql sql;
    private final List<String> keys = new ArrayList<>();
    private long table = -1;

    PartitionRows(StoreSql sql, String database, String name) throws SQLException {
        this.sql = sql;
        for (List<@Nullable Object> row :
                sql.query(KEYS, database.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT))) {
            table = StoreSql.number(row, 0);
            keys.add(String.valueOf(row.get(1)));
        }
    }

    /** False only if the table is sure to have no such partition. */
    boolean mayHave(List<String> values) throws SQLException {
        return values.size() != keys.size() || idsOf(nameOf(values)) != null;
    }

    /** Adds partitions with copies of the rows that describe the storage of one that is there. */
    void addLike(Partition model, List<Partition> added) throws SQLException {
        if (added.isEmpty()) {
            return;
        }
        Ids source = Objects.requireNonNull(idsOf(nameOf(model.getValues())));
        int count = added.size();
        long firstSerde = reserve("MSerDeInfo", count);
        long firstStorage = reserve("MStorageDescriptor", count);
        long first = reserve("MPartition", count);
        for (String part : OF_A_SERDE) {
            copy(part, "SERDE_ID", source.serde, count, i -> Map.of("SERDE_ID", firstSerde + i));
        }
        copy(
                "SDS",
                "SD_ID",
                source.storage,
                count,
                i -> Map.of(
                        "SD_ID", firstStorage + i,
                        "SERDE_ID", firstSerde + i,
                        "LOCATION", added.get(i).getSd().getLocation()));
        for (String part : OF_A_STORAGE) {
            copy(part, "SD_ID", source.storage, count, i -> Map.of("SD_ID", firstStorage + i));
        }
        copy(
                "PARTITIONS",
                "PART_ID",
                source.partition,
                count,
                i -> Map.of(
                        "PART_ID", first + i,
                        "SD_ID", firstStorage + i,
                        "PART_NAME", nameOf(added.get(i).getValues()),
                        "CREATE_TIME", added.get(i).getCreateTime(),
                        "LAST_ACCESS_TIME", added.get(i).getLastAccessTime()));
        List<List<?>> values = new ArrayList<>();
        List<List<?>> properties = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long id = first + i;
            for (int level = 0; level < keys.size(); level++) {
                values.add(List.of(id, added.get(i).getValues().get(level), level));
            }
            if (added.get(i).isSetParameters()) {
                added.get(i).getParameters().forEach((key, value) -> properties.add(Arrays.asList(id, key, value)));
            }
        }
        sql.change("INSERT INTO PARTITION_KEY_VALS (PART_ID, PART_KEY_VAL, INTEGER_IDX) VALUES (?, ?, ?)", values);
        sql.change("INSERT INTO PARTITION_PARAMS (PART_ID, PARAM_KEY, PARAM_VALUE) VALUES (?, ?, ?)", properties);
    }

    /**
     * Gives the names of the partitions that it has left: the skewed ones, and one for each list of columns, so that
     * Hive drops a list with its last user.
     */
    List<String> dropMost(List<String> names) throws SQLException {
        List<String> left = new ArrayList<>();
        List<Ids> dropped = new ArrayList<>();
        Set<Long> columnLists = new HashSet<>();
        for (String name : new LinkedHashSet<>(names)) {
            Ids ids = idsOf(name);
            if (ids == null
                    || columnLists.add(ids.columns)
                    || !sql.query("SELECT 1 FROM SKEWED_COL_NAMES WHERE SD_ID = ?", ids.storage)
                            .isEmpty()) {
                left.add(name);
            } else {
                dropped.add(ids);
            }
        }
        // Hive makes the tables of privileges only when it first needs them.
        for (String part : OF_A_PARTITION) {
            if (!sql.query("SELECT 1 FROM SYS.SYSTABLES WHERE CAST(TABLENAME AS VARCHAR(128)) = ?", part)
                    .isEmpty()) {
                delete(part, "PART_ID", dropped, Ids::partition);
            }
        }
        for (String part : OF_A_STORAGE) {
            delete(part, "SD_ID", dropped, Ids::storage);
        }
        delete("SDS", "SD_ID", dropped, Ids::storage);
        for (String part : Lists.reverse(OF_A_SERDE)) {
            delete(part, "SERDE_ID", dropped, Ids::serde);
        }
        return left;
    }

    private String nameOf(List<String> values) {
        return FileUtils.makePartName(keys, values);
    }

    private @Nullable Ids idsOf(String name) throws SQLException {
        for (List<@Nullable Object> partition :
                sql.query("SELECT PART_ID, SD_ID FROM PARTITIONS WHERE PART_NAME = ? AND TBL_ID = ?", name, table)) {
            for (List<@Nullable Object> storage :
                    sql.query("SELECT SERDE_ID, CD_ID FROM SDS WHERE SD_ID = ?", StoreSql.number(partition, 1))) {
                return new Ids(
                        StoreSql.number(partition, 0),
                        StoreSql.number(partition, 1),
                        StoreSql.number(storage, 0),
                        StoreSql.number(storage, 1));
            }
            return new Ids(StoreSql.number(partition, 0), -1, -1, -1);
        }
        return null;
    }

    /** Takes ids from the counter that Hive takes its own from, and gives the first. */
    private long reserve(String model, int count) throws SQLException {
        String counter = "org.apache.hadoop.hive.metastore.model." + model;
        sql.change(
                "UPDATE SEQUENCE_TABLE SET NEXT_VAL = NEXT_VAL + ? WHERE SEQUENCE_NAME = ?",
                List.of(List.of(count, counter)));
        return StoreSql.number(
                        sql.query("SELECT NEXT_VAL FROM SEQUENCE_TABLE WHERE SEQUENCE_NAME = ?", counter)
                                .get(0),
                        0)
                - count;
    }

    /** @param changes for each copy, the columns in which it differs */
    private void copy(String part, String key, long source, int copies, IntFunction<Map<String, ?>> changes)
            throws SQLException {
        List<String> columns = new ArrayList<>();
        List<List<@Nullable Object>> models =
                sql.described("SELECT * FROM %s WHERE %s = ?".formatted(part, key), columns::add, source);
        List<List<?>> rows = new ArrayList<>();
        for (int i = 0; i < copies; i++) {
            for (List<@Nullable Object> model : models) {
                List<@Nullable Object> row = new ArrayList<>(model);
                changes.apply(i).forEach((column, value) -> row.set(columns.indexOf(column), value));
                rows.add(row);
            }
        }
        sql.change("INSERT INTO %s VALUES (?%s)".formatted(part, ", ?".repeat(columns.size() - 1)), rows);
    }

    private void delete(String part, String key, List<Ids> dropped, Function<Ids, Long> id) throws SQLException {
        sql.change(
                "DELETE FROM %s WHERE %s = ?".formatted(part, key),
                dropped.stream().<List<?>>map(ids -> List.of(id.apply(ids))).toList());
    }
}
