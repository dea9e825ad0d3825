package dev.skep.lowering.rewrite;

import dev.skep.function.Environment;
import dev.skep.lowering.cost.Estimates;
import dev.skep.lowering.cost.ScanSizes;
import dev.skep.plan.Column;
import dev.skep.plan.Named;
import dev.skep.plan.Rel;
import dev.skep.plan.Scalar;
import dev.skep.settings.QuerySettings;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the rewrites of one statement share. */
public final class Rewriting {
    private final Environment environment;
    private final @Nullable ScanSizes sizes;
    private final IdentityHashMap<Rel, Estimates> estimates = new IdentityHashMap<>();

    /** Far above the identities that analysis gives out. */
    private int lastColumn = 10_000_000;

    /** @param sizes null unless the statement is run */
    Rewriting(Environment environment, @Nullable ScanSizes sizes) {
        this.environment = environment;
        this.sizes = sizes;
    }

    Environment environment() {
        return environment;
    }

    /** A new column that holds the value. */
    Named named(Scalar value) {
        return new Named(new Column(++lastColumn, "value", value.type()), value);
    }

    /** A new column of the same name and type. */
    Column another(Column column) {
        return new Column(++lastColumn, column.name(), column.type());
    }

    Estimates estimates(Rel plan) {
        return estimates.computeIfAbsent(
                plan, first -> new Estimates(plan, Objects.requireNonNull(sizes, "only a run knows sizes")));
    }

    /** Whether the node reads enough to repay a further step in its plan. */
    boolean isLarge(Rel node, Estimates estimates) {
        return estimates.readsAtLeast(node, environment.settings().get(QuerySettings.LARGE_INPUT));
    }
}
