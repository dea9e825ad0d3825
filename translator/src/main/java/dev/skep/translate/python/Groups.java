package dev.skep.translate.python;

import static dev.skep.translate.python.Chain.quoted;

import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.translate.plain.Stock;
import dev.skep.translate.text.Doc;
import dev.skep.translate.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** GROUP BY and DISTINCT as DataFrame calls. */
record Groups(Chains chains, Stock stock, Rel.Aggregate node) {
    Chain over(Chain rows, boolean correlated) {
        Chain input = rows;
        List<String> names = chains.namesOf(node.columns());
        int keyCount = node.keys().size();
        if (keyCount == 0) {
            return input.then(correlated ? "select" : "agg", chains.items(input, node.aggregates(), names))
                    .giving(node.columns(), names);
        }
        chains.requireUncorrelated(node, "GROUP BY or DISTINCT");
        boolean sets = !node.groupingSets().isEmpty();
        if (node.aggregates().isEmpty() && !sets) {
            boolean selected =
                    node.keys().equals(input.columns().stream().map(Named::of).toList());
            return (selected
                            ? input
                            : input.then("select", chains.items(input, node.keys(), names))
                                    .giving(node.columns(), names))
                    .then("distinct");
        }
        List<Named> keys = node.keys();
        if (keys.stream().anyMatch(key -> !canGroupBy(key.value(), sets))) {
            List<Named> read = Stream.concat(
                            keys.stream(),
                            node.aggregates().stream()
                                    .flatMap(each -> Scalars.columns(each.value()).stream())
                                    .map(Named::of))
                    .distinct()
                    .toList();
            List<Column> columns = read.stream().map(Named::column).toList();
            input = input.then("select", chains.items(input, read, chains.namesOf(columns)))
                    .giving(columns, chains.namesOf(columns));
            keys = keys.stream().map(key -> Named.of(key.column())).toList();
        }
        return grouped(input, keys, names);
    }

    private Chain grouped(Chain input, List<Named> keys, List<String> names) {
        int keyCount = keys.size();
        boolean sets = !node.groupingSets().isEmpty();
        List<String> given = new ArrayList<>(names);
        for (int i = 0; sets && i < keyCount; i++) {
            // Under grouping sets a key takes no alias.
            given.set(
                    i,
                    Objects.requireNonNull(
                                    input.fields().get(((Scalar.Ref) keys.get(i).value()).column()))
                            .name());
        }
        List<Doc> keyItems = chains.items(input, keys, given);
        List<Doc> values =
                new ArrayList<>(chains.items(input, node.aggregates(), names.subList(keyCount, names.size())));
        if (node.groupingId() != null) {
            values.add(Doc.of("F.grouping_id().alias(", quoted(names.get(names.size() - 1)), ")"));
        } else if (values.isEmpty()) {
            throw new OnlyInSql("DISTINCT on a map");
        }
        List<Doc> lists = node.groupingSets().stream()
                .map(set -> Doc.group(
                        "[", Doc.commas(set.stream().map(keyItems::get).toList()), "]"))
                .toList();
        Optional<String> method = sets ? Stock.shorthand(node) : Optional.of("groupBy");
        if (method.isEmpty() && stock.spark() == SparkVersion.V3_5) {
            throw new OnlyInSql("grouping sets");
        }
        Chain groups = method.isPresent()
                ? input.then(method.get(), keyItems)
                : input.then(
                        "groupingSets",
                        Stream.concat(Stream.of(Doc.group("[", Doc.indent(Doc.commas(lists)), "]")), keyItems.stream())
                                .toList());
        return groups.then("agg", values).giving(node.columns(), given).renamed(Names.distinct(given));
    }

    /** Spark takes a number for a position, and under grouping sets matches keys by their text. */
    private boolean canGroupBy(Scalar key, boolean sets) {
        return key instanceof Scalar.Ref
                || (!sets && stock.isSimple(key) && !Scalars.columns(key).isEmpty());
    }
}
