package dev.skep.function.builtin;

import static dev.skep.function.Declare.returns;
import static dev.skep.function.Declare.runtime;
import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.spark;
import static dev.skep.function.Declare.takes;
import static dev.skep.function.builtin.Takes.AS_INT;
import static dev.skep.function.builtin.Takes.BIGINT;
import static dev.skep.function.builtin.Takes.BINARY;
import static dev.skep.function.builtin.Takes.BYTES;
import static dev.skep.function.builtin.Takes.STRING;
import static dev.skep.function.builtin.Takes.STRINGS;
import static dev.skep.function.builtin.Takes.orVoid;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.when;

import dev.skep.function.Constants;
import dev.skep.function.Difference;
import dev.skep.function.FunctionDef;
import dev.skep.function.LoweredCall;
import dev.skep.function.Lowering;
import dev.skep.function.Parameter;
import dev.skep.function.Result;
import dev.skep.plan.Scalar;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Encodings, digests and ciphers. */
final class EncodingFunctions {
    private static final Result TO_STRING = returns(Primitive.STRING);
    private static final Result TO_BINARY = returns(Primitive.BINARY);
    private static final Parameter BINARY_OR_NULL =
            Parameter.casting("binary", orVoid(Primitive.BINARY::equals), Primitive.BINARY);
    private static final Parameter AS_BINARY = Parameter.casting(
            "string or binary", orVoid(type -> type.isText() || type == Primitive.BINARY), Primitive.BINARY);
    private static final Set<String> SPARK_CHARSETS =
            Set.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16");

    static final List<FunctionDef> ALL = List.of(
            scalar("hex", takes(BIGINT.or(STRING).or(BINARY)), TO_STRING, spark("hex"))
                    .doc("hex(x)", "An integer, or the bytes of a string or binary value, in hexadecimal digits."),
            scalar("unhex", takes(STRING), TO_BINARY, spark("unhex"))
                    .doc("unhex(s)", "The bytes that hexadecimal digits stand for; NULL for any other character."),
            // Spark breaks the text into lines.
            scalar(
                            "base64",
                            takes(BINARY_OR_NULL),
                            TO_STRING,
                            call -> call.environment().isPrinted()
                                    ? fn("replace", fn("base64", call.args()), lit("\r\n"), lit(""))
                                    : call.inRuntime(RuntimeMethod.BASE64))
                    .differs(Difference.BYTES)
                    .doc("base64(bytes)", "A binary value in Base64, on one line."),
            scalar(
                            "unbase64",
                            takes(STRING),
                            TO_BINARY,
                            runtime(RuntimeMethod.UNBASE64).orPlain(EncodingFunctions::unbase64))
                    .doc(
                            "unbase64(s)",
                            "The bytes that Base64 text stands for. Characters outside its alphabet are skipped."),
            scalar("encode", takes(STRINGS, STRINGS), TO_BINARY, coding("encode", RuntimeMethod.ENCODE))
                    .doc("encode(s, charset)", "The string's bytes in a character set."),
            scalar("decode", takes(BINARY_OR_NULL, STRINGS), TO_STRING, coding("decode", RuntimeMethod.DECODE))
                    .doc("decode(bytes, charset)", "The string that bytes in a character set stand for."),
            scalar("deserialize", takes(STRINGS, STRINGS), TO_STRING, runtime(RuntimeMethod.DESERIALIZE))
                    .doc(
                            "deserialize(message, format)",
                            "The text of a metastore notification, whose format is 'json-0.2' or 'gzip(json-2.0)'."),
            scalar("md5", takes(STRING.or(BINARY)), TO_STRING, call -> digest(call, "MD5", fn("md5", call.args())))
                    .doc("md5(x)", "The MD5 digest, in hexadecimal digits."),
            scalar("sha1", takes(STRING.or(BINARY)), TO_STRING, EncodingFunctions::sha1)
                    .alias("sha")
                    .doc("sha1(x)", "The SHA-1 digest, in hexadecimal digits."),
            scalar("sha2", takes(BYTES, AS_INT.fixed()), TO_STRING, EncodingFunctions::sha2)
                    .doc(
                            "sha2(x, bits)",
                            "The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal digits. 0 means 256."),
            scalar("crc32", takes(STRING.or(BINARY)), returns(Primitive.BIGINT), spark("crc32"))
                    .doc("crc32(x)", "The CRC-32 checksum."),
            scalar("aes_encrypt", takes(AS_BINARY, AS_BINARY), TO_BINARY, aes(RuntimeMethod.AES_ENCRYPT, "aes_encrypt"))
                    .doc(
                            "aes_encrypt(x, key)",
                            "Encrypts with AES in ECB mode. NULL unless the key has 16, 24 or 32 bytes."),
            scalar(
                            "aes_decrypt",
                            takes(BINARY_OR_NULL, AS_BINARY),
                            TO_BINARY,
                            aes(RuntimeMethod.AES_DECRYPT, "try_aes_decrypt"))
                    .doc("aes_decrypt(bytes, key)", "Undoes aes_encrypt; NULL if the key does not fit."));

