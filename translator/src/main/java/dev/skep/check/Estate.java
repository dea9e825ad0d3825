package dev.skep.check;

import dev.skep.catalog.Catalog;
import dev.skep.diagnostic.Secrets;
import dev.skep.dryrun.Step;
import dev.skep.estate.Inventory;
import dev.skep.estate.source.Launches;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.script.ScriptException;
import dev.skep.translate.language.Language;
import dev.skep.translate.statement.StatementTranslator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks scripts that share their tables, in whatever order they are given. */
public final class Estate {
    /** Scripts that define their tables from each other's might never settle. */
    private static final int MOST_READINGS = 50;

    /** A script goes under the first that it has: no definition mends a gap, and no move mends a mistake. */
    private static final List<Cause> GRAVEST_FIRST =
            List.of(Cause.SKEP_GAP, Cause.FAILS_ON_HIVE_TOO, Cause.MISSING_DEFINITION, Cause.ONLY_KNOWN_BY_RUNNING);

    private final Inventory inventory;
    private final Reading.Surroundings surroundings;
    private final Map<Reading, List<Finding>> untranslatable = new HashMap<>();

    /** @param warehouse has the tables that no script defines; it is only read */
    public Estate(Inventory inventory, Catalog warehouse, InstalledClasses installed) {
        this.inventory = inventory;
        this.surroundings = new Reading.Surroundings(
                new SharedTables(warehouse), new OutsideVariables.MadeUp(), installed, inventory.shelf());
    }

    public Report check() {
        List<Inventory.Item> items =
                inventory.scripts().stream().filter(Inventory.Item::reported).toList();
        List<Reading> all = readUntilSettled();
        Map<String, List<Reading>> started = all.stream().collect(Collectors.groupingBy(Reading::caller));
        Map<String, List<Reading>> held = all.stream().collect(Collectors.groupingBy(Reading::file));
        Map<String, Usage> jobs = new LinkedHashMap<>();
        Map<String, Usage> files = new LinkedHashMap<>();
        Map<Inventory.Item, List<Reading>> readings = new LinkedHashMap<>();
        for (Inventory.Item item : items) {
            String file = item.file();
            List<Reading> own = started.getOrDefault(file, held.getOrDefault(file, List.of()));
            readings.put(item, own);
            files.put(file, usageOf(file, held.getOrDefault(file, List.of())));
            if (started.containsKey(file) || own.isEmpty()) {
                jobs.put(file, usageOf(file, own));
            }
        }
        RunOrder order = new RunOrder(jobs);
        RunOrder amongFiles = new RunOrder(files);
        List<Report.Script> scripts = readings.entrySet().stream()
                .map(each -> {
                    String file = each.getKey().file();
                    return verdict(
                            each.getKey(), each.getValue(), (jobs.containsKey(file) ? order : amongFiles).needed(file));
                })
                .toList();
        return new Report(
                scripts,
                readings.values().stream()
                        .flatMap(List::stream)
                        .flatMap(reading -> reading.usage().flows().stream())
                        .distinct()
                        .toList(),
                order.stages(),
                order.cycles(),
                Totals.blockers(scripts),
                Totals.definedTwice(all.stream().map(Reading::usage).toList()),
                Totals.folders(scripts),
                inventory.passedOver());
    }

    private static Usage usageOf(String file, List<Reading> sessions) {
        return Usage.of(file, sessions.stream().map(Reading::usage).toList());
    }

    /** A session is read again when another has since defined or changed something that it looked for. */
    private List<Reading> readUntilSettled() {
        Map<SharedTables.Author, Reading> readings = new LinkedHashMap<>();
        Map<SharedTables.Author, Integer> counts = new HashMap<>();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Inventory.Item item : inventory.scripts()) {
                for (int i = 0; i < item.calls().size(); i++) {
                    SharedTables.Author author = new SharedTables.Author(item.file(), i);
                    Reading last = readings.get(author);
                    if ((last == null || last.isStale()) && counts.merge(author, 1, Integer::sum) <= MOST_READINGS) {
                        readings.put(author, new Reading(author, item.calls().get(i), surroundings));
                        changed = true;
                    }
                }
            }
        }
        return List.copyOf(readings.values());
    }

    private Report.Script verdict(Inventory.Item item, List<Reading> readings, List<String> after) {
        List<Finding> findings = Stream.concat(
                        item.unread().stream().map(Estate::finding),
                        readings.stream()
                                .flatMap(reading -> Stream.concat(
                                        reading.findings().stream(),
                                        untranslatable.computeIfAbsent(reading, Estate::untranslatable).stream())))
                .distinct()
                .sorted(Comparator.comparing(Finding::file)
                        .thenComparing(Finding::line)
                        .thenComparing(Finding::column))
                .toList();
        Set<Finding.Kind> kinds = findings.stream().map(Finding::kind).collect(Collectors.toSet());
        Report.Verdict runs = kinds.contains(Finding.Kind.ERROR)
                ? Report.Verdict.NO
                : kinds.contains(Finding.Kind.UNCHECKED) ? Report.Verdict.UNKNOWN : Report.Verdict.YES;
        return new Report.Script(
                item.file(),
                runs,
                kinds.contains(Finding.Kind.NEEDS_RUNTIME) ? Report.Verdict.NO : runs,
                findings,
                readings.stream()
                        .flatMap(reading -> reading.needs().stream())
                        .distinct()
                        .toList(),
                after,
                item.type(),
                Objects.toString(Path.of(item.file()).getParent(), "."),
                GRAVEST_FIRST.stream()
                        .filter(cause -> findings.stream().anyMatch(finding -> finding.cause() == cause))
                        .findFirst()
                        .orElse(null),
                readings.stream()
                        .map(Reading::file)
                        .filter(file -> !file.equals(item.file()))
                        .distinct()
                        .toList());
    }

    private static Finding finding(Launches.Unread unread) {
        String file = unread.missingFile();
        return Finding.at(
                        unread.place(),
                        Finding.Kind.UNCHECKED,
                        file == null ? "NOT_READ" : "FILE_ERROR",
                        unread.reason(),
                        null)
                .lacking(file == null ? List.of() : List.of(new Need(Need.Kind.FILE, Secrets.masked(file))));
    }

    private static List<Finding> untranslatable(Reading reading) {
        StatementTranslator translator =
                new StatementTranslator(Language.SPARK_SQL.printer(Set.of(), SparkVersion.V4), false);
        List<Finding> findings = new ArrayList<>();
        for (Step step : reading.steps()) {
            try {
                translator.translate(step);
            } catch (ScriptException refusal) {
                findings.add(reading.shown(Finding.at(
                        refusal.place(),
                        Finding.Kind.NEEDS_RUNTIME,
                        "NO_PLAIN_FORM",
                        refusal.diagnostic().message(),
                        null)));
            }
        }
        return findings;
    }
}
