package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.binary.Base64;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Encodings and ciphers. */
public final class Encodings {
    private final Compiled<Charset> charset = new Compiled<>(Encodings::charset);
    private @Nullable Cipher cipher;

    public static UTF8String base64(byte[] bytes) {
        return UTF8String.fromBytes(java.util.Base64.getEncoder().encode(bytes));
    }

    /** The JDK's decoder is far quicker than the one that Hive calls, but takes nothing outside its alphabet. */
    public static byte[] unbase64(UTF8String text) {
        byte[] bytes = text.getBytes();
        int count = 0;
        while (count < bytes.length && Base64.isBase64(bytes[count]) && "=-_".indexOf(bytes[count]) < 0) {
            count++;
        }
        return count % 4 != 1 && (count == bytes.length || bytes[count] == '=')
                ? java.util.Base64.getDecoder().decode(Arrays.copyOf(bytes, count))
                : Base64.decodeBase64(bytes);
    }

    /** @param strict whether a character that the set lacks is an error, or is replaced */
    public byte[] encode(UTF8String text, UTF8String name, boolean strict) {
        if (strict && !charset.of(name).newEncoder().canEncode(text.toString())) {
            throw new SkepException(Code.BAD_DATA, "encode: a string has characters that %s lacks".formatted(name));
        }
        return text.toString().getBytes(charset.of(name));
    }

    public UTF8String decode(byte[] bytes, UTF8String name, boolean strict) {
        try {
            return UTF8String.fromString(
                    strict
                            ? charset.of(name)
                                    .newDecoder()
                                    .decode(ByteBuffer.wrap(bytes))
                                    .toString()
                            : new String(bytes, charset.of(name)));
        } catch (CharacterCodingException e) {
            throw new SkepException(Code.BAD_DATA, "decode: some bytes are not " + name, e);
        }
    }

    public static UTF8String deserialize(UTF8String message, UTF8String format) {
        if (format.toString().equals("json-0.2")) {
            return message;
        } else if (!format.toString().equals("gzip(json-2.0)")) {
            throw new SkepException(Code.BAD_DATA, "deserialize: '%s' is no format of messages".formatted(format));
        }
        try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(unbase64(message)))) {
            return UTF8String.fromBytes(text.readAllBytes());
        } catch (IOException e) {
            throw new SkepException(Code.BAD_DATA, "deserialize: a message is not gzip in Base64", e);
        }
    }

    public byte @Nullable [] aesEncrypt(byte[] plain, byte[] key) {
        return aes(Cipher.ENCRYPT_MODE, plain, key);
    }

    public byte @Nullable [] aesDecrypt(byte[] secret, byte[] key) {
        return aes(Cipher.DECRYPT_MODE, secret, key);
    }

    /** ECB is weak, but it is the mode of the data that Hive has encrypted. */
    @SuppressWarnings("InsecureCryptoUsage")
    private byte @Nullable [] aes(int direction, byte[] input, byte[] key) {
        if (key.length != 16 && key.length != 24 && key.length != 32) {
            return null;
        }
        try {
            if (cipher == null) {
                cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
            }
            cipher.init(direction, new SecretKeySpec(key, "AES"));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException wrongKey) {
            return null;
        }
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new SkepException(Code.WRONG_ARGUMENTS, "there is no character set named '%s'".formatted(name), e);
        }
    }
}
