package dev.skep.runtime.spark.expression;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.jspecify.annotations.Nullable;

/**
 * The last argument and result of a call that may stand several times in one piece of generated code. Spark computes a
 * repeated expression anew in each WHEN and each condition of a filter, and again in the columns above that filter. But
 * all of those read one object for a row's string, so it is enough to compare references.
 */
public final class LastCall implements Serializable {
    private static final long serialVersionUID = 1L;

    private final transient Expression call;
    private transient @Nullable Object argument;
    private transient @Nullable Object result;

    private LastCall(Expression call) {
        this.call = call;
    }

    /** Code that runs the invocation, unless an equal call has just been made on the same argument. */
    static String around(String invocation, String argument, Expression call, CodegenContext context) {
        return "(%1$s.isFor(%2$s) ? %1$s.result() : %1$s.keep(%2$s, %3$s))"
                .formatted(sharedBy(call, context), argument, invocation);
    }

    private static String sharedBy(Expression call, CodegenContext context) {
        for (int i = 0; i < context.references().size(); i++) {
            if (context.references().apply(i) instanceof LastCall known && known.call.equals(call)) {
                return "((%s) references[%d])".formatted(LastCall.class.getName(), i);
            }
        }
        return context.addReferenceObj("last", new LastCall(call), LastCall.class.getName());
    }

    public boolean isFor(@Nullable Object given) {
        return given != null && given == argument;
    }

    public @Nullable Object result() {
        return result;
    }

    public @Nullable Object keep(@Nullable Object given, @Nullable Object computed) {
        argument = given;
        result = computed;
        return computed;
    }
}
