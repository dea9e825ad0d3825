package dev.skep.runtime.format.stored;

import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.vector.ConstantVectors;
import dev.skep.runtime.format.vector.ConvertedColumn;
import dev.skep.runtime.value.Converter;
import dev.skep.types.HiveType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Presents stored columns as the table has them now: converted where the type differs, and NULL where they are missing. */
public final class Evolved implements BatchReader {
    private final BatchReader stored;
    private final List<Function<ColumnarBatch, ColumnVector>> columns = new ArrayList<>();

    private Evolved(BatchReader stored) {
        this.stored = stored;
    }

    /** @param sources for each wanted column its place among the stored ones, or -1 */
    public static BatchReader of(
            BatchReader stored,
            List<HiveType> storedTypes,
            List<Integer> sources,
            List<HiveType> wanted,
            StoredConversions conversions)
            throws IOException {
        Evolved evolved = new Evolved(stored);
        try {
            for (int i = 0; i < wanted.size(); i++) {
                int source = sources.get(i);
                HiveType type = wanted.get(i);
                if (source < 0) {
                    ColumnVector nulls = ConstantVectors.of(null, type);
                    evolved.columns.add(batch -> nulls);
                } else if (!storedTypes.get(source).equals(type)) {
                    evolved.columns.add(converted(source, type, conversions.between(storedTypes.get(source), type)));
                } else {
                    evolved.columns.add(batch -> batch.column(source));
                }
            }
        } catch (RuntimeException e) {
            stored.close();
            throw e;
        }
        return evolved;
    }

    private static Function<ColumnarBatch, ColumnVector> converted(int source, HiveType type, Converter converter) {
        ConvertedColumn column = new ConvertedColumn(type, converter);
        return batch -> column.of(batch.column(source), batch.numRows());
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
        ColumnarBatch batch = stored.next();
        return batch == null
                ? null
                : new ColumnarBatch(
                        columns.stream().map(column -> column.apply(batch)).toArray(ColumnVector[]::new),
                        batch.numRows());
    }

    @Override
    public Optional<IntToLongFunction> offsets() {
        return stored.offsets();
    }

    @Override
    public void close() throws IOException {
        stored.close();
    }
}
