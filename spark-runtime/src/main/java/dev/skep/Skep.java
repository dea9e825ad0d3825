package dev.skep;

import dev.skep.runtime.context.CallersViews;
import dev.skep.runtime.session.DeepStack;
import dev.skep.runtime.session.Execution;
import dev.skep.runtime.session.Session;
import dev.skep.runtime.session.resources.Locations;
import dev.skep.runtime.spark.Sessions;
import dev.skep.runtime.spark.SupportedSparks;
import dev.skep.runtime.spark.version.Scala;
import dev.skep.script.ScriptReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs HiveQL on your SparkSession, and gives the answers Hive gives.
 *
 * <pre>{@code
 * try (Skep hive = Skep.on(spark)) {
 *     hive.run("tables.hql");
 *     hive.sql("SELECT * FROM orders WHERE day = '${day}'", Map.of("day", "2024-03-01")).show();
 * }
 * }</pre>
 *
 * <p>An instance is one Hive session: it has its own database, settings, variables, functions and temporary tables.
 * Queries see the SparkSession's temporary views as tables, and its settings are never changed. Calls from several
 * threads take turns.
 */
public final class Skep implements AutoCloseable {
    private final SparkSession spark;
    private final Session session;

    private Skep(SparkSession spark, Map<String, String> settings) {
        SupportedSparks.require();
        Map<String, String> all = new HashMap<>();
        // A DataFrame's columns are named "amount", and not "orders.amount" as in Hive's header line.
        all.put("hive.resultset.use.unique.column.names", "false");
        all.putAll(settings);
        this.spark = spark;
        this.session = new Session(new Session.Options(Sessions.hadoopOf(spark), all, Map.of(), () -> spark)
                .seeing(CallersViews.of(spark)));
    }

    /** Opens a session on the metastore and warehouse that Spark is configured with. */
    public static Skep on(SparkSession spark) {
        return on(spark, Map.of());
    }

    /** @param settings as {@code --hiveconf} gives them */
    public static Skep on(SparkSession spark, Map<String, String> settings) {
        return new Skep(spark, settings);
    }

    public static Skep on(SparkSession spark, scala.collection.Map<String, String> settings) {
        return on(spark, Scala.map(settings));
    }

    /** Gives {@code ${name}} a value for the rest of the session. As in Hive, it is substituted as text. */
    public synchronized Skep define(String name, String value) {
        session.define(Map.of(name, value));
        return this;
    }

    /**
     * Runs statements in order, and returns the result of the last. If that is a query, it runs only when the DataFrame
     * is used. Earlier queries run in their turn, and their rows are dropped.
     *
     * @return a DataFrame of the caller's session; without columns if the last statement has no result
     * @throws ScriptException at the first statement that fails
     */
    public Dataset<Row> sql(String statements) {
        return sql(statements, Map.of());
    }

    /** @param variables for this call alone */
    public Dataset<Row> sql(String statements, Map<String, String> variables) {
        return execute(new ScriptReader("sql", statements), variables);
    }

    public Dataset<Row> sql(String statements, scala.collection.Map<String, String> variables) {
        return sql(statements, Scala.map(variables));
    }

    /**
     * Runs a script as {@link #sql} runs statements.
     *
     * @param path a local path, or a URI on any Hadoop file system
     * @throws SkepException if the script cannot be opened
     */
    public Dataset<Row> run(String path) {
        return run(path, Map.of());
    }

    /** @param variables for this call alone */
    public synchronized Dataset<Row> run(String path, Map<String, String> variables) {
        try (InputStream script = Locations.open(path, session::hadoop)) {
            return execute(new ScriptReader(path, script), variables);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Dataset<Row> run(String path, scala.collection.Map<String, String> variables) {
        return run(path, Scala.map(variables));
    }

    /** From another thread, stops the running statement. Its call then throws, with the code CANCELLED. */
    public void cancel() {
        session.cancel();
    }

    /** Drops the session's temporary tables, so use DataFrames that read them first. Spark keeps running. */
    @Override
    public synchronized void close() {
        session.close();
    }

    private synchronized Dataset<Row> execute(ScriptReader script, Map<String, String> variables) {
        Runnable undefine = session.define(variables);
        try {
            Execution execution = new Execution();
            return DeepStack.call(() -> new LastResult(spark, session).of(script, execution), execution::cancel);
        } finally {
            undefine.run();
        }
    }
}
