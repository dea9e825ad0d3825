package dev.skep.runtime.metastore;

import dev.skep.catalog.PartitionNames;
import dev.skep.catalog.TableName;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** The metastore's tables under an {@link Overlay}. A table's first change copies its record, and borrows its partitions. */
final class OverlaidTables extends PermanentTables {
    /** @param lender the real table whose partitions show through */
    record Entry(Table table, Optional<TableName> lender, Overlay.Layer<String, Partition> partitions) {
        Stream<StorageDescriptor> storages() {
            return Stream.concat(
                    Stream.of(table.getSd()),
                    partitions.changes.values().stream()
                            .flatMap(Optional::stream)
                            .map(Partition::getSd));
        }

        String nameOf(List<String> values) {
            return PartitionNames.name(
                    table.getPartitionKeys().stream().map(FieldSchema::getName).toList(), values);
        }
    }

    private final Overlay overlay;

    OverlaidTables(HiveClient hive, Overlay overlay) {
        super(hive);
        this.overlay = overlay;
    }

    private Optional<Entry> find(TableName name) {
        return overlay.tables.find(
                name,
                key -> super.table(key).map(table -> {
                    resolve(table.getSd());
                    return new Entry(table, Optional.of(key), new Overlay.Layer<>());
                }));
    }

    private Entry own(TableName name) {
        Entry entry =
                find(name).orElseThrow(() -> new SkepException(Code.UNKNOWN_TABLE, "there is no table named " + name));
        overlay.tables.put(name, entry);
        return entry;
    }

    private void resolve(StorageDescriptor storage) {
        if (storage.isSetLocation()) {
            storage.setLocation(overlay.resolve(new Path(storage.getLocation())).toString());
        }
    }

    @Override
    List<String> names(String database) {
        return overlay.tables
                .keys(super.names(database).stream()
                        .map(name -> new TableName(database, name))
                        .toList())
                .filter(name -> name.database().equals(database))
                .map(TableName::table)
                .toList();
    }

    @Override
    Map<String, String> types(String database) {
        Map<String, String> types = new HashMap<>(super.types(database));
        overlay.tables.changes.forEach((name, entry) -> {
            if (name.database().equals(database)) {
                types.compute(
                        name.table(),
                        (same, old) ->
                                entry.map(found -> found.table().getTableType()).orElse(null));
            }
        });
        return types;
    }

    @Override
    public Optional<Table> table(TableName name) {
        return find(name).map(entry -> entry.table().deepCopy());
    }

    @Override
    public void create(Table table) {
        requireAbsent(nameOf(table));
        if (!table.getSd().isSetLocation() && !table.isSetViewOriginalText()) {
            table.getSd().setLocation(overlay.newFolder().toString());
        }
        resolve(table.getSd());
        overlay.tables.put(nameOf(table), new Entry(table, Optional.empty(), new Overlay.Layer<>()));
    }

    @Override
    public void alter(TableName name, Table changed) {
        Entry entry = own(name);
        if (!name.equals(nameOf(changed))) {
            requireAbsent(nameOf(changed));
            overlay.tables.drop(name);
        }
        if (changed.getSd().isSetLocation()
                && !changed.getSd().getLocation().equals(entry.table().getSd().getLocation())) {
            resolve(changed.getSd());
        }
        overlay.tables.put(nameOf(changed), new Entry(changed, entry.lender(), entry.partitions()));
    }

    /** No one else writes to an overlay. */
    @Override
    boolean alterIf(TableName name, ExpectedProperty expected, UnaryOperator<Table> change) {
        alter(name, change.apply(own(name).table().deepCopy()));
        return true;
    }

    private void requireAbsent(TableName name) {
        if (find(name).isPresent()) {
            throw new SkepException(Code.ALREADY_EXISTS, "the table %s already exists".formatted(name));
        }
    }

    @Override
    public void drop(TableName name, boolean deleteFiles, boolean purge) {
        StorageDescriptor storage = own(name).table().getSd();
        if (deleteFiles && storage.isSetLocation()) {
            overlay.empty(storage.getLocation());
        }
        overlay.tables.drop(name);
    }

    @Override
    public List<String> partitionNames(TableName table) {
        return find(table).stream()
                .flatMap(entry -> entry.partitions()
                        .keys(entry.lender().map(super::partitionNames).orElse(List.of())))
                .toList();
    }

    @Override
    public List<Partition> partitions(TableName table, List<String> names) {
        Entry entry = find(table).orElse(null);
        if (entry == null) {
            return List.of();
        }
        Map<String, Optional<Partition>> changes = entry.partitions().changes;
        List<String> unchanged =
                names.stream().filter(name -> !changes.containsKey(name)).toList();
        List<Partition> borrowed = entry.lender()
                .map(lender -> super.partitions(lender, unchanged))
                .orElse(List.of());
        borrowed.forEach(partition -> resolve(partition.getSd()));
        return Stream.concat(
                        borrowed.stream(),
                        names.stream()
                                .flatMap(name -> changes.getOrDefault(name, Optional.empty()).stream())
                                .map(Partition::deepCopy))
                .toList();
    }

    @Override
    public void addPartitions(TableName table, List<Partition> partitions) {
        Entry entry = own(table);
        for (Partition partition : partitions) {
            StorageDescriptor storage = partition.getSd();
            if (!storage.isSetLocation() && entry.table().getSd().isSetLocation()) {
                storage.setLocation(entry.table().getSd().getLocation() + "/" + entry.nameOf(partition.getValues()));
            }
            resolve(storage);
        }
        alterPartitions(table, partitions);
    }

    @Override
    public void alterPartitions(TableName table, List<Partition> partitions) {
        Entry entry = own(table);
        partitions.forEach(partition -> entry.partitions().put(entry.nameOf(partition.getValues()), partition));
    }

    @Override
    public void dropPartition(TableName table, List<String> values, boolean deleteFiles, boolean purge) {
        Entry entry = own(table);
        if (deleteFiles) {
            partitions(table, List.of(entry.nameOf(values)))
                    .forEach(found -> overlay.empty(found.getSd().getLocation()));
        }
        entry.partitions().drop(entry.nameOf(values));
    }

    @Override
    public void renamePartition(TableName table, List<String> values, Partition renamed) {
        dropPartition(
                table, values, ThriftRecords.table(own(table).table(), false).ownsFiles(), false);
        alterPartitions(table, List.of(renamed));
    }

    @Override
    void movePartition(TableName from, Map<String, String> values, TableName to) {
        List<String> inOrder = List.copyOf(values.values());
        alterPartitions(to, partitions(from, List.of(own(from).nameOf(inOrder))));
        dropPartition(from, inOrder, true, false);
    }

    private static TableName nameOf(Table table) {
        return new TableName(table.getDbName(), table.getTableName());
    }
}
