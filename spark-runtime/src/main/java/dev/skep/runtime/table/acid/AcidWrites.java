package dev.skep.runtime.table.acid;

import com.google.common.io.Closer;
import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableName;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.metastore.EmbeddedTransactions;
import dev.skep.runtime.metastore.Transactions;
import dev.skep.runtime.metastore.Transactions.Intent;
import dev.skep.runtime.metastore.Transactions.Use;
import dev.skep.runtime.table.PendingWrites;
import dev.skep.runtime.table.write.WriteGuards;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** One statement's writes to transactional tables, in one transaction of the metastore's. */
final class AcidWrites implements PendingWrites {
    private final StatementContext context;
    private final Closer closer = Closer.create();
    private final Map<TableName, TableDeltas> tables = new LinkedHashMap<>();
    private final Map<TableName, Transactions> keepers = new HashMap<>();
    private final Map<Transactions, Transactions.Open> begun = new LinkedHashMap<>();
    private final Set<TableName> overwritten = new HashSet<>();

    private AcidWrites(StatementContext context) {
        this.context = context;
    }

    /** Takes the locks, first Skep's own and then the metastore's, as DDL does. */
    static AcidWrites begin(List<Intent> intents, StatementContext context) throws IOException {
        AcidWrites writes = new AcidWrites(context);
        try {
            writes.lock(intents);
            return writes;
        } catch (IOException | RuntimeException e) {
            writes.close();
            throw e;
        }
    }

    private void lock(List<Intent> intents) throws IOException {
        Map<Transactions, List<Intent>> byKeeper = new LinkedHashMap<>();
        for (Intent intent : intents) {
            TableName name = intent.table().name();
            byKeeper.computeIfAbsent(
                            keepers.computeIfAbsent(name, context.metastore().transactions()::of),
                            absent -> new ArrayList<>())
                    .add(intent);
            if (intent.use() == Use.OVERWRITE) {
                overwritten.add(name);
            }
        }
        List<Intent> written = intents.stream()
                .filter(intent -> intent.use().writes())
                .sorted(Comparator.comparing(
                        intent -> String.valueOf(intent.table().storage().location())))
                .toList();
        for (Intent intent : written) {
            TableDef table = intent.table();
            if (!tables.containsKey(table.name())) {
                EmbeddedTransactions embedded = embedded(table);
                boolean alone = embedded != null || intent.use() == Use.CHANGE || WriteGuards.isImmutable(table);
                TableDeltas deltas = new TableDeltas(table, alone, context);
                closer.register(deltas::close);
                tables.put(table.name(), deltas);
                if (embedded != null) {
                    new Cleaner(table, embedded, context).removeUncommitted();
                }
            }
        }
        byKeeper.forEach((keeper, own) -> {
            Transactions.Open transaction = keeper.begin(own, new LockWait(context));
            closer.register(transaction::close);
            begun.put(keeper, transaction);
        });
        tables.values().forEach(each -> new WriteGuards(context).requireUnchanged(each.table()));
    }

    private @Nullable EmbeddedTransactions embedded(TableDef table) {
        return keepers.get(table.name()) instanceof EmbeddedTransactions embedded ? embedded : null;
    }

    private Transactions.Open transactionOf(TableName table) {
        return Objects.requireNonNull(begun.get(keepers.get(table)));
    }

    /** Empty if the statement does not write the table. */
    OptionalLong writeId(TableName table) {
        return tables.containsKey(table) ? OptionalLong.of(transactionOf(table).writeId(table)) : OptionalLong.empty();
    }

    @Override
    public void stage(Write write, Dataset<Row> rows) throws IOException {
        Write.OfTable target = (Write.OfTable) write.target();
        stage(target, job -> job.run(target, write.arranged(), rows));
    }

    void stage(Write.OfTable target, TableDeltas.Content content) throws IOException {
        TableName name = target.table().name();
        deltasOf(name).stage(target, content, writeId(name).orElseThrow());
    }

    TableDeltas deltasOf(TableName table) {
        return Objects.requireNonNull(tables.get(table));
    }

    void empty(TableName table, PartitionDef partition) throws IOException {
        deltasOf(table).empty(partition, writeId(table).orElseThrow());
    }

    @Override
    public void prepare() throws IOException {
        for (TableDeltas each : tables.values()) {
            each.publish(transactionOf(each.table().name()));
        }
    }

    @Override
    public boolean mayRefuseCommit() {
        return true;
    }

    @Override
    public void commit() {
        begun.values().forEach(Transactions.Open::commit);
        for (TableDeltas each : tables.values()) {
            EmbeddedTransactions embedded = embedded(each.table());
            if (embedded != null && overwritten.contains(each.table().name())) {
                new Cleaner(each.table(), embedded, context).removeReplaced(each.folders());
            }
        }
    }

    @Override
    public void close() {
        FileOps.attempt("end the transaction", () -> {
            closer.close();
            return closer;
        });
    }
}
