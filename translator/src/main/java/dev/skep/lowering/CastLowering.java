package dev.skep.lowering;

import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.nullOf;
import static dev.skep.plan.spark.Spark.when;
import static dev.skep.types.HiveType.Primitive.BIGINT;
import static dev.skep.types.HiveType.Primitive.BINARY;
import static dev.skep.types.HiveType.Primitive.BOOLEAN;
import static dev.skep.types.HiveType.Primitive.DATE;
import static dev.skep.types.HiveType.Primitive.DOUBLE;
import static dev.skep.types.HiveType.Primitive.FLOAT;
import static dev.skep.types.HiveType.Primitive.INT;
import static dev.skep.types.HiveType.Primitive.SMALLINT;
import static dev.skep.types.HiveType.Primitive.STRING;
import static dev.skep.types.HiveType.Primitive.TIMESTAMP;
import static dev.skep.types.HiveType.Primitive.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
import static dev.skep.types.HiveType.Primitive.TINYINT;

import dev.skep.dialect.Behavior;
import dev.skep.function.Environment;
import dev.skep.function.PlainText;
import dev.skep.function.TimeForms;
import dev.skep.function.ValidText;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.settings.TypeSettings;
import dev.skep.types.Coercion;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.CharType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.text.NumberStrings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hive's casts in Spark's terms. */
record CastLowering(SparkExpr operand, HiveType from, Environment environment) {
    /** Up to this scale, BigDecimal prints no exponent. */
    private static final int PLAIN_SCALE = 6;

    private static final Map<HiveType, RuntimeMethod> NUMBER_READERS = Map.of(
            TINYINT,
            RuntimeMethod.TINYINT_FROM_STRING,
            SMALLINT,
            RuntimeMethod.SMALLINT_FROM_STRING,
            INT,
            RuntimeMethod.INT_FROM_STRING,
            BIGINT,
            RuntimeMethod.BIGINT_FROM_STRING,
            FLOAT,
            RuntimeMethod.FLOAT_FROM_STRING,
            DOUBLE,
            RuntimeMethod.DOUBLE_FROM_STRING);

    static SparkExpr lower(SparkExpr operand, HiveType from, HiveType to, Environment environment) {
        return new CastLowering(operand, from, environment).to(to);
    }

    private SparkExpr to(HiveType to) {
        if (to == FLOAT && (from == INT || from == BIGINT) && !(operand instanceof SparkExpr.Literal)) {
            // Spark thinks this cast exact, and would drop its rounding if another to DOUBLE followed it directly.
            return fn("+", cast(operand, to), new SparkExpr.Literal(0f, FLOAT));
        } else if (Coercion.isWidening(from, to)) {
            return from.equals(to) || from.isText() ? operand : cast(operand, to);
        } else if (to instanceof HiveType.StructType struct) {
            return toStruct(struct);
        } else if (to.isText()) {
            SparkExpr cut = Coercion.length(from) <= Coercion.length(to)
                    ? toText()
                    : fn("substring", validText(), lit(1), lit(Coercion.length(to)));
            return to instanceof CharType ? fn("rtrim", cut) : cut;
        } else if (from.isText()) {
            return fromText(to);
        } else if (from.isDateTime()) {
            return fromTime(to);
        } else if (to == TIMESTAMP) {
            return times().areInstants()
                    ? times().wallClock(cast(numberToTimestamp(), TIMESTAMP_WITH_LOCAL_TIME_ZONE))
                    : numberToTimestamp();
        } else if (from instanceof DecimalType decimal && to.isIntegral()) {
            return decimalToInteger(decimal, to);
        }
        // Hive takes the digits that a FLOAT prints, and Spark those of the DOUBLE that it widens to.
        return cast(from == FLOAT && to instanceof DecimalType ? cast(operand, STRING) : operand, to);
    }

