package dev.skep.runtime.format.orc;

import dev.skep.runtime.format.record.StringNumbers;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.StringRedBlackTree;
import org.apache.orc.impl.writer.TreeWriter;

/**
 * ORC's sorted dictionary of strings, which is asked only about those that it has not seen. Searching its tree for each
 * value is a third of the time of a write. The library's own hash table takes 500 bytes for each entry, and does not sort.
 */
final class CachedDictionary extends StringRedBlackTree {
    private static final int FIRST_CAPACITY = 4096;

    private final StringNumbers seen = new StringNumbers();

    private CachedDictionary() {
        super(FIRST_CAPACITY);
    }

    /**
     * Replaces the dictionaries among the fields of a writer, and of the writers of its columns, since the library has no
     * setting for their class. Call this before the first row.
     */
    static void installIn(Object writer) {
        try {
            for (Field field : FieldUtils.getAllFieldsList(writer.getClass())) {
                Class<?> kind = field.getType();
                if (kind != Dictionary.class && kind != TreeWriter.class && kind != TreeWriter[].class) {
                    continue;
                }
                Object value = FieldUtils.readField(field, writer, true);
                if (value instanceof StringRedBlackTree) {
                    field.set(writer, new CachedDictionary());
                } else if (value instanceof TreeWriter[] columns) {
                    Arrays.stream(columns).forEach(CachedDictionary::installIn);
                } else if (value instanceof TreeWriter column) {
                    installIn(column);
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int add(byte[] bytes, int start, int length) {
        int position = seen.find(bytes, start, length);
        if (position < 0) {
            position = super.add(bytes, start, length);
            seen.add(bytes, start, length, position);
        }
        return position;
    }

    @Override
    public void clear() {
        super.clear();
        seen.clear();
    }

    @Override
    public long getSizeInBytes() {
        return super.getSizeInBytes() + seen.sizeInBytes();
    }
}
