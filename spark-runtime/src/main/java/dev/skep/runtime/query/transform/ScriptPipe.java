package dev.skep.runtime.query.transform;

import dev.skep.runtime.format.known.LineDecoder;
import dev.skep.runtime.format.known.LineEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.apache.hadoop.hive.ql.metadata.HiveUtils;
import org.apache.hadoop.io.Text;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** Sends rows through {@code RDD.pipe}. Text crosses it as ISO-8859-1, in which every byte is one character. */
record ScriptPipe(Script script, LineEncoder encoder, LineDecoder decoder, boolean escapes) implements Serializable {
    private static final int CHUNK_BYTES = 1 << 16;

    JavaRDD<InternalRow> over(JavaRDD<InternalRow> rows) {
        return rows.mapPartitions(this::feed)
                .pipe(
                        ScriptRun.wrapped(script),
                        script.environment(),
                        false,
                        CHUNK_BYTES,
                        StandardCharsets.ISO_8859_1.name())
                .mapPartitions(this::collect);
    }

    /** The wrapper's working folder, and then many lines to a string. A task without rows starts no script. */
    private Iterator<String> feed(Iterator<InternalRow> rows) throws IOException {
        if (!rows.hasNext()) {
            return Collections.emptyIterator();
        }
        Iterator<String> chunks = new Iterator<>() {
            private final UnsynchronizedByteArrayOutputStream chunk = UnsynchronizedByteArrayOutputStream.builder()
                    .setBufferSize(2 * CHUNK_BYTES)
                    .get();

            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public String next() {
                try {
                    chunk.reset();
                    send(rows.next());
                    while (chunk.size() < CHUNK_BYTES && rows.hasNext()) {
                        chunk.write('\n');
                        send(rows.next());
                    }
                    return chunk.toString(StandardCharsets.ISO_8859_1);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            private void send(InternalRow row) throws IOException {
                if (!escapes) {
                    encoder.encode(row, chunk);
                    return;
                }
                ByteArrayOutputStream plain = new ByteArrayOutputStream();
                encoder.encode(row, plain);
                Text escaped = HiveUtils.escapeText(new Text(plain.toByteArray()));
                chunk.write(escaped.getBytes(), 0, escaped.getLength());
            }
        };
        byte[] folder =
                new ScriptRun(script, TaskContext.get()).prepare().toString().getBytes(StandardCharsets.UTF_8);
        return IteratorUtils.chainedIterator(
                List.of(new String(folder, StandardCharsets.ISO_8859_1)).iterator(),
                new WhileTaskRuns<>(chunks, TaskContext.get()));
    }

    private Iterator<InternalRow> collect(Iterator<String> lines) {
        ScriptRun run = new ScriptRun(script, TaskContext.get());
        run.superviseUntilTaskEnds();
        if (script.inChunks()) {
            // No line comes, so this waits for the script's end.
            lines.forEachRemaining(line -> {});
            run.checkOutcome();
            return IteratorUtils.transformedIterator(run.chunks(), chunk -> decoder.decode(chunk, chunk.length));
        }
        return new Iterator<>() {
            private boolean ended;

            @Override
            public boolean hasNext() {
                if (!ended && !lines.hasNext()) {
                    ended = true;
                    run.checkOutcome();
                }
                return !ended;
            }

            @Override
            public InternalRow next() {
                byte[] line = lines.next().getBytes(StandardCharsets.ISO_8859_1);
                if (!escapes) {
                    return decoder.decode(line, line.length);
                }
                Text text = new Text(line);
                HiveUtils.unescapeText(text);
                return decoder.decode(text.getBytes(), text.getLength());
            }
        };
    }
}
