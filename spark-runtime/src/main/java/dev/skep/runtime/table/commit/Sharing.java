package dev.skep.runtime.table.commit;

import dev.skep.runtime.io.FileOps;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclEntryScope;
import org.apache.hadoop.fs.permission.AclEntryType;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Gives what Skep puts into a folder the access that the folder grants, so that users who share a table keep doing so. */
public final class Sharing {
    private static final int OWNER_ALL = 0700;
    private static final int STICKY = 01000;
    private static final int SET_GROUP_ID = 02000;
    private static final int MODE_BITS = 07777;

    private Sharing() {}

    /** Makes a folder and its missing parents, each with the group, mode and ACL of the one above. */
    public static void makeFolder(FileSystem files, Path folder) throws IOException {
        if (!FileOps.hasRealFolders(folder)) {
            FileOps.create(files, folder);
        } else if (!files.exists(folder)) {
            makeFolder(files, folder.getParent());
            FileOps.create(files, folder);
            try {
                if (FileOps.isLocal(folder)) {
                    inheritOnDisk(folder);
                } else {
                    inherit(files, folder);
                }
            } catch (AccessControlException | FileSystemException | UnsupportedOperationException e) {
                // Another user has made it first, or the file system has no such rights to give.
            }
        }
    }

    private static void inheritOnDisk(Path folder) throws IOException {
        java.nio.file.Path made = FileOps.onDisk(folder);
        java.nio.file.Path parent = FileOps.onDisk(folder.getParent());
        int mode = modeFor(folder, (Integer) Files.getAttribute(parent, "unix:mode") & MODE_BITS);
        Object group = Files.getAttribute(parent, "unix:gid");
        if (!group.equals(Files.getAttribute(made, "unix:gid"))) {
            try {
                Files.setAttribute(made, "unix:gid", group);
                mode |= SET_GROUP_ID;
            } catch (FileSystemException notAMember) {
                // The folder's rights for others are then what let this user in, and they let everybody in.
            }
        }
        Files.setAttribute(made, "unix:mode", mode);
    }

    /** HDFS itself hands down the group and a default ACL. */
    private static void inherit(FileSystem files, Path folder) throws IOException {
        FileStatus parent = files.getFileStatus(folder.getParent());
        FsPermission mode =
                new FsPermission((short) modeFor(folder, parent.getPermission().toShort()));
        if (!parent.hasAcl()) {
            files.setPermission(folder, mode);
            return;
        }
        List<AclEntry> own = files.getAclStatus(parent.getPath()).getEntries();
        if (!FileOps.isHidden(folder) && own.stream().anyMatch(entry -> entry.getScope() == AclEntryScope.DEFAULT)) {
            return;
        }
        List<AclEntry> entries = new ArrayList<>(AclUtil.getAclFromPermAndEntries(mode, own));
        if (entries.stream().noneMatch(entry -> isFor(parent.getOwner(), entry))) {
            entries.add(accessEntry(AclEntryType.USER, parent.getOwner(), mode.getUserAction()));
        }
        files.setAcl(folder, entries);
    }

    private static boolean isFor(String user, AclEntry entry) {
        return entry.getScope() == AclEntryScope.ACCESS
                && entry.getType() == AclEntryType.USER
                && user.equals(entry.getName());
    }

    /** A journal is never sticky, because each user must be able to clear the lock that another has left. */
    private static int modeFor(Path folder, int parents) {
        return OWNER_ALL | (folder.getName().equals(Staging.HIDDEN_FOLDER) ? parents & ~STICKY : parents);
    }

    /** Whether a file that is moved into the folder can have its group and ACL. If not, only a copy can. */
    public static boolean canAdopt(FileStatus file, FileStatus folder) throws IOException {
        if (!FileOps.hasRealFolders(folder.getPath())) {
            return true;
        } else if (folder.getGroup().equals(file.getGroup())) {
            return !folder.hasAcl() || isOwn(file);
        }
        // Only a member can give a file to a group. Where the group may read just as others may, it does not matter.
        FsPermission rights = folder.getPermission();
        boolean groupMatters = folder.hasAcl()
                || rights.getGroupAction().implies(FsAction.READ)
                        != rights.getOtherAction().implies(FsAction.READ);
        return !groupMatters
                || (isOwn(file)
                        && List.of(UserGroupInformation.getCurrentUser().getGroupNames())
                                .contains(folder.getGroup()));
    }

    /** Gives a file that was moved into its folder what a new file there would have, as far as its owner may. */
    static void adopt(FileSystem files, Path file) throws IOException {
        FileStatus folder = files.getFileStatus(file.getParent());
        if (folder.hasAcl()) {
            List<AclEntry> entries = files.getAclStatus(folder.getPath()).getEntries().stream()
                    .filter(entry -> entry.getScope() == AclEntryScope.DEFAULT)
                    .map(entry -> accessEntry(
                            entry.getType(),
                            entry.getName(),
                            entry.getPermission().and(FsAction.READ_WRITE)))
                    .toList();
            if (!entries.isEmpty()) {
                files.setAcl(file, entries);
            }
        }
        if (folder.getGroup().equals(files.getFileStatus(file).getGroup())) {
            return;
        } else if (FileOps.isLocal(file)) {
            Object group = Files.getAttribute(FileOps.onDisk(file.getParent()), "unix:gid");
            Files.setAttribute(FileOps.onDisk(file), "unix:gid", group);
        } else {
            files.setOwner(file, null, folder.getGroup());
        }
    }

    /** Fails unless this user may take the file out of its folder. A sticky folder lets only the two owners do that. */
    public static void requireRemovable(FileSystem files, FileStatus file) throws IOException {
        Path folder = file.getPath().getParent();
        FileOps.requireWritable(files, folder);
        FileStatus status = files.getFileStatus(folder);
        if (status.getPermission().getStickyBit() && !isOwn(file) && !isOwn(status) && !isSuperuser(files, file)) {
            throw new AccessControlException("no permission to move %s, which belongs to %s and lies in a sticky folder"
                    .formatted(file.getPath(), file.getOwner()));
        }
    }

    /** HDFS has no call that asks, but it grants only a superuser the right to run a plain file. */
    private static boolean isSuperuser(FileSystem files, FileStatus file) throws IOException {
        if (FileOps.isLocal(file.getPath())) {
            return System.getProperty("user.name").equals("root");
        }
        try {
            files.access(file.getPath(), FsAction.ALL);
            return true;
        } catch (AccessControlException denied) {
            return false;
        }
    }

    private static boolean isOwn(FileStatus file) throws IOException {
        return file.getOwner()
                .equals(
                        FileOps.isLocal(file.getPath())
                                ? System.getProperty("user.name")
                                : UserGroupInformation.getCurrentUser().getShortUserName());
    }

    private static AclEntry accessEntry(AclEntryType type, @Nullable String name, FsAction permission) {
        return new AclEntry.Builder()
                .setScope(AclEntryScope.ACCESS)
                .setType(type)
                .setName(name)
                .setPermission(permission)
                .build();
    }
}
