package dev.skep.runtime.shadow;

import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.PartitionNames;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableName;
import dev.skep.runtime.compare.CompareOptions;
import dev.skep.runtime.compare.Comparison;
import dev.skep.runtime.compare.TableComparison;
import dev.skep.runtime.metastore.Metastore;
import dev.skep.runtime.session.Errand;
import dev.skep.runtime.session.Session;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Compares each table and partition that a shadow run wrote with production's. */
final class Verdicts {
    /** @param pieces the partitions that were written, or one that stands for the whole table */
    private record Written(TableDef table, List<PartitionDef> pieces) {
        List<PartitionDef> partitions() {
            return table.isPartitioned() ? pieces : List.of();
        }

        List<String> partitionNames() {
            return partitions().stream()
                    .map(each -> PartitionNames.name(table, each.values()))
                    .toList();
        }
    }

    private final Session session;
    private final Metastore metastore;
    private final Ledger ledger;
    private final Scratch scratch;
    private final CompareOptions options;
    private final boolean keep;

    Verdicts(Session session, Ledger ledger, Scratch scratch, CompareOptions options, boolean keep) {
        this.session = session;
        this.metastore = session.metastore();
        this.ledger = ledger;
        this.scratch = scratch;
        this.options = options;
        this.keep = keep;
    }

    /** The session sees production again afterwards. It is used on, since it has the jars that the tables need. */
    List<ShadowReport.Target> reach() {
        List<Written> all = ledger.overlay().changedTables().stream()
                .sorted(Comparator.comparing(TableName::toString))
                .flatMap(this::written)
                .toList();
        options.requireKnownTo(all.stream().map(Written::table).toList());
        ledger.overlay().clear();
        // The script's strict mode, or its way of quoting names, must not refuse the comparison's queries.
        Object unused = Errand.run(session, "shadow", "RESET", outcome -> outcome);
        return all.stream().map(this::judge).toList();
    }

    private Stream<Written> written(TableName name) {
        metastore.storedTable(name).filter(TableDef::isTemporary).ifPresent(metastore::forgetTable);
        return metastore.table(name).stream()
                .filter(table -> table.storage().location() != null)
                .map(table -> new Written(
                        table,
                        (table.isPartitioned()
                                        ? metastore.partitions(
                                                table, ledger.overlay().changedPartitions(name))
                                        : List.of(StandIn.whole(table)))
                                .stream()
                                        .filter(each -> ledger.of(StandIn.folder(each.storage()))
                                                .isPresent())
                                        .toList()))
                .filter(each -> !each.pieces().isEmpty());
    }

    private ShadowReport.Target judge(Written written) {
        TableDef table = written.table();
        TableDef shadow = PlainTwins.plain(table)
                .withName(scratch.nameFor(table.name()))
                .withKind(TableDef.Kind.of(false, true))
                .withStorage(
                        table.isPartitioned()
                                ? table.storage()
                                        .withLocation(
                                                ledger.overlay().newFolder().toString())
                                : table.storage());
        if (keep) {
            scratch.keep(table.name(), IcebergForks.isIceberg(shadow) ? copied(shadow) : shadow, written.partitions());
        } else {
            metastore.storedTable(shadow.name()).ifPresent(metastore::forgetTable);
            metastore.addPartitions(metastore.createTable(shadow), written.partitions());
        }
        String keptAs = keep ? shadow.name().toString() : null;
        TableDef production = metastore.table(table.name()).orElse(null);
        if (production == null) {
            return new ShadowReport.Target(table.name().toString(), written.partitionNames(), null, List.of(), keptAs);
        }
        List<Path> folders = narrow(production, written.partitionNames());
        Comparison found = new TableComparison(
                        session, shadow.name(), table.name(), Optional.empty(), options.narrowedTo(table))
                .run();
        Provenance provenance = written.pieces().stream()
                .flatMap(each -> ledger.of(StandIn.folder(each.storage())).stream())
                .reduce(new Provenance(), Provenance::add);
        return new ShadowReport.Target(
                table.name().toString(),
                written.partitionNames(),
                found,
                new Explanations(found, provenance, session.hadoop()).list(folders),
                keptAs);
    }

    /** A fork names production's files, and another engine's DROP TABLE would delete them. So its rows are kept as ORC. */
    private TableDef copied(TableDef fork) {
        TableName rows = new TableName(
                scratch.database(), "shadow_" + ledger.overlay().newFolder().getName());
        TableDef source = metastore.createTable(fork.withName(new TableName(rows.database(), rows.table() + "_fork")));
        String copy = "CREATE EXTERNAL TABLE `%1$s`.`%2$s` STORED AS ORC AS SELECT * FROM `%1$s`.`%3$s`";
        Object unused = Errand.run(
                session,
                "shadow",
                copy.formatted(rows.database(), rows.table(), source.name().table()),
                outcome -> outcome);
        return metastore.table(rows).orElseThrow().withName(fork.name());
    }

    /** Hides the partitions that the script did not write, in the overlay alone, and gives the folders that are left. */
    private List<Path> narrow(TableDef production, List<String> written) {
        List<PartitionDef> left = List.of(StandIn.whole(production));
        if (production.isPartitioned() && !written.isEmpty()) {
            Set<String> wanted = new HashSet<>(written);
            metastore.forgetPartitions(
                    production,
                    metastore.partitionNames(production.name()).stream()
                            .filter(name -> !wanted.contains(name))
                            .map(name -> new PartitionDef(PartitionNames.values(name), production.storage(), Map.of()))
                            .toList());
            left = metastore.partitions(production, written);
        }
        return left.stream()
                .filter(each -> each.storage().location() != null)
                .map(each -> StandIn.folder(each.storage()))
                .toList();
    }
}
