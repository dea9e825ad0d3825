package dev.skep.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.HiveVersion;
import dev.skep.testing.SkepProcess;
import dev.skep.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a version is chosen, and what the case files cannot show: they are recorded without header lines. */
class HiveVersionsTest {
    @Test
    void aScriptCanChangeItsVersionAndTheDefaultsFollow() {
        try (Warehouse skep = new Warehouse()) {
            assertThat(
                            skep.rows(
                                    "SET skep.hive.version=3.1; SET hive.default.nulls.last; RESET; SET hive.default.nulls.last"))
                    .containsExactly("hive.default.nulls.last=false", "hive.default.nulls.last=true");
            assertThat(skep.failure("SET skep.hive.version=1.2")).contains("one of 2.3, 3.1, 4.0");
        }
    }

    @Test
    void anOlderHeaderRepeatsAName() {
        try (Warehouse skep = new Warehouse(HiveVersion.V3_1.settings())) {
            assertThat(skep.rows("SET hive.cli.print.header=true; SELECT a, a FROM (SELECT 1 AS a) t"))
                    .containsExactly("a\ta", "1\t1");
        }
    }

    @Test
    void anOlderHeaderNumbersAUnion() {
        try (Warehouse skep = new Warehouse(HiveVersion.V2_3.settings())) {
            assertThat(skep.rows("""
                            SET hive.cli.print.header=true;
                            CREATE TABLE t (a INT);
                            SELECT a FROM t UNION ALL SELECT a FROM t UNION ALL SELECT a FROM t;
                            SELECT a FROM t UNION SELECT a FROM t UNION SELECT a FROM t;
                            WITH c AS (SELECT a FROM t UNION ALL SELECT a FROM t) SELECT * FROM c UNION ALL SELECT a FROM c LIMIT 0""")).containsExactly("_u1.a", "_u2.a", "_u3.a");
        }
    }

    @Test
    void theInstalledHiveIsFollowedAndThatIsSaidOnce(@TempDir Path folder) throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve("lib")).resolve("hive-exec-2.3.9.jar"));
        Files.writeString(folder.resolve("a.hql"), "SELECT CAST('false' AS BOOLEAN); SELECT CAST(' 1' AS INT);");
        ProcessBuilder translate = SkepProcess.builder(folder, List.of(), "translate", "--to", "spark-sql", "a.hql");
        translate.environment().put("HIVE_HOME", folder.toString());
        SkepProcess.Result followed = SkepProcess.finish(translate, "");
        assertThat(followed.out()).containsIgnoringCase("SELECT true").contains("NULL");
        assertThat(followed.err()).containsOnlyOnce("Hive 2.3");

        translate.command().add("--hive-version=4.0");
        SkepProcess.Result chosen = SkepProcess.finish(translate, "");
        assertThat(chosen.out()).containsIgnoringCase("SELECT false");
        assertThat(chosen.err()).doesNotContain("Hive 2.3");
    }

    @Test
    void wordsThatLaterHivesReserveAreNames() {
        try (Warehouse skep = new Warehouse(HiveVersion.V2_3.settings())) {
            assertThat(
                            skep.rows(
                                    "SELECT qualify, anti.some, trim, compactions, time, numeric, sync, any, leading FROM (SELECT 1 qualify, 2 some, 3 trim, 4 compactions, 5 time, 6 numeric, 7 sync, 8 any, 9 leading) anti"))
                    .containsExactly("1\t2\t3\t4\t5\t6\t7\t8\t9");
            assertThat(skep.rows("SELECT qualify.a FROM (SELECT 1 a) qualify WHERE qualify.a = 1"))
                    .containsExactly("1");
        }
    }

    @Test
    void aTimeIsTruncatedToItsDayWhereHiveCanDoThat() {
        String query =
                "SELECT trunc(TIMESTAMP '2024-01-31 10:20:30', unit), trunc('2024-01-31 10:20:30', 'DD') FROM (SELECT explode(array('DD', 'MM')) AS unit) t";
        try (Warehouse skep = new Warehouse()) {
            assertThat(skep.rows(query)).containsExactly("2024-01-31\t2024-01-31", "2024-01-01\t2024-01-31");
            assertThat(skep.rows("SET skep.hive.version=3.1;" + query))
                    .containsExactly("NULL\tNULL", "2024-01-01\tNULL");
        }
    }
}
