package dev.skep.runtime.shadow;

import dev.skep.bound.Bound;
import dev.skep.bound.OnTable;
import dev.skep.bound.Word;
import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.PartitionNames;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableName;
import dev.skep.plan.Column;
import dev.skep.plan.Write;
import dev.skep.runtime.context.Outcome;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.metastore.Metastore;
import dev.skep.runtime.metastore.Overlay;
import dev.skep.runtime.metastore.TableFolders;
import dev.skep.runtime.table.write.TableImport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/** Runs one statement with all that it writes sent to the shadow run's own folders. */
final class Diversion implements AutoCloseable {
    private final Ledger ledger;
    private final Overlay overlay;
    private final StatementContext context;
    private final Metastore metastore;
    private final Function<Bound, Outcome> executor;
    private final Map<TableName, StandIn> standIns = new LinkedHashMap<>();
    private final Map<Provenance, Write> described = new LinkedHashMap<>();
    private final IcebergForks forks;
    private final Map<Provenance, Path> forked = new LinkedHashMap<>();
    private final Map<Path, Path> exports = new HashMap<>();

    Diversion(Ledger ledger, StatementContext context, Function<Bound, Outcome> executor) {
        this.ledger = ledger;
        this.overlay = ledger.overlay();
        this.context = context;
        this.metastore = context.metastore();
        this.executor = executor;
        this.forks = new IcebergForks(overlay, context);
    }

    Outcome run(Bound statement) {
        ledger.beginStatement();
        Outcome outcome = executor.apply(diverted(statement));
        described.forEach((provenance, write) -> describe(write, provenance));
        forked.forEach((provenance, folder) -> ledger.provenances().merge(folder, provenance, Provenance::add));
        standIns.values().forEach(standIn -> standIn.takeOver(ledger.provenances(), this::execute));
        if (statement instanceof OnTable.Create create
                && create.rows() != null
                && PlainTwins.isTransactional(create.table())) {
            TableDef made = metastore.storedTable(create.table().name()).orElseThrow();
            metastore.alterTable(made.name(), made.withProperties(create.table().properties()));
        }
        exports.forEach((original, folder) -> {
            overlay.replace(overlay.resolve(original), folder);
            ledger.exports().put(original, folder);
        });
        return outcome;
    }

    private void execute(Bound own) {
        Outcome unused = executor.apply(own);
    }

    private Bound diverted(Bound statement) {
        if (statement instanceof Bound.Insert insert
                && insert.writes().get(0).target() instanceof Write.Changes changes
                && PlainTwins.isTransactional(changes.table())) {
            change(insert.writes().get(0), changes);
            return new Bound.Nothing("its twin has the changed rows");
        } else if (statement instanceof Bound.Insert insert) {
            List<Write> writes = insert.writes().stream()
                    .filter(this::hasWork)
                    .map(this::diverted)
                    .toList();
            return writes.isEmpty()
                    ? new Bound.Nothing("the partition exists")
                    : new Bound.Insert(writes, insert.source());
        } else if (statement instanceof Bound.Load load) {
            return diverted(load);
        } else if (statement instanceof Bound.Export export) {
            Path folder = overlay.newFolder();
            exports.put(place(export.folder().text(), false), folder);
            return new Bound.Export(export.table(), export.partition(), at(folder, export.folder()));
        } else if (statement instanceof Bound.Import imported) {
            return diverted(imported);
        } else if (statement instanceof OnTable.Create create && create.rows() != null) {
            return diverted(create, create.rows());
        } else if (statement instanceof OnTable.Create create && IcebergForks.isIceberg(create.table())) {
            return new OnTable.Create(inNewFolder(create.table()), create.ifNotExists(), null, create.kept());
        } else if (statement instanceof OnTable.Alter alter && IcebergForks.isIceberg(alter.changed())) {
            return forks.diverted(alter);
        } else if (statement instanceof OnTable.Truncate truncate && IcebergForks.isIceberg(truncate.table())) {
            TableDef fork = forks.forkOf(truncate.table());
            forked.put(new Provenance(), StandIn.folder(fork.storage()));
            return new OnTable.Truncate(fork, truncate.partition(), truncate.span());
        } else if (statement instanceof OnTable.Truncate truncate) {
            empty(truncate.table(), truncate.partition().matcher(truncate.table()), new Provenance());
            return new Bound.Nothing("its twin is empty");
        } else if (statement instanceof OnTable.Analyze
                || statement instanceof OnTable.Concatenate
                || statement instanceof OnTable.Compact) {
            return new Bound.Nothing("it changes no row");
        }
        return statement;
    }

