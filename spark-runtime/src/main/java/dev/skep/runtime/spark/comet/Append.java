package dev.skep.runtime.spark.comet;

import dev.skep.runtime.spark.expression.JavaSource;
import dev.skep.runtime.spark.expression.OneFieldProduct;
import dev.skep.runtime.spark.version.Catalyst;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.immutable.Seq;

/**
 * Adds its arguments to a batch as one row, and is true when that fills the batch. As the condition of a filter, it
 * becomes part of the loop that Spark generates for the operators below, so their rows are never built.
 */
public final class Append extends Catalyst.ScalarNode implements OneFieldProduct {
    private static final long serialVersionUID = 1L;

    private final Seq<Expression> values;
    private final OpenBatch batch;

    Append(Seq<Expression> values, OpenBatch batch) {
        this.values = values;
        this.batch = batch;
    }

    OpenBatch batch() {
        return batch;
    }

    @Override
    public Object eval(InternalRow row) {
        for (int i = 0; i < values.size(); i++) {
            Object value = values.apply(i).eval(row);
            if (value == null) {
                batch.column(i).addNull();
            } else {
                batch.column(i).addObject(value);
            }
        }
        return batch.endRow();
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        String shared = context.addReferenceObj("batch", batch, OpenBatch.class.getName());
        StringBuilder code = new StringBuilder();
        List<Expression> all = Scala.list(values);
        for (int i = 0; i < all.size(); i++) {
            String type = ArrowColumn.of(all.get(i).dataType()).getClass().getCanonicalName();
            String opening = "(%s) %s.column(%d)".formatted(type, shared, i);
            String column = context.addMutableState(type, "column", name -> name + " = " + opening + ";", false, true);
            ExprCode value = all.get(i).genCode(context);
            String passed = type.equals(ArrowColumn.Other.class.getCanonicalName())
                    ? "(%s) %s".formatted(CodeGenerator.boxedType(all.get(i).dataType()), value.value())
                    : value.value().toString();
            code.append("%1$s\nif (%2$s) { %3$s.addNull(); } else { %3$s.add(%4$s); }\n"
                    .formatted(value.code(), value.isNull(), column, passed));
        }
        code.append("boolean %s = %s.endRow();\n".formatted(result.value(), shared));
        return result.copy(JavaSource.block(code), FalseLiteral$.MODULE$, result.value());
    }

    @Override
    public DataType dataType() {
        return DataTypes.BooleanType;
    }

    @Override
    public boolean nullable() {
        return false;
    }

    @Override
    public Seq<Expression> children() {
        return values;
    }

    @Override
    protected Expression withChildren(Seq<Expression> changed) {
        return new Append(changed, batch);
    }

    @Override
    public Object field() {
        return values;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Append append && values.equals(append.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }
}
