package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Scala;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Spark's own operations on its internal rows and values. */
public final class ValueOps {
    private ValueOps() {}

    /** The order of ORDER BY, for values that are not NULL. */
    public static Comparator<Object> order(DataType type) {
        return TypeUtils.getInterpretedOrdering(type);
    }

    /** Copies the columns of these types that follow each other from a position on. */
    public static UnsafeProjection columnsFrom(int first, List<DataType> types) {
        return UnsafeProjection.create(Scala.<Expression>seq(IntStream.range(0, types.size())
                .mapToObj(i -> new BoundReference(first + i, types.get(i), true))
                .toList()));
    }

    /** The internal form of a value in one of Spark's public filters. */
    public static @Nullable Object internal(@Nullable Object value) {
        return CatalystTypeConverters.convertToCatalyst(value);
    }

    /** What Spark's function of this name gives for a string. */
    public static long xxhash64(String text) {
        int seed = 42;
        return XXH64.hashUTF8String(UTF8String.fromString(text), seed);
    }

    /** Adds each row that it is given to the end of the vectors. */
    public static Consumer<InternalRow> appender(StructType schema, WritableColumnVector[] vectors) {
        RowToColumnConverter converter = new RowToColumnConverter(schema);
        return row -> converter.convert(row, vectors);
    }
}
