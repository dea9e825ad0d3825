package dev.skep.runtime.format.parquet;

import dev.skep.catalog.Format;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.Condition;
import dev.skep.runtime.format.FileRange;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.WantedColumns;
import dev.skep.runtime.format.parquet.pages.PageBatches;
import dev.skep.runtime.format.stored.Evolved;
import dev.skep.runtime.format.stored.StoredConversions;
import dev.skep.runtime.spark.FileFilters;
import dev.skep.runtime.spark.ParquetBatches;
import dev.skep.runtime.spark.ParquetRecords;
import dev.skep.runtime.spark.ParquetVectors;
import dev.skep.types.HiveType;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads Parquet in the file's own types, with the fastest decoder that knows them, and converts them as Hive does. */
final class ParquetReader implements BatchReader {
    private final ParquetBatches reader;
    private final ColumnarBatch batch;

    private ParquetReader(ParquetBatches reader, ColumnarBatch batch) {
        this.reader = reader;
        this.batch = batch;
    }

    /** @param known how many of the table's columns the file's partition has; the rest are NULL */
    static BatchReader open(FileRange range, Format format, int known, ReadRequest request, Configuration hadoop)
            throws IOException {
        HadoopInputFile file =
                HadoopInputFile.fromStatus(new FileStatus(range.fileLength(), false, 0, 0, 0, range.path()), hadoop);
        ParquetFileReader unfiltered =
                ParquetFileReader.open(file, options(range, hadoop).build());
        try {
            ParquetMetadata footer = unfiltered.getFooter();
            MessageType schema = footer.getFileMetaData().getSchema();
            WantedColumns columns = request.columns();
            Map<Integer, Integer> found = match(schema, format, known, request);
            ParquetFields fields = ParquetFields.asDeclared(
                    schema,
                    List.copyOf(found.values()),
                    found.keySet().stream()
                            .map(position -> columns.all().get(position).type())
                            .toList());
            ParquetTimes times = new ParquetTimes(footer.getFileMetaData(), request);
            Optional<FilterPredicate> filter =
                    filter(schema, trusted(schema, found, fields.types(), columns), times, request.conditions());
            PageBatches.Opener filtered = () -> {
                if (filter.isEmpty()) {
                    return unfiltered;
                }
                unfiltered.close();
                return ParquetFileReader.open(
                        file,
                        options(range, hadoop)
                                .withRecordFilter(FilterCompat.get(filter.get()))
                                .build());
            };
            boolean hybridDates = times.hasHybridDates();
            ParquetBatches reader = hasOnly(PageBatches::decodes, footer, fields.requested())
                    ? PageBatches.of(filtered, fields.requested(), fields.columns(), hybridDates)
                            .orElse(null)
                    : null;
            if (reader == null && hasOnly(ParquetVectors::decodes, footer, fields.requested())) {
                unfiltered.close();
                filter.ifPresent(predicate -> ParquetInputFormat.setFilterPredicate(fields.job(), predicate));
                FileSplit split = new FileSplit(range.path(), range.start(), range.length(), new String[0]);
                reader = new ParquetVectors(split, fields.job(), fields.requested(), file, footer, hybridDates);
            } else if (reader == null) {
                reader = new ParquetRecords(unfiltered, fields.requested(), fields.job(), hybridDates);
            }
            return Evolved.of(
                    new ParquetReader(reader, fields.withTimestamps(reader.resultBatch(), times)),
                    fields.types(),
                    columns.wanted().stream()
                            .map(List.copyOf(found.keySet())::indexOf)
                            .toList(),
                    columns.wantedTypes(),
                    StoredConversions.ofParquet(request.settings()));
        } catch (InterruptedException e) {
            unfiltered.close();
            Thread.currentThread().interrupt();
            throw new SkepException(Code.CANCELLED, "the read was cancelled", e);
        } catch (IOException | RuntimeException e) {
            unfiltered.close();
            throw e;
        }
    }

    private static ParquetReadOptions.Builder options(FileRange range, Configuration hadoop) {
        return HadoopReadOptions.builder(hadoop, range.path()).withRange(range.start(), range.end());
    }

    private static boolean hasOnly(Predicate<Encoding> known, ParquetMetadata footer, MessageType fields) {
        return footer.getBlocks().stream()
                .flatMap(rowGroup -> rowGroup.getColumns().stream())
                .filter(chunk -> !chunk.getEncodings().stream().allMatch(known))
                .noneMatch(chunk -> fields.containsPath(chunk.getPath().toArray()));
    }

    /** The place in the file of each wanted column that it has: by name in any letter case, unless told by position. */
    private static Map<Integer, Integer> match(MessageType schema, Format format, int known, ReadRequest request) {
        String key = "parquet.column.index.access";
        boolean byPosition = Boolean.parseBoolean(format.properties()
                .getOrDefault(key, request.settings().get(key).orElse("")));
        Map<String, Integer> byName = new HashMap<>();
        for (int i = 0; i < schema.getFieldCount(); i++) {
            byName.putIfAbsent(schema.getFieldName(i).toLowerCase(Locale.ROOT), i);
        }
        Map<Integer, Integer> found = new LinkedHashMap<>();
        for (int position : request.columns().wanted()) {
            int place = byPosition
                    ? position
                    : byName.getOrDefault(request.columns().all().get(position).name(), -1);
            if (place >= 0 && place < schema.getFieldCount() && position < known) {
                found.put(position, place);
            }
        }
        return found;
    }

    /** The file's names for the columns that are not converted, and so are what its statistics describe. */
    private static Map<Integer, String> trusted(
            MessageType schema, Map<Integer, Integer> found, List<HiveType> stored, WantedColumns columns) {
        Map<Integer, String> names = new HashMap<>();
        Iterator<HiveType> storedTypes = stored.iterator();
        found.forEach((position, place) -> {
            HiveType type = columns.all().get(position).type();
            if (storedTypes.next().equals(type) && Condition.trusts(type)) {
                names.put(position, schema.getFieldName(place));
            }
        });
        return names;
    }

    private static Optional<FilterPredicate> filter(
            MessageType schema, Map<Integer, String> names, ParquetTimes times, List<Condition> conditions) {
        if (conditions.isEmpty()) {
            return Optional.empty();
        }
        List<Filter> filters = conditions.stream()
                .flatMap(condition -> condition.toFilter(position -> Optional.ofNullable(names.get(position))).stream())
                .toList();
        return FileFilters.forParquet(schema, times.hasHybridDates(), filters);
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
        if (!reader.nextBatch()) {
            return null;
        }
        batch.setNumRows(reader.resultBatch().numRows());
        return batch;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
