package dev.skep.runtime.function.hiveudf;

import dev.skep.runtime.format.serde.HiveTypes;
import dev.skep.runtime.spark.version.HiveFunctions;
import dev.skep.runtime.value.Converter;
import dev.skep.types.HiveType;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.DefaultUDFMethodResolver;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFMethodResolver;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** An initialized UDF or GenericUDF. */
public final class ScalarBridge {
    private final HiveCall call;
    private final Evaluator evaluator;
    private final Converter toSpark;

    private interface Evaluation {
        @Nullable
        Object apply(@Nullable Object[] args) throws HiveException, ReflectiveOperationException;
    }

    private record Evaluator(ObjectInspector result, Evaluation evaluation) {}

    /** An argument that is converted, or fails, only when the function asks for it. */
    private static final class Deferred implements GenericUDF.DeferredObject {
        private final HiveCall call;
        private final @Nullable Object[] args;
        private final int position;
        private @Nullable Object converted;

        Deferred(HiveCall call, @Nullable Object[] args, int position) {
            this.call = call;
            this.args = args;
            this.position = position;
        }

        @Override
        public void prepare(int version) {}

        @Override
        public @Nullable Object get() {
            if (converted == null) {
                converted = call.toHive(args, position);
            }
            return converted;
        }
    }

    public ScalarBridge(HiveCall call) {
        Object function = call.newInstance();
        this.call = call;
        this.evaluator = call.run(
                () -> function instanceof GenericUDF generic ? generic(generic, call) : simple((UDF) function, call));
        this.toSpark = call.objects().fromHive(evaluator.result());
    }

    public HiveType type() {
        return HiveTypes.of(evaluator.result());
    }

    @Nullable
    Object apply(@Nullable Object[] args) {
        return call.run(() -> toSpark.convertNullable(evaluator.evaluation().apply(args)));
    }

    private static Evaluator generic(GenericUDF function, HiveCall call) throws HiveException {
        call.configure(function::configure);
        ObjectInspector result = function.initialize(call.inspectors());
        if (TaskContext.get() != null) {
            TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> call.run(() -> {
                function.close();
                return function;
            }));
        }
        return new Evaluator(result, args -> {
            GenericUDF.DeferredObject[] deferred =
                    new GenericUDF.DeferredObject[call.types().size()];
            Arrays.setAll(deferred, i -> new Deferred(call, args, i));
            return function.evaluate(deferred);
        });
    }

    private static Evaluator simple(UDF function, HiveCall call) throws HiveException {
        UDFMethodResolver resolver = function.getResolver() instanceof DefaultUDFMethodResolver standard
                ? HiveFunctions.resolver(standard)
                : function.getResolver();
        Method method = resolver.getEvalMethod(
                call.types().stream().map(HiveTypes::typeInfo).toList());
        method.setAccessible(true);
        GenericUDFUtils.ConversionHelper conversions = new GenericUDFUtils.ConversionHelper(method, call.inspectors());
        return new Evaluator(
                ObjectInspectorFactory.getReflectionObjectInspector(
                        method.getGenericReturnType(), ObjectInspectorFactory.ObjectInspectorOptions.JAVA),
                args -> method.invoke(function, conversions.convertIfNecessary(call.toHive(args))));
    }
}
