package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Scala;
import java.net.URI;
import java.nio.file.Path;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkUserAppException;
import org.apache.spark.util.Utils;

/** The Spark that is on the class path. Nothing here starts it. */
public final class Installation {
    private Installation() {}

    public static String version() {
        return SparkBuildInfo.spark_version();
    }

    /** An entry of a list such as {@code spark.files}, as Spark reads it. */
    public static URI resolve(String pathOrUri) {
        return Utils.resolveURI(pathOrUri);
    }

    /** A new folder that Spark deletes when the JVM ends, after it has itself stopped. */
    public static Path temporaryFolder(String prefix) {
        return Utils.createTempDir(System.getProperty("java.io.tmpdir"), prefix).toPath();
    }

    /** Stops Spark, if it runs, and tells its cluster manager this exit code. */
    public static void stop(int status) {
        Scala.optional(SparkContext$.MODULE$.getActive()).ifPresent(running -> running.stop(status));
    }

    /** A JVM can have only one Spark, and one that stops by itself does so in the background. */
    public static void awaitStop() throws InterruptedException {
        for (int tries = 0; tries < 600 && SparkContext$.MODULE$.getActive().exists(SparkContext::isStopped); tries++) {
            Thread.sleep(100);
        }
    }

    /** What an application throws for spark-submit to end with this exit code. */
    public static Exception exit(int status) {
        return ScalaDefaults.construct(SparkUserAppException.class, status);
    }
}
