package dev.skep.translate.language;

import dev.skep.plan.Rel;
import dev.skep.plan.spark.Spark;
import dev.skep.script.Variables;
import dev.skep.translate.plain.RuntimeNeed;
import dev.skep.translate.plain.Stock;
import dev.skep.translate.text.Doc;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each method gives whole lines of code, without the last line break. */
public interface Printer {
    String CATALOG_SETTING = "spark.sql.catalog.skep";
    String CATALOG_CLASS = "dev.skep.SkepCatalog";

    /** The temporary view in which {@code skep.run} leaves a statement's rows. */
    String RESULT_VIEW = "skep_result";

    /** Fails unless the JVM that reads the tables is in UTC. */
    Doc ZONE_CHECK = Doc.of(
            "SELECT raise_error('start Spark with -Duser.timezone=UTC on the driver and executors')",
            Doc.NEW_LINE,
            "WHERE java_method('java.time.ZoneId', 'systemDefault') NOT RLIKE '^(Etc/)?(UTC|GMT)$'");

    String ZONE_CHECK_REASON = "Spark reads and writes the timestamps of Hive tables in the zone of its JVM.";

    /** What comes before the first statement. */
    String prelude(Set<RuntimeNeed> needs, List<ScriptParameter> parameters, String body);

    String comment(String text);

    String statement(Doc sql);

    /** A statement whose rows are shown. */
    String listing(Doc sql);

    String query(Stock stock, Rel plan);

    String insert(Stock stock, List<Insert> branches);

    String set(String key, String value);

    String unset(String key);

    String shell(List<String> words);

    /** Gives HiveQL to Skep's jar. */
    String handOver(String hiveql, boolean hasRows);

    String assign(Variables.Reference variable, String value);

    /** Puts each variable where the code has its stand-in. */
    String withVariables(String code, Map<String, Variables.Reference> standIns);

    /** The settings under which printed code means what the script meant. */
    static Map<String, String> settings(Set<RuntimeNeed> needs) {
        Map<String, String> settings = new LinkedHashMap<>();
        Stream.of("spark.sql.ansi.enabled", "spark.sql.session.timeZone", "spark.sql.mapKeyDedupPolicy")
                .forEach(key -> settings.put(key, Objects.requireNonNull(Spark.ASSUMED_SETTINGS.get(key))));
        if (needs.contains(RuntimeNeed.DYNAMIC_PARTITIONS)) {
            settings.put("hive.exec.dynamic.partition.mode", "nonstrict");
            settings.put("spark.sql.sources.partitionOverwriteMode", "dynamic");
        }
        if (needs.contains(RuntimeNeed.NOT_IN_SUBQUERY)) {
            // Without ANSI mode, NULL would otherwise not be NOT IN a subquery of no rows.
            settings.put("spark.sql.legacy.nullInEmptyListBehavior", "false");
        }
        return settings;
    }

    /** Line comments that no character of the text can end early. */
    static String commentLines(String start, String text) {
        return Stream.of(text.split("\\R", -1))
                .map(line -> line.replaceAll("[\\p{Cntrl}&&[^\t]]", " "))
                // A ruler of dashes stays one line of dashes.
                .map(line -> (start
                                + (line.startsWith("-") && start.endsWith("-") && !line.startsWith("- ") ? "" : " ")
                                + line)
                        .stripTrailing())
                .collect(Collectors.joining("\n"));
    }
}
