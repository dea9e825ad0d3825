package dev.skep.function.builtin;

import static dev.skep.function.Declare.returns;
import static dev.skep.function.Declare.returnsTypeOf;
import static dev.skep.function.Declare.runtime;
import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.spark;
import static dev.skep.function.Declare.takes;
import static dev.skep.function.Parameter.TEXT;
import static dev.skep.function.builtin.Takes.AS_INT;
import static dev.skep.function.builtin.Takes.BIGINT;
import static dev.skep.function.builtin.Takes.BINARY;
import static dev.skep.function.builtin.Takes.INT;
import static dev.skep.function.builtin.Takes.STRING;
import static dev.skep.function.builtin.Takes.STRINGS;
import static dev.skep.function.builtin.Takes.declaredLength;
import static dev.skep.function.builtin.Takes.orVoid;
import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.nullOf;
import static dev.skep.plan.spark.Spark.when;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.dialect.Behavior;
import dev.skep.function.Constants;
import dev.skep.function.Differs;
import dev.skep.function.Folding;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.function.LoweredCall;
import dev.skep.function.Lowering;
import dev.skep.function.Operands;
import dev.skep.function.Parameter;
import dev.skep.function.PlainText;
import dev.skep.function.Result;
import dev.skep.function.ValidText;
import dev.skep.function.Vectorized;
import dev.skep.plan.Scalar;
import dev.skep.plan.Trait;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.CharType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.VarcharType;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Functions that join, cut and reshape strings. */
final class TextFunctions {
    private static final Result TO_STRING = returns(Primitive.STRING);
    private static final Parameter SIZED_TEXT =
            Parameter.matching("string", HiveType::isText).or(TEXT);
    private static final Parameter POSITION = INT.or(BIGINT);
    private static final Parameter WORDS = Parameter.matching(
            "array<string>",
            type -> type instanceof ArrayType array && orVoid(HiveType::isText).test(array.element()));

