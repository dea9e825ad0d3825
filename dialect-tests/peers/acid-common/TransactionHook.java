import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.MetaStoreInitContext;
import org.apache.hadoop.hive.metastore.MetaStoreInitListener;
import org.apache.hadoop.hive.metastore.api.ShowCompactRequest;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.txn.TxnStore;
import org.apache.hadoop.hive.metastore.txn.TxnUtils;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Gives the embedded metastore its transaction tables, and carries out ALTER TABLE ... COMPACT. */
abstract class TransactionHook extends MetaStoreInitListener {
    private static final AtomicBoolean started = new AtomicBoolean();

    TransactionHook(Configuration conf) {
        super(conf);
    }

    abstract void createTables() throws Exception;

    abstract IHMSHandler handler(HiveConf conf) throws Exception;

    /** One round of Hive's compactor, or else of its cleaner. */
    abstract void runOnce(boolean compactor) throws Exception;

    @Override
    public void onInit(MetaStoreInitContext context) {
        if (started.getAndSet(true)) {
            return;
        }
        try {
            createTables();
        } catch (Exception e) {
            System.err.println("FAILED: PEER_ACID=1 needs a metastore that it created itself: " + e);
            System.exit(1);
        }
        inBackground("compactor", this::compactOnRequest);
        if (System.getenv("PEER_METASTORE_PORT") != null) {
            inBackground("metastore", this::serve);
        }
    }

    private static void inBackground(String name, Runnable work) {
        var thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Lets other clients share this metastore, on the port in PEER_METASTORE_PORT. */
    private void serve() {
        try {
            var processor = new ThriftHiveMetastore.Processor<>(handler(new HiveConf(getConf(), HiveConf.class)));
            var address = new InetSocketAddress(
                    InetAddress.getLoopbackAddress(), Integer.parseInt(System.getenv("PEER_METASTORE_PORT")));
            new TThreadPoolServer(new TThreadPoolServer.Args(new TServerSocket(address)).processor(processor)).serve();
        } catch (Exception e) {
            System.err.println("FAILED: the metastore cannot be served: " + e);
        }
    }

    private void compactOnRequest() {
        try {
            TxnStore store = TxnUtils.getTxnStore(new HiveConf());
            while (true) {
                Thread.sleep(1000);
                for (var request : store.showCompact(new ShowCompactRequest()).getCompacts()) {
                    boolean compact = request.getState().equals(TxnStore.INITIATED_RESPONSE);
                    if (compact || request.getState().equals(TxnStore.CLEANING_RESPONSE)) {
                        runOnce(compact);
                    }
                }
            }
        } catch (Exception e) {
            System.err.println("The compactor has stopped: " + e);
        }
    }
}
