package dev.skep.analysis.ddl;

import dev.skep.ast.Ddl;
import dev.skep.ast.TableParts.ColumnSpec;
import dev.skep.ast.TableParts.Layout;
import dev.skep.catalog.Catalog;
import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.catalog.SparkProperties;
import dev.skep.catalog.Storage;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableDef.Kind;
import dev.skep.catalog.TableKind;
import dev.skep.catalog.TableKind.Capability;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.dialect.Behavior;
import dev.skep.function.Environment;
import dev.skep.settings.Settings;
import dev.skep.settings.TableSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** What CREATE TABLE defines. */
public final class Tables {
    private static final Pattern NAME = Pattern.compile("\\w{1,256}");

    private Tables() {}

    /** A table whose columns are written out, or left to its SerDe. */
    public static TableDef declared(Ddl.CreateTable statement, Catalog catalog, Environment environment) {
        return declared(statement, statement.columns(), catalog, environment);
    }

    /** CREATE TABLE LIKE FILE. Only the columns come from the file, and not its format. */
    public static TableDef likeFile(
            Ddl.CreateTable statement, List<ColumnDef> inFile, Catalog catalog, Environment environment) {
        return declared(statement, specs(inFile, statement.name().span()), catalog, environment);
    }

    private static TableDef declared(
            Ddl.CreateTable statement, List<ColumnSpec> columns, Catalog catalog, Environment environment) {
        if (!statement.partitionNames().isEmpty()) {
            throw invalid(statement.partitionNames().get(0).span(), "a partition column needs a type");
        }
        TableDef table = define(statement, columns, statement.partitionColumns(), environment);
        if (table.dataColumns().isEmpty()
                && statement.likeFile() == null
                && !Serdes.decidesColumns(table.storage().format(), table.properties())
                && statement.layout().storedBy() == null) {
            throw invalid(statement.name().span(), "a table needs a list of columns, or a SerDe that knows them");
        }
        return Constraints.added(table, statement.constraints(), catalog);
    }

    /** CREATE TABLE AS. The columns that it is partitioned by move to the end. */
    public static TableDef fromQuery(Ddl.CreateTable statement, List<ColumnDef> selected, Environment environment) {
        if (!statement.columns().isEmpty()
                || statement.like() != null
                || statement.likeFile() != null
                || !statement.constraints().isEmpty()) {
            throw invalid(statement.name().span(), "CREATE TABLE AS takes its columns from the query")
                    .withHint("name them there with AS, or create the table first and INSERT into it");
        } else if (!statement.partitionColumns().isEmpty()) {
            throw invalid(
                    statement.partitionColumns().get(0).span(),
                    "in CREATE TABLE AS, PARTITIONED BY names columns of the query, without types");
        }
        Span span = statement.name().span();
        ColumnRules.checked(specs(selected, span), List.of());
        List<ColumnDef> partitioning = statement.partitionNames().stream()
                .map(name -> selected.get(ColumnRules.position(name, selected)))
                .toList();
        List<ColumnDef> data = selected.stream()
                .filter(column -> !partitioning.contains(column))
                .toList();
        if (data.isEmpty()) {
            throw invalid(span, "a table needs a column that is not a partition column");
        }
        return define(statement, specs(data, span), specs(partitioning, span), environment);
    }

    /** CREATE TABLE LIKE: the columns and layout of the model, without its rows, comment or constraints. */
    public static TableDef like(Ddl.CreateTable statement, TableDef model, Environment environment) {
        Span span = statement.name().span();
        if (!statement.partitionColumns().isEmpty()
                || !statement.partitionNames().isEmpty()
                || statement.clustering() != null
                || statement.skewing() != null) {
            throw invalid(span, "CREATE TABLE LIKE takes its partitions and buckets from the other table");
        } else if (model.kind() == Kind.VIEW) {
            return define(
                    statement, specs(model.dataColumns(), span), specs(model.partitionColumns(), span), environment);
        } else if (SparkProperties.isDataSource(model)) {
            TableKind.require(model, Capability.READ, span);
        }
        TableDef table =
                define(statement, specs(model.dataColumns(), span), specs(model.partitionColumns(), span), environment);
        Storage storage = table.storage()
                .withBuckets(model.storage().buckets())
                .withSkew(model.storage().skew());
        Map<String, String> properties = new LinkedHashMap<>(table.properties());
        if (!statement.properties().containsKey(TableDef.BUCKETING_VERSION)) {
            properties.put(TableDef.BUCKETING_VERSION, String.valueOf(model.bucketingVersion()));
        }
        Layout layout = statement.layout();
        if (layout.storedAs() == null && layout.storedBy() == null) {
            Format inherited = model.storage().format();
            storage = storage.withFormat(
                    layout.rowFormat() == null
                            ? inherited.withoutProperties(List.of("path"))
                            : new Format(
                                    Objects.requireNonNullElse(
                                            layout.rowFormat().serde(), inherited.serde()),
                                    inherited.inputFormat(),
                                    inherited.outputFormat(),
                                    storage.format().properties()));
            model.properties().forEach((key, value) -> {
                if (key.startsWith("avro.schema.") || key.equals(TableDef.STORAGE_HANDLER)) {
                    properties.putIfAbsent(key, value);
                }
            });
        }
        TableDef alike = table.withStorage(Serdes.asRead(storage)).withProperties(properties);
        return TransactionalRules.declared(TransactionalRules.like(alike, model), span);
    }

