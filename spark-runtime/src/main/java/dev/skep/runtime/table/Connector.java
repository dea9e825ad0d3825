package dev.skep.runtime.table;

import dev.skep.bound.Bound;
import dev.skep.bound.OnTable;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.diagnostic.Span;
import dev.skep.plan.Rel;
import dev.skep.plan.Write;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Reads and writes the tables of one {@link TableKind}, for one statement. Analysis has checked the kind's
 * capabilities by then, so a connector implements only what its kind can do.
 */
public interface Connector {
    /** A lazy frame of the scan's columns, under their unique names. */
    Dataset<Row> scan(ScanRequest request);

    /**
     * Begins all the statement's writes to this kind, and takes their locks. No query has been planned yet, so a
     * statement that reads what it overwrites misses no rows that another has just added.
     */
    default PendingWrites begin(List<Write> writes) throws IOException {
        throw new UnsupportedOperationException("this kind of table takes no writes");
    }

    /** CREATE TABLE AS: the write's table does not exist yet, and appears only once its rows are complete. */
    default void createAs(Write write, Dataset<Row> rows) {
        throw new UnsupportedOperationException("this kind of table is not made from a query");
    }

    /** LOAD DATA. */
    default void load(Bound.Load statement) {
        TableDef table = statement.table();
        throw TableKind.of(table).refusal(table.name(), TableKind.Capability.FILES, Span.STATEMENT);
    }

    /** The table as queries see it, for a kind that knows its columns better than the metastore does. */
    default TableDef described(TableDef stored) {
        return stored;
    }

    /**
     * Runs the statement, if this kind has a way of its own, and says whether it has.
     *
     * @param planner gives the rows of a plan that the statement holds
     */
    default boolean takesOver(OnTable.OfExisting statement, Function<Rel, Dataset<Row>> planner) {
        return false;
    }

    /** Runs before CREATE TABLE reaches the metastore, and gives the definition to store there. */
    default TableDef beforeCreate(TableDef table) {
        return table;
    }

    /** Runs before ALTER TABLE reaches the metastore, and gives the definition to store there. */
    default TableDef beforeAlter(TableDef table, TableDef changed) {
        return changed;
    }

    /** Runs once the metastore has dropped the table. */
    default void afterDrop(TableDef table, boolean purge) {}
}
