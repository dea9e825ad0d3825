package dev.skep.translate.python;

import static dev.skep.translate.python.Chain.quoted;
import static dev.skep.translate.python.PythonFunctions.call;

import dev.skep.catalog.TableName;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Sample;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.spark.Spark;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.translate.plain.Stock;
import dev.skep.translate.plain.StockScripts;
import dev.skep.translate.text.Doc;
import dev.skep.translate.text.Names;
import dev.skep.translate.text.PythonText;
import dev.skep.translate.text.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a plan into DataFrame calls. */
final class Chains implements Rel.Visitor<Chain> {
    private final PythonQuery query;
    private final Stock stock;

    /** The input of the enclosing query, in a correlated subquery. */
    private final @Nullable Chain outer;

    /** The names that a later SELECT gives to computed columns, which they may as well have from the start. */
    private final Map<Column, String> laterNames = new HashMap<>();

    Chains(PythonQuery query, Stock stock, @Nullable Chain outer) {
        this.query = query;
        this.stock = stock;
        this.outer = outer;
    }

    private Set<String> outerSources() {
        return outer == null ? Set.of() : outer.sources();
    }

    /** The node's input, with an alias where {@code outer()} could otherwise bind to the wrong column. */
    private Chain inputOf(Rel node) {
        Chain input = Rels.inputs(node).get(0).accept(this);
        boolean readsOuter = outer != null
                && Rels.scalars(node).stream()
                        .anyMatch(value -> !input.fields().keySet().containsAll(Scalars.columns(value)));
        return readsOuter || Rels.isCorrelating(node) ? input.qualified(outerSources()) : input;
    }

    private PythonExpressions over(Chain input) {
        return new PythonExpressions(stock.expressions(), stock.spark(), column -> column(input, column), subquery -> {
            if (stock.spark() == SparkVersion.V3_5) {
                throw new OnlyInSql("subqueries");
            }
            Chain enclosing = Rels.outerColumns(subquery).isEmpty() ? null : input;
            return query.assign("subquery", subquery.accept(new Chains(query, stock, enclosing)), Doc.EMPTY);
        });
    }

    private Doc column(Chain input, Column column) {
        if (input.fields().containsKey(column)) {
            return Doc.of("F.col(", quoted(input.path(column, outer != null)), ")");
        } else if (outer == null || !outer.fields().containsKey(column)) {
            throw new OnlyInSql("reference two queries out");
        }
        return Doc.of("F.col(", quoted(outer.path(column, true)), ").outer()");
    }

    /** PySpark analyses these calls at once, when the enclosing query's columns are not known yet. */
    void requireUncorrelated(Rel node, String what) {
        if (outer != null && !Rels.outerColumns(node).isEmpty()) {
            throw new OnlyInSql(what + " in a correlated subquery");
        }
    }

    private Doc item(Chain input, Scalar value, String name) {
        if (value instanceof Scalar.Ref ref
                && input.fields().containsKey(ref.column())
                && input.fields().get(ref.column()).name().equals(name)) {
            return quoted(input.path(ref.column(), outer != null));
        }
        return Doc.of(over(input).of(value).atLeast(Term.ATOM), ".alias(", quoted(name), ")");
    }

