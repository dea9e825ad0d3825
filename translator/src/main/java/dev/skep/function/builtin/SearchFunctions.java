package dev.skep.function.builtin;

import static dev.skep.function.Declare.returns;
import static dev.skep.function.Declare.runtime;
import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.spark;
import static dev.skep.function.Declare.takes;
import static dev.skep.function.Parameter.TEXT;
import static dev.skep.function.builtin.Takes.AS_INT;
import static dev.skep.function.builtin.Takes.BYTES;
import static dev.skep.function.builtin.Takes.INT;
import static dev.skep.function.builtin.Takes.PRIMITIVE;
import static dev.skep.function.builtin.Takes.STRING;
import static dev.skep.function.builtin.Takes.STRINGS;
import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.when;

import dev.skep.dialect.Behavior;
import dev.skep.function.Constants;
import dev.skep.function.Difference;
import dev.skep.function.Differs;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.function.LoweredCall;
import dev.skep.function.Lowering;
import dev.skep.function.Operands;
import dev.skep.function.PlainText;
import dev.skep.function.Result;
import dev.skep.function.Signature;
import dev.skep.function.ValidText;
import dev.skep.plan.Scalar;
import dev.skep.plan.Trait;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/** Functions that measure strings or look for something in them. */
final class SearchFunctions {
    private static final Result TO_INT = returns(Primitive.INT);
    private static final Result TO_BOOLEAN = returns(Primitive.BOOLEAN);

    /** A backslash that Hive's LIKE takes as itself, and Spark's as an escape. */
    private static final String PLAIN_BACKSLASH = "\\\\(?![_%])";

    private static final String TWO_BACKSLASHES = "\\\\\\\\";

    /** What lets a regular expression match while one of its groups takes no part. */
    private static final Pattern SKIPS_GROUP = Pattern.compile("\\||\\)\\s*[?*{#]|\\(\\?<?!");

    /** A pattern for LIKE that Hive matches without a regular expression. */
    private static final Pattern WILDCARDS_AT_ENDS = Pattern.compile("^%?(?:\\\\[_%]|[^_%])*+%?\\z");

    /** A pattern for LIKE that Spark turns into plain comparisons, which files can apply too. */
    private static final Pattern NEEDS_NO_REGEX = Pattern.compile("%*[^_%\\\\]*+%*|[^_%\\\\]++%[^_%\\\\]++");

    /** An escaped wildcard, or a sign. */
    private static final Pattern LIKE_TOKEN = Pattern.compile("\\\\[_%]|\\p{Punct}");

    private static final String LINE_END = "[\\n\\r\\x85\\u2028\\u2029]";

