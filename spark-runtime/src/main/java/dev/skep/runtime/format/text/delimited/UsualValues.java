package dev.skep.runtime.format.text.delimited;

import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.value.Numerals;
import dev.skep.runtime.value.Ticks;
import dev.skep.runtime.value.TimeText;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;

/** Prints the usual times and floating numbers without making objects, and leaves the rest to {@link ValuePrinter}. */
final class UsualValues {
    private static final int KNOWN_DAYS = 1024;
    private static final int LAST_DAY = (int) LocalDate.of(9999, 12, 31).toEpochDay();

    /** A table has few days, so their text is kept. */
    private final byte[][] dayTexts = new byte[KNOWN_DAYS][];

    private final int[] days = new int[KNOWN_DAYS];

    void printDate(int day, LineBuffer line) {
        int place = day & (KNOWN_DAYS - 1);
        byte[] text = dayTexts[place];
        if (text == null || days[place] != day) {
            text = TimeText.printDate(day);
            dayTexts[place] = text;
            days[place] = day;
        }
        line.write(text);
    }

    void printTimestamp(long ticks, LineBuffer line) {
        long seconds = Ticks.seconds(ticks);
        long day = seconds / Ticks.SECONDS_PER_DAY;
        if (seconds < 0 || day > LAST_DAY || Ticks.nanos(ticks) != 0) {
            line.write(TimeText.printTimestamp(ticks));
            return;
        }
        int second = (int) (seconds - day * Ticks.SECONDS_PER_DAY);
        printDate((int) day, line);
        line.writePair(' ', second / 3600);
        line.writePair(':', second / 60 % 60);
        line.writePair(':', second % 60);
    }

    static void printDouble(double value, LineBuffer line) {
        int places = Numerals.placesOf(value);
        if (places > 0) {
            line.writeNumber(Numerals.digitsOf(value, places), places);
        } else {
            line.write(Double.toString(value).getBytes(StandardCharsets.US_ASCII));
        }
    }
}
