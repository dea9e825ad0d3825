package dev.skep.runtime.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.format.parquet.pages.PageBatches;
import dev.skep.runtime.io.QuickLocalFileSystem;
import dev.skep.runtime.spark.ParquetBatches;
import dev.skep.runtime.spark.ParquetVectors;
import dev.skep.types.HiveType.Primitive;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Skep's decoder of pages gives the rows that Spark's gives, for random schemas, page sizes and filters. */
class PageBatchesTest {
    private static final Configuration HADOOP = new Configuration();
    private static final List<String> LEAVES = List.of(
            "boolean %s",
            "int32 %s",
            "int32 %s (INTEGER(8,true))",
            "int32 %s (DATE)",
            "int32 %s (DECIMAL(9,2))",
            "int64 %s",
            "int64 %s (DECIMAL(18,2))",
            "int96 %s",
            "float %s",
            "double %s",
            "binary %s",
            "binary %s (STRING)",
            "binary %s (DECIMAL(30,2))",
            "fixed_len_byte_array(4) %s (DECIMAL(9,2))",
            "fixed_len_byte_array(9) %s (DECIMAL(20,2))");

    @TempDir
    java.nio.file.Path folder;

    private final Random random = new Random(11);
    private int nullsInTen;
    private int distinct;

    @BeforeAll
    static void useTheQuickFileSystem() {
        HADOOP.setClass("fs.file.impl", QuickLocalFileSystem.class, FileSystem.class);
        HADOOP.setBoolean("fs.file.impl.disable.cache", true);
    }

