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
 * An open file handle, which stays valid when the file is renamed.
 *
 * @param key identifies the file whatever its name: its device and inode
 * @param modified the modification time that goes with {@code size}
 */
public record OpenFile(FileChannel channel, String key, long size, Instant modified, SpoolCipher cipher)
        implements Closeable {
    public OpenFile(FileChannel channel, String key, long size, Instant modified) {
        this(channel, key, size, modified, SpoolCipher.NONE);
    }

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
            // Java cannot get a handle's inode, so check that the path still names the same file.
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

    /** Returns this file with its current size. The time is taken as now, since the file may have no path to stat. */
    public OpenFile asItIsNow() throws IOException {
        return new OpenFile(channel, key, channel.size(), Instant.now());
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
