package dev.skep.differential;

import dev.skep.testing.HiveVersion;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out the right value where Hive's is wrong: from the operands with the JDK's arithmetic, or from Hive's answer to
 * a question that means the same. Nothing here uses Skep's code or Skep's value. An empty result excuses nothing.
 */
final class RightAnswers {
    static final String LONG_DECIMAL = "-?\\d{21,}.*|-?\\d+\\.\\d{19,}";
    static final String EARLY_DAY = "(\\d{1,3}|0\\d{3}|1[0-5]\\d\\d)-\\d+-\\d+( .*)?";

    private static final String NULL = "NULL";
    private static final Pattern LONG_YEAR =
            Pattern.compile("([+-]\\d{4,})(-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d)([\\d:]+)");
    private static final Pattern DECIMAL_TYPE = Pattern.compile("decimal\\((\\d+),(\\d+)\\)");

    private RightAnswers() {}

    static Optional<String> onStoredCalls(Mismatch it, Witness hive) {
        return it.in(
                hive.onStored(it.expression(), operand -> !operand.operands().isEmpty()));
    }

    static Optional<String> onStoredOperands(Mismatch it, Witness hive) {
        return it.in(hive.onStored(it.expression(), operand -> true));
    }

    static Optional<String> writtenOut(Mismatch it, Witness hive) {
        return it.in(hive.writtenOut(it.expression().sql()));
    }

    /** Whether an operand that is not NULL becomes NULL when Hive casts it. */
    static boolean isNo(String type, int position, Mismatch it, Witness hive) {
        return !it.operand(position).equals(NULL)
                && it.in(hive.alone("CAST(%s AS %s)".formatted(it.operandSql(position), type)))
                        .equals(Optional.of(NULL));
    }

    /** The value, if some operand cannot be read as the type. */
    static Optional<String> ifAnyIsNo(String type, String value, Mismatch it, Witness hive) {
        return Optional.of(value)
                .filter(any -> IntStream.range(0, it.operands().size()).anyMatch(i -> isNo(type, i, it, hive)));
    }

    static Optional<String> between(Mismatch it, Witness hive) {
        boolean outside = Stream.of(" >= " + it.operandSql(1), " <= " + it.operandSql(2))
                .map(bound -> it.in(hive.alone("(" + it.operandSql(0) + bound + ")")))
                .anyMatch(Optional.of("false")::equals);
        return Optional.of(outside ? String.valueOf(it.isCallOf("NOT BETWEEN")) : NULL);
    }

    /** Hive repeats as many characters as the year has beyond four. */
    static String withoutRepeatedSeconds(String value) {
        return LONG_YEAR
                .matcher(value)
                .replaceAll(time -> time.group(3).length() == time.group(1).length() - 4 ? "$1$2" : "$0");
    }

    static String difference(Mismatch it) {
        Duration apart = Duration.between(instant(it.operand(1)), instant(it.operand(0)));
        Duration size = apart.abs();
        return String.format(
                Locale.ROOT,
                "%s%d %02d:%02d:%02d.%09d",
                apart.isNegative() ? "-" : "",
                size.toDays(),
                size.toHoursPart(),
                size.toMinutesPart(),
                size.toSecondsPart(),
                size.toNanosPart());
    }

    static String plusInterval(Mismatch it) {
        int clock = it.isCallOf("^\\(\\{months}") ? 1 : 0;
        String interval = it.operand(1 - clock);
        String[] parts = interval.replaceFirst("^-", "").split("-", -1);
        long months = 12 * Long.parseLong(parts[0]) + Long.parseLong(parts[1]);
        boolean back = interval.startsWith("-") != it.isCallOf(" - ");
        return time(it.operand(clock)).toLocalDate().plusMonths(back ? -months : months)
                + withoutRepeatedSeconds(it.operand(clock)).replaceFirst("^\\S+", "");
    }

