package dev.skep.runtime.query;

import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.lowering.ExpressionLowering;
import dev.skep.lowering.cost.ScanSizes;
import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.spark.Executions;
import dev.skep.runtime.spark.Sessions;
import dev.skep.runtime.table.ScanRequest;
import dev.skep.runtime.table.connect.Connectors;
import dev.skep.runtime.table.scan.TableReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Measures the tables of one statement, for the rewrites that go by size. */
final class TableSizes implements ScanSizes {
    private record Reading(TableDef table, List<Scalar> conditions) {}

    private final StatementContext context;
    private final ExpressionLowering lowering;
    private final Map<Reading, OptionalLong> measured = new HashMap<>();

    TableSizes(StatementContext context, ExpressionLowering lowering) {
        this.context = context;
        this.lowering = lowering;
    }

    @Override
    public OptionalLong bytes(Rel.Scan scan, List<Scalar> conditions) {
        return measured.computeIfAbsent(new Reading(scan.table(), conditions), reading -> measure(scan, conditions));
    }

    private OptionalLong measure(Rel.Scan scan, List<Scalar> conditions) {
        TableDef table = scan.table();
        TableKind kind = TableKind.of(table);
        if (kind instanceof TableKind.Handled || kind instanceof TableKind.CallersView) {
            return OptionalLong.empty();
        } else if (kind instanceof TableKind.PlainFiles && !table.isPartitioned()) {
            return OptionalLong.of(TableReader.bytesOf(table, context));
        }
        Rel.Scan stored =
                new Rel.Scan(table, scan.columns().subList(0, table.allColumns().size()), null);
        Columns columns = new Columns(
                Set.of(),
                query -> {
                    throw new IllegalArgumentException("a subquery prunes no partitions");
                },
                context.settings());
        ScanRequest request = new ScanRequest(
                stored, List.of(stored), conditions, condition -> columns.of(lowering.lower(condition)));
        // The statement's own connectors must see only the scans of its final plans.
        return OptionalLong.of((long)
                Executions.estimatedBytes(new Connectors(context).of(table).scan(request)));
    }

    @Override
    public long broadcastBytes() {
        return Sessions.broadcastBytes(context.spark());
    }
}
