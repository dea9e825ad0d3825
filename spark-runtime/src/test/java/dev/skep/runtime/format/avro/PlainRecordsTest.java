package dev.skep.runtime.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.runtime.value.Ticks;
import dev.skep.runtime.value.ValuePrinter;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainRecordsTest {
    private static final int ROWS = 9000;
    private static final List<HiveType> TYPES = List.of(
            new ArrayType(Primitive.INT),
            Primitive.STRING,
            Primitive.BINARY,
            Primitive.BOOLEAN,
            Primitive.INT,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            Primitive.DATE,
            Primitive.TIMESTAMP,
            new DecimalType(9, 2),
            new DecimalType(30, 4));
    private static final List<ColumnDef> COLUMNS = IntStream.range(0, TYPES.size())
            .mapToObj(i -> new ColumnDef("c" + i, TYPES.get(i)))
            .toList();
    private static final Settings SETTINGS = new Settings(Map.of());

    private final Configuration hadoop = new Configuration();

    /** A reader that also wants the array leaves all fields to the library. */
    @Test
    void giveTheValuesOfTheLibrarysRecords(@TempDir java.nio.file.Path folder) throws IOException {
        java.nio.file.Path file = folder.resolve("data");
        Random random = new Random(12);
        FileRecipe recipe = new FileRecipe(FileFormat.AVRO.format(), COLUMNS, SETTINGS, ZoneOffset.ofHours(2));
        try (RowFile rows = new AvroFiles(recipe, hadoop).open(new Path(file.toUri()))) {
            for (int i = 0; i < ROWS; i++) {
                rows.write(row(random));
            }
        }
        long size = Files.size(file);
        FileRange whole = new FileRange(file.toUri(), size, 0, 0, size);
        List<Integer> plain = List.of(11, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
        List<Integer> all = Stream.concat(plain.stream(), Stream.of(0)).toList();
        int count = 0;
        for (FileRange range : List.of(whole.slice(0, size / 5), whole.slice(size / 5, size))) {
            List<String> expected = read(range, all, plain.size());
            assertThat(read(range, plain, plain.size())).isEqualTo(expected);
            assertThat(read(range, List.of(), 0)).hasSameSizeAs(expected);
            count += expected.size();
        }
        assertThat(count).isEqualTo(ROWS);
    }

    private static InternalRow row(Random random) {
        long number = random.nextLong() >> random.nextInt(Long.SIZE);
        InternalRow row = new GenericInternalRow(new Object[] {
            new GenericArrayData(new Object[] {1, (int) number}),
            UTF8String.fromString("é".repeat(random.nextInt(4))),
            BigInteger.valueOf(number).toByteArray(),
            random.nextBoolean(),
            (int) number,
            number,
            number / 7f,
            number / 7d,
            (int) (number % 500_000),
            Ticks.EXACT.of(number % 40_000_000_000L, 5_000_000),
            Decimal.createUnsafe(number % 1_000_000_000, 9, 2),
            Decimal.apply(BigDecimal.valueOf(number, 4).multiply(BigDecimal.TEN), 30, 4)
        });
        row.setNullAt(random.nextInt(TYPES.size()));
        return row;
    }

    private List<String> read(FileRange range, List<Integer> wanted, int printed) throws IOException {
        WantedColumns columns = new WantedColumns(COLUMNS, wanted);
        List<HiveType> types = columns.wantedTypes();
        ValuePrinter printer = new ValuePrinter(SETTINGS);
        List<String> rows = new ArrayList<>();
        ReadRequest request = new ReadRequest(columns, List.of(), SETTINGS, ZoneOffset.UTC);
        try (BatchReader reader = new AvroReader(range, FileFormat.AVRO.format(), request, hadoop)) {
            for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
                batch.rowIterator()
                        .forEachRemaining(row -> rows.add(IntStream.range(0, printed)
                                .mapToObj(i -> row.isNullAt(i)
                                        ? "NULL"
                                        : Arrays.toString(
                                                printer.print(row.get(i, SparkTypes.of(types.get(i))), types.get(i))))
                                .collect(Collectors.joining())));
            }
        }
        return rows;
    }
}
