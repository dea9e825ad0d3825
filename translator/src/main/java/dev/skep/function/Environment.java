package dev.skep.function;

import dev.skep.dialect.Behavior;
import dev.skep.dialect.Dialect;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.settings.Settings;
import java.time.Instant;

/**
 * What a statement's functions may know of their session.
 *
 * @param now when the statement began, so that all its uses of the current time agree
 * @param isPrinted whether the statement becomes code for stock Spark, which changes its {@link TimeForms}
 * @param spark the one that will run the statement
 */
public record Environment(
        Settings settings, String database, String user, Instant now, boolean isPrinted, SparkVersion spark) {
    public Environment(Settings settings, String database, String user, Instant now) {
        this(settings, database, user, now, false, SparkVersion.V4);
    }

    public Dialect dialect() {
        return settings.dialect();
    }

    public boolean has(Behavior behavior) {
        return settings.has(behavior);
    }

    public Environment with(Settings changed) {
        return new Environment(changed, database, user, now, isPrinted, spark);
    }

    public Environment printed() {
        return new Environment(settings, database, user, now, true, spark);
    }

    public Environment on(SparkVersion version) {
        return new Environment(settings, database, user, now, isPrinted, version);
    }
}
