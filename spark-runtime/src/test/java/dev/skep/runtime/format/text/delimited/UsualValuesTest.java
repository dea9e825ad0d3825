package dev.skep.runtime.format.text.delimited;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.value.Ticks;
import dev.skep.runtime.value.TimeText;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UsualValuesTest {
    private static final int TRIALS = 200_000;

    private final Random random = new Random(4);
    private final LineBuffer line = new LineBuffer();

    @Test
    void printsDoublesAsJavaDoes() {
        for (int i = 0; i < TRIALS; i++) {
            double value = (random.nextLong() >> random.nextInt(Long.SIZE)) / Math.pow(10, random.nextInt(9));
            value = i % 7 == 0
                    ? Math.scalb(1.0 + i % 3, random.nextInt(40) - 15)
                    : i % 11 == 0 ? Math.nextUp(value) : value;
            UsualValues.printDouble(value, line);
            printed(Double.toString(value));
        }
    }

    @Test
    void printsTimesAsTheGeneralPrinterDoes() {
        UsualValues usual = new UsualValues();
        for (int i = 0; i < TRIALS; i++) {
            long ticks = Ticks.EXACT.of(random.nextLong() >> (25 + random.nextInt(20)), i % 5 == 0 ? 120_000 : 0);
            usual.printTimestamp(ticks, line);
            printed(new String(TimeText.printTimestamp(ticks), StandardCharsets.US_ASCII));
        }
    }

    @Test
    void printsNumbersAsBigDecimalDoes() {
        for (int i = 0; i < TRIALS; i++) {
            long digits = i < 19 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(Long.SIZE);
            line.writeNumber(digits, i % 19);
            printed(BigDecimal.valueOf(digits, i % 19).toPlainString());
        }
    }

    private void printed(String expected) {
        String text = new String(line.bytes(), 0, line.size(), StandardCharsets.US_ASCII);
        line.truncate(0);
        if (!text.equals(expected)) {
            assertThat(text).isEqualTo(expected);
        }
    }
}
