package dev.skep.differential;

import dev.skep.testing.HiveVersion;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * Where Skep means to differ from Hive. docs/differences.md and its appendix tell users the same. A rule says where it
 * applies and what the right value is there, and excuses a difference only if Skep has that value.
 */
enum Deliberate {
    BETWEEN_WITH_NULL_BOUND(
            "Hive gives NULL even where the other bound decides",
            it -> it.isCallOf("BETWEEN") && it.hive().equals("NULL"),
            RightAnswers::between),
    TIMES_AFTER_YEAR_9999(
            "Hive repeats the last digits of a time whose year has five digits",
            it -> it.hive().matches(".*[+-]\\d{4,}-\\d\\d-\\d\\d \\d\\d:.*"),
            (it, hive) -> Optional.of(RightAnswers.withoutRepeatedSeconds(it.hive()))),
    TIMES_BEFORE_YEAR_1(
            "Hive prints a time before the year 1 without its era",
            it -> it.isCallOf("^\\(\\{clock} . \\{seconds}") && !it.anyOperand("NULL"),
            (it, hive) -> RightAnswers.plusSecondsBeforeYear1(it)),
    DIFFERENCE_BEFORE_1970(
            "Hive's difference is a second out for a time before 1970 that has a fraction",
            it -> it.isCallOf("\\{clock} - \\{clock}")
                    && !it.anyOperand("NULL")
                    && it.anyOperand("(0...|1[0-8]..|19[0-6].)-.*\\.\\d+"),
            (it, hive) -> Optional.of(RightAnswers.difference(it))),
    PADDING_OF_COMPUTED_CHAR(
            "Hive pads the CHAR that lower, upper or concat gives only once it has been written out",
            it -> it.hive().replaceAll(" +(?=\"|$)", "").equals(it.skep().replaceAll(" +(?=\"|$)", ""))
                    && it.expression().sql().matches(".*(lower|upper|concat)\\(.*"),
            RightAnswers::writtenOut),
    CONV_OF_NOTHING(
            "Hive's conv('') is NULL or 0, depending on the rows before",
            it -> it.isCallOf("^conv") && it.operand(0).isBlank(),
            (it, hive) -> Optional.of("NULL")),
    EXTREME_OF_NO_NUMBER(
            "Hive's greatest and least skip text that is no number or time, but only if it comes first",
            it -> it.isCallOf("^(least|greatest)\\(\\{numeral"),
            (it, hive) -> RightAnswers.ifAnyIsNo("double", "NULL", it, hive)),
    NULLIF_OF_CLOSE_NUMBERS(
            "Hive's nullif rounds or wraps the second number to the type of the first",
            it -> it.isCallOf("^nullif\\(\\{(int|decimal)") && it.hive().equals("NULL"),
            (it, hive) -> RightAnswers.nullIf(it)),
    LONG_DECIMAL_AS_DOUBLE(
            "Hive passes a decimal through DECIMAL(38,18) on its way to FLOAT or DOUBLE, and loses what does not fit",
            it -> it.anyOperand(RightAnswers.LONG_DECIMAL)
                    && (it.isCallOf("real|numeral|numeric|number|^sign")
                            || it.hive().contains("E")),
            RightAnswers::withNearestDoubles),
    NULL_ASSUMED_AWAY(
            "Hive's optimizer assumes that arithmetic, ceil and floor are NULL only if an operand is",
            it -> it.isCallOf("^coalesce|NULL\\)$")
                    && it.operand(0).equals("NULL")
                    && it.expression()
                            .operands()
                            .get(0)
                            .withDescendants()
                            .anyMatch(part -> part.form().matches(".*(ceil|floor|\\{arithmetic}| / |^\\(-).*")),
            RightAnswers::onStoredCalls),
    BOOLEAN_LITERAL_BEFORE_NUMBER(
            "Hive's optimizer takes the number for a boolean, but only where the literal comes first",
            it -> it.isCallOf("\\{bool} \\{compare} \\{number}")
                    && it.expression().operands().get(0).mayBeConstant(),
            RightAnswers::onStoredOperands),
    ROW_WITH_NULL_IN_LIST(
            "Hive gives false for a row with a NULL field, but may give NULL if a field is not a plain column",
            it -> it.isCallOf("^\\(\\(.*\\) IN") && it.hive().equals("NULL") && it.anyOperand("NULL"),
            RightAnswers::onStoredOperands),
    NO_NUMBER_IN_MIXED_LIST(
            "Hive's IN gives false for text that is no number if the list holds a column, and otherwise NULL",
            it -> it.isCallOf("^\\(\\{numeric} IN") && it.hive().equals("false"),
            (it, hive) -> RightAnswers.ifAnyIsNo("double", "NULL", it, hive)),
    NO_TIME_IN_MIXED_LIST(
            "Hive's IN gives false for text that is no time if the list holds a column, and otherwise NULL",
            it -> it.isCallOf("^\\(\\{clock} IN") && it.hive().equals("false"),
            (it, hive) -> RightAnswers.ifAnyIsNo(hive.typeOf(it.operandSql(0)), "NULL", it, hive)),
    CAST_OF_LITERAL_DROPPED(
            "Hive's optimizer drops the rounding or wrapping of a literal that is cast inside a larger expression",
            it -> it.expression().operands().stream()
                    .anyMatch(operand ->
                            operand.sql().matches(".*CAST\\(-?(\\d+\\.\\d+D? AS decimal|\\d{3,}S? AS \\w*int).*")),
            RightAnswers::onStoredCalls),
    CASE_OF_COMPUTED_CHAR(
            "Hive pads the literals of a CASE on a CHAR expression, which then match nothing",
            it -> it.isCallOf("^CASE \\{text}")
                    && it.hive().equals("other")
                    && it.operand(0).endsWith(" "),
            RightAnswers::onStoredCalls),
    MURMUR_OF_BINARY(
            "Hive hashes the unused end of a BINARY value's buffer too",
            it -> it.isCallOf("^murmur_hash") && it.expression().sql().matches(".*(bytes|binary|encode|unhex).*"),
            (it, hive) -> it.in(hive.alone(RightAnswers.withBinaryAsText(it.expression(), hive)))),
    NEGATIVE_ZERO_CONSTANT(
            "Hive's optimizer has no negative zero",
            it -> it.hive().equals("0.0") && it.expression().mayFold(),
            RightAnswers::onStoredOperands),
    MONTHS_BEFORE_1582(
            "Hive adds an interval of months in the Julian calendar there, though its dates are Gregorian",
            it -> it.isCallOf("\\{months}") && !it.anyOperand("NULL") && it.anyOperand("(0...|1[0-5]..)-\\d\\d-.*"),
            (it, hive) -> Optional.of(RightAnswers.plusInterval(it))),
    CONV_OF_LARGE_VALUE(
            "Hive's conv divides wrongly past 2^63, and prints a zero byte for a digit",
            it -> it.isCallOf("^conv") && it.hive().contains("\0"),
            RightAnswers::conv),
    PMOD_PAST_38_DIGITS(
            "Hive's pmod rounds its sum of remainder and divisor to 38 digits",
            it -> it.isCallOf("^pmod\\(\\{(decimal|exact)") && it.anyOperand(".*\\d{19}.*"),
            RightAnswers::exactly),
    LAST_PARTS_AFTER_LONG_DELIMITER(
            "Hive's substring_index, counting from the end, skips just one character of the delimiter",
            it -> it.isCallOf("^substring_index") && it.operand(1).startsWith("-"),
            RightAnswers::lastParts),
    LENGTH_OF_COMPUTED_TEXT(
            "Hive cuts what lower or upper lengthens to fit its CHAR or VARCHAR only once it has been written out",
            it -> it.isCallOf("^(lower|upper)\\(\\{fixed"),
            RightAnswers::writtenOut),
    TINY_DOUBLE_AS_DECIMAL(
            "Hive cannot read an exponent of three digits, so gives NULL for a DOUBLE that rounds to zero",
            it -> it.isCallOf("AS \\{decimal_type")
                    && it.anyOperand(".*E-\\d{3}")
                    && it.hive().equals("NULL"),
            (it, hive) -> RightAnswers.inItsType(BigDecimal.ZERO, it, hive)),
    PADDING_THROUGH_TWO_CASTS(
            "Hive's optimizer skips a cast from CHAR on the way to BINARY, and the padding stays",
            it -> it.isCallOf("AS binary") && it.expression().sql().startsWith("CAST(CAST("),
            RightAnswers::onStoredCalls),
    PADDING_OF_FOLDED_CHAR(
            "Hive's optimizer turns some CHAR constants into padded strings",
            it -> it.expression().operands().stream()
                            .anyMatch(operand -> operand.sql().contains("AS char(") && operand.mayFold())
                    && it.anyOperand(".* "),
            RightAnswers::onStoredCalls),
    INEXACT_QUOTIENT(
            "Hive rounds a long quotient twice, and does not round a constant operand to its type",
            it -> it.isCallOf(" / ")
                    && (it.hive().length() > 30
                            || it.expression().operands().stream().anyMatch(Expression::mayFold)),
            RightAnswers::exactly),
    SUM_ROUNDED_TWICE(
            "Hive rounds a sum to 38 digits, and then again to the places of its type",
            it -> it.isCallOf("\\{arithmetic}") && it.hive().length() > 30,
            RightAnswers::exactly),
    NULL_SAFE_EQUALITY_OF_NO_NUMBER(
            "Hive's <=> gives NULL for text that is no number",
            it -> it.expression().template().contains("<=>") && it.hive().equals("NULL"),
            (it, hive) -> RightAnswers.ifAnyIsNo(
                    it.isCallOf("time") ? hive.typeOf(it.operandSql(1)) : "double", "false", it, hive)),
    MONTHS_BEFORE_YEAR_1(
            "Hive's add_months drops the era",
            it -> it.isCallOf("^add_months")
                    && it.operand(0).matches("(-\\d{4}|000[0-2])-\\d\\d-\\d\\d.*")
                    && !it.anyOperand("NULL"),
            (it, hive) -> Optional.of(RightAnswers.addMonths(it))),
    NEGATIVE_ZERO_IN_LIST(
            "Hive's IN tells -0.0 from 0, though its = does not",
            it -> it.isCallOf(" IN ") && it.anyOperand("-0\\.0"),
            (it, hive) -> it.in(hive.alone(it.expression()
                    .with(i ->
                            it.operand(i).equals("-0.0") ? "abs(%s)".formatted(it.operandSql(i)) : it.operandSql(i))))),
    LIST_ROUNDED_TO_WIDE_DECIMAL(
            "Hive rounds the list to the places of a decimal of 38 digits, and finds 3 among 2.5",
            it -> it.isCallOf(" IN \\(1, 2\\.5, 7\\.0") && it.operand(0).equals("3"),
            (it, hive) -> RightAnswers.isAmong(it.operand(0), List.of("1", "2.5", "7.0"))),
    SCALE_OF_FOLDED_CONSTANT(
            "Hive's optimizer drops the zeros at the end of some decimal constants, and the result has other places",
            it -> differInPlaces(it) && it.expression().operands().stream().anyMatch(Expression::mayFold),
            RightAnswers::onStoredCalls),
    TRUNC_TO_A_DAY(
            "Hive's row mode gives NULL where its vectorized mode gives the day",
            it -> HiveEngine.CHOSEN == HiveVersion.V4_0
                    && it.isCallOf("^trunc")
                    && it.expression().sql().endsWith("'DD')"),
            (it, hive) -> it.in(hive.alone("date_add(%s, 0)".formatted(it.operandSql(0))))),
    TYPE_OF_FOLDED_CONSTANT(
            "Hive 2 and 3 give a computed constant the narrowest type that holds it, and a result has other places",
            it -> HiveEngine.CHOSEN != HiveVersion.V4_0
                    && (differInPlaces(it) || it.isCallOf("\\{arithmetic}| / "))
                    && it.expression().operands().stream().anyMatch(Expression::mayFold),
            RightAnswers::unfolded),
    LITERAL_THAT_IS_NO_NUMBER(
            "Hive 2's = gives false for a literal that is no number, but NULL for such text in a column",
            it -> HiveEngine.CHOSEN != HiveVersion.V4_0
                    && it.isCallOf("\\{compare}")
                    && it.anyOperand("x")
                    && it.expression().operands().stream().anyMatch(Expression::mayBeConstant),
            RightAnswers::onStoredOperands),
    ZERO_WITH_A_SIGN(
            "Hive 2's abs gives a zero that has a sign, and that differs from other zeros",
            it -> HiveEngine.CHOSEN != HiveVersion.V4_0
                    && it.anyOperand("-?0(\\.0+)?")
                    && it.expression().sql().contains("abs("),
            RightAnswers::onStoredCalls),
    ERA_OF_EARLY_DAY(
            "Hive 2 and 3 print a day before the year 1 without its era",
            it -> HiveEngine.CHOSEN != HiveVersion.V4_0 && it.hive().matches("\\d{4}-\\d\\d-\\d\\d.*"),
            RightAnswers::withEra),
    FIVE_DIGIT_YEAR(
            "Hive 2 prints a year of five digits without its sign, and repeats the last digit of the seconds",
            it -> HiveEngine.CHOSEN == HiveVersion.V2_3 && it.hive().matches("\\d{5}-\\d\\d-\\d\\d.*"),
            (it, hive) -> Optional.of("+" + it.hive().replaceFirst("(:\\d\\d:\\d\\d)\\d(\\.0$)?", "$1"))),
    ORDER_OF_FETCHED_MAP(
            "Hive 2 prints a computed map in the order of its hashes, but only if the query needs no job",
            it -> HiveEngine.CHOSEN == HiveVersion.V2_3 && it.isCallOf("^str_to_map"),
            RightAnswers::writtenOut),
    LIST_TYPED_BY_FIRST_ITEM(
            "Hive 3 converts a whole list to the type that suits its first item",
            it -> HiveEngine.CHOSEN == HiveVersion.V3_1 && it.isCallOf("^\\(\\{numeric} IN"),
            (it, hive) -> it.in(hive.alone(
                    "(%1$s = %2$s OR %1$s = %3$s)".formatted(it.operandSql(0), it.operandSql(1), it.operandSql(2))))),
    FIELDS_BEFORE_1582(
            "Hive 3 takes the fields of a Gregorian day from the Julian calendar",
            it -> HiveEngine.CHOSEN == HiveVersion.V3_1
                    && it.isCallOf("^(year|month|day|weekofyear|months_between|add_months)\\(")
                    && it.anyOperand(RightAnswers.EARLY_DAY),
            RightAnswers::inLaterYears),
    NAN_AS_UNKNOWN_CHARACTER(
            "Java 8, which Hive 2 and 3 run on, formats NaN as U+FFFD",
            it -> it.isCallOf("^format_number") && it.hive().equals("\uFFFD"),
            (it, hive) -> Optional.of("NaN")),
    NULLIF_UNLIKE_EQUALS(
            "Hive 3's nullif tells NaN from NaN, though its = does not",
            it -> it.isCallOf("^nullif\\(\\{real") && it.anyOperand("NaN"),
            (it, hive) ->
                    it.in(hive.alone("if(%1$s = %2$s, NULL, %1$s)".formatted(it.operandSql(0), it.operandSql(1))))),
    LONG_DECIMAL_AS_TEXT(
            "Hive 2 and 3 pass a decimal through DECIMAL(38,18) on its way to a STRING too",
            it -> it.anyOperand(RightAnswers.LONG_DECIMAL),
            (it, hive) -> RightAnswers.withLongDecimalsAsText(it, hive)),
    DISTURBED_BY_NEIGHBOURS(
            "One expression that Hive's optimizer cannot plan changes how Hive computes the others in its SELECT",
            it -> true,
            (it, hive) -> it.in(hive.alone(it.expression().sql()))),
    CHANGED_BY_OPTIMIZER(
            "An optimizer must not change an answer, so where Hive's does, the fault is Hive's",
            it -> true,
            (it, hive) -> it.in(hive.withoutOptimizer(it.expression().sql())));

