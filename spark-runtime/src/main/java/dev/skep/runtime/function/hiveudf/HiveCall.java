package dev.skep.runtime.function.hiveudf;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.serde.HiveObjects;
import dev.skep.runtime.format.serde.HiveTypes;
import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.spark.FailedArgument;
import dev.skep.runtime.value.Converter;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** One call of a Hive function's class, with the arguments as that class wants to see them. */
public final class HiveCall {
    /** In the text that tells executors which arguments are constants, these stand for one that is and one that is not. */
    public static final char CONSTANT = 'c';

    public static final char VARIABLE = 'v';

    private final Class<?> implementation;
    private final List<HiveType> types;
    private final Map<Integer, @Nullable Object> constants;
    private final Settings settings;
    private final HiveObjects objects;
    private final List<Converter> converters;

    /** @param constants the values of the constant arguments, by position */
    public HiveCall(
            Class<?> implementation,
            List<HiveType> types,
            Map<Integer, @Nullable Object> constants,
            Settings settings) {
        this.implementation = implementation;
        this.types = types;
        this.constants = constants;
        this.settings = settings;
        this.objects = HiveObjects.of(settings);
        this.converters = types.stream().map(objects::toHive).toList();
    }

    /** A user's function, whose first two arguments are its class and which of the others are constants. */
    public static HiveCall ofUser(CallSite site, IntFunction<@Nullable Object> args) {
        String marks = String.valueOf(args.apply(1));
        Map<Integer, @Nullable Object> constants = new HashMap<>();
        IntStream.range(0, marks.length())
                .filter(i -> marks.charAt(i) == CONSTANT)
                .forEach(i -> constants.put(i, args.apply(i + 2)));
        return new HiveCall(
                load(String.valueOf(args.apply(0)), Thread.currentThread().getContextClassLoader()),
                site.argTypes().subList(2, site.argTypes().size()),
                constants,
                site.settings());
    }

    public static Class<?> load(String className, ClassLoader loader) {
        try {
            return Class.forName(className, true, loader);
        } catch (ClassNotFoundException e) {
            throw new SkepException(Code.UNKNOWN_FUNCTION, "there is no class named " + className, e)
                    .withHint("name its jar with ADD JAR or USING JAR");
        } catch (LinkageError e) {
            throw failure(className, e);
        }
    }

    Class<?> implementation() {
        return implementation;
    }

    List<HiveType> types() {
        return types;
    }

    HiveObjects objects() {
        return objects;
    }

    Object newInstance() {
        return run(() -> {
            Constructor<?> constructor = implementation.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        });
    }

    ObjectInspector[] inspectors() {
        ObjectInspector[] inspectors = new ObjectInspector[types.size()];
        Arrays.setAll(
                inspectors,
                i -> constants.containsKey(i) && types.get(i) != Primitive.VOID
                        ? ObjectInspectorUtils.getConstantObjectInspector(
                                HiveTypes.inspector(types.get(i)),
                                converters.get(i).convertNullable(constants.get(i)))
                        : HiveTypes.inspector(types.get(i)));
        return inspectors;
    }

    /** The function's own arguments are the last ones. */
    @Nullable
    Object[] toHive(@Nullable Object[] args) {
        @Nullable Object[] converted = new Object[converters.size()];
        for (int i = 0; i < converted.length; i++) {
            converted[i] = toHive(args, i);
        }
        return converted;
    }

    @Nullable
    Object toHive(@Nullable Object[] args, int position) {
        Object value = args[args.length - converters.size() + position];
        if (value instanceof FailedArgument failed) {
            return ExceptionUtils.rethrow(failed.failure());
        }
        return converters.get(position).convertNullable(value);
    }

    /** Hands a function the session's settings. As in Hive, that happens inside a task and not during planning. */
    void configure(Consumer<MapredContext> function) {
        if (TaskContext.get() != null) {
            JobConf job = new JobConf();
            settings.values().forEach(job::set);
            MapredContext context = new MapredContext(true, job) {};
            context.setReporter(Reporter.NULL);
            function.accept(context);
        }
    }

    /** Runs the function's own code, and names its class in any failure. */
    <T extends @Nullable Object> T run(Callable<T> code) {
        try {
            return code.call();
        } catch (SkepException e) {
            throw e;
        } catch (Exception | LinkageError e) {
            throw failure(implementation.getName(), e);
        }
    }

    private static SkepException failure(String className, Throwable thrown) {
        Throwable cause = thrown instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : thrown;
        if (cause instanceof org.apache.hadoop.hive.ql.parse.SemanticException) {
            return new SkepException(
                    Code.WRONG_ARGUMENTS, className + " refuses its arguments: " + cause.getMessage(), cause);
        }
        SkepException failure = new SkepException(Code.EXECUTION_FAILED, className + " failed: " + cause, cause);
        return cause instanceof NoClassDefFoundError || cause instanceof IncompatibleClassChangeError
                ? failure.withHint(
                        "add the jars that it depends on, and compile it against Hive 2.3, which Spark ships")
                : failure;
    }
}