    static final List<FunctionDef> ALL = List.of(
            scalar(
                            "length",
                            takes(BYTES),
                            TO_INT,
                            call -> call.typeOf(0).isText()
                                    ? call.quicker("length", RuntimeMethod.LENGTH)
                                    : fn("length", call.args()))
                    .differs(Difference.CHAR_PADDING, Differs.ON_CHAR)
                    .with(Trait.DECODES_TEXT, Trait.PASSES_NULL)
                    .doc("length(s)", "The number of characters in a string, or of bytes in a binary value."),
            scalar(
                            "character_length",
                            takes(BYTES),
                            TO_INT,
                            call -> fn(
                                    "length",
                                    call.typeOf(0) == Primitive.BINARY
                                            ? ValidText.of(cast(call.arg(0), Primitive.STRING), call.environment())
                                            : call.arg(0)))
                    .with(Trait.DECODES_TEXT)
                    .alias("char_length")
                    .doc("character_length(s)", "The number of characters in a string or in UTF-8 bytes."),
            scalar("octet_length", takes(BYTES), TO_INT, spark("octet_length"))
                    .with(Trait.DECODES_TEXT)
                    .doc("octet_length(s)", "The number of bytes."),
            scalar("ascii", takes(STRING), TO_INT, runtime(RuntimeMethod.ASCII).orPlain(SearchFunctions::firstByte))
                    .differs(Difference.BYTES)
                    .doc("ascii(s)", "The first byte as a signed number; 0 for an empty string."),
            scalar("instr", takes(TEXT, TEXT).optional(AS_INT, AS_INT), TO_INT, SearchFunctions::position)
                    .changes(
                            Behavior.INSTR_COUNTS_CODE_POINTS,
                            (given, result) -> given.args().size() == 2)
                    .differs(Difference.BYTES)
                    .doc(
                            "instr(s, part[, start[, n]])",
                            "The position of the first or nth occurrence of the part, or 0. A negative start searches backwards."),
            scalar("locate", takes(TEXT, TEXT).optional(AS_INT), TO_INT, SearchFunctions::locate)
                    .with(Trait.DECODES_TEXT)
                    .alias("position")
                    .doc(
                            "locate(part, s[, start])",
                            "The position of the first occurrence of the part from the start on, or 0."),
            scalar("find_in_set", takes(STRING, STRING), TO_INT, spark("find_in_set"))
                    .doc("find_in_set(s, list)", "The position of the string in a comma-separated list, or 0."),
            scalar("field", takes(PRIMITIVE, PRIMITIVE).repeating(), TO_INT, SearchFunctions::field)
                    .doc(
                            "field(x, a, b, ...)",
                            "The position of the first value that equals x and is of its type, or 0."),
            scalar(
                            "levenshtein",
                            takes(STRINGS, STRINGS),
                            TO_INT,
                            runtime(RuntimeMethod.LEVENSHTEIN).orPlain(PlainText.counting(spark("levenshtein"))))
                    .doc(
                            "levenshtein(a, b)",
                            "The fewest insertions, deletions and replacements that turn one string into the other."),
            scalar("like", takes(STRING, STRING), TO_BOOLEAN, call -> like(call, 1))
                    .changes(Behavior.WILDCARDS_STOP_AT_LINE_ENDS, SearchFunctions::hasInnerWildcard)
                    .differs(Difference.CHAR_PADDING, Differs.ON_CHAR)
                    .with(Trait.PASSES_NULL)
                    .with(Trait.KNOWN_TO_METASTORE)
                    .doc(
                            "s LIKE pattern",
                            "Whether the whole string fits the pattern, where `_` is one character and `%` is any number."),
            scalar("likeany", takes(STRINGS, STRINGS).repeating(), TO_BOOLEAN, likeEach("or"))
                    .changes(Behavior.WILDCARDS_STOP_AT_LINE_ENDS, SearchFunctions::hasInnerWildcard)
                    .doc(
                            "s LIKE ANY (pattern, ...)",
                            "Whether the string fits at least one pattern; NULL if any pattern is NULL."),
            scalar("likeall", takes(STRINGS, STRINGS).repeating(), TO_BOOLEAN, likeEach("and"))
                    .changes(Behavior.WILDCARDS_STOP_AT_LINE_ENDS, SearchFunctions::hasInnerWildcard)
                    .doc(
                            "s LIKE ALL (pattern, ...)",
                            "Whether the string fits every pattern; NULL if any pattern is NULL."),
            // GenericUDFRegExp finds an empty pattern nowhere.
            scalar(
                            "rlike",
                            regexAt(1, takes(STRINGS, STRINGS)),
                            TO_BOOLEAN,
                            call -> call.quicker("rlike", RuntimeMethod.RLIKE, call.arg(0), regex(call, "(?!)")))
                    .differs(Difference.CHAR_PADDING, Differs.ON_CHAR)
                    .alias("regexp")
                    .doc("s RLIKE regex", "Whether a Java regular expression matches any part of the string."),
            scalar(
                            "regexp_extract",
                            regexAt(1, takes(STRING, STRING).optional(INT)),
                            returns(Primitive.STRING),
                            SearchFunctions::extract)
                    .differs(
                            Difference.UNMATCHED_GROUP,
                            (given, result) ->
                                    Differs.isTextUnlike(given.arg(1), text -> !text.matches("(?s).*(\\)[?*]|\\|).*")))
                    .doc(
                            "regexp_extract(s, regex[, group])",
                            "A group of the first match, by default group 1; empty if there is no match."),
            scalar(
                            "regexp_replace",
                            regexAt(1, takes(STRING, STRING, STRING)),
                            returns(Primitive.STRING),
                            call -> call.quicker("regexp_replace", RuntimeMethod.REGEXP_REPLACE))
                    .with(Trait.PASSES_NULL)
                    .doc(
                            "regexp_replace(s, regex, replacement)",
                            "Replaces every match. `$1` in the replacement is the first group."),
            // Spark treats an empty pattern apart, and leaves out the empty string at the end.
            scalar(
                            "split",
                            regexAt(1, takes(TEXT, TEXT)),
                            returns(new ArrayType(Primitive.STRING)),
                            call -> call.quicker("split", RuntimeMethod.SPLIT, call.arg(0), regex(call, "(?:)")))
                    .doc("split(s, regex)", "The parts between the matches, empty ones included."));

