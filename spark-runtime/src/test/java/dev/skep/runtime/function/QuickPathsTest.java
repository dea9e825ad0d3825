package dev.skep.runtime.function;

import static dev.skep.types.HiveType.Primitive.DOUBLE;
import static dev.skep.types.HiveType.Primitive.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.runtime.spark.CallSite;
import dev.skep.settings.Settings;
import dev.skep.settings.TypeSettings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.text.WordUtils;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The functions that take the usual input on bytes, against the classes of the JDK that Hive calls. */
class QuickPathsTest {
    private static final int TRIES = Integer.getInteger("skep.tries", 2000);

    private final Random random = new Random(1);

    @Test
    void patterns() {
        Regexes functions = new Regexes();
        for (int i = 0; i < TRIES; i++) {
            String text = joined(8, "a", "b", "1", "2", ",", ",", ":", " ", "\n", random.nextInt(3) == 0 ? "é" : "a");
            String regex = pick(
                    ",",
                    ":",
                    "[,:]",
                    "(\\d+)",
                    "(a)|(b)",
                    "a*",
                    "(a?)(1)?",
                    "^",
                    "$",
                    "(?:)",
                    "\\s+",
                    "(.),",
                    "(a|1)+",
                    "([^,]*)");
            String with = joined(3, "x", "é", "$0", "$1", "$2", "\\$", "\\\\", "$", "\\", "1");
            int index = random.nextInt(5) - 1;
            String[] parts = text.split(regex, -1);
            Matcher match = Pattern.compile(regex).matcher(text);
            boolean found = match.find();
            UTF8String[] args = {held(text), held(regex), held(with)};
            Object call = List.of(text, regex, with, index);
            same(call, () -> functions.rlike(args[0], args[1]), () -> found);
            same(call, () -> functions.regexpExtract(args[0], args[1], index), () -> found ? match.group(index) : "");
            same(call, () -> functions.regexpReplace(args[0], args[1], args[2]), () -> text.replaceAll(regex, with));
            same(call, () -> Arrays.asList(functions.split(args[0], args[1]).array()), () -> List.of(parts));
            same(
                    call,
                    () -> functions.splitPart(args[0], args[1], index),
                    () -> index < 0 || index >= parts.length ? null : parts[index]);
            same(call, () -> entries(functions.strToMap(args[0], args[1], held(":"))), () -> pairs(text, regex, ":"));
            same(call, () -> entries(functions.strToMap(args[0], held(","), args[1])), () -> pairs(text, ",", regex));
        }
    }

    @Test
    void urls() {
        Urls functions = new Urls();
        int plain = 0;
        for (int i = 0; i < TRIES; i++) {
            String url = pick(
                            "http://a",
                            "https://A.b",
                            "https://a:80",
                            "http://",
                            "http:/",
                            "https:",
                            "HTTP://a",
                            " http://a")
                    + joined(
                            7, "/", "/", "?", "?", "#", "&", "&k=", "k=", "k", "=", "1", "999", ":", "@", "..", " ",
                            "é", "-", "[", "\\");
            UTF8String text = held(url);
            plain += PlainUrl.of(text) == null ? 0 : 1;
            for (String part :
                    List.of("HOST", "PATH", "QUERY", "REF", "PROTOCOL", "FILE", "AUTHORITY", "USERINFO", "host")) {
                same(url + " " + part, () -> functions.parseUrl(text, held(part)), () -> Urls.part(text, null, part));
            }
            same(
                    url,
                    () -> functions.parseUrl(text, held("QUERY"), held("k")),
                    () -> functions.parseUrl(text, held("QUERY"), held("[k]")));
        }
        assertThat(plain).isGreaterThan(TRIES / 10);
    }

    @Test
    void timePatterns() {
        String[] zones = Stream.concat(ZoneId.getAvailableZoneIds().stream().sorted(), Stream.of("+05:30", "UTC+8"))
                .toArray(String[]::new);
        TimeFormats modern = formats("datetime");
        TimeFormats simple = formats("simple");
        for (int i = 0; i < TRIES; i++) {
            String pattern = pick(
                            "yyyy-MM-dd",
                            "yyyyMMdd",
                            "dd.MM.yyyy",
                            "yyyy-MM",
                            "uuuu/MM/dd",
                            "yyyy-MM-01",
                            "yyyy年MM月dd",
                            "yyyy''MM")
                    + pick(
                            "",
                            "",
                            "HH",
                            " HH:mm",
                            "'T'HH:mm:ss",
                            "HHmmssSSS",
                            " HH:mm:ss.SSS",
                            " mm",
                            " 'at' HH",
                            " dd");
            ZoneId zone = ZoneId.of(pick("UTC", "America/New_York", pick(zones), pick(zones)));
            Instant time = time(zone);
            long seconds = time.getEpochSecond();
            DateTimeFormatter formatter =
                    DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(zone);
            SimpleDateFormat old = new SimpleDateFormat(pattern, Locale.US);
            old.setTimeZone(TimeZone.getTimeZone(zone));
            StringBuilder text = new StringBuilder(formatter.format(time));
            if (random.nextBoolean()) {
                text.setCharAt(random.nextInt(text.length()), "0123669 -".charAt(random.nextInt(9)));
            }
            UTF8String[] args = {held(text.toString()), held(pattern), held(zone.getId())};
            Object call = List.of(time, text, pattern, zone);
            same(call, () -> modern.fromUnixTime(seconds, args[1], args[2]), () -> formatter.format(time));
            same(call, () -> simple.fromUnixTime(seconds, args[1], args[2]), () -> old.format(Date.from(time)));
            same(call, () -> modern.unixTimestamp(args[0], args[1], args[2]), () -> read(formatter, text.toString()));
            Date parsed = old.parse(text.toString(), new ParsePosition(0));
            same(
                    call,
                    () -> simple.unixTimestamp(args[0], args[1], args[2]),
                    () -> parsed == null ? null : parsed.toInstant().getEpochSecond());
        }
    }

