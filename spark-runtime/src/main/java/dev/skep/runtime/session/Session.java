package dev.skep.runtime.session;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.Secrets;
import dev.skep.diagnostic.SkepException;
import dev.skep.function.Environment;
import dev.skep.runtime.context.CallersViews;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.function.user.SessionFunctions;
import dev.skep.runtime.metastore.Metastore;
import dev.skep.runtime.query.ConstantValues;
import dev.skep.runtime.session.permission.Access;
import dev.skep.runtime.session.permission.Guard;
import dev.skep.runtime.session.resources.Resources;
import dev.skep.runtime.spark.SupportedSparks;
import dev.skep.runtime.spark.version.Build;
import dev.skep.script.Command;
import dev.skep.script.ScriptReader;
import dev.skep.script.SourceStatement;
import dev.skep.script.Substitution;
import dev.skep.script.Variables;
import dev.skep.settings.QuerySettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The state that the statements of a script share. One thread at a time runs scripts in it; any may cancel. */
public final class Session implements StatementContext, AutoCloseable {
    private static final int LONGEST_JOB_DESCRIPTION = 300;

    /**
     * @param hadoop the cluster's configuration
     * @param settings those of hive-site.xml and --hiveconf, which RESET returns to
     * @param spark called when a statement first needs Spark, and again if that has stopped. The session works in a copy of what it gives
     */
    public record Options(
            Configuration hadoop,
            Map<String, String> settings,
            Map<String, String> variables,
            Supplier<SparkSession> spark,
            CallersViews views,
            Access access,
            Supervisor supervisor) {
        public Options(
                Configuration hadoop,
                Map<String, String> settings,
                Map<String, String> variables,
                Supplier<SparkSession> spark) {
            this(hadoop, settings, variables, spark, CallersViews.NONE, Access.full(), Supervisor.NONE);
        }

        public Options seeing(CallersViews visible) {
            return new Options(hadoop, settings, variables, spark, visible, access, supervisor);
        }

        public Options limitedTo(Access granted) {
            return new Options(hadoop, settings, variables, spark, views, granted, supervisor);
        }
    }

    private final Resources resources = new Resources();
    private final SessionSettings settings;
    private final Supplier<SparkSession> caller;
    private final Access access;
    private final Guard guard;
    private final Supervisor supervisor;
    private final Metastore metastore;
    private final SessionFunctions functions;
    private final CallersViews views;
    private String database = "default";
    private boolean dialectIsSettled;
    private Instant statementStart = Instant.now();
    private Consumer<String> listener = message -> {};
    private Consumer<String> warnings = message -> {};
    private @Nullable SparkSettings spark;
    private volatile Execution latest = new Execution();

    public Session(Options options) {
        SupportedSparks.require();
        this.settings = new SessionSettings(
                options.hadoop(),
                options.settings(),
                resources.classLoader(),
                options.access(),
                () -> metastore().warehouse());
        settings.define(options.variables());
        this.views = options.views();
        this.caller = options.spark();
        this.access = options.access();
        this.guard = new Guard(access, this, settings.hadoop());
        this.supervisor = options.supervisor();
        this.metastore = supervisor.open(settings.hadoop(), resources::classLoader, guard::check);
        this.functions = new SessionFunctions(this, constants -> ConstantValues.of(constants, this));
    }

    /** Runs statements until the script ends, quits, or fails without {@code hive.cli.errors.ignore}. */
    public Ending run(ScriptReader script, Console console) {
        return run(script, console, new Execution());
    }

    public Ending run(ScriptReader script, Console console, Execution execution) {
        latest = execution;
        return new ScriptRunner(this, console, execution).run(script);
    }

    /** Once the console has had a query's first row, another thread may use the session while it reads the rest. */
    public Ending run(SourceStatement statement, Console console, Execution execution) {
        latest = execution;
        return new ScriptRunner(this, console, execution).run(statement);
    }

    /** Lets the caller's own SparkSession run a DataFrame that uses what ADD has added. */
    public void lendResources() {
        resources.lendTo(caller.get());
    }

