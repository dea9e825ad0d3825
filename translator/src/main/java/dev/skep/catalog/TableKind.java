package dev.skep.catalog;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.types.HiveType;
import java.util.List;
import java.util.Map;

/**
 * What holds a table's rows, and so what statements can do with it. This is the one place that tells from a table's
 * properties. {@link TableDef.Kind} answers another question: who owns the table, and how long it lives.
 */
public sealed interface TableKind {
    enum Capability {
        /** Queries can read it. */
        READ,
        /** It can be the target of INSERT. */
        INSERT,
        /** It can be the target of UPDATE, DELETE and MERGE. Such a kind has a {@link TableKind#rowId}. */
        CHANGE_ROWS,
        /** CREATE TABLE AS can make it. */
        CREATE_AS,
        /** ALTER can change more than its properties. */
        ALTER,
        /** Its rows are just those of the files in its folders, which a statement may list, move or delete. */
        FILES
    }

    static TableKind of(TableDef table) {
        Map<String, String> properties = table.properties();
        String handler = properties.get(TableDef.STORAGE_HANDLER);
        if (table.kind() == TableDef.Kind.VIEW) {
            return table.name().isCallersView() ? new CallersView() : new View();
        } else if (Transactional.isDeclaredIn(properties)) {
            return new Transactional(Transactional.INSERT_ONLY.equalsIgnoreCase(properties.get(Transactional.VARIANT)));
        } else if (IcebergProperties.declareIceberg(properties)) {
            return new Iceberg();
        } else if (handler != null) {
            return new Handled(handler);
        } else if (SparkProperties.isDataSource(table) && !SparkProperties.hasHiveLayout(table)) {
            return new SparkLayout(properties.getOrDefault(SparkProperties.PROVIDER, ""));
        }
        return new PlainFiles();
    }

    /** Fails with the reason, unless the table's kind has the capability. */
    static void require(TableDef table, Capability needed, Span span) {
        TableKind kind = of(table);
        if (needed == Capability.INSERT || needed == Capability.CHANGE_ROWS || needed == Capability.ALTER) {
            requireNoMaterializedView(table, span);
        }
        if (needed == Capability.CHANGE_ROWS && !kind.can(needed) && kind.can(Capability.INSERT)) {
            throw new SkepException(
                            Code.INVALID_TARGET,
                            span,
                            "UPDATE, DELETE and MERGE need a fully transactional or an Iceberg table, and %s is neither"
                                    .formatted(table.name()))
                    .withHint("INSERT OVERWRITE can rewrite a table from itself");
        } else if (!kind.can(needed)) {
            throw kind.refusal(table.name(), needed, span);
        }
    }

    /** For a statement that would change the table's rows or layout. */
    static void requireNoMaterializedView(TableDef table, Span span) {
        if (table.isMaterializedView()) {
            throw new SkepException(Code.INVALID_TARGET, span, table.name() + " is a materialized view")
                    .withHint("only ALTER MATERIALIZED VIEW ... REBUILD changes it");
        }
    }

    boolean can(Capability capability);

    /** The type of the value by which this kind's connector knows a row again. */
    default HiveType.StructType rowId() {
        throw new UnsupportedOperationException("the rows of this kind of table have no ids");
    }

    /** Says why a table of this kind lacks the capability. */
    SkepException refusal(TableName table, Capability lacking, Span span);

    /** Files in Hive's layout, in any format. */
    record PlainFiles() implements TableKind {
        @Override
        public boolean can(Capability capability) {
            return capability != Capability.CHANGE_ROWS;
        }

        @Override
        public SkepException refusal(TableName table, Capability lacking, Span span) {
            return new SkepException(
                    Code.INVALID_TARGET, span, "the rows of %s cannot be changed one by one".formatted(table));
        }
    }

    /** STORED BY a class that keeps the rows in another system. */
    record Handled(String className) implements TableKind {
        @Override
        public boolean can(Capability capability) {
            return capability == Capability.READ || capability == Capability.INSERT || capability == Capability.ALTER;
        }

