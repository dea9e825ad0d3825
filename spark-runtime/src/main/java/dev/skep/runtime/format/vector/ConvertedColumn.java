package dev.skep.runtime.format.vector;

import dev.skep.runtime.value.Converter;
import dev.skep.types.HiveType;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;

/** Converts each value of a column to another type. */
public final class ConvertedColumn {
    private final Converter converter;
    private final RowBuffer buffer;
    private final InternalRow cell = new GenericInternalRow(1);

    public ConvertedColumn(HiveType to, Converter converter) {
        this.converter = converter;
        this.buffer = new RowBuffer(List.of(to));
    }

    /** The result is valid until the next call. */
    public ColumnVector of(ColumnVector source, int rows) {
        ArrayData values = new ColumnarArray(source, 0, rows);
        buffer.clear();
        for (int row = 0; row < rows; row++) {
            cell.update(0, values.isNullAt(row) ? null : converter.convert(values.get(row, source.dataType())));
            buffer.add(cell);
        }
        return buffer.batch().column(0);
    }
}