    @Test
    void text() {
        Letters letters = new Letters();
        Digests digests = new Digests();
        for (int i = 0; i < TRIES; i++) {
            String text =
                    joined(12, "a", "a", "B", "z", "1", " ", "\t", "\0", "[", random.nextInt(3) == 0 ? "ßİ" : "@");
            String part = joined(2, "a", "B", " ", "ß");
            int length = random.nextInt(14);
            UTF8String held = held(text);
            Object call = List.of(text, part, length);
            same(call, () -> Letters.upper(held), () -> text.toUpperCase(Locale.ROOT));
            same(call, () -> Letters.lower(held), () -> text.toLowerCase(Locale.ROOT));
            same(call, () -> Letters.initcap(held), () -> WordUtils.capitalize(text.toLowerCase(Locale.ROOT)));
            same(
                    call,
                    () -> letters.translateAscii(held, held("a1a "), held("1xy")),
                    () -> text.replace('1', 'x').replace('a', '1').replace(" ", ""));
            same(call, () -> Strings.length(held), text::length);
            same(call, () -> Strings.replace(held, held(part), held("<é>")), () -> text.replace(part, "<é>"));
            same(call, () -> Strings.instr(held, held(part)), () -> text.isEmpty() ? 0 : text.indexOf(part) + 1);
            same(
                    call,
                    () -> Strings.locate(held("a" + part), held, length + 1),
                    () -> text.indexOf("a" + part, length) + 1);
            same(call, () -> Strings.lpad(held, length, held("0")), () -> Strings.lpad(held, length, held("00")));
            same(call, () -> Strings.rpad(held, length, held("0")), () -> Strings.rpad(held, length, held("00")));
            same(
                    call,
                    () -> Masks.maskText(held, length, true, true, 'X', -1, 'n', '*'),
                    () -> String.valueOf(Masks.maskText(held, length, true, true, '€', -1, 'n', '*'))
                            .replace('€', 'X'));
            same(call, () -> digests.digest(held, held("MD5")), () -> DigestUtils.md5Hex(text));
            String code = joined(6, "a", "Z9", "+", "/QQ", "=", "-", "\n", "é");
            assertThat(Encodings.unbase64(held(code))).as(code).isEqualTo(Base64.decodeBase64(code));
        }
    }

    @Test
    void numbers() {
        Numbers doubles = new Numbers(site(DOUBLE));
        for (int i = 0; i < 10 * TRIES; i++) {
            BigDecimal a = decimal();
            BigDecimal b = decimal();
            double number = random.nextBoolean() ? a.doubleValue() : a.doubleValue() / (1 + random.nextInt(8));
            int places = random.nextInt(8) == 0 ? random.nextInt(24) - 3 : Math.max(0, a.scale() - 1);
            DecimalType type = new DecimalType(12 + random.nextInt(27), random.nextInt(13));
            Object call = List.of(a, b, number, places, type);
            same(
                    call,
                    () -> doubles.round(number, places),
                    () -> BigDecimal.valueOf(number)
                            .setScale(places, RoundingMode.HALF_UP)
                            .doubleValue());
            same(call, () -> NumberCasts.doubleToString(number), () -> number);
            same(call, () -> NumberCasts.decimalToString(Decimal.apply(a)), a::toPlainString);
            same(
                    call,
                    () -> NumberCasts.floatFromString(held(a.toPlainString())),
                    () -> Float.valueOf(a.toPlainString()));
            same(call, () -> new Numbers(site(type)).divide(Decimal.apply(a), Decimal.apply(b)), () -> {
                Decimal quotient = Decimal.apply(a).$div(Decimal.apply(b));
                return quotient != null && quotient.changePrecision(type.precision(), type.scale()) ? quotient : null;
            });
        }
    }

    @Test
    void paths() throws ParserConfigurationException {
        Xml functions = new Xml();
        for (int i = 0; i < TRIES / 10; i++) {
            UTF8String xml = held(element(3));
            String path = pick("a", "/a", "//a", "//b", "b") + joined(2, "/a", "/b") + pick("", "", "/text()", "/@k");
            UTF8String plain = held(path);
            UTF8String bracketed = held("(" + path + ")");
            Object call = List.of(xml, path);
            same(call, () -> functions.xpath(xml, plain), () -> functions.xpath(xml, bracketed));
            same(call, () -> functions.xpathString(xml, plain), () -> functions.xpathString(xml, bracketed));
            same(call, () -> functions.xpathDouble(xml, plain), () -> functions.xpathDouble(xml, bracketed));
            same(call, () -> functions.xpathBoolean(xml, plain), () -> functions.xpathBoolean(xml, bracketed));
        }
    }

