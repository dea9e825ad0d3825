package dev.skep.launcher;

import dev.skep.runtime.metastore.MetastoreTemplate;
import dev.skep.runtime.spark.NativeSetup;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;

/** Runs a typical script in the current folder, for bin/skep to keep the classes that it loads, its metastore and the
 * native engine's library. */
public final class WarmUp {
    private static final String SCRIPT = """
            CREATE TABLE skep_text (n INT, s STRING, m DECIMAL(9,2), t TIMESTAMP, a ARRAY<STRING>);
            INSERT INTO skep_text VALUES (1, 'a', 1.5, '2024-01-01 10:00:00', array('x')), (2, 'b', 2, NULL, array('y'));
            SELECT sum(n) FROM skep_text;
            CREATE TABLE skep_orc STORED AS ORC AS SELECT * FROM skep_text;
            CREATE TABLE IF NOT EXISTS skep_parquet (n INT, m DOUBLE) PARTITIONED BY (s STRING) STORED AS PARQUET;
            INSERT OVERWRITE TABLE skep_parquet PARTITION (s) SELECT n, m, s FROM skep_orc;
            CREATE VIEW skep_view AS SELECT n, word FROM skep_text LATERAL VIEW explode(a) words AS word;
            SELECT v.word, count(DISTINCT p.n), rank() OVER (ORDER BY sum(p.m))
            FROM skep_view v JOIN skep_parquet p ON v.n = p.n WHERE p.s LIKE 'a%' GROUP BY v.word ORDER BY 1;
            %s
            SHOW PARTITIONS skep_parquet;
            DROP VIEW skep_view;
            DROP TABLE skep_parquet;
            DROP TABLE skep_orc;
            DROP TABLE skep_text;
            """;

    private static final String NATIVE = """
            SET skep.native.engine=always;
            SELECT x.s, sum(x.m), max(upper(y.s)), row_number() OVER (ORDER BY x.s)
            FROM skep_orc x JOIN skep_text y ON x.n = y.n WHERE x.m > 1 GROUP BY x.s ORDER BY 1 LIMIT 5;
            SET skep.native.engine=auto;
            """;

    private WarmUp() {}

    public static void main(String[] args) throws Exception {
        Main.quietLogs();
        // Files of its own keep the user's hive-site.xml and .hiverc, and so the user's warehouse, out of this.
        Files.writeString(Path.of("site.xml"), "<configuration/>");
        Files.writeString(
                Path.of("script.hql"), SCRIPT.replace("%s", NativeSetup.unpack(Path.of("native")) ? NATIVE : ""));
        Path metastore = Path.of("metastore_db").toAbsolutePath();
        int status = new CommandLine(new RunCommand())
                .execute(
                        "--master", "local[*]",
                        "--hive-site", "site.xml",
                        "--hiveconf", "hive.metastore.uris=",
                        "--hiveconf", "javax.jdo.option.ConnectionURL=jdbc:derby:" + metastore + ";create=true",
                        "--hiveconf",
                                "hive.metastore.warehouse.dir="
                                        + Path.of("warehouse").toUri(),
                        "-i", "script.hql",
                        "-e", "SHOW TABLES");
        if (status == 0) {
            MetastoreTemplate.make(metastore, Path.of("template"));
        }
        System.exit(status);
    }
}
