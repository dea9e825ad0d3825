package dev.skep.plan;

import dev.skep.catalog.Format;
import dev.skep.catalog.TableDef;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A relation. The nodes of a query block stack in SQL's order, so that printed code can read like the original. */
public sealed interface Rel {
    List<Column> columns();

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R scan(Scan node);

        R shared(Shared node);

        R values(Values node);

        R alias(Alias node);

        R filter(Filter node);

        R project(Project node);

        R aggregate(Aggregate node);

        R join(Join node);

        R setOperation(SetOperation node);

        R generate(Generate node);

        R transform(Transform node);

        R distribute(Distribute node);

        R sort(Sort node);

        R limit(Limit node);
    }

    /** A node that passes on its input's columns. */
    sealed interface SameColumns extends Rel {
        Rel input();

        @Override
        default List<Column> columns() {
            return input().columns();
        }
    }

    /** @param columns the table's columns, then any {@link VirtualColumn} that the query may use, then any row id */
    record Scan(
            TableDef table, List<Column> columns, @Nullable Sample sample) implements Rel {
        public static final String ROW_ID = "row__id";

        public List<Column> partitionColumns() {
            return columns.subList(
                    table.dataColumns().size(), table.allColumns().size());
        }

        /** The column that tells a row from all others. Only the scan of the table that a statement changes has it. */
        public Optional<Column> rowId() {
            return columns.stream()
                    .skip(table.allColumns().size())
                    .filter(column -> column.name().equals(ROW_ID))
                    .findAny();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.scan(this);
        }
    }

    /** Rows that are computed once, for several plans. Lowering puts it in the place of a multi-table insert's source. */
    record Shared(List<Column> columns) implements Rel {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.shared(this);
        }
    }

    /** Rows written out. A SELECT without FROM reads one row of no columns. */
    record Values(List<Column> columns, List<List<Scalar>> rows) implements Rel {
        public static final Values ONE_ROW = new Values(List.of(), List.of(List.of()));

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.values(this);
        }
    }

    /**
     * The name by which a query block knows one of its sources. It changes no row.
     *
     * @param definition the name of the CTE or view that the input expands, if it does
     */
    record Alias(
            Rel input, String name, Origin origin, @Nullable String definition, boolean broadcast)
            implements SameColumns {
        public enum Origin {
            TABLE,
            SUBQUERY,
            CTE,
            VIEW,
            /** Rows that a run computes once, though this node stands in several places. No condition moves below it. */
            REUSED
        }

        /** Over an input that is no longer what a view holds, so that printed code does not just name the view. */
        public Alias spelledOut(Rel changed) {
            return origin == Origin.VIEW && definition != null
                    ? new Alias(changed, name, Origin.CTE, definition.substring(definition.indexOf('.') + 1), broadcast)
                    : new Alias(changed, name, origin, definition, broadcast);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.alias(this);
        }
    }

    record Filter(Rel input, Scalar condition) implements SameColumns {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.filter(this);
        }
    }

    /** The only node whose expressions may hold window functions. */
    record Project(Rel input, List<Named> outputs) implements Rel {
        @Override
        public List<Column> columns() {
            return outputs.stream().map(Named::column).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.project(this);
        }
    }

    /**
     * @param groupingSets positions in {@code keys}; empty for a plain GROUP BY
     * @param groupingId present with grouping sets: a BIGINT with a bit set for each absent key, the first highest
     */
    record Aggregate(
            Rel input,
            List<Named> keys,
            List<List<Integer>> groupingSets,
            @Nullable Column groupingId,
            List<Named> aggregates)
            implements Rel {
        @Override
        public List<Column> columns() {
            return Stream.concat(
                            Stream.concat(keys.stream(), aggregates.stream()).map(Named::column),
                            Stream.ofNullable(groupingId))
                    .toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.aggregate(this);
        }
    }

    record Join(Kind kind, Rel left, Rel right, @Nullable Scalar condition) implements Rel {
        public enum Kind {
            INNER,
            LEFT_OUTER,
            RIGHT_OUTER,
            FULL_OUTER,
            LEFT_SEMI,
            LEFT_ANTI;

            public boolean keepsRightColumns() {
                return this != LEFT_SEMI && this != LEFT_ANTI;
            }
        }

        @Override
        public List<Column> columns() {
            return kind.keepsRightColumns()
                    ? Stream.concat(left.columns().stream(), right.columns().stream())
                            .toList()
                    : left.columns();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.join(this);
        }
    }

    /** The inputs' columns match by position and already have the result's types. */
    record SetOperation(Kind kind, boolean all, List<Rel> inputs, List<Column> columns) implements Rel {
        public enum Kind {
            UNION,
            INTERSECT,
            EXCEPT
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.setOperation(this);
        }
    }

    /** Joins each input row to the rows that a table function makes of it. */
    record Generate(Rel input, Scalar.Call function, boolean outer, String alias, List<Column> generated)
            implements Rel {
        @Override
        public List<Column> columns() {
            return Stream.concat(input.columns().stream(), generated.stream()).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.generate(this);
        }
    }

    /**
     * Pipes all the input's columns through a command.
     *
     * @param toScript the SerDe and properties that turn a row into a line
     * @param fromScript those that turn a line into a row of {@code columns}
     */
    record Transform(Rel input, String command, Format toScript, Format fromScript, List<Column> columns)
            implements Rel {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.transform(this);
        }
    }

    /** @param reducers the number of tasks, where {@code mapred.reduce.tasks} fixes it */
    record Distribute(Rel input, List<Scalar> keys, OptionalInt reducers) implements SameColumns {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.distribute(this);
        }
    }

    /** @param total ORDER BY if true; SORT BY, within each task, if not */
    record Sort(Rel input, List<SortKey<Scalar>> keys, boolean total) implements SameColumns {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.sort(this);
        }
    }

    record Limit(Rel input, int offset, int count) implements SameColumns {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.limit(this);
        }
    }
}
