package dev.skep.lowering.cost;

import dev.skep.catalog.FileFormat;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.pruning.ColumnUses;
import dev.skep.plan.pruning.Conditions;
import dev.skep.plan.pruning.Demands;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** The sizes of one plan's parts, from those of its files. No table is measured until it is asked about. */
public final class Estimates {
    /** The share of its input's rows that GROUP BY is taken to give. */
    private static final double GROUPS = 0.25;

    /** The share of its rows that a semi or anti join is taken to keep. */
    public static final double MATCHED = 0.5;

    /** What Spark adds to the width of each row. */
    private static final int ROW_OVERHEAD = 8;

    /** The stored size of a value over its width in Spark's estimates: in ORC and Parquet, and in the other formats. */
    private static final double COLUMNAR = 0.35;

    private static final double ROW_WISE = 0.9;

    private final ScanSizes sizes;
    private final Set<Column> needed;
    private final Set<Column> fromPartitions;
    private final Demands demands = new Demands();
    private final Map<List<Column>, List<Scalar>> pruning = new HashMap<>();
    private final IdentityHashMap<Rel, Size> known = new IdentityHashMap<>();

    public Estimates(Rel plan, ScanSizes sizes) {
        this.sizes = sizes;
        this.needed = ColumnUses.needed(plan);
        this.fromPartitions = ColumnUses.fromPartitions(plan);
        notePruning(plan, List.of());
    }

    private Rel notePruning(Rel node, List<Scalar> above) {
        if (node instanceof Rel.Scan scan) {
            pruning.put(scan.columns(), Conditions.on(above, scan.partitionColumns()));
        }
        return demands.descend(node, above, this::notePruning);
    }

    /** Whether the tables below the node are known to hold this many bytes. */
    public boolean readsAtLeast(Rel node, long least) {
        long missing = least;
        for (Rel each : Rels.all(node)) {
            if (missing > 0 && each instanceof Rel.Scan scan) {
                missing -= bytes(scan).orElse(0);
            }
        }
        return missing <= 0;
    }

    public boolean isBroadcast(Size size) {
        return size.sparkBytes() <= sizes.broadcastBytes();
    }

    /** The share of rows that meet the conditions, apart from those by which partitions have been pruned already. */
    public double shareOf(List<Scalar> conditions) {
        return Selectivity.ofAll(conditions.stream()
                .filter(condition -> !fromPartitions.containsAll(Scalars.columns(condition)))
                .toList());
    }

    public Size of(Rel node) {
        Size size = known.get(node);
        if (size == null) {
            size = derive(node);
            known.put(node, size);
        }
        return size;
    }

    private Size derive(Rel node) {
        List<Size> inputs = Rels.inputs(node).stream().map(this::of).toList();
        if (node instanceof Rel.Scan scan) {
            return ofScan(scan);
        } else if (node instanceof Rel.Values values) {
            return Size.ONE_ROW.times(values.rows().size());
        } else if (node instanceof Rel.Join join) {
            return ofJoin(join.kind(), inputs.get(0), inputs.get(1));
        }
        Size input = inputs.stream().reduce(Size::plus).orElse(Size.UNKNOWN);
        if (node instanceof Rel.Filter filter) {
            return input.filtered(shareOf(Scalars.conjuncts(filter.condition())));
        } else if (node instanceof Rel.Aggregate aggregate) {
            return aggregate.keys().isEmpty() ? Size.ONE_ROW : input.times(GROUPS);
        } else if (node instanceof Rel.Limit limit && limit.count() < input.rows()) {
            return new Size(limit.count(), input.unfiltered(), limit.count() * (ROW_OVERHEAD + width(node.columns())));
        } else if (node instanceof Rel.Alias alias && alias.broadcast()) {
            return new Size(
                    input.rows(), input.unfiltered(), Math.min(input.sparkBytes(), (double) sizes.broadcastBytes()));
        }
        return input;
    }

    private static Size ofJoin(Rel.Join.Kind kind, Size left, Size right) {
        Size pairs = left.joined(right);
        return switch (kind) {
            case INNER -> pairs;
            case LEFT_SEMI, LEFT_ANTI -> left.filtered(MATCHED);
            case LEFT_OUTER, RIGHT_OUTER, FULL_OUTER ->
                new Size(Math.max(left.rows(), right.rows()), pairs.unfiltered(), pairs.sparkBytes());
        };
    }

    private Size ofScan(Rel.Scan scan) {
        OptionalLong bytes = bytes(scan);
        if (bytes.isEmpty()) {
            return Size.UNKNOWN;
        }
        List<Column> stored =
                scan.columns().subList(0, scan.table().allColumns().size());
        String reader = scan.table().storage().format().inputFormat();
        boolean isColumnar = Stream.of(FileFormat.ORC, FileFormat.PARQUET)
                .anyMatch(format -> format.format().inputFormat().equals(reader));
        double rows = bytes.getAsLong() / (width(stored) * (isColumnar ? COLUMNAR : ROW_WISE));
        double share =
                (ROW_OVERHEAD + width(stored.stream().filter(needed::contains).toList()))
                        / (ROW_OVERHEAD + width(stored));
        return new Size(rows, rows, Math.max(1, bytes.getAsLong() * share));
    }

    private OptionalLong bytes(Rel.Scan scan) {
        return sizes.bytes(scan, pruning.getOrDefault(scan.columns(), List.of()));
    }

    private static double width(List<Column> columns) {
        return columns.stream().map(Column::type).mapToInt(Estimates::width).sum();
    }

    /** Roughly Spark's own figures. */
    private static int width(HiveType type) {
        if (type.isComplex()) {
            return type.children().stream().mapToInt(Estimates::width).sum();
        }
        return type.isText() || type == Primitive.BINARY ? 20 : type == Primitive.INT || type == Primitive.DATE ? 4 : 8;
    }
}
