package dev.skep.analysis;

import dev.skep.analysis.ddl.Formats;
import dev.skep.ast.RowFormat;
import dev.skep.ast.Select;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.settings.QuerySettings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.Primitive;
import java.util.List;
import java.util.Map;

/** Hive's defaults for TRANSFORM, MAP and REDUCE. */
final class Scripts {
    private static final Format TABS =
            FileFormat.TEXTFILE.format().withProperties(Map.of("field.delim", "\t", "serialization.format", "\t"));
    /** Escaping makes tabs of these delimiters, once it has dealt with the tabs in the values. */
    private static final Format BEFORE_ESCAPING =
            FileFormat.TEXTFILE.format().withProperties(Map.of("field.delim", "\1", "serialization.format", "\1"));

    private static final List<HiveType.Field> KEY_AND_VALUE =
            List.of(new HiveType.Field("key", Primitive.STRING), new HiveType.Field("value", Primitive.STRING));

    private Scripts() {}

    static Rel transform(Rel input, Select.Script script, Span span, Analysis analysis) {
        if (script.command().isBlank()) {
            throw new SkepException(Code.INVALID_QUERY, span, "the command after USING is empty");
        }
        Format usual = analysis.settings().get(QuerySettings.ESCAPE_SCRIPT_INPUT) ? BEFORE_ESCAPING : TABS;
        Format toScript = script.toScript() == null
                ? usual.withSerde("org.apache.hadoop.hive.serde2.DelimitedJSONSerDe")
                : declared(script.toScript());
        Format fromScript = script.fromScript() == null ? usual : declared(script.fromScript());
        List<HiveType.Field> fields = script.columns();
        if (fields.isEmpty()) {
            fields = KEY_AND_VALUE;
            fromScript = fromScript.withProperties(Map.of("serialization.last.column.takes.rest", "true"));
        }
        if (script.inChunks()) {
            fromScript = new Format(
                    fromScript.serde(), Format.CHUNK_READER, fromScript.outputFormat(), fromScript.properties());
        }
        List<Column> columns = fields.stream()
                .map(field -> analysis.newColumn(field.name(), field.type()))
                .toList();
        return new Rel.Transform(input, script.command(), toScript, fromScript, columns);
    }

    /** A named SerDe has tabs between its fields here, unless its properties say otherwise. DELIMITED has a table's defaults. */
    private static Format declared(RowFormat written) {
        Format format = Formats.of(written, null, FileFormat.TEXTFILE);
        return written.serde() == null
                ? format
                : format.withProperties(TABS.properties()).withProperties(written.properties());
    }
}
