package dev.skep.runtime.session;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.io.KerberosFailures;
import dev.skep.runtime.io.MissingClients;
import dev.skep.runtime.spark.LostShuffles;
import dev.skep.runtime.spark.version.Classic;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** Finds, in whatever a statement threw, the thing to tell its user. */
final class Failures {
    private static final int LONGEST_MESSAGE = 600;

    /** How Spark, YARN and Kubernetes describe such an executor. Spark's own exit code for it is 52. */
    private static final Pattern EXECUTOR_OUT_OF_MEMORY =
            Pattern.compile("ExecutorLostFailure(?s:.*)((code|status:?) 52\\b|exceeding \\w+ memory limits|OOMKilled)");

    private Failures() {}

    static SkepException explain(Throwable thrown) {
        return KerberosFailures.explain(thrown).orElseGet(() -> explainChain(thrown));
    }

    private static SkepException explainChain(Throwable thrown) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(thrown);
        for (Throwable cause : chain) {
            if (cause instanceof SkepException known) {
                return known;
            } else if (cause instanceof StackOverflowError) {
                return new SkepException(
                        Code.LIMIT_EXCEEDED,
                        "this statement, or a regular expression in it, nests too deeply to run",
                        thrown);
            } else if (cause instanceof OutOfMemoryError) {
                return outOfMemory(summary(cause), thrown);
            } else if (cause instanceof SparkException
                    && EXECUTOR_OUT_OF_MEMORY
                            .matcher(String.valueOf(cause.getMessage()))
                            .find()) {
                return outOfMemory("an executor was ended for it", thrown);
            } else if (LostShuffles.isReportedBy(cause)) {
                return LostShuffles.failure(thrown);
            } else if (cause instanceof SparkThrowable spark
                    && "SCALAR_SUBQUERY_TOO_MANY_ROWS".equals(Classic.conditionOf(spark))) {
                return new SkepException(
                        Code.INVALID_QUERY, "a subquery that is used as a value gave more than one row", thrown);
            } else if (cause instanceof SparkThrowable spark
                    && "USER_RAISED_EXCEPTION".equals(Classic.conditionOf(spark))) {
                return new SkepException(Code.EXECUTION_FAILED, summary(cause).replaceFirst("^\\[\\w+] ", ""), thrown);
            } else if (cause instanceof AnalysisException) {
                return new SkepException(Code.UNSUPPORTED, "Spark cannot run this query: " + summary(cause), thrown);
            }
        }
        Optional<SkepException> missing = MissingClients.explain(thrown);
        if (missing.isPresent()) {
            return missing.get();
        }
        Throwable root = chain.get(chain.size() - 1);
        return root instanceof IOException
                ? new SkepException(Code.FILE_ERROR, summary(root), thrown)
                : new SkepException(
                        Code.EXECUTION_FAILED,
                        root instanceof SparkThrowable
                                ? summary(root)
                                : root.getClass().getSimpleName() + ": " + summary(root),
                        thrown);
    }

    private static SkepException outOfMemory(String detail, Throwable thrown) {
        return new SkepException(Code.EXECUTION_FAILED, "out of memory: " + detail, thrown)
                .withHint("give the JVM more, with SKEP_OPTS=-Xmx8g or spark-submit's memory options");
    }

    /** The first line of a message, without the plan that Spark appends. */
    static String summary(Throwable cause) {
        String line = Objects.requireNonNullElse(cause.getMessage(), "")
                .lines()
                .findFirst()
                .orElse(cause.getClass().getSimpleName());
        return line.substring(0, Math.min(line.length(), LONGEST_MESSAGE)).replaceFirst(" ?SQLSTATE: .*", "");
    }
}
