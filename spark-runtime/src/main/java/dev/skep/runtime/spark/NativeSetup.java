package dev.skep.runtime.spark;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.SystemUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.network.util.ByteUnit;
import org.apache.spark.network.util.JavaUtils;

/** What the {@link NativeEngine} needs of a Spark before that starts: its shuffle, and memory outside the heap. */
public final class NativeSetup {
    private static final String SHUFFLE = "spark.shuffle.manager";
    private static final String NATIVE_SHUFFLE = "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager";
    private static final String OFF_HEAP = "spark.memory.offHeap.enabled";
    private static final String OFF_HEAP_SIZE = "spark.memory.offHeap.size";
    private static final String JARS = "spark.jars";
    private static final String EXECUTOR_HEAP = "spark.executor.memory";

    /** Spark's own sorts and aggregates move out of the heap too, so the heap can spare this share. */
    private static final double OFF_HEAP_SHARE = 0.4;

    /** With less for each task, sorts spend their time on the disk. */
    private static final long LEAST_FOR_A_TASK = 128 << 20;

    /** Spark refuses to start an executor with much less. */
    private static final long LEAST_HEAP = 512 << 20;

    private NativeSetup() {}

    static boolean isIn(SparkConf conf) {
        return conf.get(SHUFFLE, "").equals(NATIVE_SHUFFLE) && conf.getBoolean(OFF_HEAP, false);
    }

    /** The engine's jar, if the class path has one that suits this machine and this Spark. */
    private static Optional<URI> jar() {
        URL member = NativeSetup.class.getResource("/" + NATIVE_SHUFFLE.replace('.', '/') + ".class");
        boolean suits = SystemUtils.IS_OS_LINUX && Installation.version().startsWith("4.1.");
        return suits && member != null && member.getProtocol().equals("jar")
                ? Optional.of(URI.create(
                        member.getPath().substring(0, member.getPath().lastIndexOf("!/"))))
                : Optional.empty();
    }

    /**
     * Copies the engine's library into a folder for the library path. Otherwise each process unpacks it anew.
     *
     * @return whether a local Spark can use it on this machine
     */
    public static boolean unpack(Path folder) throws IOException {
        SparkConf conf = new SparkConf();
        applyLocally(conf);
        String name = System.mapLibraryName("comet");
        URL library =
                NativeSetup.class.getResource("/org/apache/comet/linux/%s/%s".formatted(SystemUtils.OS_ARCH, name));
        if (!isIn(conf) || library == null) {
            return false;
        }
        FileUtils.copyURLToFile(library, folder.resolve(name).toFile());
        return EngineChoice.loads();
    }

    /** For a Spark inside this JVM. The memory comes on top of the heap, as far as the machine has room. */
    public static void applyLocally(SparkConf conf) {
        long heap = Runtime.getRuntime().maxMemory();
        long machine =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        long size = Math.min((long) (heap * OFF_HEAP_SHARE / (1 - OFF_HEAP_SHARE)), (machine - heap) / 2);
        if (isOpen(conf) && size >= LEAST_FOR_A_TASK * Runtime.getRuntime().availableProcessors()) {
            apply(conf, size);
        }
    }

    /**
     * For executors elsewhere. The memory comes out of their heap, so that their containers keep their size.
     *
     * @return whether they need the engine's jar
     */
    public static boolean applyToExecutors(SparkConf conf) {
        long heap = JavaUtils.byteStringAs(conf.get(EXECUTOR_HEAP, "1g"), ByteUnit.MiB) << 20;
        long size = (long) (heap * OFF_HEAP_SHARE);
        if (isOpen(conf) && conf.contains(OFF_HEAP_SIZE)) {
            // The user has sized the containers for it.
            apply(conf, size);
        } else if (isOpen(conf)
                && heap - size >= LEAST_HEAP
                && size >= LEAST_FOR_A_TASK * conf.getInt("spark.executor.cores", 1)) {
            conf.set(EXECUTOR_HEAP, ((heap - size) >> 20) + "m");
            apply(conf, size);
        }
        return isIn(conf);
    }

    /** Has Spark send the engine's jar to the executors, unless they get it already. */
    public static void ship(SparkConf conf) {
        jar().ifPresent(jar -> {
            String name = FilenameUtils.getName(jar.getPath());
            // In cluster mode, this process is a container like theirs, and got the jar in the same way.
            if (!conf.get("spark.submit.deployMode", "").equals("cluster")
                    && !(conf.get(JARS, "") + conf.get("spark.yarn.dist.jars", "")).contains(name)) {
                conf.set(JARS, conf.get(JARS, "").isEmpty() ? jar.toString() : conf.get(JARS) + "," + jar);
            }
        });
    }

    /** Whether the user has left the shuffle and the memory to Skep. The engine's own files are not encrypted. */
    private static boolean isOpen(SparkConf conf) {
        return !conf.contains(SHUFFLE)
                && !conf.contains("spark.shuffle.sort.io.plugin.class")
                && !conf.getBoolean("spark.shuffle.push.enabled", false)
                && conf.getBoolean(OFF_HEAP, true)
                && !conf.getBoolean("spark.io.encryption.enabled", false)
                && jar().isPresent();
    }

    private static void apply(SparkConf conf, long offHeap) {
        conf.set(SHUFFLE, NATIVE_SHUFFLE).set(OFF_HEAP, "true").setIfMissing(OFF_HEAP_SIZE, (offHeap >> 20) + "m");
    }
}
