package dev.skep.runtime.metastore;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that an embedded metastore's database holds of one table's definition. Equal rows mean an equal table. */
record DerbyTableRows(List<List<List<@Nullable Object>>> parts) {
    private static final String HEAD = """
            SELECT t.TBL_ID, t.SD_ID, d.NAME, t.* FROM DBS d JOIN TBLS t ON t.DB_ID = d.DB_ID
            WHERE d.NAME = ? AND t.TBL_NAME = ?""";
    private static final String STORAGE = """
            SELECT s.CD_ID, s.SERDE_ID, s.*, e.* FROM SDS s JOIN SERDES e ON e.SERDE_ID = s.SERDE_ID WHERE s.SD_ID = ?""";

    /** Null for a table that is missing, or that is skewed and so has more rows than these. */
    static @Nullable DerbyTableRows of(StoreSql sql, String database, String name) throws SQLException {
        var head = sql.query(HEAD, database, name);
        if (head.size() != 1) {
            return null;
        }
        long table = StoreSql.number(head.get(0), 0);
        long storage = StoreSql.number(head.get(0), 1);
        var described = sql.query(STORAGE, storage);
        if (described.isEmpty()
                || !owned(sql, "SKEWED_COL_NAMES", "SD_ID", storage).isEmpty()) {
            return null;
        }
        return new DerbyTableRows(List.of(
                head,
                described,
                owned(sql, "TABLE_PARAMS", "TBL_ID", table),
                owned(sql, "PARTITION_KEYS", "TBL_ID", table),
                owned(sql, "COLUMNS_V2", "CD_ID", StoreSql.number(described.get(0), 0)),
                owned(sql, "SERDE_PARAMS", "SERDE_ID", StoreSql.number(described.get(0), 1)),
                owned(sql, "SD_PARAMS", "SD_ID", storage),
                owned(sql, "BUCKETING_COLS", "SD_ID", storage),
                owned(sql, "SORT_COLS", "SD_ID", storage)));
    }

    private static List<List<@Nullable Object>> owned(StoreSql sql, String part, String key, long id)
            throws SQLException {
        return sql.query("SELECT * FROM " + part + " WHERE " + key + " = ?", id);
    }
}
