import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.HiveResult;

/** Spark SQL behind Hive's command line: -f FILE or standard input, and --hiveconf KEY=VALUE. */
public final class SparkShell {
    public static void main(String[] args) throws Exception {
        var out = new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var builder = SparkSession.builder().enableHiveSupport();
        boolean stopOnError = false;
        for (int i = 0; i < args.length; i++) {
            if (args[i].equals("-f")) {
                input = Files.newBufferedReader(Path.of(args[++i]));
                stopOnError = true;
            } else if (args[i].equals("--hiveconf")) {
                String[] setting = args[++i].split("=", 2);
                builder.config(setting[0], setting[1]);
            }
        }
        SparkSession spark = builder.getOrCreate();

        var statement = new StringBuilder();
        for (String line; (line = input.readLine()) != null; ) {
            if (line.strip().startsWith("--")) {
                continue;
            }
            statement.append(line).append('\n');
            if (line.strip().endsWith(";") && !line.strip().endsWith("\\;")) {
                String sql = statement.toString().strip().replaceAll(";$", "");
                statement.setLength(0);
                try {
                    run(spark, sql, out);
                } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
                    System.err.println("FAILED: " + e.getMessage());
                    if (stopOnError) {
                        System.exit(1);
                    }
                }
                out.flush();
            }
        }
        spark.stop();
        System.exit(0);
    }

    private static void run(SparkSession spark, String sql, PrintStream out) {
        if (sql.startsWith("!echo ")) {
            out.println(sql.substring("!echo ".length()));
        } else if (sql.matches("(?is)set\\s.*=.*")) {
            spark.sql(sql);
        } else {
            var plan = spark.sql(sql).queryExecution().executedPlan();
            for (var rows = HiveResult.hiveResultString(plan).iterator(); rows.hasNext(); ) {
                out.println(rows.next());
            }
        }
    }
}
