package dev.skep.runtime.session;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.spark.Spark;
import dev.skep.runtime.spark.EngineChoice;
import dev.skep.runtime.spark.LostShuffles;
import dev.skep.runtime.spark.Sessions;
import dev.skep.runtime.spark.rule.Optimizer;
import dev.skep.settings.QuerySettings;
import dev.skep.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;

/** Keeps a session's own SparkSession in step with its {@code spark.*} settings. */
final class SparkSettings {
    private static final Map<String, String> PREFERRED = Map.of(
            // Both cost time in every statement, and serve only hand-written DataFrame code and Spark Connect.
            "spark.sql.dataFrameQueryContext.enabled", "false",
            "spark.sql.artifact.isolation.enabled", "false",
            // Equal stages then share their class, and what the JVM has compiled of it.
            "spark.sql.codegen.useIdInClassName", "false",
            "spark.sql.datetime.java8API.enabled", "true",
            "spark.sql.ui.explainMode", "simple");

    private final SparkSession spark;

    /** For each setting that the script has changed, what it was before. */
    private final Map<String, Optional<String>> replaced = new HashMap<>();

    private Settings applied = Settings.DEFAULTS;

    SparkSettings(SparkSession caller) {
        SparkSession model = Sessions.copyOf(caller);
        Spark.ASSUMED_SETTINGS.forEach(model.conf()::set);
        PREFERRED.forEach(model.conf()::set);
        LostShuffles.CHECKSUMS.forEach(model.conf()::set);
        // Spark decides on isolation while it copies a session, and an isolated one does not see the added jars.
        this.spark = Sessions.copyOf(model);
        Optimizer.adjust(spark);
        chooseEngine();
    }

    boolean hasStopped() {
        return spark.sparkContext().isStopped();
    }

    /** @param ignored told of each setting that Spark reads only at its start */
    SparkSession under(Settings settings, Consumer<String> ignored) {
        if (settings.equals(applied)) {
            return spark;
        }
        replaced.forEach((key, old) -> old.ifPresentOrElse(
                value -> spark.conf().set(key, value), () -> spark.conf().unset(key)));
        replaced.clear();
        Settings before = applied;
        applied = settings;
        chooseEngine();
        settings.values().forEach((key, value) -> {
            if (!key.startsWith("spark.") || Sessions.assigned(spark, key).equals(Optional.of(value))) {
                return;
            } else if (spark.conf().isModifiable(key) || key.startsWith("spark.sql.catalog.")) {
                replaced.put(key, Sessions.assigned(spark, key));
                set(key, value);
            } else if (!before.get(key).equals(Optional.of(value))) {
                ignored.accept(key);
            }
        });
        return spark;
    }

    private void chooseEngine() {
        spark.conf().set(EngineChoice.MODE, applied.get(QuerySettings.NATIVE_ENGINE));
    }

    private void set(String key, String value) {
        try {
            spark.conf().set(key, value);
        } catch (IllegalArgumentException e) {
            throw new SkepException(Code.INVALID_SETTING, Failures.summary(e), e);
        }
    }
}
