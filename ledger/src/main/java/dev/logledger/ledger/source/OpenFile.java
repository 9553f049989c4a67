package dev.logledger.ledger.source;

import dev.logledger.parse.files.InputFinder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/**
 * A handle on a file, which stays with it through renames.
 *
 * @param key what identifies it whatever its name
 * @param modified its time when it had {@code size}
 */
public record OpenFile(FileChannel channel, String key, long size, Instant modified) implements Closeable {
    public static OpenFile of(Path path) throws IOException {
        while (true) {
            String key = InputFinder.keyOf(path, Files.readAttributes(path, BasicFileAttributes.class));
            FileChannel channel = FileChannel.open(path);
            BasicFileAttributes attributes;
            try {
                attributes = Files.readAttributes(path, BasicFileAttributes.class);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
            // Java cannot ask a handle for its inode, so make sure that the path did not change hands meanwhile.
            if (key.equals(InputFinder.keyOf(path, attributes))) {
                return new OpenFile(
                        channel,
                        key,
                        attributes.size(),
                        attributes.lastModifiedTime().toInstant());
            }
            channel.close();
        }
    }

    /** For a file that has just changed, and may have no name to ask. */
    public OpenFile asItIsNow() throws IOException {
        return new OpenFile(channel, key, channel.size(), Instant.now());
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
