package dev.skep.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionChangesTest {
    private static final String TABLES =
            "CREATE TABLE t (n INT, s STRING, b BOOLEAN, d DATE, ts TIMESTAMP, m DECIMAL(5,2)) STORED AS ORC;\n";

    private static List<String> changes(String version, String statements) {
        return marks(Finding.Kind.CHANGES_IN_HIVE_4, version, statements);
    }

    private static List<String> marks(Finding.Kind kind, String version, String statements) {
        Report report =
                EstateTest.check("a", "SET skep.hive.version=%s;\n%s%s;".formatted(version, TABLES, statements));
        assertThat(report.findings()).noneMatch(finding -> finding.kind() == Finding.Kind.ERROR);
        return report.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .map(Finding::topic)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            2.3 # NULLS_FIRST                  # SELECT n FROM t ORDER BY n
            3.1 # SIMPLE_TIME_PATTERNS         # SELECT date_format(d, 'u') FROM t
            3.1 # SIMPLE_TIME_PATTERNS         # SELECT unix_timestamp(s, 'yyyy-MM-dd') FROM t
            3.1 # TIMES_CONVERT_TO_NUMBERS     # SELECT CAST(ts AS BIGINT) FROM t
            3.1 # ORC_COLUMNS_BY_NAME          # ALTER TABLE t CHANGE n k INT
            3.1 # DECIMALS_COMPARE_WITH_TEXT   # SELECT m = s FROM t
            3.1 # DECIMAL_TEXT_IS_TRIMMED      # SELECT concat(m, s) FROM t
            3.1 # DECIMAL_TEXT_IS_TRIMMED      # INSERT INTO t (s) SELECT m FROM t
            3.1 # CONSTANTS_PRINT_TRIMMED      # SELECT if(true, 4, 2.75)
            3.1 # HEADERS_REPEAT_NAMES         # SELECT n, n FROM t
            3.1 # HEADERS_NAME_UNIONS          # SELECT n FROM t UNION ALL SELECT n FROM t
            3.1 # CASE_COMPARES_AS_EQUALS      # SELECT CASE s WHEN 7 THEN 1 END FROM t
            3.1 # WILDCARDS_STOP_AT_LINE_ENDS  # SELECT s LIKE 'a%b' FROM t
            3.1 # LENIENT_TIME_TEXT            # SELECT to_date(s) FROM t
            3.1 # EPOCH_IN_UTC                 # SELECT from_unixtime(n) FROM t
            2.3 # JDBC_TIME_TEXT               # SELECT d = '2023-02-30' FROM t
            2.3 # JDBC_TIME_TEXT               # SELECT hour(d) FROM t
            2.3 # TIMES_IN_JVM_ZONE            # SELECT ts + INTERVAL '1' DAY FROM t
            2.3 # JULIAN_BEFORE_1582           # SELECT datediff(d, '0001-01-01') FROM t
            2.3 # ANY_TEXT_IS_TRUE             # SELECT CAST(s AS BOOLEAN) FROM t
            2.3 # MIXED_IN_COMPARES_TEXT       # SELECT s IN (7, 8) FROM t
            2.3 # FIRST_BUCKET_HASH            # CREATE TABLE u (n INT) CLUSTERED BY (n) INTO 4 BUCKETS
            2.3 # NO_TOTAL_OF_NO_ROWS          # SELECT count(*) FROM t GROUP BY n WITH ROLLUP
            2.3 # VALUES_ARE_TEXT              # INSERT INTO t (s) VALUES (007)
            """)
    void isMarked(String version, String topic, String statement) {
        assertThat(changes(version, statement)).contains(topic);
    }

    @Test
    void whatStaysIsNotMarked() {
        assertThat(
                        changes(
                                "2.3",
                                "SELECT date_format(d, 'yyyy-MM-dd'), date_add('2024-01-31', n), s LIKE '%a%', 1.5 FROM t WHERE d = '2024-01-31' ORDER BY 1 NULLS FIRST"))
                .isEmpty();
        assertThat(changes("2.3", "SET hive.default.nulls.last=false; SELECT n FROM t ORDER BY n"))
                .isEmpty();
        assertThat(changes("3.1", "SELECT CAST(s AS BOOLEAN) FROM t")).isEmpty();
        assertThat(changes("4.0", "SELECT to_date(s) FROM t ORDER BY 1")).isEmpty();
    }

    @Test
    void vectorizedHiveIsMarkedWhereItRuns() {
        String query = "SELECT CAST(s AS INT), CAST(' 1' AS INT), trunc(d, 'MM') FROM t";
        assertThat(marks(Finding.Kind.DIFFERS_WHEN_VECTORIZED, "4.0", query))
                .containsExactly("PADDED_INTEGER", "DATE_UNIT");
        assertThat(marks(
                        Finding.Kind.DIFFERS_WHEN_VECTORIZED,
                        "4.0",
                        "SET hive.vectorized.execution.enabled=false;" + query))
                .isEmpty();
        assertThat(marks(Finding.Kind.DIFFERS_WHEN_VECTORIZED, "2.3", query)).isEmpty();
    }
}
