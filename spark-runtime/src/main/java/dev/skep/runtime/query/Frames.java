package dev.skep.runtime.query;

import dev.skep.catalog.TableDef;
import dev.skep.lowering.ExpressionLowering;
import dev.skep.lowering.rewrite.PlanLowering;
import dev.skep.lowering.rewrite.SharedSource;
import dev.skep.plan.Rel;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.query.transform.ScriptPipes;
import dev.skep.runtime.spark.rows.SharedRows;
import dev.skep.runtime.table.Connector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The DataFrames of one statement's plans. Closing it frees what they share. */
public final class Frames implements AutoCloseable {
    private final PlanLowering lowering;
    private final List<Rel> analysed;
    private final IdentityHashMap<Rel, Rel> lowered = new IdentityHashMap<>();
    private final Interpreter.Services services;
    private @Nullable SharedRows shared;

    public Frames(
            StatementContext context,
            Function<TableDef, Connector> connectors,
            ScriptPipes scripts,
            List<Rel> analysed) {
        ExpressionLowering expressions = new ExpressionLowering(context.environment());
        this.lowering = new PlanLowering(context.environment(), new TableSizes(context, expressions));
        this.analysed = analysed;
        this.services =
                new Interpreter.Services(context, expressions, connectors, new ArrayList<>(), scripts, new HashMap<>());
    }

    /** Computes a multi-table insert's source once, and keeps of it what the branches need. Call it before {@link #of}. */
    public void share(Rel analysedSource) {
        SharedSource source = new SharedSource(analysedSource);
        lowerAll(source::branch);
        Rel needed = lowering.lower(source.neededBy(services.plans()));
        services.plans().add(needed);
        shared = new SharedRows(Interpreter.frameOf(needed, services, Set.of()));
        services.computed().put(source.standIn(), shared.frame());
    }

    /** @param plan one of the statement's analysed plans */
    public Dataset<Row> of(Rel plan) {
        if (lowered.isEmpty()) {
            lowerAll(UnaryOperator.identity());
        }
        return Interpreter.frameOf(Objects.requireNonNull(lowered.get(plan)), services, Set.of());
    }

    private void lowerAll(UnaryOperator<Rel> prepare) {
        for (Rel plan : analysed) {
            Rel result = lowering.lower(prepare.apply(plan));
            lowered.put(plan, result);
            services.plans().add(result);
        }
    }

    @Override
    public void close() {
        if (shared != null) {
            shared.close();
        }
    }
}
