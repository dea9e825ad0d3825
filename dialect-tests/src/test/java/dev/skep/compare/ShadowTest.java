package dev.skep.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.catalog.TableName;
import dev.skep.launcher.TextConsole;
import dev.skep.launcher.compare.Stopwatch;
import dev.skep.runtime.compare.CompareOptions;
import dev.skep.runtime.metastore.Metastore;
import dev.skep.runtime.session.Session;
import dev.skep.runtime.shadow.Shadow;
import dev.skep.runtime.shadow.ShadowReport;
import dev.skep.runtime.table.commit.Transaction;
import dev.skep.script.ScriptReader;
import dev.skep.testing.Fingerprint;
import dev.skep.testing.Warehouse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Here Skep itself is production. ShadowOfHiveTest has real Hive in that part. */
class ShadowTest {
    private static final String SCRATCH = "shadow_test";

    @TempDir
    Path outside;

    private final Warehouse production = new Warehouse();

    @BeforeEach
    void fill() {
        production.rows("""
                CREATE TABLE source (n int) PARTITIONED BY (day string);
                INSERT INTO source PARTITION (day) VALUES (1, 'mon'), (2, 'mon'), (3, 'tue')""");
    }

    @AfterEach
    void close() {
        production.close();
    }

    private static Shadow begin() {
        return new Shadow(
                new Session.Options(new Configuration(), Warehouse.settings(Map.of()), Map.of(), Warehouse::spark),
                SCRATCH,
                Set.of(),
                Optional.of(Instant.parse("2024-05-02T03:00:00Z")));
    }

    /** Also holds the run to leaving production as it was. A script that fails is an IllegalStateException. */
    private ShadowReport shadow(String script, boolean keep) {
        List<Object> before = state();
        Shadow shadow = begin();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        try (Session session = new Session(shadow.options())) {
            Stopwatch console = new Stopwatch(
                    new TextConsole(errors, new PrintStream(errors, true, StandardCharsets.UTF_8), true, false));
            session.run(new ScriptReader("job", "USE " + production.database() + ";" + script), console);
            if (console.sawFailure()) {
                throw new IllegalStateException(errors.toString(StandardCharsets.UTF_8));
            }
            return shadow.compare(session, console.timings(), CompareOptions.DEFAULTS, keep);
        } finally {
            assertThat(state()).isEqualTo(before);
            assertThat(production.session().metastore().hasDatabase(SCRATCH)).isEqualTo(keep);
        }
    }

    private List<Object> state() {
        Metastore metastore = production.session().metastore();
        List<Object> state =
                new ArrayList<>(Fingerprint.of(production.folderOf("source").getParent()));
        state.addAll(Fingerprint.of(outside));
        for (String name : metastore.tableNames(production.database())) {
            TableName table = new TableName(production.database(), name);
            state.add(metastore.tableRecord(table));
            state.add(metastore.partitions(metastore.table(table).orElseThrow(), metastore.partitionNames(table)));
        }
        return state;
    }

    @Test
    void forksAnIcebergTable() {
        production.rows("""
                CREATE TABLE lake PARTITIONED BY SPEC (day) STORED BY ICEBERG
                TBLPROPERTIES ('write.data.path'='%s', 'write.metadata.delete-after-commit.enabled'='true',
                  'write.metadata.previous-versions-max'='1') AS SELECT * FROM source""".formatted(outside));
        ShadowReport report = shadow("""
                INSERT INTO lake PARTITION (day = 'wed') VALUES (4);
                UPDATE lake SET n = n * 10 WHERE n > 1;
                TRUNCATE TABLE lake PARTITION (day = 'tue');
                ALTER TABLE lake SET TBLPROPERTIES ('team'='sales')""", true);
        try {
            assertThat(report.tables().get(0).comparison().right().rows()).isEqualTo(3);
            assertThat(production.rows("SELECT * FROM " + report.tables().get(0).keptAs()))
                    .containsExactlyInAnyOrder("1\tmon", "20\tmon", "40\twed");
        } finally {
            production.rows("DROP DATABASE %s CASCADE".formatted(SCRATCH));
        }
    }

    @Test
    @Tag("external")
    void followsTheLifeOfIcebergTables() {
        String script = """
                DROP TABLE IF EXISTS pond;
                CREATE TABLE made (n INT) STORED BY ICEBERG;
                FROM source INSERT INTO made SELECT n INSERT INTO made SELECT n + 10;
                ALTER TABLE made ADD COLUMNS (note STRING);
                MERGE INTO made m USING source s ON m.n = s.n + 1
                WHEN MATCHED THEN UPDATE SET note = s.day WHEN NOT MATCHED THEN INSERT VALUES (0, s.day);
                ALTER TABLE made RENAME TO pond;
                DROP TABLE IF EXISTS lake;
                CREATE TABLE lake STORED BY ICEBERG AS SELECT * FROM pond;
                INSERT OVERWRITE TABLE lake SELECT * FROM lake WHERE n < 5;
                """;
        String conversion = "ALTER TABLE plain CONVERT TO ICEBERG; DELETE FROM plain WHERE n = 7;";
        production.rows(script + "CREATE TABLE plain PARTITIONED BY (day) STORED AS PARQUET AS SELECT * FROM source");

        assertThat(shadow(script + conversion, false).tables())
                .hasSize(3)
                .allSatisfy(
                        target -> assertThat(target.isEqual()).as("%s", target).isTrue());
    }

