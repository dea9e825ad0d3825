package dev.skep.scale;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Writes TPC-H as suites for tools/bench, in target/tpch/text and parquet. Run with {@code -Dtest=TpchWorkloads}. */
class TpchWorkloads {
    private static final int QUERIES = 22;

    @Test
    void write() throws IOException {
        Suites suites = new Suites("tpch");
        for (TpchTable<?> table : TpchTable.getTables()) {
            String columns =
                    table.getColumns().stream().map(TpchWorkloads::column).collect(Collectors.joining(", "));
            try (Writer out = suites.table(table.getTableName(), columns)) {
                for (TpchEntity row : table.createGenerator(Suites.scale(), 1, 1)) {
                    out.append(row.toLine()).append('\n');
                }
            }
        }
        suites.write(queries());
    }

    private static String column(TpchColumn<?> column) {
        return column.getColumnName()
                + switch (column.getType().getBase()) {
                    case IDENTIFIER -> " BIGINT";
                    case INTEGER -> " INT";
                    case DATE -> " DATE";
                    case DOUBLE -> " DOUBLE";
                    case VARCHAR -> " STRING";
                };
    }

    private static Map<String, String> queries() throws IOException {
        Map<String, String> queries = new HashMap<>();
        for (int number = 1; number <= QUERIES; number++) {
            try (InputStream query = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
                // The generator's queries spell decimal literals as Trino does.
                queries.put(
                        "q%02d".formatted(number),
                        new String(query.readAllBytes(), StandardCharsets.UTF_8)
                                .replaceAll("(?i)decimal '([\\d.]+)'", "$1"));
            }
        }
        return queries;
    }
}
