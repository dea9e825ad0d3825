package dev.skep.translate.plain;

import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.script.Words;
import dev.skep.settings.QuerySettings;
import dev.skep.settings.Settings;
import dev.skep.translate.text.Doc;
import dev.skep.translate.text.SqlText;
import dev.skep.types.HiveType.Primitive;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** TRANSFORM, as far as Spark's own agrees with Hive's. */
public final class StockScripts {
    private static final Map<String, String> TABS = Map.of("field.delim", "\t", "serialization.format", "\t");
    private static final String TAKES_REST = "serialization.last.column.takes.rest";

    private static final Doc EXACT_FIELDS = Doc.of(
            Doc.note("Spark's default would add surplus fields to the last column"),
            "ROW FORMAT SERDE " + SqlText.string(FileFormat.TEXTFILE.format().serde()),
            Doc.LINE,
            "WITH SERDEPROPERTIES ('field.delim' = '\\t')");

    private StockScripts() {}

    static void require(Rel.Transform node, Settings settings) {
        boolean sameText = Stream.concat(node.input().columns().stream(), node.columns().stream())
                .map(Column::type)
                .allMatch(type -> type == Primitive.STRING
                        || type == Primitive.BOOLEAN
                        || type.isIntegral()
                        || type.isFloating());
        if (settings.get(QuerySettings.ESCAPE_SCRIPT_INPUT)) {
            throw new NeedsRuntime("Spark's TRANSFORM does not escape what it sends");
        } else if (!sameText
                || node.fromScript().isInChunks()
                || !isDefault(node.toScript())
                || !isDefault(node.fromScript())) {
            throw new NeedsRuntime("Spark's TRANSFORM agrees with Hive's only on strings and numbers between tabs");
        } else if (node.command().matches("(?s)\\s*\\w+://.*")) {
            throw new NeedsRuntime("Spark's TRANSFORM does not fetch its program");
        }
    }

    private static boolean isDefault(Format format) {
        return format.serde().matches(".*\\.(LazySimple|DelimitedJSON)SerDe")
                && format.withoutProperties(List.of(TAKES_REST)).properties().equals(TABS);
    }

    /** From USING to the end of the column list. */
    public static Doc using(Rel.Transform node) {
        // Hive starts the program itself, and Spark gives the command to a shell.
        String command = Words.splitAtSpaces(node.command()).stream()
                .map(word -> word.matches("[\\w./,:=+@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        List<Doc> columns = node.columns().stream()
                .map(column -> Doc.of(SqlText.name(column.name()), " ", SqlText.type(column.type())))
                .toList();
        boolean keyAndValue = node.fromScript().properties().containsKey(TAKES_REST);
        return Doc.of(
                "USING ",
                SqlText.string(command),
                keyAndValue
                        ? Doc.EMPTY
                        : Doc.of(" AS ", Doc.parenthesized(Doc.commas(columns)), Doc.LINE, EXACT_FIELDS));
    }
}
