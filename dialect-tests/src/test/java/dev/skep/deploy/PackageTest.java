package dev.skep.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Skep as a newcomer gets it: as an archive, or as a clone. */
@Tag("external")
class PackageTest {
    @Test
    void theArchiveRunsAnywhereWithOnlyJava(@TempDir Path parent) throws IOException {
        Path folder = Files.createDirectory(parent.resolve("ma ruche à miel"));
        Installed.unpackArchive(folder);
        Path skep = Files.createSymbolicLink(parent.resolve("skep"), folder.resolve("bin/skep"));

        assertThat(Installed.output(Installed.command(parent, skep, "--version")))
                .matches("Skep \\d+\\.\\d+\\.\\d+\n");
        assertThat(Installed.output(Installed.command(parent, skep, "--help"))).contains("--hiveconf", "serve");
        assertThat(Installed.output(
                        Installed.command(parent, skep, "-f", folder.resolve("samples/word-count/word_count.hql"))))
                .startsWith("bees\t3\nclover\t2\n");
        // The prepared metastore makes no table on demand, so it must have those that the first run did not use.
        assertThat(parent.resolve("metastore_db/skep-whole-schema")).exists();
        assertThat(Installed.output(Installed.command(parent, skep, "-S", "-e", """
                        CREATE DATABASE d;
                        CREATE FUNCTION d.shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
                        CREATE TABLE d.t (s STRING) PARTITIONED BY (n INT) SKEWED BY (s) ON ('a');
                        INSERT INTO d.t PARTITION (n = 1) VALUES ('a');
                        ANALYZE TABLE d.t PARTITION (n) COMPUTE STATISTICS FOR COLUMNS;
                        SELECT d.shout(s) FROM d.t;
                        DROP DATABASE d CASCADE""")))
                .isEqualTo("A\n");
        assertThat(Installed.output(Installed.command(parent, "bash", "-c", """
                        source <("$0" completion)
                        COMP_LINE='skep serve --po' COMP_WORDS=(skep serve --po) COMP_CWORD=2
                        _complete_skep
                        echo "${COMPREPLY[@]}"
                        """, skep)))
                .isEqualTo("--port\n");
    }

    @Test
    void aCloneBuildsItselfAtFirstUse(@TempDir Path folder) {
        org.junit.jupiter.api.Assumptions.assumeTrue(
                Files.exists(Project.ROOT.resolve(".git")), "this is a git checkout");
        Installed.output(new ProcessBuilder(
                        "git", "clone", "-q", "--depth=1", Project.ROOT.toUri().toString(), "clone")
                .directory(folder.toFile()));
        ProcessBuilder skep = Installed.command(folder, folder.resolve("clone/bin/skep"), "-e", "SELECT 7 / 2");
        // Maven's settings and repository are in the real one.
        skep.environment().put("HOME", System.getProperty("user.home"));

        assertThat(Installed.output(skep)).isEqualTo("3.5\n");
        assertThat(Installed.output(new ProcessBuilder("git", "status", "--short")
                        .directory(folder.resolve("clone").toFile())))
                .isEmpty();
    }
}
