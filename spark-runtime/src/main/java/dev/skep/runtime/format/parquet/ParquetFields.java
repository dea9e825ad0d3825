package dev.skep.runtime.format.parquet;

import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.runtime.format.parquet.pages.LongsVector;
import dev.skep.runtime.format.vector.TypedVector;
import dev.skep.runtime.spark.ParquetVectors;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.MapType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.jspecify.annotations.Nullable;

/** The fields to read from a Parquet file, and their Hive types. */
final class ParquetFields {
    private static final String PLACES = "skep.parquet.fields";
    private static final Map<DataType, Primitive> PRIMITIVES = Arrays.stream(Primitive.values())
            .collect(Collectors.toUnmodifiableMap(SparkTypes::forCallers, type -> type));

    /** Under any other label, such as TIME or UUID, a field is its bare number or bytes, as it is to Hive. */
    private static final Set<Class<?>> KEPT_LABELS = Set.of(
            LogicalTypeAnnotation.StringLogicalTypeAnnotation.class,
            LogicalTypeAnnotation.EnumLogicalTypeAnnotation.class,
            LogicalTypeAnnotation.JsonLogicalTypeAnnotation.class,
            LogicalTypeAnnotation.IntLogicalTypeAnnotation.class,
            LogicalTypeAnnotation.DateLogicalTypeAnnotation.class);

    private final MessageType schema;
    private final MessageType requested;
    private final JobConf job = new JobConf(false);
    private final List<ParquetVectors.Field> columns;
    private final List<HiveType> types;

    /**
     * @param declared the table's type for the field at a place in the list, if there is a table
     * @param bytesAsText whether bytes that the file leaves unlabelled are read as strings
     */
    private ParquetFields(
            MessageType schema, List<Integer> places, IntFunction<@Nullable HiveType> declared, boolean bytesAsText) {
        this.schema = schema;
        job.set(ParquetInputFormat.READ_SUPPORT_CLASS, Support.class.getName());
        job.set(PLACES, places.stream().map(Object::toString).collect(Collectors.joining(",")));
        requested = requested(schema, job);
        columns = ParquetVectors.request(job, requested, bytesAsText);
        types = IntStream.range(0, columns.size())
                .mapToObj(i -> typeOf(columns.get(i), declared.apply(i)))
                .toList();
    }

    /** The fields at these places, for columns of these types. */
    static ParquetFields asDeclared(MessageType schema, List<Integer> places, List<HiveType> declared) {
        // Reading bytes as strings saves converting them.
        return new ParquetFields(
                schema,
                places,
                declared::get,
                declared.stream().noneMatch(type -> type.contains(Primitive.BINARY::equals)));
    }

    /** All fields, with the types that a new table would give them. */
    static List<HiveType.Field> inferred(MessageType schema, boolean bytesAsText) {
        List<Integer> places =
                IntStream.range(0, schema.getFieldCount()).boxed().toList();
        List<HiveType> types = new ParquetFields(schema, places, place -> null, bytesAsText).types();
        return places.stream()
                .map(place -> new HiveType.Field(schema.getFieldName(place), types.get(place)))
                .toList();
    }

    MessageType requested() {
        return requested;
    }

    /** All that Spark's reader needs, given a file that is already open. */
    JobConf job() {
        return job;
    }

    List<ParquetVectors.Field> columns() {
        return columns;
    }

    List<HiveType> types() {
        return types;
    }

    /** A view of the reader's batch in which the bare timestamps have become wall clocks. */
    ColumnarBatch withTimestamps(ColumnarBatch read, ParquetTimes times) {
        return new ColumnarBatch(IntStream.range(0, columns.size())
                .mapToObj(i -> view(columns.get(i), types.get(i), read.column(i), times))
                .toArray(ColumnVector[]::new));
    }

    private ColumnVector view(ParquetVectors.Field column, HiveType type, ColumnVector read, ParquetTimes times) {
        if (type == Primitive.TIMESTAMP) {
            return times.decode(stored(column), read);
        } else if (!type.contains(Primitive.TIMESTAMP::equals)) {
            return read;
        }
        List<ParquetVectors.Field> children = column.children();
        return new Nested(
                type,
                read,
                IntStream.range(0, children.size())
                        .mapToObj(i -> view(children.get(i), type.children().get(i), read.getChild(i), times))
                        .toList());
    }

