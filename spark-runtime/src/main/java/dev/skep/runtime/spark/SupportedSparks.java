package dev.skep.runtime.spark;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.regex.Pattern;

/** The versions of Spark that this build links with. It names no class of Spark's, so that it loads beside any. */
public final class SupportedSparks {
    private static final Pattern SUPPORTED = Pattern.compile("4\\.[0-3](\\D.*)?");

    private SupportedSparks() {}

    /** Fails on any other Spark, where a script would run its DROPs and then fail at its first query. */
    public static void require() {
        Properties build = new Properties();
        try (InputStream in = SupportedSparks.class.getResourceAsStream("/spark-version-info.properties")) {
            if (in != null) {
                build.load(in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String version = build.getProperty("version");
        if (version != null && !SUPPORTED.matcher(version).matches()) {
            throw new SkepException(
                            Code.UNSUPPORTED,
                            "this skep.jar runs on Spark 4.0, 4.1, 4.2 and 4.3, but this is Spark " + version)
                    .withHint("submit it to one of those, or use bin/skep, which brings its own Spark");
        }
    }
}