    @Test
    void createsNothingInAHandlersStore() throws IOException {
        try (Socket dead = new Socket()) {
            dead.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String create = """
                    CREATE EXTERNAL TABLE h (k INT, n INT) STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
                    TBLPROPERTIES ('hbase.columns.mapping'='f:n', 'hbase.zookeeper.quorum'='127.0.0.1:%d');
                    """.formatted(dead.getLocalPort());
            assertThat(shadow(create, false).tables()).isEmpty();
            assertThatThrownBy(() -> shadow(create + "INSERT INTO h VALUES (1, 2)", false))
                    .hasMessageContaining("cannot stand in");
        }
    }

    @Test
    void followsMaterializedViewsExportsAndImports() {
        production.rows("""
                CREATE MATERIALIZED VIEW parts PARTITIONED ON (day) AS SELECT * FROM source;
                CREATE TABLE filled LIKE source;
                ALTER TABLE source DROP PARTITION (day='tue')""");
        String script = """
                ALTER MATERIALIZED VIEW parts REBUILD;
                DROP MATERIALIZED VIEW IF EXISTS total;
                CREATE MATERIALIZED VIEW total AS SELECT sum(n) AS n FROM parts;
                ANALYZE TABLE total COMPUTE STATISTICS FOR COLUMNS;
                EXPORT TABLE source TO '%1$s';
                DROP TABLE IF EXISTS copied;
                IMPORT TABLE copied FROM '%1$s';
                ALTER TABLE filled DROP IF EXISTS PARTITION (day='mon');
                IMPORT TABLE filled FROM '%1$s';
                """;
        production.rows(script.formatted(outside.resolve("first")));

        assertThat(shadow(script.formatted(outside.resolve("second")), false).tables())
                .hasSize(4)
                .allSatisfy(
                        target -> assertThat(target.isEqual()).as("%s", target).isTrue());
    }

    @Test
    void followsEveryKindOfChangeAndFindsAllEqual() throws IOException {
        Path landing = Files.writeString(outside.resolve("landing"), "7\n");
        String script = """
                SET hive.mapred.mode=nonstrict;
                DROP TABLE IF EXISTS staged;
                CREATE TABLE staged STORED AS ORC AS SELECT n * 10 AS n, day FROM source;
                INSERT INTO staged VALUES (40, 'wed');
                CREATE TEMPORARY TABLE passing AS SELECT * FROM staged;
                CREATE TABLE IF NOT EXISTS daily (n int) PARTITIONED BY (day string);
                CREATE TABLE IF NOT EXISTS total (n bigint);
                ALTER TABLE daily DROP IF EXISTS PARTITION (day = 'wed'), PARTITION (day = 'thu'), PARTITION (day = 'fri');
                FROM passing
                INSERT OVERWRITE TABLE daily PARTITION (day) SELECT n, day
                INSERT OVERWRITE TABLE total SELECT sum(n);
                INSERT OVERWRITE TABLE total SELECT n + 1 FROM total;
                ALTER TABLE daily PARTITION (day = 'wed') RENAME TO PARTITION (day = 'thu');
                LOAD DATA INPATH '%1$s' OVERWRITE INTO TABLE daily PARTITION (day = 'fri');
                TRUNCATE TABLE daily PARTITION (day = 'tue');
                ANALYZE TABLE total COMPUTE STATISTICS;
                INSERT OVERWRITE DIRECTORY '%2$s' SELECT n FROM daily;
                CREATE EXTERNAL TABLE IF NOT EXISTS exported (n int) LOCATION '%2$s';
                CREATE OR REPLACE VIEW everything AS SELECT n FROM exported;
                CREATE TABLE IF NOT EXISTS report (n bigint);
                CREATE TABLE report_new AS SELECT sum(n) AS n FROM everything;
                ALTER TABLE report RENAME TO report_old;
                ALTER TABLE report_new RENAME TO report;
                DROP TABLE report_old;
                SET hive.mapred.mode=strict;
                """.formatted(landing, outside.resolve("export"));
        production.rows(script + "RESET; INSERT INTO daily PARTITION (day = 'earlier') VALUES (0)");
        Files.writeString(landing, "7\n");
        production.rows(
                "ALTER TABLE daily DROP PARTITION (day = 'earlier'); ALTER TABLE daily ADD PARTITION (day = 'earlier')");

        ShadowReport report = shadow(script, false);

        assertThat(report.tables())
                .extracting(table -> table.table().replaceFirst(".*\\.", "")
                        + table.partitions()
                        + table.comparison().left().rows())
                .containsExactly("daily[day=fri, day=mon, day=thu, day=tue]4", "report[]1", "staged[]4", "total[]1");
        assertThat(report.isEqual()).as("%s", report).isTrue();
        assertThat(report.exports()).hasSize(1);
    }

