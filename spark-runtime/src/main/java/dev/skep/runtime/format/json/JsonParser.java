package dev.skep.runtime.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.record.RowParser;
import dev.skep.runtime.format.stored.StoredConversions;
import dev.skep.runtime.format.text.delimited.TextLayout;
import dev.skep.runtime.format.text.delimited.TimestampFormats;
import dev.skep.runtime.value.Converter;
import dev.skep.runtime.value.MapBuilder;
import dev.skep.runtime.value.TimeText;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.MapType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.StructType;
import dev.skep.types.HiveType.UnionType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** JsonSerDe: an object on each line. As in Hive, a line that does not fit the table is an error, not a NULL. */
public final class JsonParser implements RowParser {
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());
    private static final int QUOTED_LENGTH = 80;

    private final Map<String, String> properties;
    private final StoredConversions conversions;
    private final TimestampFormats timestamps;
    private final boolean allowsEmptyLines;
    private final int width;
    private final Members row;

    /** Makes a Spark value of a node that is not JSON's null. */
    private interface Reader {
        @Nullable
        Object read(JsonNode node) throws IOException;

        default @Nullable Object readNullable(JsonNode node) throws IOException {
            return node.isNull() ? null : read(node);
        }
    }

    JsonParser(Map<String, String> properties, WantedColumns columns, Settings settings) {
        this.properties = properties;
        conversions = StoredConversions.byPosition(settings);
        timestamps = new TimestampFormats(TextLayout.of(properties).timestampFormats(), settings);
        allowsEmptyLines = flag("text.null.empty.line", false);
        width = columns.wanted().size();
        row = struct(
                columns.all().stream()
                        .map(column -> new HiveType.Field(column.name(), column.type()))
                        .toList(),
                columns.wanted());
    }

    /** Reads a whole JSON text as one value, strictly. */
    public static Function<String, @Nullable Object> valueReader(HiveType type, Settings settings) {
        Map<String, String> strict =
                Map.of("text.ignore.extra.fields", "false", "json.stringify.complex.fields", "false");
        Reader value = new JsonParser(strict, new WantedColumns(List.of(), List.of()), settings).reader(type);
        return text -> {
            try {
                return value.readNullable(JSON.readTree(text));
            } catch (IOException e) {
                throw new SkepException(
                        Code.BAD_DATA, "some JSON cannot be read as %s: %s".formatted(type, reason(e)), e);
            }
        };
    }

    private static @Nullable String reason(IOException e) {
        return e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
    }

    @Override
    public InternalRow parse(byte[] bytes, int start, int length) {
        InternalRow usual = streamed(bytes, start, length);
        return usual == null ? throughTree(bytes, start, length) : usual;
    }

    InternalRow throughTree(byte[] bytes, int start, int length) {
        if (length == 0 && !allowsEmptyLines) {
            throw new SkepException(Code.BAD_DATA, "an empty line is not a JSON object")
                    .withHint("set the table property 'text.null.empty.line'='true' to read it as a row of NULLs");
        }
        try {
            Object values = length == 0 ? null : row.readNullable(JSON.readTree(bytes, start, length));
            return values == null ? new GenericInternalRow(width) : (InternalRow) values;
        } catch (IOException e) {
            String line = new String(bytes, start, Math.min(length, QUOTED_LENGTH), StandardCharsets.UTF_8);
            throw new SkepException(
                    Code.BAD_DATA,
                    "the JSON line that starts with '%s' is unreadable: %s".formatted(line, reason(e)),
                    e);
        }
    }

    /** Builds no tree, and skips what nobody reads. Null for a line that is faulty, or that names a column twice. */
    private @Nullable InternalRow streamed(byte[] bytes, int start, int length) {
        InternalRow values = new GenericInternalRow(width);
        boolean[] seen = new boolean[width];
        try (com.fasterxml.jackson.core.JsonParser tokens = JSON.createParser(bytes, start, length)) {
            if (tokens.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            for (String name = tokens.nextFieldName(); name != null; name = tokens.nextFieldName()) {
                int place = row.placeOf(name);
                JsonToken token = tokens.nextToken();
                if (place < 0) {
                    tokens.skipChildren();
                    continue;
                } else if (seen[place]) {
                    return null;
                }
                seen[place] = true;
                JsonNode node;
                if (token == JsonToken.VALUE_STRING) {
                    node = new TextNode(tokens.getText());
                } else if (token == JsonToken.VALUE_NUMBER_INT && tokens.getTextLength() <= Decimal.MAX_LONG_DIGITS()) {
                    node = new LongNode(tokens.getLongValue());
                } else {
                    node = token == JsonToken.VALUE_NUMBER_FLOAT
                            ? new DoubleNode(tokens.getDoubleValue())
                            : JSON.readTree(tokens);
                }
                values.update(place, row.readers().get(place).readNullable(node));
            }
            return values;
        } catch (IOException | RuntimeException leftToTheTree) {
            return null;
        }
    }

    private Reader reader(HiveType type) {
        if (type instanceof StructType struct) {
            return struct(
                    struct.fields(),
                    IntStream.range(0, struct.fields().size()).boxed().toList());
        } else if (type instanceof ArrayType array) {
            return array(reader(array.element()));
        } else if (type instanceof MapType map) {
            return map(reader(map.key()), reader(map.value()));
        } else if (type instanceof UnionType) {
            throw SkepException.unsupported(Span.STATEMENT, "UNIONTYPE in JSON");
        } else if (type == Primitive.STRING && flag("json.stringify.complex.fields", true)) {
            return node -> UTF8String.fromString(node.isValueNode() ? node.asText() : node.toString());
        }
        Reader leaf = leaf(type);
        return node -> leaf.read(expect(node, node.isValueNode(), "a value of type " + type));
    }

    private Members struct(List<HiveType.Field> fields, List<Integer> wanted) {
        Map<String, Integer> places = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            places.put(fields.get(i).name().toLowerCase(Locale.ROOT), wanted.indexOf(i));
        }
        // Hive itself once wrote the names of its plan's columns.
        for (int i = 0; i < fields.size(); i++) {
            places.putIfAbsent("_col" + i, wanted.indexOf(i));
        }
        List<Reader> readers = wanted.stream()
                .map(position -> reader(fields.get(position).type()))
                .toList();
        return new Members(places, readers, flag("text.ignore.extra.fields", true));
    }

    /** @param places by a field's name, its place among the wanted ones or -1 */
    private record Members(Map<String, Integer> places, List<Reader> readers, boolean ignoresUnknown)
            implements Reader {
        @Override
        public Object read(JsonNode node) throws IOException {
            InternalRow values = new GenericInternalRow(readers.size());
            for (Map.Entry<String, JsonNode> member :
                    expect(node, node.isObject(), "an object").properties()) {
                int place = placeOf(member.getKey());
                if (place >= 0) {
                    values.update(place, readers.get(place).readNullable(member.getValue()));
                }
            }
            return values;
        }

        int placeOf(String name) throws IOException {
            Integer place = places.get(name.toLowerCase(Locale.ROOT));
            if (place == null && !ignoresUnknown) {
                throw new IOException("the table has no field '%s'".formatted(name));
            }
            return place == null ? -1 : place;
        }
    }

    private static Reader array(Reader element) {
        return node -> {
            @Nullable
            Object[] values =
                    new Object[expect(node, node.isArray(), "an array").size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = element.readNullable(node.get(i));
            }
            return new GenericArrayData(values);
        };
    }

    private static Reader map(Reader key, Reader value) {
        return node -> {
            MapBuilder entries = new MapBuilder();
            for (Map.Entry<String, JsonNode> member :
                    expect(node, node.isObject(), "an object").properties()) {
                entries.add(key.read(new TextNode(member.getKey())), value.readNullable(member.getValue()));
            }
            return entries.build();
        };
    }

    private Reader leaf(HiveType type) {
        Converter fromText = conversions.between(Primitive.STRING, type);
        Reader cast = node -> fromText.convert(UTF8String.fromString(node.asText()));
        if (!(type instanceof Primitive primitive)) {
            return cast;
        }
        return switch (primitive) {
            case BOOLEAN -> JsonNode::asBoolean;
            case TINYINT -> node -> (byte) node.asInt();
            case SMALLINT -> node -> (short) node.asInt();
            case INT -> JsonNode::asInt;
            case BIGINT -> JsonNode::asLong;
            case FLOAT -> node -> (float) node.asDouble();
            case DOUBLE -> JsonNode::asDouble;
            case BINARY ->
                "rawstring".equalsIgnoreCase(properties.get("json.binary.format")) ? cast : JsonNode::binaryValue;
            case DATE ->
                node -> {
                    Object date = cast.read(node);
                    expect(node, date != null, "a date");
                    return date;
                };
            case TIMESTAMP ->
                node -> {
                    byte[] text = node.asText().getBytes(StandardCharsets.UTF_8);
                    long time = timestamps.parse(text, 0, text.length);
                    return time == TimeText.NO_TIMESTAMP ? null : time;
                };
            default -> cast;
        };
    }

    private static JsonNode expect(JsonNode node, boolean fits, String expected) throws IOException {
        if (!fits) {
            throw new IOException("expected %s, but found %.40s".formatted(expected, node));
        }
        return node;
    }

    private boolean flag(String key, boolean fallback) {
        return properties.containsKey(key) ? Boolean.parseBoolean(properties.get(key)) : fallback;
    }
}
