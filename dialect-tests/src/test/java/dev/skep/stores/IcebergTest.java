package dev.skep.stores;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.catalog.TableName;
import dev.skep.testing.CaseFile;
import dev.skep.testing.Project;
import dev.skep.testing.Warehouse;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Iceberg tables in the embedded metastore. IcebergInterchangeTest has Spark SQL read and write them too. */
class IcebergTest {
    private final Warehouse warehouse = new Warehouse();

    @AfterEach
    void close() {
        warehouse.close();
    }

    private List<String> rows(String script) {
        return warehouse.rows(script).stream()
                .map(row -> row.replace('\t', ' '))
                .toList();
    }

    /** Hive's own Iceberg handler is not at hand, so the answers are those of its transactional table. */
    @Test
    void rowsChangeAsInHive() throws IOException {
        for (CaseFile.Step step : CaseFile.read(Project.ROOT.resolve("dialect-tests/cases/writes/changing_rows.hql"))
                .steps()) {
            step.check(warehouse.run(step.sql().replaceFirst("STORED AS ORC .*", "STORED BY ICEBERG")));
        }
    }

    @Test
    @Tag("external")
    void changesMoveRowsBetweenPartitionsAndObeyConstraints() {
        rows("""
                CREATE TABLE t (id INT NOT NULL, note STRING DEFAULT 'none', n INT CHECK (n < 100))
                PARTITIONED BY SPEC (bucket(2, id)) STORED BY ICEBERG;
                INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2), (3, 'c', NULL), (4, 'd', 4), (5, 'e', 5);
                CREATE VIEW s AS SELECT inline(array(struct(1, 10), struct(2, 0), struct(3, 30), struct(7, 70))) AS (id, n);
                UPDATE t x SET id = id + 2, note = DEFAULT, n = (SELECT max(s.n) FROM s WHERE s.id < x.id) WHERE x.id = 4;
                DELETE FROM t WHERE id NOT IN (SELECT id FROM s) AND note = 'e';
                MERGE INTO t USING s ON t.id = s.id
                WHEN MATCHED AND t.n > s.n THEN DELETE
                WHEN MATCHED THEN UPDATE SET n = t.n + s.n
                WHEN NOT MATCHED THEN INSERT (id, n) VALUES (s.id, s.n)""");
        List<String> merged = List.of("1 a 11", "3 c NULL", "6 none 30", "7 none 70");
        assertThat(rows("SELECT * FROM t")).containsExactlyInAnyOrderElementsOf(merged);

        assertThat(warehouse.failure("""
                MERGE INTO t USING (SELECT 1 AS id UNION ALL SELECT 1) s ON t.id = s.id
                WHEN MATCHED AND t.n < 0 THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, '', 0)""")).contains("Cardinality Violation");
        assertThat(warehouse.failure("UPDATE t SET n = n + 50")).contains("breaks the constraint");
        assertThat(rows("SELECT * FROM t")).containsExactlyInAnyOrderElementsOf(merged);
    }

    @Test
    @Tag("external")
    void guardsOfInsertsHold() {
        rows("""
                CREATE TABLE t (n INT) PARTITIONED BY (p INT) STORED BY ICEBERG TBLPROPERTIES ('immutable'='true');
                INSERT INTO t VALUES (1, 1);
                INSERT INTO t VALUES (2, 2);
                INSERT OVERWRITE TABLE t VALUES (3, 1);
                SET hive.error.on.empty.partition=true""");
        assertThat(warehouse.failure("INSERT INTO t VALUES (4, 3), (5, 1)")).contains("immutable");
        assertThat(warehouse.failure("DELETE FROM t WHERE n = 2")).contains("immutable");
        assertThat(warehouse.failure("INSERT INTO t SELECT * FROM t WHERE n < 0"))
                .contains("makes no partition");
        assertThat(rows("SELECT * FROM t")).containsExactlyInAnyOrder("3 1", "2 2");
    }

    @Test
    void statisticsHideNoFloatingValue() {
        String query = "SELECT count(*) FROM %1$s WHERE d > 5 UNION ALL SELECT count(*) + 10 FROM %1$s WHERE d >= 0";
        rows("""
            CREATE TABLE plain AS SELECT explode(array(double('NaN'), double('-0.0'))) AS d;
            CREATE TABLE t STORED BY ICEBERG AS SELECT * FROM plain""");
        assertThat(rows(query.formatted("t"))).containsExactlyInAnyOrderElementsOf(rows(query.formatted("plain")));
        assertThat(rows("DESCRIBE FORMATTED t")).anyMatch(line -> line.contains("metadata_location"));
    }

