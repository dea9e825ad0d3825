package dev.skep.runtime.format.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.catalog.ColumnDef;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.RowParser;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonParserTest {
    private static final List<HiveType> TYPES = List.of(
            Primitive.STRING,
            Primitive.INT,
            Primitive.BIGINT,
            Primitive.DOUBLE,
            Primitive.BOOLEAN,
            new DecimalType(9, 2),
            new ArrayType(Primitive.INT));
    private static final List<String> NAMES = List.of("a", "A", "b", "c", "_col1", "other");
    private static final List<String> VALUES = List.of(
            "null",
            "true",
            "0",
            "-0",
            "7",
            "-0.0",
            "1.50",
            "1e400",
            "3000000000",
            "99999999999999999999",
            "\"12\"",
            "\"é\\n\"",
            "\"\\q\"",
            "[]",
            "[1,null]",
            "{\"x\":[1]}",
            "{\"x\"}",
            "01",
            "",
            "\"open");

    @Test
    void aLineReadsTheSameWithoutATree() {
        Random random = new Random(9);
        for (int table = 0; table < 60; table++) {
            List<ColumnDef> columns = Stream.of("a", "b", "c")
                    .map(name -> new ColumnDef(name, TYPES.get(random.nextInt(TYPES.size()))))
                    .toList();
            JsonParser parser = new JsonParser(
                    Map.of("text.ignore.extra.fields", String.valueOf(table % 5 > 0)),
                    new WantedColumns(columns, List.of(1, 0)),
                    new Settings(Map.of()));
            for (int trial = 0; trial < 100; trial++) {
                String text = Stream.generate(() -> "\"%s\":%s"
                                .formatted(
                                        NAMES.get(random.nextInt(NAMES.size())),
                                        VALUES.get(random.nextInt(VALUES.size()))))
                        .limit(random.nextInt(4))
                        .collect(Collectors.joining(
                                ",", "{", List.of("}", "}", "} x", "").get(random.nextInt(4))));
                byte[] line = text.getBytes(StandardCharsets.UTF_8);
                assertThat(outcome(parser, line)).as(text).isEqualTo(outcome(parser::throughTree, line));
            }
        }
    }

    private static Object outcome(RowParser parser, byte[] line) {
        try {
            return parser.parse(line, 0, line.length).toString();
        } catch (SkepException e) {
            return e.diagnostic().code();
        }
    }
}
