package dev.skep.translate.python;

import static dev.skep.translate.python.PythonFunctions.call;

import dev.skep.plan.Column;
import dev.skep.plan.Frame;
import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import dev.skep.plan.SortKey;
import dev.skep.plan.spark.Spark;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.translate.plain.Stock;
import dev.skep.translate.plain.StockExpressions;
import dev.skep.translate.text.Doc;
import dev.skep.translate.text.PythonText;
import dev.skep.translate.text.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Prints lowered expressions as Columns.
 *
 * @param subqueries gives the variable that holds a subquery's DataFrame
 */
record PythonExpressions(
        StockExpressions stock, SparkVersion spark, Function<Column, Doc> columns, Function<Rel, Doc> subqueries)
        implements SparkExpr.Visitor<Term> {
    private static final int COMPARISON = 1;
    private static final int UNARY = 6;
    private static final Map<String, Integer> ARITHMETIC = Map.of("+", 4, "-", 4, "*", 5, "/", 5, "%", 5);
    private static final Set<String> COMPARISONS = Set.of("=", "!=", "<", "<=", ">", ">=");

    private static final Map<String, String> METHODS = Map.of(
            "isnull", "isNull",
            "isnotnull", "isNotNull",
            "<=>", "eqNullSafe",
            "in", "isin",
            "between", "between",
            "&", "bitwiseAND",
            "|", "bitwiseOR",
            "^", "bitwiseXOR");

    Term of(Scalar value) {
        return of(stock.of(value));
    }

    Term of(SparkExpr expression) {
        return expression.accept(this).after(stock.note(expression));
    }

    Doc sortKey(SortKey<SparkExpr> key) {
        if (key.nullsFirst() == key.ascending()) {
            return key.ascending()
                    ? of(key.key()).doc()
                    : method(key.key(), "desc").doc();
        }
        String name = key.ascending() ? "asc_nulls_last" : "desc_nulls_first";
        return Doc.of(method(key.key(), name).doc(), StockExpressions.nullOrder(key));
    }

    private Term method(SparkExpr subject, String name, Doc... args) {
        return Term.atom(of(subject).atLeast(Term.ATOM), call("." + name, args));
    }

    /** Beside a Column, a literal needs no F.lit. */
    private Term operand(SparkExpr value) {
        return PythonFunctions.value(value).map(Term::atom).orElseGet(() -> of(value));
    }

    @Override
    public Term literal(SparkExpr.Literal node) {
        return Term.atom(PythonText.literal(node.value(), node.type()));
    }

    @Override
    public Term ref(SparkExpr.Ref node) {
        return Term.atom(columns.apply(node.column()));
    }

    @Override
    public Term cast(SparkExpr.Cast node) {
        return Term.atom(of(node.operand()).atLeast(Term.ATOM), ".cast(", PythonText.type(node.type()), ")");
    }

    @Override
    public Term builtin(SparkExpr.Builtin node) {
        String name = node.name();
        List<SparkExpr> args = node.args();
        if (ARITHMETIC.containsKey(name) && args.size() == 2) {
            return Term.infix(name, ARITHMETIC.get(name), List.of(of(args.get(0)), operand(args.get(1))));
        } else if (COMPARISONS.contains(name)) {
            String operator = name.equals("=") ? " == " : " " + name + " ";
            return new Term(
                    Doc.of(
                            of(args.get(0)).atLeast(4),
                            operator,
                            operand(args.get(1)).atLeast(4)),
                    COMPARISON);
        } else if (METHODS.containsKey(name)) {
            return method(
                    args.get(0),
                    METHODS.get(name),
                    args.stream().skip(1).map(arg -> operand(arg).doc()).toArray(Doc[]::new));
        } else if (name.matches("r?like")
                && args.size() == 2
                && PythonFunctions.value(args.get(1)).isPresent()) {
            return method(args.get(0), name, operand(args.get(1)).doc());
        }
        return switch (name) {
            case "and", "or" ->
                Term.infix(
                        name.equals("and") ? "&" : "|",
                        2,
                        args.stream()
                                .map(arg -> Term.atom(of(arg).atLeast(UNARY)))
                                .toList());
            case "not", "negative" ->
                new Term(Doc.of(name.equals("not") ? "~" : "-", of(args.get(0)).atLeast(Term.ATOM)), UNARY);
            case Spark.PARAMETER -> Term.atom(String.valueOf(((SparkExpr.Literal) args.get(0)).value()));
            case Spark.LAMBDA -> {
                List<Doc> parameters =
                        args.stream().skip(1).map(arg -> of(arg).doc()).toList();
                yield Term.atom(
                        "lambda ",
                        Doc.group(Doc.commas(parameters)),
                        ": ",
                        of(args.get(0)).doc());
            }
            case "~" -> Term.atom(call("F.bitwise_not", of(args.get(0)).doc()));
            case "if" -> of(Spark.when(args.get(0), args.get(1), args.get(2)));
            default -> Term.atom(PythonFunctions.call(node, spark, arg -> of(arg).doc()));
        };
    }

    @Override
    public Term when(SparkExpr.When node) {
        List<Doc> calls = new ArrayList<>();
        node.branches()
                .forEach(branch -> calls.add(call(
                        ".when",
                        of(branch.condition()).doc(),
                        operand(branch.value()).doc())));
        if (node.otherwise() != null) {
            calls.add(call(".otherwise", operand(node.otherwise()).doc()));
        }
        return Term.atom(Doc.group("F", Doc.join(Doc.SOFT_LINE, calls)));
    }

    @Override
    public Term field(SparkExpr.Field node) {
        return Term.atom(of(node.operand()).atLeast(Term.ATOM), "[", PythonText.string(node.name()), "]");
    }

    @Override
    public Term runtime(SparkExpr.RuntimeCall node) {
        throw new IllegalStateException("a runtime call was left in printed code: " + node.name());
    }

    @Override
    public Term aggregate(SparkExpr.Aggregate node) {
        SparkExpr.Builtin function = (SparkExpr.Builtin) node.function();
        if (!node.distinct() || function.name().matches("min|max")) {
            return function.equals(Spark.fn("count", Spark.lit(1))) ? Term.atom("F.count(\"*\")") : builtin(function);
        } else if (!function.name().matches("count|sum")) {
            throw new OnlyInSql(function.name() + " with DISTINCT");
        }
        return Term.atom(call(
                "F." + function.name() + "_distinct",
                function.args().stream().map(arg -> of(arg).doc()).toList()));
    }

    @Override
    public Term over(SparkExpr.Over node) {
        List<Doc> calls = new ArrayList<>();
        if (!node.partitionBy().isEmpty() || node.orderBy().isEmpty()) {
            calls.add(call(
                    ".partitionBy",
                    node.partitionBy().stream().map(key -> of(key).doc()).toList()));
        }
        if (!node.orderBy().isEmpty()) {
            calls.add(
                    call(".orderBy", node.orderBy().stream().map(this::sortKey).toList()));
        }
        Stock.explicitFrame(node)
                .ifPresent(frame -> calls.add(call(
                        frame.unit() == Frame.Unit.ROWS ? ".rowsBetween" : ".rangeBetween",
                        bound(frame.start()),
                        bound(frame.end()))));
        return method(node.function(), "over", Doc.group("Window", Doc.join(Doc.SOFT_LINE, calls)));
    }

    private static Doc bound(long offset) {
        if (offset == Long.MIN_VALUE || offset == Long.MAX_VALUE) {
            return Doc.text(offset < 0 ? "Window.unboundedPreceding" : "Window.unboundedFollowing");
        }
        return Doc.text(offset == 0 ? "Window.currentRow" : String.valueOf(offset));
    }

    @Override
    public Term subquery(SparkExpr.Subquery node) {
        Doc query = subqueries.apply(node.query());
        List<SparkExpr> operands = node.operands();
        return switch (node.kind()) {
            case VALUE -> Term.atom(query, ".scalar()");
            case EXISTS -> Term.atom(query, ".exists()");
            case IN -> method(operands.size() == 1 ? operands.get(0) : Spark.fn("struct", operands), "isin", query);
        };
    }
}
