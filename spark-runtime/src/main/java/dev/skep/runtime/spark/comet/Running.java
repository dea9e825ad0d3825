package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.expression.JavaSource;
import dev.skep.runtime.spark.expression.OneFieldProduct;
import dev.skep.runtime.spark.version.Catalyst;
import dev.skep.runtime.spark.version.Scala;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import scala.collection.immutable.Seq;

/** A value that is carried from row to row in the fields of generated code. */
public final class Running extends Catalyst.ScalarNode implements OneFieldProduct {
    private static final long serialVersionUID = 1L;

    /**
     * All expressions are bound to the node's children, followed by the slots.
     *
     * @param steps for each row, each step gives every slot a new value from the old ones
     */
    record Program(List<List<Expression>> steps, Expression result) implements Serializable {}

    private final Seq<Expression> inputs;
    private final Program program;

    Running(Seq<Expression> inputs, Program program) {
        this.inputs = inputs;
        this.program = program;
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        StringBuilder code = new StringBuilder();
        List<ExprCode> known = new ArrayList<>();
        for (Expression input : Scala.list(inputs)) {
            ExprCode value = input.genCode(context);
            code.append(value.code()).append('\n');
            known.add(ExprCode.apply(value.isNull(), value.value()));
        }
        List<ExprCode> slots = program.steps().get(0).stream()
                .map(first -> slot(context, first.dataType()))
                .toList();
        known.addAll(slots);
        Seq<ExprCode> outer = context.currentVars();
        for (List<Expression> step : program.steps()) {
            StringBuilder assignments = new StringBuilder();
            for (int i = 0; i < slots.size(); i++) {
                ExprCode next = local(context, step.get(i), known, code);
                assignments.append(assignment(slots.get(i), next, step.get(i).dataType()));
            }
            code.append(assignments);
        }
        ExprCode value = local(context, program.result(), known, code);
        context.currentVars_$eq(outer);
        return result.copy(JavaSource.block(code), value.isNull(), value.value());
    }

    private static ExprCode slot(CodegenContext context, DataType type) {
        String isNull = context.addMutableState("boolean", "runningIsNull", name -> name + " = true;", false, true);
        String value = context.addMutableState(CodeGenerator.javaType(type), "running", name -> "", false, true);
        return ExprCode.apply(JavaCode.isNullGlobal(isNull), JavaCode.global(value, type));
    }

    /** Computes the expression into variables of its own, which later assignments to the slots leave alone. */
    private static ExprCode local(
            CodegenContext context, Expression expression, List<ExprCode> known, StringBuilder code) {
        context.currentVars_$eq(Scala.seq(known));
        ExprCode computed = expression.genCode(context);
        String isNull = context.freshName("nextIsNull");
        String value = context.freshName("next");
        code.append("%s\nboolean %s = %s;\n%s %s = %s;\n"
                .formatted(
                        computed.code(),
                        isNull,
                        computed.isNull(),
                        CodeGenerator.javaType(expression.dataType()),
                        value,
                        computed.value()));
        return ExprCode.apply(JavaCode.isNullVariable(isNull), JavaCode.variable(value, expression.dataType()));
    }

    /** A string points into its row or batch, which the next one replaces. */
    private static String assignment(ExprCode slot, ExprCode next, DataType type) {
        String kept = type instanceof StringType ? "%1$s == %3$s || %4$s ? %3$s : %3$s.copy()" : "%3$s";
        return ("%1$s = " + kept + ";\n%2$s = %4$s;\n")
                .formatted(slot.value(), slot.isNull(), next.value(), next.isNull());
    }

    @Override
    public Object eval(InternalRow row) {
        throw new UnsupportedOperationException("a running value needs generated code");
    }

    /** Spark must compute it for every row, even those that a filter above drops. */
    @Override
    public boolean deterministic() {
        return false;
    }

    @Override
    public DataType dataType() {
        return program.result().dataType();
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public Seq<Expression> children() {
        return inputs;
    }

    @Override
    protected Expression withChildren(Seq<Expression> changed) {
        return new Running(changed, program);
    }

    @Override
    public Object field() {
        return inputs;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Running running && inputs.equals(running.inputs) && program.equals(running.program);
    }

    @Override
    public int hashCode() {
        return inputs.hashCode();
    }
}
