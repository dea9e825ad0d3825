package dev.skep.runtime.spark.expression;

import dev.skep.runtime.spark.version.Catalyst;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Its child's value, which the optimizer never takes for a constant. */
public final class Unfolded extends Catalyst.ScalarNode implements OneFieldProduct {
    private static final long serialVersionUID = 1L;

    private final Expression child;

    public Unfolded(Expression child) {
        this.child = child;
    }

    @Override
    public boolean foldable() {
        return false;
    }

    @Override
    public boolean nullable() {
        return child.nullable();
    }

    @Override
    public @Nullable Object eval(InternalRow row) {
        return child.eval(row);
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        return child.genCode(context);
    }

    @Override
    public DataType dataType() {
        return child.dataType();
    }

    @Override
    public Seq<Expression> children() {
        return Scala.seq(List.of(child));
    }

    @Override
    protected Expression withChildren(Seq<Expression> changed) {
        return new Unfolded(changed.head());
    }

    @Override
    public Object field() {
        return child;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Unfolded unfolded && child.equals(unfolded.child);
    }

    @Override
    public int hashCode() {
        return child.hashCode();
    }
}
