package dev.skep.runtime.spark;

import org.apache.spark.sql.execution.QueryExecution;

/** A vectorized engine that takes over part of a Spark plan. Its classes are loaded only for a query that needs them. */
public interface NativeEngine {
    /** The optimized plan of this query, to be run with the engine. */
    QueryExecution plan(QueryExecution query);

    /** Thrown where text that is not UTF-8 would enter the engine, which would replace its bytes. */
    final class NotUtf8 extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public NotUtf8() {
            super("a string is not valid UTF-8", null, false, false);
        }
    }
}