    static final List<FunctionDef> ALL = List.of(
            scalar(
                            "concat",
                            withBooleans(takes(BINARY)
                                    .repeating()
                                    .or(takes().optional(SIZED_TEXT).repeating())),
                            TextFunctions::concatType,
                            spark("concat"))
                    .folding(Folding.ofStrings(parts -> String.join("", parts)))
                    .with(Trait.DECODES_TEXT, Trait.PASSES_NULL)
                    .alias("||")
                    .changes(Behavior.BOOLEANS_JOIN_IN_LOWER_CASE, Differs.onAny(Primitive.BOOLEAN::equals))
                    .doc("concat(a, b, ...)", "The strings or binary values one after another; NULL if any is NULL."),
            scalar("concat_ws", takes(STRINGS, STRINGS.or(WORDS)).repeating(), TO_STRING, TextFunctions::concatWs)
                    .with(Trait.DECODES_TEXT)
                    .doc(
                            "concat_ws(separator, a, ...)",
                            "Joins strings and arrays of strings. A NULL argument is skipped; a NULL inside an array reads 'null'."),
            // Hive counts UTF-16 units here and in the pads, where Spark counts code points.
            scalar(
                            "substr",
                            takes(STRING.or(BINARY), POSITION).optional(POSITION),
                            returnsTypeOf(0),
                            TextFunctions::substr)
                    .with(Trait.PASSES_NULL)
                    .vectorized(
                            Vectorized.SUBSTRING,
                            (given, result) -> given.typeOf(0).isText()
                                    || (given.args().size() > 2
                                            && Constants.integer(given.arg(2))
                                                    .filter(length -> length >= 0)
                                                    .isEmpty()))
                    .alias("substring", "mid")
                    .doc(
                            "substr(s, start[, length])",
                            "Part of a string or binary value. The first position is 1; a negative start counts from the end."),
            scalar("substring_index", takes(STRINGS, STRINGS, AS_INT), TO_STRING, TextFunctions::substringIndex)
                    .with(Trait.DECODES_TEXT)
                    .doc(
                            "substring_index(s, delimiter, n)",
                            "What comes before the nth delimiter or, for a negative n, after the nth from the end."),
            scalar("lower", takes(SIZED_TEXT), returnsTypeOf(0), fitted("lower", RuntimeMethod.LOWER))
                    .with(Trait.DECODES_TEXT, Trait.PASSES_NULL)
                    .alias("lcase")
                    .doc("lower(s)", "The string in lower case."),
            scalar("upper", takes(SIZED_TEXT), returnsTypeOf(0), fitted("upper", RuntimeMethod.UPPER))
                    .with(Trait.DECODES_TEXT, Trait.PASSES_NULL)
                    .alias("ucase")
                    .doc("upper(s)", "The string in upper case."),
            scalar("initcap", takes(STRINGS), TO_STRING, runtime(RuntimeMethod.INITCAP))
                    .doc(
                            "initcap(s)",
                            "Gives each word a capital and puts the rest in lower case. White space separates words."),
            scalar(
                            "trim",
                            takes(STRINGS).optional(STRINGS),
                            TO_STRING,
                            call -> fn(call.args().size() == 1 ? "trim" : "btrim", call.args()))
                    .with(Trait.DECODES_TEXT, Trait.PASSES_NULL)
                    .doc("trim(s[, characters])", "Removes spaces, or the given characters, from both ends."),
            scalar("ltrim", takes(STRINGS).optional(STRINGS), TO_STRING, charactersFirst("ltrim"))
                    .with(Trait.DECODES_TEXT)
                    .doc("ltrim(s[, characters])", "Removes spaces, or the given characters, from the start."),
            scalar("rtrim", takes(STRINGS).optional(STRINGS), TO_STRING, charactersFirst("rtrim"))
                    .with(Trait.DECODES_TEXT)
                    .doc("rtrim(s[, characters])", "Removes spaces, or the given characters, from the end."),
            scalar("lpad", takes(TEXT, INT, TEXT), TO_STRING, pad("lpad", RuntimeMethod.LPAD))
                    .doc("lpad(s, length, pad)", "Pads on the left, or cuts, to the length. NULL if the pad is empty."),
            scalar("rpad", takes(TEXT, INT, TEXT), TO_STRING, pad("rpad", RuntimeMethod.RPAD))
                    .doc(
                            "rpad(s, length, pad)",
                            "Pads on the right, or cuts, to the length. NULL if the pad is empty."),
            scalar("repeat", takes(STRING, INT), TO_STRING, spark("repeat"))
                    .doc("repeat(s, n)", "The string n times over."),
            scalar("space", takes(INT), TO_STRING, spark("space")).doc("space(n)", "A string of n spaces."),
            scalar(
                            "reverse",
                            takes(STRING),
                            TO_STRING,
                            call -> call.environment().isPrinted()
                                    ? fn("reverse", call.args())
                                    : call.inRuntime(RuntimeMethod.REVERSE))
                    .doc("reverse(s)", "The characters from last to first."),
            // UDFReplace finds an empty string between all characters, where Spark finds it nowhere.
            scalar(
                            "replace",
                            takes(STRING, STRING, STRING),
                            TO_STRING,
                            call -> call.isNonEmptyText(1)
                                    ? call.quicker("replace", RuntimeMethod.REPLACE)
                                    : call.inRuntime(RuntimeMethod.REPLACE))
                    .with(Trait.DECODES_TEXT, Trait.PASSES_NULL)
                    .doc("replace(s, old, new)", "Replaces every occurrence of one string with another."),
            scalar("translate", takes(STRINGS, STRINGS, STRINGS), TO_STRING, TextFunctions::translate)
                    .doc(
                            "translate(s, from, to)",
                            "Replaces each character of 'from' with the one at its place in 'to', or removes it if there is none."),
            scalar(
                            "quote",
                            takes(TEXT),
                            TO_STRING,
                            call -> fn("concat", lit("'"), fn("replace", call.arg(0), lit("'"), lit("\\'")), lit("'")))
                    .with(Trait.DECODES_TEXT)
                    .doc("quote(s)", "The string in single quotes, with a backslash before each quote inside it."),
            scalar("elt", takes(AS_INT, TEXT).repeating(), TO_STRING, spark("elt"))
                    .doc("elt(n, a, b, ...)", "The nth of the strings, counting from 1; NULL if there is none."),
            scalar("chr", takes(BIGINT).or(takes(Primitive.DOUBLE)), TO_STRING, TextFunctions::chr)
                    .doc("chr(n)", "The character whose code is n modulo 256; empty for a negative n."),
            scalar("soundex", takes(STRINGS), TO_STRING, runtime(RuntimeMethod.SOUNDEX))
                    .doc(
                            "soundex(s)",
                            "The four-character code of how an English word sounds; NULL for letters outside A to Z."),
            scalar(
                            "format_number",
                            takes(
                                    Parameter.matching("number", orVoid(HiveType::isNumeric)),
                                    STRINGS.constant()
                                            .or(Parameter.casting("int", HiveType::isIntegral, Primitive.INT))),
                            TO_STRING,
                            TextFunctions::formatNumber)
                    .doc(
                            "format_number(x, places)",
                            "The number with commas between thousands, rounded half to even. A DecimalFormat pattern may stand for the places."),
            scalar("printf", takes(STRINGS).optional(printable()).repeating(), TO_STRING, TextFunctions::printf)
                    .doc("printf(format, a, ...)", "Formats the values as java.util.Formatter does."),
            scalar(
                            "sentences",
                            takes(TEXT).optional(TEXT, TEXT),
                            returns(new ArrayType(new ArrayType(Primitive.STRING))),
                            spark("sentences"))
                    .doc(
                            "sentences(s[, language[, country]])",
                            "Splits prose into sentences, each an array of its words."));

