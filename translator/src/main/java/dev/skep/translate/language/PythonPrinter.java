package dev.skep.translate.language;

import dev.skep.plan.Rel;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.script.Variables;
import dev.skep.translate.plain.RuntimeNeed;
import dev.skep.translate.plain.Stock;
import dev.skep.translate.python.OnlyInSql;
import dev.skep.translate.python.PythonQuery;
import dev.skep.translate.sql.SqlQuery;
import dev.skep.translate.text.Doc;
import dev.skep.translate.text.PythonText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A PySpark program, as spark-submit runs it. */
final class PythonPrinter implements Printer {
    /** A string, a comment, or a number. */
    private static final Pattern TOKEN = Pattern.compile(
            "\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|#.*|\\b\\d+(?:\\.0)?\\b");

    private final Set<String> reserved;
    private final SparkVersion spark;

    PythonPrinter(Set<Variables.Reference> variables, SparkVersion spark) {
        this.spark = spark;
        this.reserved = variables.stream().map(PythonPrinter::identifier).collect(Collectors.toSet());
    }

    @Override
    public String prelude(Set<RuntimeNeed> needs, List<ScriptParameter> parameters, String body) {
        return new PythonPrelude(this, spark, needs, parameters, body).text();
    }

    @Override
    public String comment(String text) {
        return Printer.commentLines("#", text);
    }

    @Override
    public String statement(Doc sql) {
        return "spark.sql(" + PythonText.block(sql.asSql()) + ")";
    }

    @Override
    public String listing(Doc sql) {
        return "show(" + statement(sql) + ")";
    }

    @Override
    public String query(Stock stock, Rel plan) {
        return inDataFrames(stock, query -> query.show(plan), () -> listing(SqlQuery.of(stock, plan, null)));
    }

    @Override
    public String insert(Stock stock, List<Insert> branches) {
        return inDataFrames(
                stock,
                query -> branches.forEach(branch -> insert(query, branch)),
                () -> branches.stream()
                        .map(branch -> statement(SqlPrinter.inSql(stock, branch)))
                        .collect(Collectors.joining("\n")));
    }

    private void insert(PythonQuery query, Insert branch) {
        if (branch.wholeTable() != null) {
            query.insertInto(branch.rows(), branch.wholeTable(), branch.overwrite());
        } else {
            String view = query.view(branch.rows());
            query.add(Doc.text(comment(
                    "A DataFrame's writer cannot name " + (branch.named() ? "Hive's formats." : "one partition."))));
            query.add(Doc.text(statement(Doc.of(branch.target(), " TABLE ", view))));
        }
    }

    private String inDataFrames(Stock stock, Consumer<PythonQuery> print, Supplier<String> inSql) {
        PythonQuery query = new PythonQuery(stock, reserved);
        try {
            print.accept(query);
            return query.statements().asPython();
        } catch (OnlyInSql e) {
            return comment("The DataFrame API%s has no %s."
                            .formatted(spark == SparkVersion.V4 ? "" : " of Spark " + spark, e.getMessage()))
                    + "\n" + inSql.get();
        }
    }

    @Override
    public String set(String key, String value) {
        return "spark.conf.set(%s, %s)".formatted(PythonText.string(key), PythonText.string(value));
    }

    @Override
    public String unset(String key) {
        return "spark.conf.unset(%s)".formatted(PythonText.string(key));
    }

    @Override
    public String shell(List<String> words) {
        return words.stream()
                .map(PythonText::string)
                .collect(Collectors.joining(", ", "subprocess.run([", "], check=True)"));
    }

    @Override
    public String handOver(String hiveql, boolean hasRows) {
        return "hive(" + PythonText.block(hiveql) + ")"
                + (hasRows ? "\nshow(spark.table(\"" + RESULT_VIEW + "\"))" : "");
    }

    @Override
    public String assign(Variables.Reference variable, String value) {
        return identifier(variable) + " = " + PythonText.string(value);
    }

    static String identifier(Variables.Reference variable) {
        return PythonText.identifier(variable.name().toLowerCase(Locale.ROOT));
    }

    @Override
    public String withVariables(String code, Map<String, Variables.Reference> standIns) {
        return TOKEN.matcher(code)
                .replaceAll(match -> Matcher.quoteReplacement(withVariables(standIns, match.group())));
    }

    /** Variables are strings, as in Hive. */
    private static String withVariables(Map<String, Variables.Reference> standIns, String token) {
        boolean quoted = token.startsWith("\"");
        String result = quoted ? token.replace("{", "{{").replace("}", "}}") : token;
        for (Map.Entry<String, Variables.Reference> entry : standIns.entrySet()) {
            String standIn = entry.getKey();
            String name = identifier(entry.getValue());
            if (token.equals('"' + standIn + '"')) {
                return name;
            } else if (token.equals(standIn) || token.equals(standIn + ".0")) {
                return (token.equals(standIn) ? "int(" : "float(") + name + ")";
            }
            result = result.replace(standIn, "{" + name + "}");
        }
        return standIns.keySet().stream().noneMatch(token::contains) ? token : (quoted ? "f" : "") + result;
    }
}