    /** As SET does, with a key that may have a prefix such as {@code hivevar:}. */
    public void set(String key, String value) {
        settings.set(Variables.Reference.parse(key, Variables.Namespace.HIVECONF), value);
    }

    /** Changes settings, all or none, and returns what gives them their former values. */
    public Runnable overlay(Map<String, String> values) {
        return settings.overlay(values);
    }

    /** Defines variables, and returns what gives them their former values. */
    public Runnable define(Map<String, String> variables) {
        return settings.define(variables);
    }

    /** Stops the script that is running, if one is. */
    public void cancel() {
        latest.cancel();
    }

    /** Also waits until its statement has cleaned up and reported its end. */
    public void cancelAndWait() {
        latest.cancelAndWait();
    }

    /** Runs one statement's work with the session's jars visible, and turns whatever it throws into a diagnostic. */
    void during(Substitution statement, Console console, Execution execution, Runnable work) {
        SourceStatement source = statement.source();
        String text = statement.text();
        String description = "%s:%d: %s"
                .formatted(
                        source.file(),
                        source.firstLine(),
                        Secrets.blankedIn(text.substring(0, Math.min(text.length(), LONGEST_JOB_DESCRIPTION))));
        statementStart = supervisor.now().truncatedTo(ChronoUnit.MILLIS);
        listener = console::inform;
        warnings = console::warn;
        Thread thread = Thread.currentThread();
        ClassLoader outside = thread.getContextClassLoader();
        thread.setContextClassLoader(classLoader());
        execution.begin(description);
        try {
            work.run();
        } catch (Console.Closed e) {
            throw e;
        } catch (Exception | StackOverflowError | OutOfMemoryError | LinkageError | AssertionError e) {
            throw statement.locate(
                    execution.isCancelled()
                            ? new SkepException(Code.CANCELLED, "the statement was cancelled", e)
                            : Failures.explain(e));
        } finally {
            execution.end();
            thread.setContextClassLoader(outside);
        }
    }

    Supervisor supervisor() {
        return supervisor;
    }

    /** Waits for the first statement of HiveQL, since it may have to ask the metastore. */
    void settleDialect() {
        if (!dialectIsSettled
                && settings().get(QuerySettings.HIVE_VERSION.key()).isEmpty()) {
            HiveInUse.chosen(hadoop(), metastore::dialect, this::inform).ifPresent(settings::assume);
            dialectIsSettled = true;
        }
    }

    Guard guard() {
        return guard;
    }

    SessionSettings variables() {
        return settings;
    }

    Resources resources() {
        return resources;
    }

    SessionFunctions functions() {
        return functions;
    }

    public void useDatabase(String name) {
        database = name;
    }

    @Override
    public Environment environment() {
        return new Environment(settings.settings(), database, access.user(), statementStart).on(Build.SPARK);
    }

    @Override
    public Metastore metastore() {
        return metastore;
    }

    @Override
    public CallersViews callersViews() {
        return views;
    }

    @Override
    public Configuration hadoop() {
        return settings.hadoop();
    }

    @Override
    public SparkSession spark() {
        if (spark != null && spark.hasStopped()) {
            spark = null;
            resources.forgetShipping();
        }
        if (spark == null) {
            spark = new SparkSettings(caller.get());
        }
        SparkSession own = spark.under(
                settings(),
                key -> inform(
                        "Spark is already running, so %s has no effect; give it with --hiveconf or to spark-submit"
                                .formatted(key)));
        latest.label(own);
        resources.ship(own.sparkContext());
        return own;
    }

    @Override
    public ClassLoader classLoader() {
        return resources.classLoader();
    }

    @Override
    public void add(Command.Resources.Kind kind, String uri) {
        resources.add(kind, uri, hadoop());
    }

    @Override
    public Optional<Path> addedFile(String name) {
        return resources.file(name);
    }

    @Override
    public void inform(String message) {
        listener.accept(message);
    }

    @Override
    public void warn(String message) {
        warnings.accept(message);
    }

    @Override
    public synchronized void close() {
        try (resources) {
            metastore.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            supervisor.close();
        }
    }
}
