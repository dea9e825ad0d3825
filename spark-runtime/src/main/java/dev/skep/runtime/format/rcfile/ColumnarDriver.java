package dev.skep.runtime.format.rcfile;

import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.Records;
import dev.skep.runtime.format.serde.HadoopRecords;
import dev.skep.runtime.format.serde.OutputFormatFiles;
import dev.skep.runtime.format.serde.SerDeRows;
import dev.skep.runtime.format.text.RecordDriver;
import dev.skep.runtime.format.text.delimited.DelimitedParser;
import dev.skep.runtime.format.text.delimited.TextLayout;
import dev.skep.runtime.format.vector.ConstantVectors;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** The two SerDes of RCFile. ColumnarSerDe has each cell as delimited text, and LazyBinaryColumnarSerDe as bytes. */
public final class ColumnarDriver extends RecordDriver {
    private static final String BINARY = FileFormat.RCFILE.format().serde();

    /** Makes a vector of a column's cells. It is valid until they or the decoder are used again. */
    interface Decoder {
        ColumnVector decode(Records cells) throws IOException;
    }

    public ColumnarDriver() {
        super("serde2.columnar.ColumnarSerDe", BINARY);
    }

    @Override
    protected BatchReader openStored(
            FileRange range, Format format, WantedColumns columns, Settings settings, Configuration hadoop)
            throws IOException {
        if (!HadoopRecords.isInput(format, FileFormat.RCFILE)) {
            return super.openStored(range, format, columns, settings, hadoop);
        }
        List<Decoder> decoders = columns.wanted().stream()
                .map(columns.all()::get)
                .map(column -> format.serde().equals(BINARY)
                        ? new BinaryCells(column, format, settings, hadoop)
                        : ofText(column.type(), format, settings))
                .toList();
        RowGroups groups = new RowGroups(range, columns.wanted(), hadoop);
        List<HiveType> types = columns.wantedTypes();
        return BatchReader.of(groups, () -> {
            int rows = groups.next();
            if (rows == 0) {
                return null;
            }
            ColumnVector[] vectors = new ColumnVector[decoders.size()];
            for (int i = 0; i < vectors.length; i++) {
                Records cells = groups.cells(i);
                vectors[i] = cells.count() == 0
                        ? ConstantVectors.of(null, types.get(i))
                        : decoders.get(i).decode(cells);
            }
            return new ColumnarBatch(vectors, rows);
        });
    }

    @Override
    protected OutputFormatFiles.Records records(FileRecipe recipe, SerDeRows serde) {
        return recipe.format().serde().equals(BINARY) ? new BinaryRows(recipe.columns(), serde) : serde::serialize;
    }

    private static Decoder ofText(HiveType type, Format format, Settings settings) {
        return new DelimitedParser(TextLayout.of(format.properties()), List.of(type), List.of(0), settings)::parseCells;
    }
}