    private TextFunctions() {}

    private static Operands withBooleans(Operands operands) {
        return call -> {
            List<Scalar> args = operands.coerce(call);
            return call.has(Behavior.BOOLEANS_JOIN_IN_LOWER_CASE)
                    ? IntStream.range(0, args.size())
                            .mapToObj(i -> call.typeOf(i) == Primitive.BOOLEAN
                                    ? new Scalar.Call(Builtins.get("lower"), List.of(args.get(i)), Primitive.STRING)
                                    : args.get(i))
                            .toList()
                    : args;
        };
    }

    /** CHARs and VARCHARs alone give one as long as all of them, if there is such a type. */
    private static HiveType concatType(Invocation call) {
        List<HiveType> types = call.types();
        if (!types.isEmpty() && types.get(0) == Primitive.BINARY) {
            return Primitive.BINARY;
        } else if (types.isEmpty() || types.contains(Primitive.STRING)) {
            return Primitive.STRING;
        }
        int length = types.stream()
                .mapToInt(type -> declaredLength(type).orElseThrow())
                .sum();
        if (types.stream().allMatch(CharType.class::isInstance)) {
            return length <= CharType.MAX_LENGTH ? new CharType(length) : Primitive.STRING;
        }
        return length <= VarcharType.MAX_LENGTH ? new VarcharType(length) : Primitive.STRING;
    }

    /** GenericUDFConcatWS spells out an array's NULLs, and an empty array still gets its separator. */
    private static SparkExpr concatWs(LoweredCall call) {
        return fn(
                "concat_ws",
                call.mapArgs((arg, type) -> type instanceof ArrayType array
                        ? ValidText.of(
                                fn("array_join", padded(arg, array), call.arg(0), lit("null")), call.environment())
                        : arg));
    }

    /** Hive leaves the padding on a CHAR inside an array. */
    static SparkExpr padded(SparkExpr array, ArrayType type) {
        return type.element() instanceof CharType fixed
                ? new SparkExpr.RuntimeCall(
                        RuntimeMethod.PAD_EACH,
                        List.of(array, lit(fixed.length())),
                        List.of(type, Primitive.INT),
                        new ArrayType(Primitive.STRING),
                        null)
                : array;
    }

    /** A bigint that is too large for an int gives NULL. */
    private static SparkExpr substr(LoweredCall call) {
        List<SparkExpr> args = call.mapArgs((arg, type) -> type == Primitive.BIGINT
                ? when(fn("=", arg, cast(arg, Primitive.INT)), cast(arg, Primitive.INT), null)
                : arg);
        List<HiveType> types = call.types().stream()
                .map(type -> type == Primitive.BIGINT ? Primitive.INT : type)
                .toList();
        SparkExpr plain = PlainText.counting(same -> substring(call, args)).lower(call);
        return call.type() == Primitive.BINARY
                ? plain
                : new SparkExpr.RuntimeCall(RuntimeMethod.SUBSTR, args, types, call.type(), plain);
    }

