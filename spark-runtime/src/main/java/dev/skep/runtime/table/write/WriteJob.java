package dev.skep.runtime.table.write;

import dev.skep.catalog.Buckets;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.ShippedConfiguration;
import dev.skep.runtime.spark.Executions;
import dev.skep.runtime.spark.Jobs;
import dev.skep.runtime.spark.OneTask;
import dev.skep.runtime.spark.Plans;
import dev.skep.runtime.table.commit.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** Has Spark write a frame's rows to staged files, shuffling and sorting only where the files demand it. */
final class WriteJob {
    /** A query this small is over before a second task would pay. */
    private static final long TINY_BYTES = 1 << 20;

    /** How many bytes of leftover rows one task gathers. */
    private static final long GATHER_BYTES = 128 << 20;

    private static final String TAG = "tag";

    private final StatementContext context;
    private final Layout layout;
    private final TaskPlan plan;

    WriteJob(StatementContext context, Layout layout, Staging staging) {
        this.context = context;
        this.layout = layout;
        this.plan = new TaskPlan(layout, staging, new ShippedConfiguration(context.hadoop()));
    }

    /** @param arranged whether the files must reflect the order and the tasks of the frame's rows */
    List<StagedFile> run(Dataset<Row> frame, boolean arranged) {
        Buckets buckets = layout.table().storage().buckets();
        return executing(frame, rows -> {
            JavaRDD<InternalRow> few =
                    !arranged && rows.getNumPartitions() > 1 && isTiny(frame) ? OneTask.of(rows) : rows;
            if (buckets != null) {
                return inBuckets(few, buckets);
            } else if (arranged && layout.isDynamic()) {
                return inPartitionsKeepingOrder(few);
            } else if (arranged || (few.getNumPartitions() == 1 && !layout.isDynamic())) {
                return inOrder(few);
            }
            return scattered(few);
        });
    }

    /** After ORDER BY, Hive exports a single file, and scripts read it by its name. */
    List<StagedFile> export(Dataset<Row> frame, boolean arranged) {
        return Executions.isTotallyOrdered(frame)
                ? executing(frame, rows -> inOrder(OneTask.of(rows)))
                : run(frame, arranged);
    }

    private static boolean isTiny(Dataset<Row> frame) {
        return Executions.estimatedBytes(frame) <= TINY_BYTES;
    }

    private List<StagedFile> inOrder(JavaRDD<InternalRow> rows) {
        TaskPlan shipped = plan;
        return Jobs.run(rows, each -> new OrderedTask(shipped).write(each)).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<StagedFile> inBuckets(JavaRDD<InternalRow> rows, Buckets buckets) {
        Dataset<Row> frame = tagged(rows, new BucketNumber(layout, buckets));
        List<Column> file = new ArrayList<>(partitionKey());
        file.add(functions.col(TAG));
        if (rows.getNumPartitions() > 1) {
            frame = frame.repartition(file.toArray(Column[]::new));
        }
        List<Column> order = new ArrayList<>(file);
        for (Buckets.SortColumn sorted : buckets.sortedBy()) {
            Column column = column(BucketNumber.positionOf(layout.table(), sorted.name()));
            order.add(sorted.ascending() ? column.asc() : column.desc());
        }
        return executing(frame.sortWithinPartitions(order.toArray(Column[]::new)), this::inOrder);
    }

    private List<StagedFile> inPartitionsKeepingOrder(JavaRDD<InternalRow> rows) {
        List<Column> order = new ArrayList<>(partitionKey());
        order.add(functions.col(TAG));
        Dataset<Row> numbered = frameOf(rows, plan.schema()).withColumn(TAG, functions.monotonically_increasing_id());
        return executing(numbered.sortWithinPartitions(order.toArray(Column[]::new)), this::inOrder);
    }

    /** Each task writes files for the partitions of which it has many rows; a second job gathers the rest. */
    private List<StagedFile> scattered(JavaRDD<InternalRow> rows) {
        TaskPlan shipped = plan;
        boolean alone = rows.getNumPartitions() == 1;
        List<StagedFile> files = new ArrayList<>();
        List<Leftovers> leftovers = new ArrayList<>();
        for (ScatterTask.Output output : Jobs.run(rows, each -> new ScatterTask(shipped, alone).write(each))) {
            files.addAll(output.files());
            leftovers.addAll(output.leftovers());
        }
        if (!leftovers.isEmpty()) {
            files.addAll(gather(leftovers));
        }
        return files;
    }

    private List<StagedFile> gather(List<Leftovers> leftovers) {
        TaskPlan shipped = plan;
        int tasks = (int) Math.min(
                leftovers.size(),
                1 + leftovers.stream().mapToLong(Leftovers::bytes).sum() / GATHER_BYTES);
        JavaRDD<InternalRow> rows = JavaSparkContext.fromSparkContext(
                        context.spark().sparkContext())
                .parallelize(leftovers, tasks)
                .flatMap(each -> each.read(shipped));
        if (!layout.isDynamic()) {
            return inOrder(rows);
        }
        Dataset<Row> frame = frameOf(rows, plan.schema());
        if (tasks > 1) {
            frame = Plans.rebalance(frame, partitionKey());
        }
        return executing(frame.sortWithinPartitions(partitionKey().toArray(Column[]::new)), this::inOrder);
    }

    private Dataset<Row> tagged(JavaRDD<InternalRow> rows, BucketNumber number) {
        JavaRDD<InternalRow> tagged =
                rows.map(row -> new JoinedRow(row, new GenericInternalRow(new Object[] {number.of(row)})));
        return frameOf(tagged, plan.schema().add(TAG, DataTypes.IntegerType, false));
    }

    private Dataset<Row> frameOf(JavaRDD<InternalRow> rows, org.apache.spark.sql.types.StructType schema) {
        return Executions.frame(context.spark(), rows, schema);
    }

    private List<Column> partitionKey() {
        return IntStream.range(
                        layout.table().dataColumns().size(), plan.schema().size())
                .mapToObj(this::column)
                .toList();
    }

    private Column column(int position) {
        return functions.col(plan.schema().fields()[position].name());
    }

    private static List<StagedFile> executing(
            Dataset<Row> frame, Function<JavaRDD<InternalRow>, List<StagedFile>> action) {
        return Executions.run(frame, "insert", action);
    }
}
