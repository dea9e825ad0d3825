package dev.skep.settings;

import dev.skep.dialect.Dialect;
import java.util.List;
import java.util.Optional;

/** The settings that change what a query means or may do. */
public final class QuerySettings {
    public static final Setting<Dialect> HIVE_VERSION = Setting.of(
                    "skep.hive.version", Dialect.NEWEST.toString(), "one of 2.3, 3.1, 4.0", Dialect::named)
            .doc(
                    "Skep gives the answers of this [version of Hive](hive-versions.md), which also changes a few of the defaults on this page. Without it, Skep follows the Hive that `$HIVE_HOME` or a metastore server shows.");
    public static final Setting<String> MAPRED_MODE = Setting.text("hive.mapred.mode", "")
            .doc("The value `strict` turns on every `hive.strict.checks` setting, and `nonstrict` turns them all"
                    + " off.");

    public static final Setting<Boolean> NULLS_LAST = Setting.flag("hive.default.nulls.last", true)
            .doc("NULL sorts as the greatest value. With `false` it sorts as the least, as in Hive 2 and 3.");

    public static final Setting<Boolean> ORDER_BY_POSITIONS = Setting.flag("hive.orderby.position.alias", true)
            .doc("A number in ORDER BY is the position of a selected column.");

    public static final Setting<Boolean> GROUP_BY_POSITIONS = Setting.flag("hive.groupby.position.alias", false)
            .doc("A number in GROUP BY is the position of a selected column.");

    public static final Setting<Boolean> POSITIONS_IN_BOTH = Setting.flag("hive.groupby.orderby.position.alias", false)
            .doc("A number is a position in both GROUP BY and ORDER BY.");

    public static final Setting<String> QUOTED_IDENTIFIERS = Setting.oneOf(
                    "hive.support.quoted.identifiers", "column", "none", "standard")
            .doc("With `none`, a backquoted name is a regular expression. With `standard`, text in double quotes"
                    + " is a name.");

    public static final Setting<String> NATIVE_ENGINE = Setting.oneOf("skep.native.engine", "auto", "always", "never")
            .doc(
                    "With `auto`, large queries run their joins, aggregates and sorts on the [native engine](tuning.md#the-native-engine)."
                            + " With `always`, small ones do too, and a failure of the engine is an error.");

    public static final Setting<Long> REDUCERS = Setting.number("mapreduce.job.reduces", -1)
            .alias("mapred.reduce.tasks")
            .doc("The number of tasks after DISTRIBUTE BY, CLUSTER BY or SORT BY. With -1, Spark chooses it.");

    public static final Setting<Boolean> QUALIFIED_HEADERS = Setting.flag(
                    "hive.resultset.use.unique.column.names", true)
            .doc("The header shows `t.a` for the columns of `*` and for qualified columns.");

    public static final Setting<String> COLUMN_NAME_PREFIX = Setting.text("hive.autogen.columnalias.prefix.label", "_c")
            .doc("The name of a column without an alias starts with this text.");

    public static final Setting<Long> BINARY_RECORD_LENGTH = Setting.number("hive.binary.record.max.length", 1000)
            .doc("BinaryRecordReader makes a row of this many bytes of a script's output.");

    public static final Setting<Boolean> PARTIAL_CONSUMPTION = Setting.flag(
                    "hive.exec.script.allow.partial.consumption", false)
            .doc("A TRANSFORM script may end before it has read all of its rows.");

    public static final Setting<Boolean> ESCAPE_SCRIPT_INPUT = Setting.flag("hive.transform.escape.input", false)
            .doc(
                    "Tabs, line ends and backslashes go to a TRANSFORM script, and come back from it, as backslash escapes.");

    public static final Setting<String> MASKING_ALGORITHM = Setting.text("hive.masking.algo", "sha256")
            .doc("The digest that `mask_hash` computes: `sha256` or `sha512`.");

    public static final Setting<Long> LARGE_INPUT = Setting.number("skep.rewrites.min.bytes", 8 << 20)
            .doc("Skep [reshapes a query for speed](tuning.md#what-skep-does-by-itself) only where it reads at least"
                    + " this many bytes.");

    public static final Setting<List<String>> DISABLED_REWRITES = Setting.of(
                    "skep.rewrites.disabled",
                    "",
                    "names with commas between them",
                    text -> Optional.of(text.isEmpty() ? List.<String>of() : List.of(text.split("\\s*,\\s*"))))
            .doc("These of Skep's rewrites of a query's plan are left out. It serves to find a fault, since most of"
                    + " them are needed for Hive's answers.");

    private QuerySettings() {}
}
