package dev.skep.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample notebook, executed by real Jupyter on real PySpark. */
@Tag("external")
class NotebookTest {
    @Test
    void runsTheSample(@TempDir Path folder) throws IOException {
        run(folder, Installed.PYTHON, Installed.JAR);
    }

    @Test
    void runsTheSampleOnSpark35(@TempDir Path folder) throws IOException {
        run(folder, Installed.PYSPARK_3_5, Installed.JAR_FOR_3_5);
    }

    private static void run(Path folder, Path pyspark, Path jar) throws IOException {
        Path notebook =
                Files.copy(Project.ROOT.resolve("samples/notebook/harvest.ipynb"), folder.resolve("harvest.ipynb"));
        ProcessBuilder jupyter = Installed.command(
                folder,
                Installed.PYTHON.resolve("bin/jupyter-nbconvert"),
                "--execute",
                "--to=markdown",
                "--no-input",
                "--stdout",
                notebook);
        jupyter.environment().put("SKEP_JAR", jar.toString());
        jupyter.environment()
                .put("PYTHONPATH", Installed.sparkHome(pyspark).getParent().toString());

        assertThat(Installed.output(jupyter))
                .containsSubsequence(
                        "|Alder |40.0 |",
                        "|Birch |12.0 |",
                        "|Clover|7.25 |",
                        "['Alder', 'Birch']",
                        "Row(kilos=7.25)",
                        "sql:1:8: UNKNOWN_COLUMN",
                        "did you mean 'kilos'?");
    }
}
