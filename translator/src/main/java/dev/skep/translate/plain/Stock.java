package dev.skep.translate.plain;

import dev.skep.catalog.TableName;
import dev.skep.dryrun.Step;
import dev.skep.lowering.rewrite.PlanLowering;
import dev.skep.plan.Column;
import dev.skep.plan.Form;
import dev.skep.plan.Frame;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.translate.text.SqlText;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.CharType;
import dev.skep.types.HiveType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One statement's way from analysed plans to ones that a printer can take as they are. */
public final class Stock {

    private final Step step;
    private final StockTables tables;
    private final Set<RuntimeNeed> needs;
    private final PlanLowering lowering;
    private final StockExpressions expressions;

    /** @param needs receives what the statement's code depends on */
    public Stock(Step step, StockTables tables, boolean withRuntime, Set<RuntimeNeed> needs) {
        this.step = step;
        this.tables = tables;
        this.needs = needs;
        this.lowering = new PlanLowering(step.environment().printed());
        this.expressions = new StockExpressions(step, withRuntime, needs);
    }

    /** @throws NeedsRuntime if stock Spark would read one of the plan's tables differently */
    public Rel plan(Rel analysed) {
        Rel lowered = lowering.lower(analysed);
        return new StockPlan(tables, step.environment().settings(), needs, lowered).rewrite(lowered);
    }

    /** As {@link #plan}, for rows that go to the user. */
    public Rel result(Rel analysed) {
        Rel plan = plan(analysed);
        List<Named> outputs = new ArrayList<>();
        for (Column column : plan.columns()) {
            HiveType type = column.type();
            if (type.contains(HiveType.UnionType.class::isInstance)
                    || type == Primitive.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
                throw new NeedsRuntime("Spark cannot show a value of type " + type);
            } else if (!castsAsHivePrints(type)) {
                needs.add(RuntimeNeed.HIVE_LAYOUT);
            }
            outputs.add(
                    type instanceof CharType
                            ? new Named(
                                    new Column(-column.id(), column.name(), type),
                                    Form.PADDED.apply(new Scalar.Ref(column), type))
                            : Named.of(column));
        }
        return outputs.stream().allMatch(output -> output.value() instanceof Scalar.Ref)
                ? plan
                : new Rel.Project(plan, outputs);
    }

    public SparkVersion spark() {
        return step.environment().spark();
    }

    public StockExpressions expressions() {
        return expressions;
    }

    public boolean isDeterministic(Scalar value) {
        return Scalars.isDeterministic(value);
    }

    /** Whether the value can be repeated, or moved to another clause. */
    public boolean isSimple(Scalar value) {
        return isDeterministic(value)
                && !Scalars.any(value, part -> part instanceof Scalar.Over || part instanceof Scalar.Subquery);
    }

    public boolean isSimple(Rel node) {
        return Rels.scalars(node).stream().allMatch(this::isSimple);
    }

    /** Whether the statement selects {@code *} anywhere. Otherwise a full list of columns stays a list. */
    public boolean hasStar() {
        return step.wording().hasStar();
    }

    /** The name in SQL, with its database unless that is the current one and the statement does not mention it. */
    public String table(TableName name) {
        boolean mentioned = step.wording().databases().contains(name.database());
        return mentioned || !name.database().equals(step.environment().database())
                ? qualified(name)
                : SqlText.name(name.table());
    }

    public static String qualified(TableName name) {
        return SqlText.name(name.database()) + "." + SqlText.name(name.table());
    }

    /** The name of the CTE or view that a source expands, without its database. */
    public static String definitionName(Rel.Alias source) {
        String name = Objects.requireNonNullElse(source.definition(), source.name());
        return source.origin() == Rel.Alias.Origin.VIEW ? name.substring(name.indexOf('.') + 1) : name;
    }

    /** The frame, unless it is the one that Spark assumes. */
    public static Optional<Frame> explicitFrame(SparkExpr.Over window) {
        Frame assumed = window.orderBy().isEmpty() ? Frame.WHOLE_PARTITION : Frame.UP_TO_PEERS;
        return Optional.ofNullable(window.frame()).filter(frame -> !frame.equals(assumed));
    }

    /** "rollup" or "cube" if the node's grouping sets are one. */
    public static Optional<String> shorthand(Rel.Aggregate node) {
        int count = node.keys().size();
        Set<Set<Integer>> sets = node.groupingSets().stream().map(Set::copyOf).collect(Collectors.toSet());
        if (sets.size() != node.groupingSets().size()) {
            return Optional.empty();
        } else if (sets.size() == count + 1
                && sets.stream().allMatch(set -> set.stream().allMatch(key -> key < set.size()))) {
            return Optional.of("rollup");
        }
        return count < Integer.SIZE - 1 && sets.size() == 1 << count ? Optional.of("cube") : Optional.empty();
    }

    /** Spark gives a small decimal of more than six places an exponent. */
    private static boolean castsAsHivePrints(HiveType type) {
        return type instanceof HiveType.DecimalType decimal
                ? decimal.scale() <= 6
                : !type.isComplex() && type != Primitive.INTERVAL_YEAR_MONTH && type != Primitive.INTERVAL_DAY_TIME;
    }
}
