package dev.skep;

import dev.skep.runtime.session.hosted.Guest;
import dev.skep.runtime.spark.SupportedSparks;
import org.apache.spark.sql.SparkSession;

/** What PySpark code from {@code skep translate --with-runtime} calls on Spark 3.5, which has no CALL statement. */
public final class SkepRuntime {
    private final Guest guest;

    /** Adds the function {@code skep(signature, ...)}, and functions such as {@code skep_parse_url}. */
    public SkepRuntime(SparkSession spark) {
        SupportedSparks.require();
        guest = new Guest(spark);
        guest.addFunctions();
    }

    /** Runs HiveQL, and leaves any rows in the temporary view {@code skep_result}. */
    public void run(String statement) {
        guest.run(statement);
    }
}