    List<Doc> items(Chain input, List<Named> values, List<String> names) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> item(input, values.get(i).value(), names.get(i)))
                .toList();
    }

    List<String> namesOf(List<Column> columns) {
        return Names.distinct(columns.stream()
                .map(column -> laterNames.getOrDefault(column, column.name()))
                .toList());
    }

    @Override
    public Chain scan(Rel.Scan node) {
        TableName name = node.table().name();
        Chain table = Chain.of(Doc.of("spark.table(", quoted(stock.table(name)), ")"), node.columns(), name.table());
        return node.sample() instanceof Sample.Rows rows
                ? table.then(
                        "limit", Doc.of(String.valueOf(rows.count()), Doc.note("Hive takes as many from each split")))
                : table;
    }

    @Override
    public Chain shared(Rel.Shared node) {
        throw new IllegalStateException("printed code reads a source once for each branch");
    }

    @Override
    public Chain values(Rel.Values node) {
        Chain one = Chain.of(Doc.text("spark.range(1)"), List.of(), "q");
        if (node.columns().isEmpty()) {
            return one.then("drop", quoted("id"));
        }
        List<String> names = namesOf(node.columns());
        Optional<Doc> literal = PythonRows.of(node, names);
        if (literal.isPresent()) {
            // One task keeps the rows in their order, and writes one file.
            return Chain.of(literal.get(), List.of(), "q")
                    .then("coalesce", Doc.text("1"))
                    .giving(node.columns(), names);
        }
        List<Doc> rows = node.rows().stream()
                .map(row -> call(
                        "F.struct",
                        row.stream().map(value -> over(one).of(value).doc()).toList()))
                .toList();
        return one.then("select", call("F.inline", call("F.array", rows)))
                .then("toDF", names.stream().map(Chain::quoted).toList())
                .giving(node.columns(), names);
    }

    @Override
    public Chain alias(Rel.Alias node) {
        Chain rows = node.input().accept(this);
        if (node.origin() != Rel.Alias.Origin.TABLE || rows.calls().size() > 1) {
            rows = rows.renamed(Names.distinct(rows.names()));
            Doc note = node.origin() == Rel.Alias.Origin.VIEW ? Doc.note("a view whose text is HiveQL") : Doc.EMPTY;
            rows = Chain.of(query.assign(Stock.definitionName(node), rows, note), List.of(), "")
                    .giving(rows.columns(), rows.names());
        }
        return (node.broadcast() ? rows.then("hint", quoted("broadcast")) : rows).called(node.name());
    }

    @Override
    public Chain filter(Rel.Filter node) {
        Chain input = inputOf(node);
        return input.then("where", over(input).of(node.condition()).doc());
    }

    @Override
    public Chain project(Rel.Project node) {
        if (node.input() instanceof Rel.Project inner && stock.isSimple(inner) && stock.isSimple(node)) {
            Map<Column, Scalar> values = new HashMap<>();
            inner.outputs().forEach(output -> values.put(output.column(), output.value()));
            return Rels.map(node, input -> inner.input(), value -> Scalars.substituted(value, values))
                    .accept(this);
        }
        for (Named output : node.outputs()) {
            if (output.value() instanceof Scalar.Ref ref && !output.column().equals(ref.column())) {
                laterNames.putIfAbsent(ref.column(), output.column().name());
            }
        }
        Chain input = inputOf(node);
        List<String> names =
                Names.distinct(node.columns().stream().map(Column::name).toList());
        boolean changesNothing = names.equals(input.names())
                && node.outputs().stream()
                        .map(Named::value)
                        .toList()
                        .equals(input.columns().stream().map(Scalar.Ref::new).toList())
                && (stock.hasStar() || !(node.input() instanceof Rel.Alias || node.input() instanceof Rel.Filter));
        return (changesNothing ? input : input.then("select", items(input, node.outputs(), names)))
                .giving(node.columns(), names);
    }

    @Override
    public Chain aggregate(Rel.Aggregate node) {
        return new Groups(this, stock, node).over(inputOf(node), outer != null);
    }

    @Override
    public Chain join(Rel.Join node) {
        requireUncorrelated(node, "a join");
        Chain left = node.left().accept(this).qualified(outerSources());
        Set<String> taken = new HashSet<>(left.sources());
        taken.addAll(outerSources());
        Chain right = node.right().accept(this).qualified(taken);
        Chain both = left.adding(right.fields());
        Chain result = node.kind().keepsRightColumns() ? both : left;
        if (node.condition() == null && node.kind() == Rel.Join.Kind.INNER) {
            return result.then("crossJoin", right.doc());
        }
        Doc condition = over(both)
                .of(Objects.requireNonNullElse(node.condition(), Scalar.TRUE))
                .doc();
        String kind = node.kind().name().replace("_OUTER", "").toLowerCase(Locale.ROOT);
        return node.kind() == Rel.Join.Kind.INNER
                ? result.then("join", right.doc(), condition)
                : result.then("join", right.doc(), condition, quoted(kind));
    }

    @Override
    public Chain setOperation(Rel.SetOperation node) {
        requireUncorrelated(node, node.kind().name());
        boolean union = node.kind() == Rel.SetOperation.Kind.UNION;

        String method =
                switch (node.kind()) {
                    case UNION -> "union";
                    case INTERSECT -> node.all() ? "intersectAll" : "intersect";
                    case EXCEPT -> node.all() ? "exceptAll" : "subtract";
                };
        Chain result = node.inputs().get(0).accept(this);
        Doc note = node.inputs().get(0) instanceof Rel.Aggregate aggregate && aggregate.groupingId() != null
                ? Doc.note("Hive gives the grand total even of no rows")
                : Doc.EMPTY;
        for (Rel input : node.inputs().subList(1, node.inputs().size())) {
            result = result.then(method, Doc.of(note, input.accept(this).doc()));
        }
        result = result.giving(node.columns(), result.names()).renamed(Names.distinct(result.names()));
        return union && !node.all() ? result.then("distinct") : result;
    }

    @Override
    public Chain generate(Rel.Generate node) {
        Chain input = inputOf(node);
        Names spare = new Names(input.names());
        List<String> names = node.generated().stream()
                .map(column -> spare.fresh(column.name()))
                .toList();
        SparkExpr.Builtin function = (SparkExpr.Builtin) stock.expressions().of(node.function());
        Doc generator = Doc.of(
                stock.expressions().note(function),
                over(input)
                        .of(Spark.fn(function.name() + (node.outer() ? "_outer" : ""), function.args()))
                        .doc(),
                call(".alias", names.stream().map(Chain::quoted).toList()));
        Chain rows = input.fields().isEmpty()
                ? input.then("select", generator)
                : input.then("select", quoted("*"), generator);
        return rows.adding(input.giving(node.generated(), names).fields());
    }

    @Override
    public Chain transform(Rel.Transform node) {
        requireUncorrelated(node, "TRANSFORM");
        Chain input = node.input().accept(this);
        String view = query.view(input);
        Doc select = Doc.of("SELECT TRANSFORM(*) ", StockScripts.using(node), " FROM ", view);
        return Chain.of(Doc.of("spark.sql(", PythonText.block(select.asSql()), ")"), node.columns(), "q");
    }

    @Override
    public Chain distribute(Rel.Distribute node) {
        Chain input = inputOf(node);
        List<Doc> args = new ArrayList<>();
        node.reducers().ifPresent(count -> args.add(Doc.text(String.valueOf(count))));
        node.keys().forEach(key -> args.add(over(input).of(key).doc()));
        return args.isEmpty() ? input.then("hint", quoted("rebalance")) : input.then("repartition", args);
    }

    @Override
    public Chain sort(Rel.Sort node) {
        Chain input = inputOf(node);
        return input.then(
                node.total() ? "orderBy" : "sortWithinPartitions",
                node.keys().stream()
                        .map(key -> over(input).sortKey(key.map(stock.expressions()::of)))
                        .toList());
    }

    @Override
    public Chain limit(Rel.Limit node) {
        Chain input = inputOf(node);
        Doc count = Doc.text(String.valueOf(node.count()));
        return (node.offset() == 0 ? input : input.then("offset", Doc.text(String.valueOf(node.offset()))))
                .then("limit", count);
    }
}
