package dev.skep.settings;

import java.util.Optional;

/** The settings of INSERT, LOAD and exports. */
public final class WriteSettings {
    public static final Setting<Boolean> DYNAMIC_PARTITIONS = Setting.flag("hive.exec.dynamic.partition", true)
            .doc("An INSERT may take its partition values from the rows.");

    public static final Setting<String> DYNAMIC_PARTITION_MODE = Setting.oneOf(
                    "hive.exec.dynamic.partition.mode", "nonstrict", "strict")
            .doc("With `strict`, at least one partition column needs a fixed value.");

    public static final Setting<Long> MAX_PARTITIONS = Setting.number("hive.exec.max.dynamic.partitions", 1000)
            .doc("An INSERT into more partitions than this fails before any of them changes.");

    public static final Setting<Long> MAX_PARTITIONS_PER_NODE = Setting.number(
                    "hive.exec.max.dynamic.partitions.pernode", 100)
            .doc("This guards the memory of Hive's tasks. Skep accepts it and does not need it.");

    public static final Setting<Boolean> NEEDS_A_PARTITION = Setting.flag("hive.error.on.empty.partition", false)
            .doc("An INSERT into dynamic partitions fails if it has no rows.");

    public static final Setting<Boolean> INTO_EXTERNAL_TABLES =
            Setting.flag("hive.insert.into.external.tables", true).doc("An INSERT may write to an external table.");

    public static final Setting<Boolean> ENFORCE_NOT_NULL =
            Setting.flag("hive.constraint.notnull.enforce", true).doc("A NULL in a NOT NULL column fails the INSERT.");

    public static final Setting<Boolean> COMPRESS_OUTPUT = Setting.flag("hive.exec.compress.output", false)
            .doc("Text, SequenceFile, RCFile and Avro files are compressed, with the codec in"
                    + " `mapreduce.output.fileoutputformat.compress.codec` or `avro.output.codec`.");

    public static final Setting<String> FILE_EXTENSION = Setting.of(
                    "hive.output.file.extension",
                    "",
                    "letters, digits, dots, hyphens and underscores",
                    text -> Optional.of(text).filter(extension -> extension.matches("[\\w.-]{0,64}")))
            .doc("The names of written files end with this text.");

    public static final Setting<String> UNSAFE_TEXT = Setting.oneOf("skep.text.unsafe.values", "fail", "write")
            .doc("With `fail`, an insert into a text table stops at a value that holds a line end or a delimiter."
                    + " With `write`, the value is written as Hive writes it, and its row reads back broken. It can"
                    + " also be a table property.");

    public static final Setting<Boolean> PARALLEL = Setting.flag("hive.exec.parallel", false)
            .doc("The branches of a multi-table insert [aggregate side by side](tuning.md#parallelism).");

    public static final Setting<Long> PARALLEL_BRANCHES =
            Setting.number("hive.exec.parallel.thread.number", 8).doc("At most this many branches do so at a time.");

    public static final Setting<Boolean> CHECK_LOADED_FORMAT = Setting.flag("hive.fileformat.check", true)
            .doc("LOAD DATA refuses a file whose format is not the table's.");

    public static final Setting<String> SCRATCH_FOLDER = Setting.text("hive.exec.scratchdir", "/tmp/hive")
            .doc("Temporary tables and exports keep their working files here.");

    public static final Setting<Long> LOCK_TIMEOUT = Setting.number("skep.lock.timeout.seconds", 3600)
            .doc("A statement waits this long for another writer before it fails.");

    public static final Setting<Long> LOCK_LEASE = Setting.number("skep.lock.lease.seconds", 60)
            .doc("On HDFS and object stores, the lock of a dead process lasts this long. Give every client the"
                    + " same value.");

    private WriteSettings() {}
}
