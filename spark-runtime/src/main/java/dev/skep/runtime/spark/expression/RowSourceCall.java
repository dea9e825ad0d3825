package dev.skep.runtime.spark.expression;

import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.spark.RowSource;
import dev.skep.runtime.spark.TaskFactory;
import dev.skep.runtime.spark.version.Catalyst;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/** Runs a {@link RowSource} as one of Spark's generators. The call's type is the struct of its columns. */
public final class RowSourceCall extends Catalyst.GeneratorNode implements OneFieldProduct, CodegenFallback {
    private static final long serialVersionUID = 1L;

    private final CallSite site;
    private final TaskFactory<RowSource> factory;
    private final Seq<Expression> children;
    private transient @Nullable RowSource source;

    public RowSourceCall(CallSite site, TaskFactory<RowSource> factory, List<Expression> args) {
        this.site = site;
        this.factory = factory;
        this.children = Scala.<Expression>seq(args).toIndexedSeq();
    }

    private RowSource source() {
        if (source == null) {
            source = factory.create(site, i -> children.apply(i).eval(InternalRow.empty()));
        }
        return source;
    }

    @Override
    public Seq<InternalRow> eval(InternalRow row) {
        return results(source().process(RuntimeCalls.evaluate(children, row)));
    }

    @Override
    public Seq<InternalRow> terminate() {
        return results(source().finish());
    }

    private Seq<InternalRow> results(List<InternalRow> rows) {
        return Scala.seq(
                rows.stream().map(row -> (InternalRow) site.result(row)).toList());
    }

    @Override
    public StructType elementSchema() {
        return (StructType) site.resultType();
    }

    @Override
    public DataType dataType() {
        return DataTypes.createArrayType(elementSchema());
    }

    @Override
    public boolean nullable() {
        return false;
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        return CodegenFallback.super.doGenCode(context, result);
    }

    @Override
    public Seq<Enumeration.Value> nodePatterns() {
        return Scala.seq(List.of(TreePattern.GENERATOR()));
    }

    @Override
    public Seq<Expression> children() {
        return children;
    }

    @Override
    protected Expression withChildren(Seq<Expression> changed) {
        return new RowSourceCall(site, factory, Scala.list(changed));
    }

    @Override
    public String prettyName() {
        return "skep_" + site.name();
    }

    @Override
    public Object field() {
        return children;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RowSourceCall call && site.equals(call.site) && children.equals(call.children);
    }

    @Override
    public int hashCode() {
        return 31 * site.name().hashCode() + super.hashCode();
    }
}
