package dev.skep.runtime.spark.expression;

import dev.skep.runtime.spark.Aggregator;
import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.spark.Packer;
import dev.skep.runtime.spark.TaskFactory;
import dev.skep.runtime.spark.version.Catalyst;
import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Runs an {@link Aggregator} as one of Spark's aggregate functions. */
public final class AggregatorCall<B> extends Catalyst.ImperativeNode<B> implements OneFieldProduct {
    private static final long serialVersionUID = 1L;

    private final CallSite site;
    private final TaskFactory<Aggregator<B>> factory;
    private final Seq<Expression> children;
    private final int mutableOffset;
    private final int inputOffset;
    private transient @Nullable Aggregator<B> aggregator;
    private transient @Nullable Packer packer;

    public AggregatorCall(CallSite site, TaskFactory<Aggregator<B>> factory, List<Expression> args) {
        this(site, factory, Scala.<Expression>seq(args).toIndexedSeq(), 0, 0);
    }

    private AggregatorCall(
            CallSite site,
            TaskFactory<Aggregator<B>> factory,
            Seq<Expression> children,
            int mutableOffset,
            int inputOffset) {
        this.site = site;
        this.factory = factory;
        this.children = children;
        this.mutableOffset = mutableOffset;
        this.inputOffset = inputOffset;
    }

    public CallSite site() {
        return site;
    }

    private Aggregator<B> aggregator() {
        if (aggregator == null) {
            aggregator = factory.create(site, i -> children.apply(i).eval(InternalRow.empty()));
        }
        return aggregator;
    }

    private Packer packer() {
        if (packer == null) {
            packer = new Packer(DataTypes.createArrayType(aggregator().pieceType()));
        }
        return packer;
    }

    @Override
    public B createAggregationBuffer() {
        return aggregator().start();
    }

    @Override
    public B update(B group, InternalRow row) {
        aggregator().add(group, RuntimeCalls.evaluate(children, row));
        return group;
    }

    @Override
    public B merge(B group, B other) {
        aggregator().pieces(other).forEach(piece -> aggregator().addPiece(group, piece));
        return group;
    }

    @Override
    public @Nullable Object eval(B group) {
        return site.result(aggregator().result(group));
    }

    @Override
    public byte[] serialize(B group) {
        return packer().pack(new GenericArrayData(aggregator().pieces(group).toArray()));
    }

    @Override
    public B deserialize(byte[] bytes) {
        B group = aggregator().start();
        for (Object piece :
                ((ArrayData) packer().unpack(bytes)).toObjectArray(aggregator().pieceType())) {
            aggregator().addPiece(group, piece);
        }
        return group;
    }

    @Override
    public int mutableAggBufferOffset() {
        return mutableOffset;
    }

    @Override
    public int inputAggBufferOffset() {
        return inputOffset;
    }

    @Override
    public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
        return new AggregatorCall<>(site, factory, children, offset, inputOffset);
    }

    @Override
    public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
        return new AggregatorCall<>(site, factory, children, mutableOffset, offset);
    }

    @Override
    protected Expression withChildren(Seq<Expression> changed) {
        return new AggregatorCall<>(site, factory, changed, mutableOffset, inputOffset);
    }

    @Override
    public Seq<Expression> children() {
        return children;
    }

    @Override
    public DataType dataType() {
        return site.resultType();
    }

    @Override
    public boolean nullable() {
        return true;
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
        return other instanceof AggregatorCall<?> call && site.equals(call.site) && children.equals(call.children);
    }

    @Override
    public int hashCode() {
        return 31 * site.name().hashCode() + super.hashCode();
    }
}
