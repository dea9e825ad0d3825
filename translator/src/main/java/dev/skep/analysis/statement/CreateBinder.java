package dev.skep.analysis.statement;

import dev.skep.analysis.Analyzer;
import dev.skep.analysis.ddl.Formats;
import dev.skep.analysis.ddl.IcebergTables;
import dev.skep.analysis.ddl.Tables;
import dev.skep.analysis.ddl.TransactionalRules;
import dev.skep.analysis.ddl.Views;
import dev.skep.ast.Ddl;
import dev.skep.ast.QualifiedName;
import dev.skep.ast.TableParts;
import dev.skep.bound.Bound;
import dev.skep.bound.OnTable;
import dev.skep.catalog.ColumnDef;
import dev.skep.catalog.FileFormat;
import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.function.Environment;
import dev.skep.plan.Rel;
import dev.skep.plan.Rels;
import dev.skep.plan.Write;
import java.util.List;
import java.util.Optional;

/** CREATE TABLE and CREATE VIEW. */
record CreateBinder(Binding binding) {

    Bound table(Ddl.CreateTable statement) {
        StatementCatalog catalog = binding.catalog();
        Environment environment = binding.environment();
        TableDef existing = existing(statement.name())
                .filter(found -> !Binding.mayHide(statement.temporary(), found))
                .orElse(null);
        if (existing != null && catalog.isCertain()) {
            return inTheWay(statement.name(), existing, statement.ifNotExists());
        }
        TableDef kept = statement.ifNotExists() ? existing : null;
        if (statement.query() != null) {
            Write rows = binding.analyzer()
                    .create(
                            statement.query(),
                            selected -> catalog.withSerdeColumns(
                                    completed(statement, Tables.fromQuery(statement, selected, environment))));
            return new OnTable.Create(((Write.Table) rows.target()).table(), statement.ifNotExists(), rows, kept);
        }
        TableDef table = completed(
                statement,
                statement.like() == null
                        ? declared(statement)
                        : Tables.like(statement, model(statement.like()), environment));
        if (!statement.constraints().isEmpty()) {
            binding.analyzer()
                    .checkConstraints(table, statement.constraints().get(0).span());
        }
        return new OnTable.Create(table, statement.ifNotExists(), null, kept);
    }

    /** @param text the statement, which its spans point into */
    Bound view(Ddl.CreateView statement, String text) {
        OnTable.CreateView.Mode mode =
                OnTable.CreateView.Mode.valueOf(statement.mode().name());
        boolean replaces = mode == OnTable.CreateView.Mode.ALTER || mode == OnTable.CreateView.Mode.OR_REPLACE;
        TableDef existing = mode == OnTable.CreateView.Mode.ALTER
                ? binding.stored(statement.name())
                : existing(statement.name()).orElse(null);
        if (existing != null && binding.catalog().isCertain() && !(replaces && existing.kind() == TableDef.Kind.VIEW)) {
            return inTheWay(statement.name(), existing, mode == OnTable.CreateView.Mode.IF_NOT_EXISTS);
        }
        Analyzer.ExpandedView expanded = binding.analyzer().view(statement, text);
        for (Rel node : Rels.all(expanded.plan())) {
            if (node instanceof Rel.Scan scan && scan.table().name().isCallersView()) {
                throw new SkepException(
                        Code.INVALID_DEFINITION,
                        "a view would outlive Spark's temporary view "
                                + scan.table().name().table());
            }
        }
        Span span = statement.query().span();
        TableDef view = Views.define(
                statement,
                expanded.plan(),
                text.substring(span.start(), span.end()),
                expanded.text(),
                replaces ? existing : null,
                binding.environment());
        return new OnTable.CreateView(
                view, mode, expanded.plan(), !statement.columns().isEmpty(), statement.properties(), existing);
    }

    Optional<TableDef> existing(QualifiedName written) {
        String database = binding.name(written).database();
        if (!database.equals("default")) {
            binding.catalog().requireDatabase(database, written.span());
        }
        return binding.existing(written);
    }

    private TableDef model(QualifiedName written) {
        TableDef model = binding.catalog().table(binding.name(written)).orElseThrow(() -> binding.unknown(written));
        if (TableKind.of(model) instanceof TableKind.Iceberg) {
            throw SkepException.unsupported(written.span(), "CREATE TABLE LIKE an Iceberg table")
                    .withHint("start from what SHOW CREATE TABLE prints");
        }
        return model;
    }

    static Bound inTheWay(QualifiedName written, TableDef existing, boolean ifNotExists) {
        if (!ifNotExists) {
            throw Binding.taken(written, existing);
        }
        return new Bound.Nothing(existing.name() + " exists already");
    }

    private TableDef declared(Ddl.CreateTable statement) {
        TableParts.ModelFile model = statement.likeFile();
        if (model == null) {
            return Tables.declared(statement, binding.catalog(), binding.environment());
        }
        List<ColumnDef> columns = binding.catalog()
                .columnsIn(Binding.word(model.file()), Formats.of(null, model.format(), FileFormat.TEXTFILE));
        return Tables.likeFile(statement, columns, binding.catalog(), binding.environment());
    }

    private TableDef completed(Ddl.CreateTable statement, TableDef declared) {
        return TransactionalRules.byDefault(
                placed(statement, declared), binding.environment().settings());
    }

    TableDef placed(Ddl.CreateTable statement, TableDef declared) {
        TableDef table = IcebergTables.created(declared, statement);
        TableParts.Layout layout = statement.layout();
        if (layout.storedBy() == null) {
            binding.catalog()
                    .requireClasses(table.storage().format(), statement.name().span());
        }
        return layout.location() == null
                ? table
                : table.withStorage(
                        table.storage().withLocation(binding.catalog().qualified(Binding.word(layout.location()))));
    }
}
