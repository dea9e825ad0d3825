package dev.skep.runtime.function;

import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Takes URLs apart as java.net.URL does, which accepts the spaces and stray characters that Spark's URI refuses. */
public final class Urls {
    /** The JDK's own. Spark teaches its JVM more, such as hdfs, for which Hive answers NULL. */
    private static final Set<String> PROTOCOLS = Set.of("http", "https", "ftp", "file", "jar", "mailto");

    private static final String KEYED = "QUERY:";

    private final Compiled<String> names = new Compiled<>(Function.identity());
    private final Compiled<Key> keys = new Compiled<>(Key::new);
    private final List<Compiled<Wanted>> columns = new ArrayList<>();

    private interface Wanted {
        /** @param plain the URL's parts, if it is an ordinary one */
        @Nullable
        UTF8String in(UTF8String url, @Nullable PlainUrl plain);
    }

    /** Hive reads a key as a regular expression. */
    private static final class Key implements Wanted {
        private final String name;
        private final byte @Nullable [] prefix;
        private @Nullable Pattern pattern;

        Key(String name) {
            this.name = name;
            this.prefix = PlainUrl.isPlainKey(name) ? (name + "=").getBytes(StandardCharsets.US_ASCII) : null;
        }

        @Override
        public @Nullable UTF8String in(UTF8String url, @Nullable PlainUrl plain) {
            if (plain != null && prefix != null) {
                return plain.parameter(prefix);
            }
            UTF8String query = part(url, plain, "QUERY");
            if (query == null) {
                return null;
            } else if (pattern == null) {
                pattern = Compiled.regex("(&|^)" + name + "=([^&]*)");
            }
            Matcher match = pattern.matcher(query.toString());
            return match.find() ? UTF8String.fromString(match.group(2)) : null;
        }
    }

    public @Nullable UTF8String parseUrl(UTF8String url, UTF8String part) {
        return part(url, PlainUrl.of(url), names.of(part));
    }

    public @Nullable UTF8String parseUrl(UTF8String url, UTF8String part, UTF8String key) {
        return names.of(part).equals("QUERY") ? keys.of(key).in(url, PlainUrl.of(url)) : null;
    }

    public ArrayData parseUrlTuple(@Nullable UTF8String url, @Nullable UTF8String... parts) {
        while (columns.size() < parts.length) {
            columns.add(new Compiled<>(Urls::wanted));
        }
        InternalRow row = new GenericInternalRow(parts.length);
        if (url != null) {
            PlainUrl plain = PlainUrl.of(url);
            for (int i = 0; i < parts.length; i++) {
                UTF8String part = parts[i];
                row.update(i, part == null ? null : columns.get(i).of(part).in(url, plain));
            }
        }
        return new GenericArrayData(new Object[] {row});
    }

    private static Wanted wanted(String name) {
        return name.startsWith(KEYED)
                ? new Key(name.substring(KEYED.length()))
                : (url, plain) -> part(url, plain, name);
    }

    static @Nullable UTF8String part(UTF8String text, @Nullable PlainUrl plain, String name) {
        if (plain != null) {
            return plain.part(name);
        }
        try {
            URL url = new URL(text.toString());
            return PROTOCOLS.contains(url.getProtocol()) ? UTF8String.fromString(part(url, name)) : null;
        } catch (MalformedURLException e) {
            return null;
        }
    }

    private static @Nullable String part(URL url, String name) {
        return switch (name) {
            case "HOST" -> url.getHost();
            case "PATH" -> url.getPath();
            case "QUERY" -> url.getQuery();
            case "REF" -> url.getRef();
            case "PROTOCOL" -> url.getProtocol();
            case "FILE" -> url.getFile();
            case "AUTHORITY" -> url.getAuthority();
            case "USERINFO" -> url.getUserInfo();
            default -> null;
        };
    }
}
