package dev.skep.runtime.spark.version;

import org.apache.iceberg.Table;
import org.apache.iceberg.spark.source.SparkTable;

/** Iceberg's tables as Spark reads them. Iceberg has a library for each version of Spark. */
public final class IcebergSource {
    private IcebergSource() {}

    public static SparkTable current(Table table) {
        return new SparkTable(table, false);
    }

    public static SparkTable at(Table table, long snapshot) {
        return new SparkTable(table, snapshot, false);
    }
}
