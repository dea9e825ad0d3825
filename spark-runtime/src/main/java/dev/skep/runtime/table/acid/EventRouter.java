package dev.skep.runtime.table.acid;

import com.google.common.collect.Iterators;
import dev.skep.catalog.PartitionNames;
import dev.skep.catalog.TableDef;
import dev.skep.plan.Write;
import dev.skep.runtime.spark.ValueOps;
import dev.skep.runtime.table.write.BucketNumber;
import dev.skep.runtime.table.write.Layout;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.runtime.value.ValuePrinter;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Tags each row of a write with the file that it belongs in. An updated row becomes two: the delete of its id, and an
 * insert of its new values.
 *
 * @param changes whether the rows are those of {@link Write.Changes}
 * @param width how many columns a row has before its tags
 */
record EventRouter(Layout layout, boolean changes, int width) implements Serializable {
    /** The columns that follow a row's own. Only a delete has the last three, its id. */
    enum Tag {
        PARTITION(DataTypes.StringType),
        DELETES(DataTypes.BooleanType),
        BUCKET(DataTypes.IntegerType),
        WRITE_ID(DataTypes.LongType),
        BUCKET_CODE(DataTypes.IntegerType),
        ROW_NUMBER(DataTypes.LongType);

        @SuppressWarnings("ImmutableEnumChecker") // Spark's types never change.
        private final DataType type;

        Tag(DataType type) {
            this.type = type;
        }
    }

    static StructType tagged(StructType rows) {
        StructType schema = rows;
        for (Tag tag : Tag.values()) {
            schema = schema.add(tag.name(), tag.type);
        }
        return schema;
    }

    int positionOf(Tag tag) {
        return width + tag.ordinal();
    }

    Iterator<InternalRow> route(Iterator<InternalRow> rows) {
        Routes routes = new Routes();
        return changes
                ? Iterators.concat(Iterators.transform(rows, routes::ofChange))
                : Iterators.transform(rows, row -> routes.insert(row, routes.partitionOf(row)));
    }

    private final class Routes {
        private final TableDef table = layout.table();
        private final Optional<BucketNumber> buckets =
                Optional.ofNullable(table.storage().buckets()).map(each -> new BucketNumber(layout, each));
        private final int writer = TaskContext.getPartitionId() % BucketCode.LIMIT;
        private final ValuePrinter printer = new ValuePrinter(layout.usual().settings());
        private final UnsafeProjection keys = ValueOps.columnsFrom(
                table.dataColumns().size(),
                layout.dynamicColumns().stream()
                        .map(column -> SparkTypes.of(column.type()))
                        .toList());
        private final Map<UnsafeRow, UTF8String> names = new HashMap<>();
        private final InternalRow noValues = new GenericInternalRow(width);

        Iterator<InternalRow> ofChange(InternalRow row) {
            int operation = row.getInt(width - 2);
            if (operation == Write.Operation.INSERT.code()) {
                return List.of(insert(row, partitionOf(row))).iterator();
            }
            InternalRow id = row.getStruct(width - 1, RowIds.PARTITION + 1);
            UTF8String partition = id.getUTF8String(RowIds.PARTITION);
            int code = id.getInt(RowIds.BUCKET);
            InternalRow delete = new JoinedRow(noValues, new GenericInternalRow(new Object[] {
                partition,
                true,
                BucketCode.number(code),
                id.getLong(RowIds.WRITE_ID),
                code,
                id.getLong(RowIds.ROW_NUMBER)
            }));
            return (operation == Write.Operation.DELETE.code()
                            ? List.of(delete)
                            : List.of(delete, insert(row, partition)))
                    .iterator();
        }

        InternalRow insert(InternalRow row, UTF8String partition) {
            int bucket = buckets.isPresent() ? buckets.get().of(row) : writer;
            return new JoinedRow(
                    row, new GenericInternalRow(new Object[] {partition, false, bucket, null, null, null}));
        }

        UTF8String partitionOf(InternalRow row) {
            UnsafeRow key = keys.apply(row);
            UTF8String name = names.get(key);
            if (name == null) {
                List<String> values = layout.partitionOf(key, printer);
                layout.requireWritable(values);
                name = UTF8String.fromString(PartitionNames.name(table, values));
                names.put(key.copy(), name);
                layout.requireWithinLimit(names.size());
            }
            return name;
        }
    }
}
