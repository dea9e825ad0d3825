package dev.skep.runtime.format.vector;

import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Strings that are ranges of other arrays. */
public final class TextSlices extends TypedVector {
    private byte[][] arrays = new byte[0][];
    private int[] bounds = new int[0];

    public TextSlices() {
        super(DataTypes.StringType);
    }

    /** Starts a batch, each of whose rows must then be put. */
    public void reserve(int rows) {
        if (rows > arrays.length) {
            arrays = new byte[rows][];
            bounds = new int[2 * rows];
        }
    }

    public void put(int row, byte[] bytes, int start, int end) {
        // It is mostly the same array as before, and storing a reference costs more than comparing it.
        if (arrays[row] != bytes) {
            arrays[row] = bytes;
        }
        bounds[2 * row] = start;
        bounds[2 * row + 1] = end;
    }

    public void put(int row, @Nullable String text) {
        if (text == null) {
            putNull(row);
        } else {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            put(row, bytes, 0, bytes.length);
        }
    }

    public void putNull(int row) {
        bounds[2 * row] = -1;
    }

    @Override
    public boolean isNullAt(int row) {
        return bounds[2 * row] < 0;
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        int start = bounds[2 * row];
        return start < 0 ? null : UTF8String.fromBytes(arrays[row], start, bounds[2 * row + 1] - start);
    }
}
