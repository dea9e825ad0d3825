package dev.skep.ast;

import dev.skep.diagnostic.Span;
import dev.skep.types.HiveType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query block.
 *
 * @param broadcast the aliases that a MAPJOIN hint names
 * @param script what the items are piped through, for TRANSFORM, MAP and REDUCE
 */
public record Select(
        boolean distinct,
        List<Item> items,
        @Nullable Script script,
        @Nullable Relation from,
        @Nullable Expr where,
        @Nullable GroupBy groupBy,
        @Nullable Expr having,
        Map<String, Window> windows,
        @Nullable Expr qualify,
        Set<String> broadcast,
        Span span)
        implements Query.Body {

    /** @param aliases at most one, except for a table function */
    public record Item(Expr value, List<Name> aliases) {}

    /** @param sets those of GROUPING SETS */
    public record GroupBy(Kind kind, List<Expr> keys, List<List<Expr>> sets, Span span) {
        public enum Kind {
            PLAIN,
            ROLLUP,
            CUBE,
            SETS
        }
    }

    /**
     * @param columns the AS list, empty if there is none
     * @param inChunks whether the script's output is cut into rows by its length, and not at line ends
     */
    public record Script(
            String command,
            List<HiveType.Field> columns,
            @Nullable RowFormat toScript,
            @Nullable RowFormat fromScript,
            boolean inChunks) {}
}