    @Test
    void aMemoNeverMixesUpItsArguments() {
        Memo<String> memo = new Memo<>();
        for (int i = 0; i < 100_000; i++) {
            String text = Integer.toString(random.nextInt(1 + i * 3));
            int other = random.nextInt(10) / 9;
            assertThat(memo.of(held(text), other, () -> text + other)).isEqualTo(text + other);
        }
    }

    private String element(int depth) {
        String name = random.nextInt(40) == 0 ? "x:a" : pick("a", "a", "b");
        String attribute = random.nextInt(40) == 0
                ? pick(" xmlns='u'", " x:k='1'")
                : pick("", " k='1'", " k=''", " j='2' k=' -.5'");
        String content = Stream.generate(() -> depth > 0 && random.nextBoolean()
                        ? element(depth - 1)
                        : random.nextInt(40) == 0
                                ? pick("<![CDATA[1]]>", "<!--1-->", "<?p 1?>")
                                : pick("1", "20", ".", "-", " ", "\n", "e", "+", "&amp;", "&#49;"))
                .limit(random.nextInt(4))
                .collect(Collectors.joining());
        return "<%1$s%2$s>%3$s</%1$s>".formatted(name, attribute, content);
    }

    /** Of any length up to 19 digits. */
    private BigDecimal decimal() {
        return BigDecimal.valueOf(
                random.nextLong() >> random.nextInt(Long.SIZE), random.nextInt(random.nextBoolean() ? 5 : 19));
    }

    private static CallSite site(HiveType type) {
        return new CallSite("", List.of(), type, Settings.DEFAULTS);
    }

    /** In some year, and often close to a change of the clocks. */
    private Instant time(ZoneId zone) {
        int year = random.nextInt(4) == 0 ? 1500 + random.nextInt(9000) : 1890 + random.nextInt(160);
        Instant time = LocalDate.of(year, 1, 1).atStartOfDay(zone).toInstant().plusSeconds(random.nextInt(31_000_000));
        var change = zone.getRules().nextTransition(time);
        return change == null || random.nextBoolean()
                ? time
                : change.getInstant().plusSeconds(random.nextInt(14_400) - 7200);
    }

    private static @Nullable Long read(DateTimeFormatter formatter, String text) {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            LocalDateTime time = parsed.isSupported(ChronoField.INSTANT_SECONDS)
                    ? LocalDateTime.ofInstant(Instant.from(parsed), formatter.getZone())
                    : LocalDate.from(parsed).atStartOfDay();
            return time.atZone(formatter.getZone()).toEpochSecond();
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static TimeFormats formats(String formatter) {
        Settings settings = Settings.DEFAULTS.with(TypeSettings.TIME_FORMATTER.key(), formatter);
        return new TimeFormats(new CallSite("", List.of(), STRING, settings));
    }

    private static Map<Object, Object> entries(MapData map) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < map.numElements(); i++) {
            entries.put(map.keyArray().getUTF8String(i), map.valueArray().getUTF8String(i));
        }
        return entries;
    }

    private static Map<String, String> pairs(String text, String between, String within) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : text.split(between, 0)) {
            String[] sides = pair.split(within, 2);
            pairs.put(sides.length == 2 ? sides[0] : pair, sides.length == 2 ? sides[1] : null);
        }
        return pairs;
    }

    /** Compares the answers as text. If one side fails, so must the other. */
    private static void same(Object call, Supplier<Object> actual, Supplier<Object> expected) {
        if (!Objects.equals(outcome(actual), outcome(expected))) {
            assertThat(outcome(actual)).as("%s", call).isEqualTo(outcome(expected));
        }
    }

    private static @Nullable String outcome(Supplier<Object> answer) {
        try {
            return Objects.toString(answer.get(), null);
        } catch (RuntimeException e) {
            return "failed";
        }
    }

    /** In the middle of an array of bytes or of longs, as the values of a row are. */
    private UTF8String held(String text) {
        byte[] bytes = ("1" + text + "1").getBytes(StandardCharsets.UTF_8);
        if (random.nextBoolean()) {
            return UTF8String.fromBytes(bytes, 1, bytes.length - 2);
        }
        long[] words = new long[bytes.length];
        Platform.copyMemory(bytes, Platform.BYTE_ARRAY_OFFSET, words, Platform.LONG_ARRAY_OFFSET, bytes.length);
        return UTF8String.fromAddress(words, Platform.LONG_ARRAY_OFFSET + 1, bytes.length - 2);
    }

    private String joined(int most, String... pieces) {
        return Stream.generate(() -> pick(pieces))
                .limit(random.nextInt(most + 1))
                .collect(Collectors.joining());
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
