package dev.skep.runtime.query.transform;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.io.Custodian;
import dev.skep.runtime.session.resources.Shipped;
import dev.skep.settings.QuerySettings;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** One task's run of a script: its working folder, its processes and how it ended. */
record ScriptRun(Script script, TaskContext task) {
    /** What pipes and buffers hold. Hive does not notice a script that leaves less than this unread. */
    private static final long UNNOTICED_BYTES = 1 << 17;

    private static final int SHOWN_ERROR_BYTES = 4000;
    private static final int SHOWN_ERROR_LINES = 10;
    private static final long CANCEL_CHECK_MILLIS = 100;

    /**
     * The command arrives as arguments, so the shell never reads it as code. The wrapper consumes what the script
     * leaves, because RDD.pipe would lose an error in input that nobody waits for. A terminal's Ctrl-C is
     * ignored: it would end the script first, and leave its children where a cancel cannot find them.
     */
    private static final String WRAPPER = """
            trap '' INT
            IFS= read -r skep_run || exit 0
            cd "$skep_run/work" || exit 1
            echo $$ >../pid
            (PATH="$skep_run/work:$PATH"; exec "$@") %s 2>../stderr
            skep_status=$?
            [ $skep_status = 0 ] && wc -c >../unread
            echo $skep_status >../status
            """;

    static List<String> wrapped(Script script) {
        String wrapper = WRAPPER.formatted(script.inChunks() ? ">../stdout" : "");
        return Stream.concat(Stream.of("/bin/sh", "-c", wrapper, "skep"), script.command().stream())
                .toList();
    }

    private Path folder() {
        return Path.of(SparkFiles.getRootDirectory(), "script-" + script.id() + "-" + task.taskAttemptId())
                .toAbsolutePath();
    }

    Path prepare() throws IOException {
        Path work = Files.createDirectories(folder().resolve("work"));
        for (Shipped file : script.files()) {
            Path source = Path.of(SparkFiles.get(file.sparkName())).toRealPath();
            if (file.unpacked()) {
                Files.createSymbolicLink(work.resolve(file.name()), source);
            } else if (source.toFile().setExecutable(true)
                    && Files.getFileStore(source).equals(Files.getFileStore(work))) {
                // Not a symbolic link, which Python would follow when it looks for the modules beside a script.
                Files.createLink(work.resolve(file.name()), source);
            } else {
                Files.copy(source, work.resolve(file.name())).toFile().setExecutable(true);
            }
        }
        return folder();
    }

    /** Spark ends only the wrapper, and only when the task ends, which a silent script keeps it from doing. */
    void superviseUntilTaskEnds() {
        Path folder = folder();
        task.addTaskCompletionListener((TaskCompletionListener) ended -> {
            killProcesses(folder);
            Custodian.deleteOwn(folder);
        });
        Thread watcher = new Thread(() -> watch(folder), "skep-script-watcher");
        watcher.setDaemon(true);
        watcher.start();
    }

    private void watch(Path folder) {
        while (!task.isCompleted()) {
            if (task.isInterrupted()) {
                killProcesses(folder);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CANCEL_CHECK_MILLIS));
        }
    }

    private static void killProcesses(Path folder) {
        number(folder.resolve("pid"))
                .flatMap(ProcessHandle::of)
                .filter(wrapper -> wrapper.parent().equals(Optional.of(ProcessHandle.current())))
                .ifPresent(wrapper -> Stream.concat(Stream.of(wrapper), wrapper.descendants())
                        .toList()
                        .forEach(ProcessHandle::destroyForcibly));
    }

    void checkOutcome() {
        String command = String.join(" ", script.command());
        long status = number(folder().resolve("status")).orElse(0L);
        if (status != 0) {
            SkepException failure = new SkepException(
                    Code.COMMAND_FAILED,
                    "the script '%s' exited with code %d%s".formatted(command, status, lastErrors()));
            throw status == 127
                    ? failure.withHint(
                            "is the program installed, or added with ADD FILE? A #! line that ends in CRLF fails this way too")
                    : failure;
        } else if (number(folder().resolve("unread")).orElse(0L) > UNNOTICED_BYTES
                && !script.settings().get(QuerySettings.PARTIAL_CONSUMPTION)) {
            throw new SkepException(
                            Code.COMMAND_FAILED,
                            "the script '%s' ended before it had read all its rows%s".formatted(command, lastErrors()))
                    .withHint("to allow that, SET " + QuerySettings.PARTIAL_CONSUMPTION.key() + "=true;");
        }
    }

    /** Of a script that has ended, and whose output is cut by length. None if the task has not started it. */
    Iterator<byte[]> chunks() {
        Path file = folder().resolve("stdout");
        int length = Math.toIntExact(Math.max(1, script.settings().get(QuerySettings.BINARY_RECORD_LENGTH)));
        try {
            InputStream output = Files.exists(file)
                    ? new BufferedInputStream(Files.newInputStream(file))
                    : InputStream.nullInputStream();
            task.addTaskCompletionListener((TaskCompletionListener) ended -> IOUtils.closeQuietly(output));
            return Stream.generate(() -> Uncheck.get(() -> output.readNBytes(length)))
                    .takeWhile(chunk -> chunk.length > 0)
                    .iterator();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String lastErrors() {
        try (RandomAccessFile errors =
                new RandomAccessFile(folder().resolve("stderr").toFile(), "r")) {
            byte[] tail = new byte[(int) Math.min(errors.length(), SHOWN_ERROR_BYTES)];
            errors.seek(errors.length() - tail.length);
            errors.readFully(tail);
            List<String> lines =
                    new String(tail, StandardCharsets.UTF_8).lines().toList();
            return lines.isEmpty()
                    ? ""
                    : lines.stream()
                            .skip(Math.max(0, lines.size() - SHOWN_ERROR_LINES))
                            .collect(Collectors.joining("\n    ", "; its standard error ends:\n    ", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty until the wrapper has written it. */
    private static Optional<Long> number(Path file) {
        try {
            return Optional.of(Files.readString(file).strip())
                    .filter(text -> !text.isEmpty())
                    .map(Long::valueOf);
        } catch (NoSuchFileException notYet) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
