package dev.skep.runtime.format.text.delimited;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.Format;
import dev.skep.runtime.format.Decimals;
import dev.skep.runtime.format.record.Bytes;
import dev.skep.runtime.format.record.LineBuffer;
import dev.skep.runtime.format.record.RowEncoder;
import dev.skep.runtime.format.record.UnsafeValues;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.runtime.value.TextBytes;
import dev.skep.runtime.value.ValuePrinter;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.CharType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.MapType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.StructType;
import dev.skep.types.HiveType.UnionType;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Prints rows as LazySimpleSerDe does, straight from Spark's values to bytes. */
public final class DelimitedEncoder implements RowEncoder {
    /** Prints a value that is not NULL. */
    private interface Printer {
        void print(SpecializedGetters values, int index, LineBuffer line);
    }

    private final TextLayout layout;
    private final ValuePrinter values;
    private final UsualValues usual = new UsualValues();
    private final byte[] nullText;
    private final boolean[] needsEscape = new boolean[256];
    private final Charset charset;
    private final boolean isUtf8;
    private final @Nullable CharsetEncoder narrowEncoder;
    private final byte[] delimiter;
    private final Printer[] fields;
    private final boolean refusesUnsafe;

    /** For each column, what to look for in its printed value; null if nothing there could do harm. */
    private final @Nullable Boundary[] boundaries;

    private final List<ColumnDef> columns;

    /** The column that is being printed, for a refusal to name. */
    private int current;

    /** A delimiter that a value must not hold, since the reader would end the value there. */
    private record Boundary(Separator separator, String spelled, String name) {}

    private DelimitedEncoder(
            Format format, List<ColumnDef> columns, Settings settings, @Nullable String longDelimiter, boolean json) {
        this.layout = TextLayout.of(format.properties());
        this.values = new ValuePrinter(settings);
        this.nullText = layout.nullText().getBytes(StandardCharsets.UTF_8);
        this.charset = layout.charset();
        this.isUtf8 = charset.equals(StandardCharsets.UTF_8);
        this.delimiter = longDelimiter == null
                ? new byte[] {layout.separator(0)}
                : longDelimiter.getBytes(StandardCharsets.UTF_8);
        for (int value = 0; value < needsEscape.length; value++) {
            needsEscape[value] = layout.needsEscape((byte) value);
        }
        this.columns = columns;
        this.refusesUnsafe = UnsafeValues.areRefused(format, settings);
        this.narrowEncoder = refusesUnsafe && !isUtf8 ? charset.newEncoder() : null;
        this.boundaries = fieldBoundaries(longDelimiter == null ? layout.escape() : TextLayout.NO_ESCAPE);
        this.fields = columns.stream()
                .map(ColumnDef::type)
                .map(type -> json && (type.isComplex() || type == Primitive.BINARY) ? asText(type) : printer(type, 1))
                .toArray(Printer[]::new);
    }

    public static RowEncoder plain(Format format, List<ColumnDef> columns, Settings settings) {
        return new DelimitedEncoder(format, columns, settings, null, false);
    }

    /** As DelimitedJSONSerDe: complex values are JSON, and binary ones are not encoded. */
    public static RowEncoder withJson(Format format, List<ColumnDef> columns, Settings settings) {
        return new DelimitedEncoder(format, columns, settings, null, true);
    }

    /** As MultiDelimitSerDe: all of {@code field.delim} stands between fields. */
    public static RowEncoder withLongDelimiter(Format format, List<ColumnDef> columns, Settings settings) {
        return new DelimitedEncoder(
                format, columns, settings, format.properties().get("field.delim"), false);
    }

