package dev.skep.check;

import static dev.skep.plan.spark.Spark.cast;

import dev.skep.analysis.Observer;
import dev.skep.analysis.ddl.Serdes;
import dev.skep.ast.OrderKey;
import dev.skep.ast.Query;
import dev.skep.ast.Relation;
import dev.skep.ast.Select;
import dev.skep.bound.Bound;
import dev.skep.bound.OnTable;
import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.TableDef;
import dev.skep.diagnostic.Span;
import dev.skep.dialect.Behavior;
import dev.skep.dryrun.Step;
import dev.skep.function.Casts;
import dev.skep.function.Constants;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.plan.Sample;
import dev.skep.plan.Scalar;
import dev.skep.plan.Scalars;
import dev.skep.plan.SortKey;
import dev.skep.plan.Trait;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.DecimalType;
import dev.skep.types.HiveType.Primitive;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Watches a statement's analysis for each {@link Behavior} that the newest Hive does not have. */
final class VersionChanges implements Observer {
    private record Seen(Behavior behavior, Span span) {}

    private final Set<Seen> seen = new LinkedHashSet<>();

    void startStatement() {
        seen.clear();
    }

    List<Finding> in(Step step) {
        inStatement(step.bound());
        Settings settings = step.environment().settings();
        // A script that has made the setting itself keeps it under any version.
        return seen.stream()
                .filter(each -> settings.has(each.behavior())
                        && each.behavior().settingKey().flatMap(settings::get).isEmpty())
                .map(each -> Finding.at(
                        step.statement().place(each.span()),
                        Finding.Kind.CHANGES_IN_HIVE_4,
                        each.behavior().name(),
                        each.behavior().change(),
                        each.behavior()
                                .settingKey()
                                .map(key -> "SET %s=%s; keeps the answer"
                                        .formatted(key, each.behavior().settingValue()))
                                .orElse(null)))
                .toList();
    }

    private void inStatement(Bound bound) {
        if (bound instanceof Bound.Select select) {
            note(
                    Set.copyOf(select.header()).size() < select.header().size(),
                    Behavior.HEADERS_REPEAT_NAMES,
                    Span.STATEMENT);
            note(
                    select.header().stream().anyMatch(name -> name.matches("_u\\d+\\..*")),
                    Behavior.HEADERS_NAME_UNIONS,
                    Span.STATEMENT);
            note(
                    select.plan().columns().stream()
                            .flatMap(column -> Constants.decimalIn(select.plan(), column).stream())
                            .anyMatch(VersionChanges::mayEndInZero),
                    Behavior.CONSTANTS_PRINT_TRIMMED,
                    Span.STATEMENT);
        } else if (bound instanceof OnTable.Create create) {
            note(
                    create.table().storage().buckets() != null && create.table().bucketingVersion() == 1,
                    Behavior.FIRST_BUCKET_HASH,
                    Span.STATEMENT);
        } else if (bound instanceof OnTable.Alter alter) {
            List<String> before = names(alter.table());
            note(
                    is(alter.table(), FileFormat.ORC)
                            && !names(alter.changed()).stream()
                                    .limit(before.size())
                                    .toList()
                                    .equals(before),
                    Behavior.ORC_COLUMNS_BY_NAME,
                    Span.STATEMENT);
        }
    }

    @Override
    public void call(FunctionDef function, Invocation given, Scalar bound) {
        function.remarksOn(given, bound.type(), Behavior.class).forEach(behavior -> note(true, behavior, given.span()));
        List<Scalar> converted = Scalars.children(bound);
        for (int i = 0; converted.size() == given.args().size() && i < converted.size(); i++) {
            cast(given.arg(i), converted.get(i).type(), given.span());
        }
    }

    @Override
    public void stored(Scalar value, HiveType type, Span span) {
        cast(value, type, span);
    }

    @Override
    public void cast(Scalar operand, HiveType to, Span span) {
        HiveType from = operand.type();
        boolean ofTime = from.isDateTime() && to.isNumeric();
        boolean toTime = from.isNumeric() && to == Primitive.TIMESTAMP;
        note((ofTime && !(to instanceof DecimalType)) || toTime, Behavior.TIMES_CONVERT_TO_NUMBERS, span);
        note(ofTime || toTime, Behavior.TIMES_IN_JVM_ZONE, span);
        note(ofTime && !(to instanceof DecimalType), Behavior.EPOCH_IN_UTC, span);
        note(ofTime && to.isIntegral() && to != Primitive.BIGINT, Behavior.EPOCH_WRAPS, span);
        note(ofTime && to.isFloating(), Behavior.EPOCH_KEEPS_FRACTION, span);
        // A constant that every dialect converts alike is converted at once.
        if (Casts.to(operand, to) instanceof Scalar.Cast) {
            note(
                    from instanceof DecimalType decimal && decimal.scale() > 0 && to.isText(),
                    Behavior.DECIMAL_TEXT_IS_TRIMMED,
                    span);
            note(from.isText() && to == Primitive.BOOLEAN, Behavior.ANY_TEXT_IS_TRUE, span);
            note(from.isText() && to.isIntegral(), Behavior.PADDED_INTEGERS_ARE_NULL, span);
            note(from.isText() && to.isDateTime(), Behavior.LENIENT_TIME_TEXT, span);
            note(from.isText() && to.isDateTime(), Behavior.JDBC_TIME_TEXT, span);
        }
    }

    @Override
    public void followed(Behavior behavior, Span span) {
        note(true, behavior, span);
    }

    @Override
    public void sortKey(OrderKey written, SortKey<Scalar> typed) {
        boolean neverNull = typed.key() instanceof Scalar.Constant || Scalars.calls(typed.key(), Trait.NEVER_NULL);
        note(
                written.nullsFirst() == null && !neverNull,
                Behavior.NULLS_FIRST,
                written.key().span());
    }

    @Override
    public void table(Relation.Table written, TableDef table) {
        note(
                is(table, FileFormat.PARQUET)
                        && table.dataColumns().stream()
                                .anyMatch(column -> column.type().contains(Primitive.TIMESTAMP::equals)),
                Behavior.FOREIGN_PARQUET_TIMES_SHIFT,
                written.name().span());
        if (written.sample() != null) {
            note(
                    written.sample().sample() instanceof Sample.Bucket && table.bucketingVersion() == 1,
                    Behavior.FIRST_BUCKET_HASH,
                    written.sample().span());
        }
    }

    @Override
    public void block(Select select, Query.Ordering ordering) {
        Select.GroupBy groupBy = select.groupBy();
        if (groupBy != null) {
            note(SparkSqlDifferences.hasGrandTotal(groupBy), Behavior.NO_TOTAL_OF_NO_ROWS, groupBy.span());
        }
    }

    private static boolean mayEndInZero(Scalar decimal) {
        return !(decimal instanceof Scalar.Constant constant)
                || String.valueOf(constant.value()).endsWith("0");
    }

    private static boolean is(TableDef table, FileFormat format) {
        return Serdes.is(table.storage().format(), format);
    }

    private static List<String> names(TableDef table) {
        return table.dataColumns().stream().map(ColumnDef::name).toList();
    }

    private void note(boolean applies, Behavior behavior, Span span) {
        if (applies) {
            seen.add(new Seen(behavior, span));
        }
    }
}
