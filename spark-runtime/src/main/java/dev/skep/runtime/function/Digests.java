package dev.skep.runtime.function;

import dev.skep.runtime.value.TextBytes;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.unsafe.types.UTF8String;

/** MD5 and the SHAs. Spark's own look their algorithm up for every row. */
public final class Digests {
    private static final byte[] DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

    private final Compiled<MessageDigest> algorithms = new Compiled<>(DigestUtils::getDigest);

    public UTF8String digest(byte[] bytes, UTF8String algorithm) {
        return digest(UTF8String.fromBytes(bytes), algorithm);
    }

    public UTF8String digest(UTF8String text, UTF8String algorithm) {
        MessageDigest digest = algorithms.of(algorithm);
        digest.update(TextBytes.array(text), TextBytes.start(text), text.numBytes());
        byte[] sum = digest.digest();
        byte[] hex = new byte[2 * sum.length];
        for (int i = 0; i < sum.length; i++) {
            hex[2 * i] = DIGITS[(sum[i] >> 4) & 0xF];
            hex[2 * i + 1] = DIGITS[sum[i] & 0xF];
        }
        return UTF8String.fromBytes(hex);
    }
}
