package dev.skep.runtime.table.scan;

import dev.skep.catalog.TableDef;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Relational;
import dev.skep.plan.Rels;
import dev.skep.plan.Sample;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.runtime.spark.Sessions;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.RuntimeConfig;

/**
 * Finds the scans that a statement joins on their bucket columns. Only those report their buckets to Spark, since that
 * limits a scan to a task for each.
 */
final class BucketJoins {
    /** Off by default in Spark 3.5. */
    private static final String USES_GROUPS = "spark.sql.sources.v2.bucketing.enabled";

    private static final String PUSHES_GROUPS = "spark.sql.sources.v2.bucketing.pushPartValues.enabled";
    private static final String REGROUPS = "spark.sql.sources.v2.bucketing.allowJoinKeysSubsetOfPartitionKeys.enabled";

    /** The column that each projected column merely renames. */
    private final Map<Column, Column> renamed = new HashMap<>();

    private final Map<Column, TableDef> keys = new HashMap<>();
    private final Predicate<TableDef> isBroadcast;
    private final long scans;

    /** For each joined key, all the keys that are joined with it, directly or not. */
    private final Map<Column, Set<Column>> joined = new HashMap<>();

    /** @param isBroadcast whether Spark will send a whole table to every task, which needs the buckets of neither side */
    BucketJoins(List<Rel> nodes, Predicate<TableDef> isBroadcast) {
        this.isBroadcast = isBroadcast;
        this.scans = nodes.stream().filter(Rel.Scan.class::isInstance).count();
        for (Rel node : nodes) {
            if (node instanceof Rel.Scan scan) {
                keyOf(scan).ifPresent(key -> keys.put(key, scan.table()));
            } else if (node instanceof Rel.Project project) {
                project.outputs().forEach(this::noteRename);
            }
        }
        if (keys.size() > 1) {
            // Spark turns an equality in WHERE into a join condition, so filters count too.
            nodes.stream()
                    .filter(node -> node instanceof Rel.Join || node instanceof Rel.Filter)
                    .flatMap(node -> Rels.scalars(node).stream())
                    .flatMap(condition -> Scalars.conjuncts(condition).stream())
                    .forEach(this::noteCondition);
        }
    }

    void configure(RuntimeConfig spark) {
        // Without this, a join on the bucket column and a second column would shuffle.
        spark.set("spark.sql.requireAllClusterKeysForCoPartition", joined.isEmpty());
        spark.set(PUSHES_GROUPS, false);
    }

    /**
     * Spark can impose a join's groups on every scan below it, even on those of another join, which then lose their
     * other buckets. Skep's own session has that off, but a DataFrame is planned under its caller's settings.
     */
    private boolean isSafeForPlanner() {
        return scans == 2 || !(Sessions.isOnForPlanner(PUSHES_GROUPS) || Sessions.isOnForPlanner(REGROUPS));
    }

    /** The number of tasks that lines a scan's buckets up with those it is joined to: 4 for 4 and 8. Else 0. */
    int groupsOf(Rel.Scan scan) {
        int groups = keyOf(scan).map(joined::get).orElse(Set.of()).stream()
                .map(key -> BigInteger.valueOf(
                        bucketing(Objects.requireNonNull(keys.get(key))).count()))
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .intValue();
        return groups > 1 && Sessions.isOnForPlanner(USES_GROUPS) && isSafeForPlanner() ? groups : 0;
    }

    private static Optional<Column> keyOf(Rel.Scan scan) {
        return Bucketing.of(scan.table())
                .filter(bucketing ->
                        bucketing.hasSimpleKey() && (scan.sample() == null || scan.sample() instanceof Sample.Bucket))
                .map(bucketing -> scan.columns().get(bucketing.key().get(0)));
    }

    private void noteRename(Named output) {
        if (output.value() instanceof Scalar.Ref ref && !ref.column().equals(output.column())) {
            renamed.put(output.column(), ref.column());
        }
    }

    private void noteCondition(Scalar condition) {
        if (condition instanceof Scalar.Comparison test
                && test.operator() == Relational.EQUAL
                && test.left() instanceof Scalar.Ref left
                && test.right() instanceof Scalar.Ref right) {
            join(origin(left.column()), origin(right.column()));
        }
    }

    private void join(Column left, Column right) {
        TableDef one = keys.get(left);
        TableDef other = keys.get(right);
        if (one != null && other != null && !left.equals(right) && canLineUp(one, other)) {
            Set<Column> all = new HashSet<>(joined.getOrDefault(left, Set.of(left)));
            all.addAll(joined.getOrDefault(right, Set.of(right)));
            all.forEach(key -> joined.put(key, all));
        }
    }

    private boolean canLineUp(TableDef one, TableDef other) {
        return one.bucketingVersion() == other.bucketingVersion()
                && bucketing(one).types().equals(bucketing(other).types())
                && !isBroadcast.test(one)
                && !isBroadcast.test(other);
    }

    private static Bucketing bucketing(TableDef table) {
        return Bucketing.of(table).orElseThrow();
    }

    private Column origin(Column column) {
        Column origin = column;
        for (Column earlier = renamed.get(origin); earlier != null; earlier = renamed.get(origin)) {
            origin = earlier;
        }
        return origin;
    }
}
