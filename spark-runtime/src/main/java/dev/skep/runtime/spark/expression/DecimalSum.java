package dev.skep.runtime.spark.expression;

import dev.skep.runtime.spark.ScalaDefaults;
import dev.skep.runtime.spark.version.Catalyst;
import dev.skep.runtime.spark.version.Scala;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.ShiftRight;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * The sum of decimals that fit in a long, kept as the two halves of a 128-bit integer. From nine digits on, Spark's own
 * sum makes a BigDecimal, and from it a byte array, for every row.
 */
public final class DecimalSum extends Catalyst.DeclarativeNode implements OneFieldProduct {
    private static final long serialVersionUID = 1L;
    private static final Literal ZERO = new Literal(0L, DataTypes.LongType);

    private final Expression child;
    private final DecimalType type;
    private final AttributeReference high = slot("high", DataTypes.LongType);
    private final AttributeReference low = slot("low", DataTypes.LongType);
    private final AttributeReference any = slot("any", DataTypes.BooleanType);

    /** @param type of the sum, with the child's scale */
    public DecimalSum(Expression child, DecimalType type) {
        this.child = child;
        this.type = type;
    }

    /** What adding two low halves gives to the high one. Generated code calls this. */
    public static long carry(long one, long other) {
        return Long.compareUnsigned(one + other, one) < 0 ? 1 : 0;
    }

    /** NULL for no values, or for too many digits. Generated code calls this. */
    public static @Nullable Decimal total(long high, long low, boolean any, int precision, int scale) {
        if (!any) {
            return null;
        } else if (high == low >> 63) {
            return new Decimal().setOrNull(low, precision, scale);
        }
        byte[] digits =
                ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
        BigDecimal total = new BigDecimal(new BigInteger(digits), scale);
        return total.precision() > precision ? null : Decimal.apply(total, precision, scale);
    }

    @Override
    public Seq<AttributeReference> aggBufferAttributes() {
        return Scala.seq(List.of(high, low, any));
    }

    @Override
    public Seq<Expression> initialValues() {
        return Scala.seq(List.of(ZERO, ZERO, new Literal(false, DataTypes.BooleanType)));
    }

    @Override
    public Seq<Expression> updateExpressions() {
        Expression value = new Coalesce(Scala.seq(List.of(new UnscaledValue(child), ZERO)));
        return adding(new ShiftRight(value, integer(63)), value, new IsNotNull(child));
    }

    @Override
    public Seq<Expression> mergeExpressions() {
        List<AttributeReference> other = Scala.list(inputAggBufferAttributes());
        return adding(other.get(0), other.get(1), other.get(2));
    }

    @Override
    public Expression evaluateExpression() {
        return call("total", type, high, low, any, integer(type.precision()), integer(type.scale()));
    }

    private Seq<Expression> adding(Expression otherHigh, Expression otherLow, Expression otherAny) {
        return Scala.seq(List.of(
                plus(plus(high, otherHigh), call("carry", DataTypes.LongType, low, otherLow)),
                plus(low, otherLow),
                new Or(any, otherAny)));
    }

    private static Expression integer(int value) {
        return new Literal(value, DataTypes.IntegerType);
    }

    private static Expression plus(Expression one, Expression other) {
        // The halves must wrap around. Only the constructor that takes that from the settings is in every Spark.
        SQLConf wrapping = new SQLConf();
        wrapping.setConfString(SQLConf.ANSI_ENABLED().key(), "false");
        return SQLConf.withExistingConf(wrapping, () -> new Add(one, other));
    }

    private static Expression call(String method, DataType result, Expression... args) {
        boolean nullable = result instanceof DecimalType;
        return ScalaDefaults.construct(
                StaticInvoke.class,
                DecimalSum.class,
                result,
                method,
                Scala.seq(List.of(args)),
                Scala.seq(List.of()),
                false,
                nullable);
    }

    private static AttributeReference slot(String name, DataType type) {
        return new AttributeReference(
                name, type, false, Metadata.empty(), NamedExpression.newExprId(), Scala.seq(List.of()));
    }

    @Override
    public Seq<Expression> children() {
        return Scala.seq(List.of(child));
    }

    @Override
    protected Expression withChildren(Seq<Expression> changed) {
        return new DecimalSum(changed.head(), type);
    }

    @Override
    public DataType dataType() {
        return type;
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public String prettyName() {
        return "skep_sum";
    }

    @Override
    public Object field() {
        return child;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DecimalSum sum && child.equals(sum.child);
    }

    @Override
    public int hashCode() {
        return child.hashCode();
    }
}
