package dev.skep.function;

import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.text.NumberStrings;
import dev.skep.types.text.TimeStrings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/**
 * What reflect and reflect2 see of the types that Hive has classes of its own for. These have the usual methods of Hive
 * 4's classes, under the same names. Spark does not ship those classes, and analysis runs without Hive's jars.
 */
public final class JavaValues {
    private JavaValues() {}

    /** It keeps no trailing zeros. */
    public record OfDecimal(BigDecimal value) implements Comparable<OfDecimal> {
        public OfDecimal {
            value = NumberStrings.trimmed(value);
        }

        public int scale() {
            return value.scale();
        }

        public int precision() {
            return Math.max(value.precision(), value.scale());
        }

        public int signum() {
            return value.signum();
        }

        public byte byteValue() {
            return value.byteValue();
        }

        public short shortValue() {
            return value.shortValue();
        }

        public int intValue() {
            return value.intValue();
        }

        public long longValue() {
            return value.longValue();
        }

        public float floatValue() {
            return value.floatValue();
        }

        public double doubleValue() {
            return value.doubleValue();
        }

        public OfDecimal abs() {
            return new OfDecimal(value.abs());
        }

        public OfDecimal negate() {
            return new OfDecimal(value.negate());
        }

        public OfDecimal add(OfDecimal other) {
            return new OfDecimal(value.add(other.value));
        }

        public OfDecimal subtract(OfDecimal other) {
            return new OfDecimal(value.subtract(other.value));
        }

        public OfDecimal multiply(OfDecimal other) {
            return new OfDecimal(value.multiply(other.value));
        }

        @Override
        public int compareTo(OfDecimal other) {
            return value.compareTo(other.value);
        }

        public String toFormatString(int places) {
            return value.setScale(Math.min(places, DecimalType.MAX_PRECISION), RoundingMode.HALF_UP)
                    .toPlainString();
        }

        @Override
        public String toString() {
            return value.toPlainString();
        }
    }

    /** The methods that dates and timestamps share. */
    public interface OnDay {
        LocalDate date();

        default int getYear() {
            return date().getYear();
        }

        default int getMonth() {
            return date().getMonthValue();
        }

        default int getDay() {
            return date().getDayOfMonth();
        }

        default int getDayOfWeek() {
            return date().getDayOfWeek().getValue() % 7 + 1;
        }
    }

    public record OfDate(LocalDate value) implements OnDay, Comparable<OfDate> {
        @Override
        public LocalDate date() {
            return value;
        }

        public int lengthOfMonth() {
            return value.lengthOfMonth();
        }

        public int toEpochDay() {
            return (int) value.toEpochDay();
        }

        public long toEpochSecond() {
            return value.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
        }

        public long toEpochMilli() {
            return toEpochSecond() * 1000;
        }

        @Override
        public int compareTo(OfDate other) {
            return value.compareTo(other.value);
        }

        @Override
        public String toString() {
            return value.toString();
        }
    }

    public record OfTimestamp(LocalDateTime value) implements OnDay, Comparable<OfTimestamp> {
        @Override
        public LocalDate date() {
            return value.toLocalDate();
        }

        public int getHours() {
            return value.getHour();
        }

        public int getMinutes() {
            return value.getMinute();
        }

        public int getSeconds() {
            return value.getSecond();
        }

        public int getNanos() {
            return value.get(ChronoField.NANO_OF_SECOND);
        }

        public long toEpochSecond() {
            return value.toEpochSecond(ZoneOffset.UTC);
        }

        public long toEpochMilli() {
            return value.toInstant(ZoneOffset.UTC).toEpochMilli();
        }

        @Override
        public int compareTo(OfTimestamp other) {
            return value.compareTo(other.value);
        }

        @Override
        public String toString() {
            return TimeStrings.print(value);
        }
    }

    /** @param value of a VARCHAR, or of a CHAR without its padding */
    public record OfText(String value, int padding) {
        public String getValue() {
            return value + " ".repeat(padding);
        }

        public String getPaddedValue() {
            return getValue();
        }

        public String getStrippedValue() {
            return value;
        }

        public int getCharacterLength() {
            return value.codePointCount(0, value.length());
        }

        @Override
        public String toString() {
            return getValue();
        }
    }
}
