package dev.skep.runtime.spark.version;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Crosses between Java's and Scala's collections. */
public final class Scala {
    /** Scala 2.13 takes Java's interface for its own. */
    public interface Portable extends Serializable {}

    private Scala() {}

    public static <T> Seq<T> seq(List<? extends T> list) {
        return CollectionConverters.asScala(Collections.<T>unmodifiableList(list))
                .toList();
    }

    public static <T> List<T> list(scala.collection.Seq<T> seq) {
        return new ArrayList<>(CollectionConverters.asJava(seq));
    }

    public static <T> Iterator<T> iterator(scala.collection.Iterator<T> elements) {
        return CollectionConverters.asJava(elements);
    }

    public static <K, V> Map<K, V> map(scala.collection.Map<K, V> map) {
        return CollectionConverters.asJava(map);
    }

    public static <T> scala.collection.immutable.Set<T> set(Set<T> set) {
        return CollectionConverters.asScala(set).toSet();
    }

    public static <T> Optional<T> optional(Option<T> option) {
        return option.isDefined() ? Optional.of(option.get()) : Optional.empty();
    }
}
