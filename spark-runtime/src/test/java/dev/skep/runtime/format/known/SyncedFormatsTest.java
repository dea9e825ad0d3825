package dev.skep.runtime.format.known;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.serde.HadoopRecords;
import dev.skep.runtime.format.serde.SerDeParser;
import dev.skep.runtime.format.serde.SerDeRows;
import dev.skep.runtime.io.QuickLocalFileSystem;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.runtime.value.Ticks;
import dev.skep.runtime.value.ValuePrinter;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.VarcharType;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Skep's readers of SequenceFile and RCFile give each range the rows that Hadoop's and Hive's own classes give it. */
class SyncedFormatsTest {
    private static final Configuration HADOOP = new Configuration();
    private static final List<HiveType> TYPES = List.of(
            Primitive.STRING,
            Primitive.BOOLEAN,
            Primitive.TINYINT,
            Primitive.SMALLINT,
            Primitive.INT,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            Primitive.DATE,
            Primitive.TIMESTAMP,
            new DecimalType(9, 2),
            new DecimalType(30, 4),
            new VarcharType(5),
            new ArrayType(Primitive.INT));

    @TempDir
    java.nio.file.Path folder;

    private final Random random = new Random(3);

    @BeforeAll
    static void useSmallBlocks() {
        HADOOP.setClass("fs.file.impl", QuickLocalFileSystem.class, FileSystem.class);
        HADOOP.setBoolean("fs.file.impl.disable.cache", true);
        HADOOP.setInt("io.seqfile.compress.blocksize", 10_000);
        HADOOP.setInt("hive.io.rcfile.record.buffer.size", 3_000);
    }

    @ParameterizedTest
    @CsvSource({"SEQUENCEFILE, ", "SEQUENCEFILE, SnappyCodec", "RCFILE, ", "RCFILE, GzipCodec"})
    void eachRangeHasTheSameRows(FileFormat format, @Nullable String codec) throws IOException {
        FileRange file = write(format, codec);
        List<HiveType> declared = new ArrayList<>(TYPES);
        declared.set(10, new DecimalType(4, 1));
        declared.add(Primitive.INT);
        List<Long> cuts = new ArrayList<>(List.of(0L, 50L, file.length() / 3, file.length() - 5, file.length()));
        int marker = secondMarker(Files.readAllBytes(folder.resolve("data")));
        LongStream.of(-5, -4, -3, 0).forEach(shift -> cuts.add(marker + shift));
        Collections.sort(cuts);
        int rows = 0;
        for (int i = 1; i < cuts.size(); i++) {
            FileRange range = file.slice(cuts.get(i - 1), cuts.get(i));
            WantedColumns columns = new WantedColumns(
                    columns(declared),
                    IntStream.range(0, declared.size())
                            .filter(position -> range.length() > 1000 || random.nextBoolean())
                            .boxed()
                            .toList());
            List<String> own = read(range, format, columns);
            assertThat(own).isEqualTo(readByHive(range, format, columns));
            rows += own.size();
        }
        assertThat(rows).isEqualTo(3000);
    }

    @ParameterizedTest
    @CsvSource({"SEQUENCEFILE", "RCFILE"})
    void aDamagedMarkerIsAnError(FileFormat format) throws IOException {
        FileRange file = write(format, null);
        byte[] bytes = Files.readAllBytes(folder.resolve("data"));
        bytes[secondMarker(bytes)]++;
        Files.write(folder.resolve("data"), bytes);
        assertThatThrownBy(() -> read(file, format, new WantedColumns(columns(TYPES), List.of())))
                .hasMessageContaining("damaged");
    }