    @Override
    public void encode(InternalRow row, LineBuffer line) {
        int start = line.size();
        for (int i = 0; i < fields.length; i++) {
            int first = line.size();
            current = i;
            print(fields[i], row, i, line);
            int end = line.size();
            if (i < fields.length - 1) {
                for (byte each : delimiter) {
                    line.write(each);
                }
            }
            // With the delimiter behind it, as a long one may begin in the value.
            requireWhole(boundaries[i], line, first, end);
            if (narrowEncoder != null
                    && !narrowEncoder.canEncode(new String(line.bytes(), first, end - first, StandardCharsets.UTF_8))) {
                throw UnsafeValues.refusal(
                        UnsafeValues.valueOf(columns.get(i)),
                        "a character that %s lacks, and would read back with a question mark".formatted(charset),
                        "choose another serialization.encoding");
            }
        }
        if (!isUtf8) {
            String text = new String(line.bytes(), start, line.size() - start, StandardCharsets.UTF_8);
            line.truncate(start);
            line.write(text.getBytes(charset));
        }
    }

    /** A table of one column has no field to shift, and neither has a last column that takes the rest of the line. */
    private @Nullable Boundary[] fieldBoundaries(int escape) {
        Boundary boundary = new Boundary(new Separator(delimiter, escape), UnsafeValues.spelled(delimiter), "field");
        boolean inAnyType = Character.isLetterOrDigit(delimiter[0])
                || "+-.:/_ ".indexOf(delimiter[0]) >= 0
                || Bytes.find(nullText, 0, nullText.length, delimiter[0]) < nullText.length;
        int guarded =
                !refusesUnsafe || columns.size() == 1 ? 0 : columns.size() - (layout.lastColumnTakesRest() ? 1 : 0);
        @Nullable Boundary[] found = new Boundary[columns.size()];
        for (int i = 0; i < guarded; i++) {
            HiveType type = columns.get(i).type();
            found[i] = inAnyType || type.isText() || type.isComplex() ? boundary : null;
        }
        return found;
    }

    private void requireWhole(@Nullable Boundary boundary, LineBuffer line, int start, int end) {
        if (boundary != null && boundary.separator().find(line.bytes(), start, line.size()) < end) {
            throw UnsafeValues.refusal(
                    UnsafeValues.valueOf(columns.get(current)),
                    "the %s delimiter %s, and would read back cut or shifted"
                            .formatted(boundary.name(), boundary.spelled()),
                    layout.isEscaped() || delimiter.length > 1
                            ? "choose another delimiter"
                            : "choose another delimiter, declare ESCAPED BY '\\\\'");
        }
    }

    /** The printer of a part of a complex value, which the separator of this level ends. */
    private Printer part(Printer printer, int level) {
        if (!refusesUnsafe) {
            return printer;
        }
        Boundary boundary = new Boundary(
                new Separator(layout, level),
                UnsafeValues.spelled(layout.separator(level)),
                level == 2 ? "map key" : "collection");
        return (from, index, line) -> {
            int start = line.size();
            printer.print(from, index, line);
            requireWhole(boundary, line, start, line.size());
        };
    }

    private void print(Printer printer, SpecializedGetters from, int index, LineBuffer line) {
        if (from.isNullAt(index)) {
            line.write(nullText);
        } else {
            printer.print(from, index, line);
        }
    }

    private Printer printer(HiveType type, int level) {
        if (type instanceof ArrayType array) {
            return array(array, level);
        } else if (type instanceof MapType map) {
            return map(map, level);
        } else if (type instanceof StructType struct) {
            return struct(struct, level);
        } else if (type instanceof UnionType union) {
            return union(union, level);
        } else if (type instanceof DecimalType decimal && decimal.precision() <= Decimal.MAX_LONG_DIGITS()) {
            return (from, i, line) -> line.writeNumber(Decimals.unscaled(from, i, decimal), decimal.scale());
        } else if (type instanceof CharType) {
            return asText(type);
        } else if (type.isText()) {
            return (from, i, line) -> text(from.getUTF8String(i), line);
        }
        return type instanceof Primitive primitive ? primitive(primitive) : asPrinted(type);
    }

