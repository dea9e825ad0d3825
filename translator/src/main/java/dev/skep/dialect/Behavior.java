package dev.skep.dialect;

import static dev.skep.dialect.Dialect.HIVE_2_3;
import static dev.skep.dialect.Dialect.HIVE_3_1;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an older Hive does otherwise than the newest. Each says what changes when a script moves on to the newest. */
public enum Behavior {
    NULLS_FIRST(
            "NULL sorts as the least value, and in Hive 4.0 as the greatest",
            "hive.default.nulls.last",
            "false",
            HIVE_2_3,
            HIVE_3_1),
    SIMPLE_TIME_PATTERNS(
            "patterns are those of SimpleDateFormat; Hive 4.0 gives u, F and S other meanings, and reads NULL unless the whole text fits and names a day",
            "hive.datetime.formatter",
            "simple",
            HIVE_2_3,
            HIVE_3_1),
    TIMES_CONVERT_TO_NUMBERS(
            "Hive 4.0 refuses to convert between numbers and times",
            "hive.strict.timestamp.conversion",
            "false",
            HIVE_2_3,
            HIVE_3_1),
    ORC_COLUMNS_BY_NAME(
            "the columns of ORC files are found by name, and in Hive 4.0 by position, which matters once one is renamed",
            "orc.force.positional.evolution",
            "false",
            HIVE_2_3,
            HIVE_3_1),
    FOREIGN_PARQUET_TIMES_SHIFT(
            "timestamps in Parquet files that Hive did not write move from UTC to the local zone, and in Hive 4.0 they do not",
            "hive.parquet.timestamp.skip.conversion",
            "false",
            HIVE_3_1),
    DECIMALS_COMPARE_WITH_TEXT("Hive 4.0 refuses to compare a decimal with text", HIVE_2_3, HIVE_3_1),
    DECIMAL_TEXT_IS_TRIMMED("the decimal 1.50 becomes the text '1.5', and in Hive 4.0 '1.50'", HIVE_2_3, HIVE_3_1),
    CONSTANTS_PRINT_TRIMMED(
            "a selected constant prints without the zeros at the end of its fraction, which Hive 4.0 keeps",
            HIVE_2_3,
            HIVE_3_1),
    HEADERS_REPEAT_NAMES("the header line repeats a name, where Hive 4.0 adds _1", HIVE_2_3, HIVE_3_1),
    HEADERS_NAME_UNIONS(
            "the header line of a UNION has _u and a number before each name, and in Hive 4.0 it has not",
            HIVE_2_3,
            HIVE_3_1),
    EPOCH_KEEPS_FRACTION(
            "a timestamp as a FLOAT or DOUBLE keeps its fraction of a second, which Hive 4.0 drops",
            HIVE_2_3,
            HIVE_3_1),
    CASE_COMPARES_AS_EQUALS(
            "CASE compares text with a number as numbers, so '07' matches 7; Hive 4.0 compares them as text",
            HIVE_2_3,
            HIVE_3_1),
    WILDCARDS_STOP_AT_LINE_ENDS(
            "a wildcard inside this pattern matches no line end, and in Hive 4.0 it does", HIVE_2_3, HIVE_3_1),
    INSTR_COUNTS_CODE_POINTS(
            "instr counts an emoji as one character and finds '' in ''; Hive 4.0 does neither", HIVE_2_3, HIVE_3_1),
    TRUNC_HAS_18_PLACES("trunc of a decimal has 18 places, and in Hive 4.0 those asked for", HIVE_2_3, HIVE_3_1),
    QUICK_TRIGONOMETRY(
            "the last digit of this function depends on the processor, and in Hive 4.0 it does not",
            HIVE_2_3,
            HIVE_3_1),
    TRUNC_KNOWS_NO_DAYS("trunc to 'DD' is NULL, and in vectorized Hive 4.0 it is the day", HIVE_2_3, HIVE_3_1),
    UNREADABLE_TEXT_IS_NOT_NULL(
            "text that is no number or time is distinct from NULL, and in Hive 4.0 it is not", HIVE_2_3, HIVE_3_1),
    CHAR_IN_LIST_IS_STRING(
            "IN compares a CHAR as a STRING, so it is not among literals that end in a space; in Hive 4.0 it is",
            HIVE_2_3,
            HIVE_3_1),
    IN_KEEPS_EVERY_LITERAL(
            "a literal that the column could never hold can make IN NULL, and Hive 4.0 leaves it out",
            HIVE_2_3,
            HIVE_3_1),
    LENIENT_TIME_TEXT(
            "'2023-02-30' is March 2, and a date followed by T and an offset is NULL; in Hive 4.0 they are NULL and that date",
            HIVE_3_1),
    EPOCH_IN_UTC("seconds since 1970 are converted in UTC, and in Hive 4.0 in the session's zone", HIVE_3_1),
    JDBC_TIME_TEXT(
            "'2023-02-30' is March 2, and Hive 4.0 reads NULL there, and reads other shapes of text, such as '2023-07-04T10:11:12'",
            HIVE_2_3),
    TIMES_IN_JVM_ZONE(
            "a timestamp is an instant in the JVM's zone, so daylight saving moves it; in Hive 4.0 it is a wall clock",
            HIVE_2_3),
    JULIAN_BEFORE_1582(
            "days before October 1582 count in the Julian calendar, and in Hive 4.0 in the Gregorian", HIVE_2_3),
    ANY_TEXT_IS_TRUE(
            "all text but '' is true, even 'false'; Hive 4.0 takes 'false', 'no', 'off' and '0' as false", HIVE_2_3),
    BOOLEANS_JOIN_IN_LOWER_CASE("a boolean becomes 'true' here, and in Hive 4.0 'TRUE'", HIVE_2_3),
    PADDED_INTEGERS_ARE_NULL("' 42 ' is NULL as an integer, and in Hive 4.0 it is 42", HIVE_2_3),
    MIXED_IN_COMPARES_TEXT(
            "IN compares text with numbers or times as text, so '07' is not in (7); Hive 4.0 converts the text",
            HIVE_2_3),
    FIRST_BUCKET_HASH("a new table assigns rows to buckets by hash(), and in Hive 4.0 by murmur_hash()", HIVE_2_3),
    ONE_ROW_HAS_NO_SPREAD("for a sample of one row this is 0, and in Hive 4.0 NULL", HIVE_2_3),
    NAN_OUTSIDE_DOMAIN("outside -1 to 1 this is NaN, and in Hive 4.0 NULL", HIVE_2_3),
    NO_TOTAL_OF_NO_ROWS("over no rows there is no grand total, and Hive 4.0 gives its row", HIVE_2_3),
    PARSED_MAPS_IN_HASH_ORDER(
            "a constant map's keys come in the order of their hashes, and in Hive 4.0 as they were written", HIVE_2_3),
    MASK_HASH_IS_MD5("mask_hash is MD5, and in Hive 4.0 SHA-256", HIVE_2_3),
    MASKED_YEARS_COUNT_FROM_1900("a masked date's year counts from 1900, and in Hive 4.0 from 0", HIVE_2_3),
    ROW_MODE_BY_DEFAULT(
            "queries run row by row unless a script asks otherwise, and Hive 4.0 vectorizes them", HIVE_2_3),
    EPOCH_WRAPS("a timestamp whose seconds do not fit the integer wraps around, and in Hive 4.0 it is NULL", HIVE_2_3),
    MIXED_TEXT_IS_STRING(
            "a choice among CHARs or VARCHARs of several lengths is a STRING, and in Hive 4.0 the longest of them",
            HIVE_2_3),
    BOUNDS_CONVERT_APART(
            "BETWEEN converts its value for each bound apart, and Hive 4.0 brings all three to one type", HIVE_2_3),
    MEAN_IS_A_QUOTIENT(
            "the mean of decimals has the places of their sum divided by their count, and in Hive 4.0 four more than they have",
            HIVE_3_1),
    VALUES_ARE_TEXT(
            "each value goes to its column as the text that was written; Hive 4.0 first brings a column's values to one type",
            HIVE_2_3);

    private static final Map<String, Behavior> BY_SETTING = Arrays.stream(values())
            .filter(behavior -> !behavior.settingKey.isEmpty())
            .collect(Collectors.toUnmodifiableMap(behavior -> behavior.settingKey, behavior -> behavior));

    private final String change;
    private final String settingKey;
    private final String settingValue;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable set.
    private final Set<Dialect> dialects;

    Behavior(String change, Dialect... dialects) {
        this(change, "", "", dialects);
    }

    /** One that the newest Hive still offers under a setting. Code reads the setting, which a script may change. */
    Behavior(String change, String settingKey, String settingValue, Dialect... dialects) {
        this.change = change;
        this.settingKey = settingKey;
        this.settingValue = settingValue;
        this.dialects = Set.of(dialects);
    }

    static @Nullable Behavior ofSetting(String key) {
        return BY_SETTING.get(key);
    }

    public String change() {
        return change;
    }

    /** The setting whose default it is, if it is one. */
    public Optional<String> settingKey() {
        return Optional.of(settingKey).filter(key -> !key.isEmpty());
    }

    public String settingValue() {
        return settingValue;
    }

    boolean isIn(Dialect dialect) {
        return dialects.contains(dialect);
    }
}
