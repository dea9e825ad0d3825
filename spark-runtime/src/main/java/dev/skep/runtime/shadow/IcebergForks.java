package dev.skep.runtime.shadow;

import dev.skep.bound.OnTable;
import dev.skep.catalog.IcebergProperties;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.metastore.Overlay;
import dev.skep.runtime.table.iceberg.IcebergConnector;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/**
 * Lets an Iceberg table go its own way in a shadow run. A fork is a new metadata file in the run's folders, which names
 * production's snapshots. Iceberg changes no file once it is written, so no row is copied.
 */
record IcebergForks(Overlay overlay, StatementContext context) {
    static boolean isIceberg(TableDef table) {
        return TableKind.of(table) instanceof TableKind.Iceberg;
    }

    /** Whether the table has a snapshot, and the run has not yet changed it. */
    boolean hasProductionsRows(TableDef table) {
        return table.properties().containsKey("current-snapshot-id") && !isOwn(table);
    }

    Write.OfTable diverted(Write.OfTable target) {
        TableDef fork = forkOf(target.table());
        return target instanceof Write.Table into
                ? new Write.Table(fork, into.staticValues(), into.overwrite(), into.ifNotExists())
                : new Write.Changes(fork, ((Write.Changes) target).operations());
    }

    /** Also CONVERT TO ICEBERG, whose data files stay where they are. */
    OnTable.Alter diverted(OnTable.Alter alter) {
        boolean converts = !isIceberg(alter.table());
        TableDef table = converts ? alter.table() : forkOf(alter.table());
        TableDef changed = converts ? keptIn(overlay.newFolder(), alter.changed()) : following(table, alter.changed());
        return new OnTable.Alter(table, changed, alter.edit(), alter.cascade(), alter.span());
    }

    /** Forks the table, unless the run has made or forked it already. */
    TableDef forkOf(TableDef table) {
        TableDef record = context.metastore().storedTable(table.name()).orElseThrow();
        if (!isOwn(record)) {
            record = new IcebergConnector(context)
                    .fork(table, overlay.newFolder().toString());
            context.metastore().alterTable(table.name(), record);
        }
        return following(record, table);
    }

    /** A definition whose new files all go to the folder. */
    static TableDef keptIn(Path folder, TableDef table) {
        Map<String, String> properties = new LinkedHashMap<>(table.properties());
        properties.keySet().removeAll(IcebergConnector.FAR_REACHING);
        return table.withProperties(properties).withStorage(table.storage().withLocation(folder.toString()));
    }

    private static TableDef following(TableDef fork, TableDef table) {
        Map<String, String> properties = new LinkedHashMap<>(table.properties());
        properties.put(IcebergProperties.METADATA_LOCATION, metadataOf(fork));
        return keptIn(StandIn.folder(fork.storage()), table.withProperties(properties));
    }

    private boolean isOwn(TableDef table) {
        return overlay.holds(new Path(metadataOf(table)));
    }

    private static String metadataOf(TableDef table) {
        return Objects.requireNonNull(table.properties().get(IcebergProperties.METADATA_LOCATION));
    }
}