    /** The first column is longer than the reader's buffer, and the second has one byte. */
    @Test
    void aCutRightBehindASkippedColumnIsAnError() throws IOException {
        List<ColumnDef> two = columns(List.of(Primitive.STRING, Primitive.TINYINT));
        java.nio.file.Path file = folder.resolve("data");
        FileRecipe recipe = new FileRecipe(FileFormat.RCFILE.format(), two, new Settings(Map.of()), ZoneOffset.UTC);
        try (RowFile rows = KnownFormats.writer(recipe, HADOOP).open(new Path(file.toUri()))) {
            rows.write(new GenericInternalRow(new Object[] {UTF8String.blankString(400_000), (byte) 7}));
        }
        int size = (int) Files.size(file);
        WantedColumns second = new WantedColumns(two, List.of(1));
        assertThat(read(new FileRange(file.toUri(), size, 0, 0, size), FileFormat.RCFILE, second))
                .containsExactly("7");

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), size - 1));
        assertThatThrownBy(() -> read(new FileRange(file.toUri(), size - 1, 0, 0, size - 1), FileFormat.RCFILE, second))
                .isInstanceOf(EOFException.class);
    }

    @Test
    void anRcFileHasTheCellsThatHivesSerDeMakes() throws IOException {
        List<ColumnDef> usual = columns(TYPES.subList(0, 11));
        Format format = FileFormat.RCFILE.format();
        Settings settings = new Settings(Map.of());
        java.nio.file.Path file = folder.resolve("data");
        List<InternalRow> rows = Stream.generate(this::row).limit(3000).toList();
        try (RowFile out = KnownFormats.writer(new FileRecipe(format, usual, settings, ZoneOffset.UTC), HADOOP)
                .open(new Path(file.toUri()))) {
            for (InternalRow row : rows) {
                out.write(row);
            }
        }
        SerDeRows serde = new SerDeRows(format, usual, settings, HADOOP);
        FileRange whole = new FileRange(file.toUri(), Files.size(file), 0, 0, Files.size(file));
        WantedColumns all = new WantedColumns(
                usual, IntStream.range(0, usual.size()).boxed().toList());
        try (HadoopRecords records = new HadoopRecords(whole, format, all, HADOOP)) {
            for (InternalRow row : rows) {
                assertThat(WritableUtils.toByteArray(records.nextValue()))
                        .isEqualTo(WritableUtils.toByteArray(serde.serialize(row)));
            }
        }
    }

    /** The header ends in the marker, and each later one follows four bytes of -1. */
    private static int secondMarker(byte[] file) {
        String text = new String(file, StandardCharsets.ISO_8859_1);
        for (int at = text.indexOf("\377\377\377\377"); ; at = text.indexOf("\377\377\377\377", at + 1)) {
            if (text.substring(0, 300).contains(text.substring(at + 4, at + 20)) && at > 300) {
                return at + 4;
            }
        }
    }

    private FileRange write(FileFormat format, @Nullable String codec) throws IOException {
        Settings settings = new Settings(
                codec == null
                        ? Map.of()
                        : Map.of(
                                "hive.exec.compress.output", "true",
                                "mapred.output.compression.type", "BLOCK",
                                "mapred.output.compression.codec", "org.apache.hadoop.io.compress." + codec));
        java.nio.file.Path file = folder.resolve("data");
        FileRecipe recipe = new FileRecipe(format.format(), columns(TYPES), settings, ZoneOffset.UTC);
        try (RowFile rows = KnownFormats.writer(recipe, HADOOP).open(new Path(file.toUri()))) {
            for (int i = 0; i < 3000; i++) {
                rows.write(row());
            }
        }
        return new FileRange(file.toUri(), Files.size(file), 0, 0, Files.size(file));
    }

    private InternalRow row() {
        long number = random.nextLong() >> random.nextInt(Long.SIZE);
        boolean rare = random.nextInt(200) == 0;
        InternalRow row = new GenericInternalRow(new Object[] {
            UTF8String.fromString("é".repeat(random.nextInt(rare ? 200 : 3))),
            random.nextBoolean(),
            (byte) number,
            (short) number,
            (int) number,
            number,
            number / 7f,
            number / 7d,
            (int) (number % 100_000),
            Ticks.EXACT.of(rare ? number % 4_000_000_000L : random.nextInt(Integer.MAX_VALUE), rare ? 1000 : 0),
            Decimal.createUnsafe(rare ? number % 1_000_000_000 : number % 1000 * 10, 9, 2),
            Decimal.apply(BigDecimal.valueOf(rare ? number : (int) number, 4), 30, 4),
            UTF8String.fromString("v".repeat(random.nextInt(5))),
            new GenericArrayData(new Object[] {1, (int) number})
        });
        row.setNullAt(random.nextInt(TYPES.size()));
        return row;
    }

    private static List<ColumnDef> columns(List<HiveType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> new ColumnDef("c" + i, types.get(i)))
                .toList();
    }

    private static List<String> read(FileRange range, FileFormat format, WantedColumns columns) throws IOException {
        ReadRequest request = new ReadRequest(columns, List.of(), new Settings(Map.of()), ZoneOffset.UTC);
        List<String> rows = new ArrayList<>();
        try (BatchReader reader = KnownFormats.open(range, format.format(), columns.all(), request, HADOOP)) {
            for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
                batch.rowIterator().forEachRemaining(row -> rows.add(printed(row, columns)));
            }
        }
        return rows;
    }

    private static List<String> readByHive(FileRange range, FileFormat format, WantedColumns columns)
            throws IOException {
        SerDeParser parser = new SerDeParser(format.format(), columns, new Settings(Map.of()), HADOOP);
        List<String> rows = new ArrayList<>();
        try (HadoopRecords records = new HadoopRecords(range, format.format(), columns, HADOOP)) {
            for (Writable value = records.nextValue(); value != null; value = records.nextValue()) {
                rows.add(printed(parser.parse(value), columns));
            }
        }
        return rows;
    }

    private static String printed(InternalRow row, WantedColumns columns) {
        ValuePrinter printer = new ValuePrinter(new Settings(Map.of()));
        List<HiveType> types = columns.wantedTypes();
        return IntStream.range(0, types.size())
                .mapToObj(i -> row.isNullAt(i)
                        ? "NULL"
                        : new String(
                                printer.print(row.get(i, SparkTypes.of(types.get(i))), types.get(i)),
                                StandardCharsets.UTF_8))
                .collect(Collectors.joining("|"));
    }
}
