package dev.skep.runtime.session;

import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Write;
import dev.skep.runtime.spark.Executions;
import dev.skep.settings.Settings;
import dev.skep.settings.WriteSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Under {@code hive.exec.parallel}, runs the shuffles of a multi-table insert's branches at the same time. Shuffles have
 * no effect but their rows. Files are still written and committed in order, and so errors come in order too.
 */
final class SideBySide {
    private SideBySide() {}

    /** The same rows, in frames of which only the last stage may be left to run. */
    static List<Dataset<Row>> started(List<Write> writes, List<Dataset<Row>> frames, Settings settings) {
        long threads = settings.get(WriteSettings.PARALLEL) ? settings.get(WriteSettings.PARALLEL_BRANCHES) : 1;
        if (threads < 2 || writes.size() < 2) {
            return frames;
        }
        // This also has Spark plan the scans, for which only the statement's own thread may ask the metastore.
        List<Integer> early = IntStream.range(0, writes.size())
                .filter(i -> mayStartEarly(writes.get(i)) && Executions.isRepeatable(frames.get(i)))
                .boxed()
                .toList();
        if (early.size() < 2) {
            return frames;
        }
        // New threads inherit the tag by which the statement's jobs are cancelled.
        ExecutorService pool = Executors.newFixedThreadPool(
                (int) Math.min(threads, early.size()), work -> DeepStack.thread("skep-branch", work));
        List<Dataset<Row>> started = new ArrayList<>(frames);
        try {
            List<Future<Dataset<Row>>> results = pool.invokeAll(early.stream()
                    .<Callable<Dataset<Row>>>map(i -> () -> afterShuffles(frames.get(i)))
                    .toList());
            for (int i = 0; i < early.size(); i++) {
                started.set(early.get(i), orElse(results.get(i), frames.get(early.get(i))));
            }
            return started;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            pool.shutdownNow();
        }
    }

    /** The writer looks for an order in the plan, and IF NOT EXISTS may not need the rows at all. */
    private static boolean mayStartEarly(Write write) {
        return !write.arranged()
                && !(write.target() instanceof Write.Table into && into.ifNotExists())
                && Rels.all(write.rows()).stream().anyMatch(Rel.Aggregate.class::isInstance);
    }

    private static Dataset<Row> afterShuffles(Dataset<Row> frame) {
        return Executions.frameLike(frame, Executions.run(frame, "insert", rows -> rows));
    }

    /** A branch that has failed fails again when its turn comes. */
    private static Dataset<Row> orElse(Future<Dataset<Row>> result, Dataset<Row> unstarted)
            throws InterruptedException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            return unstarted;
        }
    }
}
