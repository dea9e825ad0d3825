package dev.skep.runtime.table.connect;

import dev.skep.bound.Bound;
import dev.skep.catalog.TableDef;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.table.Connector;
import dev.skep.runtime.table.PendingWrites;
import dev.skep.runtime.table.ScanRequest;
import dev.skep.runtime.table.commit.TableLock;
import dev.skep.runtime.table.scan.TableReader;
import dev.skep.runtime.table.write.TableWriter;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The tables of plain files in Hive's layout. Exports to a directory are written in the same way. */
final class FileConnector implements Connector {
    private final StatementContext context;
    private @Nullable TableReader reader;

    FileConnector(StatementContext context) {
        this.context = context;
    }

    @Override
    public Dataset<Row> scan(ScanRequest request) {
        if (reader == null) {
            reader = new TableReader(context, request.plans());
        }
        return reader.read(request);
    }

    @Override
    public PendingWrites begin(List<Write> writes) throws IOException {
        return new TableWriter(context).begin(writes);
    }

    @Override
    public void createAs(Write write, Dataset<Row> rows) {
        new TableWriter(context).create(new TableWriter.Job(write, rows));
    }

    @Override
    public void load(Bound.Load statement) {
        new TableWriter(context).load(statement);
    }

    @Override
    public TableDef beforeCreate(TableDef table) {
        if (!table.isTemporary()) {
            // A CREATE TABLE AS that was killed may have left files in the folder.
            TableLock.settle(context.metastore().locationOf(table), context);
        }
        return table;
    }
}