    /** Only if the result lies before the year 1. */
    static Optional<String> plusSecondsBeforeYear1(Mismatch it) {
        Duration size = Duration.parse(it.operand(1).replaceFirst("^(-?)(\\d+) (..):(..):(.*)", "$1P$2DT$3H$4M$5S"));
        LocalDateTime end = time(it.operand(0)).plus(it.isCallOf(" - ") ? size.negated() : size);
        return Optional.of(end)
                .filter(time -> time.getYear() < 1)
                .map(time -> time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time));
    }

    static String addMonths(Mismatch it) {
        LocalDate start = time(it.operand(0)).toLocalDate();
        LocalDate end = start.plusMonths(Long.parseLong(it.operand(1)));
        return (start.getDayOfMonth() == start.lengthOfMonth() ? end.with(TemporalAdjusters.lastDayOfMonth()) : end)
                + it.hive().replaceFirst("^\\S+", "");
    }

    /** The Gregorian calendar repeats every 400 years, so Hive is asked about the same days 2,000 years later. */
    static Optional<String> inLaterYears(Mismatch it, Witness hive) {
        IntPredicate isEarly = i -> it.operand(i).matches(EARLY_DAY);
        Optional<String> later = it.in(hive.alone(it.expression()
                .with(i -> isEarly.test(i) ? "'" + yearsLater(it.operand(i).strip(), 2000) + "'" : it.operandSql(i))));
        return later.map(value -> {
            if (value.equals(NULL) || it.isCallOf("^(month|day|weekofyear)\\(")) {
                return value;
            } else if (it.isCallOf("^months_between")) {
                int months = (isEarly.test(1) ? 24_000 : 0) - (isEarly.test(0) ? 24_000 : 0);
                return String.valueOf(
                        new BigDecimal(value).add(BigDecimal.valueOf(months)).doubleValue());
            }
            return it.isCallOf("^year") ? String.valueOf(Integer.parseInt(value) - 2000) : yearsLater(value, -2000);
        });
    }

    private static String yearsLater(String time, int years) {
        int end = time.indexOf('-', 1);
        return "%04d".formatted(Integer.parseInt(time.substring(0, end)) + years) + time.substring(end);
    }

    /** Hive 2's timestamps are those of java.sql, in the JVM's zone. */
    private static Instant instant(String text) {
        return HiveEngine.CHOSEN == HiveVersion.V2_3
                ? Timestamp.valueOf(time(text)).toInstant()
                : time(text).toInstant(ZoneOffset.UTC);
    }

    private static LocalDateTime time(String text) {
        String clean = withoutRepeatedSeconds(text);
        return clean.contains(" ")
                ? LocalDateTime.parse(clean.replace(' ', 'T'))
                : LocalDate.parse(clean, DateTimeFormatter.ISO_LOCAL_DATE).atStartOfDay();
    }

    static Optional<String> nullIf(Mismatch it) {
        return number(it.operand(0))
                .flatMap(a -> number(it.operand(1)).map(b -> a.compareTo(b) == 0 ? NULL : it.operand(0)));
    }

    static Optional<String> isAmong(String value, List<String> list) {
        return number(value)
                .map(x -> String.valueOf(list.stream().anyMatch(item -> x.compareTo(new BigDecimal(item)) == 0)));
    }

    /** Text becomes the nearest FLOAT or DOUBLE, so Hive is asked with each decimal passed through text. Without the concatenation, its optimizer would merge the two casts. */
    static Optional<String> withNearestDoubles(Mismatch it, Witness hive) {
        if (it.isCallOf("^sign")) {
            return number(it.operand(0)).map(x -> String.valueOf(x.signum()));
        }
        List<String> types = IntStream.range(0, it.operands().size())
                .mapToObj(i -> hive.typeOf(it.operandSql(i)))
                .toList();
        String result = hive.typeOf(it.expression().sql());
        boolean single = result.equals("float")
                || (result.equals("boolean")
                        && types.contains("float")
                        && types.stream().noneMatch(type -> type.matches("double|string|.*char.*")));
        return it.in(hive.alone(it.expression()
                .with(i -> types.get(i).startsWith("decimal")
                        ? "CAST(concat(%s, '') AS %s)".formatted(it.operandSql(i), single ? "float" : "double")
                        : it.operandSql(i))));
    }

    /** For a form that takes any value as text. The function concat keeps every digit. */
    static Optional<String> withLongDecimalsAsText(Mismatch it, Witness hive) {
        return it.isCallOf("\\{(printable|primitive)}")
                ? it.in(hive.alone(it.expression()
                        .with(i -> (it.operand(i).matches(LONG_DECIMAL) ? "concat(%s, '')" : "%s")
                                .formatted(it.operandSql(i)))))
                : Optional.empty();
    }

    /** The exact result of + - * / or pmod, rounded once to the type that Hive gives it. */
    static Optional<String> exactly(Mismatch it, Witness hive) {
        return number(it.operand(0))
                .flatMap(a -> number(it.operand(1)).flatMap(b -> calculate(it.expression(), a, b)))
                .flatMap(exact -> inItsType(exact, it, hive));
    }

    private static Optional<BigDecimal> calculate(Expression call, BigDecimal a, BigDecimal b) {
        Optional<BigDecimal> divisor = Optional.of(b).filter(value -> value.signum() != 0);
        return switch (call.with(i -> "")) {
            case "( + )" -> Optional.of(a.add(b));
            case "( - )" -> Optional.of(a.subtract(b));
            case "( * )" -> Optional.of(a.multiply(b));
            case "( / )" -> divisor.map(by -> a.divide(by, 100, RoundingMode.DOWN));
            case "pmod(, )" -> divisor.map(by -> a.remainder(by).add(by).remainder(by));
            default -> Optional.empty();
        };
    }

    static Optional<String> inItsType(BigDecimal exact, Mismatch it, Witness hive) {
        Matcher type = DECIMAL_TYPE.matcher(hive.typeOf(it.expression().sql()));
        if (!type.matches()) {
            return Optional.empty();
        }
        BigDecimal rounded = exact.setScale(Integer.parseInt(type.group(2)), RoundingMode.HALF_UP);
        return Optional.of(rounded.precision() > Integer.parseInt(type.group(1)) ? NULL : rounded.toPlainString());
    }

    static Optional<BigDecimal> number(String text) {
        return Optional.of(text)
                .filter(plain -> plain.matches("-?\\d+(\\.\\d+)?"))
                .map(BigDecimal::new);
    }

    /** Hive divides rightly by 16, so its hexadecimal digits are converted. */
    static Optional<String> conv(Mismatch it, Witness hive) {
        int last = it.operands().size() - 1;
        int base = Integer.parseInt(it.operand(last));
        return it.in(hive.alone(it.expression().with(i -> i < last ? it.operandSql(i) : base < 0 ? "-16" : "16")))
                .filter(digits -> digits.matches("-?\\p{XDigit}+"))
                .map(digits ->
                        new BigInteger(digits, 16).toString(Math.abs(base)).toUpperCase(Locale.ROOT));
    }

    /** The form's delimiter is the column s2. */
    static Optional<String> lastParts(Mismatch it, Witness hive) {
        return it.in(hive.alone("s2")).filter(delimiter -> !delimiter.isEmpty()).map(delimiter -> {
            // A CHAR is printed with padding that the function does not see.
            String text = it.in(hive.alone("concat(%s, '')".formatted(it.operandSql(0))))
                    .orElse("");
            int at = text.length();
            for (int left = -Integer.parseInt(it.operand(1)); left > 0 && at >= 0; left--) {
                at = text.lastIndexOf(delimiter, at - 1);
            }
            return at < 0 ? text : text.substring(at + delimiter.length());
        });
    }

    /** Hive 2 and 3 print a selected constant without the zeros at the end of its fraction. Every column has a NULL. */
    static Optional<String> unfolded(Mismatch it, Witness hive) {
        Engine.Answer answer = hive.alone(withoutFolding(it.expression()));
        boolean constant = answer.values().stream().distinct().count() == 1;
        return it.in(answer)
                .map(value -> number(value)
                        .filter(any ->
                                constant && hive.typeOf(it.expression().sql()).startsWith("decimal"))
                        .map(decimal -> decimal.stripTrailingZeros().toPlainString())
                        .orElse(value));
    }

    /** Each literal that is cast, a decimal, a numeral or a boolean becomes an expression of its type whose value is not known before the query runs. */
    private static String withoutFolding(Expression expression) {
        return expression.with(i -> {
            Expression operand = expression.operands().get(i);
            boolean hides = operand.sql().matches("-?\\d+(\\.\\d+|BD)|'[\\d.]+'|true|false")
                    || (operand.isLiteral() && expression.form().startsWith("CAST"));
            return hides ? "if(rand() < 2, %s, NULL)".formatted(operand.sql()) : withoutFolding(operand);
        });
    }

    /** Hive still counts rightly how far away the day is. */
    static Optional<String> withEra(Mismatch it, Witness hive) {
        return it.in(hive.alone("datediff(%s, '0001-01-01') < 0"
                        .formatted(it.expression().sql())))
                .filter("true"::equals)
                .map(early -> 1 - Integer.parseInt(it.hive().substring(0, 4)))
                .map(year -> (year < 0 ? "-" : "")
                        + "%04d".formatted(-year)
                        + it.hive().substring(4));
    }

    /** A string has the hash of its bytes. */
    static String withBinaryAsText(Expression expression, Witness hive) {
        if (expression.form().matches("(murmur_hash|struct)\\(.*")) {
            return expression.with(i -> withBinaryAsText(expression.operands().get(i), hive));
        }
        return hive.typeOf(expression.sql()).equals("binary")
                ? "CAST(%s AS string)".formatted(expression.sql())
                : expression.sql();
    }
}
