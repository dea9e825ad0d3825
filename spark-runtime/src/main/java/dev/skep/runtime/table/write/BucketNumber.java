package dev.skep.runtime.table.write;

import dev.skep.catalog.Buckets;
import dev.skep.catalog.TableDef;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.value.HiveHash;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.types.HiveType;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** Finds the bucket of a row by Hive's hash. */
public final class BucketNumber implements Serializable {
    private static final long serialVersionUID = 1L;

    private final HiveHash hash;
    private final int count;
    private final int[] positions;
    private final HiveType[] types;
    private final DataType[] sparkTypes;

    public BucketNumber(Layout layout, Buckets buckets) {
        TableDef table = layout.table();
        this.hash =
                HiveHash.version(table.bucketingVersion()).under(layout.usual().settings());
        this.count = buckets.count();
        this.positions = buckets.columns().stream()
                .mapToInt(name -> positionOf(table, name))
                .toArray();
        this.types = Arrays.stream(positions)
                .mapToObj(i -> table.dataColumns().get(i).type())
                .toArray(HiveType[]::new);
        this.sparkTypes = Arrays.stream(types).map(SparkTypes::of).toArray(DataType[]::new);
    }

    public static int positionOf(TableDef table, String column) {
        return IntStream.range(0, table.dataColumns().size())
                .filter(i -> table.dataColumns().get(i).name().equalsIgnoreCase(column))
                .findFirst()
                .orElseThrow(() -> new SkepException(
                                Code.INVALID_DEFINITION,
                                "the buckets of %s name the column '%s', which it does not have"
                                        .formatted(table.name(), column))
                        .withHint("repeat ALTER TABLE ... CLUSTERED BY with its present columns"));
    }

    public int of(InternalRow row) {
        int combined = 0;
        for (int i = 0; i < positions.length; i++) {
            Object value = row.isNullAt(positions[i]) ? null : row.get(positions[i], sparkTypes[i]);
            combined = HiveHash.combine(combined, hash.of(value, types[i]));
        }
        return HiveHash.bucket(combined, count);
    }
}
