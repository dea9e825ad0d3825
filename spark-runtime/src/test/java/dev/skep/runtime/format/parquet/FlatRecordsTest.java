package dev.skep.runtime.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.value.Ticks;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** To the Parquet library, a file of Skep's encoder holds what one of its own writer holds. */
class FlatRecordsTest {
    private static final List<HiveType> TYPES = List.of(
            Primitive.BOOLEAN,
            Primitive.INT,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            Primitive.STRING,
            Primitive.STRING,
            Primitive.TIMESTAMP,
            new DecimalType(9, 2),
            new DecimalType(30, 2),
            Primitive.DATE);

    @TempDir
    java.nio.file.Path folder;

    /** The last has a dictionary that fills up, and a page of NULLs. */
    @ParameterizedTest
    @CsvSource({"0, 1, 0", "1, 1, 0", "500, 1, 0", "3000, 1000000, 3", "45000, 9000, 1"})
    void hasTheSameRowsAndStatistics(int rows, int distinct, int nullsInTen) throws IOException {
        Path own = write("own", Map.of(), rows, distinct, nullsInTen);
        Path library = write("library", Map.of("parquet.writer.version", "v1"), rows, distinct, nullsInTen);

        assertThat(rows(own)).hasSize(rows).isEqualTo(rows(library));
        assertThat(footer(own).getFileMetaData().toString())
                .isEqualTo(footer(library).getFileMetaData().toString());
        assertThat(statistics(own)).isEqualTo(statistics(library));
        assertThat(Files.size(folder.resolve("own"))).isLessThan(Files.size(folder.resolve("library")) * 11 / 10);
    }

    @Test
    void endsARowGroupAtItsSize() throws IOException {
        Path small = write("small", Map.of("parquet.block.size", "100000"), 9000, 50, 1);
        assertThat(footer(small).getBlocks()).hasSizeGreaterThan(1);
        assertThat(rows(small)).isEqualTo(rows(write("whole", Map.of(), 9000, 50, 1)));
    }

    private Path write(String name, Map<String, String> properties, int rows, int distinct, int nullsInTen)
            throws IOException {
        List<ColumnDef> columns = IntStream.range(0, TYPES.size())
                .mapToObj(i -> new ColumnDef("c" + i, TYPES.get(i)))
                .toList();
        FileRecipe recipe = new FileRecipe(
                FileFormat.PARQUET.format().withProperties(properties),
                columns,
                new Settings(Map.of()),
                ZoneOffset.UTC);
        Path path = new Path(folder.resolve(name).toUri());
        Random random = new Random(8);
        try (RowFile file = new ParquetFiles(recipe, new Configuration()).open(path)) {
            for (int i = 0; i < rows; i++) {
                int number = random.nextInt(distinct) - distinct / 2;
                InternalRow row = new GenericInternalRow(new Object[] {
                    number % 3 == 0,
                    number,
                    number * 1_000_000_007L,
                    number == 7 ? Float.NaN : number / 7f,
                    number == 0 ? -0.0 : number / 7d,
                    UTF8String.fromString(number == 0 ? "" : "é" + number),
                    UTF8String.fromString("x".repeat(60) + (i < 10_000 ? number % 100 : i)),
                    Ticks.EXACT.of(number * 4_000_000L % 50_000_000_000L, 1000),
                    Decimal.createUnsafe(number, 9, 2),
                    Decimal.createUnsafe(number, 30, 2),
                    i < 25_000 ? null : number
                });
                for (int column = 0; column < TYPES.size(); column++) {
                    if (random.nextInt(10) < nullsInTen) {
                        row.setNullAt(column);
                    }
                }
                file.write(row);
            }
        }
        return path;
    }

    private static List<String> rows(Path path) throws IOException {
        List<String> rows = new ArrayList<>();
        try (var reader = org.apache.parquet.hadoop.ParquetReader.builder(new GroupReadSupport(), path)
                .usePageChecksumVerification()
                .build()) {
            for (var row = reader.read(); row != null; row = reader.read()) {
                rows.add(row.toString());
            }
        }
        return rows;
    }

    private static List<String> statistics(Path path) throws IOException {
        return footer(path).getBlocks().stream()
                .flatMap(group -> group.getColumns().stream())
                .map(chunk -> chunk.getValueCount() + " " + chunk.getStatistics())
                .toList();
    }

    private static ParquetMetadata footer(Path path) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(path, new Configuration()))) {
            return reader.getFooter();
        }
    }
}
