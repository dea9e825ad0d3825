package dev.skep.runtime.spark.expression;

import scala.Product;

/** Catalyst expects each node to be a Scala case class. A node of ours shows it one field, which holds its children. */
public interface OneFieldProduct extends Product {
    Object field();

    @Override
    default int productArity() {
        return 1;
    }

    @Override
    default Object productElement(int index) {
        return field();
    }

    @Override
    default boolean canEqual(Object other) {
        return getClass().isInstance(other);
    }
}
