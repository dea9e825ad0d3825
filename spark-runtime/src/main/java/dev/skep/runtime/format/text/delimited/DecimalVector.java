package dev.skep.runtime.format.text.delimited;

import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.value.Fit;
import dev.skep.types.HiveType.DecimalType;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** Decimals, rounded half up to their scale. One with too many whole digits is NULL. */
final class DecimalVector extends ScalarVector {
    private final PlainNumber number = new PlainNumber();
    private final HiveDecimalWritable unusual = new HiveDecimalWritable();
    private final DecimalType decimal;

    /** The value, where it is not the unscaled long. */
    private @Nullable Decimal parsed;

    DecimalVector(DecimalType type, TextLayout layout) {
        super(type, layout);
        this.decimal = type;
    }

    @Override
    boolean parse(byte[] input, int start, int end) {
        if (number.read(input, start, end)) {
            value = Decimals.rescaled(number.negative ? -number.digits : number.digits, number.scale, decimal);
            if (value != Decimals.UNFIT) {
                parsed = null;
                return true;
            }
        }
        if (start == end) {
            return false;
        }
        unusual.setFromBytes(input, start, end - start, /* trimBlanks= */ true);
        parsed = unusual.isSet() ? Fit.decimal(unusual.getHiveDecimal().bigDecimalValue(), decimal) : null;
        return parsed != null;
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        return parsed == null ? Decimal.createUnsafe(value, precision, scale) : parsed;
    }
}
