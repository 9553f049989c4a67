package dev.logledger.ledger.store;

import dev.logledger.parse.files.InputFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/**
 * What the file system says of a file.
 *
 * @param path without links, or {@code -} for standard input
 * @param key what identifies it whatever its name: its device and inode
 * @param size without the NULs at its end
 * @param stamp changes with the file, but not with its name; empty if it was not read to its end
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

    /** Whether this very file is still at its path. */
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
