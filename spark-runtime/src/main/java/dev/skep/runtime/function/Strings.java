package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.value.TextBytes;
import java.util.Arrays;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** String functions. As in Hive, their positions and lengths count UTF-16 units. */
public final class Strings {
    private Strings() {}

    /** Java's decoder and Spark's differ in how many U+FFFD they give for the same bytes, and Hive uses Java's. */
    public static UTF8String validText(UTF8String text) {
        return TextBytes.isValid(text) ? text : UTF8String.fromString(text.toString());
    }

    /** A character is a byte with the continuation bytes after it, however many, so no byte is lost or replaced. */
    public static UTF8String reverse(UTF8String text) {
        byte[] reversed = new byte[text.numBytes()];
        int filled = 0;
        int end = reversed.length;
        for (int start = end - 1; start >= 0; start--) {
            if (start == 0 || (TextBytes.at(text, start) & 0xC0) != 0x80) {
                for (int i = start; i < end; i++) {
                    reversed[filled++] = TextBytes.at(text, i);
                }
                end = start;
            }
        }
        return UTF8String.fromBytes(reversed);
    }

    public static UTF8String substr(UTF8String text, int start) {
        return substr(text, start, Integer.MAX_VALUE);
    }

    public static UTF8String substr(UTF8String text, int start, int length) {
        int reach = start < 0 ? text.numBytes() : (int) Math.min((long) start + length, text.numBytes());
        String wide = TextBytes.startsWithAscii(text, reach) ? null : text.toString();
        int size = wide == null ? text.numBytes() : wide.length();
        int from = start < 0 ? size + start : Math.max(start - 1, 0);
        if (length <= 0 || from < 0 || from >= size) {
            return UTF8String.EMPTY_UTF8;
        }
        int count = Math.min(length, size - from);
        return wide == null
                ? TextBytes.slice(text, from, from + count)
                : UTF8String.fromString(wide.substring(from, from + count));
    }

    public static @Nullable UTF8String lpad(UTF8String text, int length, UTF8String pad) {
        return pad(text, length, pad, true);
    }

    public static @Nullable UTF8String rpad(UTF8String text, int length, UTF8String pad) {
        return pad(text, length, pad, false);
    }

    /** Gives the CHARs of an array their trailing spaces. */
    public static ArrayData padEach(ArrayData texts, int length) {
        return new GenericArrayData(Arrays.stream(texts.toObjectArray(DataTypes.StringType))
                .map(text -> text == null ? null : ((UTF8String) text).rpad(length, UTF8String.blankString(1)))
                .toArray());
    }

    public static UTF8String replace(UTF8String text, UTF8String old, UTF8String replacement) {
        if (old.numBytes() == 0) {
            return UTF8String.fromString(text.toString().replace("", replacement.toString()));
        }
        int found = TextBytes.indexOf(text, old, 0);
        if (found < 0) {
            return text;
        }
        TextBuffer replaced = new TextBuffer(text.numBytes() + replacement.numBytes());
        int copied = 0;
        for (; found >= 0; found = TextBytes.indexOf(text, old, copied)) {
            replaced.append(text, copied, found);
            replaced.append(replacement, 0, replacement.numBytes());
            copied = found + old.numBytes();
        }
        replaced.append(text, copied, text.numBytes());
        return replaced.toText();
    }

    public static int length(UTF8String text) {
        return TextBytes.isAscii(text) ? text.numBytes() : validText(text).numChars();
    }

    public static @Nullable UTF8String soundex(UTF8String text) {
        try {
            return UTF8String.fromString(Soundex.US_ENGLISH.soundex(text.toString()));
        } catch (IllegalArgumentException foreignLetter) {
            return null;
        }
    }

    public static int ascii(UTF8String text) {
        return text.numBytes() == 0 ? 0 : TextBytes.at(text, 0);
    }

    public static int levenshtein(UTF8String a, UTF8String b) {
        return LevenshteinDistance.getDefaultInstance().apply(a.toString(), b.toString());
    }

    public static int instr(UTF8String text, UTF8String part) {
        if (text.numBytes() == 0) {
            return 0;
        }
        return 1
                + (TextBytes.isAscii(text)
                        ? TextBytes.indexOf(text, part, 0)
                        : text.toString().indexOf(part.toString()));
    }

    public static @Nullable Integer instr(UTF8String text, UTF8String part, int start) {
        return instr(text, part, start, 1);
    }

    public static @Nullable Integer instr(UTF8String text, UTF8String part, int start, int occurrence) {
        if (start == 0 || occurrence <= 0) {
            return start == 0 ? Integer.valueOf(0) : null;
        }
        String whole = text.toString();
        String wanted = part.toString();
        int step = Integer.signum(start);
        int found = (start > 0 ? start - 1 : whole.length() + start) - step;
        for (int i = 0; i < occurrence; i++) {
            int from = found + step;
            if (from < 0 || from >= whole.length()) {
                return 0;
            }
            found = start > 0 ? whole.indexOf(wanted, from) : whole.lastIndexOf(wanted, from);
            if (found < 0) {
                return 0;
            }
        }
        return found + 1;
    }

    /** The one function here whose result counts code points. */
    public static int locate(UTF8String part, UTF8String text, @Nullable Integer start) {
        if (start == null || start < 1 || text.numBytes() - (start - 1) < part.numBytes()) {
            return 0;
        } else if (part.numBytes() == 0) {
            return 1;
        } else if (TextBytes.isAscii(text)) {
            return 1 + TextBytes.indexOf(text, part, start - 1);
        }
        String whole = text.toString();
        int found = whole.indexOf(part.toString(), start - 1);
        return found < 0 ? 0 : whole.codePointCount(0, found) + 1;
    }

    private static @Nullable UTF8String pad(UTF8String text, int length, UTF8String pad, boolean left) {
        int missing = length - text.numBytes();
        if (length < 0 || pad.numBytes() != 1 || TextBytes.at(pad, 0) < 0 || !TextBytes.isAscii(text)) {
            return pad(text.toString(), length, pad.toString(), left);
        } else if (missing <= 0) {
            return TextBytes.slice(text, 0, length);
        }
        byte[] padded = new byte[length];
        Arrays.fill(padded, TextBytes.at(pad, 0));
        System.arraycopy(TextBytes.array(text), TextBytes.start(text), padded, left ? missing : 0, text.numBytes());
        return UTF8String.fromBytes(padded);
    }

    private static @Nullable UTF8String pad(String text, int length, String pad, boolean left) {
        if (pad.isEmpty()) {
            return null;
        } else if (length < 0) {
            throw new SkepException(Code.BAD_DATA, "a string cannot be padded to the length " + length);
        }
        int missing = length - text.length();
        if (missing <= 0) {
            return UTF8String.fromString(text.substring(0, length));
        }
        String filler = pad.repeat((missing - 1) / pad.length() + 1).substring(0, missing);
        return UTF8String.fromString(left ? filler + text : text + filler);
    }
}