        @Override
        public SkepException refusal(TableName table, Capability lacking, Span span) {
            return lacking == Capability.CREATE_AS
                    ? SkepException.unsupported(span, "CREATE TABLE AS with STORED BY")
                            .withHint("create the table, then INSERT into it")
                    : new SkepException(Code.INVALID_TARGET, span, table + " has no files: it is stored by a handler");
        }
    }

    /** A stored query, which analysis puts in the place of its name. */
    record View() implements TableKind {
        @Override
        public boolean can(Capability capability) {
            return capability == Capability.READ || capability == Capability.ALTER;
        }

        @Override
        public SkepException refusal(TableName table, Capability lacking, Span span) {
            String reason =
                    lacking == Capability.FILES ? " has no files: it is a view" : " is a view, and cannot be written";
            return new SkepException(Code.INVALID_TARGET, span, table + reason);
        }
    }

    /** A temporary view of the caller's SparkSession. */
    record CallersView() implements TableKind {
        @Override
        public boolean can(Capability capability) {
            return capability == Capability.READ;
        }

        @Override
        public SkepException refusal(TableName table, Capability lacking, Span span) {
            return new View().refusal(table, lacking, span);
        }
    }

    /** Hive's ACID layout of bases and deltas, of which only those of committed writes count. */
    record Transactional(boolean insertOnly) implements TableKind {
        public static final String PROPERTY = "transactional";
        public static final String VARIANT = "transactional_properties";
        public static final String INSERT_ONLY = "insert_only";

        /** Hive's ROW__ID, which is unique only within a partition, and that partition's name. */
        public static final HiveType.StructType ROW_ID = new HiveType.StructType(List.of(
                new HiveType.Field("writeid", HiveType.Primitive.BIGINT),
                new HiveType.Field("bucketid", HiveType.Primitive.INT),
                new HiveType.Field("rowid", HiveType.Primitive.BIGINT),
                new HiveType.Field("partition", HiveType.Primitive.STRING)));

        public static boolean isDeclaredIn(Map<String, String> properties) {
            return properties.entrySet().stream()
                    .anyMatch(entry ->
                            entry.getKey().equalsIgnoreCase(PROPERTY) && Boolean.parseBoolean(entry.getValue()));
        }

        @Override
        public boolean can(Capability capability) {
            return switch (capability) {
                case READ, INSERT, CREATE_AS, ALTER -> true;
                case CHANGE_ROWS -> !insertOnly;
                default -> false;
            };
        }

        @Override
        public HiveType.StructType rowId() {
            return ROW_ID;
        }

        @Override
        public SkepException refusal(TableName table, Capability lacking, Span span) {
            return SkepException.unsupported(
                            span, "this statement on transactional (ACID) tables, and %s is one".formatted(table))
                    .withHint("run it on a plain table, and copy the rows with INSERT ... SELECT");
        }
    }

    /** Its metadata files say which files hold its rows. */
    record Iceberg() implements TableKind {
        @Override
        public boolean can(Capability capability) {
            return capability != Capability.FILES;
        }

        /** The file is a hash of its path, which would be most of each row that a MERGE shuffles. */
        @Override
        public HiveType.StructType rowId() {
            return new HiveType.StructType(List.of(
                    new HiveType.Field("file", HiveType.Primitive.BIGINT),
                    new HiveType.Field("position", HiveType.Primitive.BIGINT)));
        }

        @Override
        public SkepException refusal(TableName table, Capability lacking, Span span) {
            return SkepException.unsupported(span, "this statement on Iceberg tables, and %s is one".formatted(table));
        }
    }

    /** Made by Spark with USING, in a way that the metastore's own columns, SerDe and partitions do not describe. */
    record SparkLayout(String provider) implements TableKind {
        @Override
        public boolean can(Capability capability) {
            return false;
        }

        @Override
        public SkepException refusal(TableName table, Capability lacking, Span span) {
            return SkepException.unsupported(
                            span,
                            "%s, which Spark created with USING %s in a layout that Hive cannot read"
                                    .formatted(table, provider))
                    .withHint("in Spark, copy it to a table that is STORED AS PARQUET");
        }
    }
}
