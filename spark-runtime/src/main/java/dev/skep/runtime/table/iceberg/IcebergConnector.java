package dev.skep.runtime.table.iceberg;

import dev.skep.bound.Edit;
import dev.skep.bound.OnTable;
import dev.skep.catalog.IcebergPart;
import dev.skep.catalog.IcebergProperties;
import dev.skep.catalog.TableDef;
import dev.skep.plan.Rel;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.table.Connector;
import dev.skep.runtime.table.PendingWrites;
import dev.skep.runtime.table.ScanRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Iceberg tables. This class names none of Iceberg's, so that a table can be dropped without its jar. */
public final class IcebergConnector implements Connector {
    /** The properties with which a commit writes or deletes files outside the table's location. */
    public static final Set<String> FAR_REACHING = Set.of(
            "write.data.path",
            "write.metadata.path",
            "write.object-storage.path",
            "write.folder-storage.path",
            "write.location-provider.impl",
            "write.metadata.delete-after-commit.enabled");

    private final StatementContext context;

    /** The scans of the tables whose rows the statement changes. */
    private final List<ScanRequest> changing = new ArrayList<>();

    public IcebergConnector(StatementContext context) {
        this.context = context;
    }

    @Override
    public TableDef described(TableDef stored) {
        // One that is about to be created has no metadata yet.
        return stored.properties().containsKey(IcebergProperties.METADATA_LOCATION)
                ? new TableVersion(stored, context).described()
                : stored;
    }

    public TableDef partOf(TableDef table, IcebergPart part) {
        return new TableVersion(table, context).narrowedTo(part);
    }

    /** The record of a table that begins with this one's snapshots, and writes all later files to the location. */
    public TableDef fork(TableDef table, String location) {
        return new IcebergCreation(context).fork(table, location);
    }

    @Override
    public Dataset<Row> scan(ScanRequest request) {
        if (request.scan().rowId().isPresent()) {
            changing.add(request);
        }
        return new IcebergScan(request, context).frame();
    }

    @Override
    public PendingWrites begin(List<Write> writes) {
        return new IcebergWrites(writes, changing, context);
    }

    @Override
    public TableDef beforeCreate(TableDef table) {
        return new IcebergCreation(context).empty(table);
    }

    @Override
    public void createAs(Write write, Dataset<Row> rows) {
        new IcebergCreation(context).filled(((Write.Table) write.target()).table(), rows, write.arranged());
    }

    @Override
    public boolean takesOver(OnTable.OfExisting statement, Function<Rel, Dataset<Row>> planner) {
        if (statement instanceof OnTable.Alter alter && alter.edit() instanceof Edit.ConvertToIceberg convert) {
            new IcebergConversion(alter.table(), alter.changed(), context).run(planner.apply(convert.rows()));
        } else {
            new IcebergChanges(statement.table(), context).run(statement);
        }
        return true;
    }
}
