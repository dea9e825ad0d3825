package dev.skep.runtime.metastore;

import dev.skep.runtime.io.Custodian;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.commons.io.FileUtils;

/** An empty Derby metastore. Copying it takes milliseconds, where Derby and Hive take seconds to make one. */
public final class MetastoreTemplate {
    private static final String PROPERTY = "skep.metastore.template";

    /** A file by which a copy is known. */
    private static final String WHOLE_SCHEMA = "skep-whole-schema";

    private MetastoreTemplate() {}

    /** Whether the database has all of Hive's tables. In any other, each start must look for the missing ones. */
    static boolean hasWholeSchema(Path database) {
        return Files.exists(database.resolve(WHOLE_SCHEMA));
    }

    /** Turns a metastore that has no tables left, and that nobody has open, into a template. */
    public static void make(Path used, Path template) throws IOException, SQLException {
        EmbeddedDerby derby = new EmbeddedDerby("jdbc:derby:" + used);
        derby.start(Thread.currentThread());
        // The default database names a warehouse. Hive adds it again, with that of each copy.
        try (Connection connection = DriverManager.getConnection("jdbc:derby:" + used);
                Statement statement = connection.createStatement()) {
            statement.execute("DELETE FROM DBS");
        }
        MetastoreSchema.complete("jdbc:derby:" + used);
        derby.stop();
        Files.createFile(used.resolve(WHOLE_SCHEMA));
        Custodian.deleteOwn(used.resolve(Turns.FILE));
        Custodian.publishOwn(used, template);
    }

    /** Returns false, and leaves nothing behind, if there is no template to copy. */
    static boolean copyTo(Path database) {
        String template = System.getProperty(PROPERTY);
        if (template == null) {
            return false;
        }
        try {
            FileUtils.copyDirectory(new File(template), database.toFile(), false);
            return true;
        } catch (IOException leftToDerby) {
            Custodian.deleteOwn(database);
            return false;
        }
    }
}
