package dev.skep.translation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.SkepCatalog;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.testing.Project;
import dev.skep.testing.SkepProcess;
import dev.skep.translate.Translator;
import dev.skep.translate.language.Language;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The translations, run on stock Spark, print what Hive printed for their scripts. */
class PrintedCodeTest {
    private static final String QUICK = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone=UTC";

    private static final Path ENVIRONMENT = Path.of(Objects.requireNonNullElse(
            System.getenv("SKEP_PYTHON_ENV"), System.getProperty("user.home") + "/.cache/skep/python"));

    /** Runs each program as its own __main__, in one Spark. */
    private static final String RUN_ALL = """
            import runpy, sys
            options, programs = sys.argv[1].split(), sys.argv[2:]
            for program in programs:
                sys.argv = [program, *options]
                runpy.run_path(program, run_name="__main__")
            """;

    @TempDir
    Path folder;

    /** Spark gets a JVM of its own, since the tests' shared one has no Hive catalog. */
    @Test
    void sparkSql() throws IOException {
        ProcessBuilder builder = SkepProcess.builder(folder, List.of("-Duser.timezone=UTC"));
        builder.command().set(builder.command().size() - 1, StockSparkSql.class.getName());
        Specimen.ALL.forEach(sample -> builder.command().add(sample.file(".sql").toString()));
        assertThat(rows(builder)).containsExactlyElementsOf(Specimen.hivesRows(Specimen.ALL));
    }

    @Test
    @Tag("external")
    void sparksOwnCommandLine() throws IOException {
        List<Specimen> plain =
                Specimen.ALL.stream().filter(sample -> !sample.needsRuntime()).toList();
        StringBuilder script = new StringBuilder();
        for (Specimen sample : plain) {
            script.append(Files.readString(sample.file(".sql")));
        }
        assertThat(fromCommandLine(spark("spark-sql"), script)).containsExactlyElementsOf(Specimen.hivesRows(plain));
    }

    @Test
    @Tag("external")
    void pyspark() throws IOException {
        ProcessBuilder builder = spark("spark-submit");
        String skep = Stream.of(Translator.class, SkepCatalog.class, Nullable.class)
                .map(type -> new File(type.getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .getPath())
                        .toString())
                .map(path -> java.net.URLDecoder.decode(path, StandardCharsets.UTF_8))
                .collect(Collectors.joining(File.pathSeparator));
        builder.command().addAll(List.of("--driver-class-path", skep));
        assertThat(fromPrograms(
                        builder,
                        Specimen.ALL.stream().map(sample -> sample.file(".py")).toList()))
                .containsExactlyElementsOf(Specimen.hivesRows(Specimen.ALL));
    }

    @Test
    @Tag("external")
    void sparkSql35() throws IOException {
        List<Specimen> plain =
                Specimen.ALL.stream().filter(sample -> !sample.needsRuntime()).toList();
        StringBuilder script = new StringBuilder();
        for (Specimen sample : plain) {
            script.append(sample.translated(Language.SPARK_SQL, SparkVersion.V3_5));
        }
        assertThat(fromCommandLine(spark35("spark-sql"), script)).containsExactlyElementsOf(Specimen.hivesRows(plain));
    }

    @Test
    @Tag("external")
    void pyspark35() throws IOException {
        List<Path> programs = new ArrayList<>();
        for (Specimen sample : Specimen.ALL) {
            programs.add(Files.writeString(
                    folder.resolve(sample.name() + ".py"), sample.translated(Language.PYSPARK, SparkVersion.V3_5)));
        }
        ProcessBuilder builder = spark35("spark-submit");
        builder.command().add("--jars=" + Project.ROOT.resolve("launcher/spark-3.5/target/skep-spark-3.5.jar"));
        assertThat(fromPrograms(builder, programs)).containsExactlyElementsOf(Specimen.hivesRows(Specimen.ALL));
    }

    private List<String> fromCommandLine(ProcessBuilder builder, CharSequence script) throws IOException {
        builder.command()
                .addAll(List.of(
                        "-f",
                        Files.writeString(folder.resolve("all.sql"), script).toString()));
        Specimen.VARIABLES.forEach((name, value) -> builder.command().addAll(List.of("-d", name + "=" + value)));
        // It echoes each SET.
        return rows(builder).stream()
                .filter(row -> !row.matches("(spark\\.sql\\.|hive\\.|hivevar:|min_amount).*"))
                .toList();
    }

    private List<String> fromPrograms(ProcessBuilder builder, List<Path> programs) throws IOException {
        builder.command()
                .add(Files.writeString(folder.resolve("all.py"), RUN_ALL).toString());
        builder.command()
                .add(Specimen.VARIABLES.entrySet().stream()
                        .map(entry -> "--" + entry.getKey() + "=" + entry.getValue())
                        .collect(Collectors.joining(" ")));
        programs.forEach(program -> builder.command().add(program.toString()));
        return rows(builder);
    }

    /** That environment has no Python of its own. */
    private ProcessBuilder spark35(String program) {
        Path home = ENVIRONMENT.resolveSibling("spark-3.5/lib/python3.11/site-packages/pyspark");
        ProcessBuilder builder = spark(program);
        builder.command().set(0, home.resolve("bin").resolve(program).toString());
        builder.environment().put("SPARK_HOME", home.toString());
        return builder;
    }

    private ProcessBuilder spark(String program) {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(List.of(
                ENVIRONMENT.resolve("bin").resolve(program).toString(),
                "--master=local[2]",
                "--conf=spark.ui.enabled=false",
                "--conf=spark.driver.host=127.0.0.1",
                "--conf=spark.sql.shuffle.partitions=4",
                "--driver-java-options=" + QUICK)));
        builder.environment()
                .merge("PATH", ENVIRONMENT.resolve("bin").toString(), (old, own) -> own + File.pathSeparator + old);
        builder.environment()
                .put("PYSPARK_PYTHON", ENVIRONMENT.resolve("bin/python").toString());
        return builder.directory(folder.toFile());
    }

    private static List<String> rows(ProcessBuilder builder) {
        builder.environment().putAll(Map.of("TZ", "UTC", "LC_ALL", "C.UTF-8", "SPARK_LOCAL_IP", "127.0.0.1"));
        SkepProcess.Result result = SkepProcess.finish(builder, "");
        assertThat(result.exitCode()).as("%s%n%s", result.out(), result.err()).isZero();
        return result.out().lines().toList();
    }
}
