package dev.skep.launcher;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.Secrets;
import dev.skep.diagnostic.SkepException;
import dev.skep.launcher.translate.Batch;
import dev.skep.launcher.translate.ExistingMetastore;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.translate.Translator;
import dev.skep.translate.language.Language;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code skep translate}. */
@CommandLine.Command(
        name = "translate",
        description = "Prints scripts as Spark SQL or PySpark that gives Hive's answers. It runs and changes nothing.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class TranslateCommand implements Callable<Integer> {
    @Option(names = "--to", required = true, paramLabel = "LANGUAGE", description = "spark-sql or pyspark.")
    private Language language = Language.SPARK_SQL;

    @Option(
            names = "--spark-version",
            paramLabel = "VERSION",
            description = "The Spark that will run the code: 4, which is the default, or 3.5.")
    private SparkVersion spark = SparkVersion.V4;

    @Option(
            names = "--schema",
            paramLabel = "PATH",
            description = "Takes table definitions from this script or folder.")
    private List<Path> schemas = new ArrayList<>();

    @Option(names = "--with-runtime", description = "Allows calls into Skep's jar where plain Spark cannot be exact.")
    private boolean withRuntime;

    @Option(
            names = "--output",
            paramLabel = "FOLDER",
            description = "Writes a file for each script, in place of printing.")
    private @Nullable Path output;

    @Mixin
    private SessionOptions options = new SessionOptions();

    @Option(
            names = {"-H", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Scripts, or folders of .hql, .sql and .q files.")
    private List<Path> scripts = new ArrayList<>();

    @Override
    public Integer call() {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        try {
            if (withRuntime && language == Language.SPARK_SQL && spark == SparkVersion.V3_5) {
                throw new SkepException(
                                Code.UNSUPPORTED, "Spark 3.5's SQL has no CALL statement, so it cannot call Skep's jar")
                        .withHint("use --to pyspark, or leave out --with-runtime");
            }
            Configuration hadoop = SparkStarter.hadoop();
            Map<String, String> settings = options.settledSettings(hadoop);
            Translator.Options how = new Translator.Options(
                    language, withRuntime, settings, options.overrides().keySet(), options.variables(), spark);
            try (ExistingMetastore metastore = new ExistingMetastore(hadoop, settings)) {
                return new Batch(how, out, err).run(metastore, schemas, scripts, output) ? 0 : 1;
            }
        } catch (SkepException e) {
            err.println("FAILED: " + e.diagnostic().code() + ": "
                    + Secrets.blankedIn(e.diagnostic().message()));
            Optional.ofNullable(e.diagnostic().hint()).ifPresent(hint -> err.println("  = hint: " + hint));
            return 1;
        }
    }
}