    @Test
    void standsInForTransactionalTables() {
        production.rows("""
                CREATE TRANSACTIONAL TABLE kept PARTITIONED BY (day) AS SELECT * FROM source;
                DELETE FROM kept WHERE n = 2""");
        ShadowReport report = shadow("""
                INSERT INTO kept VALUES (4, 'mon');
                UPDATE kept SET n = n * 10 WHERE n > 1;
                DELETE FROM kept WHERE n = 30;
                CREATE TRANSACTIONAL TABLE made AS SELECT * FROM kept;
                UPDATE made SET n = n + 1""", true);
        try {
            assertThat(report.tables().get(0).comparison().right().rows()).isEqualTo(2);
            assertThat(report.tables())
                    .extracting(table -> production.rows("SELECT * FROM %s ORDER BY n".formatted(table.keptAs())))
                    .containsExactly(List.of("1\tmon", "40\tmon"), List.of("2\tmon", "41\tmon"));
        } finally {
            production.rows("DROP DATABASE %s CASCADE".formatted(SCRATCH));
        }
    }

    @Test
    void saysWhyADifferenceMayBeNoFault() {
        String script = """
                CREATE TABLE IF NOT EXISTS log (n int);
                INSERT INTO log SELECT n FROM source WHERE day = 'mon';
                CREATE TEMPORARY TABLE drawn AS SELECT n, rand() AS luck, current_timestamp AS at FROM source WHERE day = 'mon';
                DROP TABLE IF EXISTS stamped;
                CREATE TABLE stamped AS SELECT n, luck * 2 AS luck, at FROM drawn;
                CREATE TABLE IF NOT EXISTS late (n int);
                INSERT OVERWRITE TABLE late SELECT n FROM source WHERE day = 'tue';
                """;
        production.rows(script + "INSERT INTO source PARTITION (day = 'tue') VALUES (4)");

        ShadowReport report = shadow(script, true);

        assertThat(report.tables().get(0).explanations())
                .singleElement()
                .asString()
                .contains(".source changed at");
        assertThat(report.tables().get(1).explanations())
                .singleElement()
                .asString()
                .contains("had already added the same rows");
        assertThat(report.tables().get(2).explanations())
                .containsExactly("The column luck comes from rand().", "The column at comes from the clock.");
        assertThat(production.rows(
                        "SELECT DISTINCT at FROM " + report.tables().get(2).keptAs()))
                .containsExactly("2024-05-02 03:00:00");
        production.rows("DROP DATABASE " + SCRATCH + " CASCADE");
        assertThat(production.rows("SELECT count(*) FROM log")).containsExactly("2");
    }

    @Test
    void dropsNothingAndRunsNoCommand() {
        String database = production.database();
        assertThat(shadow("""
                        CREATE TEMPORARY TABLE elsewhere (n int) LOCATION '%2$s/new';
                        CREATE TABLE other LIKE source;
                        ALTER TABLE other EXCHANGE PARTITION (day = 'mon') WITH TABLE source;
                        SELECT assert_true(count(*) = 2) FROM other;
                        ALTER TABLE source ADD PARTITION (day = 'mon');
                        SELECT assert_true(count(*) = 1) FROM source;
                        CREATE FUNCTION shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
                        DROP DATABASE %1$s CASCADE;
                        CREATE DATABASE %1$s;
                        CREATE TABLE %1$s.source (n int);
                        SELECT assert_true(count(*) = 0) FROM %1$s.source;
                        """.formatted(database, outside), false).tables()).isEmpty();
        assertThat(production.session().metastore().functions().names(database)).isEmpty();
        for (String command :
                List.of("!touch " + outside + "/x;", "dfs -mkdir " + outside + "/x;", "class example.Hook;")) {
            assertThatThrownBy(() -> shadow(command, false)).hasMessageContaining("NOT_ALLOWED");
        }
    }

    @Test
    void refusesAWriteThatNoStatementHasDiverted() {
        List<Object> before = state();
        try (Session session = new Session(begin().options())) {
            org.apache.hadoop.fs.Path table =
                    new org.apache.hadoop.fs.Path(production.folderOf("source").toUri());
            assertThatThrownBy(() -> new Transaction(table, session)).hasMessageContaining("may change files only in");
        }
        assertThat(state()).isEqualTo(before);
    }
}
