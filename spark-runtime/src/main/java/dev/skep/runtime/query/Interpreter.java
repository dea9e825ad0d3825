package dev.skep.runtime.query;

import static org.apache.spark.sql.functions.col;

import dev.skep.catalog.TableDef;
import dev.skep.lowering.ExpressionLowering;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.pruning.ScanConditions;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.query.transform.ScriptPipes;
import dev.skep.runtime.spark.Nodes;
import dev.skep.runtime.spark.Plans;
import dev.skep.runtime.spark.Sessions;
import dev.skep.runtime.table.Connector;
import dev.skep.runtime.table.ScanRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Builds the DataFrame of a lowered plan. Nothing runs yet. Every frame's columns have their unique names. */
final class Interpreter implements Rel.Visitor<Dataset<Row>> {
    /** What all the plans and subqueries of a statement share. */
    record Services(
            StatementContext context,
            ExpressionLowering lowering,
            Function<TableDef, Connector> connectors,
            List<Rel> plans,
            ScriptPipes scripts,
            Map<Rel.Shared, Dataset<Row>> computed) {}

    private final Services services;
    private final ScanConditions conditions;
    private final Columns columns;

    private Interpreter(Rel plan, Services services, Set<dev.skep.plan.Column> outer) {
        this.services = services;
        this.conditions = new ScanConditions(plan);
        this.columns = new Columns(
                outer,
                query -> frameOf(query, services, Rels.outerColumns(query)),
                services.context().settings());
    }

    /** @param outer the columns of an enclosing query, for a correlated subquery */
    static Dataset<Row> frameOf(Rel plan, Services services, Set<dev.skep.plan.Column> outer) {
        return new Interpreter(plan, services, outer).frame(plan);
    }

    private Dataset<Row> frame(Rel rel) {
        return rel.accept(this);
    }

    @Override
    public Dataset<Row> shared(Rel.Shared node) {
        return Objects.requireNonNull(services.computed().get(node));
    }

    @Override
    public Dataset<Row> scan(Rel.Scan node) {
        return services.connectors()
                .apply(node.table())
                .scan(new ScanRequest(node, services.plans(), conditions.on(node), this::column));
    }

    @Override
    public Dataset<Row> values(Rel.Values node) {
        Dataset<Row> one = Sessions.oneRow(services.context().spark());
        if (node.columns().isEmpty()) {
            return one;
        }
        String[] names = names(node.columns());
        List<Column[]> rows = node.rows().stream()
                .map(row -> IntStream.range(0, names.length)
                        .mapToObj(i -> column(row.get(i)).as(names[i]))
                        .toArray(Column[]::new))
                .toList();
        // An array is read by one task, which keeps the rows in their order.
        return rows.size() == 1
                ? one.select(rows.get(0))
                : one.select(functions.inline(
                        functions.array(rows.stream().map(functions::struct).toArray(Column[]::new))));
    }

    @Override
    public Dataset<Row> alias(Rel.Alias node) {
        Dataset<Row> input = frame(node.input());
        if (Rels.isReused(node)) {
            return reused(input, references(node.columns()).toArray(Column[]::new));
        }
        return node.broadcast() ? input.hint("broadcast") : input;
    }

    /**
     * Spark runs equal shuffles once. These stay equal because each needs all the columns for its hash, and because Spark
     * moves no condition below a sample, even one of all rows. Only an adaptive plan can split up the tasks of a common row.
     */
    private static Dataset<Row> reused(Dataset<Row> rows, Column[] all) {
        boolean isAdaptive = Boolean.parseBoolean(rows.sparkSession().conf().get("spark.sql.adaptive.enabled"));
        return (isAdaptive ? Plans.rebalance(rows, List.of(all)) : rows.repartition(all)).sample(1.0, 0);
    }

    @Override
    public Dataset<Row> filter(Rel.Filter node) {
        return frame(node.input()).where(column(node.condition()));
    }

    @Override
    public Dataset<Row> project(Rel.Project node) {
        return frame(node.input())
                .select(node.outputs().stream().map(this::named).toArray(Column[]::new));
    }