    private boolean hasWork(Write write) {
        return !(write.target() instanceof Write.Table into
                && into.ifNotExists()
                && !IcebergForks.isIceberg(into.table())
                && !metastore
                        .partitions(into.table(), List.of(PartitionNames.name(into.table(), into.staticValues())))
                        .isEmpty());
    }

    private Write diverted(Write write) {
        Provenance provenance = new Provenance();
        described.put(provenance, write);
        if (write.target() instanceof Write.OfTable target && IcebergForks.isIceberg(target.table())) {
            provenance.appended =
                    target instanceof Write.Table into && !into.overwrite() && forks.hasProductionsRows(into.table());
            Write.OfTable fork = forks.diverted(target);
            forked.put(provenance, StandIn.folder(fork.table().storage()));
            return new Write(fork, write.rows(), write.arranged());
        } else if (write.target() instanceof Write.Table into) {
            StandIn standIn = standInFor(into.table());
            standIn.claim(into.staticValues(), into.overwrite(), provenance);
            if (into.table().isMaterializedView() && into.table().isPartitioned()) {
                addEmpty(standIn, into.table(), values -> true);
            }
            return new Write(
                    new Write.Table(standIn.twin(), into.staticValues(), into.overwrite(), false),
                    write.rows(),
                    write.arranged());
        }
        Write.Directory directory = (Write.Directory) write.target();
        Path folder = overlay.newFolder();
        exports.put(place(directory.path(), directory.local()), folder);
        ledger.provenances().put(folder, provenance);
        return new Write(
                new Write.Directory(folder.toString(), false, directory.format()), write.rows(), write.arranged());
    }

    private Bound diverted(Bound.Load load) {
        StandIn standIn = standInFor(load.table());
        standIn.claim(load.partition().inOrder(), load.overwrite(), new Provenance());
        Path source = place(load.path(), load.local());
        Path exported = overlay.resolve(source);
        return exported.equals(source)
                ? new Bound.Load(
                        load.path(), load.local(), load.overwrite(), standIn.twin(), load.partition(), load.pathSpan())
                : new Bound.Load(
                        exported.toString(),
                        false,
                        load.overwrite(),
                        standIn.twin(),
                        load.partition(),
                        load.pathSpan());
    }

    private Bound diverted(OnTable.Create create, Write rows) {
        Write.Table into = (Write.Table) rows.target();
        if (!IcebergForks.isIceberg(into.table())) {
            StandIn.requireOwnFiles(into.table());
        }
        TableDef table = inNewFolder(PlainTwins.plain(into.table()));
        Provenance provenance = new Provenance();
        described.put(provenance, rows);
        ledger.provenances().put(StandIn.folder(table.storage()), provenance);
        Write.Table target = new Write.Table(table, into.staticValues(), into.overwrite(), into.ifNotExists());
        return new OnTable.Create(
                table, create.ifNotExists(), new Write(target, rows.rows(), rows.arranged()), create.kept());
    }

    private TableDef inNewFolder(TableDef table) {
        Path folder = overlay.newFolder();
        String named = table.storage().location();
        if (named != null) {
            overlay.substitute(place(named, false), folder);
        }
        return IcebergForks.keptIn(folder, table);
    }

