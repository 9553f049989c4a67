package dev.logledger.ledger.store;

import dev.logledger.parse.files.InputFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/**
 * A file's metadata at one moment.
 *
 * @param path the path with symlinks resolved, or {@code -} for standard input
 * @param key identifies the file whatever its name: its device and inode
 * @param size the size without trailing NULs
 * @param stamp a digest that changes when the file does, but not on a rename; empty if the file was not read to its end
 */
public record FileState(String path, String key, long size, Instant modified, String stamp) {

    public static FileState ofStream() {
        return new FileState(Source.STANDARD_INPUT, "", 0, Instant.now(), "");
    }

    public boolean isStream() {
        return path.equals(Source.STANDARD_INPUT);
    }

    public FileState unfinished() {
        return new FileState(path, key, size, modified, "");
    }

    public FileState at(String otherPath) {
        return new FileState(otherPath, key, size, modified, stamp);
    }

    /** Whether the path still names the same inode. */
    public boolean isStillThere() {
        try {
            Path place = Path.of(path);
            return !isStream()
                    && InputFinder.keyOf(place, Files.readAttributes(place, BasicFileAttributes.class))
                            .equals(key);
        } catch (IOException | InvalidPathException gone) {
            return false;
        }
    }
}