    private EncodingFunctions() {}

    private static SparkExpr sha1(LoweredCall call) {
        return digest(call, "SHA-1", fn("sha1", call.arg(0)));
    }

    private static SparkExpr sha2(LoweredCall call) {
        long bits = call.integer(1).orElse(-1L);
        if (bits == 1) {
            return sha1(call);
        }
        SparkExpr inSpark = fn("sha2", call.args());
        return List.of(224L, 256L, 384L, 512L).contains(bits) ? digest(call, "SHA-" + bits, inSpark) : inSpark;
    }

    /** The digest of the call's first argument. */
    static SparkExpr digest(LoweredCall call, String algorithm, SparkExpr printed) {
        HiveType input = call.typeOf(0) == Primitive.BINARY ? Primitive.BINARY : Primitive.STRING;
        return call.environment().isPrinted()
                ? printed
                : new SparkExpr.RuntimeCall(
                        RuntimeMethod.DIGEST,
                        List.of(call.arg(0), lit(algorithm)),
                        List.of(input, Primitive.STRING),
                        Primitive.STRING,
                        null);
    }

    /** Hive takes the URL-safe alphabet too, stops at the padding, and drops a last character that makes no byte. */
    private static SparkExpr unbase64(LoweredCall call) {
        SparkExpr standard = fn("translate", call.arg(0), lit("-_"), lit("+/"));
        SparkExpr digits = fn("regexp_replace", standard, lit("(?s)=.*|[^A-Za-z0-9+/]"), lit(""));
        return fn("unbase64", fn("regexp_replace", digits, lit("^((?:.{4})*+).$"), lit("$1")));
    }

    /** Hive fails on what a constant charset cannot hold, and replaces it if the charset comes from a column. */
    private static Lowering coding(String name, RuntimeMethod method) {
        // Spark 3.5 replaces what a character set lacks, where Hive fails.
        return call -> call.environment().spark() != SparkVersion.V3_5
                        && call.text(1)
                                .filter(charset -> SPARK_CHARSETS.contains(charset.toUpperCase(Locale.ROOT)))
                                .isPresent()
                ? fn(name, call.args())
                : call.inRuntime(
                        method,
                        new Scalar.Constant(Constants.isFixed(call.operands().get(1)), Primitive.BOOLEAN));
    }

    /** Spark's default mode is GCM, and it fails on a key of another length. */
    private static Lowering aes(RuntimeMethod method, String sparkName) {
        return runtime(method)
                .orPlain(call -> when(
                        fn("in", fn("length", call.arg(1)), lit(16), lit(24), lit(32)),
                        fn(sparkName, call.arg(0), call.arg(1), lit("ECB")),
                        null));
    }
}
