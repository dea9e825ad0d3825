package dev.skep.runtime.function.json;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** get_json_object and json_tuple. A document counts only if all of its first value is well formed. */
public final class JsonFunctions {
    private final JsonScanner scanner = new JsonScanner();

    private UTF8String pathText = UTF8String.EMPTY_UTF8;
    private JsonPath path = JsonPath.parse("");

    private @Nullable UTF8String[] keyTexts = {};
    private byte[][] keys = {};
    private int[] spans = new int[2];

    public @Nullable UTF8String getJsonObject(UTF8String json, UTF8String wanted) {
        if (!wanted.equals(pathText)) {
            pathText = wanted.copy();
            path = JsonPath.parse(wanted.toString());
        }
        int start = scanner.open(json);
        if (!path.fits(scanner.at(start))) {
            return null;
        }
        for (JsonPath.Hop hop : path.hops) {
            byte first = scanner.at(start);
            boolean byKey = hop.keys.length > 0;
            if (byKey && first == '[') {
                return throughJackson(json);
            } else if (first != (byKey ? '{' : '[')) {
                return null;
            }
            int end = byKey ? scanner.members(start, hop.keys, spans) : scanner.element(start, hop.index, spans);
            if (end == JsonScanner.GAVE_UP) {
                return throughJackson(json);
            } else if (spans[0] == JsonScanner.ABSENT) {
                return null;
            }
            start = spans[0];
        }
        return path.hops.length == 0 ? throughJackson(json) : print(start, spans[1]);
    }

    /** An array of the one row. */
    public ArrayData jsonTuple(@Nullable UTF8String json, @Nullable UTF8String... wanted) {
        if (!Arrays.equals(wanted, keyTexts)) {
            keyTexts = Arrays.stream(wanted)
                    .map(key -> key == null ? null : key.copy())
                    .toArray(UTF8String[]::new);
            keys = Arrays.stream(keyTexts)
                    .map(key -> key == null ? new byte[0] : key.getBytes())
                    .toArray(byte[][]::new);
            spans = new int[2 * keys.length];
        }
        InternalRow row = new GenericInternalRow(keys.length);
        if (json != null) {
            fill(row, json);
        }
        return new GenericArrayData(new Object[] {row});
    }

    private void fill(InternalRow row, UTF8String json) {
        int start = scanner.open(json);
        if (scanner.at(start) != '{') {
            return;
        }
        if (scanner.members(start, keys, spans) != JsonScanner.GAVE_UP) {
            for (int i = 0; i < keys.length; i++) {
                row.update(
                        i,
                        keyTexts[i] == null || spans[2 * i] == JsonScanner.ABSENT
                                ? null
                                : print(spans[2 * i], spans[2 * i + 1]));
            }
        } else if (JsonTrees.read(json) instanceof Map<?, ?> object) {
            for (int i = 0; i < keys.length; i++) {
                row.update(i, JsonTrees.print(object.get(Objects.toString(keyTexts[i], null))));
            }
        }
    }

    private @Nullable UTF8String throughJackson(UTF8String json) {
        return JsonTrees.print(path.follow(JsonTrees.read(json)));
    }

    private @Nullable UTF8String print(int start, int end) {
        byte first = scanner.at(start);
        if (first == 'n') {
            return null;
        } else if (scanner.isVerbatim(start, end)) {
            return first == '"' ? scanner.slice(start + 1, end - 1) : scanner.slice(start, end);
        }
        return JsonTrees.print(JsonTrees.read(scanner.slice(start, end)));
    }
}
