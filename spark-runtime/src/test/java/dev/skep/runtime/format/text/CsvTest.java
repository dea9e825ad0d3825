package dev.skep.runtime.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import au.com.bytecode.opencsv.CSVParser;
import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.format.record.RecordParser;
import dev.skep.runtime.format.record.Records;
import dev.skep.runtime.format.record.RowEncoder;
import dev.skep.runtime.format.serde.SerDeRows;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType.Primitive;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV that is cut and printed as bytes is what OpenCSV makes of it. */
class CsvTest {
    private static final List<ColumnDef> COLUMNS = Stream.of("a", "b", "c", "d")
            .map(name -> new ColumnDef(name, Primitive.STRING))
            .toList();
    private static final List<String> PIECES = List.of(
            ",", ",", ",", ",", "\"", "\"\"", "\"x\"", "\",\"", "\"y z\",", "abc", "d", " ", "\\", "é", "\0", "'");

    @ParameterizedTest
    @ValueSource(strings = {",\"\\", ",'d", " \"\\", ",\0\0", ",\0\\", "é\"\\"})
    void hasTheFieldsOfOpenCsv(String characters) throws IOException {
        Random random = new Random(5);
        Map<String, String> properties = Map.of(
                "separatorChar", characters.substring(0, 1),
                "quoteChar", characters.substring(1, 2),
                "escapeChar", characters.substring(2));
        for (List<Integer> wanted : List.of(List.of(0), List.of(2, 1), List.of(0, 1, 2, 3))) {
            WantedColumns columns = new WantedColumns(COLUMNS, wanted);
            RecordParser parser =
                    new CutFields(columns.wantedTypes(), new CsvParser(properties, columns, new Settings(Map.of())));
            Records lines = new Records();
            for (int trial = 0; trial < 4000; trial++) {
                byte[] line = random.ints(1 + random.nextInt(8), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining())
                        .getBytes(trial % 10 == 0 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
                String text = new String(line, StandardCharsets.UTF_8);
                String[] fields = new CSVParser(characters.charAt(0), characters.charAt(1), characters.charAt(2))
                        .parseLineMulti(text);
                lines.clear();
                lines.append(line, 0, line.length);
                ColumnarBatch batch = parser.parse(lines);
                for (int i = 0; i < wanted.size(); i++) {
                    assertThat((Object) batch.column(i).getUTF8String(0))
                            .as(text)
                            .isEqualTo(
                                    wanted.get(i) < fields.length
                                            ? UTF8String.fromString(fields[wanted.get(i)])
                                            : null);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {",\"\"", ",\"\\", ";'\"", " 'd"})
    void printsAsTheSerDeDoes(String characters) throws IOException {
        Random random = new Random(6);
        Map<String, String> properties = Map.of(
                "separatorChar", characters.substring(0, 1),
                "quoteChar", characters.substring(1, 2),
                "escapeChar", characters.substring(2));
        Format format = new Format(FileFormat.qualified("serde2.OpenCSVSerde"), "", "", properties);
        SerDeRows serde = new SerDeRows(format, COLUMNS, new Settings(Map.of()), new Configuration(false));
        RowEncoder encoder = CsvEncoder.of(properties, COLUMNS).orElseThrow();
        for (int trial = 0; trial < 2000; trial++) {
            InternalRow row = new GenericInternalRow(COLUMNS.size());
            for (int i = 0; i < COLUMNS.size(); i++) {
                byte[] text = random.ints(random.nextInt(4), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining())
                        .getBytes(trial % 10 == 0 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
                row.update(i, random.nextInt(8) == 0 ? null : UTF8String.fromBytes(text));
            }
            LineBuffer line = new LineBuffer();
            encoder.encode(row, line);
            assertThat(Arrays.copyOf(line.bytes(), line.size())).isEqualTo(((Text) serde.serialize(row)).copyBytes());
        }
    }
}