    @Test
    void mistakesAreNamed() {
        rows(
                "CREATE TABLE plain (a INT); CREATE TABLE t (a INT, b INT) PARTITIONED BY SPEC (bucket(4, a)) STORED BY ICEBERG");
        String merge = "MERGE INTO t USING plain p ON t.a = p.a ";
        Map.ofEntries(
                        entry("DELETE FROM plain", "is neither"),
                        entry("UPDATE t SET c = 1", "no column 'c'"),
                        entry("UPDATE t SET a = 1, a = 2", "listed twice"),
                        entry(merge + "WHEN MATCHED THEN DELETE WHEN MATCHED THEN UPDATE SET b = 1", "needs AND"),
                        entry(merge + "WHEN NOT MATCHED THEN INSERT VALUES (1)", "takes 2 columns"),
                        entry("INSERT OVERWRITE TABLE t VALUES (1, 2)", "which buckets"),
                        entry("INSERT INTO t PARTITION (a = 1) VALUES (2)", "plain value of 'a'"),
                        entry("LOAD DATA INPATH 'x' INTO TABLE t", "Iceberg"),
                        entry("SELECT * FROM plain FOR SYSTEM_VERSION AS OF 1", "only an Iceberg table"),
                        entry("SELECT * FROM t FOR SYSTEM_VERSION AS OF 1", "no snapshot"),
                        entry("ALTER TABLE t REPLACE COLUMNS (a INT, c INT)", "can only drop"),
                        entry("ALTER TABLE t CHANGE b b STRING", "Cannot change column type"),
                        entry("ALTER TABLE t SET TBLPROPERTIES ('metadata_location' = '/x')", "cannot be changed"),
                        entry("ALTER TABLE plain SET TBLPROPERTIES ('table_type' = 'ICEBERG')", "CONVERT TO ICEBERG"),
                        entry("ALTER TABLE plain CONVERT TO ICEBERG", "Parquet, ORC or Avro"),
                        entry(
                                "CREATE TABLE u (a INT) PARTITIONED BY SPEC (day(a)) STORED BY ICEBERG",
                                "Iceberg refused"))
                .forEach((statement, message) ->
                        assertThat(warehouse.failure(statement)).as(statement).contains(message));
    }

    @ParameterizedTest
    @ValueSource(strings = {"PARQUET", "ORC", "AVRO"})
    @Tag("external")
    void everyTypeComesBack(String format) {
        String values = """
                SELECT true b, 1Y i, 2L l, float(1.5) f, 2.5D d, 12.30BD m, CAST('é' AS VARCHAR(3)) s, binary('x') y, DATE '1500-01-01' AS born,
                TIMESTAMP '2024-03-01 10:11:12.123456' ts, CAST('2024-03-01 10:11:12 UTC' AS TIMESTAMP WITH LOCAL TIME ZONE) tz,
                array(TIMESTAMP '1969-01-01 00:00:00.5') a, map('k', 1) p, named_struct('x', 1, 'y', array('z')) r""";
        assertThat(rows("""
                CREATE TABLE t PARTITIONED BY SPEC (hour(ts), truncate(1, s), bucket(3, m), years(born), b) STORED BY ICEBERG STORED AS %s AS %s;
                UPDATE t SET l = l;
                SELECT * FROM t""".formatted(format, values))).isEqualTo(rows(values));
    }