    @Override
    public Dataset<Row> aggregate(Rel.Aggregate node) {
        Dataset<Row> input = frame(node.input());
        // As columns of their own, constant keys are not taken for positions, and ROLLUP blanks no aggregate's input.
        Column[] computedKeys = node.keys().stream()
                .filter(key -> !key.equals(Named.of(key.column())))
                .map(this::named)
                .toArray(Column[]::new);
        if (computedKeys.length > 0) {
            input = input.select(Stream.concat(Stream.of(col("*")), Arrays.stream(computedKeys))
                    .toArray(Column[]::new));
        }
        List<Column> keys = references(node.keys().stream().map(Named::column).toList());
        List<Column> outputs = new ArrayList<>(keys);
        node.aggregates().forEach(aggregate -> outputs.add(named(aggregate)));
        if (node.groupingId() != null) {
            outputs.add(Nodes.call("grouping_id", List.of(), false)
                    .as(node.groupingId().uniqueName()));
        }
        return Plans.aggregate(input, keys, node.groupingSets(), outputs);
    }

    @Override
    public Dataset<Row> join(Rel.Join node) {
        Column condition = node.condition() == null ? null : column(node.condition());
        return Plans.join(
                frame(node.left()), frame(node.right()), condition, node.kind().name());
    }

    @Override
    public Dataset<Row> setOperation(Rel.SetOperation node) {
        List<Dataset<Row>> inputs = node.inputs().stream().map(this::frame).toList();
        Dataset<Row> first = inputs.get(0);
        Dataset<Row> combined =
                switch (node.kind()) {
                    case UNION -> Plans.unionAll(inputs);
                    case INTERSECT -> Plans.intersect(first, inputs.get(1), node.all());
                    case EXCEPT -> Plans.except(first, inputs.get(1), node.all());
                };
        Dataset<Row> renamed = combined.toDF(names(node.columns()));
        List<Column> all = references(node.columns());
        return node.kind() == Rel.SetOperation.Kind.UNION && !node.all()
                ? Plans.aggregate(renamed, all, List.of(), all)
                : renamed;
    }

    @Override
    public Dataset<Row> generate(Rel.Generate node) {
        Column generator = columns.generator(services.lowering().lower(node.function()), node.outer());
        Dataset<Row> rows = frame(node.input()).select(col("*"), generator.as(names(node.generated())));
        // Generated code buffers all that one input row gives. Where one row is the seed of a whole series, that would
        // be the whole result, so the code ends here. No parallelism is lost, since a single task has that row.
        return isSeries(node) ? rows.coalesce(1) : rows;
    }

    private static boolean isSeries(Rel rel) {
        return rel instanceof Rel.Values
                || ((rel instanceof Rel.Generate || rel instanceof Rel.Project || rel instanceof Rel.Alias)
                        && isSeries(Rels.inputs(rel).get(0)));
    }

    @Override
    public Dataset<Row> transform(Rel.Transform node) {
        return services.scripts().pipe(frame(node.input()), node);
    }

    @Override
    public Dataset<Row> distribute(Rel.Distribute node) {
        Dataset<Row> input = frame(node.input());
        Column[] keys = node.keys().stream().map(this::column).toArray(Column[]::new);
        if (node.reducers().isPresent()) {
            return input.repartition(node.reducers().getAsInt(), keys);
        }
        // Either way Spark gives little data to one task, as Hive gives it to one reducer.
        return keys.length == 0 ? input.hint("rebalance") : input.repartition(keys);
    }

    @Override
    public Dataset<Row> sort(Rel.Sort node) {
        Column[] keys = node.keys().stream()
                .map(key -> columns.sorted(key.map(services.lowering()::lower)))
                .toArray(Column[]::new);
        return node.total()
                ? frame(node.input()).orderBy(keys)
                : frame(node.input()).sortWithinPartitions(keys);
    }

    @Override
    public Dataset<Row> limit(Rel.Limit node) {
        Dataset<Row> input = frame(node.input());
        return (node.offset() == 0 ? input : input.offset(node.offset())).limit(node.count());
    }

    private Column column(Scalar value) {
        return columns.of(services.lowering().lower(value));
    }

    private Column named(Named output) {
        return column(output.value()).as(output.column().uniqueName());
    }

    private static List<Column> references(List<dev.skep.plan.Column> planned) {
        return Arrays.stream(names(planned)).map(functions::col).toList();
    }

    private static String[] names(List<dev.skep.plan.Column> planned) {
        return planned.stream().map(dev.skep.plan.Column::uniqueName).toArray(String[]::new);
    }
}
