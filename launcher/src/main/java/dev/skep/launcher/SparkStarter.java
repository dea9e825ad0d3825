package dev.skep.launcher;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.launcher.cluster.Parcel;
import dev.skep.launcher.cluster.Relaunch;
import dev.skep.launcher.cluster.YarnApplication;
import dev.skep.runtime.io.QuickLocalFileSystem;
import dev.skep.runtime.spark.Installation;
import dev.skep.runtime.spark.NativeSetup;
import dev.skep.runtime.spark.Sessions;
import dev.skep.settings.QuerySettings;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Starts Spark: as spark-submit set it up, on the chosen master, or embedded and on loopback. */
final class SparkStarter implements Supplier<SparkSession> {
    private static final String HADOOP_PREFIX = "spark.hadoop.";
    private static final String LOCAL_FILES = "fs.file.impl";

    private final Map<String, String> settings;
    private final SparkOptions options;
    private final boolean silent;
    private @Nullable FutureTask<SparkSession> start;

    SparkStarter(Map<String, String> settings, SparkOptions options, boolean silent) {
        // Spark binds its web UI to the address in this variable, or else to all.
        if (options.ui && options.isLocal() && !Submission.isUnderway() && System.getenv("SPARK_LOCAL_IP") == null) {
            throw new SkepException(Code.INVALID_SETTING, "--ui needs SPARK_LOCAL_IP=127.0.0.1, which bin/skep sets");
        }
        this.settings = settings;
        this.options = options;
        this.silent = silent;
    }

    private SparkSession startSpark() throws IOException, InterruptedException {
        Installation.awaitStop();
        SparkConf conf = configuration();
        SparkSession spark = options.isYarn() ? startOnYarn(conf) : start(conf, false);
        if (options.ui && spark.sparkContext().uiWebUrl().isDefined()) {
            System.err.println(
                    "Spark's web UI is at " + spark.sparkContext().uiWebUrl().get());
        }
        return spark;
    }

    private SparkSession startOnYarn(SparkConf conf) throws IOException {
        YarnApplication application = new YarnApplication(hadoop(), this::inform);
        AtomicBoolean running = new AtomicBoolean();
        // Spark ends its application when it stops, but not one that is still waiting in its queue.
        Shutdown.beginsWith(() -> {
            if (!running.get()) {
                application.kill();
            }
        });
        SparkSession spark = start(conf, application.prepare(conf));
        running.set(true);
        application.announce(spark.sparkContext().applicationId());
        return spark;
    }

    /** @param withOurLibraries whether executors start with the jars of this class path */
    private SparkSession start(SparkConf conf, boolean withOurLibraries) {
        if ("never".equalsIgnoreCase(settings.get(QuerySettings.NATIVE_ENGINE.key()))) {
            return Sessions.start(conf);
        } else if (SparkOptions.isLocal(conf.get("spark.master"))) {
            NativeSetup.applyLocally(conf);
        } else if (NativeSetup.applyToExecutors(conf) && !withOurLibraries) {
            NativeSetup.ship(conf);
        }
        return Sessions.start(conf);
    }

    void inform(String message) {
        if (!silent) {
            System.err.println(message);
        }
    }

    /** Hadoop's configuration as Spark's own jobs will have it, without starting Spark. */
    static Configuration hadoop() {
        Configuration hadoop = new Configuration();
        hadoop.set(LOCAL_FILES, QuickLocalFileSystem.class.getName());
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith(HADOOP_PREFIX))
                .forEach(key -> hadoop.set(key.substring(HADOOP_PREFIX.length()), System.getProperty(key)));
        return hadoop;
    }

    void begin() {
        Future<SparkSession> unused = started();
    }

    private synchronized Future<SparkSession> started() {
        if (start == null) {
            start = new FutureTask<>(this::startSpark);
            Thread thread = new Thread(start, "skep-spark-start");
            thread.setContextClassLoader(SparkStarter.class.getClassLoader());
            thread.setDaemon(true);
            thread.start();
        }
        return start;
    }

    @Override
    public SparkSession get() {
        return await(replacingStopped());
    }

    /** When a task fills the heap, one of Spark's own threads may be the one that fails, and Spark then stops. */
    private synchronized Future<SparkSession> replacingStopped() {
        if (start != null && start.isDone()) {
            SparkContext context = await(start).sparkContext();
            if (context.isLocal() && context.isStopped()) {
                start = null;
            }
        }
        return started();
    }

    private static SparkSession await(Future<SparkSession> start) {
        try {
            return start.get();
        } catch (InterruptedException | ExecutionException e) {
            throw YarnApplication.explain("Spark did not start", Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    SparkConf configuration() {
        SparkConf conf = new SparkConf().remove(Relaunch.PARENT);
        if (Parcel.received().isPresent()) {
            // The client has submitted this driver with all of its settings.
            return conf;
        } else if (Relaunch.hasHappened()) {
            conf.remove("spark.app.name");
        }
        settings.forEach((key, value) -> {
            // A hive-site.xml for Hive on Spark names a master, which is spark-submit's to choose.
            if (key.startsWith("spark.") && !key.equals("spark.master") && !key.equals("spark.submit.deployMode")) {
                conf.set(key, value);
            }
        });
        conf.setIfMissing("spark.app.name", "skep");
        if (SparkOptions.isLocal(Submission.isUnderway() ? conf.get("spark.master") : options.master())) {
            // Spark ends the JVM of a task that ran out of memory, and here that is the script's or the server's own.
            conf.setIfMissing("spark.executor.killOnFatalError.depth", "0");
            // Nothing crosses a network, so compressing would only cost time.
            conf.setIfMissing("spark.shuffle.compress", "false").setIfMissing("spark.broadcast.compress", "false");
            // Spark's choice of up to 64 MB is cleared anew for every small join. A task can have 8,192 pages.
            conf.setIfMissing(
                    "spark.buffer.pageSize", Math.max(1, Runtime.getRuntime().maxMemory() >> 32) + "m");
        }
        if (Submission.isUnderway()) {
            return conf;
        }
        conf.setMaster(options.master())
                .setIfMissing("spark.ui.enabled", String.valueOf(options.ui))
                .setIfMissing("spark.ui.showConsoleProgress", String.valueOf(!silent && Terminals.isStandardError()));
        if (options.isYarn()) {
            options.login.sparkSettings().forEach(conf::set);
        }
        if (options.isOnThisMachine()) {
            conf.set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1");
        }
        if (options.isLocal()) {
            conf.set(HADOOP_PREFIX + LOCAL_FILES, QuickLocalFileSystem.class.getName())
                    .setIfMissing(
                            "spark.sql.shuffle.partitions",
                            String.valueOf(2 * Runtime.getRuntime().availableProcessors()));
        } else {
            conf.set("spark.jars", withOwnJar(conf.get("spark.jars", "")));
        }
        return conf;
    }

    /** Executors need Skep's classes, which spark-submit would have sent them. */
    private static String withOwnJar(String jars) {
        String own = SparkStarter.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();
        return jars.contains(own) ? jars : jars.isEmpty() ? own : jars + "," + own;
    }

    /** A cluster manager takes an application that ends while Spark is starting for a failed one. */
    synchronized void awaitSubmittedStart() {
        if (start != null && Submission.isUnderway()) {
            await(start);
        }
    }
}
