package dev.skep.runtime.spark.version;

import org.apache.hadoop.hive.ql.exec.DefaultUDFMethodResolver;
import org.apache.hadoop.hive.ql.exec.SparkDefaultUDFMethodResolver;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDFMethodResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.SparkGenericUDAFBridge;

/** Finds the methods of a user's function. Hive's own classes need its FunctionRegistry, which Spark 4 cannot load. */
public final class HiveFunctions {
    private HiveFunctions() {}

    public static UDFMethodResolver resolver(DefaultUDFMethodResolver standard) {
        return new SparkDefaultUDFMethodResolver(standard);
    }

    public static GenericUDAFResolver resolver(UDAF function) {
        return new SparkGenericUDAFBridge(function);
    }
}
