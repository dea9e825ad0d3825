package dev.skep.analysis.statement;

import dev.skep.analysis.Analyzer;
import dev.skep.analysis.Observer;
import dev.skep.analysis.ddl.ColumnRules;
import dev.skep.analysis.ddl.IcebergTables;
import dev.skep.analysis.ddl.Tables;
import dev.skep.ast.Ddl;
import dev.skep.ast.FunctionStatement;
import dev.skep.ast.Inquiry;
import dev.skep.ast.OnMaterializedView;
import dev.skep.ast.RowChange;
import dev.skep.ast.Statement;
import dev.skep.ast.Transfer;
import dev.skep.bound.Bound;
import dev.skep.bound.OnDatabase;
import dev.skep.bound.OnTable;
import dev.skep.bound.PartitionClause;
import dev.skep.bound.Word;
import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.function.Environment;
import dev.skep.function.Functions;
import dev.skep.plan.Rel;
import java.util.List;
import java.util.Locale;

/** The one way from a parsed statement to a {@link Bound} one, for running, checking and translating alike. */
public final class Binder {

    private final Analyzer analyzer;
    private final Binding binding;

    public Binder(StatementCatalog catalog, Functions functions, Environment environment, Observer observer) {

        this.analyzer = new Analyzer(catalog, functions, environment, observer);
        this.binding = new Binding(catalog, analyzer, environment);
    }

    /** @throws SkepException at the statement's first mistake */
    public Bound bind(ParsedStatement statement) {
        return statement.tree().accept(new Statement.Visitor<>() {
            @Override
            public Bound read(Statement.Read node) {
                return analyzer.select(node.query());
            }

            @Override
            public Bound insert(Statement.Insert node) {
                return analyzer.insert(node);
            }

            @Override
            public Bound change(RowChange node) {
                return analyzer.change(node);
            }

            @Override
            public Bound explain(Statement.Explain node) {
                return new Bound.Explain(
                        plansOf(node.statement()), node.statement() instanceof Statement.Read, node.extended());
            }

            @Override
            public Bound load(Statement.Load node) {
                return bindLoad(node);
            }

            @Override
            public Bound function(FunctionStatement node) {
                return new FunctionBinder(binding).bind(node);
            }

            @Override
            public Bound ddl(Ddl node) {
                return bindDdl(node, statement.text());
            }
        });
    }

    private List<Rel> plansOf(Statement statement) {
        if (statement instanceof Statement.Read read) {
            return analyzer.select(read.query()).plans();
        } else if (statement instanceof Statement.Insert insert) {
            return analyzer.insert(insert).plans();
        } else if (statement instanceof RowChange change) {
            return analyzer.change(change).plans();
        } else if (statement instanceof Ddl.CreateTable create && create.query() != null) {
            return List.of(analyzer.query(create.query()));
        }
        return List.of();
    }

    private Bound bindLoad(Statement.Load load) {
        TableDef table = analyzer.table(load.table());
        TableKind.requireNoMaterializedView(table, load.table().span());
        PartitionClause partition = binding.partitions(load.partition(), table);
        List<String> leading = ColumnDef.names(table.partitionColumns())
                .subList(0, partition.values().size());
        if (!partition.values().keySet().containsAll(leading)) {
            throw new SkepException(
                    Code.INVALID_TARGET,
                    partition.span(),
                    "a partition column without a value cannot come before one with a value");
        }
        return new Bound.Load(load.path(), load.local(), load.overwrite(), table, partition, load.pathSpan());
    }

    private Bound bindDdl(Ddl statement, String text) {
        if (statement instanceof Inquiry inquiry) {
            return new InquiryBinder(binding).bind(inquiry);
        } else if (statement instanceof Ddl.OnDatabase database) {
            return bindDatabase(database);
        } else if (statement instanceof Ddl.CreateTable create) {
            return new CreateBinder(binding).table(create);
        } else if (statement instanceof Ddl.CreateView create) {
            return new CreateBinder(binding).view(create, text);
        } else if (statement instanceof Ddl.Alter alter) {
            return new AlterBinder(binding, alter).bind();
        } else if (statement instanceof Ddl.Drop drop) {
            return bindDrop(drop);
        } else if (statement instanceof OnMaterializedView view) {
            return new MaterializedViewBinder(binding).bind(view, text);
        } else if (statement instanceof Transfer transfer) {
            return new TransferBinder(binding).bind(transfer);
        } else if (statement instanceof Ddl.Truncate truncate) {
            return bindTruncate(truncate);
        } else if (statement instanceof Ddl.Repair repair) {
            Span span = repair.name().span();
            return new OnTable.Repair(
                    Binding.withFiles(binding.stored(repair.name()), span), repair.add(), repair.drop(), span);
        }
        return bindAnalyze((Ddl.Analyze) statement);
    }

