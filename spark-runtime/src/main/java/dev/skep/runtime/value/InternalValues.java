package dev.skep.runtime.value;

import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The constants of a plan in Spark's internal form. */
public final class InternalValues {
    private InternalValues() {}

    public static @Nullable Object of(@Nullable Object value, HiveType type) {
        if (value instanceof String text) {
            return UTF8String.fromString(text);
        } else if (value instanceof BigDecimal number && type instanceof DecimalType decimal) {
            Decimal exact = Decimal.apply(number, decimal.precision(), decimal.scale());
            // Beside a constant that is not held in a long, Spark makes a BigDecimal of every row's value.
            return decimal.precision() <= Decimal.MAX_LONG_DIGITS()
                    ? Decimal.createUnsafe(exact.toUnscaledLong(), decimal.precision(), decimal.scale())
                    : exact;
        } else if (value instanceof LocalDate date) {
            return Math.toIntExact(date.toEpochDay());
        } else if (value instanceof LocalDateTime time) {
            return Ticks.EXACT.of(time);
        } else if (value instanceof Instant instant) {
            return Ticks.EXACT.of(instant);
        } else if (value instanceof Period period) {
            return Math.toIntExact(period.toTotalMonths());
        }
        return value instanceof Duration duration ? Ticks.EXACT.of(duration) : value;
    }
}
