package dev.skep.runtime.spark.expression;

import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.spark.Defers;
import dev.skep.runtime.spark.FailedArgument;
import dev.skep.runtime.spark.JavaMethod;
import dev.skep.runtime.spark.Nondeterministic;
import dev.skep.runtime.spark.version.Catalyst;
import dev.skep.runtime.spark.version.Scala;
import dev.skep.runtime.value.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Calls a {@link JavaMethod} straight from generated code. Spark's StaticInvoke cannot pass NULL or keep a cache. */
public final class MethodCall extends Catalyst.ScalarNode implements OneFieldProduct {
    private static final long serialVersionUID = 1L;

    private final BoundMethod bound;
    private final Seq<Expression> children;
    private final boolean[] takesNull;
    private final boolean pure;
    private final DataType dataType;

    public MethodCall(JavaMethod method, CallSite site, List<Expression> args) {
        this(method, site, args, SparkTypes.of(site.type()));
    }

    MethodCall(JavaMethod method, CallSite site, List<Expression> args, DataType dataType) {
        this.bound = new BoundMethod(method, site);
        this.children = Scala.<Expression>seq(args).toIndexedSeq();
        this.takesNull = new boolean[args.size()];
        for (int i = 0; i < takesNull.length; i++) {
            takesNull[i] = method.takesNull(i);
        }
        this.pure = !method.method().isAnnotationPresent(Nondeterministic.class);
        this.dataType = dataType;
    }

    private MethodCall(MethodCall original, Seq<Expression> children) {
        this.bound = new BoundMethod(original.bound.method(), original.bound.site());
        this.children = children;
        this.takesNull = original.takesNull;
        this.pure = original.pure;
        this.dataType = original.dataType;
    }

    @Override
    public @Nullable Object eval(InternalRow row) {
        @Nullable Object[] args = new Object[takesNull.length];
        for (int i = 0; i < args.length; i++) {
            args[i] = valueOf(children.apply(i), row);
            if (args[i] == null && !takesNull[i]) {
                return null;
            }
        }
        JavaMethod method = bound.method();
        return method.invoke(method.isStatic() ? null : bound.receiver(), args);
    }

    private @Nullable Object valueOf(Expression child, InternalRow row) {
        try {
            return child.eval(row);
        } catch (Exception e) {
            if (defers()) {
                return new FailedArgument(e);
            }
            throw e;
        }
    }

    private boolean defers() {
        return bound.method().method().isAnnotationPresent(Defers.class);
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        JavaMethod method = bound.method();
        StringBuilder code = new StringBuilder();
        StringBuilder present = new StringBuilder("true");
        List<String> args = new ArrayList<>();
        for (int i = 0; i < takesNull.length; i++) {
            Expression child = children.apply(i);
            ExprCode arg = child.genCode(context);
            String value = argument(arg, child.dataType(), method.parameterFor(i), takesNull[i]);
            if (defers() && !child.children().isEmpty()) {
                String attempt = context.freshName("attempt");
                code.append(
                        "Object %1$s;\ntry { %2$s\n%1$s = %3$s; } catch (Exception %1$s_e) { %1$s = new %4$s(%1$s_e); }\n"
                                .formatted(attempt, arg.code(), value, FailedArgument.class.getName()));
                value = attempt;
            } else {
                code.append(arg.code()).append('\n');
            }
            if (!takesNull[i]) {
                present.append(" && !").append(arg.isNull());
            }
            args.add(value);
        }
        String call = "%s.%s(%s)"
                .formatted(target(context, method), method.method().getName(), String.join(", ", packed(method, args)));
        if (isWorthKeeping(method)) {
            call = LastCall.around(call, args.get(0), this, context);
        }
        String type = CodeGenerator.javaType(dataType);
        String assign = method.method().getReturnType().isPrimitive()
                ? "%s = false; %s = %s;".formatted(result.isNull(), result.value(), call)
                : "Object %1$s = %2$s; if (%1$s != null) { %3$s = false; %4$s = ((%5$s) %1$s)%6$s; }"
                        .formatted(
                                context.freshName("returned"),
                                call,
                                result.isNull(),
                                result.value(),
                                CodeGenerator.boxedType(dataType),
                                CodeGenerator.isPrimitiveType(dataType) ? "." + type + "Value()" : "");
        code.append("boolean %s = true;\n%s %s = %s;\nif (%s) { %s }\n"
                .formatted(
                        result.isNull(),
                        type,
                        result.value(),
                        CodeGenerator.defaultValue(dataType, false),
                        present,
                        assign));
        return result.copy(JavaSource.block(code), result.isNull(), result.value());
    }

    /** Whether the result depends on one string alone. The methods that have an instance are the costly ones. */
    private boolean isWorthKeeping(JavaMethod method) {
        return pure
                && !method.isStatic()
                && !method.method().getReturnType().isPrimitive()
                && takesNull.length > 0
                && method.parameterFor(0) == UTF8String.class
                && IntStream.range(1, takesNull.length).allMatch(i -> children.apply(i) instanceof Literal);
    }

    private String target(CodegenContext context, JavaMethod method) {
        String owner = method.method().getDeclaringClass().getCanonicalName();
        return method.isStatic()
                ? owner
                : "((%s) %s.receiver())"
                        .formatted(
                                owner,
                                context.addReferenceObj(
                                        "site", new BoundMethod(method, bound.site()), BoundMethod.class.getName()));
    }

    /** Cast to the parameter's exact type, so that the compiler picks the same overload. */
    private static String argument(ExprCode arg, DataType type, Class<?> parameter, boolean mayBeNull) {
        String name = parameter.getCanonicalName();
        if (type.equals(DataTypes.NullType)) {
            return parameter.isPrimitive() ? CodeGenerator.defaultValue(name, false) : "(%s) null".formatted(name);
        }
        String value = CodeGenerator.isPrimitiveType(type) && !parameter.isPrimitive()
                ? "%s.valueOf((%s) %s)"
                        .formatted(CodeGenerator.boxedType(type), CodeGenerator.javaType(type), arg.value())
                : arg.value().toString();
        return mayBeNull
                ? "(%1$s ? (%2$s) null : (%2$s) (%3$s))".formatted(arg.isNull(), name, value)
                : "(%s) (%s)".formatted(name, value);
    }

    private static List<String> packed(JavaMethod method, List<String> args) {
        if (!method.method().isVarArgs()) {
            return args;
        }
        int fixed = method.fixedArity();
        List<String> packed = new ArrayList<>(args.subList(0, fixed));
        packed.add("new %s[] {%s}"
                .formatted(
                        method.parameterFor(fixed).getCanonicalName(),
                        String.join(", ", args.subList(fixed, args.size()))));
        return packed;
    }

    @Override
    public DataType dataType() {
        return dataType;
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public boolean nullIntolerant() {
        return IntStream.range(0, takesNull.length).noneMatch(i -> takesNull[i]);
    }

    @Override
    public boolean deterministic() {
        return pure && super.deterministic();
    }

    @Override
    public boolean foldable() {
        return pure && children.forall(Expression::foldable);
    }

    @Override
    public Seq<Expression> children() {
        return children;
    }

    @Override
    protected Expression withChildren(Seq<Expression> changed) {
        return new MethodCall(this, changed);
    }

    @Override
    public String prettyName() {
        return "skep_" + bound.site().name();
    }

    @Override
    public Object field() {
        return children;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof MethodCall call
                && bound.site().equals(call.bound.site())
                && children.equals(call.children);
    }

    @Override
    public int hashCode() {
        return 31 * bound.site().name().hashCode() + super.hashCode();
    }
}