    private final String reason;
    private final Predicate<Mismatch> applies;
    private final BiFunction<Mismatch, Witness, Optional<String>> right;

    Deliberate(String reason, Predicate<Mismatch> applies, BiFunction<Mismatch, Witness, Optional<String>> right) {
        this.reason = reason;
        this.applies = applies;
        this.right = right;
    }

    static Optional<Deliberate> explaining(Mismatch difference, Witness hive) {
        return Arrays.stream(values())
                .filter(rule -> rule.applies.test(difference)
                        && rule.right.apply(difference, hive).equals(Optional.of(difference.skep())))
                .findFirst();
    }

    /** What the rules that apply take for right, for the report of a difference that none excuses. */
    static List<String> expectations(Mismatch difference, Witness hive) {
        return Arrays.stream(values())
                .filter(rule -> rule.applies.test(difference))
                .map(rule ->
                        rule.name() + ": " + rule.right.apply(difference, hive).orElse("no value"))
                .toList();
    }

    private static boolean differInPlaces(Mismatch it) {
        return RightAnswers.number(it.hive())
                .flatMap(a -> RightAnswers.number(it.skep()).filter(b -> a.scale() != b.scale()))
                .isPresent();
    }

    @Override
    public String toString() {
        return name() + " (" + reason + ")";
    }
}
