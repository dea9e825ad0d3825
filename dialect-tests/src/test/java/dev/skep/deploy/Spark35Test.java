package dev.skep.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.launcher.Main;
import dev.skep.testing.Project;
import dev.skep.testing.SkepProcess;
import dev.skep.testing.TestsAlone;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar that the profile {@code spark-3.5} builds, on Spark 3.5 from Maven and on its distribution. */
@Tag("external")
class Spark35Test {
    @TempDir
    Path folder;

    @Test
    void agreesWithHiveOnTheRecipes() throws IOException {
        pass("dev.skep.dialect.DialectTest", "-Dcases=cases/recipes");
    }

    @Test
    void agreesWithHiveOnTheQueries() throws IOException {
        pass("dev.skep.dialect.DialectTest", "-Dcases=cases/queries");
    }

    @Test
    void agreesWithHiveOnTheWrites() throws IOException {
        pass("dev.skep.dialect.DialectTest", "-Dcases=cases/writes");
    }

    /** Many of these have correlated subqueries that only this Spark needs turned into joins. */
    @Test
    void agreesWithPostgresOnRandomQueries() throws IOException {
        pass("dev.skep.differential.PostgresDifferentialTest", "-Ddifferential.queries=100");
    }

    private void pass(String testClass, String property) throws IOException {
        List<String> classPath = new ArrayList<>(List.of(Installed.JAR_FOR_3_5.toString()));
        classPath.addAll(Installed.sparkFromMaven("3.5.10"));
        Installed.ownClassPath()
                .filter(entry -> entry.matches(
                        ".*(test-classes|test.resources|/(junit|assertj|opentest4j|postgresql|zonky)/).*"))
                .forEach(classPath::add);
        ProcessBuilder builder = SkepProcess.builder(
                folder, List.of("-ea", "-Duser.timezone=UTC", "-Dskep.root=" + Project.ROOT, property), testClass);
        Collections.replaceAll(
                builder.command(), System.getProperty("java.class.path"), String.join(File.pathSeparator, classPath));
        Collections.replaceAll(builder.command(), Main.class.getName(), TestsAlone.class.getName());
        Installed.output(builder);
    }

    /** The distribution has older libraries than Maven chooses, such as Guava 14. */
    @Test
    void everyReferenceResolvesInTheDistribution() throws IOException {
        List<String> classPath = new ArrayList<>(List.of(Installed.JAR_FOR_3_5.toString()));
        try (Stream<Path> jars =
                Files.list(Installed.sparkHome(Installed.PYSPARK_3_5).resolve("jars"))) {
            jars.map(Path::toString).forEach(classPath::add);
        }
        try (ZipFile jar = new ZipFile(Installed.JAR_FOR_3_5.toFile())) {
            List<String> classes = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.matches("(dev/skep/(?!shaded)|io/trino/).*\\.class"))
                    // Thrift's tuple protocol is never used.
                    .filter(name -> !name.endsWith("TupleScheme.class"))
                    .map(name -> name.replaceFirst("\\.class$", "").replace('/', '.'))
                    .toList();
            // Users add the clients of stores. The server refuses the two calls that this version of its protocol
            // lacks.
            assertThat(Linkage.gaps(classes, classPath))
                    .filteredOn(
                            gap -> !gap.matches(
                                    ".*(org.apache.(iceberg|hadoop.(hbase|fs.s3a))|com.datastax|software.amazon|T(Up|Down)loadData).*"))
                    .isEmpty();
        }
    }

    @Test
    void runsUnderSparkSubmit() throws IOException {
        assertThat(Installed.output(submit(
                        Installed.PYSPARK_3_5,
                        Installed.JAR_FOR_3_5,
                        "CREATE TABLE t STORED AS ORC AS SELECT 7 / 2 AS n; SELECT n FROM t")))
                .isEqualTo("3.5\n");
    }

    @Test
    void eachJarNamesTheOtherOnTheWrongSpark() throws IOException {
        assertThat(refusal(Installed.PYSPARK_3_5, Installed.JAR)).contains("Use skep-spark-3.5.jar here");
        assertThat(refusal(Installed.PYTHON, Installed.JAR_FOR_3_5)).contains("Use skep.jar here");
    }

    private String refusal(Path python, Path jar) throws IOException {
        SkepProcess.Result result = SkepProcess.finish(submit(python, jar, "!touch ran;"), "");
        assertThat(result.exitCode()).isNotZero();
        assertThat(folder.resolve("ran")).doesNotExist();
        return result.err();
    }

    private ProcessBuilder submit(Path python, Path jar, String script) throws IOException {
        return Installed.spark(
                python,
                folder,
                "spark-submit",
                "--master=local[2]",
                "--conf=spark.ui.enabled=false",
                jar,
                "-S",
                "-e",
                script);
    }
}
