package dev.skep.acid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.acid.History.Shape;
import dev.skep.acid.History.Step;
import dev.skep.testing.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On the embedded metastore, where Skep keeps the write ids. */
class TransactionalTablesTest {
    private final Warehouse warehouse = new Warehouse();

    @AfterEach
    void close() {
        warehouse.close();
    }

    @ParameterizedTest
    @EnumSource
    void randomStatementsLeaveTheRightRows(Shape shape) throws IOException {
        History history = new History("t", shape, 21 + shape.ordinal());
        warehouse.rows(history.create() + ";" + history.draw(Step.INSERT));
        for (Step step : history.shuffled(1)) {
            String statement = history.draw(step);
            warehouse.rows(statement);
            try (var unfinished = history.unfinishedWrite(warehouse)) {
                assertThat(warehouse.rows("SELECT * FROM t"))
                        .as(statement)
                        .containsExactlyInAnyOrderElementsOf(history.expected());
            }
        }
    }

    @Test
    void compactionLeavesOneBaseAndIsListed() throws IOException {
        warehouse.rows("""
                CREATE TRANSACTIONAL TABLE t AS SELECT 1 AS n, named_struct('a', array(1.5)) AS s;
                INSERT INTO t SELECT n + 1, s FROM t;
                UPDATE t SET n = 7 WHERE n = 1""");
        assertThat(entries("t"))
                .containsExactly(
                        "delete_delta_0000003_0000003_0000",
                        "delta_0000001_0000001_0000",
                        "delta_0000002_0000002_0000",
                        "delta_0000003_0000003_0000");
        assertThat(warehouse.rows("ALTER TABLE t COMPACT 'major'; SELECT n, s.a[0] FROM t ORDER BY n"))
                .containsExactly("2\t1.5", "7\t1.5");
        assertThat(entries("t")).containsExactly("base_0000004");
        assertThat(warehouse.rows("SHOW COMPACTIONS"))
                .anyMatch(line -> line.contains(warehouse.database() + "\tt\t --- \tMAJOR\tsucceeded"));
        assertThat(warehouse.rows("SHOW TABLES; TRUNCATE TABLE t; SELECT count(*) FROM t"))
                .containsExactly("t", "0");
    }

    @Test
    void aConvertedTableKeepsItsRowsAndFollowsDdl() {
        assertThat(warehouse.rows("""
                        CREATE TABLE t (n INT) PARTITIONED BY (p INT) STORED AS ORC;
                        INSERT INTO t PARTITION (p=1) VALUES (1), (2);
                        INSERT INTO t VALUES (3, 1), (4, 1), (5, NULL);
                        ALTER TABLE t SET TBLPROPERTIES ('transactional'='true');
                        ALTER TABLE t ADD COLUMNS (s STRING);
                        UPDATE t SET s = 'new' WHERE n IN (3, 5);
                        ALTER TABLE t RENAME TO u;
                        ALTER TABLE u PARTITION (p=1) RENAME TO PARTITION (p=2);
                        DELETE FROM u WHERE n = 2;
                        SELECT * FROM u ORDER BY n""")).containsExactly("1\tNULL\t2", "3\tnew\t2", "4\tNULL\t2", "5\tnew\tNULL");
        assertThat(String.join("\n", warehouse.rows("SHOW CREATE TABLE u")))
                .contains("'transactional'='true'")
                .doesNotContain("skep.acid");
    }

    /** Some files are bare and some are events, the splits are many, and the delete file is bisected. */
    @Test
    void deletesAreFoundInEverySplit() {
        warehouse.rows("""
                SET spark.sql.files.maxPartitionBytes=100000;
                CREATE TABLE t STORED AS ORC TBLPROPERTIES ('orc.stripe.size'='65536', 'orc.compress'='NONE') AS
                SELECT n, hash(n * 2654435761L) * 1103515245 AS noise FROM (SELECT posexplode(split(space(149999), ' ')) AS (n, s)) a;
                ALTER TABLE t SET TBLPROPERTIES ('transactional'='true');
                UPDATE t SET n = -n WHERE n % 4 > 0;
                DELETE FROM t WHERE n BETWEEN -140000 AND -60001 OR n > 100000""");
        var left = IntStream.range(0, 150_000)
                .map(n -> n % 4 > 0 ? -n : n)
                .filter(n -> !(n >= -140_000 && n <= -60_001) && n <= 100_000)
                .summaryStatistics();
        assertThat(
                        warehouse.rows(
                                "SELECT count(*), sum(n) FROM t; SELECT n FROM t WHERE n IN (90000, 90001, -145001, -70001) ORDER BY n"))
                .containsExactly(left.getCount() + "\t" + left.getSum(), "-145001", "90000");
    }

