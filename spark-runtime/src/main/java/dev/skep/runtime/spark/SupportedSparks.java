package dev.skep.runtime.spark;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.runtime.spark.version.Build;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Properties;

/** The versions of Spark that each of Skep's jars links with. It names no class of Spark's, so that it loads beside any. */
public final class SupportedSparks {
    private SupportedSparks() {}

    /** Fails on any other Spark, where a script would run its DROPs and then fail at its first query. */
    public static void require() {
        String spark = property("/spark-version-info.properties", "version");
        String scala = property("/library.properties", "version.number");
        if (spark.isEmpty() || suits(Build.SPARK, spark, scala)) {
            return;
        }
        throw new SkepException(
                Code.UNSUPPORTED,
                "%s runs on %s, but this is Spark %s with Scala %s. %s"
                        .formatted(Build.SPARK.jar(), sparksOf(Build.SPARK), spark, scala, advice(spark, scala)));
    }

    /** Part of the message, since a notebook shows no hint. */
    private static String advice(String spark, String scala) {
        return Arrays.stream(SparkVersion.values())
                .filter(jar -> suits(jar, spark, scala))
                .map(jar -> "Use " + jar.jar() + " here")
                .findFirst()
                .orElse("Skep has no jar for it, but bin/skep brings its own Spark");
    }

    private static boolean suits(SparkVersion jar, String spark, String scala) {
        return switch (jar) {
            case V4 -> spark.matches("4\\.[0-3](\\D.*)?");
            case V3_5 -> spark.matches("3\\.5(\\D.*)?") && !scala.startsWith("2.13");
        };
    }

    private static String sparksOf(SparkVersion jar) {
        return switch (jar) {
            case V4 -> "Spark 4.0, 4.1, 4.2 and 4.3";
            case V3_5 -> "Spark 3.5 with Scala 2.12";
        };
    }

    /** Empty if the class path has no such file. */
    private static String property(String resource, String key) {
        Properties properties = new Properties();
        try (InputStream in = SupportedSparks.class.getResourceAsStream(resource)) {
            if (in != null) {
                properties.load(in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return properties.getProperty(key, "");
    }
}
