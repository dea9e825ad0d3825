package dev.skep.runtime.table.commit;

import dev.skep.runtime.io.Custodian;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.table.commit.Commit.Arrival;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;

/**
 * A run's new files for one folder on S3, where a rename would be a copy. Each is sent once, as a multipart upload to
 * its final key, which stays invisible until the commit completes it. S3A does the sending for any file that is written
 * below a "magic" folder, and leaves a record of the upload there.
 */
record Uploads(Path magic, Path destination) {
    private static final String MAGIC = "__magic_job-skep";

    /** What follows this name is the file's path from the folder that holds the magic one. */
    private static final String BASE = "__base";

    /** Completing waits on the network, not on the processor. */
    private static final int THREADS = 16;

    static Uploads of(Staging staging, Path destination) {
        Path host = staging.isOutside(destination) ? destination : staging.root();
        return new Uploads(new Path(host, MAGIC + "-" + staging.run()), destination);
    }

    /** As a {@link ReleasedCommit} has them: one run at a time used the table's folder. */
    static Uploads released(Staging staging, Path destination) {
        return staging.isOutside(destination)
                ? of(staging, destination)
                : new Uploads(new Path(staging.root(), MAGIC), destination);
    }

    /**
     * False on any file system but S3A, where a cluster has set S3A up to keep no records, and before Hadoop 3.4, whose
     * S3A has other magic folders and another client.
     */
    static boolean canWait(Path path, Configuration hadoop) throws IOException {
        if (FileOps.hasRealFolders(path) || VersionUtil.compareVersions(VersionInfo.getVersion(), "3.4") < 0) {
            return false;
        }
        FileSystem files = path.getFileSystem(hadoop);
        return files.hasPathCapability(path, "fs.s3a.capability.magic.committer")
                && !files.getConf().getBoolean("fs.s3a.committer.magic.track.commits.in.memory.enabled", false);
    }

    static boolean owns(Path path) {
        return path.getName().startsWith(MAGIC);
    }

    /** Empty unless the path came from {@link #pathFor}. */
    static Optional<String> attemptOf(Path written) {
        for (Path each = written; !each.isRoot(); each = each.getParent()) {
            if (owns(each.getParent())) {
                return Optional.of(each.getName());
            }
        }
        return Optional.empty();
    }

    /** Makes a commit's uploads appear, if they have not yet. */
    static void complete(Commit commit, Path root, Configuration hadoop) throws IOException {
        List<Callable<Boolean>> steps = new ArrayList<>();
        for (Commit.Change change : commit.changes()) {
            Staging staging = new Staging(root, commit.run());
            Uploads uploads = of(staging, staging.resolve(change.folder()));
            for (Arrival arrival : change.arrivals()) {
                String attempt = arrival.upload();
                if (attempt != null) {
                    steps.add(() -> uploads.complete(attempt, arrival.name(), hadoop));
                }
            }
        }
        runAll(steps);
    }

    /** Returns whether there was anything left to do. */
    boolean complete(String attempt, String name, Configuration hadoop) throws IOException {
        return S3aUploads.complete(
                new Custodian(hadoop),
                destination.getFileSystem(hadoop),
                recordOf(attempt, name),
                FileOps.child(destination, name));
    }

    Path pathFor(String attempt, String name) {
        String relative =
                magic.getParent().toUri().relativize(destination.toUri()).getPath();
        return new Path(magic, "%s/%s/%s/%s".formatted(attempt, BASE, relative, name));
    }

    Path recordOf(String attempt, String name) {
        return pathFor(attempt, name + S3aUploads.RECORD);
    }

    /** Aborts every upload that is still open, since S3 charges for their parts. */
    void abandon(Configuration hadoop) throws IOException {
        if (!canWait(magic, hadoop) || !magic.getFileSystem(hadoop).exists(magic)) {
            return;
        }
        FileSystem files = magic.getFileSystem(hadoop);
        List<Callable<Boolean>> steps = new ArrayList<>();
        for (var all = files.listFiles(magic, true); all.hasNext(); ) {
            Path file = all.next().getPath();
            if (file.getName().endsWith(S3aUploads.RECORD)) {
                steps.add(() -> S3aUploads.abort(files, file));
            }
        }
        runAll(steps);
        new Custodian(hadoop).delete(magic);
    }

    private static void runAll(List<Callable<Boolean>> steps) throws IOException {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Boolean> step : pool.invokeAll(steps)) {
                step.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            pool.shutdownNow();
        }
    }
}
