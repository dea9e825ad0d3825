package dev.skep.runtime.spark;

import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.execution.datasources.orc.OrcFilters$;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFilters;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Spark's translations of its filters into those of the file formats' libraries. A filter that has none is left out. */
public final class FileFilters {
    /** Longer IN lists are pushed down as a range. */
    private static final int LONGEST_IN = 10;

    private FileFilters() {}

    public static Optional<SearchArgument> forOrc(StructType schema, List<Filter> filters) {
        Option<?> created =
                (Option<?>) ScalaDefaults.call(OrcFilters$.MODULE$, "createFilter", schema, Scala.seq(filters));
        return Scala.optional(created).map(SearchArgument.class::cast);
    }

    /** @param hybridDates whether the file's early dates are in the Julian calendar */
    public static Optional<FilterPredicate> forParquet(MessageType schema, boolean hybridDates, List<Filter> filters) {
        ParquetFilters translator = ScalaDefaults.construct(
                ParquetFilters.class,
                schema,
                true,
                false,
                true,
                true,
                LONGEST_IN,
                true,
                new RebaseDateTime.RebaseSpec(ParquetVectors.rebasing(hybridDates), Option.empty()));
        return filters.stream()
                .flatMap(filter -> Scala.optional(translator.createFilter(filter)).stream())
                .reduce(FilterApi::and);
    }
}