    /** The files are always copied, since staying in place would leave marks in the export's folders. */
    private Bound diverted(Bound.Import imported) {
        Word source = at(overlay.resolve(place(imported.folder().text(), false)), imported.folder());
        TableImport planned = new TableImport(
                context,
                new Bound.Import(
                        imported.table(), imported.external(), imported.partition(), source, imported.location()));
        if (planned.isNew()) {
            Path folder = overlay.newFolder();
            if (imported.location() != null) {
                overlay.substitute(place(imported.location().text(), false), folder);
            }
            ledger.provenances().put(folder, new Provenance());
            return new Bound.Import(
                    imported.table(), imported.external(), imported.partition(), source, at(folder, source));
        }
        StandIn standIn = standInFor(planned.table());
        FileOps.attempt("import " + planned.table().name(), () -> {
            planned.requireRoom();
            return planned;
        });
        standIn.claim(List.of(), false, new Provenance());
        return new Bound.Import(standIn.twin().name(), false, imported.partition(), source, null);
    }

    private static Word at(Path folder, Word written) {
        return new Word(folder.toString(), written.span());
    }

    /** The whole table is written anew. */
    private void change(Write write, Write.Changes changes) {
        TableDef table = changes.table();
        Provenance provenance = new Provenance();
        TableDef twin = standInFor(table).twin();
        TableDef log = metastore.createTable(PlainTwins.logFor(
                write, new TableName(ledger.database(), twin.name().table() + "_changes")));
        try {
            execute(PlainTwins.insert(log, List.of(), write.rows()));
            empty(table, values -> true, provenance);
            execute(PlainTwins.apply(log, changes, twin));
        } finally {
            metastore.forgetTable(log);
        }
        described.put(provenance.add(ledger.read(table)), write);
    }

    private void empty(TableDef table, Predicate<List<String>> partitions, Provenance provenance) {
        StandIn standIn = standInFor(table);
        standIn.claim(List.of(), true, provenance);
        if (table.isPartitioned()) {
            addEmpty(standIn, table, partitions);
        }
    }

    /** Gives the twin an empty partition for each of the table's that passes the test. */
    private void addEmpty(StandIn standIn, TableDef table, Predicate<List<String>> test) {
        List<PartitionDef> emptied = new ArrayList<>();
        metastore.partitionNames(table.name()).stream()
                .map(PartitionNames::values)
                .filter(test)
                .forEach(values -> emptied.add(new PartitionDef(
                        values, table.storage().withLocation(overlay.newFolder().toString()), Map.of())));
        metastore.addPartitions(standIn.twin(), emptied);
    }

    private StandIn standInFor(TableDef table) {
        return standIns.computeIfAbsent(table.name(), name -> new StandIn(table, ledger.database(), context, overlay));
    }

    private Path place(String written, boolean local) {
        return new Path(TableFolders.qualified(local ? FileOps.local(written).toString() : written, context.hadoop()));
    }

    /** It must follow the statement, which alone knows which partitions it has read. */
    private void describe(Write write, Provenance provenance) {
        Unsteadiness unsteady = new Unsteadiness(write.rows(), table -> {
            Provenance read = ledger.read(table);
            provenance.inputs.putAll(read.inputs);
            return read;
        });
        provenance.causes(Provenance.ROWS).addAll(unsteady.ofRows());
        List<Column> columns = write.rows().columns();
        if (write.target() instanceof Write.OfTable target) {
            List<ColumnDef> targets = new ArrayList<>(target.table().dataColumns());
            target.table().partitionColumns().stream()
                    .skip(
                            target instanceof Write.Table into
                                    ? into.staticValues().size()
                                    : 0)
                    .forEach(targets::add);
            for (int i = 0; i < Math.min(targets.size(), columns.size()); i++) {
                provenance.causes(targets.get(i).name()).addAll(unsteady.of(columns.get(i)));
            }
        }
    }

    @Override
    public void close() {
        standIns.values().forEach(StandIn::close);
    }
}
