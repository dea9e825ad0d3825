package dev.skep.runtime.value;

import dev.skep.dialect.Behavior;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.text.JvmClock;
import dev.skep.types.text.NumberStrings;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.hadoop.io.WritableUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Hive's two hashes of a value, which decide its bucket. ObjectInspectorUtils defines them, quirks included. */
public enum HiveHash {
    /** Version 1, and the function {@code hash}. */
    LEGACY {
        @Override
        int ofScalar(Object value, HiveType type) {
            if (value instanceof UTF8String text) {
                return polynomial(text.getBytes(), type == Primitive.STRING ? 0 : 1);
            } else if (value instanceof byte[] bytes) {
                return polynomial(bytes, 1);
            } else if (value instanceof Boolean flag) {
                return flag ? 1 : 0;
            } else if (value instanceof Decimal decimal) {
                return NumberStrings.trimmed(decimal.toJavaBigDecimal()).hashCode();
            } else if (type == Primitive.TIMESTAMP) {
                // This hash goes through java.sql.Timestamp, whose calendar is Julian before 1582.
                long seconds = Ticks.seconds((Long) value) + Ticks.julianShift((Long) value);
                return Long.hashCode((seconds << 30) | Ticks.nanos((Long) value));
            } else if (type == Primitive.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
                return Long.hashCode(Ticks.seconds((Long) value)) + 51 * Ticks.nanos((Long) value);
            } else if (type == Primitive.INTERVAL_DAY_TIME) {
                long seconds = Ticks.wholeSeconds((Long) value);
                int nanos = Ticks.signedNanos((Long) value);
                return (17 * 37 + (int) (seconds ^ (seconds >> 32))) * 37 + nanos;
            }
            return value.hashCode();
        }
    },

    /** Version 1 where a timestamp is an instant in the JVM's zone, as it is in Hive 2. */
    LEGACY_OF_INSTANTS {
        @Override
        int ofScalar(Object value, HiveType type) {
            if (type != Primitive.TIMESTAMP) {
                return LEGACY.ofScalar(value, type);
            }
            Instant instant = new JvmClock(ZoneId.systemDefault()).instant(Ticks.wallClock((Long) value));
            return Long.hashCode((instant.getEpochSecond() << 30) | Ticks.nanos((Long) value));
        }
    },

    /** Version 2, and the function {@code murmur_hash}. */
    MURMUR {
        @Override
        int ofScalar(Object value, HiveType type) {
            if (value instanceof Integer number) {
                return murmur(number);
            } else if (type == Primitive.BIGINT) {
                return murmur((Long) value);
            } else if (value instanceof UTF8String text) {
                return murmur(text.getBytes());
            } else if (value instanceof byte[] bytes) {
                return murmur(bytes);
            } else if (value instanceof Short number) {
                return murmur(new byte[] {(byte) (number >> 8), number.byteValue()});
            } else if (value instanceof Float number) {
                // Hive takes the bits as a number, and hashes that number's bits.
                return murmur(Float.floatToIntBits((float) Float.floatToIntBits(number)));
            } else if (value instanceof Double number) {
                return murmur(Double.doubleToLongBits((double) Double.doubleToLongBits(number)));
            } else if (value instanceof Decimal decimal) {
                return murmur(NumberStrings.trimmed(decimal.toJavaBigDecimal())
                        .unscaledValue()
                        .toByteArray());
            } else if (type.isDateTime()) {
                return murmur(serialized((Long) value));
            }
            int legacy = LEGACY.ofScalar(value, type);
            return type == Primitive.INTERVAL_DAY_TIME ? murmur(legacy) : legacy;
        }
    };

    private static final int SEED = 104729;

    /** @param version a table's {@code bucketing_version} */
    public static HiveHash version(int version) {
        return version == 2 ? MURMUR : LEGACY;
    }

    /** This hash as the session's Hive computes it. */
    public HiveHash under(Settings settings) {
        return this == LEGACY && settings.has(Behavior.TIMES_IN_JVM_ZONE) ? LEGACY_OF_INSTANTS : this;
    }

    /** The bucket, counted from 0, that a hash falls in. */
    public static int bucket(int hash, int buckets) {
        return (hash & Integer.MAX_VALUE) % buckets;
    }

    /** Folds the next column's hash into that of the columns before it, which starts at 0. */
    public static int combine(int before, int next) {
        return 31 * before + next;
    }

    /** The hash of a key of several columns. */
    public int ofAll(@Nullable Object[] values, List<HiveType> types) {
        int hash = 0;
        for (int i = 0; i < values.length; i++) {
            hash = combine(hash, of(values[i], types.get(i)));
        }
        return hash;
    }

    /** @param value in Spark's internal form */
    public int of(@Nullable Object value, HiveType type) {
        if (value == null) {
            return 0;
        } else if (type instanceof HiveType.ArrayType array) {
            List<@Nullable Object> items = Parts.items((ArrayData) value, array.element());
            return ofAll(items.toArray(), Collections.nCopies(items.size(), array.element()));
        } else if (type instanceof HiveType.StructType struct) {
            return ofAll(Parts.fields((InternalRow) value, struct).toArray(), struct.children());
        } else if (type instanceof HiveType.UnionType union) {
            InternalRow row = (InternalRow) value;
            return of(Parts.alternative(row, union), union.alternatives().get(row.getInt(0)));
        } else if (type instanceof HiveType.MapType map) {
            List<@Nullable Object> keys = Parts.items(((MapData) value).keyArray(), map.key());
            List<@Nullable Object> values = Parts.items(((MapData) value).valueArray(), map.value());
            return IntStream.range(0, keys.size())
                    .map(i -> of(keys.get(i), map.key())
                            ^ (this == MURMUR ? LEGACY : this).of(values.get(i), map.value()))
                    .sum();
        }
        return ofScalar(value, type);
    }

    abstract int ofScalar(Object value, HiveType type);

    private static int polynomial(byte[] bytes, int start) {
        int hash = start;
        for (byte each : bytes) {
            hash = 31 * hash + each;
        }
        return hash;
    }

    private static int murmur(int number) {
        return Murmur3_x86_32.hashInt(Integer.reverseBytes(number), SEED);
    }

    private static int murmur(long number) {
        return Murmur3_x86_32.hashLong(Long.reverseBytes(number), SEED);
    }

    @SuppressWarnings("deprecation") // Deprecated for extending the sign of the last bytes, as Hive does.
    private static int murmur(byte[] bytes) {
        return MurmurHash3.hash32(bytes, 0, bytes.length, SEED);
    }

    /** TimestampWritableV2's bytes: 31 bits of seconds, the fraction's digits reversed, and the seconds' high bits. */
    private static byte[] serialized(long time) {
        long seconds = Ticks.seconds(time);
        boolean wide = seconds >> 31 != 0;
        int reversed = 0;
        for (int digit = 0, rest = Ticks.nanos(time); digit < 9; digit++, rest /= 10) {
            reversed = reversed * 10 + rest % 10;
        }
        boolean more = wide || reversed != 0;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(16);
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt((int) seconds | (more ? Integer.MIN_VALUE : 0));
            if (more) {
                WritableUtils.writeVLong(out, wide ? ~reversed : reversed);
            }
            if (wide) {
                WritableUtils.writeVLong(out, seconds >> 31);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
