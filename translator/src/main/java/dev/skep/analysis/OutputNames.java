package dev.skep.analysis;

import dev.skep.ast.Query;
import dev.skep.ast.Select;
import dev.skep.diagnostic.Span;
import dev.skep.dialect.Behavior;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import dev.skep.settings.QuerySettings;
import dev.skep.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a query's columns are called from outside: by the query around it, in the header line, and in a new table. */
final class OutputNames {
    /**
     * @param qualifier the table alias that the header line shows before the name
     * @param secondName one more name that reaches the column from the query around it
     * @param whenOutermost the name that it takes, if still free, where there is no query around it
     * @param hiveHasSecondName if not, only the text of a stored view may use it, since Skep once accepted it there
     */
    record Naming(
            @Nullable String qualifier,
            @Nullable String secondName,
            @Nullable String whenOutermost,
            boolean hiveHasSecondName) {
        static final Naming PLAIN = new Naming(null, null, null);

        Naming(@Nullable String qualifier, @Nullable String secondName, @Nullable String whenOutermost) {
            this(qualifier, secondName, whenOutermost, false);
        }
    }

    private final Map<Column, Naming> namings = new HashMap<>();
    private final Map<Span, Integer> wrappers = new HashMap<>();
    private Query.@Nullable Body outermost;

    void setOutermost(Query query) {
        outermost = query.body();
    }

    boolean isOutermost(Select block) {
        return outermost == block;
    }

    void put(Column column, Naming naming) {
        namings.put(column, naming);
    }

    /** The columns of a UNION are named as those of its first query. */
    void inherit(List<Column> first, List<Column> united) {
        for (int i = 0; i < first.size(); i++) {
            Naming naming = of(first.get(i));
            put(united.get(i), new Naming(null, naming.secondName(), null, naming.hiveHasSecondName()));
        }
    }

    /**
     * Hive 2 and 3 wrap set operations in subqueries, which they call _u1, _u2 and so on through the statement. The header
     * shows the last: one for each UNION DISTINCT, one for a chain that ends otherwise, and one for its ordering.
     *
     * @param chain the last operation of a query in the statement's own text
     */
    void noteChain(Query.SetOperation chain, Query.Ordering ordering, List<Column> columns, Settings settings) {
        int count = (isDistinctUnion(chain) ? 0 : 1) + (ordering.equals(Query.Ordering.NONE) ? 0 : 1);
        Query.Body part = chain;
        while (part instanceof Query.SetOperation link) {
            count += isDistinctUnion(link) ? link.inputs().size() - 1 : 0;
            part = link.inputs().get(0);
        }
        wrappers.put(chain.span(), count);
        if (chain.equals(outermost) && settings.has(Behavior.HEADERS_NAME_UNIONS)) {
            String alias = "_u" + wrappers.values().stream().reduce(0, Integer::sum);
            columns.forEach(column -> put(column, new Naming(alias, null, null)));
        }
    }

    private static boolean isDistinctUnion(Query.SetOperation operation) {
        return operation.kind() == Rel.SetOperation.Kind.UNION && !operation.all();
    }

    /** A star gives a repeated name as _col and its position. */
    Scope scope(@Nullable String alias, List<Column> columns, boolean inStoredView) {
        List<Scope.Entry> entries = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            String shown = seen.add(column.name()) ? column.name() : "_col" + i;
            entries.add(new Scope.Entry(alias, shown, new Scalar.Ref(column), Scope.Reach.ANYHOW));
            String second = of(column).secondName();
            String other = second == null ? column.name() : second;
            if (!other.equals(shown)
                    && (second == null || inStoredView || of(column).hiveHasSecondName())) {
                Scope.Reach reach = second == null ? Scope.Reach.BY_NAME : Scope.Reach.LAST_RESORT;
                entries.add(new Scope.Entry(alias, other, new Scalar.Ref(column), reach));
            }
        }
        return new Scope(entries);
    }

    List<String> header(List<Column> columns, Settings settings) {
        return names(
                columns, settings.get(QuerySettings.QUALIFIED_HEADERS), !settings.has(Behavior.HEADERS_REPEAT_NAMES));
    }

    List<String> forOuterQuery(List<Column> columns) {
        return scope(null, columns, false).star(null).stream()
                .map(Scope.Entry::name)
                .toList();
    }

    List<String> forTable(List<Column> columns) {
        return names(columns, false, true);
    }

    private List<String> names(List<Column> columns, boolean qualified, boolean distinct) {
        List<String> names = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Column column : columns) {
            Naming naming = of(column);
            String name = column.name();
            if (qualified && naming.qualifier() != null) {
                name = naming.qualifier() + "." + name;
            } else if (naming.whenOutermost() != null && !taken.contains(naming.whenOutermost())) {
                name = naming.whenOutermost();
            }
            String given = distinct ? ColumnNames.unused(name, taken) : name;
            taken.add(given);
            names.add(given);
        }
        return List.copyOf(names);
    }

    private Naming of(Column column) {
        return namings.getOrDefault(column, Naming.PLAIN);
    }
}