    private SearchFunctions() {}

    /** Refuses a constant pattern that is no regular expression, while its place in the script is known. */
    private static Operands regexAt(int index, Signature signature) {
        return call -> {
            List<Scalar> args = signature.coerce(call);
            try {
                Constants.text(args.get(index)).ifPresent(Pattern::compile);
            } catch (PatternSyntaxException e) {
                throw call.invalid("'%s' is no regular expression: %s".formatted(e.getPattern(), e.getDescription()))
                        .withHint("a backslash in a regular expression is written twice in a string: '\\\\('");
            }
            return args;
        };
    }

    private static SparkExpr regex(LoweredCall call, String forEmpty) {
        return call.text(1)
                .map(pattern -> lit(pattern.isEmpty() ? forEmpty : pattern))
                .orElseGet(() -> when(fn("=", call.arg(1), lit("")), lit(forEmpty), call.arg(1)));
    }

    /** Where wildcards match no line end, the text must have just those that the pattern spells out. */
    private static SparkExpr like(LoweredCall call, int index) {
        SparkExpr fits = anyLinesLike(call, index);
        Optional<String> pattern = call.text(index);
        if (!call.has(Behavior.WILDCARDS_STOP_AT_LINE_ENDS)
                || pattern.filter(WILDCARDS_AT_ENDS.asMatchPredicate()).isPresent()) {
            return fits;
        }
        SparkExpr sameLines = fn(
                "=",
                fn("regexp_count", call.arg(0), lit(LINE_END)),
                fn("regexp_count", call.arg(index), lit(LINE_END)));
        return fn(
                "and",
                fits,
                pattern.isPresent()
                        ? sameLines
                        : fn("or", fn("rlike", call.arg(index), lit(WILDCARDS_AT_ENDS.pattern())), sameLines));
    }

    private static boolean hasInnerWildcard(Invocation given, HiveType result) {
        return given.args().stream()
                .skip(1)
                .anyMatch(pattern -> Differs.isTextUnlike(pattern, WILDCARDS_AT_ENDS.asMatchPredicate()));
    }

    private static SparkExpr anyLinesLike(LoweredCall call, int index) {
        Optional<String> intricate =
                call.text(index).filter(NEEDS_NO_REGEX.asMatchPredicate().negate());
        if (intricate.isPresent() && !call.environment().isPrinted()) {
            return call.quicker("rlike", RuntimeMethod.RLIKE, call.arg(0), lit(asRegex(intricate.get())));
        }
        return fn(
                "like",
                call.arg(0),
                call.text(index)
                        .map(pattern -> lit(pattern.replaceAll(PLAIN_BACKSLASH, TWO_BACKSLASHES)))
                        .orElseGet(() ->
                                fn("regexp_replace", call.arg(index), lit(PLAIN_BACKSLASH), lit(TWO_BACKSLASHES))));
    }

