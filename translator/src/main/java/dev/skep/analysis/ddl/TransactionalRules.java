package dev.skep.analysis.ddl;

import dev.skep.ast.Alteration;
import dev.skep.catalog.Buckets;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.SparkProperties;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.catalog.TableKind.Transactional;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.settings.Settings;
import dev.skep.settings.TableSettings;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** What a transactional table must be like, and what may change in it. */
public final class TransactionalRules {
    private static final String FULL = "default";

    private TransactionalRules() {}

    static boolean needsOrc(Map<String, String> properties) {
        return Transactional.isDeclaredIn(properties)
                && !Transactional.INSERT_ONLY.equalsIgnoreCase(properties.get(Transactional.VARIANT));
    }

    /** A new table as the settings make it, if its definition does not say whether it is transactional. */
    public static TableDef byDefault(TableDef table, Settings settings) {
        Buckets buckets = table.storage().buckets();
        boolean full = settings.get(TableSettings.CREATE_AS_ACID)
                && Serdes.is(table.storage().format(), FileFormat.ORC)
                && (buckets == null || buckets.sortedBy().isEmpty());
        return (full || settings.get(TableSettings.CREATE_AS_INSERT_ONLY))
                        && !settings.get(TableSettings.CREATE_AS_PLAIN)
                ? unlessDecided(table, full ? FULL : Transactional.INSERT_ONLY)
                : table;
    }

    /** CREATE TABLE LIKE. A table of another format than ORC can only be insert-only. */
    static TableDef like(TableDef table, TableDef model) {
        return TableKind.of(model) instanceof Transactional kind
                ? unlessDecided(
                        table,
                        kind.insertOnly() || !Serdes.is(table.storage().format(), FileFormat.ORC)
                                ? Transactional.INSERT_ONLY
                                : FULL)
                : table;
    }

    private static TableDef unlessDecided(TableDef table, String variant) {
        if (table.kind() != TableDef.Kind.MANAGED
                || !(TableKind.of(table) instanceof TableKind.PlainFiles)
                || SparkProperties.isDataSource(table)
                || table.properties().keySet().stream().anyMatch(Transactional.PROPERTY::equalsIgnoreCase)) {
            return table;
        }
        Map<String, String> properties = new LinkedHashMap<>(table.properties());
        properties.put(Transactional.PROPERTY, "true");
        properties.put(Transactional.VARIANT, variant);
        return table.withProperties(properties);
    }

    /** Checks a table that is new or newly transactional, and spells its properties as the metastore does. */
    static TableDef declared(TableDef table, Span span) {
        if (!Transactional.isDeclaredIn(table.properties())) {
            return table;
        }
        Map<String, String> properties = new LinkedHashMap<>(table.properties());
        String variant = FULL;
        for (Map.Entry<String, String> each : table.properties().entrySet()) {
            if (each.getKey().equalsIgnoreCase(Transactional.VARIANT)) {
                variant = each.getValue().toLowerCase(Locale.ROOT);
            }
        }
        properties
                .keySet()
                .removeIf(key ->
                        key.equalsIgnoreCase(Transactional.PROPERTY) || key.equalsIgnoreCase(Transactional.VARIANT));
        properties.put(Transactional.PROPERTY, "true");
        properties.put(Transactional.VARIANT, variant);
        if (table.isTemporary()) {
            throw SkepException.unsupported(span, "temporary tables that are transactional (ACID)");
        } else if (table.kind() != TableDef.Kind.MANAGED
                || properties.containsKey(TableDef.STORAGE_HANDLER)
                || SparkProperties.isDataSource(table)) {
            throw Tables.invalid(span, "only a managed table of files can be transactional");
        } else if (!variant.equals(FULL) && !variant.equals(Transactional.INSERT_ONLY)) {
            throw Tables.invalid(span, "transactional_properties must be 'default' or 'insert_only'");
        } else if (variant.equals(FULL) && !Serdes.is(table.storage().format(), FileFormat.ORC)) {
            throw Tables.invalid(span, "a fully transactional table must be stored as ORC")
                    .withHint("with 'transactional_properties'='insert_only', it can have any format");
        }
        return table.withProperties(properties);
    }

    /** The table once its properties have been changed. */
    static TableDef changed(TableDef before, TableDef after) {
        TableKind kind = TableKind.of(before);
        if (!(kind instanceof Transactional)) {
            return declared(after, Span.STATEMENT);
        } else if (!kind.equals(TableKind.of(after))
                || !Boolean.parseBoolean(after.properties().get(Transactional.PROPERTY))
                || Boolean.parseBoolean(after.properties().get(TableDef.EXTERNAL))) {
            throw Tables.invalid(Span.STATEMENT, "a transactional table cannot become another kind of table")
                    .withHint("copy its rows with CREATE TABLE ... AS SELECT");
        }
        return after;
    }

    /** Other files would come with write ids that mean nothing in this table, and old ones would be misread. */
    static void requireApplicable(Alteration change, TableDef table, Span span) {
        if (TableKind.of(table) instanceof Transactional
                && (change instanceof Alteration.SetLocation
                        || change instanceof Alteration.SetFileFormat
                        || change instanceof Alteration.Exchange
                        || (change instanceof Alteration.SetSerde serde && serde.serde() != null))) {
            throw SkepException.unsupported(span, "giving a transactional (ACID) table other files or another format")
                    .withHint("INSERT the rows into a new table");
        }
    }
}
