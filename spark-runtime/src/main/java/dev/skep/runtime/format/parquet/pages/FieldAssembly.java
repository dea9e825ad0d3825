package dev.skep.runtime.format.parquet.pages;

import com.google.common.collect.ObjectArrays;
import dev.skep.runtime.spark.ParquetVectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.jspecify.annotations.Nullable;

/** Makes the vector of one field, at any depth, from the entries of the first leaf column beneath it. */
final class FieldAssembly {
    /** The levels that an entry has where it begins a row, or an element of the list or map that a field is in. */
    private record Slot(int repetition, int definition) {}

    private final LongsVector vector;
    private final List<FieldAssembly> children;
    private final ColumnPages leaf;
    private final Slot slot;
    /** The least level at which the field is not NULL. */
    private final int defined;

    private final boolean isCollection;
    private final boolean isHybridDate;

    private FieldAssembly(
            LongsVector vector,
            List<FieldAssembly> children,
            ColumnPages leaf,
            Slot slot,
            int defined,
            boolean hybridDates) {
        this.vector = vector;
        this.children = children;
        this.leaf = leaf;
        this.slot = slot;
        this.defined = defined;
        this.isCollection = isCollection(vector.dataType());
        this.isHybridDate = hybridDates && vector.dataType().equals(DataTypes.DateType);
    }

    /** Null for a field with unsigned numbers, or with lists in one of the layouts that came before the standard one. */
    static @Nullable FieldAssembly of(MessageType schema, int place, ParquetVectors.Field field, boolean hybridDates) {
        return of(schema, new String[] {schema.getFieldName(place)}, field, new Slot(0, 0), hybridDates);
    }

    private static @Nullable FieldAssembly of(
            MessageType schema, String[] path, ParquetVectors.Field field, Slot slot, boolean hybridDates) {
        Type type = schema.getType(path);
        int defined = schema.getMaxDefinitionLevel(path);
        if (type.isRepetition(Repetition.REPEATED)
                || type.isPrimitive() != field.children().isEmpty()) {
            return null;
        } else if (type.isPrimitive()) {
            PrimitiveType stored = type.asPrimitiveType();
            boolean isFixed = stored.getPrimitiveTypeName() == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
            boolean isShortDecimal = isFixed
                    && stored.getTypeLength() <= Long.BYTES
                    && field.type() instanceof DecimalType decimal
                    && decimal.precision() <= Decimal.MAX_LONG_DIGITS();
            boolean holdsRanges = isFixed ? !isShortDecimal : stored.getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
            if (stored.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation label && !label.isSigned()) {
                return null;
            }
            ColumnPages leaf = new ColumnPages(schema.getColumnDescription(path), isShortDecimal);
            return new FieldAssembly(
                    new LongsVector(field.type(), holdsRanges), List.of(), leaf, slot, defined, hybridDates);
        }
        GroupType group = type.asGroupType();
        String[] parent = path;
        Slot inner = slot;
        if (isCollection(field.type())) {
            if (group.getFieldCount() != 1
                    || group.getType(0).isPrimitive()
                    || !group.getType(0).isRepetition(Repetition.REPEATED)) {
                return null;
            }
            group = group.getType(0).asGroupType();
            parent = ObjectArrays.concat(path, group.getName());
            inner = new Slot(slot.repetition() + 1, defined + 1);
        }
        if (group.getFieldCount() != field.children().size()) {
            return null;
        }
        List<FieldAssembly> children = new ArrayList<>();
        for (int i = 0; i < group.getFieldCount(); i++) {
            String[] step = ObjectArrays.concat(parent, group.getFieldName(i));
            FieldAssembly child = of(schema, step, field.children().get(i), inner, hybridDates);
            if (child == null) {
                return null;
            }
            children.add(child);
        }
        LongsVector[] parts = children.stream().map(FieldAssembly::vector).toArray(LongsVector[]::new);
        return new FieldAssembly(
                new LongsVector(field.type(), false, parts), children, children.get(0).leaf, slot, defined, false);
    }

