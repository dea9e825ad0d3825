package dev.skep.runtime.session;

import dev.skep.analysis.Observer;
import dev.skep.analysis.statement.Binder;
import dev.skep.analysis.statement.ParsedStatement;
import dev.skep.bound.Bound;
import dev.skep.bound.OnDatabase;
import dev.skep.bound.OnFunction;
import dev.skep.bound.OnTable;
import dev.skep.bound.Show;
import dev.skep.diagnostic.Secrets;
import dev.skep.dialect.Behavior;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.runtime.context.Outcome;
import dev.skep.runtime.ddl.DdlRunner;
import dev.skep.runtime.query.ConstantScales;
import dev.skep.runtime.query.Frames;
import dev.skep.runtime.query.transform.ScriptPipes;
import dev.skep.runtime.spark.Executions;
import dev.skep.runtime.table.connect.Connectors;
import dev.skep.runtime.table.write.TableExport;
import dev.skep.runtime.table.write.TableImport;
import dev.skep.types.HiveType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Takes one HiveQL statement from its text to its outcome. */
final class StatementRunner implements DdlRunner.Host {
    private final Session session;
    private final ParsedStatement statement;
    private final Binder binder;
    private final Connectors connectors;

    /** @throws SkepException if the text does not parse */
    StatementRunner(Session session, String text) {
        this.session = session;
        this.connectors = new Connectors(session);
        this.statement = new ParsedStatement(text);
        session.settleDialect();
        this.binder = new Binder(
                new SessionCatalog(session),
                session.guard().around(session.functions()),
                session.environment(),
                Observer.NONE);
    }

    Outcome run(Console console) {
        console.parsed(statement.hasRows());
        session.guard().check(statement.mentions(session.environment().database()));
        return session.supervisor().run(binder.bind(statement), session, this::execute);
    }

    private Outcome execute(Bound bound) {
        if (bound instanceof Bound.Select select) {
            return select(select);
        } else if (bound instanceof Bound.Insert insert) {
            return insert(insert);
        } else if (bound instanceof Bound.Explain explain) {
            return explain(explain);
        } else if (bound instanceof OnTable change) {
            return new DdlRunner(session, this).run(change);
        } else if (bound instanceof OnDatabase change) {
            return new DdlRunner(session, this).run(change);
        } else if (bound instanceof Show inquiry) {
            return new DdlRunner(session, this).answer(inquiry);
        } else if (bound instanceof OnFunction change) {
            return session.functions().run(change);
        } else if (bound instanceof Bound.Load load) {
            connectors.of(load.table()).load(load);
        } else if (bound instanceof Bound.Export export) {
            new TableExport(session, export).run();
        } else if (bound instanceof Bound.Import imported) {
            TableImport planned = new TableImport(session, imported);
            session.guard().check(planned.mentions());
            planned.run();
        } else if (!(bound instanceof Bound.Nothing)) {
            throw new IllegalStateException(
                    "nothing executes " + bound.getClass().getName());
        }
        return Outcome.DONE;
    }

    private Outcome select(Bound.Select selection) {
        Rel plan = session.settings().has(Behavior.CONSTANTS_PRINT_TRIMMED)
                ? ConstantScales.trimmed(selection.plan(), session)
                : selection.plan();
        List<Column> columns = plan.columns();
        List<HiveType.Field> header = IntStream.range(0, columns.size())
                .mapToObj(i -> new HiveType.Field(
                        selection.header().get(i), columns.get(i).type()))
                .toList();
        return new Outcome.Rows(header, frame(plan));
    }

    private Outcome insert(Bound.Insert insertion) {
        insertion.writes().forEach(session.guard()::check);
        try (Frames frames = frames(insertion.plans(), false)) {
            connectors.write(insertion.writes(), () -> {
                if (insertion.source() != null) {
                    frames.share(insertion.source());
                }
                List<Dataset<Row>> rows = insertion.writes().stream()
                        .map(write -> frames.of(write.rows()))
                        .toList();
                return SideBySide.started(insertion.writes(), rows, session.settings());
            });
        }
        return Outcome.DONE;
    }

    private Outcome explain(Bound.Explain node) {
        List<Rel> plans = node.explained();
        Frames frames = frames(plans, true);
        List<String> lines = plans.stream()
                .map(plan -> Executions.explain(frames.of(plan), node.extended()))
                .flatMap(explained -> Secrets.blankedIn(explained).strip().lines())
                .toList();
        return Outcome.Listing.ofLines(
                "Explain", plans.isEmpty() ? List.of("This statement runs no Spark query.") : lines);
    }

    @Override
    public Bound bindAgain() {
        return binder.bind(statement);
    }

    @Override
    public Dataset<Row> frame(Rel plan) {
        return frames(List.of(plan), false).of(plan);
    }

    @Override
    public void useDatabase(String name) {
        session.useDatabase(name);
    }

    private Frames frames(List<Rel> plans, boolean explaining) {
        plans.forEach(session.guard()::check);
        return new Frames(session, connectors::of, new ScriptPipes(session, session.resources(), explaining), plans);
    }
}
