package dev.skep.runtime.function;

import dev.skep.runtime.value.TextBytes;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A pattern for times that is all digits in fixed places, with text between them, such as {@code yyyy-MM-dd HH:mm}.
 * DateTimeFormatter and SimpleDateFormat agree on those, and both are ten times as slow.
 */
final class DigitPattern {
    private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS");
    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int MINUTE = 4;
    private static final int SECOND = 5;
    private static final int MILLI = 6;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final int ABSENT = -1;

    private static final Pattern TOKEN = Pattern.compile("([A-Za-z])\\1*|'([^']+)'(?!')|([^'\\[\\]{}#])|.");

    /** Text that no parser takes for a part of a number. */
    private static final Pattern SEPARATORS = Pattern.compile("[-/.:_ T]*");

    /** The text, with zeros for the digits. */
    private final byte[] template;

    /** Where each field starts. */
    private final int[] places;

    private final int[] separatorPlaces;
    private final boolean reads;

    private DigitPattern(byte[] template, int[] places, String separators) {
        this.template = template;
        this.places = places;
        this.separatorPlaces = IntStream.range(0, template.length)
                .filter(i -> template[i] != '0')
                .toArray();
        // The fields from the year down, with none left out between.
        long leading = Arrays.stream(places).takeWhile(place -> place != ABSENT).count();
        this.reads = leading > DAY
                && Arrays.stream(places).skip(leading).allMatch(place -> place == ABSENT)
                && SEPARATORS.matcher(separators).matches();
    }

    /** @param simple whether the pattern is SimpleDateFormat's, whose u is no year */
    static Optional<DigitPattern> of(String pattern, boolean simple) {
        StringBuilder template = new StringBuilder();
        StringBuilder separators = new StringBuilder();
        int[] places = new int[FIELDS.size()];
        Arrays.fill(places, ABSENT);
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            String text = token.group(token.group(2) == null ? 3 : 2);
            int field = !simple && token.group().equals("uuuu") ? YEAR : FIELDS.indexOf(token.group());
            if (text != null) {
                template.append(text);
                separators.append(text);
            } else if (field == ABSENT || places[field] != ABSENT) {
                return Optional.empty();
            } else {
                places[field] = template.toString().getBytes(StandardCharsets.UTF_8).length;
                template.append("0".repeat(token.group().length()));
            }
        }
        return Optional.of(
                new DigitPattern(template.toString().getBytes(StandardCharsets.UTF_8), places, separators.toString()));
    }

    /** @param time in a year from 1 to 9999 */
    UTF8String print(LocalDateTime time) {
        byte[] text = template.clone();
        write(text, YEAR, 4, time.getYear());
        write(text, MONTH, 2, time.getMonthValue());
        write(text, DAY, 2, time.getDayOfMonth());
        write(text, HOUR, 2, time.getHour());
        write(text, MINUTE, 2, time.getMinute());
        write(text, SECOND, 2, time.getSecond());
        write(text, MILLI, 3, time.getNano() / NANOS_PER_MILLI);
        return UTF8String.fromBytes(text);
    }

    /** The time in whole seconds, if the text is just what {@link #print} gives for one. */
    @Nullable
    LocalDateTime read(UTF8String text) {
        if (!reads || text.numBytes() != template.length) {
            return null;
        }
        byte[] bytes = TextBytes.array(text);
        int start = TextBytes.start(text);
        for (int place : separatorPlaces) {
            if (bytes[start + place] != template[place]) {
                return null;
            }
        }
        int year = read(bytes, start, YEAR, 4);
        int month = read(bytes, start, MONTH, 2);
        int day = read(bytes, start, DAY, 2);
        int hour = read(bytes, start, HOUR, 2);
        int minute = read(bytes, start, MINUTE, 2);
        int second = read(bytes, start, SECOND, 2);
        boolean valid = (hour | minute | second | read(bytes, start, MILLI, 3)) >= 0
                && year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year))
                && hour < 24
                && minute < 60
                && second < 60;
        return valid ? LocalDateTime.of(year, month, day, hour, minute, second) : null;
    }

    private void write(byte[] text, int field, int width, int value) {
        if (places[field] != ABSENT) {
            TextBytes.writeBefore(text, places[field] + width, value);
        }
    }

    private int read(byte[] bytes, int start, int field, int width) {
        return places[field] == ABSENT ? 0 : TextBytes.digits(bytes, start + places[field], width);
    }
}
