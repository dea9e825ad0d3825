package dev.skep.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.Secrets;
import dev.skep.diagnostic.SkepException;
import dev.skep.launcher.cluster.Parcel;
import dev.skep.runtime.io.KerberosFailures;
import dev.skep.runtime.session.Console;
import dev.skep.runtime.session.Execution;
import dev.skep.runtime.session.Session;
import dev.skep.runtime.session.resources.Locations;
import dev.skep.runtime.spark.SupportedSparks;
import dev.skep.script.Command;
import dev.skep.script.ScriptException;
import dev.skep.script.ScriptReader;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A session that is ready for a script from the command line, whether that has Hive's flags or Beeline's. */
record Job(
        Request request, Session session, Execution execution, ScriptReader script, OutputStream out, PrintStream err) {
    /** What a shell reports for a program that SIGINT or SIGPIPE ended. */
    static final int INTERRUPTED = 130;

    private static final int OUTPUT_CLOSED = 141;

    /**
     * @param statements the script's text; if it and {@code file} are null, standard input is read
     * @param initFiles the scripts that will run before it
     * @param reader reads a script of the given name
     */
    record Request(
            SessionOptions options,
            SparkOptions spark,
            @Nullable String statements,
            @Nullable String file,
            List<String> initFiles,
            List<String> auxiliaryPaths,
            boolean silent,
            BiFunction<String, InputStream, ScriptReader> reader) {
        boolean isInteractive() {
            return file == null && statements == null && Terminals.isInteractive();
        }

        String name() {
            return file != null ? file : statements != null ? "-e" : "stdin";
        }

        private InputStream open(Supplier<Configuration> hadoop) {
            if (Parcel.received().isPresent()) {
                return new ByteArrayInputStream(Parcel.received().get().scriptBytes());
            }
            return statements != null
                    ? new ByteArrayInputStream(statements.getBytes(UTF_8))
                    : new BufferedInputStream(file == null ? System.in : Locations.open(file, hadoop));
        }
    }

    interface Work {
        int exitCode(Job job) throws IOException;
    }

    /** @param failure the exit code if the work cannot start, or throws */
    static int run(Request request, int failure, Work work) {
        return run(() -> request, UnaryOperator.identity(), failure, work);
    }

    /** @param adapt has the last word on the session's options */
    static int run(Supplier<Request> request, UnaryOperator<Session.Options> adapt, int failure, Work work) {
        OutputStream out = new BufferedOutputStream(Terminals.out(), 1 << 16);
        PrintStream err = Terminals.err();
        // Whatever libraries and users' functions print must not mix with the rows.
        System.setOut(err);
        try {
            return start(request.get(), adapt, out, err, work);
        } catch (Console.Closed e) {
            return OUTPUT_CLOSED;
        } catch (SkepException | ScriptException | IOException | UncheckedIOException e) {
            report(e);
            return failure;
        }
    }

    static void report(Exception thrown) {
        Exception failure =
                KerberosFailures.explain(thrown).map(Exception.class::cast).orElse(thrown);
        System.err.println(
                "FAILED: " + Secrets.blankedIn(SkepException.withoutFrames(String.valueOf(failure.getMessage()))));
        if (failure instanceof SkepException known && known.diagnostic().hint() != null) {
            System.err.println("  = hint: " + known.diagnostic().hint());
        }
    }

    private static int start(
            Request request, UnaryOperator<Session.Options> adapt, OutputStream out, PrintStream err, Work work)
            throws IOException {
        SupportedSparks.require();
        Configuration hadoop = SparkStarter.hadoop();
        Submission.requireFirstAttempt();
        Map<String, String> settings = request.spark().settle(request.options(), hadoop, request.silent());
        Map<String, String> variables = request.options().variables();
        Supplier<Configuration> reaching = () -> SessionOptions.reaching(hadoop, settings);
        if (request.isInteractive() && request.spark().insistsOnClusterMode()) {
            throw new SkepException(Code.INVALID_SETTING, "the shell cannot run in cluster mode");
        }
        try (InputStream opened = request.open(reaching)) {
            byte[] whole =
                    request.spark().wantsClusterMode() && !request.isInteractive() ? opened.readAllBytes() : null;
            InputStream script = whole == null ? opened : new ByteArrayInputStream(whole);
            ScriptHead head = new ScriptHead(settings, variables, request.reader());
            for (String path : request.initFiles()) {
                try (InputStream init = new BufferedInputStream(Locations.open(path, reaching))) {
                    head.peekAt(path, init);
                }
            }
            head.peekAt(request.name(), script);
            SparkStarter spark = new SparkStarter(head.sparkSettings(), request.spark(), request.silent());
            if (whole != null) {
                OptionalInt status = new ClusterMode(request, settings, reaching.get()).run(whole, spark, out, err);
                if (status.isPresent()) {
                    return status.getAsInt();
                }
            }
            Execution execution = new Execution();
            try (Session session = new Session(adapt.apply(new Session.Options(hadoop, settings, variables, spark)))) {
                Shutdown.beginsWith(() -> {
                    execution.cancel();
                    session.cancelAndWait();
                    session.close();
                });
                // On a cluster, an application that never starts Spark counts as failed.
                if (head.mayNeedSpark() || Submission.isUnderway()) {
                    spark.begin();
                }
                AuxiliaryJars.of(request.auxiliaryPaths(), session.settings())
                        .forEach(jar -> session.add(Command.Resources.Kind.JAR, jar));
                return work.exitCode(
                        new Job(request, session, execution, request.reader().apply(request.name(), script), out, err));
            } finally {
                spark.awaitSubmittedStart();
            }
        }
    }
}
