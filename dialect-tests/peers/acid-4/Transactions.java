import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.DriverManager;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HMSHandler;
import org.apache.hadoop.hive.metastore.HMSHandlerProxyFactory;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.ql.txn.compactor.Cleaner;
import org.apache.hadoop.hive.ql.txn.compactor.CompactorThread;
import org.apache.hadoop.hive.ql.txn.compactor.Worker;

/** Hive 4 needs its whole schema, which only its archive has. */
public final class Transactions extends TransactionHook {
    public Transactions(Configuration conf) {
        super(conf);
    }

    @Override
    void createTables() throws Exception {
        try (var db = DriverManager.getConnection(getConf().get("javax.jdo.option.ConnectionURL"));
                var statement = db.createStatement()) {
            if (!db.getMetaData().getTables(null, null, "TXNS", null).next()) {
                for (String sql : schema().replaceAll("(?m)^--.*", "").strip().split(";")) {
                    statement.execute(sql);
                }
            }
        }
    }

    private static String schema() throws IOException {
        String archive = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith("-bin.tar.gz"))
                .findFirst()
                .orElseThrow();
        try (var tar = new TarArchiveInputStream(new GZIPInputStream(new FileInputStream(archive), 1 << 16))) {
            while (!tar.getNextEntry().getName().endsWith("/hive-schema-4.0.0.derby.sql")) {}
            return new String(tar.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Override
    IHMSHandler handler(HiveConf conf) throws Exception {
        // Hive's own default, which asks more of a client than the shell's setting does.
        conf.set(
                "metastore.metadata.transformer.class", "org.apache.hadoop.hive.metastore.MetastoreDefaultTransformer");
        return HMSHandlerProxyFactory.getProxy(conf, new HMSHandler("test", conf), false);
    }

    @Override
    void runOnce(boolean compactor) throws Exception {
        CompactorThread step = compactor ? new Worker() : new Cleaner();
        step.setConf(new HiveConf());
        step.init(new AtomicBoolean(true)); // told to stop, it makes one round
        step.run();
    }
}
