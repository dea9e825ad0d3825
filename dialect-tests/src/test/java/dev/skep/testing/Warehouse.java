package dev.skep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.diagnostic.Diagnostic;
import dev.skep.launcher.TextConsole;
import dev.skep.runtime.session.Ending;
import dev.skep.runtime.session.Session;
import dev.skep.runtime.spark.NativeSetup;
import dev.skep.script.ScriptReader;
import dev.skep.types.HiveType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/**
 * A session in this JVM. All share one Spark and one in-memory metastore, which take seconds to start, so each starts
 * in a database of its own, and drops it when it is closed.
 */
public final class Warehouse implements AutoCloseable {
    private static final Path ROOT = temporaryFolder();
    private static final AtomicInteger OPENED = new AtomicInteger();

    /**
     * What a script printed.
     *
     * @param types those of the columns of its last query
     * @param failure its last error
     */
    public record Result(
            Ending ending, List<String> rows, String errors, List<HiveType> types, Optional<Diagnostic> failure) {}

    private final String database = "test_" + OPENED.incrementAndGet();
    private final Session session;

    public Warehouse() {
        this(Map.of());
    }

    public Warehouse(Map<String, String> settings) {
        session = new Session(new Session.Options(new Configuration(), settings(settings), Map.of(), Warehouse::spark));
        rows("CREATE DATABASE %1$s; USE %1$s".formatted(database));
    }

    /** The given settings, over those that point a session at the shared metastore. */
    public static Map<String, String> settings(Map<String, String> own) {
        Map<String, String> all = new HashMap<>();
        all.put("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:tests;create=true");
        all.put("hive.metastore.warehouse.dir", ROOT.toString());
        // These let any test treat its small tables as large ones.
        for (String key : List.of("skep.native.engine", "skep.rewrites.min.bytes")) {
            Optional.ofNullable(System.getProperty(key)).ifPresent(value -> all.put(key, value));
        }
        all.putAll(own);
        return all;
    }

    public static SparkSession spark() {
        SparkConf conf = new SparkConf();
        NativeSetup.applyLocally(conf);
        return SparkSession.builder()
                .config(conf)
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 4)
                .getOrCreate();
    }

    public Session session() {
        return session;
    }

    public String database() {
        return database;
    }

    /** The folder of a managed table in this session's database. */
    public Path folderOf(String table) {
        return ROOT.resolve(database + ".db").resolve(table);
    }

    public Result run(String script) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        WatchedConsole console = new WatchedConsole(
                new TextConsole(out, new PrintStream(err, true, StandardCharsets.UTF_8), false, false));
        Ending ending = session.run(new ScriptReader("test", script), console);
        List<String> lines = List.of(out.toString(StandardCharsets.UTF_8).split("\n", -1));
        return new Result(
                ending,
                lines.subList(0, lines.size() - 1),
                err.toString(StandardCharsets.UTF_8),
                console.types(),
                console.failure());
    }

    /** The lines of standard output, of a script that must succeed. */
    public List<String> rows(String script) {
        Result result = run(script);
        assertThat(result.ending()).as(result.errors()).isEqualTo(Ending.COMPLETED);
        return result.rows();
    }

    /** The error, from "FAILED:" on, of a script that must fail. */
    public String failure(String script) {
        Result result = run(script);
        assertThat(result.ending()).as("%s gave %s", script, result.rows()).isEqualTo(Ending.FAILED);
        return result.errors().substring(result.errors().indexOf("FAILED:"));
    }

    @Override
    public void close() {
        try (session) {
            rows("RESET; USE default; DROP DATABASE IF EXISTS %s CASCADE".formatted(database));
        }
    }

    private static Path temporaryFolder() {
        try {
            Path folder = Files.createTempDirectory("skep-test");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
