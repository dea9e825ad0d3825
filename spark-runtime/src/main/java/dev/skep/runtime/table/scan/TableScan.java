package dev.skep.runtime.table.scan;

import dev.skep.plan.Sample;
import dev.skep.runtime.format.Condition;
import dev.skep.runtime.format.known.KnownFormats;
import dev.skep.runtime.spark.PlannedScan;
import dev.skep.runtime.spark.ScanFilter;
import dev.skep.runtime.spark.Sessions;
import dev.skep.runtime.spark.ValueOps;
import dev.skep.runtime.table.commit.Snapshot;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportOrdering;
import org.apache.spark.sql.connector.read.SupportsReportPartitioning;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeFiltering;
import org.apache.spark.sql.connector.read.partitioning.KeyGroupedPartitioning;
import org.apache.spark.sql.connector.read.partitioning.Partitioning;
import org.apache.spark.sql.connector.read.partitioning.UnknownPartitioning;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** A planned scan: the files that are left after pruning, and what Spark may know of their rows. */
final class TableScan
        implements Batch,
                PlannedScan,
                SupportsReportStatistics,
                SupportsReportPartitioning,
                SupportsReportOrdering,
                SupportsRuntimeFiltering {
    /** Merging keeps a reader open for each file. With more of them, Spark sorts. */
    private static final int MOST_MERGED_FILES = 16;

    private final TableUse source;
    private final List<Integer> output;
    private final List<Condition> conditions;
    private final List<Object> identity;
    private final SparkSession spark;
    private final int groups;
    private final boolean grouped;
    private final boolean sorted;
    private final boolean plainArrays;
    private final long bytes;
    private List<FileSplit> files;

    /** @param buckets the only ones that matter */
    TableScan(
            TableUse source,
            List<Integer> output,
            List<ScanFilter> partitionFilters,
            List<Condition> conditions,
            Optional<BitSet> buckets) {
        this.source = source;
        this.output = output;
        this.conditions = conditions;
        this.spark = source.spark();
        List<FileSplit> listed = Snapshot.read(
                source.table(),
                source.context(),
                snapshot -> source.choice()
                        .files(
                                () -> new Folders(source.table(), source.settings())
                                        .matching(partitionFilters, snapshot),
                                snapshot));
        Optional<BucketFiles> named = source.bucketing().map(BucketFiles::new);
        List<FileSplit> selected =
                sampled(buckets.map(wanted -> named.orElseThrow().prune(listed, wanted)).orElse(listed).stream()
                        .filter(file -> file.length() > 0)
                        .toList());
        this.bytes = estimate(selected);
        this.groups = source.joinGroups();
        // Spark broadcasts a small table whatever its buckets, so there is no cause to rely on them.
        Optional<List<FileSplit>> assigned =
                named.filter(names -> joinsByBucket()).flatMap(names -> names.assign(selected));
        this.files = assigned.orElse(selected);
        this.grouped = assigned.isPresent();
        this.sorted = grouped
                && source.bucketing().orElseThrow().sorted()
                && Tasks.byBucket(files, groups, true).stream()
                        .allMatch(task -> task.splits().size() <= MOST_MERGED_FILES);
        this.plainArrays = output.stream()
                        .allMatch(position -> isPlain(source.field(position).type()))
                && files.stream()
                        .map(file -> file.folder().format())
                        .distinct()
                        .allMatch(format -> KnownFormats.reading(format).decodesWholeColumns());
        this.identity = List.of(
                source.table(), source.sample(), source.settings(), output, conditions, files, grouped ? groups : 0);
    }

    /** A time is worked out only when it is asked for, and the other types are handed over one value at a time. */
    private static boolean isPlain(HiveType type) {
        DataType held = SparkTypes.of(type);
        return held instanceof StringType
                || (held instanceof DecimalType decimal && decimal.precision() <= Decimal.MAX_LONG_DIGITS())
                || type == Primitive.INT
                || type == Primitive.BIGINT
                || type == Primitive.DOUBLE
                || type == Primitive.DATE;
    }

    private boolean joinsByBucket() {
        return groups > 0
                && output.containsAll(source.bucketing().orElseThrow().key())
                && bytes > Sessions.broadcastBytes(spark);
    }

    private List<FileSplit> sampled(List<FileSplit> all) {
        Sample sample = source.sample().orElse(null);
        if (sample instanceof Sample.Percent percent) {
            double total = all.stream().mapToDouble(FileSplit::length).sum();
            return Tasks.firstBytes(all, (long) Math.ceil(total * percent.percent() / 100), this::canSplit);
        }
        return sample instanceof Sample.Bytes limit ? Tasks.firstBytes(all, limit.count(), this::canSplit) : all;
    }

    private boolean canSplit(FileSplit file) {
        return KnownFormats.canSplit(file.folder().format(), file.range(), source.hadoop());
    }

    /** The files' size, in the share that the wanted columns have of a row. Spark estimates its own tables alike. */
    private long estimate(List<FileSplit> selected) {
        int rowOverhead = 8;
        double whole = source.table().allColumns().stream()
                .mapToInt(column -> SparkTypes.of(column.type()).defaultSize())
                .sum();
        double share = (rowOverhead + readSchema().defaultSize()) / (rowOverhead + whole);
        return (long)
                Math.ceil(share * selected.stream().mapToLong(FileSplit::length).sum());
    }

    @Override
    public org.apache.spark.sql.types.StructType readSchema() {
        return SparkTypes.schema(output.stream().map(source::field).toList());
    }

    @Override
    public String description() {
        long folders =
                files.stream().map(file -> file.folder().location()).distinct().count();
        return "%s, folders: %d, files: %d%s"
                .formatted(source.name(), folders, files.size(), grouped ? ", bucket groups: " + groups : "");
    }

    @Override
    public Statistics estimateStatistics() {
        return new Statistics() {
            @Override
            public OptionalLong sizeInBytes() {
                return OptionalLong.of(bytes);
            }

            @Override
            public OptionalLong numRows() {
                return OptionalLong.empty();
            }
        };
    }

    @Override
    public Partitioning outputPartitioning() {
        return grouped
                ? new KeyGroupedPartitioning(new Transform[] {Expressions.bucket(groups, keyName())}, groups)
                : new UnknownPartitioning(0);
    }

    @Override
    public SortOrder[] outputOrdering() {
        return sorted
                ? new SortOrder[] {Expressions.sort(Expressions.column(keyName()), SortDirection.ASCENDING)}
                : new SortOrder[0];
    }

    private String keyName() {
        return quoted(source.bucketing().orElseThrow().key().get(0));
    }

    private String quoted(int position) {
        return "`" + source.field(position).name() + "`";
    }

    @Override
    public NamedReference[] filterAttributes() {
        return output.stream()
                .filter(source::isPartition)
                .map(position -> Expressions.column(quoted(position)))
                .toArray(NamedReference[]::new);
    }

    /** Dynamic pruning: the values of a partition column that the other side of a join turned out to have. */
    @Override
    public void filter(Filter[] filters) {
        for (Filter filter : filters) {
            if (filter instanceof In in) {
                int position = source.positionOf(in.attribute().replace("`", ""));
                DataType type = SparkTypes.of(source.field(position).type());
                int place = position - source.table().dataColumns().size();
                Set<Object> values =
                        Arrays.stream(in.values()).map(ValueOps::internal).collect(Collectors.toSet());
                files = files.stream()
                        .filter(file -> values.contains(file.folder().values().get(place, type)))
                        .toList();
            }
        }
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        boolean onCluster = !spark.sparkContext().isLocal();
        return tasks().stream()
                .map(task -> onCluster
                        ? task.near(BlockHosts.of(
                                task.splits().stream().map(FileSplit::range).toList(), source.hadoop()))
                        : task)
                .toArray(InputPartition[]::new);
    }

    private List<Task> tasks() {
        return grouped
                ? Tasks.byBucket(files, groups, sorted)
                : Tasks.pack(
                        files, spark.sparkContext().defaultParallelism(), Sessions.taskBytes(spark), this::canSplit);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public boolean isGrouped() {
        return grouped;
    }

    @Override
    public boolean isOneTask() {
        return tasks().size() <= 1;
    }

    @Override
    public boolean givesPlainArrays() {
        return plainArrays;
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return TaskReaders.of(source, output, conditions);
    }

    /** Spark reuses the shuffle or broadcast of an equal scan. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableScan scan && identity.equals(scan.identity);
    }

    @Override
    public int hashCode() {
        return Objects.hash(source.name(), output);
    }
}