    /** A start before the first character gives nothing in Hive, and what overlaps the string in Spark. */
    private static SparkExpr substring(LoweredCall call, List<SparkExpr> args) {
        if (call.integer(1).filter(start -> start >= -1).isPresent()) {
            return fn("substring", args);
        }
        SparkExpr length = fn("length", call.arg(0));
        List<SparkExpr> guarded = new ArrayList<>(args);
        guarded.set(1, when(fn("<", args.get(1), fn("negative", length)), fn("+", length, lit(1)), args.get(1)));
        return fn("substring", guarded);
    }

    /** A change of case can lengthen a string past what its CHAR or VARCHAR holds. */
    private static Lowering fitted(String name, RuntimeMethod method) {
        return call -> {
            OptionalInt length = declaredLength(call.type());
            // Spark's optimizer drops the inner of two changes of case, which matters for letters such as İ and ß.
            boolean nested = call.arg(0) instanceof SparkExpr.Builtin inner
                    && List.of("lower", "upper").contains(inner.name());
            SparkExpr changed = call.quicker(name, method, nested ? fn("concat", call.arg(0), lit("")) : call.arg(0));
            return length.isPresent() ? fn("substring", changed, lit(1), lit(length.getAsInt())) : changed;
        };
    }

    private static SparkExpr translate(LoweredCall call) {
        boolean isAscii = IntStream.of(1, 2)
                .allMatch(i -> call.text(i)
                        .filter(text -> text.matches("[\\x01-\\x7F]*"))
                        .isPresent());
        return isAscii ? call.quicker("translate", RuntimeMethod.TRANSLATE_ASCII) : fn("translate", call.args());
    }

    private static Lowering charactersFirst(String name) {
        return call -> call.args().size() == 1 ? fn(name, call.args()) : fn(name, call.arg(1), call.arg(0));
    }

    private static Lowering pad(String name, RuntimeMethod method) {
        return runtime(method)
                .orPlain(PlainText.counting(call -> fn(
                        name,
                        call.arg(0),
                        call.arg(1),
                        call.isNonEmptyText(2) ? call.arg(2) : fn("nullif", call.arg(2), lit("")))));
    }

    /** UDFChr narrows to a short first, so 40000 is negative too. */
    private static SparkExpr chr(LoweredCall call) {
        return call.integer(0).filter(code -> code <= Short.MAX_VALUE).isPresent()
                ? fn("chr", call.args())
                : when(fn("<", call.arg(0), lit(0)), lit(""), fn("chr", cast(call.arg(0), Primitive.SMALLINT)));
    }

    private static SparkExpr formatNumber(LoweredCall call) {
        if (call.integer(1).filter(places -> places < 0).isPresent()) {
            throw new SkepException(Code.WRONG_ARGUMENTS, "format_number takes no negative number of places");
        }
        return call.typeOf(0) == Primitive.VOID ? nullOf(Primitive.STRING) : fn("format_number", call.args());
    }

    private static Parameter printable() {
        return Parameter.casting("decimal", DecimalType.class::isInstance, Primitive.DOUBLE)
                .or(Parameter.matching(
                        "number", type -> type.isNumeric() || type.isText() || type == Primitive.BOOLEAN))
                .or(BINARY)
                .or(TEXT)
                .named("primitive");
    }

    /** Hive hands over a CHAR with its padding, and a binary value as an object that prints pairs of hexadecimal digits. */
    private static SparkExpr printf(LoweredCall call) {
        return fn("format_string", call.mapArgs((arg, type) -> {
            if (type == Primitive.BINARY) {
                return fn("regexp_replace", fn("lower", fn("hex", arg)), lit("..(?!$)"), lit("$0 "));
            }
            return type instanceof CharType fixed ? fn("rpad", arg, lit(fixed.length()), lit(" ")) : arg;
        }));
    }

    /** Hive answers for an empty string or delimiter before it looks for a NULL among the later arguments. */
    private static SparkExpr substringIndex(LoweredCall call) {
        SparkExpr part = fn("substring_index", call.args());
        if (call.constant(1).isPresent() && call.constant(2).isPresent()) {
            return part;
        }
        SparkExpr noDelimiter = fn("and", fn("isnotnull", call.arg(0)), fn("=", call.arg(1), lit("")));
        return when(fn("or", fn("=", call.arg(0), lit("")), noDelimiter), lit(""), part);
    }
}
