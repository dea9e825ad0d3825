package dev.skep.runtime.table.iceberg;

import dev.skep.catalog.ColumnDef;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.spark.Executions;
import dev.skep.runtime.spark.Jobs;
import dev.skep.runtime.spark.Plans;
import dev.skep.runtime.spark.ValueOps;
import dev.skep.runtime.spark.expression.Border;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.SerializableTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SerializableFunction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Has Spark write one query's rows to files that no commit names yet. */
final class NewFiles {
    private static final String OPERATION = "operation";
    private static final String FILE = "file";

    private final Table table;
    private final StatementContext context;
    private final List<ColumnDef> columns;
    private final List<DataFile> data = new ArrayList<>();
    private final List<DeleteFile> deletes = new ArrayList<>();
    private final Set<String> deletedFrom = new HashSet<>();

    NewFiles(Table table, StatementContext context) {
        TableVersion.fittingSpark(context);
        this.table = table;
        this.context = context;
        this.columns = IcebergTypes.columns(table.schema());
    }

    List<DataFile> data() {
        return data;
    }

    List<DeleteFile> deletes() {
        return deletes;
    }

    /** The data files that the deletes point into. */
    Set<String> deletedFrom() {
        return deletedFrom;
    }

    /** @param arranged whether the rows must keep their tasks and their order */
    void insert(Dataset<Row> rows, boolean arranged) {
        Dataset<Row> stored = rows.select(values(rows).toArray(Column[]::new));
        List<Column> keys = partitionKeys();
        if (!keys.isEmpty() && arranged) {
            keys.add(functions.col("place"));
            stored = stored.withColumn("place", functions.monotonically_increasing_id())
                    .sortWithinPartitions(keys.toArray(Column[]::new));
        } else if (!keys.isEmpty()) {
            stored = gathered(stored, keys);
        }
        run(stored, null);
    }

    /**
     * @param rows as {@link Write.Changes} describes them
     * @param candidates true of every row that they may replace or delete
     */
    void change(Dataset<Row> rows, Expression candidates) throws IOException {
        List<Column> values = values(rows);
        Column id = column(rows, columns.size() + 1);
        values.addAll(List.of(
                column(rows, columns.size()).as(OPERATION),
                id.getField("file").as(FILE),
                id.getField("position").as("position")));
        List<Column> keys = partitionKeys();
        // The deletes of one data file meet in one task, unless their rows move on to partitions.
        Column file = functions.col(FILE);
        keys.add(
                keys.isEmpty()
                        ? file
                        : functions.when(functions.col(OPERATION).equalTo(Write.Operation.DELETE.code()), file));

        HashMap<Long, FileTask.Origin> origins = new HashMap<>();
        try (CloseableIterable<FileScanTask> planned =
                table.newScan().filter(candidates).ignoreResiduals().planFiles()) {
            for (FileScanTask task : planned) {
                String path = task.file().location();
                FileTask.Origin other = origins.put(
                        IcebergScan.fileId(path),
                        new FileTask.Origin(
                                path, task.file().specId(), task.file().partition()));
                if (other != null && !other.path.equals(path)) {
                    throw new IOException("the rows of %s and %s cannot be told apart".formatted(path, other.path));
                }
            }
        }
        Broadcast<Map<Long, FileTask.Origin>> shared = JavaSparkContext.fromSparkContext(
                        context.spark().sparkContext())
                .broadcast(origins);
        try {
            run(gathered(rows.select(values.toArray(Column[]::new)), keys), shared);
        } finally {
            shared.unpersist();
        }
    }

    private List<Column> values(Dataset<Row> rows) {
        return IntStream.range(0, columns.size())
                .mapToObj(i ->
                        Border.outward(column(rows, i), columns.get(i).type()).as("c" + i))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    static Column column(Dataset<Row> rows, int position) {
        return rows.col(IcebergScan.quoted(rows.columns()[position]));
    }

    /** Each task then has one file open at a time. Spark joins small tasks and splits large ones. */
    private static Dataset<Row> gathered(Dataset<Row> rows, List<Column> keys) {
        Dataset<Row> keyed = rows;
        Column[] named = new Column[keys.size()];
        for (int i = 0; i < named.length; i++) {
            keyed = keyed.withColumn("key" + i, keys.get(i));
            named[i] = functions.col("key" + i);
        }
        return Plans.rebalance(keyed, List.of(named)).sortWithinPartitions(named);
    }

    /** Columns that are equal in the rows of one partition. */
    private List<Column> partitionKeys() {
        List<Column> keys = new ArrayList<>();
        for (PartitionField field : table.spec().fields()) {
            if (!field.transform().isVoid()) {
                keys.add(transformed(
                        source(field.sourceId()),
                        field.transform(),
                        table.schema().findType(field.sourceId())));
            }
        }
        return keys;
    }

    private Column source(int id) {
        Integer parent = TypeUtil.indexParents(table.schema().asStruct()).get(id);
        Types.NestedField field = table.schema().findField(id);
        return parent == null
                ? functions.col("c" + table.schema().columns().indexOf(field))
                : source(parent).getField(IcebergTypes.nameOf(field));
    }

    @SuppressWarnings("unchecked") // The transform is given values of the type that it is bound to.
    private static Column transformed(Column value, Transform<?, ?> transform, Type type) {
        if (transform.isIdentity()) {
            return value;
        }
        SerializableFunction<Object, ?> bound = ((Transform<Object, ?>) transform).bind(type);
        UDF1<Object, String> key = given -> {
            Object result = bound.apply(RowView.toIceberg(ValueOps.internal(given), type));
            return String.valueOf(result instanceof ByteBuffer bytes ? bytes.hashCode() : result);
        };
        return functions.udf(key, DataTypes.StringType).apply(value);
    }

    private void run(Dataset<Row> rows, @Nullable Broadcast<Map<Long, FileTask.Origin>> origins) {
        Broadcast<Table> shared = JavaSparkContext.fromSparkContext(
                        context.spark().sparkContext())
                .broadcast(SerializableTable.copyOf(table));
        String run = UUID.randomUUID().toString();
        try {
            Executions.run(
                    rows,
                    "write " + table.name(),
                    input -> Jobs.run(
                            input,
                            IntStream.range(0, input.getNumPartitions()).boxed().toList(),
                            each -> new FileTask(shared.value(), run, origins == null ? null : origins.value())
                                    .write(each),
                            this::keep));
        } finally {
            shared.unpersist();
        }
    }

    private synchronized boolean keep(FileTask.Written written) {
        data.addAll(written.data());
        deletes.addAll(written.deletes());
        return deletedFrom.addAll(written.deletedFrom());
    }

    synchronized void delete() {
        Stream.<ContentFile<?>>concat(data.stream(), deletes.stream())
                .forEach(file -> table.io().deleteFile(file.location()));
    }
}
