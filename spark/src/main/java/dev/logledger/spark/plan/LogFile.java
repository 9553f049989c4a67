package dev.logledger.spark.plan;

import dev.logledger.parse.decoding.Decoding;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.time.Instant;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file as it was when listed. Bytes appended later are not read.
 *
 * @param named whether the user named the file or a glob for it, and not a folder that holds it
 */
public record LogFile(URI uri, long size, Instant modifiedAt, boolean named) implements Serializable {

    /** The name that users see: the path of a local file, else the URI. */
    public String name() {
        return isLocal() ? uri.getPath() : new Path(uri).toString();
    }

    private boolean isLocal() {
        return "file".equals(uri.getScheme());
    }

    public LogledgerException changed() {
        return new LogledgerException(name()
                + " was rotated or rewritten while it was being read; run again, best on files that are closed.");
    }

    /**
     * Opens the raw bytes. Local files bypass Hadoop, whose checksum files go stale as a log grows, and which cannot
     * open every name.
     */
    InputStream open(Configuration hadoop, long offset) throws IOException {
        if (isLocal()) {
            return limit(
                    Channels.newInputStream(
                            FileChannel.open(java.nio.file.Path.of(uri)).position(offset)),
                    size - offset);
        }
        Path path = new Path(uri);
        FSDataInputStream in = path.getFileSystem(hadoop).open(path);
        try {
            in.seek(offset);
        } catch (IOException e) {
            in.close();
            throw e;
        }
        return limit(in, size - offset);
    }

    /** Opens the decoded text. {@code offset} must be 0 unless the file needs no decoding. */
    InputStream openText(Configuration hadoop, Charset encoding, long offset) throws IOException {
        InputStream raw = open(hadoop, offset);
        try {
            return offset > 0 ? raw : Decoding.text(raw, encoding);
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    public static InputStream limit(InputStream in, long bytes) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(bytes)
                .get();
    }
}
