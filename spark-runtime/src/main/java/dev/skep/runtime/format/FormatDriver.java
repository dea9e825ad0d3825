package dev.skep.runtime.format;

import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.Format;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The reader and the writer of one format. A driver has no state, and is listed in {@code KnownFormats}. */
public interface FormatDriver {
    boolean reads(Format format);

    /** Asked apart from {@link #reads}, since a table may pair one format's input with another's output. */
    boolean writes(Format format);

    /** Whether several tasks can share the file. */
    default boolean canSplit(Format format, FileRange file, Configuration hadoop) {
        return true;
    }

    /** Whether a batch holds decoded columns. In a format of rows, a field is parsed only if it is asked for. */
    default boolean decodesWholeColumns() {
        return false;
    }

    /** Whether partitions are read under their table's properties, and not under their own. */
    default boolean takesSchemaFromTable() {
        return false;
    }

    /**
     * The batches have the table's types, whatever the file's.
     *
     * @param stored the columns of the file's partition, which stand for the table's by position
     */
    BatchReader open(FileRange range, Format format, List<ColumnDef> stored, ReadRequest request, Configuration hadoop)
            throws IOException;

    /** The columns that the file declares, for CREATE TABLE LIKE FILE; nothing if the format has none to tell. */
    default Optional<List<ColumnDef>> columnsIn(Path file, Settings settings, Configuration hadoop) throws IOException {
        return Optional.empty();
    }

    RowFile.Opener writer(FileRecipe recipe, Configuration hadoop);

    /** A file's fields as columns, with the comment that Hive gives them. */
    static List<ColumnDef> inferred(List<HiveType.Field> fields, String format) {
        return fields.stream()
                .map(field -> new ColumnDef(
                        field.name().toLowerCase(Locale.ROOT),
                        field.type(),
                        "Inferred from %s file.".formatted(format)))
                .toList();
    }
}