    /** @param declared what the table has in this place, if anything */
    private HiveType typeOf(ParquetVectors.Field column, @Nullable HiveType declared) {
        DataType type = column.type();
        List<HiveType> children = IntStream.range(0, column.children().size())
                .mapToObj(i -> typeOf(column.children().get(i), declaredChild(type, i, declared)))
                .toList();
        if (type instanceof org.apache.spark.sql.types.StructType struct) {
            return new StructType(IntStream.range(0, children.size())
                    .mapToObj(i -> new HiveType.Field(struct.fields()[i].name(), children.get(i)))
                    .toList());
        } else if (type instanceof org.apache.spark.sql.types.ArrayType) {
            return new ArrayType(children.get(0));
        } else if (type instanceof org.apache.spark.sql.types.MapType) {
            return new MapType(children.get(0), children.get(1));
        } else if (type instanceof org.apache.spark.sql.types.DecimalType decimal) {
            return new DecimalType(decimal.precision(), decimal.scale());
        }
        HiveType primitive = PRIMITIVES.get(type);
        if (primitive == null) {
            throw SkepException.unsupported(Span.STATEMENT, "Parquet columns of type " + type.simpleString());
        }
        PrimitiveType leaf = stored(column);
        // By its name, since the Parquet of Spark 4.0 has no class for the null type.
        if (declared != null && String.valueOf(leaf.getLogicalTypeAnnotation()).equals("UNKNOWN")) {
            return Primitive.VOID;
        }
        // For a column of numbers or text, Hive reads a timestamp that is stored as a number as that number.
        boolean asNumber =
                primitive == Primitive.BIGINT && declared != null && (declared.isNumeric() || declared.isText());
        return ParquetTimes.isTimestamp(leaf) && !asNumber ? Primitive.TIMESTAMP : primitive;
    }

    private static @Nullable HiveType declaredChild(DataType parent, int child, @Nullable HiveType declared) {
        if (parent instanceof org.apache.spark.sql.types.StructType stored) {
            int place = declared instanceof StructType struct ? struct.indexOf(stored.fields()[child].name()) : -1;
            return declared == null || place < 0 ? null : declared.children().get(place);
        }
        boolean alike = parent instanceof org.apache.spark.sql.types.ArrayType
                ? declared instanceof ArrayType
                : declared instanceof MapType;
        return declared != null && alike ? declared.children().get(child) : null;
    }

    private PrimitiveType stored(ParquetVectors.Field leaf) {
        return schema.getType(leaf.path().toArray(String[]::new)).asPrimitiveType();
    }

    private static MessageType requested(MessageType schema, Configuration job) {
        return new MessageType(
                schema.getName(),
                Arrays.stream(job.getInts(PLACES))
                        .mapToObj(place -> bare(schema.getType(place)))
                        .toList());
    }

    /** A type with the same encoding, and without any meaning that Spark would refuse or apply by rules of its own. */
    private static Type bare(Type type) {
        if (!type.isPrimitive()) {
            return type.asGroupType()
                    .withNewFields(type.asGroupType().getFields().stream()
                            .map(ParquetFields::bare)
                            .toList());
        }
        PrimitiveType leaf = type.asPrimitiveType();
        LogicalTypeAnnotation label = leaf.getLogicalTypeAnnotation();
        if (label instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal
                && decimal.getPrecision() <= DecimalType.MAX_PRECISION) {
            // Spark's reader fails on decimals of varying length, unless they are too wide for a long.
            return leaf.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY
                    ? Types.primitive(leaf.getPrimitiveTypeName(), leaf.getRepetition())
                            .as(LogicalTypeAnnotation.decimalType(decimal.getScale(), DecimalType.MAX_PRECISION))
                            .named(leaf.getName())
                    : leaf;
        } else if (ParquetTimes.isInt96(leaf)) {
            return new PrimitiveType(
                    leaf.getRepetition(),
                    PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
                    ParquetTimes.INT96_BYTES,
                    leaf.getName());
        }
        return label == null || KEPT_LABELS.contains(label.getClass())
                ? leaf
                : new PrimitiveType(
                        leaf.getRepetition(), leaf.getPrimitiveTypeName(), leaf.getTypeLength(), leaf.getName());
    }

    /** Tells Spark's reader which fields to read. It makes one by reflection. */
    public static final class Support extends ReadSupport<Object> {
        @Override
        public ReadContext init(InitContext context) {
            return new ReadContext(requested(context.getFileSchema(), context.getConfiguration()));
        }

        @Override
        public RecordMaterializer<Object> prepareForRead(
                Configuration job, Map<String, String> metadata, MessageType schema, ReadContext context) {
            throw new UnsupportedOperationException("the vectorized reader builds no records");
        }
    }

    /** An array, map or struct with other vectors for its children. */
    private static final class Nested extends TypedVector {
        private final ColumnVector read;
        private final IntUnaryOperator starts;
        private final IntUnaryOperator lengths;
        private final List<ColumnVector> children;

        Nested(HiveType type, ColumnVector read, List<ColumnVector> children) {
            super(SparkTypes.of(type));
            this.read = read;
            this.starts = read instanceof LongsVector own ? own::start : ((WritableColumnVector) read)::getArrayOffset;
            this.lengths =
                    read instanceof LongsVector own ? own::length : ((WritableColumnVector) read)::getArrayLength;
            this.children = children;
        }

        @Override
        public boolean isNullAt(int row) {
            return read.isNullAt(row);
        }

        @Override
        public @Nullable ColumnarArray getArray(int row) {
            return isNullAt(row)
                    ? null
                    : new ColumnarArray(children.get(0), starts.applyAsInt(row), lengths.applyAsInt(row));
        }

        @Override
        public @Nullable ColumnarMap getMap(int row) {
            return isNullAt(row)
                    ? null
                    : new ColumnarMap(
                            children.get(0), children.get(1), starts.applyAsInt(row), lengths.applyAsInt(row));
        }

        @Override
        public ColumnVector getChild(int ordinal) {
            return children.get(ordinal);
        }
    }
}
