package dev.skep.translation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.plan.spark.SparkVersion;
import dev.skep.translate.language.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** With SKEP_REWRITE=1 in the environment, this rewrites the translations. Read the diff. */
class GoldenFilesTest {
    @TestFactory
    Stream<DynamicTest> translations() {
        return Specimen.ALL.stream()
                .flatMap(sample -> Stream.of(Language.values())
                        .map(language -> DynamicTest.dynamicTest(
                                sample.name() + language.extension(), () -> check(sample, language))));
    }

    private static void check(Specimen sample, Language language) throws IOException {
        String code = sample.translated(language, SparkVersion.V4);
        if (System.getenv("SKEP_REWRITE") != null) {
            Files.writeString(sample.file(language.extension()), code);
        }
        assertThat(code).isEqualTo(Files.readString(sample.file(language.extension())));
    }
}