    @Test
    void givesTheRowsOfSparksReader() throws IOException, InterruptedException {
        int compared = 0;
        for (int trial = 0; trial < 60; trial++) {
            int rows = trial % 15 == 0 ? 9000 : 1 + random.nextInt(400);
            Path path = write(schema(), rows, trial);
            FilterPredicate filter = trial % 2 == 0
                    ? FilterApi.gtEq(FilterApi.intColumn("id"), 0)
                    : FilterApi.or(
                            FilterApi.eq(FilterApi.intColumn("id"), random.nextInt(rows)),
                            FilterApi.gt(FilterApi.intColumn("id"), random.nextInt(rows)));
            compared += agree(path, filter, trial % 3 == 0) ? 1 : 0;
        }
        assertThat(compared).isGreaterThan(45);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "optional int32 n (INTEGER(32,false));",
                "repeated int32 n;",
                "optional group n (LIST) { repeated int32 array; }",
                "optional group n (LIST) { repeated group array { optional int32 x; } }",
                "optional group n (LIST) { repeated group pair { optional int32 x; optional int32 y; } }"
            })
    void leavesUnusualFieldsToSpark(String field) throws IOException {
        ParquetFields fields = fieldsOf(MessageTypeParser.parseMessageType("message m { " + field + " }"));
        PageBatches.Opener never = () -> {
            throw new AssertionError();
        };
        assertThat(PageBatches.of(never, fields.requested(), fields.columns(), false))
                .isEmpty();
    }

    /** False for a file with other encodings. */
    private static boolean agree(Path path, FilterPredicate filter, boolean hybridDates)
            throws IOException, InterruptedException {
        HadoopInputFile file = HadoopInputFile.fromPath(path, HADOOP);
        ParquetMetadata footer;
        try (ParquetFileReader reader = ParquetFileReader.open(file)) {
            footer = reader.getFooter();
        }
        if (!footer.getBlocks().stream()
                .flatMap(group -> group.getColumns().stream())
                .allMatch(chunk -> chunk.getEncodings().stream().allMatch(PageBatches::decodes))) {
            return false;
        }
        ParquetFields fields = fieldsOf(footer.getFileMetaData().getSchema());
        ParquetInputFormat.setFilterPredicate(fields.job(), filter);
        ParquetReadOptions options = HadoopReadOptions.builder(HADOOP, path)
                .withRecordFilter(FilterCompat.get(filter))
                .build();
        FileSplit split = new FileSplit(path, 0, file.getLength(), new String[0]);
        assertThat(rows(PageBatches.of(
                                () -> ParquetFileReader.open(file, options),
                                fields.requested(),
                                fields.columns(),
                                hybridDates)
                        .orElseThrow()))
                .as(fields.requested().toString())
                .isEqualTo(
                        rows(new ParquetVectors(split, fields.job(), fields.requested(), file, footer, hybridDates)));
        return true;
    }

    private static ParquetFields fieldsOf(MessageType schema) {
        List<Integer> places =
                IntStream.range(0, schema.getFieldCount()).boxed().toList();
        return ParquetFields.asDeclared(schema, places, Collections.nCopies(places.size(), Primitive.BINARY));
    }

    private static List<String> rows(ParquetBatches reader) throws IOException {
        List<String> rows = new ArrayList<>();
        try (reader) {
            ColumnarBatch batch = reader.resultBatch();
            while (reader.nextBatch()) {
                for (int row = 0; row < batch.numRows(); row++) {
                    StringBuilder text = new StringBuilder();
                    for (int column = 0; column < batch.numCols(); column++) {
                        print(batch.getRow(row), column, batch.column(column).dataType(), text);
                    }
                    rows.add(text.toString());
                }
            }
        }
        return rows;
    }

    private static void print(SpecializedGetters from, int index, DataType type, StringBuilder text) {
        text.append('(');
        if (from.isNullAt(index)) {
            text.append("NULL");
        } else if (type instanceof ArrayType array) {
            printAll(from.getArray(index), array.elementType(), text);
        } else if (type instanceof MapType map) {
            MapData entries = from.getMap(index);
            printAll(entries.keyArray(), map.keyType(), text);
            printAll(entries.valueArray(), map.valueType(), text);
        } else if (type instanceof StructType struct) {
            for (int i = 0; i < struct.size(); i++) {
                print(from.getStruct(index, struct.size()), i, struct.fields()[i].dataType(), text);
            }
        } else {
            Object value = from.get(index, type);
            text.append(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value);
        }
        text.append(')');
    }

    private static void printAll(ArrayData values, DataType type, StringBuilder text) {
        for (int i = 0; i < values.numElements(); i++) {
            print(values, i, type, text);
        }
    }

    private MessageType schema() {
        return MessageTypeParser.parseMessageType("message m { required int32 id; %s %s %s %s }"
                .formatted(field("a", 0), field("b", 0), field("c", 1), field("d", 3)));
    }

    private String field(String name, int depth) {
        String presence = random.nextInt(4) == 0 ? "required " : "optional ";
        return presence
                + switch (depth == 0 ? 0 : random.nextInt(4)) {
                    case 1 ->
                        "group %s (LIST) { repeated group list { %s } }".formatted(name, field("element", depth - 1));
                    case 2 ->
                        "group %s (MAP) { repeated group key_value { required int64 key; %s } }"
                                .formatted(name, field("value", depth - 1));
                    case 3 -> "group %s { %s %s }".formatted(name, field("x", depth - 1), field("y", depth - 1));
                    default -> LEAVES.get(random.nextInt(LEAVES.size())).formatted(name) + ";";
                };
    }

    private Path write(MessageType schema, int rows, int trial) throws IOException {
        Path path = new Path(folder.resolve("data" + trial).toUri());
        // Without a dictionary, the second version has encodings that are left to Spark.
        boolean secondVersion = trial % 4 == 1;
        nullsInTen = random.nextInt(3) * random.nextInt(6);
        distinct = secondVersion ? 2 : 1 << random.nextInt(12);
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(path)
                .withConf(HADOOP)
                .withType(schema)
                .withWriterVersion(secondVersion ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
                .withDictionaryEncoding(secondVersion || random.nextInt(4) > 0)
                .withDictionaryPageSize(2000)
                .withPageSize(64 << random.nextInt(10))
                .withMinRowCountForPageSizeCheck(secondVersion ? 100 : 7)
                .withRowGroupSize(5000L << random.nextInt(8))
                .build()) {
            for (int id = 0; id < rows; id++) {
                Group row = new SimpleGroup(schema).append("id", secondVersion ? id / 50 * 50 : id);
                fill(row, 1);
                writer.write(row);
            }
        }
        return path;
    }

    private void fill(Group group, int firstField) {
        GroupType fields = group.getType();
        for (int i = firstField; i < fields.getFieldCount(); i++) {
            Type type = fields.getType(i);
            int count =
                    switch (type.getRepetition()) {
                        case REQUIRED -> 1;
                        case OPTIONAL -> random.nextInt(10) < nullsInTen ? 0 : 1;
                        case REPEATED -> random.nextInt(4);
                    };
            for (; count > 0; count--) {
                if (type.isPrimitive()) {
                    add(group, i, type.asPrimitiveType());
                } else {
                    fill(group.addGroup(i), 0);
                }
            }
        }
    }

    private void add(Group group, int field, PrimitiveType type) {
        int number = (random.nextInt(distinct) - distinct / 2) * 397;
        byte[] bytes = BigInteger.valueOf(number).toByteArray();
        switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> group.add(field, number % 2 == 0);
            case INT32 -> group.add(field, type.toString().contains("INTEGER") ? (byte) number : number);
            case INT64 -> group.add(field, number * 1_000_000_007L);
            case FLOAT -> group.add(field, number / 7f);
            case DOUBLE -> group.add(field, number / 7d);
            case INT96 -> group.add(field, Binary.fromConstantByteArray(Decimals.widened(bytes, 12)));
            case FIXED_LEN_BYTE_ARRAY ->
                group.add(field, Binary.fromConstantByteArray(Decimals.widened(bytes, type.getTypeLength())));
            case BINARY -> group.add(field, number == 0 && !type.toString().contains("DECIMAL") ? "" : "s" + number);
        }
    }
}