    @Test
    void overwritesReplaceOnlyTheirPartitions() {
        assertThat(rows("""
                CREATE TABLE t (n INT) PARTITIONED BY (day STRING) STORED BY ICEBERG;
                INSERT INTO t VALUES (1, 'mon'), (2, 'tue'), (3, 'wed'), (4, 'thu'), (5, NULL);
                INSERT OVERWRITE TABLE t SELECT n * 10, day FROM t WHERE day = 'mon';
                FROM t INSERT OVERWRITE TABLE t PARTITION (day = 'tue') SELECT n WHERE n < 0
                       INSERT INTO t PARTITION (day = 'wed') SELECT n WHERE n = 10;
                TRUNCATE TABLE t PARTITION (day = 'thu');
                SELECT * FROM t""")).containsExactlyInAnyOrder("10 mon", "3 wed", "10 wed", "5 NULL");
        assertThat(rows("TRUNCATE t; SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    @Tag("external")
    void columnsChangeAndEarlierVersionsStay() {
        rows("""
                CREATE TABLE t (a INT, b STRING, c DATE) STORED BY ICEBERG;
                INSERT INTO t VALUES (1, 'x', '2024-01-01');
                ALTER TABLE t CHANGE a id BIGINT AFTER b;
                ALTER TABLE t REPLACE COLUMNS (b STRING, id BIGINT);
                ALTER TABLE t ADD COLUMNS (c DATE);
                ALTER TABLE t SET PARTITION SPEC (month(c));
                ALTER TABLE t SET TBLPROPERTIES ('team' = 'sales');
                ALTER TABLE t RENAME TO u;
                INSERT INTO u VALUES ('y', 2, '2024-02-02')""");
        assertThat(rows("SELECT * FROM u")).containsExactlyInAnyOrder("x 1 NULL", "y 2 2024-02-02");
        String first = rows("SELECT snapshot_id FROM %s.u.snapshots WHERE parent_id IS NULL"
                        .formatted(warehouse.database()))
                .get(0);
        assertThat(rows("SELECT * FROM u FOR SYSTEM_VERSION AS OF %s old".formatted(first)))
                .containsExactly("1 x 2024-01-01");
        assertThat(rows("SELECT count(*) FROM u FOR SYSTEM_TIME AS OF '2200-01-01 00:00:00'"))
                .containsExactly("2");

        String definition = String.join("\n", rows("SHOW CREATE TABLE u"));
        assertThat(definition).contains("month(`c`)", "'team'='sales'");
        Path folder = Path.of(URI.create(warehouse
                .session()
                .metastore()
                .storedTable(new TableName(warehouse.database(), "u"))
                .orElseThrow()
                .storage()
                .location()));
        assertThat(folder).isDirectory();
        assertThat(rows("DROP TABLE u; %s; SELECT count(*) FROM u".formatted(definition)))
                .containsExactly("0");
        assertThat(folder).doesNotExist();
    }

    @Test
    @Tag("external")
    void aConditionOnATimestampSparesOtherFiles() throws IOException {
        rows("""
                CREATE TABLE t (ts TIMESTAMP, n INT) PARTITIONED BY SPEC (day(ts)) STORED BY ICEBERG;
                INSERT INTO t VALUES ('2024-01-01 10:00:00', 1), ('2024-01-02 10:00:00', 2)""");
        assertThat(rows("SELECT n FROM t WHERE ts < '2024-01-01 10:00:00.000000001'"))
                .containsExactly("1");
        Files.delete(Path.of(
                URI.create(rows("SELECT input__file__name FROM t WHERE n = 1").get(0))));
        assertThat(rows("SELECT n FROM t WHERE ts >= '2024-01-02'")).containsExactly("2");
        assertThat(rows("SELECT n FROM t WHERE ts BETWEEN date_add('2024-01-01', 1) AND current_timestamp"))
                .containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PARQUET", "ORC"})
    @Tag("external")
    void aPlainTableIsConvertedInPlace(String format) {
        assertThat(rows("""
                CREATE TABLE t (n INT, s VARCHAR(5), m MAP<STRING,INT>) PARTITIONED BY (day STRING) STORED AS %s;
                INSERT INTO t PARTITION (day) SELECT 1, 'a', map('k', 1), 'mon' UNION ALL SELECT 2, 'b', map('k', 2), 'a/b';
                ALTER TABLE t CONVERT TO ICEBERG;
                UPDATE t SET n = 3 WHERE day = 'mon';
                ALTER TABLE t ADD COLUMNS (later INT);
                SELECT * FROM t""".formatted(format)))
                .containsExactlyInAnyOrder("3 a {\"k\":1} mon NULL", "2 b {\"k\":2} a/b NULL");
    }

    @Test
    @Tag("external")
    void aTableThatWouldReadOtherwiseStaysPlain() throws IOException {
        rows("CREATE TABLE t STORED AS PARQUET AS SELECT 1 AS n");
        Path folder = warehouse.folderOf("t");
        try (Stream<Path> files = Files.list(folder)) {
            Path file = files.filter(each -> each.getFileName().toString().startsWith("0"))
                    .findAny()
                    .orElseThrow();
            Files.copy(file, Files.createDirectory(folder.resolve("more")).resolve("rows"));
        }
        assertThat(warehouse.failure("ALTER TABLE t CONVERT TO ICEBERG")).contains("other rows");
        assertThat(rows("SELECT n FROM t")).containsExactly("1", "1");
    }
}
