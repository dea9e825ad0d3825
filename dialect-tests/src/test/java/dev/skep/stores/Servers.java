package dev.skep.stores;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import dev.skep.testing.Project;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/** Starts each server once, when a test first asks for it. All end with the JVM. */
public final class Servers {
    static final int CQL_PORT = 9042;

    /** The first start also downloads the server. */
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    public record Server(int port, Path folder) {}

    record S3(int port, int securePort, Path certificate) {}

    static final Supplier<Server> CASSANDRA = once(() -> {
        int port = isFree(CQL_PORT) ? CQL_PORT : freePort();
        return start(port, "Created default superuser", peer("cassandra"), "" + port, "" + freePort());
    });

    /** The port is that of its ZooKeeper. */
    static final Supplier<Server> HBASE = once(() -> {
        int port = freePort();
        return start(port, "HBase is ready", peer("hbase"), "" + port);
    });

    public static final Supplier<Server> HDFS = once(() -> {
        int port = freePort();
        return start(port, "HDFS is ready", peer("hdfs"), "" + port);
    });

    static final Supplier<S3> S3_PROXY = once(() -> {
        int port = freePort();
        int securePort = freePort();
        Path folder = start(securePort, "Started", peer("s3"), "" + port, "" + securePort)
                .folder();
        return new S3(port, securePort, folder.resolve("tls.p12"));
    });

    private static final Map<String, Supplier<Server>> METASTORES = new ConcurrentHashMap<>();

    /** Its user root has no password. */
    static final Supplier<Server> MARIADB = once(() -> {
        int port = freePort();
        return start(port, "ready for connections", peer("mariadb"), "" + port);
    });

    private static final Supplier<EmbeddedPostgres> POSTGRES = once(() -> EmbeddedPostgres.builder()
            .setPort(freePort())
            .setServerConfig("listen_addresses", "127.0.0.1")
            .setLocaleConfig("locale", "C")
            .setPGStartupWait(PATIENCE)
            .start());

    private Servers() {}

    /** The Thrift URI of the metastore server of a version of Hive, such as "3.1". */
    static String metastore(String version) {
        Supplier<Server> server = METASTORES.computeIfAbsent(
                version,
                same -> once(() -> {
                    int port = freePort();
                    return start(port, "", peer("hive-metastore"), version, "" + port);
                }));
        return "thrift://127.0.0.1:" + server.get().port();
    }

    /** The URL, with a login, of a new and empty database. */
    public static String newPostgresDatabase(String name) throws SQLException {
        String url = "jdbc:postgresql://127.0.0.1:%d/%%s?user=postgres"
                .formatted(POSTGRES.get().getPort());
        sql(url.formatted("postgres"), "CREATE DATABASE " + name);
        return url.formatted(name);
    }

    /** Runs statements, and returns the last one's rows with tabs between their values. */
    static List<String> sql(String url, String... statements) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String each : statements) {
                statement.execute(each);
            }
            ResultSet result = statement.getResultSet();
            while (result != null && result.next()) {
                StringJoiner row = new StringJoiner("\t");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    /** A port that refuses connections for as long as the socket is open, and that nothing else can take meanwhile. */
    static Socket deadPort() throws IOException {
        Socket socket = new Socket();
        socket.bind(new java.net.InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return socket;
    }

    private static int freePort() throws IOException {
        try (Socket socket = deadPort()) {
            return socket.getLocalPort();
        }
    }

    private static boolean isFree(int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    private static String peer(String launcher) {
        return Project.ROOT.resolve("dialect-tests/peers").resolve(launcher).toString();
    }

    /** Returns once the server has logged the text and listens on the port. */
    private static Server start(int port, String ready, String... command) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("skep-server");
        Path log = folder.resolve("server.log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
            FileUtils.deleteQuietly(folder.toFile());
        }));
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            String logged = Files.readString(log, StandardCharsets.ISO_8859_1);
            if (logged.contains(ready) && isListening(port)) {
                return new Server(port, folder);
            }
            assertThat(!process.waitFor(200, TimeUnit.MILLISECONDS) && System.nanoTime() < deadline)
                    .as("%s is starting; it logged:%n%s", command[0], logged)
                    .isTrue();
        }
    }

    private static boolean isListening(int port) {
        try {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private static <T> Supplier<T> once(Callable<T> start) {
        return Suppliers.memoize(() -> {
            try {
                return start.call();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
