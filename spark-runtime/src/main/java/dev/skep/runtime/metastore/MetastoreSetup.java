package dev.skep.runtime.metastore;

import dev.skep.runtime.io.Impersonation;
import dev.skep.settings.MetastoreSettings;
import java.io.File;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;

/** Which metastore a session uses, and how Hive's client is set up for it. */
final class MetastoreSetup {
    private static final String URL = MetastoreSettings.DATABASE_URL.key();
    private static final String WAREHOUSE = MetastoreSettings.WAREHOUSE.key();

    /** The factory that vendors' Hives have by default, which makes Hive's usual client. */
    private static final String USUAL_FACTORY = "org.apache.hadoop.hive.ql.metadata.SessionHiveMetaStoreClientFactory";

    private final Configuration hadoop;
    private final MetastoreKeys keys;

    MetastoreSetup(Configuration hadoop) {
        this.hadoop = hadoop;
        this.keys = new MetastoreKeys(hadoop);
    }

    /** Whether another program keeps it, as opposed to a database that this JVM opens. */
    boolean isRemote() {
        return factory().isPresent() || !keys.get(MetastoreSettings.URIS.key()).isEmpty();
    }

    Optional<String> factory() {
        return Optional.of(keys.get(MetastoreSettings.CLIENT_FACTORY.key()))
                .filter(name -> !name.isEmpty() && !name.equals(USUAL_FACTORY));
    }

    /** The user for whom a server acts in this session. */
    Optional<String> impersonatedUser() {
        return Impersonation.userOf(hadoop);
    }

    ClassLoader classLoader() {
        return hadoop.getClassLoader();
    }

    void requireObeyable() {
        keys.requireObeyable();
    }

    /** Hive's default login is APP, which is also the name of its schema. */
    Connection connectToDerby() throws SQLException {
        return DriverManager.getConnection(
                address(),
                hadoop.get("javax.jdo.option.ConnectionUserName", "APP"),
                hadoop.get("javax.jdo.option.ConnectionPassword", "mine"));
    }

    boolean isDerby() {
        return !isRemote() && address().startsWith("jdbc:derby:");
    }

    Optional<SharedDatabase> sharedDatabase() {
        return isRemote() || isDerby() ? Optional.empty() : Optional.of(SharedDatabase.of(hadoop, address()));
    }

    /** The Thrift URIs or the JDBC URL. */
    String address() {
        if (isRemote()) {
            return keys.get(MetastoreSettings.URIS.key());
        }
        return keys.get(URL).isEmpty()
                ? "jdbc:derby:" + new File("metastore_db").getAbsolutePath() + ";create=true"
                : keys.get(URL);
    }

    /** Empty if only the server knows. */
    Optional<String> warehouse() {
        String configured = keys.get(WAREHOUSE);
        if (!configured.isEmpty()) {
            return Optional.of(TableFolders.qualified(configured, hadoop));
        }
        return isRemote()
                ? Optional.empty()
                : Optional.of(new Path(new File("warehouse").toURI()).toString().replaceFirst("/$", ""));
    }

    HiveConf hiveConf() {
        HiveConf conf = new HiveConf();
        if (!isRemote()) {
            // Spark does not ship BoneCP, which is Hive's default.
            conf.set("datanucleus.connectionPoolingType", "DBCP");
            // On a local disk this starts several processes for every new folder.
            conf.setBoolean("hive.warehouse.subdir.inherit.perms", false);
        }
        if (isDerby()) {
            conf.setBoolean(
                    "datanucleus.schema.autoCreateAll",
                    new EmbeddedDerby(address())
                            .onDisk()
                            .filter(MetastoreTemplate::hasWholeSchema)
                            .isEmpty());
            conf.setBoolean("hive.metastore.schema.verification", false);
            if (hadoop.getBoolean(HiveConf.ConfVars.METASTORE_TRY_DIRECT_SQL.varname, true)) {
                conf.setVar(HiveConf.ConfVars.METASTORE_RAW_STORE_IMPL, QuickStore.class.getName());
            }
            // There is no network to wait for.
            conf.setInt("hive.hmshandler.retry.attempts", 1);
            conf.set("hive.hmshandler.retry.interval", "1ms");
        }
        hadoop.forEach(entry -> conf.set(entry.getKey(), entry.getValue()));
        keys.all().forEach(conf::set);
        if (!isRemote()) {
            conf.set(URL, address());
            warehouse().ifPresent(folder -> conf.set(WAREHOUSE, folder));
            conf.setBoolean("hive.stats.autogather", false);
            String listeners = conf.getVar(HiveConf.ConfVars.METASTORE_PRE_EVENT_LISTENERS);
            conf.setVar(
                    HiveConf.ConfVars.METASTORE_PRE_EVENT_LISTENERS,
                    (listeners.isBlank() ? "" : listeners + ",") + OwnersRule.class.getName());
            // Skep has applied Hive 4's rule by then, under the session's own setting.
            conf.setBoolean("hive.metastore.disallow.incompatible.col.type.changes", false);
        }
        // Without Kerberos, this is how a metastore server learns the user.
        impersonatedUser().ifPresent(user -> conf.setBoolean("hive.metastore.execute.setugi", true));
        sharedDatabase().ifPresent(database -> database.settings().forEach(conf::set));
        return conf;
    }
}
