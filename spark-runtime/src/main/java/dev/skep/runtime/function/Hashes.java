package dev.skep.runtime.function;

import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.value.HiveHash;
import dev.skep.types.HiveType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hashes that Hive's buckets go by, as functions. */
public final class Hashes {
    private final List<HiveType> types;
    private final HiveHash legacy;

    public Hashes(CallSite site) {
        this.types = site.argTypes();
        this.legacy = HiveHash.LEGACY.under(site.settings());
    }

    public int hash(@Nullable Object... values) {
        return legacy.ofAll(values, types);
    }

    public int murmurHash(@Nullable Object... values) {
        return HiveHash.MURMUR.ofAll(values, types);
    }
}
