package dev.skep.launcher.cluster;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.io.KerberosFailures;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/** The one application that a run has on YARN, in either deploy mode. */
public final class YarnApplication {
    static final Set<YarnApplicationState> ENDED = Set.copyOf(
            EnumSet.of(YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED));

    private static final String TAGS = "spark.yarn.tags";
    private static final Pattern OLD_JAVA = Pattern.compile("UnsupportedClassVersionError|bin/java: No such file");
    private static final Pattern THROWN = Pattern.compile("(?m)^(Exception in thread |Caused by: |Error: ).*");

    private final Configuration hadoop;
    private final Consumer<String> progress;

    /** Finds the application even while its submission has not returned. */
    private final String tag = "skep-" + UUID.randomUUID();

    private volatile boolean prepared;

    public YarnApplication(Configuration hadoop, Consumer<String> progress) {
        this.hadoop = hadoop;
        this.progress = progress;
    }

    /**
     * Adds what YARN needs to Spark's settings, and uploads Spark's jars if the cluster lacks them.
     *
     * @return whether the containers get Skep's own libraries, and not a set that the user has named
     */
    public boolean prepare(SparkConf spark) throws IOException {
        requireConfigured();
        boolean ours = !spark.contains("spark.yarn.archive") && !spark.contains("spark.yarn.jars");
        if (ours) {
            spark.set(
                    "spark.yarn.archive",
                    SparkArchive.in(
                                    UsersFolder.open(spark, hadoop),
                                    hadoop,
                                    () -> progress.accept("Uploading Spark's jars, for this run and later ones"))
                            .toString());
        }
        spark.set(TAGS, spark.get(TAGS, "").isBlank() ? tag : spark.get(TAGS) + "," + tag)
                // As in Hive, a job takes as many containers as its work needs and its queue allows.
                .setIfMissing(
                        "spark.dynamicAllocation.enabled", String.valueOf(!spark.contains("spark.executor.instances")))
                .setIfMissing("spark.executor.memory", "2g")
                // Only the driver talks to the metastore, and Spark would look for another hive-site.xml than Skep's.
                .setIfMissing("spark.security.credentials.hive.enabled", "false");
        addJavaOption(spark, "executor", "-Dfile.encoding=UTF-8");
        prepared = true;
        return ours;
    }

    static void addJavaOption(SparkConf spark, String role, String option) {
        String key = "spark.%s.defaultJavaOptions".formatted(role);
        spark.set(key, (option + " " + spark.get(key, "")).strip());
    }

    /** Hadoop's client would try the default address for a quarter of an hour. */
    private void requireConfigured() {
        YarnConfiguration yarn = new YarnConfiguration(hadoop);
        if (!HAUtil.isHAEnabled(yarn)
                && yarn.get(YarnConfiguration.RM_ADDRESS, "").startsWith("0.0.0.0")
                && yarn.getResource(YarnConfiguration.YARN_SITE_CONFIGURATION_FILE) == null) {
            throw new SkepException(Code.INVALID_SETTING, "the master is yarn, but no yarn-site.xml says where that is")
                    .withHint("set HADOOP_CONF_DIR to the folder with the cluster's configuration");
        }
    }

    /** In the words of Hadoop's own client, which Oozie looks for in a job's output. */
    public void announce(Object id) {
        progress.accept("Submitted application " + id);
    }

    Configuration hadoop() {
        return hadoop;
    }

    YarnClient connect() {
        YarnClient yarn = YarnClient.createYarnClient();
        yarn.init(new YarnConfiguration(hadoop));
        yarn.start();
        return yarn;
    }

    /** Kills the application, if it was submitted and has not ended. */
    public void kill() {
        if (!prepared) {
            return;
        }
        try (YarnClient yarn = connect()) {
            EnumSet<YarnApplicationState> alive = EnumSet.complementOf(EnumSet.copyOf(ENDED));
            for (ApplicationReport each : yarn.getApplications(null, alive, Set.of(tag))) {
                yarn.killApplication(each.getApplicationId(), "Its client was stopped");
            }
        } catch (IOException | YarnException e) {
            System.err.println("The application with the tag %s may still be running: %s"
                    .formatted(tag, firstLine(e.getMessage())));
        }
    }

    /** Finds the cause in a failure to start, whose message may hold pages of a container's output. */
    public static SkepException explain(String what, Throwable failure) {
        return KerberosFailures.explain(failure)
                .orElseGet(() -> failure instanceof SkepException known
                        ? known
                        : explain(what, Objects.requireNonNullElse(failure.getMessage(), failure.toString()), failure));
    }

    static SkepException explain(String what, String diagnostics, Throwable cause) {
        if (OLD_JAVA.matcher(diagnostics).find()) {
            return new SkepException(Code.EXECUTION_FAILED, what + ": the cluster's nodes have no Java 17", cause)
                    .withHint("name or ship one, as docs/deployment.md shows");
        }
        Matcher thrown = THROWN.matcher(diagnostics);
        String first = firstLine(diagnostics);
        return new SkepException(
                Code.EXECUTION_FAILED,
                what + ": " + first
                        + (thrown.find(Math.min(first.length(), diagnostics.length())) ? " " + thrown.group() : ""),
                cause);
    }

    private static String firstLine(@Nullable String text) {
        return String.valueOf(text).lines().findFirst().orElse("");
    }
}
