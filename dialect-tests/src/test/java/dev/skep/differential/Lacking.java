package dev.skep.differential;

import dev.skep.testing.HiveVersion;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The forms of the grammars that an older Hive refuses, and that are therefore not drawn for it. */
final class Lacking {
    private static final String BEFORE_4 = "\\{interval} AS string|to_epoch_milli|"
            + "array_(?!contains)|sinh|cosh|tanh| FORMAT |trim\\(BOTH|quote\\(|\\{ints} = |pair = |\\{date} \\+ coalesce";
    private static final String BEFORE_3 = BEFORE_4
            + "|IS (NOT )?(TRUE|FALSE)|DISTINCT FROM|LIKE A|murmur_hash|local time zone|width_bucket|add_months.*HH"
            + "|nullif|round\\(.*\\{count}|\\{timestamp}, \\{clock}";

    private static final Map<HiveVersion, Pattern> FORMS =
            Map.of(HiveVersion.V2_3, Pattern.compile(BEFORE_3), HiveVersion.V3_1, Pattern.compile(BEFORE_4));

    /** Letters that SimpleDateFormat does not have. */
    private static final Pattern PATTERNS = Pattern.compile("VV'|from_unixtime\\(i, '[eQ]'");

    private static final Map<HiveVersion, Pattern> QUERY_FORMS = Map.of(
            HiveVersion.V2_3,
            Pattern.compile(
                    "\\{quantified}|, (\\(SELECT|\\{subquery_value}|CASE WHEN \\{subquery_test})|ORDER BY (o\\.|count)"),
            HiveVersion.V3_1,
            Pattern.compile("\\{quantified}"));

    private Lacking() {}

    static boolean inQuery(HiveVersion version, Expression query) {
        return hasForm(QUERY_FORMS.get(version), query);
    }

    static boolean in(HiveVersion version, Expression expression) {
        return hasForm(FORMS.get(version), expression)
                || (FORMS.containsKey(version)
                        && PATTERNS.matcher(expression.sql()).find());
    }

    private static boolean hasForm(@Nullable Pattern forms, Expression expression) {
        return forms != null
                && expression
                        .withDescendants()
                        .anyMatch(part -> forms.matcher(part.form()).find());
    }
}
