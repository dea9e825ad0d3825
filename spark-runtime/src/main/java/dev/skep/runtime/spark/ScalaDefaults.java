package dev.skep.runtime.spark;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Calls what has gained parameters from one Spark to the next. Scala's own callers get their default values from the
 * compiler; here they are fetched from the methods in which Scala keeps them.
 */
public final class ScalaDefaults {
    private ScalaDefaults() {}

    /** For a class with one public constructor. */
    public static <T> T construct(Class<T> type, Object... leading) {
        Constructor<?> constructor = type.getConstructors()[0];
        try {
            return type.cast(constructor.newInstance(completed(constructor, "$lessinit$greater", null, leading)));
        } catch (ReflectiveOperationException e) {
            throw unchecked(e);
        }
    }

    /** @param module the one instance of a Scala object, which has one method of this name */
    public static Object call(Object module, String name, Object... leading) {
        Method method = Arrays.stream(module.getClass().getMethods())
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        try {
            return method.invoke(module, completed(method, name, module, leading));
        } catch (ReflectiveOperationException e) {
            throw unchecked(e);
        }
    }

    private static Object[] completed(Executable target, String name, @Nullable Object module, Object[] leading)
            throws ReflectiveOperationException {
        Object[] all = Arrays.copyOf(leading, target.getParameterCount());
        for (int i = leading.length; i < all.length; i++) {
            all[i] = target.getDeclaringClass()
                    .getMethod(name + "$default$" + (i + 1))
                    .invoke(module);
        }
        return all;
    }

    private static RuntimeException unchecked(ReflectiveOperationException e) {
        return e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
}
