package dev.skep.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableName;
import dev.skep.runtime.metastore.Metastore;
import dev.skep.testing.Warehouse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An embedded metastore adds and drops many partitions at once, and must end up as Hive's own store leaves it. */
class ManyPartitionsTest {
    private static final List<String> PARTS = List.of(
            "PARTITIONS",
            "PARTITION_PARAMS",
            "PARTITION_KEY_VALS",
            "SDS",
            "SD_PARAMS",
            "SERDES",
            "SERDE_PARAMS",
            "CDS",
            "COLUMNS_V2",
            "BUCKETING_COLS",
            "SORT_COLS",
            "SKEWED_COL_NAMES");
    private static final int COUNT = 6;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CLUSTERED BY (a, b) SORTED BY (b DESC, a) INTO 4 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY ','",
                "SKEWED BY (a) ON (1, 2) STORED AS ORC"
            })
    void haveTheRecordsOfSingleOnesAndLeaveNothingBehind(String storage) throws SQLException {
        Configuration hadoop = new Configuration();
        Warehouse.settings(Map.of()).forEach(hadoop::set);
        try (Warehouse warehouse = new Warehouse();
                Metastore metastore = Metastore.open(hadoop, getClass()::getClassLoader)) {
            String create = "CREATE TABLE t (a INT, b STRING) PARTITIONED BY (p STRING, n INT) " + storage + ";";
            List<String> partitions = IntStream.range(0, COUNT)
                    .mapToObj(i -> "PARTITION (p = 'x/%d', n = %d)".formatted(i % 2, i))
                    .toList();
            TableName name = new TableName(warehouse.database(), "t");

            warehouse.rows(create);
            partitions.forEach(partition -> warehouse.rows("ALTER TABLE t ADD " + partition));
            List<Partition> single = records(metastore, name);
            List<Long> rowsOfSingle = rowCounts();
            warehouse.rows("ALTER TABLE t DROP PARTITION (n >= 0); DROP TABLE t");
            List<Long> rowsOfNone = rowCounts();

            warehouse.rows(create + "ALTER TABLE t ADD " + String.join(" ", partitions));
            assertThat(records(metastore, name)).hasSize(COUNT).isEqualTo(single);
            assertThat(rowCounts()).isEqualTo(rowsOfSingle);
            assertThat(warehouse.failure("ALTER TABLE t ADD PARTITION (p = 'y', n = 1) " + partitions.get(3)))
                    .contains("ALREADY_EXISTS");

            warehouse.rows("""
                    ALTER TABLE t ADD COLUMNS (c INT);
                    ALTER TABLE t ADD PARTITION (p = 'y', n = 1) PARTITION (p = 'y', n = 2);
                    ALTER TABLE t ADD PARTITION (p = 'y', n = 3);
                    DROP TABLE t""");
            assertThat(rowCounts()).isEqualTo(rowsOfNone);
            assertThat(warehouse.folderOf("t")).doesNotExist();
        }
    }

    private static List<Partition> records(Metastore metastore, TableName name) {
        TableDef table = metastore.table(name).orElseThrow();
        return metastore.partitions(table, metastore.partitionNames(name)).stream()
                .map(partition -> {
                    Partition record = metastore.partitionRecord(table, partition.values());
                    assertThat(record.getCreateTime()).isPositive();
                    record.setCreateTime(0);
                    record.getParameters().replace("transient_lastDdlTime", "");
                    return record;
                })
                .toList();
    }

    private static List<Long> rowCounts() throws SQLException {
        List<Long> counts = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:derby:memory:tests", "APP", "mine");
                Statement statement = connection.createStatement()) {
            for (String part : PARTS) {
                try (ResultSet count = statement.executeQuery("SELECT count(*) FROM " + part)) {
                    count.next();
                    counts.add(count.getLong(1));
                }
            }
        }
        return counts;
    }
}
