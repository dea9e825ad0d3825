package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Catalyst;
import dev.skep.runtime.spark.version.Classic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.types.StructType;

/**
 * Gathers the columns and filters of a scan. The filters come from Skep's own plan, since Spark 3.5 and 4.0 offer
 * theirs only to their own file scans. What a later Spark offers narrows the scan further: it knows the filters that a
 * caller has put on the DataFrame, and spares every row the tests that pruning has settled. No answer depends on it.
 */
final class Pushdown implements Catalyst.FilteredScanBuilder, SupportsPushDownRequiredColumns {
    private final SparkSession spark;
    private final ScanSource source;
    private final StructType schema;
    private final Set<ScanFilter> filters = new LinkedHashSet<>();
    private List<Integer> output;

    Pushdown(SparkSession spark, ScanSource source) {
        this.spark = spark;
        this.source = source;
        this.schema = source.schema();
        this.output = IntStream.range(0, schema.size()).boxed().toList();
    }

    @Override
    public List<Expression> accept(List<Expression> offered) {
        List<Expression> remaining = new ArrayList<>();
        for (Expression test : offered) {
            Optional<ScanFilter> filter = bound(test);
            filter.ifPresent(filters::add);
            if (filter.filter(each -> each.isOn(source::isPartition)).isEmpty()) {
                remaining.add(test);
            }
        }
        return remaining;
    }

    @Override
    public Predicate[] pushedFilters() {
        return new Predicate[0];
    }

    @Override
    public void pruneColumns(StructType required) {
        output = Arrays.stream(required.fieldNames()).map(schema::fieldIndex).toList();
    }

    @Override
    public Scan build() {
        // Without partitions, Skep's plan has nothing to add to an offer that would repay optimizing it.
        if (filters.isEmpty() || IntStream.range(0, schema.size()).anyMatch(source::isPartition)) {
            planned().forEach(test -> bound(test).ifPresent(filters::add));
        }
        return source.scan(output, List.copyOf(filters));
    }

    /** Spark's optimizer folds their constants and takes casts off columns, as statistics and buckets need. */
    private List<Expression> planned() {
        List<Column> conditions = source.conditions();
        if (conditions.isEmpty()) {
            return List.of();
        }
        JavaRDD<InternalRow> none =
                JavaSparkContext.fromSparkContext(spark.sparkContext()).emptyRDD();
        LogicalPlan plan = Classic.frame(spark, none.rdd(), schema)
                .where(Nodes.balanced("and", conditions))
                .queryExecution()
                .optimizedPlan();
        List<Expression> tests = new ArrayList<>();
        if (plan instanceof Filter filter && filter.child() instanceof LogicalRDD) {
            addConjuncts(filter.condition(), tests);
        }
        return tests;
    }

    private static void addConjuncts(Expression test, List<Expression> tests) {
        if (test instanceof And both) {
            addConjuncts(both.left(), tests);
            addConjuncts(both.right(), tests);
        } else {
            tests.add(test);
        }
    }

    private Optional<ScanFilter> bound(Expression test) {
        return test.deterministic() ? Optional.of(new ScanFilter(bind(test))) : Optional.empty();
    }

    private Expression bind(Expression expression) {
        return expression instanceof AttributeReference column
                ? new BoundReference(schema.fieldIndex(column.name()), column.dataType(), true)
                : expression.mapChildren(this::bind);
    }
}
