package dev.skep.runtime.io;

import java.io.EOFException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserPrincipal;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A value for {@code fs.file.impl}. Without its native library, Hadoop's own runs {@code chmod} for each file it makes
 * and {@code ls} for each that it describes, and it writes a {@code .crc} file beside each.
 *
 * <p>The {@code .crc} files of other programs still go when their files do, so a stale one never condemns a new file.
 */
public class QuickLocalFileSystem extends LocalFileSystem {
    public QuickLocalFileSystem() {
        super(new Raw());
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }

    @Override
    public Path getChecksumFile(Path file) {
        return FileOps.child(file.getParent(), "." + file.getName() + ".crc");
    }

    /** Even where there is no {@code .crc} file, the checksumming layer opens the file anew for each read at a position. */
    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        return pathToFile(getChecksumFile(path)).exists()
                ? super.open(path, bufferSize)
                : new FSDataInputStream(new InThisThread(getRaw().open(path, bufferSize), pathToFile(path)));
    }

    /** Hides that Hadoop's stream can read several ranges at once, for which it starts threads. */
    private static final class InThisThread extends FSInputStream {
        private final FSDataInputStream in;
        private final File file;
        private long length;

        InThisThread(FSDataInputStream in, File file) {
            this.file = file;
            this.in = in;
        }

        @Override
        public void seek(long position) throws IOException {
            if (position > length) {
                length = file.length();
                if (position > length) {
                    throw new EOFException("Cannot seek after EOF");
                }
            }
            in.seek(position);
        }

        @Override
        public long getPos() throws IOException {
            return in.getPos();
        }

        @Override
        public boolean seekToNewSource(long position) {
            return false;
        }

        @Override
        public int read() throws IOException {
            return in.read();
        }

        @Override
        public int read(byte[] target, int start, int length) throws IOException {
            return in.read(target, start, length);
        }

        @Override
        public int available() throws IOException {
            return in.available();
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }

    private static final class Raw extends RawLocalFileSystem {
        /** The names of users and groups, for each of which the system would search a file or ask a server. */
        private static final Map<String, String> NAMES = new ConcurrentHashMap<>();

        private static final int SET_GROUP_ID = 02000;
        private static final int PERMISSION_BITS = 01777;

        @Override
        public void setPermission(Path path, FsPermission permission) throws IOException {
            java.nio.file.Path file = pathToFile(path).toPath();
            int inherited = (Integer) Files.getAttribute(file, "unix:mode") & SET_GROUP_ID;
            Files.setAttribute(file, "unix:mode", inherited | permission.toShort());
        }

        /** Hadoop's answers any refusal by copying, and so leaves a second file where it may not remove the first. */
        @Override
        public boolean rename(Path from, Path to) throws IOException {
            File target = pathToFile(to);
            try {
                if (!target.isDirectory()) {
                    Files.move(pathToFile(from).toPath(), target.toPath(), StandardCopyOption.ATOMIC_MOVE);
                    return true;
                }
            } catch (AtomicMoveNotSupportedException | NoSuchFileException e) {
                // The target is on another disk, or its folder is yet to be made.
            }
            return super.rename(from, to);
        }

        /** Hadoop's looks whether a folder is empty, and then deletes it with whatever has arrived since. */
        @Override
        public boolean delete(Path path, boolean recursive) throws IOException {
            return recursive
                    ? super.delete(path, true)
                    : Files.deleteIfExists(pathToFile(path).toPath());
        }

        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            File file = pathToFile(path);
            if (!file.exists()) {
                throw new FileNotFoundException("File " + path + " does not exist");
            }
            try {
                Map<String, Object> facts =
                        Files.readAttributes(file.toPath(), "unix:size,isDirectory,lastModifiedTime,mode,uid,gid");
                return new FileStatus(
                        fact(facts, "size", Long.class),
                        fact(facts, "isDirectory", Boolean.class),
                        1,
                        getDefaultBlockSize(path),
                        fact(facts, "lastModifiedTime", FileTime.class).toMillis(),
                        0,
                        new FsPermission((short) (fact(facts, "mode", Integer.class) & PERMISSION_BITS)),
                        nameOf(file, "owner", fact(facts, "uid", Integer.class)),
                        nameOf(file, "group", fact(facts, "gid", Integer.class)),
                        makeQualified(new Path(file.getPath())));
            } catch (NoSuchFileException e) {
                throw new FileNotFoundException("File " + path + " does not exist");
            }
        }

        private static String nameOf(File file, String role, int id) throws IOException {
            String name = NAMES.get(role + id);
            if (name == null) {
                Map<String, Object> facts = Files.readAttributes(file.toPath(), "unix:uid,gid," + role);
                name = fact(facts, role, UserPrincipal.class).getName();
                // The file may have changed hands since it was first asked.
                NAMES.put(role + facts.get(role.equals("owner") ? "uid" : "gid"), name);
            }
            return name;
        }

        private static <T> T fact(Map<String, Object> facts, String name, Class<T> type) {
            return type.cast(Objects.requireNonNull(facts.get(name)));
        }
    }
}
