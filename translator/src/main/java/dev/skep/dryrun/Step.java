package dev.skep.dryrun;

import dev.skep.bound.Bound;
import dev.skep.bound.OnTable;
import dev.skep.catalog.TableDef;
import dev.skep.function.Environment;
import dev.skep.plan.Rel;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.script.Command;
import dev.skep.script.Substitution;
import dev.skep.syntax.Wording;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One statement or command, with the environment under which it was bound.
 *
 * @param hasRows whether it answers with rows
 */
public record Step(Substitution statement, Environment environment, Bound bound, boolean hasRows, Wording wording) {

    /** The analysed plans that it would run, or that its view would. */
    public List<Rel> plans() {
        return bound.plans();
    }

    /** The same step, for this Spark to run. */
    public Step on(SparkVersion spark) {
        return new Step(statement, environment.on(spark), bound, hasRows, wording);
    }

    /** Null for a HiveQL statement. */
    public @Nullable Command command() {
        return bound instanceof Bound.Commanded commanded ? commanded.command() : null;
    }

    /** The definition that it gives to a table or view, if it makes or changes one. */
    public Optional<TableDef> defined() {
        if (bound instanceof OnTable.Create create && create.kept() == null) {
            return Optional.of(create.table());
        } else if (bound instanceof OnTable.CreateView create
                && (create.existing() == null || create.mode() != OnTable.CreateView.Mode.IF_NOT_EXISTS)) {
            return Optional.of(create.view());
        } else if (bound instanceof OnTable.Alter alter) {
            return Optional.of(alter.changed());
        }
        return bound instanceof OnTable.Rename rename ? Optional.of(rename.renamed()) : Optional.empty();
    }
}