    private static Bound bindDatabase(Ddl.OnDatabase statement) {
        Word name = Binding.word(statement.database());
        if (statement instanceof Ddl.CreateDatabase create) {
            Tables.checkName(name.text(), name.span());
            return new OnDatabase.Create(
                    name,
                    create.ifNotExists(),
                    create.comment(),
                    Binding.optional(create.location()),
                    create.properties());
        } else if (statement instanceof Ddl.AlterDatabase alter) {
            return new OnDatabase.Alter(name, alter.properties(), Binding.optional(alter.location()), alter.owner());
        } else if (statement instanceof Ddl.DropDatabase drop) {
            return new OnDatabase.Drop(name, drop.ifExists(), drop.cascade());
        }
        return new OnDatabase.Use(name);
    }

    private Bound bindDrop(Ddl.Drop drop) {
        Span span = drop.name().span();
        TableDef table = binding.existing(drop.name()).orElse(null);
        if (table == null && binding.catalog().isCertain() && binding.mustExist(drop.ifExists())) {
            throw binding.unknown(drop.name());
        } else if (table == null || Binding.noun(table).equals(drop.view() ? "view" : "table")) {
            return new OnTable.Drop(binding.name(drop.name()), table, drop.view(), drop.purge(), span);
        } else if (drop.ifExists()) {
            return new Bound.Nothing(
                    "%s is no %s, so Hive drops nothing".formatted(table.name(), drop.view() ? "view" : "table"));
        }
        throw new SkepException(Code.INVALID_TARGET, span, table.name() + " is a " + Binding.noun(table))
                .withHint("use DROP " + Binding.noun(table).toUpperCase(Locale.ROOT));
    }

    private Bound bindTruncate(Ddl.Truncate truncate) {
        Span span = truncate.name().span();
        if (TableKind.of(binding.stored(truncate.name())) instanceof TableKind.Iceberg) {
            // It deletes no file, so an external table needs no FORCE.
            TableDef table = IcebergTables.forClause(binding.table(truncate.name()), truncate.partition());
            return new OnTable.Truncate(table, binding.partitions(truncate.partition(), table), span);
        }
        TableDef table = binding.stored(truncate.name());
        if (!(TableKind.of(table) instanceof TableKind.Transactional)) {
            Binding.withFiles(table, span);
        }
        TableKind.requireNoMaterializedView(table, span);
        if (!table.ownsFiles() && !truncate.force()) {
            throw new SkepException(
                            Code.INVALID_TARGET,
                            span,
                            table.name() + " is external, so its files are not its own to delete")
                    .withHint("add FORCE to delete them all the same");
        }
        return new OnTable.Truncate(table, binding.partitions(truncate.partition(), table), span);
    }

    private Bound bindAnalyze(Ddl.Analyze analyze) {
        Span span = analyze.name().span();
        TableDef table = binding.table(analyze.name());
        if (!(TableKind.of(table) instanceof TableKind.Transactional)) {
            TableKind.require(table, TableKind.Capability.FILES, span);
        }
        List<ColumnDef> columns = analyze.columns() == null ? List.of() : table.dataColumns();
        if (analyze.columns() != null && !analyze.columns().isEmpty()) {
            binding.catalog().requireColumns(table);
            columns = analyze.columns().stream()
                    .map(name -> table.dataColumns().get(ColumnRules.position(name, table.dataColumns())))
                    .distinct()
                    .toList();
        }
        return new OnTable.Analyze(
                table, binding.partitions(analyze.partition(), table), analyze.countRows(), columns, span);
    }
}