    private static boolean isCollection(DataType type) {
        return type instanceof ArrayType || type instanceof MapType;
    }

    LongsVector vector() {
        return vector;
    }

    Stream<ColumnPages> leaves() {
        return children.isEmpty() ? Stream.of(leaf) : children.stream().flatMap(FieldAssembly::leaves);
    }

    /** Call when the leaves have read a batch. */
    void assemble(int slots) throws IOException {
        boolean isFull = !isCollection && leaf.valueCount == leaf.entries && leaf.entries == slots;
        vector.nullCount = 0;
        if (!isFull && findNulls() != slots) {
            throw ColumnPages.damaged();
        }
        if (children.isEmpty()) {
            placeValues(slots);
        }
        int inner = isCollection ? findElements(slots) : slots;
        for (FieldAssembly child : children) {
            child.assemble(inner);
        }
    }

    /** Gives the number of slots that the levels describe. */
    private int findNulls() {
        if (vector.nulls.length < leaf.entries) {
            vector.nulls = new boolean[leaf.definitions.length];
        }
        boolean[] nulls = vector.nulls;
        int[] definitions = leaf.definitions;
        int[] repetitions = leaf.repetitions;
        if (!leaf.isRepeated() && children.isEmpty()) {
            for (int entry = 0; entry < leaf.entries; entry++) {
                nulls[entry] = definitions[entry] < defined;
            }
            vector.nullCount = leaf.entries - leaf.valueCount;
            return leaf.entries;
        }
        boolean repeats = leaf.isRepeated();
        int found = 0;
        int nullCount = 0;
        for (int entry = 0; entry < leaf.entries; entry++) {
            int begins = atMost(slot.definition, definitions[entry])
                    & (repeats ? atMost(repetitions[entry], slot.repetition) : 1);
            nulls[found] = definitions[entry] < defined;
            nullCount += begins & atMost(definitions[entry] + 1, defined);
            found += begins;
        }
        vector.nullCount = nullCount;
        return found;
    }

    /** Gives the number of elements in all. */
    private int findElements(int slots) {
        if (vector.values.length <= slots) {
            vector.values = new long[2 * slots + 1];
        }
        long[] ranges = vector.values;
        int[] definitions = leaf.definitions;
        int[] repetitions = leaf.repetitions;
        int found = 0;
        int elements = 0;
        for (int entry = 0; entry < leaf.entries; entry++) {
            ranges[found] = elements;
            found += atMost(slot.definition, definitions[entry]) & atMost(repetitions[entry], slot.repetition);
            elements += atMost(defined + 1, definitions[entry]) & atMost(repetitions[entry], slot.repetition + 1);
        }
        ranges[slots] = elements;
        for (int at = 0; at < slots; at++) {
            ranges[at] = LongsVector.range((int) ranges[at], (int) (ranges[at + 1] - ranges[at]));
        }
        return elements;
    }

    /** 1 or 0, without a branch that the processor could not foresee. */
    private static int atMost(int level, int limit) {
        return (level - limit - 1) >>> (Integer.SIZE - 1);
    }

    /** The leaf has its values side by side, and the vector needs gaps for NULLs. */
    private void placeValues(int slots) throws IOException {
        long[] values = leaf.values;
        if (leaf.valueCount != slots - vector.nullCount) {
            throw ColumnPages.damaged();
        }
        for (int at = 0; isHybridDate && at < leaf.valueCount; at++) {
            values[at] = RebaseDateTime.rebaseJulianToGregorianDays((int) values[at]);
        }
        for (int at = slots - 1, value = leaf.valueCount - 1; at > value; at--) {
            values[at] = vector.nulls[at] ? 0 : values[value--];
        }
        vector.values = values;
        vector.bytes = leaf.bytes();
    }
}
