package dev.skep.runtime.format.avro;

import dev.skep.catalog.Format;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.stored.WriterClock;
import dev.skep.runtime.format.vector.RowBuffer;
import dev.skep.runtime.value.Converter;
import dev.skep.settings.ReadSettings;
import dev.skep.settings.Settings;
import java.io.EOFException;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Decoder;
import org.apache.avro.mapred.FsInput;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads Avro. The library resolves the file's schema against the wanted fields of the table's. */
final class AvroReader implements BatchReader {
    private final DataFileReader<GenericRecord> file;
    private final long end;
    private final Converter toRow;
    private final RowBuffer rows;
    private final @Nullable PlainRecords plain;

    AvroReader(FileRange range, Format format, ReadRequest request, Configuration hadoop) throws IOException {
        WantedColumns columns = request.columns();
        Schema whole = AvroSchemas.of(format, columns.all(), hadoop);
        Schema wanted = Schema.createRecord(
                whole.getName(),
                null,
                whole.getNamespace(),
                false,
                columns.wanted().stream()
                        .map(whole.getFields()::get)
                        .map(AvroReader::copy)
                        .toList());
        whole.getAliases().forEach(wanted::addAlias);
        FsInput in = new FsInput(range.path(), hadoop);
        try {
            file = new DataFileReader<>(in, new Datums(wanted));
            if (range.end() == range.fileLength()) {
                requireWhole(in, file.previousSync());
            }
            file.sync(range.start());
            plain = PlainRecords.of(wanted, file.getSchema(), columns.wantedTypes(), clock(request));
            toRow = new AvroValues(clock(request)).record(wanted, file.getSchema(), columns.wantedTypes());
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
        end = range.end();
        rows = new RowBuffer(columns.wantedTypes());
    }

    /** Hive accepts a default that does not fit its type, until a file lacks the field. The library copies no such default. */
    private static Schema.Field copy(Schema.Field field) {
        try {
            return new Schema.Field(field, field.schema());
        } catch (AvroTypeException unfitDefault) {
            Schema.Field plain = new Schema.Field(field.name(), field.schema());
            field.aliases().forEach(plain::addAlias);
            return plain;
        }
    }

    /** The header and every block end in the same marker. The library takes a cut block for the end of the file. */
    private static void requireWhole(FsInput in, long headerEnd) throws IOException {
        if (!Arrays.equals(markerBefore(in, headerEnd), markerBefore(in, in.length()))) {
            throw new EOFException();
        }
    }

    private static byte[] markerBefore(FsInput in, long end) throws IOException {
        byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
        in.seek(end - marker.length);
        for (int filled = 0; filled < marker.length; ) {
            int count = in.read(marker, filled, marker.length - filled);
            if (count < 0) {
                throw new EOFException();
            }
            filled += count;
        }
        return marker;
    }

    private WriterClock clock(ReadRequest request) {
        Settings settings = request.settings();
        String proleptic = file.getMetaString("writer.proleptic");
        return WriterClock.of(
                ReadSettings.AVRO_LEGACY_ZONES,
                file::getMetaString,
                settings.get(ReadSettings.AVRO_WALL_CLOCKS) ? ZoneOffset.UTC : request.systemZone(),
                !(proleptic == null ? settings.get(ReadSettings.AVRO_PROLEPTIC) : Boolean.parseBoolean(proleptic)),
                settings);
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
        if (plain == null) {
            return rows.fill(() -> hasNext() ? (InternalRow) toRow.convert(file.next()) : null);
        } else if (plain.batch().numCols() == 0) {
            return hasNext() ? nextCount() : null;
        }
        plain.clear();
        while (!plain.isFull() && hasNext()) {
            file.next();
        }
        return plain.batch().numRows() == 0 ? null : plain.batch();
    }

    private boolean hasNext() throws IOException {
        return file.hasNext() && !file.pastSync(end);
    }

    /** A block says how many records it has. */
    private ColumnarBatch nextCount() throws IOException {
        int count = Math.toIntExact(file.getBlockCount());
        file.nextBlock();
        return new ColumnarBatch(new ColumnVector[0], count);
    }

    /** Hands each record to {@link #plain}, if there is one. */
    private final class Datums extends GenericDatumReader<GenericRecord> {
        Datums(Schema wanted) {
            super(null, wanted);
        }

        @Override
        public @Nullable GenericRecord read(GenericRecord reuse, Decoder in) throws IOException {
            if (plain == null) {
                return super.read(reuse, in);
            }
            plain.add(in);
            return null;
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