    /** Hive finds a split's deletes by the last id of each stripe. */
    @Test
    void aFileNamesTheLastIdOfEachStripe() throws IOException {
        warehouse.rows("""
                CREATE TRANSACTIONAL TABLE t TBLPROPERTIES ('orc.stripe.row.count'='5000') AS
                SELECT posexplode(split(space(19999), ' ')) AS (n, s)""");
        Path file = warehouse.folderOf("t").resolve("delta_0000001_0000001_0000/bucket_00000");
        try (org.apache.orc.Reader orc = OrcFile.createReader(
                new org.apache.hadoop.fs.Path(file.toUri()), OrcFile.readerOptions(new Configuration()))) {
            StringBuilder lastIds = new StringBuilder();
            long rows = 0;
            for (var stripe : orc.getStripes()) {
                rows += stripe.getNumberOfRows();
                lastIds.append("1,536870912,").append(rows - 1).append(';');
            }
            assertThat(orc.getStripes()).hasSizeGreaterThan(1);
            assertThat(StandardCharsets.UTF_8
                            .decode(orc.getMetadataValue("hive.acid.key.index"))
                            .toString())
                    .isEqualTo(lastIds.toString());
        }
    }

    @Test
    void loadedFilesLeaveTheirPlaceAndTheirRowsCanChange() throws IOException {
        warehouse.rows("""
                CREATE TABLE plain STORED AS ORC AS SELECT 1 AS n;
                INSERT INTO plain VALUES (2), (3);
                CREATE TRANSACTIONAL TABLE t (n INT) PARTITIONED BY (p INT);
                LOAD DATA LOCAL INPATH '%1$s' INTO TABLE t PARTITION (p=1);
                LOAD DATA INPATH '%1$s' OVERWRITE INTO TABLE t PARTITION (p=2);
                ANALYZE TABLE t COMPUTE STATISTICS;
                DELETE FROM t WHERE n = p""".formatted(warehouse.folderOf("plain")));
        assertThat(warehouse.rows("SELECT * FROM t")).containsExactlyInAnyOrder("2\t1", "3\t1", "1\t2", "3\t2");
        assertThat(warehouse.rows("SELECT * FROM plain")).isEmpty();
    }

    @Test
    void aMaterializedViewCanBeTransactional() {
        assertThat(warehouse.rows("""
                        CREATE TRANSACTIONAL TABLE t AS SELECT 1 AS n;
                        CREATE MATERIALIZED VIEW v TBLPROPERTIES ('transactional'='true') AS SELECT sum(n) AS total FROM t;
                        SELECT * FROM v;
                        INSERT INTO t VALUES (2);
                        ALTER MATERIALIZED VIEW v REBUILD;
                        SELECT * FROM v""")).containsExactly("1", "3");
    }

    @Test
    void writersTakeTurns() throws Exception {
        warehouse.rows("CREATE TRANSACTIONAL TABLE t AS SELECT 0 AS n");
        String update =
                "UPDATE %s.t SET n = n + 1;".formatted(warehouse.database()).repeat(2);
        try (Warehouse other = new Warehouse()) {
            CompletableFuture<?> theirs = CompletableFuture.runAsync(() -> other.rows(update));
            warehouse.rows(update);
            theirs.get();
        }
        assertThat(warehouse.rows("SELECT n FROM t")).containsExactly("4");
    }

    @Test
    void whatCouldMisleadAReaderIsRefused() {
        warehouse.rows("CREATE TRANSACTIONAL TABLE t (n INT) PARTITIONED BY (p INT); INSERT INTO t VALUES (1, 1)");
        Map.of(
                        "CREATE TRANSACTIONAL TABLE u (n INT) STORED AS PARQUET",
                        "must be stored as ORC",
                        "CREATE EXTERNAL TABLE u (n INT) TBLPROPERTIES ('transactional'='true')",
                        "only a managed",
                        "CREATE TRANSACTIONAL TABLE u (n INT) LOCATION '%s'"
                                .formatted(warehouse.folderOf("t").resolve("p=1")),
                        "another transactional table",
                        "ALTER TABLE t SET TBLPROPERTIES ('transactional'='false')",
                        "another kind",
                        "ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='TRUE')",
                        "another kind",
                        "ALTER TABLE t SET LOCATION '/elsewhere'",
                        "other files",
                        "LOAD DATA INPATH '%s/p=1/*/*' INTO TABLE t PARTITION (p=1)".formatted(warehouse.folderOf("t")),
                        "inside the table",
                        "FROM t INSERT OVERWRITE TABLE t SELECT n, p INSERT INTO t PARTITION (p=1) SELECT n",
                        "replace each other's rows",
                        "CREATE TRANSACTIONAL TABLE u AS SELECT assert_true(n = 2) IS NULL AS b FROM t",
                        "ASSERT_TRUE")
                .forEach((statement, reason) ->
                        assertThat(warehouse.failure(statement)).containsIgnoringCase(reason));
        assertThat(warehouse.rows("SHOW TABLES; SELECT * FROM t")).containsExactly("t", "1\t1");
    }

    private List<String> entries(String table) throws IOException {
        try (Stream<Path> all = Files.list(warehouse.folderOf(table))) {
            return all.map(path -> path.getFileName().toString()).sorted().toList();
        }
    }
}
