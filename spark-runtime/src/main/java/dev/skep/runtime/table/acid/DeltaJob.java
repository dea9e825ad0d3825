package dev.skep.runtime.table.acid;

import dev.skep.catalog.Buckets;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.ShippedConfiguration;
import dev.skep.runtime.spark.Executions;
import dev.skep.runtime.spark.Jobs;
import dev.skep.runtime.spark.OneTask;
import dev.skep.runtime.spark.Plans;
import dev.skep.runtime.table.acid.DeltaTask.Staged;
import dev.skep.runtime.table.acid.EventRouter.Tag;
import dev.skep.runtime.table.commit.Staging;
import dev.skep.runtime.table.write.BucketNumber;
import dev.skep.runtime.table.write.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;

/** Has Spark write the rows of one clause, so that no two tasks write the same bucket of a partition. */
record DeltaJob(StatementContext context, Layout layout, Staging staging, long writeId, int statement) {
    private static final String LABEL = "insert";
    private static final String PLACE = "place";

    /** A query this small is over before a second task would pay. */
    private static final long TINY_BYTES = 1 << 20;

    List<Staged> run(Write.OfTable target, boolean arranged, Dataset<Row> query) {
        boolean changes = target instanceof Write.Changes;
        Buckets buckets = layout.table().storage().buckets();
        if (buckets != null && buckets.count() > BucketCode.LIMIT && !AcidConnector.isInsertOnly(layout.table())) {
            throw new SkepException(
                    Code.LIMIT_EXCEEDED, "a transactional table can have up to %d buckets".formatted(BucketCode.LIMIT));
        }
        int width = query.columns().length;
        Dataset<Row> named =
                query.toDF(IntStream.range(0, width).mapToObj(i -> "c" + i).toArray(String[]::new));
        boolean tiny = !arranged && Executions.estimatedBytes(named) <= TINY_BYTES;
        // Otherwise every task would leave a file in every partition.
        boolean gathers = layout.isDynamic() && buckets == null && !changes && !tiny && !arranged;
        Dataset<Row> frame = gathers
                ? Plans.rebalance(
                        named,
                        IntStream.range(layout.table().dataColumns().size(), width)
                                .mapToObj(DeltaJob::column)
                                .toList())
                : named;
        EventRouter router = new EventRouter(layout, changes, width);
        DeltaTask task = new DeltaTask(router, staging, writeId, statement, new ShippedConfiguration(context.hadoop()));
        return Executions.run(frame, LABEL, all -> {
            JavaRDD<InternalRow> rows = tiny && all.getNumPartitions() > 1 ? OneTask.of(all) : all;
            int tasks = rows.getNumPartitions();
            boolean shuffles = tasks > 1 && (changes || buckets != null || tasks > BucketCode.LIMIT);
            if (!shuffles && !changes && buckets == null && !layout.isDynamic()) {
                return flat(Jobs.run(rows, each -> task.write(router.route(each))));
            }
            Dataset<Row> tagged = Executions.frame(
                    context.spark(), rows.mapPartitions(router::route), EventRouter.tagged(nullable(frame)));
            return Executions.run(
                    byFile(tagged, shuffles, arranged), LABEL, sorted -> flat(Jobs.run(sorted, task::write)));
        });
    }

    /** A delete has no values. */
    private static org.apache.spark.sql.types.StructType nullable(Dataset<Row> frame) {
        return frame.schema().asNullable();
    }

    private Dataset<Row> byFile(Dataset<Row> tagged, boolean shuffles, boolean arranged) {
        List<Column> order = new ArrayList<>(columns(Tag.PARTITION, Tag.DELETES, Tag.BUCKET));
        Dataset<Row> frame = shuffles ? tagged.repartition(order.toArray(Column[]::new)) : tagged;
        order.addAll(columns(Tag.WRITE_ID, Tag.BUCKET_CODE, Tag.ROW_NUMBER));
        Buckets buckets = layout.table().storage().buckets();
        for (Buckets.SortColumn sorted : buckets == null ? List.<Buckets.SortColumn>of() : buckets.sortedBy()) {
            Column column = column(BucketNumber.positionOf(layout.table(), sorted.name()));
            order.add(sorted.ascending() ? column.asc() : column.desc());
        }
        if (arranged && !shuffles) {
            frame = frame.withColumn(PLACE, functions.monotonically_increasing_id());
            order.add(functions.col(PLACE));
        }
        return frame.sortWithinPartitions(order.toArray(Column[]::new));
    }

    private static List<Column> columns(Tag... tags) {
        return Arrays.stream(tags).map(tag -> functions.col(tag.name())).toList();
    }

    private static Column column(int position) {
        return functions.col("c" + position);
    }

    private static List<Staged> flat(List<List<Staged>> byTask) {
        return byTask.stream().flatMap(List::stream).toList();
    }
}
