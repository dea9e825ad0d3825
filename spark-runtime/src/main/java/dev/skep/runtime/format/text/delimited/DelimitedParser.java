package dev.skep.runtime.format.text.delimited;

import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.runtime.format.record.Records;
import dev.skep.settings.ReadSettings;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.MapType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.UnionType;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Turns lines into columns, with the answers of LazySimpleSerDe. A batch is a view of its lines. */
public final class DelimitedParser {
    private final TextLayout layout;
    private final Settings settings;
    private final FieldVector[] columns;
    private final Fields fields;
    private final ColumnarBatch batch;

    /** @param wanted positions in {@code types}, in the order of the batch's columns */
    public DelimitedParser(TextLayout layout, List<HiveType> types, List<Integer> wanted, Settings settings) {
        this(layout, new Separator(layout, 0), types, wanted, settings);
    }

    /** For MultiDelimitSerDe, which has a string between its fields. */
    public DelimitedParser(
            TextLayout layout, String delimiter, List<HiveType> types, List<Integer> wanted, Settings settings) {
        this(
                layout,
                new Separator(delimiter.getBytes(StandardCharsets.UTF_8), TextLayout.NO_ESCAPE),
                types,
                wanted,
                settings);
    }

    private DelimitedParser(
            TextLayout layout, Separator separator, List<HiveType> types, List<Integer> wanted, Settings settings) {
        this.layout = layout;
        this.settings = settings;
        columns =
                wanted.stream().map(position -> vector(types.get(position), 1)).toArray(FieldVector[]::new);
        var byPosition = new FieldVector[wanted.isEmpty() ? 0 : Collections.max(wanted) + 1];
        for (int i = 0; i < columns.length; i++) {
            byPosition[wanted.get(i)] = columns[i];
        }
        fields = new Fields(separator, byPosition, layout.lastColumnTakesRest() ? types.size() - 1 : -1);
        batch = new ColumnarBatch(columns);
    }

    public ColumnarBatch parse(Records lines) {
        byte[] bytes = lines.bytes();
        fields.reset(bytes);
        int count = lines.count();
        for (int row = 0; row < count; row++) {
            fields.put(row, bytes, lines.start(row), lines.end(row));
        }
        batch.setNumRows(count);
        return batch;
    }

    /** For ColumnarSerDe, whose fields come apart: each record is a whole value of the first wanted column. */
    public ColumnVector parseCells(Records cells) {
        FieldVector column = columns[0];
        column.reset(cells.bytes());
        for (int row = 0; row < cells.count(); row++) {
            column.put(row, cells.start(row), cells.end(row));
        }
        return column;
    }

    private FieldVector vector(HiveType type, int level) {
        if (type instanceof ArrayType array) {
            return new ArrayVector(type, layout, level, vector(array.element(), level + 1));
        } else if (type instanceof MapType map) {
            return new MapVector(type, layout, level, vector(map.key(), level + 2), vector(map.value(), level + 2));
        } else if (type.isComplex()) {
            List<FieldVector> children = type.children().stream()
                    .map(child -> vector(child, level + 1))
                    .toList();
            return type instanceof UnionType
                    ? new UnionVector(type, layout, level, children)
                    : new StructVector(type, layout, level, children);
        } else if (type instanceof DecimalType decimal) {
            return new DecimalVector(decimal, layout);
        } else if (type.isText()) {
            return new StringVector(type, layout);
        }
        return switch ((Primitive) type) {
            case BOOLEAN -> new BooleanVector(layout, settings.get(ReadSettings.EXTENDED_BOOLEANS));
            case TINYINT -> new IntegerVector(type, layout, Byte.MIN_VALUE);
            case SMALLINT -> new IntegerVector(type, layout, Short.MIN_VALUE);
            case INT -> new IntegerVector(type, layout, Integer.MIN_VALUE);
            case BIGINT -> new IntegerVector(type, layout, Long.MIN_VALUE);
            case FLOAT, DOUBLE -> new FloatingVector(type, layout);
            case STRING, BINARY -> new StringVector(type, layout);
            case DATE, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> new TimeVector(type, layout, settings);
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> new IntervalVector(type, layout, settings);
            case VOID -> throw SkepException.unsupported(Span.STATEMENT, "reading %s from text".formatted(type));
        };
    }
}
