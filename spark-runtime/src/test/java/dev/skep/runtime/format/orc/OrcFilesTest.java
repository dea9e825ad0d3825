package dev.skep.runtime.format.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Writer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What makes the writer of ORC faster changes no value, and hardly the size of a file. */
class OrcFilesTest {
    private static final int ROWS = 120_000;
    private static final List<ColumnDef> COLUMNS = List.of(
            new ColumnDef("noise", Primitive.BIGINT),
            new ColumnDef("skewed", Primitive.INT),
            new ColumnDef("cycle", Primitive.DOUBLE),
            new ColumnDef("page", Primitive.STRING),
            new ColumnDef("tags", new ArrayType(Primitive.STRING)));

    @TempDir
    java.nio.file.Path folder;

    private final Configuration hadoop = new Configuration();

    @Test
    void withoutCompressionTheFileIsTheLibrarysOwn() throws IOException {
        assertThat(write("own", "NONE", true)).hasSameBinaryContentAs(write("plain", "NONE", false));
    }

    @Test
    void withZlibTheRowsReadBackFromAsSmallAFile() throws IOException {
        java.nio.file.Path file = write("own", "ZLIB", true);
        assertThat(Files.size(file)).isLessThan(Files.size(write("plain", "ZLIB", false)) * 102 / 100);

        ReadRequest request = new ReadRequest(
                new WantedColumns(COLUMNS, List.of(0, 1, 2, 3)), List.of(), new Settings(Map.of()), ZoneOffset.UTC);
        FileRange whole = new FileRange(file.toUri(), Files.size(file), 0, 0, Files.size(file));
        Random random = new Random(2);
        int same = 0;
        int read = 0;
        try (BatchReader reader = OrcReader.open(whole, FileFormat.ORC.format(), request, hadoop)) {
            for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int i = 0; i < batch.numRows(); i++) {
                    InternalRow expected = row(random, read++);
                    InternalRow found = batch.getRow(i);
                    if (found.getLong(0) == expected.getLong(0)
                            && found.getInt(1) == expected.getInt(1)
                            && found.getDouble(2) == expected.getDouble(2)
                            && found.getUTF8String(3).equals(expected.getUTF8String(3))) {
                        same++;
                    }
                }
            }
        }
        assertThat(List.of(same, read)).containsOnly(ROWS);
    }

    private java.nio.file.Path write(String name, String codec, boolean bySkep) throws IOException {
        hadoop.set("orc.compress", codec);
        hadoop.setLong("orc.stripe.row.count", ROWS / 2);
        hadoop.setInt("orc.compress.size", 64 << 10);
        FileRecipe recipe = new FileRecipe(FileFormat.ORC.format(), COLUMNS, new Settings(Map.of()), ZoneOffset.UTC);
        StructType type = new StructType(recipe.fields());
        Path path = new Path(folder.resolve(name).toUri());
        Writer writer = bySkep
                ? new OrcFiles(recipe, hadoop).writer(path, null)
                : OrcFile.createWriter(
                        path,
                        OrcFile.writerOptions(hadoop)
                                .setSchema(OrcTypes.of(type))
                                .useUTCTimestamp(true)
                                .setProlepticGregorian(true));
        Random random = new Random(2);
        try (RowFile rows = new OrcRows(writer, type)) {
            for (int i = 0; i < ROWS; i++) {
                rows.write(row(random, i));
            }
        }
        return folder.resolve(name);
    }

    private static InternalRow row(Random random, int number) {
        return new GenericInternalRow(new Object[] {
            random.nextLong(),
            random.nextInt(300_000),
            number % 100 / 7d,
            UTF8String.fromString("\0".repeat(random.nextInt(20)) + (number % 9 == 0 ? "" : random.nextInt(150))),
            new GenericArrayData(new Object[] {UTF8String.fromString("t" + random.nextInt(20))})
        });
    }
}
