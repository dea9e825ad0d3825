package dev.skep.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.catalog.TableName;
import dev.skep.runtime.metastore.Metastore;
import dev.skep.testing.Warehouse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;

/** An embedded metastore remembers the tables that it has read, yet sees what another writer in the JVM changes. */
class ForeignChangesTest {
    private static final String TABLE = "TBL_ID IN (SELECT TBL_ID FROM TBLS WHERE TBL_NAME = 'watched')";
    private static final String STORAGE = "SD_ID IN (SELECT SD_ID FROM TBLS WHERE " + TABLE + ")";
    private static final String SERDE = "SERDE_ID IN (SELECT SERDE_ID FROM SDS WHERE " + STORAGE + ")";
    private static final List<String> CHANGES = List.of(
            "UPDATE TBLS SET OWNER = '%s' WHERE " + TABLE,
            "UPDATE TABLE_PARAMS SET PARAM_VALUE = '%s' WHERE PARAM_KEY = 'note' AND " + TABLE,
            "UPDATE PARTITION_KEYS SET PKEY_COMMENT = '%s' WHERE " + TABLE,
            "UPDATE SDS SET INPUT_FORMAT = '%s' WHERE " + STORAGE,
            "INSERT INTO SD_PARAMS (SD_ID, PARAM_KEY, PARAM_VALUE) SELECT SD_ID, 'k', '%s' FROM SDS WHERE " + STORAGE,
            "UPDATE BUCKETING_COLS SET BUCKET_COL_NAME = '%s' WHERE " + STORAGE,
            "UPDATE SORT_COLS SET COLUMN_NAME = '%s' WHERE " + STORAGE,
            "UPDATE COLUMNS_V2 SET COMMENT = '%s' WHERE CD_ID IN (SELECT CD_ID FROM SDS WHERE " + STORAGE + ")",
            "UPDATE SERDES SET NAME = '%s' WHERE " + SERDE,
            "UPDATE SERDE_PARAMS SET PARAM_VALUE = '%s' WHERE " + SERDE);

    @Test
    void showInTheNextRead() throws SQLException {
        Configuration hadoop = new Configuration();
        Warehouse.settings(Map.of()).forEach(hadoop::set);
        try (Warehouse warehouse = new Warehouse();
                Metastore metastore = Metastore.open(hadoop, getClass()::getClassLoader);
                Connection connection = DriverManager.getConnection("jdbc:derby:memory:tests", "APP", "mine");
                Statement other = connection.createStatement()) {
            warehouse.rows("""
                    CREATE TABLE watched (a INT) PARTITIONED BY (p INT) CLUSTERED BY (a) SORTED BY (a) INTO 2 BUCKETS
                    ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' TBLPROPERTIES ('note'='first')""");
            TableName name = new TableName(warehouse.database(), "watched");
            for (int i = 0; i < CHANGES.size(); i++) {
                Table before = metastore.tableRecord(name);
                assertThat(metastore.tableRecord(name)).isEqualTo(before).isNotSameAs(before);
                assertThat(other.executeUpdate(CHANGES.get(i).formatted("change" + i)))
                        .isPositive();
                assertThat(metastore.tableRecord(name).toString()).contains("change" + i);
            }
        }
    }
}
