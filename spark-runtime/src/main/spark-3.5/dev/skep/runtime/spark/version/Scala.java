package dev.skep.runtime.spark.version;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import scala.Option;
import scala.collection.JavaConverters;
import scala.collection.immutable.Seq;

/** Crosses between Java's and Scala's collections. */
public final class Scala {
    /** Scala 2.12 has an interface of its own, on which Spark insists. */
    public interface Portable extends scala.Serializable {}

    private Scala() {}

    public static <T> Seq<T> seq(List<? extends T> list) {
        return JavaConverters.asScalaBuffer(Collections.<T>unmodifiableList(list))
                .toList();
    }

    public static <T> List<T> list(scala.collection.Seq<T> seq) {
        return new ArrayList<>(JavaConverters.seqAsJavaList(seq));
    }

    public static <T> Iterator<T> iterator(scala.collection.Iterator<T> elements) {
        return JavaConverters.asJavaIterator(elements);
    }

    public static <K, V> Map<K, V> map(scala.collection.Map<K, V> map) {
        return JavaConverters.mapAsJavaMap(map);
    }

    public static <T> scala.collection.immutable.Set<T> set(Set<T> set) {
        return JavaConverters.asScalaSet(set).toSet();
    }

    public static <T> Optional<T> optional(Option<T> option) {
        return option.isDefined() ? Optional.of(option.get()) : Optional.empty();
    }
}
