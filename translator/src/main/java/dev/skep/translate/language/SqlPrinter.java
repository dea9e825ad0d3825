package dev.skep.translate.language;

import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.script.Variables;
import dev.skep.translate.plain.NeedsRuntime;
import dev.skep.translate.plain.RuntimeNeed;
import dev.skep.translate.plain.Stock;
import dev.skep.translate.sql.SqlQuery;
import dev.skep.translate.text.Doc;
import dev.skep.translate.text.Names;
import dev.skep.translate.text.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spark SQL, as {@code spark-sql -f} runs it. */
final class SqlPrinter implements Printer {
    @Override
    public String prelude(Set<RuntimeNeed> needs, List<ScriptParameter> parameters, String body) {
        List<String> lines = new ArrayList<>(List.of(comment("Under these settings Spark gives Hive's answers.")));
        Printer.settings(needs).forEach((key, value) -> lines.add(set(key, value)));
        if (needs.contains(RuntimeNeed.RUNTIME)) {
            lines.addAll(List.of(set(CATALOG_SETTING, CATALOG_CLASS), "CALL skep.start();"));
        }
        if (needs.contains(RuntimeNeed.JVM_IN_UTC)) {
            lines.addAll(List.of("", comment(ZONE_CHECK_REASON), statement(ZONE_CHECK)));
        }
        if (!parameters.isEmpty()) {
            lines.addAll(List.of("", comment("Spark would take a missing variable for empty text.")));
            parameters.forEach(parameter -> lines.add(check(parameter)));
        }
        return String.join("\n", lines);
    }

    private String check(ScriptParameter parameter) {
        Variables.Reference variable = parameter.variable();
        String option =
                switch (variable.namespace()) {
                    case HIVEVAR -> "-d ";
                    case HIVECONF -> "--hiveconf ";
                    case ENV, SYSTEM -> "the environment variable ";
                };
        String advice =
                option + variable.name() + " must give " + parameter.form().description();
        return statement(Doc.of(
                "SELECT raise_error(" + SqlText.string(advice) + ")",
                Doc.NEW_LINE,
                "WHERE '" + written(variable) + "' NOT RLIKE "
                        + SqlText.string("^(" + parameter.form().pattern() + ")$")));
    }

    @Override
    public String comment(String text) {
        // In Spark, a backslash at the end of a comment carries it over to the next line.
        return Printer.commentLines("--", text).replaceAll("(?m)\\\\$", "\\\\ --");
    }

    @Override
    public String statement(Doc sql) {
        return Doc.of(sql, ";").asSql();
    }

    @Override
    public String listing(Doc sql) {
        return statement(sql);
    }

    @Override
    public String query(Stock stock, Rel plan) {
        return statement(SqlQuery.of(stock, plan, null));
    }

    @Override
    public String insert(Stock stock, List<Insert> branches) {
        Optional<Doc> together = branches.size() == 1 || branches.stream().anyMatch(Insert::named)
                ? Optional.empty()
                : SqlQuery.multiInsert(
                        stock,
                        branches.stream().map(Insert::target).toList(),
                        branches.stream().map(Insert::rows).toList());
        return together.map(this::statement)
                .orElseGet(() -> branches.stream()
                        .map(branch -> statement(inSql(stock, branch)))
                        .collect(Collectors.joining("\n")));
    }

    static Doc inSql(Stock stock, Insert insert) {
        List<String> names = Names.distinct(
                insert.rows().columns().stream().map(Column::name).toList());
        return insert.named()
                ? Doc.of(insert.target(), Doc.NEW_LINE, SqlQuery.of(stock, insert.rows(), names))
                : SqlQuery.insert(stock, insert.target(), insert.rows());
    }

    @Override
    public String set(String key, String value) {
        if (value.contains("${") || !value.matches("[^`\\p{Cntrl}]*") || !key.matches("[\\w.:-]+")) {
            throw SkepException.unsupported(
                    Span.STATEMENT, "translating this setting, which Spark's SET would misread");
        }
        return "SET %s=%s;"
                .formatted(key, value.matches("[\\w.:/,=+ -]+") && !value.contains("--") ? value : "`" + value + "`");
    }

    @Override
    public String unset(String key) {
        return "RESET " + key + ";";
    }

    @Override
    public String shell(List<String> words) {
        throw new NeedsRuntime("Spark SQL cannot start a program");
    }

    @Override
    public String handOver(String hiveql, boolean hasRows) {
        // Spark joins literals that follow each other.
        List<Doc> lines = Stream.of(hiveql.split("(?<=\n)"))
                .map(line -> Doc.text(SqlText.string(line)))
                .toList();
        return statement(Doc.of("CALL skep.run", Doc.parenthesized(Doc.lines(lines))))
                + (hasRows ? "\nSELECT * FROM " + RESULT_VIEW + ";" : "");
    }

    @Override
    public String assign(Variables.Reference variable, String value) {
        return set((variable.namespace() == Variables.Namespace.HIVEVAR ? "hivevar:" : "") + variable.name(), value);
    }

    @Override
    public String withVariables(String code, Map<String, Variables.Reference> standIns) {
        String result = code;
        for (Map.Entry<String, Variables.Reference> entry : standIns.entrySet()) {
            result = result.replace(entry.getKey(), written(entry.getValue()));
        }
        return result;
    }

    private static String written(Variables.Reference variable) {
        Variables.Namespace namespace = variable.namespace();
        String prefix =
                namespace == Variables.Namespace.HIVEVAR ? "" : namespace.name().toLowerCase(Locale.ROOT) + ":";
        return "${" + prefix + variable.name() + "}";
    }
}
