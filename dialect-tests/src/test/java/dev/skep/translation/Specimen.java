package dev.skep.translation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.dryrun.OfflineCatalog;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.testing.Project;
import dev.skep.translate.Translator;
import dev.skep.translate.language.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** NAME.hql, its translations NAME.sql and NAME.py, and in NAME.out what Hive printed under {@link #VARIABLES}. */
record Specimen(String name) {
    static final List<Specimen> ALL = Stream.of("daily_report", "keys", "shapes", "text", "workarounds", "with_runtime")
            .map(Specimen::new)
            .toList();

    static final Map<String, String> VARIABLES = Map.of("db", "shop", "day", "2024-03-01", "top", "2");

    /** Other values than the code is run with, so that it is right only if the variables stayed variables. */
    private static final Map<String, String> EXAMPLES = Map.of("db", "example", "day", "1999-12-31", "top", "100");

    String translated(Language language, SparkVersion spark) throws IOException {
        Translator.Options options =
                new Translator.Options(language, needsRuntime(), Map.of(), Set.of(), EXAMPLES, spark);
        Translator.Translation translation = new Translator(options, new OfflineCatalog())
                .translate(name + ".hql", Files.readAllBytes(file(".hql")));
        assertThat(translation.problems()).isEmpty();
        return translation.code();
    }

    boolean needsRuntime() {
        return name.equals("with_runtime");
    }

    Path file(String extension) {
        return Project.ROOT.resolve("dialect-tests/translations").resolve(name + extension);
    }

    static List<String> hivesRows(List<Specimen> samples) throws IOException {
        List<String> rows = new ArrayList<>();
        for (Specimen sample : samples) {
            rows.addAll(Files.readAllLines(sample.file(".out")));
        }
        return rows;
    }
}
