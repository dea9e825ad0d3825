package dev.skep.runtime.spark.version;

import org.apache.hadoop.hive.ql.exec.DefaultUDFMethodResolver;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDFMethodResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;

/** Finds the methods of a user's function. Hive's own classes do, since Spark 3.5 has all the jars that they need. */
public final class HiveFunctions {
    private HiveFunctions() {}

    public static UDFMethodResolver resolver(DefaultUDFMethodResolver standard) {
        return standard;
    }

    public static GenericUDAFResolver resolver(UDAF function) {
        return new GenericUDAFBridge(function);
    }
}
