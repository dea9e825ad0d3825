package dev.skep.runtime.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import au.com.bytecode.opencsv.CSVParser;
import dev.skep.catalog.ColumnDef;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.RecordParser;
import dev.skep.runtime.format.record.Records;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType.Primitive;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lines that are cut as bytes have the fields that OpenCSV gives. */
class CsvParserTest {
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
}
