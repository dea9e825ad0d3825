package dev.skep.scale;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Writes TPC-DS as suites for tools/bench, in target/tpcds/text and parquet. The queries are those in the jar of Spark
 * SQL's tests, which must stay off the class path because it configures Hive and Spark.
 *
 * <pre>
 * mvn -N dependency:copy -Dartifact=org.apache.spark:spark-sql_2.13:4.1.4:jar:tests -DoutputDirectory=dialect-tests/target/tpcds
 * mvn test -Dtest=TpcdsWorkloads -Dsurefire.failIfNoSpecifiedTests=false
 * </pre>
 */
class TpcdsWorkloads {
    private static final String QUERIES = "spark-sql_2.13-4.1.4-tests.jar";

    private final Suites suites = new Suites("tpcds");

    @Test
    void write() throws IOException {
        Map<String, String> queries = queries();
        Session session = Session.getDefaultSession().withScale(Suites.scale());
        for (Table table : Table.getBaseTables()) {
            if (table != Table.DBGEN_VERSION && !table.isChild()) {
                generate(table, session);
            }
        }
        suites.write(queries);
    }

    /** A sale comes with its return, if it has one. */
    private void generate(Table table, Session session) throws IOException {
        try (Writer own = open(table);
                Writer returns = table.hasChild() ? open(table.getChild()) : Writer.nullWriter()) {
            for (List<List<String>> rows : Results.constructResults(table, session)) {
                for (int i = 0; i < rows.size(); i++) {
                    (i == 0 ? own : returns).append(line(rows.get(i)));
                }
            }
        }
    }

    private Writer open(Table table) throws IOException {
        return suites.table(
                table.getName(),
                Arrays.stream(table.getColumns()).map(TpcdsWorkloads::column).collect(Collectors.joining(", ")));
    }

    private static String line(List<String> values) {
        return values.stream().map(value -> Objects.toString(value, "\\N")).collect(Collectors.joining("|", "", "\n"));
    }

    private static String column(Column column) {
        ColumnType type = column.getType();
        return column.getName()
                + switch (type.getBase()) {
                    case IDENTIFIER -> " BIGINT";
                    case INTEGER -> " INT";
                    case DATE -> " DATE";
                    case DECIMAL ->
                        " DECIMAL(%d,%d)"
                                .formatted(
                                        type.getPrecision().orElseThrow(),
                                        type.getScale().orElseThrow());
                    case CHAR, VARCHAR, TIME -> " STRING";
                };
    }

    private Map<String, String> queries() throws IOException {
        Map<String, String> queries = new HashMap<>();
        try (FileSystem jar = FileSystems.newFileSystem(suites.folder().resolve(QUERIES));
                DirectoryStream<Path> files = Files.newDirectoryStream(jar.getPath("tpcds"), "*.sql")) {
            for (Path file : files) {
                String name = file.getFileName().toString().replace(".sql", "").replaceAll("q(\\d)$", "q0$1");
                // The queries know this column by its name in an earlier version of the benchmark.
                String text = Files.readString(file).replace("c_last_review_date", "c_last_review_date_sk");
                queries.put(name, text.strip() + ";\n");
            }
        }
        return queries;
    }
}
