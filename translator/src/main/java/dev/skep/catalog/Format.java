package dev.skep.catalog;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How rows become files: Hive's class names and the SerDe's properties. */
public record Format(String serde, String inputFormat, String outputFormat, Map<String, String> properties)
        implements Serializable {
    /** As the input format of a script's output, it cuts that into rows by length, and not at line ends. */
    public static final String CHUNK_READER = "org.apache.hadoop.hive.ql.exec.BinaryRecordReader";

    public Format {
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    }

    public boolean isInChunks() {
        return inputFormat.equals(CHUNK_READER);
    }

    public Format withProperties(Map<String, String> added) {
        Map<String, String> merged = new LinkedHashMap<>(properties);
        merged.putAll(added);
        return new Format(serde, inputFormat, outputFormat, merged);
    }

    public Format withoutProperties(List<String> keys) {
        Map<String, String> kept = new LinkedHashMap<>(properties);
        keys.forEach(kept::remove);
        return new Format(serde, inputFormat, outputFormat, kept);
    }

    public Format withSerde(String className) {
        return new Format(className, inputFormat, outputFormat, properties);
    }
}
