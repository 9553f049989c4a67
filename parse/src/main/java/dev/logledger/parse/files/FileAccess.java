package dev.logledger.parse.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A mode and a group for a file of logged text, so that a copy of rows has no more readers than their database. */
public final class FileAccess {
    /** For logged text that comes from no database. */
    public static final FileAccess OWNER_ONLY = new FileAccess(PosixFilePermissions.fromString("rw-------"), null);

    private static final Set<PosixFilePermission> OF_GROUP = PosixFilePermissions.fromString("---rwx---");

    private final Set<PosixFilePermission> mode;
    private final @Nullable GroupPrincipal group;

    private FileAccess(Set<PosixFilePermission> mode, @Nullable GroupPrincipal group) {
        this.mode = mode;
        this.group = group;
    }

    /** Returns the mode and group of a database, or {@link #OWNER_ONLY} if it has none yet. */
    public static FileAccess of(Path database) {
        return attributesOf(database)
                .map(model -> new FileAccess(model.permissions(), model.group()))
                .orElse(OWNER_ONLY);
    }

    /** Returns this access without what an existing file denies, for the file that replaces it. */
    public FileAccess within(Path replaced) {
        Set<PosixFilePermission> narrowed = new HashSet<>(mode);
        attributesOf(replaced).ifPresent(old -> {
            narrowed.retainAll(old.permissions());
            if (!old.group().equals(group)) {
                narrowed.removeAll(OF_GROUP);
            }
        });
        return new FileAccess(narrowed, group);
    }

    /** Opens a file for writing, creating it if necessary. It has this access before any byte is written, or less if it had less. */
    public FileChannel open(Path file, OpenOption... options) throws IOException {
        Set<PosixFilePermission> writable = new HashSet<>(mode);
        // A read-only database must not keep the next run from writing the file again.
        writable.add(PosixFilePermission.OWNER_WRITE);
        FileAccess access = new FileAccess(writable, group).within(file);
        FileChannel channel = PrivateFiles.open(file, options);
        if (Files.isRegularFile(file)) {
            access.applyTo(InputFinder.realPath(file));
        }
        return channel;
    }

    /**
     * Gives a plain file this access, as far as permissions allow. If the file cannot have the group, its own group gets
     * nothing. A file of another user keeps its mode.
     */
    public void applyTo(Path file) {
        PosixFileAttributeView view =
                Files.getFileAttributeView(file, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
        try {
            PosixFileAttributes actual = view == null ? null : view.readAttributes();
            if (actual == null || !actual.isRegularFile()) {
                return;
            }
            Set<PosixFilePermission> allowed = new HashSet<>(mode);
            if (!actual.group().equals(group) && !joinsGroup(view)) {
                allowed.removeAll(OF_GROUP);
            }
            // Not view.setPermissions: that opens the file, and closing it would drop this process's locks on it.
            if (!actual.permissions().equals(allowed)) {
                Files.setPosixFilePermissions(file, allowed);
            }
        } catch (IOException notOursToChange) {
            return;
        }
    }

    private boolean joinsGroup(PosixFileAttributeView file) {
        try {
            if (group != null) {
                file.setGroup(group);
            }
            return group != null;
        } catch (IOException notAMember) {
            return false;
        }
    }

    private static Optional<PosixFileAttributes> attributesOf(Path file) {
        try {
            return Optional.of(Files.readAttributes(file, PosixFileAttributes.class));
        } catch (IOException | UnsupportedOperationException absent) {
            return Optional.empty();
        }
    }
}
