package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.spark.Nondeterministic;
import dev.skep.runtime.value.Numerals;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.text.NumberStrings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.IntSupplier;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** The functions of numbers that Spark's own would get wrong. */
public final class Numbers {
    /** No number has a digit further than this from its point, and BigDecimal is slow to find that out. */
    private static final int FARTHEST_PLACE = 1100;

    /** Several times what a double and a product with it can be off by, as a share of their size. */
    private static final double SLACK = 0x1p-49;

    private final HiveType type;
    private @Nullable Random random;

    public Numbers(CallSite site) {
        this.type = site.type();
    }

    public static long div(long dividend, long divisor) {
        if (divisor == 0) {
            throw new SkepException(Code.BAD_DATA, dividend + " DIV 0 has no answer")
                    .withHint("for NULL instead, divide by nullif(divisor, 0)");
        }
        return dividend / divisor;
    }

    public @Nullable Decimal multiply(Decimal a, Decimal b) {
        BigDecimal product = a.toJavaBigDecimal().multiply(b.toJavaBigDecimal());
        return isHeld(product) || isHeld(NumberStrings.trimmed(product)) ? fitted(product) : null;
    }

    /** Spark works every quotient out to 39 places before it rounds. */
    public @Nullable Decimal divide(Decimal a, Decimal b) {
        DecimalType result = (DecimalType) type;
        if (b.isZero()) {
            return null;
        }
        int shift = result.scale() - a.scale() + b.scale();
        if (shift >= 0
                && shift <= Numerals.MOST_DIGITS
                && Math.max(a.precision(), b.precision()) <= Numerals.MOST_DIGITS) {
            long digits = a.toUnscaledLong();
            long divisor = b.toUnscaledLong();
            if (Math.abs(digits) < Numerals.powerOfTen(Numerals.MOST_DIGITS - shift)) {
                long dividend = digits * Numerals.powerOfTen(shift);
                long quotient = (2 * Math.abs(dividend) + Math.abs(divisor)) / (2 * Math.abs(divisor));
                return new Decimal()
                        .setOrNull((dividend ^ divisor) < 0 ? -quotient : quotient, result.precision(), result.scale());
            }
        }
        return fitted(a.toJavaBigDecimal().divide(b.toJavaBigDecimal(), result.scale(), RoundingMode.HALF_UP));
    }

    public @Nullable Decimal mean(Decimal sum, long count) {
        int places = ((DecimalType) type).scale();
        return fitted(sum.toJavaBigDecimal().divide(BigDecimal.valueOf(count), places, RoundingMode.HALF_UP));
    }

    public @Nullable Decimal mod(Decimal a, Decimal b) {
        return b.isZero() ? null : fitted(a.toJavaBigDecimal().remainder(b.toJavaBigDecimal()));
    }

    public @Nullable Decimal pmod(Decimal a, Decimal b) {
        BigDecimal divisor = b.toJavaBigDecimal();
        return b.isZero()
                ? null
                : fitted(a.toJavaBigDecimal().remainder(divisor).add(divisor).remainder(divisor));
    }

    public @Nullable Decimal negative(Decimal value) {
        return fitted(value.toJavaBigDecimal().negate());
    }

    public @Nullable Decimal abs(Decimal value) {
        return fitted(value.toJavaBigDecimal().abs());
    }

    public static double sin(double angle) {
        return StrictMath.sin(angle);
    }

    public static double cos(double angle) {
        return StrictMath.cos(angle);
    }

    public static double tan(double angle) {
        return StrictMath.tan(angle);
    }

    /** Only the first row's seed counts. */
    @Nondeterministic
    public double rand(@Nullable Long seed) {
        if (random == null) {
            random = new Random(seed == null ? 0 : seed);
        }
        return random.nextDouble();
    }

    /** Only a number that lies next to a half needs its decimal digits. */
    public double round(double number, int places) {
        if (places >= 0 && places <= Numerals.MOST_DIGITS) {
            double power = (double) Numerals.powerOfTen(places);
            double scaled = number * power;
            double nearest = Math.rint(scaled);
            if (0.5 - Math.abs(scaled - nearest) > Math.abs(scaled) * SLACK) {
                // One division of two exact numbers rounds correctly. Hive has no negative zero here.
                return nearest / power + 0.0;
            }
        }
        return (Double) Objects.requireNonNull(round((Object) number, places));
    }

    public @Nullable Object round(Object number, int places) {
        return rescaled(number, BigDecimal::valueOf, places, RoundingMode.HALF_UP);
    }

    public @Nullable Object bround(Object number, int places) {
        return rescaled(number, BigDecimal::valueOf, places, RoundingMode.HALF_EVEN);
    }

    /** Hive cuts a DOUBLE's exact binary value, so 1.15 becomes 1.14. */
    public @Nullable Object truncate(Object number, int places) {
        return rescaled(
                number, number instanceof Double ? BigDecimal::new : BigDecimal::valueOf, places, RoundingMode.DOWN);
    }

    public static int widthBucket(float x, float start, float end, int count) {
        return bucket(x, start, end, count, () -> (int) (count * (x - start) / (end - start) + 1));
    }

    public static int widthBucket(double x, double start, double end, int count) {
        return bucket(x, start, end, count, () -> (int) (count * (x - start) / (end - start) + 1));
    }

    public static int widthBucket(Decimal x, Decimal start, Decimal end, int count) {
        BigDecimal offset = x.toJavaBigDecimal().subtract(start.toJavaBigDecimal());
        BigDecimal width = end.toJavaBigDecimal().subtract(start.toJavaBigDecimal());
        // Only the order of the three matters outside the range, so small stand-ins will do.
        return bucket(
                offset.signum() + offset.subtract(width).signum() + width.signum(),
                0,
                2 * width.signum(),
                count,
                () -> 1
                        + offset.multiply(BigDecimal.valueOf(count))
                                .divideToIntegralValue(width)
                                .intValue());
    }

    private static boolean isHeld(BigDecimal value) {
        return Math.max(value.precision(), value.scale()) <= DecimalType.MAX_PRECISION;
    }

    private @Nullable Decimal fitted(BigDecimal value) {
        DecimalType result = (DecimalType) type;
        Decimal decimal = Decimal.apply(value);
        return decimal.changePrecision(result.precision(), result.scale()) ? decimal : null;
    }

    private static int bucket(double x, double start, double end, int count, IntSupplier inside) {
        if (count <= 0 || start == end) {
            throw new SkepException(Code.BAD_DATA, "width_bucket needs at least one bucket, and two different bounds");
        } else if (end > start ? x < start : x > start) {
            return 0;
        }
        return (end > start ? x >= end : x <= end) ? count + 1 : inside.getAsInt();
    }

    private @Nullable Object rescaled(
            Object number, DoubleFunction<BigDecimal> digitsOf, int places, RoundingMode mode) {
        int scale = Math.max(-FARTHEST_PLACE, Math.min(places, FARTHEST_PLACE));
        if (number instanceof Decimal decimal) {
            return fitted(decimal.toJavaBigDecimal().setScale(scale, mode));
        } else if (type.isIntegral()) {
            BigDecimal whole = BigDecimal.valueOf(((Number) number).longValue());
            return NumberStrings.narrowed(whole.setScale(Math.min(scale, 0), mode), type);
        }
        double value = ((Number) number).doubleValue();
        double result = Double.isFinite(value)
                ? digitsOf.apply(value).setScale(scale, mode).doubleValue()
                : value;
        return NumberStrings.narrowed(result, type);
    }
}
