package dev.skep.differential;

import dev.skep.testing.HiveVersion;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/**
 * A column of each type that can be a key. Its values are few, so that rows repeat and keys match, and they lie close
 * together, so that a lost digit shows. Sums of them are exact in any order.
 */
enum TypedColumn {
    FLAG("boolean", "true", "false"),
    TINY("«tinyint¦smallint»", "-128", "0", "1", "127"),
    SMALL("smallint", "-32768", "1", "2", "256"),
    BIG("bigint", "-1", "1", "9007199254740992", "9007199254740993"),
    SINGLE("«float¦real»", "-2.25", "0.5", "1.0", "1024.5"),
    TWOFOLD("«double¦float8»", "-2.25", "0.0", "16777216.5", "16777217.0"),
    PRICE("decimal(11,2)", "-0.01", "1.50", "123456789.12", "123456789.14"),
    WIDE("decimal(38,18)", "-7", "1", "1.000000000000000001", "10.5"),
    WORDS("«string¦text»", "B", "a", "a ", "é", "ｚ", "😀"),
    PADDED("char(3)", "a", "a b", "ab", "B"),
    BOUNDED("varchar(3)", "a", "a ", "ab", "é"),
    BYTES("«binary¦bytea»", "a", "ab", "b", "é"),
    CALENDAR("date", "1900-03-01", "1969-12-31", "1970-01-01", "2024-02-29"),
    MOMENT(
            "timestamp",
            "1969-12-31 23:59:59",
            "2024-02-29 00:00:00",
            "2024-02-29 00:00:00.000001",
            "2024-02-29 00:00:00.5"),
    NUMBERS("«array<int>¦int[]»", "1", "1,2", "2,1", "10"),
    // PostgreSQL has none of the rest in Hive's sense.
    NANOS("timestamp", "2024-02-29 00:00:00", "2024-02-29 00:00:00.000000001", "2024-02-29 00:00:00.000000002"),
    PAIR("struct<n:int,w:string>", "1,a", "1,b", "2,a", "10,a"),
    INSTANT("timestamp with local time zone", "1970-01-01 00:00:00 UTC", "2024-02-29 00:00:00.5 UTC"),
    MONTHS("interval_year_month", "-1-0", "0-11", "1-0"),
    SECONDS("interval_day_time", "-1 00:00:00", "0 00:00:00.000000001", "1 00:00:00");

    private final String type;
    private final List<String> texts;

    TypedColumn(String type, String... texts) {
        this.type = type;
        this.texts = List.of(texts);
    }

    String column() {
        return "v_" + name().toLowerCase(Locale.ROOT);
    }

    /** The type of the column in a table. */
    String storedType() {
        return isStoredAsText() ? "string" : type;
    }

    /** What a query names to read the column, with its own type, from a table. */
    String source(String table) {
        if (!isStoredAsText()) {
            return table;
        }
        String value = (this == INSTANT ? "CAST(%s AS %s)" : "%2$s(%1$s)").formatted(column(), type);
        return "(SELECT a, b, s, %s AS %s FROM %s)".formatted(value, column(), table);
    }

    List<String> texts() {
        return texts;
    }

    boolean isInPostgres() {
        return compareTo(NANOS) < 0;
    }

    boolean isIn(HiveVersion version) {
        return this != INSTANT || version != HiveVersion.V2_3;
    }

    /** Not every table can have a column of these types. */
    private boolean isStoredAsText() {
        return compareTo(INSTANT) >= 0;
    }

    boolean isNumber() {
        return compareTo(TINY) >= 0 && compareTo(WIDE) <= 0;
    }

    boolean isComplex() {
        return this == NUMBERS || this == PAIR;
    }

    String literal(String text) {
        return switch (this) {
            case NUMBERS -> "«array(%1$s)¦ARRAY[%1$s]»".formatted(text);
            case PAIR -> "named_struct('n', %s, 'w', '%s')".formatted((Object[]) text.split(","));
            case MONTHS -> "INTERVAL '%s' YEAR TO MONTH".formatted(text);
            case SECONDS -> "INTERVAL '%s' DAY TO SECOND".formatted(text);
            default -> "CAST('%s' AS %s)".formatted(text, type);
        };
    }

    String inTextFile(String text) {
        return this == BYTES
                ? Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8))
                : text.replace(',', '\2');
    }
}
