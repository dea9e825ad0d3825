package dev.skep.settings;

import dev.skep.catalog.FileFormat;

/** The settings of DDL. */
public final class TableSettings {
    public static final Setting<FileFormat> DEFAULT_FORMAT = Setting.of(
                    "hive.default.fileformat", "TextFile", "a file format", FileFormat::named)
            .doc("The format of a table that is created without STORED AS.");

    public static final Setting<String> MANAGED_FORMAT = Setting.oneOf(
                    "hive.default.fileformat.managed", "none", "textfile", "sequencefile", "rcfile", "orc", "parquet")
            .doc("The default format of managed tables. With `none`, they follow `hive.default.fileformat`.");

    public static final Setting<String> RCFILE_SERDE = Setting.text(
                    "hive.default.rcfile.serde", FileFormat.RCFILE.format().serde())
            .doc("The SerDe of a table that is STORED AS RCFILE.");

    public static final Setting<String> DEFAULT_PROPERTIES = Setting.text("hive.table.parameters.default", "")
            .doc("Every new table gets these properties, written as `a=1,b=2`.");

    public static final Setting<Boolean> CREATE_AS_ACID = Setting.flag("hive.create.as.acid", false)
            .alias("metastore.create.as.acid")
            .doc("New managed ORC tables are fully transactional, unless their buckets are sorted.");

    public static final Setting<Boolean> CREATE_AS_INSERT_ONLY = Setting.flag("hive.create.as.insert.only", false)
            .doc("New managed tables that do not become fully transactional are insert-only.");

    public static final Setting<Boolean> CREATE_AS_PLAIN = Setting.flag("hive.create.as.external.legacy", false)
            .doc("New tables are plain ones whatever `hive.create.as.acid` and `hive.create.as.insert.only` say.");

    public static final Setting<Boolean> PURGE_EXTERNAL_TABLES = Setting.flag(
                    "hive.external.table.purge.default", false)
            .doc("New external tables get `external.table.purge=true`, so that DROP deletes their files.");

    public static final Setting<Boolean> DROP_IGNORES_MISSING = Setting.flag("hive.exec.drop.ignorenonexistent", true)
            .doc("Dropping a table, view, partition or function that does not exist is no error.");

    public static final Setting<Boolean> COMPATIBLE_TYPES_ONLY = Setting.flag(
                    "hive.metastore.disallow.incompatible.col.type.changes", true)
            .doc("A column's type may change only to one that holds its values.");

    public static final Setting<Boolean> SCHEMA_EVOLUTION = Setting.flag("hive.exec.schema.evolution", true)
            .doc("The columns of an ORC table cannot be dropped or reordered, and its format cannot be changed.");

    public static final Setting<Boolean> CHECK_PARTITION_TYPES = Setting.flag("hive.typecheck.on.insert", true)
            .doc("The values in a PARTITION clause are converted to their columns' types.");

    public static final Setting<String> REPAIR_VALIDATION = Setting.oneOf(
                    "hive.msck.path.validation", "throw", "skip", "ignore")
            .doc("This decides what MSCK does with a folder whose name is not that of a partition.");

    public static final Setting<Boolean> PARTITION_COLUMNS_APART = Setting.flag(
                    "hive.display.partition.cols.separately", true)
            .doc("DESCRIBE lists the partition columns under a heading of their own.");

    public static final Setting<Boolean> PROTECT_SHARED_FOLDERS = Setting.flag("skep.shared.folders.protect", true)
            .doc("DROP, TRUNCATE, overwrites and renames spare a folder that another table or partition lies in.");

    public static final Setting<Long> SHARED_FOLDER_SEARCH = Setting.number("skep.shared.folders.search", 1000)
            .doc("Up to this many tables of a database, or partitions of a table, Skep looks at each one for a shared"
                    + " folder. Beyond it, Skep looks at the likely ones.");

    private TableSettings() {}
}
