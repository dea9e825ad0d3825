package dev.skep.translate.language;

import dev.skep.plan.spark.SparkVersion;
import dev.skep.script.Variables;
import java.util.Set;

/** What a script can be translated to. */
public enum Language {
    SPARK_SQL("spark-sql", ".sql"),
    PYSPARK("pyspark", ".py");

    private final String label;
    private final String extension;

    Language(String label, String extension) {
        this.label = label;
        this.extension = extension;
    }

    public String extension() {
        return extension;
    }

    /** @param variables those of the script that stay variables */
    public Printer printer(Set<Variables.Reference> variables, SparkVersion spark) {
        return this == SPARK_SQL ? new SqlPrinter() : new PythonPrinter(variables, spark);
    }

    @Override
    public String toString() {
        return label;
    }
}
