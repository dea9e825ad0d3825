package dev.skep.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Project;
import dev.skep.testing.SkepProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What the build and .ci/run have put on this machine, for the tests tagged {@code external}. */
final class Installed {
    static final Path JAR = Project.ROOT.resolve("launcher/target/skep.jar");
    static final Path JAR_FOR_3_5 = Project.ROOT.resolve("launcher/spark-3.5/target/skep-spark-3.5.jar");
    static final Path SKEP = Project.ROOT.resolve("bin/skep");
    static final Path PYTHON = Path.of(Objects.requireNonNullElse(
            System.getenv("SKEP_PYTHON_ENV"), System.getProperty("user.home") + "/.cache/skep/python"));

    /** It holds only the packages, which run on the interpreter in {@link #PYTHON}. */
    static final Path PYSPARK_3_5 = PYTHON.resolveSibling("spark-3.5");

    /** The JVMs of these tests are too short-lived to gain from the optimising compiler. */
    static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";

    private Installed() {}

    /** A program to run in the folder, which is also its HOME, with the Python environment first on its PATH. */
    static ProcessBuilder command(Path folder, Object... words) {
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(words).map(String::valueOf).toArray(String[]::new))
                .directory(folder.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeAll(List.of("SPARK_HOME", "HIVE_HOME", "HIVE_CONF_DIR"));
        environment.put("HOME", folder.toString());
        environment.put("JAVA_TOOL_OPTIONS", QUICK_JVM);
        environment.put("PATH", PYTHON.resolve("bin") + ":" + environment.get("PATH"));
        return builder;
    }

    /** One of the programs of the unmodified Spark distribution. */
    static ProcessBuilder spark(Path folder, String program, Object... arguments) throws IOException {
        return spark(PYTHON, folder, program, arguments);
    }

    /** @param python the environment whose pyspark holds the distribution */
    static ProcessBuilder spark(Path python, Path folder, String program, Object... arguments) throws IOException {
        ProcessBuilder builder = command(folder, arguments);
        builder.command()
                .add(0, sparkHome(python).resolve("bin").resolve(program).toString());
        builder.environment().put("SPARK_HOME", sparkHome(python).toString());
        return builder;
    }

    static void unpackArchive(Path folder) throws IOException {
        try (Stream<Path> built = Files.list(JAR.getParent())) {
            Path archive = built.filter(file -> file.toString().endsWith(".tar"))
                    .findFirst()
                    .orElseThrow();
            output(command(folder, "tar", "-xf", archive, "--strip-components=1"));
        }
    }

    static Stream<String> ownClassPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator));
    }

    /** The jars of that version of Spark, with its Hive support. */
    static List<String> sparkFromMaven(String version) throws IOException {
        Path list = Project.ROOT.resolve("dialect-tests/target/spark-%s.classpath".formatted(version));
        if (!Files.exists(list)) {
            String project = version.startsWith("3.5.") ? "spark-3.5" : "spark-any";
            output(new ProcessBuilder(
                            "mvn",
                            "-B",
                            "-q",
                            "dependency:build-classpath",
                            "-Dspark.version=" + version,
                            "-Dmdep.outputFile=" + list)
                    .directory(Project.ROOT
                            .resolve("dialect-tests/peers")
                            .resolve(project)
                            .toFile()));
        }
        return List.of(Files.readString(list).strip().split(File.pathSeparator));
    }

    static Path sparkHome() throws IOException {
        return sparkHome(PYTHON);
    }

    static Path sparkHome(Path python) throws IOException {
        try (Stream<Path> folders = Files.list(python.resolve("lib"))) {
            return folders.map(folder -> folder.resolve("site-packages/pyspark"))
                    .filter(Files::isDirectory)
                    .findFirst()
                    .orElseThrow()
                    .toRealPath();
        }
    }

    /** The standard output of a program that must succeed. */
    static String output(ProcessBuilder builder) {
        SkepProcess.Result result = SkepProcess.finish(builder, "");
        assertThat(result.exitCode()).as("%s%n%s", result.out(), result.err()).isZero();
        return result.out();
    }
}