    private Printer primitive(Primitive type) {
        return switch (type) {
            case TINYINT -> (from, i, line) -> line.writeNumber(from.getByte(i), 0);
            case SMALLINT -> (from, i, line) -> line.writeNumber(from.getShort(i), 0);
            case INT -> (from, i, line) -> line.writeNumber(from.getInt(i), 0);
            case BIGINT -> (from, i, line) -> line.writeNumber(from.getLong(i), 0);
            case DOUBLE -> (from, i, line) -> UsualValues.printDouble(from.getDouble(i), line);
            case DATE -> (from, i, line) -> usual.printDate(from.getInt(i), line);
            case TIMESTAMP -> (from, i, line) -> usual.printTimestamp(from.getLong(i), line);
            case BINARY ->
                (from, i, line) ->
                        line.write(Base64.getEncoder().withoutPadding().encode(from.getBinary(i)));
            default -> asPrinted(type);
        };
    }

    private Printer asPrinted(HiveType type) {
        DataType sparkType = SparkTypes.of(type);
        return (from, i, line) -> line.write(values.print(from.get(i, sparkType), type));
    }

    /** Hive escapes only strings, and values that it has first made into strings. */
    private Printer asText(HiveType type) {
        DataType sparkType = SparkTypes.of(type);
        return (from, i, line) -> text(UTF8String.fromBytes(values.print(from.get(i, sparkType), type)), line);
    }

    private void text(UTF8String text, LineBuffer line) {
        if (!layout.isEscaped()) {
            line.write(text);
            return;
        }
        for (int i = 0; i < text.numBytes(); i++) {
            byte each = TextBytes.at(text, i);
            if (needsEscape[each & 0xFF]) {
                line.write(layout.escape());
                line.write(each == '\r' ? 'r' : each == '\n' ? 'n' : each);
            } else {
                line.write(each);
            }
        }
    }

    private Printer array(ArrayType type, int level) {
        byte separator = layout.separator(level);
        Printer element = part(printer(type.element(), level + 1), level);
        return (from, index, line) -> {
            ArrayData array = from.getArray(index);
            for (int i = 0; i < array.numElements(); i++) {
                if (i > 0) {
                    line.write(separator);
                }
                print(element, array, i, line);
            }
        };
    }

    private Printer map(MapType type, int level) {
        byte betweenEntries = layout.separator(level);
        byte afterKey = layout.separator(level + 1);
        Printer key = part(part(printer(type.key(), level + 2), level + 1), level);
        Printer value = part(printer(type.value(), level + 2), level);
        return (from, index, line) -> {
            MapData map = from.getMap(index);
            for (int i = 0; i < map.numElements(); i++) {
                if (i > 0) {
                    line.write(betweenEntries);
                }
                print(key, map.keyArray(), i, line);
                line.write(afterKey);
                print(value, map.valueArray(), i, line);
            }
        };
    }

    private Printer struct(StructType type, int level) {
        byte separator = layout.separator(level);
        Printer[] members = Arrays.stream(children(type, level))
                .map(member -> part(member, level))
                .toArray(Printer[]::new);
        return (from, index, line) -> {
            InternalRow struct = from.getStruct(index, members.length);
            for (int i = 0; i < members.length; i++) {
                if (i > 0) {
                    line.write(separator);
                }
                print(members[i], struct, i, line);
            }
        };
    }

    private Printer union(UnionType type, int level) {
        byte separator = layout.separator(level);
        Printer[] alternatives = children(type, level);
        return (from, index, line) -> {
            InternalRow union = from.getStruct(index, alternatives.length + 1);
            int tag = union.getInt(0);
            line.writeNumber(tag, 0);
            line.write(separator);
            print(alternatives[tag], union, tag + 1, line);
        };
    }

    private Printer[] children(HiveType type, int level) {
        return type.children().stream().map(child -> printer(child, level + 1)).toArray(Printer[]::new);
    }
}
