package dev.skep.runtime.function;

import dev.skep.runtime.value.TextBytes;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import org.apache.commons.text.WordUtils;
import org.apache.spark.unsafe.types.UTF8String;

/** Functions that put one character in the place of another. In ASCII text they look each byte up in a table. */
public final class Letters {
    private static final String WHITE_SPACE = " \t\n\u000B\f\r\u001C\u001D\u001E\u001F";
    private static final int BYTE_VALUES = 256;
    private static final byte[] SMALL = table(Character::toLowerCase);
    private static final byte[] CAPITAL = table(Character::toUpperCase);

    /** No byte of UTF-8 has this value. */
    private static final byte REMOVED = -1;

    private final Compiled<Compiled<byte[]>> translations =
            new Compiled<>(from -> new Compiled<>(to -> table(each -> translated(each, from, to))));

    public static UTF8String lower(UTF8String text) {
        return TextBytes.isAscii(text)
                ? UTF8String.fromBytes(mapped(text, SMALL))
                : UTF8String.fromString(text.toString().toLowerCase(Locale.ROOT));
    }

    public static UTF8String upper(UTF8String text) {
        return TextBytes.isAscii(text)
                ? UTF8String.fromBytes(mapped(text, CAPITAL))
                : UTF8String.fromString(text.toString().toUpperCase(Locale.ROOT));
    }

    public static UTF8String initcap(UTF8String text) {
        if (!TextBytes.isAscii(text)) {
            return UTF8String.fromString(
                    WordUtils.capitalize(text.toString().toLowerCase(Locale.ROOT), WHITE_SPACE.toCharArray()));
        }
        byte[] letters = mapped(text, SMALL);
        for (int i = 0; i < letters.length; i++) {
            if (i == 0 || (letters[i - 1] <= ' ' && WHITE_SPACE.indexOf(letters[i - 1]) >= 0)) {
                letters[i] = CAPITAL[letters[i]];
            }
        }
        return UTF8String.fromBytes(letters);
    }

    /** translate, where the characters of the last two arguments are all ASCII. */
    public UTF8String translateAscii(UTF8String text, UTF8String from, UTF8String to) {
        byte[] letters = mapped(Strings.validText(text), translations.of(from).of(to));
        int kept = 0;
        for (byte letter : letters) {
            letters[kept] = letter;
            kept += letter == REMOVED ? 0 : 1;
        }
        return UTF8String.fromBytes(letters, 0, kept);
    }

    private static int translated(int letter, String from, String to) {
        int place = from.indexOf(letter);
        return place < 0 ? letter : place < to.length() ? to.charAt(place) : REMOVED;
    }

    /** Leaves the bytes beyond ASCII as they are. */
    private static byte[] table(IntUnaryOperator change) {
        byte[] table = new byte[BYTE_VALUES];
        for (int each = 0; each < BYTE_VALUES; each++) {
            table[each] = (byte) (each > Byte.MAX_VALUE ? each : change.applyAsInt(each));
        }
        return table;
    }

    private static byte[] mapped(UTF8String text, byte[] table) {
        byte[] bytes = TextBytes.array(text);
        int start = TextBytes.start(text);
        byte[] mapped = new byte[text.numBytes()];
        for (int i = 0; i < mapped.length; i++) {
            mapped[i] = table[bytes[start + i] & 0xFF];
        }
        return mapped;
    }
}
