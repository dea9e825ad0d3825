package dev.skep.runtime.format.avro;

import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.stored.WriterClock;
import dev.skep.runtime.value.Fit;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.util.Utf8;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Decodes records straight into columns, where each wanted field is a number or a string that the file stores just as
 * the table declares it. It skips the other fields.
 */
final class PlainRecords {
    private static final int BATCH_SIZE = 4096;
    /** Ends a batch of long strings early. */
    private static final int BATCH_BYTES = 16 << 20;

    private interface Field {
        void read(Decoder in, int row) throws IOException;
    }

    private final Field[] fields;
    private final OnHeapColumnVector[] vectors;
    private final ColumnarBatch batch;
    private final WriterClock clock;
    private final Utf8 scratch = new Utf8();
    private long bytes;

    private PlainRecords(int stored, List<HiveType> types, WriterClock clock) {
        this.clock = clock;
        this.fields = new Field[stored];
        this.vectors = types.stream()
                .map(type -> new OnHeapColumnVector(16, SparkTypes.of(type)))
                .toArray(OnHeapColumnVector[]::new);
        this.batch = new ColumnarBatch(vectors, 0);
    }

    /** Null if the library has to resolve one schema against the other. */
    static @Nullable PlainRecords of(Schema wanted, Schema written, List<HiveType> types, WriterClock clock) {
        if (written.getType() != Schema.Type.RECORD) {
            return null;
        }
        PlainRecords records = new PlainRecords(written.getFields().size(), types, clock);
        for (Schema.Field field : written.getFields()) {
            records.fields[field.pos()] = (in, row) -> GenericDatumReader.skip(field.schema(), in);
        }
        for (Schema.Field field : wanted.getFields()) {
            Schema.Field source = written.getField(field.name());
            Field reader = source == null
                            || !field.aliases().isEmpty()
                            || !source.schema().equals(field.schema())
                    ? null
                    : records.nullable(field.schema(), types.get(field.pos()), records.vectors[field.pos()]);
            if (source == null || reader == null) {
                return null;
            }
            records.fields[source.pos()] = reader;
        }
        return records;
    }

    void clear() {
        Arrays.stream(vectors).forEach(OnHeapColumnVector::reset);
        batch.setNumRows(0);
        bytes = 0;
    }

    boolean isFull() {
        return batch.numRows() >= BATCH_SIZE || bytes >= BATCH_BYTES;
    }

    ColumnarBatch batch() {
        return batch;
    }

    void add(Decoder in) throws IOException {
        int row = batch.numRows();
        if (Integer.bitCount(row) == 1) {
            for (OnHeapColumnVector vector : vectors) {
                vector.reserve(2 * row);
            }
        }
        for (Field field : fields) {
            field.read(in, row);
        }
        batch.setNumRows(row + 1);
    }

    private @Nullable Field nullable(Schema schema, HiveType type, OnHeapColumnVector vector) {
        if (!schema.isUnion()) {
            return present(schema, type, vector);
        }
        List<Schema> branches = schema.getTypes();
        int absent = branches.indexOf(Schema.create(Schema.Type.NULL));
        Field present = branches.size() == 2 && absent >= 0 ? present(branches.get(1 - absent), type, vector) : null;
        if (present == null) {
            return null;
        }
        return (in, row) -> {
            int branch = in.readIndex();
            if (branch == absent) {
                vector.putNull(row);
            } else if (branch == 1 - absent) {
                present.read(in, row);
            } else {
                throw new IOException("one of its blocks is damaged");
            }
        };
    }

    private @Nullable Field present(Schema schema, HiveType type, OnHeapColumnVector vector) {
        Schema.Type stored = schema.getType();
        if (type instanceof DecimalType decimal) {
            return stored == Schema.Type.BYTES ? decimal(AvroValues.scaleOf(schema), decimal, vector) : null;
        } else if (!(type instanceof Primitive)) {
            return null;
        }
        long perSecond = AvroValues.unitsInASecond(schema);
        return switch (stored + " as " + ((Primitive) type).name()) {
            case "BOOLEAN as BOOLEAN" -> (in, row) -> vector.putBoolean(row, in.readBoolean());
            case "INT as INT" -> (in, row) -> vector.putInt(row, in.readInt());
            case "INT as DATE" -> (in, row) -> vector.putInt(row, clock.date(in.readInt()));
            case "LONG as BIGINT" -> (in, row) -> vector.putLong(row, in.readLong());
            case "LONG as TIMESTAMP" -> (in, row) -> vector.putLong(row, clock.counted(in.readLong(), perSecond));
            case "FLOAT as FLOAT" -> (in, row) -> vector.putFloat(row, in.readFloat());
            case "DOUBLE as DOUBLE" -> (in, row) -> vector.putDouble(row, in.readDouble());
            case "STRING as STRING", "BYTES as BINARY" ->
                (in, row) -> {
                    Utf8 text = in.readString(scratch);
                    vector.putByteArray(row, text.getBytes(), 0, text.getByteLength());
                    bytes += text.getByteLength();
                };
            default -> null;
        };
    }

    private Field decimal(int scale, DecimalType type, OnHeapColumnVector vector) {
        return (in, row) -> {
            Utf8 stored = in.readString(scratch);
            int length = stored.getByteLength();
            long unscaled = length < 1 || length > Long.BYTES
                    ? Decimals.UNFIT
                    : Decimals.rescaled(Bytes.bigEndian(stored.getBytes(), 0, length), scale, type);
            Decimal value = unscaled == Decimals.UNFIT
                    ? Fit.decimal(new BigDecimal(new BigInteger(stored.getBytes(), 0, length), scale), type)
                    : Decimal.createUnsafe(unscaled, type.precision(), type.scale());
            if (value == null) {
                vector.putNull(row);
            } else {
                vector.putDecimal(row, value, type.precision());
            }
        };
    }
}
