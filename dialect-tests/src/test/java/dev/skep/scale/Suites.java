package dev.skep.scale;

import dev.skep.testing.Project;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes a benchmark as two suites for tools/bench: one reads its text files, and one copies them to Parquet first. */
final class Suites {
    private final Path folder;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder parquet = new StringBuilder();

    /** @param name that of a folder in dialect-tests/target */
    Suites(String name) {
        this.folder = Project.ROOT.resolve("dialect-tests/target").resolve(name);
    }

    /** The scale factor, which {@code -Dscale} gives. */
    static double scale() {
        return Double.parseDouble(System.getProperty("scale", "1"));
    }

    Path folder() {
        return folder;
    }

    /** Declares a table, and opens the file for its rows, whose fields are separated by bars. */
    Writer table(String name, String columns) throws IOException {
        Path data = Files.createDirectories(folder.resolve("data").resolve(name));
        String definition =
                "(%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '%s';\n".formatted(columns, data);
        text.append("CREATE EXTERNAL TABLE %s %s".formatted(name, definition));
        parquet.append(
                "CREATE EXTERNAL TABLE %1$s_text %2$sCREATE TABLE %1$s STORED AS PARQUET AS SELECT * FROM %1$s_text;\n"
                        .formatted(name, definition));
        return Files.newBufferedWriter(data.resolve("part-0"));
    }

    /** @param queries by the names of their workloads */
    void write(Map<String, String> queries) throws IOException {
        write("text", text, queries);
        write("parquet", parquet, queries);
    }

    private void write(String suite, CharSequence tables, Map<String, String> queries) throws IOException {
        Path workloads = Files.createDirectories(folder.resolve(suite).resolve("workloads"));
        Files.writeString(workloads.resolveSibling("tables.hql"), tables);
        for (Map.Entry<String, String> query : queries.entrySet()) {
            Files.writeString(workloads.resolve(query.getKey() + ".hql"), query.getValue());
        }
    }
}
