package dev.skep.runtime.table.iceberg;

import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import dev.skep.plan.VirtualColumn;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.spark.ScanRelation;
import dev.skep.runtime.spark.ValueOps;
import dev.skep.runtime.spark.expression.Border;
import dev.skep.runtime.table.ScanRequest;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.MetadataColumns;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Reads through Iceberg's own scan for Spark, which prunes, splits, reads in columns and applies delete files. */
record IcebergScan(ScanRequest request, StatementContext context) {
    Dataset<Row> frame() {
        Rel.Scan scan = request.scan();
        if (scan.sample() != null) {
            throw SkepException.unsupported(Span.STATEMENT, "this TABLESAMPLE on an Iceberg table");
        }
        Dataset<Row> stored = ScanRelation.frame(
                TableVersion.fittingSpark(context), new TableVersion(scan.table(), context).forSpark());
        List<Column> values = new ArrayList<>();
        for (String name : stored.columns()) {
            values.add(stored.col(quoted(name)));
        }
        for (var hidden : scan.columns().subList(values.size(), scan.columns().size())) {
            values.add(hidden(hidden.name(), stored));
        }
        Dataset<Row> pruned = stored;
        for (Scalar condition : request.conditions()) {
            for (Scalar.Comparison bound : Bounds.in(condition, scan)) {
                if (bound.left().type().isInTicks()
                        && bound.left().type().equals(bound.right().type())) {
                    pruned = pruned.where(inMicroseconds(values.get(Bounds.position(bound, scan)), bound));
                }
            }
        }
        return pruned.select(IntStream.range(0, values.size())
                .mapToObj(i -> inward(values.get(i), scan.columns().get(i).type(), context.settings())
                        .as(scan.columns().get(i).uniqueName()))
                .toArray(Column[]::new));
    }

    static Column inward(Column stored, HiveType type, Settings settings) {
        Column value = stored.cast(SparkTypes.forCallers(type));
        // Iceberg's statistics leave out NaN and tell -0.0 from 0.0, so it must not see conditions on these columns.
        return type.isFloating()
                ? value.multiply(functions.lit(1).cast(SparkTypes.of(type)))
                : Border.inward(value, type, settings);
    }

    static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** What stands for the data file in the ids of its rows: the value of Spark's xxhash64. */
    static long fileId(String path) {
        return ValueOps.xxhash64(path);
    }

    private static Column hidden(String name, Dataset<Row> stored) {
        if (name.equals(Rel.Scan.ROW_ID)) {
            return functions.struct(
                    functions.xxhash64(stored.metadataColumn(MetadataColumns.FILE_PATH.name())),
                    stored.metadataColumn(MetadataColumns.ROW_POSITION.name()));
        }
        return name.equals(VirtualColumn.INPUT__FILE__NAME.columnName())
                ? stored.metadataColumn(MetadataColumns.FILE_PATH.name())
                : functions.lit(null);
    }

    /** Spark hands Iceberg the other conditions, but cannot see through the conversion of a timestamp to ticks. */
    private Column inMicroseconds(Column stored, Scalar.Comparison bound) {
        Column ticks = request.asColumn().apply(bound.right());
        Column limit = Border.outward(ticks, bound.right().type());
        Column test =
                switch (bound.operator()) {
                    case EQUAL -> stored.equalTo(limit);
                    case LESS -> stored.lt(limit);
                    case AT_MOST -> stored.leq(limit);
                    case GREATER -> stored.gt(limit);
                    case AT_LEAST -> stored.geq(limit);
                    case NOT_EQUAL, NULL_SAFE_EQUAL -> functions.lit(true);
                };
        // A limit with nanoseconds has no form in Spark, and prunes nothing.
        return functions.when(ticks.mod(1000).equalTo(0), test).otherwise(true);
    }
}
