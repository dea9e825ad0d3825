package dev.skep.translate.language;

import dev.skep.plan.spark.SparkVersion;
import dev.skep.script.Variables;
import dev.skep.translate.plain.RuntimeNeed;
import dev.skep.translate.text.Doc;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The imports, parameters, session and helpers that a PySpark program's body uses. */
record PythonPrelude(
        Printer printer, SparkVersion spark, Set<RuntimeNeed> needs, List<ScriptParameter> parameters, String body) {
    private static final String SHOW = """
            def show(frame: DataFrame) -> None:
                \"""Prints every row, where DataFrame.show stops at 20.\"""
                names = [f"c{i}" for i in range(len(frame.columns))]
                # Spark makes the text, since Python would move timestamps to its own zone.
                cells = [f"nvl(string({name}), 'NULL')" for name in names]
                for row in frame.toDF(*names).selectExpr(*cells).toLocalIterator():
                    print(*row, sep="\\t")""";

    private static final String SHOW_ANY_TYPE = """
            def as_text(value: Column, kind: T.DataType, nested: bool = False) -> Column:
                \"""A value as Hive prints it.\"""
                text = value.cast("string")
                if isinstance(kind, T.ArrayType):
                    items = F.transform(value, lambda item: as_text(item, kind.elementType, True))
                    text = F.format_string("[%s]", F.concat_ws(",", items))
                elif isinstance(kind, T.MapType):
                    keys = F.transform(F.map_keys(value), lambda key: as_text(key, kind.keyType, True))
                    items = F.transform(F.map_values(value), lambda item: as_text(item, kind.valueType, True))
                    pairs = F.zip_with(keys, items, lambda key, item: F.concat_ws(":", key, item))
                    text = F.format_string("{%s}", F.concat_ws(",", pairs))
                elif isinstance(kind, T.StructType):
                    fields = [
                        F.concat(F.lit(f'"{f.name.lower()}":'), as_text(value[f.name], f.dataType, True))
                        for f in kind
                    ]
                    text = F.format_string("{%s}", F.concat_ws(",", *fields))
                elif isinstance(kind, T.DecimalType):
                    noise = r",|(\\.\\d*[1-9])0*$|\\.0*$" if nested else "(),"
                    text = F.regexp_replace(F.format_number(value, kind.scale), noise, "$1")
                elif isinstance(kind, T.YearMonthIntervalType):
                    text = F.regexp_extract(text, "'(.*)'", 1)
                elif isinstance(kind, T.DayTimeIntervalType):
                    nanos = F.rpad(F.regexp_extract(text, r"\\.(\\d+)", 1), 9, "0")
                    text = F.concat_ws(".", F.regexp_extract(text, "'([^.']*)", 1), nanos)
                elif nested and isinstance(kind, (T.StringType, T.DateType, T.TimestampType, T.TimestampNTZType)):
                    text = F.btrim(F.to_json(F.array(text)), F.lit("[]"))
                return F.when(value.isNull(), "null" if nested else "NULL").otherwise(text)


            def show(frame: DataFrame) -> None:
                \"""Prints every row, where DataFrame.show stops at 20.\"""
                frame = frame.toDF(*(f"c{i}" for i in range(len(frame.columns))))
                cells = [as_text(F.col(column.name), column.dataType) for column in frame.schema]
                for row in frame.select(*cells).toLocalIterator():
                    print(*row, sep="\\t")""";

    private static final String HIVE = """
            def hive(statement: str) -> None:
                \"""Has skep.jar run one HiveQL statement.\"""
                %s""";

    String text() {
        List<String> helpers = new ArrayList<>();
        if (uses("show(")) {
            helpers.add(showsAnyType() ? SHOW_ANY_TYPE : SHOW);
        }
        if (uses("hive(")) {
            helpers.add(HIVE.formatted(
                    hasProcedures() ? "spark.sql(\"CALL skep.run(?)\", [statement])" : "_skep.run(statement)"));
        }
        String setup = Stream.of(imports(), parameterLines(), session())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
        return helpers.isEmpty() ? setup : setup + "\n\n\n" + String.join("\n\n\n", helpers) + "\n";
    }

    private boolean hasProcedures() {
        return spark != SparkVersion.V3_5;
    }

    /** Of a query that is handed to the runtime, the types are not known here. */
    private boolean showsAnyType() {
        return uses("show(") && (needs.contains(RuntimeNeed.HIVE_LAYOUT) || uses(Printer.RESULT_VIEW));
    }

    private boolean uses(String code) {
        return Pattern.compile("\\b" + Pattern.quote(code)).matcher(body).find();
    }

    private String imports() {
        List<String> lines = new ArrayList<>();
        if (!parameters.isEmpty()) {
            lines.add("import argparse");
            if (parameters.stream().anyMatch(PythonPrelude::isInEnvironment)) {
                lines.add("import os");
            }
            lines.add("import re");
        }
        if (uses("subprocess.run(")) {
            lines.add("import subprocess");
        }
        if (uses("Decimal(")) {
            lines.add("from decimal import Decimal");
        }
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.add("from pyspark.sql import " + (showsAnyType() ? "Column, " : "") + (uses("show(") ? "DataFrame, " : "")
                + "SparkSession" + (uses("Window") ? ", Window" : ""));
        if (uses("F") || showsAnyType()) {
            lines.add("from pyspark.sql import functions as F");
        }
        if (showsAnyType()) {
            lines.add("from pyspark.sql import types as T");
        }
        return String.join("\n", lines);
    }

    private static boolean isInEnvironment(ScriptParameter parameter) {
        return parameter.variable().namespace() == Variables.Namespace.ENV;
    }

    private String parameterLines() {
        if (parameters.isEmpty()) {
            return "";
        }
        List<String> declarations = new ArrayList<>(List.of("parser = argparse.ArgumentParser()"));
        List<String> readings = new ArrayList<>(List.of("arguments = parser.parse_args()"));
        for (ScriptParameter parameter : parameters) {
            String name = parameter.variable().name();
            String variable = PythonPrinter.identifier(parameter.variable());
            if (isInEnvironment(parameter)) {
                readings.add("%s = os.environ.get(\"%s\", \"\")".formatted(variable, name));
            } else {
                String destination = variable.equals(name) ? "" : ", dest=\"" + variable + "\"";
                declarations.add("parser.add_argument(\"--%s\"%s, required=True)".formatted(name, destination));
                readings.add("%s = arguments.%s".formatted(variable, variable));
            }
            readings.add("if not re.fullmatch(r\"%s\", %s):"
                    .formatted(parameter.form().pattern(), variable));
            readings.add("    parser.error(\"%s must be %s\")"
                    .formatted(name, parameter.form().description()));
        }
        declarations.addAll(readings);
        return String.join("\n", declarations);
    }

    private String session() {
        List<String> lines = new ArrayList<>(List.of(
                "spark = SparkSession.builder.enableHiveSupport().getOrCreate()",
                printer.comment("Under these settings Spark gives Hive's answers.")));
        Printer.settings(needs).forEach((key, value) -> lines.add(printer.set(key, value)));
        if (needs.contains(RuntimeNeed.RUNTIME) && hasProcedures()) {
            lines.add(printer.set(Printer.CATALOG_SETTING, Printer.CATALOG_CLASS));
            lines.add(printer.statement(Doc.text("CALL skep.start()")));
        } else if (needs.contains(RuntimeNeed.RUNTIME)) {
            lines.add("_skep = spark._jvm.dev.skep.SkepRuntime(spark._jsparkSession)");
        }
        if (needs.contains(RuntimeNeed.JVM_IN_UTC)) {
            lines.addAll(List.of(
                    printer.comment(Printer.ZONE_CHECK_REASON), printer.statement(Printer.ZONE_CHECK) + ".collect()"));
        }
        return String.join("\n", lines);
    }
}
