package dev.skep.runtime.table.write;

import dev.skep.catalog.TableDef;
import dev.skep.catalog.TableKind;
import dev.skep.catalog.TableKind.Capability;
import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.diagnostic.Span;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.io.FileOps;
import dev.skep.runtime.io.Place;
import dev.skep.runtime.io.Wildcards;
import dev.skep.runtime.table.guard.FolderGuard;
import dev.skep.settings.WriteSettings;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Refuses the writes that would destroy or corrupt data. */
public record WriteGuards(StatementContext context) {
    /** The folder of a table whose files Skep may change. */
    Path folderOf(TableDef table) throws IOException {
        TableKind.require(table, Capability.FILES, Span.STATEMENT);
        String location = table.storage().location();
        if (location == null) {
            throw new SkepException(Code.INVALID_TARGET, table.name() + " has no files to write to");
        }
        return withoutWildcard(FileOps.qualified(location, context.hadoop()));
    }

    private Path withoutWildcard(Path folder) throws IOException {
        if (Wildcards.occurIn(folder.toUri().getPath())
                && Wildcards.standsForOthers(FileOps.fileSystem(folder, context.hadoop()), folder)) {
            throw new SkepException(
                    Code.INVALID_TARGET, "the location %s has a wildcard, so it can only be read".formatted(folder));
        }
        return folder;
    }

    /** Call with the table's lock: DDL may have run while the statement waited for it. */
    public void requireUnchanged(TableDef table) {
        Optional<TableDef> now = context.metastore().table(table.name());
        if (!now.map(TableDef::storage).equals(Optional.of(table.storage()))) {
            throw new SkepException(
                            Code.INVALID_TARGET, "another statement has just altered or dropped " + table.name())
                    .withHint("run this one again");
        }
    }

    /** Hive deletes what it finds in the folder of a CREATE TABLE AS, which may be an external table's data. */
    public void requireVacant(TableDef table, Path folder) throws IOException {
        if (context.metastore()
                .table(table.name())
                .filter(other -> other.isTemporary() == table.isTemporary())
                .isPresent()) {
            throw new SkepException(Code.ALREADY_EXISTS, "the table %s already exists".formatted(table.name()));
        } else if (holdsFiles(folder)) {
            throw new SkepException(
                            Code.UNSAFE_WRITE,
                            "the folder for %s already holds files: %s".formatted(table.name(), folder))
                    .withHint("delete them, or give the table another LOCATION");
        }
    }

    void requireAppendable(TableDef table, Path folder) throws IOException {
        withoutWildcard(folder);
        if (isImmutable(table) && holdsFiles(folder)) {
            throw alreadyFilled(table, folder.toString());
        }
    }

    /** Whether only an overwrite may change a partition that has rows. */
    public static boolean isImmutable(TableDef table) {
        return Boolean.parseBoolean(table.properties().get("immutable"));
    }

    public static SkepException alreadyFilled(TableDef immutable, String place) {
        return new SkepException(
                        Code.INVALID_TARGET,
                        "%s is immutable, and already has rows in %s".formatted(immutable.name(), place))
                .withHint("only OVERWRITE can change it");
    }

    /** For an insert into dynamic partitions whose query has given no row. */
    public void requireMayBeEmpty() {
        if (context.settings().get(WriteSettings.NEEDS_A_PARTITION)) {
            throw new SkepException(Code.STRICT_CHECK, "this insert has no rows, so it makes no partition")
                    .withHint("to allow it, SET %s=false;".formatted(WriteSettings.NEEDS_A_PARTITION.key()));
        }
    }

    /** For a table's or partition's folder whose contents are about to be deleted. It fails before the rows are computed. */
    void requireReplaceable(Path folder) throws IOException {
        withoutWildcard(folder);
        new FolderGuard(context).requireExpendable(folder, "overwriting");
    }

    public boolean holdsFiles(Path folder) throws IOException {
        FileSystem files = FileOps.fileSystem(folder, context.hadoop());
        for (FileStatus entry : FileOps.listVisible(files, folder)) {
            if (entry.isFile() || holdsFiles(entry.getPath())) {
                return true;
            }
        }
        return false;
    }

    /** Whether the path is the folder or lies inside it, however the two are spelled. */
    public boolean isWithin(Path path, Path folder) throws IOException {
        return Place.of(folder, context.hadoop()).holds(Place.of(path, context.hadoop()));
    }
}
