package dev.skep.runtime.format.text;

import dev.skep.catalog.Format;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.stored.StoredConversions;
import dev.skep.runtime.format.vector.TextSlices;
import dev.skep.runtime.value.Converter;
import dev.skep.runtime.value.TextBytes;
import dev.skep.runtime.value.Ticks;
import dev.skep.runtime.value.TimeText;
import dev.skep.runtime.value.regex.ByteMatcher;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** RegexSerDe: a group for each column. A line that does not match is a row of NULLs. */
final class RegexParser implements CutFields.Cutter {
    private final Matcher matcher;
    private final @Nullable ByteMatcher quick;
    private final int[] groups;
    private final Settings settings;

    RegexParser(Format format, WantedColumns columns, Settings settings) {
        boolean anyCase = Boolean.parseBoolean(format.properties().get("input.regex.case.insensitive"));
        try {
            matcher = Pattern.compile(
                            RecordDriver.required(format, "input.regex"),
                            anyCase ? Pattern.DOTALL | Pattern.CASE_INSENSITIVE : Pattern.DOTALL)
                    .matcher("");
        } catch (PatternSyntaxException e) {
            throw new SkepException(Code.INVALID_DEFINITION, "input.regex is not valid: " + e.getDescription());
        }
        if (matcher.groupCount() != columns.all().size()) {
            throw new SkepException(
                    Code.INVALID_DEFINITION,
                    "input.regex has %d groups, but the table has %d columns"
                            .formatted(matcher.groupCount(), columns.all().size()));
        }
        this.quick = ByteMatcher.of(matcher.pattern());
        this.groups =
                columns.wanted().stream().mapToInt(position -> position + 1).toArray();
        this.settings = settings;
    }

    @Override
    public void cut(byte[] bytes, int start, int end, TextSlices[] fields, int row) {
        if (quick == null || !TextBytes.isAscii(UTF8String.fromBytes(bytes, start, end - start))) {
            boolean matches = matches(new String(bytes, start, end - start, StandardCharsets.UTF_8));
            for (int i = 0; i < groups.length; i++) {
                fields[i].put(row, matches ? matcher.group(groups[i]) : null);
            }
            return;
        }
        boolean matches = quick.reset(bytes, start, end).matches();
        for (int i = 0; i < groups.length; i++) {
            if (matches && quick.start(groups[i]) != ByteMatcher.NOWHERE) {
                fields[i].put(row, bytes, quick.start(groups[i]), quick.end(groups[i]));
            } else {
                fields[i].putNull(row);
            }
        }
    }

    private boolean matches(String line) {
        try {
            return matcher.reset(line).matches();
        } catch (StackOverflowError e) {
            throw new SkepException(
                            Code.LIMIT_EXCEEDED,
                            "input.regex recurses too deeply on a line of %d characters".formatted(line.length()))
                    .withHint("repeat a character class such as [^\"]*, not a group of alternatives");
        }
    }

    /** Numbers and booleans follow Java's rules here, not those of delimited text. */
    @Override
    public Converter converterTo(HiveType type) {
        Converter cast = StoredConversions.byPosition(settings).between(Primitive.STRING, type);
        if (!(type instanceof Primitive primitive)) {
            return cast;
        }
        return switch (primitive) {
            case TINYINT -> number(Byte::valueOf);
            case SMALLINT -> number(Short::valueOf);
            case INT -> number(Integer::valueOf);
            case BIGINT -> number(Long::valueOf);
            case BOOLEAN -> text -> Boolean.valueOf(text.toString());
            case TIMESTAMP -> wholeTimestamp(Ticks.under(settings));
            default -> cast;
        };
    }

    private static Converter number(Function<String, Object> reader) {
        return value -> {
            String text = value.toString();
            // A log has a dash for a number that is missing, too often to pay for an exception.
            if (text.isEmpty() || text.equals("-")) {
                return null;
            }
            try {
                return reader.apply(text);
            } catch (NumberFormatException notANumber) {
                return null;
            }
        };
    }

    /** Unlike a cast, this makes nothing of a date alone. */
    private static Converter wholeTimestamp(Ticks ticks) {
        return text -> {
            LocalDateTime wallClock = TimeText.exactWallClock((UTF8String) text);
            return wallClock == null ? null : ticks.of(wallClock);
        };
    }
}