    /** The name of a table or database becomes that of a folder. */
    public static void checkName(String name, Span span) {
        if (!NAME.matcher(name).matches()) {
            throw invalid(span, "'%s' cannot be the name of a table or database".formatted(name))
                    .withHint("use up to 256 letters, digits and underscores");
        }
    }

    private static TableDef define(
            Ddl.CreateTable statement, List<ColumnSpec> data, List<ColumnSpec> partitioning, Environment environment) {
        Span span = statement.name().span();
        checkName(statement.name().name(), span);
        Layout layout = statement.layout();
        Map<String, String> properties = new LinkedHashMap<>(statement.properties());
        addDefaults(properties, environment.settings());
        boolean external = statement.external() || Boolean.parseBoolean(properties.get(TableDef.EXTERNAL));
        if (external) {
            properties.put(TableDef.EXTERNAL, "TRUE");
            if (environment.settings().get(TableSettings.PURGE_EXTERNAL_TABLES)) {
                properties.putIfAbsent("external.table.purge", "true");
            }
        }
        if (!environment.settings().has(Behavior.FIRST_BUCKET_HASH)) {
            properties.putIfAbsent(TableDef.BUCKETING_VERSION, "2");
        }
        if (layout.storedBy() != null) {
            properties.put(TableDef.STORAGE_HANDLER, layout.storedBy().handler());
        }
        List<ColumnDef> columns = ColumnRules.checked(data, List.of());
        Storage storage = new Storage(
                columns,
                layout.location() == null ? null : layout.location().path(),
                format(layout, external, TransactionalRules.needsOrc(properties), environment.settings()),
                ColumnRules.buckets(statement.clustering(), columns),
                ColumnRules.skew(statement.skewing(), columns, environment));
        TableDef table = new TableDef(
                        statement.name().in(environment.database()),
                        Kind.of(statement.temporary(), external),
                        Serdes.asRead(storage),
                        ColumnRules.partitioning(partitioning, columns),
                        properties,
                        null)
                .withOwner(environment.user());
        Serdes.check(table, span);
        return TransactionalRules.declared(table, span);
    }

    private static void addDefaults(Map<String, String> properties, Settings settings) {
        for (String pair : settings.get(TableSettings.DEFAULT_PROPERTIES).split(",", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                properties.putIfAbsent(parts[0], parts[1]);
            }
        }
    }

    private static Format format(Layout layout, boolean external, boolean needsOrc, Settings settings) {
        FileFormat byDefault = settings.get(TableSettings.DEFAULT_FORMAT);
        if (needsOrc) {
            byDefault = FileFormat.ORC;
        } else if (!external) {
            byDefault =
                    FileFormat.named(settings.get(TableSettings.MANAGED_FORMAT)).orElse(byDefault);
        }
        Format format = layout.storedBy() == null
                ? Formats.of(layout.rowFormat(), layout.storedAs(), byDefault)
                : Formats.of(layout.rowFormat(), layout.storedAs(), FileFormat.TEXTFILE)
                        .withProperties(layout.storedBy().properties());
        if (Serdes.is(format, FileFormat.RCFILE)
                && (layout.rowFormat() == null || layout.rowFormat().serde() == null)) {
            format = format.withSerde(settings.get(TableSettings.RCFILE_SERDE));
        }
        return format.properties().containsKey("serialization.format")
                ? format
                : format.withProperties(Map.of("serialization.format", "1"));
    }

    private static List<ColumnSpec> specs(List<ColumnDef> columns, Span span) {
        return columns.stream().map(column -> new ColumnSpec(column, span)).toList();
    }

    static SkepException invalid(Span span, String message) {
        return new SkepException(Code.INVALID_DEFINITION, span, message);
    }
}
