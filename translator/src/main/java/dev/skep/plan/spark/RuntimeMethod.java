package dev.skep.plan.spark;

import java.util.Arrays;
import java.util.Optional;

/**
 * The catalogue of what Skep's jar computes, where no function of Spark's gives Hive's answer. Each constant has the name
 * of the Java method that implements it. Translated code holds these names in its {@code skep('...')} calls, so none may
 * be changed or removed.
 */
public enum RuntimeMethod {
    // Text
    ASCII("ascii"),
    INITCAP("initcap"),
    INSTR("instr"),
    LENGTH("length"),
    LEVENSHTEIN("levenshtein"),
    LOCATE("locate"),
    LOWER("lower"),
    UPPER("upper"),
    LPAD("lpad"),
    RPAD("rpad"),
    PAD_EACH("padEach"),
    REPLACE("replace"),
    REVERSE("reverse"),
    SOUNDEX("soundex"),
    SUBSTR("substr"),
    TRANSLATE_ASCII("translateAscii"),
    VALID_TEXT("validText"),
    REGEXP_EXTRACT("regexpExtract"),
    REGEXP_REPLACE("regexpReplace"),
    RLIKE("rlike"),
    SPLIT("split"),
    SPLIT_PART("splitPart"),
    STR_TO_MAP("strToMap"),

    // Encodings, ciphers, hashes and masks
    ENCODE("encode"),
    DECODE("decode"),
    BASE64("base64"),
    UNBASE64("unbase64"),
    DESERIALIZE("deserialize"),
    DIGEST("digest"),
    AES_ENCRYPT("aesEncrypt"),
    AES_DECRYPT("aesDecrypt"),
    HASH("hash"),
    MURMUR_HASH("murmurHash"),
    MASK_TEXT("maskText"),
    MASK_NUMBER("maskNumber"),
    MASK_DATE("maskDate"),

    // JSON, XML and URLs
    GET_JSON_OBJECT("getJsonObject"),
    JSON_READ("jsonRead"),
    JSON_TUPLE("jsonTuple"),
    XPATH("xpath"),
    XPATH_STRING("xpathString"),
    XPATH_BOOLEAN("xpathBoolean"),
    XPATH_DOUBLE("xpathDouble"),
    PARSE_URL("parseUrl"),
    PARSE_URL_TUPLE("parseUrlTuple"),

    // Arrays, maps and unions
    MAP("map"),
    MAP_ENTRIES("mapEntries"),
    IN_HASH_ORDER("inHashOrder"),
    SORT_ARRAY("sortArray"),
    SORT_ARRAY_BY("sortArrayBy"),
    EXTRACT_UNION("extractUnion"),

    // Numbers
    ABS("abs"),
    NEGATIVE("negative"),
    MULTIPLY("multiply"),
    DIVIDE("divide"),
    DIV("div"),
    MOD("mod"),
    PMOD("pmod"),
    MEAN("mean"),
    ROUND("round"),
    BROUND("bround"),
    TRUNCATE("truncate"),
    SIN("sin"),
    COS("cos"),
    TAN("tan"),
    RAND("rand"),
    WIDTH_BUCKET("widthBucket"),

    // Casts between text and numbers
    TINYINT_FROM_STRING("tinyintFromString"),
    SMALLINT_FROM_STRING("smallintFromString"),
    INT_FROM_STRING("intFromString"),
    BIGINT_FROM_STRING("bigintFromString"),
    FLOAT_FROM_STRING("floatFromString"),
    DOUBLE_FROM_STRING("doubleFromString"),
    DECIMAL_FROM_STRING("decimalFromString"),
    DOUBLE_TO_STRING("doubleToString"),
    DECIMAL_TO_STRING("decimalToString"),
    TRIMMED_DECIMAL_TO_STRING("trimmedDecimalToString"),
    UNPADDED("unpadded"),

    // Casts of dates, times and intervals
    DATE_FROM_STRING("dateFromString"),
    TIMESTAMP_FROM_STRING("timestampFromString"),
    INSTANT_FROM_STRING("instantFromString"),
    INTERVAL_FROM_STRING("intervalFromString"),
    DATE_TO_STRING("dateToString"),
    TIMESTAMP_TO_STRING("timestampToString"),
    INSTANT_TO_STRING("instantToString"),
    INTERVAL_TO_STRING("intervalToString"),
    TIMESTAMP_FROM_MILLIS("timestampFromMillis"),
    TIMESTAMP_FROM_SECONDS("timestampFromSeconds"),
    MIDNIGHT("midnight"),
    DATE_OF("dateOf"),
    DATE_FROM("dateFrom"),
    INSTANT_OF("instantOf"),
    WALL_CLOCK_OF("wallClockOf"),

    // Arithmetic on times
    PLUS_INTERVAL("plusInterval"),
    MINUS_INTERVAL("minusInterval"),
    PLUS_MONTHS("plusMonths"),
    MINUS_MONTHS("minusMonths"),
    INTERVAL_SUM("intervalSum"),
    INTERVAL_DIFFERENCE("intervalDifference"),
    INTERVAL_NEGATED("intervalNegated"),
    INTERVAL_TIMES("intervalTimes"),
    INTERVAL_SECONDS("intervalSeconds"),
    EPOCH_SECONDS("epochSeconds"),
    EPOCH_MILLIS("epochMillis"),
    FRACTIONAL_SECONDS("fractionalSeconds"),
    RANGE_POSITION("rangePosition"),

    // Other functions of times
    STATEMENT_TIME("statementTime"),
    LEADING_DATE("leadingDate"),
    CLOCK_FROM_STRING("clockFromString"),
    DAY_TO_COUNT("dayToCount"),
    TIME_OF_DAY("timeOfDay"),
    FROM_UTC("fromUtc"),
    TO_UTC("toUtc"),
    INTERVAL("interval"),
    IN_HYBRID_CALENDAR("inHybridCalendar"),
    HYBRID_DAY("hybridDay"),
    DATE_FORMAT("dateFormat"),
    FROM_UNIX_TIME("fromUnixTime"),
    UNIX_TIMESTAMP("unixTimestamp"),
    ADD_MONTHS("addMonths"),
    CAST_FORMAT("castFormat"),

    // Aggregates
    COLLECT_SET("collectSet"),
    MIN("min"),
    PERCENTILE("percentile"),
    PERCENTILE_APPROX("percentileApprox"),
    PERCENTILE_OF("percentileOf"),
    NGRAMS("ngrams"),
    CONTEXT_NGRAMS("contextNgrams"),

    // The session, Java methods and users' classes
    GROUPS_OF("groupsOf"),
    IN_FILE("inFile"),
    REFLECT("reflect"),
    REFLECT2("reflect2"),
    UDF("udf"),
    NONDETERMINISTIC_UDF("nondeterministicUdf"),
    UDAF("udaf"),
    UDTF("udtf");

    private final String publicName;

    RuntimeMethod(String publicName) {
        this.publicName = publicName;
    }

    public String publicName() {
        return publicName;
    }

    public static Optional<RuntimeMethod> named(String publicName) {
        return Arrays.stream(values())
                .filter(method -> method.publicName.equals(publicName))
                .findFirst();
    }
}
