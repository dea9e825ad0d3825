package dev.skep.runtime.format.avro;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.format.stored.ZonedFile;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.runtime.value.TextBytes;
import dev.skep.runtime.value.Ticks;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.MapType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.StructType;
import dev.skep.types.HiveType.UnionType;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;

/** Encodes rows in an Avro schema whose fields match the columns by position. */
final class AvroRows implements DatumWriter<InternalRow> {
    private interface Emitter {
        void emit(SpecializedGetters values, int index, Encoder out) throws IOException;
    }

    private final ZoneId zone;
    private final Emitter[] columns;

    AvroRows(Schema schema, StructType row, ZoneId zone) {
        this.zone = zone;
        this.columns = fields(schema, row);
    }

    @Override
    public void setSchema(Schema schema) {}

    @Override
    public void write(InternalRow row, Encoder out) throws IOException {
        emitAll(columns, row, out);
    }

    private static void emitAll(Emitter[] fields, InternalRow row, Encoder out) throws IOException {
        for (int i = 0; i < fields.length; i++) {
            fields[i].emit(row, i, out);
        }
    }

    private Emitter[] fields(Schema record, StructType type) {
        if (record.getFields().size() != type.fields().size()) {
            throw new SkepException(
                    Code.INVALID_DEFINITION,
                    "the Avro record %s does not have the fields of %s".formatted(record.getName(), type));
        }
        return record.getFields().stream()
                .map(field -> nullable(
                        field.name(),
                        field.schema(),
                        type.fields().get(field.pos()).type()))
                .toArray(Emitter[]::new);
    }

    /** In Avro a value may be NULL only if its schema is a union with "null" among its branches. */
    private Emitter nullable(String field, Schema schema, HiveType type) {
        List<Schema> branches = schema.isUnion() ? schema.getTypes() : List.of(schema);
        int nullBranch = branches.indexOf(Schema.create(Schema.Type.NULL));
        int[] others =
                IntStream.range(0, branches.size()).filter(i -> i != nullBranch).toArray();
        List<HiveType> types = type instanceof UnionType union ? union.alternatives() : List.of(type);
        Emitter[] emitters = IntStream.range(0, others.length)
                .mapToObj(i -> present(field, branches.get(others[i]), types.get(i)))
                .toArray(Emitter[]::new);
        return (from, index, out) -> {
            SpecializedGetters holder = from;
            int position = index;
            int tag = 0;
            if (type instanceof UnionType && !from.isNullAt(index)) {
                holder = from.getStruct(index, types.size() + 1);
                tag = holder.getInt(0);
                position = tag + 1;
            }
            boolean isNull = holder.isNullAt(position);
            if (isNull && nullBranch < 0) {
                throw refusal(field, "NULL");
            } else if (schema.isUnion()) {
                out.writeIndex(isNull ? nullBranch : others[tag]);
            }
            if (!isNull) {
                emitters[tag].emit(holder, position, out);
            }
        };
    }

    private Emitter present(String field, Schema schema, HiveType type) {
        return switch (schema.getType()) {
            case RECORD -> {
                Emitter[] members = fields(schema, (StructType) type);
                yield (from, i, out) -> emitAll(members, from.getStruct(i, members.length), out);
            }
            case ARRAY -> array(nullable(field, schema.getElementType(), ((ArrayType) type).element()));
            case MAP -> map(nullable(field, schema.getValueType(), ((MapType) type).value()));
            case ENUM ->
                (from, i, out) -> {
                    String symbol = from.getUTF8String(i).toString();
                    if (!schema.hasEnumSymbol(symbol)) {
                        throw refusal(field, "'" + symbol + "'");
                    }
                    out.writeEnum(schema.getEnumOrdinal(symbol));
                };
            case FIXED ->
                (from, i, out) -> out.writeFixed(fixed(field, bytes(from, i, type), schema.getFixedSize(), type));
            case BYTES -> (from, i, out) -> out.writeBytes(bytes(from, i, type));
            case STRING ->
                (from, i, out) -> {
                    UTF8String text = from.getUTF8String(i);
                    out.writeBytes(TextBytes.array(text), TextBytes.start(text), text.numBytes());
                };
            case BOOLEAN -> (from, i, out) -> out.writeBoolean(from.getBoolean(i));
            case FLOAT -> (from, i, out) -> out.writeFloat(from.getFloat(i));
            case DOUBLE -> (from, i, out) -> out.writeDouble(from.getDouble(i));
            case INT, LONG -> whole(type);
            case NULL, UNION -> throw new IllegalArgumentException("not the schema of a value: " + schema);
        };
    }

    /** Days before October 1582 are Julian, as Hive writes them and as Spark SQL reads them whatever the file says. */
    private Emitter whole(HiveType type) {
        if (type == Primitive.DATE) {
            return (from, i, out) -> out.writeInt(RebaseDateTime.rebaseGregorianToJulianDays(from.getInt(i)));
        } else if (type == Primitive.TIMESTAMP) {
            return (from, i, out) -> out.writeLong(
                    ZonedFile.epochSecond(from.getLong(i), zone) * 1000 + Ticks.nanos(from.getLong(i)) / 1_000_000);
        }
        if (type == Primitive.INT) {
            return (from, i, out) -> out.writeInt(from.getInt(i));
        } else if (type == Primitive.BIGINT) {
            return (from, i, out) -> out.writeLong(from.getLong(i));
        }
        DataType sparkType = SparkTypes.of(type);
        return (from, i, out) -> out.writeLong(((Number) from.get(i, sparkType)).longValue());
    }

    private static Emitter array(Emitter element) {
        return (from, index, out) -> {
            ArrayData elements = from.getArray(index);
            out.writeArrayStart();
            out.setItemCount(elements.numElements());
            for (int i = 0; i < elements.numElements(); i++) {
                out.startItem();
                element.emit(elements, i, out);
            }
            out.writeArrayEnd();
        };
    }

    private static Emitter map(Emitter value) {
        return (from, index, out) -> {
            MapData entries = from.getMap(index);
            out.writeMapStart();
            out.setItemCount(entries.numElements());
            for (int i = 0; i < entries.numElements(); i++) {
                out.startItem();
                out.writeBytes(entries.keyArray().getUTF8String(i).getBytes());
                value.emit(entries.valueArray(), i, out);
            }
            out.writeMapEnd();
        };
    }

    private static byte[] bytes(SpecializedGetters from, int index, HiveType type) {
        return type instanceof DecimalType decimal
                ? Decimals.shortestBytes(from, index, decimal)
                : from.getBinary(index);
    }

    private static byte[] fixed(String field, byte[] value, int size, HiveType type) {
        if (type instanceof DecimalType ? value.length > size : value.length != size) {
            throw refusal(field, "a value of %d bytes".formatted(value.length));
        }
        return value.length == size ? value : Decimals.widened(value, size);
    }

    private static SkepException refusal(String field, String value) {
        return new SkepException(
                Code.BAD_DATA, "the table's Avro schema does not allow %s in '%s'".formatted(value, field));
    }
}