    private static String asRegex(String like) {
        String regex = LIKE_TOKEN
                .matcher(like)
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "%" -> ".*?";
                            case "_" -> ".";
                            default -> "\\" + token.group().charAt(token.group().length() - 1);
                        }));
        return ("(?s)^" + regex + "\\z").replace("(?s)^.*?", "(?s)").replace(".*?\\z", "");
    }

    private static Lowering likeEach(String connective) {
        return call -> {
            List<SparkExpr> tests = new ArrayList<>();
            List<SparkExpr> present = new ArrayList<>();
            for (int i = 1; i < call.args().size(); i++) {
                tests.add(like(call, i));
                if (call.text(i).isEmpty()) {
                    present.add(fn("isnotnull", call.arg(i)));
                }
            }
            SparkExpr result = tests.size() == 1 ? tests.get(0) : fn(connective, tests);
            return present.isEmpty()
                    ? result
                    : when(present.size() == 1 ? present.get(0) : fn("and", present), result, null);
        };
    }

    /** A group that took no part in the match is NULL in Hive, and empty in Spark. */
    private static SparkExpr extract(LoweredCall call) {
        boolean wholeMatch = call.args().size() == 3 && call.integer(2).equals(Optional.of(0L));
        return wholeMatch
                        || call.text(1)
                                .filter(pattern -> !SKIPS_GROUP.matcher(pattern).find())
                                .isPresent()
                ? call.quicker("regexp_extract", RuntimeMethod.REGEXP_EXTRACT)
                : call.inRuntime(RuntimeMethod.REGEXP_EXTRACT);
    }

    private static SparkExpr firstByte(LoweredCall call) {
        SparkExpr code = fn("ascii", call.args());
        SparkExpr unsigned = fn("conv", fn("substring", fn("hex", call.args()), lit(1), lit(2)), lit(16), lit(10));
        return when(fn("<", code, lit(128)), code, fn("-", cast(unsigned, Primitive.INT), lit(256)));
    }

    private static SparkExpr position(LoweredCall call) {
        if (call.args().size() > 2) {
            return call.inRuntime(RuntimeMethod.INSTR);
        }
        return call.has(Behavior.INSTR_COUNTS_CODE_POINTS)
                ? fn("instr", call.args())
                : runtime(RuntimeMethod.INSTR)
                        .orPlain(PlainText.counting(SearchFunctions::instr))
                        .lower(call);
    }

    /** GenericUDFInstr finds nothing in an empty string, not even another. */
    private static SparkExpr instr(LoweredCall call) {
        SparkExpr found = fn("instr", call.args());
        return call.isNonEmptyText(1) ? found : when(fn("=", fn("concat", call.args()), lit("")), lit(0), found);
    }

    private static SparkExpr locate(LoweredCall call) {
        if (call.args().size() == 2) {
            return fn("locate", call.args());
        }
        return (call.isNonEmptyText(0)
                        ? runtime(RuntimeMethod.LOCATE).orPlain(PlainText.counting(spark("locate")))
                        : runtime(RuntimeMethod.LOCATE))
                .lower(call);
    }

    /** GenericUDFField converts nothing, so a value of another type never matches. */
    private static SparkExpr field(LoweredCall call) {
        List<SparkExpr.When.Branch> branches = IntStream.range(1, call.args().size())
                .filter(i -> ArrayFunctions.sameKind(call.typeOf(0), call.typeOf(i)))
                .mapToObj(i -> new SparkExpr.When.Branch(fn("=", call.arg(0), call.arg(i)), lit(i)))
                .toList();
        return branches.isEmpty() ? lit(0) : new SparkExpr.When(branches, lit(0));
    }
}
