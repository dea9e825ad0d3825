package dev.skep.runtime.io;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.util.VersionInfo;
import org.apache.spark.package$;

/** The client libraries that bin/skep brings along, and that spark-submit has to be given. */
public final class MissingClients {
    private record Client(String purpose, String coordinates, String packages) {}

    private MissingClients() {}

    /** The error that says what to add, if the failure is for want of a class of one of them. */
    public static Optional<SkepException> explain(Throwable failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .filter(cause -> cause instanceof ClassNotFoundException || cause instanceof NoClassDefFoundError)
                .map(cause -> String.valueOf(cause.getMessage()).replace('/', '.'))
                .filter(message -> !message.startsWith("Could not initialize"))
                .flatMap(message -> clients()
                        .filter(client -> Pattern.compile(client.packages())
                                .matcher(message)
                                .find()))
                .findFirst()
                .map(client -> new SkepException(
                                Code.STORE_ERROR,
                                "the client for %s is not on the class path".formatted(client.purpose()),
                                failure)
                        .withHint("give spark-submit --packages " + client.coordinates()));
    }

    private static Stream<Client> clients() {
        return Stream.of(
                new Client(
                        "S3",
                        "org.apache.hadoop:hadoop-aws:" + VersionInfo.getVersion(),
                        "org\\.apache\\.hadoop\\.fs\\.s3a\\.|software\\.amazon\\.awssdk\\."),
                new Client(
                        "Iceberg",
                        "org.apache.iceberg:iceberg-spark-runtime-%s:1.11.0"
                                .formatted(package$.MODULE$.SPARK_VERSION().startsWith("3.") ? "3.5_2.12" : "4.1_2.13"),
                        "org\\.apache\\.iceberg\\."),
                new Client("Cassandra", "org.apache.cassandra:java-driver-core:4.19.4", "com\\.datastax\\.oss\\."),
                new Client("HBase", "org.apache.hbase:hbase-client:2.6.4-hadoop3", "org\\.apache\\.hadoop\\.hbase\\."),
                new Client(
                        "MySQL and MariaDB", "org.mariadb.jdbc:mariadb-java-client:3.5.11", "org\\.mariadb\\.jdbc\\."),
                new Client("PostgreSQL", "org.postgresql:postgresql:42.7.13", "org\\.postgresql\\."),
                new Client("H2", "com.h2database:h2:2.3.232", "org\\.h2\\."));
    }
}
