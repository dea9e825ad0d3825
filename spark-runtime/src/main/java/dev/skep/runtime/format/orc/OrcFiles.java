package dev.skep.runtime.format.orc;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.io.FileOps;
import dev.skep.types.HiveType.StructType;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** ORC files, tuned by the {@code orc.*} properties of the table and the session. */
final class OrcFiles implements RowFile.Opener {
    private final Configuration hadoop;
    private final StructType row;
    private final TypeDescription schema;

    OrcFiles(FileRecipe recipe, Configuration session) {
        this.hadoop = recipe.configure(session, "orc.");
        this.row = new StructType(recipe.fields());
        this.schema = OrcTypes.of(row);
        // The library's own default is ZSTD, which Hive could not read before version 4.
        String name = hadoop.getTrimmed(
                OrcConf.COMPRESS.getAttribute(), hadoop.getTrimmed(OrcConf.COMPRESS.getHiveConfName(), "ZLIB"));
        if (Arrays.stream(CompressionKind.values())
                .noneMatch(kind -> kind.name().equalsIgnoreCase(name))) {
            throw new SkepException(Code.INVALID_SETTING, "orc.compress names no codec: '%s'".formatted(name))
                    .withHint("use NONE, ZLIB, SNAPPY, LZ4 or ZSTD");
        }
        OrcConf.COMPRESS.setString(hadoop, name);
    }

    @Override
    public RowFile open(Path path) throws IOException {
        return new OrcRows(writer(path, null), row);
    }

    Writer writer(Path path, OrcFile.@Nullable WriterCallback callback) throws IOException {
        // With UTC as the writer's zone every wall clock can be stored, and readers show it in any zone of theirs.
        OrcFile.WriterOptions options = OrcFile.writerOptions(hadoop)
                .fileSystem(FileOps.fileSystem(path, hadoop))
                .setSchema(schema)
                .callback(callback)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true);
        // Only the library can set up the writer of an encrypted file.
        if (options.getCompress() == CompressionKind.ZLIB
                && options.getCompressionStrategy() == OrcFile.CompressionStrategy.SPEED
                && options.getEncryption() == null) {
            options.physicalWriter(new SamplingZlib.File(options.getFileSystem(), path, options));
        }
        try {
            Writer writer = OrcFile.createWriter(path, options);
            CachedDictionary.installIn(writer);
            return writer;
        } catch (IOException | RuntimeException e) {
            IOUtils.cleanupWithLogger(
                    null, options.getPhysicalWriter() == null ? null : options.getPhysicalWriter()::close);
            throw e;
        }
    }
}
