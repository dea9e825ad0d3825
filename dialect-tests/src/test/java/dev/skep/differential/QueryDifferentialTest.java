package dev.skep.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.HiveVersion;
import dev.skep.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random joins, groups, windows, sets, subqueries and sorts over every type of key, on Skep and on Hive. */
@Tag("external")
class QueryDifferentialTest {
    /** Hive's joins by bucket lose rows. */
    private static final List<String> WITHOUT_BUCKET_JOINS =
            List.of("SET hive.convert.join.bucket.mapjoin.tez=false", "SET hive.auto.convert.sortmerge.join=false");

    @Test
    void skepGivesTheRowsThatHiveDoes(@TempDir Path folder) throws IOException {
        QueryTrial trial = new QueryTrial(
                "queries-hive.txt",
                Stream.of(TypedColumn.values())
                        .filter(column -> column.isIn(HiveEngine.CHOSEN))
                        .toList());
        List<String> tables = trial.tables().inHiveQl(folder.resolve("seed"));
        try (HiveEngine hive = new HiveEngine(HiveEngine.CHOSEN, folder.resolve("hive"));
                Warehouse warehouse = new Warehouse(HiveEngine.CHOSEN.settings())) {
            Engine skep = Engine.of(warehouse);
            for (Engine engine : List.of(skep, hive)) {
                engine.prepare(WITHOUT_BUCKET_JOINS);
                engine.prepare(List.of("SET hive.exec.dynamic.partition.mode=nonstrict"));
                engine.prepare(tables);
            }
            // Hive loses rows when it turns NOT EXISTS into an anti join.
            if (HiveEngine.CHOSEN == HiveVersion.V4_0) {
                hive.prepare(List.of("SET hive.auto.convert.anti.join=false"));
            }
            assertThat(trial.run(80, skep, hive, QueryWording.HIVE))
                    .as("the share of queries that Hive answers")
                    .isGreaterThan(0.8);
        }
    }
}
