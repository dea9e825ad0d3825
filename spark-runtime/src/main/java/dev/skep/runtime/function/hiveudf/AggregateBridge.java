package dev.skep.runtime.function.hiveudf;

import dev.skep.runtime.format.serde.HiveTypes;
import dev.skep.runtime.spark.Aggregator;
import dev.skep.runtime.spark.version.HiveFunctions;
import dev.skep.runtime.value.Converter;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.types.HiveType;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * An initialized UDAF, run in the two modes of Hive's ordinary plan: one evaluator turns rows into partial results, and
 * another merges those. Spark would mix both in one buffer, which Hive's evaluators need not allow.
 */
@SuppressWarnings("deprecation") // Users' classes are written against the old interfaces too.
public final class AggregateBridge implements Aggregator<AggregateBridge.Group> {
    private final HiveCall call;
    private final GenericUDAFEvaluator rows;
    private final GenericUDAFEvaluator partials;
    private final HiveType partialType;
    private final HiveType type;
    private final Converter partialToSpark;
    private final Converter partialToHive;
    private final Converter resultToSpark;

    /** The rows that this task has seen, and what other tasks have made of theirs. */
    public static final class Group {
        private final List<@Nullable Object> partials = new ArrayList<>();
        private @Nullable AggregationBuffer rows;
    }

    public AggregateBridge(HiveCall call) {
        this.call = call;
        this.rows = call.run(() -> evaluator(call));
        this.partials = call.run(() -> evaluator(call));
        ObjectInspector partial = call.run(() -> rows.init(GenericUDAFEvaluator.Mode.PARTIAL1, call.inspectors()));
        this.partialType = HiveTypes.of(partial);
        ObjectInspector result = call.run(() -> partials.init(
                GenericUDAFEvaluator.Mode.FINAL, new ObjectInspector[] {HiveTypes.inspector(HiveTypes.of(partial))}));
        this.type = HiveTypes.of(result);
        this.partialToSpark = call.objects().fromHive(partial);
        this.partialToHive = call.objects().toHive(partialType);
        this.resultToSpark = call.objects().fromHive(result);
    }

    public static boolean runs(Class<?> implementation) {
        return UDAF.class.isAssignableFrom(implementation)
                || GenericUDAFResolver.class.isAssignableFrom(implementation);
    }

    public HiveType type() {
        return type;
    }

    @Override
    public Group start() {
        return new Group();
    }

    @Override
    public void add(Group group, @Nullable Object[] args) {
        group.rows = call.run(() -> {
            AggregationBuffer buffer = group.rows == null ? rows.getNewAggregationBuffer() : group.rows;
            rows.iterate(buffer, call.toHive(args));
            return buffer;
        });
    }

    @Override
    public DataType pieceType() {
        return SparkTypes.of(partialType);
    }

    @Override
    public List<@Nullable Object> pieces(Group group) {
        List<@Nullable Object> pieces = new ArrayList<>(group.partials);
        if (group.rows != null) {
            pieces.add(call.run(() -> partialToSpark.convertNullable(rows.terminatePartial(group.rows))));
        }
        return pieces;
    }

    @Override
    public void addPiece(Group group, @Nullable Object piece) {
        group.partials.add(piece);
    }

    @Override
    public @Nullable Object result(Group group) {
        return call.run(() -> {
            AggregationBuffer merged = partials.getNewAggregationBuffer();
            for (Object piece : pieces(group)) {
                partials.merge(merged, partialToHive.convertNullable(piece));
            }
            return resultToSpark.convertNullable(partials.terminate(merged));
        });
    }

    private static GenericUDAFEvaluator evaluator(HiveCall call) throws HiveException {
        Object function = call.newInstance();
        GenericUDAFResolver resolver =
                function instanceof UDAF old ? HiveFunctions.resolver(old) : (GenericUDAFResolver) function;
        SimpleGenericUDAFParameterInfo info =
                new SimpleGenericUDAFParameterInfo(call.inspectors(), false, false, false);
        GenericUDAFEvaluator evaluator = resolver instanceof GenericUDAFResolver2 informed
                ? informed.getEvaluator(info)
                : resolver.getEvaluator(info.getParameters());
        call.configure(evaluator::configure);
        return evaluator;
    }
}
