package dev.skep.function.builtin;

import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.takes;
import static dev.skep.function.builtin.Takes.PRIMITIVE;
import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.nullOf;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.dialect.Behavior;
import dev.skep.function.Difference;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.function.LoweredCall;
import dev.skep.function.Lowering;
import dev.skep.plan.Scalar;
import dev.skep.plan.Trait;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.settings.QuerySettings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.CharType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.VarcharType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Functions that hide what a value says and keep its shape. Types other than text, integers and dates become NULL. */
final class MaskFunctions {
    private static final int KEEP = -1;
    private static final String OPTIONS = "upper, lower, digit, other, number";

    static final List<FunctionDef> ALL = List.of(
            declare("mask", call -> mask(call, 1, 0, true, false))
                    .differs(Difference.OTHER_ALGORITHM)
                    .doc(
                            "mask(x[, " + OPTIONS + ", day, month, year])",
                            "Turns capitals into X, small letters into x and digits into n, or into the given characters; -1 keeps a kind. An integer's digits become 1, and a date the first day of year 0."),
            declare("mask_first_n", part(true, true))
                    .doc(
                            "mask_first_n(x[, n, " + OPTIONS + "])",
                            "Masks the first n characters or digits, by default 4."),
            declare("mask_last_n", part(false, true))
                    .doc(
                            "mask_last_n(x[, n, " + OPTIONS + "])",
                            "Masks the last n characters or digits, by default 4."),
            declare("mask_show_first_n", part(true, false))
                    .doc(
                            "mask_show_first_n(x[, n, " + OPTIONS + "])",
                            "Masks all but the first n characters or digits, by default 4."),
            declare("mask_show_last_n", part(false, false))
                    .doc(
                            "mask_show_last_n(x[, n, " + OPTIONS + "])",
                            "Masks all but the last n characters or digits, by default 4."),
            declare("mask_hash", MaskFunctions::hash)
                    .changes(Behavior.MASK_HASH_IS_MD5)
                    .with(Trait.DECODES_TEXT)
                    .doc(
                            "mask_hash(s)",
                            "The SHA-256 digest of a string, or its SHA-512 digest if hive.masking.algo is sha512."));

    private MaskFunctions() {}

    private static FunctionDef declare(String name, Lowering lowering) {
        return scalar(name, takes(PRIMITIVE).repeating(), MaskFunctions::type, lowering)
                .changes(Behavior.MASKED_YEARS_COUNT_FROM_1900, (given, result) -> result == Primitive.DATE);
    }

    /** BaseMaskUDF keeps the kind of type, and forgets its length. */
    private static HiveType type(Invocation call) {
        HiveType type = call.typeOf(0);
        if (type instanceof CharType) {
            return new CharType(CharType.MAX_LENGTH);
        }
        return type instanceof VarcharType ? new VarcharType(VarcharType.MAX_LENGTH) : type;
    }

    private static Lowering part(boolean atStart, boolean hidden) {
        return call -> mask(call, 2, Math.max(0, number(call, 1, 4)), atStart, hidden);
    }

    /**
     * @param first the position of the first option
     * @param hidden whether the {@code count} characters at one end are the masked ones, or all the others are
     */
    private static SparkExpr mask(LoweredCall call, int first, int count, boolean atStart, boolean hidden) {
        HiveType type = call.typeOf(0);
        if (type.isText()) {
            return valueOnly(call)
                    .inRuntime(
                            RuntimeMethod.MASK_TEXT,
                            option(count),
                            option(atStart),
                            option(hidden),
                            option(character(call, first, 'X')),
                            option(character(call, first + 1, 'x')),
                            option(character(call, first + 2, 'n')),
                            option(character(call, first + 3, KEEP)));
        } else if (type.isIntegral()) {
            int digit = number(call, first + 4, 1);
            List<SparkExpr> args = List.of(
                    cast(call.arg(0), Primitive.BIGINT),
                    lit(count),
                    lit(atStart),
                    lit(hidden),
                    lit(digit < 0 || digit > 9 ? 1 : digit));
            List<HiveType> types =
                    List.of(Primitive.BIGINT, Primitive.INT, Primitive.BOOLEAN, Primitive.BOOLEAN, Primitive.INT);
            return cast(
                    new SparkExpr.RuntimeCall(RuntimeMethod.MASK_NUMBER, args, types, Primitive.BIGINT, null), type);
        } else if (type == Primitive.DATE) {
            int day = number(call, first + 5, 1);
            int month = number(call, first + 6, 0);
            int year = number(call, first + 7, 0);
            int firstYear = year != KEEP && call.has(Behavior.MASKED_YEARS_COUNT_FROM_1900) ? 1900 : 0;
            return valueOnly(call)
                    .inRuntime(
                            RuntimeMethod.MASK_DATE,
                            option(day == KEEP || (day >= 1 && day <= 31) ? day : 1),
                            option(month >= KEEP && month <= 11 ? month : 0),
                            option(firstYear + year));
        }
        return nullOf(call.type());
    }

    private static LoweredCall valueOnly(LoweredCall call) {
        return new LoweredCall(
                call.name(),
                call.operands().subList(0, 1),
                List.of(call.arg(0)),
                false,
                false,
                call.type(),
                call.environment());
    }

    private static Scalar.Constant option(int value) {
        return Scalar.Constant.of(value);
    }

    private static Scalar.Constant option(boolean value) {
        return value ? Scalar.TRUE : Scalar.FALSE;
    }

    private static int character(LoweredCall call, int index, int otherwise) {
        return given(call, index, text -> (int) text.charAt(0)).orElse(otherwise);
    }

    private static int number(LoweredCall call, int index, int otherwise) {
        try {
            return given(call, index, Integer::valueOf).orElse(otherwise);
        } catch (NumberFormatException e) {
            throw new SkepException(
                    Code.WRONG_ARGUMENTS,
                    "argument %d of %s must be a whole number".formatted(index + 1, call.name()),
                    e);
        }
    }

    /** Hive heeds only constant options. */
    private static Optional<Integer> given(LoweredCall call, int index, Function<String, Integer> fromText) {
        return index >= call.args().size()
                ? Optional.empty()
                : call.integer(index)
                        .map(Long::intValue)
                        .or(() ->
                                call.text(index).filter(text -> !text.isEmpty()).map(fromText));
    }

    private static SparkExpr hash(LoweredCall call) {
        int bits = call.environment()
                        .settings()
                        .get(QuerySettings.MASKING_ALGORITHM)
                        .equalsIgnoreCase("sha512")
                ? 512
                : 256;
        SparkExpr digest = call.has(Behavior.MASK_HASH_IS_MD5)
                ? EncodingFunctions.digest(call, "MD5", fn("md5", call.arg(0)))
                : EncodingFunctions.digest(call, "SHA-" + bits, fn("sha2", call.arg(0), lit(bits)));
        return call.typeOf(0).isText() ? digest : nullOf(call.type());
    }
}
