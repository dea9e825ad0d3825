package dev.skep.runtime.metastore;

import dev.skep.runtime.io.Custodian;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.datanucleus.StoreNucleusContext;
import org.datanucleus.store.schema.SchemaAwareStoreManager;
import org.datanucleus.store.schema.SchemaTool;

/**
 * Gives an empty MySQL, MariaDB or PostgreSQL database the tables of a Hive 2.3 metastore. Spark ships no schema
 * scripts, so the statements are derived from the object mapping in Hive's jar.
 */
final class MetastoreSchema {
    /** Exists from before the first table until after the last, since MySQL cannot roll DDL back. */
    private static final String UNFINISHED = "skep_schema_unfinished";

    /**
     * What the mapping leaves out. Hive clears the last four whenever a database is dropped; they have only the columns
     * for that, since there are no transactions here.
     */
    private static final List<String> UNMAPPED = List.of(
            "CREATE TABLE \"SEQUENCE_TABLE\" (\"SEQUENCE_NAME\" VARCHAR(255) PRIMARY KEY, \"NEXT_VAL\" BIGINT NOT NULL)",
            "INSERT INTO \"VERSION\" (\"VER_ID\", \"SCHEMA_VERSION\", \"VERSION_COMMENT\") VALUES (1, '2.3.0', 'Created by Skep')",
            "CREATE TABLE TXN_COMPONENTS (TC_DATABASE VARCHAR(128))",
            "CREATE TABLE COMPLETED_TXN_COMPONENTS (CTC_DATABASE VARCHAR(128))",
            "CREATE TABLE COMPACTION_QUEUE (CQ_DATABASE VARCHAR(128))",
            "CREATE TABLE COMPLETED_COMPACTIONS (CC_DATABASE VARCHAR(128))");

    private MetastoreSchema() {}

    /** @param settings how DataNucleus can connect to the same database */
    static void createIfAbsent(Connection connection, Map<String, String> settings) throws SQLException, IOException {
        String product = connection.getMetaData().getDatabaseProductName();
        boolean postgres = product.equals("PostgreSQL");
        if (!isWanting(connection)) {
            return;
        } else if (!postgres && !product.matches("MySQL|MariaDB")) {
            throw new SQLException("it has no metastore's tables; create them with Hive's schematool");
        }
        try (Statement statement = connection.createStatement()) {
            // Of several processes that start together, one does the work. The lock ends with the connection.
            statement.execute(
                    postgres
                            ? "SELECT pg_advisory_lock(hashtext('skep schema'))"
                            : "SELECT GET_LOCK('skep schema', 3600)");
            if (!isWanting(connection)) {
                return;
            } else if (tables(connection).contains(UNFINISHED)) {
                throw new SQLException(
                        "an earlier attempt to create its tables was cut short; empty the database and try again");
            }
            List<String> script = script(settings, postgres);
            connection.setAutoCommit(false);
            statement.execute("CREATE TABLE %s (n INT PRIMARY KEY)".formatted(UNFINISHED));
            for (String sql : script) {
                statement.execute(sql);
            }
            statement.execute("DROP TABLE " + UNFINISHED);
            connection.commit();
        }
    }

    private static boolean isWanting(Connection connection) throws SQLException {
        Set<String> tables = tables(connection);
        return !tables.contains("dbs") || tables.contains(UNFINISHED);
    }

    private static Set<String> tables(Connection connection) throws SQLException {
        Set<String> names = new HashSet<>();
        try (ResultSet tables =
                connection.getMetaData().getTables(connection.getCatalog(), connection.getSchema(), "%", null)) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME").toLowerCase(Locale.ROOT));
            }
        }
        return names;
    }

    private static List<String> script(Map<String, String> settings, boolean postgres) throws IOException {
        List<String> script = new ArrayList<>();
        for (String sql : derived(settings).replaceAll("(?m)^--.*$", "").split(";\\s*\n", -1)) {
            // The keys of the indexes on column privileges are too long for MySQL, and only speed up GRANT.
            if (!sql.isBlank() && (postgres || !sql.contains("COLUMNPRIVILEGEINDEX"))) {
                script.add(postgres ? sql : forMysql(sql));
            }
        }
        UNMAPPED.forEach(sql -> script.add(postgres ? sql : sql.replace('"', '`')));
        return script;
    }

    /** Any character must fit, which takes four bytes for each, and a key may have 3072 bytes, a row 65535. */
    private static String forMysql(String sql) {
        return sql.replace("VARCHAR(767)", "VARCHAR(760)")
                .replaceAll("VARCHAR\\(\\d{5}\\)", "MEDIUMTEXT")
                .replace("ENGINE=INNODB", "ENGINE=INNODB DEFAULT CHARSET=utf8mb4");
    }

    private static String derived(Map<String, String> settings) throws IOException {
        Path file = Files.createTempFile("skep-schema", ".sql");
        try {
            create(settings, new SchemaTool().setDdlFile(file.toString()).setCompleteDdl(true));
            return Files.readString(file);
        } finally {
            Custodian.deleteOwn(file);
        }
    }

    /** Adds to a Derby database the tables that Hive has not needed yet. */
    static void complete(String url) throws SQLException {
        String option = "javax.jdo.option.Connection";
        String driver = DriverManager.getDriver(url).getClass().getName();
        create(
                Map.of(
                        option + "URL",
                        url,
                        option + "DriverName",
                        driver,
                        option + "UserName",
                        "APP",
                        option + "Password",
                        "mine"),
                new SchemaTool());
    }

    private static void create(Map<String, String> settings, SchemaTool tool) {
        Map<String, String> properties = new HashMap<>(settings);
        // The names that Hive itself asks for.
        properties.put("datanucleus.identifierFactory", "datanucleus1");
        properties.put("datanucleus.rdbms.useLegacyNativeValueStrategy", "true");
        properties.put("datanucleus.plugin.pluginRegistryBundleCheck", "LOG");
        properties.put("datanucleus.connectionPoolingType", "None");
        StoreNucleusContext context = SchemaTool.getNucleusContextForMode(
                SchemaTool.Mode.CREATE, "JDO", properties, null, tool.getDdlFile(), false);
        try {
            context.getMetaDataManager()
                    .loadMetadataFiles(new String[] {"/package.jdo"}, MetastoreSchema.class.getClassLoader());
            Set<String> classes = new TreeSet<>(context.getMetaDataManager().getClassesWithMetaData());
            tool.createSchemaForClasses((SchemaAwareStoreManager) context.getStoreManager(), classes);
        } finally {
            context.close();
        }
    }
}
