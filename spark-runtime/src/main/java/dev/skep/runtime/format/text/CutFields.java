package dev.skep.runtime.format.text;

import dev.skep.runtime.format.record.RecordParser;
import dev.skep.runtime.format.record.Records;
import dev.skep.runtime.format.vector.ConvertedColumn;
import dev.skep.runtime.format.vector.TextSlices;
import dev.skep.runtime.value.Converter;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** The parser of a SerDe that first cuts a record into strings, and then converts those to their columns' types. */
final class CutFields implements RecordParser {
    interface Cutter {
        /** Puts a string or NULL in this row of each wanted field. */
        void cut(byte[] bytes, int start, int end, TextSlices[] fields, int row);

        /** For a column of any type but STRING. */
        Converter converterTo(HiveType type);
    }

    private final Cutter cutter;
    private final TextSlices[] fields;
    private final @Nullable ConvertedColumn[] conversions;

    CutFields(List<HiveType> types, Cutter cutter) {
        this.cutter = cutter;
        this.fields = types.stream().map(type -> new TextSlices()).toArray(TextSlices[]::new);
        this.conversions = types.stream()
                .map(type -> type == Primitive.STRING ? null : new ConvertedColumn(type, cutter.converterTo(type)))
                .toArray(ConvertedColumn[]::new);
    }

    @Override
    public ColumnarBatch parse(Records records) {
        int rows = records.count();
        for (TextSlices field : fields) {
            field.reserve(rows);
        }
        for (int row = 0; row < rows && fields.length > 0; row++) {
            cutter.cut(records.bytes(), records.start(row), records.end(row), fields, row);
        }
        ColumnVector[] vectors = new ColumnVector[fields.length];
        for (int i = 0; i < vectors.length; i++) {
            ConvertedColumn conversion = conversions[i];
            vectors[i] = conversion == null ? fields[i] : conversion.of(fields[i], rows);
        }
        return new ColumnarBatch(vectors, rows);
    }
}
