package dev.skep.runtime.format.text;

import dev.skep.catalog.FileFormat;
import dev.skep.catalog.Format;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.compressed.Compression;
import dev.skep.runtime.format.record.RecordSource;
import dev.skep.runtime.format.sequence.SequenceRecords;
import dev.skep.runtime.format.serde.HadoopRecords;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.jspecify.annotations.Nullable;

/** Finds the lines of a range, or the records of another container that holds text. */
final class TextRanges {
    private static final String HEADER = "skip.header.line.count";
    private static final String FOOTER = "skip.footer.line.count";
    private static final String RECORD_DELIMITER = "textinputformat.record.delimiter";

    private TextRanges() {}

    static boolean holdsLines(Format format) {
        return HadoopRecords.isInput(format, FileFormat.TEXTFILE);
    }

    static boolean canSplit(Format format, FileRange file, Configuration hadoop) {
        if (count(format, FOOTER) > 0 || Compression.of(file.path()).isPresent()) {
            return false;
        }
        CompressionCodec codec = Compression.codecOf(file.path(), hadoop).orElse(null);
        if (codec == null && recordDelimiter(format, hadoop) == null) {
            return true;
        }
        return count(format, HEADER) == 0 && (codec == null || codec instanceof SplittableCompressionCodec);
    }

    static RecordSource open(FileRange range, Format format, WantedColumns columns, Configuration hadoop)
            throws IOException {
        if (!holdsLines(format)) {
            Optional<RecordSource> sequence = HadoopRecords.isInput(format, FileFormat.SEQUENCEFILE)
                    ? SequenceRecords.open(range, hadoop)
                    : Optional.empty();
            return sequence.isPresent() ? sequence.get() : new HadoopRecords(range, format, columns, hadoop);
        }
        int header = count(format, HEADER);
        int footer = count(format, FOOTER);
        byte[] delimiter = recordDelimiter(format, hadoop);
        Optional<Compression> compression = Compression.of(range.path());
        boolean hadoopUnpacks = compression.isEmpty()
                && Compression.codecOf(range.path(), hadoop).isPresent();
        // A user's codec may know what to do with a .zip.
        if (!hadoopUnpacks || range.path().getName().contains(".tar.")) {
            NotText.refuseName(range.path());
        }
        if (hadoopUnpacks || (compression.isEmpty() && delimiter != null)) {
            return new Body(new HadoopRecords(range, format, columns, hadoop), header, footer);
        }
        FileSystem files = range.path().getFileSystem(hadoop);
        // The checksumming layer of the local file system reads in small pieces.
        FSDataInputStream in = (files instanceof LocalFileSystem local ? local.getRaw() : files).open(range.path());
        try {
            if (compression.isEmpty()) {
                return new Body(lines(in, range, format, header), 0, footer);
            }
            InputStream text = asText(compression.get().unpack(in), format);
            return new Body(
                    delimiter == null ? LineReader.ofUnpacked(text) : new DelimitedRecords(text, delimiter),
                    header,
                    footer);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /** As in Hadoop, a range has the line that begins at its end, and so leaves the one at its start to the range before. */
    private static LineReader lines(FSDataInputStream in, FileRange range, Format format, int header)
            throws IOException {
        if (range.start() == 0) {
            LineReader lines = new LineReader(asText(in, format), 0, range.end());
            lines.skip(header);
            return lines;
        }
        long body = 0;
        if (header > 0) {
            LineReader top = new LineReader(in, 0, range.fileLength());
            top.skip(header);
            body = top.position();
        }
        long first = Math.max(range.start(), body);
        in.seek(first);
        LineReader lines = new LineReader(in, first, range.end());
        lines.skip(range.start() >= body ? 1 : 0);
        return lines;
    }

    /** Looks at the first bytes without a seek, which would cost a request on an object store. */
    private static InputStream asText(InputStream in, Format format) throws IOException {
        PushbackInputStream text = new PushbackInputStream(in, NotText.HEAD_BYTES);
        byte[] head = text.readNBytes(NotText.HEAD_BYTES);
        NotText.refuseContent(head, format);
        text.unread(head);
        return text;
    }

    /** What ends a record in place of a line end, if anything does. */
    static byte @Nullable [] recordDelimiter(Format format, Configuration hadoop) {
        String delimiter = format.properties().getOrDefault(RECORD_DELIMITER, hadoop.get(RECORD_DELIMITER, ""));
        return delimiter.isEmpty() ? null : delimiter.getBytes(StandardCharsets.UTF_8);
    }

    private static int count(Format format, String property) {
        String text = format.properties().getOrDefault(property, "0");
        if (!text.matches("\\d{1,9}")) {
            throw new SkepException(
                    Code.INVALID_DEFINITION, "%s must be a number of lines, not '%s'".formatted(property, text));
        }
        return Integer.parseInt(text);
    }
}
