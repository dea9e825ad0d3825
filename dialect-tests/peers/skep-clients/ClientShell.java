import dev.skep.Skep;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Sends the statements on standard input through Skep's Java API or, given {@code -Durl}, through JDBC. */
public final class ClientShell {
    private interface Client {
        void run(String sql) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        Map<String, String> settings = new HashMap<>();
        for (int i = 0; i < args.length; i++) {
            if (args[i].equals("--hiveconf")) {
                String[] setting = args[++i].split("=", 2);
                settings.put(setting[0], setting[1]);
            }
        }
        String url = System.getProperty("url");
        Client client = url == null ? throughApi(settings) : throughJdbc(url);
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var statement = new StringBuilder();
        for (String line; (line = input.readLine()) != null; ) {
            if (line.startsWith("!echo ")) {
                System.out.println(line.substring("!echo ".length(), line.length() - 1));
            } else if (!line.endsWith(";")) {
                statement.append(line).append('\n');
            } else {
                try {
                    client.run(statement + line.substring(0, line.length() - 1));
                } catch (Exception e) {
                    System.err.println("FAILED: " + e.getMessage());
                }
                statement.setLength(0);
            }
        }
        System.exit(0);
    }

    private static Client throughApi(Map<String, String> settings) {
        // This shell must hear of each failure, to print it.
        settings.remove("hive.cli.errors.ignore");
        Skep hive = Skep.on(SparkSession.builder().getOrCreate(), settings);
        return sql -> {
            for (Row row : hive.sql(sql).collectAsList()) {
                var line = new StringJoiner("\t");
                for (int column = 0; column < row.size(); column++) {
                    line.add(text(row.get(column)));
                }
                System.out.println(line);
            }
        };
    }

    private static Client throughJdbc(String url) throws Exception {
        String password = Files.readString(Path.of(".skep_server_password")).strip();
        Statement statement =
                DriverManager.getConnection(url, "bench", password).createStatement();
        return sql -> {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    var line = new StringJoiner("\t");
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        line.add(text(rows.getObject(column)));
                    }
                    System.out.println(line);
                }
            }
        };
    }

    /** A simple value as the command line prints it, so that the answers can be compared. */
    private static String text(Object value) {
        if (value instanceof LocalDateTime time) {
            return text(Timestamp.valueOf(time));
        }
        return value instanceof Timestamp time ? time.toString().replaceAll("\\.0$", "") : Objects.toString(value, "NULL");
    }
}
