package dev.skep.runtime.format.stored;

import dev.skep.runtime.format.FileRecipe;
import dev.skep.runtime.format.RowFile;
import dev.skep.runtime.value.Ticks;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.MapType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.UnionType;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.jspecify.annotations.Nullable;

/**
 * A file of a format that stores a TIMESTAMP as an instant and names the zone. The zone has to be the local one, for
 * Spark SQL ignores the name. But no instant shows 02:30 on the night when summer time begins, so rows with such a time
 * go to a second file, whose zone is UTC.
 */
public final class ZonedFile implements RowFile {
    public interface Opener {
        RowFile open(Path path, ZoneId zone) throws IOException;
    }

    private final Opener opener;
    private final FileRecipe recipe;
    private final int[] timeColumns;
    private final RowFile local;
    private final Path overflowPath;
    private @Nullable RowFile overflow;

    private ZonedFile(Opener opener, Path path, FileRecipe recipe, int[] timeColumns) throws IOException {
        this.opener = opener;
        this.recipe = recipe;
        this.timeColumns = timeColumns;
        this.local = opener.open(path, recipe.zone());
        this.overflowPath = path.suffix("-utc");
    }

    public static RowFile open(Opener opener, Path path, FileRecipe recipe) throws IOException {
        int[] timeColumns = IntStream.range(0, recipe.columns().size())
                .filter(i -> recipe.columns().get(i).type().contains(type -> type == Primitive.TIMESTAMP))
                .toArray();
        return timeColumns.length == 0 || recipe.zone().getRules().isFixedOffset()
                ? opener.open(path, recipe.zone())
                : new ZonedFile(opener, path, recipe, timeColumns);
    }

    /** How Hive 3.1.2 and later learn the zone of a file. */
    public static Map<String, String> metadata(ZoneId zone) {
        return Map.of("writer.time.zone", zone.getId(), "writer.zone.conversion.legacy", "false");
    }

    /** The second in which the zone shows this wall clock. Days before October 1582 count in the Julian calendar. */
    public static long epochSecond(long wallClock, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        ZoneOffset offset =
                rules.isFixedOffset() ? rules.getOffset(Instant.EPOCH) : rules.getOffset(Ticks.wallClock(wallClock));
        return Ticks.seconds(wallClock) - offset.getTotalSeconds() + (wallClock < 0 ? Ticks.julianShift(wallClock) : 0);
    }

    @Override
    public void write(InternalRow row) throws IOException {
        for (int column : timeColumns) {
            if (holdsSkippedTime(row, column, recipe.columns().get(column).type())) {
                if (overflow == null) {
                    overflow = opener.open(overflowPath, ZoneId.of("UTC"));
                }
                overflow.write(row);
                return;
            }
        }
        local.write(row);
    }

    private boolean holdsSkippedTime(SpecializedGetters values, int index, HiveType type) {
        if (values.isNullAt(index)) {
            return false;
        } else if (type == Primitive.TIMESTAMP) {
            return recipe.zone()
                    .getRules()
                    .getValidOffsets(Ticks.wallClock(values.getLong(index)))
                    .isEmpty();
        } else if (type instanceof ArrayType array) {
            return anySkipped(values.getArray(index), array.element());
        } else if (type instanceof MapType map) {
            MapData entries = values.getMap(index);
            return anySkipped(entries.keyArray(), map.key()) || anySkipped(entries.valueArray(), map.value());
        } else if (!type.isComplex()) {
            return false;
        }
        List<HiveType> members = type.children();
        int first = type instanceof UnionType ? 1 : 0;
        InternalRow struct = values.getStruct(index, first + members.size());
        return IntStream.range(0, members.size()).anyMatch(i -> holdsSkippedTime(struct, first + i, members.get(i)));
    }

    private boolean anySkipped(ArrayData array, HiveType element) {
        return IntStream.range(0, array.numElements()).anyMatch(i -> holdsSkippedTime(array, i, element));
    }

    @Override
    public Optional<Path> overflow() {
        return overflow == null ? Optional.empty() : Optional.of(overflowPath);
    }

    @Override
    public void close() throws IOException {
        try (local) {
            if (overflow != null) {
                overflow.close();
            }
        }
    }
}