    private SparkExpr toStruct(HiveType.StructType to) {
        List<HiveType.Field> sources = ((HiveType.StructType) from).fields();
        List<SparkExpr> members = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            HiveType.Field source = sources.get(i);
            HiveType.Field target = to.fields().get(i);
            members.add(lit(target.name()));
            members.add(lower(new SparkExpr.Field(operand, source.name()), source.type(), target.type(), environment));
        }
        return when(fn("isnotnull", operand), fn("named_struct", members), null);
    }

    /** Hive replaces bytes that are not UTF-8. Spark's substring would read past the end of a cut-off character. */
    private SparkExpr validText() {
        boolean anyBytes = (from == STRING || from == BINARY) && !(operand instanceof SparkExpr.Literal);
        if (!anyBytes) {
            return toText();
        }
        if (!environment.isPrinted()) {
            return ValidText.of(toText(), environment);
        }
        // Spark 3.5's decode replaces such bytes, where a later one fails on them.
        return environment.spark() == SparkVersion.V3_5
                ? fn("decode", cast(toText(), BINARY), lit("UTF-8"))
                : fn("make_valid_utf8", toText());
    }

    private SparkExpr toText() {
        if (from.isText()) {
            return operand;
        } else if (from == BOOLEAN) {
            return fn("upper", cast(operand, STRING));
        } else if (from instanceof DecimalType decimal
                && decimal.scale() > 0
                && environment.has(Behavior.DECIMAL_TEXT_IS_TRIMMED)) {
            return inRuntime(
                    RuntimeMethod.TRIMMED_DECIMAL_TO_STRING,
                    STRING,
                    fn("format_number", operand, lit("0." + "#".repeat(decimal.scale()))));
        } else if (from instanceof DecimalType decimal && decimal.scale() > PLAIN_SCALE) {
            return inRuntime(
                    RuntimeMethod.DECIMAL_TO_STRING,
                    STRING,
                    fn("format_number", operand, lit("0." + "0".repeat(decimal.scale()))));
        } else if (from == TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
            return inZone(RuntimeMethod.INSTANT_TO_STRING, STRING);
        } else if ((from instanceof DecimalType || from == DOUBLE) && !environment.isPrinted()) {
            // Spark's casts are right, but slow.
            return inRuntime(
                    from == DOUBLE ? RuntimeMethod.DOUBLE_TO_STRING : RuntimeMethod.DECIMAL_TO_STRING, STRING, null);
        } else if (from == DATE) {
            return times().text(operand);
        } else if (from == TIMESTAMP) {
            return onTime(cast(operand, STRING), RuntimeMethod.TIMESTAMP_TO_STRING, STRING);
        }
        return from.isInterval() ? inRuntime(RuntimeMethod.INTERVAL_TO_STRING, STRING, null) : cast(operand, STRING);
    }

    private SparkExpr fromText(HiveType to) {
        if (to.isNumeric()) {
            SparkExpr text = to.isIntegral() && environment.has(Behavior.PADDED_INTEGERS_ARE_NULL)
                    ? inRuntime(RuntimeMethod.UNPADDED, STRING, null)
                    : operand;
            return new SparkExpr.RuntimeCall(
                    NUMBER_READERS.getOrDefault(to, RuntimeMethod.DECIMAL_FROM_STRING),
                    List.of(text),
                    List.of(from),
                    to,
                    PlainText.toNumber(operand, to, environment.dialect()));
        } else if (to == BOOLEAN) {
            List<SparkExpr> test = new ArrayList<>(List.of(fn("lower", operand)));
            NumberStrings.falseWords(environment.dialect()).forEach(word -> test.add(lit(word)));
            return fn("not", fn("in", test));
        } else if (to == BINARY) {
            return cast(from instanceof CharType fixed ? fn("rpad", operand, lit(fixed.length())) : operand, to);
        } else if (to == DATE) {
            return inRuntime(RuntimeMethod.DATE_FROM_STRING, to, PlainText.toDate(operand, environment.dialect()));
        } else if (to == TIMESTAMP) {
            return inRuntime(
                    RuntimeMethod.TIMESTAMP_FROM_STRING,
                    to,
                    times().areInstants() ? null : PlainText.toTimestamp(operand, environment.dialect()));
        }
        return to.isInterval()
                ? inRuntime(RuntimeMethod.INTERVAL_FROM_STRING, to, null)
                : inZone(RuntimeMethod.INSTANT_FROM_STRING, to);
    }

    private SparkExpr fromTime(HiveType to) {
        if (from == TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
            return lower(times().wallClock(operand), TIMESTAMP, to, environment);
        } else if (to == TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
            return times().instant(from == DATE && !environment.isPrinted() ? times().midnight(operand) : operand);
        } else if (from == DATE) {
            return to == TIMESTAMP ? times().midnight(operand) : nullOf(to);
        } else if (to == DATE) {
            return times().date(operand);
        } else if (to instanceof DecimalType) {
            // Hive goes by way of a DOUBLE, and takes the wall clock as UTC.
            return cast(fractionalSeconds(times().areInstants() ? times().instant(operand) : operand), to);
        }
        SparkExpr instant = times().forEpoch().instant(operand);
        if (to.isFloating() && environment.has(Behavior.EPOCH_KEEPS_FRACTION)) {
            return cast(fractionalSeconds(instant), to);
        } else if (to.isFloating()) {
            // Hive's casts to FLOAT and DOUBLE give whole seconds.
            return cast(times().epochSeconds(instant), to);
        }
        if (to.isIntegral() && environment.has(Behavior.EPOCH_WRAPS)) {
            return cast(times().epochSeconds(instant), to);
        }
        if (to.isIntegral() && environment.spark() == SparkVersion.V3_5) {
            // This Spark's own cast wraps a number of seconds that does not fit.
            SparkExpr seconds = times().epochSeconds(instant);
            return when(fn("=", cast(cast(seconds, to), BIGINT), seconds), cast(seconds, to), null);
        }
        // 1970 began at zero in both forms, and a number of seconds that does not fit is NULL.
        return cast(to == BOOLEAN ? instant : times().forSpark(instant), to);
    }

    private SparkExpr fractionalSeconds(SparkExpr time) {
        SparkExpr inUtc = cast(time, TIMESTAMP_WITH_LOCAL_TIME_ZONE);
        SparkExpr fraction = fn("pmod", fn("unix_micros", inUtc), lit(1_000_000L));
        SparkExpr seconds = fn("+", fn("unix_seconds", inUtc), fn("/", fraction, lit(1e6)));
        return times().either(seconds, RuntimeMethod.FRACTIONAL_SECONDS, time, TIMESTAMP, DOUBLE);
    }

    /** Integers count milliseconds, and other numbers seconds. */
    private SparkExpr numberToTimestamp() {
        if (from.isIntegral() || from == BOOLEAN) {
            boolean inSeconds = environment.settings().get(TypeSettings.INTEGERS_ARE_SECONDS);
            SparkExpr count = cast(operand, BIGINT);
            return times().either(
                            cast(fn(inSeconds ? "timestamp_seconds" : "timestamp_millis", count), TIMESTAMP),
                            inSeconds ? RuntimeMethod.TIMESTAMP_FROM_SECONDS : RuntimeMethod.TIMESTAMP_FROM_MILLIS,
                            count,
                            BIGINT,
                            TIMESTAMP);
        }
        boolean fits = from instanceof DecimalType decimal && decimal.scale() <= PLAIN_SCALE;
        return inRuntime(
                RuntimeMethod.TIMESTAMP_FROM_SECONDS,
                TIMESTAMP,
                fits ? cast(fn("timestamp_seconds", operand), TIMESTAMP) : null);
    }

    /** NULL where it does not fit; Spark would wrap. */
    private SparkExpr decimalToInteger(DecimalType decimal, HiveType to) {
        if (decimal.precision() - decimal.scale() < Coercion.asDecimal(to).precision()) {
            return cast(operand, to);
        }
        int bits = Byte.SIZE << List.of(TINYINT, SMALLINT, INT, BIGINT).indexOf(to);
        BigDecimal limit = new BigDecimal(BigInteger.ONE.shiftLeft(bits - 1)).setScale(decimal.scale());
        SparkExpr fits = fn(
                "and",
                fn(">", operand, new SparkExpr.Literal(limit.negate().subtract(BigDecimal.ONE), decimal)),
                fn("<", operand, new SparkExpr.Literal(limit, decimal)));
        return when(fits, cast(operand, to), null);
    }

    private SparkExpr inRuntime(RuntimeMethod method, HiveType to, @Nullable SparkExpr plain) {
        return new SparkExpr.RuntimeCall(method, List.of(operand), List.of(from), to, plain);
    }

    private TimeForms times() {
        return new TimeForms(environment);
    }

    private SparkExpr onTime(SparkExpr printed, RuntimeMethod inRuntime, HiveType to) {
        return times().either(printed, inRuntime, operand, from, to);
    }

    private SparkExpr inZone(RuntimeMethod method, HiveType to) {
        return new SparkExpr.RuntimeCall(method, List.of(operand, times().zone()), List.of(from, STRING), to, null);
    }
}
