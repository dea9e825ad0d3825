package dev.skep.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.skep.Skep;
import dev.skep.launcher.Main;
import dev.skep.testing.SkepProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One build of Skep, on the Sparks that it was not compiled against. */
@Tag("external")
class OtherSparksTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"4.0.5", "4.2.1", "4.3.0"})
    void everyReferenceResolves(String version) throws IOException {
        List<String> product = new ClassFileImporter()
                        .importUrls(Stream.of(Skep.class, Main.class)
                                .map(member -> member.getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation())
                                .distinct()
                                .toList())
                        .stream()
                        .map(JavaClass::getName)
                        // The native engine is loaded only on Spark 4.1.
                        .filter(name -> !name.startsWith("dev.skep.runtime.spark.comet."))
                        .toList();
        assertThat(Linkage.gaps(product, classPath(version))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.0.5", "4.3.0"})
    void runsWhatDiffersBetweenThem(String version) throws IOException {
        SkepProcess.Result result = run(classPath(version), """
                CREATE TABLE plain AS SELECT i AS n, CAST(i - 2.5 AS DECIMAL(12,2)) AS price, i % 4 AS p
                FROM (SELECT posexplode(split(space(7), ' ')) AS (i, nothing)) numbers;
                CREATE TABLE in_orc (n INT, price DECIMAL(12,2)) PARTITIONED BY (p INT) STORED AS ORC;
                CREATE TABLE in_parquet (n INT, price DECIMAL(12,2)) STORED AS PARQUET;
                FROM plain INSERT INTO in_orc PARTITION (p) SELECT n, price, p INSERT INTO in_parquet SELECT n, price;
                SELECT sum(price), percentile(n, 0.5) FROM in_parquet
                WHERE n > 0 AND n IN (SELECT n FROM in_orc WHERE n < 7 AND abs(p - 1) < 2);
                EXPLAIN SELECT n FROM in_orc WHERE abs(p - 1) < 1;""");
        assertThat(result.out()).as(result.err()).startsWith("5.50\t4.0\n").contains("folders: 1,");
    }

    @Test
    void stopsBeforeTheFirstStatementOnAnyOther() throws IOException {
        Path other = Files.createDirectory(folder.resolve("spark"));
        Files.writeString(other.resolve("spark-version-info.properties"), "version=3.4.4");
        SkepProcess.Result result =
                run(List.of(other.toString(), System.getProperty("java.class.path")), "!touch ran;");
        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err())
                .contains("runs on Spark 4.0, 4.1, 4.2 and 4.3, but this is Spark 3.4.4", "no jar for it");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    private SkepProcess.Result run(List<String> classPath, String script) {
        ProcessBuilder builder = SkepProcess.builder(folder, List.of(), "-S", "-e", script);
        Collections.replaceAll(
                builder.command(), System.getProperty("java.class.path"), String.join(File.pathSeparator, classPath));
        return SkepProcess.finish(builder, "");
    }

    /** That Spark's jars, and then the tests' own, but for those of which it has another version. */
    private static List<String> classPath(String version) throws IOException {
        List<String> spark = Installed.sparkFromMaven(version);
        Set<Path> artifacts = spark.stream().map(OtherSparksTest::artifact).collect(Collectors.toSet());
        return Stream.concat(
                        spark.stream(),
                        Installed.ownClassPath()
                                .filter(entry -> !entry.contains("/org/apache/spark/"))
                                .filter(entry -> !entry.endsWith(".jar") || !artifacts.contains(artifact(entry))))
                .toList();
    }

    /** The folder of a Maven repository that holds all versions of the jar. */
    private static Path artifact(String jar) {
        return Path.of(jar).getParent().getParent();
    }
}
