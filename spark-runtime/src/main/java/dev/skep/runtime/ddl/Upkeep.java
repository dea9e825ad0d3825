package dev.skep.runtime.ddl;

import dev.skep.analysis.ddl.Serdes;
import dev.skep.bound.OnTable;
import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.PartitionDef;
import dev.skep.catalog.Statistics;
import dev.skep.catalog.Storage;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.plan.Write;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.metastore.TableFolders;
import dev.skep.runtime.table.connect.Connectors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.jspecify.annotations.Nullable;

/** ANALYZE and CONCATENATE, which read rows and change no answer. */
final class Upkeep {
    private final StatementContext context;
    private final DdlRunner.Host host;
    private final Targets targets;

    Upkeep(StatementContext context, DdlRunner.Host host) {
        this.context = context;
        this.host = host;
        this.targets = new Targets(context);
    }

    void analyze(OnTable.Analyze statement) {
        TableDef table = statement.table();
        List<PartitionDef> partitions = targets.partitions(table, statement.partition());
        if (TableKind.of(table) instanceof TableKind.Transactional) {
            // Hive answers count(*) from them, and would need to know which write ids they hold for.
            context.warn("ANALYZE stores no statistics for the transactional table %s.".formatted(table.name()));
            return;
        }
        Map<PartitionDef, List<ColumnStatisticsObj>> measured = new LinkedHashMap<>();
        for (PartitionDef part : table.isPartitioned()
                ? partitions
                : List.of(new PartitionDef(List.of(), table.storage(), table.properties()))) {
            List<FileStatus> files = TableFolders.dataFiles(Targets.folder(part.storage()), context.hadoop());
            ColumnSurvey survey = statement.countRows() ? survey(statement, part.storage(), files) : null;
            measured.put(
                    new PartitionDef(part.values(), part.storage(), figures(part.properties(), files, survey)),
                    survey == null ? List.of() : survey.columns());
        }
        if (table.isPartitioned()) {
            context.metastore().alterPartitions(table, List.copyOf(measured.keySet()));
        } else {
            measured.keySet()
                    .forEach(whole ->
                            context.metastore().alterTable(table.name(), table.withProperties(whole.properties())));
        }
        measured.forEach(
                (part, columns) -> context.metastore().columnStatistics().store(table, part.values(), columns));
    }

    private ColumnSurvey survey(OnTable.Analyze statement, Storage storage, List<FileStatus> files) {
        if (statement.columns().isEmpty()) {
            return new ColumnSurvey(
                    files.isEmpty()
                            ? 0
                            : host.frame(scan(statement.table(), storage)).count(),
                    List.of());
        }
        // Queries see a column that its partition has under another name, place or type in a way that this scan does
        // not.
        List<ColumnDef> alike = statement.columns().stream()
                .filter(column -> {
                    int place = statement.table().dataColumns().indexOf(column);
                    return place < storage.columns().size()
                            && storage.columns().get(place).name().equals(column.name())
                            && storage.columns().get(place).type().equals(column.type());
                })
                .toList();
        return ColumnSurvey.of(host.frame(scan(statement.table(), storage)), storage.columns(), alike);
    }

    private static Map<String, String> figures(
            Map<String, String> before, List<FileStatus> files, @Nullable ColumnSurvey survey) {
        Map<String, String> properties = Statistics.without(before);
        properties.put(Statistics.FILES, String.valueOf(files.size()));
        properties.put(
                Statistics.BYTES,
                String.valueOf(files.stream().mapToLong(FileStatus::getLen).sum()));
        if (survey != null) {
            properties.put(Statistics.ROWS, String.valueOf(survey.rows()));
            properties.put(Statistics.ACCURATE, "{\"BASIC_STATS\":\"true\"}");
        }
        return properties;
    }

    /** Overwrites the rows with themselves, which leaves as few files as any insert does. */
    void concatenate(OnTable.Concatenate statement) {
        Span span = statement.span();
        TableDef table = statement.table();
        PartitionDef part = table.isPartitioned()
                ? targets.partition(table, statement.partition())
                : new PartitionDef(List.of(), table.storage(), Map.of());
        Storage storage = part.storage();
        if (!Serdes.is(storage.format(), FileFormat.ORC)
                && !storage.format()
                        .inputFormat()
                        .equals(FileFormat.RCFILE.format().inputFormat())) {
            throw new SkepException(Code.INVALID_TARGET, span, "CONCATENATE is for ORC and RCFILE")
                    .withHint("INSERT OVERWRITE from the table itself merges the files of any format");
        } else if (!table.ownsFiles()) {
            throw new SkepException(
                    Code.INVALID_TARGET, span, table.name() + " is external, so its files are not its own to merge");
        } else if (!storage.columns().equals(table.dataColumns())
                || !storage.format().serde().equals(table.storage().format().serde())) {
            throw SkepException.unsupported(
                    span, "CONCATENATE of a partition whose columns or format differ from its table's");
        }
        if (TableFolders.dataFiles(Targets.folder(storage), context.hadoop()).size() > 1) {
            Rel rows = scan(table, storage);
            Write write = new Write(new Write.Table(table, part.values(), true, false), rows, false);
            new Connectors(context).write(List.of(write), () -> List.of(host.frame(rows)));
        }
    }

    /** The rows in one folder of a table. */
    static Rel scan(TableDef table, Storage storage) {
        List<ColumnDef> columns = storage.columns();
        return new Rel.Scan(
                table.withPartitionColumns(List.of()).withStorage(storage),
                IntStream.range(0, columns.size())
                        .mapToObj(i -> new Column(
                                i + 1, columns.get(i).name(), columns.get(i).type()))
                        .toList(),
                null);
    }
}
