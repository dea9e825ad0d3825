package dev.skep.runtime.format.avro;

import dev.skep.runtime.format.stored.WriterClock;
import dev.skep.runtime.value.Converter;
import dev.skep.runtime.value.Fit;
import dev.skep.runtime.value.MapBuilder;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.UnionType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Turns Avro's generic objects into Spark values of the Hive types that their schema stands for. */
record AvroValues(WriterClock clock) {
    /** @param written the file's schema, which alone knows the scale of its decimals */
    Converter record(Schema schema, Schema written, List<HiveType> types) {
        List<Converter> fields = new ArrayList<>();
        for (Schema.Field field : schema.getFields()) {
            Schema.Field source = Stream.concat(Stream.of(field.name()), field.aliases().stream())
                    .map(written::getField)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(field);
            fields.add(converter(field.schema(), source.schema(), types.get(fields.size())));
        }
        return value -> {
            InternalRow row = new GenericInternalRow(fields.size());
            for (int i = 0; i < fields.size(); i++) {
                row.update(i, fields.get(i).convertNullable(((GenericRecord) value).get(i)));
            }
            return row;
        };
    }

    private Converter converter(Schema schema, Schema inFile, HiveType type) {
        Schema written = (inFile.isUnion() ? inFile.getTypes() : List.of(inFile))
                .stream()
                        .filter(branch -> branch.getType() == schema.getType())
                        .max(Comparator.comparing(branch -> branch.getName().equals(schema.getName())))
                        .orElse(schema);
        List<HiveType> children = type.children();
        return switch (schema.getType()) {
            case UNION -> union(schema, inFile, type);
            case RECORD -> record(schema, written, children);
            case ARRAY -> {
                Converter element = converter(schema.getElementType(), written.getElementType(), children.get(0));
                yield value -> new GenericArrayData(((Collection<?>) value)
                        .stream().map(element::convertNullable).toArray());
            }
            case MAP -> {
                Converter each = converter(schema.getValueType(), written.getValueType(), children.get(1));
                yield value -> {
                    // Hive gathers the entries in a HashMap of strings, and so gives them in its order.
                    Map<String, @Nullable Object> hashed = new HashMap<>();
                    ((Map<?, ?>) value)
                            .forEach((key, entry) -> hashed.put(key.toString(), each.convertNullable(entry)));
                    MapBuilder entries = new MapBuilder();
                    hashed.forEach((key, entry) -> entries.add(UTF8String.fromString(key), entry));
                    return entries.build();
                };
            }
            case STRING, ENUM -> value -> Fit.text(text(value), type);
            case BYTES, FIXED -> type instanceof DecimalType decimal ? decimal(written, decimal) : AvroValues::bytes;
            case INT -> integer(type);
            case LONG -> type == Primitive.TIMESTAMP ? timestamp(written) : value -> value;
            case FLOAT, DOUBLE, BOOLEAN, NULL -> value -> value;
        };
    }

    /** Hive leaves NULL out of a union's alternatives, and a union of one alternative is that alternative. */
    private Converter union(Schema schema, Schema inFile, HiveType type) {
        List<Schema> branches = schema.getTypes().stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
        if (!(type instanceof UnionType union)) {
            return branches.isEmpty() ? value -> null : converter(branches.get(0), inFile, type);
        }
        Schema withoutNull = Schema.createUnion(branches);
        List<Converter> alternatives = IntStream.range(0, branches.size())
                .mapToObj(i ->
                        converter(branches.get(i), inFile, union.alternatives().get(i)))
                .toList();
        return value -> {
            int tag = GenericData.get().resolveUnion(withoutNull, value);
            InternalRow row = new GenericInternalRow(union.alternatives().size() + 1);
            row.update(0, tag);
            row.update(tag + 1, alternatives.get(tag).convert(value));
            return row;
        };
    }

    private Converter integer(HiveType type) {
        if (type == Primitive.DATE) {
            return value -> clock.date((Integer) value);
        } else if (type == Primitive.TINYINT) {
            return value -> ((Integer) value).byteValue();
        }
        return type == Primitive.SMALLINT ? value -> ((Integer) value).shortValue() : value -> value;
    }

    private Converter timestamp(Schema schema) {
        long perSecond = unitsInASecond(schema);
        return value -> clock.counted((Long) value, perSecond);
    }

    static long unitsInASecond(Schema timestamp) {
        return String.valueOf(timestamp.getProp("logicalType")).endsWith("micros") ? 1_000_000 : 1000;
    }

    private static Converter decimal(Schema schema, DecimalType type) {
        int scale = scaleOf(schema);
        return value -> Fit.decimal(new BigDecimal(new BigInteger(bytes(value)), scale), type);
    }

    /** Old files have the scale as a string. */
    static int scaleOf(Schema decimal) {
        return Integer.parseInt(Objects.toString(decimal.getObjectProp("scale"), "0"));
    }

    private static UTF8String text(Object value) {
        return value instanceof Utf8 utf8
                ? UTF8String.fromBytes(utf8.getBytes(), 0, utf8.getByteLength())
                : UTF8String.fromString(value.toString());
    }

    private static byte[] bytes(Object value) {
        if (value instanceof GenericFixed fixed) {
            return fixed.bytes();
        }
        byte[] bytes = new byte[((ByteBuffer) value).remaining()];
        ((ByteBuffer) value).duplicate().get(bytes);
        return bytes;
    }
}
